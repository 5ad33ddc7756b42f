//! What a handout prints, beside what is true. With no handout, a problem has none of these.

use crate::audit::{Audit, Finding, Verdict};
use crate::document::math::word;
use crate::document::{Block, Entry, Math, Number, Table, Text, Words, entries, text};
use crate::error::{Error, Result};
use crate::lesson::fact::shelf;
use crate::lesson::fact::{Fact, Index, Numbers, Unit as Shown};
use crate::lesson::topic::Topic;
use crate::linalg::Matrix;
use crate::linalg::digits::rounded;
use crate::linalg::polynomial::determinant;
use crate::linalg::vector::{combined, degrees_between, dot, length, normalised, oriented, sum};
use crate::lists::CollectVec;
use crate::pca::stages;
use crate::quantity::MOST_VARIABLES;
use crate::quantity::Quantity::{self, *};
use crate::report::answers::{as_written, list};
use crate::report::{check, findings};
use crate::words::{did_you_mean, quoted};
use crate::working::plots;
use crate::working::steps::projection;
use crate::working::typeset::{component, percent};

/// The words that ask about a handout's answers, by their keys.
pub const VERBS: [&str; 6] = ["verdicts", "slips", "printed", "slip", "carried", "close"];
/// With no slip to study, the roots are pushed apart by this much to make one.
const MADE_UP_ERROR: f64 = 0.03;
/// How far a number with two decimals can be from the truth.
const ROUNDING: f64 = 0.005;

shelf! { |topic|
    "handout" => topic.handout.is_shown(),

    "claimed" => Numbers::list(claimed(topic)?, Shown::Given),
    "claimed_sum_and_product" => Vec::from_iter(claim_checks(topic)?.map(|check| check.found)),
    "claimed_gap" => claimed(topic)?[0] - claimed(topic)?[1],
    "claim_errors" => combined(&claimed(topic)?, &topic.spectrum()?.eigen.values, |a, b| a - b),
    "relative_claim_errors" => {
        let errors = combined(&claimed(topic)?, &topic.spectrum()?.eigen.values, |a, b| (a / b - 1.0).abs());
        Numbers::list(errors, Shown::Percent)
    },
    "only_product_fails" => claim_checks(topic)?.map(|check| check.holds) == [true, false],
    "table claim_checks" => Table::new(["Check", "Claimed", "Should be", ""], claim_checks(topic)?.map(ClaimCheck::row)),
    "plot claims" => Vec::from_iter(plots::whole_parabola("C", &topic.quadratic()?, &claimed(topic)?).map(Block::from)),
    "plot claim_close_up" => close_up(topic)?,

    "printed_determinant" => determinant(&carried_shift(topic)?),
    "printed_slopes" => Vec::from_iter(carried_shift(topic)?.each_row().map(|row| -row[0] / row[1])),
    "lucky_vector" => lucky_vector(topic)?,
    "column_sums" => {
        topic.handout.about(Unit(0)).find(|slip| slip.has_cause("wrong-length"))?;
        let spectrum = topic.of_size(2)?;
        spectrum.matrix.shifted(spectrum.eigen.values[0]).apply(&[1.0, 1.0])
    },
    "wrong_signed" => Numbers::list(wrong_signed(topic)?, Shown::Given),
    "wrong_signed_angles" => {
        let wrong = wrong_signed(topic)?;
        let eigen = &topic.spectrum()?.eigen;
        Numbers::list([0, 1].map(|k| degrees_between(&wrong, eigen.vector(k))), Shown::Degrees)
    },
    "wrong_signed_scores" => wrong_signed_scores(topic)?,
    "plot wrong_signed" => plots::wrong_direction(topic.plane()?, &wrong_signed(topic)?),

    "shares_differ" => differs(topic, Explained, topic.study()?.shares()[0]),
    "errors_differ" => differs(topic, Mse, topic.study()?.mse(1)),
    "implied_cell_counts" => implied_cell_counts(topic)?,
    "table printed_shares" => printed_shares(topic)?,
    "table printed_errors" => printed_errors(topic)?,
}

/// `verb` is one of [`VERBS`].
pub fn about(verb: &str, keys: &str, indices: &[Index], topic: &Topic) -> Result<Option<Fact>> {
    let keys: Vec<Quantity> = keys.split_whitespace().map(key).collect::<Result<_>>()?;
    let handout = topic.handout;
    let has = |verdict| handout.about(keys[0]).any(|finding| finding.verdict == verdict);
    Ok(Some(match verb {
        "slips" => slips(topic, keys.first().copied()).into(),
        _ if keys.is_empty() => {
            return Err(Error::new(
                "it names no answer",
                format!("Write {{{{{verb} eigenvalues}}}}."),
            ));
        }
        "verdicts" => verdicts(topic, &keys).into(),
        "slip" => has(Verdict::Slip).into(),
        "carried" => has(Verdict::Carried).into(),
        "close" => has(Verdict::Close).into(),
        _ => return Ok(printed(topic, keys[0], indices).map(Fact::from)),
    }))
}

fn key(word: &str) -> Result<Quantity> {
    Quantity::from_key(word).ok_or_else(|| {
        let keys = Quantity::all(MOST_VARIABLES).map(|quantity| quantity.to_string());
        Error::new(format!("no answer has the key {}", quoted(word)), did_you_mean(word, keys))
    })
}

fn printed(topic: &Topic, quantity: Quantity, indices: &[Index]) -> Option<Math> {
    let grid = &topic.handout.about(quantity).find(|it| !it.answer.is_blank())?.answer.grid;
    let position = match *indices {
        [Some(k)] => k,
        [Some(i), Some(j)] if j < grid.columns() => {
            i.checked_mul(grid.columns())?.checked_add(j)?
        }
        [] => return Some(list(grid.cells().iter().map(as_written).collect_vec())),
        _ => return None,
    };
    Some(as_written(grid.cells().get(position)?))
}

/// If there is a slip by the stage of `last`, what comes after it is not judged.
fn slips(topic: &Topic, last: Option<Quantity>) -> Vec<Block> {
    let early = last.map(|last| topic.handout.through(last.stage()));
    match early.filter(|early| early.audit().is_some_and(Audit::has_slip)) {
        Some(early) => early.summary(),
        None => topic.handout.summary(),
    }
}

pub fn verdicts(topic: &Topic, keys: &[Quantity]) -> Vec<Block> {
    topic.handout.verdicts(keys, &|slip| match (slip.answer.quantity, topic.spectrum()) {
        (Unit(k), Some(spectrum)) if spectrum.size() == 2 && k < 2 => {
            (vec![spectrum.stated(), spectrum.stated_eigenvalue(k)], misdirection(slip, topic))
        }
        (Eigenvalues, Some(spectrum)) if spectrum.size() > 3 => {
            (vec![word("trace").equals(spectrum.matrix.trace())], wrong_total(topic))
        }
        _ => (vec![check::problem(topic.given)], None),
    })
}

/// What a slip in u₁ goes on to do.
fn misdirection(slip: &Finding, topic: &Topic) -> Option<Text> {
    let study = topic.plane().filter(|_| slip.answer.quantity == Unit(0))?;
    let stated = findings::values(slip).filter(|stated| stated.len() == 2)?;
    let (unit, covariance) = (normalised(&stated)?, &study.pca.solved);
    if slip.has_cause("not-normalised") || slip.has_cause("wrong-length") {
        return Some(text!("Every score then comes out {} times too big.", length(&stated)));
    }
    slip.has_cause("entry-sign").then(|| {
        text!(
            "This line is {angle} from $u₁$, and holds {share} of the variance instead of {right_share}.",
            angle = Number::degrees(degrees_between(&unit, study.pca.eigen.vector(0))),
            share = percent(dot(&unit, &covariance.apply(&unit)) / covariance.trace()),
            right_share = percent(study.shares()[0])
        )
    })
}

/// Where the printed eigenvalue and share belong to a correlation matrix, and the problem's is not one.
fn wrong_total(topic: &Topic) -> Option<Text> {
    let (study, handout) = (topic.study()?, topic.handout);
    let (value, share) = (handout.cell(Eigenvalues, 0)?, handout.cell(Explained, 0)?);
    let (total, trace) = ((value.value / share.value).round(), sum(&study.eigenvalues));
    let is_told = total == study.variables() as f64 && (trace - total).abs() > ROUNDING;
    (is_told && study.pca.settings.standardises()).then(|| {
        text!(
            "The handout gives PC1 a share of {share}, which implies a total variance of about {total}, \
             but the diagonal of $C$ adds up to {trace}. One divisor throughout would give {total}, but \
             $λ₁$ would then be {first}.",
            share = Number::written(&share.text),
            total,
            trace,
            first = study.shares()[0] * total
        )
    })
}

/// A 2×2's wrong eigenvalues: the handout's, or else some that are made up.
fn claimed(topic: &Topic) -> Option<Vec<f64>> {
    let roots = topic.quadratic()?.eigen.values;
    let printed = topic.handout.stated(Eigenvalues, Verdict::Slip).filter(|it| it.len() == 2);
    let made_up = [roots[0] + MADE_UP_ERROR, roots[1] - MADE_UP_ERROR];
    Some(printed.unwrap_or(made_up.map(|root| rounded(root, 2.0 * ROUNDING)).into()))
}

struct ClaimCheck {
    name: &'static str,
    found: f64,
    wanted: f64,
    holds: bool,
}

impl ClaimCheck {
    fn new(name: &'static str, found: f64, wanted: f64, slack: f64) -> Self {
        Self { name, found, wanted, holds: (found - wanted).abs() <= slack }
    }

    fn row(self) -> Vec<Entry> {
        if self.holds {
            entries![self.name, self.found, self.wanted, "passes"]
        } else {
            entries![self.name, Entry::Wrong(self.found.into()), self.wanted, "fails"]
        }
    }
}

fn claim_checks(topic: &Topic) -> Option<[ClaimCheck; 2]> {
    let (claimed, quadratic) = (claimed(topic)?, topic.quadratic()?);
    let (total, product) = (claimed[0] + claimed[1], claimed[0] * claimed[1]);
    Some([
        ClaimCheck::new("Sum", total, quadratic.trace, 2.0 * ROUNDING),
        ClaimCheck::new("Product", product, quadratic.determinant, ROUNDING * total.abs()),
    ])
}

fn close_up(topic: &Topic) -> Option<Block> {
    /// It reaches this many times the error to each side.
    const MARGIN: f64 = 3.0;
    let (claimed, quadratic) = (claimed(topic)?, topic.quadratic()?);
    let second = quadratic.eigen.values[1];
    let reach = MARGIN * (claimed[1] - second).abs().max(ROUNDING);
    let title = Words::marked("Close up, the claimed $λ₂$ misses zero");
    Some(plots::parabola(title, "C", &quadratic, &claimed, (second - reach, second + reach)).into())
}

/// C − λ₁I, from a wrong λ₁.
fn carried_shift(topic: &Topic) -> Option<Matrix<f64>> {
    let cells = topic.handout.stated(Shifted(0), Verdict::Carried).filter(|it| it.len() == 4)?;
    Some(Matrix::from_cells(2, 2, cells))
}

/// The unit vector that the handout's own v₁ leads to, where it prints the true one instead.
fn lucky_vector(topic: &Topic) -> Option<Vec<f64>> {
    let own = oriented(&normalised(&topic.handout.stated(Direction(0), Verdict::Carried)?)?);
    let is_right =
        |finding: &Finding| matches!(finding.verdict, Verdict::Correct | Verdict::Convention);
    topic.handout.about(Unit(0)).any(is_right).then_some(own)
}

fn wrong_signed(topic: &Topic) -> Option<Vec<f64>> {
    topic.plane()?;
    let slip = topic.handout.about(Unit(0)).find(|slip| slip.has_cause("entry-sign"))?;
    findings::values(slip).filter(|values| values.len() == 2)
}

/// The printed Z times the wrong-signed u₁, where the printed scores are something else.
fn wrong_signed_scores(topic: &Topic) -> Option<Vec<f64>> {
    /// Products that are further apart than this share differ by more than rounding.
    const APART: f64 = 0.05;
    let rows = topic.plane()?.rows();
    let centred = topic.handout.about(Centred).find_map(findings::values);
    let centred = centred.filter(|cells| cells.len() == 2 * rows)?;
    let product = Matrix::from_cells(rows, 2, centred).apply(&wrong_signed(topic)?);
    let printed = topic.handout.stated(Scores, Verdict::Carried)?;
    printed.iter().zip(&product).any(|(a, b)| (a - b).abs() > APART * a.abs()).then_some(product)
}

/// Whether a list that follows wrong eigenvalues starts far from `truth` too.
fn differs(topic: &Topic, list: Quantity, truth: f64) -> bool {
    let is_far =
        topic.handout.cell(list, 0).is_some_and(|it| (it.value - truth).abs() > 2.0 * ROUNDING);
    is_far && topic.handout.stated(Eigenvalues, Verdict::Slip).is_some()
}

/// Each λ over the fall in the MSE that it brings, for PC2 and PC3, where they fail to agree.
fn implied_cell_counts(topic: &Topic) -> Option<Vec<f64>> {
    let value = |list: Quantity, k: usize| Some(topic.handout.cell(list, k)?.value);
    let ratio = |k: usize| Some(value(Eigenvalues, k)? / (value(Mse, k - 1)? - value(Mse, k)?));
    let (second, third) = (ratio(1)?, ratio(2)?);
    topic.handout.stated(Eigenvalues, Verdict::Slip)?;
    ((second - third).abs() > ROUNDING).then(|| vec![second, third])
}

fn as_printed(topic: &Topic, list: Quantity, k: usize) -> Entry {
    topic.handout.cell(list, k).map_or("".into(), |cell| Number::written(&cell.text).into())
}

fn printed_shares(topic: &Topic) -> Option<Table> {
    let shares = topic.study()?.shares();
    let (cumulative, mut rows) = (stages::cumulative(&shares), Vec::new());
    for k in (0..shares.len()).take_while(|&k| topic.handout.cell(Explained, k).is_some()) {
        let [share, total] = [Explained, Cumulative].map(|list| as_printed(topic, list, k));
        rows.push(entries![component(k), share, percent(shares[k]), total, percent(cumulative[k])]);
    }
    let headings = ["", "Printed share", "True", "Printed cumulative", "True"];
    (!rows.is_empty()).then(|| Table::new(headings, rows))
}

fn printed_errors(topic: &Topic) -> Option<Table> {
    let mut table = projection::error_table(topic.study()?);
    table.headings.push("Printed".into());
    for (k, row) in table.rows.iter_mut().enumerate() {
        row.push(as_printed(topic, Mse, k));
    }
    Some(table)
}
