//! How the solver works, on matrices of three sizes.

use super::material::{Material, quadratic, worked_example};
use super::outline::{Outline, question};
use crate::document::math::{brackets, grid, symbol, word};
use crate::document::{Block, Math, Question, Step, Table, Tone, blocks, entries, text};
use crate::error::Result;
use crate::linalg::{Matrix, jacobi};
use crate::report::eigenproblem;
use crate::words::{counted, spelled};
use crate::working::notation::{entry_of, short};
use crate::working::numpy::{Cell, array};
use crate::working::spectrum::Spectrum;
use crate::working::steps::{self, polynomial, solver};
use crate::working::{Arithmetic, Manner};

const THREE: [[f64; 3]; 3] = [[6.0, 2.0, 1.0], [2.0, 3.0, 1.0], [1.0, 1.0, 1.0]];

pub fn teach(material: &Material) -> Result<Outline> {
    // Rotations need angles, so there is nothing here for fractions to do.
    let manner = Manner { arithmetic: Arithmetic::Decimal, ..material.manner };
    let (example, products) = (worked_example()?, material.analysis()?);
    let (three, three_solved) = (Matrix::from(THREE), jacobi(&Matrix::from(THREE)));
    let small = &example.study(manner).spectrum();
    let middling = &Spectrum::given("A", &three, &three_solved, manner);
    let large = &products.study(manner).spectrum();

    let aim = text!(
        "By hand, eigenvalues are the roots of a polynomial. Beyond a 4×4 no formula like the \
         quadratic one gives those roots, so a computer closes in on them instead. This lesson \
         shows the method that this program uses, which Jacobi published in 1846."
    );
    let mut opening = blocks![aim, steps::rounding_notice()];
    if material.manner.arithmetic == Arithmetic::Exact {
        let inexact =
            text!("The angles have no tidy exact form, so this lesson goes on in decimals.");
        opening.push(Block::Verdict(Tone::Note, inexact));
    }
    let steps = vec![
        idea(manner),
        one_rotation(small)?,
        first_sweep(middling),
        closing_in(middling),
        Step { title: "A 3×3: the result".into(), ..solver::eigenpairs(middling) },
        by_sweeps(large),
        summary([small, middling, large]),
    ];
    Ok(Outline {
        title: "How the solver works".into(),
        opening,
        steps,
        questions: questions(middling),
        exercise: ("eigen \"4 2 1; 2 3 1; 1 1 5\"", "Watch the solver on another matrix"),
    })
}

fn idea(manner: Manner) -> Step {
    let aim = text!(
        "We want the eigenvectors of a symmetric matrix A: the directions u that it only \
         stretches, with Au = λu. For a **diagonal** matrix, one with zeros off its diagonal, they \
         are the axes themselves, and the diagonal lists the eigenvalues λ."
    );
    let turning = text!(
        "So turn the axes until the matrix is diagonal. The columns of a **rotation** R are the \
         two axes, turned by an angle θ:"
    );
    let of_theta = |name: &str| word(name) * symbol("θ");
    let entry = |i: usize, j: usize| match (i, j) {
        (0, 1) => -of_theta("sin"),
        (1, 0) => of_theta("sin"),
        _ => of_theta("cos"),
    };
    let choosing = text!(
        "Measured along the turned axes, A becomes RᵀAR. That is the same stretching seen from \
         another angle, so it has the same eigenvalues. Multiply it out, and ask for the entry off \
         the diagonal, the **pivot**, to be 0:"
    );
    let a = |i, j| entry_of("A", i, j);
    let doubled = |name: &str| word(name) * brackets(Math::from(2) * symbol("θ"));
    let pivot = a(0, 1).dot(doubled("cos")) - ((a(0, 0) - a(1, 1)) / 2).dot(doubled("sin"));
    let angle = doubled("tan").equals(Math::from(2) * a(0, 1) / (a(0, 0) - a(1, 1)));
    let code = [
        "import numpy as np",
        "",
        "def rotate(A, i, j):",
        "    gap = A[i, i] - A[j, j]",
        "    double = np.arctan(2 * A[i, j] / gap) if gap else np.pi / 2",
        "    cos, sin = np.cos(double / 2), np.sin(double / 2)",
        "    R = np.eye(len(A))",
        "    R[[i, i, j, j], [i, j, i, j]] = cos, -sin, sin, cos",
        "    return R.T @ A @ R",
    ];
    Step::new("The idea", blocks![aim, turning, symbol("R").equals(grid(2, 2, entry))])
        .then(blocks![choosing, pivot.equals(0).gives(angle)])
        .then([text!("Many angles solve this, and we take the smallest, which is at most 45°.")])
        .then(Cell::new(manner, &code))
}

fn one_rotation(spectrum: &Spectrum) -> Result<Step> {
    let aim = text!(
        "A 2×2 has only one pivot, so one turn should finish it. Try the covariance matrix C of \
         the three points in `lesson 2x2`. The pivot is marked."
    );
    let reading = text!(
        "The diagonal now holds the eigenvalues, and the columns of R are the eigenvectors, up to \
         their order and sign."
    );
    let roots = quadratic(spectrum.matrix)?.eigen.values;
    let agrees = roots.iter().zip(&spectrum.eigen.values).all(|(a, b)| (a - b).abs() < 1e-12);
    let agreement = text!("These are the roots of the quadratic, found without it.");
    let code = [&format!("C = {}", array(spectrum.matrix)), "turned = rotate(C, 0, 1)"];
    let code =
        Cell::new(spectrum.manner, &code).gives_matrix("turned", &spectrum.solver.trace[0].1);
    Ok(Step::new("One rotation solves a 2×2", blocks![aim])
        .then(solver::rotation(spectrum, 0))
        .then(code)
        .then(blocks![reading, polynomial::eigenvalues(spectrum)])
        .then(agrees.then_some(Block::Verdict(Tone::Right, agreement))))
}

fn first_sweep(spectrum: &Spectrum) -> Step {
    let rotations = spectrum.solver.sweeps[1].rotations;
    let aim = text!(
        "A 3×3 has three pivots above its diagonal. Each rotation turns two axes and leaves the \
         third, and its result is the next A. Taking every pivot once is a **sweep**. Will one \
         sweep be enough? Watch what the second rotation does to the zero made by the first."
    );
    let code = [
        "def sweep(A):",
        "    for i, j in zip(*np.triu_indices(len(A), 1)):",
        "        A = rotate(A, i, j)",
        "    return A",
        "",
        &format!("A = {}", array(spectrum.matrix)),
        "once = sweep(A)",
    ];
    let after = &spectrum.solver.trace[rotations - 1].1;
    Step::new("A 3×3: the first sweep", blocks![aim])
        .then(solver::rotations(spectrum, 0, rotations))
        .then(Cell::new(spectrum.manner, &code).gives_matrix("once", after))
}

/// The sum of the squares of the entries off the diagonal.
fn off_diagonal(matrix: &Matrix<f64>) -> f64 {
    let above = (0..matrix.rows()).flat_map(|i| &matrix.row(i)[i + 1..]);
    2.0 * above.map(|entry| entry * entry).sum::<f64>()
}

fn closing_in(spectrum: &Spectrum) -> Step {
    let (trace, first) = (&spectrum.solver.trace, spectrum.solver.sweeps[1].rotations);
    let aim = text!(
        "If zeros get spoilt, are we getting anywhere? Add up the squares of all the entries off \
         the diagonal. A rotation removes the pivot and its mirror image from that sum, and only \
         shuffles the rest. So the sum falls every time, by twice the pivot squared:"
    );
    let row = |k: usize| {
        let before = if k == 0 { spectrum.matrix } else { &trace[k - 1].1 };
        let (rotation, after) = &trace[k];
        let pivot = before[(rotation.p, rotation.q)];
        let [before, removed, after] =
            [off_diagonal(before), 2.0 * pivot * pivot, off_diagonal(after)]
                .map(|value| short(value, 1.0));
        entries![k + 1, before, removed, after]
    };
    let table =
        Table::new(["Rotation", "Sum before", "2 × pivot²", "Sum after"], (0..first).map(row));
    let again = text!(
        "So sweep again. The pivots are smaller now, so the angles are too, and each rotation \
         spoils less."
    );
    let code = Cell::new(spectrum.manner, &["diagonal = sweep(sweep(once)).diagonal()"])
        .gives_list("diagonal", &trace[trace.len() - 1].1.diagonal());
    Step::new("A 3×3: closing in", blocks![aim, table, again])
        .then(solver::rotations(spectrum, first, usize::MAX))
        .then(code)
}

fn by_sweeps(spectrum: &Spectrum) -> Step {
    /// Later norms are too near round-off for two programs to agree on them.
    const ASSERTED: usize = 3;
    let size = spectrum.size();
    let aim = text!(
        "Does it stay quick on a larger matrix? The covariance in `lesson lab` has {}, too many to \
         watch. So follow the **off-diagonal norm**: the root of that sum of squares.",
        counted(size * (size - 1) / 2, "pivot")
    );
    let speed = text!(
        "Once the norm is small, each sweep roughly squares it, which doubles the zeros after the \
         point. The solver stops when each pivot, beside its two diagonal entries, is \
         **round-off**: too small to show in the 16 digits that a computer keeps."
    );
    let code = [
        "norms = []",
        &format!("for _ in range({ASSERTED}):"),
        "    C = sweep(C)",
        "    norms.append(np.linalg.norm(C - np.diag(C.diagonal())))",
    ];
    let norms: Vec<f64> = spectrum.solver.sweeps.iter().map(|sweep| sweep.off_diagonal).collect();
    let code = Cell::new(spectrum.manner, &[&format!("C = {}", array(spectrum.matrix))])
        .then(&code)
        .gives_list("norms", &norms[1..=ASSERTED]);
    Step::new("The lab's 7×7, sweep by sweep", blocks![aim])
        .then(solver::sweeps(spectrum))
        .then([speed])
        .then(code)
}

fn summary(spectra: [&Spectrum; 3]) -> Step {
    let effort = |spectrum: &Spectrum| {
        let sweeps = &spectrum.solver.sweeps;
        text!(
            "The {}×{} took {} in {}.",
            spectrum.size(),
            spectrum.size(),
            spelled(sweeps.iter().map(|sweep| sweep.rotations).sum(), "rotation"),
            spelled(sweeps.len() - 1, "sweep")
        )
    };
    let method = text!("Turn two axes to make one entry zero, and repeat until none is left.");
    let result = text!("The 7×7's diagonal, sorted, gives the eigenvalues that `lesson lab` used:");
    Step::new("Summary", blocks![method, Block::List(spectra.map(effort).into()), result])
        .then(eigenproblem::results(spectra[2]))
}

fn questions(three: &Spectrum) -> Vec<Question> {
    let size = 100;
    vec![
        question(
            text!(
                "A 2×2 has equal diagonal entries and a pivot that is not 0. Which angle is needed?"
            ),
            text!(
                "45°. The condition becomes cos(2θ) = 0, whatever the pivot. That is why two \
                 standardised variables that are correlated always have their components on the \
                 diagonals."
            ),
        ),
        question(
            text!("Add up the diagonal of the 3×3 after each rotation. What do you find, and why?"),
            text!(
                "It is always {}. The diagonal adds up to the sum of the eigenvalues, and no \
                 rotation changes those.",
                three.matrix.trace()
            ),
        ),
        question(
            text!(
                "Each rotation can spoil earlier zeros. Why does the method not go round in \
                 circles?"
            ),
            text!(
                "The sum of the squares off the diagonal falls at every rotation, so the matrix \
                 can never come back to where it has been."
            ),
        ),
        question(
            text!("How many rotations are in one sweep of a {} × {} matrix?", size, size),
            text!(
                "Up to {}, one for each entry above the diagonal. The count grows as the square of \
                 the size, and each rotation takes longer too, so large matrices are slow.",
                size * (size - 1) / 2
            ),
        ),
    ]
}
