//! A table whose rows are its variables. They get their roles as columns would.

use super::columns;
use super::gaps::settle_gaps;
use super::sieve::{Place, Sieve, Variable};
use crate::error::{Error, Result};
use crate::input::table::body::Body;
use crate::input::table::cells::row::Row;
use crate::input::table::options::TableOptions;
use crate::input::table::selection::{self, RowPick, Selection};
use crate::input::table::texts::Texts;
use crate::input::table::usable::{AS_ASKED, Account, Aside, Dataset, Role};
use crate::input::table::values::default_name;
use crate::lists::CollectVec;
use crate::words::{did_you_mean, listed, quoted};

/// The rows of the file.
pub struct Rows<'a> {
    pub body: &'a Body,
    pub labels: Option<&'a Texts>,
    /// Those that hold no numbers, one of which may hold the classes.
    pub of_words: Vec<&'a Row>,
}

/// Whether `name` picks this row: by its line, or by its first cell.
pub fn is_called(row: &Row, name: &str) -> bool {
    match name.trim().parse::<usize>() {
        Ok(line) => line == row.line,
        Err(_) => row.cell(0).to_lowercase() == name.trim().to_lowercase(),
    }
}

pub fn table(
    upright: Sieve,
    rows: &Rows,
    selection: &Selection,
    options: &TableOptions,
    account: &mut Account,
) -> Result<Dataset> {
    let observations: Vec<&Variable> =
        upright.variables.iter().filter(|it| it.aside.is_none()).collect_vec();
    let names = Texts::new("", observations.iter().map(|observation| &observation.name));
    let has_names = observations.iter().any(|observation| observation.heading.is_some());
    let positions: Vec<usize> = observations.iter().map(|it| it.place.number()).collect_vec();
    let variables = variables(&upright, rows, options);
    let is_bare = upright.is_bare;
    let numbers = upright.into_table().data.transpose();
    let mut sieve = Sieve { keeps_row: vec![true; numbers.rows()], numbers, variables, is_bare };

    pick(&mut sieve, &selection.row_picks)?;
    let mut groups = match &options.group {
        Some(name) => Some(named_groups(&mut sieve, name, rows, &positions)?),
        None => None,
    };
    columns::by_heading(&mut sieve)?;
    columns::ask_about_numberings(&sieve, true)?;
    if let Some((dropped, variables)) = settle_gaps(&mut sieve, options)? {
        let dropped = listed(dropped.iter().map(|&i| quoted(names.get(i))));
        account.rows_left_out.push(format!("Left out for a gap in {variables}: {dropped}."));
    }

    let mut labels = has_names.then_some(names);
    for (j, variable) in sieve.variables.iter().enumerate() {
        let Some((mut role, reason)) = variable.aside.clone() else { continue };
        match role {
            Role::Label if labels.is_none() => labels = Some(as_text(&sieve, j)),
            Role::Group if groups.is_none() => groups = Some(as_text(&sieve, j)),
            Role::Group if reason == AS_ASKED => {}
            Role::Supplementary => {}
            _ => role = Role::LeftOut,
        }
        let name = variable.name.clone();
        account.asides.push(Aside {
            name,
            position: None,
            role,
            reason,
            is_notable: true,
            could_group: false,
        });
    }
    let labels = labels.map(|texts| sieve.kept(&texts, &texts.name));
    let groups = groups.map(|texts| sieve.kept(&texts, &texts.name));
    account.layout += ", and was transposed";
    Ok(Dataset { labels, groups, ..sieve.into_table() })
}

fn variables(upright: &Sieve, rows: &Rows, options: &TableOptions) -> Vec<Variable> {
    let mut variables = Vec::new();
    for (k, i) in upright.kept_rows().enumerate() {
        let heading =
            rows.labels.map(|labels| labels.get(i).to_string()).filter(|it| !it.is_empty());
        let line = rows.body.lines[i] as usize;
        variables.push(Variable {
            name: heading.clone().unwrap_or_else(|| default_name(k)),
            heading,
            place: Place::Line(line),
            is_chosen: options.keep_lines.contains(line),
            is_padded: false,
            aside: None,
        });
    }
    variables
}

/// Applies the names in `--columns`, `--include` and `--exclude` that are those of rows.
fn pick(sieve: &mut Sieve, picks: &[RowPick]) -> Result<()> {
    let names: Vec<String> = sieve.variables.iter().map(|it| it.name.clone()).collect_vec();
    let names: Vec<&str> = names.iter().map(String::as_str).collect_vec();
    if picks.iter().any(|pick| pick.option == "columns") {
        (0..names.len()).for_each(|j| sieve.set_aside(j, Role::LeftOut, AS_ASKED));
    }
    for RowPick { option, item } in picks {
        let is_position = item.chars().all(|c| c.is_ascii_digit() || c == '-');
        let found = match selection::by_name(item, &names) {
            Some(j) => Some(j..=j),
            None => selection::range(item, &names).ok().filter(|_| !is_position),
        };
        let Some(range) = found else {
            let cause = format!("there is no column or row {}", quoted(item));
            return Err(Error::new(cause, did_you_mean(item, &names)).for_option(option));
        };
        for variable in &mut sieve.variables[range] {
            variable.aside = match *option {
                "exclude" => Some((Role::LeftOut, AS_ASKED.into())),
                "supplementary" => Some((Role::Supplementary, AS_ASKED.into())),
                _ => None,
            };
            variable.is_chosen = variable.aside.is_none();
        }
    }
    Ok(())
}

/// The classes in the row that `--group` names. `positions` are the observations' columns.
fn named_groups(sieve: &mut Sieve, name: &str, rows: &Rows, positions: &[usize]) -> Result<Texts> {
    if let Some(row) = rows.of_words.iter().find(|row| is_called(row, name)) {
        // Like a header, it may lack a cell above the labels.
        let lacking = usize::from(positions.last() == Some(&row.cells.len()));
        let class = |&position: &usize| row.cell(position.saturating_sub(lacking));
        let has_title = positions.first().is_some_and(|&first| first > lacking);
        return Ok(Texts::new(
            if has_title { row.cell(0) } else { "" },
            positions.iter().map(class),
        ));
    }
    let is_named = |it: &Variable| is_called(&Row::new(it.place.number(), &[&it.name]), name);
    if let Some(j) = sieve.variables.iter().position(is_named) {
        sieve.set_aside(j, Role::Group, AS_ASKED);
        return Ok(as_text(sieve, j));
    }
    let known = sieve.variables.iter().map(|it| it.name.as_str());
    let suggestion = did_you_mean(name, known.chain(rows.of_words.iter().map(|row| row.cell(0))));
    let remedy = format!(
        "With --transpose, give the first cell of the row of classes, or its line number. \
         {suggestion}"
    );
    Err(Error::new(format!("there is no row {}", quoted(name)), remedy.trim_end())
        .for_option("group"))
}

fn as_text(sieve: &Sieve, j: usize) -> Texts {
    let text = |value: f64| if value.is_nan() { String::new() } else { value.to_string() };
    Texts::new(&sieve.variables[j].name, sieve.numbers.column(j).into_iter().map(text))
}
