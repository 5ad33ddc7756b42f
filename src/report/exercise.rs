//! What is said about an exercise in dialogue.

use super::answers::stated_grid;
use super::{Audience, assignment, findings};
use crate::document::{Block, Document, Table, Text, Tone, blocks, entries, text};
use crate::error::Error;
use crate::input::{Answer, Given};
use crate::practice::{Progress, Session, Spot};
use crate::quantity::Quantity;
use crate::words::capitalised;
use crate::working::guide::{guide, method, request};

pub fn introduction(title: &str, given: &Given) -> Document {
    let how = text!(
        "Put spaces between numbers and `;` between rows, as in `1 2; 3 4`. Fractions and roots such as \
         `2/sqrt(5)` are fine. At any step you can type `hint`, `show`, `skip` or `quit`."
    );
    Document::new(title, [assignment::statement(given), blocks![how]].concat(), [])
}

pub fn question(session: &Session, step: Quantity) -> Vec<Block> {
    blocks![text!(
        "{step} Give {request}.",
        step = Text::strong(format!(
            "Step {} of {}.",
            session.finished.len() + 1,
            session.steps.len()
        )),
        request = request(step, &session.given)
    )]
}

pub fn scorecard(Session { steps, finished, .. }: &Session) -> Vec<Block> {
    let count = |wanted: Progress| finished.iter().filter(|&&progress| progress == wanted).count();
    let score = text!(
        "You solved {solved} of {all} steps, {unaided} of them first time.",
        solved = count(Progress::FirstTry) + count(Progress::WithHelp),
        all = steps.len(),
        unaided = count(Progress::FirstTry)
    );
    let mut rows = Vec::new();
    for (position, &step) in steps.iter().enumerate() {
        let outcome = match finished.get(position) {
            Some(Progress::FirstTry) => "right first time",
            Some(Progress::WithHelp) => "right, with help",
            Some(Progress::Shown) => "shown",
            Some(Progress::Skipped) => "skipped",
            None => "not reached",
        };
        rows.push(entries![guide(step).noun.capitalised(), outcome]);
    }
    blocks![score, Table::new(["", ""], rows)]
}

pub fn repeat(command: String) -> Block {
    Block::Commands(vec![(command, text!("repeats this exercise"))])
}

/// The idea of a step, with no numbers.
pub fn hint(step: Quantity, given: &Given) -> Block {
    Block::Verdict(Tone::Note, text!("**Hint:** {}", Text::marked_up(method(step, given))))
}

pub fn typo(error: &Error) -> Block {
    Block::Verdict(Tone::Caution, text!("{} Please try again.", capitalised(&error.to_string())))
}

/// The worked solution with its planted mistake.
pub fn spot_puzzle(spot: &Spot) -> Document {
    let step = |(answer, number): (&Answer, usize)| {
        let heading = text!(
            "{number} {noun} ({key})",
            number = Text::strong(format!("{number}.")),
            noun = guide(answer.quantity).noun.capitalised(),
            key = Text::code(answer.key())
        );
        blocks![heading, stated_grid(answer)]
    };
    let mut puzzle = assignment::statement(&spot.sheet.given);
    puzzle.push(
        text!("Somebody worked it as follows. One step has a mistake, and the later steps go on from it faithfully.").into(),
    );
    puzzle.extend(spot.sheet.answers.iter().zip(1..).flat_map(step));
    Document::new("Spot the mistake", puzzle, [])
}

pub fn spot_question(spot: &Spot) -> Vec<Block> {
    blocks![text!(
        "**Which step is wrong?** Type its number, from 1 to {}, or `hint`, `show` or `quit`.",
        spot.sheet.answers.len()
    )]
}

pub fn spot_hint(spot: &Spot) -> Vec<Block> {
    let check = findings::self_check(&spot.slip).unwrap_or_default();
    vec![Block::Verdict(Tone::Note, text!("**Hint:** one step fails this check: {}", check))]
}

/// The reply to a guess at the step in `position`.
pub fn spot_feedback(spot: &Spot, position: usize) -> Vec<Block> {
    let number = position + 1;
    vec![match position.cmp(&spot.position) {
        std::cmp::Ordering::Less => {
            Block::Verdict(Tone::Wrong, text!("Step {} is sound. Look further on.", number))
        }
        std::cmp::Ordering::Greater => Block::Verdict(
            Tone::Wrong,
            text!("Step {} makes no new mistake. Look further back.", number),
        ),
        std::cmp::Ordering::Equal => Block::Verdict(Tone::Right, text!("Yes, you found it.")),
    }]
}

pub fn spot_answer(spot: &Spot) -> Vec<Block> {
    blocks![
        text!("The mistake is in step {}.", spot.position + 1),
        Audience::Puzzle.report(&spot.slip)
    ]
}
