//! Reads a formula in a subset of TeX.
//!
//! ```text
//! list      = relation { ("," | ";" | \quad | \qquad | \Rightarrow) relation }
//! relation  = [sum] { ("=" | \approx | "<" | \le | …) [sum] }
//! sum       = [sign] product { sign product }                  sign = "+" | "-" | \pm
//! product   = factor { [\cdot | \times | "/"] factor }
//! factor    = ["-"] atom { "_" argument | "^" argument | "'" }
//! atom      = number | letter | sign such as \sum | function such as \det | {{slot}}
//!           | "{" list "}" | "(" list ")" | "[" list "]" | "|" list "|" | \| list \|
//!           | \frac argument argument | \sqrt argument | \boxed argument | \text{words}
//!           | (\hat | \bar | \tilde | \mathbf) argument
//!           | \begin{bmatrix} list { ("&" | \\) list } \end{bmatrix}
//! argument  = atom, or one digit of a number
//! ```
//!
//! After a leading `@`, the letters are the program's own symbols, and follow the notation.

mod lexer;
#[cfg(test)]
mod tests;

pub use lexer::leading_slot;
use lexer::{GROUP, Lexeme, lexemes};

use super::characters::lowered;
use super::math::{Binding, Operator, brackets, root, word};
use super::{Math, Number};
use crate::error::{Error, Result};
use crate::words::{grouped, quoted};

const LONGEST: usize = 2000;
const DEEPEST: usize = 20;

/// Gives the value of a slot, from the words between its braces.
pub type SlotValue<'a> = &'a dyn Fn(&str) -> Result<Math>;

pub fn parse(tex: &str, slot_value: SlotValue) -> Result<Math> {
    if tex.chars().count() > LONGEST {
        let cause =
            format!("a formula is longer than the limit of {} characters", grouped(LONGEST));
        return Err(Error::new(cause, "Split it in two."));
    }
    let ours = tex.trim_start().strip_prefix('@');
    let mut rest = lexemes(ours.unwrap_or(tex))?;
    rest.reverse();
    let letter = if ours.is_some() { Math::Symbol } else { Math::Letter };
    let mut parser = FormulaParser { rest, closers: Vec::new(), depth: 0, letter, slot_value };
    let math = parser.list()?;
    if parser.rest.is_empty() { Ok(math) } else { Err(parser.unexpected("the end")) }
}

struct FormulaParser<'a> {
    /// What is still to be read, last first.
    rest: Vec<Lexeme>,
    /// What would close each bracket that is open.
    closers: Vec<char>,
    depth: usize,
    letter: fn(String) -> Math,
    slot_value: SlotValue<'a>,
}

impl FormulaParser<'_> {
    fn list(&mut self) -> Result<Math> {
        let mut list = self.relation()?;
        while let Some(separator) = self.operator(Binding::List) {
            list = list.chain(Binding::List, separator, self.relation()?);
        }
        Ok(list)
    }

    /// A side may be empty, as where one line goes on from the last.
    fn relation(&mut self) -> Result<Math> {
        let mut relation = self.side()?;
        while let Some(operator) = self.operator(Binding::Relation) {
            relation = relation.chain(Binding::Relation, operator, self.side()?);
        }
        Ok(relation)
    }

    fn side(&mut self) -> Result<Math> {
        let has_sign = self.next_binding() == Some(Binding::Sum);
        if has_sign || self.starts_factor() { self.sum() } else { Ok(word("")) }
    }

    fn sum(&mut self) -> Result<Math> {
        let mut sum = match self.operator(Binding::Sum) {
            Some(Operator::Minus) => -self.product()?,
            Some(sign) => word("").chain(Binding::Sum, sign, self.product()?),
            None => self.product()?,
        };
        while let Some(sign) = self.operator(Binding::Sum) {
            sum = match sign {
                Operator::Plus => sum + self.product()?,
                Operator::Minus => sum - self.product()?,
                _ => sum.plus_minus(self.product()?),
            };
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Math> {
        let mut product = self.factor()?;
        loop {
            product = match self.operator(Binding::Product) {
                Some(operator) => {
                    let factor = self.factor()?;
                    let factor = if operator == Operator::Slash { factor.tight() } else { factor };
                    let left = product.at_least(Binding::Product);
                    left.chain(Binding::Product, operator, factor.at_least(Binding::Product))
                }
                None if self.starts_factor() => product * self.factor()?,
                None => return Ok(product),
            };
        }
    }

    fn factor(&mut self) -> Result<Math> {
        let is_negated = self.take(&Lexeme::Operator(Operator::Minus));
        let base = self.atom()?;
        let (mut below, mut above) = (None, None);
        loop {
            if below.is_none() && self.take(&Lexeme::Mark('_')) {
                below = Some(self.argument()?);
            } else if above.is_none() && self.take(&Lexeme::Mark('^')) {
                above = Some(self.argument()?);
            } else {
                break;
            }
        }
        let factor = scripted(base, below, above);
        Ok(if is_negated { -factor } else { factor })
    }

    /// As in TeX, `x^12` is x¹ and then a 2.
    fn argument(&mut self) -> Result<Math> {
        if let Some(Lexeme::Number(digits)) = self.rest.last_mut()
            && digits.len() > 1
        {
            return Ok(Number::written(&digits.remove(0).to_string()).into());
        }
        self.atom()
    }

    fn atom(&mut self) -> Result<Math> {
        if self.depth == DEEPEST {
            let cause = format!("a formula is nested more than {DEEPEST} deep");
            return Err(Error::new(cause, "Give its inner parts names of their own."));
        }
        self.depth += 1;
        let atom = match self.rest.pop() {
            Some(Lexeme::Number(digits)) => Number::written(&digits).into(),
            Some(Lexeme::Letter(name)) => (self.letter)(name),
            Some(Lexeme::Word(words)) => word(words),
            Some(Lexeme::Slot(slot)) => (self.slot_value)(&slot)?,
            Some(Lexeme::Open(open, close)) if open == GROUP.0 => self.until(close)?,
            Some(Lexeme::Open('(', close)) => brackets(self.until(close)?),
            Some(Lexeme::Open(open, close)) => {
                Math::Fenced([open, close], self.until(close)?.into())
            }
            Some(Lexeme::Fraction) => self.argument()? / self.argument()?,
            Some(Lexeme::Root) if self.rest.last() != Some(&Lexeme::Open('[', ']')) => {
                root(self.argument()?)
            }
            Some(Lexeme::Boxed) => self.argument()?.marked(),
            Some(Lexeme::Accent(mark)) => accented(self.argument()?, mark)?,
            Some(Lexeme::Begin) => self.matrix()?,
            other => {
                self.rest.extend(other);
                return Err(self.unexpected("a letter or a number"));
            }
        };
        self.depth -= 1;
        Ok(atom)
    }

    fn until(&mut self, close: char) -> Result<Math> {
        self.closers.push(close);
        let inside = self.list()?;
        self.closers.pop();
        if self.take(&Lexeme::Mark(close)) || self.take(&Lexeme::Open(close, close)) {
            return Ok(inside);
        }
        Err(self.unexpected(&Lexeme::Mark(close).to_string()))
    }

    fn matrix(&mut self) -> Result<Math> {
        let (mut rows, mut row) = (Vec::new(), Vec::new());
        loop {
            row.push(self.list()?);
            if self.take(&Lexeme::Mark('&')) {
                continue;
            }
            rows.push(std::mem::take(&mut row));
            let has_break = self.take(&Lexeme::NewRow);
            if self.take(&Lexeme::End) {
                break;
            }
            if !has_break {
                return Err(self.unexpected("the \\end of the matrix"));
            }
        }
        if rows.iter().any(|row| row.len() != rows[0].len()) {
            return Err(Error::new("the rows of a matrix differ in length", "Count the & signs."));
        }
        Ok(Math::Grid(rows))
    }

    fn starts_factor(&self) -> bool {
        match self.rest.last() {
            // A bar closes one that is open.
            Some(Lexeme::Open(open, _)) => self.closers.last() != Some(open),
            Some(Lexeme::Operator(_) | Lexeme::Mark(_) | Lexeme::NewRow | Lexeme::End) | None => {
                false
            }
            Some(_) => true,
        }
    }

    fn next_binding(&self) -> Option<Binding> {
        let Some(Lexeme::Operator(operator)) = self.rest.last() else { return None };
        Some(match operator {
            Operator::Comma | Operator::Gap | Operator::Gives => Binding::List,
            Operator::Equals | Operator::Nearly | Operator::Relation(_) => Binding::Relation,
            Operator::Plus | Operator::Minus | Operator::PlusMinus => Binding::Sum,
            _ => Binding::Product,
        })
    }

    /// Takes the next operator, if it binds so tightly. Space around `⇒` is built in.
    fn operator(&mut self, binding: Binding) -> Option<Operator> {
        if self.next_binding() != Some(binding) {
            return None;
        }
        let Some(Lexeme::Operator(operator)) = self.rest.pop() else { return None };
        if binding == Binding::List && self.next_binding() == Some(Binding::List) {
            let next = self.rest.pop();
            let gives =
                operator == Operator::Gives || next == Some(Lexeme::Operator(Operator::Gives));
            self.take(&Lexeme::Operator(Operator::Gap));
            return Some(if gives { Operator::Gives } else { Operator::Gap });
        }
        Some(operator)
    }

    fn take(&mut self, wanted: &Lexeme) -> bool {
        self.rest.pop_if(|next| next == wanted).is_some()
    }

    fn unexpected(&self, wanted: &str) -> Error {
        let remedy = "Check its brackets and signs.";
        match self.rest.last() {
            Some(found) => {
                let found = quoted(&found.to_string());
                Error::new(format!("a formula has {found} where {wanted} should be"), remedy)
            }
            None => Error::new(format!("a formula ends where {wanted} should be"), remedy),
        }
    }
}

/// A mark of `None` is a typeface, which is not kept.
fn accented(mut letter: Math, mark: Option<char>) -> Result<Math> {
    let Some(mark) = mark else { return Ok(letter) };
    let (Math::Symbol(name) | Math::Letter(name)) = &mut letter else {
        return Err(Error::new("an accent can go on one letter only", "Write it as \\bar{x}_1."));
    };
    name.insert(name.chars().next().map_or(0, char::len_utf8), mark);
    Ok(letter)
}

/// Short scripts join their letter, as in `u₁ᵀ`, so that plain text can show them.
fn scripted(mut base: Math, mut below: Option<Math>, mut above: Option<Math>) -> Math {
    let is_transpose = above.as_ref().and_then(characters).is_some_and(|it| it == "T");
    if is_transpose {
        above = Some(word("T"));
    }
    if let Math::Symbol(name) | Math::Letter(name) = &mut base {
        let subscript = below.as_ref().and_then(characters);
        if let Some(subscript) =
            subscript.and_then(|it| it.chars().map(lowered).collect::<Option<String>>())
        {
            *name += &subscript;
            below = None;
        }
        if is_transpose && below.is_none() {
            name.push('ᵀ');
            above = None;
        }
    }
    let exponent = above.as_ref().and_then(characters).and_then(|digits| digits.parse().ok());
    match (below, above, exponent) {
        (None, None, _) => base,
        (None, _, Some(exponent)) => base.power(exponent),
        (below, above, _) => Math::Scripts {
            base: base.tight().into(),
            below: below.map(Box::new),
            above: above.map(Box::new),
        },
    }
}

/// A script that is only letters and digits side by side, as a string.
fn characters(script: &Math) -> Option<String> {
    match script {
        Math::Number(number) if number.is_whole() => Some(number.digits(0).plain()),
        Math::Symbol(name) | Math::Letter(name) | Math::Word(name) => Some(name.clone()),
        Math::Operator(Operator::Beside) => Some(String::new()),
        Math::Row(Binding::Product, items) => items.iter().map(characters).collect(),
        _ => None,
    }
}
