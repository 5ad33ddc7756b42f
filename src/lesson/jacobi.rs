//! How the solver works, on matrices of three sizes.

mod questions;

use super::material::{Material, marks, quadratic, worked_example};
use super::outline::Outline;
use crate::document::math::{brackets, grid, symbol, word};
use crate::document::{Block, Math, Step, Table, Tone, blocks, entries, text};
use crate::error::Result;
use crate::linalg::{Matrix, jacobi};
use crate::report::eigenproblem;
use crate::words::{counted, spelled};
use crate::working::numpy::{CodeCell, array};
use crate::working::spectrum::Spectrum;
use crate::working::steps::{self, polynomial, solver};
use crate::working::typeset::{entry_of, product, short};
use crate::working::{Arithmetic, WorkingStyle};

const THREE: [[f64; 3]; 3] = [[6.0, 2.0, 1.0], [2.0, 3.0, 1.0], [1.0, 1.0, 1.0]];

pub fn teach(material: &Material) -> Result<Outline> {
    // Rotations need angles, so there is nothing here for fractions to do.
    let style = WorkingStyle { arithmetic: Arithmetic::Decimal, ..material.style };
    let (example, products) = (worked_example()?, material.analysis()?);
    let (three, three_solved) = (Matrix::from(THREE), jacobi(&Matrix::from(THREE)));
    let small = &example.study(style).spectrum();
    let middling = &Spectrum::given("A", &three, &three_solved, style);
    let large = &products.study(style).spectrum();

    let aim = text!(
        "By hand, we found eigenvalues from an equation in λ. That soon gets hard, and beyond a \
         4×4 there is no general formula for its solutions. So software avoids that equation. This \
         lesson shows what this program does instead, a method of Jacobi's. It uses a little \
         trigonometry."
    );
    let mut opening = blocks![aim, steps::rounding_notice()];
    if material.style.arithmetic == Arithmetic::Exact {
        let inexact =
            text!("The angles have no tidy exact form, so this lesson goes on in decimals.");
        opening.push(Block::Verdict(Tone::Note, inexact));
    }
    let steps = vec![
        idea(style)?,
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
        questions: questions::all(middling),
        exercise: ("eigen \"4 2 1; 2 3 1; 1 1 5\"", "Watch the solver on another matrix"),
    })
}

fn idea(style: WorkingStyle) -> Result<Step> {
    let marks = marks()?;
    let (c, turned) = (&marks.pca.solved, marks.pca.eigen.vectors.transpose());
    let written = |matrix: &Matrix<f64>| grid(2, 2, |i, j| short(matrix[(i, j)], c.trace()).into());
    let aim = text!(
        "In `lesson why`, the eigenvectors were the axes on which the covariance is 0. Put two \
         such axes in the columns of a matrix R, and write Rᵀ for R with its columns as rows. The \
         entries of RᵀCR are then what each axis keeps, uᵀCu, and the lean between them. So it is \
         the covariance matrix on the new axes:"
    );
    let example = product("Rᵀ C R")
        .equals(written(&turned.transpose()) * written(c) * written(&turned))
        .equals(written(&(&(&turned.transpose() * c) * &turned)));
    let turning = text!(
        "The result is **diagonal**, with zeros elsewhere, and its diagonal lists the eigenvalues. \
         So the method is: turn the axes until that happens. It works for any matrix A that is \
         **symmetric**, with Aᵀ = A. To turn by an angle θ (theta), anticlockwise if positive, use \
         this **rotation**:"
    );
    let of_theta = |name: &str| word(name) * symbol("θ");
    let entry = |i: usize, j: usize| match (i, j) {
        (0, 1) => -of_theta("sin"),
        (1, 0) => of_theta("sin"),
        _ => of_theta("cos"),
    };
    let choosing = text!(
        "Which θ? The entry off the diagonal that we want to remove is the **pivot**. Multiply out \
         that entry of RᵀAR, and set it to 0. Since cos² θ − sin² θ is cos(2θ), and 2 sin θ cos θ \
         is sin(2θ), it comes to:"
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
    let halving = text!(
        "Take the inverse tangent and halve it, for a θ between −45° and 45°. If A₁₁ = A₂₂, use \
         45°."
    );
    Ok(Step::new("The idea", blocks![aim, example, turning, symbol("R").equals(grid(2, 2, entry))])
        .then(blocks![choosing, pivot.equals(0).gives(angle)])
        .then([halving])
        .then(CodeCell::new(style, &code)))
}

fn one_rotation(spectrum: &Spectrum) -> Result<Step> {
    let aim = text!(
        "A 2×2 has only one pivot, so one turn should finish it. Try the covariance matrix C of \
         the three points in `lesson 2x2`. The pivot is marked."
    );
    let reading = text!(
        "The diagonal now holds the eigenvalues, and the columns of R are the eigenvectors. Either \
         may come first, and either may have its signs reversed."
    );
    let roots = quadratic(spectrum.matrix)?.eigen.values;
    let agrees = roots.iter().zip(&spectrum.eigen.values).all(|(a, b)| (a - b).abs() < 1e-12);
    let agreement = text!("The quadratic in `lesson 2x2` gave the same two numbers.");
    let code = [&format!("C = {}", array(spectrum.matrix)), "turned = rotate(C, 0, 1)"];
    let code =
        CodeCell::new(spectrum.style, &code).gives_matrix("turned", &spectrum.solver.trace[0].1);
    Ok(Step::new("One rotation solves a 2×2", blocks![aim])
        .then(solver::rotation(spectrum, 0))
        .then(code)
        .then(blocks![reading, polynomial::eigenvalues(spectrum)])
        .then(agrees.then_some(Block::Verdict(Tone::Right, agreement))))
}

fn first_sweep(spectrum: &Spectrum) -> Step {
    let rotations = spectrum.solver.sweeps[1].rotations;
    let aim = text!(
        "A 3×3 has three entries above its diagonal, and a **sweep** takes each in turn as the \
         pivot. R turns the two axes of the pivot's row and column, and has a 1 for the third. \
         Each result becomes the next A. Will one sweep be enough? Watch what the second rotation \
         does to the zero made by the first."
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
        .then(CodeCell::new(spectrum.style, &code).gives_matrix("once", after))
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
         the diagonal. A rotation removes the pivot, which stands on both sides. The other two \
         entries are turned like the two coordinates of a point, so by Pythagoras their squares \
         keep the same sum. In rotation 1:"
    );
    let others = |matrix: &Matrix<f64>| {
        Math::from(short(matrix[(0, 2)], 1.0)).squared()
            + Math::from(short(matrix[(1, 2)], 1.0)).squared()
    };
    let unchanged = others(spectrum.matrix).equals(others(&trace[0].1));
    let falling = text!("So the whole sum falls every time, by twice the pivot squared:");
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
        "So sweep again. The pivots are now small beside the gaps between the diagonal entries, so \
         the angles are small. We skip a pivot once it is **round-off**, too small to affect the \
         16 digits that a computer keeps, and stop when all of them are."
    );
    let code = CodeCell::new(spectrum.style, &["diagonal = sweep(sweep(once)).diagonal()"])
        .gives_list("diagonal", &trace[trace.len() - 1].1.diagonal());
    Step::new("A 3×3: closing in", blocks![aim, unchanged, falling, table, again])
        .then(solver::rotations(spectrum, first, usize::MAX))
        .then(code)
}

fn by_sweeps(spectrum: &Spectrum) -> Step {
    /// Later norms are too near round-off for two programs to agree on them.
    const ASSERTED: usize = 3;
    let size = spectrum.size();
    let aim = text!(
        "Does it stay quick on a larger matrix? The covariance in `lesson lab` has {} above its \
         diagonal, too many to watch. So follow the **off-diagonal norm**: the square root of that \
         sum of squares.",
        counted(size * (size - 1) / 2, "place")
    );
    let speed = text!(
        "The plot shows its power of ten, so each unit down is ten times smaller. Progress is \
         uneven at first. Near the end each sweep roughly squares the norm, so a few more are \
         enough for any accuracy."
    );
    let code = [
        "norms = []",
        &format!("for _ in range({ASSERTED}):"),
        "    C = sweep(C)",
        "    norms.append(np.linalg.norm(C - np.diag(C.diagonal())))",
    ];
    let norms: Vec<f64> = spectrum.solver.sweeps.iter().map(|sweep| sweep.off_diagonal).collect();
    let code = CodeCell::new(spectrum.style, &[&format!("C = {}", array(spectrum.matrix))])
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
            "The {size}×{size} took {rotations} in {sweeps}.",
            size = spectrum.size(),
            rotations = spelled(sweeps.iter().map(|sweep| sweep.rotations).sum(), "rotation"),
            sweeps = spelled(sweeps.len() - 1, "sweep")
        )
    };
    let method = text!(
        "Turn two axes to make one entry zero, and repeat until all that is off the diagonal is \
         round-off. Skipped pivots are not counted here:"
    );
    let result = text!("The 7×7's diagonal, sorted, gives the eigenvalues that `lesson lab` used:");
    Step::new("Summary", blocks![method, Block::List(spectra.map(effort).into()), result])
        .then(eigenproblem::results(spectra[2]))
}
