//! A chart's points get their names beside them or, where a name could mislead, a letter and a key.

use super::canvas::{Anchor, Contour, Item, LINE, Position, Stroke, fitted, text_width};
use super::labels::LabelLayout;
use super::marks::Placed;
use crate::document::plot::{Ink, Mark, Series};
use crate::lists::StableSort;
use crate::render::frame::Frame;
use crate::words::told_apart;

const PADDING: f64 = 6.0;
/// Among more dots than this, a label does better to cover one than to stray from its own.
const FEW_DOTS: usize = 30;
/// Among this few, it is plain which dots have names.
const PLAIN_TO_SEE: usize = 10;
/// Of the plotting area, the most that names may cover.
const MOST_LABELLED: f64 = 0.25;
/// Of the plotting area's width.
const LONGEST_LABEL: f64 = 0.48;
/// A label with no more characters than this would gain nothing from a letter.
const AS_SHORT_AS_A_LETTER: usize = 2;
/// The radius of the ring round a dot that is named where others are not.
const RING: f64 = 6.5;

#[derive(Default)]
pub struct Naming {
    pub items: Vec<Item>,
    pub keys: Vec<(char, String)>,
    /// The labels for which there was no room.
    pub unplaced: usize,
}

impl Naming {
    /// Later series choose first. `crowd` is the number of dots.
    pub fn of(placed: &[Placed], frame: &Frame, crowd: usize) -> Self {
        let mut layout = layout(placed, frame, crowd);
        let (mut named, mut names) = (Vec::new(), Vec::new());
        let (mut dots, mut tips) = (Vec::new(), Vec::new());
        for Placed { series, ends, .. } in placed.iter().rev() {
            for (point, &end) in series.points.iter().zip(ends) {
                if let Some(label) = &point.label {
                    named.push((*series, end));
                    names.push(label.to_string());
                }
                dots.extend((series.mark == Mark::Dots).then_some(end));
                tips.extend((series.mark == Mark::Arrows).then_some(end));
            }
        }
        let shorts = told_apart(&names, &|name| fitted(name, LONGEST_LABEL * frame.width));
        let has_nameless = named.iter().filter(|it| it.0.mark == Mark::Dots).count() < dots.len();

        let (mut naming, mut letters) = (Self::default(), ('a'..='z').chain('A'..='Z'));
        let mut room = MOST_LABELLED * frame.width * frame.height / LINE;
        for ((&(series, anchor), name), short) in named.iter().zip(names).zip(shorts) {
            let is_brief = short.chars().count() <= AS_SHORT_AS_A_LETTER;
            let rivals = match series.mark {
                Mark::Dots => &dots[..],
                Mark::Arrows => &tips[..],
                _ => &[],
            };
            if has_nameless && series.mark == Mark::Dots && crowd > PLAIN_TO_SEE {
                let ring = vec![Contour::Circle(anchor, RING)];
                naming.items.push(Item::Path(Stroke::Shaft(Ink::Guide), ring));
            }
            let fits = is_brief || text_width(&short) <= room;
            // An arrow's name is worth a leader, since arrows often bunch.
            let mut write = |rivals| naming.write(&mut layout, series, anchor, &short, rivals);
            if fits && (write(rivals) || (series.mark != Mark::Dots && write(&[]))) {
                room -= text_width(&short);
                continue;
            }
            let letter = if is_brief { None } else { letters.next() };
            let label = letter.map_or(short, String::from);
            // In a huddle even a letter may have to stand off, at the end of a leader.
            if naming.write(&mut layout, series, anchor, &label, rivals)
                || naming.write(&mut layout, series, anchor, &label, &[])
            {
                naming.keys.extend(letter.map(|letter| (letter, name)));
            } else {
                naming.unplaced += 1;
            }
        }
        // No leader or ring may be drawn over words.
        naming.items.order_by_key(|item| matches!(item, Item::Label(..)));
        naming
    }

    /// Whether there was a place for the label that is no nearer to one of `rivals`.
    fn write(
        &mut self,
        layout: &mut LabelLayout,
        series: &Series,
        anchor: Position,
        label: &str,
        rivals: &[Position],
    ) -> bool {
        let Some(patch) = layout.place(anchor, text_width(label) + PADDING, rivals) else {
            return false;
        };
        if let Some(end) = patch.leader(anchor) {
            self.items.push(Item::Path(Stroke::Leader, vec![Contour::Segment(anchor, end)]));
        }
        self.items.push(Item::Label(series.ink, Anchor::Middle.words(label, patch.centre)));
        true
    }
}

/// All that a label should keep off.
fn layout(placed: &[Placed], frame: &Frame, crowd: usize) -> LabelLayout {
    let mut layout = LabelLayout::new(frame.width, frame.height);
    for Placed { series, ends, strokes } in placed {
        for (point, &end) in series.points.iter().zip(ends) {
            match series.mark {
                Mark::Dots if crowd > FEW_DOTS && point.label.is_none() => layout.add_speck(end),
                Mark::Dots | Mark::Arrows => layout.add_dot(end),
                _ => {}
            }
        }
        for &(from, to) in strokes {
            layout.add_line(from, to);
        }
    }
    layout
}
