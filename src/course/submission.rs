//! One file that was handed in, and its marks.

use std::path::Path;

use toml::de::DeTable;

use super::key::{self, Keys, Tampering};
use crate::audit::{Audit, Finding, Verdict};
use crate::error::{Error, Result};
use crate::input::worksheet::Marking;
use crate::input::{Answer, Worksheet};
use crate::linalg::vector::largest;
use crate::quantity::Quantity;

/// The share of a step's marks for a sound answer with cells left out.
const INCOMPLETE: f64 = 0.5;
/// An eigenvalue below this share of the largest is a zero, and may be left out.
const NO_VARIANCE: f64 = 1e-12;
/// Marks are kept to four decimals, so that 0.1 and 0.2 make 0.3 in the gradebook.
const PARTS_OF_A_MARK: f64 = 1e4;

pub struct Submission {
    pub file: String,
    pub student: Option<String>,
    pub id: Option<String>,
    /// The sheet as it was written and its audit, or why there is none.
    pub judged: Result<(Worksheet, Audit)>,
    /// The same for the question as it was set, where that would be judged differently.
    as_set: Option<(Worksheet, Audit)>,
    pub tampering: Vec<Tampering>,
    /// One for each step that is asked, in order; none at all if the sheet cannot be marked.
    pub marks: Vec<Mark>,
    /// The sheet's own `[marking]`, where there are no keys to overrule it.
    pub own_marking: Option<Result<Marking>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub step: Quantity,
    pub earned: f64,
    pub out_of: f64,
    /// Of the statement that earned least; none if the step was left blank or deleted.
    pub verdict: Option<Verdict>,
    /// How many numbers were written and how many were due, if a sound answer left some out.
    pub shortfall: Option<(usize, usize)>,
}

impl Submission {
    pub fn new(file: String, text: Result<String>, keys: &Keys) -> Self {
        let sheet = text.as_deref().map_err(Error::clone).and_then(Worksheet::parse_leniently);
        let [student, id] = match &sheet {
            Ok(sheet) => [sheet.student.clone(), sheet.id.clone()],
            Err(_) => signature(text.as_deref().unwrap_or_default()),
        };
        let mut one = Self {
            file,
            student,
            id,
            judged: sheet.clone().and_then(judged),
            as_set: None,
            tampering: Vec::new(),
            marks: Vec::new(),
            own_marking: None,
        };
        let Ok(sheet) = sheet else { return one };
        match (keys, keys.of(one.file_name(), &sheet)) {
            (Keys::None, _) => {
                one.marks = one.marks_by(&sheet);
                one.own_marking = Some(sheet.marking).filter(|own| *own != Ok(Marking::default()));
            }
            (_, None) => one.tampering = vec![Tampering::NoKey],
            (_, Some(key)) => {
                one.tampering = key::tampering(&sheet, key);
                match one.judged_as_set(sheet, key) {
                    Ok(as_set) => one.as_set = as_set,
                    Err(fault) => one.judged = Err(fault),
                }
                one.marks = one.marks_by(key);
            }
        }
        one
    }

    /// An easier problem must earn nothing. Nor may an answer be carried from a slip in a step that
    /// was not asked, since that slip costs nothing: the first step asked takes the blame.
    fn judged_as_set(
        &self,
        mut sheet: Worksheet,
        key: &Worksheet,
    ) -> Result<Option<(Worksheet, Audit)>> {
        let mut as_set = None;
        if self.is_altered() {
            sheet.given = key.given.clone();
            as_set = Some(judged(sheet.clone())?);
        }
        let asked = key::steps(key);
        if !sheet.answers.iter().any(|it| it.is_attempted() && asked.contains(&it.quantity)) {
            return Ok(as_set);
        }
        while let Some((_, audit)) = as_set.as_ref().or(self.judged.as_ref().ok()) {
            let is_extra = |finding: &&Finding| !asked.contains(&finding.answer.quantity);
            if !audit.with_verdict(Verdict::Slip).any(|slip| is_extra(&slip)) {
                break;
            }
            let wrong =
                audit.with_verdict(Verdict::Slip).chain(audit.with_verdict(Verdict::Carried));
            let spoilt: Vec<Quantity> =
                wrong.filter(is_extra).map(|it| it.answer.quantity).collect();
            sheet.answers.retain(|answer| !spoilt.contains(&answer.quantity));
            as_set = Some(judged(sheet.clone())?);
        }
        Ok(as_set)
    }

    /// A key that lists no steps leaves them to the sheet.
    fn marks_by(&self, key: &Worksheet) -> Vec<Mark> {
        let (Some((sheet, audit)), Ok(marking)) = (self.marked(), &key.marking) else {
            return Vec::new();
        };
        let steps = key::steps(if key.answers.is_empty() { sheet } else { key });
        steps.into_iter().map(|step| Mark::of(step, audit, key, marking)).collect()
    }

    /// The sheet and the audit that the marks come from.
    pub fn marked(&self) -> Option<&(Worksheet, Audit)> {
        self.as_set.as_ref().or(self.judged.as_ref().ok())
    }

    pub fn is_altered(&self) -> bool {
        let alterations = [Tampering::DataAltered, Tampering::SettingsAltered];
        self.tampering.iter().any(|found| alterations.contains(found))
    }

    pub fn file_name(&self) -> &str {
        Path::new(&self.file).file_name().and_then(|name| name.to_str()).unwrap_or(&self.file)
    }

    /// Why the sheet, or some of it, could not be read.
    pub fn faults(&self) -> Vec<Error> {
        let faults: Vec<&Error> = match &self.judged {
            Ok((sheet, _)) => sheet.answers.iter().flat_map(|answer| &answer.unreadable).collect(),
            Err(fault) => vec![fault],
        };
        let in_marking = self.own_marking.iter().filter_map(|own| own.as_ref().err());
        faults.into_iter().chain(in_marking).map(|fault| fault.clone().at(&self.file)).collect()
    }

    /// Whether any answer on it could be read.
    pub fn is_read(&self) -> bool {
        self.judged.iter().any(|(sheet, _)| !sheet.answers.iter().all(Answer::is_blank))
    }

    fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.marked().into_iter().flat_map(|(_, audit)| audit.findings())
    }

    pub fn slips(&self) -> impl Iterator<Item = &Finding> {
        self.findings().filter(|finding| finding.verdict == Verdict::Slip)
    }

    /// The slips that can be compared with others'. On an altered sheet they may be right answers
    /// to another question.
    pub fn comparable_slips(&self) -> impl Iterator<Item = &Finding> {
        self.slips().filter(|_| !self.is_altered())
    }

    /// The answers that were written and could not be judged.
    pub fn to_review(&self) -> impl Iterator<Item = &Finding> {
        self.findings().filter(|finding| finding.needs_review())
    }

    /// The steps that were answered on a marked sheet, though its key does not ask for them.
    pub fn unasked(&self) -> Vec<Quantity> {
        let answers = self.judged.iter().flat_map(|(sheet, _)| &sheet.answers);
        let mut steps: Vec<Quantity> =
            answers.filter(|it| it.is_attempted()).map(|it| it.quantity).collect();
        steps.dedup();
        steps.retain(|&step| !self.marks.is_empty() && self.mark(step).is_none());
        steps
    }

    pub fn mark(&self, step: Quantity) -> Option<&Mark> {
        self.marks.iter().find(|mark| mark.step == step)
    }

    /// The marks earned and the marks available, if the sheet was marked.
    pub fn total(&self) -> Option<(f64, f64)> {
        let sum = |part: fn(&Mark) -> f64| rounded(self.marks.iter().map(part).sum());
        (!self.marks.is_empty()).then(|| (sum(|mark| mark.earned), sum(|mark| mark.out_of)))
    }
}

impl Mark {
    /// A step stated twice earns the lower mark, so hedging does not pay.
    fn of(step: Quantity, audit: &Audit, key: &Worksheet, marking: &Marking) -> Self {
        let weight = marking.weights.iter().find(|(other, _)| *other == step);
        let out_of = rounded(weight.map_or(1.0, |&(_, weight)| weight));
        let unanswered = Self { step, earned: 0.0, out_of, verdict: None, shortfall: None };
        let mark = |finding: &Finding| {
            let cells = finding.answer.grid.cells();
            let (written, due) =
                (cells.iter().flatten().count(), cells_due(step, audit, key).max(cells.len()));
            let shortfall = (finding.earns_the_mark() && written < due).then_some((written, due));
            let share = match finding.verdict {
                Verdict::Carried => marking.carried,
                _ => f64::from(finding.earns_the_mark()),
            };
            let earned = rounded(out_of * share * shortfall.map_or(1.0, |_| INCOMPLETE));
            let verdict = finding.answer.is_attempted().then_some(finding.verdict);
            Self { earned, verdict, shortfall, ..unanswered }
        };
        audit
            .about(step)
            .map(mark)
            .min_by(|a, b| a.earned.total_cmp(&b.earned))
            .unwrap_or(unanswered)
    }
}

/// The audit accepts the first few components, but these steps ask for all that have any variance,
/// unless the key itself gives fewer.
fn cells_due(step: Quantity, audit: &Audit, key: &Worksheet) -> usize {
    let for_each_component = match step {
        Quantity::Eigenvalues | Quantity::SingularValues => 1,
        Quantity::Eigenvectors => key.given.variables(),
        _ => return 0,
    };
    let values = audit.eigen.values();
    let components = values.iter().filter(|it| it.abs() > NO_VARIANCE * largest(values)).count();
    let in_key = key.answers.iter().filter(|answer| answer.quantity == step && !answer.is_blank());
    in_key.map(|answer| answer.grid.cells().len()).fold(components * for_each_component, usize::min)
}

fn rounded(marks: f64) -> f64 {
    (marks * PARTS_OF_A_MARK).round() / PARTS_OF_A_MARK
}

fn judged(sheet: Worksheet) -> Result<(Worksheet, Audit)> {
    Audit::of(&sheet).map(|audit| (sheet, audit))
}

/// The name and id on a sheet that cannot be read, so that its author is not taken for absent.
fn signature(text: &str) -> [Option<String>; 2] {
    let top = || text.lines().take_while(|line| !line.trim_start().starts_with('['));
    let value = |line: &str, key: &str| {
        let table = DeTable::parse(line).ok()?;
        let written = line.get(table.get_ref().get(key)?.span())?.trim_matches(['"', '\'', ' ']);
        (!written.is_empty()).then(|| written.to_string())
    };
    ["student", "id"].map(|key| top().find_map(|line| value(line, key)))
}
