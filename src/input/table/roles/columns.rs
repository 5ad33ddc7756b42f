//! Finds the columns of numbers that are no measurements: identifiers, classes and totals.

use super::sieve::{Place, Sieve, Variable};
use crate::error::Result;
use crate::input::table::headings::{self, Heading, Statistic};
use crate::input::table::number::is_year;
use crate::input::table::usable::Role;
use crate::lists::{CollectVec, StableSort};
use crate::words::quoted;

const MOST_CLASSES: usize = 20;
/// `x` = 1, 2, 3 beside one `y` is a measurement.
const FEWEST_COLUMNS_FOR_A_DOUBT: usize = 3;
/// In fewer rows, measurements fall into a pattern by chance, unless it is 1, 2, 3 at the left.
const FEWEST_FOR_A_PATTERN: usize = 6;
/// A table as short as this may well be an exercise in which x is 1, 2, 3.
const LONGEST_EXERCISE: usize = 10;
/// Serial numbers have at least five digits.
const LEAST_SERIAL: f64 = 1e4;
/// Those that were given out together differ by less than this share of their size.
const NARROW: f64 = 0.05;
/// A total is looked for in every run of this many other columns, and past that in all together.
const MOST_FOR_RUNS: usize = 50;
/// It is checked in this many rows.
const ROWS_CHECKED: usize = 200;

/// Gives roles to the columns whose headings and values agree on one.
pub fn by_heading(sieve: &mut Sieve) -> Result<()> {
    for j in sieve.open() {
        let kind = sieve.variables[j].kind();
        if kind == Heading::Other || !is_whole(sieve, j) {
            continue;
        }
        let values: Vec<f64> = sieve.values(j).collect_vec();
        let is_first = sieve.variables[..j].iter().all(|other| other.aside.is_some());
        let distinct = distinct(&values);
        let all_differ = distinct == values.len();
        let is_measured = may_be_measured(&sieve.variables[j], is_first) && !counts_up(&values);
        match kind {
            Heading::Numbering if is_measured => {}
            Heading::Identifier | Heading::Numbering if all_differ => {
                sieve.set_aside(j, Role::Label, "as an identifier");
            }
            Heading::Identifier => sieve.set_aside(j, Role::LeftOut, "as an identifier"),
            Heading::Numbering
                if is_first && sieve.measured().len() >= FEWEST_COLUMNS_FOR_A_DOUBT =>
            {
                let doubt = "it is headed like a numbering, but some of its values repeat";
                return Err(sieve.ask_about(j, doubt, "it is a numbering", "exclude"));
            }
            Heading::Date => sieve.set_aside(j, Role::Label, "as dates"),
            Heading::Year if values.iter().copied().all(is_year) => {
                if !is_first {
                    let doubt = "it holds years, which may only say when each row was measured";
                    return Err(sieve.ask_about(j, doubt, "it only dates the rows", "exclude"));
                }
                sieve.set_aside(j, Role::Label, "as years");
            }
            Heading::Class if distinct <= MOST_CLASSES && 3 * distinct <= 2 * values.len() => {
                if values.iter().any(|code| code.abs() > MOST_CLASSES as f64) {
                    let doubt = "it is headed as a class, but its values are large for codes";
                    return Err(sieve.ask_about(j, doubt, "it is a class", "group"));
                }
                sieve.set_aside(j, Role::Group, "as class codes");
            }
            _ => {}
        }
    }
    Ok(())
}

/// `No` beside `Yes`, `NO` beside `NO2` and `Plant` beside `Soil` are measured, and a blank heading
/// among others may only have been forgotten.
fn may_be_measured(variable: &Variable, is_first_of_numbers: bool) -> bool {
    let heading = variable.heading.as_deref().unwrap_or("");
    match heading.to_lowercase().as_str() {
        "no" | "number" | "num" => heading == "NO" || !matches!(variable.place, Place::Column(0)),
        "no." | "#" | "obs" | "row" | "index" => false,
        other => !is_first_of_numbers && !other.contains([' ', '_']),
    }
}

fn is_whole(sieve: &Sieve, j: usize) -> bool {
    sieve.values(j).next().is_some() && sieve.values(j).all(|value| value.fract() == 0.0)
}

fn distinct(values: &[f64]) -> usize {
    let mut sorted = values.to_vec();
    sorted.order_by(f64::total_cmp);
    sorted.dedup();
    sorted.len()
}

/// Dropped rows leave gaps in a numbering, so most steps, not all, must be 1.
fn counts_up(values: &[f64]) -> bool {
    let steps = || values.windows(2).map(|pair| pair[1] - pair[0]);
    steps().all(|step| step >= 1.0)
        && 5 * steps().filter(|&it| it == 1.0).count() >= 4 * steps().len()
}

/// Leaves out each column that is headed as a statistic of some others, and is that.
pub fn totals(sieve: &mut Sieve) {
    let named = |j: usize| headings::statistic(sieve.variables[j].heading.as_deref()?);
    let statistics: Vec<(usize, Statistic)> =
        sieve.open().into_iter().filter_map(|j| Some((j, named(j)?))).collect_vec();
    let measured = sieve.measured();
    if statistics.len() > MOST_FOR_RUNS {
        return;
    }
    for &(j, statistic) in &statistics {
        let others: Vec<usize> = measured.iter().copied().filter(|&k| k != j).collect_vec();
        let mut plain = others.clone();
        plain.retain(|k| statistics.iter().all(|(named, _)| named != k));
        let mut runs = vec![&plain[..]];
        if others.len() <= MOST_FOR_RUNS {
            runs.extend((2..=others.len()).rev().flat_map(|length| others.windows(length)));
        }
        if let Some(parts) = runs.iter().find(|parts| is_statistic_of(sieve, j, statistic, parts)) {
            let [first, last] =
                [0, parts.len() - 1].map(|k| quoted(&sieve.variables[parts[k]].name));
            let joint = if parts.len() == 2 { "and" } else { "to" };
            let reason = format!("as the {} of {first} {joint} {last}", statistic.name());
            sieve.set_aside(j, Role::LeftOut, reason);
        }
    }
}

/// It may be wrong in one row of ten, as totals that were added by hand are.
fn is_statistic_of(sieve: &Sieve, j: usize, statistic: Statistic, parts: &[usize]) -> bool {
    let stated = sieve.kept_rows().filter(|&i| !sieve.numbers[(i, j)].is_nan()).take(ROWS_CHECKED);
    let rows = stated.clone().count();
    let mut spare = (rows + 2) / 10;
    for i in stated {
        let row = sieve.numbers.row(i);
        let values: Vec<f64> =
            parts.iter().map(|&k| row[k]).filter(|it| !it.is_nan()).collect_vec();
        if !statistic.holds(row[j], &values) {
            let Some(fewer) = spare.checked_sub(1) else { return false };
            spare = fewer;
        }
    }
    // A count says nothing of the columns' values.
    parts.len() > 1 && rows > 1 && statistic != Statistic::Count
}

/// Asks about the first column that looks given out and not measured.
pub fn ask_about_numberings(sieve: &Sieve, has_labels: bool) -> Result<()> {
    let measured = sieve.measured();
    if measured.len() < FEWEST_COLUMNS_FOR_A_DOUBT || sieve.is_bare {
        return Ok(());
    }
    let numbers_rows = if has_labels { "exclude" } else { "label" };
    for j in sieve.open() {
        let (is_first, is_last) = (j == measured[0], measured.last() == Some(&j));
        // Most columns are neither, and show it at once.
        let could_count = sieve.values(j).is_sorted_by(|a, b| a < b);
        if !(is_first || is_last || could_count) || !is_whole(sieve, j) {
            continue;
        }
        let values: Vec<f64> = sieve.values(j).collect_vec();
        let fewest = match (is_first, is_last) {
            (true, _) if values[0] == 0.0 || values[0] == 1.0 => 3,
            (false, false) => LONGEST_EXERCISE,
            _ => FEWEST_FOR_A_PATTERN,
        };
        let is_exercise = values.len() <= LONGEST_EXERCISE && are_named_alike(sieve, &measured);
        if values.len() >= fewest && counts_up(&values) && !is_exercise {
            let doubt = "it counts upwards, so it may only number the rows";
            return Err(sieve.ask_about(j, doubt, "it numbers the rows", numbers_rows));
        }
        if is_first && !is_exercise && is_serial(sieve, &values, &measured) {
            let doubt = "it may hold serial numbers or codes, and not measurements";
            return Err(sieve.ask_about(j, doubt, "it identifies the rows", numbers_rows));
        }
        if (is_first || is_last) && is_unheaded_class(sieve, j, &values, &measured) {
            let doubt = "it runs through a few whole values in blocks, so it may be a class code";
            return Err(sieve.ask_about(j, doubt, "it is a class", "group"));
        }
    }
    Ok(())
}

/// `x1 x2 x3` or `x y z`, where no name stands out as the numbering.
fn are_named_alike(sieve: &Sieve, measured: &[usize]) -> bool {
    let headings: Option<Vec<&str>> =
        measured.iter().map(|&j| sieve.variables[j].heading.as_deref()).collect();
    let Some(headings) = headings else { return false };
    let stem = |heading: &'_ str| heading.trim_end_matches(char::is_numeric).to_string();
    let letters = headings.concat().to_lowercase();
    headings.iter().all(|heading| stem(heading) == stem(headings[0]))
        || ["abcdefgh", "wxyz", "uvw", "pqrs"].iter().any(|run| run.contains(&letters))
}

/// Whether the first column is padded with zeros, shuffles a run, or holds long numbers that all
/// differ: with no heading to say otherwise, or close together where the other columns are not.
fn is_serial(sieve: &Sieve, values: &[f64], measured: &[usize]) -> bool {
    let variable = &sieve.variables[measured[0]];
    let least = values.iter().copied().fold(f64::INFINITY, f64::min);
    let span = values.iter().copied().fold(least, f64::max) - least;
    let others_are_long = sieve.values(measured[1]).take(ROWS_CHECKED).all(|it| it >= LEAST_SERIAL);
    let is_long = least >= LEAST_SERIAL && !others_are_long;
    let is_run = span + 1.0 == values.len() as f64 && values.len() >= LONGEST_EXERCISE;
    let is_suspect = is_run || (is_long && (variable.heading.is_none() || span < NARROW * least));
    // A few may have been entered twice.
    let mostly_differ = || 10 * distinct(values) >= 9 * values.len();
    variable.is_padded || (is_suspect && values.len() > 2 && mostly_differ())
}

fn is_unheaded_class(sieve: &Sieve, j: usize, values: &[f64], measured: &[usize]) -> bool {
    const FEWEST_IN_A_CLASS: usize = 4;
    if sieve.variables[j].heading.is_some() || !values.is_sorted() {
        return false;
    }
    let (classes, first, last) = (distinct(values), values[0], values[values.len() - 1]);
    let are_codes = (first == 0.0 || first == 1.0) && last - first + 1.0 == classes as f64;
    are_codes
        && (2..=MOST_CLASSES).contains(&classes)
        && classes * FEWEST_IN_A_CLASS <= values.len()
        && measured.iter().any(|&other| !is_whole(sieve, other))
}
