//! Values, with their names and working, and what separates them.

use std::ops::Range;

use super::fault::Fault;
use super::gather::{Member, Name};
use super::parser::{Parsed, Parser, Spaces};
use super::term::Term;
use super::token::{Bracket, Relation, Sign, TokenKind};
use super::value::{Operand, ValueRow, agree};
use crate::quantity::Shape;

impl Parser<'_> {
    pub fn answer(&mut self) -> Parsed<Vec<ValueRow>> {
        let factor = self.common_factor()?;
        let mut entries = self.sequence()?;
        if self.peek() != TokenKind::End {
            return Err(Fault::NeverOpened.within(self.span_from(self.at)));
        }
        if let Some(factor) = factor {
            for entry in &mut entries {
                let value = std::mem::replace(&mut entry.value, Operand::Blank);
                entry.value =
                    value.map(|term| factor.times(&term)).map_err(|fault| self.blame(fault))?;
            }
        }
        self.rows(entries)
    }

    /// The `1.0e+03 *` or `10³ ×` that MATLAB prints above numbers, after any `ans =`.
    fn common_factor(&mut self) -> Parsed<Option<Term>> {
        let at = self.relation_ahead(false)?.map_or(self.at, |relation| relation + 1);
        let Some(times) = (at + 1..at + 5).find(|&at| self.token(at).kind == TokenKind::Times)
        else {
            return Ok(None);
        };
        let (first, gap) =
            (self.token(at), &self.text[self.token(times).end..self.token(times + 1).start]);
        let factor = match &self.tokens[at..times] {
            [number] if number.text.starts_with("1.0e") && !gap.is_empty() => {
                number.text.to_string()
            }
            [ten, raise, power @ ..]
                if ten.text == "10" && raise.kind == TokenKind::Power && gap.contains('\n') =>
            {
                let digits = power.iter().map(|token| {
                    if token.kind == TokenKind::Sign(Sign::Minus) { "-" } else { &token.text }
                });
                format!("1e{}", digits.collect::<String>())
            }
            _ => return Ok(None),
        };
        self.at = times + 1;
        Term::literal(&factor).map(Some).map_err(|fault| fault.within(first.start..first.end))
    }

    pub fn sequence(&mut self) -> Parsed<Vec<Member>> {
        let mut entries: Vec<Member> = Vec::new();
        // One row does not separate its cells both by spaces and by commas between digits.
        let (mut row_start, mut by_spaces, mut by_tight_commas) = (self.at, false, false);
        loop {
            match self.peek() {
                TokenKind::End | TokenKind::Close(_) => return Ok(entries),
                TokenKind::Comma
                    if matches!(self.previous(), TokenKind::Comma | TokenKind::Open(_)) =>
                {
                    return Err(Fault::EmptyCell.within(self.span_from(self.at)));
                }
                TokenKind::Comma => by_tight_commas |= self.is_tight_comma()?,
                TokenKind::Or => {}
                TokenKind::LineEnd if self.squares >= self.wraps_within => {}
                TokenKind::LineEnd | TokenKind::Semicolon => {
                    entries.last_mut().into_iter().for_each(|last| last.ends_row = true);
                    (row_start, by_spaces, by_tight_commas) = (self.at + 1, false, false);
                }
                _ => {
                    by_spaces |= self.previous().ends_value()
                        && self.previous() != TokenKind::Close(Bracket::Square);
                    self.add_statement(&mut entries)?;
                    if by_spaces && by_tight_commas {
                        return Err(Fault::DecimalCommas.within(self.span_from(row_start)));
                    }
                    continue;
                }
            }
            self.at += 1;
        }
    }

    /// Whether the next token is a comma between digits. No cell is written `08`.
    fn is_tight_comma(&self) -> Parsed<bool> {
        let (comma, after) = (self.token(self.at), self.token(self.at + 1));
        let before = &self.text[..comma.start];
        let is_tight = self.previous() == TokenKind::Number
            && before.ends_with(|c: char| c.is_ascii_digit())
            && self.text[comma.start..].starts_with(',')
            && self.text[comma.end..].starts_with(|c: char| c.is_ascii_digit());
        if is_tight && after.is_padded() {
            return Err(Fault::DecimalCommas.within(comma.start..after.end));
        }
        Ok(is_tight)
    }

    fn add_statement(&mut self, entries: &mut Vec<Member>) -> Parsed<()> {
        if self.option() {
            return Ok(());
        }
        let restates =
            self.previous() == TokenKind::Or && self.expected.shape != Shape::PerComponent;
        let follows_words = self.previous() == TokenKind::Word;
        let Some(mut entry) = self.statement()? else { return Ok(()) };
        entry.follows_words = follows_words;
        let is_apart = match self.peek() {
            TokenKind::End | TokenKind::Close(_) => true,
            kind if kind.separates() => true,
            TokenKind::Open(_) if matches!(entry.value, Operand::Rows(_)) => true,
            TokenKind::Sign(_) if matches!(self.previous(), TokenKind::Word | TokenKind::Index) => {
                true
            }
            _ => entry.ends_row || (self.token(self.at).spaced && self.spaces != Spaces::Nothing),
        };
        if !is_apart {
            return Err(self.unexpected());
        }
        match entries.last().filter(|_| restates) {
            Some(first) if agree(&first.value, &entry.value) => {}
            Some(first) => return Err(Fault::Disagrees.within(first.start..self.span_from(0).end)),
            None => entries.push(entry),
        }
        Ok(())
    }

    /// There is none where there are only words.
    fn statement(&mut self) -> Parsed<Option<Member>> {
        let first = self.at;
        let (mut name, mut equation) = (None::<Name>, None::<Operand>);
        let mut bare_number = None;
        self.cell_start = first;
        while let Some(relation) = self.relation_ahead(name.is_some())? {
            let member = self.at..relation;
            if self.is_side_of_equation(member.clone()) {
                equation = Some(self.side_of_equation(equation)?);
            } else if equation.is_some() && member.clone().any(|at| self.is_symbol(at)) {
                return Err(
                    Fault::NotAlone.within(self.span_from(first).start..self.token(relation).end)
                );
            } else if let Some(next) = self.name(member.clone()) {
                name = Some(name.map_or(next.clone(), |name| name.and(next)));
            }
            let is_equal = matches!(
                self.token(relation).kind,
                TokenKind::Relation(Relation::Equals | Relation::About)
            );
            bare_number = Some(self.token(member.start))
                .filter(|token| member.len() == 1 && token.kind == TokenKind::Number && is_equal);
            self.at = relation + 1;
        }
        let follows_working = name.is_none() && self.at > first;
        let is_concluded = self.previous() == TokenKind::Relation(Relation::Gives);
        let introduction = self.introduction();
        // What follows `80%, so keep` may be about something else.
        if is_concluded && introduction.is_some() && self.expected.shape != Shape::Count {
            return Err(Fault::Unplaced.within(self.span_from(first)));
        }
        let is_over =
            self.peek().separates() || matches!(self.peek(), TokenKind::End | TokenKind::Close(_));
        let is_unplaced = introduction.as_ref().is_some_and(|name| name.places.is_empty());
        if is_over && is_unplaced && name.is_none() && !follows_working {
            return Ok(None);
        }
        name = name.or(introduction);
        self.cell_start = self.at;
        let mut value =
            if self.variable.is_some() { self.side_of_equation(equation)? } else { self.sum()? };
        let ends_row = self.previous() == TokenKind::Close(Bracket::Square);

        if let (Some(earlier), Operand::Number(last)) = (bare_number, &value)
            && Term::literal(&earlier.text).is_ok_and(|earlier| {
                !earlier.agrees_with(last) && !earlier.percent().agrees_with(last)
            })
        {
            return Err(Fault::Disagrees.within(self.span_from(first)));
        }
        let is_unsolved = name.as_ref().is_some_and(|name| name.is_formula)
            && self.token(self.cell_start).text == "0"
            && self.at == self.cell_start + 1;
        if is_unsolved && self.expected.is_solved_for() {
            return Err(Fault::Unworked.within(self.span_from(first)));
        }
        let weighted = self.weighted_variable();
        // `y = 2x` is an equation for the vector, and not the vector.
        if weighted.as_ref().zip(name.as_ref()).is_some_and(|(a, b)| a.is_akin_to(b, self.expected))
        {
            return Err(Fault::Unplaced.within(self.span_from(first)));
        }
        let is_term = weighted.is_some();
        name = weighted.or(name);
        self.trailing_words(&mut name)?;
        value = self.remark(value, &mut name)?;
        self.trailing_words(&mut name)?;
        Ok(Some(Member {
            name,
            value,
            start: self.token(first).start,
            follows_working,
            follows_words: false,
            is_term,
            is_each: self.says_each(first..self.at),
            ends_row,
        }))
    }

    /// Whether these tokens are arithmetic in a polynomial's letter, and not a name for it.
    fn is_side_of_equation(&self, member: Range<usize>) -> bool {
        let is_lone_letter = member.len() <= 2 && self.token(member.start).kind == TokenKind::Word;
        self.variable.is_some()
            && !member.is_empty()
            && !is_lone_letter
            && member.clone().all(|at| {
                self.is_variable(at) || !(self.is_symbol(at) || self.token(at).kind.separates())
            })
    }

    /// Reads a side. Beside one of the same degree it restates it; otherwise it is an equation's.
    fn side_of_equation(&mut self, left: Option<Operand>) -> Parsed<Operand> {
        let right = self.sum()?;
        let Some(left) =
            left.filter(|left| left.size() != right.size() && !matches!(right, Operand::Rows(_)))
        else {
            return Ok(right);
        };
        let (higher, lower) =
            if left.size() > right.size() { (left, right) } else { (right, left) };
        if lower.terms().iter().all(|term| term.value == 0.0) {
            return Ok(higher);
        }
        lower
            .signed(Sign::Minus)
            .and_then(|lower| higher.plus(lower))
            .map_err(|fault| self.blame(fault))
    }
}
