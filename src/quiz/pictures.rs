//! Questions on plots.

use fastrand::Rng;

use super::samples::{SUBJECTS, below, cloud, following, shuffled, standardised};
use super::sketch::{DECIMALS, RIGHT, Sketch, Sketcher, fixed};
use crate::document::plot::{Chart, Ink, Mark, Point, Scale, Series};
use crate::document::{Number, Text, text};
use crate::linalg::Matrix;
use crate::linalg::vector::{degrees_between, dot, length};
use crate::lists::{CollectVec, StableSort};
use crate::pca::{Pca, Settings, stages};

pub const KINDS: &[(&str, Sketcher)] = &[
    ("which line", which_line),
    ("arrows", arrows),
    ("which scree", which_scree),
    ("which row", which_row),
];

/// Things in a picture are not called A, B and C, which are the options' letters.
const NAMES: [&str; 4] = ["P", "Q", "R", "S"];
/// In degrees. Lines that are closer cannot be told apart in a terminal.
const CLEAR_ANGLE: f64 = 20.0;

fn dots(points: &Matrix<f64>) -> Series {
    Series::new("", Mark::Dots, Ink::Data, points.each_row().map(|row| Point::at(row[0], row[1])))
}

/// A centred cloud and its PCA.
fn fitted_cloud(degrees: f64, ratio: f64, random: &mut Rng) -> Option<(Matrix<f64>, Pca)> {
    let points = cloud(degrees, ratio, random);
    let pca = Pca::fit(&points, Settings::default()).ok()?;
    Some((stages::centre(&points, pca.means()), pca))
}

/// What a reader who cannot see a cloud needs to know of it.
fn described(pca: &Pca) -> Text {
    let ratio = (pca.eigenvalues()[0] / pca.eigenvalues()[1]).sqrt();
    text!(
        "An oval of points, {ratio} times as long as it is wide, whose length lies at {angle}.",
        ratio = fixed(ratio, 1),
        angle = inclination(pca.components().row(0))
    )
}

fn inclination(direction: &[f64]) -> String {
    format!("{:.0}°", direction[1].atan2(direction[0]).to_degrees().rem_euclid(180.0))
}

fn which_line(random: &mut Rng) -> Option<Sketch> {
    let lean = 22.0 + 10.0 * random.f64();
    let (points, pca) =
        fitted_cloud(if random.bool() { 90.0 - lean } else { 90.0 + lean }, 2.3, random)?;
    let scatter = stages::scatter(&points);
    let lines = [
        (RIGHT, pca.components().row(0).to_vec()),
        ("the last component for the first", pca.components().row(1).to_vec()),
        ("the regression line for PC1", scatter.row(0).to_vec()),
        ("the widest variable for PC1", vec![0.0, 1.0]),
    ];
    for (k, (_, line)) in lines.iter().enumerate() {
        let is_clear = |(_, other): &(_, Vec<f64>)| {
            (CLEAR_ANGLE..180.0 - CLEAR_ANGLE).contains(&degrees_between(line, other))
        };
        if !lines[..k].iter().all(is_clear) {
            return None;
        }
    }
    let names = shuffled(NAMES, random);
    let (mut ends, mut angles) = (Vec::new(), Vec::new());
    for ((_, line), name) in lines.iter().zip(names) {
        let up = line[1].signum();
        ends.push(Point::labelled(up * line[0], up * line[1], name));
        angles.push(format!("{name} is at {}", inclination(line)));
    }
    angles.order();
    let description =
        Text::joined([described(&pca), format!("{}.", angles.join(", ")).into()], " ");
    let series = vec![Series::new("", Mark::Axes, Ink::Guide, ends), dots(&points)];
    let plot = Chart::new("x", "y", Scale::Equal, series)
        .titled("Four lines, at equal scale", description);
    let options =
        lines.iter().zip(names).map(|((source, _), name)| (*source, format!("Line {name}")));
    Some(Sketch::of_named(options).block("plot", plot).words("right", names[0]))
}

fn which_scree(random: &mut Rng) -> Option<Sketch> {
    const RATIOS: [f64; 3] = [1.0, 2.0, 8.0];
    const FIRST_SHARES: [f64; 3] = [0.55, 0.8, 0.98];
    let shape = below(RATIOS.len(), random);
    let (points, pca) = loop {
        let (points, pca) = fitted_cloud(180.0 * random.f64(), RATIOS[shape], random)?;
        if (pca.explained()[0] - FIRST_SHARES[shape]).abs() < 0.02 {
            break (points, pca);
        }
    };
    let (names, mut series) = (shuffled([0, 1, 2], random).map(|k| NAMES[k]), Vec::new());
    let (mut options, mut starts) = (Vec::new(), Vec::new());
    for (k, name) in names.into_iter().enumerate() {
        let first = 100.0 * if k == shape { pca.explained()[0] } else { FIRST_SHARES[k] };
        let ends = [Point::labelled(1.0, first, name), Point::at(2.0, 100.0 - first)];
        series.push(Series::new(
            "",
            Mark::Curve,
            Ink::Data,
            ends.clone().map(|it| Point::at(it.x, it.y)),
        ));
        series.push(Series::new("", Mark::Dots, Ink::Data, ends));
        starts.push(format!("{name} starts at {first:.0}%"));
        let source = match k.cmp(&shape) {
            std::cmp::Ordering::Less => "a cloud taken for rounder than it is",
            std::cmp::Ordering::Equal => RIGHT,
            std::cmp::Ordering::Greater => "a cloud taken for thinner than it is",
        };
        options.push((source, format!("Scree {name}")));
    }
    starts.order();
    series.push(Series::new(
        "",
        Mark::Room,
        Ink::Guide,
        [Point::at(0.8, 0.0), Point::at(2.2, 100.0)],
    ));
    let screes = Chart::new("component", "% of variance", Scale::Counting, series);
    let picture = Chart::new("x", "y", Scale::Equal, vec![dots(&points)]);
    Some(
        Sketch::of_named(options)
            .block("cloud", picture.titled("The points, at equal scale", described(&pca)))
            .block(
                "screes",
                screes.titled("Three scree plots", format!("{}.", starts.join(", ")).into()),
            )
            .math("ratio", fixed((pca.eigenvalues()[0] / pca.eigenvalues()[1]).sqrt(), 1))
            .math("share", Number::percent(pca.explained()[0])),
    )
}

/// Variables that two components show well: a first, and others along, across and against it.
fn four_variables(rows: usize, random: &mut Rng) -> Option<(Matrix<f64>, Pca)> {
    let angles = [0.0, 28.0, 92.0, 190.0].map(f64::to_radians);
    let pulls =
        Matrix::from_fn(4, 2, |j, k| if k == 0 { angles[j].cos() } else { angles[j].sin() });
    let data = following(&pulls, rows, 0.15, random);
    let pca = standardised(&data)?;
    Some((data, pca))
}

/// The correlations of a variable with PC1 and PC2, with each axis either way up.
fn tip(pca: &Pca, j: usize, signs: [f64; 2]) -> [f64; 2] {
    [0, 1].map(|k| signs[k] * pca.correlation(k, j).unwrap_or(0.0))
}

fn signs(random: &mut Rng) -> [f64; 2] {
    [random.bool(), random.bool()].map(|is_kept| if is_kept { 1.0 } else { -1.0 })
}

fn positions(points: &[Point]) -> Text {
    let mut each: Vec<String> = points
        .iter()
        .map(|it| {
            format!("{} is at ({:.1}, {:.1})", it.label.clone().unwrap_or_default(), it.x, it.y)
        })
        .collect_vec();
    each.order();
    format!("{}.", each.join(", ")).into()
}

fn arrows(random: &mut Rng) -> Option<Sketch> {
    const RELATIONS: [(&str, &str, f64); 3] = [
        ("along", "arrows that point the same way", 1.0),
        ("across", "arrows at right angles", 0.0),
        ("against", "arrows that point opposite ways", -1.0),
    ];
    let ((_, pca), names, signs) =
        (four_variables(40, random)?, shuffled(SUBJECTS, random), signs(random));
    let correlations = [1, 2, 3].map(|j| pca.solved[(0, j)]);
    if correlations.iter().zip(RELATIONS).any(|(r, (.., ideal))| (r - ideal).abs() > 0.18) {
        return None;
    }
    let asked = below(RELATIONS.len(), random);
    let arrow =
        |j: usize| Point::labelled(tip(&pca, j, signs)[0], tip(&pca, j, signs)[1], names[j]);
    let tips: Vec<Point> = (0..4).map(arrow).collect_vec();
    let description = positions(&tips);
    let series = vec![Series::new("", Mark::Arrows, Ink::First, tips)];
    let plot =
        Chart::new("PC1", "PC2", Scale::Equal, series).titled("The variables' arrows", description);
    let options =
        [0, 1, 2].map(|k| (if k == asked { RIGHT } else { RELATIONS[k].1 }, names[k + 1]));
    let sketch = Sketch::choosing(options).case(RELATIONS[asked].0).block("plot", plot);
    Some(
        sketch
            .words("variable", names[0])
            .words("right", names[asked + 1])
            .math("r", fixed(correlations[asked], DECIMALS)),
    )
}

fn which_row(random: &mut Rng) -> Option<Sketch> {
    const ROWS: usize = 12;
    /// In standard deviations.
    const CLEAR_LEAD: f64 = 1.2;
    let ((data, pca), signs) = (four_variables(ROWS, random)?, signs(random));
    let (j, subject) = (below(4, random), SUBJECTS[below(SUBJECTS.len(), random)]);
    let (scores, arrow) =
        (pca.scores(&data, 2).by_column(&signs, |score, sign| score * sign), tip(&pca, j, signs));
    let values = pca.analysed(&data).column(j);
    let top = |measure: &dyn Fn(usize) -> f64| {
        (0..ROWS).max_by(|&a, &b| measure(a).total_cmp(&measure(b)))
    };
    let rows = [
        (RIGHT, top(&|i| values[i])?),
        ("the wrong end of an arrow", top(&|i| -values[i])?),
        ("distance in any direction", top(&|i| dot(scores.row(i), &[arrow[1], -arrow[0]]).abs())?),
    ];
    let along = |i: usize| dot(scores.row(i), &arrow) / length(&arrow);
    let (best, aside) = (rows[0].1, rows[2].1);
    if aside == rows[1].1
        || (along(best) - along(aside)).min(values[best] - values[aside]) < CLEAR_LEAD
    {
        return None;
    }
    let names = shuffled([0, 1, 2], random).map(|k| NAMES[k]);
    let mut named: Vec<Point> = Vec::new();
    for ((_, i), name) in rows.iter().zip(names) {
        named.push(Point::labelled(scores[(*i, 0)], scores[(*i, 1)], name));
    }
    let end = Point::labelled(arrow[0], arrow[1], subject);
    let description = positions(&[&named[..], std::slice::from_ref(&end)].concat());
    let series = vec![
        Series::new("", Mark::Arrows, Ink::First, [end]),
        Series::new("", Mark::Dots, Ink::Data, named),
    ];
    let plot =
        Chart::new("PC1", "PC2", Scale::Equal, series).titled("Part of a biplot", description);
    let options =
        rows.iter().zip(names).map(|((source, _), name)| (*source, format!("Student {name}")));
    Some(
        Sketch::of_named(options)
            .block("plot", plot)
            .words("variable", subject)
            .words("right", names[0]),
    )
}
