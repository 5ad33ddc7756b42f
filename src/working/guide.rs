//! What to say about each quantity: its name, what to write, and how to get it.

use crate::document::{Number, Words};
use crate::input::Given;
use crate::quantity::Needs;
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
        (Keep, _) if given.is_by_kaiser => {
            return "the number of components that Kaiser's rule keeps".into();
        }
        (Eigenvalues, _) if given.step(step).is_some_and(|it| it.blank.is_some()) => {
            return "the missing eigenvalue".into();
        }
        (Communalities, _) => format!(", from {kept}"),
        (Keep, Some(share)) => format!(" of {}", Number::percent(share).digits(4).plain()),
        (Reconstruction, _) => format!(" from {kept}, in the data's own units"),
        (RowErrors | Sse, _) => format!(", keeping {kept}"),
        (Mse, _) if given.is_error_per_cell => format!(" per cell, keeping {kept}"),
        (Mse, _) => format!(", per cell or per observation, keeping {kept}"),
        _ => String::new(),
    };
    guide(step).request + demand
}

/// What a problem would have to give, as it stands after "it takes".
pub fn missing(need: Needs) -> &'static str {
    match need {
        Needs::Data => "the `data`",
        Needs::Matrix => "the `data`, the `matrix`, or all the `eigenvalues` and `eigenvectors`",
        Needs::TwoVariables => "a problem in two variables",
        Needs::Width => "the number of variables, which `names` would show",
        Needs::Values => {
            "the `eigenvalues`, the `loadings`, or the `singular_values` with the number of `rows`"
        }
        Needs::AllValues => "all the `eigenvalues`",
        Needs::Total => "the total variance, as `trace`",
        Needs::Shares => "the `eigenvalues` and their total, as `trace`",
        Needs::Vectors => "the `eigenvectors` or the `loadings`",
        Needs::Variances => "the variables' `std_devs`, or `standardise = true`",
        Needs::Rows => "the number of `rows`",
        Needs::Scores => "the `data`, or `scores`",
        Needs::Distances => "the `data`, or `scores` on every component",
        Needs::Means => "the `means`",
        Needs::Spreads => "the `std_devs`",
        Needs::Rule => "a `threshold`, or `rule = \"kaiser\"`",
        Needs::New => "`new` observations",
        Needs::Direction => "a `direction`",
        Needs::Unrotated => {
            "the unrotated `loadings`; those that are given are not at right angles, so they were \
             rotated or are only some of the rows"
        }
        Needs::LaterComponents => "more of the components",
    }
}

/// How to work a step out in this problem, with its symbols between dollar signs.
pub fn method(step: Quantity, given: &Given) -> &'static str {
    match (step, given.variables()) {
        (Keep, _) if given.is_by_kaiser => {
            "Count the eigenvalues that are above the average of them all. For standardised variables \
             that average is 1."
        }
        (Eigenvalues, _) if given.step(step).is_some_and(|it| it.blank.is_some()) => {
            "The eigenvalues add up to the total variance. For standardised variables that is their number."
        }
        (Eigenvalues, _) if given.step(step).is_some_and(|it| it.is_squared) => {
            "R prints each component's standard deviation. Its eigenvalue is its variance, so square it."
        }
        (Eigenvalues, _) if given.step(SingularValues).is_some() => {
            "Square each singular value, and divide by the divisor."
        }
        (Eigenvalues, _) if given.step(Loadings).is_some() => {
            "Square the loadings in each column, and add them up."
        }
        (Explained, _) if given.step(SingularValues).is_some() => {
            "Square the singular values, and divide each square by the sum of them all."
        }
        (Explained, _) if !given.steps.is_empty() => {
            "Divide an eigenvalue by the total variance. That is the sum of all the eigenvalues, listed or \
             not, and for standardised variables it is their number."
        }
        (Covariance, _) if given.data().is_none() => {
            "Add up $λuuᵀ$ over all the components: $C$ is $U$, times the eigenvalues on a diagonal, times $Uᵀ$."
        }
        (StdDevs, _) if given.data().is_none() => "Take the root of each diagonal entry of $C$.",
        (Trace, _) if given.numbers().rows() == 0 => "It is the sum of all the eigenvalues.",
        (Determinant, _) if given.numbers().rows() == 0 => {
            "It is the product of all the eigenvalues."
        }
        (Unit(_) | Eigenvectors, _) if given.step(Loadings).is_some() => {
            "Divide each column of loadings by its length, which is $√λ$."
        }
        (Mse, _) if given.data().is_none() => {
            "Add up the dropped eigenvalues, multiply by the divisor, and divide by the $n·p$ cells."
        }
        (Determinant, 3) => {
            "Multiply each entry of the first row by the determinant of the 2×2 that its row and column \
             leave, and add with the signs +, −, +."
        }
        (Characteristic, 2) => {
            "It is $λ² − tλ + d$, where $t$ is the trace and $d$ the determinant."
        }
        (Characteristic, 3) => {
            "It is $λ³ − tλ² + qλ − d$: $t$ is the trace, $d$ the determinant, and $q$ the sum of the \
             minors of the three diagonal entries."
        }
        (Eigenvalues, 2) if given.steps.is_empty() => {
            "They are the roots of $λ² − tλ + d$, where $t$ is the trace, the sum of the diagonal, \
             and $d$ is the determinant. Use the quadratic formula."
        }
        (Eigenvalues, 3) if given.steps.is_empty() => {
            "They are the roots of the cubic. Try the factors of its last coefficient to find one. The \
             other two then follow from the trace and the determinant."
        }
        (Direction(_), 3..) => {
            "Subtract $λ$ from the diagonal of $C$. Combine its rows until one is all zeros, choose one \
             entry of the vector, and solve for the others."
        }
        (Scores, _) if given.settings().standardises() => {
            "Multiply each standardised row by the unit eigenvector, entry by entry, and add up."
        }
        _ => guide(step).method,
    }
}

pub fn guide(quantity: Quantity) -> Guide {
    let k = quantity.component().unwrap_or(0);
    let (lambda, v, u) = (subscripted("λ", k), subscripted("v", k), subscripted("u", k));
    let choice = format!("choice {}", quantity.choice().unwrap_or(0) + 1);
    let (noun, request, method): (&str, &str, _) = match quantity {
        Choice(_) => {
            (&choice, &format!("the letter of your answer to {choice}"), "Choose one option.")
        }
        Printed | Data => ("the data", "the data", "Copy it from the problem."),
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
        Distances => (
            "the rows' squared distances",
            "each row's squared distance from the centre",
            "Add its squares.",
        ),
        Variances => ("the variances", "each variable's variance", "Read the diagonal of $C$."),
        UnitDirection => {
            ("the unit direction", "the direction at length 1", "Divide it by its length.")
        }
        Contributions => (
            "the contributions",
            "each variable's (row) contribution to each component (column), as a share of that component",
            "Square each entry of the unit eigenvector. A column of them adds up to 1.",
        ),
        Cos2 => (
            "the cos² values",
            "the cos² of each variable (row) on each component (column)",
            "Square the variable's correlation with the component. That is $λ$ times its weight squared, \
             over the variable's own variance.",
        ),
        Communalities | SharesKept => (
            "the communalities",
            "the communality of each variable",
            "Square the variable's loading $u·√λ$ on each component that is kept, and add up.",
        ),
        VarianceAlong => (
            "the variance along the direction",
            "the variance along the given direction",
            "Divide the direction by its length, which gives a unit vector $u$. The variance is $uᵀCu$.",
        ),
        RowContributions => (
            "the rows' contributions",
            "each observation's contribution to each component (column), as a share of that component",
            "Square the score, and divide by the sum of the squares of all the scores on that component, \
             which is $λ$ times the divisor.",
        ),
        RowCos2 => (
            "the rows' cos² values",
            "the cos² of each observation on each component (column)",
            "Square the score, and divide by the row's squared distance from the centre.",
        ),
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
