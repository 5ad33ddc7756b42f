//! Running text, with its numbers still numbers.

use super::{Math, Number, Words};
use crate::words::grouped;

#[derive(Clone, Debug, Default)]
pub struct Text(pub Vec<Span>);

#[derive(Clone, Debug)]
pub enum Span {
    Plain(Words),
    Strong(Words),
    Emphasis(String),
    Code(String),
    Number(Number),
    Math(Math),
    /// Words that lead somewhere, in the formats that can follow a link.
    Link(String, Target),
}

#[derive(Clone, Debug)]
pub enum Target {
    /// One of the documents that are rendered together, by its number from 1.
    Document(usize),
    /// A relative address, with everything but letters, digits and `-._/` percent-encoded.
    File(String),
}

impl Text {
    /// Words in which backticks enclose code, `**` strong text, and dollar signs symbols.
    pub fn marked_up(words: &str) -> Self {
        let mut spans = Vec::new();
        for (i, between_code) in words.split('`').enumerate() {
            if i % 2 == 1 {
                spans.push(Span::Code(between_code.into()));
                continue;
            }
            let runs = between_code.split("**").enumerate().filter(|(_, run)| !run.is_empty());
            spans.extend(runs.map(|(j, run)| {
                if j % 2 == 1 {
                    Span::Strong(Words::marked(run))
                } else {
                    Span::Plain(Words::marked(run))
                }
            }));
        }
        Self(spans)
    }

    /// Puts each piece where its name stands in braces. The pieces are never read for marks, so a
    /// user's text stays text.
    pub fn fill(pattern: &str, pieces: &[(&str, Text)]) -> Self {
        let mut parts = pattern.split(['{', '}']);
        let mut spans = Vec::new();
        while let Some(words) = parts.next() {
            spans.extend(Self::marked_up(words).0);
            let slot = parts.next();
            let piece = pieces.iter().find(|(name, _)| Some(*name) == slot);
            spans.extend(piece.into_iter().flat_map(|(_, piece)| piece.0.iter().cloned()));
        }
        Self(spans)
    }

    pub fn code(code: impl Into<String>) -> Self {
        Self(vec![Span::Code(code.into())])
    }

    pub fn strong(words: impl Into<Words>) -> Self {
        Self(vec![Span::Strong(words.into())])
    }

    pub fn link(words: impl Into<String>, target: Target) -> Self {
        Self(vec![Span::Link(words.into(), target)])
    }

    pub fn joined(parts: impl IntoIterator<Item = impl Into<Text>>, separator: &str) -> Self {
        let mut runs = Vec::new();
        for part in parts {
            runs.push(part.into().0);
        }
        Self(runs.join(&Span::Plain(separator.into())))
    }
}

impl From<Words> for Text {
    fn from(words: Words) -> Self {
        Self(vec![Span::Plain(words)])
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        Words::from(words).into()
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        words.to_string().into()
    }
}

impl From<&String> for Text {
    fn from(words: &String) -> Self {
        words.clone().into()
    }
}

impl From<usize> for Text {
    fn from(count: usize) -> Self {
        grouped(count).into()
    }
}

impl From<f64> for Text {
    fn from(value: f64) -> Self {
        Number::computed(value).into()
    }
}

impl From<Number> for Text {
    fn from(number: Number) -> Self {
        Self(vec![Span::Number(number)])
    }
}

impl From<Math> for Text {
    fn from(math: Math) -> Self {
        match math {
            Math::Number(number) => number.into(),
            math => Self(vec![Span::Math(math)]),
        }
    }
}

/// Like `format!`, but makes a [`Text`]. One slot may be `{}`, and several must have names:
/// `text!("{device} has an MSE of {mse}.", device, mse = lost / count)`.
macro_rules! text {
    ($pattern:literal $(,)?) => {
        $crate::document::Text::marked_up($pattern)
    };
    ($pattern:literal, $name:ident = $piece:expr $(,)?) => {
        text!(@named $pattern, $name = $piece)
    };
    ($pattern:literal, $first:ident $(= $piece:expr)? $(, $name:ident $(= $more:expr)?)+ $(,)?) => {
        text!(@named $pattern, $first $(= $piece)? $(, $name $(= $more)?)+)
    };
    ($pattern:literal, $piece:expr $(,)?) => {{
        let _ = format_args!(concat!($pattern), "");
        $crate::document::Text::fill($pattern, &[("", $crate::document::Text::from($piece))])
    }};
    (@named $pattern:literal $(, $name:ident $(= $piece:expr)?)+) => {{
        // The compiler checks that slots and pieces match. `concat!` stops it from looking for a
        // missing piece among the caller's variables.
        let _ = format_args!(concat!($pattern) $(, $name = "")+);
        let pieces = [$((stringify!($name), text!(@piece $name $(= $piece)?))),+];
        $crate::document::Text::fill($pattern, &pieces)
    }};
    (@piece $name:ident) => { $crate::document::Text::from($name) };
    (@piece $name:ident = $piece:expr) => { $crate::document::Text::from($piece) };
}

pub(crate) use text;
