//! Arithmetic in smaller pieces than a whole key's, so that prose can go between them.

use super::problem::enough;
use crate::document::math::{side_by_side, sum, symbol, word};
use crate::document::{Block, Math, blocks};
use crate::lesson::fact::displayed;
use crate::lesson::fact::shelf;
use crate::lesson::topic::Topic;
use crate::linalg::vector::dot;
use crate::lists::CollectVec;
use crate::pca::Route;
use crate::working::spectrum::Spectrum;
use crate::working::steps::cubic::Cubic;
use crate::working::steps::{
    checks, coefficients, components, covariance, data, elimination, polynomial, projection,
    solver, vectors,
};
use crate::working::study::Study;
use crate::working::typeset::{component, whole};

shelf! { |topic|
    "working limits_of_fractions" => Vec::from_iter(topic.study()?.why_not_exact()),
    "working limits_of_surds" => Vec::from_iter(topic.spectrum()?.why_not_exact()),
    "working first_mean" => displayed([data::mean(topic.study()?, 0)]),
    "working averaging" => covariance::averaged(by_route(topic, Route::Covariance)?),
    "working gram" => covariance::gram(by_route(topic, Route::Gram)?),
    "working matrix" => displayed([topic.spectrum()?.stated()]),

    "working equations" => displayed([polynomial::equations(topic.of_size(2)?)]),
    "working quadratic" => displayed([polynomial::quadratic(topic.spectrum()?, &topic.quadratic()?)]),
    "working zero_determinant" => displayed([polynomial::determinant_of_shifted(topic.of_size(3)?).equals(0)]),
    "working minors" => displayed([coefficients::minors(topic.of_size(3)?)]),
    "working cubic" => displayed([coefficients::cubic(topic.of_size(3)?)]),
    "working trials" => Cubic::of(topic.spectrum()?)?.first_root(),
    "working other_two_roots" => displayed([Cubic::of(topic.spectrum()?)?.sum_and_product()]),
    "working factored" => Cubic::of(topic.spectrum()?)?.other_roots(),
    "working roots" => polynomial::eigenvalues(topic.spectrum()?),

    "working first_row1" => displayed([vectors::first_row(slanted(topic)?, 0)]),
    "working first_row2" => displayed([vectors::first_row(slanted(topic)?, 1)]),
    "working first_vector" => displayed([vectors::shifted(topic.spectrum()?, 0).gives(topic.spectrum()?.stated_vector(0))]),
    "working exact_vectors" => elimination::exactly(topic.spectrum()?)?,
    "working eigenpairs" => solver::eigenpairs(topic.spectrum()?),
    "working results" => results(topic.spectrum()?),

    "working sum_and_product" => displayed([checks::added(topic.of_size(2)?), checks::multiplied(topic.spectrum()?)]),
    "working stretches" => displayed(each_vector(topic.of_size(2)?, checks::stretched)),
    "working lengths" => displayed([side_by_side(each_vector(topic.of_size(2)?, checks::squared_length))]),
    "working right_angle" => displayed([checks::right_angle(topic.of_size(2)?)]),
    "working whole_right_angles" => checks::whole_right_angles(topic.spectrum()?)?,
    "working disagreement" => Vec::from_iter(checks::disagreement(topic.spectrum()?, &topic.quadratic()?)),

    "working first_correlation" => displayed([components::first_correlation(topic.study()?)?]),
    "working component1" => components::one_component(topic.study()?, 0),
    "working component2" => components::one_component(topic.map()?, 1),
    "working components" => components::all_kept(topic.study()?, topic.problem.kept()),

    "working first_score" => displayed([projection::first_score(topic.study()?)]),
    "working leading_scores" => projection::score_working(topic.study()?, leading(topic)?),
    "working variance_of_scores" => displayed([projection::variance_of_scores(topic.study()?)?]),
    "working whole_scores" => displayed(whole_scores(topic)?),
    "working rebuilt" => projection::rebuilt(topic.study()?, topic.problem.kept()),
    "working mse_by_cells" => displayed([projection::direct_mse(topic.study()?, topic.problem.kept())?]),
    "working mse_by_eigenvalues" => projection::mse(topic.study()?, topic.problem.kept()),
    "table errors" => projection::error_table(topic.study()?),
}

pub fn by_route<'a>(topic: &'a Topic, route: Route) -> Option<&'a Study<'a>> {
    topic.study().filter(|study| study.pca.route == route)
}

/// A 2×2 whose eigenvectors are not the axes.
fn slanted<'a>(topic: &'a Topic) -> Option<&'a Spectrum<'a>> {
    topic.of_size(2).filter(|spectrum| !vectors::is_diagonal(spectrum))
}

fn each_vector(spectrum: &Spectrum, check: fn(&Spectrum, usize) -> Math) -> Vec<Math> {
    (0..spectrum.size()).map(|k| check(spectrum, k)).collect_vec()
}

/// How many columns of scores to show: those that are kept, and enough to plot.
pub fn leading(topic: &Topic) -> Option<usize> {
    let rank = topic.study()?.rank().max(1);
    Some(topic.given.components.map_or(rank, |kept| kept.max(rank.min(2))))
}

/// Each eigenvalue beside its vector or, for a large matrix, the eigenvalues alone.
fn results(spectrum: &Spectrum) -> Vec<Block> {
    if spectrum.size() > 3 {
        return blocks![symbol("λ").equals(spectrum.listed_eigenvalues())];
    }
    let pair = |k| side_by_side([spectrum.stated_eigenvalue(k), spectrum.stated_vector(k)]).into();
    (0..spectrum.size()).map(pair).collect_vec()
}

/// The new row's scores, from the eigenvectors in whole numbers.
fn whole_scores(topic: &Topic) -> Option<Vec<Math>> {
    let (rows, mut lines) =
        (topic.problem.known().value(crate::quantity::Quantity::NewAnalysed)?, Vec::new());
    let z = rows.row(0);
    for k in 0..enough(topic) {
        let v = topic.spectrum()?.whole_direction(k)?;
        let terms = z.iter().zip(&v).map(|(&value, &entry)| Math::from(value).dot(whole(entry)));
        let worked = sum(terms) / (dot(&v, &v) as f64).sqrt();
        let score = dot(z, topic.spectrum()?.eigen.vector(k));
        lines.push(word(format!("score on {}", component(k))).equals(worked).equals(score));
    }
    Some(lines)
}
