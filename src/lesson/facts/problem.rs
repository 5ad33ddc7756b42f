//! What a problem gives, what kind of problem it is, and what its components are like.

use crate::document::math::symbol;
use crate::document::{Block, Math};
use crate::input::table::default_name;
use crate::input::worksheet::Observations;
use crate::lesson::fact::shelf;
use crate::lesson::fact::{Numbers, Unit, percent, positions};
use crate::lesson::topic::Topic;
use crate::linalg::Matrix;
use crate::linalg::vector::{dot, sum};
use crate::lists::CollectVec;
use crate::pca::{Divisor, Route, Scaling, stages};
use crate::quantity::Quantity;
use crate::words::listed;
use crate::working::steps::{data, listing};
use crate::working::study::Study;
use crate::working::{Arithmetic, plots, printouts, value};

/// An entry of a unit vector that is smaller than this hardly counts.
const SLIGHT: f64 = 0.1;
const ROUND_OFF: f64 = 1e-12;

shelf! { |topic|
    "data" => Numbers::new(topic.given.data()?.clone(), Unit::Given),
    "matrix" => matrix(topic)?,
    "rows" => topic.study().map(|study| study.rows()).or(topic.given.rows)?,
    "variables" => topic.given.variables(),
    "cells" => topic.given.numbers().cells().len(),
    "names" => Vec::from_iter((0..topic.given.variables()).map(|j| name(topic, j))),
    "labels" => {
        let table = topic.study()?.table;
        Vec::from_iter((0..table.data.rows()).map(|i| table.row_name(i)))
    },
    "means" => match &topic.given.means {
        Some(means) => Numbers::list(&means[..], Unit::Given),
        None => Numbers::list(stages::means(topic.given.data()?), Unit::Computed),
    },
    "new" => Numbers::new(topic.given.new.clone()?, Unit::Given),
    "scores" => all_scores(topic)?,
    "threshold" => percent(topic.given.threshold?),
    "kept" => topic.problem.kept(),
    "letter" => topic.spectrum()?.symbol(),
    "divisor" => divisor_symbol(topic.given.settings().divisor),
    "scale_divisor" => divisor_symbol(scale_divisor(topic)),
    "divisor_value" => topic.study()?.divisor(),
    "most_directions" => topic.study()?.rows() - 1,

    "abridged" => match topic.study() {
        Some(study) => !(study.shown_rows().is_all() && study.shown_columns().is_all()),
        None => !topic.spectrum()?.shown().is_all(),
    },
    "in_columns" => topic.given.observations == Observations::Columns,
    "uncentred" => !topic.given.centre,
    "scaled" => topic.given.settings().standardises(),
    "mixed_divisors" => scale_divisor(topic) != topic.given.settings().divisor,
    "any_matrix" => topic.spectrum()?.letter == "A",
    "covariance_matrix" => topic.spectrum()?.is_covariance(),
    "standardised_matrix" => topic.study.is_none() && topic.given.settings().standardises(),
    "keeps_several" => topic.problem.kept() > 1,
    "more_than_two" => topic.given.variables() > 2,
    "in_fractions" => topic.spectrum()?.exact.is_some(),
    "exact_asked" => topic.asked == Arithmetic::Exact,

    "variable_shares" => {
        let variances = &topic.study()?.pca.variances;
        Numbers::list(Vec::from_iter(variances.iter().map(|it| it / sum(variances))), Unit::Percent)
    },
    "heaviest" => positions(components(topic).each_row().map(heaviest)),
    "rising" => Vec::from_iter(components(topic).each_row().map(|u| with_sign(topic, u, 1.0))),
    "falling" => Vec::from_iter(components(topic).each_row().map(|u| with_sign(topic, u, -1.0))),
    "one_variable_leads" => components(topic).each_row().next()?.iter().filter(|it| it.abs() >= SLIGHT).count() == 1,
    "new_centred" => topic.problem.known().value(Quantity::NewAnalysed)?,
    "new_kept_scores" => new_kept_scores(topic)?,
    "new_share" => {
        let (z, scores) = (topic.problem.known().value(Quantity::NewAnalysed)?, new_kept_scores(topic)?);
        percent(dot(&scores, &scores) / dot(z.row(0), z.row(0)))
    },

    "has_shares" => match topic.spectrum() {
        Some(spectrum) => spectrum.has_shares(),
        None => topic.problem.known().shares().is_some(),
    },

    "table given" => [listing::given_results(topic.given), Vec::from_iter(listing::given_extras(topic.given).map(Block::from))].concat(),
    "table data" => {
        let study = topic.study()?;
        study.like_the_data(|i, j| study.datum(i, j))
    },
    "table matrix" => match topic.study {
        Some(_) => Block::from(topic.spectrum()?.stated()),
        None => topic.given.matrix().map(|_| data::given_matrix(topic.given, topic.problem.style))?,
    },
    "plot data" => plots::data(topic.plane().filter(|study| study.is_centred())?),
    "plot axes" => plots::principal_axes(topic.plane()?),
    "plot turntable" => plots::turntable(topic.plane()?),
    "plot heat_map" => plots::heat_map(topic.study().filter(|it| it.pca.route == Route::Covariance)?)?,
    "plot scree" => plots::scree(topic.study()?)?,
    "plot scores" => plots::scores(topic.study()?, plots::FIRST_TWO)?,
    "plot biplot" => plots::biplot(topic.study()?, plots::FIRST_TWO)?,
    "plot circle" => plots::circle(topic.study()?, plots::FIRST_TWO)?,
    "plot eigenvalues" => plots::eigenvalues(&topic.study()?.eigenvalues),
    "table prcomp" => Block::Printout(printouts::prcomp(printable(topic)?)),
    "table sklearn" => Block::Printout(printouts::scikit_learn(printable(topic)?)),
    "table spss" => printouts::spss(printable(topic)?, topic.problem.kept()),
    "plot parabola" => plots::whole_parabola(topic.spectrum()?.letter, &topic.quadratic()?, &[])?,
}

fn matrix(topic: &Topic) -> Option<Numbers> {
    Some(match topic.study {
        Some(_) => Numbers::new(topic.spectrum()?.matrix.clone(), Unit::Computed),
        None => Numbers::new(topic.given.matrix()?.clone(), Unit::Given),
    })
}

/// With a column of zeros for each component that is known to have no variance.
fn all_scores(topic: &Topic) -> Option<Matrix<f64>> {
    let scores = value(Quantity::Scores, topic.problem)?;
    let columns = topic.study().map_or(scores.columns(), |study| study.variables());
    let cell = |i: usize, k: usize| scores.row(i).get(k).copied().unwrap_or(0.0);
    Some(Matrix::from_fn(scores.rows(), columns, cell))
}

/// A table whose printouts fit on a page.
fn printable<'a>(topic: &'a Topic) -> Option<&'a Study<'a>> {
    let fits = |study: &&Study| study.variables() <= printouts::MOST_PRINTED;
    topic.study().filter(fits).filter(|study| study.rank() == study.variables())
}

fn name(topic: &Topic, variable: usize) -> String {
    let names = topic.study().map_or(&topic.given.names, |study| &study.table.columns);
    names.get(variable).cloned().unwrap_or_else(|| default_name(variable))
}

fn scale_divisor(topic: &Topic) -> Divisor {
    let settings = topic.given.settings();
    match settings.scaling {
        Scaling::Standardise(divisor) => divisor,
        Scaling::Centre => settings.divisor,
    }
}

fn divisor_symbol(divisor: Divisor) -> Math {
    match divisor {
        Divisor::NMinusOne => symbol("n") - 1,
        Divisor::N => symbol("n"),
    }
}

/// The unit eigenvectors, with an entry for each variable.
fn components(topic: &Topic) -> Matrix<f64> {
    match topic.study().filter(|_| topic.given.steps.is_empty()) {
        Some(study) => study.pca.eigen.vectors.clone(),
        None => topic.problem.known().vectors,
    }
}

/// Of weights that tie, the first.
fn heaviest(weights: &[f64]) -> usize {
    let mut heaviest = 0;
    for (j, weight) in weights.iter().enumerate() {
        if weight.abs() > weights[heaviest].abs() + ROUND_OFF {
            heaviest = j;
        }
    }
    heaviest
}

fn with_sign(topic: &Topic, weights: &[f64], sign: f64) -> String {
    listed((0..weights.len()).filter(|&j| sign * weights[j] > ROUND_OFF).map(|j| name(topic, j)))
}

/// How many components a threshold keeps, if there is one, or else the problem says.
pub fn enough(topic: &Topic) -> usize {
    value(Quantity::Keep, topic.problem)
        .map_or(topic.problem.kept(), |count| count[(0, 0)] as usize)
}

fn new_kept_scores(topic: &Topic) -> Option<Vec<f64>> {
    let z = topic.problem.known().value(Quantity::NewAnalysed)?;
    Some(components(topic).each_row().take(enough(topic)).map(|u| dot(u, z.row(0))).collect_vec())
}
