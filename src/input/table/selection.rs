//! The columns that the user named, and so which are read as numbers and which as text.

use super::headings::Heading;
use super::options::TableOptions;
use super::values::{Column, Content};
use crate::error::{Error, Result};
use crate::lists::CollectVec;
use crate::words::{counted, did_you_mean, quoted};

/// What the user said of one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// Nothing, so its role is inferred.
    Open,
    Measurement,
    Excluded,
    /// It is read as numbers, but not fitted.
    Supplementary,
    /// `--columns` names others.
    Unlisted,
    Label,
    Group,
}

/// A name that picks no column, and in a transposed table may pick a row.
pub struct RowPick {
    pub option: &'static str,
    pub item: String,
}

pub struct Selection {
    /// One for each column.
    pub picks: Vec<Pick>,
    /// The columns that `--columns` lists, in its order.
    listed: Vec<usize>,
    pub row_picks: Vec<RowPick>,
}

impl Selection {
    pub fn of(columns: &[Column], options: &TableOptions) -> Result<Self> {
        let names: Vec<&str> = columns.iter().map(|column| column.name.as_str()).collect_vec();
        let picks = vec![Pick::Open; names.len()];
        let mut selection = Self { picks, listed: Vec::new(), row_picks: Vec::new() };
        let listed = selection.resolve("columns", &options.columns, &names, options)?;
        if !listed.is_empty() {
            selection.picks.fill(Pick::Unlisted);
        }
        let included = selection.resolve("include", &options.include, &names, options)?;
        for j in listed.into_iter().chain(included) {
            if selection.picks[j] == Pick::Unlisted {
                selection.listed.push(j);
            }
            selection.picks[j] = Pick::Measurement;
        }
        for j in selection.resolve("exclude", &options.exclude, &names, options)? {
            selection.picks[j] = Pick::Excluded;
        }
        for j in selection.resolve("supplementary", &options.supplementary, &names, options)? {
            selection.supplement(j, &columns[j], options)?;
        }
        if let Some(label) = &options.label {
            let j = position(label, &names).map_err(|error| error.for_option("label"))?;
            selection.picks[j] = Pick::Label;
        }
        if let Some(group) = options.group.as_ref().filter(|_| !options.is_transposed()) {
            let j = position(group, &names).map_err(|error| error.for_option("group"))?;
            selection.picks[j] = Pick::Group;
        }
        Ok(selection)
    }

    fn supplement(&mut self, j: usize, column: &Column, options: &TableOptions) -> Result<()> {
        let refusal = |fault: &str, remedy: &str| {
            let cause = format!("{} {fault}", quoted(&column.name));
            Err(Error::new(cause, remedy).for_option("supplementary"))
        };
        if options.is_transposed() {
            return refusal("is an observation, and no variable", "Name a row of the file.");
        }
        if column.is_text() {
            return refusal("holds text, so it has no correlations", "Name it with --group.");
        }
        if !self.listed.is_empty() && !self.listed.contains(&j) {
            self.listed.push(j);
        }
        self.picks[j] = Pick::Supplementary;
        Ok(())
    }

    fn resolve(
        &mut self,
        option: &'static str,
        lists: &[String],
        names: &[&str],
        options: &TableOptions,
    ) -> Result<Vec<usize>> {
        let mut columns = Vec::new();
        for item in lists.iter().flat_map(|list| items(list, names)) {
            match range(item, names) {
                Ok(range) => columns.extend(range),
                Err(_) if options.is_transposed() => {
                    self.row_picks.push(RowPick { option, item: item.into() });
                }
                Err(error) => return Err(error.for_option(option)),
            }
        }
        Ok(columns)
    }

    /// The columns to read as numbers, in the order in which they are analysed.
    pub fn numbers(&self, columns: &[Column]) -> Vec<usize> {
        let is_read = |&j: &usize| match self.picks[j] {
            Pick::Measurement | Pick::Supplementary => true,
            Pick::Open => !columns[j].is_text(),
            _ => false,
        };
        if self.listed.is_empty() {
            return (0..columns.len()).filter(is_read).collect_vec();
        }
        self.listed.iter().copied().filter(is_read).collect_vec()
    }

    /// The columns whose text is kept, because they may name or group the rows.
    pub fn texts(&self, columns: &[Column]) -> Vec<usize> {
        let is_free = |j: usize| matches!(self.picks[j], Pick::Open | Pick::Unlisted);
        let names =
            (0..columns.len()).find(|&j| is_free(j) && columns[j].content == Content::Names);
        let is_kept = |&j: &usize| {
            let may_name =
                columns[j].content == Content::Numbers && columns[j].kind != Heading::Other;
            matches!(self.picks[j], Pick::Label | Pick::Group)
                || Some(j) == names
                || (is_free(j) && may_name)
        };
        (0..columns.len()).filter(is_kept).collect_vec()
    }
}

/// The parts of a list such as `2-5,Price`. One name may have commas in it.
fn items<'a>(list: &'a str, names: &[&str]) -> Vec<&'a str> {
    if list.contains(',') && by_name(list, names).is_some() {
        return vec![list];
    }
    list.split(',').map(str::trim).filter(|item| !item.is_empty()).collect_vec()
}

/// A name, a position, or a range of either.
pub fn range(item: &str, names: &[&str]) -> Result<std::ops::RangeInclusive<usize>> {
    let is_of_numbers = item.chars().all(|c| c.is_ascii_digit() || c == '-');
    if by_name(item, names).is_none() {
        for (at, _) in item.match_indices('-') {
            match (position(&item[..at], names), position(&item[at + 1..], names)) {
                (Ok(first), Ok(last)) if first > last => {
                    let cause = format!("the range {} runs backwards", quoted(item));
                    return Err(Error::new(cause, "Put the lower position first."));
                }
                (Ok(first), Ok(last)) => return Ok(first..=last),
                (Err(error), _) | (_, Err(error)) if is_of_numbers => return Err(error),
                _ => {}
            }
        }
    }
    position(item, names).map(|only| only..=only)
}

/// A number is a position if the table has that many columns, and otherwise a name, such as a year.
fn position(item: &str, names: &[&str]) -> Result<usize> {
    let number = item.trim().parse::<usize>().ok();
    if let Some(number) = number.filter(|number| (1..=names.len()).contains(number)) {
        return Ok(number - 1);
    }
    by_name(item, names).ok_or_else(|| {
        let remedy = match number {
            Some(_) => {
                format!("Positions count from 1, and a row has {}.", counted(names.len(), "cell"))
            }
            None => did_you_mean(item, names),
        };
        Error::new(format!("there is no column {}", quoted(item)), remedy)
    })
}

pub fn by_name(name: &str, names: &[&str]) -> Option<usize> {
    let (name, lower) = (name.trim(), name.trim().to_lowercase());
    let exact = names.iter().position(|other| *other == name);
    exact.or_else(|| names.iter().position(|other| other.to_lowercase() == lower))
}
