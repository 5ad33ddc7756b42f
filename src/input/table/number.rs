//! What one cell holds: a number, a gap or words.

use std::borrow::Cow;

use crate::input::grammar::{self, Expected};
use crate::lists::CollectVec;

const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '₹'];
const GROUPING_SPACES: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];
const GAPS: [&str; 26] = [
    "", "na", "n/a", "n.a.", "n.a", "n.d.", "<na>", "nan", "null", "none", "missing", "?", "-",
    "--", "---", "−", "–", "—", ".", "..", "...", "…", "#n/a", "#nv", "_", ":",
];
/// What follows a number in a date, a time or a rank, and so is no unit.
const NOT_UNITS: &str = "jan feb mar apr may jun june jul july aug sep sept oct nov dec mär märz \
                         mai juni juli okt dez janv févr mars avr juin juil août déc ene abr ago \
                         dic st nd rd th am pm";
const LONGEST_UNIT: usize = 6;
/// What the decoder leaves in place of bytes that it cannot read.
pub const UNREADABLE: char = char::REPLACEMENT_CHARACTER;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    Point,
    Comma,
}

impl Decimal {
    fn mark(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }

    fn thousands_mark(self) -> char {
        match self {
            Self::Point => ',',
            Self::Comma => '.',
        }
    }
}

/// What the marks in a number say about the decimal mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    Proves(Decimal),
    /// `1,299` or `1.299`: this mark is followed by exactly three digits.
    Ambiguous(Decimal),
}

/// A number, and how it was written.
pub struct Numeral {
    pub value: f64,
    /// The place value of its last digit, or 0 for arithmetic.
    pub digit: f64,
    pub has_thousands: bool,
}

pub fn is_gap(cell: &str) -> bool {
    if cell.ends_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    // A spreadsheet's errors, such as #DIV/0! and #NAME?, in any language.
    let is_error = cell.starts_with('#') && cell.ends_with(['!', '?']) && !cell.contains(' ');
    is_error || GAPS.iter().any(|spelling| cell.eq_ignore_ascii_case(spelling))
}

pub fn is_ellipsis(cell: &str) -> bool {
    ["..", "...", "…", "⋮"].contains(&cell)
}

/// What is inside the brackets with which accountants write a negative number.
pub fn in_brackets(cell: &str) -> Option<&str> {
    let size = cell.strip_prefix('(')?.strip_suffix(')')?;
    size.starts_with(|c: char| c.is_ascii_digit() || c == '.').then_some(size)
}

/// Reads a trimmed cell. With no decimal mark established, a point is one and a comma is refused.
pub fn read(cell: &str, decimal: Option<Decimal>) -> Option<Numeral> {
    let signed = match in_brackets(cell) {
        Some(size) => format!("-{size}"),
        None => cell.replace(['−', '–'], "-"),
    };
    let (whole, fraction) = match signed.split_once(decimal.unwrap_or(Decimal::Point).mark()) {
        Some((whole, fraction)) => (whole, Some(fraction)),
        None => (signed.as_str(), None),
    };
    let thousands_mark = decimal.map(Decimal::thousands_mark);
    let groups: Vec<&str> =
        whole.split(|c| GROUPING_SPACES.contains(&c) || Some(c) == thousands_mark).collect_vec();
    let has_thousands = groups.len() > 1;
    if has_thousands && !are_thousands(&groups) {
        return None;
    }
    let mut plain = groups.concat().replace('∞', "inf");
    if let Some(digits) = fraction {
        plain.extend([".", digits]);
    }
    let value = plain.parse::<f64>().ok().filter(|value| !value.is_nan())?;
    Some(Numeral { value, digit: last_digit(&plain), has_thousands })
}

fn last_digit(plain: &str) -> f64 {
    let (mantissa, exponent) = plain.split_once(['e', 'E']).unwrap_or((plain, "0"));
    let decimals = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    10_f64.powi(exponent.parse::<i16>().unwrap_or(0) as i32 - decimals as i32)
}

fn are_thousands(groups: &[&str]) -> bool {
    let first = groups[0].trim_start_matches(['+', '-']);
    (1..=3).contains(&first.len())
        && is_digits(first)
        && !first.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3 && is_digits(group))
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Its value under whichever decimal mark reads it, the point first.
pub fn rough_value(cell: &str) -> Option<f64> {
    if let Ok(plain) = cell.parse::<f64>() {
        return Some(plain).filter(|plain| !plain.is_nan());
    }
    if cell.ends_with(',') || !cell.contains(|c: char| c.is_ascii_digit() || c == '∞') {
        return None;
    }
    let numeral = read(cell, Some(Decimal::Point)).or_else(|| read(cell, Some(Decimal::Comma)));
    numeral.map(|numeral| numeral.value)
}

/// The value of a cell such as `3/4` or `√2`. Dates, seasons and ranges are not arithmetic.
pub fn arithmetic(cell: &str) -> Option<Numeral> {
    const LONGEST: usize = 200;
    let symbols = cell.replace("sqrt", "√").replace("\\frac", "/");
    let has_operator = symbols.contains(['/', '√', '^', '*', '×', '½', '⅓', '⅔', '¼', '¾']);
    let is_date = match cell.split('/').collect_vec()[..] {
        [first, second] => is_digits(second) && (is_year_text(first) || is_year_text(second)),
        [_] => false,
        _ => cell.split('/').all(is_digits),
    };
    if cell.len() > LONGEST || !has_operator || is_date || symbols.contains(char::is_alphabetic) {
        return None;
    }
    let grid = grammar::read(grammar::lines(cell, None), &Expected::NUMBER).ok()?;
    let [Some(number)] = grid.cells() else { return None };
    Some(Numeral { value: number.value, digit: number.digit, has_thousands: false })
}

pub fn is_year(value: f64) -> bool {
    value.fract() == 0.0 && (1800.0..=2100.0).contains(&value)
}

fn is_year_text(text: &str) -> bool {
    text.parse().is_ok_and(is_year)
}

/// Whether it was meant as a number, even if it is one that we refuse, such as `<5` or `5-`.
pub fn is_bare_number(cell: &str) -> bool {
    if cell.parse::<f64>().is_ok_and(|value| !value.is_nan()) {
        return true;
    }
    // `[1]` and `(0,10]` are labels.
    if cell.ends_with(']') && cell.starts_with(['[', '(']) {
        return false;
    }
    let core = cell.trim_matches(|c: char| "()+-−<>≤≥~* ".contains(c) || c == UNREADABLE);
    let is_wide_digits =
        !core.is_ascii() && core.chars().all(|c| c.is_numeric() || ".．".contains(c));
    rough_value(cell).is_some() || rough_value(core).is_some() || is_wide_digits
}

/// Whether it is a number of any kind: bare, with a unit, or as arithmetic.
pub fn is_number(cell: &str) -> bool {
    is_bare_number(cell) || unit(cell).is_some() || arithmetic(cell).is_some()
}

pub fn is_word(cell: &str) -> bool {
    !is_gap(cell) && !is_number(cell)
}

pub fn evidence(cell: &str) -> Option<Evidence> {
    // Most cells show it at once.
    if cell.split_once('.').is_some_and(|(_, decimals)| decimals.len() != 3)
        && cell.parse::<f64>().is_ok()
    {
        return Some(Evidence::Proves(Decimal::Point));
    }
    let mark = [Decimal::Point, Decimal::Comma].into_iter().find(|it| cell.contains(it.mark()))?;
    match (read(cell, Some(Decimal::Point)), read(cell, Some(Decimal::Comma))) {
        (Some(_), Some(_)) => Some(Evidence::Ambiguous(mark)),
        (Some(_), None) => Some(Evidence::Proves(Decimal::Point)),
        (None, Some(_)) => Some(Evidence::Proves(Decimal::Comma)),
        (None, None) => None,
    }
}

/// The currency sign, % sign or unit that is written with a number, as in `$5`, `5%` or `5 kg`.
/// Letters straight after a whole number make a name, as in `3a` and `100m`.
pub fn unit(cell: &str) -> Option<&str> {
    let (unit, is_attached) = any_unit(cell)?;
    let is_name =
        is_attached && unit.starts_with(char::is_alphabetic) && !cell.contains(['.', ',']);
    (!is_name).then_some(unit)
}

/// What may be a unit, and whether it touches the number.
pub fn any_unit(cell: &str) -> Option<(&str, bool)> {
    let cell = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(cell);
    let unsigned = cell.trim_start_matches(['-', '−']);
    let behind = &cell[cell.rfind(|c: char| c.is_ascii_digit())? + 1..];
    let unit = match unsigned.strip_prefix(CURRENCIES) {
        Some(rest) => &unsigned[..unsigned.len() - rest.len()],
        None => behind.trim(),
    };
    let is_unit = could_be_unit(unit) && is_bare_number(&without_unit(cell, unit));
    is_unit.then_some((unit, !behind.starts_with(char::is_whitespace)))
}

fn could_be_unit(text: &str) -> bool {
    let starts_unit = |c: char| {
        c.is_alphabetic() || "%‰°".contains(c) || c == UNREADABLE || CURRENCIES.contains(&c)
    };
    let word = text.trim_end_matches('.').to_lowercase();
    text.starts_with(starts_unit)
        && text.chars().count() <= LONGEST_UNIT
        && !text.contains([' ', ',', ';', '|', '\t'])
        && !NOT_UNITS.split(' ').any(|other| other == word)
}

pub fn without_unit<'a>(cell: &'a str, unit: &str) -> Cow<'a, str> {
    match cell.strip_suffix(unit) {
        Some(number) => number.trim_end().into(),
        None => cell.replacen(unit, "", 1).trim().replace(" )", ")").into(),
    }
}
