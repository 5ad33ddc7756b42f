//! The worked example's appendix: eigenvalues and eigenvectors, line by line.

use super::{Handout, WORKED_EXAMPLE, ending, remark};
use crate::audit::Verdict;
use crate::document::{
    Block, Document, Entry, Number, Step, Table, Text, Tone, blocks, entries, text,
};
use crate::error::{Error, Result};
use crate::input::Quantity::*;
use crate::linalg::polynomial::determinant;
use crate::linalg::vector::{normalised, oriented};
use crate::linalg::{Matrix, Quadratic, jacobi};
use crate::report::{Results, eigenproblem};
use crate::working::notation::unit_vector;
use crate::working::spectrum::Spectrum;
use crate::working::steps::{self, polynomial, vectors};
use crate::working::{Manner, plots};

pub fn teach(handout: &Handout, manner: Manner) -> Result<(Document, Results)> {
    let matrix = handout.sheet.given.numbers();
    let solver = jacobi(matrix);
    let spectrum = &Spectrum::given("C", matrix, &solver, manner);
    let quadratic = &Quadratic::solve(matrix)
        .ok_or_else(|| Error::new("the matrix overflows", "Correct the lesson's worksheet."))?;
    let claimed = handout.stated(Eigenvalues, Verdict::Slip).filter(|claimed| claimed.len() == 2);

    let opening = blocks![
        text!(
            "The worked example has an appendix on finding eigenvalues by hand. This lesson \
             follows it line by line, and shows which checks catch a slip and which let it \
             through."
        ),
        Text::joined([steps::conventions(None), steps::rounding_notice()], " "),
    ];
    let start = text!(
        "The appendix starts from a covariance matrix, and asks for the directions that it only \
         stretches."
    );
    let vector_steps = [0, 1].map(|k| {
        let findings = handout.verdicts(&[Shifted(k), Direction(k), Unit(k)]);
        vectors::one_by_hand(spectrum, k)
            .then(findings)
            .then(no_solution(handout, k))
            .then(lucky_rounding(handout, k))
    });
    let mut lesson = vec![
        Step::new("The matrix", blocks![start, spectrum.symbol().equals(spectrum.grid())])
            .then(another_matrix(matrix)?),
        Step::new("The characteristic equation", vec![polynomial::why(spectrum)])
            .then(polynomial::expansion(spectrum, quadratic))
            .then(handout.verdicts(&[Trace, Determinant, Characteristic])),
        Step::new("Solve the quadratic", vec![polynomial::how_to_solve()])
            .then(polynomial::roots(spectrum, quadratic))
            .then(handout.findings(
                &[Discriminant, Eigenvalues],
                |slip| match slip.answer.quantity {
                    Eigenvalues => blocks![text!(
                        "**Downstream:** both matrices C − λI inherit it, and so do the \
                         directions solved from them."
                    )],
                    _ => Vec::new(),
                },
            )),
    ];
    lesson.extend(claimed.map(|claimed| two_checks(quadratic, &claimed)));
    lesson.extend(vector_steps);
    lesson.push(vectors::checks(spectrum, quadratic));
    lesson.push(ending(
        1,
        eigenproblem::results(spectrum),
        handout.slips(),
        ("eigen \"5 2; 2 2\"", "The same working on any matrix"),
    ));
    Ok((Document::new("Eigenvalues, line by line", opening, lesson), handout.results()))
}

/// No divisor or scaling changes a correlation, so that is what tells two covariances apart.
fn another_matrix(matrix: &Matrix<f64>) -> Result<Option<Block>> {
    let correlation = |c: &Matrix<f64>| c[(0, 1)] / (c[(0, 0)] * c[(1, 1)]).sqrt();
    let (stated, data) =
        (correlation(matrix), correlation(&Handout::read(WORKED_EXAMPLE)?.analyse()?.1.solved));
    let finding = text!(
        "The appendix presents this as the covariance of the three points, but it is not. Its \
         correlation is {} and theirs is {}, which no divisor or scaling could change. Where it \
         comes from is unknown. The rest is judged on this matrix.",
        stated,
        data
    );
    Ok(((stated - data).abs() > 0.005)
        .then(|| remark("not the data's covariance", blocks![finding])))
}

fn two_checks(quadratic: &Quadratic, claimed: &[f64]) -> Step {
    let roots = &quadratic.eigen.values;
    let (total, product) = (claimed[0] + claimed[1], claimed[0] * claimed[1]);
    // Two decimals in each eigenvalue leave this much room in their sum and their product.
    let (sum_holds, product_holds) = (
        (total - quadratic.trace).abs() <= 0.01,
        (product - quadratic.determinant).abs() <= 0.005 * total.abs(),
    );
    let row = |name: &str, found: f64, wanted: f64, holds: bool| {
        let found = if holds { Entry::from(found) } else { Entry::Wrong(found.into()) };
        [entries![name], vec![found], entries![wanted, if holds { "passes" } else { "fails" }]]
            .concat()
    };
    let table = Table::new(
        ["Check", "Handout", "Matrix", ""],
        [
            row("Sum against trace", total, quadratic.trace, sum_holds),
            row("Product against determinant", product, quadratic.determinant, product_holds),
        ],
    );
    let why = (sum_holds && !product_holds).then(|| {
        text!(
            "The handout's values are off by {} and {}. Errors that are equal and opposite cancel \
             in a sum, so the trace check misses them. A product feels each error in proportion, \
             and the small eigenvalue is off by {}.",
            claimed[0] - roots[0],
            claimed[1] - roots[1],
            Number::percent((claimed[1] / roots[1] - 1.0).abs())
        )
    });
    let reach = 3.0 * (claimed[1] - roots[1]).abs();
    let close_up = plots::parabola(
        "Close up, the claimed λ₂ misses zero",
        "C",
        quadratic,
        claimed,
        (roots[1] - reach, roots[1] + reach),
    );
    let lead = text!(
        "Eigenvalues must add up to the trace and multiply to the determinant. Try both on the \
         handout's {} and {}.",
        Number::given(claimed[0]),
        Number::given(claimed[1])
    );
    Step::new("Which check catches it?", blocks![lead, table])
        .then(why)
        .then(plots::whole_parabola("C", quadratic, claimed))
        .then([close_up])
}

fn no_solution(handout: &Handout, k: usize) -> Option<Block> {
    let cells = handout.stated(Shifted(k), Verdict::Carried).filter(|cells| cells.len() == 4)?;
    let note = text!(
        "The determinant of the handout's C − λI is {}, not 0. Its two rows disagree, and only \
         the zero vector solves both.",
        determinant(&Matrix::from_cells(2, 2, cells))
    );
    Some(Block::Verdict(Tone::Note, note))
}

/// The unit vectors can be right although the ratios before them are not.
fn lucky_rounding(handout: &Handout, k: usize) -> Option<Block> {
    let own = oriented(&normalised(&handout.stated(Direction(k), Verdict::Carried)?)?);
    let note = text!(
        "The handout's unit vector is the true one, rounded. The direction that it solved for \
         would have given ±{}.",
        unit_vector(&own)
    );
    handout
        .audit
        .about(Unit(k))
        .any(|finding| matches!(finding.verdict, Verdict::Correct | Verdict::Convention))
        .then_some(Block::Verdict(Tone::Note, note))
}
