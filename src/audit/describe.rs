//! Turns a judged sheet into findings.

use super::engine::{Doubt, Grade, Graph, Judgement, Reading};
use super::marker::{Attempt, Marker};
use super::rotated::is_rotated;
use super::rule::{Choices, Figure, Value};
use super::rules::eigenvalues::ASCENDING;
use super::rules::interpretation::ROTATED;
use super::tolerance::CEILING;
use super::{Cause, Convention, Finding, Unjudged, Verdict, setup};
use crate::input::{Answer, Given, NumberForm};
use crate::known;
use crate::linalg::vector::largest;
use crate::lists::{CollectVec, StableSort};
use crate::quantity::{Needs, Quantity};

/// The findings, and the one set of choices that they all keep to: the author's, as far as the
/// sheet shows. Answers that are right have the first say.
pub fn findings(marker: Marker) -> (Vec<Finding>, Choices) {
    let narrowed = |open: Choices, slip: &Judgement| open.and(slip.choices).unwrap_or(open);
    let choices = marker.slips().fold(marker.graph.settled, narrowed).most_usual();
    let (sheet, mut graph) = (marker.graph.context.sheet, marker.graph);
    let finding = |(answer, attempt)| match attempt {
        Some(attempt) => describe(&mut graph, answer, attempt, choices),
        None => Finding::unchecked(answer, why_unjudged(answer, &sheet.given)),
    };
    let mut findings: Vec<Finding> =
        sheet.answers.iter().zip(marker.attempts).map(finding).collect_vec();
    if sheet.given.descending {
        blame_the_order(&mut findings);
    }
    // One mistake that spoils several answers at once is likelier than a separate one in each.
    let named: Vec<&str> =
        findings.iter().flat_map(|it| &it.causes).map(|it| it.mistake.name).collect_vec();
    let rivals = |cause: &Cause| named.iter().filter(|&&name| name != cause.mistake.name).count();
    for Finding { causes, .. } in &mut findings {
        causes.order_by_key(|cause| if cause.is_one_of_two { 0 } else { rivals(cause) });
    }
    (findings, choices)
}

fn why_unjudged(answer: &Answer, given: &Given) -> Unjudged {
    match known::lacks(given, answer.quantity) {
        _ if answer.unreadable.is_some() => Unjudged::Unreadable,
        _ if answer.is_blank() => Unjudged::Unanswered,
        Some(needs) => Unjudged::Needs(needs),
        _ if answer.quantity.component() >= Some(given.variables()) => Unjudged::NoSuchComponent,
        _ => beyond_reach(given),
    }
}

fn beyond_reach(given: &Given) -> Unjudged {
    if given.numbers().rows() == 0 {
        Unjudged::Needs(Needs::LaterComponents)
    } else {
        Unjudged::Undefined
    }
}

fn describe(graph: &mut Graph, answer: &Answer, mut attempt: Attempt, choices: Choices) -> Finding {
    let key = |&position: &usize| graph.context.sheet.answers[position].key();
    let slips = attempt.parts.iter().flat_map(|part| &part.basis.lineage.slips).distinct();
    let mut finding = match attempt.grade {
        Grade::Slip => Finding::new(answer, Verdict::Slip),
        Grade::Unclear(Doubt::TooFewDigits) => Finding::unchecked(answer, Unjudged::TooFewDigits),
        Grade::Unclear(Doubt::Sensitive) => Finding::unchecked(answer, Unjudged::Sensitive),
        Grade::Unclear(Doubt::RestsOn(at)) => {
            Finding::unchecked(answer, Unjudged::RestsOn(key(&at)))
        }
        _ if attempt.is_partial => {
            return Finding::unchecked(answer, beyond_reach(graph.context.given));
        }
        Grade::Right => Finding::new(answer, Verdict::Correct),
        _ if slips.is_empty() => Finding::new(answer, Verdict::Close),
        _ => Finding {
            carried_from: slips.into_iter().map(key).collect_vec(),
            ..Finding::new(answer, Verdict::Carried)
        },
    };
    (finding.wrong_shape, finding.failed_check) = (attempt.overflows, attempt.failed_check);
    let explained = attempt.parts.iter().find(|part| !part.suspects.is_empty());
    finding.causes = explained.map_or_else(Vec::new, |slip| causes(graph, slip, choices));
    if finding.verdict == Verdict::Slip
        && finding.causes.is_empty()
        && is_rotated(graph, answer, choices)
    {
        finding.causes.push(Cause::plainly(&ROTATED));
    }
    attempt.parts.iter_mut().for_each(|part| add_part(&mut finding, graph, part, choices));
    finding.conventions.order();
    finding.conventions.dedup();
    if finding.verdict == Verdict::Correct && is_far_from_true(&finding) {
        finding.verdict = Verdict::Close;
    }
    if finding.verdict == Verdict::Correct && !finding.conventions.is_empty() {
        finding.verdict = Verdict::Convention;
    }
    finding
}

/// Faithful work from rounded numbers earns its mark, but its author should see what it cost.
fn is_far_from_true(Finding { answer, right, .. }: &Finding) -> bool {
    let Some(right) = right.as_ref().filter(|it| it.shape() == answer.grid.shape()) else {
        return false;
    };
    let mut pairs = answer.grid.cells().iter().zip(right.cells());
    let limit = CEILING * largest(right.cells());
    pairs.any(|(cell, right)| {
        cell.as_ref().is_some_and(|it| (it.value - right).abs() > limit.max(it.digit))
    })
}

/// Adds one part's conventions, its wrong cells, and the values to show beside it.
fn add_part(finding: &mut Finding, graph: &mut Graph, part: &mut Judgement, mut choices: Choices) {
    if part.grade.earns_the_mark() {
        choices = part.choices.and(choices).unwrap_or(part.choices);
        finding.conventions.extend(&part.claim.conventions);
        finding.conventions.extend(setup::conventions(part.choices, graph.context.choices));
    } else if !part.claim.has_shape_of(&part.basis.value) {
        finding.wrong_shape = true;
    } else if part.grade == Grade::Slip {
        part.keep_to(choices);
        finding.wrong_cells.extend(part.wrong_cells());
        if !part.basis.lineage.is_clean() {
            write_out(&mut finding.from_own_numbers, &finding.answer, part, &part.basis);
        }
    }
    match graph.truths(part.claim.step).iter().find(|truth| truth.lineage.choices.meets(choices)) {
        Some(truth) if part.claim.has_shape_of(&truth.value) => {
            write_out(&mut finding.right, &finding.answer, part, truth)
        }
        truth => finding.right = finding.right.take().or(truth.map(|truth| truth.value.clone())),
    }
}

/// Copies a reading into the places, signs and units in which the author wrote the part.
fn write_out(layout: &mut Option<Value>, answer: &Answer, part: &Judgement, reading: &Reading) {
    let (claim, value) = (&part.claim, part.claim.to_show(reading));
    let layout = layout.get_or_insert_with(|| answer.grid.map(|_| f64::NAN));
    for slot in if layout.shape() == answer.grid.shape() { &claim.slots[..] } else { &[] } {
        let is_percent =
            answer.grid[slot.written_at].iter().any(|cell| cell.form == NumberForm::Percent);
        let factor = if is_percent { claim.factor.signum() } else { claim.factor };
        layout[slot.written_at] = value.cells()[slot.index] / factor;
    }
}

/// Both mistakes of the likeliest pair, or else each single one that fits, under the report's own
/// choices where it can be.
fn causes(
    graph: &Graph,
    Judgement { suspects, claim, .. }: &Judgement,
    choices: Choices,
) -> Vec<Cause> {
    let names = |it: &Reading| it.mistakes().map(|(mistake, _)| mistake.name).collect_vec();
    let is_one_of_two = names(&suspects[0]).len() > 1;
    let mut causes: Vec<Cause> = Vec::new();
    for suspect in if is_one_of_two { &suspects[..1] } else { suspects } {
        let theirs = suspects
            .iter()
            .find(|it| it.lineage.choices.meets(choices) && names(it) == names(suspect));
        for (mistake, culprit) in theirs.unwrap_or(suspect).mistakes() {
            let made_in = (culprit.step != claim.step).then_some(culprit.step.quantity);
            let is_last = std::ptr::eq(culprit, &**theirs.unwrap_or(suspect));
            let result =
                if is_last { claim.at_their_scale(culprit) } else { culprit.value.clone() };
            let mut working = culprit.working(&result).unwrap_or_default();
            // Its vectors are turned round, to match an author who chose the opposite sign.
            for figure in working
                .figures
                .iter_mut()
                .filter(|_| made_in.is_none() && culprit.nature.is_directed())
            {
                if let Figure::List(vector) = figure {
                    vector.iter_mut().for_each(|entry| *entry *= claim.factor);
                }
            }
            if causes.iter().all(|cause| cause.mistake.name != mistake.name) {
                let is_mended = made_in.is_some() && graph.was_right(culprit.step);
                causes.push(Cause { mistake, made_in, is_mended, working, is_one_of_two });
            }
        }
    }
    causes
}

/// Where the question says "largest first", another order is one slip, where it first shows.
fn blame_the_order(findings: &mut [Finding]) {
    let is_charged = findings
        .iter()
        .any(|it| it.answer.quantity == Quantity::Eigenvalues && it.verdict == Verdict::Slip);
    let mut reordered = findings
        .iter_mut()
        .filter(|it| it.earns_the_mark() && it.conventions.contains(&Convention::Order));
    let Some(first) = reordered.next().filter(|_| !is_charged) else { return };
    let cause = Cause::plainly(&ASCENDING);
    *first = Finding { causes: vec![cause], ..Finding::new(&first.answer, Verdict::Slip) };
    for later in reordered {
        later.verdict = Verdict::Carried;
        later.carried_from.push(first.key());
        later.conventions.retain(|&convention| convention != Convention::Order);
    }
}
