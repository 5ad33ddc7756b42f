//! Equations as a presentation tree. It never evaluates or simplifies.
//!
//! Build one with `+`, `-`, `*` and `/`. The constructors own the signs and brackets, so that
//! `+ −4.04` cannot occur.

use std::ops::{Add, Div, Mul, Neg, Sub};

use super::Number;
use crate::lists::CollectVec;

#[derive(Clone, Debug, PartialEq)]
pub enum Math {
    Number(Number),
    /// One of the program's own letters, with any subscripts and transpose mark: `λ₁`, `Zᵀ`.
    Symbol(String),
    /// The same, as an instructor chose it. No notation changes it.
    Letter(String),
    /// Upright words, such as `det`.
    Word(String),
    Operator(Operator),
    Row(Binding, Vec<Math>),
    Brackets(Box<Math>),
    /// Between other marks than round brackets, as in ‖v‖.
    Fenced([char; 2], Box<Math>),
    Fraction(Box<Math>, Box<Math>),
    Power(Box<Math>, u8),
    /// Any other subscript or superscript.
    Scripts {
        base: Box<Math>,
        below: Option<Box<Math>>,
        above: Option<Box<Math>>,
    },
    Root(Box<Math>),
    /// A matrix, row by row.
    Grid(Vec<Vec<Math>>),
    /// The part to look at.
    Marked(Box<Math>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Plus,
    Minus,
    PlusMinus,
    /// The minus in front of a single thing.
    Negate,
    Dot,
    Times,
    /// Multiplication by standing side by side.
    Beside,
    Slash,
    Equals,
    Nearly,
    /// Any other, such as ≤.
    Relation(char),
    Gives,
    Comma,
    /// The space between two separate statements.
    Gap,
    /// Entries left out, along a row and down a column.
    Dots,
    DotsDown,
}

/// How tightly a row holds together, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    List,
    Relation,
    Sum,
    Signed,
    Product,
    Atom,
}

pub fn symbol(name: impl Into<String>) -> Math {
    Math::Symbol(name.into())
}

pub fn word(words: impl Into<String>) -> Math {
    Math::Word(words.into())
}

pub fn root(inside: impl Into<Math>) -> Math {
    Math::Root(Box::new(inside.into()))
}

pub fn length_of(vector: Math) -> Math {
    Math::Fenced(['‖', '‖'], Box::new(vector))
}

pub fn brackets(inside: Math) -> Math {
    Math::Brackets(Box::new(inside))
}

pub fn tuple(entries: impl IntoIterator<Item = impl Into<Math>>) -> Math {
    brackets(separated(Operator::Comma, entries))
}

/// Separate statements on one line.
pub fn side_by_side(statements: impl IntoIterator<Item = Math>) -> Math {
    separated(Operator::Gap, statements)
}

pub fn column(entries: impl IntoIterator<Item = impl Into<Math>>) -> Math {
    Math::Grid(entries.into_iter().map(|entry| vec![entry.into()]).collect_vec())
}

pub fn grid(rows: usize, columns: usize, entry: impl Fn(usize, usize) -> Math) -> Math {
    let mut grid = vec![Vec::new(); rows];
    for (i, row) in grid.iter_mut().enumerate() {
        for j in 0..columns {
            row.push(entry(i, j));
        }
    }
    Math::Grid(grid)
}

pub fn sum(terms: impl IntoIterator<Item = Math>) -> Math {
    terms.into_iter().reduce(Add::add).unwrap_or_else(|| 0.into())
}

fn separated(separator: Operator, items: impl IntoIterator<Item = impl Into<Math>>) -> Math {
    let mut row = Vec::new();
    for item in items {
        if !row.is_empty() {
            row.push(Math::Operator(separator));
        }
        row.push(item.into());
    }
    Math::Row(Binding::List, row)
}

impl Math {
    pub fn equals(self, other: impl Into<Math>) -> Self {
        self.chain(Binding::Relation, Operator::Equals, other.into())
    }

    pub fn nearly(self, other: impl Into<Math>) -> Self {
        self.chain(Binding::Relation, Operator::Nearly, other.into())
    }

    /// One statement, and another that follows from it.
    pub fn gives(self, other: Math) -> Self {
        Self::Row(Binding::List, vec![self, Self::Operator(Operator::Gives), other])
    }

    pub fn plus_minus(self, other: impl Into<Math>) -> Self {
        self.chain(Binding::Sum, Operator::PlusMinus, other.into().at_least(Binding::Product))
    }

    /// A product written with a dot, whatever its factors.
    pub fn dot(self, other: impl Into<Math>) -> Self {
        self.at_least(Binding::Product).chain(
            Binding::Product,
            Operator::Dot,
            other.into().at_least(Binding::Product),
        )
    }

    /// A division kept on one line.
    pub fn over(self, other: impl Into<Math>) -> Self {
        let left = self.at_least(Binding::Signed);
        Self::Row(
            Binding::Product,
            vec![left, Self::Operator(Operator::Slash), other.into().tight()],
        )
    }

    pub fn power(self, exponent: u8) -> Self {
        Self::Power(Box::new(self.tight()), exponent)
    }

    pub fn squared(self) -> Self {
        self.power(2)
    }

    pub fn marked(self) -> Self {
        Self::Marked(Box::new(self))
    }

    pub fn binding(&self) -> Binding {
        match self {
            Self::Row(binding, _) => *binding,
            Self::Number(number) if number.is_negative() => Binding::Signed,
            _ => Binding::Atom,
        }
    }

    /// Whether it takes more than one line when it is set in two dimensions.
    pub fn is_tall(&self) -> bool {
        match self {
            Self::Fraction(..) | Self::Grid(_) => true,
            Self::Row(_, items) => items.iter().any(Self::is_tall),
            Self::Brackets(inside) | Self::Power(inside, _) => inside.is_tall(),
            _ => false,
        }
    }

    /// In brackets, unless it binds at least this tightly.
    pub fn at_least(self, binding: Binding) -> Self {
        if self.binding() < binding { brackets(self) } else { self }
    }

    /// In brackets, unless it is one thing even when written on one line.
    pub fn tight(self) -> Self {
        if matches!(self, Self::Fraction(..)) {
            brackets(self)
        } else {
            self.at_least(Binding::Atom)
        }
    }

    pub(super) fn chain(self, binding: Binding, operator: Operator, other: Self) -> Self {
        let mut items = match self {
            Self::Row(own, items) if own == binding => items,
            other => vec![other],
        };
        items.extend([Self::Operator(operator), other]);
        Self::Row(binding, items)
    }

    /// The thing that this is the negative of; or itself, as the error, if it has no minus.
    pub fn without_minus(self) -> Result<Self, Self> {
        match self {
            Self::Number(number) if number.is_negative() => Ok(Self::Number(number.negated())),
            Self::Row(Binding::Signed, mut items) => Ok(items.remove(1)),
            other => Err(other),
        }
    }

    fn starts_with_digit(&self) -> bool {
        match self {
            Self::Number(_) | Self::Fraction(..) => true,
            Self::Power(base, _) | Self::Scripts { base, .. } => base.starts_with_digit(),
            Self::Row(_, items) => items.first().is_some_and(Self::starts_with_digit),
            _ => false,
        }
    }
}

impl Neg for Math {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Number(number) if !number.is_negative() && !number.is_written() => {
                Self::Number(number.negated())
            }
            other => Self::Row(
                Binding::Signed,
                vec![Self::Operator(Operator::Negate), other.at_least(Binding::Product)],
            ),
        }
    }
}

impl<T: Into<Math>> Add<T> for Math {
    type Output = Self;

    fn add(self, other: T) -> Self {
        match other.into().without_minus() {
            Ok(positive) => self.chain(Binding::Sum, Operator::Minus, positive),
            Err(term) => self.chain(Binding::Sum, Operator::Plus, term.at_least(Binding::Product)),
        }
    }
}

impl<T: Into<Math>> Sub<T> for Math {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        self.chain(Binding::Sum, Operator::Minus, other.into().at_least(Binding::Product))
    }
}

/// Numbers are multiplied with a dot, and anything else by standing side by side. A coefficient
/// of 1 is not written.
impl<T: Into<Math>> Mul<T> for Math {
    type Output = Self;

    fn mul(self, other: T) -> Self {
        let other = other.into();
        if other.binding() == Binding::Signed
            || (other.binding() > Binding::Sum && other.starts_with_digit())
        {
            return self.dot(other);
        }
        let other = other.at_least(Binding::Product);
        let beside = |factor: Self| match factor {
            Self::Number(number) if number.is(1.0) => other,
            factor => {
                factor.at_least(Binding::Product).chain(Binding::Product, Operator::Beside, other)
            }
        };
        match self.without_minus() {
            Ok(positive) => -beside(positive),
            Err(factor) => beside(factor),
        }
    }
}

impl<T: Into<Math>> Div<T> for Math {
    type Output = Self;

    fn div(self, other: T) -> Self {
        Self::Fraction(Box::new(self), Box::new(other.into()))
    }
}

impl From<Number> for Math {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl From<f64> for Math {
    fn from(value: f64) -> Self {
        Number::computed(value).into()
    }
}

impl From<usize> for Math {
    fn from(count: usize) -> Self {
        Number::given(count as f64).into()
    }
}
