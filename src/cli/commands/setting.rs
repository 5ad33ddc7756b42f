//! `practice --out`: a set of files for a class.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::argument::read_file;
use crate::app::setting::{FORM, RECORD, Setting};
use crate::app::{File, Format, json};
use crate::cli::args::Practice;
use crate::cli::files::{is_dash, search};
use crate::cli::output::Output;
use crate::cli::progress;
use crate::document::{Block, Tone, text};
use crate::error::{Error, Result};
use crate::input::source::Limit;
use crate::input::table::List;
use crate::words::counted;

pub fn run(arguments: &Practice, folder: &Path, seed: u64, mut output: Output) -> Result<()> {
    if is_dash(folder) {
        return Err(Error::new(
            "--out writes a folder of files, which cannot go to standard output",
            "Name a folder, as in --out class.",
        ));
    }
    let setting = Setting {
        seed,
        level: arguments.level,
        count: arguments.count.unwrap_or(1),
        question: arguments
            .from
            .as_deref()
            .map(|it| read_file(it, Limit::WORKSHEET))
            .transpose()?,
        roster: arguments.roster.as_deref().map(|it| read_file(it, List::LIMIT)).transpose()?,
        avoided: earlier_keys(&arguments.avoid)?,
        format: match output.format {
            Format::Markdown | Format::Latex => output.format,
            _ => Format::Html,
        },
        style: output.style,
        options: output.options,
    };
    let set = progress::during(|phase| {
        phase("Writing the exercises");
        setting.run()
    })?;
    output.files.create_all(folder, &set.files)?;

    let path = |name: &str| folder.join(name).display().to_string();
    let (forms, what_forms_are) = match setting.roster {
        Some(_) => (FORM, text!("One page for the class: each student types their id")),
        None => ("forms", text!("Pages to hand out, which students fill in and save")),
    };
    if output.format == Format::Json {
        output.echo_notes(&set.notes);
        let [sheets, keys, forms] = ["sheets", "keys", forms].map(path);
        let object = json!({
            "seed": seed, "count": set.count, "sheets": sheets, "keys": keys, "forms": forms
        });
        return output.write(&json::line(object));
    }
    let lead = if set.is_shared {
        text!("Wrote one exercise for the whole class.")
    } else {
        let exercises = counted(set.count, &format!("{} exercise", setting.level.name()));
        text!("Wrote {exercises} from seed {seed}.", exercises, seed = seed.to_string())
    };
    let page = |name: &str| path(&format!("{name}.{}", setting.format.extension()));
    let contents = vec![
        (path(forms), what_forms_are),
        (path("sheets"), text!("Or blank worksheets, to fill in with a text editor")),
        (page("exercises"), text!("The exercises to print, with room to work")),
        (path("keys"), text!("For you alone: the keys, for `check --keys`")),
        (page("solutions"), text!("For you alone: the worked solutions")),
        (path(RECORD), text!("For you alone: what this set was made from")),
    ];
    let mut summary = vec![lead.into(), Block::Commands(contents)];
    summary.extend(set.notes.into_iter().map(|note| Block::Verdict(Tone::Caution, note)));
    let summary = output.rendered_blocks(&summary);
    output.write(&summary)
}

/// Each folder is a set, or the keys of one.
fn earlier_keys(folders: &[PathBuf]) -> Result<Vec<File>> {
    let mut keys = Vec::new();
    for folder in folders {
        let inner = folder.join("keys");
        let mut paths = search::listing(if inner.is_dir() { &inner } else { folder })?;
        paths.retain(|path| search::is_worksheet(path));
        if paths.is_empty() {
            let remedy = "Name the folder that `practice --out` wrote.";
            return Err(Error::new("there is no key in it", remedy).at(folder.display()));
        }
        for path in paths {
            keys.push(read_file(&path, Limit::WORKSHEET)?);
        }
    }
    Ok(keys)
}
