//! What the audit concludes about one answer.

use std::fmt;

use super::{Mistake, Working};
use crate::input::{Answer, Quantity};
use crate::linalg::Matrix;

/// The judgement on one answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// Right to the printed digits, given the author's own earlier rounding.
    Correct,
    /// Off by no more than rounding or truncation can explain.
    Close,
    /// Right under another legal choice, such as the sign of a whole vector.
    Convention,
    /// The right method on an earlier slip.
    Carried,
    /// The error starts here.
    Slip,
    /// Unanswered, or impossible to judge.
    Unchecked,
}

/// A legal choice that differs from ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Convention {
    Sign,
    Order,
    DivisorN,
    /// Standard deviations by n, covariance by n − 1.
    MixedDivisors,
    /// The standardised data was analysed, though the sheet does not ask for that.
    Standardised,
    Transposed,
    /// An equation multiplied through by a constant.
    Multiple,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unjudged {
    Unanswered,
    NeedsData,
    NoSuchComponent,
    /// The problem has no such quantity: a discriminant of three variables, shares of a zero total.
    Undefined,
}

/// A mistake that reproduces a slip.
#[derive(Clone, Debug)]
pub struct Cause {
    pub mistake: &'static Mistake,
    /// The step where it was made, if that one is not on the page.
    pub made_in: Option<Quantity>,
    pub working: Working,
}

/// The verdict on one answer, with the reasons for it.
#[derive(Clone, Debug)]
pub struct Finding {
    pub(crate) answer: Answer,
    pub(crate) verdict: Verdict,
    pub(crate) causes: Vec<Cause>,
    pub(crate) carried_from: Vec<String>,
    pub(crate) conventions: Vec<Convention>,
    pub(crate) unjudged: Option<Unjudged>,
    /// The true values in the author's layout, signs and units; or in ours, if the shape is wrong.
    pub(crate) right: Option<Matrix<f64>>,
    /// What the right method gives on the author's earlier slip, where this is a fresh one.
    pub(crate) from_own_numbers: Option<Matrix<f64>>,
    /// The written cells at fault.
    pub(crate) wrong_cells: Vec<(usize, usize)>,
    pub(crate) wrong_shape: bool,
}

impl Finding {
    /// A finding with nothing to report yet.
    pub(super) fn new(answer: &Answer, verdict: Verdict) -> Self {
        Self {
            answer: answer.clone(),
            verdict,
            causes: Vec::new(),
            carried_from: Vec::new(),
            conventions: Vec::new(),
            unjudged: None,
            right: None,
            from_own_numbers: None,
            wrong_cells: Vec::new(),
            wrong_shape: false,
        }
    }

    /// The answer's key in the worksheet, with any label: `covariance`, `u1.code`.
    pub fn key(&self) -> String {
        self.answer.key()
    }

    /// The judgement.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The name of every known mistake that reproduces a slip. There is none if it is unexplained.
    pub fn causes(&self) -> impl Iterator<Item = &str> {
        self.causes.iter().map(|cause| cause.mistake.name)
    }

    /// The keys of the slips that a carried answer follows from.
    pub fn carried_from(&self) -> impl Iterator<Item = &str> {
        self.carried_from.iter().map(String::as_str)
    }

    pub(crate) fn has_cause(&self, name: &str) -> bool {
        self.causes().any(|cause| cause == name)
    }

    /// Whether the method was right, which is what earns a mark.
    pub(crate) fn is_sound(&self) -> bool {
        !matches!(self.verdict, Verdict::Slip | Verdict::Unchecked)
    }

    /// Whether this is an eigenvector step that is wrong in more than its length.
    pub(super) fn is_misdirected(&self) -> bool {
        let only_length =
            self.causes.first().is_some_and(|cause| cause.mistake.name == "not-normalised");
        self.answer.quantity.component().is_some() && self.verdict == Verdict::Slip && !only_length
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Correct => "correct",
            Self::Close => "close",
            Self::Convention => "convention",
            Self::Carried => "carried",
            Self::Slip => "slip",
            Self::Unchecked => "unchecked",
        })
    }
}
