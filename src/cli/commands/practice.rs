//! `practice`: a dialogue, a puzzle, or a set of files for a class.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;

use serde_json::json;

use crate::cli::args::{Format, Practice};
use crate::cli::files::{is_dash, print};
use crate::cli::output::Output;
use crate::cli::{json, progress};
use crate::document::{Block, Document, text};
use crate::error::{Error, Result};
use crate::practice::{Exercise, Level, Progress, Session, Spot, class_set};
use crate::render::printable;
use crate::report::exercise::{self, Tutor};
use crate::words::counted;

const LONGEST_REPLY: u64 = 1 << 16;

pub fn run(arguments: &Practice, output: Output) -> Result<()> {
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    if let Some(folder) = &arguments.out {
        return write_set(folder, seed, arguments.level, arguments.count.unwrap_or(1), output);
    }
    let exercise = Exercise::new(seed, arguments.level);
    let tutor = Tutor::new(&exercise)?;
    let spot = arguments.spot.then(|| Spot::plant(&exercise)).transpose()?;
    match (spot, output.format) {
        (Some(spot), _) if output.is_plain_stdout() => find_the_mistake(&tutor, &spot, &output),
        (None, _) if output.is_plain_stdout() => {
            work_through(&tutor, Session::new(&exercise), &output)
        }
        (spot, Format::Json) => {
            let mut results = tutor.results();
            results.findings.extend(spot.map(|spot| spot.slip));
            let mut object = json::results(&results);
            object["seed"] = json!(seed);
            object["data"] = json!(exercise.data.each_row().collect::<Vec<_>>());
            output.write(&json::line(object))
        }
        (Some(spot), _) => output.show(vec![
            tutor.spot_puzzle(&spot),
            Document::new("The answer", exercise::spot_answer(&spot), []),
        ]),
        (None, _) => {
            output.show(vec![tutor.question_page("Exercise"), tutor.solution_page("Exercise")])
        }
    }
}

/// What was typed at a prompt. The end of input counts as quitting.
enum Reply {
    Answer(String),
    Hint,
    Show,
    Skip,
    Quit,
}

fn ask(prompt: &str) -> Result<Reply> {
    loop {
        print(prompt)?;
        let mut bytes = Vec::new();
        let read = io::stdin().lock().take(LONGEST_REPLY).read_until(b'\n', &mut bytes);
        let count = read.map_err(|fault| {
            Error::new(
                format!("cannot read the answer: {fault}"),
                "Type the answers, or pipe them in.",
            )
        })?;
        if count as u64 == LONGEST_REPLY {
            return Err(Error::new(
                "an answer is longer than the limit of 64 KB",
                "Give one answer to a line.",
            ));
        }
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}').trim();
        // A terminal echoes what is typed; a pipe does not.
        if count == 0 || !io::stdin().is_terminal() {
            print(&format!("{}\n", printable(line)))?;
        }
        return Ok(match line.to_lowercase().as_str() {
            "" if count > 0 => continue,
            "" | "quit" | "q" | "exit" => Reply::Quit,
            "hint" | "help" | "?" => Reply::Hint,
            "show" => Reply::Show,
            "skip" => Reply::Skip,
            _ => Reply::Answer(line.to_string()),
        });
    }
}

fn work_through(tutor: &Tutor, mut session: Session, output: &Output) -> Result<()> {
    print(&output.rendered(&[tutor.introduction()], Format::Text))?;
    let (mut asked, mut rows) = (None, String::new());
    while let Some(step) = session.step() {
        if asked.replace(step) != Some(step) {
            output.say(&tutor.question(step))?;
        }
        let earlier_rows = std::mem::take(&mut rows);
        match ask(if earlier_rows.is_empty() { "> " } else { "next row> " })? {
            Reply::Answer(line) => {
                // A whole matrix on one line starts afresh.
                let typed = if line.contains(';') { line } else { earlier_rows + &line };
                if session.awaits_more_rows(&typed) {
                    rows = typed + "\n";
                } else {
                    output.say(&session.submit(step, &typed).map_or_else(
                        |error| exercise::typo(&error),
                        |finding| exercise::feedback(&finding),
                    ))?;
                }
            }
            Reply::Hint => {
                session.take_hint();
                output.say(&exercise::hint(step))?;
            }
            Reply::Show => {
                session.finish(step, Progress::Shown);
                output.say(&tutor.working(step))?;
            }
            Reply::Skip => session.finish(step, Progress::Skipped),
            Reply::Quit => break,
        }
    }
    print(&format!("\n{}", output.rendered(&[tutor.summary(&session.finished)], Format::Text)))
}

fn find_the_mistake(tutor: &Tutor, spot: &Spot, output: &Output) -> Result<()> {
    print(&output.rendered(&[tutor.spot_puzzle(spot)], Format::Text))?;
    output.say(&exercise::spot_question(spot))?;
    let is_revealed = loop {
        match ask("> ")? {
            Reply::Answer(line) => {
                let guess = spot.position_of(&line.to_lowercase());
                output.say(&guess.map_or_else(
                    || exercise::spot_question(spot),
                    |guess| exercise::spot_feedback(spot, guess),
                ))?;
                if guess == Some(spot.position) {
                    break true;
                }
            }
            Reply::Hint => output.say(&exercise::spot_hint(spot))?,
            Reply::Show => break true,
            Reply::Skip | Reply::Quit => break false,
        }
    };
    let answer = if is_revealed { exercise::spot_answer(spot) } else { Vec::new() };
    output.say(&[answer, vec![exercise::repeat(tutor.command() + " --spot")]].concat())
}

fn write_set(
    folder: &Path,
    seed: u64,
    level: Level,
    count: usize,
    mut output: Output,
) -> Result<()> {
    if is_dash(folder) {
        return Err(Error::new(
            "--out writes a folder of files, which cannot go to standard output",
            "Name a folder, as in --out class.",
        ));
    }
    let (format, extension) = if output.format == Format::Markdown {
        (Format::Markdown, "md")
    } else {
        (Format::Html, "html")
    };
    let pages = ["exercises", "solutions"].map(|name| folder.join(name).with_extension(extension));
    progress::during(|phase| {
        phase("Writing the exercises");
        let set = class_set(seed, level, count)?;
        let (mut written, mut questions, mut solutions) = (Vec::new(), Vec::new(), Vec::new());
        for (exercise, number) in set.iter().zip(1_usize..) {
            let (tutor, title) = (Tutor::new(exercise)?, format!("Exercise {number}"));
            let name =
                format!("exercise-{number:0width$}.toml", width = count.to_string().len().max(2));
            written.push((folder.join("sheets").join(&name), tutor.blank_sheet(&title)));
            written.push((folder.join("keys").join(&name), tutor.key_sheet(&title)));
            questions.push(tutor.question_page(&title));
            solutions.push(tutor.solution_page(&title));
        }
        written.extend(
            pages
                .iter()
                .cloned()
                .zip([questions, solutions].map(|documents| output.rendered(&documents, format))),
        );
        output.create_all(&written)
    })?;

    let path = |name: &str| folder.join(name).display().to_string();
    if output.format == Format::Json {
        return output.write(&json::line(
            json!({ "seed": seed, "count": count, "sheets": path("sheets"), "keys": path("keys") }),
        ));
    }
    let contents = vec![
        (path("sheets"), text!("Blank worksheets to hand out")),
        (path("keys"), text!("Their keys, for `check --keys`")),
        (pages[0].display().to_string(), text!("The exercises, one to a page")),
        (pages[1].display().to_string(), text!("Their worked solutions")),
    ];
    let lead = text!(
        "Wrote {} from seed {}.",
        counted(count, &format!("{} exercise", level.name())),
        seed.to_string()
    );
    let summary = output.rendered_blocks(&[lead.into(), Block::Commands(contents)]);
    output.write(&summary)
}
