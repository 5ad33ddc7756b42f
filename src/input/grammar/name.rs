//! The names that values are given, and the variables that a name mentions.

use std::ops::Range;

use super::gather::Name;
use super::parser::Parser;
use super::token::{TokenKind, index_digit, is_among};
use crate::lists::CollectVec;
use crate::quantity::MOST_VARIABLES;

/// The letters that stand for the first three variables.
const AXES: [&str; 3] = ["x i", "y ȳ j", "z k"];

impl Parser<'_> {
    /// The name that these tokens make, unless they are only arithmetic.
    pub fn name(&self, member: Range<usize>) -> Option<Name> {
        let tokens = &self.tokens[member.clone()];
        member.clone().find(|&at| {
            self.is_symbol(at) || self.token(at).kind == TokenKind::Word && member.len() <= 2
        })?;
        let is_formula = tokens.iter().any(|token| {
            token.kind.is_operator()
                || matches!(token.kind, TokenKind::Fraction | TokenKind::Relation(_))
        });
        let mut places = Vec::new();
        for token in tokens.iter().filter(|_| !is_formula) {
            match token.kind {
                TokenKind::Index | TokenKind::Number => {
                    places.extend(token.text.split(',').filter_map(|it| it.parse::<usize>().ok()))
                }
                _ => places.extend(self.ordinal(&token.text)),
            }
        }
        places.truncate(MOST_VARIABLES + 1);
        let text = self.text[tokens.first()?.start..tokens.last()?.end].to_string();
        Some(Name { text, places, is_formula })
    }

    pub fn is_indexed(&self, at: usize) -> bool {
        (self.token(at).kind, self.token(at + 1).kind) == (TokenKind::Word, TokenKind::Index)
    }

    /// The variable that a weight belongs to, in a component written as `0.6 x1 + 0.8 x2`.
    pub fn weighted_variable(&mut self) -> Option<Name> {
        let length = self.variable_ahead()?;
        self.is_pieced_together = true;
        self.at += length;
        self.name(self.at - length..self.at)
    }

    /// How many tokens such a variable takes, if one comes next.
    pub fn variable_ahead(&self) -> Option<usize> {
        self.variable_at(self.at)
    }

    pub fn variable_at(&self, at: usize) -> Option<usize> {
        let (word, length) = (self.token(at), 1 + usize::from(self.is_indexed(at)));
        let whole = &self.text[word.start..self.token(at + length - 1).end];
        let is_named = |name: &String| name.eq_ignore_ascii_case(whole);
        let is_variable = word.kind == TokenKind::Word
            && (is_among(&word.text, "x y z i j k") || self.expected.names.iter().any(is_named));
        let next = self.token(at + length).kind;
        let ends_term = matches!(next, TokenKind::Sign(_) | TokenKind::End | TokenKind::Close(_));
        (self.expected.is_vector() && is_variable && ends_term).then_some(length)
    }
}

impl Name {
    /// The one variable that it mentions, counted from 0.
    pub fn variable(&self, variables: &[String]) -> Option<usize> {
        let mentions = |variable: &str| {
            let mut words = self.text.split(|c: char| !c.is_alphanumeric());
            self.text.eq_ignore_ascii_case(variable)
                || words.any(|it| it.eq_ignore_ascii_case(variable))
        };
        let by_name = variables.iter().position(|variable| mentions(variable));
        let by_index = || self.places.last().map(|place| place.wrapping_sub(1));
        let by_letter = || AXES.iter().position(|letters| letters.split(' ').any(mentions));
        by_name.or_else(by_index).or_else(by_letter)
    }

    /// The entry of a symmetric matrix that it names: `var(x)`, `cov(x, y)`, `s_xy`, `C12` or `σ₁²`.
    pub fn entry(&self, variables: &[String], size: usize) -> Option<(usize, usize)> {
        let text = self.text.to_lowercase();
        let is_squared = text.contains('²') || text.contains("^2") || text.contains("^{2}");
        let text = text.replace("^{2}", "").replace("^2", "").replace('²', "");
        let text = text.trim_start_matches('\\');
        let head =
            ["covariance", "correlation", "variance", "sigma", "corr", "cov", "cor", "var", "rho"];
        let head = head.into_iter().find(|head| text.starts_with(head));
        let length = head.map_or(text.chars().next()?.len_utf8(), str::len);

        let mut mentioned = Vec::new();
        for word in text[length..].split(|c: char| " ,(){}[]".contains(c)) {
            mentioned.extend(variables_in(word.trim_start_matches('_'), variables)?);
        }
        let is_variance = is_squared || text.starts_with("var");
        let entry = match mentioned[..] {
            [i, j] => (i, j),
            [i] if is_variance => (i, i),
            [] if size == 2 && (text.starts_with("co") || text.starts_with(['r', 'ρ'])) => (0, 1),
            _ => return None,
        };
        (entry.0.max(entry.1) < size).then_some(entry)
    }
}

/// The variables in one word of a name: `height`, `x2`, `xy` or `12`.
fn variables_in(word: &str, variables: &[String]) -> Option<Vec<usize>> {
    if let Some(named) = variables.iter().position(|name| name.to_lowercase() == word) {
        return Some(vec![named]);
    }
    let digits: Vec<char> = word.chars().filter_map(index_digit).collect_vec();
    if is_among(word, "of and") {
        Some(Vec::new())
    } else if digits.is_empty() {
        word.chars().map(|letter| "xyz".find(letter)).collect()
    } else {
        digits.iter().map(|digit| (digit.to_digit(10)? as usize).checked_sub(1)).collect()
    }
}
