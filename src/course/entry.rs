//! One row of the gradebook: a student's marks, or why they are held.

pub use super::gradebook::Total;
use super::gradebook::{Earlier, Gradebook, Record};
use super::mark::{StepMark, rounded};
use super::names::tag_of;
use super::submission::Submission;
use crate::lists::CollectVec;
use crate::quantity::Quantity;

/// Why a total is left blank for the instructor. Sheets are given by their places.
#[derive(Clone, Debug, PartialEq)]
pub enum Hold {
    /// It is no worksheet, cannot be read, or is not of its key's problem.
    Unmarked(usize),
    /// Its uploader, id and name do not lead to one student.
    Authorship(usize),
    /// These steps could not be judged.
    Unjudged(usize, Vec<Quantity>),
    /// Its follow-through rests on numbers that may have been made up.
    Invented(usize),
    /// These would give different totals.
    Rivals(Vec<usize>),
    /// A step was given more marks by hand than it is worth, or fewer than none.
    Impossible(Quantity),
    /// `total` and `override` were both changed by hand.
    TwoTotals,
    /// It was held by an earlier run, and its sheet is not in this one.
    Still,
}

#[derive(Default)]
pub struct Standing {
    /// Their place on the class list.
    pub student: Option<usize>,
    /// All that they handed in for this run.
    pub sheets: Vec<usize>,
    /// The one whose marks stand in the row.
    pub counted: Option<usize>,
    pub holds: Vec<Hold>,
    /// The row as it stood before.
    pub earlier: Option<Earlier>,
    /// Each step's own mark, from this run or from the last that had their sheet.
    pub computed: Vec<(Quantity, Option<f64>)>,
    /// Sheets in this run whose place a later one took in an earlier run.
    pub superseded: Vec<usize>,
    replaced: Vec<u32>,
    /// Marks that were given by hand to work that has since changed.
    pub withdrawn: Vec<(Quantity, f64)>,
}

impl Standing {
    /// `possible` are sheets that may be theirs, and are counted for nobody.
    pub fn new(
        student: Option<usize>,
        sheets: Vec<usize>,
        possible: &[usize],
        all: &[Submission],
        earlier: Option<Earlier>,
    ) -> Self {
        let mut entry = Self { student, sheets, earlier, ..Self::default() };
        let record =
            entry.earlier.as_ref().map(|earlier| earlier.record.clone()).unwrap_or_default();
        let is_superseded = |&sheet: &usize| record.replaced.contains(&tag_of(&all[sheet].file));
        (entry.superseded, entry.sheets) = entry.sheets.iter().partition(|it| is_superseded(it));
        entry.replaced.clone_from(&record.replaced);
        // A scan or a message beside a worksheet takes nothing from it.
        let mut work = entry.sheets.clone();
        if !record.steps.is_empty() || work.iter().any(|&sheet| all[sheet].is_worksheet) {
            work.retain(|&sheet| all[sheet].is_worksheet);
        }
        if work.iter().any(|&sheet| !all[sheet].marks.is_empty()) {
            work.retain(|&sheet| !all[sheet].is_blank);
        }

        if work.is_empty() {
            entry.holds.extend(record.is_held.then_some(Hold::Still));
            if record.steps.is_empty() {
                entry.holds.extend(possible.iter().map(|&sheet| Hold::Authorship(sheet)));
            }
            entry.computed = record.steps;
        } else {
            entry.take_marks(&work, all);
            entry.follow_changes(all);
        }
        if entry.earlier.as_ref().is_some_and(|earlier| earlier.has_two_totals) {
            entry.holds.push(Hold::TwoTotals);
        }
        entry
    }

    fn take_marks(&mut self, work: &[usize], all: &[Submission]) {
        for &sheet in work {
            let one = &all[sheet];
            self.holds.extend((!one.author.is_sure()).then_some(Hold::Authorship(sheet)));
            self.holds.extend(one.marks.is_empty().then_some(Hold::Unmarked(sheet)));
            self.holds.extend(one.invention().map(|_| Hold::Invented(sheet)));
        }
        let marked: Vec<usize> =
            work.iter().copied().filter(|&it| !all[it].marks.is_empty()).collect_vec();
        let is_judged = |&sheet: &usize| all[sheet].marks.iter().all(|mark| mark.earned.is_some());
        let outcome = |sheet: &usize| (all[*sheet].total(), is_judged(sheet));
        match &marked[..] {
            [first, others @ ..] if others.iter().all(|it| outcome(it) == outcome(first)) => {
                self.counted = Some(*first);
                self.computed =
                    all[*first].marks.iter().map(|it| (it.step, it.earned)).collect_vec();
            }
            [] => {}
            _ => self.holds.push(Hold::Rivals(marked)),
        }
    }

    /// Notes the sheets that this run's have replaced, and looks over the marks given by hand.
    fn follow_changes(&mut self, all: &[Submission]) {
        let (Some(earlier), Some(counted)) = (&mut self.earlier, self.counted) else { return };
        let now: Vec<u32> = self.sheets.iter().map(|&sheet| tag_of(&all[sheet].file)).collect_vec();
        self.replaced.extend(earlier.files.iter().filter(|file| !now.contains(file)));

        let was = |step| earlier.record.steps.iter().find(|it| it.0 == step);
        let stands = |&(step, _): &(Quantity, f64)| {
            was(step).is_none_or(|before| self.computed.contains(before))
        };
        (earlier.by_hand, self.withdrawn) = earlier.by_hand.iter().partition(|it| stands(it));
        for &(step, marks) in &earlier.by_hand {
            let worth = all[counted].mark_for(step).map_or(f64::MAX, |mark| mark.out_of);
            self.holds.extend((!(0.0..=worth).contains(&marks)).then_some(Hold::Impossible(step)));
        }
    }

    /// The first format kept no record, so a step's mark is taken for the instructor's where the
    /// sheet seems to be the same one, and no change in the rules explains the difference.
    pub fn recover_edits(&mut self, all: &[Submission], gradebook: &Gradebook) {
        let (Some(earlier), Some(one)) = (&mut self.earlier, self.counted.map(|it| &all[it]))
        else {
            return;
        };
        let (slips, note) =
            (gradebook.cell(earlier.row, "slips"), gradebook.notes(earlier.row).ours);
        let slipped: Vec<&str> =
            slips.split("; ").filter_map(|it| Some(it.split_once(':')?.0)).collect_vec();
        if !earlier.is_inferred || !one.slips().map(|slip| slip.key()).eq(slipped) {
            return;
        }
        let mut unedited = 0.0;
        for mark in &one.marks {
            let was = earlier.record.steps.iter().find(|it| it.0 == mark.step).and_then(|it| it.1);
            let Some(was) = was else { continue };
            let may_be_answered_since =
                gradebook.is_by_sheet() || note.contains(&mark.step.to_string());
            let is_edited =
                was != as_first_released(mark) && !(was == 0.0 && may_be_answered_since);
            unedited += if is_edited { as_first_released(mark) } else { was };
            earlier.by_hand.extend(is_edited.then_some((mark.step, was)));
        }
        // A step was changed, and the total left as it was.
        if earlier.overridden == Some(Total::Marks(rounded(unedited))) {
            earlier.overridden = None;
        }
    }

    /// Notes the steps that still have no mark, once those given by hand are known.
    pub fn hold_unjudged(&mut self) {
        let mut steps: Vec<Quantity> = self.computed.iter().map(|&(step, _)| step).collect_vec();
        steps.retain(|&step| self.mark(step).is_none());
        match self.counted {
            _ if steps.is_empty() || self.holds.contains(&Hold::Still) => {}
            Some(sheet) => self.holds.push(Hold::Unjudged(sheet, steps)),
            None => self.holds.push(Hold::Still),
        }
    }

    pub fn by_hand(&self, step: Quantity) -> Option<f64> {
        self.earlier.as_ref()?.by_hand.iter().find(|it| it.0 == step).map(|it| it.1)
    }

    pub fn mark(&self, step: Quantity) -> Option<f64> {
        self.by_hand(step).or(self.computed.iter().find(|it| it.0 == step).and_then(|it| it.1))
    }

    pub fn overridden(&self) -> Option<Total> {
        self.earlier.as_ref()?.overridden
    }

    /// Whether the program's own marks differ from those that the gradebook had.
    pub fn has_changed(&self) -> bool {
        self.earlier.as_ref().is_some_and(|it| !it.is_inferred && it.record.steps != self.computed)
    }

    pub fn is_held(&self) -> bool {
        self.holds.contains(&Hold::TwoTotals)
            || (self.overridden().is_none() && !self.holds.is_empty())
    }

    /// The sum of the steps that have marks.
    pub fn sum(&self) -> Option<f64> {
        let marks = self.computed.iter().filter_map(|&(step, _)| self.mark(step));
        (!self.computed.is_empty()).then(|| rounded(marks.sum()))
    }

    pub fn total(&self) -> Option<Total> {
        self.overridden().or(self.sum().map(Total::Marks)).filter(|_| !self.is_held())
    }

    pub fn record(&self) -> Record {
        let was_held = self.earlier.as_ref().is_some_and(|earlier| earlier.record.is_held);
        let lasts = |hold: &Hold| match hold {
            Hold::Unjudged(..) | Hold::TwoTotals => false,
            Hold::Still => was_held,
            _ => true,
        };
        let (steps, is_held) = (self.computed.clone(), self.holds.iter().any(lasts));
        let (comment, replaced) =
            (self.earlier.as_ref().and_then(|it| it.comment), self.replaced.clone());
        Record {
            note: None,
            steps,
            total: self.total(),
            overridden: self.overridden(),
            is_held,
            comment,
            replaced,
        }
    }
}

/// An incomplete answer earned half, and one that could not be judged nothing.
fn as_first_released(mark: &StepMark) -> f64 {
    let earned = mark.earned.unwrap_or(0.0);
    match mark.shortfall {
        Some((written, due)) => (earned * due as f64 / written as f64 * 1e3).round() / 2e3,
        None => earned,
    }
}
