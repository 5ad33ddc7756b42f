//! The one loop of practice in a terminal.

use std::io::{self, BufRead, IsTerminal, Read};

use super::args::Format;
use super::files::print;
use super::line_editor::LineEditor;
use super::output::Output;
use super::record::{RecordFile, now};
use crate::app::dialogue::{Dialogue, Move};
use crate::document::{Block, Document, text};
use crate::error::{Error, Result};
use crate::render::printable;
use crate::report::{exercise, progress};

const LONGEST_REPLY: u64 = 1 << 16;

/// Each attempt is recorded as it is made, so that nothing is lost if the run is interrupted.
pub fn converse(dialogue: &mut dyn Dialogue, output: &Output, mut file: RecordFile) -> Result<()> {
    print(&output.rendered(&[dialogue.introduction()], Format::Text))?;
    let (mut editor, mut asked, mut rows) = (LineEditor::default(), None, String::new());
    while let Some(question) = dialogue.question() {
        if asked.replace(dialogue.position()) != Some(dialogue.position()) {
            output.say(&question)?;
        }
        let earlier_rows = std::mem::take(&mut rows);
        let prompt = if earlier_rows.is_empty() { "> " } else { "next row> " };
        let Some(line) = read_line(prompt, &mut editor)? else { break };
        // A whole matrix on one line starts afresh.
        let typed = if line.contains(';') { line.clone() } else { earlier_rows + &line };
        let word = line.to_lowercase();
        let recalled =
            word.strip_prefix("show").and_then(|rest| rest.replace("step", "").trim().parse().ok());
        let next = match (word.as_str(), recalled) {
            ("quit" | "exit", _) => break,
            ("hint" | "help" | "?", _) => Move::Hint,
            ("show", _) => Move::Show,
            ("skip", _) => Move::Skip,
            (_, Some(number)) => Move::Recall(number),
            _ if dialogue.awaits_more_rows(&typed) => {
                rows = typed + "\n";
                continue;
            }
            _ => Move::Answer(&typed),
        };
        let reply = dialogue.play(next).unwrap_or_else(|error| vec![exercise::typo(&error)]);
        file.note(&dialogue.attempts());
        if !reply.is_empty() {
            output.say(&reply)?;
        }
    }
    let mut summary = dialogue.summary();
    if file.is_kept() && !file.record.is_empty() {
        summary.extend(progress::summary(&file.record, now()));
        let review = ("pca-tutor practice --review".into(), text!("Questions on what is weakest"));
        summary.push(Block::Commands(vec![review]));
    }
    print(&format!("\n{}", output.rendered(&[Document::new("Summary", summary, [])], Format::Text)))
}

/// The next line that is not empty, or `None` at the end of the input.
fn read_line(prompt: &str, editor: &mut LineEditor) -> Result<Option<String>> {
    let is_typed = io::stdin().is_terminal();
    let can_edit = is_typed
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|it| it != "dumb");
    let unreadable = |fault| {
        Error::new(format!("cannot read the answer: {fault}"), "Type the answers, or pipe them in.")
    };
    loop {
        let line = if can_edit {
            editor.read(prompt).map_err(unreadable)?
        } else {
            print(prompt)?;
            let mut bytes = Vec::new();
            let count = io::stdin()
                .lock()
                .take(LONGEST_REPLY)
                .read_until(b'\n', &mut bytes)
                .map_err(unreadable)?;
            if count as u64 == LONGEST_REPLY {
                return Err(Error::new(
                    "an answer is longer than the limit of 64 KB",
                    "Give one answer to a line.",
                ));
            }
            let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_string();
            // A terminal echoes what is typed; a pipe does not.
            if count == 0 || !is_typed {
                print(&format!("{}\n", printable(line.trim())))?;
            }
            (count > 0).then_some(line)
        };
        match line.as_deref().map(str::trim) {
            Some("") => {}
            line => return Ok(line.map(String::from)),
        }
    }
}
