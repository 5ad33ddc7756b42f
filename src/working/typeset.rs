//! Symbols, exact numbers, and matrices with their middles left out.

use super::Detail;
use crate::document::math::{Operator, root, symbol, tuple};
use crate::document::{Entry, Math, Number, Table, Words};
use crate::linalg::Fraction;
use crate::linalg::exact::Surd;
use crate::lists::CollectVec;
use crate::words::subscripted;

/// Prose cuts a variable's name only past this, since long names often differ at their ends.
pub const LONGEST_NAME: usize = 100;

/// A symbol with the position of a zero-based index, such as λ₁.
pub fn indexed(letter: &str, index: usize) -> Math {
    symbol(subscripted(letter, index))
}

/// Symbols side by side, written with spaces between them: `product("uᵀ C u")`.
pub fn product(symbols: &str) -> Math {
    symbols.split(' ').map(symbol).reduce(|left, right| left * right).unwrap_or_else(|| 1.into())
}

/// An entry of a matrix, such as C₁₂; or C(1, 16), where the digits would run together.
pub fn entry_of(letter: &str, row: usize, column: usize) -> Math {
    if row.max(column) >= 9 {
        return symbol(letter) * tuple([row + 1, column + 1]);
    }
    symbol(subscripted(&subscripted(letter, row), column))
}

/// The same as [`indexed`], for a heading or a label.
pub fn numbered(letter: &str, index: usize) -> Words {
    Words::symbols(subscripted(letter, index))
}

pub fn component(index: usize) -> Words {
    format!("PC{}", index + 1).into()
}

pub fn percent(fraction: f64) -> Number {
    Number::percent(fraction)
}

pub fn whole(value: i128) -> Math {
    Number::given(value as f64).into()
}

/// An entry of a unit vector, where round-off shows as zero.
pub fn weight(value: f64) -> Math {
    Number::beside(value, 1.0).into()
}

/// A computed number of about the size `scale`, with no trailing zeros if it comes out exactly
/// in a few decimals: 0.8, and not 0.8000.
pub fn short(value: f64, scale: f64) -> Number {
    let rounded = (value * 100.0).round() / 100.0;
    if (value - rounded).abs() <= 1e-13 * scale.abs() {
        Number::given(rounded)
    } else {
        Number::computed(value)
    }
}

pub fn unit_vector(entries: &[f64]) -> Math {
    tuple(entries.iter().map(|&entry| weight(entry)))
}

pub fn fraction(value: Fraction) -> Math {
    match value.parts().filter(|_| value.is_tidy()) {
        Some((top, 1)) => whole(top),
        Some((top, bottom)) if top < 0 => -(whole(-top) / whole(bottom)),
        Some((top, bottom)) => whole(top) / whole(bottom),
        None => value.to_f64().into(),
    }
}

pub fn surd(value: Surd) -> Math {
    surd_joined(value, |whole, radical| whole + radical)
}

/// A surd whose two terms are joined by `join`, which may write ± between them.
pub fn surd_joined(value: Surd, join: fn(Math, Math) -> Math) -> Math {
    let over =
        |top: Math| if value.denominator == 1 { top } else { top / whole(value.denominator) };
    let radical = |multiple: i128| whole(multiple) * root(whole(value.radicand));
    match value.rational() {
        Some(rational) => fraction(rational),
        None if value.whole != 0 => over(join(whole(value.whole), radical(value.multiple))),
        None if value.multiple < 0 => -over(radical(-value.multiple)),
        None => over(radical(value.multiple)),
    }
}

/// An exact value with its decimal beside it, unless it is whole; or the decimal alone.
pub fn with_decimal(left: Math, exact: Option<Math>, decimal: impl Into<Math>) -> Math {
    match exact {
        Some(exact @ Math::Number(_)) => left.equals(exact),
        Some(exact) if ends_in_two_decimals(&exact) => left.equals(exact).equals(decimal),
        Some(exact) => left.equals(exact).nearly(decimal),
        None => left.equals(decimal),
    }
}

fn ends_in_two_decimals(exact: &Math) -> bool {
    if let Math::Row(_, items) = exact {
        let [Math::Operator(Operator::Negate), size] = &items[..] else { return false };
        return ends_in_two_decimals(size);
    }
    let Math::Fraction(top, bottom) = exact else { return false };
    let divides_a_hundred = (2..=100).any(|k: usize| 100 % k == 0 && **bottom == Math::from(k));
    matches!(**top, Math::Number(_)) && divides_a_hundred
}

/// The positions shown along one side of a matrix. `None` marks those left out.
#[derive(Clone, Debug)]
pub struct Shown(Vec<Option<usize>>);

impl Shown {
    pub fn rows(count: usize, detail: Detail) -> Self {
        Self::of(count, 12, 4, detail)
    }

    pub fn columns(count: usize, detail: Detail) -> Self {
        Self::of(count, 7, 3, detail)
    }

    /// For entries that run on like words.
    pub fn list(count: usize, detail: Detail) -> Self {
        Self::of(count, 40, 20, detail)
    }

    fn of(count: usize, most: usize, first: usize, detail: Detail) -> Self {
        if count <= most || detail == Detail::Full {
            Self((0..count).map(Some).collect_vec())
        } else {
            Self((0..first).map(Some).chain([None, Some(count - 2), Some(count - 1)]).collect_vec())
        }
    }

    pub fn is_all(&self) -> bool {
        !self.0.contains(&None)
    }

    /// Something for each position, with dots for the gap.
    pub fn each(&self, item: impl Fn(usize) -> Math) -> Vec<Math> {
        self.each_or(&item, Math::Operator(Operator::Dots))
    }

    fn each_or<T: Clone>(&self, item: &dyn Fn(usize) -> T, gap: T) -> Vec<T> {
        self.0.iter().map(|position| position.map_or_else(|| gap.clone(), item)).collect_vec()
    }

    pub fn grid(&self, columns: &Self, entry: impl Fn(usize, usize) -> Math) -> Math {
        Math::Grid(self.cells(columns, &entry))
    }

    /// Like a grid, but with names down the side and along the top.
    pub fn table(
        &self,
        columns: &Self,
        names: Names,
        entry: impl Fn(usize, usize) -> Math,
    ) -> Table {
        self.table_of(columns, names, self.cells(columns, &entry))
    }

    /// The same, from the cells that are shown.
    pub fn table_of(&self, columns: &Self, names: Names, cells: Vec<Vec<Math>>) -> Table {
        let headings = columns.0.iter().map(|column| column.map_or("⋯".into(), names.column));
        let row = |(position, cells): (&Option<usize>, Vec<Math>)| {
            let name = Entry::from(position.map_or("⋮".into(), names.row));
            [name].into_iter().chain(cells.into_iter().map(Entry::from)).collect_vec()
        };
        Table::new([names.corner].into_iter().chain(headings), self.0.iter().zip(cells).map(row))
    }

    /// A row of cells for each position, with dots for the gap.
    pub fn each_row(&self, columns: &Self, row: impl Fn(usize) -> Vec<Math>) -> Vec<Vec<Math>> {
        self.each_or(&row, vec![Math::Operator(Operator::DotsDown); columns.0.len()])
    }

    fn cells(&self, columns: &Self, entry: &dyn Fn(usize, usize) -> Math) -> Vec<Vec<Math>> {
        self.each_row(columns, |i| columns.each(|j| entry(i, j)))
    }
}

/// The names around a table.
pub struct Names<'a> {
    pub corner: Words,
    pub row: &'a dyn Fn(usize) -> Words,
    pub column: &'a dyn Fn(usize) -> Words,
}
