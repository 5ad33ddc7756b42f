//! One question with options.

use super::turn::Move;
use crate::document::{Block, Tone, linear, text};
use crate::error::{Error, Result};
use crate::practice::{FirstAnswer, Skill};
use crate::quiz::ShortQuestion;
use crate::render::RenderOptions;
use crate::words::{letter, place_of_letter};

pub struct Choosing {
    pub short: ShortQuestion,
    /// The options that have been tried.
    pub chosen: Vec<usize>,
    /// The hint, or in the end the answer.
    pub help: Vec<Block>,
    pub is_over: bool,
    /// Whether the first move was the right answer, once there has been one.
    pub is_right_at_once: Option<bool>,
    /// A lesson's questions have none.
    pub skill: Option<Skill>,
    first_mistake: Option<&'static str>,
}

impl Choosing {
    pub fn new(short: ShortQuestion, skill: Option<Skill>) -> Self {
        let (chosen, help) = (Vec::new(), Vec::new());
        Self {
            short,
            chosen,
            help,
            is_over: false,
            is_right_at_once: None,
            skill,
            first_mistake: None,
        }
    }

    pub fn play(&mut self, next: Move) -> Result<Vec<Block>> {
        match next {
            Move::Answer(typed) => return self.choose(typed),
            Move::Skip => {
                self.is_over = true;
                return Ok(Vec::new());
            }
            Move::Hint => match self.short.hint.first() {
                Some(Block::Prose(words)) if self.help.is_empty() => {
                    self.help =
                        vec![Block::Verdict(Tone::Note, text!("**Hint:** {}", words.clone()))];
                }
                _ => {
                    let words =
                        text!("There are no more hints. Each wrong option says why it is wrong.");
                    return Ok(vec![Block::Verdict(Tone::Note, words)]);
                }
            },
            Move::Show | Move::Recall(_) => {
                (self.help, self.is_over) = (self.short.question.solution(), true)
            }
        }
        self.is_right_at_once.get_or_insert(false);
        Ok(self.help.clone())
    }

    /// By its letter, or else by what it says, or the last word of that.
    fn place_of(&self, typed: &str) -> Option<usize> {
        let options = &self.short.question.options;
        let typed = typed.trim().to_lowercase().replace('-', "−");
        let is_named = |&place: &usize| {
            let label = linear::plain(&options[place].label, RenderOptions::default().decimals)
                .to_lowercase();
            label == typed
                || (label.split(' ').count() == 2 && label.ends_with(&format!(" {typed}")))
        };
        let lettered = place_of_letter(&typed).filter(|&place| place < options.len());
        lettered.or_else(|| (0..options.len()).find(is_named))
    }

    fn choose(&mut self, typed: &str) -> Result<Vec<Block>> {
        let options = &self.short.question.options;
        let Some(place) = self.place_of(typed) else {
            let remedy = format!("Type one letter, from A to {}.", letter(options.len() - 1));
            return Err(Error::new("that is not an option's letter", remedy));
        };
        self.chosen.push(place);
        if self.is_right_at_once.is_none() {
            self.is_right_at_once = Some(options[place].is_right);
            self.first_mistake = self.short.misconceptions[place];
        }
        let mut reply = vec![options[place].verdict()];
        if options[place].is_right {
            (self.help, self.is_over) = (self.short.question.answer.clone(), true);
            reply.extend(self.help.clone());
        } else {
            reply.push(text!("Try again, or type `hint` or `show`.").into());
        }
        Ok(reply)
    }

    pub fn attempt(&self) -> Option<FirstAnswer> {
        let mistake = self.first_mistake.map(String::from);
        Some(FirstAnswer {
            skill: self.skill?,
            question: self.short.identity,
            is_right: self.is_right_at_once?,
            mistake,
        })
    }
}
