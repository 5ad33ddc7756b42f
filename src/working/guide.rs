//! What to say about each quantity: its name, what to write, how to get it, and how to check it.

use crate::input::Quantity::{self, *};
use crate::words::subscripted;

pub struct Guide {
    /// As it stands in a sentence: "the covariance".
    pub noun: String,
    /// What to write down.
    pub request: String,
    /// How to work it out, with no numbers.
    pub method: &'static str,
    pub self_check: &'static str,
}

pub fn guide(quantity: Quantity) -> Guide {
    let k = quantity.component().unwrap_or(0);
    let (lambda, v, u) = (subscripted("λ", k), subscripted("v", k), subscripted("u", k));
    let vector_check = "C times the vector is λ times the vector, entry by entry.";
    let (noun, request, method, self_check): (&str, &str, _, _) = match quantity {
        Means => (
            "the means",
            "the mean of each column",
            "Add up each column and divide by the number of rows.",
            "a mean times n gives back the sum of its column.",
        ),
        Centred => (
            "the centred data",
            "the centred data, a row for each observation",
            "Subtract each column's mean from every entry of that column.",
            "every centred column adds up to 0.",
        ),
        StdDevs => (
            "the standard deviations",
            "the standard deviation of each column",
            "Add the squares of a centred column, divide by the divisor, and take the root.",
            "a standard deviation squared, times the divisor, gives back the sum of squares.",
        ),
        Standardised => (
            "the standardised data",
            "the standardised data, a row for each observation",
            "Divide each centred column by its standard deviation.",
            "each standardised column adds up to 0, and its squares add up to the divisor.",
        ),
        Scatter => (
            "the scatter matrix",
            "the scatter matrix ZᵀZ of sums of products",
            "For each pair of centred columns, multiply row by row and add up.",
            "the matrix is symmetric, and no entry squared exceeds the product of its two \
             diagonal entries.",
        ),
        Covariance => (
            "the covariance",
            "the covariance matrix C",
            "For each pair of centred columns, multiply row by row, add up, and divide by the \
             divisor.",
            "the matrix is symmetric, and each diagonal entry is the variance of one column.",
        ),
        Trace => (
            "the trace",
            "the trace of C",
            "Add up the diagonal.",
            "the trace equals the sum of the eigenvalues.",
        ),
        Determinant => (
            "the determinant",
            "the determinant of C",
            "For a 2×2, it is ad − bc.",
            "the determinant equals the product of the eigenvalues.",
        ),
        Characteristic => (
            "the characteristic polynomial",
            "the coefficients of the characteristic polynomial, highest power first, starting \
             with 1",
            "Expand det(λI − C). The second coefficient is minus the trace. The last is the \
             determinant for a 2×2, and minus the determinant for a 3×3.",
            "the second coefficient is minus the trace, and the last is the determinant up to its \
             sign.",
        ),
        Discriminant => (
            "the discriminant",
            "the discriminant b² − 4c of λ² + bλ + c",
            "Square the trace and subtract four times the determinant.",
            "the discriminant is also (c₁₁ − c₂₂)² + 4c₁₂², straight from the matrix.",
        ),
        Eigenvalues => (
            "the eigenvalues",
            "the eigenvalues, largest first",
            "They are the roots of the characteristic polynomial. Use the quadratic formula, or \
             try divisors of the last coefficient.",
            "the eigenvalues add up to the trace and multiply to the determinant. Run both checks.",
        ),
        Shifted(_) => (
            &format!("C − {lambda}I"),
            &format!("the matrix C − {lambda}I"),
            "Subtract the eigenvalue from the diagonal only.",
            "the determinant of C − λI is 0.",
        ),
        Direction(_) => (
            &format!("the direction {v}"),
            &format!("an eigenvector {v} for {lambda}, of any length"),
            "Subtract λ from the diagonal of C, and find a vector that every row sends to 0. A \
             row (a, b) is solved by (b, −a).",
            vector_check,
        ),
        Unit(_) => (
            &format!("the unit vector {u}"),
            &format!("the unit eigenvector {u} for {lambda}"),
            "Divide the eigenvector by its own length, the root of the sum of its squares.",
            "the squares of its entries add up to 1, and C times it is λ times it.",
        ),
        Explained => (
            "the shares of variance",
            "the share of variance of PC1, and of later components if you like",
            "Divide an eigenvalue by the sum of all the eigenvalues.",
            "all the shares add up to 100%.",
        ),
        Cumulative => (
            "the cumulative shares",
            "the running total of the shares",
            "Add each share to those before it.",
            "the totals rise, and end at 100%.",
        ),
        Scores => (
            "the scores",
            "the scores on PC1, one for each observation",
            "Multiply each centred row by the unit eigenvector, entry by entry, and add up.",
            "the scores add up to 0, and their variance is the eigenvalue.",
        ),
        Mse => (
            "the reconstruction error",
            "the mean squared error per cell when the rows are reconstructed from PC1 alone",
            "Rebuild each row as its score times the unit eigenvector. Square the differences \
             from the centred data, and average over all n·p cells.",
            "the error times n·p equals the divisor times the sum of the dropped eigenvalues.",
        ),
    };
    Guide { noun: noun.into(), request: request.into(), method, self_check }
}
