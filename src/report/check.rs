//! The report on one worksheet.

use std::collections::BTreeSet;

use super::answers::list;
use super::{Audience, Disclosure, findings, progress};
use crate::audit::{Audit, Convention, Finding, Verdict};
use crate::course::key::Departure;
use crate::document::math::{side_by_side, symbol, word};
use crate::document::{
    Block, Callout, Document, Math, Number, Step, Text, Tone, Words, blocks, markup, text,
};
use crate::input::worksheet::Observations;
use crate::input::{Given, Subject, Worksheet};
use crate::linalg::vector::largest;
use crate::lists::{CollectVec, StableSort};
use crate::pca::Scaling;
use crate::quantity::{Quantity, Stage};
use crate::words::{capitalised, counted, listed, spelled};
use crate::working::guide::{guide, method};
use crate::working::problem::Problem;
use crate::working::steps::listing;
use crate::working::steps::vectors::is_by_hand;
use crate::working::typeset::Shown;
use crate::working::{self, Detail, Listing, WorkingStyle, steps};

/// How much a report gives away, and how it shows the right working.
#[derive(Clone, Copy)]
pub struct Telling {
    pub disclosure: Disclosure,
    pub style: WorkingStyle,
}

pub fn report(
    file: &str,
    sheet: &Worksheet,
    audit: &Audit,
    departures: &[Departure],
    telling: Telling,
) -> Document {
    let names: Vec<&str> =
        [Some(file), sheet.student(), sheet.title()].into_iter().flatten().collect_vec();
    let mut opening = vec![outcome(audit)];
    opening.extend(departures.iter().map(|found| {
        Block::Verdict(Tone::Caution, format!("{}.", capitalised(&departure(found))).into())
    }));
    if sheet.has_ticks() {
        let note = text!(
            "This report is on the working. Questions with options are marked by the key alone."
        );
        opening.push(Block::Verdict(Tone::Note, note));
    }
    if let Some(question) = &sheet.given.question {
        opening.push(Block::Subheading("Question".into()));
        opening.extend(markup::blocks(question));
    }
    opening.push(setting(&sheet.given, audit).into());
    opening.push(problem(&sheet.given).into());
    opening.extend(how_it_was_read(&sheet.given));

    let findings = without_repeated_conventions(&audit.findings);
    let first_slip = findings.iter().find(|finding| finding.verdict == Verdict::Slip);
    let told = |finding: &Finding| -> Vec<Block> {
        let verdict = match Audience::Student(telling.disclosure).report(finding) {
            Block::Callout(slip) => slip.about(vec![problem(&sheet.given).into()]).into(),
            line => line,
        };
        let is_first_slip = first_slip.is_some_and(|first| std::ptr::eq(first, finding));
        let is_wanted = is_first_slip || telling.style.detail == Detail::Full;
        let is_shown = is_wanted && telling.disclosure == Disclosure::Full;
        let working = is_shown.then(|| right_working(finding, &sheet.given, audit, telling.style));
        let is_short = finding.shortfall.is_some() && telling.disclosure == Disclosure::Full;
        let whole = is_short.then(|| whole_answer(finding.answer.quantity, &sheet.given, audit));
        [verdict].into_iter().chain(whole.flatten()).chain(working.flatten()).collect_vec()
    };
    let stage = |finding: &Finding| finding.answer.quantity.stage();
    let step = |findings: &[Finding]| {
        Step::new(heading(stage(&findings[0])), findings.iter().flat_map(told).collect_vec())
    };
    let mut steps: Vec<Step> =
        findings.chunk_by(|a, b| stage(a) == stage(b)).map(step).collect_vec();
    if let Some(last) = steps.last_mut() {
        last.blocks.extend(progress::after_slips(audit));
    }
    sheet.given.notation.applied_to(Document::new(names.join(" · "), opening, steps))
}

/// The step worked out from the problem, under the author's own choices. Its index is the author's
/// too, so it is left out where they list the components in another order.
pub fn right_working(
    finding: &Finding,
    given: &Given,
    audit: &Audit,
    style: WorkingStyle,
) -> Option<Block> {
    let quantity = finding.answer.quantity;
    let is_reordered = |finding: &Finding| finding.conventions.contains(&Convention::Order);
    if quantity.component().is_some() && audit.findings.iter().any(is_reordered) {
        return None;
    }
    let style = WorkingStyle { listing: Listing::Hidden, detail: Detail::Fitting, ..style };
    let problem = Problem::new(&as_chosen(given, audit), style).ok()?;
    // A unit vector is worked from its direction, which a sheet seldom states.
    let direction = match quantity {
        Quantity::Unit(k)
            if k < given.variables()
                && !given.prints(quantity)
                && problem.spectrum().is_some_and(|it| is_by_hand(&it, k)) =>
        {
            Some(Quantity::Direction(k)).filter(|&it| audit.about(it).next().is_none())
        }
        _ => None,
    };
    let steps = direction.into_iter().chain([quantity]);
    let blocks: Vec<Block> = steps.flat_map(|step| working::of(step, &problem)).collect_vec();
    let method = blocks![Text::marked_up(method(quantity, given))];
    let callout = Callout::new(Tone::Note, "The right working", [method, blocks.clone()].concat());
    (!blocks.is_empty()).then(|| callout.into())
}

/// The problem, with the author's choices where it leaves them open.
fn as_chosen(given: &Given, audit: &Audit) -> Given {
    let mut chosen = Given { divisor: Some(audit.settings.divisor), ..given.clone() };
    if let Scaling::Standardise(divisor) = audit.settings.scaling {
        (chosen.standardise, chosen.scale_divisor) = (Some(true), Some(divisor));
    }
    chosen
}

/// The right numbers for a step that was left out, in whole or in part.
pub fn whole_answer(step: Quantity, given: &Given, audit: &Audit) -> Option<Block> {
    let problem = Problem::new(&as_chosen(given, audit), WorkingStyle::default()).ok()?;
    let value = working::value(step, &problem)?;
    let rows = Shown::rows(value.rows(), Detail::Fitting);
    let columns = Shown::columns(value.columns(), Detail::Fitting);
    let cell = |i, j| Math::from(Number::beside(value[(i, j)], largest(value.cells())));
    let numbers = if value.rows() == 1 {
        list(columns.each(|j| cell(0, j)))
    } else {
        rows.grid(&columns, cell)
    };
    Some(
        word(&*given.notation.applied_to(guide(step).noun.bare().capitalised()))
            .equals(numbers)
            .into(),
    )
}

/// The given numbers, as the question lays them out.
pub fn problem(given: &Given) -> Math {
    let numbers = &match given.observations {
        Observations::Rows => given.numbers().clone(),
        Observations::Columns => given.numbers().transpose(),
    };
    let rows = Shown::rows(numbers.rows(), Detail::Fitting);
    let columns = Shown::columns(numbers.columns(), Detail::Fitting);
    let grid = rows.grid(&columns, |i, j| Number::given(numbers[(i, j)]).into());
    let subject = symbol(if given.data().is_some() { "X" } else { "C" }).equals(grid);
    let mut statements = Vec::from_iter((numbers.rows() > 0).then_some(subject));
    statements
        .extend(listing::given_in_brief(given).into_iter().chain(listing::given_extras(given)));
    if statements.len() == 1 { statements.remove(0) } else { side_by_side(statements) }
}

/// A convention runs through many answers, and is explained at the first.
pub fn without_repeated_conventions(findings: &[Finding]) -> Vec<Finding> {
    let mut explained = BTreeSet::new();
    let mut findings = findings.to_vec();
    findings
        .iter_mut()
        .filter(|finding| matches!(finding.verdict, Verdict::Convention | Verdict::Close))
        .for_each(|finding| finding.conventions.retain(|&it| explained.insert(it)));
    findings
}

pub fn heading(stage: Stage) -> &'static str {
    match stage {
        Stage::Preparing => "Preparing the data",
        Stage::Covariance => "Covariance",
        Stage::Eigenvalues => "Eigenvalues",
        Stage::Eigenvectors => "Eigenvectors",
        Stage::Shares => "Shares of variance",
        Stage::Interpretation => "Reading the components",
        Stage::Projection => "Projection",
        Stage::Choosing => "Choices",
        Stage::Reconstruction => "Reconstruction",
    }
}

/// The whole result in one sentence.
pub fn outcome(audit: &Audit) -> Block {
    let count = |verdict| audit.with_verdict(verdict).count();
    let slips: Vec<Words> =
        audit.with_verdict(Verdict::Slip).map(|slip| findings::name(&slip.answer)).collect_vec();
    let sound = audit.findings.iter().filter(|finding| finding.earns_the_mark()).count();
    let unjudged = audit.findings.iter().filter(|finding| finding.needs_review()).count();
    let (tone, mut sentence) = match (slips.len(), sound) {
        (0, 0) => (Tone::Caution, Words::from("No answer could be checked")),
        (0, _) if audit.findings.iter().any(|finding| finding.shortfall.is_some()) => {
            (Tone::Right, "No slips in what is written".into())
        }
        (0, 1) => (Tone::Right, "No slips: the one answer checked is right".into()),
        (0, _) => (
            Tone::Right,
            format!("No slips: the {} checked are right", spelled(sound, "answer")).into(),
        ),
        (found, _) => (
            Tone::Wrong,
            Words::from(capitalised(&spelled(found, "slip")))
                + ", in "
                + Words::listed(slips.clone()),
        ),
    };
    match count(Verdict::Carried) {
        0 => {}
        carried => {
            let (verb, source) = (
                if carried == 1 { "follows" } else { "follow" },
                if slips.len() == 1 { "it" } else { "them" },
            );
            sentence =
                sentence + format!("; {} {verb} from {source}", spelled(carried, "later answer"));
        }
    }
    let mut rest = String::new();
    if unjudged > 0 && sound + slips.len() > 0 {
        rest += &format!(" {} could not be checked.", capitalised(&spelled(unjudged, "answer")));
    }
    let incomplete = audit.findings.iter().filter(|finding| finding.shortfall.is_some()).count();
    if incomplete > 0 {
        rest += &format!(" Incomplete: {}.", spelled(incomplete, "answer"));
    }
    if count(Verdict::Unchecked) > unjudged {
        rest += &format!(" Unanswered: {}.", spelled(count(Verdict::Unchecked) - unjudged, "step"));
    }
    let tone = if tone == Tone::Right && unjudged + incomplete > 0 { Tone::Caution } else { tone };
    Block::Verdict(tone, text!("{lead}{rest}", lead = Text::strong(sentence + "."), rest))
}

/// What is given, and the choices under which the whole report shows right values.
pub fn setting(given: &Given, audit: &Audit) -> Text {
    let (rows, columns) = given.numbers().shape();
    if let Subject::Results { .. } = given.subject {
        let scaled = if audit.settings.standardises() { ", of standardised variables" } else { "" };
        return text!(
            "Given: some results of a PCA{}. They are taken as printed, signs included.",
            scaled
        );
    }
    if let Subject::Matrix(_) = given.subject {
        let scaled = if audit.settings.standardises() { ", to be standardised" } else { "" };
        return text!(
            "Given: a {rows}×{columns} matrix{scaled}. {conventions}",
            rows,
            columns,
            scaled,
            conventions = steps::conventions(None)
        );
    }
    let conventions = if given.centre {
        steps::conventions(Some(audit.settings))
    } else {
        text!(
            "They are not centred, and the divisor is {divisor}. {conventions}",
            divisor = Words::symbols(audit.settings.divisor.to_string()),
            conventions = steps::conventions(None)
        )
    };
    let open = match given.divisor {
        Some(_) => "",
        None if audit.settings == given.settings() => {
            " No divisor is declared, so $n$ is accepted too."
        }
        None => " No divisor is declared, so this report follows your own choices.",
    };
    text!(
        "Given: {observations} of {variables}. {conventions}{open}",
        observations = counted(rows, "observation"),
        variables = counted(columns, "variable"),
        conventions,
        open = Words::marked(open)
    )
}

/// What was assumed or left out in reading the given table, and so which variables were used.
pub fn how_it_was_read(given: &Given) -> Option<Block> {
    if given.notes.is_empty() {
        return None;
    }
    let used = (!given.names.is_empty()).then(|| format!("Used {}.", listed(&given.names)));
    Some(Block::List(used.iter().chain(&given.notes).map(Text::from).collect_vec()))
}

/// What was assumed, or could not be judged.
pub fn notes(sheet: &Worksheet, audit: &Audit) -> Vec<Text> {
    let given = &sheet.given;
    let undeclared = (given.data().is_some() && given.divisor.is_none()).then(|| {
        text!(
            "No divisor is declared: $n$ and $n − 1$ are both accepted, and the eigenvalues here use \
             $n − 1$."
        )
    });
    let mut conventions: Vec<Convention> =
        audit.findings.iter().flat_map(|finding| finding.conventions.clone()).collect_vec();
    conventions.order();
    conventions.dedup();
    let used = conventions.into_iter().map(|convention| {
        let keys = audit
            .findings
            .iter()
            .filter(|finding| finding.conventions.contains(&convention))
            .map(Finding::key);
        text!("{keys}: {excuse}", keys = listed(keys), excuse = findings::excuse(convention))
    });
    let unjudged = audit.with_verdict(Verdict::Unchecked).map(|finding| {
        text!("{key}: {reason}", key = finding.key(), reason = findings::why_unjudged(finding))
    });
    let reading = given.notes.iter().map(Text::from);
    reading.chain(undeclared).chain(used).chain(unjudged).collect_vec()
}

/// In words that the sheet's author may read.
pub fn departure(departure: &Departure) -> String {
    match departure {
        Departure::NoKey => "no key matches this sheet".into(),
        Departure::OtherProblem { .. } => "the given data differs from what was set".into(),
        Departure::Miscopied => "one number of the given data differs from what was set".into(),
        Departure::OtherSettings => {
            "the given divisor, scaling or other setting differs from what was set".into()
        }
        Departure::SettingsDeleted => "a given setting was deleted or added".into(),
        Departure::StepsDeleted(steps) => format!("steps were deleted: {}", listed(steps)),
    }
}
