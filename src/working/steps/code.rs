//! The NumPy of each shared step. The cells run in order, and use the lessons' symbols as names,
//! with `lam` for the eigenvalues.

use crate::linalg::polynomial::with_roots;
use crate::linalg::vector::{largest, sum};
use crate::linalg::{Matrix, Quadratic};
use crate::lists::CollectVec;
use crate::pca::{Divisor, stages};
use crate::quantity::Quantity::{self, *};
use crate::quantity::Shape;
use crate::working::numpy::{self, CodeCell, array};
use crate::working::problem::Problem;
use crate::working::spectrum::Spectrum;
use crate::working::study::Study;
use crate::working::values::value;
use crate::working::{Listing, WorkingStyle};

/// A listing that is only to be read spells out this many numbers at most.
const MOST_LISTED_CELLS: usize = 150;
/// Eigenvalues closer than this share of the largest leave their vectors to round-off.
const SETTLED_GAP: f64 = 1e-6;

/// Two lines that give each column of `U` the sign that we show.
const SIGN_RULE: [&str; 2] = [
    "top = abs(U).round(8).argmax(axis=0)",
    "U = U * np.sign(U[top].diagonal())  # largest entry > 0",
];

/// The line that names some given numbers.
fn definition(name: &str, numbers: &Matrix<f64>, style: WorkingStyle) -> String {
    let (rows, columns) = numbers.shape();
    if style.listing == Listing::Runnable || rows * columns <= MOST_LISTED_CELLS {
        return format!("{name} = {}", array(numbers));
    }
    format!(
        "# A file of the {rows} x {columns} numbers, with no names:\n\
         {name} = np.loadtxt(\"numbers.csv\", delimiter=\",\")"
    )
}

/// The first cell.
pub fn given(name: &str, numbers: &Matrix<f64>, style: WorkingStyle) -> CodeCell {
    CodeCell::new(style, &["import numpy as np", "", &definition(name, numbers, style)])
}

pub fn table(study: &Study) -> CodeCell {
    given("X", &study.table.data, study.style).then(&["n, p = X.shape"])
}

pub fn divisor(divisor: Divisor) -> &'static str {
    match divisor {
        Divisor::NMinusOne => "(n - 1)",
        Divisor::N => "n",
    }
}

pub fn centre(study: &Study) -> CodeCell {
    let (data, means) = (&study.table.data, &study.pca.means);
    CodeCell::new(study.style, &["m = X.mean(axis=0)", "Z = X - m"])
        .gives_entries("Z", data.shape(), |i, j| data[(i, j)] - means[j])
        .beside(largest(data.row(0)))
        .gives_list("m", means)
}

pub fn standardise(study: &Study, by: Divisor) -> CodeCell {
    let spread = format!("s = np.sqrt((Z**2).sum(axis=0) / {})", divisor(by));
    CodeCell::new(study.style, &[&spread, "Z = Z / s"])
        .gives_list("s", &study.pca.scales)
        .gives_entries("Z", study.table.data.shape(), |i, j| study.analysed_rows(&[i])[(0, j)])
}

pub fn covariance(study: &Study) -> CodeCell {
    let averaging = format!("C = S / {}", divisor(study.pca.settings.divisor));
    CodeCell::new(study.style, &["S = Z.T @ Z  # @ is the matrix product", &averaging])
        .gives_matrix("C", &study.pca.solved)
}

pub fn gram(study: &Study) -> CodeCell {
    let product = format!("G = Z @ Z.T / {}", divisor(study.pca.settings.divisor));
    CodeCell::new(study.style, &[&product]).gives_matrix("G", &study.pca.solved)
}

/// The components of a wide table, from the eigenvectors of its Gram matrix.
pub fn from_gram(study: &Study) -> CodeCell {
    let count = study.pca.eigen.vectors.rows();
    let lines = [
        "lam, W = np.linalg.eigh(G)  # smallest first",
        &format!("lam, W = lam[::-1], W[:, ::-1][:, :{count}]"),
        "U = Z.T @ W",
        "U = U / np.linalg.norm(U, axis=0)",
    ];
    CodeCell::new(study.style, &lines)
        .then(&SIGN_RULE)
        .gives_list("lam", &study.eigenvalues[..study.rows()])
}

pub fn coefficients(spectrum: &Spectrum, quadratic: &Quadratic) -> CodeCell {
    let (c, scale) = (spectrum.letter, largest(&spectrum.eigen.values));
    CodeCell::new(spectrum.style, &[&format!("t, d = np.trace({c}), np.linalg.det({c})")])
        .beside(scale)
        .gives("t", quadratic.trace)
        .beside(scale * scale)
        .gives("d", quadratic.determinant)
}

pub fn roots(spectrum: &Spectrum, quadratic: &Quadratic) -> CodeCell {
    let discriminant = if is_settled(&spectrum.eigen.values, 0) {
        "D = t**2 - 4 * d"
    } else {
        "D = max(t**2 - 4 * d, 0)  # round-off can make it < 0"
    };
    CodeCell::new(spectrum.style, &[discriminant, "lam = (t + np.array([1, -1]) * np.sqrt(D)) / 2"])
        .gives_list("lam", &spectrum.eigen.values)
        .beside(quadratic.trace.powi(2))
        .gives("D", quadratic.discriminant)
}

pub fn cubic(spectrum: &Spectrum) -> CodeCell {
    let line = format!("cubic = np.poly({})  # 1, -t, q, -d", spectrum.letter);
    let (scale, coefficients) =
        (largest(&spectrum.eigen.values), with_roots(&spectrum.eigen.values));
    (1..=3).fold(CodeCell::new(spectrum.style, &[&line]), |cell, k| {
        cell.beside(scale.powi(k)).gives(&format!("cubic[{k}]"), coefficients[k as usize])
    })
}

/// The `k`-th unit eigenvector of a 2×2, from the first row of C − λI.
pub fn vector(spectrum: &Spectrum, k: usize) -> CodeCell {
    /// Below this, the row is the small difference of large numbers.
    const SMALLEST_ENTRY: f64 = 1e-3;
    let (c, u) = (spectrum.letter, spectrum.eigen.vector(k));
    let is_plain = u.iter().all(|entry| entry.abs() > SMALLEST_ENTRY);
    if !is_plain || !is_settled(&spectrum.eigen.values, k) {
        return eigenpairs(spectrum);
    }
    let (name, sign) = (format!("u{}", k + 1), if u[0] < 0.0 { "-" } else { "" });
    let lines = [
        &format!("row = ({c} - lam[{k}] * np.eye(2))[0]"),
        "v = np.array([1, -row[0] / row[1]])",
        &format!("{name} = {sign}v / np.linalg.norm(v)"),
    ];
    let cell = CodeCell::new(spectrum.style, &lines).gives_list(&name, u);
    if k == 1 { cell.then(&["U = np.column_stack([u1, u2])"]) } else { cell }
}

/// Every eigenpair, from the library.
pub fn eigenpairs(spectrum: &Spectrum) -> CodeCell {
    let solve = format!("lam, U = np.linalg.eigh({})  # smallest first", spectrum.letter);
    let values = &spectrum.eigen.values;
    let cell = CodeCell::new(spectrum.style, &[&solve, "lam, U = lam[::-1], U[:, ::-1]"])
        .then(&SIGN_RULE)
        .gives_list("lam", values);
    settled(values, values.len())
        .fold(cell, |cell, k| cell.gives_list(&format!("U[:, {k}]"), spectrum.eigen.vector(k)))
}

pub fn checks(spectrum: &Spectrum) -> CodeCell {
    let (c, values) = (spectrum.letter, &spectrum.eigen.values);
    let lines = [
        &format!("misses = {c} @ U - U * lam  # all 0"),
        "products = U.T @ U  # 1 on the diagonal, 0 off it",
    ];
    CodeCell::new(spectrum.style, &lines)
        .gives_matrix("products", &Matrix::identity(spectrum.size()))
        .beside(largest(values))
        .gives("misses", 0.0)
}

pub fn shares(values: &[f64], style: WorkingStyle) -> CodeCell {
    let scaled: Vec<f64> = values.iter().map(|value| value / values[0]).collect_vec();
    CodeCell::new(style, &["shares = lam / lam.sum()", "cumulative = shares.cumsum()"])
        .gives_list("shares", &stages::shares(&scaled))
}

pub fn enough(threshold: f64, kept: usize, style: WorkingStyle) -> CodeCell {
    let line = format!("K = 1 + (cumulative.round(12) < {threshold}).sum()");
    CodeCell::new(style, &[&line]).gives("K", kept as f64)
}

pub fn correlations(study: &Study) -> CodeCell {
    let variances =
        format!("variances = (Z**2).sum(axis=0) / {}", divisor(study.pca.settings.divisor));
    let cell =
        CodeCell::new(study.style, &[&variances, "r = U[:, 0] * np.sqrt(lam[0] / variances)"]);
    let found = (0..study.variables()).map(|j| study.pca.correlation(0, j));
    match found.collect::<Option<Vec<f64>>>() {
        Some(found) if is_settled(&study.eigenvalues, 0) => cell.gives_list("r", &found),
        _ => cell,
    }
}

pub fn scores(study: &Study, kept: usize) -> CodeCell {
    let cell = CodeCell::new(study.style, &["Y = Z @ U  # a column of scores for each component"])
        .beside(study.eigenvalues[0].sqrt());
    settled(&study.eigenvalues, kept).fold(cell, |cell, k| {
        let column = format!("Y[:, [{k}]]");
        cell.gives_entries(&column, (study.rows(), 1), |i, _| study.score(i, k))
    })
}

pub fn reconstruction(study: &Study, kept: usize) -> CodeCell {
    let lines = [
        &format!("K = {kept}"),
        "Z_hat = Y[:, :K] @ U[:, :K].T",
        "mse = ((Z - Z_hat) ** 2).mean()",
    ];
    let per_cell = sum(&study.eigenvalues) / study.variables() as f64;
    CodeCell::new(study.style, &lines).beside(per_cell).gives("mse", study.mse(kept))
}

/// Asserts the column of PC1, unless a tie leaves that component to the solver's choice.
fn first_column(cell: CodeCell, name: &str, values: &Matrix<f64>, eigenvalues: &[f64]) -> CodeCell {
    if !is_settled(eigenvalues, 0) {
        return cell;
    }
    cell.gives_list(&format!("{name}[:, 0]"), &values.column(0))
}

/// Whether eigenvector `k` is determined by the matrix, so that any program finds the same one.
pub fn is_settled(values: &[f64], k: usize) -> bool {
    let gap = SETTLED_GAP * largest(values);
    (0..values.len()).all(|j| j == k || (values[j] - values[k]).abs() > gap)
}

/// Those of the first few components that are worth asserting.
fn settled(values: &[f64], count: usize) -> impl Iterator<Item = usize> {
    const MOST_VECTORS: usize = 4;
    (0..count.min(MOST_VECTORS)).filter(|&k| is_settled(values, k))
}

/// The line for one of the further steps, with what it should give.
pub fn further(step: Quantity, problem: &Problem) -> Option<CodeCell> {
    let (found, values) = (value(step, problem)?, problem.spectrum()?.eigen.values);
    let (rank, standardises) = (found.columns(), problem.given.settings().standardises());
    let (name, formula): (_, &str) = match step {
        Correlation => ("r", "C / np.sqrt(np.outer(C.diagonal(), C.diagonal()))"),
        SingularValues if problem.given.data().is_some() => {
            ("sigma", &format!("np.linalg.svd(Z, compute_uv=False)[:{rank}]"))
        }
        Loadings => ("loadings", "U * np.sqrt(lam.clip(0))"),
        ComponentCorrelations => ("r", "U * np.sqrt(lam.clip(0) / C.diagonal()[:, None])"),
        LeftVectors => ("W", &format!("Y[:, :{rank}] / np.linalg.norm(Y[:, :{rank}], axis=0)")),
        Whitened => ("white", &format!("Y[:, :{rank}] / np.sqrt(lam[:{rank}])")),
        NewScores if standardises => ("new_scores", "(new - m) / s @ U"),
        NewScores => ("new_scores", "(new - m) @ U"),
        Reconstruction if standardises => ("X_hat", "Z_hat * s + m"),
        Reconstruction => ("X_hat", "Z_hat + m"),
        RowErrors => ("errors", "((Z - Z_hat) ** 2).sum(axis=1)"),
        Contributions => ("contributions", "U**2"),
        Cos2 => ("cos2", "U**2 * lam / C.diagonal()[:, None]"),
        Communalities => {
            ("communalities", &format!("(U**2 * lam)[:, :{}].sum(axis=1)", problem.kept()))
        }
        VarianceAlong => ("along", "line @ C @ line / (line @ line)"),
        RowContributions => {
            ("contributions", &format!("Y[:, :{rank}]**2 / (Y[:, :{rank}]**2).sum(axis=0)"))
        }
        RowCos2 => ("cos2", "Y**2 / (Z**2).sum(axis=1)[:, None]"),
        Sse | SingularValues if problem.given.data().is_none() => return None,
        Sse => ("sse", "((Z - Z_hat) ** 2).sum()"),
        _ => return None,
    };
    let mut lines = Vec::new();
    if step == NewScores {
        lines.extend(problem.given.new.iter().map(|new| format!("new = {}", array(new))));
        lines.extend(
            problem.given.means.iter().map(|means| format!("m = {}", numpy::vector(means))),
        );
    }
    if step == VarianceAlong {
        lines.extend(
            problem.given.direction.iter().map(|it| format!("line = {}", numpy::vector(it))),
        );
    }
    lines.push(format!("{name} = {formula}"));
    let cell = CodeCell::new(problem.style, &[&lines.join("\n")]);
    Some(match step.shape() {
        Shape::Columns(_) => {
            first_column(cell.beside(largest(found.cells())), name, &found, &values)
        }
        _ if (step >= Reconstruction || step == Communalities)
            && !is_settled(&values, problem.kept() - 1) =>
        {
            cell
        }
        Shape::Table | Shape::Symmetric => cell.gives_matrix(name, &found),
        _ if step >= Reconstruction => cell.beside(values[0]).gives_list(name, found.cells()),
        _ => cell.gives_list(name, found.cells()),
    })
}
