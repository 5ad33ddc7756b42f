//! The NumPy of the usual steps.

use super::problem::enough;
use super::working::{by_route, leading};
use crate::lesson::fact::shelf;
use crate::pca::{Route, Scaling};
use crate::working::numpy::CodeCell;
use crate::working::steps::code;

shelf! { |topic|
    "code data" => code::table(topic.study()?),
    "code matrix" => code::given(topic.spectrum()?.letter, topic.given.numbers(), topic.problem.style),
    "code centred" => code::centre(topic.study()?),
    "code standardised" => match topic.given.settings().scaling {
        Scaling::Standardise(divisor) => code::standardise(topic.study()?, divisor),
        Scaling::Centre => return None,
    },
    "code covariance" => code::covariance(by_route(topic, Route::Covariance)?),
    "code gram" => code::gram(by_route(topic, Route::Gram)?),
    "code from_gram" => code::from_gram(by_route(topic, Route::Gram)?),
    "code characteristic" => match topic.quadratic() {
        Some(quadratic) => code::coefficients(topic.spectrum()?, &quadratic),
        None => code::cubic(topic.of_size(3)?),
    },
    "code eigenvalues" => code::roots(topic.spectrum()?, &topic.quadratic()?),
    "code u1" => code::vector(topic.of_size(2)?, 0),
    "code u2" => code::vector(topic.of_size(2)?, 1),
    "code eigenpairs" => code::eigenpairs(topic.spectrum()?),
    "code checks" => code::checks(topic.spectrum()?),
    "code explained" => code::shares(&topic.spectrum()?.eigen.values, topic.problem.style),
    "code keep" => match topic.given.threshold {
        Some(threshold) => code::enough(threshold, enough(topic), topic.problem.style),
        None => CodeCell::new(topic.problem.style, &["K = (lam > lam.mean() * (1 + 1e-12)).sum()"]).gives("K", enough(topic) as f64),
    },
    "code first_correlations" => code::correlations(topic.study()?),
    "code scores" => code::scores(topic.study()?, leading(topic)?),
    "code mse" => code::reconstruction(topic.study()?, topic.problem.kept()),
}
