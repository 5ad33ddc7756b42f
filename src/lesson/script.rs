//! Fills the slots of a lesson's text.
//!
//! ```text
//! slot  = fact [" as " title [" | " description]]
//! fact  = [kind] [problem "."] name ["[" index ["," index] "]"]     kind = working | table | plot | code
//!       | form fact                                                form = column | minus | total | …
//!       | (count | spell | Spell) fact noun
//!       | (not | positive) fact
//!       | (verdicts | slips) {key} | (printed | slip | carried | close) key
//! index = number | ":" | fact
//! ```

use std::cell::Cell;
use std::collections::BTreeMap;

use super::fact::{FORMS, Fact, Index, Numbers};
use super::facts::{self, printed};
use super::python;
use super::topic::Topic;
use crate::document::markup::{self, Fence, Filling, Passage, Slots};
use crate::document::{Block, Document};
use crate::error::{Error, Result};
use crate::lists::CollectVec;
use crate::words::{capitalised, counted, did_you_mean, grouped, quoted, spelled};
use crate::working::WorkingStyle;

const MOST_SLOTS: usize = 2000;
/// In characters. It also bounds how deep one slot can go.
const LONGEST_SLOT: usize = 300;
const KINDS: [&str; 4] = ["working", "table", "plot", "code"];
const COUNTERS: [&str; 3] = ["count", "spell", "Spell"];

pub struct Script<'a> {
    /// By name. The lesson's own has none.
    topics: BTreeMap<String, Result<Topic<'a>>>,
    style: WorkingStyle,
    slots_filled: Cell<usize>,
}

/// The name of the problem that a fence with this label states, if it states one.
pub fn problem_named(label: &str) -> Option<&str> {
    let (language, name) = label.split_once(' ').unwrap_or((label, ""));
    (language == "toml").then_some(name.trim())
}

impl<'a> Script<'a> {
    pub fn new(style: WorkingStyle) -> Self {
        Self { topics: BTreeMap::new(), style, slots_filled: Cell::new(0) }
    }

    pub fn add(&mut self, name: &str, topic: Result<Topic<'a>>) {
        self.topics.insert(name.into(), topic);
    }

    pub fn document(&self, text: &str) -> Result<Document> {
        markup::document(&Passage::chosen(text, self)?, self)
    }

    pub fn topic(&self, name: &str) -> Result<&Topic<'a>> {
        match self.topics.get(name) {
            Some(topic) => topic.as_ref().map_err(Error::clone),
            None if name.is_empty() => Err(Error::new(
                "the lesson has no worksheet to work it out from",
                "Put the problem in a file of the same name, ending in .toml, beside the lesson.",
            )),
            None => {
                let nearest = did_you_mean(name, self.topics.keys().filter(|it| !it.is_empty()));
                let remedy = format!("{nearest} A problem is stated after ```toml {name}");
                Err(Error::new(format!("no problem is named {}", quoted(name)), remedy.trim()))
            }
        }
    }

    /// Looks a whole slot up. Gives `None` for a fact that the problem does not have.
    fn slot(&self, slot: &str) -> Result<Option<Fact>> {
        self.slots_filled.set(self.slots_filled.get() + 1);
        if self.slots_filled.get() > MOST_SLOTS {
            let cause = format!("the lesson has more than {} slots", grouped(MOST_SLOTS));
            return Err(Error::new(cause, "Split it in two."));
        }
        if slot.chars().count() > LONGEST_SLOT {
            let cause = format!("a slot is longer than the limit of {LONGEST_SLOT} characters");
            return Err(Error::new(cause, "End it with }}."));
        }
        self.fact(slot).map_err(|error| error.at(braced(slot)))
    }

    fn required(&self, slot: &str) -> Result<Fact> {
        self.slot(slot)?.ok_or_else(|| {
            let given =
                self.topic("").ok().filter(|_| !slot.contains('.')).map(|topic| topic.given);
            let cause = facts::why_absent(slot.rsplit(' ').next().unwrap_or(slot), given);
            let remedy = format!(
                "Change the problem, or put it between {} and {{{{end}}}}.",
                braced(&format!("if {slot}"))
            );
            Error::new(cause, remedy).at(braced(slot))
        })
    }

    fn fact(&self, words: &str) -> Result<Option<Fact>> {
        let words = words.trim();
        let (first, rest) = words.split_once(' ').unwrap_or((words, ""));
        match first {
            "not" => Ok(Some((!self.fact(rest)?.is_some_and(|fact| fact.holds())).into())),
            "positive" => {
                let is_positive =
                    |numbers: Numbers| numbers.cells.cells()[0] > 1e-12 * numbers.scale;
                Ok(Some(self.numbers(rest)?.is_some_and(is_positive).into()))
            }
            _ if KINDS.contains(&first) => self.named(&format!("{first} "), rest.trim()),
            _ if COUNTERS.contains(&first) => self.count(first, rest),
            _ if FORMS.contains(&first) && !rest.is_empty() => {
                Ok(self.numbers(rest)?.map(|numbers| numbers.in_form(first, self.style.detail)))
            }
            _ if printed::VERBS.contains(&first) => {
                let (keys, indices) = self.indexed(rest)?;
                printed::about(first, keys, &indices, self.topic("")?)
            }
            _ => self.named("", words),
        }
    }

    fn numbers(&self, words: &str) -> Result<Option<Numbers>> {
        self.fact(words)?.map(Fact::numbers).transpose()
    }

    /// "3 rows", "three rows" or "Three rows".
    fn count(&self, counter: &str, words: &str) -> Result<Option<Fact>> {
        let misused = || Error::new("it needs a count and a noun", "Write {{count rows student}}.");
        let (fact, noun) = words.trim().split_once(' ').ok_or_else(misused)?;
        let Some(numbers) = self.numbers(fact)? else { return Ok(None) };
        let count = numbers.count().ok_or_else(misused)?;
        let phrase = match counter {
            "count" => counted(count, noun),
            "spell" => spelled(count, noun),
            _ => capitalised(&spelled(count, noun)),
        };
        Ok(Some(vec![phrase].into()))
    }

    fn named(&self, kind: &str, words: &str) -> Result<Option<Fact>> {
        let (path, indices) = self.indexed(words)?;
        let (problem, name) = path.split_once('.').unwrap_or(("", path));
        let recipe = facts::named(&format!("{kind}{name}"))?;
        if self.topics.get(problem).is_some_and(Result::is_err) {
            return Ok(None);
        }
        let topic = self.topic(problem)?;
        // Each cell of code builds on those before it, which a problem with given results has not had.
        if kind == "code " && !topic.given.steps.is_empty() {
            return Ok(Some(Fact::Blocks(Vec::new())));
        }
        recipe.fact(topic).map(|fact| fact.part(&indices)).transpose()
    }

    /// What stands before any square brackets, and the indices between them.
    fn indexed<'w>(&self, words: &'w str) -> Result<(&'w str, Vec<Index>)> {
        let Some((name, rest)) = words.split_once('[') else { return Ok((words, Vec::new())) };
        let unclosed = || Error::new("a square bracket is not closed", "End the index with ].");
        let (inside, mut depth) = (rest.strip_suffix(']').ok_or_else(unclosed)?, 0);
        let parts = inside.split(|c| {
            depth += i32::from(c == '[') - i32::from(c == ']');
            c == ',' && depth == 0
        });
        Ok((name.trim(), parts.map(|part| self.index(part.trim())).collect::<Result<_>>()?))
    }

    fn index(&self, words: &str) -> Result<Index> {
        if words == ":" {
            return Ok(None);
        }
        let position = if words.starts_with(char::is_alphabetic) {
            self.numbers(words)?.and_then(|numbers| numbers.count())
        } else {
            words.parse().ok()
        };
        match position {
            Some(position @ 1..) => Ok(Some(position - 1)),
            _ => Err(Error::new(format!("{} is not a position", quoted(words)), "Count from 1.")),
        }
    }
}

impl Slots for Script<'_> {
    fn fill(&self, slot: &str) -> Result<Filling> {
        let (words, title) = slot.split_once(" as ").unzip();
        let mut fact = self.required(words.unwrap_or(slot))?;
        if let (Fact::Blocks(blocks), Some(title)) = (&mut fact, title) {
            retitle(blocks, title);
        }
        fact.filling(self.style.detail).map_err(|error| error.at(braced(slot)))
    }

    fn holds(&self, condition: &str) -> Result<bool> {
        Ok(self.slot(condition)?.is_some_and(|fact| fact.holds()))
    }

    fn fenced(&self, fence: &Fence) -> Result<Option<Vec<Block>>> {
        if problem_named(&fence.label).is_some() {
            return Ok(Some(Vec::new()));
        }
        if fence.label.trim_end_matches([' ', '@']) != "python" {
            return Ok(None);
        }
        let lookup = |slot: &str| self.required(slot)?.numbers().map_err(|it| it.at(braced(slot)));
        let mut blocks: Vec<Block> =
            python::cell(fence, self.style, &lookup)?.into_iter().collect_vec();
        if let [Block::Code(code)] = &mut blocks[..] {
            code.has_our_symbols = fence.label.ends_with('@');
        }
        Ok(Some(blocks))
    }
}

fn braced(slot: &str) -> String {
    format!("{{{{{slot}}}}}")
}

/// Gives a plot another title and description, or a table another first heading.
fn retitle(blocks: &mut [Block], words: &str) {
    let (title, description) = words.split_once(" | ").unzip();
    let title = title.unwrap_or(words).trim();
    match blocks.first_mut() {
        Some(Block::Table(table)) => table.headings[0] = title.into(),
        Some(Block::Plot(plot)) => {
            plot.title = title.into();
            if let Some(description) = description {
                plot.description = description.into();
            }
        }
        _ => {}
    }
}
