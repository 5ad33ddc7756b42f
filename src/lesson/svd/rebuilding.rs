//! A picture rebuilt from its first few layers, and cleaned by dropping the rest.

use super::scene::{self, NOISE, WHITE};
use crate::document::math::{symbol, word};
use crate::document::plot::{Chart, Gallery, Image, Ink, Mark, Point, Scale, Series};
use crate::document::{Number, Plot, Step, Table, Text, blocks, entries, text};
use crate::linalg::vector::length;
use crate::linalg::{Matrix, Svd};
use crate::pca::stages;
use crate::words::spelled;
use crate::working::WorkingStyle;
use crate::working::numpy::CodeCell;
use crate::working::typeset::percent;

/// The numbers of layers that are shown side by side.
const STILLS: [usize; 4] = [1, 2, 4, 8];
/// A singular value below this share of the largest is round-off.
const ROUND_OFF: f64 = 1e-10;

/// A grey picture, with its rows as the observations.
pub struct GreyPicture {
    pixels: Matrix<f64>,
    /// The singular values of the centred rows, apart from those that are zero.
    values: Vec<f64>,
    /// The first two layers alone.
    leading: [Matrix<f64>; 2],
    /// The picture from one layer, from two, and so on, with the means put back.
    copies: Vec<Matrix<f64>>,
}

impl GreyPicture {
    pub fn of(pixels: Matrix<f64>) -> Self {
        let means = stages::means(&pixels);
        let svd = Svd::of(&stages::centre(&pixels, &means));
        let rank = svd.values.iter().filter(|&&value| value > ROUND_OFF * svd.values[0]).count();
        let restored = |sum: &Matrix<f64>| sum.by_column(&means, |cell, mean| cell + mean);
        let copies = svd.partial_sums()[..rank].iter().map(restored).collect();
        Self {
            pixels,
            leading: [svd.layer(0), svd.layer(1)],
            values: svd.values[..rank].to_vec(),
            copies,
        }
    }

    fn copy(&self, layers: usize) -> &Matrix<f64> {
        &self.copies[layers - 1]
    }

    /// The scores and weights of some layers, and the means.
    fn stored(&self, layers: usize) -> usize {
        let (n, p) = self.pixels.shape();
        layers * (n + p) + p
    }

    /// The root of the mean squared difference from this picture, with round-off as zero.
    fn error_of(&self, copy: &Matrix<f64>) -> f64 {
        let error = stages::mse(&self.pixels, copy).sqrt();
        if error < ROUND_OFF * WHITE { 0.0 } else { error }
    }

    fn share(&self, layers: usize) -> f64 {
        (length(&self.values[..layers]) / length(&self.values)).powi(2)
    }

    fn still(&self, layers: usize) -> Image {
        let (copy, stored) = (self.copy(layers), self.stored(layers));
        image(
            &format!("K = {layers}"),
            text!("{stored} numbers, error {error}", stored, error = brief(self.error_of(copy))),
            copy,
        )
    }

    fn original(&self) -> Image {
        image("The picture", text!("{} numbers", self.pixels.cells().len()), &self.pixels)
    }
}

/// A caption has room for one decimal.
fn brief(error: f64) -> Number {
    Number::given((10.0 * error).round() / 10.0)
}

fn image(name: &str, caption: Text, pixels: &Matrix<f64>) -> Image {
    // A grey that sits on the boundary of two shades must not be tipped over it by round-off.
    let grey = |cell: &f64| (cell * 1e6).round() / 1e6 / WHITE;
    Image::new(name, caption, pixels.columns(), pixels.cells().iter().map(grey))
}

pub fn a_picture_is_a_table(picture: &GreyPicture, style: WorkingStyle) -> Step {
    let (n, p) = picture.pixels.shape();
    let aim = text!(
        "Layers are easiest to see in a picture. A grey picture is a table of numbers, here from 0 \
         for black to {white} for white. Treat its n = {n} rows as observations and its p = {p} \
         columns as variables.",
        white = WHITE,
        n,
        p
    );
    let shown = Gallery::new(vec![picture.original()])
        .titled("A house by moonlight", text!("A house with a lit window, under a full moon."));
    let reading = text!(
        "Centre the columns and take the SVD. Here are the first two layers alone, with 0 shown as \
         mid-grey. Each is one pattern across the picture, made stronger, weaker or reversed from \
         row to row."
    );
    let alone = |k: usize| {
        let on_grey = picture.leading[k].map(|cell| cell + WHITE / 2.0);
        image(&format!("Layer {}", k + 1), text!("σ = {}", picture.values[k]), &on_grey)
    };
    let layers = Gallery::new(vec![alone(0), alone(1)])
        .titled("The first two layers", text!("Each is a patchwork of light and dark bands."));
    let counting = text!(
        "Every centred column adds up to 0, so the last row follows from the others, and {n} rows \
         need at most {most} layers. Many of these rows are exact copies or combinations of \
         others, so {enough} are enough, and their singular values fall quickly:",
        n,
        most = n - 1,
        enough = picture.values.len()
    );
    let description = text!(
        "The singular values fall from {first} to {last}.",
        first = picture.values[0],
        last = picture.values[picture.values.len() - 1]
    );
    let bars = Series::new("", Mark::Bars, Ink::First, by_layer(&picture.values));
    let sizes = Chart::new("layer", "singular value σ", Scale::Counting, vec![bars])
        .titled("A few layers are much larger than the rest", description);
    let code = [&scene::drawing_code(), "sigma = np.linalg.svd(X - X.mean(axis=0))[1]"];
    Step::new("A picture is a table", blocks![aim, shown, reading, layers, counting, sizes])
        .then(CodeCell::new(style, &code).gives_list("sigma", &picture.values))
}

fn by_layer(values: &[f64]) -> impl Iterator<Item = Point> {
    values.iter().zip(1..).map(|(&value, k)| Point::at(f64::from(k), value))
}

pub fn from_a_few_layers(picture: &GreyPicture, style: WorkingStyle) -> Step {
    let aim = text!(
        "How many layers does the house need? Add up the first K, and put the means back. Each \
         layer takes n numbers for its y and p for its u, and the means take p more. The **error** \
         is how far a typical pixel is from the picture: the square root of the mean squared \
         difference."
    );
    let frames = (1..=picture.values.len()).map(|layers| picture.still(layers)).collect();
    let copies = Gallery::new(STILLS.map(|layers| picture.still(layers)).into())
        .with_slider("Layers, K", picture.original(), frames)
        .titled(
            "The picture from its first K layers",
            text!("Each copy is sharper than the last."),
        );
    let reading = text!(
        "With one layer, each row is the mean row plus a multiple of a single pattern, so you see \
         streaks. The wall needs few layers, because its rows are alike. The slope of the roof \
         needs many, because each of its rows is different."
    );
    let predicting = text!(
        "We need not rebuild a copy to know its error. It lacks only the dropped layers, and their \
         squares add up, as in step 2. No other K layers have a smaller error, for the same reason \
         that no line beats PC1."
    );
    let formula = word("error")
        .squared()
        .equals(word("sum of the dropped") * symbol("σ").squared() / symbol("n").dot(symbol("p")));
    let cells = picture.pixels.cells().len();
    let errors = STILLS.map(|layers| picture.error_of(picture.copy(layers)));
    let row = |(layers, error): (usize, f64)| {
        let predicted = length(&picture.values[layers..]) / (cells as f64).sqrt();
        entries![layers, picture.stored(layers), percent(picture.share(layers)), error, predicted]
    };
    let headings = ["K", "Numbers stored", "Variance kept", "Error", "By the formula"];
    let table = Table::new(headings, STILLS.into_iter().zip(errors).map(row));
    let code = [
        "def rebuilt(table, K):",
        "    m = table.mean(axis=0)",
        "    W, sigma, Ut = np.linalg.svd(table - m)",
        "    return m + W[:, :K] * sigma[:K] @ Ut[:K]",
        "",
        "def error(copy):",
        "    return np.sqrt(((copy - X) ** 2).mean())",
        "",
        &format!("errors = np.array([error(rebuilt(X, K)) for K in {STILLS:?}])"),
    ];
    Step::new(
        "Rebuild it from a few layers",
        blocks![aim, copies, reading, predicting, formula, table],
    )
    .then(CodeCell::new(style, &code).gives_list("errors", &errors))
}

pub fn removing_noise(picture: &GreyPicture, style: WorkingStyle) -> Step {
    let noisy = GreyPicture::of(&picture.pixels + &scene::noise());
    let errors: Vec<f64> = noisy.copies.iter().map(|copy| picture.error_of(copy)).collect();
    let best = 1 + (0..errors.len()).min_by(|&a, &b| errors[a].total_cmp(&errors[b])).unwrap_or(0);
    let (before, after) = (picture.error_of(&noisy.pixels), errors[best - 1]);

    let aim = text!(
        "Can dropping layers make a picture better? Add to every pixel a random amount of up to {} \
         either way. This **noise** spreads over all the layers, while most of the house is in the \
         first few. Dropping the rest loses some of the house, but more of the noise.",
        NOISE as usize
    );
    let cleaned = |layers: usize| {
        image(
            &format!("K = {layers}"),
            text!("error {}", brief(errors[layers - 1])),
            noisy.copy(layers),
        )
    };
    let spoilt = image("With noise", text!("error {}", brief(before)), &noisy.pixels);
    let pair = Gallery::new(vec![spoilt.clone(), cleaned(best)])
        .with_slider("Layers, K", spoilt, (1..=errors.len()).map(cleaned).collect())
        .titled("The noisy picture, and its first few layers", text!("The second is smoother."));
    let reading = text!(
        "The error is now measured against the clean picture. Keeping {layers} cuts the error from \
         {before} to {after}. Too few layers lose the house, and too many bring the noise back:",
        layers = spelled(best, "layer"),
        before,
        after
    );
    let floor = GreyPicture::of(scene::noise()).values[0];
    let above = noisy.values.iter().filter(|&&value| value > floor).count().max(1);
    let caution = text!(
        "In practice there is no clean picture to choose K with. Instead, keep the layers that \
         noise could not have made. Noise of this strength, on its own, has a largest σ of about \
         {floor}. The noisy picture has {layers} above that, and keeping those gives an error of \
         {error}.",
        floor = floor.round(),
        layers = spelled(above, "layer"),
        error = errors[above - 1]
    );
    let code = [
        &scene::noise_code(),
        &format!(
            "errors = np.array([error(rebuilt(noisy, K + 1)) for K in range({})])",
            errors.len()
        ),
        "best = 1 + errors.argmin()",
        "noise = noisy - X",
        "floor = np.linalg.svd(noise - noise.mean(axis=0))[1][0]",
    ];
    let code = CodeCell::new(style, &code)
        .gives_list("errors", &errors)
        .gives("best", best as f64)
        .gives("floor", floor);
    Step::new("Remove noise", blocks![aim, pair, reading, error_curve(&errors, best), caution])
        .then(code)
}

fn error_curve(errors: &[f64], best: usize) -> Plot {
    let lowest = Point::labelled(best as f64, errors[best - 1], format!("K = {best}"));
    let series = vec![
        Series::new("", Mark::Curve, Ink::Data, by_layer(errors)),
        Series::new("", Mark::Dots, Ink::First, [lowest]),
    ];
    let description = text!("The error falls until K = {}, and then climbs again.", best);
    Chart::new("layers kept, K", "error", Scale::Counting, series)
        .titled("The error is least with a few layers", description)
}
