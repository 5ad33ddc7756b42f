mod forms;
mod roles;
mod round_trip;

use super::*;
use crate::linalg::Matrix;

fn read_with(bytes: &[u8], options: &Options) -> Result<Table> {
    read(Source::new(bytes, Limit::TABLE), options)
}

fn read_plainly(text: &str) -> Result<Table> {
    read_text(text, &Options::default())
}

fn cautions(table: &Table) -> String {
    table.account.cautions().join(" ")
}
