//! A finished sheet, its text, and what the audit makes of it.

use super::grid::{Grid, grid};
use super::label::Fault;
use super::numeral::{Habit, Numeral};
use super::steps::{Shape::*, Step};
use super::student::*;
use pca_tutor::{Audit, Verdict, Worksheet};

#[derive(Clone)]
pub struct Answer {
    pub step: &'static Step,
    pub cells: Vec<Vec<Numeral>>,
}

impl Answer {
    pub fn value(&self) -> Grid {
        grid(self.cells.len(), self.cells[0].len(), |i, j| self.cells[i][j].value())
    }

    pub fn map(&self, cell: impl Fn(Numeral, usize, usize) -> Numeral) -> Self {
        let row = |(i, row): (usize, &Vec<Numeral>)| {
            row.iter().enumerate().map(|(j, &old)| cell(old, i, j)).collect()
        };
        Self { step: self.step, cells: self.cells.iter().enumerate().map(row).collect() }
    }
}

pub struct Sheet {
    pub student: Student,
    pub answers: Vec<Answer>,
    pub fault: Fault,
    /// How far the fault moves its step from every legal answer, as a share of the step's size.
    pub effect: f64,
}

/// Another way to set out the same working.
#[derive(Clone, Copy, Default)]
pub struct View {
    /// The unit is smaller by this power of ten.
    pub shift: i32,
    /// Observations and variables are listed backwards, starting from this one.
    pub backwards_from: Option<usize>,
}

impl View {
    fn order(self, count: usize, may_move: bool) -> Vec<usize> {
        let start = self.backwards_from.filter(|_| may_move);
        (0..count).map(|k| start.map_or(k, |start| (start + count - k) % count)).collect()
    }
}

fn line(
    key: &str,
    [rows, columns]: [Vec<usize>; 2],
    is_transposed: bool,
    cell: impl Fn(usize, usize) -> String,
) -> String {
    let (down, across) = if is_transposed { (columns, rows) } else { (rows, columns) };
    let cell = |a, b| if is_transposed { cell(b, a) } else { cell(a, b) };
    let row = |&a: &usize| across.iter().map(|&b| cell(a, b)).collect::<Vec<_>>().join(" ");
    format!("{key} = '{}'\n", down.iter().map(row).collect::<Vec<_>>().join("; "))
}

impl Sheet {
    fn is_in_columns(&self) -> bool {
        self.student.has(FURTHER | DATA) && self.student.picks("in columns", 4) == 0
    }

    /// Some list every component from the smallest up, as NumPy does.
    fn ascends(&self) -> bool {
        let s = &self.student;
        let shows = |key: &str| self.answers.iter().any(|answer| answer.step.key == key);
        matches!(self.fault, Fault::None)
            && s.worked == s.p
            && !s.has(LARGEST_FIRST)
            && shows("eigenvalues")
            && !["shifted1", "v1", "u1", "u2", "cumulative"].into_iter().any(shows)
    }

    pub fn problem(&self, view: View) -> String {
        let s = &self.student;
        let mut text = String::from("[given]\n");
        for (key, digits, place) in &s.given {
            let shift = view.shift * if *key == "matrix" { 2 } else { 1 };
            let cell = |i: usize, j: usize| {
                Numeral::Rounded(digits[i][j] as i64, *place).spelt(Habit::Decimals, shift)
            };
            let order = [view.order(digits.len(), *key != "new"), view.order(s.p, true)];
            if s.has(FURTHER) || matches!(*key, "data" | "matrix") {
                text += &line(key, order, self.is_in_columns(), cell);
            }
        }
        let divisor = if s.divisor == s.n as f64 { "divisor = 'n'" } else { "divisor = 'n-1'" };
        let settings = [
            (s.has(SCALED), "standardise = true"),
            (!s.has(CENTRED), "centre = false"),
            (s.has(DATA) && s.states_divisor, divisor),
            (s.has(LARGEST_FIRST), "order = 'descending'"),
            (self.is_in_columns(), "observations = 'columns'"),
            (s.has(FURTHER | DATA) && s.kept > 1, &format!("components = {}", s.kept)),
            (s.has(FURTHER), &format!("threshold = {}", s.threshold)),
            (true, "[answers]"),
        ];
        settings.iter().filter(|(holds, _)| *holds).fold(text, |text, (_, line)| text + line + "\n")
    }

    fn answer(&self, Answer { step, cells }: &Answer, view: View) -> String {
        let (s, shape) = (&self.student, step.shape);
        let rows = view.order(cells.len(), matches!(shape, Symmetric | Table | Weights | Scores));
        let may_move = matches!(shape, Symmetric | Table | PerVariable | PerObservation | Vector);
        let mut columns = view.order(cells[0].len(), may_move);
        if self.ascends() && matches!(shape, PerComponent | Weights | Scores | NewScores) {
            columns.reverse();
        }
        let is_transposed = match shape {
            Table | Scores | NewScores => self.is_in_columns() && s.likes("answers in columns"),
            Weights => s.picks("components in rows", 4) == 0,
            _ => false,
        };
        let in_percent = matches!(step.key, "explained" | "cumulative") && s.likes("percentages");
        line(step.key, [rows, columns], is_transposed, |i, j| match cells[i][j] {
            cell @ Numeral::Rounded(..) if in_percent => cell.spelt(s.habit, 2) + "%",
            cell => cell.spelt(s.habit, view.shift * s.power(step, j)),
        })
    }

    pub fn text(&self, view: View) -> String {
        self.answers.iter().fold(self.problem(view), |text, it| text + &self.answer(it, view))
    }
}

#[derive(Debug)]
pub struct Judged {
    pub key: String,
    pub verdict: Verdict,
    pub causes: Vec<String>,
}

impl Judged {
    pub fn is_slip(&self) -> bool {
        self.verdict == Verdict::Slip
    }

    pub fn earns_mark(&self) -> bool {
        !matches!(self.verdict, Verdict::Slip | Verdict::Unchecked)
    }
}

pub fn judge(text: &str) -> Vec<Judged> {
    let sheet = Worksheet::parse(text).unwrap_or_else(|error| panic!("{text}{error}"));
    let audit = Audit::of(&sheet).unwrap_or_else(|error| panic!("{text}{error}"));
    let judged = audit.findings().iter().map(|finding| Judged {
        key: finding.key(),
        verdict: finding.verdict(),
        causes: finding.causes().map(String::from).collect(),
    });
    judged.collect()
}
