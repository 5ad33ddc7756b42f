//! Any worksheet as a lesson: every step of its problem, with its answers as the handout.

use std::collections::BTreeSet;

use super::facts::printed::verdicts;
use super::handout::{Commentary, Handout};
use super::parts::Parts;
use super::topic::Topic;
use crate::document::{Document, Step, Text, markup};
use crate::error::Result;
use crate::input::{Given, Worksheet};
use crate::lists::{CollectVec, StableSort};
use crate::quantity::Quantity::{self, *};
use crate::quantity::Stage;
use crate::report::check;
use crate::working::guide::{guide, method};
use crate::working::problem::Problem;
use crate::working::steps::{code, coefficients, cubic};
use crate::working::{self, Arithmetic, WorkingStyle, plots};

pub fn of_worksheet(
    sheet: &Worksheet,
    file: &str,
    style: WorkingStyle,
    commentary: Commentary,
) -> Result<Document> {
    let (given, handout) = (&sheet.given, Handout::new(Some(sheet), commentary));
    let problem = by_hand_if_possible(given, style)?;
    let parts = Parts::about(Topic::new(&problem, &handout));
    let mut draft =
        Draft { parts: &parts, topic: parts.topic()?, steps: Vec::new(), owed: asked(sheet) };
    if given.steps.is_empty() {
        draft.prepare()?;
        draft.solve()?;
        draft.add("shares", &[Explained, Cumulative])?;
        draft.catch_up(Stage::Interpretation)?;
        draft.project()?;
        draft.steps.extend(parts.steps(&["summary", "questions"])?);
    } else {
        draft.go_on_from_results()?;
    }

    let mut opening = given.question.as_deref().map(markup::blocks).unwrap_or_default();
    opening.extend(check::how_it_was_read(given));
    opening.extend(parts.step("handout")?.blocks);
    if given.steps.is_empty() {
        let centred_data = given.data().filter(|_| given.centre);
        opening.push(parts.conventions(centred_data.map(|_| given.settings()))?);
    }
    let title = sheet.title().map_or_else(|| format!("A lesson from {file}"), String::from);
    Ok(given.notation.applied_to(Document::new(title, opening, draft.steps)))
}

/// A 3×3 that comes out exactly was set to be done by hand, and not by rotations.
fn by_hand_if_possible(given: &Given, style: WorkingStyle) -> Result<Problem> {
    let exact = Problem::new(given, WorkingStyle { arithmetic: Arithmetic::Exact, ..style })?;
    if given.variables() == 3 && exact.spectrum().is_some_and(|it| cubic::Cubic::of(&it).is_some())
    {
        return Ok(exact);
    }
    Problem::new(given, style)
}

/// The steps that a sheet answers, and those that its problem is plainly set for.
fn asked(sheet: &Worksheet) -> BTreeSet<Quantity> {
    let implied = [
        (sheet.given.threshold.is_some() || sheet.given.is_by_kaiser).then_some(Keep),
        sheet.given.direction.as_ref().map(|_| VarianceAlong),
        sheet.given.new.as_ref().map(|_| NewScores),
        sheet.given.components.map(|_| Reconstruction),
    ];
    sheet
        .answers
        .iter()
        .map(|answer| answer.quantity)
        .chain(implied.into_iter().flatten())
        .collect()
}

/// The steps so far, and the quantities that the sheet asks for but that none has covered.
struct Draft<'a> {
    parts: &'a Parts<'a>,
    topic: &'a Topic<'a>,
    steps: Vec<Step>,
    owed: BTreeSet<Quantity>,
}

impl Draft<'_> {
    /// Adds the part that shows these quantities, with the verdicts on them.
    fn add(&mut self, part: &str, covered: &[Quantity]) -> Result<()> {
        self.push(self.parts.step(part)?, covered);
        Ok(())
    }

    fn push(&mut self, step: Step, covered: &[Quantity]) {
        self.owed.retain(|quantity| !covered.contains(quantity));
        self.steps.push(step.then(verdicts(self.topic, covered)));
    }

    /// Gives a step of its own to whatever is still owed, up to this stage.
    fn catch_up(&mut self, stage: Stage) -> Result<()> {
        let mut due: Vec<Quantity> =
            self.owed.iter().copied().filter(|it| it.stage() <= stage).collect_vec();
        due.order_by_key(|quantity| quantity.working_order());
        for quantity in due {
            let working = working::of(quantity, self.topic.problem);
            if !working.is_empty() && self.has_a_part(quantity) {
                self.add(quantity.stem(), &[quantity])?;
            } else if !working.is_empty() || !verdicts(self.topic, &[quantity]).is_empty() {
                let lead = (!working.is_empty())
                    .then(|| Text::marked_up(method(quantity, self.topic.given)).into());
                self.push(
                    Step::new(guide(quantity).noun.capitalised(), Vec::from_iter(lead))
                        .then(working),
                    &[quantity],
                );
            }
        }
        Ok(())
    }

    fn has_a_part(&self, quantity: Quantity) -> bool {
        let has_data = self.topic.given.data().is_some();
        match quantity {
            _ if !Parts::has(quantity.stem()) => false,
            StdDevs | Standardised => has_data,
            Covariance | Correlation | SingularValues | Sse
                if !self.topic.given.steps.is_empty() =>
            {
                false
            }
            Eigenvectors => !self.topic.given.prints(Loadings),
            Keep => true,
            _ => {
                !self.topic.given.steps.is_empty()
                    || code::further(quantity, self.topic.problem).is_some()
            }
        }
    }

    /// With no answers to say what is asked, it shows the usual steps that the results settle.
    fn go_on_from_results(&mut self) -> Result<()> {
        let given = self.topic.given;
        if !self.topic.handout.is_shown() {
            let usual = [Eigenvalues, Explained, Cumulative, Loadings, Scores, Reconstruction];
            self.owed.extend(usual.into_iter().filter(|&step| !given.prints(step)));
        }
        if given.numbers().rows() > 0 {
            self.add(if given.data().is_some() { "data" } else { "matrix" }, &[])?;
        }
        self.add("given", &[])?;
        self.catch_up(Stage::Reconstruction)?;
        let summary = self.topic.handout.summary();
        self.steps.extend((!summary.is_empty()).then(|| Step::new("Summary", summary)));
        Ok(())
    }

    fn prepare(&mut self) -> Result<()> {
        let given = self.topic.given;
        let standardises = given.settings().standardises();
        if given.data().is_none() {
            self.add("matrix", &[Covariance])?;
            if standardises {
                self.add("correlation", &[Correlation])?;
            }
            return self.catch_up(Stage::Covariance);
        }
        self.add("data", &[])?;
        if given.centre {
            self.add("centre", &[Means, Centred])?;
        } else {
            self.add("uncentred", &[])?;
        }
        if standardises {
            self.add("standardise", &[StdDevs, Standardised])?;
        }
        self.catch_up(Stage::Preparing)?;
        self.add("covariance", &[Scatter, Covariance])?;
        self.catch_up(Stage::Covariance)
    }

    fn solve(&mut self) -> Result<()> {
        let Some(spectrum) = self.topic.spectrum() else { return Ok(()) };
        let size = spectrum.size();
        let about_vector = |k: usize| [Shifted(k), Direction(k), Unit(k)];
        if spectrum.quadratic().is_some() {
            self.add(
                "quadratic",
                &[Trace, Determinant, Characteristic, Discriminant, Eigenvalues],
            )?;
            self.add("first_vector", &about_vector(0))?;
            self.add("second_vector", &about_vector(1))?;
            self.add("checks", &[])?;
            return self.catch_up(Stage::Eigenvectors);
        }
        if size == 3 && coefficients::can_multiply_out(spectrum) {
            self.add("cubic", &[Trace, Determinant, Characteristic, Eigenvalues])?;
        }
        if size == 3 && (0..size).all(|k| spectrum.exact_direction(k).is_some()) {
            let step = self.parts.step("exact_vectors")?.then(code::eigenpairs(spectrum));
            self.push(step, &Vec::from_iter((0..size).flat_map(about_vector)));
            return self.catch_up(Stage::Eigenvectors);
        }
        if size > 1 {
            self.add("sweeps", &[])?;
        }
        let mut shown = vec![Eigenvalues, Eigenvectors];
        shown.extend((0..size).flat_map(|k| [Direction(k), Unit(k)]));
        shown.retain(|quantity| self.owed.contains(quantity));
        self.add("eigenpairs", &shown)?;
        self.catch_up(Stage::Eigenvectors)
    }

    fn project(&mut self) -> Result<()> {
        if let Some(study) = self.topic.study() {
            let picture = match study.variables() {
                _ if !study.is_centred() => None,
                2 => Some(plots::principal_axes(study)),
                _ => plots::scores(study, plots::FIRST_TWO),
            };
            self.push(self.parts.step("projection")?.then(picture), &[Scores]);
            self.catch_up(Stage::Projection)?;
            self.add("rebuilding", &[Mse])?;
        }
        self.catch_up(Stage::Reconstruction)
    }
}
