//! A step's numbers, under the names of their rows and columns.

use crate::document::math::{side_by_side, symbol, tuple, word};
use crate::document::{Block, Math, Number, Words};
use crate::input::Given;
use crate::input::table::default_name;
use crate::input::worksheet::GivenStep;
use crate::linalg::Matrix;
use crate::linalg::vector::largest;
use crate::quantity::Quantity::{self, *};
use crate::quantity::{Down, Shape};
use crate::working::Detail;
use crate::working::typeset::{Names, Shown, component, indexed, numbered};

const SMALLEST_SHARE: f64 = 5e-5;

pub fn variable(given: &Given, j: usize) -> Words {
    given.names.get(j).cloned().unwrap_or_else(|| default_name(j)).into()
}

/// Numbers that were worked out. One number alone needs no listing.
pub fn computed(
    step: Quantity,
    value: &Matrix<f64>,
    given: &Given,
    detail: Detail,
) -> Option<Block> {
    let scale = if step.shape() == Shape::PerComponent { 0.0 } else { largest(value.cells()) };
    let number = |i: usize, j: usize| match step {
        // A share too small to matter is not worth an exponent.
        _ if step.is_table_of_shares() && value[(i, j)] < SMALLEST_SHARE => {
            Number::computed(0.0).into()
        }
        Contributions | RowContributions => Number::percent(value[(i, j)]).into(),
        _ => Number::beside(value[(i, j)], scale).into(),
    };
    (value.cells().len() > 1).then(|| laid_out(step, value.shape(), &number, given, detail))
}

/// Each result that the question gives, with the digits that it has there.
pub fn given_results(given: &Given) -> Vec<Block> {
    let (mut blocks, mut printouts) = (Vec::new(), Vec::new());
    for step in &given.steps {
        match &step.printout {
            Some(text) if printouts.contains(&text) => {}
            Some(text) => {
                printouts.push(text);
                blocks.push(Block::Printout(format!("{text}\n")));
            }
            None => blocks.push(laid_out(
                step.quantity,
                step.values.shape(),
                &|i, j| printed(step, i, j),
                given,
                Detail::Full,
            )),
        }
    }
    blocks
}

/// The same on one line, with the other numbers that stand in for the data.
pub fn given_in_brief(given: &Given) -> Vec<Math> {
    let mut statements = Vec::new();
    for step in &given.steps {
        let (rows, columns) = step.values.shape();
        let cell = |i, j| printed(step, i, j);
        let numbers = match rows {
            1 => list(columns, &cell, Detail::Fitting),
            _ => Shown::rows(rows, Detail::Fitting)
                .grid(&Shown::columns(columns, Detail::Fitting), cell),
        };
        statements.push(name(step.quantity).equals(numbers));
    }
    statements
}

/// The lists and counts that a question gives besides, if it gives any.
pub fn given_extras(given: &Given) -> Option<Math> {
    let lists = [
        (word("means"), &given.means),
        (word("standard deviations"), &given.std_devs),
        (word("direction"), &given.direction),
    ];
    let mut statements = Vec::new();
    for (name, list) in lists {
        statements.extend(
            list.as_ref().map(|list| name.equals(tuple(list.iter().map(|&it| Number::given(it))))),
        );
    }
    statements.extend(given.rows.map(|rows| symbol("n").equals(rows)));
    (!statements.is_empty()).then(|| side_by_side(statements))
}

fn printed(step: &GivenStep, i: usize, j: usize) -> Math {
    if step.blank == Some(j) { word("?") } else { Number::given(step.values[(i, j)]).into() }
}

fn name(step: Quantity) -> Math {
    match step {
        Eigenvalues => symbol("λ"),
        SingularValues => symbol("σ"),
        Eigenvectors => symbol("U"),
        Scores => symbol("Y"),
        Trace => word("total variance"),
        Unit(k) | Direction(k) => indexed("u", k),
        _ => word(step.stem().replace('_', " ")),
    }
}

fn list(count: usize, cell: &dyn Fn(usize, usize) -> Math, detail: Detail) -> Math {
    if count == 1 { cell(0, 0) } else { tuple(Shown::list(count, detail).each(|k| cell(0, k))) }
}

fn laid_out(
    step: Quantity,
    (rows, columns): (usize, usize),
    cell: &dyn Fn(usize, usize) -> Math,
    given: &Given,
    detail: Detail,
) -> Block {
    let by_variable = |j: usize| variable(given, j);
    let by_row = |i: usize| Words::from(given.label(i));
    let by_vector = |k: usize| numbered(if step == LeftVectors { "w" } else { "u" }, k);
    let heading = match step {
        Loadings => "Loading".into(),
        Contributions | RowContributions => "Contribution".into(),
        Cos2 | RowCos2 => "cos²".into(),
        ComponentCorrelations | Correlation => Words::symbols("r"),
        Covariance => Words::symbols("C"),
        Eigenvectors => Words::symbols("U"),
        Communalities => "Communality".into(),
        RowErrors => "Error".into(),
        NewScores => "New row".into(),
        Scores => "Scores".into(),
        _ => Words::from("Row"),
    };
    let across: &dyn Fn(usize) -> Words =
        if matches!(step, Eigenvectors | LeftVectors) { &by_vector } else { &component };
    let (row, column): (&dyn Fn(usize) -> Words, &dyn Fn(usize) -> Words) = match step.shape() {
        Shape::Columns(Down::Variables) => (&by_variable, across),
        Shape::Columns(Down::Observations) => (&by_row, across),
        Shape::Columns(Down::NewObservations) => (&|i| (i + 1).to_string().into(), across),
        Shape::Symmetric | Shape::Equations => (&by_variable, &by_variable),
        Shape::Table => (&by_row, &by_variable),
        Shape::PerVariable | Shape::PerObservation if step != StdDevs => {
            let row: &dyn Fn(usize) -> Words =
                if step == RowErrors { &by_row } else { &by_variable };
            let names = Names { corner: Words::default(), row, column: &|_| heading.clone() };
            return Shown::rows(columns, detail)
                .table(&Shown::columns(1, detail), names, |i, _| cell(0, i))
                .into();
        }
        _ => return name(step).equals(list(columns, cell, detail)).into(),
    };
    Shown::rows(rows, detail)
        .table(&Shown::columns(columns, detail), Names { corner: heading, row, column }, cell)
        .into()
}
