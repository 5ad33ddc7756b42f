//! Any worksheet as a lesson: every step of its problem, with its answers as the handout.

use std::collections::BTreeSet;

use super::handout::Handout;
use super::material::Material;
use super::outline::{Outline, question};
use crate::document::math::tuple;
use crate::document::{Block, Question, Step, Text, Tone, blocks, text};
use crate::error::Result;
use crate::input::worksheet::Observations;
use crate::pca::Scaling;
use crate::quantity::Quantity::{self, *};
use crate::quantity::Stage;
use crate::report::{check, eigenproblem};
use crate::words::capitalised;
use crate::working::guide::guide;
use crate::working::numpy::CodeCell;
use crate::working::problem::Problem;
use crate::working::spectrum::Spectrum;
use crate::working::steps::{
    self, checks, code, coefficients, covariance, cubic, data, elimination, polynomial, projection,
    solver, vectors,
};
use crate::working::typeset::weight;
use crate::working::{self, Arithmetic, WorkingStyle, plots};

pub fn teach(material: &Material, file: &str) -> Result<Outline> {
    let problem = &by_hand_if_possible(material)?;
    let spectrum = &problem.spectrum();
    let mut draft = Draft::new(material, problem);
    draft.prepare();
    draft.solve(spectrum);
    draft.share_out(spectrum);
    draft.project();
    draft.steps.push(
        Step::new("Summary", eigenproblem::results(spectrum)).then(material.handout.summary()),
    );

    let settings =
        problem.given.data().filter(|_| problem.given.centre).map(|_| problem.given.settings());
    let mut opening =
        Vec::from_iter(problem.given.question.as_ref().map(|words| Text::from(words).into()));
    opening.extend(check::how_it_was_read(&problem.given));
    opening.extend(material.handout.introduction(text!(
        "This lesson checks a handout's answers to the problem, each in its place."
    )));
    opening
        .push(Text::joined([steps::conventions(settings), steps::rounding_notice()], " ").into());
    Ok(Outline {
        title: material.sheet.title().map_or_else(|| format!("A lesson from {file}"), String::from),
        opening,
        steps: draft.steps,
        questions: questions(spectrum),
        exercise: ("practice", "Try another, with each step checked"),
    })
}

/// A 3×3 that comes out exactly was set to be done by hand, and not by rotations.
fn by_hand_if_possible(material: &Material) -> Result<Problem> {
    let style = WorkingStyle { arithmetic: Arithmetic::Exact, ..material.style };
    let exact = Problem::new(material.given(), style)?;
    if material.given().variables() == 3 && cubic::Cubic::of(&exact.spectrum()).is_some() {
        return Ok(exact);
    }
    Problem::new(material.given(), material.style)
}

/// The steps so far, and the quantities that the sheet asks for but that none has covered.
struct Draft<'a> {
    problem: &'a Problem,
    handout: &'a Handout,
    steps: Vec<Step>,
    owed: BTreeSet<Quantity>,
}

impl<'a> Draft<'a> {
    fn new(material: &'a Material, problem: &'a Problem) -> Self {
        let given = material.given();
        let implied = [
            given.threshold.map(|_| Keep),
            given.new.as_ref().map(|_| NewScores),
            given.components.map(|_| Reconstruction),
        ];
        let stated = material.sheet.answers.iter().map(|answer| answer.quantity);
        let owed = stated.chain(implied.into_iter().flatten()).collect();
        Self { problem, handout: &material.handout, steps: Vec::new(), owed }
    }

    /// Adds a step that shows these quantities, with the verdicts on them.
    fn add(&mut self, step: Step, covered: &[Quantity]) {
        self.owed.retain(|quantity| !covered.contains(quantity));
        self.steps.push(step.then(self.handout.verdicts(covered)));
    }

    /// Gives a step of its own to whatever is still owed, up to this stage.
    fn catch_up(&mut self, stage: Stage) {
        let is_due = |quantity: &Quantity| quantity.stage() <= stage;
        let mut due: Vec<Quantity> = self.owed.iter().copied().filter(is_due).collect();
        due.sort_by_key(|quantity| quantity.working_order());
        for quantity in due {
            let working = working::of(quantity, self.problem);
            if !working.is_empty() || !self.handout.verdicts(&[quantity]).is_empty() {
                self.add(Step::new(capitalised(&guide(quantity).noun), working), &[quantity]);
            }
        }
    }

    fn prepare(&mut self) {
        let Some(study) = &self.problem.study() else { return self.state_matrix() };
        let given = &self.problem.given;
        let turned = (given.observations == Observations::Columns).then(|| {
            text!("The question has an observation in each column. Here each is written as a row.")
        });
        let points = (study.variables() == 2 && given.centre).then(|| plots::data(study));
        self.add(data::table(study).then(turned).then(points), &[]);
        if given.centre {
            self.add(data::centre(study), &[Means, Centred]);
        } else {
            self.add(data::uncentred(study), &[]);
        }
        if let Scaling::Standardise(divisor) = study.pca.settings.scaling {
            self.add(data::standardise(study, divisor), &[StdDevs, Standardised]);
        }
        self.catch_up(Stage::Preparing);
        self.add(covariance::covariance(study), &[Scatter, Covariance]);
        self.catch_up(Stage::Covariance);
    }

    fn state_matrix(&mut self) {
        let (given, style) = (&self.problem.given, self.problem.style);
        let lead =
            text!("The question gives this matrix C, with a row and a column for each variable:");
        let step = Step::new("The matrix", blocks![lead, data::given_matrix(given, style)])
            .then(code::given("C", given.numbers(), style));
        self.add(step, &[Covariance]);
        if given.settings().standardises() {
            let onward = text!(
                "Standardising the variables would turn their covariances into these correlations. \
                 So from here on, C is this matrix."
            );
            let step = Step::new("The correlation matrix", working::of(Correlation, self.problem))
                .then([onward])
                .then(CodeCell::new(style, &["s = np.sqrt(C.diagonal())", "C = r"]));
            self.add(step, &[Correlation]);
        }
        self.catch_up(Stage::Covariance);
    }

    fn solve(&mut self, spectrum: &Spectrum) {
        let size = spectrum.size();
        let coefficients = [Trace, Determinant, Characteristic];
        let about_vector = |k: usize| [Shifted(k), Direction(k), Unit(k)];
        let all_vectors: Vec<Quantity> = (0..size).flat_map(about_vector).collect();

        if let Some(quadratic) = spectrum.quadratic() {
            let roots = [&coefficients[..], &[Discriminant, Eigenvalues]].concat();
            self.add(polynomial::quadratic(spectrum, &quadratic), &roots);
            self.add(vectors::one_by_hand(spectrum, 0), &about_vector(0));
            self.add(vectors::one_by_hand(spectrum, 1), &about_vector(1));
            self.add(checks::of_two(spectrum, &quadratic), &[]);
            return self.catch_up(Stage::Eigenvectors);
        }
        if let Some(step) = (size == 3).then(|| cubic::step(spectrum)).flatten() {
            self.add(step, &[&coefficients[..], &[Eigenvalues]].concat());
        }
        let is_exact = size == 3 && (0..size).all(|k| spectrum.exact_direction(k).is_some());
        match elimination::exactly(spectrum).filter(|_| is_exact) {
            Some(step) => self.add(step.then(code::eigenpairs(spectrum)), &all_vectors),
            None => {
                if size > 1 {
                    self.add(solver::by_sweeps(spectrum), &[]);
                }
                let shown = (0..size).flat_map(|k| [Direction(k), Unit(k)]);
                let shown = [Eigenvalues, Eigenvectors].into_iter().chain(shown);
                let owed: Vec<Quantity> = shown.filter(|shown| self.owed.contains(shown)).collect();
                self.add(solver::eigenpairs(spectrum), &owed);
            }
        }
        self.catch_up(Stage::Eigenvectors);
    }

    fn share_out(&mut self, spectrum: &Spectrum) {
        let shares = match self.problem.study() {
            Some(study) => steps::variance::shared_out(&study),
            None if spectrum.has_shares() => eigenproblem::shares(spectrum),
            None => {
                let caution = text!(
                    "These eigenvalues cannot be the variances of any data, so they have no shares."
                );
                vec![Block::Verdict(Tone::Caution, caution)]
            }
        };
        self.add(Step::new("Shares of variance", shares), &[Explained, Cumulative]);
        self.catch_up(Stage::Interpretation);
    }

    fn project(&mut self) {
        if let Some(study) = &self.problem.study() {
            let is_plane = study.variables() == 2;
            let picture =
                if is_plane { Some(plots::principal_axes(study)) } else { plots::scores(study) };
            let picture = picture.filter(|_| study.is_centred());
            let (kept, shown) = (self.problem.kept(), study.rank().max(1));
            self.add(projection::scores(study, shown).then(picture), &[Scores]);
            self.catch_up(Stage::Projection);
            self.add(projection::reconstruction(study, kept), &[Mse]);
        }
        self.catch_up(Stage::Reconstruction);
    }
}

fn questions(spectrum: &Spectrum) -> Vec<Question> {
    let (values, u) = (&spectrum.eigen.values, spectrum.eigen.vector(0));
    let negated = tuple(spectrum.shown().each(|j| weight(-u[j])));
    vec![
        question(
            text!("A friend gets u₁ = {}. Which of you is wrong?", negated),
            text!(
                "Neither. Negating every entry gives the same line, pointing the other way. Any \
                 scores on it change sign, and nothing else changes."
            ),
        ),
        Question::new(
            blocks![text!(
                "How could you have known the sum of the eigenvalues before finding them?"
            )],
            blocks![
                text!("They add up to the trace t, the sum of the diagonal of C."),
                coefficients::trace(spectrum)
            ],
        ),
        question(
            text!("Every entry of C is halved. What happens to λ₁ and to u₁?"),
            text!(
                "If Cu = λu, then half of C stretches u by half of λ. So λ₁ becomes {}, and u₁ \
                 stays. That is why the choice of divisor moves no direction.",
                values[0] / 2.0
            ),
        ),
    ]
}
