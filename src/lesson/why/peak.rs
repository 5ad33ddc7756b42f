//! The best line is an eigenvector: in numbers, by argument, and what follows for the scores.

use crate::document::math::{column, grid, side_by_side, sum, symbol, tuple, word};
use crate::document::plot::{Chart, Ink, Mark, Point, Scale, Series};
use crate::document::{
    Block, Entry, Math, Number, Plot, Step, Table, Text, Tone, blocks, entries, text,
};
use crate::lesson::line::{Direction, TRIALS, distance, variance};
use crate::linalg::vector::{dot, length};
use crate::working::numpy::CodeCell;
use crate::working::steps::code;
use crate::working::study::Study;
use crate::working::typeset::{indexed, percent, product, short};

/// A length below this share of its neighbours is zero.
const ROUND_OFF: f64 = 1e-12;

pub fn in_numbers(study: &Study) -> Step {
    let (c, best, first) = (&study.pca.solved, Direction::best(study), study.eigenvalues[0]);
    let aim = text!(
        "What is special about the best line? To work out uᵀCu we first multiply u by C, which \
         gives a new arrow Cu. Compare the way it points with the way that u points:"
    );
    let row = |line: Direction| {
        let image = c.apply(&line.u);
        let lean = dot(&image, &line.across().u).atan2(dot(&image, &line.u)).to_degrees();
        let is_zero = length(&image) <= ROUND_OFF * first;
        let pointing = Number::degrees(line.degrees() + if is_zero { 0.0 } else { lean });
        let image = tuple(image.into_iter().map(|entry| variance(entry, study)));
        entries![line.direction(), variance(line.kept(study), study), image, line.angle(), pointing]
    };
    let headings = ["u", "Kept", "Cu", "Angle of u", "Angle of Cu"];
    let table = Table::new(headings, with_best_and_worst(study).into_iter().map(row));
    let reading = if study.pca.eigen.is_tied(0) {
        text!("These points spread equally in all directions, so every line is a best line:")
    } else {
        text!(
            "Usually Cu leans away from u, towards the nearer end of the best line. Only two lines \
             have no lean: the best, at {}, and the worst. There C does not turn u at all, but \
             only stretches it:",
            best.angle()
        )
    };
    let written = || column(best.u.iter().map(|&entry| short(entry, 1.0)));
    let stretched = (grid(2, 2, |i, j| variance(c[(i, j)], study).into()) * written())
        .equals(column(c.apply(&best.u).into_iter().map(|entry| variance(entry, study))))
        .equals(Math::from(variance(first, study)).dot(written()));
    let naming = text!(
        "A direction with Cu = λu is an **eigenvector** of C, and the stretch λ (lambda) is its \
         **eigenvalue**. Each of these lines keeps exactly its λ, because uᵀCu is then λ times \
         uᵀu, and uᵀu = a² + b² = 1."
    );
    let code = ["lam, U = np.linalg.eigh(C)  # smallest first", "lam, U = lam[::-1], U[:, ::-1]"];
    let code = CodeCell::new(study.style, &code)
        .then(&code::SIGN_RULE)
        .then(&["u1, u2 = U.T", "stretched = C @ u1"])
        .gives_list("lam", &study.eigenvalues)
        .gives_list("stretched", &c.apply(&best.u));
    Step::new("What happens at the peak", blocks![aim, table])
        .then(blocks![reading, stretched, naming])
        .then(code)
}

/// The trial lines in order of angle, with the two eigenvectors among them.
fn with_best_and_worst(study: &Study) -> Vec<Direction> {
    let upwards = |k: usize| {
        let line = Direction::along(study.pca.eigen.vector(k));
        if line.u[1] < 0.0 { line.across().across() } else { line }
    };
    let mut lines = [&TRIALS[..], &[upwards(0), upwards(1)]].concat();
    lines.sort_by(|a, b| a.degrees().total_cmp(&b.degrees()));
    lines.dedup_by(|a, b| dot(&a.u, &b.across().u).abs() < ROUND_OFF);
    lines
}

pub fn the_argument(study: &Study) -> Step {
    let (c, s) = (|| symbol("c"), || symbol("s"));
    let (u, lambda) = (|k| indexed("u", k), |k| indexed("λ", k));
    let idea = text!(
        "Must the best line be an eigenvector, whatever the data? Yes, and here is the idea: **if \
         Cu leant to one side of u, a small nudge to that side would keep more.** So the best line \
         can have no lean."
    );
    let setting = text!(
        "To see it, take new axes: the best direction u₁, and u₂ at right angles to it. Any \
         direction is then u = cu₁ + su₂, where s says how far it strays from u₁, and c² + s² = 1. \
         Multiply out what it keeps:"
    );
    let expanded = product("uᵀ C u").equals(
        c().squared().dot(product("u₁ᵀ C u₁"))
            + product("c s").dot(product("u₁ᵀ C u₂") + product("u₂ᵀ C u₁"))
            + s().squared().dot(product("u₂ᵀ C u₂")),
    );
    let naming = text!(
        "Write λ₁ and λ₂ for what u₁ and u₂ keep. The number u₂ᵀCu₁ is worked out like a score, \
         and says how far the arrow Cu₁ sticks out along u₂. Call it the **lean**. Written out, \
         u₁ᵀCu₂ is a sum of the same four products, because C₁₂ stands in both corners of C. So it \
         is the lean too. Put c² = 1 − s², and:"
    );
    let cost = || s().squared() * (lambda(0) - lambda(1));
    let tidied =
        word("kept").equals(lambda(0) + (Math::from(2) * c() * s()).dot(word("lean")) - cost());
    let nudge = text!(
        "A nudge means a tiny s, with c close to 1. Give s the sign of the lean, and the middle \
         term is a gain. Now make s ten times smaller. The gain shrinks ten times, but the last \
         term shrinks a hundred times. So a small enough nudge would beat the best line, unless \
         the lean is 0."
    );
    let no_lean = text!(
        "With no lean, Cu₁ has no part along u₂, so it lies along u₁. And u₁ᵀCu₂ is 0 with it, so \
         Cu₂ lies along u₂. Both are eigenvectors, and every other line keeps something between \
         their eigenvalues:"
    );
    let stretches = side_by_side([0, 1].map(|k| (symbol("C") * u(k)).equals(lambda(k) * u(k))));
    let [first, second] = [0, 1].map(|k| study.eigenvalues[k]);
    let between = word("kept").equals(lambda(0) - cost()).equals(
        Math::from(variance(first, study))
            - Math::from(variance(first - second, study)) * s().squared(),
    );
    let moral = text!(
        "So **the best direction is the eigenvector of C with the largest eigenvalue**. It keeps \
         λ₁ and loses λ₂. There is no need to try lines: solve Cu = λu, as the next lesson does by \
         hand."
    );
    let code = CodeCell::new(study.style, &["lean = u2 @ C @ u1"]).beside(first).gives("lean", 0.0);
    Step::new("Why it must be an eigenvector", blocks![idea, setting, expanded])
        .then(blocks![naming, tidied, nudge, no_lean, stretches, between, moral])
        .then(code)
}

pub fn uncorrelated_scores(study: &Study) -> Step {
    let lines = [0, 1].map(|k| Direction::along(study.pca.eigen.vector(k)));
    let [first, second] = lines.map(|line| line.scores(study));
    let components = text!(
        "The two eigenvectors are the **principal components**, PC1 and PC2. What do the students \
         look like on these axes? Write y₁ for the scores on PC1, and y₂ for those on PC2."
    );
    let directions = side_by_side([0, 1].map(|k| indexed("u", k).equals(lines[k].direction())));
    let row = |i: usize| {
        let both = variance(first[i] * second[i], study);
        entries![
            study.table.row_name(i),
            distance(first[i], study),
            distance(second[i], study),
            both
        ]
    };
    let total = vec![
        "Sum".into(),
        "".into(),
        "".into(),
        Entry::from(variance(dot(&first, &second), study)),
    ];
    let table =
        Table::new(["Student", "y₁", "y₂", "y₁y₂"], (0..study.rows()).map(row).chain([total]));
    let cancelling = text!(
        "The products cancel, and they must. On these axes, step 4's formula says that a line \
         keeps c²λ₁ + 2cs · covariance + s²λ₂. Step 6 found c²λ₁ + 2cs · lean + s²λ₂. So the \
         covariance of the scores is the lean, which is 0. The tests had a covariance of {}, but \
         the scores are **uncorrelated**: on the whole, y₂ neither rises nor falls with y₁.",
        variance(study.pca.solved[(0, 1)], study)
    );
    let answer = text!("So report y₁. {} Its share of the total variance is:", meaning(study));
    let values = || study.eigenvalues.iter().map(|&value| Math::from(variance(value, study)));
    let share = (indexed("λ", 0) / (indexed("λ", 0) + indexed("λ", 1)))
        .equals(Math::from(variance(study.eigenvalues[0], study)) / sum(values()))
        .equals(percent(study.shares()[0]));
    let code = ["Y = Z @ U", "covariance = Y.T @ Y / (n - 1)", "share = lam[0] / lam.sum()"];
    let code = CodeCell::new(study.style, &code)
        .gives_list("Y[:, 0]", &first)
        .gives_entries("covariance", (2, 2), |i, j| if i == j { study.eigenvalues[i] } else { 0.0 })
        .gives("share", study.shares()[0]);
    let tie = study.pca.eigen.is_tied(0).then(|| {
        Block::Verdict(Tone::Note, text!("The eigenvalues are equal, so any two axes would do."))
    });
    Step::new("The scores are uncorrelated", blocks![components, directions, table])
        .then(blocks![cancelling, turned_points(study, &first, &second), answer, share])
        .then(tie)
        .then(code)
}

/// What the first score measures, which depends on the signs in u₁.
fn meaning(study: &Study) -> Text {
    /// An entry smaller than this share of the vector hardly counts.
    const SLIGHT: f64 = 0.1;
    let u = study.pca.eigen.vector(0);
    match (0..2).find(|&j| u[j].abs() < SLIGHT * length(u)) {
        Some(slight) => text!("It is little more than the mark in {}.", study.name(1 - slight)),
        None if u[0] * u[1] > 0.0 => {
            text!("It rises with both marks, so it measures how well a student did overall.")
        }
        None => {
            text!("It sets one mark against the other, so it shows which test suits a student.")
        }
    }
}

fn turned_points(study: &Study, first: &[f64], second: &[f64]) -> Plot {
    let point = |i: usize| Point::labelled(first[i], second[i], study.table.row_name(i));
    let points = Series::new("", Mark::Dots, Ink::Data, (0..study.rows()).map(point));
    let description =
        text!("The same points, with the best line laid flat. They have no slope left.");
    Chart::new("y₁", "y₂", Scale::Equal, vec![points])
        .titled("On the new axes, the points have no slope", description)
}
