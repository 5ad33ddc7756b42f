//! A picture rebuilt from its first few layers, and cleaned by dropping the rest.

use std::sync::LazyLock;

use super::scene::{self, NOISE, WHITE};
use crate::document::plot::{Chart, Gallery, Image, Ink, Mark, Point, Scale, Series};
use crate::document::{Number, Plot, Table, Text, Words, entries, text};
use crate::lesson::fact::shelf;
use crate::linalg::vector::length;
use crate::linalg::{Matrix, Svd};
use crate::lists::CollectVec;
use crate::pca::stages;
use crate::working::numpy::CodeCell;
use crate::working::typeset::percent;

/// The numbers of layers that are shown side by side.
const STILLS: [usize; 4] = [1, 2, 4, 8];
/// A singular value below this share of the largest is round-off.
const ROUND_OFF: f64 = 1e-10;
const SLIDER: &str = "Layers, $K$";

static HOUSE: LazyLock<GreyPicture> = LazyLock::new(|| GreyPicture::of(scene::drawn()));
static NOISY: LazyLock<GreyPicture> =
    LazyLock::new(|| GreyPicture::of(&HOUSE.pixels + &scene::noise()));

shelf! { |topic|
    "white" => WHITE,
    "picture_shape" => vec![HOUSE.pixels.rows() as f64, HOUSE.pixels.columns() as f64],
    "picture_layers" => vec![(HOUSE.pixels.rows() - 1) as f64, HOUSE.values.len() as f64],
    "picture_values" => HOUSE.values.clone(),
    "copy_errors" => STILLS.map(|layers| HOUSE.error_of(HOUSE.copy(layers))).to_vec(),
    "plot picture" => Gallery::new(vec![HOUSE.original()])
        .titled("A house by moonlight", text!("A house with a lit window, under a full moon.")),
    "plot picture_layers" => first_two_layers(),
    "plot picture_values" => singular_values(),
    "plot picture_copies" => copies(),
    "table picture_copies" => costs(),
    "code picture" => CodeCell::new(topic.problem.style, &[&scene::drawing_code()]),

    "noise" => NOISE as usize,
    "noisy_error" => HOUSE.error_of(&NOISY.pixels),
    "cleaned_errors" => cleaned_errors(),
    "best_layers" => best_layers(),
    "noise_floor" => noise_floor(),
    "layers_above_noise" => {
        let floor = noise_floor();
        NOISY.values.iter().filter(|&&value| value > floor).count()
    },
    "plot cleaned_picture" => cleaned(),
    "plot cleaned_errors" => error_curve(),
    "code noisy_picture" => CodeCell::new(topic.problem.style, &[&scene::noise_code()]),
}

/// A grey picture, with its rows as the observations.
struct GreyPicture {
    pixels: Matrix<f64>,
    /// The singular values of the centred rows, apart from those that are zero.
    values: Vec<f64>,
    /// The first two layers alone.
    leading: [Matrix<f64>; 2],
    /// The picture from one layer, from two, and so on, with the means put back.
    copies: Vec<Matrix<f64>>,
}

impl GreyPicture {
    fn of(pixels: Matrix<f64>) -> Self {
        let means = stages::means(&pixels);
        let svd = Svd::of(&stages::centre(&pixels, &means));
        let rank = svd.values.iter().filter(|&&value| value > ROUND_OFF * svd.values[0]).count();
        let restored = |sum: &Matrix<f64>| sum.by_column(&means, |cell, mean| cell + mean);
        let copies = svd.partial_sums()[..rank].iter().map(restored).collect_vec();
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
            layers_kept(layers),
            text!("{stored} numbers, error {error}", stored, error = brief(self.error_of(copy))),
            copy,
        )
    }

    fn original(&self) -> Image {
        image("The picture".into(), text!("{} numbers", self.pixels.cells().len()), &self.pixels)
    }
}

/// A caption has room for one decimal.
fn brief(error: f64) -> Number {
    Number::given((10.0 * error).round() / 10.0)
}

fn image(name: Words, caption: Text, pixels: &Matrix<f64>) -> Image {
    // A grey that sits on the boundary of two shades must not be tipped over it by round-off.
    let grey = |cell: &f64| (cell * 1e6).round() / 1e6 / WHITE;
    Image::new(name, caption, pixels.columns(), pixels.cells().iter().map(grey))
}

fn layers_kept(layers: usize) -> Words {
    Words::marked(&format!("$K$ = {layers}"))
}

fn first_two_layers() -> Plot {
    let alone = |k: usize| {
        let on_grey = HOUSE.leading[k].map(|cell| cell + WHITE / 2.0);
        image(format!("Layer {}", k + 1).into(), text!("$σ$ = {}", HOUSE.values[k]), &on_grey)
    };
    Gallery::new(vec![alone(0), alone(1)])
        .titled("The first two layers", text!("Each is a patchwork of light and dark bands."))
}

fn by_layer(values: &[f64]) -> impl Iterator<Item = Point> {
    values.iter().zip(1..).map(|(&value, k)| Point::at(f64::from(k), value))
}

fn singular_values() -> Plot {
    let description = text!(
        "The singular values fall from {first} to {last}.",
        first = HOUSE.values[0],
        last = HOUSE.values[HOUSE.values.len() - 1]
    );
    let bars = Series::new("", Mark::Bars, Ink::First, by_layer(&HOUSE.values));
    Chart::new("layer", Words::marked("singular value $σ$"), Scale::Counting, vec![bars])
        .titled("A few layers are much larger than the rest", description)
}

fn copies() -> Plot {
    let frames = (1..=HOUSE.values.len()).map(|layers| HOUSE.still(layers)).collect_vec();
    Gallery::new(STILLS.map(|layers| HOUSE.still(layers)).into())
        .with_slider(Words::marked(SLIDER), HOUSE.original(), frames)
        .titled(
            Words::marked("The picture from its first $K$ layers"),
            text!("Each copy is sharper than the last."),
        )
}

fn costs() -> Table {
    let mut rows = Vec::new();
    for layers in STILLS {
        let predicted =
            length(&HOUSE.values[layers..]) / (HOUSE.pixels.cells().len() as f64).sqrt();
        let error = HOUSE.error_of(HOUSE.copy(layers));
        rows.push(entries![
            layers,
            HOUSE.stored(layers),
            percent(HOUSE.share(layers)),
            error,
            predicted
        ]);
    }
    Table::ours(["$K$", "Numbers stored", "Variance kept", "Error", "By the formula"], rows)
}

/// Of the noisy picture's copies, against the clean picture.
fn cleaned_errors() -> Vec<f64> {
    NOISY.copies.iter().map(|copy| HOUSE.error_of(copy)).collect_vec()
}

fn best_layers() -> usize {
    let errors = cleaned_errors();
    1 + (0..errors.len()).min_by(|&a, &b| errors[a].total_cmp(&errors[b])).unwrap_or(0)
}

fn noise_floor() -> f64 {
    let noise = scene::noise();
    Svd::of(&stages::centre(&noise, &stages::means(&noise))).values[0]
}

fn cleaned() -> Plot {
    let with_error =
        |name, pixels| image(name, text!("error {}", brief(HOUSE.error_of(pixels))), pixels);
    let frame = |layers: usize| with_error(layers_kept(layers), NOISY.copy(layers));
    let spoilt = with_error("With noise".into(), &NOISY.pixels);
    Gallery::new(vec![spoilt.clone(), frame(best_layers())])
        .with_slider(
            Words::marked(SLIDER),
            spoilt,
            (1..=NOISY.copies.len()).map(frame).collect_vec(),
        )
        .titled("The noisy picture, and its first few layers", text!("The second is smoother."))
}

fn error_curve() -> Plot {
    let (errors, best) = (cleaned_errors(), best_layers());
    let lowest = Point::labelled(best as f64, errors[best - 1], layers_kept(best));
    let series = vec![
        Series::new("", Mark::Curve, Ink::Data, by_layer(&errors)),
        Series::new("", Mark::Dots, Ink::First, [lowest]),
    ];
    let description = text!("The error falls until $K$ = {}, and then climbs again.", best);
    Chart::new(Words::marked("layers kept, $K$"), "error", Scale::Counting, series)
        .titled("The error is least with a few layers", description)
}
