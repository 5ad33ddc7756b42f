//! The report on one worksheet.

use std::collections::BTreeSet;

use super::findings::{self, Disclosure, Voice};
use crate::audit::gradebook::Tampering;
use crate::audit::{Audit, Convention, Finding, Verdict};
use crate::document::{Block, Document, Step, Text, Tone, text};
use crate::input::{Quantity, Subject, Worksheet};
use crate::words::{capitalised, counted, listed, spelled};
use crate::working::steps;

pub fn report(
    file: &str,
    sheet: &Worksheet,
    audit: &Audit,
    tampering: &[Tampering],
    disclosure: Disclosure,
) -> Document {
    let names: Vec<&str> =
        [Some(file), sheet.student(), sheet.title()].into_iter().flatten().collect();
    let mut opening = vec![outcome(audit)];
    opening.extend(tampering.iter().map(|found| {
        Block::Verdict(Tone::Caution, format!("{}.", capitalised(&flag(found))).into())
    }));
    opening.push(problem(sheet).into());

    let findings = without_repeated_conventions(&audit.findings);
    let stages = findings.chunk_by(|a, b| stage(a) == stage(b));
    let step = |findings: &[Finding]| {
        Step::new(
            stage(&findings[0]),
            findings.iter().map(|finding| Voice::Student(disclosure).report(finding)).collect(),
        )
    };
    Document::new(names.join(" · "), opening, stages.map(step))
}

/// A convention runs through many answers, and is explained at the first.
fn without_repeated_conventions(findings: &[Finding]) -> Vec<Finding> {
    let mut explained = BTreeSet::new();
    let mut findings = findings.to_vec();
    findings
        .iter_mut()
        .filter(|finding| matches!(finding.verdict, Verdict::Convention | Verdict::Close))
        .for_each(|finding| finding.conventions.retain(|&it| explained.insert(it)));
    findings
}

fn stage(finding: &Finding) -> &'static str {
    match finding.answer.quantity {
        quantity if quantity <= Quantity::Standardised => "Preparing the data",
        quantity if quantity <= Quantity::Covariance => "Covariance",
        quantity if quantity <= Quantity::Eigenvalues => "Eigenvalues",
        quantity if quantity.component().is_some() => "Eigenvectors",
        quantity if quantity <= Quantity::Cumulative => "Shares of variance",
        _ => "Projection",
    }
}

/// The whole result in one sentence.
pub fn outcome(audit: &Audit) -> Block {
    let count = |verdict| audit.with_verdict(verdict).count();
    let slips: Vec<String> =
        audit.with_verdict(Verdict::Slip).map(|slip| findings::name(&slip.answer)).collect();
    let (sound, unchecked) = (
        audit.findings.iter().filter(|finding| finding.is_sound()).count(),
        count(Verdict::Unchecked),
    );
    let (tone, mut sentence) = match (slips.len(), sound) {
        (0, 0) => (Tone::Caution, "No answer could be checked".to_string()),
        (0, 1) => (Tone::Right, "No slips: the one answer checked is right".to_string()),
        (0, _) => {
            (Tone::Right, format!("No slips: the {} checked are right", spelled(sound, "answer")))
        }
        (found, _) => (
            Tone::Wrong,
            format!("{}, in {}", capitalised(&spelled(found, "slip")), listed(&slips)),
        ),
    };
    match count(Verdict::Carried) {
        0 => {}
        carried => {
            let (verb, source) = (
                if carried == 1 { "follows" } else { "follow" },
                if slips.len() == 1 { "it" } else { "them" },
            );
            sentence += &format!("; {} {verb} from {source}", spelled(carried, "later answer"));
        }
    }
    let rest = match unchecked {
        0 => String::new(),
        _ => format!(" Unanswered or unchecked: {}.", spelled(unchecked, "step")),
    };
    Block::Verdict(tone, text!("{}{}", Text::strong(sentence + "."), rest))
}

fn problem(sheet: &Worksheet) -> Text {
    let given = &sheet.given;
    let (rows, columns) = given.numbers().shape();
    match given.subject {
        Subject::Matrix(_) => {
            text!("Given: a {}×{} matrix. {}", rows, columns, steps::conventions(None))
        }
        Subject::Data(_) => {
            let open = if given.divisor.is_none() {
                " No divisor is declared, so n is accepted too."
            } else {
                ""
            };
            text!(
                "Given: {} of {}. {}{}",
                counted(rows, "row"),
                counted(columns, "variable"),
                steps::conventions(Some(given.settings())),
                open
            )
        }
    }
}

/// What was assumed, or could not be judged.
pub fn notes(sheet: &Worksheet, audit: &Audit) -> Vec<Text> {
    let given = &sheet.given;
    let undeclared = (given.data().is_some() && given.divisor.is_none()).then(|| {
        text!(
            "No divisor is declared: n and n − 1 are both accepted, and the eigenvalues here use \
             n − 1."
        )
    });
    let mut conventions: Vec<Convention> =
        audit.findings.iter().flat_map(|finding| finding.conventions.clone()).collect();
    conventions.sort();
    conventions.dedup();
    let used = conventions.into_iter().map(|convention| {
        let keys = audit
            .findings
            .iter()
            .filter(|finding| finding.conventions.contains(&convention))
            .map(Finding::key);
        text!("{}: {}", listed(keys), findings::excuse(convention))
    });
    let unjudged = audit
        .with_verdict(Verdict::Unchecked)
        .map(|finding| text!("{}: {}", finding.key(), findings::why_unjudged(finding.unjudged)));
    undeclared.into_iter().chain(used).chain(unjudged).collect()
}

pub fn flag(tampering: &Tampering) -> String {
    match tampering {
        Tampering::NoKey => "no key matches this sheet".into(),
        Tampering::DataAltered => "the given data was altered: it differs from the key's".into(),
        Tampering::SettingsAltered => {
            "the given divisor or scaling was altered: it differs from the key's".into()
        }
        Tampering::StepsDeleted(steps) => format!("steps were deleted: {}", listed(steps)),
    }
}
