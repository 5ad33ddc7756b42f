//! The `[given]` table: the problem, and the choices that its question makes.

use std::borrow::Borrow;

use toml::de::DeValue;

use super::entry::{TomlEntry, standard_spelling};
use super::keys::{GIVEN_KEYS, RESULT_KEYS, sort_out};
use super::results::GivenResults;
use super::{Given, MOST_ROWS, Observations, Subject, numbers};
use crate::error::{Error, Result};
use crate::input::answer;
use crate::input::grammar::{self, Expected};
use crate::input::symmetric::Symmetric;
use crate::input::table::Dataset;
use crate::linalg::Matrix;
use crate::pca::Divisor;
use crate::quantity::{Quantity, Shape};
use crate::words::{counted, quoted};

pub fn missing() -> Error {
    Error::new(
        "the worksheet gives neither data nor matrix, nor results such as eigenvalues",
        "Put one of them under [given]. `pca-tutor check --template` writes a sheet to start from.",
    )
}

/// `answers_that_fit` counts the answers that have the right shape for a problem.
/// Entries with no problem of their own change `base`.
pub fn read(
    entries: Vec<TomlEntry>,
    base: Option<&Given>,
    answers_that_fit: &dyn Fn(&Given) -> usize,
) -> Result<Given> {
    let (results, entries): (Vec<_>, _) =
        entries.into_iter().partition(|it| RESULT_KEYS.contains(&&*it.key));
    let results = GivenResults::read(results)?;
    let [
        data,
        matrix,
        standardise,
        divisor,
        scale_divisor,
        question,
        names,
        observations,
        centre,
        means,
        new,
        components,
        threshold,
        order,
        error_per,
        std_devs,
        rows,
        direction,
        rule,
    ] = sort_out(entries, GIVEN_KEYS)?;
    let observations = optional(observations, read_observations)?
        .or(base.map(|base| base.observations))
        .unwrap_or(Observations::Rows);
    let listed = optional(names.as_ref(), read_names)?.unwrap_or_default();
    let mut given = match (data, matrix) {
        (Some(data), None) => read_data(&data, observations, &listed, answers_that_fit)?,
        (None, Some(matrix)) => read_matrix(&matrix)?,
        (Some(_), Some(matrix)) => {
            return Err(matrix.error(
                "the worksheet gives both data and matrix",
                "Keep one. A covariance that you worked out belongs under [answers].",
            ));
        }
        (None, None) if results.is_empty() => base.cloned().ok_or_else(missing)?,
        (None, None) => {
            let lists = [&means, &std_devs, &direction].into_iter().flatten();
            let counts =
                lists.filter_map(|entry| read_list(entry, None).ok()).map(|list| list.len());
            let width = counts.chain([listed.len()]).find(|&count| count > 0);
            let standardises =
                optional(standardise.as_ref(), |entry| entry.yes_or_no())? == Some(true);
            Given {
                names: results.names.clone(),
                ..Given::new(results.subject(width, standardises)?)
            }
        }
    };
    given.observations = observations;
    given.divisor = optional(divisor, read_divisor)?.or(given.divisor);
    given.scale_divisor = optional(scale_divisor, read_divisor)?.or(given.scale_divisor);
    given.question = optional(question, |entry| entry.words())?.flatten();
    given.standardise =
        optional(standardise, |entry| read_standardise(entry, &given))?.or(given.standardise);
    given.centre = optional(centre, |entry| read_centre(entry, &given))?.unwrap_or(given.centre);
    given.names =
        optional(names, |entry| checked_names(entry, listed, &given))?.unwrap_or(given.names);
    given.means = optional(means, |entry| read_means(entry, &given))?.or(given.means);
    given.new = optional(new, |entry| read_new(entry, &given))?.or(given.new);
    given.components =
        optional(components, |entry| read_components(entry, &given))?.or(given.components);
    given.threshold = optional(threshold, read_threshold)?.or(given.threshold);
    given.descending = optional(order, read_order)?.is_some();
    given.is_error_per_cell = optional(error_per, read_error_per)?.is_some();
    given.std_devs = optional(std_devs, |entry| read_std_devs(entry, &given))?.or(given.std_devs);
    given.rows = optional(rows, |entry| read_rows(entry, &given))?.or(given.rows);
    given.direction =
        optional(direction, |entry| read_direction(entry, &given))?.or(given.direction);
    given.is_by_kaiser |= optional(rule, |entry| read_rule(entry, &given))?.is_some();
    results.add_to(&mut given)?;
    Ok(given)
}

fn optional<'a, T>(
    entry: Option<impl Borrow<TomlEntry<'a>>>,
    read: impl FnOnce(&TomlEntry) -> Result<T>,
) -> Result<Option<T>> {
    entry.map(|entry| read(entry.borrow())).transpose()
}

fn read_data(
    entry: &TomlEntry,
    observations: Observations,
    names: &[String],
    answers_that_fit: &dyn Fn(&Given) -> usize,
) -> Result<Given> {
    // One name for each variable outweighs any answers.
    let merit = |table: &Dataset| match names.len() {
        0 => answers_that_fit(&Given::new(Subject::Data(table.data.clone()))),
        count if count == table.data.columns() => {
            1 + answers_that_fit(&Given::new(Subject::Data(table.data.clone())))
        }
        _ => 0,
    };
    let table = numbers::table(entry, observations, names, &merit)?;
    let subject = Subject::Data(table.data).within_limits();
    Ok(Given {
        names: if table.is_named { table.columns } else { Vec::new() },
        labels: table.labels,
        groups: table.groups,
        digit: table.digit,
        notes: table.account.cautions(),
        ..Given::new(subject.map_err(|error| error.on_line(entry.line))?)
    })
}

fn read_matrix(entry: &TomlEntry) -> Result<Given> {
    let Symmetric { matrix, names, digit, notes } = numbers::matrix(entry)?;
    let subject = Subject::Matrix(matrix).within_limits();
    Ok(Given { names, digit, notes, ..Given::new(subject.map_err(|it| it.on_line(entry.line))?) })
}

fn read_observations(entry: &TomlEntry) -> Result<Observations> {
    let text = entry.text()?;
    match &*standard_spelling(text) {
        "rows" | "row" => Ok(Observations::Rows),
        "columns" | "column" => Ok(Observations::Columns),
        _ => Err(entry.error(
            &format!("observations is {}", quoted(text)),
            "Write \"rows\" or \"columns\", whichever holds one observation each.",
        )),
    }
}

fn read_divisor(entry: &TomlEntry) -> Result<Divisor> {
    let text = entry.text()?;
    Divisor::from_key(text).ok_or_else(|| {
        entry.error(&format!("{} is not a divisor", quoted(text)), "Write \"n-1\" or \"n\".")
    })
}

fn read_standardise(entry: &TomlEntry, given: &Given) -> Result<bool> {
    let wanted = entry.yes_or_no()?;
    if wanted
        && let Subject::Matrix(matrix) = &given.subject
        && let Some(i) = matrix.diagonal().iter().position(|&variance| variance <= 0.0)
    {
        return Err(entry.error(
            &format!(
                "standardise needs a positive variance for each variable, and entry ({0}, {0}) \
                 of the matrix is {1}",
                i + 1,
                matrix[(i, i)]
            ),
            "Check the diagonal, or remove standardise.",
        ));
    }
    Ok(wanted)
}

fn read_centre(entry: &TomlEntry, given: &Given) -> Result<bool> {
    let wanted = entry.yes_or_no()?;
    if !wanted && given.matrix().is_some() {
        return Err(entry.error(
            "centre = false needs data, and a matrix is given",
            "Remove it: a given matrix is analysed as it stands.",
        ));
    }
    if !wanted && given.standardise == Some(true) {
        return Err(entry.error(
            "centre = false contradicts standardise = true, since standardising subtracts the \
             means",
            "Keep the one that the question asks for.",
        ));
    }
    Ok(wanted)
}

fn one_for_each_variable(entry: &TomlEntry, found: &str, given: &Given) -> Error {
    entry.error(
        &format!(
            "{} has {found}, but the problem has {}",
            entry.key,
            counted(given.variables(), "variable")
        ),
        "Give one for each variable.",
    )
}

fn read_names(entry: &TomlEntry) -> Result<Vec<String>> {
    let name =
        |item: &DeValue| Some(item.as_str()?.trim().to_string()).filter(|name| !name.is_empty());
    let items = entry.value.get_ref().as_array();
    let names = items.and_then(|items| items.iter().map(|item| name(item.get_ref())).collect());
    names.ok_or_else(|| {
        entry.error("names is not a list of names", "Write it as names = [\"height\", \"weight\"].")
    })
}

fn checked_names(entry: &TomlEntry, names: Vec<String>, given: &Given) -> Result<Vec<String>> {
    if names.len() != given.variables() {
        return Err(one_for_each_variable(entry, &counted(names.len(), "name"), given));
    }
    let mut pairs = names.iter().zip(&given.names);
    if let Some((name, _)) = pairs.find(|(name, typed)| name != typed && given.names.contains(name))
    {
        return Err(entry.error(
            &format!("names puts {} in another place than the table does", quoted(name)),
            "List the names in the table's order, or remove them.",
        ));
    }
    Ok(names)
}

/// A number for each variable, if there is a problem to count them.
fn read_list(entry: &TomlEntry, given: Option<&Given>) -> Result<Vec<f64>> {
    let expected = given.map_or(Expected::of_unknown_size(Shape::PerVariable), |given| Expected {
        names: &given.names,
        ..Expected::sized(Shape::PerVariable, given.variables(), None, None)
    });
    let list = answer::numbers(
        entry.lines()?,
        Quantity::from_key(&entry.key).unwrap_or(Quantity::Means),
        &expected,
    )?;
    match given {
        Some(given) if list.len() != given.variables() => {
            Err(one_for_each_variable(entry, &counted(list.len(), "number"), given))
        }
        _ => Ok(list),
    }
}

fn read_means(entry: &TomlEntry, given: &Given) -> Result<Vec<f64>> {
    if given.data().is_some() {
        return Err(entry.error(
            &format!("{} are given beside data, which has its own", entry.key),
            "Those that you worked out belong under [answers]. Under [given] they go with a matrix or results.",
        ));
    }
    read_list(entry, Some(given))
}

fn read_std_devs(entry: &TomlEntry, given: &Given) -> Result<Vec<f64>> {
    let spreads = read_means(entry, given)?;
    if spreads.iter().any(|&spread| spread <= 0.0) {
        return Err(entry.error("a standard deviation is not above zero", "Check std_devs."));
    }
    Ok(spreads)
}

fn read_direction(entry: &TomlEntry, given: &Given) -> Result<Vec<f64>> {
    let direction = read_list(entry, Some(given))?;
    if direction.iter().all(|&entry| entry == 0.0) {
        return Err(
            entry.error("direction is all zeros, which points nowhere", "Give any other vector.")
        );
    }
    Ok(direction)
}

fn read_rows(entry: &TomlEntry, given: &Given) -> Result<usize> {
    const MOST: usize = 1_000_000_000;
    let text = entry.text()?;
    let fits = |rows: &usize| {
        (2..=MOST).contains(rows) && given.data().is_none_or(|it| it.rows() == *rows)
    };
    text.trim().parse().ok().filter(fits).ok_or_else(|| {
        entry.error(
            &format!("rows is {}", quoted(text)),
            "Write the number of observations, which is at least 2.",
        )
    })
}

fn read_rule(entry: &TomlEntry, given: &Given) -> Result<()> {
    let text = entry.text()?;
    if !standard_spelling(text).starts_with("kaiser") {
        return Err(entry.error(
            &format!("rule is {}", quoted(text)),
            "Write \"kaiser\", or give a threshold in its place.",
        ));
    }
    match given.threshold {
        Some(_) => Err(entry.error("both rule and threshold say how many to keep", "Keep one.")),
        None => Ok(()),
    }
}

fn read_new(entry: &TomlEntry, given: &Given) -> Result<Matrix<f64>> {
    let is_as_wide = |table: &Dataset| usize::from(table.data.columns() == given.variables());
    let mut new =
        numbers::table(entry, given.observations, &given.names, &is_as_wide)?.data.as_ref().clone();
    // One observation alone may be a row or a column.
    if new.shape() == (given.variables(), 1) {
        new = new.transpose();
    }
    let (rows, columns) = new.shape();
    if columns != given.variables() {
        let found = format!("{} in each observation", counted(columns, "number"));
        return Err(one_for_each_variable(entry, &found, given));
    }
    if rows > MOST_ROWS {
        return Err(entry.error(
            &format!("new has {}, and the limit is {MOST_ROWS}", counted(rows, "observation")),
            "Give fewer.",
        ));
    }
    Ok(new)
}

fn read_components(entry: &TomlEntry, given: &Given) -> Result<usize> {
    let (text, most) = (entry.text()?, given.variables());
    text.trim().parse().ok().filter(|count| (1..=most).contains(count)).ok_or_else(|| {
        entry.error(
            &format!(
                "components is {}, and the problem has {}",
                quoted(text),
                counted(most, "variable")
            ),
            &format!("Write a whole number from 1 to {most}."),
        )
    })
}

fn read_threshold(entry: &TomlEntry) -> Result<f64> {
    let text = entry.text()?;
    let cell = grammar::read(entry.lines()?, &Expected::sized(Shape::Number, 1, None, None)).ok();
    let share = match cell.as_ref().map(Matrix::cells) {
        Some([Some(cell)]) => Some(cell.value),
        _ => None,
    };
    share.filter(|&share| share > 0.0 && share <= 1.0).ok_or_else(|| {
        entry.error(
            &format!("threshold is {}, which is not a share of the variance", quoted(text)),
            "Write a share above 0 and at most 1, as in 0.9 or \"90%\".",
        )
    })
}

fn read_order(entry: &TomlEntry) -> Result<()> {
    let text = entry.text()?;
    if standard_spelling(text) == "descending" {
        return Ok(());
    }
    Err(entry.error(
        &format!("order is {}", quoted(text)),
        "Write \"descending\" to demand the largest first, or leave it out to accept either order.",
    ))
}

fn read_error_per(entry: &TomlEntry) -> Result<()> {
    let text = entry.text()?;
    if standard_spelling(text) == "cell" {
        return Ok(());
    }
    Err(entry.error(
        &format!("error_per is {}", quoted(text)),
        "Write \"cell\" to demand that mean, or leave it out to accept the mean per observation too.",
    ))
}
