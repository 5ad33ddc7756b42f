//! Colour lives here and nowhere else.
//!
//! Red, green and magenta are the ANSI colours that read well on both light and dark backgrounds.

use colored::Colorize;

use super::{Line, Style};
use crate::render::Colouring;

/// The command line has already decided on colour, so `colored` must not decide again.
pub fn prepare_colour() {
    colored::control::set_override(true);
}

pub fn paint(lines: &[Line], colouring: Colouring) -> String {
    let mut page = String::new();
    for line in lines {
        if colouring == Colouring::Plain {
            page += line.text().trim_end();
            page.push('\n');
            continue;
        }
        let mut unwritten = line.text().trim_end().len();
        for run in line.0.chunk_by(|a, b| a.1 == b.1) {
            let mut text: String = run.iter().map(|(text, _)| text.as_str()).collect();
            text.truncate(unwritten);
            unwritten -= text.len();
            page += &match run[0].1 {
                _ if text.is_empty() => text,
                Style::Plain => text,
                Style::Strong => text.bold().to_string(),
                Style::Faint => text.dimmed().to_string(),
                Style::Accent => text.magenta().to_string(),
                Style::Good => text.green().to_string(),
                Style::Bad => text.red().bold().to_string(),
            };
        }
        page.push('\n');
    }
    page
}
