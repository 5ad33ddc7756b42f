//! Questions with options: how an instructor sets one, and how a student answers it.

use toml::de::DeValue;

use super::entry::TomlEntry;
use super::keys::sort_out;
use crate::error::Result;
use crate::lists::StableSort;
use crate::quantity::{MOST_CHOICES, Quantity};
use crate::words::{MOST_OPTIONS, letter, place_of_letter, quoted};

#[derive(Clone, Debug, PartialEq)]
pub enum ChoiceQuestion {
    /// The name of a topic to generate one from, and its line.
    Generated(String, usize),
    Own {
        question: String,
        options: Vec<String>,
        right: usize,
    },
}

/// What was written for a question with options.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tick {
    Blank,
    Option(usize),
    /// It is not one letter, so a person must look at it.
    Unclear,
}

impl Tick {
    pub(super) fn read(entry: &TomlEntry) -> Self {
        match entry.text() {
            Ok(text) if text.trim().is_empty() => Self::Blank,
            text => text.ok().and_then(place_of_letter).map_or(Self::Unclear, Self::Option),
        }
    }
}

/// `[choices.1]`, `[choices.2]` and so on.
pub fn read(table: &TomlEntry) -> Result<Vec<ChoiceQuestion>> {
    let mut entries = table.children()?;
    entries.order_by_key(|entry| entry.key.parse::<usize>().ok());
    let mut questions = Vec::new();
    for (entry, number) in entries.iter().zip(1..) {
        if entry.key != number.to_string() || number > MOST_CHOICES {
            let remedy =
                format!("Number them from [choices.1] with no gaps, up to {MOST_CHOICES}.");
            return Err(
                entry.error(&format!("{} is out of place", quoted(&entry.written)), &remedy)
            );
        }
        questions.push(read_one(entry)?);
    }
    Ok(questions)
}

fn read_one(entry: &TomlEntry) -> Result<ChoiceQuestion> {
    match sort_out(entry.children()?, ["topic", "question", "options", "right"])? {
        [Some(topic), None, None, None] => {
            Ok(ChoiceQuestion::Generated(topic.text()?.into(), topic.line))
        }
        [None, Some(question), Some(listed), Some(right)] => {
            let options = options(&listed)?;
            let place = place_of_letter(right.text()?).filter(|&place| place < options.len());
            let remedy = format!("Write a letter from A to {}.", letter(options.len() - 1));
            let right = place.ok_or_else(|| right.error("right names no option", &remedy))?;
            Ok(ChoiceQuestion::Own { question: question.text()?.into(), options, right })
        }
        _ => Err(entry.error(
            "a choice takes either a topic, or a question with options and right",
            "Give topic alone, or all of the other three.",
        )),
    }
}

fn options(entry: &TomlEntry) -> Result<Vec<String>> {
    let fault = || {
        let cause = format!("options must list from 2 to {MOST_OPTIONS} different texts");
        entry.error(&cause, "Write options = [\"one\", \"another\"].")
    };
    let DeValue::Array(items) = entry.value.get_ref() else { return Err(fault()) };
    let mut options: Vec<String> = Vec::new();
    for item in items {
        let text = item.get_ref().as_str().map(str::trim).ok_or_else(fault)?;
        if text.is_empty() || options.iter().any(|other| other == text) {
            return Err(fault());
        }
        options.push(text.into());
    }
    if (2..=MOST_OPTIONS).contains(&options.len()) { Ok(options) } else { Err(fault()) }
}

/// Takes the answers to choices out of the entries of `[answers]`.
pub fn take_ticks(entries: &mut Vec<TomlEntry>) -> Vec<(Quantity, Tick)> {
    let mut ticks = Vec::new();
    entries.retain(|entry| {
        let step = Quantity::from_key(&entry.key).filter(|step| step.choice().is_some());
        ticks.extend(step.map(|step| (step, Tick::read(entry))));
        step.is_none()
    });
    ticks.order_by_key(|(step, _)| *step);
    ticks
}
