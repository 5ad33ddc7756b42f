//! An exam question in three variables, by hand.

use super::material::Material;
use super::outline::{Outline, question};
use crate::document::math::{column, side_by_side, sum, symbol, tuple};
use crate::document::{Block, Math, Number, Question, Step, Text, blocks, text};
use crate::error::Result;
use crate::input::Given;
use crate::linalg::jacobi;
use crate::linalg::vector::{self, dot};
use crate::pca::retention::ENOUGH;
use crate::pca::stages;
use crate::report::eigenproblem;
use crate::words::{listed, spelled};
use crate::working::notation::{component, indexed, percent, whole};
use crate::working::numpy::{self, Cell};
use crate::working::problem::unsolvable;
use crate::working::spectrum::Spectrum;
use crate::working::steps::cubic::{self, Cubic};
use crate::working::steps::{checks, code, data, elimination, variance, vectors};
use crate::working::{Arithmetic, Manner};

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
    let manner = Manner { arithmetic: Arithmetic::Exact, ..material.manner };
    let spectrum = Spectrum::given("C", material.given().numbers(), &solver, manner);
    let exam = &Exam::new(spectrum, material.given()).ok_or_else(not_by_hand)?;
    let spectrum = &exam.spectrum;
    let cubic = Cubic::of(spectrum).ok_or_else(not_by_hand)?;

    let aim = text!(
        "With three variables the ideas are the same as with two, but the quadratic becomes a \
         cubic, and each eigenvector takes some elimination. This lesson works a typical exam \
         question, with no calculator."
    );
    let roots = Cell::new(manner, &["lam = np.sort(np.roots(cubic))[::-1]"])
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
        questions: exam.questions(),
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
        variance::fewest(&self.spectrum.eigen.values, self.threshold)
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
            text!("A student has the marks {}. Find their scores on those.", given(self.student)),
        ];
        let matrix = data::given_matrix(self.given, spectrum.manner);
        Step::new("The question", blocks![setting, matrix, Block::List(parts)])
            .then(code::matrix(spectrum))
    }

    fn first_vector(&self) -> Step {
        let aim = text!(
            "Which direction v = (a, b, c) belongs to λ₁? Each row of C − λ₁I is an equation for \
             a, b and c, with 0 on the right. Adding multiples of equations keeps them true, so \
             combine rows to make zeros below the diagonal. This is **elimination**."
        );
        let code = [
            "def unit_vector(value):",
            "    rows = C - value * np.eye(3)",
            "    v = np.cross(rows[0], rows[1])  # solves both rows",
            "    return v / np.linalg.norm(v) * np.sign(v[0])",
            "",
            "u1 = unit_vector(lam[0])",
        ];
        let code = Cell::new(self.spectrum.manner, &code);
        Step::new("The first eigenvector", blocks![aim])
            .then(elimination::direction(&self.spectrum, 0))
            .then([vectors::why_normalise()])
            .then(vectors::normalising(&self.spectrum, 0))
            .then(code.gives_list("u1", self.spectrum.eigen.vector(0)))
    }

    fn later_vector(&self, k: usize, title: &str) -> Step {
        let aim = if k == 1 {
            text!("Do the same with λ₂. A row of zeros must appear again; if not, λ is wrong.")
        } else {
            text!("Once more, with λ₃. Cover the working, and try this one yourself.")
        };
        let name = format!("u{}", k + 1);
        let code = Cell::new(self.spectrum.manner, &[&format!("{name} = unit_vector(lam[{k}])")]);
        Step::new(title, blocks![aim])
            .then(elimination::direction(&self.spectrum, k))
            .then(vectors::normalising(&self.spectrum, k))
            .then(code.gives_list(&name, self.spectrum.eigen.vector(k)))
    }

    fn checks(&self) -> Step {
        let (spectrum, v) = (&self.spectrum, &self.directions);
        let angles = text!(
            "A minute of checking protects all the work that follows. The directions must be at \
             right angles, so the products of their matching entries must add up to 0. Use the \
             whole-number vectors:"
        );
        let right_angle = |(j, k): (usize, usize)| {
            let terms = v[j].iter().zip(&v[k]).map(|(&a, &b)| whole(a).dot(whole(b)));
            indexed("v", j).dot(indexed("v", k)).equals(sum(terms)).equals(whole(dot(&v[j], &v[k])))
        };
        let first = || column(v[0].iter().map(|&entry| whole(entry)));
        let image = spectrum.matrix.apply(&v[0].iter().map(|&x| x as f64).collect::<Vec<_>>());
        let stretched = (symbol("C") * indexed("v", 0))
            .equals(spectrum.grid() * first())
            .equals(column(image))
            .equals(Math::from(spectrum.eigen.values[0]).dot(first()));
        let stretch = text!(
            "And C must stretch each by its own λ. This goes back to the question's matrix, so it \
             also catches a slip in the cubic. For the first:"
        );
        let stacked = Cell::new(spectrum.manner, &["U = np.column_stack([u1, u2, u3])"]);
        Step::new("Check the answer", blocks![angles])
            .then([(0, 1), (0, 2), (1, 2)].map(right_angle))
            .then(blocks![stretch, stretched])
            .then(stacked)
            .then(code::checks(spectrum))
    }

    fn how_many(&self) -> Step {
        let (values, manner) = (&self.spectrum.eigen.values, self.spectrum.manner);
        let aim = text!(
            "Which components matter? Each eigenvalue is the variance along its component, and the \
             total is the trace, {}. So divide each by that, and keep a running total:",
            vector::sum(values)
        );
        Step::new("Choose how many to keep", blocks![aim])
            .then(variance::table(values, values.len()))
            .then(code::shares(values, manner))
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
            "The **score** y on a component is z times its unit vector, entry by entry, added up. \
             It saves fractions to use v, and divide by its length at the end:"
        );
        let score = |k: usize| {
            let v = &self.directions[k];
            let terms = z.iter().zip(v).map(|(&mark, &entry)| Math::from(mark).dot(whole(entry)));
            indexed("y", k).equals(sum(terms) / (dot(v, v) as f64).sqrt()).equals(scores[k])
        };
        let kept = &scores[..self.kept()];
        let loss = text!(
            "The student's squared distance from the means is {}, and the squares of these scores \
             account for {} of it. By Pythagoras, the rest lies along what we dropped.",
            dot(&z, &z),
            dot(kept, kept)
        );
        let code = [
            &format!("z = {} - {}", numpy::vector(self.student), numpy::vector(self.means)),
            "y = z @ U[:, :K]",
        ];
        Step::new("Score a student", blocks![centring, centred, projecting])
            .then((0..self.kept()).map(score))
            .then([loss])
            .then(Cell::new(spectrum.manner, &code).gives_list("y", kept))
    }

    fn summary(&self) -> Step {
        let result = text!(
            "Keeping {} holds {} of the variance. {} {}",
            spelled(self.kept(), "component"),
            percent(self.cumulative()[self.kept() - 1]),
            self.reading(0),
            self.reading(1)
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
            text!("{} rises with {} together, so it is an overall mark.", component(k), side(1))
        } else {
            text!("{} sets {} against {}.", component(k), side(1), side(-1))
        }
    }

    fn questions(&self) -> Vec<Question> {
        let (values, stricter) = (&self.spectrum.eigen.values, 0.95);
        let last = checks::added(&self.spectrum);
        vec![
            Question::new(
                blocks![text!("You have found λ₁ and λ₂. What is the quickest way to λ₃?")],
                blocks![
                    text!("Subtract them from the trace. Then the product is a free check."),
                    side_by_side([last, checks::multiplied(&self.spectrum)]),
                ],
            ),
            question(
                text!("Your elimination ends with no row of zeros. What has happened?"),
                text!(
                    "Either λ is not an eigenvalue or a row operation went wrong. With a true \
                     eigenvalue the determinant is 0, so one equation follows from the others."
                ),
            ),
            question(
                text!("How many components would you keep to reach {}?", percent(stricter)),
                text!(
                    "You would keep {}. The running totals are {}, and you stop at the first that \
                     reaches the target, however near the one before it came.",
                    variance::fewest(values, stricter),
                    Text::joined(self.cumulative().into_iter().map(percent), ", ")
                ),
            ),
            question(
                text!("In another question, a covariance matrix gives you λ₃ = −2. Can that be?"),
                text!(
                    "No. An eigenvalue of C is the variance of some scores, an average of squares, \
                     so it cannot be negative. Look for a wrong sign in the cubic."
                ),
            ),
        ]
    }
}
