//! Running text, in which nothing that a user wrote is a command.

use super::characters::has_glyph;
use crate::document::{Span, Text};
use crate::render::drawing::{EM, text_width};
use crate::render::{printable, tex};

/// A word wider than this many ems may break after punctuation or, as a last resort, after each
/// few letters.
pub const WIDEST_WORD: f64 = 8.0;
const LETTERS_TOGETHER: usize = 6;
/// A line of so many underscores, to write on, stays whole.
const LONGEST_BLANK: usize = 40;
/// A code point in brackets, in ems.
const UNKNOWN_WIDTH: f64 = 4.0;

/// Combining marks, which pdflatex wants before their letter.
const ACCENTS: [(char, &str); 13] = [
    ('\u{300}', "`"),
    ('\u{301}', "'"),
    ('\u{302}', "^"),
    ('\u{303}', "~"),
    ('\u{304}', "="),
    ('\u{306}', "u"),
    ('\u{307}', "."),
    ('\u{308}', "\""),
    ('\u{30a}', "r"),
    ('\u{30b}', "H"),
    ('\u{30c}', "v"),
    ('\u{323}', "d"),
    ('\u{327}', "c"),
];

pub fn words(text: &Text, decimals: usize) -> String {
    let span = |span: &Span| match span {
        Span::Plain(words) => escaped(words),
        Span::Link(words, _) => escaped(words),
        Span::Emphasis(words) => format!("\\emph{{{}}}", escaped(words)),
        Span::Strong(words) => format!("\\textbf{{{}}}", escaped(words)),
        Span::Code(words) => code(words),
        Span::Number(number) => format!("${}$", tex::inline(&number.clone().into(), decimals)),
        Span::Math(math) => super::maths::inline(math, decimals),
    };
    text.0.iter().map(span).collect()
}

pub fn code(text: &str) -> String {
    format!("\\texttt{{{}}}", written(text, straight))
}

/// A line of code, with every space kept.
pub fn spaced(line: &str) -> String {
    let content = line.trim_start();
    let indent = "~".repeat(line.len() - content.len());
    format!("\\strut{indent}{{}}{}", written(content, straight).replace("  ", " ~"))
}

pub fn escaped(text: &str) -> String {
    written(text, literal)
}

/// Roughly how wide it is when set.
pub fn ems(text: &str) -> f64 {
    text_width(text) / EM + UNKNOWN_WIDTH * text.chars().filter(|&c| !has_glyph(c)).count() as f64
}

fn written(text: &str, spell: fn(char) -> String) -> String {
    printable(text).split_inclusive(' ').map(|it| word(it, spell)).collect()
}

fn word(word: &str, spell: fn(char) -> String) -> String {
    let is_blank = word.len() <= LONGEST_BLANK && word.trim_end().chars().all(|c| c == '_');
    let may_break = !is_blank && ems(word) > WIDEST_WORD;
    let (mut tex, mut together, mut previous) = (String::new(), 0, ' ');
    let mut characters = word.chars().peekable();
    while let Some(c) = characters.next() {
        let is_joint = "_/".contains(previous);
        if may_break && c != ' ' && (is_joint || together == LETTERS_TOGETHER) {
            tex += if is_joint { "\\allowbreak{}" } else { "\\cut{}" };
            together = 0;
        } else if "-,'<>".contains(c) && c == previous {
            // The font would join the two.
            tex += "\\kern0pt{}";
        }
        let mut letter = spell(c);
        while let Some(accent) = characters.peek().and_then(|&mark| accent(mark)) {
            // A third accent on one letter is no language's, and TeX can nest only so far.
            if letter.matches('{').count() < 2 {
                letter = format!("\\{accent}{{{letter}}}");
            }
            characters.next();
        }
        tex += &letter;
        (together, previous) = (together + 1, c);
    }
    tex
}

fn accent(mark: char) -> Option<&'static str> {
    ACCENTS.iter().find(|(known, _)| *known == mark).map(|(_, accent)| *accent)
}

fn literal(c: char) -> String {
    match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '`' => "\\textasciigrave{}".into(),
        // The command before could take these for an option.
        '[' | '*' => format!("{{{c}}}"),
        _ => c.into(),
    }
}

/// Code that is copied from the page must run.
fn straight(c: char) -> String {
    if c == '\'' { "\\textquotesingle{}".into() } else { literal(c) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_never_a_command() {
        assert_eq!(
            escaped("\\input{a} 5%\n$^^M"),
            concat!(r"\textbackslash{}input\{a\} 5\% ", r"\$\textasciicircum{}\textasciicircum{}M")
        );
    }

    #[test]
    fn an_accent_goes_before_its_letter() {
        assert_eq!(escaped("Zoe\u{308} x\u{304}"), r#"Zo\"{e} \={x}"#);
    }
}
