//! The decimal places of a number.

/// How far arithmetic is taken to leave a number from the decimal that it stands for.
const BLUR: f64 = 1e-10;

/// The place value of a number's `figure`-th significant figure: 10 for the second of 620.
pub fn place_of_figure(number: f64, figure: i32) -> f64 {
    let first = (number.abs().log10() + BLUR).floor();
    10_f64.powf(first + f64::from(1 - figure))
}

/// How many significant figures a number has, down to this place.
pub fn figures(number: f64, place: f64) -> i32 {
    (place_of_figure(number, 1) / place).log10().round() as i32 + 1
}

pub fn rounded(number: f64, place: f64) -> f64 {
    if place > 0.0 { (number / place).round() * place } else { number }
}

pub fn is_multiple(number: f64, place: f64) -> bool {
    (rounded(number, place) - number).abs() <= BLUR * place.max(number.abs())
}

/// The coarsest place that all these numbers are multiples of: 0.1 for 2.5 and 40.
pub fn common_place(numbers: &[f64]) -> f64 {
    let first = place_of_figure(super::vector::largest(numbers), 1);
    let mut places = std::iter::successors(Some(first), |place| Some(place / 10.0));
    places.find(|&place| numbers.iter().all(|&it| is_multiple(it, place))).unwrap_or(first)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_are_found_at_any_scale() {
        assert_eq!([place_of_figure(620.0, 2), place_of_figure(-0.001, 1)], [10.0, 0.001]);
        assert_eq!([figures(0.0923, 1e-4), figures(1000.0, 1.0)], [3, 4]);
        assert_eq!([common_place(&[2.5, 40.0]), common_place(&[3e5, 0.0])], [0.1, 1e5]);
    }
}
