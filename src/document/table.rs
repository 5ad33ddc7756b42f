//! Rows under headings.

use super::{Math, Number, Text, Words};

/// Columns that hold numbers are aligned on them; the first column names the rows.
#[derive(Clone, Debug)]
pub struct Table {
    pub headings: Vec<Words>,
    pub rows: Vec<Vec<Entry>>,
}

#[derive(Clone, Debug)]
pub enum Entry {
    Text(Text),
    Value(Math),
    /// A value that is at fault.
    Wrong(Math),
    /// A bar of this fraction of the full length.
    Bar(f64),
}

impl Table {
    pub fn new(
        headings: impl IntoIterator<Item = impl Into<Words>>,
        rows: impl IntoIterator<Item = Vec<Entry>>,
    ) -> Self {
        let mut table = Self { headings: Vec::new(), rows: Vec::new() };
        for heading in headings {
            table.headings.push(heading.into());
        }
        for row in rows {
            table.rows.push(row);
        }
        table
    }

    /// One whose headings are our own, with their symbols between dollar signs.
    pub fn ours<const N: usize>(
        headings: [&str; N],
        rows: impl IntoIterator<Item = Vec<Entry>>,
    ) -> Self {
        Self::new(headings.map(Words::marked), rows)
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row[column], Entry::Value(_) | Entry::Wrong(_)))
    }
}

macro_rules! entry_from {
    ($variant:ident: $($kind:ty),*) => {
        $(impl From<$kind> for Entry {
            fn from(content: $kind) -> Self {
                Self::$variant(content.into())
            }
        })*
    };
}

entry_from!(Text: Text, Words, String, &str, &String);
entry_from!(Value: Math, Number, f64, usize);

/// A row of a table, from words and numbers alike.
macro_rules! entries {
    ($($content:expr),* $(,)?) => { vec![$($crate::document::Entry::from($content)),*] };
}

pub(crate) use entries;
