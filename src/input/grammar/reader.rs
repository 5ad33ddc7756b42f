//! Runs the grammar under each meaning of commas and spaces, and chooses the reading that fits.

use super::expected::Expected;
use super::fault::{Fault, Located};
use super::lexer;
use super::multiple::without_free_letter;
use super::numeral::{Commas, has_comma_between_digits};
use super::parser::{Parsed, Parser, Spaces};
use super::prose::without_reason;
use super::token::{Bracket, Sign, Token, TokenKind};
use super::transcript::{self, TypedLine};
use super::value::even_width;
use crate::error::{Error, Result};
use crate::input::{Cell, Grid};
use crate::lists::CollectVec;
use crate::quantity::Shape;
use crate::words::{quoted, shortened};

/// One meaning for each thing that has several.
#[derive(Clone, Copy, PartialEq)]
struct Dialect {
    commas: Commas,
    spaces: Spaces,
    /// How many square brackets make a line break a mere wrap. NumPy wraps inside a row's own.
    wraps_within: usize,
}

struct Interpretation {
    grid: Grid,
    /// Whether a wrong shape would be the author's, and could not be a misreading.
    is_plain: bool,
}

type Trial = std::result::Result<Interpretation, Located>;

pub struct AnswerReader<'a> {
    lines: Vec<TypedLine>,
    text: String,
    expected: &'a Expected<'a>,
}

impl<'a> AnswerReader<'a> {
    pub fn new(lines: Vec<TypedLine>, expected: &'a Expected) -> Self {
        let lines = if expected.is_list() { transcript::without_numbering(lines) } else { lines };
        let lines = transcript::bare(lines);
        let text = lines.iter().map(|line| &*line.text).collect_vec().join("\n");
        Self { lines, text, expected }
    }

    /// The usual reading stands if it fits and nothing in the text casts doubt on it. Otherwise
    /// exactly one reading must fit; if none does, the usual one has the wrong shape.
    pub fn read(&self) -> Result<Grid> {
        let style = Dialect {
            commas: Commas::Separate,
            spaces: Spaces::Separate,
            wraps_within: if self.expected.is_list() { 1 } else { 2 },
        };
        let has_bullet = |line: &TypedLine| line.text.trim_start().starts_with("- ");
        if self.lines.len() > 1 && self.lines.iter().all(has_bullet) {
            return Err(self.explain(Fault::Bullets.within(0..self.text.len())));
        }
        let tokens = self.tokens(style).map_err(|fault| self.explain(fault))?;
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

        self.choose(usual, &self.styles(&tokens, style))
    }

    fn choose(&self, usual: Trial, styles: &[Dialect]) -> Result<Grid> {
        let mut fitting: Vec<Grid> = Vec::new();
        let mut question = None;
        for &style in styles {
            match self.tokens(style).and_then(|tokens| self.parse(&tokens, style)) {
                Ok(Interpretation { grid, .. }) if self.expected.fits(&grid) => fitting.push(grid),
                Err(fault) if fault.fault == Fault::AboveOrBelow => question = Some(fault),
                // Some spaces may be inside cells, as in `49 1/2 + 1/2`, but not all of them can be.
                Err(_) if (style.commas, style.spaces) == (Commas::Separate, Spaces::Nothing) => {
                    question.get_or_insert(Fault::Unplaced.within(0..self.text.len()));
                }
                _ => {}
            }
        }
        fitting.dedup_by(|a, b| same_values(a, b));
        if let [first, second, ..] = &fitting[..] {
            return Err(self.two_readings(first, second));
        }
        if let Some(only) = fitting.pop() {
            return Ok(only);
        }
        let usual = usual.and_then(|usual| question.map_or(Ok(usual), Err));
        match usual.map_err(|fault| self.explain(fault))? {
            Interpretation { grid, is_plain: true } => Ok(grid),
            _ => Err(self.explain(Fault::Unplaced.within(0..self.text.len()))),
        }
    }

    fn tokens(&self, style: Dialect) -> Parsed<Vec<Token<'_>>> {
        let tokens = lexer::tokens(&self.text, style.commas, self.expected.is_vector())?;
        let tokens = without_reason(tokens, self.expected.shape);
        let is_direction = self.expected.shape == Shape::AnyLength;
        Ok(is_direction.then(|| without_free_letter(&tokens)).flatten().unwrap_or(tokens))
    }

    fn parse(&self, tokens: &[Token], style: Dialect) -> Trial {
        let mut parser =
            Parser::new(&self.text, tokens, self.expected, style.spaces, style.wraps_within);
        let rows = parser.answer()?;
        // A word may stand where a cell belongs, and must not make a triangle of a matrix.
        if parser.has_passed_words && self.expected.is_symmetric() && even_width(&rows).is_err() {
            let word = tokens.iter().rfind(|token| token.kind == TokenKind::Word);
            return Err(Fault::Unreadable.within(word.map_or(0..0, |it| it.start..it.end)));
        }
        let grid = self.expected.complete(rows)?;
        // `37 9 / 9 13`.
        let has_slash = !self.expected.is_list() && self.text.contains(" / ");
        let is_guessed = has_slash || parser.is_pieced_together || parser.has_passed_words;
        // `3 330 000`.
        let is_grouped = |pair: &[Token]| {
            pair[0].kind == TokenKind::Number && pair[1].is_padded() && pair[1].text.len() == 3
        };
        // `7 (2 + 2 + 3)`.
        let has_aside = |pair: &[Token]| {
            matches!(pair[0].kind, TokenKind::Number | TokenKind::Percent)
                && pair[1].kind == TokenKind::Open(Bracket::Round)
        };
        let is_doubtful = tokens.windows(2).any(|pair| is_grouped(pair) || has_aside(pair));
        Ok(Interpretation { grid, is_plain: !is_guessed && !is_doubtful })
    }

    /// Whether spaces are used inside cells, or semicolons inside lines, so that others may be too.
    fn is_open_to_doubt(&self, tokens: &[Token]) -> bool {
        let is_spaced_operator = |pair: &[Token]| pair[0].kind.is_operator() && pair[1].spaced;
        // The star of MATLAB's common factor casts no doubt.
        let after_factor = tokens
            .iter()
            .take(4)
            .position(|token| token.text.starts_with("1.0e"))
            .map_or(0, |at| at + 2)
            .min(tokens.len());
        tokens[after_factor..].windows(2).any(is_spaced_operator)
            || self.text.contains('\\')
            || self.is_like_spreadsheet()
    }

    fn is_like_spreadsheet(&self) -> bool {
        let has_inner_semicolon =
            |line: &TypedLine| line.text.trim().trim_end_matches(';').contains(';');
        self.lines.len() > 1
            && !self.text.contains('.')
            && self.lines.iter().any(has_inner_semicolon)
            && has_comma_between_digits(&self.text)
    }

    /// Every style that the text gives a reason to try, the usual one first.
    fn styles(&self, tokens: &[Token], usual: Dialect) -> Vec<Dialect> {
        let mut commas = vec![Commas::Separate];
        if has_comma_between_digits(&self.text) {
            commas.extend([Commas::Decimal, Commas::Thousands]);
            commas.extend(self.is_like_spreadsheet().then_some(Commas::Spreadsheet));
        }
        let is_arithmetic = |kind: TokenKind| {
            matches!(
                kind,
                TokenKind::Times
                    | TokenKind::Divide
                    | TokenKind::Power
                    | TokenKind::Root
                    | TokenKind::Fraction
            )
        };
        let has_arithmetic = tokens.iter().any(|token| is_arithmetic(token.kind));
        let has_relation = tokens.iter().any(|token| matches!(token.kind, TokenKind::Relation(_)));
        let marks_its_cells =
            self.expected.is_number() || tokens.iter().any(|token| token.kind == TokenKind::Comma);
        let mut spaces = vec![Spaces::Separate];
        if self.is_open_to_doubt(tokens)
            || (has_arithmetic && (marks_its_cells || has_relation))
            || (has_relation && self.expected.is_number())
        {
            spaces.push(Spaces::Nothing);
        }
        let is_other_sign =
            |token: &Token| matches!(token.kind, TokenKind::Sign(sign) if sign != Sign::Minus);
        if !has_arithmetic && !tokens.iter().any(is_other_sign) {
            spaces.push(Spaces::SeparateSigns);
        }
        let mut styles: Vec<Dialect> = commas
            .iter()
            .flat_map(|&commas| {
                spaces.iter().map(move |&spaces| Dialect { commas, spaces, ..usual })
            })
            .collect_vec();
        // One column of scores, printed as a list.
        if matches!(self.expected.shape, Shape::Columns(_)) && !self.is_open_to_doubt(tokens) {
            styles.push(Dialect { wraps_within: 1, ..usual });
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
        let line = self.lines.get(self.text[..offset].matches('\n').count());
        line.and_then(|line| line.number).into_iter().fold(error, Error::on_line)
    }
}

fn same_values(a: &Grid, b: &Grid) -> bool {
    let values = |grid: &Grid| grid.map(|cell| cell.as_ref().map(|cell| cell.value));
    values(a) == values(b)
}

/// A reading in a message: `(7, 5)` or `(1, 2; 3, 4)`.
pub fn shown(grid: &Grid) -> String {
    let row = |row: &[Option<Cell>]| {
        row.iter().map(|cell| cell.as_ref().map_or("_", |cell| &cell.text)).collect_vec().join(", ")
    };
    let text = shortened(&grid.each_row().map(row).collect_vec().join("; "), 40);
    if grid.cells().len() == 1 { text } else { format!("({text})") }
}
