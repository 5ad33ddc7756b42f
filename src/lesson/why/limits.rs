//! What PCA is for, and three kinds of data that defeat it.

use crate::document::plot::{Chart, Ink, Mark, Point, Scale, Series};
use crate::document::{Block, Number, Step, blocks, text};
use crate::error::Result;
use crate::lesson::line::Direction;
use crate::lesson::outline::heading;
use crate::linalg::Matrix;
use crate::linalg::vector::degrees_between;
use crate::working::WorkingStyle;
use crate::working::numpy::{CodeCell, literal};
use crate::working::problem::Analysis;
use crate::working::study::Study;
use crate::working::typeset::percent;

/// What a slip of the finger adds to one mark.
const TYPING_ERROR: f64 = 50.0;

pub fn uses() -> Step {
    let general = text!(
        "With a hundred columns, C is 100 × 100 and u can be nudged in many directions. The best u \
         can lean in none of them, so it is still an eigenvector. Each later component keeps as \
         much as it can of what is left, at right angles to those before it. The recipe is the \
         same:"
    );
    let recipe = vec![
        text!("**Centre** the columns, and decide whether to standardise them."),
        text!("Work out the **covariance matrix** C."),
        text!("Find its **eigenvectors**, and sort them by eigenvalue, largest first."),
        text!("Report the **scores** on the first few: often, enough to keep 90% of the variance."),
    ];
    let benefit = text!(
        "When many columns move together, a few scores can stand in for them all, which lets you:"
    );
    let uses = vec![
        text!("**See** a wide table, by plotting each row's first two scores."),
        text!("**Compress** it, by storing a few scores for each row."),
        text!("**Clean** it, when the small components are mostly errors of measurement."),
        text!("**Predict** from a few uncorrelated scores, in place of many overlapping columns."),
    ];
    Step::new("What PCA is for", blocks![general, Block::List(recipe), benefit, Block::List(uses)])
}

pub fn failures(study: &Study) -> Result<Step> {
    let lead = text!(
        "PCA looks only for straight lines, measures with squares, and takes large variance to be \
         what matters. Each of those can let you down."
    );
    Ok(Step::new("Where PCA fails", blocks![lead])
        .then(curve(study.style)?)
        .then(outlier(study)?)
        .then(classes(study.style)?))
}

fn dots(name: &str, ink: Ink, table: &Matrix<f64>) -> Series {
    Series::new(name, Mark::Dots, ink, table.each_row().map(|row| Point::at(row[0], row[1])))
}

fn axis(name: &str, ink: Ink, analysis: &Analysis) -> Series {
    let u = analysis.pca.eigen.vector(0);
    Series::new(name, Mark::Axes, ink, [Point::at(u[0], u[1])])
}

fn centred(analysis: &Analysis) -> Matrix<f64> {
    analysis.pca.analysed(&analysis.table.data)
}

fn curve(style: WorkingStyle) -> Result<Vec<Block>> {
    let on_curve = |i: usize, j: usize| {
        let x = i as f64 - 6.0;
        [x, x * x / 4.0][j]
    };
    let bowl = Analysis::plain(Matrix::from_fn(13, 2, on_curve))?;
    let share = bowl.pca.explained()[0];
    let words = text!(
        "One number, the position along the curve, would place each of these points exactly. But \
         no straight line can follow a bend, and the best one keeps only {}.",
        percent(share)
    );
    let series = vec![axis("PC1", Ink::First, &bowl), dots("data", Ink::Data, &centred(&bowl))];
    let picture = Chart::new("z₁", "z₂", Scale::Equal, series).titled(
        "No line follows a curve",
        text!("Points in the shape of a bowl, with the best line cutting straight across it."),
    );
    let code = ["x = np.arange(-6, 7)", "share = first_share(np.column_stack([x, x**2 / 4]))"];
    let mut part = blocks![heading("Curves"), words, picture];
    part.extend(CodeCell::new(style, &code).gives("share", share));
    Ok(part)
}

fn outlier(study: &Study) -> Result<Vec<Block>> {
    let mut marks = study.table.data.clone();
    marks[(0, 1)] += TYPING_ERROR;
    let (mistyped, spoilt) = (marks[(0, 1)], Analysis::plain(marks)?);
    let (before, after) = (Direction::best(study), Direction::along(spoilt.pca.eigen.vector(0)));
    let turn = degrees_between(&before.u, &after.u);
    let words = text!(
        "A point ten times as far away counts a hundred times as much. Mistype student {student}'s \
         {mark} in {test} as {mistyped}, and that one mark turns the best line by {angle}. Plot \
         your data before you trust its components.",
        student = study.table.row_name(0),
        mark = study.datum(0, 1),
        test = study.name(1),
        mistyped = Number::given(mistyped),
        angle = Number::degrees(turn)
    );
    let (points, true_line) = (centred(&spoilt), Point::at(before.u[0], before.u[1]));
    let series = vec![
        Series::new("PC1 before", Mark::Axes, Ink::Second, [true_line]),
        axis("PC1 after", Ink::First, &spoilt),
        dots("data", Ink::Data, &points.slice_rows(1..points.rows())),
        dots("mistyped", Ink::Wrong, &points.slice_rows(0..1)),
    ];
    let picture = Chart::new("z₁", "z₂", Scale::Equal, series).titled(
        "One mistyped mark turns the line",
        text!(
            "The best line ran at {before}, and now runs at {after}.",
            before = before.angle(),
            after = after.angle()
        ),
    );
    let code = [
        "typed = X.copy()",
        &format!("typed[0, 1] = {}", literal(mistyped)),
        "after = np.linalg.eigh(np.cov(typed.T))[1][:, -1]",
        "turn = np.degrees(np.arccos(abs(after @ u1)))",
    ];
    let mut part = blocks![heading("Outliers"), words, picture];
    part.extend(CodeCell::new(study.style, &code).gives("turn", turn));
    Ok(part)
}

fn classes(style: WorkingStyle) -> Result<Vec<Block>> {
    const EACH: usize = 7;
    let in_rows = |i: usize, j: usize| [2.0 * (i % EACH) as f64, 2.0 * (i / EACH) as f64][j];
    let both = Analysis::plain(Matrix::from_fn(2 * EACH, 2, in_rows))?;
    let (points, share) = (centred(&both), both.pca.explained()[0]);
    let words = text!(
        "Suppose that you want to tell two groups apart. Here PC1 keeps {} of the variance, yet \
         both groups get the very same scores on it. All that separates them is in PC2, which we \
         would have dropped. PCA is never told the groups, so it cannot know.",
        percent(share)
    );
    let series = vec![
        axis("PC1", Ink::First, &both),
        dots("one group", Ink::Group(0), &points.slice_rows(0..EACH)),
        dots("the other", Ink::Group(2), &points.slice_rows(EACH..2 * EACH)),
    ];
    let picture = Chart::new("z₁", "z₂", Scale::Equal, series).titled(
        "The best line cannot tell the groups apart",
        text!("Two long rows of points, one above the other, with the best line between them."),
    );
    let code = [
        "groups = [(a, b) for b in (0, 2) for a in range(0, 14, 2)]",
        "share = first_share(np.array(groups))",
    ];
    let mut part =
        blocks![heading("Groups that differ where the variance is small"), words, picture];
    part.extend(CodeCell::new(style, &code).gives("share", share));
    Ok(part)
}
