//! Decides which columns are variables, which names the rows, and which groups them.

use super::head::{Head, Kind};
use super::{Options, Purpose};
use crate::error::{Error, Result};
use crate::words::{counted, did_you_mean, listed, quoted};

pub struct Plan {
    /// Every column's name.
    pub names: Vec<String>,
    pub used: Vec<usize>,
    pub label: Option<usize>,
    pub group: Option<usize>,
    pub purpose: Purpose,
    pub notes: Vec<String>,
}

pub fn default_name(column: usize) -> String {
    format!("x{}", column + 1)
}

impl Plan {
    pub fn new(head: &Head, options: &Options) -> Result<Self> {
        let names: Vec<String> = head
            .columns
            .iter()
            .enumerate()
            .map(|(j, column)| column.name.clone().unwrap_or_else(|| default_name(j)))
            .collect();
        let list = |flag: &str, list: &Option<String>| {
            list.as_ref()
                .map(|list| resolve_list(list, &names).map_err(|error| error.at(flag)))
                .transpose()
        };
        let one = |flag: &str, name: &Option<String>| {
            name.as_ref()
                .map(|name| resolve(name, &names).map_err(|error| error.at(flag)))
                .transpose()
        };
        let (chosen, excluded) = (
            list("--columns", &options.columns)?,
            list("--exclude", &options.exclude)?.unwrap_or_default(),
        );
        let group = one("--group", &options.group)?;
        let kind = |j: usize| head.columns[j].kind;
        let label = one("--label", &options.label)?.or_else(|| {
            let unchosen = |j: &usize| !chosen.as_ref().is_some_and(|chosen| chosen.contains(j));
            (0..names.len())
                .filter(unchosen)
                .find(|&j| kind(j) == Kind::Names && Some(j) != group && !excluded.contains(&j))
        });

        let is_text = |j: usize| matches!(kind(j), Kind::Names | Kind::Classes);
        let mut is_free = vec![true; names.len()];
        excluded.iter().chain(&label).chain(&group).for_each(|&j| is_free[j] = false);
        let mut used =
            chosen.clone().unwrap_or_else(|| (0..names.len()).filter(|&j| !is_text(j)).collect());
        // Taking a column also keeps a list that repeats it from using it twice.
        used.retain(|&j| std::mem::take(&mut is_free[j]));
        if used.is_empty() {
            return Err(Error::new(
                "no column of numbers is left to analyse",
                "Choose some with --columns, or exclude fewer.",
            ));
        }

        let mut notes = Vec::new();
        let named = |columns: &[usize]| listed(columns.iter().map(|&j| quoted(&names[j])));
        let (text, numbers): (Vec<usize>, Vec<usize>) = (0..names.len())
            .filter(|&j| is_free[j] && kind(j) != Kind::Empty)
            .partition(|&j| is_text(j));
        if !text.is_empty() {
            let hint = if group.is_none() && text.iter().any(|&j| kind(j) == Kind::Classes) {
                " --group marks classes in the plots."
            } else {
                ""
            };
            notes.push(format!("Left out as text: {}.{hint}", named(&text)));
        }
        if !numbers.is_empty() || !excluded.is_empty() {
            notes.push(format!("Left out as asked: {}.", named(&[numbers, excluded].concat())));
        }
        let is_identifier = |j: &usize| {
            names[*j]
                .to_lowercase()
                .rsplit(['_', ' ', '.'])
                .next()
                .is_some_and(|word| ["id", "index", "date"].contains(&word))
        };
        let identifiers: Vec<usize> =
            used.iter().copied().filter(|j| chosen.is_none() && is_identifier(j)).collect();
        if !identifiers.is_empty() {
            notes.push(format!(
                "Analysed as numbers, though named like an identifier or a date: {}. --exclude \
                 leaves a column out.",
                named(&identifiers)
            ));
        }
        let with_units = used.iter().filter_map(|&j| {
            Some(format!("{} in {}", quoted(head.columns[j].unit.as_ref()?), quoted(&names[j])))
        });
        notes.extend(
            Some(listed(with_units))
                .filter(|units| !units.is_empty())
                .map(|units| format!("Read without their units: {units}.")),
        );
        Ok(Self { names, used, label, group, purpose: options.purpose, notes })
    }

    /// A column as an error's place.
    pub fn place(&self, column: usize) -> String {
        format!("column {} ({})", column + 1, quoted(&self.names[column]))
    }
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
