//! A rule leads from some steps to the next: rightly, or by a known mistake.

use super::node::Node;
use super::tolerance::CANCELLING;
use crate::linalg::Matrix;

/// The value of any step. A list or a vector is one row, and a number is one cell.
pub type Value = Matrix<f64>;

/// How a written answer is compared with a value.
#[derive(Clone, Copy, PartialEq)]
pub enum Metric {
    Cells,
    /// Cells that mirror each other, and are rounded together.
    Symmetric,
    /// Cells in different units, each this power higher than the last.
    Terms(i32),
    /// Any positive multiple is as good.
    Direction,
    /// A direction and a length, which are judged apart.
    Vector,
    /// Never rounded.
    Exact,
}

#[derive(Clone, Copy)]
pub struct Nature {
    pub metric: Metric,
    /// The size of the problem's numbers, which stands in for the unit they were measured in.
    pub unit: f64,
    /// The step's value grows with this power of the unit.
    pub power: i32,
}

impl Nature {
    pub fn power_at(&self, cell: usize) -> i32 {
        self.power + if let Metric::Terms(rise) = self.metric { rise * cell as i32 } else { 0 }
    }

    /// The size of the terms that a cell is worked out from, even if they cancel.
    pub fn typical_at(&self, cell: usize) -> f64 {
        self.unit.powi(self.power_at(cell))
    }

    pub fn is_directed(&self) -> bool {
        matches!(self.metric, Metric::Direction | Metric::Vector)
    }
}

/// A set of the choices that a problem leaves to its author, a bit for each, the most usual first.
#[derive(Clone, Copy, PartialEq)]
pub struct Choices(pub u8);

impl Choices {
    pub fn and(self, other: Self) -> Option<Self> {
        self.meets(other).then_some(Self(self.0 & other.0))
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn covers(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn most_usual(self) -> Self {
        Self(1 << self.rank())
    }

    /// The position of its most usual choice.
    pub fn rank(self) -> u32 {
        self.0.trailing_zeros()
    }
}

/// A mistake that people make.
#[derive(Debug)]
pub struct Mistake {
    /// Its name in JSON, which never changes.
    pub name: &'static str,
    /// The kind of mistake, in a few words that give away no numbers.
    pub title: &'static str,
    pub explanation: &'static str,
    pub frequency: Frequency,
}

/// Common mistakes are named first, on less evidence, and are also tried in pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Frequency {
    /// Numbers that stand on the page were copied as the answer, which needs least evidence of all.
    Glaring,
    Common,
    Rare,
}

/// The line of arithmetic that shows a mistake: a pattern with a `{}` for each figure.
#[derive(Clone, Debug, Default)]
pub struct Working {
    pub pattern: String,
    pub figures: Vec<Figure>,
}

#[derive(Clone, Debug)]
pub enum Figure {
    /// A number inside a calculation, which takes brackets if it is negative.
    Operand(f64),
    /// One number alone, or a vector.
    List(Vec<f64>),
}

type Calculation = Box<dyn Fn(&[&Value]) -> Option<Value>>;
type Showing = Box<dyn Fn(&[&Value], &Value) -> Option<Working>>;

pub enum RuleKind {
    /// It gives the true value.
    Definition,
    /// A route that gives the same until something is rounded or wrong.
    ByHand,
    Mistake(&'static Mistake, Showing),
    /// A test that an author can run, in words. It gives two rows, which should be equal.
    Check(&'static str),
}

/// What gets rounded when a rule is followed by hand.
#[derive(Clone, Copy, PartialEq)]
pub enum Rounded {
    Nothing,
    /// The result, and inner terms that add up to this many half digits of it.
    Terms(f64),
    /// The result, and the length of the first input, which it is divided by.
    Length,
}

/// A mistake or a check that lists its own step as an input is given the step's value: the right
/// one to spoil, or the author's to test.
pub struct Rule {
    pub inputs: Vec<Node>,
    pub role: RuleKind,
    pub choices: Choices,
    pub rounded: Rounded,
    /// How its result is compared, if not as its step is.
    pub metric: Option<Metric>,
    /// For numbers that the question prints, how far their rounding may have moved each.
    pub slack: Option<Value>,
    formula: Calculation,
}

impl Rule {
    /// A route by hand. Its formula gives `None` for inputs of a shape that it cannot take.
    pub fn of_many(
        inputs: Vec<Node>,
        formula: impl Fn(&[&Value]) -> Option<Value> + 'static,
    ) -> Self {
        let (role, choices, rounded) = (RuleKind::ByHand, Choices(u8::MAX), Rounded::Terms(0.0));
        Self {
            inputs,
            role,
            choices,
            rounded,
            metric: None,
            slack: None,
            formula: Box::new(formula),
        }
    }

    /// Makes it a way to make `mistake`, shown by some arithmetic on its inputs and its result.
    pub fn making<F>(self, mistake: &'static Mistake, shown: F) -> Self
    where
        F: Fn(&[&Value], &Value) -> Option<Working> + 'static,
    {
        Self { role: RuleKind::Mistake(mistake, Box::new(shown)), ..self }
    }

    pub fn checking(self, words: &'static str) -> Self {
        Self { role: RuleKind::Check(words), ..self.unrounded().compared_as(Metric::Cells) }
    }

    pub fn defining(self) -> Self {
        Self { role: RuleKind::Definition, ..self }
    }

    pub fn under(self, choices: Choices) -> Self {
        Self { choices, ..self }
    }

    pub fn within(self, slack: Value) -> Self {
        Self { slack: Some(slack), ..self }
    }

    pub fn unrounded(self) -> Self {
        Self { rounded: Rounded::Nothing, ..self }
    }

    /// For a sum of terms that may each have been rounded.
    pub fn summing(self, terms: usize) -> Self {
        let terms = terms as f64;
        Self { rounded: Rounded::Terms(terms.min(CANCELLING * terms.sqrt())), ..self }
    }

    pub fn dividing_by_length(self) -> Self {
        Self { rounded: Rounded::Length, ..self }
    }

    pub fn compared_as(self, metric: Metric) -> Self {
        Self { metric: Some(metric), ..self }
    }

    pub fn mistake(&self) -> Option<&'static Mistake> {
        if let RuleKind::Mistake(mistake, _) = self.role { Some(mistake) } else { None }
    }

    pub fn apply(&self, inputs: &[&Value]) -> Option<Value> {
        (self.formula)(inputs).filter(|value| value.cells().iter().all(|cell| cell.is_finite()))
    }
}

/// A rule can stand wherever a list of them can.
impl IntoIterator for Rule {
    type Item = Self;
    type IntoIter = std::option::IntoIter<Self>;

    fn into_iter(self) -> Self::IntoIter {
        Some(self).into_iter()
    }
}
