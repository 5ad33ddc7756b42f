//! A problem, and the habits of the student who works it.

use super::grid::{Grid, grid};
use super::numeral::{Habit, Habit::*, Numeral};
use super::steps::{STEPS, Step, Unit};
use fastrand::Rng;

/// A set of facts about a problem, which a step or a mistake may need.
pub type Facts = u16;
pub const ANY: Facts = 0;
pub const DATA: Facts = 1;
pub const CENTRED: Facts = 1 << 1;
pub const SCALED: Facts = 1 << 2;
pub const UNSCALED: Facts = 1 << 3;
pub const TWO: Facts = 1 << 4;
/// Two or three variables.
pub const BY_HAND: Facts = 1 << 5;
/// It asks for more than the usual steps, and may use any setting.
pub const FURTHER: Facts = 1 << 6;
pub const LARGEST_FIRST: Facts = 1 << 7;
/// Small whole numbers, with whole means or whole eigenvalues.
pub const TIDY: Facts = 1 << 8;

#[derive(Clone, Debug)]
pub struct Student {
    pub facts: Facts,
    /// `data` or `matrix`, `new` and perhaps `means`: the digits, and the place of the last.
    pub given: Vec<(&'static str, Grid, i32)>,
    /// The data's unit, as a power of ten.
    pub scale: i32,
    pub n: usize,
    pub p: usize,
    /// How many components are worked out, and how many of them rebuild the table.
    pub worked: usize,
    pub kept: usize,
    pub threshold: f64,
    pub divisor: f64,
    pub scale_divisor: f64,
    pub states_divisor: bool,
    /// Gives plain u as loadings, and divides the squared error by the divisor alone.
    pub other_textbook: bool,
    pub habit: Habit,
    pub shown: Vec<&'static str>,
    pub seed: u64,
}

impl Student {
    /// A student whose problem has at least these facts.
    pub fn new(random: &mut Rng, habit: Habit, mut facts: Facts) -> Self {
        let [further, tidy] = [FURTHER, TIDY].map(|fact| facts & fact != 0);
        let most = if facts & TWO != 0 { 2 } else { 4 - usize::from(tidy) };
        let p = random.usize(1..=most).max(2);
        let n = p + random.usize(1..=4);
        let mut by_chance = |fact, chance| if random.f64() < chance { fact } else { ANY };
        facts |= by_chance(DATA, 0.75) | by_chance(LARGEST_FIRST, 0.2 * f64::from(further));
        let may_scale = facts & UNSCALED == 0 && !tidy && (further || facts & DATA != 0);
        facts |= by_chance(SCALED, 0.3 * f64::from(may_scale));
        let may_stay_raw = further && facts & (DATA | SCALED) == DATA;
        facts |= by_chance(CENTRED, if may_stay_raw { 0.8 } else { 1.0 });
        let implied = [(UNSCALED, facts & SCALED == 0), (TWO, p == 2), (BY_HAND, p < 4)];
        facts |= implied.iter().filter(|(_, holds)| *holds).fold(ANY, |all, (fact, _)| all | fact);

        let (scale, decimals) =
            if habit == Fractions { (0, 0) } else { (random.i32(-3..=5), random.i32(0..=1)) };
        let offsets = [0.0, 5.0, 5.0, 30.0, 700.0];
        let offsets = &offsets[..if habit == Fractions || facts & CENTRED == 0 { 3 } else { 5 }];
        let (rows, place) = (n + random.usize(1..=3), scale - decimals);
        let all = cloud(random, rows, p, offsets, 10_f64.powi(decimals));
        let (mut data, new) = (Grid(all[..n].to_vec()), Grid(all[n..].to_vec()));
        if tidy {
            let spare = data.means().each(|mean| ((mean - mean.round()) * n as f64).round());
            data = data.map(|x, i, j| if i == 0 { x - spare[0][j] } else { x });
        }
        let mut given = vec![("new", new, place)];
        if facts & DATA == 0 {
            let matrix = data.minus_row(&data.means()).scatter();
            let matrix = matrix.over(n as f64 * 10_f64.powi(decimals)).each(f64::round);
            given.push(("matrix", matrix, place + scale));
            given.push(("means", data.means().each(f64::round), place));
        } else {
            given.push(("data", data, place));
        }

        let [divisor, other] = [(); 2].map(|()| (n - usize::from(random.u8(..3) > 0)) as f64);
        let (states_divisor, worked) = (random.bool(), random.usize(1..=p));
        let thoroughness = [0.3, 0.5, 0.8, 1.0][random.usize(..4)];
        let keys = STEPS.iter().map(|step| step.key);
        Self {
            shown: keys.filter(|_| random.f64() < thoroughness).collect(),
            kept: random.usize(1..=worked.min(p - 1)),
            threshold: [0.7, 0.8, 0.9, 0.95, 0.99][random.usize(..5)],
            scale_divisor: if states_divisor || !further { divisor } else { other },
            other_textbook: further && random.u8(..5) == 0,
            seed: random.u64(..),
            facts,
            given,
            scale,
            n,
            p,
            worked,
            divisor,
            states_divisor,
            habit,
        }
    }

    pub fn has(&self, facts: Facts) -> bool {
        self.facts & facts == facts
    }

    /// One of `count` ways. The same student always answers the same question alike.
    pub fn picks(&self, question: &str, count: usize) -> usize {
        let seed = question.bytes().fold(self.seed, |seed, byte| seed.rotate_left(7) ^ byte as u64);
        Rng::with_seed(seed).usize(..count)
    }

    pub fn likes(&self, question: &str) -> bool {
        self.picks(question, 2) == 0
    }

    /// Whether this is one of the students who take a less usual route.
    pub fn takes(&self, route: &str) -> bool {
        self.picks(route, 3) == 0
    }

    /// The power of the data's unit in one column of a step.
    pub fn power(&self, step: &Step, column: usize) -> i32 {
        match step.unit {
            Unit::Raw => 1,
            _ if self.has(SCALED) || step.key == "loadings" && self.other_textbook => 0,
            Unit::Length(power) => power,
            Unit::Volume => 2 * self.p as i32,
            Unit::Rising => 2 * column as i32,
        }
    }

    /// A step as this student would write it, with `guard` more digits.
    pub fn round(&self, step: &Step, x: &Grid, guard: i32) -> Vec<Vec<Numeral>> {
        let is_shown = self.shown.contains(&step.key);
        let digits = guard
            + match self.habit {
                Uneven if is_shown => 2 + self.picks(step.key, 3) as i32,
                Uneven => 4,
                _ => [2, 3, 3, 4][self.picks("digits", 4)],
            };
        let counts_figures = matches!(self.habit, Figures | Scientific)
            || matches!(self.habit, Chopped | Uneven) && self.likes("figures");
        let coarsest = if self.likes("decimals on large numbers") { -digits } else { 0 };
        let first_place = |x: f64| (x.abs().log10() + 1e-12).floor().max(-99.0) as i32;
        let dust = if step.unit == Unit::Rising { 0.0 } else { 1e-11 * x.size() };
        let cell = |(j, &cell): (usize, &f64)| {
            let cell = if cell.abs() <= dust { 0.0 } else { cell };
            let is_chosen = matches!(step.key, "v1" | "characteristic") && cell.abs() == 1.0;
            if step.key == "keep" || is_chosen || cell == 0.0 {
                return Numeral::Fraction(cell as i64, 1);
            }
            let unit = self.power(step, j) * self.scale;
            let unit = if step.key == "v1" { first_place(x.size()).min(0) } else { unit };
            // 0.9996 to three figures is 1.00, and not 1.000.
            let carried = cell.abs() + 0.5 * 10_f64.powi(first_place(cell) + 1 - digits);
            let by_figures =
                first_place(if self.habit == Chopped { cell } else { carried }) + 1 - digits;
            let place = if counts_figures { by_figures } else { (unit - digits).min(coarsest) };
            let on_display = first_place(cell) - 9;
            Numeral::rounded(cell, place.max(on_display), self.habit == Chopped && is_shown)
        };
        x.iter().map(|row| row.iter().enumerate().map(cell).collect()).collect()
    }
}

/// Whole-numbered points about a line. Now and then one variable is ten times the others.
fn cloud(random: &mut Rng, rows: usize, p: usize, offsets: &[f64], stretch: f64) -> Grid {
    let bell = |random: &mut Rng| 2.0 * (random.f64() + random.f64() + random.f64()) - 3.0;
    let along = grid(1, rows, |_, _| bell(random));
    let column = |_| {
        let (slope, offset) = (6.0 * random.f64() - 3.0, offsets[random.usize(..offsets.len())]);
        let stretch = stretch * if stretch > 1.0 && random.u8(..8) == 0 { 10.0 } else { 1.0 };
        along
            .cells()
            .map(|t| (stretch * (offset + slope * t + 1.5 * bell(random))).round())
            .collect()
    };
    Grid((0..p).map(column).collect()).transposed()
}
