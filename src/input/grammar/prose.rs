//! Words beside a value. They are passed over, unless they could change it or say where it goes.

use std::ops::Range;

use super::fault::Fault;
use super::gather::Name;
use super::parser::{Parsed, Parser};
use super::token::{Bracket, Relation, Token, TokenKind, is_among};
use super::value::{Operand, ValueRow, agree};
use crate::quantity::{MOST_VARIABLES, Shape};

/// Words that are mathematics which the grammar does not work out, or that take a value back.
const UNWORKED: &str = "minus negative neg plus half halved third quarter squared cubed double \
    twice triple thrice divided over under per hundred thousand million billion ten eleven twelve \
    nan na inf infinity ln log exp abs tan inverse transposed not no isn less more than below \
    above between least most except";
/// Any other letter alone is a symbol.
const ONE_LETTER_WORDS: &str = "a m g s";
const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
const REASONS: &str = "as since because";
/// A remark in brackets has at most so many tokens.
const LONGEST_REMARK: usize = 12;

/// Drops the reason given for a value: `1, since 86% > 80%`, and for a lone number `7 (= 5 + 2)` or
/// any brackets that follow a count.
pub fn without_reason(mut tokens: Vec<Token>, shape: Shape) -> Vec<Token> {
    let end = tokens.len() - 1;
    let closes = |at: &usize| matches!(tokens[*at].kind, TokenKind::Close(_));
    let mut closed_at = (0..end).rev().filter(closes);
    let (last, before) = (closed_at.next(), closed_at.next());
    let is_lone = matches!(shape, Shape::Number | Shape::Count);
    let starts_reason = |at: usize| match (tokens[at].kind, tokens[at + 1].kind) {
        (TokenKind::Open(Bracket::Round), next) => {
            let runs_to_the_end = last == Some(end - 1) && before < Some(at);
            let is_worked = shape == Shape::Count || matches!(next, TokenKind::Relation(_));
            is_lone && runs_to_the_end && is_worked
        }
        (TokenKind::Comma, _) => is_among(&tokens[at + 1].text, REASONS),
        _ => is_among(&tokens[at].text, REASONS),
    };
    let is_apart = |&at: &usize| tokens[at].spaced || tokens[at].kind == TokenKind::Comma;
    let first_number =
        tokens.iter().position(|token| token.kind == TokenKind::Number).unwrap_or(end);
    let has_more_lines =
        |at: usize| tokens[at..].iter().any(|token| token.kind == TokenKind::LineEnd);
    let reason = (first_number + 1..end).filter(is_apart).find(|&at| starts_reason(at));
    if let Some(at) = reason.filter(|&at| is_lone || !has_more_lines(at)) {
        tokens.drain(at..end);
    }
    tokens
}

impl Parser<'_> {
    /// Whether this token is a word that says nothing about the value beside it.
    fn is_plain_word(&self, at: usize) -> bool {
        let (word, next) = (self.token(at), self.token(at + 1));
        let is_letter = word.text.chars().count() == 1;
        let is_applied = matches!(next.kind, TokenKind::Open(_)) && !next.spaced;
        word.kind == TokenKind::Word
            && self.expected.allows_words
            && self.is_symbol(at)
            && !self.is_variable(at)
            && next.kind != TokenKind::Index
            && !is_applied
            && (!is_letter || is_among(&word.text, ONE_LETTER_WORDS))
            && !is_among(&word.text, UNWORKED)
    }

    /// Passes over the words before a value. They name it if they say which one it is, as in
    /// `PC1 holds 80%` and `the second is 10`.
    pub fn introduction(&mut self) -> Option<Name> {
        let (first, mut name) = (self.at, None::<Name>);
        loop {
            let start = self.at;
            let length = if self.is_indexed(start) { 2 } else { 1 };
            let next = self.token(start + length);
            let is_label = self.peek() == TokenKind::Word
                && self.variable.is_none()
                && self.variable_ahead().is_none()
                && next.spaced
                && (length == 2
                    || self.is_ordinal(start)
                    || (start == first && self.is_row_label()));
            if is_label && self.expected.allows_words {
                self.at += length;
                name = name.or(self.name(start..self.at));
            } else if (self.is_plain_word(start) && self.variable_ahead().is_none())
                || self.is_pronoun(start)
            {
                self.at += 1;
            } else {
                break;
            }
        }
        self.has_passed_words |= self.at > first;
        name.filter(|name| !name.places.is_empty()).or_else(|| self.name(first..self.at))
    }

    /// A letter that starts a statement, as in `x 4` or `I get 4`.
    fn is_row_label(&self) -> bool {
        let is_factor =
            matches!(self.token(self.at + 1).kind, TokenKind::Open(_) | TokenKind::Times);
        self.token(self.at).text.chars().count() == 1 && !is_factor
    }

    /// The "one" of "the second one".
    fn is_pronoun(&self, at: usize) -> bool {
        at > 0 && self.is_ordinal(at - 1) && self.text[self.token(at).start..].starts_with("one ")
    }

    fn is_ordinal(&self, at: usize) -> bool {
        self.ordinal(&self.token(at).text).is_some()
    }

    /// The place that a word such as "second" gives, in a list of components.
    pub fn ordinal(&self, word: &str) -> Option<usize> {
        let counted = ORDINALS.iter().position(|it| it.eq_ignore_ascii_case(word));
        let last = self.expected.rows.filter(|_| is_among(word, "last smallest smaller"));
        let largest = is_among(word, "largest larger").then_some(1);
        counted.map(|at| at + 1).or(last).or(largest).filter(|_| self.expected.is_by_component())
    }

    /// Passes over the words after a value, as far as the name of the next. They name it in
    /// `80% for PC1`.
    pub fn trailing_words(&mut self, name: &mut Option<Name>) -> Parsed<()> {
        let first = self.at;
        while self.is_plain_word(self.at) || self.ends_unit(self.at) {
            if self.relation_ahead(false)?.is_some_and(|relation| relation == self.at + 1) {
                break;
            }
            if self.is_ordinal(self.at) && name.is_none() {
                *name = self.name(self.at..self.at + 1);
            }
            self.at += if self.token(self.at + 1).kind == TokenKind::Power { 3 } else { 1 };
        }
        let after_name = self.token(self.at + 2).kind;
        let is_last = after_name.separates() || after_name == TokenKind::End;
        let is_component = self.token(self.at).text.eq_ignore_ascii_case("pc");
        let is_named = self.at > first || (is_component && is_last);
        if is_named
            && self.is_indexed(self.at)
            && name.is_none()
            && !matches!(after_name, TokenKind::Relation(_))
        {
            self.at += 2;
            *name = self.name(self.at - 2..self.at);
        }
        self.has_passed_words |= self.at > first;
        Ok(())
    }

    /// The `/s` of `m/s`, and the `per` of `85 per cell`.
    fn ends_unit(&self, at: usize) -> bool {
        let is_stroke =
            self.token(at).kind == TokenKind::Divide && self.previous() == TokenKind::Word;
        (is_stroke || self.token(at).text == "per") && self.is_plain_word(at + 1)
    }

    /// Whether some of these tokens say that the value stands for all that are not given.
    pub fn says_each(&self, tokens: Range<usize>) -> bool {
        self.tokens[tokens].iter().any(|token| is_among(&token.text, "each both"))
    }

    /// What may be said of a number in brackets: `(80%)`, `(2 d.p.)`, `(PC1)`, `(twice)`, or the
    /// `: 2` with which SymPy counts a repeated eigenvalue.
    pub fn remark(&mut self, value: Operand, name: &mut Option<Name>) -> Parsed<Operand> {
        let count = |token: &Token| {
            token.text.parse::<usize>().ok().filter(|count| (1..=MOST_VARIABLES).contains(count))
        };
        if self.peek() == TokenKind::Relation(Relation::Colon)
            && self.expected.shape == Shape::PerComponent
            && self.is_within_braces()
        {
            self.at += 2;
            return self.repeated(value, count(self.token(self.at - 1)));
        }
        let Some(close) = self.end_of_remark() else { return Ok(value) };
        let inside = self.at + 1..close;
        let says = |words: &str| {
            self.tokens[inside.clone()].iter().any(|token| is_among(&token.text, words))
        };
        let times = match self.tokens[inside.clone()] {
            // An eigenvalue's share.
            [_, ref last]
                if last.kind == TokenKind::Percent
                    && self.expected.shape == Shape::PerComponent =>
            {
                Some(1)
            }
            [ref first, ..]
                if first.kind == TokenKind::Number && self.is_restatement(&value, close) =>
            {
                let start = self.token(self.cell_start).start;
                self.at = inside.start;
                if !agree(&value, &self.sum()?) || self.at != close {
                    return Err(Fault::Disagrees.within(start..self.token(close).end));
                }
                Some(1)
            }
            [ref word, ref times] if word.text == "x" || word.kind == TokenKind::Times => {
                count(times)
            }
            [_, _] if self.is_indexed(inside.start) => {
                *name = name.take().or(self.name(inside));
                Some(1)
            }
            _ if says("multiplicity mult") => count(self.token(close - 1)),
            _ if says("thrice triple") => Some(3),
            _ if says("twice double repeated") => Some(2),
            _ if self.is_remark_ahead() && !says(UNWORKED) => Some(1),
            _ => return Ok(value),
        };
        self.at = close + 1;
        self.repeated(value, times)
    }

    fn end_of_remark(&self) -> Option<usize> {
        let closes = |&at: &usize| matches!(self.token(at).kind, TokenKind::Close(_));
        let close = (self.at..=self.at + LONGEST_REMARK).find(closes);
        close.filter(|_| self.peek() == TokenKind::Open(Bracket::Round))
    }

    /// Whether brackets come next that hold words, and so are no factor.
    pub fn is_remark_ahead(&self) -> bool {
        let Some(close) = self.end_of_remark() else { return false };
        let is_word = |at: usize| {
            let next = self.token(at + 1).kind;
            self.token(at).kind == TokenKind::Word
                && self.is_symbol(at)
                && !self.is_variable(at)
                && next != TokenKind::Relation(Relation::Equals)
        };
        (self.at + 1..close).any(is_word)
    }

    /// Whether the brackets that end at `close` work out a lone number, or turn any into a
    /// percentage or out of one.
    fn is_restatement(&self, value: &Operand, close: usize) -> bool {
        let is_arithmetic = self.tokens[self.at..close]
            .iter()
            .all(|token| token.kind != TokenKind::Word && !token.kind.separates());
        let is_percent = matches!(value, Operand::Number(term) if term.is_percent());
        is_arithmetic
            && (self.expected.is_number()
                || is_percent
                || self.token(close - 1).kind == TokenKind::Percent)
    }

    fn is_within_braces(&self) -> bool {
        self.tokens[..self.at]
            .iter()
            .take(8)
            .any(|token| token.kind == TokenKind::Open(Bracket::Brace))
    }

    fn repeated(&self, value: Operand, times: Option<usize>) -> Parsed<Operand> {
        match (value, times) {
            (value, Some(1)) => Ok(value),
            (Operand::Number(term), Some(times)) => Ok(Operand::Rows(vec![ValueRow {
                start: self.token(self.cell_start).start,
                cells: vec![Some(term); times],
            }])),
            _ => Err(self.blame(Fault::Unreadable)),
        }
    }
}
