//! What a student has tried, and so what they should try next. `docs/practice.md` has the format.
//!
//! The file is a line for each attempt, and is only ever added to. So an interruption, or a second
//! run at the same time, can cost no earlier line, and a checksum shows a line that is damaged.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::skill::Skill;
use crate::error::{Error, Result};
use crate::lists::{CollectVec, StableSort};
use crate::words::checksum;

const NAME: &str = "pca-tutor record ";
const VERSION: u32 = 1;
/// Right answers in a row, with no help.
pub const MASTERY: usize = 3;
const DAY: u64 = 24 * 60 * 60;
/// A skill comes up again after so many days, and after more once it has passed such a review.
const DAYS_TO_REVIEW: [u64; 2] = [3, 10];
/// Nobody is held at one skill for more questions than this, without a change.
const MOST_IN_A_ROW: usize = 4;

/// A first answer to one question. Asking for help before it counts as missing it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FirstAnswer {
    pub skill: Skill,
    pub is_right: bool,
    /// A checksum that tells the question from others.
    pub question: u32,
    /// In words, if it is known.
    pub mistake: Option<String>,
}

#[derive(Clone, Default)]
pub struct LearningRecord {
    /// Each with its time, in seconds from 1970.
    attempts: Vec<(u64, FirstAnswer)>,
    pub damaged_lines: usize,
}

/// From the most pressing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mastery {
    /// It has been missed, and has only so many right in a row since.
    Weak(usize),
    Due,
    /// It has never been missed, and has so many right.
    Unproven(usize),
    /// For so many more days.
    Mastered(u64),
}

impl FirstAnswer {
    pub fn line(&self, time: u64) -> String {
        let outcome = if self.is_right { "right" } else { "missed" };
        let mistake = self.mistake.as_deref().unwrap_or_default();
        let words =
            format!("{time} {} {:08x} {outcome} {mistake}", self.skill.name(), self.question);
        format!("{} #{:08x}\n", words.trim_end(), checksum(words.trim_end()))
    }

    fn read(line: &str) -> Option<(u64, Self)> {
        let (words, sum) = line.rsplit_once(" #")?;
        if u32::from_str_radix(sum, 16).ok()? != checksum(words) {
            return None;
        }
        let mut words = words.splitn(5, ' ');
        let (time, skill) = (words.next()?.parse().ok()?, Skill::named(words.next()?)?);
        let question = u32::from_str_radix(words.next()?, 16).ok()?;
        let is_right = words.next()? == "right";
        Some((time, Self { skill, question, is_right, mistake: words.next().map(String::from) }))
    }
}

impl LearningRecord {
    pub fn heading() -> String {
        format!("{NAME}{VERSION}\n")
    }

    /// Fails for a newer format, and for a text in which nothing is a record's.
    pub fn parse(text: &str) -> Result<Self> {
        let (mut record, mut has_heading) = (Self::default(), false);
        for line in text.trim_start_matches('\u{feff}').lines().map(str::trim) {
            match line.strip_prefix(NAME).and_then(|version| version.parse::<u32>().ok()) {
                Some(version) if version > VERSION => {
                    let cause = format!(
                        "the record has version {version}, and this program reads {VERSION}"
                    );
                    return Err(Error::new(cause, "Update pca-tutor."));
                }
                Some(_) => has_heading = true,
                None => match FirstAnswer::read(line) {
                    Some(attempt) => record.attempts.push(attempt),
                    None => record.damaged_lines += usize::from(!line.is_empty()),
                },
            }
        }
        if !has_heading && record.attempts.is_empty() && record.damaged_lines > 0 {
            return Err(Error::new(
                "it is not a record of practice",
                "Name another file, or move this one away.",
            ));
        }
        Ok(record)
    }

    pub fn text(&self) -> String {
        let lines = self.attempts.iter().map(|(time, attempt)| attempt.line(*time));
        Self::heading() + &lines.collect::<String>()
    }

    pub fn is_empty(&self) -> bool {
        self.attempts.is_empty()
    }

    pub fn add(&mut self, time: u64, attempt: FirstAnswer) {
        self.attempts.push((time, attempt));
    }

    /// Takes in another copy. What both have counts once.
    pub fn merge(&mut self, other: Self) {
        let mut ours: BTreeMap<(u64, FirstAnswer), usize> = BTreeMap::new();
        for entry in &self.attempts {
            *ours.entry(entry.clone()).or_default() += 1;
        }
        for entry in other.attempts {
            match ours.get_mut(&entry) {
                Some(unmatched @ 1..) => *unmatched -= 1,
                _ => self.attempts.push(entry),
            }
        }
        self.attempts.order_by_key(|(time, _)| *time);
        self.damaged_lines += other.damaged_lines;
    }

    pub fn mastery(&self, skill: Skill, now: u64) -> Mastery {
        let (mut own, mut last_seen) = (Vec::new(), BTreeMap::new());
        for entry @ (time, attempt) in self.attempts.iter().filter(|(_, it)| it.skill == skill) {
            // An answer that was seen within a day may only have been remembered.
            let earlier = last_seen.insert(attempt.question, *time);
            if !attempt.is_right
                || earlier.is_none_or(|earlier| time.saturating_sub(earlier) >= DAY)
            {
                own.push(entry);
            }
        }
        let run = own.iter().rev().take_while(|(_, attempt)| attempt.is_right).count();
        if run < MASTERY {
            return if run < own.len() { Mastery::Weak(run) } else { Mastery::Unproven(run) };
        }
        let (mastered, last) = (own[own.len() - run + MASTERY - 1].0, own[own.len() - 1].0);
        let is_reviewed = last.saturating_sub(mastered) >= DAYS_TO_REVIEW[0] * DAY;
        let due = last.saturating_add(DAYS_TO_REVIEW[usize::from(is_reviewed)] * DAY);
        if now >= due { Mastery::Due } else { Mastery::Mastered((due - now).div_ceil(DAY)) }
    }

    /// Of those that are weak, the one that was missed most.
    pub fn weakest(&self, now: u64, skipped: &[Skill]) -> Skill {
        let latest = &self.attempts[self.attempts.len().saturating_sub(MOST_IN_A_ROW)..];
        let needs_a_change = |skill: &Skill| {
            latest.len() == MOST_IN_A_ROW
                && latest.iter().all(|(_, attempt)| attempt.skill == *skill)
                && !latest[MOST_IN_A_ROW - 1].1.is_right
        };
        let urgency = |&skill: &Skill| match self.mastery(skill, now) {
            Mastery::Weak(_) => (Mastery::Weak(0), Reverse(self.misses(skill).count())),
            mastery => (mastery, Reverse(0)),
        };
        let open = Skill::all()
            .into_iter()
            .filter(|skill| !needs_a_change(skill) && !skipped.contains(skill));
        open.min_by_key(urgency).unwrap_or(Skill::Centring)
    }

    fn misses(&self, skill: Skill) -> impl Iterator<Item = &FirstAnswer> {
        self.attempts.iter().map(|(_, it)| it).filter(move |it| it.skill == skill && !it.is_right)
    }

    /// The mistakes that were made more than once in skills that are still weak, commonest first.
    pub fn habits(&self, now: u64) -> Vec<(Skill, &str, usize)> {
        let mut counts: BTreeMap<(Skill, &str), usize> = BTreeMap::new();
        for skill in Skill::all() {
            if matches!(self.mastery(skill, now), Mastery::Weak(_)) {
                for mistake in self.misses(skill).filter_map(|it| it.mistake.as_deref()) {
                    *counts.entry((skill, mistake)).or_default() += 1;
                }
            }
        }
        let mut habits = counts.into_iter().map(|((skill, it), n)| (skill, it, n)).collect_vec();
        habits.retain(|&(.., count)| count > 1);
        habits.order_by_key(|&(.., count)| Reverse(count));
        habits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(outcomes: &[(u64, bool)]) -> LearningRecord {
        let mut record = LearningRecord::default();
        for (&(day, is_right), question) in outcomes.iter().zip(0..) {
            let mistake = (!is_right).then(|| "the wrong divisor".into());
            record
                .add(day * DAY, FirstAnswer { skill: Skill::Scores, question, is_right, mistake });
        }
        record
    }

    #[test]
    fn three_in_a_row_master_a_skill_until_it_is_due() {
        let mastery = |outcomes: &[_], day| record(outcomes).mastery(Skill::Scores, day * DAY);
        let (right, missed) = ((0, true), (0, false));
        assert_eq!(mastery(&[right, right], 0), Mastery::Unproven(2));
        assert_eq!(mastery(&[right, right, missed, right], 0), Mastery::Weak(1));
        assert_eq!(mastery(&[missed, right, right, right], 1), Mastery::Mastered(2));
        assert_eq!(mastery(&[right, right, right], 3), Mastery::Due);
        assert_eq!(mastery(&[right, right, right, (4, true)], 4), Mastery::Mastered(10));
    }

    #[test]
    fn damage_to_any_byte_costs_two_lines_at_most_and_invents_none() {
        let whole = record(&[(1, false), (2, true), (3, false), (4, true)]);
        let text = whole.text().into_bytes();
        for at in 0..text.len() {
            let mut damaged = text.clone();
            damaged[at] = b'x';
            let read = LearningRecord::parse(&String::from_utf8_lossy(&damaged)).unwrap();
            assert!(read.attempts.len() >= 2);
            assert!(read.attempts.iter().all(|it| whole.attempts.contains(it)));
        }
    }

    #[test]
    fn merging_counts_shared_lines_once() {
        let mut ours = record(&[(1, true), (3, false)]);
        ours.merge(record(&[(1, true), (2, true)]));
        assert_eq!(Vec::from_iter(ours.attempts.iter().map(|it| it.0 / DAY)), [1, 2, 3]);
    }

    #[test]
    fn the_same_question_again_masters_nothing() {
        let mut twice = record(&[(0, false), (0, false), (0, false)]);
        twice.attempts.extend(record(&[(0, true), (0, true), (0, true)]).attempts);
        assert_eq!(twice.mastery(Skill::Scores, 0), Mastery::Weak(0));
    }

    #[test]
    fn another_file_and_a_newer_format_are_refused() {
        assert!(LearningRecord::parse("Dear diary").is_err());
        assert!(LearningRecord::parse("pca-tutor record 2\n").is_err());
    }
}
