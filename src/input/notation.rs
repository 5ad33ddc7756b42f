//! Numbers, lists, matrices and polynomials, as people type them and programs print them.
//! `docs/notation.md` lists what is understood.
//!
//! A [`printout`] is stripped to its numbers, the [`lexer`] makes tokens of them, and one grammar
//! ([`statement`] and [`expression`]) gives their value. A comma or a space can mean more than one
//! thing, so the grammar is run under each meaning, and the [`Expected`] shape chooses.

mod aside;
mod call;
mod chatter;
mod expected;
mod expression;
mod fault;
mod gather;
mod lexer;
mod name;
mod numeral;
mod parser;
mod printout;
mod statement;
mod term;
#[cfg(test)]
mod tests;
mod token;
mod value;

pub use chatter::Line;
pub use expected::Expected;
pub use numeral::has_comma_between_digits;

use super::{Cell, Grid};
use crate::error::{Error, Result};
use crate::linalg::Matrix;
use crate::quantity::Shape;
use crate::words::{counted, quoted, shortened};
use fault::{Fault, Located};
use numeral::Commas;
use parser::{Parser, Spaces};
use printout::Printout;
use token::{Kind, Sign, Token};

/// Cells, with the names that stand above and beside them.
pub struct Labelled<T> {
    pub values: Matrix<T>,
    pub header: Vec<String>,
    pub stubs: Vec<String>,
    /// The place value of the finest last digit, or 0 if there is an exact expression.
    pub digit: f64,
}

/// Divides text into lines, which count from `first` if it comes from a file.
pub fn lines(text: &str, first: Option<usize>) -> Vec<Line> {
    let line = |(index, text): (usize, &str)| Line {
        number: first.map(|first| first + index),
        text: text.into(),
    };
    text.lines().enumerate().map(line).collect()
}

/// Reads an answer. One of the wrong shape is still read, if it is written plainly.
pub fn answer(lines: Vec<Line>, expected: &Expected) -> Result<Grid> {
    Reader::new(lines, expected).read()
}

/// Reads numbers that must all be given.
pub fn numbers(lines: Vec<Line>, expected: &Expected) -> Result<Labelled<f64>> {
    let has_blank =
        |line: &&Line| line.text.split([' ', ',', ';', '[', ']']).any(|word| word.starts_with('_'));
    let blank_line = lines.iter().find(has_blank).and_then(|line| line.number);
    let Labelled { values, header, stubs, digit } = labelled(lines, expected)?;
    if values.cells().contains(&None) {
        let error = Error::new(
            "a given number is left blank",
            "Fill in every cell: _ is for answers only.",
        );
        return Err(blank_line.into_iter().fold(error, Error::on_line));
    }
    Ok(Labelled {
        values: values.map(|cell| cell.as_ref().map_or(0.0, |cell| cell.value)),
        header,
        stubs,
        digit,
    })
}

/// Reads cells together with any names around them.
pub fn labelled(mut lines: Vec<Line>, expected: &Expected) -> Result<Labelled<Option<Cell>>> {
    // Names can head rows that are typed on one line, as in `x y; 1 2; 3 4`.
    if let [line] = &lines[..]
        && line.text.trim_start().starts_with(char::is_alphabetic)
        && !line.text.contains(['(', '[', '=', '#'])
    {
        lines = line.text.split(';').map(|row| Line { text: row.into(), ..*line }).collect();
    }
    let reader = Reader::new(lines, expected);
    let grid = reader.read()?;
    let header = reader.printout.names(grid.columns()).ok_or_else(|| {
        let cause = format!(
            "the header does not have a name for each of the {}",
            counted(grid.columns(), "column")
        );
        reader.on_line(
            Error::new(
                cause,
                "Give each column one name, and separate names that \
                                          have spaces in them with commas.",
            ),
            0,
        )
    })?;
    let digit =
        grid.cells().iter().flatten().map(|cell| cell.digit).reduce(f64::min).unwrap_or(0.0);
    let stubs =
        Some(reader.printout.stubs).filter(|stubs| stubs.len() == grid.rows()).unwrap_or_default();
    Ok(Labelled { values: grid, header, stubs, digit })
}

pub fn decimal_comma_error(text: &str) -> Error {
    Fault::DecimalCommas.explain(text.trim())
}

/// One meaning for each thing that has several.
#[derive(Clone, Copy, PartialEq)]
struct Style {
    commas: Commas,
    spaces: Spaces,
    /// How many square brackets make a line break a mere wrap. NumPy wraps inside a row's own.
    wraps_within: usize,
}

struct Reading {
    grid: Grid,
    /// Whether a wrong shape would be the author's, and could not be a misreading.
    is_plain: bool,
}

struct Reader<'a> {
    printout: Printout,
    text: String,
    expected: &'a Expected<'a>,
}

impl<'a> Reader<'a> {
    fn new(lines: Vec<Line>, expected: &'a Expected) -> Self {
        let printout = Printout::of(lines, expected.shape);
        let text = printout.lines.iter().map(|line| &*line.text).collect::<Vec<_>>().join("\n");
        Self { printout, text, expected }
    }

    /// The usual reading stands if it fits and nothing in the text casts doubt on it. Otherwise
    /// exactly one reading must fit; if none does, the usual one has the wrong shape.
    fn read(&self) -> Result<Grid> {
        let style = Style {
            commas: Commas::Separate,
            spaces: Spaces::Separate,
            wraps_within: if self.expected.is_list() { 1 } else { 2 },
        };
        let has_bullet = |line: &Line| line.text.trim_start().starts_with("- ");
        if self.printout.lines.len() > 1 && self.printout.lines.iter().all(has_bullet) {
            return Err(self.explain(Fault::Bullets.within(0..self.text.len())));
        }
        let tokens =
            lexer::tokens(&self.text, style.commas).map_err(|fault| self.explain(fault))?;
        let usual = match self.parse(&tokens, style) {
            Ok(usual) if usual.grid.cells().is_empty() => return Ok(usual.grid),
            Ok(usual) if self.expected.fits(&usual.grid) && !self.is_open_to_doubt(&tokens) => {
                return Ok(usual.grid);
            }
            Err(fault) if matches!(fault.fault, Fault::TooDeep | Fault::TooLong) => {
                return Err(self.explain(fault));
            }
            usual => usual,
        };

        let mut fitting: Vec<Grid> = Vec::new();
        let mut question = None;
        for style in self.styles(&tokens, style) {
            match lexer::tokens(&self.text, style.commas)
                .and_then(|tokens| self.parse(&tokens, style))
            {
                Ok(Reading { grid, .. })
                    if self.expected.fits(&grid)
                        && !fitting.iter().any(|other| same_values(other, &grid)) =>
                {
                    fitting.push(grid)
                }
                Err(fault) if fault.fault == Fault::AboveOrBelow => question = Some(fault),
                _ => {}
            }
        }
        if let [first, second, ..] = &fitting[..] {
            return Err(self.two_readings(first, second));
        }
        if let Some(only) = fitting.pop() {
            return Ok(only);
        }
        let usual = usual.and_then(|usual| question.map_or(Ok(usual), Err));
        match usual.map_err(|fault| self.explain(fault))? {
            Reading { grid, is_plain: true } => Ok(grid),
            _ => Err(self.explain(Fault::Unplaced.within(0..self.text.len()))),
        }
    }

    fn parse(&self, tokens: &[Token], style: Style) -> std::result::Result<Reading, Located> {
        let mut parser =
            Parser::new(&self.text, tokens, self.expected, style.spaces, style.wraps_within);
        let grid = self.expected.complete(parser.answer()?)?;
        // `37 9 / 9 13`.
        let has_slash = !self.expected.is_list() && self.text.contains(" / ");
        let is_guessed = has_slash || parser.is_pieced_together || self.printout.has_names();
        // `3 330 000`.
        let is_grouped = |pair: &[Token]| {
            pair[0].kind == Kind::Number && pair[1].is_padded() && pair[1].text.len() == 3
        };
        Ok(Reading { grid, is_plain: !is_guessed && !tokens.windows(2).any(is_grouped) })
    }

    /// Whether spaces are used inside cells, or semicolons inside lines, so that others may be too.
    fn is_open_to_doubt(&self, tokens: &[Token]) -> bool {
        let is_spaced_operator = |pair: &[Token]| pair[0].kind.is_operator() && pair[1].spaced;
        tokens.windows(2).any(is_spaced_operator)
            || self.text.contains('\\')
            || self.is_like_spreadsheet()
    }

    fn is_like_spreadsheet(&self) -> bool {
        let has_inner_semicolon =
            |line: &Line| line.text.trim().trim_end_matches(';').contains(';');
        self.printout.lines.len() > 1
            && !self.text.contains('.')
            && self.printout.lines.iter().any(has_inner_semicolon)
            && has_comma_between_digits(&self.text)
    }

    /// Every style that the text gives a reason to try, the usual one first.
    fn styles(&self, tokens: &[Token], usual: Style) -> Vec<Style> {
        let mut commas = vec![Commas::Separate];
        if has_comma_between_digits(&self.text) {
            commas.extend([Commas::Decimal, Commas::Thousands]);
            commas.extend(self.is_like_spreadsheet().then_some(Commas::Spreadsheet));
        }
        let is_arithmetic = |kind: Kind| {
            matches!(kind, Kind::Times | Kind::Divide | Kind::Power | Kind::Root | Kind::Fraction)
        };
        let has_arithmetic = tokens.iter().any(|token| is_arithmetic(token.kind));
        let has_relation = tokens.iter().any(|token| matches!(token.kind, Kind::Relation(_)));
        let marks_its_cells =
            self.expected.is_number() || tokens.iter().any(|token| token.kind == Kind::Comma);
        let mut spaces = vec![Spaces::Separate];
        if (has_arithmetic && (marks_its_cells || has_relation || self.is_open_to_doubt(tokens)))
            || (has_relation && self.expected.is_number())
        {
            spaces.push(Spaces::Nothing);
        }
        let is_other_sign =
            |token: &Token| matches!(token.kind, Kind::Sign(sign) if sign != Sign::Minus);
        if !has_arithmetic && !tokens.iter().any(is_other_sign) {
            spaces.push(Spaces::SeparateSigns);
        }
        let mut styles: Vec<Style> = commas
            .iter()
            .flat_map(|&commas| spaces.iter().map(move |&spaces| Style { commas, spaces, ..usual }))
            .collect();
        // One column of scores, printed as a list.
        if matches!(self.expected.shape, Shape::Columns(_)) && !self.is_open_to_doubt(tokens) {
            styles.push(Style { wraps_within: 1, ..usual });
        }
        styles
    }

    fn two_readings(&self, first: &Grid, second: &Grid) -> Error {
        let cause = format!(
            "{} can be read in two ways, as {} or as {}",
            quoted(self.text.trim()).replace('\n', " "),
            shown(first),
            shown(second)
        );
        let remedy = "Write decimals with a point and thousands with no mark, and put a comma \
                      and a space between cells.";
        self.on_line(Error::new(cause, remedy), 0)
    }

    /// Quotes the whole of the words in which the fault lies.
    fn explain(&self, Located { fault, span }: Located) -> Error {
        let is_edge = |c: char| c.is_whitespace() || ";[]".contains(c);
        let start = self.text[..span.start].trim_end_matches(|c| !is_edge(c)).len();
        let end = self.text.len()
            - self.text[span.end.max(span.start)..].trim_start_matches(|c| !is_edge(c)).len();
        let shown = self.text[start..end].trim_matches([' ', ',', '\t']).replace('\n', " ");
        self.on_line(fault.explain(&shown), span.start)
    }

    fn on_line(&self, error: Error, offset: usize) -> Error {
        let line = self.printout.lines.get(self.text[..offset].matches('\n').count());
        line.and_then(|line| line.number).into_iter().fold(error, Error::on_line)
    }
}

fn same_values(a: &Grid, b: &Grid) -> bool {
    let values = |grid: &Grid| grid.map(|cell| cell.as_ref().map(|cell| cell.value));
    values(a) == values(b)
}

/// A reading in a message: `(7, 5)` or `(1, 2; 3, 4)`.
fn shown(grid: &Grid) -> String {
    let row = |row: &[Option<Cell>]| {
        row.iter()
            .map(|cell| cell.as_ref().map_or("_", |cell| &cell.text))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let text = shortened(&grid.each_row().map(row).collect::<Vec<_>>().join("; "), 40);
    if grid.cells().len() == 1 { text } else { format!("({text})") }
}
