//! A line of text tagged by meaning, measured in terminal columns.

use std::ops::Add;

use crate::document::Tone;
use crate::lists::CollectVec;

/// Stands for a space at which a line must not be wrapped. Printable text never holds it.
const GLUE: char = '\u{1f}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Strong,
    Faint,
    Accent,
    Good,
    Bad,
}

impl Style {
    pub fn of(tone: Tone) -> Self {
        match tone {
            Tone::Right => Self::Good,
            Tone::Wrong => Self::Bad,
            Tone::Carried | Tone::Caution => Self::Accent,
            Tone::Note => Self::Strong,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line(pub(super) Vec<(String, Style)>);

pub fn width_of(text: &str) -> usize {
    // Latin, Greek and the symbols that we draw with are one column each, and need no table.
    let is_narrow = |c: char| {
        matches!(c, '\0'..='\u{2ff}' | 'Α'..='ω' | 'ᵀ'..='ᵢ' | 'Ẑ' | '⁰'..='₎')
            || matches!(c, '‐'..='…' | '←'..='⋿' | '⎛'..='⎦' | '─'..='◯' | '✓' | '✗')
    };
    let narrow_count = || text.chars().try_fold(0, |count, c| is_narrow(c).then_some(count + 1));
    match text.is_ascii().then_some(text.len()).or_else(narrow_count) {
        Some(count) => count,
        None => console::measure_text_width(&text.replace(GLUE, " ")),
    }
}

impl Line {
    pub(super) fn of(text: impl Into<String>, style: Style) -> Self {
        Self(vec![(text.into(), style)])
    }

    pub fn spaces(count: usize) -> Self {
        Self::of(" ".repeat(count), Style::Plain)
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|(text, _)| width_of(text)).sum()
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|(text, _)| text.as_str()).collect()
    }

    /// Whether there is nothing on it but spaces and a callout's bar.
    pub fn is_blank(&self) -> bool {
        self.text().trim_start_matches(['┃', '|']).trim().is_empty()
    }

    pub fn padded(self, width: usize) -> Self {
        match width.saturating_sub(self.width()) {
            0 => self,
            missing => self + Self::spaces(missing),
        }
    }

    pub fn prefix_all(prefix: &Self, lines: Vec<Self>) -> Vec<Self> {
        lines.into_iter().map(|line| prefix.clone() + line).collect_vec()
    }

    /// Keeps the words together when wrapped, if they are no wider than `width`.
    pub fn unbroken(mut self, width: usize) -> Self {
        if self.width() <= width {
            self.0.iter_mut().for_each(|(text, _)| *text = text.replace(' ', &GLUE.to_string()));
        }
        self
    }

    /// Keeps a short formula in a sentence, such as n − 1, on one line.
    pub fn with_operators_glued(mut self) -> Self {
        for (text, _) in &mut self.0 {
            for operator in ['=', '−', '-', '×'] {
                if !text.contains(operator) {
                    continue;
                }
                *text = text.replace(&format!(" {operator} "), &format!("{GLUE}{operator}{GLUE}"));
            }
        }
        self
    }

    /// Breaks at spaces, and inside a word only if it is wider than the line.
    pub fn wrapped(&self, width: usize) -> Vec<Self> {
        let mut lines = vec![Self::default()];
        let (mut word, mut room): (Vec<(&str, Style)>, usize) = (Vec::new(), width);
        let parts = self
            .0
            .iter()
            .flat_map(|(text, style)| text.split_inclusive(' ').map(|part| (part, *style)));
        for (part, style) in parts.chain([(" ", Style::Plain)]) {
            word.push((part.trim_end_matches(' '), style));
            let needed: usize = word.iter().map(|(part, _)| width_of(part)).sum();
            if !part.ends_with(' ') {
                continue;
            }
            match lines.last_mut().filter(|_| needed > 0 && room < width) {
                Some(line) if needed < room => {
                    line.push(" ", word[0].1);
                    room -= 1;
                }
                Some(_) => {
                    lines.push(Self::default());
                    room = width;
                }
                None => {}
            }
            let last = lines.len() - 1;
            word.drain(..).for_each(|(part, style)| {
                if part.contains(GLUE) {
                    lines[last].push(&part.replace(GLUE, " "), style)
                } else {
                    lines[last].push(part, style)
                }
            });
            room = room.saturating_sub(needed);
        }
        lines.into_iter().flat_map(|line| line.cut(width)).collect_vec()
    }

    pub(super) fn push(&mut self, text: &str, style: Style) {
        if self.0.last().is_none_or(|(_, last)| *last != style) {
            self.0.push((String::new(), style));
        }
        let last = self.0.len() - 1;
        self.0[last].0.push_str(text);
    }

    /// Breaks wherever the width runs out.
    pub fn cut(self, width: usize) -> Vec<Self> {
        if self.width() <= width || width_of(self.text().trim_end()) <= width {
            return vec![self];
        }
        let (mut lines, mut line, mut used) = (Vec::new(), Self::default(), 0);
        for (text, style) in self.0 {
            for character in text.chars().map(String::from) {
                if used + width_of(&character) > width {
                    lines.push(std::mem::take(&mut line));
                    used = 0;
                }
                used += width_of(&character);
                line.push(&character, style);
            }
        }
        lines.extend((!line.text().trim().is_empty()).then_some(line));
        lines
    }
}

impl Add for Line {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        for (text, style) in other.0 {
            match self.0.last_mut() {
                Some((last, same)) if *same == style => last.push_str(&text),
                _ => self.0.push((text, style)),
            }
        }
        self
    }
}

impl FromIterator<Line> for Line {
    fn from_iter<I: IntoIterator<Item = Line>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), Add::add)
    }
}

/// Pads numbers to one width, with their decimal points in a column.
pub fn align_decimals(numbers: &[String]) -> Vec<String> {
    let split = |number: &str| {
        let whole = number
            .find('.')
            .unwrap_or_else(|| number.trim_end_matches(['%', ']', '°', ' ', '✗', 'X']).len());
        (width_of(&number[..whole]), width_of(&number[whole..]))
    };
    let parts: Vec<(usize, usize)> = numbers.iter().map(|number| split(number)).collect_vec();
    let (left, right) =
        parts.iter().fold((0, 0), |most, part| (part.0.max(most.0), part.1.max(most.1)));
    let pad = |(number, part): (&String, &(usize, usize))| {
        format!("{}{number}{}", " ".repeat(left - part.0), " ".repeat(right - part.1))
    };
    numbers.iter().zip(&parts).map(pad).collect_vec()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_glued_words_together_and_counts_wide_characters() {
        let line = Line::of("漢字 is ", Style::Plain)
            + Line::of("(1, 2)", Style::Plain).unbroken(10)
            + Line::of(".", Style::Plain);
        assert_eq!(
            line.wrapped(11).iter().map(Line::text).collect::<Vec<_>>(),
            ["漢字 is", "(1, 2)."]
        );
    }

    #[test]
    fn decimal_points_line_up() {
        assert_eq!(
            align_decimals(&["−1.25", "10", "0.5"].map(String::from)),
            ["−1.25", "10   ", " 0.5 "]
        );
    }
}
