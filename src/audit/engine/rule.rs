//! One way to get a step from earlier ones: right, mistaken, or as a check.

use super::step::{Choices, Metric, Value};
use super::tolerance::CANCELLING;
use super::working::Working;
use crate::linalg::Matrix;

/// A mistake that people make.
#[derive(Debug)]
pub struct Mistake {
    /// Its name in JSON, which never changes.
    pub name: &'static str,
    /// The kind of mistake, in a few words that give away no numbers.
    pub title: &'static str,
    /// What was done, and why it is wrong.
    pub explanation: &'static str,
    pub frequency: Frequency,
}

/// Common mistakes are named first, on less evidence, and are also tried in pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Frequency {
    Common,
    Rare,
}

type Formula = Box<dyn Fn(&[&Value]) -> Option<Value>>;
type Arithmetic = Box<dyn Fn(&[&Value], &Value) -> Option<Working>>;

pub enum Role {
    /// It gives the true value.
    Definition,
    /// A route that gives the same until something is rounded or wrong.
    ByHand,
    Mistake(&'static Mistake, Arithmetic),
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
pub struct Rule<S> {
    pub inputs: Vec<S>,
    pub role: Role,
    pub choices: Choices,
    pub rounded: Rounded,
    /// How its result is compared, if not as its step is.
    pub metric: Option<Metric>,
    formula: Formula,
}

impl<S> Rule<S> {
    /// A route by hand. Its formula gives `None` for inputs of a shape that it cannot take.
    pub fn new<const N: usize>(
        inputs: [impl Into<S>; N],
        formula: impl Fn([&Value; N]) -> Option<Value> + 'static,
    ) -> Self {
        Self::of_many(inputs.map(Into::into).into(), move |x| formula(x.try_into().ok()?))
    }

    pub fn of_many(inputs: Vec<S>, formula: impl Fn(&[&Value]) -> Option<Value> + 'static) -> Self {
        Self {
            inputs,
            role: Role::ByHand,
            choices: Choices::ANY,
            rounded: Rounded::Terms(0.0),
            metric: None,
            formula: Box::new(formula),
        }
    }

    /// A step that the problem states.
    pub fn given(value: Value) -> Self {
        Self::of_many(Vec::new(), move |_| Some(value.clone())).defining().unrounded()
    }

    /// A step that is another under a new name.
    pub fn same_as(input: impl Into<S>) -> Self {
        Self::new([input], |[value]| Some(value.clone())).defining().unrounded()
    }

    /// A way to make `mistake`, with the line of arithmetic that shows it from inputs and result.
    pub fn mistake<const N: usize>(
        mistake: &'static Mistake,
        inputs: [impl Into<S>; N],
        formula: impl Fn([&Value; N]) -> Option<Value> + 'static,
        shown: impl Fn([&Value; N], &Value) -> Working + 'static,
    ) -> Self {
        let arithmetic = move |x: &[&Value], out: &Value| Some(shown(x.try_into().ok()?, out));
        Self { role: Role::Mistake(mistake, Box::new(arithmetic)), ..Self::new(inputs, formula) }
    }

    /// A check whose `sides` are what the author's numbers give, and what they should.
    pub fn check<const N: usize>(
        words: &'static str,
        inputs: [impl Into<S>; N],
        sides: impl Fn([&Value; N]) -> Option<[Vec<f64>; 2]> + 'static,
    ) -> Self {
        let rule = Self::new(inputs, move |x| Matrix::from_rows(sides(x)?));
        Self { role: Role::Check(words), ..rule.unrounded().compared_as(Metric::Cells) }
    }

    pub fn defining(self) -> Self {
        Self { role: Role::Definition, ..self }
    }

    pub fn under(self, choices: Choices) -> Self {
        Self { choices, ..self }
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

    pub fn negated(self) -> Self {
        let formula = self.formula;
        Self { formula: Box::new(move |inputs| Some(formula(inputs)?.scaled(-1.0))), ..self }
    }

    pub fn is_right(&self) -> bool {
        matches!(self.role, Role::Definition | Role::ByHand)
    }

    pub fn as_mistake(&self) -> Option<&'static Mistake> {
        if let Role::Mistake(mistake, _) = self.role { Some(mistake) } else { None }
    }

    pub fn apply(&self, inputs: &[&Value]) -> Option<Value> {
        (self.formula)(inputs).filter(|value| value.cells().iter().all(|cell| cell.is_finite()))
    }
}

/// A rule can stand wherever a list of them can.
impl<S> IntoIterator for Rule<S> {
    type Item = Self;
    type IntoIter = std::iter::Once<Self>;

    fn into_iter(self) -> Self::IntoIter {
        std::iter::once(self)
    }
}
