//! The running text of a paragraph, a heading or a cell, as it is gathered.

use crate::document::linear::{linear, plain_span};
use crate::document::respell::Respell;
use crate::document::{Entry, Math, Number, Span, Text, Words};

/// A title cannot follow the reader's choice of decimals.
const TITLE_DECIMALS: usize = 4;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Stress {
    #[default]
    Plain,
    Emphasis,
    Strong,
}

#[derive(Default)]
pub struct Inline {
    spans: Vec<Span>,
    pub stress: Stress,
}

impl Inline {
    /// Markdown cannot stress a space at either end.
    pub fn words(&mut self, words: &str) {
        let core = words.trim_matches(' ');
        if self.stress == Stress::Plain || core.is_empty() {
            return self.plain(words);
        }
        self.plain(&words[..words.len() - words.trim_start_matches(' ').len()]);
        self.spans.push(match self.stress {
            Stress::Strong => Span::Strong(core.into()),
            _ => Span::Emphasis(core.into()),
        });
        self.plain(&words[words.trim_end_matches(' ').len()..]);
    }

    fn plain(&mut self, words: &str) {
        match self.spans.last_mut() {
            Some(Span::Plain(last)) => *last = std::mem::take(last) + words,
            _ if words.is_empty() => {}
            _ => self.spans.push(Span::Plain(words.into())),
        }
    }

    pub fn push(&mut self, text: Text) {
        self.spans.extend(text.0);
    }

    /// What has been gathered, without space at its ends.
    pub fn take(&mut self) -> Text {
        let mut spans = std::mem::take(&mut self.spans);
        if let Some(Span::Plain(first)) = spans.first_mut() {
            *first = first.trim_start().into();
        }
        if let Some(Span::Plain(last)) = spans.last_mut() {
            *last = last.trim_end().into();
        }
        spans.retain(|span| !matches!(span, Span::Plain(words) if words.is_empty()));
        Text(spans)
    }

    pub fn take_title(&mut self) -> Words {
        let mut title = Words::default();
        for span in self.take().0 {
            title = match &span {
                Span::Math(math) if has_our_symbols(math) => {
                    title + Words::symbols(linear(math, TITLE_DECIMALS))
                }
                _ => title + plain_span(&span, TITLE_DECIMALS),
            };
        }
        title
    }

    /// A cell that is only a number or a formula is set as a value.
    pub fn take_entry(&mut self) -> Entry {
        let text = self.take();
        match &text.0[..] {
            [Span::Number(number)] => number.clone().into(),
            [Span::Math(math @ Math::Brackets(_))] => math.clone().into(),
            [Span::Plain(words)] if is_number(words) => Number::written(words).into(),
            _ => text.into(),
        }
    }
}

fn has_our_symbols(math: &Math) -> bool {
    let mut as_letters = math.clone();
    as_letters.respell(&str::to_string);
    as_letters != *math
}

fn is_number(words: &str) -> bool {
    let digits = words.trim_start_matches(['-', '−']).trim_end_matches('%');
    digits.starts_with(|c: char| c.is_ascii_digit()) && digits.parse::<f64>().is_ok()
}
