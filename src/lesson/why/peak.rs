//! The best line is an eigenvector: in numbers, by argument, and what follows for the scores.

use super::line::{Line, distance, variance};
use crate::document::math::{column, grid, side_by_side, sum, symbol, tuple, word};
use crate::document::plot::{Chart, Ink, Mark, Point, Scale, Series};
use crate::document::{
    Block, Entry, Math, Number, Plot, Step, Table, Text, Tone, blocks, entries, text,
};
use crate::linalg::vector::{dot, length};
use crate::working::notation::{indexed, percent, product, short};
use crate::working::numpy::Cell;
use crate::working::steps::code;
use crate::working::study::Study;

/// The lines that are shown beside the best one, by their angle from it.
const TURNS: [f64; 5] = [-30.0, -10.0, 0.0, 10.0, 30.0];

pub fn in_numbers(study: &Study) -> Step {
    let (c, best, first) = (&study.pca.solved, Line::best(study), study.eigenvalues[0]);
    let aim = text!(
        "The last picture has its peak at {}. What is special there? To work out uᵀCu we first \
         multiply u by C, which gives a new arrow Cu. Compare its direction with that of u, on \
         both sides of the peak:",
        best.angle()
    );
    let row = |turn: f64| {
        let degrees = best.degrees() + turn;
        let line = Line::at(degrees);
        let image = c.apply(&line.u);
        let lean = dot(&image, &line.across().u).atan2(dot(&image, &line.u)).to_degrees();
        let image = tuple(image.into_iter().map(|entry| variance(entry, study)));
        let [angle, pointing] = [degrees, degrees + lean].map(Number::degrees);
        entries![angle, variance(line.kept(study), study), image, pointing]
    };
    let table = Table::new(["Angle of u", "Kept", "Cu", "Angle of Cu"], TURNS.map(row));
    let reading = if is_tied(study) {
        text!("These points spread equally in all directions, so every line is a best line:")
    } else {
        text!(
            "Away from the peak, C turns u towards the peak. At the peak, C does not turn u at \
             all. It only stretches it:"
        )
    };
    let u = || column(best.u.map(|entry| short(entry, 1.0)));
    let image = column(c.apply(&best.u).into_iter().map(|entry| variance(entry, study)));
    let stretched = product("C u")
        .equals(grid(2, 2, |i, j| variance(c[(i, j)], study).into()) * u())
        .equals(image)
        .equals(Math::from(variance(first, study)).dot(u()));
    let naming = text!(
        "A direction with Cu = λu is an **eigenvector** of C, and the stretch λ (lambda) is its \
         **eigenvalue**. Here λ = {}, which is just what the line keeps. Is this luck?",
        variance(first, study)
    );
    let code = ["lam, U = np.linalg.eigh(C)  # smallest first", "lam, U = lam[::-1], U[:, ::-1]"];
    let code = Cell::new(study.manner, &code)
        .then(&code::SIGN_RULE)
        .then(&["u1, u2 = U.T", "stretched = C @ u1"])
        .gives_list("lam", &study.eigenvalues)
        .gives_list("stretched", &c.apply(&best.u));
    Step::new("What happens at the peak", blocks![aim, table, reading, stretched, naming])
        .then(code)
}

fn is_tied(study: &Study) -> bool {
    study.pca.eigen.tied_with(0).len() > 1
}

pub fn the_argument(study: &Study) -> Step {
    let theta = || symbol("θ");
    let of_theta = |name: &str| word(name) * theta();
    let squared = |name: &str| word(name).squared() * theta();
    let (u, lambda) = (|k| indexed("u", k), |k| indexed("λ", k));

    let setting = text!(
        "It is not luck. Call the best direction u₁, and let u₂ be at right angles to it, also of \
         length 1. Turn u₁ towards u₂ by an angle θ (theta), and multiply out what the new line \
         keeps. C is the same on both sides of its diagonal, so the two mixed terms are equal."
    );
    let turned = symbol("u").equals(of_theta("cos").dot(u(0)) + of_theta("sin").dot(u(1)));
    let expanded = product("uᵀ C u").equals(
        squared("cos").dot(product("u₁ᵀ C u₁"))
            + (Math::from(2) * of_theta("cos") * of_theta("sin")).dot(product("u₂ᵀ C u₁"))
            + squared("sin").dot(product("u₂ᵀ C u₂")),
    );
    let sin = 1_f64.to_radians().sin();
    let small_turn = text!(
        "Make θ tiny. Then sin θ is small, but sin² θ is far smaller: at 1° they are {} and {}. \
         Since cos² θ = 1 − sin² θ, the first and last terms hardly move, and the middle term \
         decides. It changes sign with θ. So unless it is 0, turning one way or the other would \
         keep more than the best line does, which is impossible:",
        sin,
        sin * sin
    );
    let no_part = text!(
        "This number is the position of the arrow Cu₁ along u₂, found as we found scores. It is 0, \
         so Cu₁ lies wholly along u₁. The other mixed term, u₁ᵀCu₂, is 0 too, so Cu₂ lies along \
         u₂. Both are eigenvectors, and since uᵀu = 1, each keeps its own eigenvalue:"
    );
    let pair = |k: usize, kept: &str| {
        (symbol("C") * u(k))
            .equals(lambda(k) * u(k))
            .gives(product(kept).equals(lambda(k)).equals(variance(study.eigenvalues[k], study)))
    };
    let mixture = text!(
        "Put those into the formula. Every line keeps a blend of the two eigenvalues, and a blend \
         cannot beat the larger one:"
    );
    let blend = product("uᵀ C u")
        .equals(lambda(0) * squared("cos") + lambda(1) * squared("sin"))
        .at_most(lambda(0));
    let moral = text!(
        "So **the best direction is the eigenvector of C with the largest eigenvalue**. It keeps \
         λ₁ and loses λ₂. There is no need to try lines: solve Cu = λu, as the next lesson does by \
         hand."
    );
    let code = Cell::new(study.manner, &["mixed = u2 @ C @ u1"])
        .beside(study.eigenvalues[0])
        .gives("mixed", 0.0);
    Step::new("Why it must be an eigenvector", blocks![setting, turned, expanded])
        .then(blocks![small_turn, product("u₂ᵀ C u₁").equals(0)])
        .then(blocks![no_part, pair(0, "u₁ᵀ C u₁"), pair(1, "u₂ᵀ C u₂"), mixture, blend, moral])
        .then(code)
}

pub fn uncorrelated_scores(study: &Study) -> Step {
    let lines = [0, 1].map(|k| Line::along(study.pca.eigen.vector(k)));
    let [first, second] = lines.map(|line| line.scores(study));
    let components = text!(
        "The two eigenvectors are the **principal components**, PC1 and PC2. Use them as new axes, \
         and give each student a score on each: y₁ along u₁ and y₂ along u₂."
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
        "The products cancel, and they must. Average y₁y₂ as step 4 averaged y², and you get \
         u₂ᵀCu₁, the term that had to be 0. The tests had a covariance of {}, but the scores have \
         none. They are **uncorrelated**: y₂ does not repeat any of the trend in y₁.",
        variance(study.pca.solved[(0, 1)], study)
    );
    let answer = text!("So report y₁. {} Its share of the total variance is:", meaning(study));
    let values = || study.eigenvalues.iter().map(|&value| Math::from(variance(value, study)));
    let share = (indexed("λ", 0) / (indexed("λ", 0) + indexed("λ", 1)))
        .equals(Math::from(variance(study.eigenvalues[0], study)) / sum(values()))
        .equals(percent(study.shares()[0]));
    let code = ["Y = Z @ U", "covariance = Y.T @ Y / (n - 1)", "share = lam[0] / lam.sum()"];
    let code = Cell::new(study.manner, &code)
        .gives_list("Y[:, 0]", &first)
        .gives_entries("covariance", (2, 2), |i, j| if i == j { study.eigenvalues[i] } else { 0.0 })
        .gives("share", study.shares()[0]);
    let tie = is_tied(study).then(|| {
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
