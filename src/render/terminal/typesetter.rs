//! Words as lines, within a width and a set of characters.

use super::{Line, Style, ascii};
use crate::document::{Math, Span, Text, linear};
use crate::render::{Charset, RenderOptions, inline};

/// Prose is hard to read in longer lines than this, however wide the terminal.
const WIDEST_PROSE: usize = 100;

/// Sets lines, under one set of options.
#[derive(Clone, Copy)]
pub struct Typesetter(pub RenderOptions);

impl Typesetter {
    pub fn width(self) -> usize {
        self.0.width
    }

    pub(super) fn narrowed(self, by: usize) -> Self {
        Self(RenderOptions { width: self.width().saturating_sub(by).max(4), ..self.0 })
    }

    /// Every word reaches the terminal through here.
    pub fn line(self, text: &str, style: Style) -> Line {
        Line::of(self.spelled(text), style)
    }

    pub(super) fn spelled(self, text: &str) -> String {
        let safe = inline::printable(text);
        if self.0.charset == Charset::Ascii { ascii::spelled(&safe) } else { safe }
    }

    pub(super) fn words(self, text: &Text) -> Line {
        let span = |span: &Span| {
            let words = linear::plain_span(span, self.0.decimals);
            match span {
                Span::Strong(_) | Span::Emphasis(_) => self.line(&words, Style::Strong),
                Span::Code(_) => {
                    self.line(&format!("`{words}`"), Style::Accent).unbroken(self.width())
                }
                Span::Math(Math::Brackets(_)) => {
                    self.line(&words, Style::Plain).unbroken(self.width() / 2)
                }
                _ => self.line(&words, Style::Plain).with_operators_glued(),
            }
        };
        text.0.iter().map(span).collect()
    }

    pub(super) fn paragraph(self, text: &Text) -> Vec<Line> {
        self.words(text).wrapped(self.width().min(WIDEST_PROSE))
    }
}
