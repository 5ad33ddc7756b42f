//! Shows pages on the terminal and reads the keys that turn them.

use std::io;
use std::time::{Duration, Instant};

use console::{Key, Term};

use super::keyboard::read_key;
use crate::document::{Document, Table, blocks, entries};
use crate::error::{Error, Result};
use crate::lists::CollectVec;
use crate::render::RenderOptions;
use crate::render::paging::{self, Page, Turn};
use crate::render::terminal::{Line, Style, Typesetter, paint};
use crate::words::shortened;

/// The heading, the rule under it, and the line at the foot.
const FRAME_LINES: usize = 3;
/// Two digits typed within this time are one step number.
const DIGIT_PAUSE: Duration = Duration::from_secs(1);

const ENTER_SCREEN: &str = "\x1b[?1049h\x1b[?25l";
const LEAVE_SCREEN: &str = "\x1b[?25h\x1b[?1049l";

/// The alternate screen, for as long as this lives.
struct Screen(Term);

impl Screen {
    fn enter() -> io::Result<Self> {
        // A panic's message is printed before anything is dropped, and would vanish with the
        // screen.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            let _ = Term::stdout().write_str(LEAVE_SCREEN);
            report(panic);
        }));
        let screen = Self(Term::stdout());
        screen.0.write_str(ENTER_SCREEN)?;
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            let _ = self.0.write_str(LEAVE_SCREEN);
        }
    }
}

pub fn present(documents: &[Document], options: RenderOptions) -> Result<()> {
    let public: Vec<&Document> = documents.iter().filter(|it| !it.is_private).collect_vec();
    let [document] = public[..] else {
        return Err(Error::new(
            "--present shows one worksheet at a time",
            "Name one file, or use --output report.html.",
        ));
    };
    run(document, options).map_err(|fault| {
        Error::new(
            format!("the terminal failed: {fault}"),
            "Make slides with --output slides.html instead.",
        )
    })
}

fn run(document: &Document, options: RenderOptions) -> io::Result<()> {
    let screen = Screen::enter()?;
    // A width that was the terminal's own follows it when it is resized.
    let follows_terminal = options.width == usize::from(screen.0.size().1);
    let (mut size, mut pages, mut at) = ((0, 0), Vec::<Page>::new(), 0);
    let mut digits = TypedDigits(None);
    loop {
        let (rows, columns) = (usize::from(screen.0.size().0), usize::from(screen.0.size().1));
        let options = RenderOptions {
            width: if follows_terminal { columns } else { options.width.min(columns) }.max(8),
            ..options
        };
        if size != (rows, columns) {
            let section = pages.get(at).map_or(0, |page| page.section);
            pages = paging::pages(document, &options, rows.saturating_sub(FRAME_LINES));
            (size, at) = ((rows, columns), Turn::Section(section).from(0, &pages));
        }
        screen.0.write_str(&frame(&pages[at], &footer(&pages, at), options, rows))?;

        let key = match read_key()? {
            Key::Char('?' | 'h') => {
                let help =
                    frame(&keys(options, rows), "q quits · any other key goes back", options, rows);
                screen.0.write_str(&help)?;
                Some(read_key()?).filter(|key| matches!(key, Key::CtrlC | Key::Char('q')))
            }
            key => Some(key),
        };
        let turn = match key {
            Some(Key::Char('q' | 'Q' | '\x04') | Key::Escape | Key::CtrlC) => return Ok(()),
            Some(Key::Char(digit @ '0'..='9')) => {
                Some(Turn::Section(digits.step_number(digit, document.steps.len())))
            }
            key => key.and_then(turn_for),
        };
        at = turn.map_or(at, |turn| turn.from(at, &pages));
    }
}

fn turn_for(key: Key) -> Option<Turn> {
    Some(match key {
        Key::Char(' ') | Key::Enter | Key::ArrowRight | Key::ArrowDown | Key::PageDown => {
            Turn::Next
        }
        Key::Backspace | Key::ArrowLeft | Key::ArrowUp | Key::PageUp => Turn::Back,
        Key::Home => Turn::First,
        Key::End => Turn::Last,
        Key::Char('n') => Turn::NextSection,
        Key::Char('p') => Turn::PreviousSection,
        _ => return None,
    })
}

/// The last digit typed, and when.
struct TypedDigits(Option<(usize, Instant)>);

impl TypedDigits {
    fn step_number(&mut self, typed: char, steps: usize) -> usize {
        let digit = typed as usize - '0' as usize;
        match self.0.replace((digit, Instant::now())) {
            Some((tens, when)) if when.elapsed() < DIGIT_PAUSE && 10 * tens + digit <= steps => {
                10 * tens + digit
            }
            _ => digit,
        }
    }
}

fn footer(pages: &[Page], at: usize) -> String {
    let (number, total) = pages[at].part;
    let prompt = if pages[at].asks_question {
        "Space reveals"
    } else if at + 1 == pages.len() {
        "The end"
    } else {
        "Space next"
    };
    format!("Page {number} of {total} · {prompt} · ? keys · q quit")
}

fn keys(options: RenderOptions, rows: usize) -> Page {
    let keys = [
        ("Space, Enter, Right, Down, PageDown", "Next page, or reveal"),
        ("Backspace, Left, Up, PageUp", "Previous page"),
        ("n, p", "Next or previous step"),
        ("1 to 9", "That step; 1 then 2 for step 12"),
        ("Home, End", "First or last page"),
        ("q, Esc, Ctrl-C", "Leave"),
    ];
    let table = Table::new(["Key", "Action"], keys.map(|(key, action)| entries![key, action]));
    paging::pages(
        &Document::new("Keys", blocks![table], []),
        &options,
        rows.saturating_sub(FRAME_LINES),
    )
    .swap_remove(0)
}

/// The escape codes and text that draw one whole screen.
fn frame(page: &Page, footer: &str, options: RenderOptions, rows: usize) -> String {
    let set = Typesetter(options);
    let one_line = |text: &str, style| {
        set.line(&shortened(text, options.width), style).cut(options.width).swap_remove(0)
    };
    let mut lines = vec![
        one_line(&page.heading, Style::Strong),
        one_line(&"─".repeat(options.width), Style::Faint),
    ];
    lines.extend(page.lines.iter().cloned());
    lines.resize(rows.saturating_sub(1), Line::default());
    lines.push(one_line(footer, Style::Faint));
    let painted = paint(&lines, options.colouring);
    painted.lines().zip(1..).map(|(line, row)| format!("\x1b[{row};1H\x1b[2K{line}")).collect()
}
