//! The part of a program's output that holds one step: the section with its title, and in a table
//! the row or the column with its name.

use super::title;
use crate::error::{Error, Result};
use crate::input::Grid;
use crate::input::grammar::{self, Expected, TypedLine, transcript};
use crate::input::table::{self, Printed};
use crate::lists::CollectVec;
use crate::quantity::{Down, Quantity, Shape};

pub fn read(lines: Vec<TypedLine>, quantity: Quantity, expected: &Expected) -> Result<Grid> {
    let mut lines = section(transcript::without_marks(lines), quantity);
    if matches!(expected.shape, Shape::Columns(_)) {
        lines = without_footer(lines);
    }
    let may_be_table = expected.shape != Shape::Polynomial;
    let Some(table) = may_be_table.then(|| headed_table(&lines)).flatten() else {
        return grammar::read(lines, expected);
    };
    let first = lines[0].number;
    match read_table(table, quantity, expected) {
        Some(grid) => Ok(grid),
        None => {
            let error = Error::new(
                format!("cannot tell which numbers of this table are the {quantity}"),
                "Give those numbers alone, in order, with a line for each row of a matrix.",
            );
            Err(first.into_iter().fold(error, Error::on_line))
        }
    }
}

/// A line that opens a section, as `$values` and `Rotation (n x k) = (3 x 3):` do.
fn is_title(line: &str) -> bool {
    let line = line.trim();
    let is_component = line.strip_prefix('$').is_some_and(|name| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || "$._".contains(c))
    });
    let is_assignment = line.strip_suffix(" =").is_some_and(|name| !title::steps(name).is_empty());
    let is_phrase =
        line.ends_with(':') && line.split(|c: char| !c.is_alphabetic()).any(|it| it.len() > 3);
    is_component || is_assignment || is_phrase || line.starts_with("attr(,")
}

/// The section whose title is the step's, or else the only one that is no other step's.
fn section(lines: Vec<TypedLine>, quantity: Quantity) -> Vec<TypedLine> {
    let lines = with_fields_apart(lines);
    let mut sections: Vec<(&[Quantity], &[TypedLine])> = Vec::new();
    for run in lines.chunk_by(|_, next| !is_title(&next.text)) {
        let (title, body) =
            if is_title(&run[0].text) { (&*run[0].text, &run[1..]) } else { ("", run) };
        if body.iter().any(|line| line.text.contains(char::is_numeric)) {
            sections.push((title::steps(title), body));
        }
    }
    if sections.iter().any(|(steps, _)| steps.contains(&quantity)) {
        sections.retain(|(steps, _)| steps.contains(&quantity));
    } else if sections.len() > 1 {
        sections.retain(|(steps, _)| steps.is_empty());
    }
    if let [(_, only)] = sections[..] { only.to_vec() } else { lines }
}

/// R prints a second table below some loadings, with their sums of squares.
fn without_footer(mut lines: Vec<TypedLine>) -> Vec<TypedLine> {
    if let Some(at) =
        lines.iter().position(|line| line.text.trim_start().starts_with("SS loadings"))
    {
        lines.truncate(at.saturating_sub(1));
    }
    lines
}

/// NumPy's `EighResult(eigenvalues=array(…), eigenvectors=array(…))`, with a title for each field.
fn with_fields_apart(lines: Vec<TypedLine>) -> Vec<TypedLine> {
    const OPENING: &str = "=array(";
    if !lines.iter().any(|line| line.text.contains("Result(")) {
        return lines;
    }
    let mut apart = Vec::new();
    for line in &lines {
        let mut rest = line.text.as_str();
        let mut add =
            |text: &str| apart.push(TypedLine { text: text.replace(['(', ')'], ""), ..*line });
        while let Some((before, after)) = rest.split_once(OPENING) {
            let earlier = before.trim_end_matches(char::is_alphanumeric);
            add(earlier);
            add(&format!("field {}:", before[earlier.len()..].replace('S', "singular")));
            rest = after;
        }
        add(rest);
    }
    apart
}

/// The lines as a table, if they have a header over cells that are all numbers or empty.
fn headed_table(lines: &[TypedLine]) -> Option<Printed> {
    let mut filled = lines.iter().filter(|line| !line.text.trim().is_empty());
    let (first, _) = (filled.next()?, filled.next()?);
    let is_working =
        |line: &TypedLine| line.text.contains(['=', '≈', '→']) || line.text.contains("matrix}");
    let is_latex = first.text.contains('\\')
        && !first.text.contains("tabular")
        && !first.text.ends_with(" \\");
    if lines.iter().any(is_working) || is_latex || transcript::is_matlab_heading(&first.text) {
        return None;
    }
    let texts: Vec<&str> = lines.iter().map(|line| line.text.as_str()).collect_vec();
    table::printed(&texts.join("\n"))
}

fn read_table(mut table: Printed, quantity: Quantity, expected: &Expected) -> Option<Grid> {
    let is_by_component = expected.is_by_component();
    let row = title::find(table.labels.iter().map(String::as_str), quantity);
    let column = title::find(table.headings.iter().map(String::as_str), quantity);
    match (row, column) {
        _ if !is_by_component => {}
        (Some(row), _) => table.keep_rows(&[row]),
        (None, Some(column)) => table.keep_columns(&[column]),
        (None, None) => {}
    }
    if table.is_numbered() {
        let mut rest = table.clone();
        rest.keep_columns(&Vec::from_iter(1..table.headings.len()));
        if let Some(grid) = fitting(rest, expected) {
            return Some(grid);
        }
    }
    fitting(table, expected)
}

fn fitting(mut table: Printed, expected: &Expected) -> Option<Grid> {
    let is_by_variable = !matches!(expected.shape, Shape::Columns(Down::Observations));
    let order_of = |names: &[String]| {
        let by_name = in_order_of(names, expected.names).filter(|_| is_by_variable);
        by_name.or_else(|| in_order_of_components(names))
    };
    if let Some(order) = order_of(&table.labels) {
        table.keep_rows(&order);
    }
    if let Some(order) = order_of(&table.headings) {
        table.keep_columns(&order);
    }
    let cell = |text: &String| if text.is_empty() { "_".to_string() } else { text.clone() };
    let boxes: Vec<Vec<String>> =
        table.rows.iter().map(|row| row.iter().map(cell).collect_vec()).collect_vec();
    let line =
        |row: &Vec<String>| TypedLine { number: None, text: format!("| {} |", row.join(" | ")) };
    grammar::boxes(&boxes.iter().map(line).collect_vec(), expected)?.ok()
}

/// Where each of the problem's variables stands among these names, if all of them do.
fn in_order_of(names: &[String], variables: &[String]) -> Option<Vec<usize>> {
    let place = |variable: &String| names.iter().position(|it| it.eq_ignore_ascii_case(variable));
    let is_complete = !names.is_empty() && names.len() == variables.len();
    variables.iter().map(place).collect::<Option<_>>().filter(|_| is_complete)
}

/// The same for names such as `PC2` and `PC1`.
fn in_order_of_components(names: &[String]) -> Option<Vec<usize>> {
    let wanted: Vec<String> = (1..=names.len()).map(|k| format!("PC{k}")).collect_vec();
    in_order_of(names, &wanted)
}
