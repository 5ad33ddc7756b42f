//! Setting: from a question and a seed, to the files of a class's exercises.

use fastrand::Rng;

use super::marking::read_roster;
use super::{File, Format};
use crate::audit::{Audit, Verdict};
use crate::course::id_key;
use crate::document::{Alternative, Block, Document, Question, Text, markup, text};
use crate::error::{Error, Result};
use crate::input::Worksheet;
use crate::input::source::{Limit, Source};
use crate::input::worksheet::{ChoiceQuestion, SetQuestion};
use crate::linalg::Matrix;
use crate::lists::CollectVec;
use crate::practice::{Assignee, Assignment, Draw, Level, Skill};
use crate::quiz::ShortQuestion;
use crate::render::{RenderOptions, html};
use crate::report::{assignment, form, sheets};
use crate::words::{listed, quoted};
use crate::working::{Listing, WorkingStyle};

/// The page for a whole class.
pub const FORM: &str = "form.html";
/// What the set was made from.
pub const RECORD: &str = "set.txt";

pub struct Setting {
    pub seed: u64,
    pub level: Level,
    pub count: usize,
    pub question: Option<File>,
    /// With one, each student has an exercise, and `count` is not used.
    pub roster: Option<File>,
    /// The keys of an earlier set, whose exercises a resit must not repeat.
    pub avoided: Vec<File>,
    /// Of the pages to print.
    pub format: Format,
    pub style: WorkingStyle,
    pub options: RenderOptions,
}

pub struct Set {
    pub files: Vec<File>,
    pub count: usize,
    /// Whether the question brought its own numbers, which the whole class shares.
    pub is_shared: bool,
    pub notes: Vec<Text>,
    /// The first exercise, as it is printed.
    pub sample: Option<Document>,
}

impl Setting {
    pub fn run(&self) -> Result<Set> {
        let assignees = self.roster.as_ref().map(assignees).transpose()?;
        let avoided: Vec<_> = self.avoided.iter().map(table_of).collect::<Result<_>>()?;
        let set = self.set_for(assignees, &avoided);
        set.map_err(|error| self.question.iter().fold(error, |error, file| error.at(&file.name)))
    }

    fn set_for(&self, assignees: Option<Vec<Assignee>>, avoided: &[Matrix<f64>]) -> Result<Set> {
        let read = |file: &File| Source::new(&file.bytes[..], Limit::WORKSHEET).read_all();
        let text = self.question.as_ref().map(read).transpose()?;
        let parse = |text: &String| SetQuestion::parse(text, self.level.variables());
        let question = text.as_ref().map(parse).transpose()?;

        let count = assignees.as_ref().map_or(self.count, Vec::len);
        let draw = Draw { seed: self.seed, level: self.level, count, avoided };
        let mut set = match &question {
            Some(question) => Assignment::set_from(question, draw)?,
            None => Assignment::built_in_set(draw)?,
        };
        if let Some(assignees) = assignees {
            let exercises = set.iter().cycle().cloned();
            set =
                exercises.zip(assignees).map(|(it, assignee)| it.given_to(assignee)).collect_vec();
        }
        let choices = question.as_ref().map_or(&[][..], |question| &question.sheet.choices);
        let mut random = Rng::with_seed(self.seed);
        // Each question is of one kind for the whole class, with numbers of each student's own.
        for choice in choices {
            let kind = u64::from(random.u32(..));
            for each in &mut set {
                each.add_choice(posed(choice, kind, u64::from(random.u32(..)))?);
            }
        }
        let mut files = self.files(&set)?;
        files.push(File::new(RECORD, self.record(text.as_deref())));
        let shared = question.as_ref().filter(|question| question.has_numbers);
        let notes = shared.map_or(Vec::new(), |question| notes(question, self.count));
        let sample = set.first().map(assignment::paper);
        Ok(Set { files, count: set.len(), is_shared: shared.is_some(), notes, sample })
    }

    fn files(&self, set: &[Assignment]) -> Result<Vec<File>> {
        let style = WorkingStyle { listing: Listing::Hidden, ..self.style };
        let (mut files, mut forms) = (Vec::new(), Vec::new());
        let (mut papers, mut solutions) = (Vec::new(), Vec::new());
        let width = set.len().to_string().len().max(2);
        for (each, number) in set.iter().zip(1_usize..) {
            let problem = assignment::solved(&each.given, style)?;
            let name = format!("exercise-{number:0width$}");
            files.push(File::new(format!("sheets/{name}.toml"), sheets::blank(each)));
            files.push(File::new(format!("keys/{name}.toml"), sheets::key(each, &problem)?));
            match self.format {
                Format::Html => papers.extend(assignment::sides(each, &lines_of_text)),
                _ => papers.push(assignment::paper(each)),
            }
            solutions.push(assignment::solution_page(each, &problem));

            let form = form::form(each, &name);
            match &each.assignee {
                Some(it) => forms.push((it.ids.iter().map(|id| id_key(id)).collect_vec(), form)),
                None => {
                    let page = html::form::render(&form, self.options.decimals);
                    files.push(File::new(format!("forms/{name}.html"), page));
                }
            }
        }
        if !forms.is_empty() {
            files
                .push(File::new(FORM, html::form::render_for_class(&forms, self.options.decimals)));
        }
        for (name, pages) in [("exercises", papers), ("solutions", solutions)] {
            let name = format!("{name}.{}", self.format.extension());
            files.push(File::new(name, self.format.render(&pages, &self.options)));
        }
        Ok(files)
    }

    fn record(&self, question: Option<&str>) -> String {
        let mut command =
            format!("pca-tutor practice --seed {} --level {}", self.seed, self.level.name());
        command += &match self.roster {
            Some(_) => " --roster LIST".into(),
            None => format!(" --count {}", self.count),
        };
        command += if self.avoided.is_empty() { "" } else { " --avoid EARLIER-SET" };
        command += question.map_or("", |_| " --from QUESTION");
        let mut record = format!(
            "# Keep this from the students. Version {} makes the same set again with:\n\
             #   {command} --out FOLDER\n",
            env!("CARGO_PKG_VERSION")
        );
        if self.roster.is_some() {
            record += "# LIST must have the same students in the same order. Each key has its student's id.\n";
        }
        if let Some(question) = question {
            record +=
                &format!("# QUESTION may be this file, since the question follows.\n\n{question}");
        }
        record
    }
}

fn lines_of_text(blocks: &[Block]) -> usize {
    let document = Document::new("", blocks.to_vec(), []);
    let text = Format::Text.render(&[document], &RenderOptions::default());
    text.trim_start().lines().count()
}

fn posed(choice: &ChoiceQuestion, kind: u64, numbers: u64) -> Result<Question> {
    match choice {
        ChoiceQuestion::Generated(topic, line) => {
            let short =
                Skill::named(topic).and_then(|skill| ShortQuestion::of_kind(skill, kind, numbers));
            let unknown = || {
                let cause = format!("{} is not a topic with options", quoted(topic));
                Error::new(cause, "Write output, plots or concepts.").on_line(*line)
            };
            Ok(short.ok_or_else(unknown)??.question)
        }
        ChoiceQuestion::Own { question, options, right } => {
            let mut posed = Question::new(markup::blocks(question), Vec::new());
            for (place, option) in options.iter().enumerate() {
                let label = match &markup::blocks(option)[..] {
                    [Block::Prose(label)] => label.clone(),
                    _ => option.into(),
                };
                posed.options.push(Alternative {
                    label,
                    is_right: place == *right,
                    reply: "".into(),
                });
            }
            Ok(posed)
        }
    }
}

fn table_of(key: &File) -> Result<Matrix<f64>> {
    let sheet =
        Worksheet::parse(&key.text(Limit::WORKSHEET)?).map_err(|error| error.at(&key.name))?;
    Ok(sheet.given.numbers().clone())
}

fn assignees(file: &File) -> Result<Vec<Assignee>> {
    let roster = read_roster(file)?;
    let ids = roster.own_ids().map_err(|error| error.at(&file.name))?;
    let names = roster.students.into_iter().map(|student| student.name);
    Ok(names.zip(ids).map(|(name, ids)| Assignee { name, ids }).collect_vec())
}

/// What an instructor should know about a question that brings its own numbers.
fn notes(question: &SetQuestion, count: usize) -> Vec<Text> {
    let mut notes = Vec::new();
    if count > 1 {
        notes.push(text!(
            "The question has its own numbers, so `--count` is not used. Remove them to give each \
             student their own."
        ));
    }
    let audit = Audit::of(&question.sheet).ok();
    let slips = audit.iter().flat_map(|audit| audit.with_verdict(Verdict::Slip));
    let slips: Vec<String> = slips.map(|slip| slip.key()).collect_vec();
    if !slips.is_empty() {
        notes.push(text!(
            "Your own answer to {} is not what we compute, and the key holds ours. Run `check` on \
             the question to see why.",
            listed(slips)
        ));
    }
    notes
}
