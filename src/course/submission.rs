//! One file that was handed in, and its marks.

use toml::de::DeTable;

use super::invention::may_be_invented;
use super::key::{self, Departure, Keys};
use super::mark::{StepMark, rounded};
use super::register::{Match, Register, Signs};
use super::uploader::Uploader;
use super::work::HandedIn;
use crate::audit::{Audit, Finding, Verdict};
use crate::error::{Error, Result};
use crate::input::worksheet::{MarkingScheme, Tick};
use crate::input::{Answer, Worksheet};
use crate::lists::CollectVec;
use crate::quantity::Quantity;

pub struct Submission {
    pub file: String,
    /// Whether it is a worksheet, or is meant to be one.
    pub is_worksheet: bool,
    /// Whether it is a worksheet with nothing written on it.
    pub is_blank: bool,
    pub signs: Signs,
    /// Its author on the class list.
    pub author: Match,
    /// The sheet as it was written and its audit, or why there is none.
    pub judged: Result<(Worksheet, Audit)>,
    /// The same for the question as it was set, where that would be judged differently.
    as_set: Option<(Worksheet, Audit)>,
    /// The place of its key among the keys.
    pub key: Option<usize>,
    pub departures: Vec<Departure>,
    /// One for each step that is asked, in order; none at all if the sheet cannot be marked.
    pub marks: Vec<StepMark>,
    /// The fingerprint of the exercise that the marks are for.
    pub exercise: Option<String>,
}

impl Submission {
    pub fn new(file: &HandedIn, keys: &Keys, register: Option<&Register>) -> Self {
        let text = file.worksheet();
        let sheet = match &text {
            Some(text) => {
                text.as_deref().map_err(Error::clone).and_then(Worksheet::parse_leniently)
            }
            None => Err(Error::new("it is not a worksheet", "Mark it by hand, or ask for one.")),
        };
        let [name, id] = match (&sheet, &text) {
            (Ok(sheet), _) => [sheet.student.clone(), sheet.id.clone()],
            (_, Some(Ok(text))) => signature(text),
            _ => [None, None],
        };
        let signs = Signs { uploader: Uploader::of(&file.name), name, id };
        let author = match register {
            Some(register) => register.find(&signs, &file.name),
            None => signs.without_a_list(),
        };
        let listed = register.zip(author.student()).map(|(list, student)| list.ids(student));
        let ids = listed.map_or_else(|| Vec::from_iter(signs.id.clone()), <[String]>::to_vec);
        let mut one = Self {
            file: file.name.clone(),
            is_worksheet: text.is_some(),
            is_blank: sheet
                .as_ref()
                .is_ok_and(|it| !it.answers.iter().any(Answer::is_attempted) && !it.has_ticks()),
            signs,
            author,
            judged: sheet.clone().and_then(judged),
            as_set: None,
            key: None,
            departures: Vec::new(),
            marks: Vec::new(),
            exercise: None,
        };
        if let Ok(sheet) = sheet {
            one.mark(sheet, keys, &ids);
        }
        one
    }

    /// A sheet that is being marked never sets a weight.
    fn mark(&mut self, sheet: Worksheet, keys: &Keys, ids: &[String]) {
        if keys.all.is_empty() {
            // Nothing but a key can say which option is right.
            let ticks = sheet.ticks.iter().map(|&(step, _)| (step, Tick::Blank)).collect_vec();
            return self.mark_by(&Worksheet { ticks, ..sheet }, &MarkingScheme::default());
        }
        self.key = keys.of(self.file_name(), &sheet, ids);
        let Some(key) = self.key.map(|at| &keys.all[at]) else {
            return self.departures.push(Departure::NoKey);
        };
        self.departures = keys.departures(&sheet, key);
        if self.departures.iter().any(Departure::leaves_no_marks) {
            return;
        }
        match self.judged_as_set(sheet, &key.sheet) {
            Ok(as_set) => self.as_set = as_set,
            Err(fault) => self.judged = Err(fault),
        }
        self.mark_by(&key.sheet, &key.sheet.marking.clone().unwrap_or_default());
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
                wrong.filter(is_extra).map(|it| it.answer.quantity).collect_vec();
            sheet.answers.retain(|answer| !spoilt.contains(&answer.quantity));
            as_set = Some(judged(sheet.clone())?);
        }
        Ok(as_set)
    }

    /// A key that lists no steps leaves them to the sheet.
    fn mark_by(&mut self, key: &Worksheet, marking: &MarkingScheme) {
        let Some(marked @ (sheet, _)) = self.marked() else { return };
        let steps = key::steps(if key.answers.is_empty() { sheet } else { key });
        self.marks =
            steps.into_iter().map(|step| StepMark::of(step, marked, key, marking)).collect_vec();
        self.exercise = Some(key::fingerprint(key));
    }

    /// The sheet and the audit that the marks come from.
    pub fn marked(&self) -> Option<&(Worksheet, Audit)> {
        self.as_set.as_ref().or(self.judged.as_ref().ok())
    }

    /// Whether the marks are for a problem that differs a little from the one on the sheet.
    pub fn is_altered(&self) -> bool {
        self.departures
            .iter()
            .any(|it| matches!(it, Departure::Miscopied | Departure::SettingsDeleted))
    }

    pub fn file_name(&self) -> &str {
        self.file.rsplit(['/', std::path::MAIN_SEPARATOR]).next().unwrap_or(&self.file)
    }

    /// Why a worksheet, or some of it, could not be read.
    pub fn faults(&self) -> Vec<Error> {
        let faults: Vec<&Error> = match &self.judged {
            Ok((sheet, _)) => {
                sheet.answers.iter().flat_map(|answer| &answer.unreadable).collect_vec()
            }
            Err(fault) if self.is_worksheet => vec![fault],
            Err(_) => Vec::new(),
        };
        faults.into_iter().map(|fault| fault.clone().at(&self.file)).collect_vec()
    }

    /// Whether any answer on it could be read.
    pub fn is_read(&self) -> bool {
        self.judged
            .iter()
            .any(|(sheet, _)| sheet.has_ticks() || !sheet.answers.iter().all(Answer::is_blank))
    }

    /// Whether it has a `[marking]` of its own, which counts for nothing.
    pub fn has_own_marking(&self) -> bool {
        self.judged.iter().any(|(sheet, _)| sheet.marking != Ok(MarkingScheme::default()))
    }

    fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.marked().into_iter().flat_map(|(_, audit)| audit.findings())
    }

    pub fn slips(&self) -> impl Iterator<Item = &Finding> {
        self.findings().filter(|finding| finding.verdict == Verdict::Slip)
    }

    /// The questions in which a wrong option was chosen.
    pub fn missed_choices(&self) -> impl Iterator<Item = Quantity> {
        let wrong = self.marks.iter().filter(|mark| mark.verdict == Some(Verdict::Slip));
        wrong.map(|mark| mark.step).filter(|step| step.choice().is_some())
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

    /// A slip that may have been made up, and that marks for follow-through rest on.
    pub fn invention(&self) -> Option<&Finding> {
        let earns = |step| self.mark_for(step).is_some_and(|mark| mark.earned > Some(0.0));
        let is_rested_on = |slip: &&Finding| {
            self.findings().any(|later| {
                later.carried_from.contains(&slip.key()) && earns(later.answer.quantity)
            })
        };
        self.slips().filter(is_rested_on).find(|slip| may_be_invented(slip))
    }

    /// The steps that were answered on a marked sheet, though its key does not ask for them.
    pub fn unasked(&self) -> Vec<Quantity> {
        let answers = self.judged.iter().flat_map(|(sheet, _)| &sheet.answers);
        let mut steps: Vec<Quantity> =
            answers.filter(|it| it.is_attempted()).map(|it| it.quantity).collect_vec();
        steps.dedup();
        steps.retain(|&step| !self.marks.is_empty() && self.mark_for(step).is_none());
        steps
    }

    pub fn mark_for(&self, step: Quantity) -> Option<&StepMark> {
        self.marks.iter().find(|mark| mark.step == step)
    }

    /// The marks earned so far and the marks available, if the sheet was marked.
    pub fn total(&self) -> Option<(f64, f64)> {
        let earned = rounded(self.marks.iter().filter_map(|mark| mark.earned).sum());
        let out_of = rounded(self.marks.iter().map(|mark| mark.out_of).sum());
        (!self.marks.is_empty()).then_some((earned, out_of))
    }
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
