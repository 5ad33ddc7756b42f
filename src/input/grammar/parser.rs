//! The whole grammar, and the parser's place among the tokens.
//!
//! ```text
//! answer    = [MATLAB's common factor] sequence [("as" | "since" | "because") anything]
//! sequence  = statement {("," | "and" | "or" | ";" | line end | space) statement}
//! statement = {(name | working) relation} {word} sum [variable] {word} [remark] {word}
//! relation  = "=" | "≈" | ":" | "→" | "is" | "so"
//! remark    = "(" (words | restatement | name | how often) ")"
//!
//! sum       = product {["%"] sign product} ["%"]
//! product   = signed {["×" | "/"] signed}
//! signed    = {sign} raised
//! raised    = atom ["^" signed | "ᵀ"]
//! atom      = number | "π" | "_" | unknown | "√" atom | ("cos" | "sin") angle
//!           | "\frac" atom atom | [function | free letter] open sequence close
//! ```
//!
//! As a marker would, it goes by the last member of a chain, and does not work out the others. A
//! name puts its value in its place: `λ2`, `the second`, `ȳ`, `cov(x, y)`, or the variable of a term
//! in a sum. Other words are passed over, if the values that are left are one answer of the expected
//! shape. Words that are themselves mathematics, such as "minus" and "million", never are.
//!
//! [`statement`](super::statement) has the first five rules, and
//! [`expression`](super::expression) the rest.

use std::ops::Range;

use super::expected::Expected;
use super::fault::{DEEPEST, Fault, Located};
use super::token::{Bracket, Relation, Sign, Token, TokenKind, WRAPPERS, is_among};
use crate::quantity::Shape;

/// The steps of looking ahead and of arithmetic allowed for each token. Every level of brackets
/// may look over a token a few times, and anything more would not be linear.
const EFFORT_PER_TOKEN: usize = 4 * DEEPEST;
/// Enough for any short answer, whatever its arithmetic.
const LEAST_EFFORT: usize = 1 << 16;
/// Working out one number takes about as long as this many steps of looking ahead.
pub const EFFORT_PER_NUMBER: usize = 32;

/// Arguments that say how an array is stored or laid out.
pub const OPTIONS: &str = "dtype shape device grad requires domain nrow ncol byrow dimnames";

/// What a space between two things means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spaces {
    /// It ends a cell, unless an operator has one on both sides: `1 -2` is two cells, `1 - 2` one.
    Separate,
    /// It ends a cell even before a minus that has drifted from its number, as in text from a PDF.
    SeparateSigns,
    Nothing,
}

pub type Parsed<T> = Result<T, Located>;

pub struct Parser<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token<'a>],
    pub expected: &'a Expected<'a>,
    pub at: usize,
    /// The first token of the cell being read.
    pub cell_start: usize,
    pub spaces: Spaces,
    /// How many square brackets are open, and how many make a line break a mere wrap.
    pub squares: usize,
    pub wraps_within: usize,
    /// The letter that a polynomial is written in.
    pub variable: Option<&'a str>,
    /// Arguments such as `nrow = 2`, until their function takes them.
    pub options: Vec<(&'a str, &'a str)>,
    /// Whether the numbers were named one by one, so that their layout is not the author's.
    pub is_pieced_together: bool,
    pub has_passed_words: bool,
    has_relation: bool,
    depth: usize,
    effort: usize,
}

impl<'a> Parser<'a> {
    pub fn new(
        text: &'a str,
        tokens: &'a [Token<'a>],
        expected: &'a Expected,
        spaces: Spaces,
        wraps_within: usize,
    ) -> Self {
        let variable = variable(tokens).filter(|_| expected.shape == Shape::Polynomial);
        Self {
            text,
            tokens,
            expected,
            at: 0,
            cell_start: 0,
            spaces: if variable.is_some() { Spaces::Nothing } else { spaces },
            squares: 0,
            wraps_within,
            variable,
            options: Vec::new(),
            is_pieced_together: false,
            has_passed_words: false,
            has_relation: tokens.iter().any(|token| matches!(token.kind, TokenKind::Relation(_))),
            depth: 0,
            effort: LEAST_EFFORT + EFFORT_PER_TOKEN * tokens.len(),
        }
    }

    pub fn token(&self, at: usize) -> &'a Token<'a> {
        &self.tokens[at.min(self.tokens.len() - 1)]
    }

    pub fn peek(&self) -> TokenKind {
        self.token(self.at).kind
    }

    pub fn previous(&self) -> TokenKind {
        self.at.checked_sub(1).map_or(TokenKind::Semicolon, |at| self.token(at).kind)
    }

    pub fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.peek() == kind;
        self.at += usize::from(found);
        found
    }

    /// The bytes from a token to the last one read.
    pub fn span_from(&self, first: usize) -> Range<usize> {
        self.token(first).start..self.token(self.at.saturating_sub(1).max(first)).end
    }

    /// Blames the cell, as far as it has been read.
    pub fn blame(&self, fault: Fault) -> Located {
        fault.within(self.span_from(self.cell_start))
    }

    /// Blames the next token or, if that only ends the cell, the cell.
    pub fn unexpected(&self) -> Located {
        let token = self.token(self.at);
        match token.kind {
            TokenKind::End | TokenKind::Close(_) => self.blame(Fault::Unreadable),
            kind if kind.separates() => self.blame(Fault::Unreadable),
            _ if self.text[token.start..].starts_with("...")
                || self.text[token.start..].starts_with(['…', '⋯', '⋮']) =>
            {
                Fault::Abridged.within(token.start..token.end)
            }
            _ => Fault::Unreadable.within(token.start..token.end),
        }
    }

    pub fn spend(&mut self, effort: usize) -> Parsed<()> {
        self.effort = self.effort.checked_sub(effort).ok_or_else(|| self.blame(Fault::TooLong))?;
        Ok(())
    }

    pub fn deeper<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == DEEPEST {
            return Err(self.blame(Fault::TooDeep));
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    /// Parses something within which spaces have their own meaning.
    pub fn with<T>(
        &mut self,
        spaces: Spaces,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let outside = std::mem::replace(&mut self.spaces, spaces);
        let result = parse(self);
        self.spaces = outside;
        result
    }

    pub fn is_variable(&self, at: usize) -> bool {
        self.token(at).kind == TokenKind::Word && self.variable == Some(&self.token(at).text)
    }

    /// Whether the space before this token starts a new cell.
    pub fn starts_cell(&mut self, at: usize) -> Parsed<bool> {
        // A number before a vector is its factor.
        Ok(self.follows_gap(at) && !self.opens_rows(at)?)
    }

    fn follows_gap(&self, at: usize) -> bool {
        let token = self.token(at);
        if !token.spaced
            || self.spaces == Spaces::Nothing
            || at == 0
            || !self.token(at - 1).kind.ends_value()
        {
            return false;
        }
        match token.kind {
            TokenKind::Sign(Sign::PlusOrMinus | Sign::MinusOrPlus)
                if self.expected.shape == Shape::PerComponent =>
            {
                false
            }
            TokenKind::Sign(_) => {
                !self.token(at + 1).spaced || self.spaces == Spaces::SeparateSigns
            }
            TokenKind::Number
            | TokenKind::Root
            | TokenKind::Cosine
            | TokenKind::Sine
            | TokenKind::Fraction
            | TokenKind::Blank
            | TokenKind::Word
            | TokenKind::Open(_)
            | TokenKind::Other => true,
            _ => false,
        }
    }

    /// Whether this token is a bracket around several cells, and not around one expression.
    pub fn opens_rows(&mut self, at: usize) -> Parsed<bool> {
        match self.token(at).kind {
            TokenKind::Open(Bracket::Round | Bracket::Brace) => {}
            kind => return Ok(matches!(kind, TokenKind::Open(_))),
        }
        let mut depth = 0;
        for inside in at + 1.. {
            self.spend(1)?;
            let kind = self.token(inside).kind;
            if kind.separates()
                || kind == TokenKind::Open(Bracket::Environment)
                || (depth == 0 && self.follows_gap(inside))
            {
                return Ok(true);
            }
            match kind {
                TokenKind::Open(_) => depth += 1,
                TokenKind::Close(_) if depth > 0 => depth -= 1,
                TokenKind::Close(_) | TokenKind::End => break,
                _ => {}
            }
        }
        Ok(false)
    }

    /// Whether this token is a letter or sign that has no value, so that it belongs to a name.
    pub fn is_symbol(&self, at: usize) -> bool {
        let token = self.token(at);
        let is_call = || {
            is_among(&token.text, WRAPPERS)
                && matches!(self.token(at + 1).kind, TokenKind::Open(_) | TokenKind::Index)
        };
        match token.kind {
            TokenKind::Word => !is_call(),
            kind => matches!(kind, TokenKind::Bar | TokenKind::Other),
        }
    }

    /// If what comes next is a name or working, the relation that ends it. `is_named` says whether
    /// the statement already has a name.
    pub fn relation_ahead(&mut self, is_named: bool) -> Parsed<Option<usize>> {
        let (mut depth, mut is_barred) = (0, false);
        // Names may have spaces in them, and several may be listed, as in `λ1, λ2 =`.
        let (mut has_symbol, mut only_names) = (false, true);
        if !self.has_relation {
            return Ok(None);
        }
        for at in self.at.. {
            self.spend(1)?;
            let (kind, is_outside) = (self.token(at).kind, depth == 0 && !is_barred);
            match kind {
                TokenKind::End => break,
                TokenKind::Close(_) if depth == 0 => break,
                TokenKind::Relation(Relation::Colon) if is_outside && !(has_symbol || is_named) => {
                    break;
                }
                TokenKind::Relation(_) if is_outside => return Ok(Some(at)),
                TokenKind::Comma
                    if only_names && has_symbol && !is_among(&self.token(at + 1).text, OPTIONS) => {
                }
                _ if is_outside && kind.separates() => break,
                _ if is_outside && !has_symbol && at > self.at && self.starts_cell(at)? => break,
                TokenKind::Open(_) => depth += 1,
                TokenKind::Close(_) => depth -= 1,
                TokenKind::Bar => is_barred = !is_barred,
                _ => {}
            }
            has_symbol |= self.is_symbol(at);
            only_names &= matches!(kind, TokenKind::Word | TokenKind::Index | TokenKind::Comma);
        }
        Ok(None)
    }
}

/// λ if it occurs, and otherwise the last single letter that takes part in arithmetic.
fn variable<'a>(tokens: &'a [Token]) -> Option<&'a str> {
    let is_letter =
        |token: &Token| token.kind == TokenKind::Word && token.text.chars().count() == 1;
    let lambda = tokens.iter().find(|token| token.text == "λ");
    let worked = tokens.windows(2).rfind(|pair| {
        is_letter(&pair[0])
            && (pair[1].kind.is_operator() || matches!(pair[1].kind, TokenKind::Close(_)))
    });
    lambda.or(worked.map(|pair| &pair[0])).map(|token| &*token.text)
}
