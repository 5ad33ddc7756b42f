//! The values of options, from text. Both front ends call these.

use encoding_rs::Encoding;

use crate::input::table::{Decimal, Delimiter, Lines};
use crate::lists::CollectVec;
use crate::pca::Divisor;
use crate::practice::{Level, Skill};
use crate::working::plots::{ComponentPair, FigureKind};

/// A value, or what to write instead.
type OrAdvice<T> = Result<T, &'static str>;

pub fn level(text: &str) -> OrAdvice<Level> {
    Level::ALL
        .into_iter()
        .find(|level| level.name().eq_ignore_ascii_case(text))
        .ok_or("write easy, medium or hard")
}

pub fn topic(text: &str) -> Result<Skill, String> {
    Skill::named(text)
        .ok_or_else(|| format!("write one of {}", Skill::all().map(Skill::name).join(", ")))
}

pub fn divisor(text: &str) -> OrAdvice<Divisor> {
    Divisor::from_key(text).ok_or("write n-1 or n")
}

pub fn axes(text: &str) -> OrAdvice<ComponentPair> {
    let index = |word: &str| {
        let number: usize = word.to_lowercase().trim_start_matches("pc").parse().ok()?;
        number.checked_sub(1)
    };
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    match words.map(index).collect_vec()[..] {
        [Some(across), Some(up)] if across != up => Ok([across, up]),
        _ => Err("write two different components, counted from 1, as in 2,3"),
    }
}

pub fn figure(text: &str) -> OrAdvice<FigureKind> {
    FigureKind::named(text).ok_or("write scree, scores, biplot or circle")
}

pub fn delimiter(text: &str) -> OrAdvice<Delimiter> {
    match text.as_bytes() {
        b"comma" => Ok(Delimiter::Mark(b',')),
        b"semicolon" => Ok(Delimiter::Mark(b';')),
        b"tab" | b"\\t" | b"\t" => Ok(Delimiter::Mark(b'\t')),
        b"space" | b"spaces" | b"whitespace" | b" " => Ok(Delimiter::Spaces),
        &[mark] if mark.is_ascii_punctuation() && !b"\".-+".contains(&mark) => {
            Ok(Delimiter::Mark(mark))
        }
        _ => Err("write comma, semicolon, tab, space, or one punctuation mark that no number \
                 contains"),
    }
}

pub fn decimal(text: &str) -> OrAdvice<Decimal> {
    match text {
        "." | "point" | "dot" | "period" => Ok(Decimal::Point),
        "," | "comma" => Ok(Decimal::Comma),
        _ => Err("write point or comma"),
    }
}

pub fn lines(list: &str) -> OrAdvice<Lines> {
    Lines::parse(list).ok_or("write numbers and ranges, as in 7,20-24")
}

pub fn encoding(label: &str) -> OrAdvice<&'static Encoding> {
    // Python users know Latin-1 with a hyphen, which the standard labels do not have.
    let label = label.to_lowercase().replace("latin-", "latin");
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("write a standard name, such as windows-1252, utf-8 or utf-16le")
}
