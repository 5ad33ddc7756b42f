use std::collections::HashSet;

use super::set::{Distinct, class_set};
use super::*;
use crate::audit::{Audit, Verdict};
use crate::pca::{Pca, Settings};

#[test]
fn a_thousand_seeds_a_level_come_out_clean_and_their_keys_are_correct() {
    let is_whole = |value: &f64| (value - value.round()).abs() < 1e-9;
    for level in Level::ALL {
        let mut diagonals = 0;
        for seed in 0..1000 {
            let exercise = Exercise::new(seed, level);
            let pca = Pca::fit(exercise.given().numbers(), Settings::default()).unwrap();
            let values = pca.eigenvalues();
            assert_eq!(values.len(), if level == Level::Hard { 3 } else { 2 });
            assert!(
                exercise.data.rows() <= 6
                    && exercise.data.cells().iter().all(|cell| (0..=27).contains(cell)),
                "{exercise:?}"
            );
            assert!(
                pca.means().iter().chain(values).chain(pca.solved.cells()).all(is_whole),
                "{exercise:?}"
            );
            assert!(
                values.windows(2).all(|pair| pair[0] - pair[1] > 0.5)
                    && values[values.len() - 1] > 0.5,
                "{exercise:?}"
            );

            let audit = Audit::of(
                &crate::input::Worksheet::answering(&exercise.given(), &exercise.key()).unwrap(),
            )
            .unwrap();
            assert_eq!(
                audit.with_verdict(Verdict::Correct).count(),
                level.steps().len(),
                "{exercise:?}"
            );
            diagonals += usize::from(exercise.is_diagonal());
        }
        assert!((1..=200).contains(&diagonals), "{diagonals} at 45° on {level:?}");
    }
}

#[test]
fn a_set_and_its_resit_have_no_covariance_twice_and_many_axes() {
    for level in Level::ALL {
        let draw = Draw { seed: 7, level, count: 120, avoided: &[] };
        let set = class_set(draw, Distinct::Covariances).unwrap();
        let axes: HashSet<_> = set.iter().map(Exercise::first_axis).collect();
        assert!(axes.len() >= 25, "{} axes on {level:?}", axes.len());
        assert!(set.iter().filter(|exercise| exercise.is_diagonal()).count() * 5 <= set.len());

        let tables =
            |set: &[Exercise]| Vec::from_iter(set.iter().map(|it| it.given().numbers().clone()));
        let earlier = tables(&set);
        let resit = class_set(Draw { count: 30, avoided: &earlier, ..draw }, Distinct::Covariances);
        let covariance = |table| {
            format!(
                "{:.6?}",
                Pca::fit(table, Settings::default()).unwrap().solved.map(|it| it + 1e-9)
            )
        };
        let all = [earlier.clone(), tables(&resit.unwrap())].concat();
        assert_eq!(all.iter().map(covariance).collect::<HashSet<_>>().len(), 150);
    }
}

#[test]
fn every_exercise_can_hide_a_mistake_and_the_mistakes_vary() {
    let planted = Level::ALL.into_iter().flat_map(|level| {
        (0..40).map(move |seed| Spot::plant(&Exercise::new(seed, level)).unwrap())
    });
    let kinds: HashSet<&str> = planted.map(|spot| spot.slip.causes[0].mistake.name).collect();
    assert!(kinds.len() >= 20, "{kinds:?}");
}
