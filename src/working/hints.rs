//! Hints that climb: the idea, the formula with the problem's numbers, and one cell worked.

use super::guide::method;
use super::problem::Problem;
use super::spectrum::Spectrum;
use super::steps::cubic::Cubic;
use super::steps::{coefficients, covariance, data, elimination, polynomial, projection, vectors};
use super::study::Study;
use super::{of, value};
use crate::document::math::{Binding, root, symbol};
use crate::document::{Block, Math, Text, Tone, blocks, text};
use crate::lists::CollectVec;
use crate::quantity::Quantity::{self, *};

/// The lines with the problem's numbers in them, and those that take one part to its end.
type Rungs = (Vec<Block>, Vec<Block>);

/// From the gentlest. None gives the whole answer, so a step that is one number has fewer.
pub fn ladder(step: Quantity, problem: &Problem) -> Vec<Vec<Block>> {
    let hint = |words: Text| Block::Verdict(Tone::Note, text!("**Hint:** {}", words));
    let mut rungs = vec![vec![hint(Text::marked_up(method(step, &problem.given)))]];
    let (set_up, worked) =
        particular(step, problem).or_else(|| from_the_working(step, problem)).unwrap_or_default();
    for (lead, lines) in
        [(text!("With this problem's numbers:"), set_up), (text!("Here is a start:"), worked)]
    {
        if !lines.is_empty() {
            rungs.push([vec![hint(lead)], lines].concat());
        }
    }
    rungs
}

fn particular(step: Quantity, problem: &Problem) -> Option<Rungs> {
    let spectrum = &problem.spectrum()?;
    match step {
        Centred => {
            let line = data::first_centred(&problem.study().filter(Study::is_centred)?);
            Some((blocks![opening(&line)?], blocks![line]))
        }
        Covariance => {
            let study = problem.study().filter(|study| study.variables() > 1)?;
            let [variance, mixed] = [0, 1].map(|k| covariance::entry(&study, 0, k));
            Some((blocks![opening(&variance)?, opening(&mixed)?], blocks![mixed]))
        }
        Characteristic => {
            let start = text!("The second coefficient is minus the trace:");
            Some((
                blocks![polynomial::determinant_of_shifted(spectrum)],
                blocks![start, coefficients::trace(spectrum)],
            ))
        }
        Eigenvalues if problem.given.steps.is_empty() => roots(spectrum),
        Direction(k) | Unit(k) if k >= spectrum.size() || !vectors::is_by_hand(spectrum, k) => None,
        Direction(k) => {
            let start = match spectrum.size() {
                2 => blocks![text!("The first row says:"), vectors::first_equation(spectrum, k)],
                _ => elimination::direction(spectrum, k).get(1..3).unwrap_or_default().to_vec(),
            };
            Some((blocks![vectors::shifted(spectrum, k)], start))
        }
        _ => None,
    }
}

fn roots(spectrum: &Spectrum) -> Option<Rungs> {
    if let Some(quadratic) = spectrum.quadratic() {
        let formula = symbol("λ").equals(
            symbol("t").plus_minus(root(symbol("t").squared() - Math::from(4) * symbol("d"))) / 2,
        );
        let set_up = blocks![polynomial::quadratic(spectrum, &quadratic), formula];
        return Some((set_up, blocks![polynomial::discriminant(spectrum, &quadratic)]));
    }
    let cubic = Cubic::of(spectrum)?;
    Some((blocks![coefficients::cubic(spectrum)], cubic.first_root()))
}

/// The first line of the step's working that has numbers on the way to a result.
fn from_the_working(step: Quantity, problem: &Problem) -> Option<Rungs> {
    let is_one_number = step == Explained || value(step, problem)?.cells().len() == 1;
    let working = match step {
        Scores => blocks![projection::first_score(&problem.study()?)],
        Mse => of(step, problem).into_iter().rev().collect_vec(),
        _ => of(step, problem),
    };
    working.into_iter().find_map(|block| {
        let Block::Equation(line) = block else { return None };
        let set_up = blocks![opening(&line)?];
        Some((set_up, if is_one_number { Vec::new() } else { blocks![line] }))
    })
}

/// A chain of equalities as far as its first numbers, if it goes on from there.
fn opening(line: &Math) -> Option<Math> {
    let Math::Row(Binding::Relation, members) = line else { return None };
    let last = members.iter().position(|member| count_numbers(member) > 1)?;
    (last + 1 < members.len()).then(|| Math::Row(Binding::Relation, members[..=last].to_vec()))
}

/// A formula in letters has at most one, such as the 1 of n − 1.
fn count_numbers(math: &Math) -> usize {
    match math {
        Math::Number(_) => 1,
        Math::Row(_, items) => items.iter().map(count_numbers).sum(),
        Math::Grid(rows) => rows.iter().flatten().map(count_numbers).sum(),
        Math::Fraction(top, bottom) => count_numbers(top) + count_numbers(bottom),
        Math::Brackets(inside)
        | Math::Fenced(_, inside)
        | Math::Power(inside, _)
        | Math::Root(inside) => count_numbers(inside),
        _ => 0,
    }
}
