//! A lesson's own NumPy, with its numbers filled in and its results asserted.

use super::fact::Numbers;
use crate::document::markup::{Fence, next_slot};
use crate::error::{Error, Result};
use crate::working::WorkingStyle;
use crate::working::numpy::{self, CodeCell};

/// Gives the numbers that a slot stands for.
pub type Lookup<'a> = &'a dyn Fn(&str) -> Result<Numbers>;

pub fn cell(fence: &Fence, style: WorkingStyle, lookup: Lookup) -> Result<CodeCell> {
    let (mut source, mut assertions) = (String::new(), Vec::new());
    for (line, number) in fence.text.lines().zip(fence.line + 1..) {
        let placed = |error: Error| error.on_line(number);
        match next_slot(line).and_then(|(_, slot, _)| slot.strip_prefix("assert ")) {
            Some(claim) => assertions.push(assertion(claim, lookup).map_err(placed)?),
            None => source += &(filled(line, lookup).map_err(placed)? + "\n"),
        }
    }
    let mut cell = CodeCell::new(style, &[source.trim_end()]);
    for (expression, numbers) in assertions {
        cell = cell.beside(numbers.scale);
        cell = match numbers.cells.cells() {
            &[value] => cell.gives(expression, value),
            values if numbers.is_list() => cell.gives_list(expression, values),
            _ => cell.gives_matrix(expression, &numbers.cells),
        };
    }
    Ok(cell)
}

fn assertion<'a>(claim: &'a str, lookup: Lookup) -> Result<(&'a str, Numbers)> {
    let Some((expression, slot)) = claim.rsplit_once(" = ") else {
        return Err(Error::new("an assertion has no =", "Write {{assert lam = eigenvalues}}."));
    };
    Ok((expression, lookup(slot)?))
}

/// Only numbers are filled in, so that no name from a table can become code.
fn filled(mut line: &str, lookup: Lookup) -> Result<String> {
    let mut code = String::new();
    while let Some((before, slot, after)) = next_slot(line) {
        let numbers = lookup(slot)?;
        code += before;
        code += &match numbers.cells.cells() {
            &[value] => numpy::literal(value),
            values if numbers.is_list() => numpy::vector(values),
            _ => numpy::array(&numbers.cells),
        };
        line = after;
    }
    Ok(code + line)
}
