//! The digits of one number, under each meaning that a comma can have.

use std::borrow::Cow;

use super::fault::Fault;

/// What a comma between two digits means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Commas {
    Separate,
    Decimal,
    /// Decimal, and a semicolon separates the cells of a line.
    Spreadsheet,
    Thousands,
}

/// Whether there is anything for [`Commas`] to decide.
pub fn has_comma_between_digits(text: &str) -> bool {
    text.match_indices([',', '\u{202f}', '\u{2009}']).any(|(at, mark)| {
        text[..at].trim_end_matches(['{', '\\']).ends_with(|c: char| c.is_ascii_digit())
            && digits(text[at + mark.len()..].trim_start_matches('}')) > 0
    })
}

/// The number at the start of `text` in plain ASCII, and the text after it.
pub fn scan(text: &str, commas: Commas) -> Result<(Cow<'_, str>, &str), Fault> {
    let (whole, mut rest) = text.split_at(digits(text));
    let mut plain = Cow::from(whole);
    match commas {
        Commas::Separate => {}
        Commas::Thousands => {
            while let Some((group, after)) = marked_digits(rest, &THOUSANDS_MARKS) {
                if group.len() != 3 || whole.len() > 3 || whole.starts_with('0') {
                    return Err(Fault::Unreadable);
                }
                plain.to_mut().push_str(group);
                rest = after;
            }
        }
        Commas::Decimal | Commas::Spreadsheet => {
            if let Some((decimals, after)) = marked_digits(rest, &COMMAS) {
                (plain, rest) = (format!("{whole}.{decimals}").into(), after);
            }
            if rest.starts_with('.') || marked_digits(rest, &COMMAS).is_some() {
                return Err(Fault::Unreadable);
            }
        }
    }
    let decimals =
        rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.').len();
    let decimals = rest[..decimals].strip_suffix("...").map_or(decimals, str::len);
    let (tail, rest) = rest.split_at(decimals + exponent(&rest[decimals..]));
    if plain.len() == whole.len() && tail.is_ascii() {
        return Ok((text[..text.len() - rest.len()].into(), rest));
    }
    Ok((format!("{plain}{}", tail.replace(['−', '–'], "-")).into(), rest))
}

const COMMAS: [&str; 2] = [",", "{,}"];
const THOUSANDS_MARKS: [&str; 5] = [",", "{,}", "\\,", "\u{202f}", "\u{2009}"];

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn marked_digits<'a>(text: &'a str, marks: &[&str]) -> Option<(&'a str, &'a str)> {
    let after = marks.iter().find_map(|mark| text.strip_prefix(mark))?;
    Some(after.split_at(digits(after))).filter(|(digits, _)| !digits.is_empty())
}

/// The length of the `e-4` at the start of `text`, if there is one.
fn exponent(text: &str) -> usize {
    let Some(signed) = text.strip_prefix(['e', 'E']) else { return 0 };
    let unsigned = signed.strip_prefix(['+', '-', '−', '–']).unwrap_or(signed);
    match digits(unsigned) {
        0 => 0,
        count => text.len() - unsigned.len() + count,
    }
}

/// Passes over the `+0.j` that a general eigensolver prints after a real number.
pub fn after_imaginary_part(text: &str) -> Result<&str, Fault> {
    let Some(signed) = text.trim_start_matches(' ').strip_prefix(['+', '-']) else {
        return Ok(text);
    };
    let (size, rest) = scan(signed.trim_start_matches(' '), Commas::Separate)?;
    let after = ["j", "im", "i"].iter().find_map(|unit| rest.strip_prefix(unit));
    match (size.parse::<f64>(), after.filter(|after| !after.starts_with(char::is_alphabetic))) {
        (Ok(0.0), Some(after)) => Ok(after),
        (Ok(_), Some(_)) => Err(Fault::Complex),
        _ => Ok(text),
    }
}
