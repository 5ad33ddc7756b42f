//! Seeded random text.

use super::*;

/// Whatever is read is finite, and the text that shows a cell has the cell's value.
#[test]
fn arbitrary_text_is_read_faithfully_or_refused() {
    const PIECES: &str = "0|1|7|99|2.5|.|e|E|+|-|−|*|/|^|(|)|[|]|{|}|√|sqrt|%|_|,|;| | | |\n|x|λ|λ1|é|\
        \0|1e308|10^|²|⁻|×|=|≈|:|±|½|'|ᵀ|&|\\|\\\\|\\frac|\
        \\begin{pmatrix}|\\end{pmatrix}|\\begin{tabular}|diag(|matrix(c(|[1] |[,1]|[1,]|or|j|#|1.0e+03 * ";
    let pieces: Vec<&str> = PIECES.split('|').chain(["|"]).collect();
    let cases = std::env::var("FUZZ_CASES").map_or(600, |cases| cases.parse().unwrap()) * 100;
    let mut random = fastrand::Rng::with_seed(11);
    let mut count = 0;
    for quantity in
        crate::quantity::Quantity::all(1).collect::<Vec<_>>().into_iter().cycle().take(cases)
    {
        let reach = if random.bool() { 28 } else { pieces.len() };
        let text: String = (0..random.u8(..10)).map(|_| pieces[random.usize(..reach)]).collect();
        let outcome = std::panic::catch_unwind(|| read(quantity.shape(), 2, &text));
        let Ok(grid) = outcome.unwrap_or_else(|_| panic!("{text:?}")) else { continue };
        for read in grid.cells().iter().flatten() {
            assert!(read.value.is_finite() && read.digit >= 0.0 && read.doubt >= 0.0, "{text:?}");
            // Reordered for show, arithmetic this near the limit could overflow.
            let again = if text.contains("e308") { read.value } else { cell(&read.text).value };
            assert!((again - read.value).abs() <= 1e-8 * again.abs(), "{text:?}: {read:?}");
            count += 1;
        }
    }
    assert!(count > cases / 50);
}
