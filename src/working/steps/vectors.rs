//! Eigenvectors by hand, and the checks that anyone can run on them.

use crate::document::math::{
    column, grid, length_of, root, side_by_side, sum, symbol, tuple, word,
};
use crate::document::{Block, Math, Number, Step, Tone, blocks, text};
use crate::linalg::Quadratic;
use crate::linalg::vector::{dot, largest, length, scaled};
use crate::working::notation::{fraction, indexed, unit_vector, weight, whole};
use crate::working::spectrum::Spectrum;

fn why(spectrum: &Spectrum) -> Block {
    text!(
        "Put an eigenvalue back into ({} − λI)v = 0 and solve for a direction v. Any multiple of \
         v would do, so divide by its length to get the unit eigenvector u.",
        spectrum.letter
    )
    .into()
}

/// Both eigenvectors of a 2×2.
pub fn by_hand(spectrum: &Spectrum) -> Step {
    let step = Step::new("Eigenvectors", vec![why(spectrum)]);
    match is_diagonal(spectrum) {
        true => step.then(of_diagonal(spectrum)),
        false => step
            .then((0..2).flat_map(|k| [direction(spectrum, k), normalising(spectrum, k)].concat())),
    }
}

/// The `k`-th eigenvector of a 2×2, as a step of its own.
pub fn one_by_hand(spectrum: &Spectrum, k: usize) -> Step {
    let (title, lead) = match k {
        0 => ("The first eigenvector", why(spectrum)),
        _ => (
            "The second eigenvector",
            text!("The same working with λ₂ gives the second direction.").into(),
        ),
    };
    let working = if is_diagonal(spectrum) {
        of_diagonal(spectrum)
    } else {
        [direction(spectrum, k), normalising(spectrum, k)].concat()
    };
    Step::new(title, vec![lead]).then(working)
}

/// The eigenvectors of a 3×3 that can be had in whole numbers, if any can.
pub fn exactly(spectrum: &Spectrum) -> Option<Step> {
    let tidy: Vec<usize> =
        (0..spectrum.size()).filter(|&k| spectrum.whole_direction(k).is_some()).collect();
    let rest = (tidy.len() < spectrum.size()).then(|| {
        text!("The other eigenvectors have no single tidy form, and are found in decimals below.")
    });
    let working =
        tidy.iter().flat_map(|&k| [direction(spectrum, k), normalising(spectrum, k)].concat());
    (!tidy.is_empty())
        .then(|| Step::new("Exact eigenvectors", vec![why(spectrum)]).then(working).then(rest))
}

fn is_diagonal(spectrum: &Spectrum) -> bool {
    spectrum.eigen.vector(0).iter().any(|entry| entry.abs() < 1e-15)
        || spectrum.eigen.tied_with(0).len() > 1
}

fn of_diagonal(spectrum: &Spectrum) -> Vec<Block> {
    let reason = match spectrum.eigen.tied_with(0).len() > 1 {
        true => text!(
            "Here the eigenvalues are equal and {} − λI is all zeros, so every direction is an \
             eigenvector. Any two at right angles will do.",
            spectrum.letter
        ),
        false => text!(
            "Here the entry off the diagonal is zero, or too small to matter, so there is nothing \
             to solve: the eigenvectors are the axes themselves."
        ),
    };
    blocks![reason, side_by_side([spectrum.stated_vector(0), spectrum.stated_vector(1)])]
}

/// The eigenvector as it comes out of the equations: in whole numbers, or with 1 in front.
fn raw_direction(spectrum: &Spectrum, k: usize) -> Vec<f64> {
    let u = spectrum.eigen.vector(k);
    spectrum.whole_direction(k).map_or_else(
        || scaled(u, 1.0 / u[0]),
        |whole| whole.iter().map(|&entry| entry as f64).collect(),
    )
}

pub fn direction(spectrum: &Spectrum, k: usize) -> Vec<Block> {
    let (v, size) = (raw_direction(spectrum, k), spectrum.size());
    let exact = spectrum
        .exact
        .as_ref()
        .zip(spectrum.rational_eigenvalue(k))
        .map(|(matrix, value)| matrix.shifted(value));
    let entry = |i: usize, j: usize| match &exact {
        Some(shifted) => fraction(shifted[(i, j)]),
        None if i != j => spectrum.decimal_entry(i, j),
        // Equal to the diagonal entry minus λ, but with nothing to cancel.
        None => Math::from(-spectrum.matrix[(0, 1)] * v[1 - i] / v[i]),
    };
    let shifted =
        (spectrum.symbol() - indexed("λ", k) * symbol("I")).equals(grid(size, size, entry));
    let found = indexed("v", k).equals(tuple(v.iter().copied()));
    if size > 2 {
        return blocks![shifted.gives(found)];
    }
    let equation = (entry(0, 0) * symbol("x") + entry(0, 1) * symbol("y")).equals(0);
    let solving = match (spectrum.whole_direction(k), k) {
        (Some(_), _) => text!("The two rows say the same thing. Solve the first in whole numbers:"),
        (None, 0) if spectrum.exact.is_some() => {
            text!(
                "With a root in λ, the vectors have no tidy exact form, so the working goes on in \
                 decimals. The two rows say the same thing. Take the first, and put x = 1:"
            )
        }
        (None, _) => text!("The two rows say the same thing. Take the first, and put x = 1:"),
    };
    blocks![shifted, solving, equation.gives(found)]
}

pub fn normalising(spectrum: &Spectrum, k: usize) -> Vec<Block> {
    let (v, u) = (raw_direction(spectrum, k), spectrum.eigen.vector(k));
    let squares = root(sum(v.iter().map(|&entry| Math::from(entry).squared())));
    let measured = length_of(indexed("v", k)).equals(squares);
    if spectrum.whole_direction(k).is_some() {
        return blocks![side_by_side([
            measured.equals(root(whole(dot(&v, &v) as i128))),
            spectrum.stated_vector(k)
        ])];
    }
    let divided = tuple(v.iter().copied()) / length(&v);
    let flipped = dot(&v, u) < 0.0;
    let unit =
        indexed("u", k).equals(if flipped { -divided } else { divided }).equals(unit_vector(u));
    let sign_rule = flipped.then(|| {
        text!(
            "The minus sign is our convention, which makes the largest entry positive. Both signs \
             are eigenvectors."
        )
    });
    blocks![measured.equals(length(&v)), unit]
        .into_iter()
        .chain(sign_rule.map(Block::from))
        .collect()
}

pub fn checks(spectrum: &Spectrum, quadratic: &Quadratic) -> Step {
    let (matrix, eigen, c) = (spectrum.matrix, &spectrum.eigen, spectrum.letter);
    let (values, scale) = (&eigen.values, largest(&eigen.values));
    let mut step = Step::new(
        "Check the answer",
        blocks![text!(
            "Four checks take a minute, and between them catch nearly every slip. First, \
             multiplying a vector by {} must do the same as multiplying it by its λ.",
            c
        )],
    );
    for (k, u) in eigen.vectors.each_row().enumerate() {
        let image = column(matrix.apply(u).into_iter().map(|entry| Number::beside(entry, scale)));
        let written = || column(u.iter().map(|&entry| weight(entry)));
        let product =
            (spectrum.symbol() * indexed("u", k)).equals(spectrum.decimal_grid() * written());
        step.blocks.push(product.equals(image).equals(Math::from(values[k]).dot(written())).into());
    }

    let (u, w) = (eigen.vector(0), eigen.vector(1));
    let right_angle = indexed("u", 0)
        .dot(indexed("u", 1))
        .equals(sum((0..2).map(|j| weight(u[j]).dot(weight(w[j])))))
        .equals(weight(dot(u, w)));
    let added = (indexed("λ", 0) + indexed("λ", 1))
        .equals(Math::from(values[0]) + values[1])
        .equals(Number::beside(values[0] + values[1], scale));
    let multiplied = indexed("λ", 0)
        .dot(indexed("λ", 1))
        .equals(Math::from(values[0]).dot(values[1]))
        .equals(values[0] * values[1]);
    let closed = &quadratic.eigen;
    let agrees = (0..2)
        .all(|k| (closed.values[k] - spectrum.solver.eigen.values[k]).abs() <= 1e-12 * scale)
        && (eigen.tied_with(0).len() > 1 || dot(closed.vector(0), w).abs() < 1e-6);
    let agreement = match agrees {
        true => Block::Verdict(
            Tone::Right,
            text!(
                "The Jacobi solver, which never forms a quadratic, gives the same answer: {} and \
                 {}.",
                values[0],
                values[1]
            ),
        ),
        false => Block::Verdict(
            Tone::Caution,
            text!(
                "The quadratic gives {} and {}, and the Jacobi solver differs. The solver's \
                 values are shown.",
                closed.values[0],
                closed.values[1]
            ),
        ),
    };
    step.then(blocks![
        text!(
            "The vectors must be at right angles, and the eigenvalues must add up to the trace \
             and multiply to the determinant."
        ),
        right_angle,
        added.equals(word("trace")),
        multiplied.equals(word("determinant")),
        agreement,
    ])
}
