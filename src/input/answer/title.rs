//! Which step a heading or a title of a printout stands for.

use crate::lists::CollectVec;
use crate::quantity::Quantity::{self, *};

/// The first that a title holds decides, so "cumulative variance" is no variance.
const CLUES: [(&str, &[Quantity]); 22] = [
    ("cum", &[Cumulative]),
    ("%", &[Explained]),
    ("percent", &[Explained]),
    ("proportion", &[Explained]),
    ("ratio", &[Explained]),
    ("share", &[Explained]),
    ("standard dev", &[StdDevs]),
    ("sdev", &[StdDevs]),
    ("scaled:center", &[Means]),
    ("scaled:scale", &[StdDevs]),
    ("singular", &[SingularValues]),
    ("ss loadings", &[Eigenvalues]),
    ("vector", VECTORS),
    ("rotation", VECTORS),
    ("loading", VECTORS),
    ("coeff", VECTORS),
    ("score", &[Scores, NewScores, Whitened, Standardised]),
    ("value", &[Eigenvalues]),
    ("latent", &[Eigenvalues]),
    ("explained", &[Explained, Eigenvalues]),
    ("variance", &[Eigenvalues]),
    ("total", &[Eigenvalues]),
];
const VECTORS: &[Quantity] = &[Eigenvectors, Loadings];

/// The steps that may stand under this title. There are none if it is not known.
pub fn steps(title: &str) -> &'static [Quantity] {
    let title = title.to_lowercase();
    let words: Vec<&str> =
        title.split(|c: char| !(c.is_alphanumeric() || "%:".contains(c))).collect_vec();
    let title = format!(" {}", words.join(" ").replace("eigen", " "));
    let is_held =
        |clue: &str| title.contains(&format!(" {clue}")) || (clue == "%" && title.contains('%'));
    CLUES.iter().find(|(clue, _)| is_held(clue)).map_or(&[], |(_, steps)| steps)
}

/// The place of the one title that stands for this step, or of the first of several.
pub fn find<'a>(titles: impl IntoIterator<Item = &'a str>, quantity: Quantity) -> Option<usize> {
    titles.into_iter().position(|title| steps(title).contains(&quantity))
}
