//! Decides which columns are variables, which names the rows, and which groups them.

use super::head::{Column, Head};
use super::kind::Kind;
use super::{Options, Purpose};
use crate::error::{Error, Result};
use crate::words::{counted, did_you_mean, listed, quoted};

pub struct Plan {
    /// Every column's name.
    pub names: Vec<String>,
    pub used: Vec<usize>,
    pub label: Option<usize>,
    pub group: Option<usize>,
    /// With the observations in columns, what `--group` calls the row of their classes.
    pub group_row: Option<String>,
    pub purpose: Purpose,
    /// Whether a column that is used is named like an identifier or a date.
    pub has_identifiers: bool,
    pub notes: Vec<String>,
}

pub fn default_name(column: usize) -> String {
    format!("x{}", column + 1)
}

/// Whether `name` picks the row on this line: by its number, or by its first cell.
pub fn names_row(name: &str, line: usize, first_cell: &str) -> bool {
    name.trim().parse().map_or_else(
        |_| first_cell.to_lowercase() == name.trim().to_lowercase(),
        |number: usize| number == line,
    )
}

/// The columns that the user named.
struct Asked {
    chosen: Option<Vec<usize>>,
    excluded: Vec<usize>,
    label: Option<usize>,
    group: Option<usize>,
}

impl Asked {
    fn resolve(options: &Options, names: &[String]) -> Result<Self> {
        let list = |flag: &str, list: Option<&str>| {
            list.map(|list| resolve_list(list, names)).transpose().map_err(|error| error.at(flag))
        };
        let one = |flag: &str, name: Option<&str>| {
            name.map(|name| resolve(name, names)).transpose().map_err(|error| error.at(flag))
        };
        Ok(Self {
            chosen: list("--columns", options.columns.as_deref())?,
            excluded: list("--exclude", options.exclude.as_deref())?.unwrap_or_default(),
            group: one(
                "--group",
                options.group.as_deref().filter(|_| options.group_row().is_none()),
            )?,
            label: one("--label", options.label.as_deref())?,
        })
    }

    /// The first column of names that has no other use.
    fn default_label(&self, head: &Head) -> Option<usize> {
        let mut taken = self
            .chosen
            .iter()
            .flatten()
            .chain(&self.excluded)
            .chain(&self.group)
            .collect::<Vec<_>>();
        taken.sort_unstable();
        (0..head.columns.len())
            .find(|j| head.columns[*j].kind == Kind::Names && taken.binary_search(&j).is_err())
    }
}

impl Plan {
    pub fn new(head: &Head, options: &Options) -> Result<Self> {
        let name =
            |(j, column): (usize, &Column)| column.name.clone().unwrap_or_else(|| default_name(j));
        let names: Vec<String> = head.columns.iter().enumerate().map(name).collect();
        let asked = Asked::resolve(options, &names)?;
        let label = asked.label.or_else(|| asked.default_label(head));

        let mut is_free = vec![true; names.len()];
        asked.excluded.iter().chain(&label).chain(&asked.group).for_each(|&j| is_free[j] = false);
        let numeric = || (0..names.len()).filter(|&j| !head.columns[j].kind.is_text()).collect();
        let mut used: Vec<usize> = asked.chosen.clone().unwrap_or_else(numeric);
        // Taking a column also keeps a list that repeats it from using it twice.
        used.retain(|&j| std::mem::take(&mut is_free[j]));
        if used.is_empty() {
            return Err(Error::new(
                "no column of numbers is left to analyse",
                "Choose some with --columns, or exclude fewer.",
            ));
        }

        let mut plan = Self {
            names,
            used,
            label,
            group: asked.group,
            group_row: options.group_row().map(str::to_string),
            purpose: options.purpose,
            has_identifiers: false,
            notes: Vec::new(),
        };
        plan.note_left_out(head, &is_free, asked.excluded);
        if asked.chosen.is_none() {
            plan.note_identifiers();
        }
        plan.note_units(head);
        Ok(plan)
    }

    fn named(&self, columns: &[usize]) -> String {
        listed(columns.iter().map(|&j| quoted(&self.names[j])))
    }

    fn note_left_out(&mut self, head: &Head, is_free: &[bool], excluded: Vec<usize>) {
        let kind = |j: usize| head.columns[j].kind;
        let unused = (0..is_free.len()).filter(|&j| is_free[j] && kind(j) != Kind::Empty);
        let (text, numbers): (Vec<usize>, Vec<usize>) = unused.partition(|&j| kind(j).is_text());
        if !text.is_empty() {
            let could_group = self.group.is_none()
                && self.purpose == Purpose::RowsAreObservations
                && text.iter().any(|&j| kind(j) == Kind::Classes);
            let hint = if could_group { " --group marks classes in the plots." } else { "" };
            self.notes.push(format!("Left out as text: {}.{hint}", self.named(&text)));
        }
        if !numbers.is_empty() || !excluded.is_empty() {
            self.notes
                .push(format!("Left out as asked: {}.", self.named(&[numbers, excluded].concat())));
        }
    }

    fn note_identifiers(&mut self) {
        let identifiers: Vec<usize> = self
            .used
            .iter()
            .copied()
            .filter(|&j| is_named_like_identifier(&self.names[j]))
            .collect();
        self.has_identifiers = !identifiers.is_empty();
        if self.has_identifiers {
            self.notes.push(format!(
                "Analysed as numbers, though named like an identifier or a date: {}. --exclude \
                 leaves a column out.",
                self.named(&identifiers)
            ));
        }
    }

    fn note_units(&mut self, head: &Head) {
        let with_unit = |&j: &usize| {
            Some(format!(
                "{} in {}",
                quoted(head.columns[j].unit.as_ref()?),
                quoted(&self.names[j])
            ))
        };
        let units = listed(self.used.iter().filter_map(with_unit));
        if !units.is_empty() {
            self.notes.push(format!("Read without their units: {units}."));
        }
    }

    /// A column as an error's place.
    pub fn place(&self, column: usize) -> String {
        format!("column {} ({})", column + 1, quoted(&self.names[column]))
    }
}

fn is_named_like_identifier(name: &str) -> bool {
    const ENDINGS: [&str; 8] = ["id", "index", "date", "year", "serial", "code", "zip", "postcode"];
    let lower = name.to_lowercase();
    let last_word = lower.rsplit(['_', ' ', '.']).next().unwrap_or_default();
    let is_rate = lower.contains("per ") || lower.contains("per_");
    (ENDINGS.contains(&last_word) && !is_rate)
        || lower.starts_with("serial")
        || name
            .strip_suffix("ID")
            .or(name.strip_suffix("Id"))
            .is_some_and(|stem| stem.ends_with(char::is_lowercase))
}

/// Names, positions and ranges, as in `2-5,Price`.
fn resolve_list(list: &str, names: &[String]) -> Result<Vec<usize>> {
    if let Some(column) = by_name(list, names).filter(|_| list.contains(',')) {
        return Ok(vec![column]);
    }
    let mut columns = Vec::new();
    for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
        let ends = |at: usize| Some((resolve(&item[..at], names), resolve(&item[at + 1..], names)));
        let is_numbers = item.chars().all(|c| c.is_ascii_digit() || c == '-');
        let range = item
            .match_indices('-')
            .filter_map(|(at, _)| ends(at))
            .find(|(from, to)| is_numbers || (from.is_ok() && to.is_ok()));
        match range.filter(|_| by_name(item, names).is_none()) {
            Some((Ok(from), Ok(to))) if from > to => {
                return Err(Error::new(
                    format!("the range {} runs backwards", quoted(item)),
                    "Put the lower position first.",
                ));
            }
            Some((from, to)) => columns.extend(from?..=to?),
            None => columns.push(resolve(item, names)?),
        }
    }
    Ok(columns)
}

/// A number is a position if the table has that many columns, and otherwise a name, such as a year.
fn resolve(item: &str, names: &[String]) -> Result<usize> {
    let position = item.trim().parse::<usize>().ok();
    let found = position
        .filter(|position| (1..=names.len()).contains(position))
        .map(|position| position - 1);
    found.or_else(|| by_name(item, names)).ok_or_else(|| {
        let positions =
            format!("Positions count from 1, and a row has {}.", counted(names.len(), "cell"));
        Error::new(
            format!("there is no column {}", quoted(item)),
            if position.is_some() { positions } else { did_you_mean(item, names) },
        )
    })
}

fn by_name(name: &str, names: &[String]) -> Option<usize> {
    let name = name.trim();
    names
        .iter()
        .position(|other| other == name)
        .or_else(|| names.iter().position(|other| other.to_lowercase() == name.to_lowercase()))
}
