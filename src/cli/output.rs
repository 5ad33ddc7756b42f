//! Where a result goes, and in what form.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::args::{Display, Format, When};
use super::files::{ClaimedFile, Files, is_dash, print};
use super::presenter;
use super::status::to_stderr;
use crate::app::Kind;
use crate::document::{Block, Document, Step, Text, linear};
use crate::error::{Error, Result};
use crate::lists::CollectVec;
use crate::render::{Charset, Colouring, RenderOptions, terminal};
use crate::working::{Arithmetic, Detail, Listing, WorkingStyle};

/// What a command will read and write, besides its report.
#[derive(Default)]
pub struct Plan<'a> {
    pub inputs: Vec<PathBuf>,
    pub spreadsheets: Vec<(&'a Path, Kind)>,
    /// Whether the result is one figure, which alone can be an SVG.
    pub is_figure: bool,
    /// Whether the result is a worksheet, which has only one format.
    pub is_template: bool,
}

pub struct Output {
    pub format: Format,
    pub style: WorkingStyle,
    pub options: RenderOptions,
    step: Option<usize>,
    destination: Sink,
    pub files: Files,
    /// Where the command's CSV files go.
    spreadsheets: Vec<(ClaimedFile, Kind)>,
}

enum Sink {
    Stdout,
    File(ClaimedFile),
    Presenter,
    /// Standard output holds the spreadsheet instead.
    Nowhere,
}

impl Output {
    /// Fails, before any work is done, if a write would lose a file.
    pub fn new(display: Display, plan: Plan) -> Result<Self> {
        let mut files = Files::reading(&plan.inputs)?;
        files.is_forced = display.force;
        let mut spreadsheets = Vec::new();
        for (path, kind) in &plan.spreadsheets {
            spreadsheets.push((files.claim(path, kind)?, kind.clone()));
        }
        let format = match (display.format, &display.output) {
            _ if plan.is_template => Ok(Format::Text),
            (Some(format), _) => Ok(format),
            (None, Some(path)) => format_of(path),
            (None, None) => Ok(Format::Text),
        };
        let kind = match format {
            Ok(format) if !plan.is_template => Kind::Report(format),
            _ => Kind::Template,
        };
        // That a file would be lost matters more than that its extension is unknown.
        let destination = destination(&display, &plan, &kind, &mut files)?;
        let format = format?;
        if format == Format::Svg && !plan.is_figure {
            let remedy = "Choose one with explain --plot: scree, scores, biplot or circle.";
            return Err(Error::new("an SVG holds one figure", remedy));
        }
        if format == Format::Json && plan.is_figure {
            return Err(Error::new(
                "JSON holds no figure",
                "Leave out --plot, or save it as .svg.",
            ));
        }
        let on_terminal = !matches!(destination, Sink::File(_)) && io::stdout().is_terminal();
        if display.present && !on_terminal {
            return Err(Error::new(
                "--present needs a terminal, and the output is not one",
                "Run it in a terminal, or make slides with --output slides.html.",
            ));
        }

        let setting = |name: &str| std::env::var_os(name).unwrap_or_default();
        let welcomes_colour =
            on_terminal && setting("NO_COLOR").is_empty() && setting("TERM") != "dumb";
        let coloured = format == Format::Text
            && (display.color == When::Always || (display.color == When::Auto && welcomes_colour));
        if coloured {
            terminal::prepare_colour();
        }
        // A Windows console prints escape codes until it is told to obey them, and the presenter
        // moves the cursor by them even with no colour.
        #[cfg(windows)]
        if coloured || display.present {
            let _ = colored::control::set_virtual_terminal(true);
        }
        let screen = on_terminal.then(|| usize::from(console::Term::stdout().size().1));
        let options = RenderOptions {
            decimals: display.digits,
            width: display.width.or(screen).unwrap_or(RenderOptions::default().width).max(8),
            charset: if display.ascii { Charset::Ascii } else { Charset::Unicode },
            colouring: if coloured { Colouring::Ansi } else { Colouring::Plain },
        };
        let style = WorkingStyle {
            arithmetic: if display.exact { Arithmetic::Exact } else { Arithmetic::Decimal },
            detail: if display.full { Detail::Full } else { Detail::Fitting },
            listing: match format {
                Format::Notebook => Listing::Runnable,
                _ if display.code => Listing::Shown,
                _ => Listing::Hidden,
            },
        };
        Ok(Self { format, style, options, step: display.step, destination, files, spreadsheets })
    }

    /// Whether the result is plain text on standard output, where a person sees it at once.
    pub fn is_plain_stdout(&self) -> bool {
        self.format == Format::Text && matches!(self.destination, Sink::Stdout)
    }

    /// Leaves every file as it was. Only a result on standard output is still written.
    pub fn write_no_files(&mut self) {
        self.spreadsheets.clear();
        if matches!(self.destination, Sink::File(_)) {
            self.destination = Sink::Nowhere;
        }
    }

    /// Writes the CSV of this kind, if it was asked for.
    pub fn write_spreadsheet(
        &mut self,
        kind: &Kind,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        match self.spreadsheets.iter().position(|(_, other)| other == kind) {
            Some(at) => self.files.write(self.spreadsheets.remove(at).0, write),
            None => Ok(()),
        }
    }

    /// The folder that links in the result start from.
    pub fn folder(&self) -> &Path {
        match &self.destination {
            Sink::File(target) => target.path.parent().unwrap_or(Path::new("")),
            _ => Path::new(""),
        }
    }

    /// Repeats notes on standard error when the result goes where nobody may read them.
    pub fn echo_notes(&self, notes: &[Text]) {
        let is_unseen = matches!(self.destination, Sink::File(_) | Sink::Nowhere);
        if self.format == Format::Json || is_unseen {
            notes.iter().for_each(|note| {
                to_stderr(&format!("note: {}", linear::plain(note, self.options.decimals)))
            });
        }
    }

    pub fn rendered(&self, documents: &[Document], format: Format) -> String {
        format.render(documents, &self.options)
    }

    /// Ends the run with these documents as its result.
    pub fn show(self, mut documents: Vec<Document>) -> Result<()> {
        if documents.is_empty() {
            return self.files.commit();
        }
        if let Some(number) = self.step {
            let most = documents.iter().map(|document| document.steps.len()).max().unwrap_or(0);
            documents = documents
                .into_iter()
                .filter_map(|document| document.only_step(number))
                .collect_vec();
            if documents.is_empty() {
                let remedy = if most == 0 {
                    "Leave --step out.".into()
                } else {
                    format!("Choose a step from 1 to {most}.")
                };
                return Err(Error::new(format!("there is no step {number}"), remedy));
            }
        }
        if matches!(self.destination, Sink::Presenter) {
            presenter::present(&documents, self.options)?;
            return self.files.commit();
        }
        let text = self.rendered(&documents, self.format);
        self.write(&text)
    }

    /// The same for a question and its answer. The presenter takes one document, so there the
    /// answer is a step.
    pub fn show_with_answer(self, question: Document, answer: Document) -> Result<()> {
        if !matches!(self.destination, Sink::Presenter) {
            return self.show(vec![question, answer]);
        }
        let answer = Step::new(answer.title, answer.opening);
        self.show(vec![Document::new(question.title, question.opening, [answer])])
    }

    /// Ends the run with this text as its result.
    pub fn write(mut self, text: &str) -> Result<()> {
        match self.destination {
            Sink::File(target) => {
                self.files.write(target, |file| file.write_all(text.as_bytes()))?
            }
            Sink::Stdout | Sink::Presenter => print(text)?,
            Sink::Nowhere => {}
        }
        self.files.commit()
    }

    /// One turn of a dialogue.
    pub fn say(&self, blocks: &[Block]) -> Result<()> {
        print(&format!("\n{}", self.rendered_blocks(blocks)))
    }

    pub fn rendered_blocks(&self, blocks: &[Block]) -> String {
        terminal::render_blocks(blocks, &self.options)
    }
}

fn destination(display: &Display, plan: &Plan, kind: &Kind, files: &mut Files) -> Result<Sink> {
    let printed = plan.spreadsheets.iter().filter(|(path, _)| is_dash(path)).count();
    if printed > 1 {
        let cause = "two CSV files would both go to standard output";
        return Err(Error::new(cause, "Name a file in place of one -."));
    }
    let named = display.output.as_deref().filter(|path| !is_dash(path));
    if let Some(path) = named {
        return files.claim(path, kind).map(Sink::File);
    }
    if printed == 0 {
        return Ok(if display.present { Sink::Presenter } else { Sink::Stdout });
    }
    if display.output.is_some() || display.format.is_some() || display.present {
        return Err(Error::new(
            "the CSV and the report would both go to standard output",
            "Send the report to a file with --output, or name a file in place of -.",
        ));
    }
    to_stderr("note: Standard output holds the CSV alone. --output FILE keeps the report.");
    Ok(Sink::Nowhere)
}

fn format_of(path: &Path) -> Result<Format> {
    let Some(extension) = path.extension() else { return Ok(Format::Text) };
    Format::named(&extension.to_string_lossy()).ok_or_else(|| {
        let remedy = "Use .txt, .md, .html, .tex, .ipynb or .json, or name one with --format. A \
                      figure saves as .svg. For a PDF, print the HTML from a browser, or run \
                      pdflatex on the .tex.";
        Error::new("the extension names no format that can be written", remedy).at(path.display())
    })
}
