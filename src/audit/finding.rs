//! What the audit concludes about one answer.

use std::fmt;

use super::rule::{Mistake, Working};
use crate::input::Answer;
use crate::linalg::Matrix;
use crate::quantity::{Needs, Quantity};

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
    /// Unanswered, or impossible to judge. It earns no mark, and is no accusation.
    Unchecked,
}

/// A legal choice that differs from ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Convention {
    Sign,
    Order,
    DivisorN,
    /// Standard deviations by n, covariance by n − 1.
    ScaledByN,
    /// Standard deviations by n − 1, covariance by n.
    ScaledByNMinusOne,
    /// The standardised data was analysed, though the sheet does not ask for that.
    Standardised,
    Transposed,
    /// An equation multiplied through by a constant.
    Multiple,
    /// Unit eigenvectors under the name of loadings.
    WeightsAsLoadings,
    /// The covariance of the data as it stands, on the way to its correlations.
    BeforeScaling,
    /// An error averaged over the rows, not over the cells.
    PerRow,
    /// Communalities as shares of each variable's variance.
    AsShares,
}

/// Why an answer is unchecked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unjudged {
    Unanswered,
    Unreadable,
    /// The problem does not give what the step takes.
    Needs(Needs),
    NoSuchComponent,
    /// The problem has no such quantity: shares of a zero total, a variance of zero to divide by.
    Undefined,
    TooFewDigits,
    /// Rounding in earlier steps could have moved it further than a mark allows.
    Sensitive,
    /// It may follow from the answer with this key, which says too little.
    RestsOn(String),
}

/// A mistake that reproduces a slip.
#[derive(Clone, Debug)]
pub struct Cause {
    pub mistake: &'static Mistake,
    /// The step where it was made, if that is an earlier one.
    pub made_in: Option<Quantity>,
    /// Whether that step is right as it now stands. Otherwise it is not on the page.
    pub is_mended: bool,
    pub working: Working,
    /// Whether it takes this and the other cause together, not either alone.
    pub is_one_of_two: bool,
}

impl Cause {
    /// One that is seen in the answer as a whole, with no arithmetic to show.
    pub(super) fn plainly(mistake: &'static Mistake) -> Self {
        Self {
            mistake,
            made_in: None,
            is_mended: false,
            working: Working::default(),
            is_one_of_two: false,
        }
    }
}

/// A check that an author could have run, and a pair of numbers in it that should be equal.
#[derive(Clone, Debug)]
pub struct FailedCheck {
    pub words: &'static str,
    pub found: f64,
    pub expected: f64,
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
    pub(crate) failed_check: Option<FailedCheck>,
    /// How many numbers were written and how many make the whole answer, if some are left out.
    pub(crate) shortfall: Option<(usize, usize)>,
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
            failed_check: None,
            shortfall: None,
        }
    }

    pub(super) fn unchecked(answer: &Answer, reason: Unjudged) -> Self {
        Self { unjudged: Some(reason), ..Self::new(answer, Verdict::Unchecked) }
    }

    /// The answer's key in the worksheet, with any label: `covariance`, `u1.code`.
    pub fn key(&self) -> String {
        self.answer.key()
    }

    /// The step that it answers: `u1` in `u1.code`.
    pub fn quantity(&self) -> String {
        self.answer.quantity.to_string()
    }

    /// What tells it from other answers to that step: `code` in `u1.code`.
    pub fn label(&self) -> Option<&str> {
        self.answer.label.as_deref()
    }

    /// The judgement.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The names of the known mistakes that reproduce a slip, likeliest first. There is none if it
    /// is unexplained.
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
    pub fn earns_the_mark(&self) -> bool {
        !matches!(self.verdict, Verdict::Slip | Verdict::Unchecked)
    }

    /// Whether something was written that a person should look at, since it could not be judged.
    pub(crate) fn needs_review(&self) -> bool {
        self.verdict == Verdict::Unchecked && self.unjudged != Some(Unjudged::Unanswered)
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
