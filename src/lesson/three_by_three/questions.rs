//! Two more matrices to solve, one of them with a repeated eigenvalue.

use crate::document::math::tuple;
use crate::document::{Question, blocks, text};
use crate::lesson::outline::question;
use crate::linalg::polynomial::cofactors;
use crate::linalg::{Matrix, jacobi};
use crate::report::eigenproblem;
use crate::working::spectrum::Spectrum;
use crate::working::steps::{polynomial, vectors};
use crate::working::{Arithmetic, WorkingStyle};

const DISTINCT: [[f64; 3]; 3] = [[7.0, 2.0, 0.0], [2.0, 6.0, 2.0], [0.0, 2.0, 5.0]];
const REPEATED: [[f64; 3]; 3] = [[4.0, 1.0, 1.0], [1.0, 4.0, 1.0], [1.0, 1.0, 4.0]];

pub fn all() -> Vec<Question> {
    vec![
        about(DISTINCT, distinct),
        about(REPEATED, repeated),
        question(
            text!("In another question, a covariance matrix gives you λ₃ = −2. Can that be?"),
            text!(
                "No. An eigenvalue of C is the variance of some scores, which is made of squares, \
                 so it cannot be negative. Look for a wrong sign in the cubic."
            ),
        ),
    ]
}

fn about(rows: [[f64; 3]; 3], ask: fn(&Spectrum) -> Question) -> Question {
    let (matrix, style) = (
        Matrix::from(rows),
        WorkingStyle { arithmetic: Arithmetic::Exact, ..WorkingStyle::default() },
    );
    ask(&Spectrum::given("C", &matrix, &jacobi(&matrix), style))
}

fn distinct(spectrum: &Spectrum) -> Question {
    let task = text!("Find the eigenvalues and unit eigenvectors of this matrix.");
    let signs = text!("Any of these vectors may have all its signs reversed.");
    Question::new(
        blocks![task, spectrum.stated()],
        [eigenproblem::results(spectrum), blocks![signs]].concat(),
    )
}

fn repeated(spectrum: &Spectrum) -> Question {
    let task = text!(
        "This matrix has a repeated eigenvalue, for which elimination leaves two rows of zeros. \
         How do you get two eigenvectors from it?"
    );
    let (row, chosen) =
        (spectrum.matrix.shifted(spectrum.eigen.values[1].round()), [1.0, -1.0, 0.0]);
    let both = Matrix::from_fn(3, 3, |i, j| if i == 1 { chosen[j] } else { row[(0, j)] });
    let method = text!(
        "One equation is left, a + b + c = 0, and a whole plane of vectors solves it. Choose any, \
         say {chosen}. For the other, add the equation that puts it at right angles to that one, a \
         − b = 0, which gives {third}. Divide each by its length. Any such pair is right.",
        chosen = tuple(chosen),
        third = tuple(cofactors(&both, 2))
    );
    let answer = blocks![polynomial::eigenvalues(spectrum), vectors::shifted(spectrum, 1), method];
    Question::new(blocks![task, spectrum.stated()], answer)
}
