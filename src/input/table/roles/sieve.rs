//! A table's numbers while their rows and columns are being sorted out.

use crate::error::{Choice, Error};
use crate::input::table::headings::{self, Heading};
use crate::input::table::texts::Texts;
use crate::input::table::usable::{Dataset, Role, Supplement};
use crate::linalg::Matrix;
use crate::lists::CollectVec;
use crate::words::quoted;

pub struct Sieve {
    /// With NaN for a gap.
    pub numbers: Matrix<f64>,
    pub keeps_row: Vec<bool>,
    /// One for each column of `numbers`.
    pub variables: Vec<Variable>,
    /// Whether these are bare numbers in a problem, which are data whatever they look like.
    pub is_bare: bool,
}

/// A column of numbers, or in a transposed table a row.
pub struct Variable {
    pub name: String,
    /// `None` if the table has no names.
    pub heading: Option<String>,
    pub place: Place,
    /// Whether the user said that it is a measurement.
    pub is_chosen: bool,
    /// Whether some of its whole numbers start with a zero, as codes do.
    pub is_padded: bool,
    /// Its role and the reason, once it is known to be no measurement.
    pub aside: Option<(Role, String)>,
}

#[derive(Clone, Copy)]
pub enum Place {
    /// Counted from zero.
    Column(usize),
    Line(usize),
}

impl Place {
    pub fn number(self) -> usize {
        let (Self::Column(number) | Self::Line(number)) = self;
        number
    }
}

impl Sieve {
    /// The measurements, in the rows that are kept.
    pub fn into_table(self) -> Dataset {
        let keeps_column: Vec<bool> =
            self.variables.iter().map(|it| it.aside.is_none()).collect_vec();
        let row_numbers = self.kept_rows().map(|i| i as u32 + 1).collect_vec();
        let is_named = self.variables.iter().any(|it| it.heading.as_ref() == Some(&it.name));
        let mut supplementary = Vec::new();
        for (j, variable) in self.variables.iter().enumerate() {
            if matches!(variable.aside, Some((Role::Supplementary, _))) {
                let values = self.kept_rows().map(|i| self.numbers[(i, j)]).collect_vec();
                supplementary.push(Supplement { name: variable.name.clone(), values });
            }
        }
        let measured = self.variables.into_iter().filter(|it| it.aside.is_none());
        Dataset {
            columns: measured.map(|variable| variable.name).collect_vec(),
            is_named,
            row_numbers,
            supplementary,
            data: self.numbers.keeping(&self.keeps_row, &keeps_column).into(),
            ..Dataset::of(Matrix::from_cells(0, 0, Vec::new()))
        }
    }

    /// A column of text, in the rows that are kept.
    pub fn kept(&self, texts: &Texts, name: &str) -> Texts {
        Texts::new(name, self.kept_rows().map(|i| texts.get(i)))
    }

    /// The numbers of one variable, in the rows that are kept.
    pub fn values(&self, j: usize) -> impl Iterator<Item = f64> + Clone {
        let cells = self.numbers.cells().iter().skip(j).step_by(self.numbers.columns());
        let kept = cells.zip(&self.keeps_row).filter(|(value, keeps)| **keeps && !value.is_nan());
        kept.map(|(value, _)| *value)
    }

    pub fn kept_rows(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.keeps_row.len()).filter(|&i| self.keeps_row[i])
    }

    /// The variables that have no other role.
    pub fn measured(&self) -> Vec<usize> {
        (0..self.variables.len()).filter(|&j| self.variables[j].aside.is_none()).collect_vec()
    }

    /// Those of them that the user has not spoken for.
    pub fn open(&self) -> Vec<usize> {
        self.measured().into_iter().filter(|&j| !self.variables[j].is_chosen).collect_vec()
    }

    pub fn set_aside(&mut self, j: usize, role: Role, reason: impl Into<String>) {
        self.variables[j].aside = Some((role, reason.into()));
    }

    /// Asks whether a variable is what `meaning` says, which `option` settles, or a measurement.
    pub fn ask_about(&self, j: usize, doubt: &str, meaning: &str, option: &'static str) -> Error {
        let choices =
            vec![self.choice(j, meaning, option), self.choice(j, "it is a measurement", "include")];
        Error::asking(doubt, choices).at(self.place(j))
    }

    /// An option on one variable, which it calls by its name if that is safe to type.
    pub fn choice(&self, j: usize, meaning: &str, option: &'static str) -> Choice {
        let Variable { name, place, heading, .. } = &self.variables[j];
        let same = self.variables.iter().filter(|other| other.name.eq_ignore_ascii_case(name));
        let is_safe = name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || "_. ".contains(c))
            && heading.as_ref() == Some(name)
            && same.count() == 1;
        match (place, option) {
            _ if is_safe => Choice::new(meaning, option, name),
            (Place::Column(position), _) => Choice::new(meaning, option, position + 1),
            (Place::Line(line), "include") => Choice::new(meaning, "keep-lines", line),
            (Place::Line(line), "group") => Choice::new(meaning, option, line),
            (Place::Line(line), _) => Choice::new(meaning, "drop-lines", line),
        }
    }

    pub fn place(&self, j: usize) -> String {
        let Variable { name, place, heading, .. } = &self.variables[j];
        match place {
            Place::Column(position) if heading.as_ref() == Some(name) => {
                format!("column {} ({})", position + 1, quoted(name))
            }
            Place::Column(position) => format!("column {}", position + 1),
            Place::Line(line) => format!("line {line}"),
        }
    }
}

impl Variable {
    pub fn kind(&self) -> Heading {
        self.heading.as_deref().map_or(Heading::Other, headings::kind)
    }
}
