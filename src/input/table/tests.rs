mod forms;
mod roles;
mod round_trip;

use super::*;
use crate::linalg::Matrix;

fn read_with(bytes: &[u8], options: &TableOptions) -> Result<Dataset> {
    read(Source::new(bytes, Limit::TABLE), options)
}

fn read_plainly(text: &str) -> Result<Dataset> {
    read_text(text, &TableOptions::default())
}

fn cautions(table: &Dataset) -> String {
    table.account.cautions().join(" ")
}
