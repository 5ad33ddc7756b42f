//! Three habits of PCA, each shown by doing without it: centring, scaling and n − 1.

use super::trials::WORKED;
use crate::document::math::{self, symbol, tuple, word};
use crate::document::plot::{Chart, Ink, Mark, Point, Scale, Series};
use crate::document::{Math, Plot, Step, Table, Text, blocks, entries, text};
use crate::error::Result;
use crate::lesson::line::{Direction, distance, variance};
use crate::linalg::vector::{dot, sum};
use crate::linalg::{Matrix, jacobi};
use crate::pca::{Divisor, Pca, Scaling, Settings, stages};
use crate::working::WorkingStyle;
use crate::working::numpy::CodeCell;
use crate::working::problem::Analysis;
use crate::working::study::Study;
use crate::working::typeset::{percent, short};

/// What the second test's marks are multiplied by, to change their units.
const RESCALING: f64 = 10.0;
const FACES: usize = 6;
const ROLLS: [usize; 3] = [2, 3, 4];

pub fn why_centre(study: &Study) -> Step {
    let products = stages::scatter(&study.table.data);
    let raw = jacobi(&stages::covariance(&products, study.rows(), Divisor::NMinusOne)).eigen;
    let (line, lost) = (Direction::along(raw.vector(0)), raw.values[1]);
    let reason = text!(
        "Why must the line pass through the mean point? Count misses on one side as positive and \
         on the other as negative. For a line through the mean point they add up to 0, just as the \
         centred marks do. For the line of step 2:"
    );
    let misses = WORKED.across().scores(study);
    let cancelling = math::sum(misses.iter().map(|&miss| Math::from(distance(miss, study))))
        .equals(distance(sum(&misses), study));
    let sliding = text!("Now slide it sideways by a distance h, so that each miss grows by h:");
    let (miss, h) = (|| word("miss"), || symbol("h"));
    let slid = (miss() + h())
        .squared()
        .equals(miss().squared() + (Math::from(2) * h()).dot(miss()) + h().squared());
    let outcome = text!(
        "Over all the students the middle terms cancel and the h² remain, so sliding can only lose \
         more. If you skip the centring, you get the best line through (0, 0), which is pulled \
         towards where the points are. Here it runs at {angle} and loses {lost}, where the line \
         through the mean point runs at {best_angle} and loses {least_lost}.",
        angle = line.angle(),
        lost = variance(lost, study),
        best_angle = Direction::best(study).angle(),
        least_lost = variance(study.eigenvalues[1], study)
    );
    let code = ["raw = np.linalg.eigvalsh(X.T @ X / (n - 1))", "lost = raw[0]  # the smaller one"];
    let code = CodeCell::new(study.style, &code).beside(raw.values[0]).gives("lost", lost);
    Step::new("Why centre?", blocks![reason, cancelling, sliding, slid])
        .then(blocks![outcome, both_lines(study, line)])
        .then(code)
}

fn both_lines(study: &Study, uncentred: Direction) -> Plot {
    let (means, best, data) = (&study.pca.means, Direction::best(study), &study.table.data);
    let stretch = |line: Direction, through: &[f64], positions: Vec<f64>| {
        let ends = [f64::min, f64::max].map(|end| positions.iter().copied().fold(0.0, end));
        ends.map(|y| Point::at(through[0] + y * line.u[0], through[1] + y * line.u[1]))
    };
    let from_origin = stretch(uncentred, &[0.0, 0.0], data.apply(&uncentred.u));
    let points = data.each_row().map(|row| Point::at(row[0], row[1]));
    let series = vec![
        Series::new("not centred", Mark::Curve, Ink::Wrong, from_origin),
        Series::new("centred", Mark::Curve, Ink::First, stretch(best, means, best.scores(study))),
        Series::new("data", Mark::Dots, Ink::Data, points),
    ];
    let description = text!(
        "The line through the mean point runs at {centred}, and the one through (0, 0) at \
         {uncentred}.",
        centred = best.angle(),
        uncentred = uncentred.angle()
    );
    Chart::new(&study.table.columns[0], &study.table.columns[1], Scale::Equal, series)
        .titled("Without centring, the line is tied to (0, 0)", description)
}

pub fn why_scale(study: &Study) -> Result<Step> {
    let rescaled = Analysis::plain(study.table.data.by_column(&[1.0, RESCALING], |x, by| x * by))?;
    let standardise = Settings::new(Scaling::Standardise(Divisor::NMinusOne), Divisor::NMinusOne);
    // A test in which everybody got the same mark cannot be standardised.
    let standardised = Pca::fit(&study.table.data, standardise).ok();
    let change = text!(
        "Suppose that {} had been marked out of 400, so that each mark in it was ten times as big. \
         The students are the same. Is the answer?",
        study.name(1)
    );
    let row = |name: String, pca: &Pca| {
        let u = tuple(pca.eigen.vector(0).iter().map(|&entry| short(entry, 1.0)));
        entries![name, u, percent(pca.explained()[0])]
    };
    let rows = [
        row("Both out of 40".into(), study.pca),
        row(format!("{} out of 400", study.table.columns[1]), &rescaled.pca),
    ];
    let reason = text!(
        "Ten times the marks is a hundred times the variance, and PCA follows variance. So the \
         column with the wide spread pulls u₁ towards itself, and the share of PC1 tells you more \
         about the units than about the students."
    );
    let either_way = standardised.as_ref().map_or(Text::default(), |pca| {
        text!(" The units cancel, and PC1 keeps {} either way.", percent(pca.explained()[0]))
    });
    let cure = text!(
        "The cure is to **standardise**: divide each centred column by its **standard deviation**, \
         the square root of its variance.{} Standardise when the units differ, as kilograms and \
         dollars do. With a shared unit, you may prefer not to.",
        either_way
    );
    let code = [
        "def first_share(table):",
        "    lam = np.linalg.eigvalsh(np.cov(table.T))",
        "    return lam[-1] / lam.sum()",
        "",
        "big = first_share(X * [1, 10])",
        "standardised = first_share(X / X.std(axis=0, ddof=1))",
    ];
    let mut code = CodeCell::new(study.style, &code).gives("big", rescaled.pca.explained()[0]);
    if let Some(pca) = &standardised {
        code = code.gives("standardised", pca.explained()[0]);
    }
    let table = Table::new(["Marks", "u₁", "Share of PC1"], rows);
    Ok(Step::new("Why scale?", blocks![change, table, reason, cure]).then(code))
}

pub fn why_one_less(style: WorkingStyle) -> Step {
    let faces: Vec<f64> = (1..=FACES).map(|face| face as f64).collect();
    let truth = squared_distances(&faces) / FACES as f64;
    let aim = text!(
        "A few rows usually stand for a much larger group, and it is that group's variance we \
         want. Which divisor finds it? Test both on a die. Its six faces are the whole group, so \
         its variance is their plain average squared distance from their mean, {}. Now roll it \
         only n times, and average the results over every way that the rolls can fall:",
        truth
    );
    let totals = ROLLS.map(mean_squared_distances);
    let row = |(rolls, total): (usize, f64)| {
        entries![rolls, FACES.pow(rolls as u32), total / rolls as f64, total / (rolls - 1) as f64]
    };
    let headings = ["Rolls n", "Ways", "Dividing by n", "Dividing by n − 1"];
    let table = Table::new(headings, ROLLS.into_iter().zip(totals).map(row));
    let reason = text!(
        "Dividing by n comes out too small, because we measure from the rolls' own mean, which is \
         nearer to them than the true mean is. Dividing by n − 1 is right on average. The choice \
         changes the eigenvalues, but no direction and no share."
    );
    let code = [
        "rolls = np.indices((6, 6, 6)).reshape(3, -1) + 1",
        "by_n = rolls.var(axis=0).mean()",
        "by_n_less_1 = rolls.var(axis=0, ddof=1).mean()",
    ];
    let three = mean_squared_distances(3);
    let code =
        CodeCell::new(style, &code).gives("by_n", three / 3.0).gives("by_n_less_1", three / 2.0);
    Step::new("Why n − 1?", blocks![aim, table, reason]).then(code)
}

/// The sum of the squared distances of some values from their own mean.
fn squared_distances(values: &[f64]) -> f64 {
    dot(values, values) - sum(values).powi(2) / values.len() as f64
}

/// That sum, averaged over every way that some rolls of a die can fall.
fn mean_squared_distances(rolls: usize) -> f64 {
    let face = |way: usize, roll: usize| (way / FACES.pow(roll as u32) % FACES + 1) as f64;
    let ways = Matrix::from_fn(FACES.pow(rolls as u32), rolls, face);
    ways.each_row().map(squared_distances).sum::<f64>() / ways.rows() as f64
}
