//! Finds the columns of text that is laid out to be read.

use std::collections::HashSet;
use std::ops::Range;

use super::spaces::{Stretch, WIDE, Word, has_wide_gap, words};
use crate::input::table::number;
use crate::lists::{CollectVec, StableSort};

/// Whatever stands between two gutters, which are blank in every row.
struct Strip<'a> {
    place: Range<usize>,
    /// What each row has there.
    cells: Vec<Vec<&'a str>>,
}

impl Strip<'_> {
    fn holds_numbers(&self) -> bool {
        let filled = || self.cells.iter().filter(|words| !words.is_empty());
        let numbers = filled().filter(|words| {
            let cell = words.join(" ");
            number::is_number(&cell) || number::is_gap(&cell)
        });
        2 * numbers.count() > filled().count()
    }

    fn all_differ(&self) -> bool {
        self.cells.iter().collect::<HashSet<_>>().len() == self.cells.len()
    }

    fn is_constant(&self) -> bool {
        self.cells.iter().all(|cell| *cell == self.cells[0])
    }

    /// Whether its numbers could not be the end of a name.
    fn has_decimals(&self) -> bool {
        self.holds_numbers() && self.cells.iter().flatten().any(|word| word.contains(['.', ',']))
    }

    fn absorb(&mut self, right: Self) {
        self.place.end = right.place.end;
        for (cell, more) in self.cells.iter_mut().zip(right.cells) {
            cell.extend(more);
        }
    }
}

/// The columns of these rows. `above` is the line over them, which may be their header.
pub fn spans(rows: &[Vec<Word>], above: Option<&str>) -> Vec<Stretch> {
    let strips = strips(rows);
    let is_roomy = strips.windows(2).all(|pair| {
        let is_tight = pair[1].place.start - pair[0].place.end < WIDE;
        !(is_tight && pair[0].has_decimals() && pair[1].holds_numbers())
    });
    let has_wide_gutter = strips.windows(2).any(|it| it[1].place.start - it[0].place.end >= WIDE);
    let headings = above.map(words).filter(|headings| ends_over_the_last(headings, &strips));

    let mut columns: Vec<Strip> = Vec::new();
    for strip in strips {
        let is_first = columns.len() == 1;
        let joins = |left: &&mut Strip| {
            if strip.place.start - left.place.end >= WIDE || strip.has_decimals() {
                return false;
            }
            if left.holds_numbers() && !strip.holds_numbers() && is_unit(left, &strip) {
                return true;
            }
            // Only a name can start with a number, as dates do, and it comes first.
            if left.holds_numbers() && (strip.holds_numbers() || left.has_decimals()) {
                return false;
            }
            match &headings {
                Some(headings) => !are_headed_apart(headings, left, &strip, is_roomy, is_first),
                None if left.holds_numbers() => (is_first || is_dull(left)) && has_wide_gutter,
                None => is_roomy && has_wide_gutter && (!left.all_differ() || is_dull(&strip)),
            }
        };
        match columns.last_mut().filter(joins) {
            Some(left) => left.absorb(strip),
            None => columns.push(strip),
        }
    }
    let span = |column: &Strip| Stretch {
        place: column.place.clone(),
        holds_numbers: column.holds_numbers(),
    };
    columns.iter().map(span).collect_vec()
}

fn strips<'a>(rows: &[Vec<Word<'a>>]) -> Vec<Strip<'a>> {
    let mut places: Vec<Range<usize>> =
        rows.iter().flatten().map(|it| it.place.clone()).collect_vec();
    places.order_by_key(|place| place.start);
    let mut strips: Vec<Strip> = Vec::new();
    for place in places {
        match strips.last_mut().filter(|last| place.start <= last.place.end) {
            Some(last) => last.place.end = last.place.end.max(place.end),
            None => strips.push(Strip { place, cells: vec![Vec::new(); rows.len()] }),
        }
    }
    for (i, row) in rows.iter().enumerate() {
        for word in row {
            let column = strips.partition_point(|strip| strip.place.end <= word.place.start);
            strips[column].cells[i].push(word.text);
        }
    }
    strips
}

/// A header ends where its table does, give or take its last name. A title ends anywhere.
fn ends_over_the_last(headings: &[Word], strips: &[Strip]) -> bool {
    let (Some(heading), Some(last)) = (headings.last(), strips.last()) else { return false };
    heading.place.end == last.place.end
        || (heading.overlaps(&last.place) && has_wide_gap(headings))
        || headings.iter().any(|word| word.place.start == last.place.start && word.gap >= WIDE)
}

fn is_unit(numbers: &Strip, words: &Strip) -> bool {
    let first = [numbers.cells[0].as_slice(), &words.cells[0]].concat().join(" ");
    words.is_constant() && number::unit(&first).is_some()
}

/// Text, or numbers that say nothing of a row, such as the year of a date.
fn is_dull(strip: &Strip) -> bool {
    let is_year = |word: &&str| word.parse().is_ok_and(number::is_year);
    !strip.holds_numbers() || strip.is_constant() || strip.cells.iter().flatten().all(is_year)
}

/// Whether the header gives `right` a name of its own.
fn are_headed_apart(
    headings: &[Word],
    left: &Strip,
    right: &Strip,
    is_roomy: bool,
    is_first: bool,
) -> bool {
    let Some(own) = headings.iter().position(|word| word.overlaps(&right.place)) else {
        return false;
    };
    if headings[own].overlaps(&left.place) {
        return false;
    }
    // Only the names of the rows go without a heading, and they all differ.
    if !headings.iter().any(|word| word.overlaps(&left.place)) {
        return is_first && left.all_differ() && !(right.holds_numbers() && is_dull(right));
    }
    // `Shop name`, in a table whose other columns stand well apart.
    let continues_a_name = own > 0 && headings[own].gap < WIDE;
    !(continues_a_name && is_roomy && !left.all_differ() && right.all_differ())
}
