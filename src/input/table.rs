//! The one table reader, which is right or asks. `docs/input.md` has the rules.
//!
//! It works in stages, none of which looks ahead: [`cells`], the [`block`] of rows among titles and
//! notes, the [`values`] of each column, and their [`roles`]. The first three are settled on a
//! sample from the top, so that the [`body`] is read in one pass. A doubt at any stage is an error
//! that carries the options that would settle it.

mod block;
mod body;
mod cells;
mod headings;
mod list;
mod number;
mod options;
mod printed;
mod roles;
mod selection;
#[cfg(test)]
mod tests;
mod texts;
mod usable;
mod values;

pub use cells::array::without_comment;
pub use list::List;
pub use number::Decimal;
pub use options::{Delimiter, Header, Lines, Purpose, TableOptions, admit_size};
pub use printed::{Printed, printed};
pub use texts::Texts;
pub use usable::{AS_ASKED, Account, Aside, Dataset};
pub use values::default_name;

use super::source::{Limit, Source};
use crate::error::Result;
use crate::lists::CollectVec;
use crate::words::{listed, quoted};
use block::DataBlock;
use body::Body;
use cells::{Cells, TableForm};
use selection::Selection;
use values::Column;

pub fn read(mut source: Source, options: &TableOptions) -> Result<Dataset> {
    let mut cells = cells::read(&mut source, options)?;
    let block = block::find(&cells, options)?;
    let mut columns = values::columns(&block, options);
    let selection = Selection::of(&columns, options)?;
    let (numbers, texts) = (&selection.numbers(&columns), &selection.texts(&columns));
    values::settle_decimals(&mut columns, numbers, &block, &cells.separator)?;

    let text = std::mem::take(&mut cells.text);
    let (separator, block, columns) = (&cells.separator, &block, &columns[..]);
    let has_commas = numbers.iter().any(|&j| columns[j].decimal == Some(Decimal::Comma));
    let is_plain = !has_commas && !options.is_typed;
    let body = body::Reader { separator, block, columns, numbers, texts, options, is_plain }
        .read(&mut source, text)?;
    let digit = match cells.form {
        TableForm::Array { digit: Some(digit), .. } => digit,
        _ => body.digit.unwrap_or(0.0),
    };

    let read: Vec<&Column> = numbers.iter().map(|&j| &columns[j]).collect_vec();
    let (layout, notes) = (layout(&cells, block, &read), notes(&source, block, &read, &body));
    let findings =
        roles::Findings { form: &cells.form, block, columns, selection: &selection, options };
    let table = roles::assign(&findings, body, Account { layout, notes, ..Account::default() })?;
    Ok(Dataset { digit, ..table })
}

/// Reads a table that is already text.
pub fn read_text(text: &str, options: &TableOptions) -> Result<Dataset> {
    read(Source::new(text.as_bytes(), Limit::TABLE), options)
}

/// A column as the top of the file shows it, for a front end to choose from.
pub struct Preview {
    pub name: String,
    pub is_headed: bool,
    pub is_text: bool,
    /// Its first few cells, by which it can be known again when it has no heading.
    pub cells: Vec<String>,
}

pub fn preview(mut source: Source, options: &TableOptions) -> Result<Vec<Preview>> {
    const CELLS_SHOWN: usize = 5;
    let block = block::find(&cells::read(&mut source, options)?, options)?;
    let preview = |column: Column| Preview {
        is_headed: !block.headings[column.position].is_empty(),
        is_text: column.is_text(),
        cells: block
            .sample
            .iter()
            .take(CELLS_SHOWN)
            .map(|it| it.cell(column.position).into())
            .collect_vec(),
        name: column.name,
    };
    Ok(values::columns(&block, options).into_iter().map(preview).collect_vec())
}

/// How the file is laid out, as a phrase.
fn layout(cells: &Cells, block: &DataBlock, read: &[&Column]) -> String {
    let form = match &cells.form {
        TableForm::Text => format!("separated by {}", cells.separator.name()),
        TableForm::Latex => "written in LaTeX".into(),
        TableForm::Workbook { sheet } => format!("the sheet {}", quoted(sheet)),
        TableForm::Array { .. } => return "written as an array".into(),
    };
    let has_commas = read.iter().any(|column| column.decimal == Some(Decimal::Comma));
    let header = match &block.header {
        Some(header) => format!("a header on {} {}", cells.form.line(), header.line),
        None => "no header".into(),
    };
    format!("{form}, with {}{header}", if has_commas { "decimal commas and " } else { "" })
}

/// What was assumed in reading the values.
fn notes(source: &Source, block: &DataBlock, read: &[&Column], body: &Body) -> Vec<String> {
    let mut notes = block.notes.clone();
    if source.replaced {
        notes.push(format!(
            "Some bytes are not valid {}, so a name may look wrong. If the file came from Excel, \
             try --encoding windows-1252.",
            source.encoding()
        ));
    }
    let with_unit =
        |it: &&Column| Some(format!("{} in {}", quoted(it.unit.as_ref()?), quoted(&it.name)));
    let units = listed(read.iter().filter_map(with_unit));
    if !units.is_empty() {
        notes.push(format!("Read without their units: {units}."));
    }
    if let Some((text, number)) = &body.grouped {
        notes.push(format!("Thousands separators were dropped: {} is {number}.", quoted(text)));
    }
    if let Some((text, number)) = &body.bracketed {
        notes.push(format!(
            "Numbers in brackets were read as negative: {} is {number}.",
            quoted(text)
        ));
    }
    notes
}
