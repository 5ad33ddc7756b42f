//! The ready-made steps from which a lesson on any problem is put together.

use super::script::Script;
use super::topic::Topic;
use crate::document::{Block, Step, Text};
use crate::error::{Error, Result};
use crate::pca::Settings;
use crate::working::steps::{coefficients, conventions, elimination};

const STEPS: &str = include_str!("../../lessons/parts/steps.md");

/// The step that is headed `## Title {#name}` in a text, with no other step worked out.
pub fn section(text: &str, name: &str, script: &Script) -> Result<Step> {
    let mark = format!("{{#{name}}}");
    let is_named = |section: &&str| section.lines().next().is_some_and(|it| it.ends_with(&mark));
    let section = text.split("\n## ").find(is_named).unwrap_or_default();
    let step = script.document(&format!("## {section}"))?.steps.pop();
    let step = step.filter(|step| !step.title.is_empty());
    step.ok_or_else(|| Error::new(format!("no step is named {name}"), "Please report this."))
}

pub struct Parts<'a> {
    script: Script<'a>,
}

impl<'a> Parts<'a> {
    pub fn about(topic: Topic<'a>) -> Self {
        let mut script = Script::new(topic.problem.style);
        script.add("", Ok(topic));
        Self { script }
    }

    pub fn has(name: &str) -> bool {
        STEPS.contains(&format!("{{#{name}}}"))
    }

    pub fn topic(&self) -> Result<&Topic<'a>> {
        self.script.topic("")
    }

    pub fn step(&self, name: &str) -> Result<Step> {
        section(STEPS, name, &self.script)
    }

    pub fn steps(&self, names: &[&str]) -> Result<Vec<Step>> {
        names.iter().map(|name| self.step(name)).collect()
    }

    /// The choices behind the results, and how they are rounded.
    pub fn conventions(&self, settings: Option<Settings>) -> Result<Block> {
        let mut sentences = vec![conventions(settings)];
        for block in self.step("rounding")?.blocks {
            if let Block::Prose(text) = block {
                sentences.push(text);
            }
        }
        Ok(Text::joined(sentences, " ").into())
    }

    /// The steps that find the eigenpairs, by the method that suits the size of the matrix.
    /// The solver's own work is left out, unless it `shows_sweeps`.
    pub fn eigenpairs(&self, shows_sweeps: bool) -> Result<Vec<Step>> {
        let Some(spectrum) = self.topic()?.spectrum() else { return Ok(Vec::new()) };
        let by_hand: &[&str] = match spectrum.size() {
            1 => return self.steps(&["one_by_one"]),
            2 if spectrum.quadratic().is_some() => {
                return self.steps(&["quadratic", "both_vectors", "checks"]);
            }
            3 if coefficients::can_multiply_out(spectrum) => match elimination::exactly(spectrum) {
                Some(_) => &["cubic", "exact_vectors"],
                None => &["cubic"],
            },
            _ => &[],
        };
        let by_solver: &[&str] = match spectrum.size() {
            _ if !shows_sweeps => &["solved"],
            2 | 3 => &["rotations", "eigenpairs"],
            _ => &["sweeps", "eigenpairs"],
        };
        self.steps(&[by_hand, by_solver].concat())
    }
}
