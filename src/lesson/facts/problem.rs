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
use crate::pca::{Divisor, Route, Scaling, retention};
use crate::words::listed;
use crate::working::steps::data;
use crate::working::{Arithmetic, plots};

/// An entry of a unit vector that is smaller than this hardly counts.
const SLIGHT: f64 = 0.1;
const ROUND_OFF: f64 = 1e-12;

shelf! { |topic|
    "data" => Numbers::new(topic.given.data()?.clone(), Unit::Given),
    "matrix" => matrix(topic),
    "rows" => topic.study()?.rows(),
    "variables" => topic.given.variables(),
    "cells" => topic.given.numbers().cells().len(),
    "names" => Vec::from_iter((0..topic.given.variables()).map(|j| name(topic, j))),
    "labels" => {
        let table = topic.study()?.table;
        Vec::from_iter((0..table.data.rows()).map(|i| table.row_name(i)))
    },
    "means" => match &topic.given.means {
        Some(means) => Numbers::list(&means[..], Unit::Given),
        None => Numbers::list(crate::pca::stages::means(topic.given.data()?), Unit::Computed),
    },
    "new" => Numbers::new(topic.given.new.clone()?, Unit::Given),
    "threshold" => percent(topic.given.threshold?),
    "kept" => topic.problem.kept(),
    "letter" => topic.spectrum.symbol(),
    "divisor" => divisor_symbol(topic.given.settings().divisor),
    "scale_divisor" => divisor_symbol(scale_divisor(topic)),
    "divisor_value" => topic.study()?.divisor(),
    "most_directions" => topic.study()?.rows() - 1,

    "abridged" => match topic.study() {
        Some(study) => !(study.shown_rows().is_all() && study.shown_columns().is_all()),
        None => !topic.spectrum.shown().is_all(),
    },
    "in_columns" => topic.given.observations == Observations::Columns,
    "uncentred" => !topic.given.centre,
    "scaled" => topic.given.settings().standardises(),
    "mixed_divisors" => scale_divisor(topic) != topic.given.settings().divisor,
    "any_matrix" => topic.spectrum.letter == "A",
    "covariance_matrix" => topic.spectrum.is_covariance(),
    "standardised_matrix" => topic.study.is_none() && topic.given.settings().standardises(),
    "keeps_several" => topic.problem.kept() > 1,
    "more_than_two" => topic.given.variables() > 2,
    "in_fractions" => topic.spectrum.exact.is_some(),
    "exact_asked" => topic.asked == Arithmetic::Exact,

    "scores" => {
        let study = topic.study()?;
        Matrix::from_fn(study.rows(), study.pca.eigen.vectors.rows(), |i, k| study.score(i, k))
    },
    "variable_shares" => {
        let variances = &topic.study()?.pca.variances;
        Numbers::list(Vec::from_iter(variances.iter().map(|it| it / sum(variances))), Unit::Percent)
    },
    "heaviest" => positions(components(topic).map(heaviest)),
    "rising" => Vec::from_iter(components(topic).map(|u| with_sign(topic, u, 1.0))),
    "falling" => Vec::from_iter(components(topic).map(|u| with_sign(topic, u, -1.0))),
    "one_variable_leads" => components(topic).next()?.iter().filter(|it| it.abs() >= SLIGHT).count() == 1,
    "new_centred" => topic.problem.new_rows()?,
    "new_kept_scores" => new_kept_scores(topic)?,
    "new_share" => {
        let (z, scores) = (topic.problem.new_rows()?, new_kept_scores(topic)?);
        percent(dot(&scores, &scores) / dot(z.row(0), z.row(0)))
    },

    "table data" => {
        let study = topic.study()?;
        study.like_the_data(|i, j| study.datum(i, j))
    },
    "table matrix" => match topic.study {
        Some(_) => Block::from(topic.spectrum.stated()),
        None => data::given_matrix(topic.given, topic.problem.style),
    },
    "plot data" => plots::data(topic.plane().filter(|study| study.is_centred())?),
    "plot axes" => plots::principal_axes(topic.plane()?),
    "plot turntable" => plots::turntable(topic.plane()?),
    "plot heat_map" => plots::heat_map(topic.study().filter(|it| it.pca.route == Route::Covariance)?)?,
    "plot scree" => plots::scree(topic.study()?)?,
    "plot scores" => plots::scores(topic.study()?)?,
    "plot biplot" => plots::biplot(topic.study()?)?,
    "plot parabola" => plots::whole_parabola(topic.spectrum.letter, &topic.quadratic()?, &[])?,
}

fn matrix(topic: &Topic) -> Numbers {
    match topic.study {
        Some(_) => Numbers::new(topic.spectrum.matrix.clone(), Unit::Computed),
        None => Numbers::new(topic.given.numbers().clone(), Unit::Given),
    }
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
fn components<'a>(topic: &'a Topic) -> impl Iterator<Item = &'a [f64]> {
    topic.study().map_or(&topic.spectrum.eigen, |study| &study.pca.eigen).vectors.each_row()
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
    match topic.given.threshold.filter(|_| topic.spectrum.has_shares()) {
        Some(threshold) => retention::fewest(&topic.spectrum.eigen.values, threshold),
        None => topic.problem.kept(),
    }
}

fn new_kept_scores(topic: &Topic) -> Option<Vec<f64>> {
    let z = topic.problem.new_rows()?;
    Some(components(topic).take(enough(topic)).map(|u| dot(u, z.row(0))).collect())
}
