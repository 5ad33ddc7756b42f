//! The four lessons. What a handout printed is data in `lessons/`, and every slip shown here is
//! one that the audit found in it. Remarks that no arithmetic can find are written out as remarks.

mod appendix;
mod jacobi;
mod lab;
mod lab_remarks;
mod two_by_two;

use crate::audit::{Audit, Finding, Verdict};
use crate::document::{Block, Callout, Document, Step, Text, Tone, blocks, text};
use crate::error::{Error, Result};
use crate::input::table::Table;
use crate::input::{Quantity, Worksheet};
use crate::pca::{Pca, Settings};
use crate::report::Results;
use crate::report::findings::{self, Voice};
use crate::words::{capitalised, did_you_mean, listed, quoted};
use crate::working::Manner;
use crate::working::guide::guide;

const WORKED_EXAMPLE: &str = include_str!("../lessons/2x2.toml");
const APPENDIX: &str = include_str!("../lessons/eigen.toml");
const LAB: &str = include_str!("../lessons/lab.toml");

pub struct Lesson {
    pub name: &'static str,
    pub summary: &'static str,
    worksheet: &'static str,
    teach: fn(&Handout, Manner) -> Result<(Document, Results)>,
}

/// In reading order.
pub const LESSONS: [Lesson; 4] = [
    Lesson {
        name: "2x2",
        summary: "All of PCA by hand, on three points",
        worksheet: WORKED_EXAMPLE,
        teach: two_by_two::teach,
    },
    Lesson {
        name: "eigen",
        summary: "Eigenvalues line by line, and how to check them",
        worksheet: APPENDIX,
        teach: appendix::teach,
    },
    Lesson {
        name: "lab",
        summary: "Twelve products and seven features, compressed",
        worksheet: LAB,
        teach: lab::teach,
    },
    Lesson {
        name: "jacobi",
        summary: "How a computer finds eigenvectors",
        worksheet: LAB,
        teach: jacobi::teach,
    },
];

impl Lesson {
    pub fn named(name: &str) -> Result<&'static Self> {
        let names = || LESSONS.iter().map(|lesson| lesson.name);
        LESSONS
            .iter()
            .find(|lesson| lesson.name.eq_ignore_ascii_case(&name.replace('×', "x")))
            .ok_or_else(|| {
                Error::new(
                    format!("there is no lesson {}", quoted(name)),
                    format!("{} The lessons are {}.", did_you_mean(name, names()), listed(names())),
                )
            })
    }

    pub fn replay(&self, manner: Manner) -> Result<(Document, Results)> {
        (self.teach)(&Handout::read(self.worksheet)?, manner)
    }

    fn command(&self) -> (String, Text) {
        (format!("pca-tutor lesson {}", self.name), self.summary.into())
    }
}

pub fn contents() -> Document {
    let lead = text!(
        "Read them in this order. The first three replay real handouts, and show where those went \
         wrong."
    );
    let tip = text!(
        "Add `--step 3` for one step, `--exact` for fractions, or `--present` to teach from it."
    );
    Document::new(
        "Lessons",
        blocks![lead, Block::Commands(LESSONS.iter().map(Lesson::command).collect()), tip],
        [],
    )
}

pub fn welcome() -> Document {
    let commands = [
        ("lesson 2x2", "Start here: PCA by hand, on three points"),
        ("lesson", "List the lessons"),
        ("practice", "Try an exercise, step by step"),
        ("check sheet.toml", "Find the first wrong step in your working"),
        ("explain data.csv", "Every step of PCA on your own table"),
        ("eigen \"2 1; 1 2\"", "Every step of an eigenproblem"),
    ];
    let commands =
        commands.map(|(command, purpose)| (format!("pca-tutor {command}"), purpose.into()));
    let lead = text!(
        "Learn Principal Component Analysis by seeing every step, and find out where a worked \
         answer went wrong."
    );
    let tip = text!(
        "From the source folder, type `cargo run --` in place of `pca-tutor`. Add `--help` to any \
         command for its options."
    );
    Document::new("pca-tutor", blocks![lead, Block::Commands(commands.into()), tip], [])
}

/// A handout's printed numbers, and what the audit makes of them.
struct Handout {
    sheet: Worksheet,
    audit: Audit,
}

impl Handout {
    fn read(worksheet: &str) -> Result<Self> {
        let sheet = Worksheet::parse(worksheet)?;
        Ok(Self { audit: Audit::of(&sheet)?, sheet })
    }

    fn analyse(&self) -> Result<(Table, Pca)> {
        let table = Table::of(self.sheet.given.numbers().clone());
        let pca = fit(&table, self.sheet.given.settings())?;
        Ok((table, pca))
    }

    /// The findings on these steps: the sound ones first, then each slip with what it does downstream.
    fn findings(
        &self,
        steps: &[Quantity],
        downstream: impl Fn(&Finding) -> Vec<Block>,
    ) -> Vec<Block> {
        let (slips, mut sound): (Vec<_>, Vec<_>) = steps
            .iter()
            .flat_map(|&step| self.audit.about(step))
            .partition(|finding| finding.verdict == Verdict::Slip);
        // A handout may print the same right answer twice, and one line covers both.
        sound.dedup_by_key(|finding| (finding.answer.quantity, finding.verdict));
        let slips =
            slips.into_iter().map(|slip| Voice::Handout.slip(slip, downstream(slip)).into());
        sound.into_iter().map(|finding| Voice::Handout.report(finding)).chain(slips).collect()
    }

    fn verdicts(&self, steps: &[Quantity]) -> Vec<Block> {
        self.findings(steps, |_| Vec::new())
    }

    /// The values of the first statement of a step that has this verdict.
    fn stated(&self, step: Quantity, verdict: Verdict) -> Option<Vec<f64>> {
        self.audit
            .about(step)
            .filter(|finding| finding.verdict == verdict)
            .find_map(findings::values)
    }

    fn results(&self) -> Results {
        Results::of_worksheet(&self.sheet, &self.audit)
    }

    fn slips(&self) -> Vec<Block> {
        let slip = |slip: &Finding| {
            Block::Verdict(
                Tone::Wrong,
                text!("{}: {}.", capitalised(&findings::name(&slip.answer)), findings::kind(slip)),
            )
        };
        let mut carried: Vec<String> = self
            .audit
            .with_verdict(Verdict::Carried)
            .map(|finding| guide(finding.answer.quantity).noun)
            .collect();
        carried.dedup();
        let carried = (!carried.is_empty()).then(|| {
            Block::Verdict(Tone::Carried, text!("Carried from there: {}.", listed(carried)))
        });
        let lead = if self.audit.has_slip() {
            text!("**Slips in the handout**")
        } else {
            text!("The audit finds no slip in the handout.")
        };
        [lead.into()]
            .into_iter()
            .chain(self.audit.with_verdict(Verdict::Slip).map(slip))
            .chain(carried)
            .collect()
    }
}

fn fit(table: &Table, settings: Settings) -> Result<Pca> {
    Pca::fit(&table.data, settings)
        .map_err(|fault| Error::new(fault.to_string(), "Correct the lesson's worksheet."))
}

fn remark(title: &str, blocks: Vec<Block>) -> Block {
    Callout::new(Tone::Note, format!("Remark: {title}"), blocks).into()
}

/// The last step of the lesson at `position`: its results, its slips, and what to run next.
fn ending(
    position: usize,
    results: Vec<Block>,
    slips: Vec<Block>,
    (command, purpose): (&str, &str),
) -> Step {
    let next = LESSONS
        .get(position + 1)
        .map(Lesson::command)
        .into_iter()
        .chain([(format!("pca-tutor {command}"), purpose.into())]);
    Step::new("Summary", results)
        .then(slips)
        .then(blocks![text!("**What to run next**"), Block::Commands(next.collect())])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The titles of the slips that a lesson shows, once its worksheet has been edited.
    fn slips_shown(name: &str, edits: &[(&str, &str)]) -> Vec<String> {
        let lesson = Lesson::named(name).unwrap();
        let worksheet = edits
            .iter()
            .fold(lesson.worksheet.to_string(), |text, (from, to)| text.replace(from, to));
        let (document, _) =
            (lesson.teach)(&Handout::read(&worksheet).unwrap(), Manner::default()).unwrap();
        let blocks = document.steps.into_iter().flat_map(|step| step.blocks);
        let title = |block| match block {
            Block::Callout(callout) if callout.tone == Tone::Wrong => Some(callout.title),
            _ => None,
        };
        blocks.filter_map(title).collect()
    }

    #[test]
    fn correcting_a_number_removes_its_slip() {
        assert_eq!(slips_shown("2x2", &[]).len(), 2);
        let remaining = slips_shown("2x2", &[("-9.11", "9.11")]);
        assert!(remaining.len() == 1 && remaining[0].contains("(code)"), "{remaining:?}");

        assert_eq!(slips_shown("eigen", &[]).len(), 1);
        let corrected = [("3.96 0.08", "3.93 0.11"), ("1.95", "1.92"), ("1.93", "1.90")];
        assert_eq!(slips_shown("eigen", &corrected), [""; 0]);

        let remaining = slips_shown("lab", &[("4.8312 1.2341 0.5122", "5.6522 1.2123 0.5263")]);
        assert!(
            !remaining.is_empty() && remaining.iter().all(|title| !title.contains("eigenvalues")),
            "{remaining:?}"
        );
    }

    #[test]
    fn spoiling_a_number_adds_a_slip() {
        assert!(slips_shown("2x2", &[("1.73 2.0", "1.93 2.0")])[0].contains("means"));
    }
}
