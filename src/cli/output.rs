//! Where a result goes, and in what form.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::args::{Display, Format, When};
use super::files::{Pending, unwritable};
use super::presenter;
use crate::document::{Block, Document, Text};
use crate::error::{Error, Result};
use crate::render::{self, Charset, Colouring, Options, html, markdown, terminal};
use crate::working::{Arithmetic, Detail, Manner};

pub struct Output {
    pub format: Format,
    pub manner: Manner,
    pub options: Options,
    step: Option<usize>,
    destination: Destination,
    /// Files that are complete, and take their places once the whole run has succeeded.
    pending: Vec<Pending>,
    /// Files that this run reads, and so must not write.
    inputs: Vec<PathBuf>,
}

#[derive(PartialEq)]
enum Destination {
    Stdout,
    File(PathBuf),
    Presenter,
}

impl Output {
    /// `fixed` is the format of a command that has only one.
    pub fn new(display: Display, fixed: Option<Format>) -> Result<Self> {
        let destination = match display.output.filter(|path| path != Path::new("-")) {
            Some(path) => Destination::File(path),
            None if display.present => Destination::Presenter,
            None => Destination::Stdout,
        };
        let on_terminal =
            !matches!(destination, Destination::File(_)) && io::stdout().is_terminal();
        if destination == Destination::Presenter && !on_terminal {
            return Err(Error::new(
                "--present needs a terminal, and the output is not one",
                "Run it in a terminal, or make slides with --output slides.html.",
            ));
        }
        let format = match (fixed.or(display.format), &destination) {
            (Some(format), _) => format,
            (None, Destination::File(path)) => format_of(path)?,
            (None, _) => Format::Text,
        };

        let setting = |name: &str| std::env::var_os(name).unwrap_or_default();
        let welcomes_colour =
            on_terminal && setting("NO_COLOR").is_empty() && setting("TERM") != "dumb";
        let coloured = format == Format::Text
            && (display.color == When::Always || (display.color == When::Auto && welcomes_colour));
        if coloured {
            terminal::prepare_colour();
        }
        let screen = on_terminal.then(|| usize::from(console::Term::stdout().size().1));
        let options = Options {
            decimals: display.digits,
            width: display.width.or(screen).unwrap_or(Options::default().width).max(8),
            charset: if display.ascii { Charset::Ascii } else { Charset::Unicode },
            colouring: if coloured { Colouring::Ansi } else { Colouring::Plain },
        };
        let manner = Manner {
            arithmetic: if display.exact { Arithmetic::Exact } else { Arithmetic::Decimal },
            detail: if display.full { Detail::Full } else { Detail::Fitting },
        };
        Ok(Self {
            format,
            manner,
            options,
            step: display.step,
            destination,
            pending: Vec::new(),
            inputs: Vec::new(),
        })
    }

    /// Whether the result is plain text on standard output, where a person sees it at once.
    pub fn is_plain_stdout(&self) -> bool {
        self.format == Format::Text && self.destination == Destination::Stdout
    }

    pub fn is_to_file(&self) -> bool {
        matches!(self.destination, Destination::File(_))
    }

    pub fn will_read<'a>(&mut self, paths: impl IntoIterator<Item = &'a PathBuf>) {
        self.inputs.extend(paths.into_iter().cloned());
    }

    /// Writes a file under a temporary name. It replaces `path` only when the run finishes.
    pub fn stage(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let target = path.canonicalize().ok().filter(|target| target.is_file());
        let is_input =
            target.is_some() && self.inputs.iter().any(|input| input.canonicalize().ok() == target);
        if is_input || self.pending.iter().any(|other| other.path == path) {
            return Err(Error::new(
                "this run already uses that file, and would overwrite it",
                "Write to another name.",
            )
            .at(path.display()));
        }
        self.pending.push(Pending::write(path, write)?);
        Ok(())
    }

    /// Repeats notes on standard error when the result goes where nobody may read them.
    pub fn echo_notes(&self, notes: &[Text]) {
        if self.format == Format::Json || self.is_to_file() {
            notes.iter().for_each(|note| {
                super::to_stderr(&format!("note: {}", render::plain(note, self.options.decimals)))
            });
        }
    }

    pub fn rendered(&self, documents: &[Document], format: Format) -> String {
        match format {
            Format::Markdown => markdown::render(documents, &self.options),
            Format::Html => html::render(documents, self.options.decimals),
            Format::Text | Format::Json => terminal::render(documents, &self.options),
        }
    }

    /// Ends the run with these documents as its result.
    pub fn show(self, mut documents: Vec<Document>) -> Result<()> {
        if let Some(number) = self.step {
            let most = documents.iter().map(|document| document.steps.len()).max().unwrap_or(0);
            documents =
                documents.into_iter().filter_map(|document| document.only_step(number)).collect();
            if documents.is_empty() {
                let remedy = if most == 0 {
                    "Leave --step out.".into()
                } else {
                    format!("Choose a step from 1 to {most}.")
                };
                return Err(Error::new(format!("there is no step {number}"), remedy));
            }
        }
        if self.destination == Destination::Presenter {
            presenter::present(&documents, self.options)?;
            return self.finish();
        }
        let text = self.rendered(&documents, self.format);
        self.write(&text)
    }

    /// Ends the run with this text as its result.
    pub fn write(mut self, text: &str) -> Result<()> {
        match std::mem::replace(&mut self.destination, Destination::Stdout) {
            Destination::File(path) => self.stage(&path, |file| file.write_all(text.as_bytes()))?,
            _ => print(text)?,
        }
        self.finish()
    }

    /// Ends the run by putting the staged files in their places.
    pub fn finish(self) -> Result<()> {
        self.pending.into_iter().try_for_each(Pending::commit)
    }

    /// One turn of a dialogue.
    pub fn say(&self, blocks: &[Block]) -> Result<()> {
        print(&format!("\n{}", self.rendered_blocks(blocks)))
    }

    pub fn rendered_blocks(&self, blocks: &[Block]) -> String {
        terminal::render_blocks(blocks, &self.options)
    }
}

/// A reader that has stopped listening, as `head` does, is no failure.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(fault) if fault.kind() != ErrorKind::BrokenPipe => {
            Err(unwritable(&fault).at("standard output"))
        }
        _ => Ok(()),
    }
}

fn format_of(path: &Path) -> Result<Format> {
    let Some(extension) = path.extension() else { return Ok(Format::Text) };
    Format::from_str(&extension.to_string_lossy(), true).map_err(|_| {
        let remedy = "Use .txt, .md, .html or .json, or name one with --format. For a PDF, print \
                      the HTML from a browser.";
        Error::new("the extension names no format that can be written", remedy).at(path.display())
    })
}
