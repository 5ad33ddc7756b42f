//! The worked example's appendix: eigenvalues and eigenvectors, line by line.

use super::handout::Handout;
use super::material::{Material, quadratic, worked_example};
use super::outline::{Outline, question};
use crate::audit::Verdict;
use crate::document::math::{column, side_by_side, symbol};
use crate::document::{Block, Entry, Number, Question, Step, Table, blocks, entries, text};
use crate::error::Result;
use crate::linalg::digits::rounded;
use crate::linalg::polynomial::determinant;
use crate::linalg::vector::{normalised, oriented};
use crate::linalg::{Matrix, Quadratic, jacobi};
use crate::quantity::Quantity::*;
use crate::report::eigenproblem;
use crate::working::numpy::{CodeCell, vector};
use crate::working::spectrum::Spectrum;
use crate::working::steps::{self, checks, code, polynomial, variance, vectors};
use crate::working::typeset::{short, unit_vector};
use crate::working::{Arithmetic, WorkingStyle, plots};

const EXERCISE: [[f64; 2]; 2] = [[5.0, 2.0], [2.0, 2.0]];
/// With no slip to study, the roots are pushed apart by this much to make one.
const MADE_UP_ERROR: f64 = 0.03;
/// How far a number with two decimals can be from the truth.
const ROUNDING: f64 = 0.005;

pub fn teach(material: &Material) -> Result<Outline> {
    let (matrix, handout) = (material.given().numbers(), &material.handout);
    let (solver, quadratic) = (jacobi(matrix), &quadratic(matrix)?);
    let spectrum = &Spectrum::given("C", matrix, &solver, material.style);

    let mut opening = blocks![text!(
        "A slip in the eigenvalues spoils every later step of PCA. This lesson takes them slowly, \
         and shows which checks catch a slip and which let it through."
    )];
    opening.extend(handout.introduction(text!(
        "The matrix comes from the appendix of the class handout in `lesson 2x2`, which makes just \
         such a slip."
    )));
    opening.push(steps::rounding_notice().into());

    let vector = |k: usize| {
        vectors::one_by_hand(spectrum, k)
            .then(handout.verdicts(&[Shifted(k), Direction(k), Unit(k)]))
            .then(no_solution(handout, k))
            .then(lucky_rounding(handout, k))
    };
    let shares = text!(
        "Each eigenvalue is the variance along its eigenvector, and has this share of the total:"
    );
    let steps = vec![
        the_matrix(spectrum).then(another_matrix(handout, matrix)?),
        Step::new("The characteristic equation", polynomial::equation(spectrum, quadratic))
            .then(handout.verdicts(&[Trace, Determinant, Characteristic])),
        Step::new("Solve the quadratic", polynomial::solution(spectrum, quadratic))
            .then(handout.verdicts(&[Discriminant, Eigenvalues])),
        two_checks(spectrum, quadratic, handout),
        vector(0),
        vector(1),
        checks::of_two(spectrum, quadratic),
        Step::new("Summary", eigenproblem::results(spectrum))
            .then([shares])
            .then(variance::table(&spectrum.eigen.values, 2))
            .then(code::shares(&spectrum.eigen.values, material.style))
            .then(handout.summary()),
    ];
    Ok(Outline {
        title: "Eigenvalues, line by line".into(),
        opening,
        steps,
        questions: questions(spectrum),
        exercise: ("eigen \"5 2; 2 2\"", "All the working for question 1"),
    })
}

fn the_matrix(spectrum: &Spectrum) -> Step {
    let given = text!(
        "We are given the covariance matrix C of two variables. Multiplying a vector by C usually \
         turns it, as well as changing its length:"
    );
    let image = column(spectrum.matrix.column(0).into_iter().map(Number::given));
    let example = (symbol("C") * column([1, 0])).equals(image);
    let aim = text!(
        "That vector lay along the first axis, and came out tilted. We want the directions that \
         are not turned at all."
    );
    Step::new("The matrix", blocks![given, side_by_side([spectrum.stated(), example]), aim])
        .then(code::matrix(spectrum))
}

/// No divisor or scaling changes a correlation, so that is what tells two covariances apart.
fn another_matrix(handout: &Handout, matrix: &Matrix<f64>) -> Result<Option<Block>> {
    let correlation = |c: &Matrix<f64>| c[(0, 1)] / (c[(0, 0)] * c[(1, 1)]).sqrt();
    let stated = correlation(matrix);
    let data = correlation(&worked_example()?.pca.solved);
    let note = text!(
        "The handout calls this the covariance of its three points, but it is not. No divisor or \
         scaling changes the **correlation** C₁₂/√(C₁₁C₂₂), which says how near to a line the \
         points lie. Here it is {stated}, and theirs is {data}. We do not know where it came from, \
         and take it as given.",
        stated,
        data
    );
    Ok(handout.note(note).filter(|_| (stated - data).abs() > ROUNDING))
}

fn two_checks(spectrum: &Spectrum, quadratic: &Quadratic, handout: &Handout) -> Step {
    let roots = &quadratic.eigen.values;
    let printed = handout.stated(Eigenvalues, Verdict::Slip).filter(|values| values.len() == 2);
    let source = if printed.is_some() { "the handout's" } else { "a careless answer," };
    let made_up = [roots[0] + MADE_UP_ERROR, roots[1] - MADE_UP_ERROR];
    let claimed = printed.unwrap_or(made_up.map(|root| rounded(root, 2.0 * ROUNDING)).into());

    let lead = text!(
        "Can a wrong pair be caught without solving again? The equation is also (λ − λ₁)(λ − λ₂) = \
         0. Multiply that out, and you see that the eigenvalues must add up to t and multiply to \
         d. Try both checks on {source} {first} and {second}:",
        source,
        first = Number::given(claimed[0]),
        second = Number::given(claimed[1])
    );
    let (total, product) = (claimed[0] + claimed[1], claimed[0] * claimed[1]);
    let sum_holds = (total - quadratic.trace).abs() <= 2.0 * ROUNDING;
    let product_holds = (product - quadratic.determinant).abs() <= ROUNDING * total.abs();
    let row = |name: &str, found: f64, wanted: f64, holds: bool| {
        let found = if holds { Entry::from(found) } else { Entry::Wrong(found.into()) };
        entries![name, found, wanted, if holds { "passes" } else { "fails" }]
    };
    let rows = [
        row("Sum", total, quadratic.trace, sum_holds),
        row("Product", product, quadratic.determinant, product_holds),
    ];
    let why = (sum_holds && !product_holds).then(|| {
        text!(
            "The two values are off by {first_error} and {second_error}, as if √D had been \
             {their_root} instead of {true_root}. Equal and opposite errors cancel in a sum. A \
             product feels each error in proportion, and the small eigenvalue is off by \
             {relative_error}. So always check the product too.",
            first_error = claimed[0] - roots[0],
            second_error = claimed[1] - roots[1],
            their_root = short(claimed[0] - claimed[1], 1.0),
            true_root = quadratic.discriminant.sqrt(),
            relative_error = Number::percent((claimed[1] / roots[1] - 1.0).abs())
        )
    });
    let claim = format!("claimed = {}", vector(&claimed));
    let code = CodeCell::new(spectrum.style, &[&claim, "both = claimed.sum(), claimed.prod()"])
        .gives_list("both", &[total, product]);
    Step::new("Which check catches it?", blocks![lead])
        .then([Table::new(["Check", "Claimed", "Should be", ""], rows)])
        .then(code)
        .then(why)
        .then(on_the_parabola(quadratic, &claimed))
}

fn on_the_parabola(quadratic: &Quadratic, claimed: &[f64]) -> Vec<Block> {
    /// The close-up reaches this many times the error to each side.
    const MARGIN: f64 = 3.0;
    let second = quadratic.eigen.values[1];
    let reach = MARGIN * (claimed[1] - second).abs();
    let lead = text!(
        "A true eigenvalue makes det(C − λI) zero. Plot that determinant against λ, and the wrong \
         values look nearly right until you come close."
    );
    let title = "Close up, the claimed λ₂ misses zero";
    let close_up =
        plots::parabola(title, "C", quadratic, claimed, (second - reach, second + reach));
    let pictures = plots::whole_parabola("C", quadratic, claimed).into_iter().chain([close_up]);
    [lead.into()].into_iter().chain(pictures.map(Block::from)).collect()
}

/// Both of the handout's shifted matrices have the same fault, so it is told for the first.
fn no_solution(handout: &Handout, k: usize) -> Option<Block> {
    let cells = handout.stated(Shifted(k), Verdict::Carried);
    let cells = cells.filter(|cells| k == 0 && cells.len() == 4)?;
    let shifted = Matrix::from_cells(2, 2, cells);
    let slope = |i: usize| -shifted[(i, 0)] / shifted[(i, 1)];
    handout.note(text!(
        "There was a warning. The determinant of its C − λ₁I is {determinant}, not 0, so its two \
         rows give different slopes, {one_slope} and {other_slope}. It uses the first, and does \
         not notice.",
        determinant = determinant(&shifted),
        one_slope = slope(0),
        other_slope = slope(1)
    ))
}

/// The unit vectors can be right although the ratios before them are not.
fn lucky_rounding(handout: &Handout, k: usize) -> Option<Block> {
    let own = oriented(&normalised(&handout.stated(Direction(k), Verdict::Carried)?)?);
    let is_right = |verdict| matches!(verdict, Verdict::Correct | Verdict::Convention);
    let note = text!(
        "That slope leads to the unit vector {}. The handout prints the true one instead, and we \
         cannot tell how it got there.",
        unit_vector(&own)
    );
    let is_lucky = handout.about(Unit(k)).any(|finding| is_right(finding.verdict));
    handout.note(note).filter(|_| k == 0 && is_lucky)
}

fn questions(spectrum: &Spectrum) -> Vec<Question> {
    let values = &spectrum.eigen.values;
    let (matrix, exact) = (
        Matrix::from(EXERCISE),
        WorkingStyle { arithmetic: Arithmetic::Exact, ..WorkingStyle::default() },
    );
    let solver = jacobi(&matrix);
    let exercise = Spectrum::given("C", &matrix, &solver, exact);
    vec![
        Question::new(
            blocks![
                text!(
                    "Find the eigenvalues and unit eigenvectors of this matrix, with either sign."
                ),
                exercise.stated()
            ],
            eigenproblem::results(&exercise),
        ),
        question(
            text!(
                "You get d wrong, and then solve your quadratic perfectly. Which check tells you?"
            ),
            text!(
                "Not the sum or the product: your roots fit your own t and d. The stretch check \
                 does, because it goes back to C."
            ),
        ),
        question(
            text!("The two rows of your C − λI give different slopes. What does that tell you?"),
            text!(
                "That your λ is not exactly an eigenvalue. Rounding alone does that, so carry two \
                 more digits. If the gap does not shrink to match, you have slipped."
            ),
        ),
        question(
            text!(
                "Add 1 to both diagonal entries of the C in step 1. What happens to its \
                 eigenvectors and λ?"
            ),
            text!(
                "If Cu = λu, then (C + I)u = (λ + 1)u. So the eigenvectors stay, and the \
                 eigenvalues become {first} and {second}.",
                first = values[0] + 1.0,
                second = values[1] + 1.0
            ),
        ),
    ]
}
