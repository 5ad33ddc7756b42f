//! Operations on vectors, which are plain slices.

use num_traits::{Float, Num};

pub fn sum<T: Num + Copy>(values: &[T]) -> T {
    values.iter().fold(T::zero(), |total, &value| total + value)
}

/// a·b. Eight running totals let the processor work on several products at once.
pub fn dot<T: Num + Copy>(a: &[T], b: &[T]) -> T {
    let ((a_eights, a_rest), (b_eights, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let rest = a_rest.iter().zip(b_rest).fold(T::zero(), |total, (&x, &y)| total + x * y);
    if a_eights.is_empty() {
        return rest;
    }
    let mut totals = [T::zero(); 8];
    for (x, y) in a_eights.iter().zip(b_eights) {
        for lane in 0..8 {
            totals[lane] = totals[lane] + x[lane] * y[lane];
        }
    }
    sum(&totals) + rest
}

/// The largest absolute value, or zero for an empty vector.
pub fn largest<T: Float>(values: &[T]) -> T {
    values.iter().fold(T::zero(), |most, value| most.max(value.abs()))
}

/// ‖v‖. Scaling by the largest entry first keeps the squares from overflowing.
pub fn length<T: Float>(vector: &[T]) -> T {
    let scale = largest(vector);
    if scale.is_zero() {
        return scale;
    }
    let squares = vector.iter().fold(T::zero(), |total, &x| total + (x / scale).powi(2));
    scale * squares.sqrt()
}

pub fn scaled<T: Num + Copy>(vector: &[T], factor: T) -> Vec<T> {
    vector.iter().map(|&x| x * factor).collect()
}

/// Two vectors combined entry by entry.
pub fn combined(a: &[f64], b: &[f64], combine: impl Fn(f64, f64) -> f64) -> Vec<f64> {
    let mut entries = Vec::with_capacity(a.len());
    for (&a, &b) in a.iter().zip(b) {
        entries.push(combine(a, b));
    }
    entries
}

/// What is left of a vector once its parts along these perpendicular unit axes are taken away.
pub fn beyond<'a>(axes: impl IntoIterator<Item = &'a [f64]>, vector: &[f64]) -> Vec<f64> {
    let mut rest = vector.to_vec();
    for axis in axes {
        let along = dot(axis, &rest);
        rest.iter_mut().zip(axis).for_each(|(x, axis)| *x -= along * axis);
    }
    rest
}

/// Of v and −v, the one that points the way of `axis`.
pub fn pointing_along(vector: &[f64], axis: &[f64]) -> Vec<f64> {
    let is_opposed = vector.len() == axis.len() && dot(vector, axis) < 0.0;
    scaled(vector, if is_opposed { -1.0 } else { 1.0 })
}

/// v / ‖v‖, or `None` for the zero vector, which has no direction.
pub fn normalised<T: Float>(vector: &[T]) -> Option<Vec<T>> {
    let length = length(vector);
    (length > T::zero()).then(|| vector.iter().map(|&x| x / length).collect())
}

/// The sign rule: of v and −v, the one whose largest entry is positive. Among entries that tie
/// up to round-off, the first decides.
pub fn oriented<T: Float>(vector: &[T]) -> Vec<T> {
    let nearly_largest = largest(vector) * (T::one() - T::epsilon().sqrt());
    let leader = vector.iter().find(|x| x.abs() >= nearly_largest);
    let sign = leader.map_or(T::one(), |x| x.signum());
    // Adding zero turns −0 into 0.
    vector.iter().map(|&x| x * sign + T::zero()).collect()
}

/// The angle between two lines through the origin, from 0° to 90°.
pub fn degrees_between(a: &[f64], b: &[f64]) -> f64 {
    let cosine = dot(a, b).abs() / (length(a) * length(b));
    cosine.min(1.0).acos().to_degrees()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_entry_is_made_positive_and_the_first_wins_a_tie() {
        assert_eq!(oriented(&[0.6, -0.8]), [-0.6, 0.8]);
        assert_eq!(oriented(&[-0.5, 0.5 + 1e-16]), [0.5, -0.5 - 1e-16]);
    }

    #[test]
    fn length_survives_extreme_scales() {
        assert!((length(&[3e200, 4e200]) / 5e200 - 1.0).abs() < 1e-15);
        assert!((length(&[3e-200, 4e-200]) / 5e-200 - 1.0).abs() < 1e-15);
    }

    #[test]
    fn a_long_dot_product_counts_every_term() {
        let counting: Vec<i64> = (1..=21).collect();
        assert_eq!(dot(&counting, &counting), 21 * 22 * 43 / 6);
    }
}
