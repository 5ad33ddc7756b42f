//! Turns a judged sheet into findings.

use super::engine::{Choices, Doubt, Grade, Method, Reading, Value};
use super::marker::{Attempt, Marking, Outcome};
use super::problem::Step;
use super::rules::eigenvalues::ASCENDING;
use super::{Cause, Convention, Finding, Unjudged, Verdict, setup};
use crate::input::{Answer, Form, Given};
use crate::quantity::Quantity;

/// The choices that the author made, as far as the sheet shows: the whole report keeps to them.
/// Answers that are right have the first say.
pub fn authors_choices(marking: &Marking) -> Choices {
    let parts = || marking.attempts.iter().flatten().flat_map(|attempt| &attempt.parts);
    let sound = parts().filter(|part| part.grade.earns_the_mark());
    let narrowed = |choices: Choices, part: &Outcome| choices.and(part.choices).unwrap_or(choices);
    sound.chain(marking.slips()).fold(marking.graph.method().choices(), narrowed).most_usual()
}

pub fn findings(mut marking: Marking, choices: Choices) -> Vec<Finding> {
    let (sheet, attempts) = (marking.graph.method().sheet, std::mem::take(&mut marking.attempts));
    let finding = |(answer, attempt)| match attempt {
        Some(attempt) => describe(&mut marking, answer, attempt, choices),
        None => Finding {
            unjudged: Some(why_unjudged(answer, &sheet.given)),
            ..Finding::new(answer, Verdict::Unchecked)
        },
    };
    let mut findings: Vec<Finding> = sheet.answers.iter().zip(attempts).map(finding).collect();
    if sheet.given.descending {
        blame_the_order(&mut findings);
    }
    lead_with_shared_causes(&mut findings);
    findings
}

fn why_unjudged(answer: &Answer, given: &Given) -> Unjudged {
    match answer.quantity.needs() {
        _ if answer.unreadable.is_some() => Unjudged::Unreadable,
        _ if answer.is_blank() => Unjudged::Unanswered,
        needs if !given.has(needs) => Unjudged::Needs(needs),
        _ if answer.quantity.component() >= Some(given.variables()) => Unjudged::NoSuchComponent,
        _ => Unjudged::Undefined,
    }
}

fn describe(
    marking: &mut Marking,
    answer: &Answer,
    mut attempt: Attempt,
    choices: Choices,
) -> Finding {
    let key_at = |position: usize| marking.graph.method().sheet.answers[position].key();
    let is_carried = |part: &Outcome| !part.basis.lineage.slips.is_empty();
    let verdict = match attempt.grade() {
        Grade::Slip => Verdict::Slip,
        Grade::Unclear(_) => Verdict::Unchecked,
        _ if attempt.parts.iter().any(is_carried) => Verdict::Carried,
        Grade::Right => Verdict::Correct,
        _ => Verdict::Close,
    };
    let mut finding = Finding::new(answer, verdict);
    if let Grade::Unclear(doubt) = attempt.grade() {
        finding.unjudged = Some(match doubt {
            Doubt::TooFewDigits => Unjudged::TooFewDigits,
            Doubt::Sensitive => Unjudged::Sensitive,
            Doubt::RestsOn(position) => Unjudged::RestsOn(key_at(position)),
        });
    }
    if verdict == Verdict::Carried {
        let mut slips: Vec<usize> =
            attempt.parts.iter().flat_map(|part| part.basis.lineage.slips.clone()).collect();
        slips.sort_unstable();
        slips.dedup();
        finding.carried_from = slips.into_iter().map(key_at).collect();
    }
    finding.wrong_shape = attempt.overflows;
    finding.failed_check = attempt.failed_check.take();
    if let Some(slip) = attempt.parts.iter().find(|part| !part.suspects.is_empty()) {
        finding.causes = causes(slip, choices);
    }
    for part in &mut attempt.parts {
        if !part.grade.earns_the_mark() {
            part.keep_to(choices);
        }
        add_part(&mut finding, marking, part, choices);
    }
    finding.conventions.sort();
    finding.conventions.dedup();
    if verdict == Verdict::Correct && !finding.conventions.is_empty() {
        finding.verdict = Verdict::Convention;
    }
    finding
}

/// Adds one part's conventions, its wrong cells, and the values to show beside it.
fn add_part(finding: &mut Finding, marking: &mut Marking, part: &Outcome, choices: Choices) {
    let Outcome { claim, basis, grade, .. } = part;
    let is_their_own = grade.earns_the_mark() && !part.choices.meets(choices);
    let choices = if is_their_own { part.choices } else { choices };
    let truths = marking.graph.truths(claim.step);
    match truths.iter().find(|truth| truth.lineage.choices.meets(choices)) {
        Some(truth) if claim.has_shape_of(&truth.value) => {
            write_out(&mut finding.right, &finding.answer, part, truth)
        }
        truth => finding.right = finding.right.take().or(truth.map(|truth| truth.value.clone())),
    }
    if grade.earns_the_mark() {
        finding.conventions.extend(&claim.conventions);
        finding
            .conventions
            .extend(setup::conventions(part.choices, marking.graph.method().choices()));
    } else if !claim.has_shape_of(&basis.value) {
        finding.wrong_shape = true;
    } else if *grade == Grade::Slip {
        finding.wrong_cells.extend(part.wrong_cells());
        if !basis.lineage.is_clean() {
            write_out(&mut finding.from_own_numbers, &finding.answer, part, basis);
        }
    }
}

/// Copies a reading into the places, signs and units in which the author wrote the part.
fn write_out(layout: &mut Option<Value>, answer: &Answer, part: &Outcome, reading: &Reading<Step>) {
    let (claim, value) = (&part.claim, part.claim.at_their_scale(reading));
    let layout = layout.get_or_insert_with(|| answer.grid.map(|_| f64::NAN));
    for slot in
        claim.slots.iter().filter(|_| layout.shape() == answer.grid.shape()).collect::<Vec<_>>()
    {
        let is_percent =
            answer.grid[slot.written_at].as_ref().is_some_and(|cell| cell.form == Form::Percent);
        let factor = if is_percent { claim.factor.signum() } else { claim.factor };
        layout[slot.written_at] = value.cells()[slot.index] / factor;
    }
}

/// Both mistakes of the likeliest pair, or else each single mistake that fits.
fn causes(slip: &Outcome, choices: Choices) -> Vec<Cause> {
    let is_pair = slip.suspects[0].mistakes().count() > 1;
    let mut causes: Vec<Cause> = Vec::new();
    for suspect in slip.suspects.iter().take(if is_pair { 1 } else { usize::MAX }) {
        // The same mistake under the report's own divisor is the one to show.
        let name =
            |reading: &Reading<Step>| reading.mistakes().next().map(|(mistake, _)| mistake.name);
        let mut alike =
            slip.suspects.iter().filter(|other| !is_pair && name(other) == name(suspect));
        let suspect = alike.find(|other| other.lineage.choices.meets(choices)).unwrap_or(suspect);
        for (mistake, culprit) in suspect.mistakes() {
            let is_new = causes.iter().all(|cause| cause.mistake.name != mistake.name);
            let is_here = culprit.step == slip.claim.step;
            let is_last = std::ptr::eq(culprit, &**suspect);
            let result =
                if is_last { slip.claim.at_their_scale(culprit) } else { culprit.value.clone() };
            let Some(mut working) = culprit.working(&result).filter(|_| is_new) else { continue };
            if is_here && culprit.nature.is_directed() {
                working.scale_lists(slip.claim.factor);
            }
            let made_in = (!is_here).then_some(culprit.step.quantity);
            causes.push(Cause { mistake, made_in, working, is_one_of_two: is_pair });
        }
    }
    causes
}

/// Where the question says "largest first", another order is one slip, where it first shows.
fn blame_the_order(findings: &mut [Finding]) {
    let is_reordered = |finding: &&mut Finding| finding.conventions.contains(&Convention::Order);
    let is_spoilt =
        |finding: &Finding| finding.answer.quantity == Quantity::Eigenvalues && !finding.is_sound();
    let is_charged = findings.iter().any(is_spoilt);
    let mut reordered = findings.iter_mut().filter(is_reordered);
    let Some(first) = reordered.next().filter(|_| !is_charged) else { return };
    let cause = Cause {
        mistake: &ASCENDING,
        made_in: None,
        working: Default::default(),
        is_one_of_two: false,
    };
    *first = Finding { causes: vec![cause], ..Finding::new(&first.answer, Verdict::Slip) };
    for later in reordered.filter(|finding| finding.is_sound()) {
        later.verdict = Verdict::Carried;
        later.carried_from.push(first.key());
        later.conventions.retain(|&convention| convention != Convention::Order);
    }
}

/// One mistake that spoils several answers at once is likelier than a separate one in each.
fn lead_with_shared_causes(findings: &mut [Finding]) {
    let named: Vec<&str> =
        findings.iter().flat_map(|it| &it.causes).map(|cause| cause.mistake.name).collect();
    let count = |cause: &Cause| named.iter().filter(|&&name| name == cause.mistake.name).count();
    for finding in findings {
        finding.causes.sort_by_key(|cause| {
            std::cmp::Reverse(if cause.is_one_of_two { 0 } else { count(cause) })
        });
    }
}
