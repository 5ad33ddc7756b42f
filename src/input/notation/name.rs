//! The names that values are given, before them or after.

use std::ops::Range;

use super::gather::Name;
use super::parser::Parser;
use super::token::{Kind, is_among};
use crate::quantity::{MOST_VARIABLES, Shape};

impl Parser<'_> {
    /// The name that these tokens make, unless they are only arithmetic.
    pub fn name(&self, member: Range<usize>) -> Option<Name> {
        let tokens = &self.tokens[member.clone()];
        member.clone().find(|&at| {
            self.is_symbol(at) || self.token(at).kind == Kind::Word && member.len() <= 2
        })?;
        let is_formula = tokens.iter().any(|token| {
            token.kind.is_operator() || matches!(token.kind, Kind::Fraction | Kind::Relation(_))
        });
        let indices = tokens
            .iter()
            .filter(|token| !is_formula && matches!(token.kind, Kind::Index | Kind::Number));
        let places =
            indices.flat_map(|token| token.text.split(',')).filter_map(|index| index.parse().ok());
        let text = self.text[tokens.first()?.start..tokens.last()?.end].to_string();
        Some(Name { text, places: places.take(MOST_VARIABLES + 1).collect(), is_formula })
    }

    fn is_indexed(&self, at: usize) -> bool {
        (self.token(at).kind, self.token(at + 1).kind) == (Kind::Word, Kind::Index)
    }

    fn take_name(&mut self, length: usize) -> Option<Name> {
        self.at += length;
        self.name(self.at - length..self.at)
    }

    /// A name that needs no equals sign, as in `PC1 80%`.
    pub fn label(&mut self) -> Option<Name> {
        let value = self.token(self.at + 2);
        let is_before_value =
            value.spaced && (value.kind == Kind::Number || is_among(&value.text, "accounts has"));
        (self.variable.is_none() && self.is_indexed(self.at) && is_before_value)
            .then(|| self.take_name(2))?
    }

    /// The name in `80% for PC1`.
    pub fn named_after(&mut self) -> Option<Name> {
        let follows_for = self.token(self.at - 1).text == "for";
        (follows_for && self.is_indexed(self.at)).then(|| self.take_name(2))?
    }

    /// The variable that a weight belongs to, in a component written as `0.6 x1 + 0.8 x2`.
    pub fn weighted_variable(&mut self) -> Option<Name> {
        let length = self.variable_ahead()?;
        self.is_pieced_together = true;
        self.take_name(length)
    }

    /// How many tokens such a variable takes, if one comes next.
    pub fn variable_ahead(&self) -> Option<usize> {
        let (word, length) = (self.token(self.at), 1 + usize::from(self.is_indexed(self.at)));
        let is_variable = word.kind == Kind::Word
            && (is_among(&word.text, "x y z i j k")
                || self.expected.names.iter().any(|name| name.eq_ignore_ascii_case(&word.text)));
        let next = self.token(self.at + length).kind;
        let ends_term = matches!(next, Kind::Sign(_) | Kind::End | Kind::Close(_));
        let is_vector = matches!(self.expected.shape, Shape::AnyLength | Shape::UnitLength);
        (is_vector && is_variable && ends_term).then_some(length)
    }
}
