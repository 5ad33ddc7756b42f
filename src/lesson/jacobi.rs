//! How the solver works, on matrices of three sizes.

use super::{Handout, WORKED_EXAMPLE, ending, lab};
use crate::document::math::{grid, symbol, word};
use crate::document::{Block, Document, Math, Step, Text, Tone, blocks, text};
use crate::error::Result;
use crate::linalg::{Matrix, Quadratic, jacobi};
use crate::report::{Results, eigenproblem};
use crate::words::{counted, spelled};
use crate::working::Manner;
use crate::working::spectrum::Spectrum;
use crate::working::steps::{self, polynomial, solver};

pub fn teach(handout: &Handout, manner: Manner) -> Result<(Document, Results)> {
    let (_, example) = Handout::read(WORKED_EXAMPLE)?.analyse()?;
    let (table, products) = lab::products(handout)?;
    let three = Matrix::from([[6.0, 2.0, 1.0], [2.0, 3.0, 1.0], [1.0, 1.0, 1.0]]);
    let three_solved = jacobi(&three);
    // Rotations need angles, so there is nothing here for fractions to do.
    let decimal = Manner { arithmetic: Default::default(), ..manner };
    let small = &Spectrum::computed("C", &example.solved, &example.solver, None, decimal);
    let middling = &Spectrum::given("A", &three, &three_solved, decimal);
    let large = &Spectrum::computed("C", &products.solved, &products.solver, None, decimal);

    let mut opening = blocks![
        text!(
            "Beyond a 4×4 there is no general formula for eigenvalues, so a computer closes in on \
             them instead. This lesson shows the method that this program uses, which Jacobi \
             published in 1846."
        ),
        Text::joined([steps::conventions(None), steps::rounding_notice()], " "),
    ];
    let inexact = text!(
        "The angles of rotations have no tidy exact form, so this lesson goes on in decimals."
    );
    opening.extend(
        (manner.arithmetic != decimal.arithmetic).then_some(Block::Verdict(Tone::Note, inexact)),
    );

    let per_sweep = three_solved.sweeps[1].rotations;
    let first_sweep = text!(
        "With three axes, each rotation mixes two of them and leaves the third. One sweep takes \
         the places above the diagonal in turn. Watch the second rotation spoil the zero made by \
         the first."
    );
    let later = text!(
        "The entries off the diagonal are smaller now, so the angles are too, and each rotation \
         spoils less."
    );
    let lab_lead = text!(
        "The lab's covariance has {} above its diagonal, too many to watch. So follow one number: \
         the off-diagonal norm, the root of the sum of the squares of all entries off the \
         diagonal.",
        counted(large.size() * (large.size() - 1) / 2, "place")
    );
    let quadratic = text!(
        "Once the norm is small, each sweep roughly squares it, so the number of correct digits \
         doubles. The solver stops when every entry is round-off beside its own two diagonal \
         entries."
    );
    let effort = |spectrum: &Spectrum| {
        let sweeps = &spectrum.solver.sweeps;
        let rotations: usize = sweeps.iter().map(|sweep| sweep.rotations).sum();
        text!(
            "The {}×{} took {} in {}.",
            spectrum.size(),
            spectrum.size(),
            spelled(rotations, "rotation"),
            spelled(sweeps.len() - 1, "sweep")
        )
    };
    let summary = blocks![
        Block::List([small, middling, large].map(effort).into()),
        text!("The lab's eigenvalues are:")
    ];
    let no_slips = blocks![text!("No handout is replayed here, so there are no slips to report.")];
    let lesson = [
        idea(),
        one_rotation(small),
        Step::new("A 3×3: the first sweep", blocks![first_sweep])
            .then(solver::rotations(middling, 0, per_sweep)),
        Step::new("A 3×3: closing in", blocks![later]).then(solver::rotations(
            middling,
            per_sweep,
            usize::MAX,
        )),
        Step { title: "A 3×3: the result".into(), ..solver::eigenpairs(middling) },
        Step::new("The lab's 7×7, sweep by sweep", blocks![lab_lead])
            .then(solver::sweeps(large))
            .then([quadratic]),
        ending(
            3,
            [summary, eigenproblem::results(large)].concat(),
            no_slips,
            ("eigen matrix.csv", "Watch the solver on your own matrix"),
        ),
    ];
    Ok((
        Document::new("How the solver works", opening, lesson),
        Results::of_table(&table, &products, &[]),
    ))
}

fn idea() -> Step {
    let of_theta = |name: &str| word(name) * symbol("θ");
    let entry = |i: usize, j: usize| -> Math {
        match (i, j) {
            (0, 1) => -of_theta("sin"),
            (1, 0) => of_theta("sin"),
            _ => of_theta("cos"),
        }
    };
    Step::new(
        "The idea",
        blocks![
            text!(
                "A diagonal matrix is easy: its eigenvalues are on the diagonal, and its \
                 eigenvectors are the axes. So turn the axes until the matrix becomes diagonal. \
                 The columns of a rotation matrix R are the axes turned by an angle θ:"
            ),
            symbol("R").equals(grid(2, 2, entry)),
            text!(
                "In the turned axes, a matrix A becomes RᵀAR, which has the same eigenvalues. One \
                 choice of θ makes a chosen entry off the diagonal, the pivot, exactly zero."
            ),
        ],
    )
}

fn one_rotation(spectrum: &Spectrum) -> Step {
    let lead = text!(
        "A 2×2 has only one entry to remove. Here is the covariance of the worked example's three \
         points."
    );
    let matches = |quadratic: &Quadratic| {
        (0..2).all(|k| (quadratic.eigen.values[k] - spectrum.eigen.values[k]).abs() < 1e-12)
    };
    let agreement = Quadratic::solve(spectrum.matrix).filter(matches).map(|_| {
        Block::Verdict(
            Tone::Right,
            text!("These are the roots of the quadratic, found without it."),
        )
    });
    let reading = text!(
        "The diagonal now holds the eigenvalues, and the columns of R are the eigenvectors, up to \
         their order and sign."
    );
    Step::new("One rotation solves a 2×2", blocks![lead])
        .then(solver::rotation(spectrum, 0))
        .then(blocks![reading, polynomial::eigenvalues(spectrum)])
        .then(agreement)
}
