//! Gaps, the codes that stand for them, and columns that have nothing to give.

use super::sieve::Sieve;
use crate::error::{Choice, Error, Result};
use crate::input::table::number;
use crate::input::table::options::TableOptions;
use crate::input::table::usable::Role;
use crate::lists::CollectVec;
use crate::parallel;
use crate::words::{counted, grouped, listed, quoted};

/// A thread surveys this many cells at a time.
const PORTION: usize = 1 << 18;

/// What one pass over the kept rows shows.
pub struct GapSurvey {
    /// Each column's least and greatest value. A column with no numbers has them the wrong way round.
    ranges: Vec<(f64, f64)>,
    /// The rows that have a gap.
    incomplete: Vec<usize>,
}

impl GapSurvey {
    pub fn of(sieve: &Sieve) -> Self {
        let (rows, width) = sieve.numbers.shape();
        let portions = parallel::ranges(0..rows, PORTION / width.max(1));
        let mut whole = Self::of_rows(sieve, 0..0);
        for part in parallel::map(portions, |rows| Self::of_rows(sieve, rows)) {
            for (range, (least, most)) in whole.ranges.iter_mut().zip(part.ranges) {
                *range = (range.0.min(least), range.1.max(most));
            }
            whole.incomplete.extend(part.incomplete);
        }
        whole
    }

    fn of_rows(sieve: &Sieve, rows: std::ops::Range<usize>) -> Self {
        let width = sieve.numbers.columns();
        let (mut leasts, mut mosts) = (vec![f64::INFINITY; width], vec![f64::NEG_INFINITY; width]);
        let mut incomplete = Vec::new();
        for i in rows.filter(|&i| sieve.keeps_row[i]) {
            let mut has_gap = false;
            for ((least, most), &value) in
                leasts.iter_mut().zip(&mut mosts).zip(sieve.numbers.row(i))
            {
                // Plain comparisons pass over a gap, and compile to vector instructions.
                *least = if value < *least { value } else { *least };
                *most = if value > *most { value } else { *most };
                has_gap |= value.is_nan();
            }
            if has_gap {
                incomplete.push(i);
            }
        }
        Self { ranges: leasts.into_iter().zip(mosts).collect_vec(), incomplete }
    }
}

/// Deals with codes, gaps and constants. Gives the rows that it dropped, if there are any, and the
/// names of the variables that they lack.
pub fn settle_gaps(
    sieve: &mut Sieve,
    options: &TableOptions,
) -> Result<Option<(Vec<usize>, String)>> {
    let survey = GapSurvey::of(sieve);
    leave_out_empty(sieve, &survey);
    if options.is_matrix() {
        return Ok(None);
    }
    if !sieve.is_bare && !options.missing.iter().any(|code| code == "none") {
        ask_about_codes(sieve, &survey)?;
    }
    let (rows, variables) = drop_incomplete(sieve, &survey)?;
    if options.standardise {
        leave_out_constants(sieve);
    }
    let names = listed(variables.iter().map(|&j| quoted(&sieve.variables[j].name)));
    Ok((!rows.is_empty()).then_some((rows, names)))
}

/// Makes a gap of each number that the user says is one.
pub fn blank_codes(numbers: &mut [f64], codes: &[String]) {
    for code in codes.iter().filter_map(|code| number::rough_value(code)) {
        numbers.iter_mut().filter(|value| **value == code).for_each(|value| *value = f64::NAN);
    }
}

/// Asks about a value such as −999, which is repeated and far from the rest of its column.
fn ask_about_codes(sieve: &Sieve, survey: &GapSurvey) -> Result<()> {
    let mut seen_once = Vec::new();
    for j in sieve.measured() {
        let (least, most) = survey.ranges[j];
        for code in [least, most] {
            let is_round_and_negative = code == least && code < 0.0 && code.fract() == 0.0;
            if !(is_nines(code) || is_round_and_negative) || !stands_apart(sieve, j, code) {
                continue;
            }
            let count = sieve.values(j).filter(|&value| value == code).count();
            let is_repeated = count > 1 || (is_nines(code) && seen_once.contains(&code));
            // The longer codes are suspect even where they occur once.
            if is_repeated || (is_nines(code) && (code <= -99.0 || code >= 999.0)) {
                let doubt =
                    format!("{code} is far from the other values, so it may stand for a gap");
                let choices = vec![
                    Choice::new("it stands for a gap", "missing", code),
                    Choice::new("it is a measurement", "missing", "none"),
                ];
                return Err(Error::asking(doubt, choices).at(sieve.place(j)));
            }
            seen_once.push(code);
        }
    }
    Ok(())
}

/// −9, 99, −99.9, 9999 and their like.
fn is_nines(value: f64) -> bool {
    let digits = value.abs().to_string().replace('.', "");
    digits.bytes().all(|digit| digit == b'9') && (value <= -9.0 || value >= 99.0)
}

fn stands_apart(sieve: &Sieve, j: usize, code: f64) -> bool {
    const FEWEST_OTHERS: usize = 3;
    let others = sieve.values(j).filter(|&value| value != code);
    // Any other negative number is a code only where nothing else is negative.
    if !is_nines(code) && others.clone().any(|value| value < 0.0) {
        return false;
    }
    let least = others.clone().fold(f64::INFINITY, f64::min);
    let most = others.clone().fold(f64::NEG_INFINITY, f64::max);
    let distance = (least - code).max(code - most);
    let is_only_negative = code <= -99.0 && least >= 0.0;
    let is_far =
        if is_nines(code) { distance > most - least } else { distance > 2.0 * (most - least) };
    others.count() >= FEWEST_OTHERS && least < most && (is_far || is_only_negative)
}

pub fn leave_out_empty(sieve: &mut Sieve, survey: &GapSurvey) {
    for j in sieve.measured() {
        let (least, most) = survey.ranges[j];
        if least > most {
            sieve.set_aside(j, Role::LeftOut, "as empty");
        }
    }
}

/// Drops each row that has a gap in a measurement. Gives those rows, and the variables at fault.
fn drop_incomplete(sieve: &mut Sieve, survey: &GapSurvey) -> Result<(Vec<usize>, Vec<usize>)> {
    let measured = sieve.measured();
    // For each variable, the rows that it has a gap in, and those in which only it has one.
    let (mut gaps, mut sole_gaps) =
        (vec![0; sieve.variables.len()], vec![0; sieve.variables.len()]);
    let mut dropped = Vec::new();
    for &i in &survey.incomplete {
        let lacking: Vec<usize> =
            measured.iter().copied().filter(|&j| sieve.numbers[(i, j)].is_nan()).collect_vec();
        lacking.iter().for_each(|&j| gaps[j] += 1);
        if let [only] = lacking[..] {
            sole_gaps[only] += 1;
        }
        if !lacking.is_empty() {
            dropped.push(i);
        }
    }

    let rows = sieve.kept_rows().count();
    let left = rows - dropped.len();
    let is_costly = |&j: &usize| 2 * gaps[j] > rows || (2 * left < rows && sole_gaps[j] > left);
    let sparse = sieve.open().into_iter().filter(is_costly).max_by_key(|&j| gaps[j]);
    if let Some(j) = sparse.filter(|_| measured.len() > 1) {
        let doubt = format!(
            "it has a gap in {} of {}, and each row with a gap would be left out",
            grouped(gaps[j]),
            counted(rows, "row")
        );
        let choices = vec![
            sieve.choice(j, "you would rather keep the rows", "exclude"),
            sieve.choice(j, "you would rather keep this variable", "include"),
        ];
        return Err(Error::asking(doubt, choices).at(sieve.place(j)));
    }
    dropped.iter().for_each(|&i| sieve.keeps_row[i] = false);
    Ok((dropped, measured.into_iter().filter(|&j| gaps[j] > 0).collect_vec()))
}

/// A constant has no spread to be divided by.
fn leave_out_constants(sieve: &mut Sieve) {
    let is_constant = |&j: &usize| {
        let mut values = sieve.values(j);
        values.next().is_some_and(|first| values.all(|value| value == first))
    };
    let constants: Vec<usize> = sieve.open().into_iter().filter(is_constant).collect_vec();
    if constants.len() < sieve.measured().len() {
        for j in constants {
            sieve.set_aside(j, Role::LeftOut, "as constant, and so impossible to standardise");
        }
    }
}
