//! How the Jacobi solver reached its answer.

use crate::document::math::{brackets, grid, side_by_side, symbol, word};
use crate::document::{
    Block, Entry, Math, Number, Table, Text, Tone, Words, blocks, entries, text,
};
use crate::linalg::vector::largest;
use crate::linalg::{Matrix, Method, Rotation, Sweep};
use crate::lists::CollectVec;
use crate::working::spectrum::Spectrum;
use crate::working::typeset::{Names, entry_of, numbered, weight};
use crate::working::{Detail, plots};

/// Rotations with a smaller sine than this, about 3°, are listed and not worked.
const WORTH_WORKING: f64 = 0.05;
/// Round-off leaves less error than this in the eigenpairs of the largest matrix allowed.
const WELL_SOLVED: f64 = 1e-11;

/// One rotation in full: its pivot, its angle, its matrix and its result.
pub fn rotation(spectrum: &Spectrum, index: usize) -> Vec<Block> {
    let (Rotation { p, q, .. }, after) = &spectrum.solver.trace[index];
    let (turn, size, p, q) = (&spectrum.solver.trace[index].0, spectrum.size(), *p, *q);
    let before =
        index.checked_sub(1).map_or(spectrum.matrix, |previous| &spectrum.solver.trace[previous].1);
    // Entries that rotations have mixed carry the round-off of the smaller of their two axes.
    let cell = |matrix: &Matrix<f64>, i: usize, j: usize| -> Math {
        let original = |k: usize| spectrum.matrix[(k, k)].abs().sqrt();
        Number::beside(matrix[(i, j)], original(i) * original(j)).into()
    };
    let named = |i, j| entry_of(spectrum.letter, i, j);
    let pivoted = grid(size, size, |i, j| {
        if (i, j) == (p, q) { cell(before, i, j).marked() } else { cell(before, i, j) }
    });
    let ratio = (word("tan") * brackets(Math::from(2) * symbol("θ")))
        .equals(Math::from(2) * named(p, q) / (named(p, p) - named(q, q)))
        .equals(Math::from(2).dot(cell(before, p, q)) / (cell(before, p, p) - cell(before, q, q)));
    let r = turn.matrix(size);
    let equal = if before[(p, p)] == before[(q, q)] {
        " The two diagonal entries are equal, which calls for 45° one way or the other."
    } else {
        ""
    };
    blocks![
        text!(
            "{heading} The pivot is in row {row}, column {column}.{equal}",
            heading = Text::strong(format!("Rotation {}.", index + 1)),
            row = p + 1,
            column = q + 1,
            equal
        ),
        spectrum.symbol().equals(pivoted),
        ratio.gives(symbol("θ").equals(Number::degrees(turn.degrees()))),
        side_by_side([
            symbol("R").equals(grid(size, size, |i, j| r[(i, j)].into())),
            (symbol("Rᵀ") * spectrum.symbol() * symbol("R"))
                .equals(grid(size, size, |i, j| cell(after, i, j))),
        ]),
    ]
}

/// The rotations that matter, worked in full, and a table of the rest.
pub fn rotations(spectrum: &Spectrum, from: usize, to: usize) -> Vec<Block> {
    let trace = &spectrum.solver.trace;
    let to = to.min(trace.len());
    let matters = |index: &usize| {
        spectrum.style.detail == Detail::Full
            || *index == 0
            || trace[*index].0.sin.abs() > WORTH_WORKING
    };
    let worked = (from..to).rev().find(matters).map_or(from, |last| last + 1);
    let mut blocks: Vec<Block> =
        (from..worked).flat_map(|index| rotation(spectrum, index)).collect_vec();
    if worked < to {
        let turn = |index: usize| {
            let Rotation { p, q, sin, .. } = trace[index].0;
            let before = index.checked_sub(1).map_or(spectrum.matrix, |last| &trace[last].1);
            let [pivot, angle] =
                [Number::computed(before[(p, q)]), Number::degrees(trace[index].0.degrees())]
                    .map(|number| negligible_or(sin, 1.0, number));
            entries![index + 1, p + 1, q + 1, pivot, angle]
        };
        let lead = text!(
            "The remaining rotations are small, so they are only listed; choose `--full` \
             to see them worked. A number such as 2e−6 means 2 millionths."
        );
        let headings = ["Rotation", "Row", "Column", "Pivot", "Angle"];
        blocks.extend(blocks![lead, Table::new(headings, (worked..to).map(turn))]);
    }
    blocks
}

/// What is at the level of round-off differs from machine to machine, and is only named.
fn negligible_or(value: f64, scale: f64, shown: Number) -> Entry {
    if value != 0.0 && value.abs() < 1e-14 * scale {
        word("round-off").into()
    } else {
        shown.into()
    }
}

pub fn sweeps(spectrum: &Spectrum) -> Vec<Block> {
    let (sweeps, scale) = (&spectrum.solver.sweeps, largest(&spectrum.eigen.values));
    let start = match spectrum.solver.method {
        Method::Cyclic => "At the start",
        Method::OneSided => "After the head start",
    };
    let row = |(number, sweep): (usize, &Sweep<f64>)| {
        let norm = negligible_or(sweep.off_diagonal, scale, Number::computed(sweep.off_diagonal));
        if number == 0 {
            entries![start, "", norm]
        } else {
            entries![format!("After sweep {number}"), sweep.rotations, norm]
        }
    };
    let table =
        Table::new(["", "Rotations", "Off-diagonal norm"], sweeps.iter().enumerate().map(row));
    [table.into()]
        .into_iter()
        .chain(plots::convergence(sweeps, scale).map(Block::from))
        .collect_vec()
}

/// What the solver ended with, and a check of it.
pub fn eigenpairs(spectrum: &Spectrum) -> Vec<Block> {
    let (eigen, shown) = (&spectrum.eigen, spectrum.shown());
    let names =
        Names { corner: "".into(), row: &|i| spectrum.name(i), column: &|k| numbered("u", k) };
    let vectors = shown.table(&shown, names, |i, k| weight(eigen.vector(k)[i]));
    let values = shown.each(|k| eigen.values[k].into()).into_iter().map(Entry::from);
    let values = [Entry::from(text!("Eigenvalue $λ$"))].into_iter().chain(values).collect_vec();
    let table = Table { rows: [vec![values], vectors.rows].concat(), ..vectors };

    let first_tie = (0..spectrum.size()).find(|&k| eigen.is_tied(k));
    let ties = first_tie.map(|k| {
        let only_zeros = eigen.values[k..].iter().all(|&value| value == 0.0);
        Block::Verdict(
            Tone::Caution,
            text!(
                "{}, so their directions are arbitrary: any perpendicular \
                 mixtures of the tied vectors would do as well.",
                if only_zeros { "Several eigenvalues are 0" } else { "Some eigenvalues tie" }
            ),
        )
    });
    blocks![table, verification(spectrum)].into_iter().chain(ties).collect_vec()
}

fn verification(spectrum: &Spectrum) -> Block {
    let worst = spectrum.solver.eigen.worst_error(spectrum.matrix);
    if worst < WELL_SOLVED {
        let checked = text!(
            "Checked: {}$u = λu$ for every pair, and the vectors are at right angles, as nearly as a \
             computer can tell.",
            Words::symbols(spectrum.letter)
        );
        return Block::Verdict(Tone::Right, checked);
    }
    let doubt = text!(
        "The pairs satisfy {matrix}$u = λu$ only to a relative error of {worst}.",
        matrix = Words::symbols(spectrum.letter),
        worst
    );
    Block::Verdict(Tone::Caution, doubt)
}
