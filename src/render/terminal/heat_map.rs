//! A heat map in shaded blocks. Negative cells use strokes instead, so no colour is needed.

use super::{Line, Style, Typesetter};
use crate::render::Charset;
use crate::words::shortened;

/// Gives `None` if there is no room for a picture.
pub fn lines(names: &[String], values: &[Vec<f64>], set: Typesetter) -> Option<Vec<Line>> {
    let positive = if set.0.charset == Charset::Ascii {
        [".", ":", "+", "#"]
    } else {
        ["░", "▒", "▓", "█"]
    };
    let negative = if set.0.charset == Charset::Ascii {
        ["'", "-", "=", "%"]
    } else {
        ["┄", "─", "═", "≡"]
    };
    let labels: Vec<Line> = names
        .iter()
        .zip(1..)
        .map(|(name, k)| set.line(&format!("{k:>2} {} ", shortened(name, 18)), Style::Plain))
        .collect();
    let margin = labels.iter().map(Line::width).max()?;
    if margin + 4 * names.len() > set.width() {
        return None;
    }
    let largest = values.iter().flatten().fold(0.0, |most: f64, value| most.max(value.abs()));
    let shade = |value: &f64| {
        let level = ((value.abs() / largest * 4.0) as usize).min(3);
        let (glyph, style) = if *value < 0.0 {
            (negative[level], Style::Accent)
        } else {
            (positive[level], Style::Plain)
        };
        Line::of(glyph.repeat(3), style) + Line::spaces(1)
    };
    let numbers = (1..=names.len()).map(|k| Line::of(format!("{k:^3} "), Style::Plain));
    let mut lines = vec![Line::spaces(margin) + numbers.collect()];
    lines.extend(
        labels
            .into_iter()
            .zip(values)
            .map(|(label, row)| label.padded(margin) + row.iter().map(shade).collect()),
    );
    let legend =
        format!("weak to strong: positive {}, negative {}", positive.join(" "), negative.join(" "));
    lines.extend(Line::of(legend, Style::Plain).wrapped(set.width()));
    Some(lines)
}
