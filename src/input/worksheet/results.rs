//! The results that a question starts from: eigenvalues, vectors or scores, as they were printed.

use super::entry::TomlEntry;
use super::given::{Given, GivenStep, MOST_ROWS, Subject};
use super::keys::{RESULT_KEYS, sort_out};
use crate::error::{Error, Result};
use crate::input::grammar::Expected;
use crate::input::{Cell, Grid, NumberForm, answer, table};
use crate::linalg::Matrix;
use crate::linalg::vector::{largest, length, sum};
use crate::lists::{CollectVec, StableSort};
use crate::quantity::MOST_VARIABLES;
use crate::quantity::Quantity::{self, *};
use crate::words::counted;

/// Numbers with so few digits that rounding would move them further are the question's own choice.
const MOST_ROUNDED: f64 = 0.005;
/// Printed numbers that should agree may be this share apart.
const AGREEMENT: f64 = 0.02;
const ROUND_OFF: f64 = 1e-9;

/// The given steps, with the lines that they stand on.
#[derive(Default)]
pub struct GivenResults {
    steps: Vec<(GivenStep, usize)>,
    /// The variables, if a table of vectors names them.
    pub names: Vec<String>,
    notes: Vec<String>,
}

impl GivenResults {
    pub fn read(entries: Vec<TomlEntry>) -> Result<Self> {
        let mut results = Self::default();
        for entry in sort_out(entries, RESULT_KEYS)?.into_iter().flatten() {
            results.add(&entry).map_err(|error| error.on_line_unless_known(entry.line))?;
        }
        Ok(results)
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    fn get(&self, quantity: Quantity) -> Option<&GivenStep> {
        self.steps.iter().map(|(step, _)| step).find(|step| step.quantity == quantity)
    }

    fn spectrum(&self) -> Option<&GivenStep> {
        self.get(Eigenvalues).or(self.get(SingularValues))
    }

    fn vectors(&self) -> Option<&GivenStep> {
        self.get(Eigenvectors).or(self.get(Loadings))
    }

    fn add(&mut self, entry: &TomlEntry) -> Result<()> {
        let Some(quantity) = Quantity::from_key(&entry.key) else { return Ok(()) };
        let lines = entry.lines()?;
        let text = lines.iter().map(|line| line.text.as_str()).collect_vec().join("\n");
        let lower = text.to_lowercase();
        let is_squared =
            quantity == Eigenvalues && (lower.contains("standard dev") || lower.contains("sdev"));
        let read =
            |row| answer::read(lines.clone(), row, &Expected::of_unknown_size(quantity.shape()));
        let grid = read(if is_squared { StdDevs } else { quantity })?;
        let mut step = step_of(quantity, grid)?;
        if is_squared {
            step.slack =
                step.values.cell_by_cell(&step.slack, |root, slack| 2.0 * root.abs() * slack);
            (step.values, step.is_squared) = (step.values.map(|root| root * root), true);
        }
        let is_printout =
            lines.len() > 1 && text.contains(char::is_alphabetic) && !text.contains('\\');
        step.printout = is_printout.then(|| text.trim_matches('\n').to_string());

        if quantity == Loadings && is_of_unit_columns(&step.values) {
            step.quantity = Eigenvectors;
            self.notes.push(
                "The given loadings have length 1, so they are taken as unit eigenvectors.".into(),
            );
        }
        if matches!(quantity, Eigenvectors | Loadings) {
            let labels = table::printed(&text).map(|table| table.labels).unwrap_or_default();
            let is_name = |label: &String| label.starts_with(char::is_alphabetic);
            if labels.len() == step.values.rows() && labels.iter().all(is_name) {
                self.names = labels;
            }
        }
        // A printout that stops early shows how much it leaves out.
        let totals =
            (quantity == Eigenvalues && lower.contains("cum")).then(|| read(Cumulative).ok());
        let reached = totals.flatten().and_then(|grid| grid.cells().last().cloned().flatten());
        self.steps
            .extend(reached.and_then(|last| total_behind(&step, &last)).map(|it| (it, entry.line)));
        self.steps.retain(|(earlier, _)| earlier.quantity != step.quantity);
        self.steps.push((step, entry.line));
        Ok(())
    }

    /// The subject of a problem that gives nothing else. `width` is from its other keys.
    pub fn subject(&self, width: Option<usize>, standardises: bool) -> Result<Subject> {
        let listed = self.spectrum().or(self.get(Scores)).map_or(0, |step| step.values.columns());
        let total = self.get(Trace).map(|trace| trace.values[(0, 0)]);
        let of_correlations = total.filter(|_| standardises).map(|total| total.round() as usize);
        let stated = self.vectors().map(|step| step.values.rows()).or(width).or(of_correlations);
        let is_cut_short = self.get(Eigenvalues).zip(total).is_some_and(|(step, total)| {
            step.blank.is_none()
                && total - sum(step.values.cells()) > sum(step.slack.cells()) + ROUND_OFF * total
        });
        let variables = stated.unwrap_or(listed + usize::from(is_cut_short)).max(1);
        let is_width_known = stated.is_some() || (self.spectrum().is_some() && !is_cut_short);
        // Beyond its first few components, a wide problem is only a total.
        let variables = if self.vectors().is_none() && width.is_none() {
            variables.min(MOST_VARIABLES)
        } else {
            variables
        };
        let is_width_known = is_width_known && stated.is_none_or(|stated| stated == variables);
        Subject::Results { columns: Matrix::from_cells(0, variables, Vec::new()), is_width_known }
            .within_limits()
    }

    /// Adds the steps to a problem, once they are seen to fit it.
    pub fn add_to(mut self, given: &mut Given) -> Result<()> {
        self.settle_layout(given);
        for (step, line) in &self.steps {
            self.admit(step, given).map_err(|error| error.on_line(*line))?;
        }
        self.put_largest_first();
        let first_few = self.get(Scores).or(self.vectors()).map(|step| step.values.columns());
        let is_kept = |&count: &usize| count < given.variables() || self.get(Scores).is_some();
        given.components = given.components.or(first_few.filter(is_kept));
        given.notes.extend(self.notes);
        given
            .steps
            .retain(|earlier| self.steps.iter().all(|(step, _)| step.quantity != earlier.quantity));
        given.steps.extend(self.steps.into_iter().map(|(step, _)| step));
        Ok(())
    }

    /// One line of scores is one row's, unless there is only one component to score on.
    fn settle_layout(&mut self, given: &Given) {
        let has_one =
            given.components.or(self.vectors().map(|step| step.values.columns())) == Some(1);
        for (step, _) in &mut self.steps {
            if step.quantity == Scores && step.values.rows() == 1 && has_one {
                (step.values, step.slack) = (step.values.transpose(), step.slack.transpose());
            }
        }
    }

    fn admit(&self, step: &GivenStep, given: &Given) -> Result<()> {
        let (key, p, (rows, columns)) = (step.quantity, given.variables(), step.values.shape());
        let values = step.values.cells();
        let trace = self.get(Trace).map(|trace| trace.values[(0, 0)]);
        let total = trace.or(given.settings().standardises().then_some(p as f64));
        let is_alone = matches!(given.subject, Subject::Results { .. });
        let (cause, remedy) = match key {
            Trace if values.len() > 1 || values[0] <= 0.0 => ("trace is not one positive number".into(), "Give the total variance."),
            Eigenvectors | Loadings if rows != p => (
                format!("{key} has {}, but the problem has {}", counted(rows, "row"), counted(p, "variable")),
                "Give a row for each variable, and a column for each component.",
            ),
            Eigenvectors | Loadings if columns > p => (
                format!("{key} has more columns than rows"),
                "Give a row for each variable, and a column for each component. scikit-learn prints them the other way round.",
            ),
            Eigenvectors | Loadings if (0..columns).any(|k| length(&step.values.column(k)) == 0.0) => {
                (format!("a column of {key} is all zeros"), "Leave it out.")
            }
            Scores if given.data().is_some_and(|data| data.rows() != rows) || rows > MOST_ROWS => {
                (format!("scores has {}", counted(rows, "row")), "Give a row for each observation, and at most 200.")
            }
            _ if columns > p => (
                format!("{key} has {}, but the problem has {}", counted(columns, "component"), counted(p, "variable")),
                "There is at most one component for each variable.",
            ),
            SingularValues if self.get(Eigenvalues).is_some() => ("both eigenvalues and singular_values are given".into(), "Keep one."),
            SingularValues | Eigenvalues if is_alone && (values.iter().any(|&it| it < 0.0) || largest(values) == 0.0) => {
                (format!("the given {key} cannot come from variances"), "Each is zero or more, and the first is above zero.")
            }
            SingularValues if total.is_some() && given.rows.is_none() && (columns < p || step.blank.is_some()) => {
                ("singular values can be set beside a total variance only if n is known".into(), "Give rows.")
            }
            SingularValues | Eigenvalues if is_alone && step.blank.is_some() && (total.is_none() || columns < p) => (
                format!("one of the {key} is left blank, and the others do not settle it"),
                "List them all, and give trace, or standardise = true if they are a correlation matrix's.",
            ),
            Eigenvalues if is_alone && total.is_some_and(|total| sum(values) > total * (1.0 + AGREEMENT)) && given.scale_divisor.is_none() => (
                "the given eigenvalues add up to more than the total variance".into(),
                "If these are only the first few, give the total as trace. For standardised variables it is their number.",
            ),
            Eigenvalues if is_alone && columns == p && step.blank.is_none() && total.is_some_and(|total| sum(values) < total * (1.0 - AGREEMENT)) && p < MOST_VARIABLES => (
                "the given eigenvalues are all there are, but add up to less than the total variance".into(),
                "Check them, and trace. R prints their roots, under \"Standard deviation\": paste that line whole.",
            ),
            _ => return Ok(()),
        };
        Err(Error::new(cause, remedy))
    }

    /// NumPy lists them smallest first.
    fn put_largest_first(&mut self) {
        let Some(values) =
            self.spectrum().filter(|it| it.blank.is_none()).map(|it| it.values.cells().to_vec())
        else {
            return;
        };
        let mut order: Vec<usize> = (0..values.len()).collect_vec();
        order.order_by(|&a, &b| values[b].total_cmp(&values[a]));
        if order.is_sorted() {
            return;
        }
        self.notes.push(
            "The given components were put in order, so that PC1 has the largest eigenvalue."
                .into(),
        );
        for (step, _) in
            self.steps.iter_mut().filter(|(step, _)| step.values.columns() == order.len())
        {
            let sorted = |table: &Matrix<f64>| {
                Matrix::from_fn(table.rows(), order.len(), |i, k| table[(i, order[k])])
            };
            (step.values, step.slack) = (sorted(&step.values), sorted(&step.slack));
        }
    }
}

fn step_of(quantity: Quantity, mut grid: Grid) -> Result<GivenStep> {
    let is_list = matches!(quantity, Eigenvalues | SingularValues | Trace);
    let is_one_vector = matches!(quantity, Eigenvectors | Loadings) && grid.rows() == 1;
    if is_one_vector || (is_list && grid.columns() == 1) {
        grid = grid.transpose();
    }
    if is_list && grid.rows() > 1 {
        return Err(Error::new(format!("{quantity} is a table"), "Give one list of numbers."));
    }
    let blanks: Vec<usize> =
        (0..grid.cells().len()).filter(|&k| grid.cells()[k].is_none()).collect_vec();
    if blanks.len() == grid.cells().len() || blanks.len() > usize::from(is_list) {
        let remedy = "Fill in every cell. Only one eigenvalue or singular value may be left as _.";
        return Err(Error::new(format!("{quantity} has a number left blank"), remedy));
    }
    let values = grid.map(|cell| cell.as_ref().map_or(0.0, |cell| cell.value));
    let most = MOST_ROUNDED * largest(values.cells());
    let slack = grid.map(|cell| match cell {
        Some(cell) if cell.form != NumberForm::Whole => (cell.digit / 2.0 + cell.doubt).min(most),
        _ => 0.0,
    });
    Ok(GivenStep {
        quantity,
        values,
        slack,
        blank: blanks.first().copied(),
        is_squared: false,
        printout: None,
    })
}

fn is_of_unit_columns(table: &Matrix<f64>) -> bool {
    (0..table.columns()).all(|k| (length(&table.column(k)) - 1.0).abs() < AGREEMENT / 2.0)
}

/// The total variance, if the last cumulative share of some eigenvalues falls short of it.
fn total_behind(eigenvalues: &GivenStep, last: &Cell) -> Option<GivenStep> {
    let scale = if last.value > 1.0 + AGREEMENT { 0.01 } else { 1.0 };
    let (share, digit) = (scale * last.value, scale * last.digit);
    let total = Some(sum(eigenvalues.values.cells()) / share)
        .filter(|_| share > 0.0 && share < 1.0 - ROUND_OFF)?;
    let slack = (sum(eigenvalues.slack.cells()) + total * digit / 2.0) / share;
    let [values, slack] = [total, slack].map(|number| Matrix::from_row(vec![number]));
    Some(GivenStep {
        quantity: Trace,
        values,
        slack,
        blank: None,
        is_squared: false,
        printout: eigenvalues.printout.clone(),
    })
}
