//! Works a sheet, and keeps it only if a careful marker would agree with its label.

use super::faults::{Error, MISTAKES, Mistake, miscopied};
use super::grid::{Grid, grid};
use super::numeral::{Habit, Habit::*, Numeral};
use super::sheet::{Answer, Sheet};
use super::steps::{Desk, STEPS, Shape, Step, Unit};
use super::student::*;
use fastrand::Rng;

/// Shares of an answer's size: the most that rounding may move it, and the least that an error
/// must.
const ROUNDING: f64 = 0.05;
const VISIBLE: f64 = 0.15;
pub const GROSS: f64 = 0.3;
/// An error is also this many times what rounding could have done.
const CLEAR_OF_ROUNDING: f64 = 3.0;
const SHARE_PER_DEGREE: f64 = 0.015;
/// Eigenvalues closer than this ratio leave their vectors open to dispute.
const NEAR_TIE: f64 = 0.75;

#[derive(Clone, Copy)]
pub enum Fault {
    None,
    Known(&'static Mistake),
    Unknown(&'static str, Error),
}

impl Fault {
    pub fn key(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Known(&(key, ..)) | Self::Unknown(key, _) => key,
        }
    }

    pub fn causes(self) -> &'static str {
        if let Self::Known(mistake) = self { mistake.1 } else { "" }
    }

    pub fn is(self, error: Error) -> bool {
        matches!(self, Self::Unknown(_, made) if made == error)
    }
}

fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

/// Works as far as the last step shown, or until stuck. `pen` gives the value to go on from.
pub fn work<'a>(
    student: &'a Student,
    fault: Fault,
    mut pen: impl FnMut(&'static Step, Grid) -> Grid,
) -> Desk<'a> {
    let mut desk = Desk { student, held: vec![("means", grid(1, student.p, |_, _| 0.0))] };
    for (key, digits, place) in &student.given {
        let is_miscopied = *key == "data" && fault.causes() == "data-miscopied";
        let digits = if is_miscopied { &miscopied(student, digits) } else { digits };
        desk.held.push((key, digits.over(10_f64.powi(-place))));
    }
    let end = STEPS.iter().rposition(|step| student.shown.contains(&step.key)).map_or(0, |k| k + 1);
    for step in STEPS[..end].iter().filter(|step| student.has(step.needs)) {
        let right = (step.method)(&desk);
        let value = match fault {
            Fault::Known(&(key, .., spoil)) if key == step.key => spoil(&desk, &right),
            Fault::Unknown(key, error) if key == step.key => error.spoil(step, &desk, &right),
            _ => right,
        };
        if !value.cells().all(f64::is_finite) {
            break;
        }
        desk.held.push((step.key, pen(step, value)));
    }
    desk
}

/// How far apart two answers are, as a share of the size of `want`. Free signs do not count.
pub fn gap(step: &Step, got: &Grid, want: &Grid) -> f64 {
    if (got.len(), got.width()) != (want.len(), want.width()) {
        return 1.0;
    }
    let gap = match step.shape {
        _ if got == want => 0.0,
        _ if step.key == "keep" => 1.0,
        _ if step.unit == Unit::Rising => got.map(|x, _, j| x / want[0][j] - 1.0).size(),
        Shape::Vector => {
            let cosine = got.times(&want.transposed()).size() / got.length() / want.length();
            let stretch = if step.key == "v1" { 1.0 } else { got.length() / want.length() };
            let turn = if cosine.is_nan() { 90.0 } else { cosine.min(1.0).acos().to_degrees() };
            (SHARE_PER_DEGREE * turn).max((stretch - 1.0).abs())
        }
        Shape::Weights | Shape::Scores | Shape::NewScores => {
            let along = got.transposed().times(want);
            got.map(|x, i, k| x - along[k][k].signum() * want[i][k]).size() / want.size()
        }
        _ => got.map(|x, i, j| x - want[i][j]).size() / want.size(),
    };
    if gap.is_nan() { f64::INFINITY } else { gap }
}

/// How far `got` is from the nearest answer that any legal convention gives.
pub fn distance_from_legal(student: &Student, step: &Step, got: &Grid) -> Option<f64> {
    let mut other = Student { shown: vec![step.key], ..student.clone() };
    let mut nearest = f64::INFINITY;
    for choice in 0..8 {
        if !student.states_divisor {
            [other.divisor, other.scale_divisor] =
                [1, 2].map(|bit| (student.n - usize::from(choice & bit == 0)) as f64);
        }
        other.other_textbook = choice >= 4;
        let right = work(&other, Fault::None, |_, x| x).get(step.key)?.clone();
        let reversed = right.map(|_, i, j| right[i][right.width() - 1 - j]);
        let forms = match step.shape {
            Shape::PerComponent if !student.has(LARGEST_FIRST) => vec![reversed],
            Shape::Weights => vec![reversed, right.transposed()],
            Shape::Scores | Shape::NewScores => vec![reversed],
            _ if step.key == "shifted1" => vec![right.over(-1.0)],
            // The mean may be over n or n − 1, whichever the covariance used.
            _ if step.key == "mse" && !other.other_textbook => [student.n, student.n - 1]
                .map(|count| right.over(count as f64 / (student.n * student.p) as f64))
                .to_vec(),
            _ => vec![],
        };
        nearest = forms.iter().chain([&right]).map(|x| gap(step, got, x)).fold(nearest, f64::min);
    }
    Some(nearest)
}

/// What rounding could do to an answer: half a digit in each earlier step, and in the answer.
fn reach_of_rounding(student: &Student, answer: &Answer) -> Option<f64> {
    let (step, mut random) = (answer.step, Rng::with_seed(student.seed));
    let last = STEPS.iter().position(|other| other.key == step.key)?;
    let mut early = student.clone();
    early.shown.retain(|key| STEPS[..=last].iter().any(|step| step.key == *key));
    let right = work(&early, Fault::None, |_, x| x).get(step.key)?.clone();
    let halves = if student.habit == Chopped { 2.0 } else { 1.0 };
    // For all that a marker can see, steps that were left out were rounded as this answer is.
    let coarser = if student.habit == Uneven { student.picks(step.key, 3) as i32 - 2 } else { 0 };
    let mut reach: f64 = 0.0;
    for _ in 0..6 {
        let shaken = work(&early, Fault::None, |at, x| {
            let guard = if early.shown.contains(&at.key) { 0 } else { coarser };
            let cells = student.round(at, &x, guard);
            let signs = x.map(|_, _, _| if random.bool() { halves } else { -halves });
            x.map(|x, i, j| {
                let (i, j) =
                    if at.shape == Shape::Symmetric { (i.min(j), i.max(j)) } else { (i, j) };
                x + signs[i][j] * cells[i][j].half_digit()
            })
        });
        reach = reach.max(gap(step, shaken.get(step.key)?, &right));
    }
    let size = if step.key == "v1" { answer.value().size() } else { right.size() };
    let own = answer.cells.iter().flatten().map(|cell| cell.trimmed().half_digit() / size);
    Some(reach + own.fold(0.0, f64::max))
}

/// The steps that the student writes down, each rounded and gone on from in their own way.
fn write(student: &Student, fault: Fault, ideal: &Desk) -> Vec<Answer> {
    let mut answers = Vec::new();
    work(student, fault, |step, x| {
        let exact = |cell: Numeral, i: usize, j: usize| {
            let is_exact = student.habit == Fractions
                && ideal.get(step.key).is_some_and(|ideal| (ideal[i][j] - x[i][j]).abs() < 1e-10);
            is_exact.then(|| Numeral::fraction(x[i][j])).flatten().unwrap_or(cell)
        };
        let rounded = |guard| Answer { step, cells: student.round(step, &x, guard) }.map(exact);
        let is_shown = student.shown.contains(&step.key);
        if step.key == fault.key() && fault.is(Error::Coarse) {
            let place =
                x.size().log10().floor().max(-99.0) as i32 + student.picks("none", 2) as i32;
            answers.push(rounded(0).map(|_, i, j| Numeral::rounded(x[i][j], place, false)));
        } else if is_shown {
            answers.push(rounded(0));
        }
        let wavers = student.picks("wavering", 4) == 0;
        match student.picks(if wavers { step.key } else { "going on" }, 4) {
            // Beside an offset, unseen rounding of the means could move anything.
            _ if step.key == "means" && !is_shown => x,
            0 | 1 => rounded(0).value(),
            2 => rounded(1).value(),
            _ => x,
        }
    });
    answers
}

/// Shows the faulty step, and leaves out those that would contradict the fault.
fn choose_steps(student: &mut Student, fault: Fault) {
    let Some(at) = STEPS.iter().position(|step| step.key == fault.key()) else { return };
    let hidden = if let Fault::Known(mistake) = fault { mistake.3 } else { "" };
    student.shown.retain(|key| !hidden.split(' ').any(|hidden| hidden == *key));
    if hidden.ends_with("later") || fault.is(Error::Coarse) {
        student.shown.retain(|key| STEPS[..at].iter().any(|step| step.key == *key));
    }
    student.shown.push(fault.key());
    if (fault.key(), fault.causes()) == ("eigenvalues", "no-divisor") {
        student.shown.push("covariance");
    }
    // Without eigenvalues, two vectors that have changed places are only in another order.
    let turns_both = ["v1", "u1"].contains(&fault.key()) && student.takes("a quarter turn");
    if fault.causes() == "wrong-component" || turns_both {
        student.shown.push("eigenvalues");
    }
}

/// Whether the problem has one answer, which this student's vectors do not repeat.
fn is_well_posed(ideal: &Desk) -> bool {
    if ideal.get("trace").is_none() {
        return true;
    }
    let values: Vec<f64> = ideal.pairs().iter().map(|pair| pair.0).collect();
    let vectors = ideal.worked.max(1 + usize::from(ideal.shown.contains(&"u2")));
    let pair =
        ideal.get("u2").map(|u2| Grid(vec![ideal["u1"][0].clone(), u2[0].clone()]).transposed());
    let repeats = |columns: &Grid| {
        let dots = columns.scatter();
        dots.map(|x, i, j| f64::from(i != j) * x / (dots[i][i] * dots[j][j]).sqrt()).size() > 0.8
    };
    let is_whole = |x: &f64| (x - x.round()).abs() < 1e-9;
    values.windows(2).take(vectors).all(|pair| pair[1] < NEAR_TIE * pair[0])
        && (vectors == 1 || !pair.iter().chain(ideal.get("eigenvectors")).any(repeats))
        && (!ideal.has(TIDY) || ideal.has(DATA) || values.iter().all(is_whole))
}

/// Whether a known mistake at this step gives the same numbers, so that a marker would name it.
fn is_catalogued(desk: &Desk, wrong: &Answer) -> bool {
    let (step, right) = (wrong.step, (wrong.step.method)(desk));
    let mut here =
        MISTAKES.iter().filter(|(key, _, needs, ..)| *key == step.key && desk.has(*needs));
    here.any(|(.., spoil)| gap(step, &wrong.value(), &spoil(desk, &right)) < 1e-6)
}

fn attempt(mut student: Student, fault: Fault) -> Option<Sheet> {
    choose_steps(&mut student, fault);
    let (_, digits, _) = &student.given[1];
    require(digits.transposed().iter().all(|column| column.iter().any(|x| *x != column[0])))?;
    require(student.has(DATA) || digits.eigenpairs().iter().all(|pair| pair.0 > 1e-9))?;
    let ideal = work(&student, fault, |_, x| x);
    require(is_well_posed(&ideal))?;
    let answers = write(&student, fault, &ideal);
    let is_near = |answer: &Answer, desk: &Desk| {
        let (step, value) = (answer.step, answer.value());
        let coarsest = answer.cells.iter().flatten().map(|cell| cell.half_digit());
        step.key == fault.key() && fault.is(Error::Coarse)
            || desk.get(step.key).is_some_and(|ideal| gap(step, &value, ideal) <= ROUNDING)
                && coarsest.fold(0.0, f64::max) <= ROUNDING * value.size()
    };
    require(!answers.is_empty() && answers.iter().all(|answer| is_near(answer, &ideal)))?;
    let mut effect = 0.0;
    if !matches!(fault, Fault::None) {
        let wrong = answers.iter().find(|answer| answer.step.key == fault.key())?;
        // All zeros may stand for too few digits, whatever mistake led to them.
        let is_blank = wrong.value().size() == 0.0 && fault.causes() != "zero-vector";
        require(!is_blank || matches!(fault, Fault::Unknown(..)))?;
        effect = distance_from_legal(&student, wrong.step, &wrong.value())?;
        if fault.is(Error::Small) {
            // Beside a right answer of zero, an error has no size to be called gross by.
            require(effect < 1e6)?;
            // Exact working has no rounding to hide behind.
            let is_exact = |cell: &Numeral| matches!(cell, Numeral::Fraction(..));
            require(!is_catalogued(&ideal, wrong))?;
            require(effect > 1e-6 && wrong.cells.iter().flatten().all(is_exact))?;
        } else {
            require(effect >= if fault.is(Error::Coarse) { GROSS } else { VISIBLE })?;
            let reach =
                if fault.is(Error::Coarse) { 0.0 } else { reach_of_rounding(&student, wrong)? };
            require(effect >= CLEAR_OF_ROUNDING * reach)?;
        }
        // A marker sees only what is written, so later steps must follow from that too.
        let as_read = |step: &Step, x| if step.key == fault.key() { wrong.value() } else { x };
        let followed = work(&student, fault, as_read);
        require(answers.iter().all(|answer| is_near(answer, &followed)))?;
    }
    Some(Sheet { student, answers, fault, effect })
}

/// A fairly labelled sheet with this fault, unless many tries find none.
pub fn fair_sheet(random: &mut Rng, habit: Habit, facts: Facts, fault: Fault) -> Option<Sheet> {
    const TRIES: usize = 80;
    let of_step = STEPS.iter().find(|step| step.key == fault.key()).map_or(ANY, |step| step.needs);
    let facts = facts | of_step | if let Fault::Known(mistake) = fault { mistake.2 } else { ANY };
    (0..TRIES).find_map(|_| attempt(Student::new(random, habit, facts), fault))
}
