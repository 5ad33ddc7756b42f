//! A document as screenfuls, for presenting.

use super::RenderOptions;
use super::terminal::{Chunk, Line, PageRole, Typesetter};
use crate::document::Document;

#[derive(Clone, Debug)]
pub struct Page {
    /// The opening is section 0, and the steps follow.
    pub section: usize,
    pub heading: String,
    /// Its number within the section, from 1, and how many pages that has.
    pub part: (usize, usize),
    pub asks_question: bool,
    pub lines: Vec<Line>,
}

/// Pages of at most `height` lines each.
pub fn pages(document: &Document, options: &RenderOptions, height: usize) -> Vec<Page> {
    let opening =
        (!document.opening.is_empty()).then(|| (0, document.title.clone(), &document.opening));
    let steps = document.steps.iter().map(|step| (step.position.0, step.heading(), &step.blocks));
    let mut pages = Vec::new();
    for (section, heading, blocks) in opening.into_iter().chain(steps) {
        let screens = fill(Typesetter(*options).chunks(blocks), height.max(1));
        let total = screens.len();
        let page = |((role, lines), number)| Page {
            section,
            heading: heading.clone(),
            part: (number, total),
            asks_question: role == PageRole::Question,
            lines,
        };
        pages.extend(screens.into_iter().zip(1..).map(page));
    }
    pages
}

/// Breaks between chunks. One that is taller than the screen is split, at a blank line if it can
/// be.
fn fill(chunks: Vec<Chunk>, height: usize) -> Vec<(PageRole, Vec<Line>)> {
    let mut screens: Vec<(PageRole, Vec<Line>)> = Vec::new();
    for (i, chunk) in chunks.iter().enumerate() {
        let needed = room_wanted(&chunks[i..], height);
        match screens.last_mut() {
            Some((PageRole::Body, lines))
                if chunk.role != PageRole::Question && lines.len() + needed <= height =>
            {
                lines.extend(chunk.separator.iter().chain(&chunk.lines).cloned());
            }
            _ => {
                let role = if chunk.role == PageRole::Question {
                    PageRole::Question
                } else {
                    PageRole::Body
                };
                screens.extend(split(&chunk.lines, height).into_iter().map(|lines| (role, lines)));
            }
        }
    }
    screens
}

/// The lines that the first chunk wants on its page: a sentence stays with the working that it
/// introduces, or at least with the start of it.
fn room_wanted(chunks: &[Chunk], height: usize) -> usize {
    let leads = chunks.iter().take_while(|chunk| chunk.role == PageRole::Lead).count();
    let working = chunks[leads..]
        .iter()
        .take_while(|chunk| leads > 0 && chunk.role == PageRole::Working)
        .count();
    let room = |count: usize| {
        chunks
            .iter()
            .take(count)
            .map(|chunk| chunk.lines.len() + usize::from(chunk.separator.is_some()))
            .sum()
    };
    [leads + working.max(1), leads + 1]
        .map(room)
        .into_iter()
        .find(|&lines| lines <= height + 1)
        .unwrap_or_else(|| room(1))
}

fn split(mut lines: &[Line], height: usize) -> Vec<Vec<Line>> {
    let mut parts = Vec::new();
    while lines.len() > height {
        let blank = lines[1..=height].iter().rposition(Line::is_blank).map(|at| at + 1);
        parts.push(lines[..blank.unwrap_or(height)].to_vec());
        lines = &lines[blank.map_or(height, |at| at + 1)..];
    }
    parts.extend((!lines.is_empty()).then(|| lines.to_vec()));
    parts
}

/// A request to turn the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Next,
    Back,
    First,
    Last,
    NextSection,
    PreviousSection,
    Section(usize),
}

impl Turn {
    /// The page that this leads to from page `at`. There is no going past either end.
    pub fn from(self, at: usize, pages: &[Page]) -> usize {
        let start_of = |section: usize| pages.iter().position(|page| page.section == section);
        let last = pages.len() - 1;
        match self {
            Self::Next => last.min(at + 1),
            Self::Back => at.saturating_sub(1),
            Self::First => 0,
            Self::Last => last,
            Self::NextSection => start_of(pages[at].section + 1).unwrap_or(at),
            Self::PreviousSection => start_of(pages[at.saturating_sub(1)].section).unwrap_or(at),
            Self::Section(section) => start_of(section).unwrap_or(at),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::math::column;
    use crate::document::{Block, Callout, Step, Tone, blocks, text};

    fn tall(lines: usize) -> Block {
        column(0..lines).into()
    }

    fn paged(steps: Vec<Vec<Block>>, height: usize) -> Vec<Page> {
        let document = Document::new(
            "Title",
            Vec::new(),
            steps.into_iter().map(|blocks| Step::new("Step", blocks)),
        );
        pages(&document, &RenderOptions::default(), height)
    }

    fn heights(pages: &[Page]) -> Vec<usize> {
        pages.iter().map(|page| page.lines.len()).collect()
    }

    #[test]
    fn pages_break_between_blocks() {
        assert_eq!(heights(&paged(vec![vec![tall(4), tall(5), tall(3)]], 10)), [10, 3]);
    }

    #[test]
    fn a_sentence_stays_with_what_it_introduces() {
        assert_eq!(heights(&paged(vec![blocks![tall(6), text!("Look:"), tall(5)]], 10)), [6, 7]);
    }

    #[test]
    fn a_block_taller_than_the_screen_loses_no_line() {
        let pages = paged(vec![vec![tall(25)]], 10);
        assert_eq!(heights(&pages), [10, 10, 5]);
        assert_eq!(pages[2].part, (3, 3));
    }

    #[test]
    fn a_question_has_a_page_to_itself_before_its_answer() {
        let slip = Callout {
            question: blocks![text!("3.96")],
            ..Callout::new(Tone::Wrong, "Slip", blocks![text!("3.93")])
        };
        let pages = paged(vec![blocks![text!("First."), slip]], 20);
        let shows = |page: &Page, words| page.lines.iter().any(|line| line.text().contains(words));
        assert_eq!(
            pages.iter().map(|page| page.asks_question).collect::<Vec<_>>(),
            [false, true, false]
        );
        assert!(shows(&pages[1], "3.96") && !shows(&pages[1], "3.93") && shows(&pages[2], "3.93"));
    }

    #[test]
    fn turns_stop_at_the_ends_and_find_sections() {
        let pages = paged(vec![vec![tall(15)], vec![tall(15)]], 10);
        let turns = [
            (Turn::Back, 0),
            (Turn::Next, 3),
            (Turn::NextSection, 0),
            (Turn::PreviousSection, 3),
            (Turn::PreviousSection, 2),
            (Turn::Section(2), 0),
            (Turn::Section(9), 1),
        ];
        assert_eq!(turns.map(|(turn, at)| turn.from(at, &pages)), [0, 3, 2, 2, 0, 2, 1]);
    }
}
