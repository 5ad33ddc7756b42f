//! Matches a header's names to the columns below it.

use std::collections::{HashMap, HashSet};

use crate::error::{Choice, Error, Result};
use crate::input::table::cells::Cells;
use crate::input::table::cells::printout::abridged;
use crate::input::table::cells::records::Separator;
use crate::input::table::cells::row::Row;
use crate::input::table::number::{is_digits, is_ellipsis, is_number, is_word};
use crate::input::table::options::TableOptions;
use crate::lists::CollectVec;
use crate::words::{capitalised, counted};

/// A heading for each of `width` columns, which is empty where the header has none.
pub fn headings(
    header: &Row,
    sample: &[Row],
    width: usize,
    cells: &Cells,
    options: &TableOptions,
    notes: &mut Vec<String>,
) -> Result<Vec<String>> {
    let count = header.filled_width().max(header.cells.len().min(width));
    let mut names: Vec<String> =
        header.cells[..count].iter().map(|it| plain(it).into()).collect_vec();
    if names.iter().any(|name| is_ellipsis(name)) {
        return Err(abridged());
    }
    if names.len() == width {
        return Ok(names);
    }

    let mismatch =
        format!("the header has {}, but the rows have {width}", counted(names.len(), "cell"));
    let is_short = names.len() + 1 == width;
    let is_spaced = matches!(cells.separator, Separator::Spaces(_));
    if is_short && cells.separator == Separator::Mark(b',') && has_split_numbers(sample, width) {
        let one_column = Choice::new("it is one column, with decimal commas", "delimiter", "tab");
        let error = misfit(mismatch, header);
        return Err(if width == 2 { error.or(one_column) } else { error });
    }
    if is_short && lacks_first_name(sample, width, options, &mismatch)? {
        names.insert(0, String::new());
    } else if names.len().abs_diff(width) == 1 && !(is_short && is_spaced) {
        notes.push(format!("{}, so the names were matched from the left.", capitalised(&mismatch)));
        names.resize(width, String::new());
    } else {
        return Err(misfit(mismatch, header));
    }
    Ok(names)
}

/// A name without what programs write in place of none, or in front of it.
fn plain(name: &str) -> &str {
    let is_position = name.starts_with("[,") && name.ends_with(']');
    if name.starts_with("Unnamed: 0") || is_position {
        return "";
    }
    name.strip_prefix("# ").unwrap_or(name)
}

fn misfit(mismatch: String, header: &Row) -> Error {
    let advice = "Give each column one name. Put quotes round any name or number that has the \
                  separator inside it.";
    Error::new(mismatch, advice).or(Choice::new("this line is a title", "drop-lines", header.line))
}

/// Whether it is the first column that a short header leaves out, as R's does.
fn lacks_first_name(
    sample: &[Row],
    width: usize,
    options: &TableOptions,
    doubt: &str,
) -> Result<bool> {
    let firsts = || sample.iter().map(|row| row.cell(0));
    let all_differ = firsts().collect::<HashSet<_>>().len() == sample.len();
    let numbers: Option<Vec<u64>> = firsts().map(|cell| cell.parse().ok()).collect();
    let Some(numbers) = numbers.filter(|_| all_differ) else {
        return Ok(all_differ && firsts().any(is_word));
    };
    let is_told = |list: &[String]| list.iter().any(|item| item == "1");
    let ends_in_text = sample.iter().all(|row| is_word(row.cell(width - 1)));
    let is_settled = options.label.is_some() || !options.columns.is_empty();
    if is_told(&options.include) {
        Ok(false)
    } else if numbers.is_sorted() || !ends_in_text || is_settled || is_told(&options.exclude) {
        Ok(true)
    } else {
        let choices = vec![
            Choice::new("the first column numbers the rows", "label", 1),
            Choice::new("it is the last column that has no name", "include", 1),
        ];
        Err(Error::asking(doubt, choices))
    }
}

/// Whether these rows could be one column of numbers with decimal commas.
pub fn are_halves(rows: &[Row]) -> bool {
    rows.iter().all(|row| row.cells.len() == 2) && has_split_numbers(rows, 2)
}

/// Whether two columns could be the halves of numbers such as 1,299 or 2,5, cut at their commas.
fn has_split_numbers(sample: &[Row], width: usize) -> bool {
    const FEWEST_TO_COUNT: usize = 4;
    let counts_rows = sample.iter().zip(1..).all(|(row, n)| row.cell(0) == n.to_string());
    if width > 2 && counts_rows && sample.len() >= FEWEST_TO_COUNT {
        return false;
    }
    let are_halves = |j: usize, row: &Row| {
        is_digits(row.cell(j - 1).trim_start_matches('-'))
            && is_digits(row.cell(j))
            && (width == 2 || row.cell(j).len() == 3)
    };
    sample.iter().all(|row| is_number(row.cell(0)))
        && (1..width).any(|j| sample.iter().all(|row| are_halves(j, row)))
}

/// A further row of the header completes the names that are blank or repeated.
pub fn complete(headings: &mut [String], second: &Row) {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for heading in headings.iter() {
        *counts.entry(heading.clone()).or_default() += 1;
    }
    for (heading, more) in headings.iter_mut().zip(&second.cells) {
        if heading.is_empty() || counts[heading.as_str()] > 1 {
            *heading = format!("{heading} {more}").trim().to_string();
        }
    }
}
