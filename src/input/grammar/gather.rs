//! Puts the values of a sequence into rows, each in the place that its name gives it.

use super::expected::Expected;
use super::fault::Fault;
use super::term::Term;
use super::value::{Operand, ValueRow, agree};
use crate::linalg::Matrix;
use crate::lists::{CollectVec, StableSort};
use crate::quantity::{MOST_VARIABLES, Shape};

/// One value of a sequence.
pub struct Member {
    pub name: Option<Name>,
    pub value: Operand,
    /// Where it starts in the text, in bytes.
    pub start: usize,
    /// Whether it is the result of arithmetic that has no name, as in `4/5 = 0.8`.
    pub follows_working: bool,
    /// Whether only words part it from the value before.
    pub follows_words: bool,
    /// Whether it is the weight of a variable in a sum, and is named for that.
    pub is_term: bool,
    /// Whether it stands for every value that is not given, as `50% each` does.
    pub is_each: bool,
    pub ends_row: bool,
}

#[derive(Clone)]
pub struct Name {
    pub text: String,
    /// Its indices: 2 for `λ2`, and both for `λ1 = λ2`.
    pub places: Vec<usize>,
    /// Whether it has arithmetic in it, as `λ1/(λ1 + λ2)` has.
    pub is_formula: bool,
}

impl Name {
    /// The name of a value that is also called `other`. `λ1 = λ2` takes two places, `u1 = e1` one.
    pub fn and(mut self, other: Self) -> Self {
        for place in other.places {
            if !self.places.contains(&place) && self.places.len() <= MOST_VARIABLES {
                self.places.push(place);
            }
        }
        Self { is_formula: other.is_formula, ..self }
    }

    /// Whether both are coordinates of one vector, as `y` and `x` are, or `x2` and `x1`.
    pub fn is_akin_to(&self, other: &Self, expected: &Expected) -> bool {
        let letter = |name: &Self| name.text.chars().next().map(|it| it.to_ascii_lowercase());
        let is_named = expected.names.iter().any(|name| name.eq_ignore_ascii_case(&other.text));
        match (self.places.is_empty(), other.places.is_empty()) {
            _ if is_named => true,
            (true, true) => other.text.chars().count() == 1 && other.variable(&[]).is_some(),
            (false, false) => letter(self) == letter(other),
            _ => false,
        }
    }
}

impl Member {
    fn places(&self) -> &[usize] {
        self.name.as_ref().map_or(&[], |name| &name.places)
    }

    fn is_named_number(&self) -> bool {
        self.name.is_some() && matches!(self.value, Operand::Number(_))
    }
}

type Terms = Vec<Option<Term>>;

pub fn gather(mut entries: Vec<Member>, expected: &Expected) -> Result<Vec<ValueRow>, Fault> {
    let start = entries.first().map_or(0, |first| first.start);
    if entries.len() > 1
        && entries.iter().any(|entry| matches!(entry.value, Operand::Polynomial(_)))
    {
        return Err(Fault::NotAlone);
    }
    drop_restated(&mut entries, expected)?;
    if expected.shape != Shape::PerComponent {
        take_upper_signs(&mut entries)?;
    }
    if entries.iter().any(|entry| entry.is_term) {
        return Ok(vec![ValueRow { start, cells: weights(entries, expected)? }]);
    }
    if expected.is_symmetric() && entries.len() > 1 && entries.iter().all(Member::is_named_number) {
        return named_entries(entries, expected, start);
    }
    if expected.is_by_component() {
        refuse_rivals(&entries)?;
    }
    if expected.is_list() && !expected.is_number() {
        repeat_each(&mut entries, expected);
    }
    let is_numbered = entries.iter().any(|entry| !entry.places().is_empty());
    if expected.is_by_component() && is_numbered {
        return Ok(vec![ValueRow { start, cells: in_numbered_places(entries)? }]);
    }
    if matches!(expected.shape, Shape::Columns(_) | Shape::Symmetric)
        && are_columns(&entries, expected)
    {
        return side_by_side(entries, start);
    }
    if expected.is_list() {
        sort_by_name(&mut entries, expected.names);
    }
    Ok(as_laid_out(entries))
}

/// A list of components may stop early, so its length cannot show that a number in a sentence is no
/// part of it. The values must be introduced alike.
fn refuse_rivals(entries: &[Member]) -> Result<(), Fault> {
    let is_unplaced = |entry: &Member| entry.name.is_some() && entry.places().is_empty();
    let Some((first, later)) = entries.split_first() else { return Ok(()) };
    let is_rival = |entry: &Member| {
        (entry.follows_words && entry.places().is_empty())
            || (is_unplaced(entry) && !entry.is_each && !is_unplaced(first))
    };
    if later.iter().any(is_rival) { Err(Fault::Rivals) } else { Ok(()) }
}

fn repeat_each(entries: &mut [Member], expected: &Expected) {
    let given: usize = entries.iter().map(|entry| entry.value.size()).sum();
    let missing = expected.rows.unwrap_or(0).saturating_sub(given);
    if let Some(last) = entries.last_mut().filter(|last| last.is_each && last.places().is_empty())
        && let Operand::Number(term) = &last.value
    {
        let cells = vec![Some(term.clone()); missing + 1];
        last.value = Operand::Rows(vec![ValueRow { start: last.start, cells }]);
    }
}

/// `0.6 x1 + 0.8 x3`, where a variable that is left out has the weight 0.
fn weights(entries: Vec<Member>, expected: &Expected) -> Result<Terms, Fault> {
    let mut weights = vec![None; expected.rows.unwrap_or(entries.len())];
    // A lone `x` or `2y` is likelier to be unfinished than to be an axis.
    let is_lone_letter = entries.len() == 1
        && entries[0].name.as_ref().is_some_and(|it| ["x", "y", "z"].contains(&&*it.text));
    for entry in entries {
        let variable = entry.name.and_then(|name| name.variable(expected.names));
        let place = variable.and_then(|variable| weights.get_mut(variable));
        match (place, entry.value) {
            (Some(place @ None), Operand::Number(weight)) if entry.is_term && !is_lone_letter => {
                *place = Some(weight)
            }
            _ => return Err(Fault::Unplaced),
        }
    }
    Ok(weights.into_iter().map(|weight| weight.or(Some(Term::implied(0)))).collect_vec())
}

/// `var(x) = 37, cov(x, y) = 9, var(y) = 13`.
fn named_entries(
    entries: Vec<Member>,
    expected: &Expected,
    start: usize,
) -> Result<Vec<ValueRow>, Fault> {
    let size = expected.rows.ok_or(Fault::Unplaced)?;
    let mut named = Matrix::from_fn(size, size, |_, _| None);
    for entry in entries {
        let place = entry.name.and_then(|name| name.entry(expected.names, size));
        let cell = &mut named[place.ok_or(Fault::Unplaced)?];
        if std::mem::replace(cell, cells(entry.value).remove(0)).is_some() {
            return Err(Fault::Unplaced);
        }
    }
    let cell = |i: usize, j: usize| {
        let one = (expected.is_correlation && i == j).then(|| Term::implied(1));
        named[(i, j)].clone().or_else(|| named[(j, i)].clone()).or(one)
    };
    Ok((0..size)
        .map(|i| ValueRow { start, cells: (0..size).map(|j| cell(i, j)).collect_vec() })
        .collect_vec())
}

/// In `4/5, 1/5 = 0.8, 0.2` the equals sign stands between two whole lists.
fn drop_restated(entries: &mut Vec<Member>, expected: &Expected) -> Result<(), Fault> {
    let middle = entries.len() / 2;
    let is_split = middle > 0
        && entries.len() % 2 == 1
        && entries.iter().enumerate().all(|(i, entry)| entry.follows_working == (i == middle));
    if !is_split {
        return Ok(());
    }
    let is_restated =
        entries[..middle].iter().zip(&entries[middle..]).all(|(a, b)| agree(&a.value, &b.value));
    let cells = expected
        .rows
        .zip(expected.columns)
        .map(|(rows, columns)| if expected.is_list() { rows } else { rows * columns });
    match (is_restated, cells.is_some_and(|cells| entries.len() > cells)) {
        (true, true) => drop(entries.drain(..middle)),
        (false, false) => {}
        _ => return Err(Fault::Unplaced),
    }
    Ok(())
}

/// `±0.6, ±0.8` is one vector with either sign. Any other use of ± is two different answers.
fn take_upper_signs(entries: &mut [Member]) -> Result<(), Fault> {
    let turns = |entry: &Member| match &entry.value {
        Operand::Either(upper, lower) => upper.value == -lower.value,
        other => other.terms().iter().all(|term| term.value == 0.0),
    };
    if !entries.iter().any(|entry| matches!(entry.value, Operand::Either(..))) {
        return Ok(());
    }
    if entries.len() == 1 || !entries.iter().all(turns) {
        return Err(Fault::EitherSign);
    }
    for entry in entries {
        if let Operand::Either(upper, _) = &entry.value {
            entry.value = Operand::Number(upper.clone());
        }
    }
    Ok(())
}

fn cells(value: Operand) -> Terms {
    match value {
        Operand::Blank => vec![None],
        Operand::Number(term) => vec![Some(term)],
        Operand::Either(upper, lower) => vec![Some(upper), Some(lower)],
        Operand::Polynomial(terms) => terms.into_iter().rev().map(Some).collect_vec(),
        Operand::Rows(rows) => rows.into_iter().flat_map(|row| row.cells).collect_vec(),
    }
}

fn as_laid_out(entries: Vec<Member>) -> Vec<ValueRow> {
    let (mut rows, mut is_open) = (Vec::<ValueRow>::new(), false);
    for Member { value, start, ends_row, .. } in entries {
        let (parts, stays_open) = match value {
            Operand::Rows(parts) => (parts, false),
            value => (vec![ValueRow { start, cells: cells(value) }], !ends_row),
        };
        let mut parts = parts.into_iter();
        if let Some(open) = rows.last_mut().filter(|_| is_open) {
            open.cells.extend(parts.next().into_iter().flat_map(|part| part.cells));
        }
        rows.extend(parts);
        is_open = stays_open;
    }
    rows
}

/// `λ2 = 10, λ1 = 40`, `λ1 = λ2 = 3` and `λ1, λ2 = 40, 10`. A name reaches to the next.
fn in_numbered_places(entries: Vec<Member>) -> Result<Terms, Fault> {
    let mut runs: Vec<(Vec<usize>, Terms)> = Vec::new();
    for entry in entries {
        match runs.last_mut().filter(|_| entry.name.is_none()) {
            Some((_, values)) => values.extend(cells(entry.value)),
            None => runs.push((entry.places().to_vec(), cells(entry.value))),
        }
    }
    let mut placed = Vec::new();
    for (mut places, values) in runs {
        if places.is_empty() {
            let next = placed.last().map_or(1, |(place, _): &(usize, _)| place.saturating_add(1));
            places.push(next);
        }
        if values.len() != 1 && values.len() != places.len() {
            return Err(Fault::Unplaced);
        }
        placed.extend(places.into_iter().zip(values.into_iter().cycle()));
    }
    Ok(in_order(placed)?.into_iter().map(Option::flatten).collect_vec())
}

/// Sorts things by their places, which count from 1 unless one is 0, and leaves gaps for the rest.
fn in_order<T: Clone>(placed: Vec<(usize, T)>) -> Result<Vec<Option<T>>, Fault> {
    let first = placed.iter().map(|(place, _)| *place).fold(1, usize::min);
    let last = placed.iter().map(|(place, _)| *place).fold(first, usize::max);
    if last > MOST_VARIABLES {
        return Err(Fault::Unplaced);
    }
    let mut slots = vec![None; last + 1 - first];
    for (place, thing) in placed {
        if slots[place - first].replace(thing).is_some() {
            return Err(Fault::Unplaced);
        }
    }
    Ok(slots)
}

/// Whether the entries are vectors that stand side by side: `u1 = (3, 1), u2 = (1, -3)`, or
/// `[3; 1] [1; -3]`.
fn are_columns(entries: &[Member], expected: &Expected) -> bool {
    let is_column = |entry: &Member| {
        let Operand::Rows(rows) = &entry.value else { return false };
        let is_upright = rows.len() > 1 && rows.iter().all(|row| row.cells.len() == 1);
        let is_numbered = entry.places().len() == 1 && (rows.len() == 1 || is_upright);
        Some(entry.value.size()) == expected.rows
            && (is_numbered || (is_upright && entries.len() > 1))
    };
    !entries.is_empty() && entries.iter().all(is_column)
}

fn side_by_side(entries: Vec<Member>, start: usize) -> Result<Vec<ValueRow>, Fault> {
    let height = entries[0].value.size();
    let place = |(entry, position): (Member, usize)| {
        (entry.places().first().copied().unwrap_or(position), cells(entry.value))
    };
    let columns = in_order(entries.into_iter().zip(1..).map(place).collect_vec())?;
    let row = |i: usize| columns.iter().map(|column| column.as_ref()?[i].clone()).collect_vec();
    Ok((0..height).map(|i| ValueRow { start, cells: row(i) }).collect_vec())
}

/// `y = 1, x = 3`: where every number is named for a different variable, the names give the order.
fn sort_by_name(entries: &mut [Member], variables: &[String]) {
    let position = |entry: &Member| {
        let name = entry.name.as_ref().filter(|_| entry.is_named_number())?;
        // Python counts from 0, which must not sort last.
        name.variable(variables).map(|variable| variable.wrapping_add(1))
    };
    let Some(mut positions) = entries.iter().map(position).collect::<Option<Vec<usize>>>() else {
        return;
    };
    if positions.is_sorted() {
        return;
    }
    positions.order();
    if positions.windows(2).all(|pair| pair[0] != pair[1]) {
        entries.order_by_key(position);
        entries.iter_mut().for_each(|entry| entry.ends_row = false);
    }
}
