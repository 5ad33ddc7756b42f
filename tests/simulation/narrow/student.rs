//! A simulated student who works a two-variable problem by hand. It shares no code with the audit.

use fastrand::Rng;

/// The steps that a student may write down, in order, each with those it is worked out from.
pub const STEPS: [(&str, &[&str]); 18] = [
    ("means", &[]),
    ("centred", &["means"]),
    ("scatter", &["centred"]),
    ("covariance", &["scatter"]),
    ("trace", &["covariance"]),
    ("determinant", &["covariance"]),
    ("characteristic", &["trace", "determinant"]),
    ("discriminant", &["characteristic"]),
    ("eigenvalues", &["characteristic", "discriminant", "root"]),
    ("shifted1", &["covariance", "eigenvalues"]),
    ("v1", &["shifted1"]),
    ("u1", &["v1", "length"]),
    ("v2", &["covariance", "eigenvalues", "shifted2"]),
    ("u2", &["v2", "length"]),
    ("explained", &["eigenvalues", "trace"]),
    ("cumulative", &["explained"]),
    ("scores", &["centred", "u1"]),
    ("mse", &["eigenvalues"]),
];

/// The catalogued mistakes that a two-variable sheet can show, and where each is made.
pub const MISTAKES: [(&str, &str); 18] = [
    ("not-centred", "scatter"),
    ("not-centred", "scores"),
    ("no-divisor", "covariance"),
    ("wrong-divisor", "covariance"),
    ("off-diagonal-dropped", "covariance"),
    ("determinant-plus", "determinant"),
    ("sign-of-b", "eigenvalues"),
    ("root-not-halved", "eigenvalues"),
    ("singular-values", "eigenvalues"),
    ("entry-sign", "v1"),
    ("entry-sign", "u1"),
    ("entries-swapped", "v1"),
    ("entries-swapped", "u1"),
    ("not-normalised", "u1"),
    ("wrong-length", "u1"),
    ("rows-for-columns", "u1"),
    ("wrong-component", "u1"),
    ("wrong-component", "scores"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    None,
    Mistake(&'static str, &'static str),
    /// One cell of a step is off by this much.
    Arithmetic(&'static str, f64),
    /// Every cell of a step is replaced by a random number of a plausible size.
    Random(&'static str),
    /// No fault, but the inputs of a step are each off by half a digit, in directions set by a
    /// seed.
    WorstRounding(&'static str, u64),
}

/// Everything about one student but the fault, so that one sheet can be worked with and without.
#[derive(Clone, Debug)]
pub struct Student {
    pub seed: u64,
    pub data: Vec<[f64; 2]>,
    pub decimals: i32,
    pub written: Vec<&'static str>,
}

/// A finished sheet: the unrounded value of each step, and the worksheet text.
pub struct Sheet {
    pub values: Vec<(&'static str, Vec<f64>)>,
    pub text: String,
}

impl Student {
    pub fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let point = |random: &mut Rng| [(); 2].map(|()| f64::from(random.u8(0..=90)) / 10.0);
        let data = (0..random.u8(3..=6)).map(|_| point(&mut random)).collect();
        let thoroughness = [0.4, 0.7, 1.0][usize::from(random.u8(..3))];
        let mut written: Vec<_> = STEPS
            .into_iter()
            .map(|(step, _)| step)
            .filter(|_| random.f64() < thoroughness)
            .collect();
        written.push("eigenvalues");
        Self { seed, data, decimals: random.i32(2..=4), written }
    }

    /// Whether `input` goes into `step`, directly or through steps that are not written down.
    fn feeds(&self, input: &str, step: &str) -> bool {
        let inputs = STEPS.iter().filter(|(name, _)| *name == step).flat_map(|(_, inputs)| *inputs);
        inputs.into_iter().any(|&next| {
            next == input || (!self.written.contains(&next) && self.feeds(input, next))
        })
    }

    /// Gives `None` where the student would be stuck, as on the root of a negative number.
    pub fn work(&self, fault: Fault) -> Option<Sheet> {
        let mut choice = Rng::with_seed(!self.seed);
        let mut pen = Pen {
            student: self,
            fault,
            habits: Rng::with_seed(self.seed * 31),
            values: Vec::new(),
            text: String::new(),
        };
        let made = |mistake, step| fault == Fault::Mistake(mistake, step);
        let (data, n) = (&self.data, self.data.len() as f64);

        let means =
            pen.write("means", 2, [0, 1].map(|j| data.iter().map(|x| x[j]).sum::<f64>() / n));
        let centred =
            pen.write("centred", 2, data.iter().flat_map(|x| [x[0] - means[0], x[1] - means[1]]));
        let source = if made("not-centred", "scatter") { data.concat() } else { centred.clone() };
        let products = [(0, 0), (0, 1), (0, 1), (1, 1)]
            .map(|(i, j)| source.chunks(2).map(|z| z[i] * z[j]).sum::<f64>());
        let scatter = pen.write("scatter", 2, products);

        let legal = n - f64::from(choice.bool());
        let declares = choice.bool() || made("wrong-divisor", "covariance");
        let divisor = match () {
            () if made("no-divisor", "covariance") => 1.0,
            () if made("wrong-divisor", "covariance") => 2.0 * n - 1.0 - legal,
            () => legal,
        };
        let kept = |cell: usize| {
            f64::from(cell.is_multiple_of(3) || !made("off-diagonal-dropped", "covariance"))
        };
        let c = pen.write("covariance", 2, (0..4).map(|cell| kept(cell) * scatter[cell] / divisor));

        let trace = pen.write("trace", 1, [c[0] + c[3]])[0];
        let minus = if made("determinant-plus", "determinant") { 1.0 } else { -1.0 };
        let determinant = pen.write("determinant", 1, [c[0] * c[3] + minus * c[1] * c[2]])[0];
        let quadratic = pen.write("characteristic", 3, [1.0, -trace, determinant]);
        let discriminant =
            pen.write("discriminant", 1, [quadratic[1].powi(2) - 4.0 * quadratic[2]])[0];
        let (middle, root) =
            (-quadratic[1] / 2.0, pen.carry("root", &[discriminant.sqrt()])[0] / 2.0);
        let roots = match () {
            () if made("sign-of-b", "eigenvalues") => [root - middle, -root - middle],
            () if made("root-not-halved", "eigenvalues") => {
                [middle + 2.0 * root, middle - 2.0 * root]
            }
            () if made("singular-values", "eigenvalues") => {
                [(middle + root).sqrt(), (middle - root).sqrt()]
            }
            () => [middle + root, middle - root],
        };
        let lambda = pen.write("eigenvalues", 2, roots);

        let shifted1 = pen.write("shifted1", 2, [c[0] - lambda[0], c[1], c[2], c[3] - lambda[0]]);
        let shifted2 = pen.carry("shifted2", &[c[0] - lambda[1], c[1], c[2], c[3] - lambda[1]]);
        let (v1, v2) = (solve(&shifted1, &mut choice)?, solve(&shifted2, &mut choice)?);
        let spoil = |step, [x, y]: [f64; 2]| match () {
            () if made("entry-sign", step) => [x, -y],
            () if made("entries-swapped", step) => [y, x],
            () => [x, y],
        };
        let v1 = pen.write("v1", 2, spoil("v1", v1));
        let sums = [shifted1[0] + shifted1[2], shifted1[1] + shifted1[3]];
        let (own, other) = (pen.unit(&v1), pen.unit(&v2));
        let u1 = match () {
            () if made("not-normalised", "u1") => [v1[0], v1[1]],
            () if made("wrong-length", "u1") => {
                [1.0, -sums[0] / sums[1]].map(|x| x / sums[0].hypot(sums[1]))
            }
            () if made("rows-for-columns", "u1") => {
                [own[0], -own[1].abs().copysign(other[0] * own[1]) * other[0].signum()]
            }
            () if made("wrong-component", "u1") => other,
            () => spoil("u1", own),
        };
        let u1 = pen.write("u1", 2, u1);
        let v2 = pen.write("v2", 2, v2);
        let u2 = pen.unit(&v2);
        let u2 = pen.write("u2", 2, u2);

        let total = if choice.bool() { trace } else { lambda[0] + lambda[1] };
        let explained = pen.write("explained", 2, [lambda[0] / total, lambda[1] / total]);
        pen.write("cumulative", 2, [explained[0], explained[0] + explained[1]]);
        let onto = if made("wrong-component", "scores") { &u2 } else { &u1 };
        let source = if made("not-centred", "scores") { data.concat() } else { centred };
        pen.write("scores", 1, source.chunks(2).map(|z| z[0] * onto[0] + z[1] * onto[1]));
        pen.write("mse", 1, [lambda[1] * legal / (2.0 * n)]);

        let rows: Vec<String> = data.iter().map(|x| format!("{} {}", x[0], x[1])).collect();
        let declared = if !declares {
            ""
        } else if legal == n {
            "divisor = 'n'"
        } else {
            "divisor = 'n-1'"
        };
        let text =
            format!("[given]\ndata = '{}'\n{declared}\n[answers]\n{}", rows.join("; "), pen.text);
        let finite = pen.values.iter().flat_map(|(_, cells)| cells).all(|cell| cell.is_finite());
        finite.then_some(Sheet { values: pen.values, text })
    }
}

/// A direction from either row of C − λI, with either sign, as it falls or with 1 in front.
fn solve(shifted: &[f64], choice: &mut Rng) -> Option<[f64; 2]> {
    let mut rows: Vec<&[f64]> = shifted.chunks(2).collect();
    rows.rotate_left(usize::from(choice.bool()));
    let (sign, starts_with_one) = (if choice.bool() { 1.0 } else { -1.0 }, choice.bool());
    // Nobody solves an equation that has rounded to 0 = 0.
    let row = rows.into_iter().find(|row| row[0].hypot(row[1]) > 0.05)?;
    let scale = if starts_with_one && row[1].abs() > 0.05 { row[1] } else { 1.0 };
    Some([sign * row[1] / scale, -sign * row[0] / scale])
}

struct Pen<'a> {
    student: &'a Student,
    fault: Fault,
    habits: Rng,
    values: Vec<(&'static str, Vec<f64>)>,
    text: String,
}

impl Pen<'_> {
    /// Writes a step down if this student shows it, and gives the values that they go on from.
    fn write(
        &mut self,
        step: &'static str,
        width: usize,
        cells: impl IntoIterator<Item = f64>,
    ) -> Vec<f64> {
        let mut cells: Vec<f64> = cells.into_iter().collect();
        let mut random = Rng::with_seed(self.student.seed);
        // The leading 1 of a polynomial is not worked out, so it cannot go wrong.
        let first = usize::from(step == "characteristic");
        match self.fault {
            Fault::Arithmetic(at, error) if at == step => {
                let cell = random.usize(first..cells.len());
                cells[cell] += error;
            }
            Fault::Random(at) if at == step => {
                let size = cells.iter().fold(1.0, |most: f64, cell| most.max(cell.abs()));
                cells[first..]
                    .iter_mut()
                    .for_each(|cell| *cell = size * (4.0 * random.f64() - 2.0));
            }
            _ => {}
        }
        if self.student.written.contains(&step) {
            let decimals = self.student.decimals as usize;
            let row = |row: &[f64]| {
                row.iter().map(|cell| format!("{cell:.decimals$} ")).collect::<String>()
            };
            self.text += &format!(
                "{step} = '{}'\n",
                cells.chunks(width).map(row).collect::<Vec<_>>().join("; ")
            );
        }
        self.values.push((step, cells.clone()));
        self.carry(step, &cells)
    }

    /// The printed value, a guard digit, or full precision.
    fn carry(&mut self, step: &str, cells: &[f64]) -> Vec<f64> {
        let decimals = self.student.decimals as usize;
        let kept = [decimals, decimals + 1, 14][usize::from(self.habits.u8(..3))];
        let mut carried: Vec<f64> =
            cells.iter().map(|cell| format!("{cell:.kept$}").parse().unwrap()).collect();
        if let Fault::WorstRounding(at, seed) = self.fault
            && self.student.feeds(step, at)
        {
            let mut signs = Rng::with_seed(seed * 100 + self.values.len() as u64);
            let half = 0.5 * 10_f64.powi(-self.student.decimals);
            carried.iter_mut().for_each(|cell| *cell += if signs.bool() { half } else { -half });
        }
        carried
    }

    fn unit(&mut self, vector: &[f64]) -> [f64; 2] {
        let length = self.carry("length", &[vector[0].hypot(vector[1])])[0];
        [vector[0] / length, vector[1] / length]
    }
}
