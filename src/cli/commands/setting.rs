//! `practice --out`: a set of files for a class.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::argument::name_of;
use crate::audit::{Audit, Verdict};
use crate::cli::args::{Format, Practice};
use crate::cli::files::is_dash;
use crate::cli::output::Output;
use crate::cli::{json, progress};
use crate::document::{Block, Text, Tone, text};
use crate::error::{Error, Result};
use crate::input::source::{Limit, Source};
use crate::input::worksheet::Question;
use crate::practice::Assignment;
use crate::render::html;
use crate::report::{assignment, form, sheets};
use crate::words::{counted, listed};
use crate::working::{Listing, Manner};

pub fn run(arguments: &Practice, folder: &Path, seed: u64, mut output: Output) -> Result<()> {
    if is_dash(folder) {
        return Err(Error::new(
            "--out writes a folder of files, which cannot go to standard output",
            "Name a folder, as in --out class.",
        ));
    }
    let (level, count) = (arguments.level, arguments.count.unwrap_or(1));
    let in_question = |error: Error| match &arguments.from {
        Some(path) => error.at(name_of(path)),
        None => error,
    };
    let read = |path| {
        Question::parse(&Source::open(path, Limit::WORKSHEET)?.read_all()?, level.variables())
    };
    let question = arguments.from.as_deref().map(read).transpose().map_err(in_question)?;

    let (files, written) = progress::during(|phase| {
        phase("Writing the exercises");
        let set = match &question {
            Some(question) => Assignment::set_from(question, seed, level, count)?,
            None => Assignment::built_in_set(seed, level, count)?,
        };
        Ok((files(&set, folder, &output)?, set.len()))
    })
    .map_err(in_question)?;
    output.create_all(&files)?;

    let shared = question.as_ref().filter(|question| question.has_numbers);
    let notes = shared.map_or(Vec::new(), |question| notes(question, count));
    let path = |name: &str| folder.join(name).display().to_string();
    if output.format == Format::Json {
        output.echo_notes(&notes);
        let [sheets, keys, forms] = ["sheets", "keys", "forms"].map(path);
        let object = json!({
            "seed": seed, "count": written, "sheets": sheets, "keys": keys, "forms": forms
        });
        return output.write(&json::line(object));
    }
    let lead = match shared {
        Some(_) => text!("Wrote one exercise for the whole class."),
        None => text!(
            "Wrote {exercises} from seed {seed}.",
            exercises = counted(written, &format!("{} exercise", level.name())),
            seed = seed.to_string()
        ),
    };
    let page = |name: &str| path(&format!("{name}.{}", page_format(&output).1));
    let contents = vec![
        (path("forms"), text!("Pages to hand out, which students fill in and save")),
        (path("sheets"), text!("Or blank worksheets, to fill in with a text editor")),
        (page("exercises"), text!("The exercises to print, with room to work")),
        (path("keys"), text!("For you alone: the keys, for `check --keys`")),
        (page("solutions"), text!("For you alone: the worked solutions")),
    ];
    let mut summary = vec![lead.into(), Block::Commands(contents)];
    summary.extend(notes.into_iter().map(|note| Block::Verdict(Tone::Caution, note)));
    let summary = output.rendered_blocks(&summary);
    output.write(&summary)
}

/// The format of the printable pages, and its extension.
fn page_format(output: &Output) -> (Format, &'static str) {
    match output.format {
        Format::Markdown => (Format::Markdown, "md"),
        Format::Latex => (Format::Latex, "tex"),
        _ => (Format::Html, "html"),
    }
}

fn files(set: &[Assignment], folder: &Path, output: &Output) -> Result<Vec<(PathBuf, String)>> {
    let manner = Manner { listing: Listing::Hidden, ..output.manner };
    let (mut files, mut papers, mut solutions) = (Vec::new(), Vec::new(), Vec::new());
    for (each, number) in set.iter().zip(1_usize..) {
        let problem = assignment::solved(&each.given, manner)?;
        let name = format!("exercise-{number:0width$}", width = set.len().to_string().len().max(2));
        let path =
            |kind: &str, extension: &str| folder.join(kind).join(&name).with_extension(extension);
        files.push((path("sheets", "toml"), sheets::blank(each)));
        let page = html::form::render(&form::form(each), &name, output.options.decimals);
        files.push((path("forms", "html"), page));
        files.push((path("keys", "toml"), sheets::key(each, &problem)?));
        papers.push(assignment::paper(each));
        solutions.push(assignment::solution_page(each, &problem));
    }
    let (format, extension) = page_format(output);
    for (name, pages) in [("exercises", papers), ("solutions", solutions)] {
        files.push((folder.join(name).with_extension(extension), output.rendered(&pages, format)));
    }
    Ok(files)
}

/// What an instructor should know about a question that brings its own numbers.
fn notes(question: &Question, count: usize) -> Vec<Text> {
    let unused = (count > 1).then(|| {
        text!(
            "The question has its own numbers, so `--count` is not used. Remove them to give each \
             student their own."
        )
    });
    let audit = Audit::of(&question.sheet).ok();
    let slips: Vec<String> = audit
        .iter()
        .flat_map(|audit| audit.with_verdict(Verdict::Slip))
        .map(|slip| slip.key())
        .collect();
    let doubted = (!slips.is_empty()).then(|| {
        text!(
            "Your own answer to {} is not what we compute, and the key holds ours. Run `check` on \
             the question to see why.",
            listed(slips)
        )
    });
    unused.into_iter().chain(doubted).collect()
}
