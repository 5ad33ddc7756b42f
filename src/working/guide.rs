//! What to say about each quantity: its name, what to write, and how to get it.

use crate::document::{Number, Words};
use crate::input::Given;
use crate::quantity::Quantity::{self, *};
use crate::words::{spelled, subscripted};

pub struct Guide {
    /// As it stands in a sentence: "the covariance".
    pub noun: Words,
    /// What to write down.
    pub request: Words,
    /// How to work it out, with no numbers, and with its symbols between dollar signs.
    pub method: &'static str,
}

/// What to write for one step of this problem. It demands what the audit demands, and no more.
pub fn request(step: Quantity, given: &Given) -> Words {
    let kept = spelled(given.components.unwrap_or(1), "component");
    let demand = match (step, given.threshold) {
        (Eigenvalues, _) if given.descending => ", largest first".into(),
        (Keep, Some(share)) => format!(" of {}", Number::percent(share).digits(4).plain()),
        (Reconstruction, _) => format!(" from {kept}, in the data's own units"),
        (RowErrors | Sse, _) => format!(", keeping {kept}"),
        (Mse, _) if given.is_error_per_cell => format!(" per cell, keeping {kept}"),
        (Mse, _) => format!(", per cell or per observation, keeping {kept}"),
        _ => String::new(),
    };
    guide(step).request + demand
}

pub fn guide(quantity: Quantity) -> Guide {
    let k = quantity.component().unwrap_or(0);
    let (lambda, v, u) = (subscripted("λ", k), subscripted("v", k), subscripted("u", k));
    let (noun, request, method): (&str, &str, _) = match quantity {
        Data => ("the data", "the data", "Copy it from the problem."),
        Means => (
            "the means",
            "the mean of each variable",
            "Add up each variable's values and divide by the number of observations.",
        ),
        Centred => (
            "the centred data",
            "the centred data, laid out as the data is",
            "Subtract each variable's mean from every value of that variable.",
        ),
        StdDevs => (
            "the standard deviations",
            "the standard deviation of each variable",
            "Add the squares of a centred column, divide by the divisor, and take the root.",
        ),
        Analysed => {
            ("the analysed data", "the table that is analysed", "Centre it, and scale it if asked.")
        }
        Solved => {
            ("the matrix to solve", "the matrix to solve", "Standardise the covariance if asked.")
        }
        NewCentred | NewAnalysed => {
            ("the prepared new rows", "the prepared new rows", "Treat them as the data.")
        }
        Rebuilt => {
            ("the rebuilt analysed table", "scores times vectors", "Add up over the components.")
        }
        Standardised => (
            "the standardised data",
            "the standardised data, laid out as the data is",
            "Divide each centred column by its standard deviation.",
        ),
        Scatter => (
            "the scatter matrix",
            "the scatter matrix $ZᵀZ$ of sums of products",
            "For each pair of centred columns, multiply row by row and add up.",
        ),
        Covariance | Unscaled => (
            "the covariance",
            "the covariance matrix $C$",
            "For each pair of centred columns, multiply row by row, add up, and divide by the \
             divisor.",
        ),
        Correlation => (
            "the correlation matrix",
            "the correlation matrix",
            "Divide each covariance by the standard deviations of its two variables, which are \
             the roots of the diagonal entries.",
        ),
        Trace => ("the trace", "the trace of $C$", "Add up the diagonal."),
        Determinant => (
            "the determinant",
            "the determinant of $C$",
            "For a 2×2, multiply the diagonal entries and subtract the square of the other.",
        ),
        Characteristic => (
            "the characteristic polynomial",
            "the coefficients of the characteristic polynomial, highest power first",
            "Expand det($λI − C$). The second coefficient is minus the trace. The last is the \
             determinant for a 2×2, and minus the determinant for a 3×3.",
        ),
        Discriminant => (
            "the discriminant",
            "the discriminant $t² − 4d$ of $λ² − tλ + d$",
            "Square the trace and subtract four times the determinant.",
        ),
        Eigenvalues => (
            "the eigenvalues",
            "all the eigenvalues",
            "They are the roots of the characteristic polynomial. Use the quadratic formula, or \
             try divisors of the last coefficient.",
        ),
        SingularValues => (
            "the singular values",
            "the singular values of the analysed table, in the order of the eigenvalues",
            "Take the root of each eigenvalue of $ZᵀZ$. Those are the covariance's eigenvalues \
             times the divisor.",
        ),
        Shifted(_) => (
            &format!("$C − {lambda}I$"),
            &format!("the matrix $C − {lambda}I$"),
            "Subtract the eigenvalue from the diagonal only.",
        ),
        Direction(_) => (
            &format!("the direction ${v}$"),
            &format!("an eigenvector ${v}$ for ${lambda}$, of any length"),
            "Subtract $λ$ from the diagonal of $C$, and find a vector that every row sends to 0. A \
             row $(a, b)$ is solved by $(b, −a)$.",
        ),
        Unit(_) => (
            &format!("the unit vector ${u}$"),
            &format!("the unit eigenvector ${u}$ for ${lambda}$"),
            "Divide the eigenvector by its own length, the root of the sum of its squares.",
        ),
        Eigenvectors => (
            "the eigenvectors",
            "the unit eigenvectors, as the columns of a matrix",
            "Solve ($C − λI)v = 0$ for each eigenvalue, and divide each $v$ by its length.",
        ),
        Explained => (
            "the shares of variance",
            "the share of variance of PC1, and of later components if you like",
            "Divide an eigenvalue by the sum of all the eigenvalues.",
        ),
        Cumulative => (
            "the cumulative shares",
            "the running total of the shares",
            "Add each share to those before it.",
        ),
        Keep => (
            "the number of components to keep",
            "the fewest components that reach the threshold",
            "Add up the shares, largest first, and stop when the total reaches the threshold.",
        ),
        Loadings => (
            "the loadings",
            "the loadings, as $u·√λ$ or as $u$ itself, with a column for each component",
            "Multiply each unit eigenvector by the root of its eigenvalue.",
        ),
        ComponentCorrelations => (
            "the correlations with the components",
            "the correlation of each variable (row) with each component (column)",
            "Divide each loading $u·√λ$ by the standard deviation of its variable.",
        ),
        Scores => (
            "the scores",
            "the scores on PC1, one for each observation",
            "Multiply each centred row by the unit eigenvector, entry by entry, and add up.",
        ),
        LeftVectors => (
            "the left singular vectors",
            "the left singular vectors, as columns",
            "Divide each column of scores by its singular value.",
        ),
        Whitened => (
            "the whitened scores",
            "the scores divided by √$λ$, a column for each component",
            "Divide each column of scores by the root of its eigenvalue.",
        ),
        NewScores => (
            "the new scores",
            "the scores of the new observations",
            "Prepare each new row with the old means, and the old standard deviations if the data \
             was standardised. Then multiply it by the unit eigenvector.",
        ),
        Reconstruction => (
            "the reconstruction",
            "the table rebuilt",
            "Multiply each score by its unit eigenvector and add up over the kept components. \
             Then undo any scaling, and add the means back.",
        ),
        RowErrors => (
            "the row errors",
            "each observation's squared distance from its reconstruction",
            "Subtract the rebuilt row from the row, square the differences and add them up.",
        ),
        Sse => (
            "the sum of squared errors",
            "the sum of the squared reconstruction errors",
            "Add up the row errors, or multiply the dropped eigenvalues' sum by the divisor.",
        ),
        Mse => (
            "the reconstruction error",
            "the mean squared error of the reconstruction",
            "Rebuild each row as its score times the unit eigenvector. Square the differences \
             from the centred data, and average over all $n·p$ cells.",
        ),
    };
    Guide { noun: Words::marked(noun), request: Words::marked(request), method }
}
