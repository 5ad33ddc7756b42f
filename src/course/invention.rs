//! Follow-through is for somebody who slipped, and not for somebody who made up easy numbers.

use crate::audit::Finding;
use crate::linalg::Matrix;
use crate::linalg::vector::{largest, length};
use crate::lists::CollectVec;

/// A slip of arithmetic leaves an answer within this share of the right one, or most of its cells.
const NEAR: f64 = 0.3;
/// A right value this small beside the largest is as good as a zero.
const NEGLIGIBLE: f64 = 0.02;

/// Whether a slip has no known cause, and either bears no relation to the right answer or makes
/// the later work trivial.
pub fn may_be_invented(slip: &Finding) -> bool {
    if !slip.causes.is_empty() {
        return false;
    }
    let targets = [&slip.right, &slip.from_own_numbers];
    let mut comparisons = targets.into_iter().flatten().filter_map(|right| pairs(slip, right));
    !comparisons.any(|pairs| is_related(&pairs) && !is_trivial(&pairs))
}

/// Each number that was written, with the one that it should have been.
fn pairs(slip: &Finding, right: &Matrix<f64>) -> Option<Vec<(f64, f64)>> {
    let (written, right) = (slip.answer.grid.cells(), right.cells());
    let pairs =
        written.iter().zip(right).filter_map(|(cell, right)| Some((cell.as_ref()?.value, *right)));
    (written.len() == right.len()).then(|| pairs.collect_vec())
}

fn is_related(pairs: &[(f64, f64)]) -> bool {
    let is_near =
        |(written, right): &&(f64, f64)| (written - right).abs() <= NEAR * right.abs() / 3.0;
    let errors: Vec<f64> = pairs.iter().map(|(written, right)| written - right).collect_vec();
    let rights: Vec<f64> = pairs.iter().map(|(_, right)| *right).collect_vec();
    2 * pairs.iter().filter(is_near).count() >= pairs.len()
        || length(&errors) <= NEAR * length(&rights)
}

/// Zeros in place of half the numbers: a diagonal matrix, or a vector along an axis.
fn is_trivial(pairs: &[(f64, f64)]) -> bool {
    let rights: Vec<f64> = pairs.iter().map(|(_, right)| *right).collect_vec();
    let least = NEGLIGIBLE * largest(&rights);
    let is_zeroed = |(written, right): &&(f64, f64)| *written == 0.0 && right.abs() > least;
    let zeros = pairs.iter().filter(|(written, _)| *written == 0.0).count();
    2 * zeros >= pairs.len() && pairs.iter().any(|pair| is_zeroed(&pair))
}
