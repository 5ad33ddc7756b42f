//! The SVD of a small table, its link with C, and why it is the more accurate route.

use crate::document::math::{column, grid, root, side_by_side, sum, symbol, tuple, word};
use crate::document::{Math, Step, Table, blocks, entries, text};
use crate::lesson::line::{Direction, TRIALS};
use crate::linalg::vector::dot;
use crate::linalg::{Matrix, Svd, jacobi};
use crate::pca::stages;
use crate::working::WorkingStyle;
use crate::working::numpy::CodeCell;
use crate::working::steps::code;
use crate::working::study::Study;
use crate::working::typeset::{component, indexed, product, short};

/// How far the points of the accuracy trial lie from a line.
const THICKNESSES: [f64; 3] = [1e-3, 1e-7, 1e-9];

fn number(value: f64, svd: &Svd) -> Math {
    short(value, svd.values[0]).into()
}

fn written(matrix: &Matrix<f64>, svd: &Svd) -> Math {
    grid(matrix.rows(), matrix.columns(), |i, j| number(matrix[(i, j)], svd))
}

pub fn a_sum_of_layers(study: &Study, svd: &Svd) -> Step {
    let z = study.z();
    let direction = |k: usize| tuple(svd.right.row(k).iter().map(|&entry| number(entry, svd)));
    let scores = |k: usize| svd.scores.row(k).iter().map(|&score| number(score, svd));
    let recall = text!(
        "Can a table be taken apart into simpler tables? Recall the marks of `lesson why`: n = {n} \
         students and p = {p} tests. Z holds the centred marks, u₁ and u₂ are the principal \
         components, and y₁ and y₂ list the scores on them.",
        n = study.rows(),
        p = study.variables()
    );
    let known = side_by_side(
        [symbol("Z").equals(written(&z, svd))]
            .into_iter()
            .chain([0, 1].map(|k| indexed("y", k).equals(column(scores(k))))),
    );
    let directions = side_by_side([0, 1].map(|k| indexed("u", k).equals(direction(k))));
    let layering = text!(
        "Each student's row is their first score times u₁, plus their second score times u₂. For \
         all the rows at once, that is a column times a row, twice over:"
    );
    let layers = symbol("Z")
        .equals(product("y₁ u₁ᵀ") + product("y₂ u₂ᵀ"))
        .equals(written(&svd.layer(0), svd) + written(&svd.layer(1), svd));
    let naming = text!(
        "Call each of these tables a **layer**. In a layer, every row is a multiple of the same \
         row. The first is the points moved onto the best line, and the second is what that missed."
    );
    let code = code::table(study).then(&["Z = X - X.mean(axis=0)"]).gives_matrix("Z", &z);
    Step::new("A table is a sum of layers", blocks![recall, known, directions])
        .then(code)
        .then(blocks![layering, layers, naming])
}

pub fn the_decomposition(study: &Study, svd: &Svd) -> Step {
    let sizing = text!(
        "How big is each layer? Measure a table as we measure a vector: add the squares of all its \
         entries, and take the square root. The squares in u add up to 1, so a layer is exactly as \
         big as its column y. This size is its **singular value** σ (sigma):"
    );
    let size = |k: usize| {
        let squares = sum(svd.scores.row(k).iter().map(|&score| number(score, svd).squared()));
        indexed("σ", k)
            .equals(root(squares))
            .equals(root(number(svd.values[k].powi(2), svd)))
            .equals(number(svd.values[k], svd))
    };
    let z = study.z();
    let adding = text!(
        "The squares of all the entries of Z add up to {}, which is σ₁² + σ₂². That is kept + lost \
         = total again, so each layer's share of the variance is its share of the σ².",
        number(dot(z.cells(), z.cells()), svd)
    );
    let splitting = text!(
        "Divide y by σ to get a column w of size 1. A layer is then a number σ, a pattern w over \
         the students, and a pattern u over the tests. With the largest σ first, put the w in the \
         columns of W, the σ on the diagonal of a matrix Σ (capital sigma), and the u in the \
         columns of U:"
    );
    // Centred scores add up to 0, so a constant column is at right angles to them.
    let is_flat = study.rank() < 2;
    let constant = vec![(study.rows() as f64).sqrt().recip(); study.rows()];
    let left = [svd.left(0), if is_flat { constant } else { svd.left(1) }];
    let free = is_flat.then(|| {
        text!("These points lie on a line, so σ₂ is 0, and any w₂ at right angles to w₁ will do.")
    });
    let diagonal = |i: usize, j: usize| number(if i == j { svd.values[i] } else { 0.0 }, svd);
    let general =
        symbol("Z").equals(product("σ₁ w₁ u₁ᵀ") + product("σ₂ w₂ u₂ᵀ")).equals(product("W Σ Uᵀ"));
    let factors = product("W Σ Uᵀ").equals(
        grid(study.rows(), 2, |i, k| number(left[k][i], svd))
            * grid(2, 2, diagonal)
            * written(&svd.right, svd),
    );
    let naming = text!(
        "This is the **singular value decomposition**. What makes it special is that the u are at \
         right angles, and so are the w. For two columns of any length, **at right angles** means \
         that the products of their matching entries add up to 0."
    );
    let letters = text!(
        "Mind the letters. Most books write UΣVᵀ. Their U is our W, whose columns are the **left \
         singular vectors**, and their V is our U. A program may also reverse the signs of a w and \
         its u together, which leaves the layer as it was."
    );
    let code = ["W, sigma, Ut = np.linalg.svd(Z, full_matrices=False)", "U = Ut.T"];
    let code = CodeCell::new(study.style, &code)
        .then(&code::SIGN_RULE)
        .then(&["Y = Z @ U", "W = Y / sigma"])
        .gives_list("sigma", &svd.values)
        .gives_matrix("U", &svd.right.transpose())
        .gives_list("W[:, 0]", &left[0]);
    Step::new("The singular value decomposition", blocks![sizing, size(0), size(1), adding])
        .then(blocks![splitting, general, factors])
        .then(free)
        .then([naming, letters])
        .then(code)
}

pub fn the_same_components(study: &Study, svd: &Svd) -> Step {
    let aim = text!(
        "We built that from PCA. Can it be found from Z alone? Choose any two axes at right \
         angles, and work out both columns of scores. Then turn the axes until those columns are \
         at right angles too:"
    );
    let turned = |line: &Direction| {
        let (first, second) = (line.scores(study), line.across().scores(study));
        entries![line.direction(), line.across().direction(), number(dot(&first, &second), svd)]
    };
    let quarter_turn = TRIALS.iter().filter(|line| line.u[0] >= 0.0);
    let turns = Table::new(["First axis", "Second axis", "Sum of y₁y₂"], quarter_turn.map(turned));
    let success = text!(
        "A quarter turn reverses the sum's sign, so it must pass through 0 on the way. With more \
         columns, a program turns them two at a time, as in `lesson jacobi`. It works on the table \
         itself, and takes each sum afresh from the turned columns, so it never builds C."
    );
    let reason = text!(
        "Yet these axes are the eigenvectors of C. For any two axes u₁ and u₂, the sum divided by \
         n − 1 is the covariance of their scores, u₂ᵀCu₁. That measures how far C turns u₁ towards \
         u₂, so it is 0 for every pair of axes only if they are eigenvectors. And σ² is the sum of \
         the squared scores, so dividing it by n − 1 gives their variance, λ:"
    );
    let both = side_by_side([
        (word("sum of") * product("y₁ y₂")).equals((symbol("n") - 1).dot(product("u₂ᵀ C u₁"))),
        symbol("λ").equals(symbol("σ").squared() / (symbol("n") - 1)),
    ]);
    let trial = text!("Run each route separately, and they agree:");
    let variances: Vec<f64> =
        svd.values.iter().map(|value| value * value / (study.rows() - 1) as f64).collect();
    let row = |k: usize| {
        let [from_svd, from_c] = [&svd.right, &study.pca.eigen.vectors]
            .map(|vectors| tuple(vectors.row(k).iter().map(|&entry| number(entry, svd))));
        let [sigma, variance] = [svd.values[k], variances[k]].map(|value| number(value, svd));
        entries![component(k), sigma, variance, from_svd, study.eigenvalues[k], from_c]
    };
    let table =
        Table::new(["", "σ", "σ²/(n − 1)", "u by SVD", "λ of C", "u by C"], [0, 1].map(row));
    let code = ["by_svd = sigma**2 / (n - 1)", "by_C = np.linalg.eigvalsh(np.cov(X.T))[::-1]"];
    let code = CodeCell::new(study.style, &code)
        .gives_list("by_svd", &variances)
        .gives_list("by_C", &study.eigenvalues);
    Step::new("The same components", blocks![aim, turns, success, reason, both, trial, table])
        .then(code)
}

/// Four points along the diagonal, two of them off it by `thickness`. σ₂ is twice that.
fn thin_table(thickness: f64) -> Matrix<f64> {
    Matrix::from([[1.0, 1.0], [-1.0, -1.0], [thickness, -thickness], [-thickness, thickness]])
}

pub fn why_libraries_use_it(style: WorkingStyle) -> Step {
    let aim = text!(
        "If the answers agree, why prefer a route? Because a computer keeps only about 16 digits, \
         and C, which is ZᵀZ/(n − 1), squares the data. These four points would lie on the line at \
         45° but for a tiny amount ε (epsilon). Two of them miss it by ε√2, so σ₂ is exactly 2ε."
    );
    let (e, one) = (|| symbol("ε"), || Math::from(1));
    let points = Math::Grid(vec![
        vec![one(), one()],
        vec![-one(), -one()],
        vec![e(), -e()],
        vec![-e(), e()],
    ]);
    let twice = || Math::from(2) * e().squared();
    let entry = |i, j| if i == j { Math::from(2) + twice() } else { Math::from(2) - twice() };
    let example =
        side_by_side([symbol("Z").equals(points), product("Zᵀ Z").equals(grid(2, 2, entry))]);
    let trial = text!(
        "On a four-digit calculator with ε = 0.01, all four entries would come out as 2.000, and \
         the second component would be gone. A computer does the same once ε is small enough. Here \
         is σ₂ by each route:"
    );
    let by_svd = |thickness: f64| Svd::of(&thin_table(thickness)).values[1];
    let by_c = |thickness: f64| {
        jacobi(&stages::scatter(&thin_table(thickness))).eigen.values[1].max(0.0).sqrt()
    };
    let row =
        |thickness: f64| entries![thickness, 2.0 * thickness, by_svd(thickness), by_c(thickness)];
    let table = Table::new(["ε", "True σ₂", "By SVD", "By ZᵀZ"], THICKNESSES.map(row));
    let practice = text!(
        "That matters when you go on to divide by a small σ, or need to know whether columns \
         repeat each other exactly. Memory is a second reason. For 100 photographs of a million \
         pixels each, C has a million million entries, while the layers take about as much room as \
         the table."
    );
    let balance = text!(
        "So a general-purpose routine, such as `prcomp` in the language R, uses the SVD. But C is \
         quicker when rows far outnumber columns, and gives the large components just as well."
    );
    let thinnest = THICKNESSES[THICKNESSES.len() - 1];
    let code = [
        &format!("e = {thinnest:e}"),
        "thin = np.array([[1, 1], [-1, -1], [e, -e], [-e, e]])",
        "by_svd = np.linalg.svd(thin)[1][1]",
        "stored = thin.T @ thin  # no trace of e is left",
    ];
    let code = CodeCell::new(style, &code)
        .gives("by_svd", by_svd(thinnest))
        .gives_matrix("stored", &stages::scatter(&thin_table(thinnest)))
        .satisfies("(stored == 2).all()");
    Step::new("Why libraries take this route", blocks![aim, example, trial, table])
        .then(code)
        .then([practice, balance])
}
