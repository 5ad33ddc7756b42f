//! Reads Markdown with formulas and slots into steps and blocks. `docs/lessons.md` describes it.
//!
//! [`Passage::chosen`] first settles each `{{if …}}`. What is left is parsed as Markdown, and each
//! slot is filled in the tree, so that its value is never read as markup.

mod builder;
mod choices;
mod inline;
mod slots;

use pulldown_cmark::{CodeBlockKind, Event, Tag};

pub use choices::{Passage, next_slot};
pub use slots::{Fence, Filling, Slots};

use super::{Block, Document};
use crate::error::Result;
use builder::{Builder, events};

/// `{{if …}}` must be settled already. The document's title is empty if the text has none.
pub fn document(passage: &Passage, slots: &dyn Slots) -> Result<Document> {
    Builder::new(passage, Some(slots)).build()
}

/// Text with no slots and no steps, such as a question. What is not sound markup stays as typed.
pub fn blocks(text: &str) -> Vec<Block> {
    let passage = Passage::whole(text);
    let built = Builder::new(&passage, None).build();
    built.map_or_else(|_| vec![Block::Prose(text.into())], |document| document.opening)
}

/// Every fence, whichever passage it is in.
pub fn fences(text: &str) -> Vec<Fence> {
    let (passage, mut fences, mut open) = (Passage::whole(text), Vec::new(), None);
    for (event, range) in events(text) {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))), _) => {
                let line = passage.line_at(range.start);
                open = Some(Fence { label: label.to_string(), text: String::new(), line });
            }
            (Event::Text(lines), Some(fence)) => fence.text += &lines,
            _ => fences.extend(open.take()),
        }
    }
    fences
}
