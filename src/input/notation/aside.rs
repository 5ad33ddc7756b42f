//! What may be said beside a value: a unit, a restatement, or how often it is repeated.

use super::fault::Fault;
use super::gather::Name;
use super::parser::{Parsed, Parser};
use super::token::{Bracket, Kind, Relation, Token, is_among};
use super::value::{Row, Value, agree};
use crate::quantity::{MOST_VARIABLES, Shape};

/// Words beside a number that do not change it.
const REMARKS: &str = "the of total variance explained proportion cumulative component components \
                       principal pc pcs keep first respectively exactly for accounts has up to \
                       sign unit units mm cm m km g kg";
const REASONS: &str = "as since because";
/// Words that mark a remark in brackets, such as the last letters of "2 d.p." and "3 sf".
const BRACKETED_REMARKS: &str = "p dp f sf places figures figs decimals rounded largest smallest";

/// Drops the reason given for a lone number: `1, since 86% > 80%`, `7 (= 5 + 2)`, and any brackets
/// that follow a count.
pub fn without_reason(mut tokens: Vec<Token>, shape: Shape) -> Vec<Token> {
    let end = tokens.len() - 1;
    let closes = |at: &usize| matches!(tokens[*at].kind, Kind::Close(_));
    let mut closed_at = (0..end).rev().filter(closes);
    let (last, before) = (closed_at.next(), closed_at.next());
    let starts_reason = |at: usize| match (tokens[at].kind, tokens[at + 1].kind) {
        (Kind::Open(Bracket::Round), next) => {
            let runs_to_the_end = last == Some(end - 1) && before < Some(at);
            runs_to_the_end && (shape == Shape::Count || matches!(next, Kind::Relation(_)))
        }
        (Kind::Comma, _) => is_among(&tokens[at + 1].text, REASONS),
        _ => is_among(&tokens[at].text, REASONS),
    };
    let follows_number = |&at: &usize| {
        matches!(tokens[at - 1].kind, Kind::Number | Kind::Percent)
            && (tokens[at].spaced || tokens[at].kind == Kind::Comma)
    };
    let is_lone = matches!(shape, Shape::Number | Shape::Count);
    if let Some(at) = (1..end).filter(follows_number).find(|&at| is_lone && starts_reason(at)) {
        tokens.drain(at..end);
    }
    tokens
}

impl Parser<'_> {
    pub fn skip_remarks(&mut self) -> Parsed<()> {
        while self.peek() == Kind::Word
            && is_among(&self.token(self.at).text, REMARKS)
            && self.token(self.at + 1).kind != Kind::Index
            && !self.is_variable(self.at)
        {
            // It may begin the name of the next value, unless that has a name of its own.
            if self.relation_ahead(false)?.is_some_and(|relation| relation == self.at + 1) {
                break;
            }
            self.at += if self.token(self.at + 1).kind == Kind::Power { 3 } else { 1 };
        }
        Ok(())
    }

    /// What may be said of a number after it: `(80%)`, `(2 d.p.)`, `(PC1)`, `(twice)`, or the
    /// `: 2` with which SymPy counts a repeated eigenvalue.
    pub fn aside(&mut self, value: Value, name: &mut Option<Name>) -> Parsed<Value> {
        const LONGEST: usize = 5;
        let count = |token: &Token| {
            token.text.parse::<usize>().ok().filter(|count| (1..=MOST_VARIABLES).contains(count))
        };
        if self.peek() == Kind::Relation(Relation::Colon)
            && self.expected.shape == Shape::PerComponent
            && self.is_within_braces()
        {
            self.at += 2;
            return self.repeated(value, count(self.token(self.at - 1)));
        }
        let close =
            (self.at..=self.at + LONGEST).find(|&at| matches!(self.token(at).kind, Kind::Close(_)));
        let Some(close) = close.filter(|_| self.peek() == Kind::Open(Bracket::Round)) else {
            return Ok(value);
        };
        let inside = self.at + 1..close;
        let says = |words: &str| {
            self.tokens[inside.clone()].iter().any(|token| is_among(&token.text, words))
        };
        let times = match self.tokens[inside.clone()] {
            // An eigenvalue's share.
            [_, ref last]
                if last.kind == Kind::Percent && self.expected.shape == Shape::PerComponent =>
            {
                Some(1)
            }
            [ref first, ..] if first.kind == Kind::Number && self.is_restatement(&value, close) => {
                let start = self.token(self.cell_start).start;
                self.at = inside.start;
                if !agree(&value, &self.sum()?) || self.at != close {
                    return Err(Fault::Disagrees.within(start..self.token(close).end));
                }
                Some(1)
            }
            [ref word, ref index]
                if (word.kind, index.kind) == (Kind::Word, Kind::Index) && name.is_none() =>
            {
                *name = self.name(inside);
                Some(1)
            }
            _ if says(BRACKETED_REMARKS) => Some(1),
            _ if says("twice double repeated") => Some(2),
            _ if says("multiplicity mult") => count(self.token(close - 1)),
            _ => return Ok(value),
        };
        self.at = close + 1;
        self.repeated(value, times)
    }

    /// Whether the brackets that end at `close` work out a lone number, or turn any into a
    /// percentage or out of one.
    fn is_restatement(&self, value: &Value, close: usize) -> bool {
        let is_arithmetic = self.tokens[self.at..close]
            .iter()
            .all(|token| token.kind != Kind::Word && !token.kind.separates());
        let is_percent = matches!(value, Value::Number(term) if term.is_percent());
        is_arithmetic
            && (self.expected.is_number()
                || is_percent
                || self.token(close - 1).kind == Kind::Percent)
    }

    fn is_within_braces(&self) -> bool {
        self.tokens[..self.at].iter().take(8).any(|token| token.kind == Kind::Open(Bracket::Brace))
    }

    fn repeated(&self, value: Value, times: Option<usize>) -> Parsed<Value> {
        match (value, times) {
            (value, Some(1)) => Ok(value),
            (Value::Number(term), Some(times)) => Ok(Value::Rows(vec![Row {
                start: self.token(self.cell_start).start,
                cells: vec![Some(term); times],
            }])),
            _ => Err(self.blame(Fault::Unreadable)),
        }
    }
}
