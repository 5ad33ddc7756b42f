//! Lines through points in a plane, measured directly.

use crate::document::math::{sum, tuple};
use crate::document::plot::{Chart, Ink, Mark, Point, Scale, Series};
use crate::document::{Math, Number, Plot, Table, Words, entries, text};
use crate::lesson::fact::shelf;
use crate::lesson::fact::{degrees, displayed};
use crate::lesson::topic::Topic;
use crate::linalg::vector::{degrees_between, dot, length};
use crate::linalg::{Matrix, Svd};
use crate::lists::{CollectVec, StableSort};
use crate::working::plots;
use crate::working::study::Study;
use crate::working::typeset::{component, entry_of, numbered, short};

/// A line through the centre of the points, by its unit direction.
#[derive(Clone, Copy)]
struct Bearing([f64; 2]);

/// From flat round to nearly flat again, with entries that keep the arithmetic short.
const TRIALS: [[f64; 2]; 7] =
    [[1.0, 0.0], [0.96, 0.28], [0.8, 0.6], [0.6, 0.8], [0.0, 1.0], [-0.6, 0.8], [-0.8, 0.6]];
/// The one that is worked in full.
const TRIAL: Bearing = Bearing(TRIALS[3]);
/// A length below this share of its neighbours is zero.
const ROUND_OFF: f64 = 1e-12;

shelf! { |topic|
    "trial_line" => TRIAL.0.to_vec(),
    "trial_angle" => degrees(TRIAL.degrees()),
    "trial_scores" => TRIAL.scores(topic.plane()?),
    "trial_offsets" => TRIAL.across().scores(topic.plane()?),
    "trial_misses" => misses(topic.plane()?),
    "trial_kept" => TRIAL.kept(topic.plane()?),
    "trial_lost" => TRIAL.across().kept(topic.plane()?),
    "trial_stretched" => topic.plane()?.pca.solved.apply(&TRIAL.0),
    "trial_lean" => TRIAL.lean(topic.plane()?).abs(),
    "table nudges" => nudges(topic.plane()?),
    "slope" => {
        let u = topic.of_size(2)?.eigen.vector(0);
        u[1] / u[0]
    },
    "table trial" => scores_and_misses(topic.plane()?),
    "plot trial" => plots::trial_line(topic.plane()?, TRIAL.degrees()),

    "lines" => Matrix::from(TRIALS),
    "lines_kept" => {
        let study = topic.plane()?;
        Vec::from(TRIALS.map(|u| Bearing(u).kept(study)))
    },
    "table lines" => kept_and_lost(topic.plane()?),
    "working entries" => displayed(covariances(topic.plane()?)),
    "table leans" => leans(topic.plane()?),
    "best_angle" => degrees(Bearing::of(topic.plane()?, 0).degrees()),
    "table products" => products(topic.plane()?),
    "plot turned" => turned(topic.plane()?),
    "plot line" => with_best_line(topic.plane()?),

    "turn" => degrees(degrees_between(&best_of_main(topic)?.0, &Bearing::of(topic.plane()?, 0).0)),
    "plot turn" => turn(topic)?,
    "plot against_centred" => against_centred(topic.plane()?, &topic.main.study().filter(|it| it.variables() == 2)?),

    "layer1" => svd(topic)?.layer(0),
    "layer2" => svd(topic)?.layer(1),
    "sigma" => {
        let values = svd(topic)?.values;
        Matrix::from_fn(2, 2, |i, j| if i == j { values[i] } else { 0.0 })
    },
    "left_basis" => left_basis(topic.plane()?, &svd(topic)?),
    "table turned_axes" => turned_axes(topic.plane()?),
    "table both_routes" => both_routes(topic.plane()?, &svd(topic)?),
}

impl Bearing {
    fn of(study: &Study, component: usize) -> Self {
        let u = study.pca.eigen.vector(component);
        Self([u[0], u[1]])
    }

    fn across(self) -> Self {
        Self([-self.0[1], self.0[0]])
    }

    /// From 0° up to 180°.
    fn degrees(self) -> f64 {
        self.0[1].atan2(self.0[0]).to_degrees().rem_euclid(180.0)
    }

    fn angle(self) -> Number {
        Number::degrees(self.degrees())
    }

    fn written(self) -> Math {
        tuple(self.0.map(|entry| short(entry, 1.0)))
    }

    fn scores(self, study: &Study) -> Vec<f64> {
        study.z().apply(&self.0)
    }

    fn kept(self, study: &Study) -> f64 {
        let scores = self.scores(study);
        dot(&scores, &scores) / study.divisor() as f64
    }

    /// How far Cu sticks out to the left of u.
    fn lean(self, study: &Study) -> f64 {
        dot(&study.pca.solved.apply(&self.0), &self.across().0)
    }

    fn axis(self, name: &str, ink: Ink) -> Series {
        Series::new(name, Mark::Axes, ink, [Point::at(self.0[0], self.0[1])])
    }
}

/// A number in the units of the data.
fn distance(value: f64, study: &Study) -> Number {
    short(value, study.pca.solved.trace().sqrt())
}

/// A number in the units of the data, squared.
fn variance(value: f64, study: &Study) -> Number {
    short(value, study.pca.solved.trace())
}

fn misses(study: &Study) -> Vec<f64> {
    TRIAL.across().scores(study).into_iter().map(f64::abs).collect_vec()
}

fn scores_and_misses(study: &Study) -> Table {
    let (z, scores, misses) = (study.z(), TRIAL.scores(study), misses(study));
    let mut rows = Vec::new();
    for i in 0..study.rows() {
        let [first, second, score, miss] =
            [z[(i, 0)], z[(i, 1)], scores[i], misses[i]].map(|value| distance(value, study));
        let spot = tuple(TRIAL.0.map(|entry| distance(scores[i] * entry, study)));
        rows.push(entries![study.table.row_name(i), first, second, score, spot, miss]);
    }
    Table::ours(["Row", "$z₁$", "$z₂$", "Score $y$", "Nearest spot", "Miss"], rows)
}

fn kept_and_lost(study: &Study) -> Table {
    let mut rows = Vec::new();
    for line in TRIALS.map(Bearing) {
        let (kept, lost) = (line.kept(study), line.across().kept(study));
        let [kept, lost, total] = [kept, lost, kept + lost].map(|value| variance(value, study));
        rows.push(entries![line.written(), line.angle(), kept, lost, total]);
    }
    Table::ours(["$u$", "Angle", "Kept", "Lost", "Total"], rows)
}

fn covariances(study: &Study) -> Vec<Math> {
    let (z, mut lines) = (study.z(), Vec::new());
    let cell = |i: usize, j: usize| Math::from(distance(z[(i, j)], study));
    for (j, k) in [(0, 0), (1, 1), (0, 1)] {
        let term = |i| if j == k { cell(i, j).squared() } else { cell(i, j).dot(cell(i, k)) };
        let worked = sum(study.shown_rows().each(term)) / study.divisor();
        lines.push(
            entry_of("C", j, k).equals(worked).equals(variance(study.pca.solved[(j, k)], study)),
        );
    }
    lines
}

/// Which way Cu points, for the trial lines and the two eigenvectors, in order of angle.
fn leans(study: &Study) -> Table {
    let mut lines = TRIALS.map(Bearing).to_vec();
    for line in [0, 1].map(|k| Bearing::of(study, k)) {
        lines.push(if line.0[1] < 0.0 { line.across().across() } else { line });
    }
    lines.order_by(|a, b| a.degrees().total_cmp(&b.degrees()));
    lines.dedup_by(|a, b| dot(&a.0, &b.across().0).abs() < ROUND_OFF);

    let mut rows = Vec::new();
    for line in lines {
        let image = study.pca.solved.apply(&line.0);
        let lean = dot(&image, &line.across().0).atan2(dot(&image, &line.0)).to_degrees();
        let is_zero = length(&image) <= ROUND_OFF * study.eigenvalues[0];
        let pointing = Number::degrees(line.degrees() + if is_zero { 0.0 } else { lean });
        let image = tuple(image.into_iter().map(|entry| variance(entry, study)));
        rows.push(entries![
            line.written(),
            variance(line.kept(study), study),
            image,
            line.angle(),
            pointing
        ]);
    }
    Table::ours(["$u$", "Kept", "$Cu$", "Angle of $u$", "Angle of $Cu$"], rows)
}

/// What the trial line gains by turning a little towards its lean.
fn nudges(study: &Study) -> Table {
    let (lean, [a, b], mut rows) = (TRIAL.lean(study), TRIAL.0, Vec::new());
    for nudge in [0.1_f64, 0.01, 0.001] {
        let (aside, length) = (nudge.copysign(lean), nudge.hypot(1.0));
        let kept = Bearing([(a - aside * b) / length, (b + aside * a) / length]).kept(study);
        let gain = kept - TRIAL.kept(study);
        rows.push(entries![
            Number::given(nudge),
            kept,
            gain,
            variance(2.0 * nudge * lean.abs(), study)
        ]);
    }
    Table::ours(["Nudge $h$", "Kept", "Gain", "2$h$ × lean"], rows)
}

fn products(study: &Study) -> Table {
    let [first, second] = [0, 1].map(|k| Bearing::of(study, k).scores(study));
    let mut rows = Vec::new();
    for i in 0..study.rows() {
        let [one, other] = [first[i], second[i]].map(|score| distance(score, study));
        rows.push(entries![
            study.table.row_name(i),
            one,
            other,
            variance(first[i] * second[i], study)
        ]);
    }
    rows.push(entries!["Sum", "", "", variance(dot(&first, &second), study)]);
    Table::ours(["Row", "$y₁$", "$y₂$", "$y₁y₂$"], rows)
}

fn turned(study: &Study) -> Plot {
    let point = |i| Point::labelled(study.score(i, 0), study.score(i, 1), study.table.row_name(i));
    let points = Series::new("", Mark::Dots, Ink::Data, (0..study.rows()).map(point));
    let description =
        text!("The same points, with the best line laid flat. They have no slope left.");
    Chart::new(numbered("y", 0), numbered("y", 1), Scale::Equal, vec![points])
        .titled("On the new axes, the points have no slope", description)
}

fn dots(name: &str, ink: Ink, table: &Matrix<f64>, is_shown: &dyn Fn(usize) -> bool) -> Series {
    let rows = (0..table.rows()).filter(|&i| is_shown(i));
    Series::new(name, Mark::Dots, ink, rows.map(|i| Point::at(table[(i, 0)], table[(i, 1)])))
}

fn centred_plane(series: Vec<Series>) -> Chart {
    Chart::new(numbered("z", 0), numbered("z", 1), Scale::Equal, series)
}

fn with_best_line(study: &Study) -> Plot {
    let (z, best) = (study.z(), Bearing::of(study, 0));
    let mut series = vec![best.axis("PC1", Ink::First)];
    match &study.table.groups {
        None => series.push(dots("data", Ink::Data, &z, &|_| true)),
        Some(groups) => {
            let mut names: Vec<&str> = (0..z.rows()).map(|i| groups.get(i)).collect_vec();
            names.order();
            names.dedup();
            for (k, name) in names.into_iter().enumerate() {
                // The second ink is too like the line's.
                let ink = Ink::Group((2 * k) % crate::document::plot::GROUP_INKS);
                series.push(dots(&format!("{} {name}", groups.name), ink, &z, &|i| {
                    groups.get(i) == name
                }));
            }
        }
    }
    centred_plane(series)
        .titled("The best line", text!("The points, and a line at {}.", best.angle()))
}

fn best_of_main(topic: &Topic) -> Option<Bearing> {
    topic.main.study().filter(|main| main.variables() == 2).map(|main| Bearing::of(&main, 0))
}

/// The best line beside that of the lesson's own problem, with the rows that differ from it.
fn turn(topic: &Topic) -> Option<Plot> {
    let (study, before, original) =
        (topic.plane()?, best_of_main(topic)?, topic.main.given.data()?);
    let (z, after) = (study.z(), Bearing::of(study, 0));
    let is_same = |i: usize| i < original.rows() && original.row(i) == study.table.data.row(i);
    let series = vec![
        before.axis("PC1 before", Ink::Second),
        after.axis("PC1 after", Ink::First),
        dots("data", Ink::Data, &z, &is_same),
        dots("changed", Ink::Wrong, &z, &|i| !is_same(i)),
    ];
    let description = text!(
        "The best line ran at {before}, and now runs at {after}.",
        before = before.angle(),
        after = after.angle()
    );
    Some(centred_plane(series).titled("The best line turns", description))
}

fn against_centred(uncentred: &Study, centred: &Study) -> Plot {
    let stretch = |study: &Study, name: &str, ink: Ink| {
        let (line, through) = (Bearing::of(study, 0), &study.pca.means);
        let ends = [f64::min, f64::max].map(|end| line.scores(study).into_iter().fold(0.0, end));
        let ends = ends.map(|y| Point::at(through[0] + y * line.0[0], through[1] + y * line.0[1]));
        Series::new(name, Mark::Curve, ink, ends)
    };
    let series = vec![
        stretch(uncentred, "not centred", Ink::Wrong),
        stretch(centred, "centred", Ink::First),
        dots("data", Ink::Data, &centred.table.data, &|_| true),
    ];
    let description = text!(
        "The line through the mean point runs at {centred}, and the one through (0, 0) at {uncentred}.",
        centred = Bearing::of(centred, 0).angle(),
        uncentred = Bearing::of(uncentred, 0).angle()
    );
    Chart::new(centred.name(0), centred.name(1), Scale::Equal, series)
        .titled("Without centring, the line is tied to (0, 0)", description)
}

fn svd(topic: &Topic) -> Option<Svd> {
    Some(Svd::of(&topic.plane()?.z()))
}

/// Both left singular vectors. Centred scores add up to 0, so where σ₂ is 0 a constant column will do.
fn left_basis(study: &Study, svd: &Svd) -> Matrix<f64> {
    let constant = vec![(study.rows() as f64).sqrt().recip(); study.rows()];
    let columns = [svd.left(0), if study.rank() < 2 { constant } else { svd.left(1) }];
    Matrix::from_fn(study.rows(), 2, |i, k| columns[k][i])
}

fn turned_axes(study: &Study) -> Table {
    let mut rows = Vec::new();
    for line in TRIALS.map(Bearing).into_iter().filter(|line| line.0[0] >= 0.0) {
        let products = dot(&line.scores(study), &line.across().scores(study));
        rows.push(entries![line.written(), line.across().written(), variance(products, study)]);
    }
    Table::ours(["First axis", "Second axis", "Sum of $y₁y₂$"], rows)
}

fn both_routes(study: &Study, svd: &Svd) -> Table {
    let mut rows = Vec::new();
    for k in 0..2 {
        let (sigma, v) = (svd.values[k], svd.right.row(k));
        let eigenvalue = variance(sigma * sigma / study.divisor() as f64, study);
        let [by_svd, by_c] = [Bearing([v[0], v[1]]), Bearing::of(study, k)].map(Bearing::written);
        rows.push(entries![
            component(k),
            distance(sigma, study),
            eigenvalue,
            by_svd,
            study.eigenvalues[k],
            by_c
        ]);
    }
    let divided = format!("$σ²/({})$", study.pca.settings.divisor);
    Table::new(
        ["", "$σ$", &divided, "$u$ by SVD", "$λ$ of $C$", "$u$ by $C$"].map(Words::marked),
        rows,
    )
}
