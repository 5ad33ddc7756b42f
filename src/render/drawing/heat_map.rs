//! A heat map. Each cell shows its value if there is room, and otherwise its sign.

use super::canvas::Anchor::{End, Middle};
use super::canvas::{Drawing, Item, LINE, Size, fitted, text_width};
use crate::document::Number;
use crate::document::plot::Ink;
use crate::lists::CollectVec;

const GAP: f64 = 6.0;
const WIDEST_CELL: f64 = 76.0;
const TALLEST_CELL: f64 = 46.0;
/// Of the whole width.
const LONGEST_NAME: f64 = 0.3;
/// How opaque the weakest and the strongest cells are. Words must still read on the strongest.
const OPACITY: (f64, f64) = (0.06, 0.6);

pub fn heat_map(names: &[String], values: &[Vec<f64>], size: Size) -> Drawing {
    let count = names.len() as f64;
    let name = |(name, k): (&String, usize)| {
        format!("{} {k}", fitted(name, LONGEST_NAME * size.width - LINE))
    };
    let names: Vec<String> = names.iter().zip(1..).map(name).collect_vec();
    let left = names.iter().map(|name| text_width(name)).fold(0.0, f64::max) + 2.0 * GAP;
    let width = ((size.width - left) / count).min(WIDEST_CELL);
    let height = (size.height / count).min(width).clamp(LINE, TALLEST_CELL);

    let cells = || values.iter().flatten().copied();
    let largest = cells().fold(f64::MIN_POSITIVE, |most, value| most.max(value.abs()));
    let written = |value: f64| {
        let number = Number::beside(value, largest);
        let plus = if value > 0.0 && !number.is_zero() { "+" } else { "" };
        format!("{plus}{}", number.digits(2).plain())
    };
    let has_room = cells().all(|value| text_width(&written(value)) <= width - GAP);
    let numbered_every = if text_width(&names.len().to_string()) + 2.0 <= width { 1 } else { 2 };

    let mut items = Vec::new();
    for (i, (name, row)) in names.iter().zip(values).enumerate() {
        let y = i as f64 * height;
        items.push(Item::Lettering(End.words(name, (-GAP, y + height / 2.0))));
        if i % numbered_every == 0 {
            let above = ((i as f64 + 0.5) * width, -LINE / 2.0 - 2.0);
            items.push(Item::Lettering(Middle.words((i + 1).to_string(), above)));
        }
        for (j, &value) in row.iter().enumerate() {
            let (x, ink) = (j as f64 * width, if value < 0.0 { Ink::Lost } else { Ink::First });
            let opacity = OPACITY.0 + (OPACITY.1 - OPACITY.0) * value.abs() / largest;
            let area = [x + 0.5, y + 0.5, width - 1.0, height - 1.0];
            items.push(Item::Tile { ink, area, opacity });
            let text: String =
                written(value).chars().take(if has_room { usize::MAX } else { 1 }).collect();
            items.push(Item::Lettering(Middle.words(text, (x + width / 2.0, y + height / 2.0))));
        }
    }
    let key = format!("Strongest colour: ±{}", Number::computed(largest).digits(2).plain());
    let (right, bottom) = (count * width, count * height + LINE);
    items.push(Item::Lettering(End.words(&key, (right, bottom))));
    let left = left.max(text_width(&key) + GAP - right);
    let top = LINE + GAP;
    Drawing { view: [-left, -top, left + right + GAP, top + bottom + LINE], items, frame: None }
}
