//! Finds the mistakes that reproduce a slip, and a check that would have caught it.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use super::claim::Claim;
use super::drift::{drift, is_within_drift};
use super::graph::{Graph, Method};
use super::judge::{Grade, Outcome, prints_as};
use super::onward::{as_written, with_blanks_unknown};
use super::reading::{Reading, Readings};
use super::rule::{Frequency, Role, Rule};
use super::step::{Metric, Step};
use super::tolerance::{CHANCE_OF_ZERO, COINCIDENCE, MOST_MISTAKEN, RARITY, ROUND_OFF};
use crate::linalg::vector::{dot, largest};

/// A mistaken working that reproduces one part of an answer.
struct Suspect<S: Step> {
    reading: Rc<Reading<S>>,
    claim: Claim<S>,
    /// How likely some unknown error is to fit it as well, times how many were tried with it.
    chance: f64,
}

/// Tries the known mistakes on the parts of an answer that earn no mark: alone, and then in pairs.
/// A mistake must reproduce all of those parts, and is then a slip even where the digits are few.
pub fn diagnose<S: Step>(graph: &mut Graph<impl Method<Step = S>>, parts: &mut [Outcome<S>]) {
    let mut faulty: Vec<&mut Outcome<S>> =
        parts.iter_mut().filter(|part| !part.grade.earns_the_mark()).collect();
    let singles: Vec<Readings<S>> =
        faulty.iter().map(|part| with_one_mistake(graph, part)).collect();
    let mut found = believable(graph, &faulty, &singles);
    if found.iter().any(Vec::is_empty) {
        let pairs: Vec<_> = singles.iter().map(|singles| with_a_second(graph, singles)).collect();
        found = believable(graph, &faulty, &pairs);
    }
    for (part, suspects) in faulty.iter_mut().zip(found) {
        let Some(first) = suspects.first() else { continue };
        (part.grade, part.claim) = (Grade::Slip, first.claim.clone());
        let alike = suspects.iter().filter(|other| names(&other.reading) == names(&first.reading));
        part.choices =
            alike.fold(first.reading.lineage.choices, |all, it| all.or(it.reading.lineage.choices));
        part.suspects = suspects.into_iter().map(|suspect| suspect.reading).collect();
    }
}

/// Each mistake, made in this step or in one before it that was left out.
fn with_one_mistake<S: Step>(
    graph: &mut Graph<impl Method<Step = S>>,
    part: &Outcome<S>,
) -> Readings<S> {
    let mut tried = graph.mistaken(part.claim.step);
    // Which reading of a written step a hidden mistake starts from matters only as much as rounding.
    let mut routes: Readings<S> = Vec::new();
    for reading in
        part.honest.iter().filter(|it| it.rule().is_some() && it.lineage.doubtful.is_none())
    {
        if routes.len() < MOST_MISTAKEN && !routes.iter().any(|route| is_same_route(route, reading))
        {
            routes.push(reading.clone());
        }
    }
    for route in &routes {
        tried.extend(spoilt(graph, route, route.behind.len(), Frequency::Rare));
    }
    tried
}

fn is_same_route<S: Step>(a: &Reading<S>, b: &Reading<S>) -> bool {
    let rule = |reading: &Reading<S>| reading.rule().map(Rc::as_ptr);
    a.lineage == b.lineage && a.chain().map(rule).eq(b.chain().map(rule))
}

/// Each common mistake, with another common one before it.
fn with_a_second<S: Step>(
    graph: &mut Graph<impl Method<Step = S>>,
    singles: &Readings<S>,
) -> Readings<S> {
    let mut seen = Vec::new();
    let mut pairs = Vec::new();
    for single in singles {
        let Some((mistake, culprit)) = single.mistakes().next() else { continue };
        let kind = (culprit.rule().map(Rc::as_ptr), single.lineage.clone());
        if mistake.frequency == Frequency::Common && !seen.contains(&kind) {
            let before =
                single.behind.iter().take_while(|it| !std::ptr::eq(&***it, culprit)).count();
            pairs.extend(spoilt(graph, single, before, Frequency::Common));
            seen.push(kind);
        }
    }
    pairs.retain(|pair| names(pair).len() == 2);
    pairs
}

/// `route` with a mistake in each of its first `count` readings that were not written down.
fn spoilt<S: Step>(
    graph: &mut Graph<impl Method<Step = S>>,
    route: &Rc<Reading<S>>,
    count: usize,
    rarest: Frequency,
) -> Readings<S> {
    let mut found = Vec::new();
    for (position, right) in route.behind.iter().enumerate().take(count) {
        if right.rule().is_none() {
            continue;
        }
        let mut used: Vec<*const Rule<S>> = Vec::new();
        for wrong in graph.mistaken(right.step) {
            let Some(rule) = wrong.rule().filter(|rule| !used.contains(&Rc::as_ptr(rule))) else {
                continue;
            };
            // A mistake that leaves its scale free can only be measured where it is written.
            let suits = rule.as_mistake().is_some_and(|mistake| mistake.frequency <= rarest)
                && rule.metric != Some(Metric::Direction)
                && wrong.lineage.slips == right.lineage.slips
                && wrong.lineage.choices.meets(route.lineage.choices);
            if suits {
                used.push(Rc::as_ptr(rule));
                found.extend(route.replacing(position, &wrong));
            }
        }
    }
    found
}

/// The names of the mistakes in a reading, once each.
fn names<S: Step>(reading: &Reading<S>) -> Vec<&'static str> {
    let mut names: Vec<_> = reading.mistakes().map(|(mistake, _)| mistake.name).collect();
    names.dedup();
    names
}

/// For each part, the workings tried that fit every part, and too well to be a coincidence.
fn believable<S: Step>(
    graph: &Graph<impl Method<Step = S>>,
    parts: &[&mut Outcome<S>],
    tried: &[Readings<S>],
) -> Vec<Vec<Suspect<S>>> {
    let mut fitting: Vec<Vec<Suspect<S>>> =
        parts.iter().zip(tried).map(|(part, tried)| fitting(graph, part, tried)).collect();
    let chance_in_all = |reading: &Reading<S>| -> Option<f64> {
        let in_part = |suspects: &Vec<Suspect<S>>| {
            let alike = suspects.iter().filter(|other| names(&other.reading) == names(reading));
            alike.map(|other| other.chance).reduce(f64::min)
        };
        fitting.iter().map(in_part).product()
    };
    let all = fitting.first().into_iter().flatten().map(|suspect| &suspect.reading);
    let named: Vec<_> = all
        .filter(|reading| chance_in_all(reading).is_some_and(|chance| chance < COINCIDENCE))
        .map(|reading| names(reading))
        .collect();
    for suspects in &mut fitting {
        suspects.retain(|suspect| named.contains(&names(&suspect.reading)));
        suspects.sort_by_cached_key(|Suspect { reading, claim, .. }| {
            let frequency = reading.mistakes().map(|(mistake, _)| mistake.frequency).max();
            let is_loose = reading.nature.metric == Metric::Direction;
            (
                !is_established(graph, reading),
                is_loose,
                !prints_as(claim, reading),
                is_hidden(reading),
                frequency,
            )
        });
        // A mistake in plain view makes one in a step that was left out needless.
        let in_view = suspects.first().is_some_and(|first| !is_hidden(&first.reading));
        suspects.retain(|suspect| !in_view || !is_hidden(&suspect.reading));
    }
    fitting
}

fn is_established<S: Step>(graph: &Graph<impl Method<Step = S>>, reading: &Reading<S>) -> bool {
    reading.mistakes().all(|(mistake, _)| graph.method().is_established(mistake))
}

fn is_hidden<S: Step>(reading: &Reading<S>) -> bool {
    reading.mistakes().any(|(_, culprit)| culprit.step != reading.step)
}

fn fitting<S: Step>(
    graph: &Graph<impl Method<Step = S>>,
    part: &Outcome<S>,
    tried: &Readings<S>,
) -> Vec<Suspect<S>> {
    // Mistakes that are not in plain view are many, and each way to make one is a rival.
    let ways = |reading: &Rc<Reading<S>>| -> Vec<_> {
        reading.mistakes().map(|(_, culprit)| culprit.rule().map(Rc::as_ptr)).collect()
    };
    let rivals = LazyCell::new(|| tried.iter().map(ways).collect::<BTreeSet<_>>().len() as f64);
    let suspect = |reading: &Rc<Reading<S>>| {
        let fits = |claim: &&Claim<S>| {
            // Where a right working could give the answer too, only a plain mistake that gives
            // its very digits is believed.
            claim.is_evidence_of(reading)
                && match part.grade {
                    Grade::Slip => prints_as(claim, reading) || is_within_drift(claim, reading),
                    _ => prints_as(claim, reading) && !is_hidden(reading),
                }
        };
        let claim = [&part.claim].into_iter().chain(&part.ways).find(fits)?;
        let is_plain = !is_hidden(reading) && names(reading).len() == 1;
        let odds = match reading.mistakes().map(|(mistake, _)| mistake.frequency).max()? {
            _ if is_established(graph, reading) => 0.0,
            Frequency::Common => 1.0,
            Frequency::Rare => RARITY,
        };
        let luck: f64 = chances(claim, reading, &part.basis).iter().product();
        let chance = luck * odds * if is_plain { 1.0 } else { *rivals };
        let suspect = Suspect { reading: reading.clone(), claim: claim.clone(), chance };
        (!is_refuted(graph, reading)).then_some(suspect)
    };
    tried.iter().filter_map(suspect).collect()
}

/// For each cell that a mistake changes, the chance that an unknown error of that size would fit
/// as well. Cells that repeat others, or that a vector's length settles, are left out.
pub(super) fn chances<S: Step>(
    claim: &Claim<S>,
    wrong: &Reading<S>,
    right: &Reading<S>,
) -> Vec<f64> {
    let value = claim.at_their_scale(wrong);
    let leeway = (!prints_as(claim, wrong)).then(|| drift(wrong, &claim.pen));
    let mut before = claim.at_their_scale(right);
    // Where the scale is fitted, or the shape is new, all that is written could have been otherwise.
    if wrong.nature.metric == Metric::Direction || before.shape() != value.shape() {
        before = value.map(|cell| cell + claim.size());
    } else if right.nature.is_directed() && dot(before.cells(), value.cells()) < 0.0 {
        before = before.scaled(-1.0);
    }
    let mut seen = Vec::new();
    let mut chances = Vec::new();
    for slot in &claim.slots {
        let (cell, old) = (value.cells()[slot.index], before.cells()[slot.index]);
        let drift = leeway.as_ref().map_or(0.0, |drift| drift[slot.index] * wrong.stretch(&value));
        let chance = ((slot.digit / 2.0 + drift) / (cell - old).abs()).max(ROUND_OFF);
        let is_changed = (cell - old).abs() > ROUND_OFF * old.abs() && chance < 1.0;
        if cell == 0.0 && slot.value == 0.0 && (is_changed || claim.size() == 0.0) {
            chances.push(chance.min(CHANCE_OF_ZERO));
        } else if is_changed && !seen.contains(&(cell, old)) {
            chances.push(chance);
        }
        seen.push((cell, old));
    }
    chances.sort_by(f64::total_cmp);
    if wrong.nature.is_directed() && chances.len() == claim.slots.len() {
        chances.pop();
    }
    chances
}

/// Whether an earlier answer that was right would have shown a mistake in a step that was left out.
fn is_refuted<S: Step>(graph: &Graph<impl Method<Step = S>>, reading: &Reading<S>) -> bool {
    let mut hidden = reading.mistakes().filter(|(_, culprit)| culprit.step != reading.step);
    hidden.any(|(_, culprit)| {
        graph.witnesses.iter().any(|(claim, working)| {
            let is_there = |it: &Rc<Reading<S>>| it.step == culprit.step && it.rule().is_some();
            let position = working.behind.iter().position(is_there);
            let spoilt = position.and_then(|at| working.replacing(at, &culprit.frozen()));
            spoilt.is_some_and(|spoilt| {
                !claim.is_evidence_of(&spoilt) && !claim.clone().times(-1.0).is_evidence_of(&spoilt)
            })
        })
    })
}

/// A check that an author could have run, and a pair of numbers in it that should be equal.
#[derive(Clone, Debug)]
pub struct FailedCheck {
    pub words: &'static str,
    pub found: f64,
    pub expected: f64,
}

/// The first check that a slip fails by more than its rounding, at the step where it was made.
pub fn failed_check<S: Step>(
    graph: &mut Graph<impl Method<Step = S>>,
    slip: &Outcome<S>,
) -> Option<FailedCheck> {
    let culprit = slip.suspects.first().and_then(|suspect| suspect.mistakes().next());
    let tested = match culprit.filter(|(_, culprit)| culprit.step != slip.claim.step) {
        Some((_, culprit)) => culprit.frozen(),
        None => {
            // A check that takes cells which were left blank is not one that they could have run.
            let written = as_written(slip, slip.basis.lineage.clone(), 0.5).into_iter().next()?;
            with_blanks_unknown(&slip.claim, &written, None).unwrap_or(written)
        }
    };
    let theirs = |graph: &mut Graph<_>, input| {
        let mut pool = if input == tested.step { vec![tested.clone()] } else { graph.held(input) };
        pool.retain(|it| {
            it.lineage.doubtful.is_none()
                && it
                    .lineage
                    .choices
                    .meets(slip.choices.and(tested.lineage.choices).unwrap_or(slip.choices))
        });
        pool.sort_by_key(|it| {
            it.lineage.slips.iter().any(|slip| !tested.lineage.slips.contains(slip))
        });
        pool
    };
    let checks = graph.derive(tested.step, |rule| matches!(rule.role, Role::Check(_)), theirs, 1);
    checks.iter().find_map(|check| {
        let Role::Check(words) = check.rule()?.role else { return None };
        let (drift, count) = (drift(check, &slip.claim.pen), check.value.columns());
        let noise = ROUND_OFF * largest(check.value.cells()).max(largest(tested.value.cells()));
        let fails = |&k: &usize| {
            let gap = (check.value[(0, k)] - check.value[(1, k)]).abs();
            gap > noise && gap * super::tolerance::OVERSHOOT + noise >= drift[k] + drift[count + k]
        };
        let k = (0..count).find(fails)?;
        let tidy = |number: f64| if number.abs() > noise { number } else { 0.0 };
        Some(FailedCheck {
            words,
            found: tidy(check.value[(0, k)]),
            expected: tidy(check.value[(1, k)]),
        })
    })
}
