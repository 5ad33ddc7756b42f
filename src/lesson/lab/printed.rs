//! The output that the lab prints as verified, beside what its procedure gives.

use super::products::{DISPLAY, WEIGHT};
use crate::audit::Verdict;
use crate::document::math::word;
use crate::document::{Block, Entry, Number, Table, Text, Tone, blocks, entries, text};
use crate::lesson::handout::Handout;
use crate::linalg::vector::sum;
use crate::pca::stages;
use crate::quantity::Quantity::{self, *};
use crate::working::steps::projection;
use crate::working::study::Study;
use crate::working::typeset::{component, percent};

/// The lab prints this many eigenvalues and shares.
const PRINTED: usize = 3;

pub fn mixed_divisors(study: &Study) -> Option<Block> {
    let (n, c) = (study.rows(), &study.pca.solved);
    let note = text!(
        "Here is the effect of the two divisors. The diagonal is {n}/{divisor} = {diagonal} \
         instead of 1, and Display with Weight can reach {largest}. Every entry is multiplied by \
         the same number, so no eigenvector changes.",
        n,
        divisor = n - 1,
        diagonal = c[(0, 0)],
        largest = c[(DISPLAY, WEIGHT)]
    );
    (c[(0, 0)] > 1.0 + 1e-9).then_some(note.into())
}

fn as_printed(handout: &Handout, quantity: Quantity, k: usize) -> Entry {
    handout.cell(quantity, k).map_or("".into(), |cell| Number::written(&cell.text).into())
}

/// `judged` is as much of the handout as gets verdicts.
pub fn eigenvalues(handout: &Handout, judged: &Handout, study: &Study) -> Vec<Block> {
    if !handout.is_shown() {
        return Vec::new();
    }
    let (shares, cumulative) = (study.shares(), stages::cumulative(&study.shares()));
    let row = |k: usize| {
        let [share, total] = [Explained, Cumulative].map(|list| as_printed(handout, list, k));
        entries![component(k), share, percent(shares[k]), total, percent(cumulative[k])]
    };
    let headings = ["", "Printed share", "True", "Printed cumulative", "True"];
    let beside = blocks![
        text!("Here are the shares that the lab prints, beside the true ones:"),
        Table::new(headings, (0..PRINTED).map(row))
    ];
    let trace = word("trace of C").equals(study.pca.solved.trace());
    let slip = judged.verdicts_on(&[Eigenvalues], &[trace], |_| wrong_total(handout, study));
    [slip, beside, following(handout, judged, &[Explained, Cumulative], shares[0], "shares")]
        .concat()
}

fn wrong_total(handout: &Handout, study: &Study) -> Option<Text> {
    let [value, share] = [Eigenvalues, Explained].map(|list| handout.cell(list, 0));
    let total = (value?.value / share?.value).round();
    (total == study.variables() as f64).then_some(text!(
        "The lab gives PC1 a share of {share}, which implies a total variance of about {total}, \
         but the diagonal of C adds up to {trace}. One divisor throughout would give {total}, but \
         λ₁ would then be {first}.",
        share = Number::written(&share?.text),
        total,
        trace = sum(&study.eigenvalues),
        first = study.shares()[0] * study.variables() as f64
    ))
}

/// The later lists belong to the same printout as the wrong eigenvalues, and get one line between
/// them. `truth` is what the first of them should begin with.
fn following(
    handout: &Handout,
    judged: &Handout,
    lists: &[Quantity],
    truth: f64,
    noun: &str,
) -> Vec<Block> {
    /// The lab prints its shares to a tenth of this.
    const ROUNDING: f64 = 0.01;
    let is_told = judged.stated(Eigenvalues, Verdict::Slip).is_some();
    let differs = handout.cell(lists[0], 0).is_some_and(|it| (it.value - truth).abs() > ROUNDING);
    if !is_told || !differs {
        return judged.verdicts(lists);
    }
    let line = text!("These {} are not what the lab's procedure gives either.", noun);
    vec![Block::Verdict(Tone::Wrong, line)]
}

pub fn errors(handout: &Handout, study: &Study) -> Table {
    let mut table = projection::error_table(study);
    if handout.is_shown() {
        table.headings.push("The lab prints".into());
        for (k, row) in table.rows.iter_mut().enumerate() {
            row.push(as_printed(handout, Mse, k));
        }
    }
    table
}

pub fn verdict_on_errors(handout: &Handout, judged: &Handout, study: &Study) -> Vec<Block> {
    let mut verdict = following(handout, judged, &[Mse], study.mse(1), "MSE values");
    verdict.extend(contradiction(handout));
    verdict
}

/// The printout can be seen to be wrong without redoing any of the work.
fn contradiction(handout: &Handout) -> Option<Block> {
    /// The printed digits fix each ratio much more closely than this.
    const ROUNDING: f64 = 0.005;
    let value = |list: Quantity, k: usize| Some(handout.cell(list, k)?.value);
    let ratio = |k: usize| Some(value(Eigenvalues, k)? / (value(Mse, k - 1)? - value(Mse, k)?));
    let (second, third) = (ratio(1)?, ratio(2)?);
    let note = text!(
        "The printout even contradicts itself. By the formula, each component lowers the MSE by \
         its λ divided by one fixed number. The lab's figures make that number {second} for PC2 \
         and {third} for PC3.",
        second,
        third
    );
    handout.note(note).filter(|_| (second - third).abs() > ROUNDING)
}
