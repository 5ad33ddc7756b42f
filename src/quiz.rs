//! Short questions with options, from a seed. The code here works out the numbers, the right option
//! and what each misconception would give. The words are in `lessons/questions/`.

mod concepts;
mod output;
mod pictures;
mod samples;
mod sketch;
#[cfg(test)]
mod tests;

use fastrand::Rng;

use crate::document::markup::{self, Passage};
use crate::document::{Alternative, Block, Question, Text, linear, text};
use crate::error::{Error, Result};
use crate::lists::{CollectVec, StableSort};
use crate::practice::Skill;
use crate::words::checksum;
use sketch::{RIGHT, Sketch, Sketcher};

const FEWEST_OPTIONS: usize = 3;
/// Most sketches are fair at once, and the fussiest about one time in fifty.
const MOST_SKETCHES: usize = 5000;

pub struct ShortQuestion {
    pub question: Question,
    pub hint: Vec<Block>,
    /// Tells it from the other questions on its skill.
    pub identity: u32,
    /// One for each option. The right one has none.
    pub misconceptions: Vec<Option<&'static str>>,
}

/// The wording of a skill's questions, and each kind by its name there.
fn kinds(skill: Skill) -> Option<(&'static str, &'static [(&'static str, Sketcher)])> {
    match skill {
        Skill::Output => Some((include_str!("../lessons/questions/output.md"), output::KINDS)),
        Skill::Plots => Some((include_str!("../lessons/questions/plots.md"), pictures::KINDS)),
        Skill::Concepts => {
            Some((include_str!("../lessons/questions/concepts.md"), concepts::KINDS))
        }
        _ => None,
    }
}

impl ShortQuestion {
    /// Seeds in a row go through the kinds. There is none for a skill that is drilled.
    pub fn new(skill: Skill, seed: u64) -> Option<Result<Self>> {
        Self::of_kind(skill, seed, seed)
    }

    pub fn of_kind(skill: Skill, kind: u64, seed: u64) -> Option<Result<Self>> {
        let (wording, kinds) = kinds(skill)?;
        let (name, sketcher) = kinds[(kind % kinds.len() as u64) as usize];
        let mut random = Rng::with_seed(seed);
        let sketch = (0..MOST_SKETCHES).find_map(|_| fair(sketcher(&mut random)?, &mut random));
        let sketch =
            sketch.ok_or_else(|| Error::new("no fair question was found", "Try another seed."));
        Some(sketch.and_then(|sketch| Self::worded(&sketch, wording, name, seed)))
    }

    fn worded(sketch: &Sketch, wording: &str, name: &str, seed: u64) -> Result<Self> {
        let start = format!("{name}\n");
        let section = wording.split("\n## ").find_map(|section| section.strip_prefix(&start));
        let passage = Passage::chosen(section.unwrap_or_default(), sketch)?;
        let blocks = markup::document(&passage, sketch)?.opening;
        let is_heading = |block: &Block| matches!(block, Block::Subheading(_));
        let under = |heading: &str| -> Vec<Block> {
            let is_it = |block: &&Block| matches!(block, Block::Subheading(it) if &**it == heading);
            let rest = blocks.iter().skip_while(|block| !is_it(block)).skip(1);
            rest.take_while(|block| !is_heading(block)).cloned().collect_vec()
        };
        let prompt = blocks.iter().take_while(|block| !is_heading(block)).cloned().collect_vec();
        let (mut question, mut misconceptions) = (Question::new(prompt, under("Why")), Vec::new());
        for (source, label) in &sketch.options {
            let is_right = *source == RIGHT;
            let reply = match under(source).pop() {
                _ if is_right => text!("That is right."),
                Some(Block::Prose(reply)) => reply,
                _ => {
                    return Err(Error::new(
                        format!("{name} has no reply for {source}"),
                        "Add one.",
                    ));
                }
            };
            question.options.push(Alternative { label: label.clone(), is_right, reply });
            misconceptions.push((!is_right).then_some(*source));
        }
        let identity = checksum(&format!("{name} {seed}"));
        Ok(Self { question, hint: under("Hint"), identity, misconceptions })
    }

    /// One that a lesson ends with.
    pub fn of_lesson(question: Question) -> Self {
        Self {
            misconceptions: vec![None; question.options.len()],
            hint: Vec::new(),
            identity: 0,
            question,
        }
    }
}

/// The sketch with its options shuffled, unless a misconception happens to give the right answer.
fn fair(mut sketch: Sketch, random: &mut Rng) -> Option<Sketch> {
    let plain = |label: &Text| linear::plain(label, sketch::DECIMALS);
    let mut options: Vec<(&str, Text)> = Vec::new();
    for (source, label) in sketch.options {
        match options.iter().find(|(_, other)| plain(other) == plain(&label)) {
            Some((other, _)) if [*other, source].contains(&RIGHT) => return None,
            Some(_) => {}
            None => options.push((source, label)),
        }
    }
    // The library's own shuffle draws differently in a browser.
    options.order_by_key(|_| random.u64(..));
    if sketch.has_random_names {
        options.order_by_key(|(_, label)| plain(label));
    }
    sketch.options = options;
    (sketch.options.len() >= FEWEST_OPTIONS).then_some(sketch)
}
