//! The SVD of a small table, its link with C, and why it is the more accurate route.

use crate::document::math::{column, grid, length_of, root, side_by_side, sum, symbol, tuple};
use crate::document::{Math, Number, Step, Table, blocks, entries, text};
use crate::linalg::{Matrix, Svd, jacobi};
use crate::pca::stages;
use crate::working::Manner;
use crate::working::notation::{component, indexed, product, short};
use crate::working::numpy::Cell;
use crate::working::steps::code;
use crate::working::study::Study;

/// How far the points of the accuracy trial lie from a line.
const THICKNESSES: [f64; 4] = [1e-3, 1e-7, 1e-8, 1e-10];

/// At this scale, a ratio that is 1 to four decimals is written as 1.
const RATIO_SCALE: f64 = 5e8;

fn number(value: f64, svd: &Svd) -> Math {
    short(value, svd.values[0]).into()
}

fn written(matrix: &Matrix<f64>, svd: &Svd) -> Math {
    grid(matrix.rows(), matrix.columns(), |i, j| number(matrix[(i, j)], svd))
}

pub fn a_sum_of_layers(study: &Study, svd: &Svd) -> Step {
    let z = study.pca.analysed(&study.table.data);
    let direction = |k: usize| tuple(svd.right.row(k).iter().map(|&entry| number(entry, svd)));
    let scores = |k: usize| svd.scores.row(k).iter().map(|&score| number(score, svd));
    let recall = text!(
        "Can a table be taken apart into simpler tables? Recall the marks of `lesson why`: n = {} \
         students and p = {} tests. Z holds the centred marks, u₁ and u₂ are the principal \
         components, and y₁ and y₂ list the scores on them.",
        study.rows(),
        study.variables()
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
        "How big is each layer? Its u has length 1, so all its size is in y. The length of y is \
         the layer's **singular value** σ (sigma):"
    );
    let size = |k: usize| {
        let squares = sum(svd.scores.row(k).iter().map(|&score| number(score, svd).squared()));
        indexed("σ", k)
            .equals(length_of(indexed("y", k)))
            .equals(root(squares))
            .equals(svd.values[k])
    };
    let splitting = text!(
        "Divide y by σ to get a unit vector w. A layer is then a size σ, a pattern w over the \
         students, and a pattern u over the tests. Put the w in the columns of W, the σ on the \
         diagonal of Σ, and the u in the columns of U:"
    );
    let left = [svd.left(0), svd.left(1)];
    let diagonal = |i: usize, j: usize| Math::from(if i == j { svd.values[i] } else { 0.0 });
    let general =
        symbol("Z").equals(product("σ₁ w₁ u₁ᵀ") + product("σ₂ w₂ u₂ᵀ")).equals(product("W Σ Uᵀ"));
    let factors = symbol("Z").equals(
        grid(study.rows(), 2, |i, k| number(left[k][i], svd))
            * grid(2, 2, diagonal)
            * written(&svd.right, svd),
    );
    let naming = text!(
        "This is the **singular value decomposition**, and every table has one. The u are at right \
         angles to each other. So are the w, because the scores are uncorrelated."
    );
    let letters = text!(
        "Mind the letters. Most books, and NumPy, write UΣVᵀ: their U is our W, the **left** \
         singular vectors, and their V is our U, the **right** ones."
    );
    let code = ["W, sigma, Ut = np.linalg.svd(Z, full_matrices=False)", "U = Ut.T"];
    let code = Cell::new(study.manner, &code)
        .then(&code::SIGN_RULE)
        .then(&["Y = Z @ U", "W = Y / sigma"])
        .gives_list("sigma", &svd.values)
        .gives_matrix("U", &svd.right.transpose())
        .gives_list("W[:, 0]", &left[0]);
    Step::new("The singular value decomposition", blocks![sizing, size(0), size(1)])
        .then(blocks![splitting, general, factors, naming, letters])
        .then(code)
}

pub fn the_same_components(study: &Study, svd: &Svd) -> Step {
    let aim = text!(
        "We built the SVD from PCA, but it can be found directly: turn the axes until the columns \
         of Z are at right angles, and those columns are the y. Must its u then be the \
         eigenvectors of the covariance matrix C = ZᵀZ/(n − 1)?"
    );
    let reason = text!(
        "Yes. The columns of W have length 1 and are at right angles, so WᵀW drops out of the \
         product. The same goes for UᵀU, so multiplying by one column u picks out its own σ²:"
    );
    let squared = || symbol("Σ").squared();
    let scatter = product("Zᵀ Z")
        .equals(product("U Σ Wᵀ W Σ Uᵀ"))
        .equals(symbol("U") * squared() * symbol("Uᵀ"));
    let eigenvalue = || symbol("σ").squared() / (symbol("n") - 1);
    let stretch = product("C u").equals(eigenvalue() * symbol("u"));
    let trial = text!(
        "So each u is an eigenvector, with the eigenvalue λ = σ²/(n − 1). Here are both routes, \
         each computed on its own:"
    );
    let variances: Vec<f64> =
        svd.values.iter().map(|value| value * value / (study.rows() - 1) as f64).collect();
    let row = |k: usize| {
        let [from_svd, from_c] = [&svd.right, &study.pca.eigen.vectors]
            .map(|vectors| tuple(vectors.row(k).iter().map(|&entry| number(entry, svd))));
        entries![component(k), svd.values[k], variances[k], from_svd, study.eigenvalues[k], from_c]
    };
    let table =
        Table::new(["", "σ", "σ²/(n − 1)", "u by SVD", "λ of C", "u by C"], [0, 1].map(row));
    let code = ["by_svd = sigma**2 / (n - 1)", "by_C = np.linalg.eigvalsh(np.cov(X.T))[::-1]"];
    let code = Cell::new(study.manner, &code)
        .gives_list("by_svd", &variances)
        .gives_list("by_C", &study.eigenvalues);
    Step::new("The same components", blocks![aim, reason, scatter.gives(stretch), trial, table])
        .then(code)
}

/// Four points along the diagonal, two of them off it by `thickness`. σ₂ is twice that.
fn thin_table(thickness: f64) -> Matrix<f64> {
    Matrix::from([[1.0, 1.0], [-1.0, -1.0], [thickness, -thickness], [-thickness, thickness]])
}

pub fn why_libraries_use_it(manner: Manner) -> Step {
    let aim = text!(
        "If the answers agree, why prefer a route? Because a computer keeps only about 16 digits, \
         and ZᵀZ squares the data. Take these four points, which would lie on a line but for a \
         tiny amount ε (epsilon). Their σ₂ is exactly 2ε."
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
        "When ε² is too small to show beside 2, all four entries are stored as 2, and the second \
         component has gone before any solver starts. Here is σ₂ as this program finds it by each \
         route, divided by the true 2ε:"
    );
    let by_svd = |thickness: f64| Svd::of(&thin_table(thickness)).values[1] / (2.0 * thickness);
    let by_c = |thickness: f64| {
        let smaller = jacobi(&stages::scatter(&thin_table(thickness))).eigen.values[1];
        smaller.max(0.0).sqrt() / (2.0 * thickness)
    };
    let row = |thickness: f64| {
        let [svd, c] = [by_svd(thickness), by_c(thickness)].map(|ratio| short(ratio, RATIO_SCALE));
        entries![
            Number::written(&format!("{thickness:.*}", -thickness.log10().round() as usize)),
            svd,
            c
        ]
    };
    let table = Table::new(["ε", "By SVD", "By ZᵀZ"], THICKNESSES.map(row));
    let practice = text!(
        "Size is a second reason. For 100 photographs of a million pixels each, C would have a \
         million million entries, while the SVD needs nothing larger than the table."
    );
    let balance = text!(
        "So R's `prcomp` uses the SVD, and so does scikit-learn on most tables. But C is quicker \
         when rows far outnumber columns, and the large components come out just as well."
    );
    let thinnest = THICKNESSES[THICKNESSES.len() - 1];
    let code = [
        &format!("e = {thinnest:e}"),
        "thin = np.array([[1, 1], [-1, -1], [e, -e], [-e, e]])",
        "by_svd = np.linalg.svd(thin)[1][1] / (2 * e)",
        "stored = thin.T @ thin  # no trace of e is left",
    ];
    let code = Cell::new(manner, &code)
        .gives("by_svd", by_svd(thinnest))
        .gives_matrix("stored", &stages::scatter(&thin_table(thinnest)))
        .satisfies("(stored == 2).all()");
    Step::new("Why libraries take this route", blocks![aim, example, trial, table])
        .then(code)
        .then([practice, balance])
}
