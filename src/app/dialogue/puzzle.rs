//! A worked solution, in which to spot the mistake.

use super::turn::{Dialogue, Move};
use crate::document::{Block, Document};
use crate::error::Result;
use crate::lists::CollectVec;
use crate::practice::{Exercise, Spot};
use crate::report::exercise;

pub struct Puzzle {
    pub spot: Spot,
    /// What has been said of each step.
    pub said: Vec<Vec<Block>>,
    pub hint: Vec<Block>,
    pub is_over: bool,
    command: Option<String>,
}

impl Puzzle {
    pub fn of(exercise: &Exercise) -> Result<Self> {
        let spot = Spot::plant(exercise)?;
        let said = vec![Vec::new(); spot.sheet.answers.len()];
        let command = exercise.command().map(|command| command + " --spot");
        Ok(Self { spot, said, hint: Vec::new(), is_over: false, command })
    }

    fn reveal(&mut self) -> Vec<Block> {
        self.is_over = true;
        let said = &mut self.said[self.spot.position];
        said.extend(exercise::spot_answer(&self.spot));
        said.clone()
    }
}

impl Dialogue for Puzzle {
    fn introduction(&self) -> Document {
        exercise::spot_puzzle(&self.spot)
    }

    fn position(&self) -> usize {
        usize::from(self.is_over)
    }

    fn question(&self) -> Option<Vec<Block>> {
        (!self.is_over).then(|| exercise::spot_question(&self.spot))
    }

    /// An answer names a step, by its number or its key.
    fn play(&mut self, next: Move) -> Result<Vec<Block>> {
        Ok(match next {
            Move::Answer(typed) => {
                let Some(guess) = self.spot.position_of(typed) else {
                    return Ok(exercise::spot_question(&self.spot));
                };
                self.said[guess] = exercise::spot_feedback(&self.spot, guess);
                if guess == self.spot.position { self.reveal() } else { self.said[guess].clone() }
            }
            Move::Hint => {
                self.hint = exercise::spot_hint(&self.spot);
                self.hint.clone()
            }
            Move::Show | Move::Skip | Move::Recall(_) => self.reveal(),
        })
    }

    fn summary(&self) -> Vec<Block> {
        self.command.iter().cloned().map(exercise::repeat).collect_vec()
    }
}
