//! A heat map in shaded blocks, each after its sign, so that no colour is needed.

use super::{Line, Style, Typesetter};
use crate::document::Number;
use crate::lists::CollectVec;
use crate::render::Charset;
use crate::words::shortened;

/// Gives `None` if there is no room for a picture.
pub fn lines(names: &[String], values: &[Vec<f64>], set: Typesetter) -> Option<Vec<Line>> {
    let shades = match set.0.charset {
        Charset::Ascii => [".", ":", "o", "#"],
        Charset::Unicode => ["░", "▒", "▓", "█"],
    };
    let labels: Vec<Line> = names
        .iter()
        .zip(1..)
        .map(|(name, k)| set.line(&format!("{k:>2} {} ", shortened(name, 18)), Style::Plain))
        .collect_vec();
    let margin = labels.iter().map(Line::width).max()?;
    if margin + 4 * names.len() > set.width() {
        return None;
    }
    let largest = values.iter().flatten().fold(0.0, |most: f64, value| most.max(value.abs()));
    let shade = |value: &f64| {
        let level = (value.abs() / largest * shades.len() as f64) as usize;
        let shade = shades[level.min(shades.len() - 1)].repeat(2);
        match Number::beside(*value, largest) {
            number if number.is_negative() => set.line(&format!("−{shade} "), Style::Accent),
            number if number.is_zero() => Line::of(" 0  ", Style::Plain),
            _ => Line::of(format!("+{shade} "), Style::Plain),
        }
    };
    let numbers = (1..=names.len()).map(|k| Line::of(format!("{k:^3} "), Style::Plain));
    let mut lines = vec![Line::spaces(margin) + numbers.collect()];
    lines.extend(
        labels
            .into_iter()
            .zip(values)
            .map(|(label, row)| label.padded(margin) + row.iter().map(shade).collect()),
    );
    let largest = Number::computed(largest).digits(set.0.decimals).plain();
    let legend = format!("size, from 0 to {largest}: {}", shades.join(" "));
    lines.extend(set.line(&legend, Style::Plain).wrapped(set.width()));
    Some(lines)
}
