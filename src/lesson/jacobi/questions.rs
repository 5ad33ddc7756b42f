//! Questions on the solver.

use crate::document::{Question, text};
use crate::lesson::outline::question;
use crate::working::spectrum::Spectrum;

pub fn all(three: &Spectrum) -> Vec<Question> {
    let size = 100;
    vec![
        question(
            text!(
                "A 2×2 has equal diagonal entries and a pivot that is not 0. Which angle is needed?"
            ),
            text!(
                "45°, or −45°. The condition becomes cos(2θ) = 0, however small the pivot. That is \
                 why PCA of just two standardised variables gives axes at 45°, unless they are \
                 uncorrelated."
            ),
        ),
        question(
            text!("Add up the diagonal of the 3×3 after each rotation. What do you find, and why?"),
            text!(
                "It is always {}. The diagonal holds what each axis keeps, and turning the axes \
                 cannot change the total. At the end it is the sum of the eigenvalues.",
                three.matrix.trace()
            ),
        ),
        question(
            text!(
                "Each rotation can spoil earlier zeros. Why does the method not go round in \
                 circles?"
            ),
            text!(
                "The sum of the squares off the diagonal falls at every rotation, so the matrix \
                 can never come back to where it has been. That the sum falls all the way to 0 is \
                 also true, but takes a longer proof."
            ),
        ),
        question(
            text!("How many rotations are in one sweep of a {size} × {size} matrix?", size = size),
            text!(
                "Up to {}, one for each entry above the diagonal. The count grows as the square of \
                 the size, and each rotation takes longer too, so large matrices are slow.",
                size * (size - 1) / 2
            ),
        ),
    ]
}
