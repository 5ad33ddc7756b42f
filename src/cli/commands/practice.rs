//! `practice`: a dialogue or a puzzle.

use std::io::{self, BufRead, IsTerminal, Read};

use serde_json::json;

use crate::app::json;
use crate::cli::args::{Format, Practice};
use crate::cli::files::print;
use crate::cli::output::Output;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::practice::{Exercise, Progress, Session, Spot};
use crate::render::printable;
use crate::report::exercise::{self, Coach};

const LONGEST_REPLY: u64 = 1 << 16;

pub fn run(arguments: &Practice, output: Output) -> Result<()> {
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    if let Some(folder) = &arguments.out {
        return super::setting::run(arguments, folder, seed, output);
    }
    let exercise = Exercise::new(seed, arguments.level);
    let coach = Coach::new(&exercise)?;
    let spot = arguments.spot.then(|| Spot::plant(&exercise)).transpose()?;
    match (spot, output.format) {
        (Some(spot), _) if output.is_plain_stdout() => {
            find_the_mistake(&coach, &spot, &exercise, &output)
        }
        (None, _) if output.is_plain_stdout() => {
            work_through(&coach, Session::new(&exercise), &output)
        }
        (spot, Format::Json) => {
            let mut results = coach.results();
            results.findings.extend(spot.map(|spot| spot.slip));
            let mut object = json::results(&results);
            object["seed"] = json!(seed);
            object["data"] = json!(exercise.data.each_row().collect::<Vec<_>>());
            output.write(&json::line(object))
        }
        (Some(spot), _) => {
            let answer = Document::new("The answer", exercise::spot_answer(&spot), []);
            output.show_with_answer(coach.spot_puzzle(&spot), answer)
        }
        (None, _) => {
            let (question, solution) = coach.pages();
            output.show_with_answer(question, solution)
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

fn work_through(coach: &Coach, mut session: Session, output: &Output) -> Result<()> {
    print(&output.rendered(&[coach.introduction()], Format::Text))?;
    let (mut asked, mut rows) = (None, String::new());
    while let Some(step) = session.step() {
        if asked.replace(step) != Some(step) {
            output.say(&coach.question(step))?;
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
                output.say(&coach.working(step))?;
            }
            Reply::Skip => session.finish(step, Progress::Skipped),
            Reply::Quit => break,
        }
    }
    print(&format!("\n{}", output.rendered(&[coach.summary(&session.finished)], Format::Text)))
}

fn find_the_mistake(
    coach: &Coach,
    spot: &Spot,
    exercise: &Exercise,
    output: &Output,
) -> Result<()> {
    print(&output.rendered(&[coach.spot_puzzle(spot)], Format::Text))?;
    output.say(&exercise::spot_question(spot))?;
    let is_revealed = loop {
        match ask("> ")? {
            Reply::Answer(line) => {
                let guess = spot.position_of(&line);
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
    output.say(&[answer, vec![exercise::repeat(exercise.command() + " --spot")]].concat())
}
