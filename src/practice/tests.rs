use std::collections::{BTreeSet, HashSet};

use super::set::{Distinct, class_set};
use super::*;
use crate::audit::{Audit, Verdict};
use crate::pca::{Pca, Settings, stages};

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

            let audit = Audit::of(&exercise.answered(&exercise.key()).unwrap()).unwrap();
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
fn a_set_has_no_repeats_and_few_diagonal_axes() {
    // Other means, or another order of the rows, make no new exercise.
    let cloud = |Exercise { data, .. }: &Exercise| -> BTreeSet<Vec<i64>> {
        stages::centre(data, &stages::means(data)).each_row().map(<[i64]>::to_vec).collect()
    };
    for (level, count, seed) in
        Level::ALL.into_iter().flat_map(|level| [(level, 4, 1), (level, 30, 7), (level, 100, 8)])
    {
        let set = class_set(seed, level, count, Distinct::Tables).unwrap();
        assert_eq!(set.iter().map(cloud).collect::<HashSet<_>>().len(), count);
        assert!(set.iter().filter(|exercise| exercise.is_diagonal()).count() * 5 <= count);
    }
}

#[test]
fn every_exercise_can_hide_a_mistake_and_the_mistakes_vary() {
    let planted = Level::ALL.into_iter().flat_map(|level| {
        (0..40).map(move |seed| Spot::plant(&Exercise::new(seed, level)).unwrap())
    });
    let kinds: HashSet<&str> = planted.map(|spot| spot.slip.causes[0].mistake.name).collect();
    assert!(kinds.len() >= 12, "{kinds:?}");
}
