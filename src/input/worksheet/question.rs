//! An instructor's question: a worksheet that may leave its data to be drawn, and whose `[given]`
//! and `[marking]` are passed on as they were typed.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::entry::{TomlEntry, TomlFile, standard_spelling};
use super::keys::RESULT_KEYS;
use super::{Given, Worksheet, reader, syntax};
use crate::error::{Error, Result};
use crate::input::source::{Limit, with_plain_line_ends};
use crate::lists::CollectVec;
use crate::quantity::Quantity;
use crate::words::grouped;

const MOST_LINES: usize = 1000;

pub struct SetQuestion {
    /// If the data is to be drawn, this holds a stand-in for it.
    pub sheet: Worksheet,
    pub has_numbers: bool,
    /// The bodies of the two tables, as TOML with no comments.
    pub given_lines: String,
    pub marking_lines: String,
}

impl SetQuestion {
    /// `variables` is the width of the data that will be drawn, if the file gives none.
    pub fn parse(text: &str, variables: usize) -> Result<Self> {
        let mut question = Self::as_typed(text, variables)?;
        question.given_lines = question.without_remarks(variables)?;
        Ok(question)
    }

    /// `[given]` goes to the students, so every line or comment goes that the problem can do without.
    fn without_remarks(&self, variables: usize) -> Result<String> {
        let mut lines: Vec<String> =
            self.given_lines.lines().map(|it| format!("{it}\n")).collect_vec();
        if lines.len() > MOST_LINES {
            let cause = format!("[given] has more than the limit of {} lines", grouped(MOST_LINES));
            return Err(Error::new(cause, "Remove what is not data."));
        }
        let problem = |lines: &[String]| {
            let question =
                Self::as_typed(&format!("[given]\n{}", lines.concat()), variables).ok()?;
            Some(Given { notes: Vec::new(), ..question.sheet.given })
        };
        let whole = problem(&lines);
        for at in 0..lines.len() {
            for shorter in shortenings(&lines[at]) {
                let line = std::mem::replace(&mut lines[at], shorter);
                if whole.is_some() && problem(&lines) == whole {
                    break;
                }
                lines[at] = line;
            }
        }
        Ok(lines.concat())
    }

    fn as_typed(text: &str, variables: usize) -> Result<Self> {
        Limit::WORKSHEET.admit(text.len() as u64)?;
        let text = with_plain_line_ends(text.trim_start_matches('\u{feff}'));
        let (source, spoilt) = syntax::repaired(&text)?;
        let mut root = DeTable::parse_recoverable(&source).0.into_inner();

        let file = TomlFile::new(&source);
        let table = |name: &str| {
            let found = file.entries(&root).into_iter().find(|entry| entry.key == name);
            found.map_or(Ok(Vec::new()), |entry| entry.children())
        };
        let (given, marking) = (table("given")?, table("marking")?);
        let has_numbers = given.iter().any(|entry| {
            ["data", "matrix"].contains(&&*entry.key) || RESULT_KEYS.contains(&&*entry.key)
        });
        let (given_lines, marking_lines) =
            (as_typed(&given, "", &source), as_typed(&marking, "", &source));
        if !has_numbers {
            add_stand_in(&mut root, variables);
        }
        let sheet = reader::read_root(&source, &root, &spoilt)?;
        let is_asked = |step: Quantity| match step.choice() {
            Some(place) => place < sheet.choices.len(),
            None => sheet.answers.iter().any(|answer| answer.quantity == step),
        };
        if let Some((step, _)) = sheet.marking.clone()?.weights.iter().find(|it| !is_asked(it.0)) {
            return Err(Error::new(
                format!("[marking] gives {step} a weight, but the question does not ask for it"),
                format!("Add {step} = \"\" under [answers], or remove its weight."),
            ));
        }
        Ok(Self { sheet, has_numbers, given_lines, marking_lines })
    }
}

/// The line with nothing left, and then without each thing that may be a comment.
fn shortenings(line: &str) -> Vec<String> {
    let ending = &line[line.trim_end().trim_end_matches(['"', '\'']).len()..];
    let mut shorter = Vec::new();
    if line.contains(|c: char| c.is_alphabetic() || c == '#') {
        shorter.push(String::new());
    }
    for mark in ["#", "//", "%"] {
        for (at, _) in line.match_indices(mark).take(2) {
            let kept = line[..at].trim_end();
            shorter.extend([format!("{kept}\n"), format!("{kept}{ending}")]);
        }
    }
    shorter
}

/// A line for each value, with dotted keys for those inside a table.
fn as_typed(entries: &[TomlEntry], prefix: &str, source: &str) -> String {
    let line = |entry: &TomlEntry| match entry.children() {
        Ok(children) => as_typed(&children, &format!("{prefix}{}.", entry.key), source),
        Err(_) => match entry.value.get_ref().as_str().filter(|text| text.contains('\n')) {
            // Line ends that were typed as escapes would hide a comment within a line.
            Some(text) if !source[entry.value.span()].contains('\n') && !text.contains("'''") => {
                format!("{prefix}{} = '''\n{text}'''\n", entry.key)
            }
            _ => format!("{prefix}{} = {}\n", entry.key, &source[entry.value.span()]),
        },
    };
    entries.iter().map(line).collect()
}

/// A square table, so that the other keys can be checked whichever way round it is read.
fn add_stand_in(root: &mut DeTable, variables: usize) {
    let nowhere = || 0..0;
    let name = root.keys().find(|key| standard_spelling(key.get_ref()) == "given").cloned();
    let name = name.unwrap_or_else(|| Spanned::new(nowhere(), "given".into()));
    let given = root.entry(name).or_insert(Spanned::new(nowhere(), DeValue::Table(DeTable::new())));
    if let DeValue::Table(given) = given.get_mut() {
        let rows = vec![vec!["1"; variables].join(" "); variables].join("; ");
        let data = Spanned::new(nowhere(), DeValue::String(rows.into()));
        given.insert(Spanned::new(nowhere(), "data".into()), data);
    }
}
