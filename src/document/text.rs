//! Running text, with its numbers still numbers.

use super::{Math, Number};
use crate::words::grouped;

#[derive(Clone, Debug, Default)]
pub struct Text(pub Vec<Span>);

#[derive(Clone, Debug)]
pub enum Span {
    Plain(String),
    Strong(String),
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
    /// Puts a piece at each `{}` of a pattern. In the pattern, backticks enclose code and `**`
    /// encloses strong text. The pieces are never read for marks, so a user's text stays text.
    pub fn fill(pattern: &str, pieces: Vec<Text>) -> Self {
        let mut pieces = pieces.into_iter();
        let mut spans = Vec::new();
        for between_pieces in pattern.split("{}") {
            for (i, between_code) in between_pieces.split('`').enumerate() {
                if i % 2 == 1 {
                    spans.push(Span::Code(between_code.into()));
                    continue;
                }
                let runs = between_code.split("**").enumerate().filter(|(_, run)| !run.is_empty());
                spans.extend(runs.map(|(j, run)| {
                    if j % 2 == 1 { Span::Strong(run.into()) } else { Span::Plain(run.into()) }
                }));
            }
            spans.extend(pieces.next().unwrap_or_default().0);
        }
        Self(spans)
    }

    pub fn code(code: impl Into<String>) -> Self {
        Self(vec![Span::Code(code.into())])
    }

    pub fn strong(words: impl Into<String>) -> Self {
        Self(vec![Span::Strong(words.into())])
    }

    pub fn link(words: impl Into<String>, target: Target) -> Self {
        Self(vec![Span::Link(words.into(), target)])
    }

    pub fn joined(parts: impl IntoIterator<Item = impl Into<Text>>, separator: &str) -> Self {
        let parts: Vec<Vec<Span>> = parts.into_iter().map(|part| part.into().0).collect();
        Self(parts.join(&Span::Plain(separator.into())))
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        Self(vec![Span::Plain(words)])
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

/// Like `format!`, but makes a [`Text`].
macro_rules! text {
    ($pattern:literal $(, $piece:expr)* $(,)?) => {{
        // The compiler checks that there is a piece for each slot.
        let _ = format_args!($pattern $(, stringify!($piece))*);
        $crate::document::Text::fill($pattern, vec![$($crate::document::Text::from($piece)),*])
    }};
}

pub(crate) use text;
