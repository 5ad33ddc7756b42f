//! An exam question in three variables, by hand.

mod questions;

use super::material::Material;
use super::outline::Outline;
use crate::document::math::{column, side_by_side, sum, symbol, tuple, word};
use crate::document::{Block, Math, Number, Step, Text, blocks, text};
use crate::error::Result;
use crate::input::Given;
use crate::linalg::jacobi;
use crate::linalg::vector::{self, dot};
use crate::pca::retention::ENOUGH;
use crate::pca::stages;
use crate::report::eigenproblem;
use crate::words::{listed, spelled, subscripted};
use crate::working::numpy::{self, CodeCell};
use crate::working::problem::unsolvable;
use crate::working::spectrum::Spectrum;
use crate::working::steps::cubic::{self, Cubic};
use crate::working::steps::{code, data, elimination, variance, vectors};
use crate::working::typeset::{component, indexed, percent, whole};
use crate::working::{Arithmetic, WorkingStyle};

/// The question, with what its later parts need.
struct Exam<'a> {
    given: &'a Given,
    spectrum: Spectrum<'a>,
    /// The eigenvectors in whole numbers.
    directions: Vec<Vec<i128>>,
    means: &'a [f64],
    student: &'a [f64],
    threshold: f64,
}

pub fn teach(material: &Material) -> Result<Outline> {
    let not_by_hand = || unsolvable("this matrix cannot be solved in whole numbers");
    let solver = jacobi(material.given().numbers());
    let style = WorkingStyle { arithmetic: Arithmetic::Exact, ..material.style };
    let spectrum = Spectrum::given("C", material.given().numbers(), &solver, style);
    let exam = &Exam::new(spectrum, material.given()).ok_or_else(not_by_hand)?;
    let spectrum = &exam.spectrum;
    let cubic = Cubic::of(spectrum).ok_or_else(not_by_hand)?;

    let aim = text!(
        "With three variables the ideas are the same as with two, but the equation for λ has a λ³ \
         in it, and each eigenvector takes three equations. This lesson works an exam question \
         with no calculator. Like most, its numbers were chosen to come out whole; real data needs \
         `lesson jacobi`."
    );
    let roots = CodeCell::new(style, &["lam = np.sort(np.roots(cubic))[::-1]"])
        .gives_list("lam", &spectrum.eigen.values);
    let steps = vec![
        exam.question(),
        cubic::equation(spectrum).ok_or_else(not_by_hand)?,
        Step::new("Find one root", cubic.first_root()),
        Step::new("Find the other two", cubic.other_roots(spectrum)).then(roots),
        exam.first_vector(),
        exam.later_vector(1, "The second eigenvector"),
        exam.later_vector(2, "The third eigenvector"),
        exam.checks(),
        exam.how_many(),
        exam.scores(),
        exam.summary(),
    ];
    Ok(Outline {
        title: "An exam question in three variables".into(),
        opening: blocks![aim],
        steps,
        questions: questions::all(),
        exercise: ("practice --level hard", "Try one in three variables"),
    })
}

fn given(values: &[f64]) -> Math {
    tuple(values.iter().map(|&value| Number::given(value)))
}

impl<'a> Exam<'a> {
    fn new(spectrum: Spectrum<'a>, given: &'a Given) -> Option<Self> {
        Some(Self {
            directions: (0..3).map(|k| spectrum.whole_direction(k)).collect::<Option<_>>()?,
            given,
            spectrum: spectrum.naming(&given.names),
            means: given.means.as_ref()?,
            student: given.new.as_ref()?.row(0),
            threshold: given.threshold.unwrap_or(ENOUGH),
        })
    }

    fn cumulative(&self) -> Vec<f64> {
        stages::cumulative(&stages::shares(&self.spectrum.eigen.values))
    }

    fn kept(&self) -> usize {
        crate::pca::retention::fewest(&self.spectrum.eigen.values, self.threshold)
    }

    fn centred(&self) -> Vec<f64> {
        self.student.iter().zip(self.means).map(|(mark, mean)| mark - mean).collect()
    }

    fn question(&self) -> Step {
        let spectrum = &self.spectrum;
        let setting = text!(
            "A class sat three tests. The mean marks were m = {}, and the marks have this \
             covariance matrix C, with each test's variance on the diagonal:",
            given(self.means)
        );
        let parts = vec![
            text!("Find the eigenvalues of C."),
            text!("Find the principal components, as unit vectors."),
            text!("How many components keep at least {} of the variance?", percent(self.threshold)),
            text!(
                "A student has the marks {}. Find their score on each component kept.",
                given(self.student)
            ),
        ];
        let matrix = data::given_matrix(self.given, spectrum.style);
        Step::new("The question", blocks![setting, matrix, Block::List(parts)])
            .then(code::matrix(spectrum))
    }

    fn first_vector(&self) -> Step {
        let aim = text!(
            "Which direction v = (a, b, c) belongs to λ₁? Each row of C − λ₁I is an equation for \
             a, b and c, with 0 on the right. Solve them by **elimination**: clear a from the \
             lower rows, then b from the last. To clear an entry, combine multiples of two rows \
             that cancel there. This can be undone, so it changes no solution."
        );
        let code = [
            "def unit_vector(value):",
            "    rows = C - value * np.eye(3)",
            "    v = np.cross(rows[0], rows[1])  # solves both rows",
            "    return v / np.linalg.norm(v) * np.sign(v[0])",
            "",
            "u1 = unit_vector(lam[0])",
        ];
        let code = CodeCell::new(self.spectrum.style, &code);
        Step::new("The first eigenvector", blocks![aim])
            .then(elimination::direction(&self.spectrum, 0))
            .then([vectors::why_normalise()])
            .then(vectors::normalising(&self.spectrum, 0))
            .then(code.gives_list("u1", self.spectrum.eigen.vector(0)))
    }

    fn later_vector(&self, k: usize, title: &str) -> Step {
        let aim = if k == 1 {
            text!(
                "Do the same with λ₂. A row of zeros must appear again. If it does not, λ or a row \
                 operation is wrong."
            )
        } else {
            text!(
                "Once more, with λ₃. If your own vector comes out with every sign reversed, it is \
                 just as right."
            )
        };
        let name = format!("u{}", k + 1);
        let code =
            CodeCell::new(self.spectrum.style, &[&format!("{name} = unit_vector(lam[{k}])")]);
        Step::new(title, blocks![aim])
            .then(elimination::direction(&self.spectrum, k))
            .then(vectors::normalising(&self.spectrum, k))
            .then(code.gives_list(&name, self.spectrum.eigen.vector(k)))
    }

    fn checks(&self) -> Step {
        let (spectrum, v) = (&self.spectrum, &self.directions);
        let angles = text!(
            "Check before you go on. Eigenvectors of C with different eigenvalues are always at \
             right angles, so the products of their matching entries must add up to 0. Use the \
             whole-number vectors:"
        );
        let right_angle = |(j, k): (usize, usize)| {
            let terms = v[j].iter().zip(&v[k]).map(|(&a, &b)| whole(a).dot(whole(b)));
            (symbol(subscripted("v", j) + "ᵀ") * indexed("v", k))
                .equals(sum(terms))
                .equals(whole(dot(&v[j], &v[k])))
        };
        let first = || column(v[0].iter().map(|&entry| whole(entry)));
        let image = spectrum.matrix.apply(&v[0].iter().map(|&x| x as f64).collect::<Vec<_>>());
        let stretched = (symbol("C") * indexed("v", 0))
            .equals(spectrum.grid() * first())
            .equals(column(image))
            .equals(Math::from(spectrum.eigen.values[0]).dot(first()));
        let stretch = text!(
            "And C must stretch each by its own λ. This goes back to the question's matrix, so it \
             also catches a slip in the cubic. Here is the first; do the other two as well."
        );
        let stacked = CodeCell::new(spectrum.style, &["U = np.column_stack([u1, u2, u3])"]);
        Step::new("Check the answer", blocks![angles])
            .then([(0, 1), (0, 2), (1, 2)].map(right_angle))
            .then(blocks![stretch, stretched])
            .then(stacked)
            .then(code::checks(spectrum))
    }

    fn how_many(&self) -> Step {
        let (values, style) = (&self.spectrum.eigen.values, self.spectrum.style);
        let aim = text!(
            "Which components matter? Each eigenvalue is the variance along its component, and the \
             total is the trace, {}. So divide each by that, and keep a running total:",
            vector::sum(values)
        );
        Step::new("Choose how many to keep", blocks![aim])
            .then(variance::table(values, values.len()))
            .then(code::shares(values, style))
            .then(variance::reaching(&self.spectrum, self.threshold))
    }

    fn scores(&self) -> Step {
        let (z, spectrum) = (self.centred(), &self.spectrum);
        let scores = spectrum.eigen.vectors.apply(&z);
        let centring = text!(
            "Where does the student fall along each component? Scores are measured from the means, \
             so first subtract those to get the centred marks z:"
        );
        let centred = symbol("z").equals(given(self.student) - given(self.means)).equals(given(&z));
        let projecting = text!(
            "For the **score** on a component, multiply matching entries of z and its unit vector, \
             and add. It saves fractions to use v, and divide by its length at the end. With −v, \
             the score would change sign."
        );
        let score = |k: usize| {
            let v = &self.directions[k];
            let terms = z.iter().zip(v).map(|(&mark, &entry)| Math::from(mark).dot(whole(entry)));
            word(format!("score on {}", component(k)))
                .equals(sum(terms) / (dot(v, v) as f64).sqrt())
                .equals(scores[k])
        };
        let kept = &scores[..self.kept()];
        let squares = |name: &str, values: &[f64]| {
            let terms = values.iter().map(|&x| Math::from(x).squared());
            word(name).equals(sum(terms)).equals(dot(values, values))
        };
        let loss = text!(
            "These hold {} of the student's squared distance from the means. To see that, compare \
             the squares of the centred marks with those of the scores. By Pythagoras, the \
             difference is what we dropped.",
            percent(dot(kept, kept) / dot(&z, &z))
        );
        let code = [
            &format!("z = {} - {}", numpy::vector(self.student), numpy::vector(self.means)),
            "y = z @ U[:, :K]",
        ];
        Step::new("Score a student", blocks![centring, centred, projecting])
            .then((0..self.kept()).map(score))
            .then(blocks![loss, side_by_side([squares("marks", &z), squares("scores", kept)])])
            .then(CodeCell::new(spectrum.style, &code).gives_list("y", kept))
    }

    fn summary(&self) -> Step {
        let result = text!(
            "Keeping {components} holds {share} of the variance, and the student's scores are \
             {scores}. {first_reading} {second_reading}",
            components = spelled(self.kept(), "component"),
            share = percent(self.cumulative()[self.kept() - 1]),
            scores = tuple(
                self.spectrum.eigen.vectors.apply(&self.centred()).into_iter().take(self.kept())
            ),
            first_reading = self.reading(0),
            second_reading = self.reading(1)
        );
        Step::new("Summary", eigenproblem::results(&self.spectrum)).then([result])
    }

    /// A component in words, from the signs of its entries.
    fn reading(&self, k: usize) -> Text {
        let side = |sign: i128| {
            let variables = (0..3).filter(|&j| self.directions[k][j].signum() == sign);
            listed(variables.map(|j| self.spectrum.name(j)))
        };
        if side(-1).is_empty() {
            text!(
                "{component} rises with {rising} together, so it is an overall mark.",
                component = component(k),
                rising = side(1)
            )
        } else {
            text!(
                "{component} is high for a student who does better in {rising} than in {falling}.",
                component = component(k),
                rising = side(1),
                falling = side(-1)
            )
        }
    }
}
