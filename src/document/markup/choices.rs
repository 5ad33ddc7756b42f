//! Chooses between passages: `{{if fact}}`, `{{else if fact}}`, `{{else}}` and `{{end}}`.

use super::slots::Slots;
use crate::document::formula::leading_slot;
use crate::error::{Error, Result};

const DEEPEST: usize = 10;

/// Text that remembers which line of its file each part came from.
#[derive(Default)]
pub struct Passage {
    pub(super) text: String,
    /// Places in the text, ascending, each with its line.
    lines: Vec<(usize, usize)>,
}

/// An `{{if}}` that has not ended.
struct OpenChoice {
    line: usize,
    /// Whether the present branch is kept.
    is_kept: bool,
    /// Whether no later branch can be.
    is_settled: bool,
}

impl Passage {
    pub fn whole(text: &str) -> Self {
        let mut passage = Self::default();
        for (line, number) in text.split_inclusive('\n').zip(1..) {
            passage.push(line, number);
        }
        passage
    }

    /// The text with only the branches that hold. A line that has only such marks goes with them.
    pub fn chosen(text: &str, slots: &dyn Slots) -> Result<Self> {
        let (mut passage, mut open) = (Self::default(), Vec::<OpenChoice>::new());
        for (line, number) in text.split_inclusive('\n').zip(1..) {
            let mut rest = line;
            while let Some((before, mark, after)) = next_mark(rest) {
                if open.iter().all(|choice| choice.is_kept) {
                    passage.push(before, number);
                }
                follow(mark, number, &mut open, slots).map_err(|error| error.on_line(number))?;
                let is_alone =
                    rest.len() == line.len() && (before.trim(), after.trim()) == ("", "");
                rest = if is_alone { "" } else { after };
            }
            if open.iter().all(|choice| choice.is_kept) {
                passage.push(rest, number);
            }
        }
        match open.pop() {
            Some(choice) => {
                Err(Error::new("this {{if}} never ends", "Add {{end}}.").on_line(choice.line))
            }
            None => Ok(passage),
        }
    }

    fn push(&mut self, text: &str, line: usize) {
        self.lines.push((self.text.len(), line));
        self.text += text;
    }

    pub(super) fn line_at(&self, offset: usize) -> usize {
        let after = self.lines.partition_point(|&(start, _)| start <= offset);
        self.lines[..after].last().map_or(1, |&(_, line)| line)
    }
}

/// The first slot in some text: what is before it, its words, and what is after it.
pub fn next_slot(text: &str) -> Option<(&str, &str, &str)> {
    let last_close = text.rfind("}}")?;
    for (at, _) in text[..last_close].match_indices('{') {
        if let Some((slot, after)) = leading_slot(&text[at..]) {
            return Some((&text[..at], slot, after));
        }
    }
    None
}

fn next_mark(text: &str) -> Option<(&str, &str, &str)> {
    let mut rest = text;
    while let Some((before, slot, after)) = next_slot(rest) {
        if matches!(slot.split(' ').next(), Some("if" | "else" | "end")) {
            return Some((&text[..text.len() - rest.len() + before.len()], slot, after));
        }
        rest = after;
    }
    None
}

fn follow(mark: &str, line: usize, open: &mut Vec<OpenChoice>, slots: &dyn Slots) -> Result<()> {
    if mark.starts_with("if") {
        if open.len() == DEEPEST {
            let cause = format!("choices are nested more than {DEEPEST} deep");
            return Err(Error::new(cause, "End the earlier ones with {{end}}."));
        }
        let is_skipped = open.iter().any(|choice| !choice.is_kept);
        open.push(OpenChoice { line, is_kept: false, is_settled: is_skipped });
    }
    let Some(choice) = open.last_mut() else {
        return Err(Error::new(
            format!("{{{{{mark}}}}} has no {{{{if}}}} before it"),
            "Remove it.",
        ));
    };
    if mark == "end" {
        open.pop();
        return Ok(());
    }
    let condition = mark.trim_start_matches("else").trim_start().strip_prefix("if");
    choice.is_kept = match condition {
        _ if choice.is_settled => false,
        Some(condition) => slots.holds(condition.trim())?,
        None if mark == "else" => true,
        None => {
            return Err(Error::new(
                "a choice is misspelt",
                "Write {{else}}, {{else if fact}} or {{end}}.",
            ));
        }
    };
    choice.is_settled |= choice.is_kept;
    Ok(())
}
