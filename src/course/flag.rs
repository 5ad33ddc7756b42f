//! Facts about a class's sheets that a person should look at. They change no mark.

use std::collections::BTreeMap;

use super::key::Keys;
use super::names::{id_key, name_key};
use super::submission::Submission;
use crate::audit::Finding;
use crate::lists::CollectVec;

/// Sheets are given by their places.
#[derive(Debug, PartialEq)]
pub enum Flag {
    /// A file that is not a worksheet.
    LeftOut {
        sheet: usize,
    },
    SameAuthor {
        sheets: Vec<usize>,
    },
    /// Different people answered one exercise, where the set had one for each.
    SameExercise {
        sheets: Vec<usize>,
    },
    /// With the keys of the answers that they share.
    SameNumbers {
        sheets: Vec<usize>,
        answers: Vec<String>,
    },
}

impl Flag {
    pub fn sheets(&self) -> &[usize] {
        match self {
            Self::LeftOut { sheet } => std::slice::from_ref(sheet),
            Self::SameAuthor { sheets }
            | Self::SameExercise { sheets }
            | Self::SameNumbers { sheets, .. } => sheets,
        }
    }
}

/// `listed` is the number of students on the class list, or 0.
pub fn all(sheets: &[Submission], keys: &Keys, listed: usize) -> Vec<Flag> {
    let (worksheets, others): (Vec<usize>, Vec<usize>) =
        (0..sheets.len()).partition(|&sheet| sheets[sheet].is_worksheet);
    let mut flags: Vec<Flag> =
        others.into_iter().map(|sheet| Flag::LeftOut { sheet }).collect_vec();
    let people = people(sheets);
    let by_person = grouped(worksheets.iter().map(|&sheet| (people[sheet], sheet)));
    let class_size = listed.max(by_person.len());
    flags.extend(
        by_person.into_values().filter(|it| it.len() > 1).map(|sheets| Flag::SameAuthor { sheets }),
    );

    let are_several =
        |sheets: &Vec<usize>| sheets.iter().any(|&it| people[it] != people[sheets[0]]);
    if keys.all.len() > 1 && keys.all.len() >= class_size && !keys.are_personal() {
        let marked = worksheets.iter().filter(|&&sheet| !sheets[sheet].marks.is_empty());
        let by_key = grouped(marked.map(|&sheet| (sheets[sheet].key, sheet))).into_values();
        flags.extend(by_key.filter(are_several).map(|sheets| Flag::SameExercise { sheets }));
    }
    let shared = unexplained_numbers(sheets).into_iter().filter(|(sheets, _)| are_several(sheets));
    flags.extend(
        grouped(shared).into_iter().map(|(sheets, answers)| Flag::SameNumbers { sheets, answers }),
    );
    flags
}

/// For each sheet, the first sheet by the same person. Off the list, two uploaders decide that if
/// there are two, then two ids, and otherwise the names.
fn people(sheets: &[Submission]) -> Vec<usize> {
    let signs = |one: &Submission| {
        let uploader = one.signs.uploader.as_ref().map(|it| it.number().to_string());
        let keys = [
            uploader,
            one.signs.id.as_deref().map(id_key),
            one.signs.name.as_deref().map(name_key),
        ];
        keys.map(|key| key.filter(|key| !key.is_empty()))
    };
    let signs = sheets.iter().map(signs).collect_vec();
    let is_same = |a: usize, b: usize| {
        let (first, second) = (sheets[a].author.student(), sheets[b].author.student());
        if first.or(second).is_some() {
            return first == second;
        }
        let mut both = signs[a].iter().zip(&signs[b]).filter(|(a, b)| a.is_some() && b.is_some());
        both.next().is_some_and(|(a, b)| a == b)
    };
    (0..sheets.len()).map(|a| (0..a).find(|&b| is_same(a, b)).unwrap_or(a)).collect_vec()
}

/// The sheets that share each wrong answer, with its key. People who share a known mistake share
/// its numbers too, so only unexplained slips count.
fn unexplained_numbers(sheets: &[Submission]) -> Vec<(Vec<usize>, String)> {
    let mut written = Vec::new();
    for (sheet, one) in sheets.iter().enumerate() {
        for slip in one.comparable_slips().filter(|slip| is_distinctive(slip)) {
            let cells = slip.answer.grid.cells().iter().flatten();
            // Adding zero makes −0 the same as 0.
            let bits: Vec<u64> = cells.map(|cell| (cell.value + 0.0).to_bits()).collect_vec();
            written.push(((slip.answer.quantity, bits), sheet));
        }
    }
    grouped(written.into_iter().distinct())
        .into_iter()
        .map(|((step, _), sheets)| (sheets, step.to_string()))
        .collect_vec()
}

/// Anyone might guess zeros and ones, or a single digit.
fn is_distinctive(slip: &Finding) -> bool {
    let sizes = slip.answer.grid.cells().iter().flatten().map(|cell| cell.value.abs());
    let figures = |size: f64| format!("{size:e}").bytes().take_while(|&b| b != b'e').count();
    let figures: usize = sizes.filter(|&size| size != 0.0 && size != 1.0).map(figures).sum();
    slip.causes.is_empty() && !slip.wrong_shape && figures > 1
}

fn grouped<K: Ord, V>(pairs: impl IntoIterator<Item = (K, V)>) -> BTreeMap<K, Vec<V>> {
    let mut groups: BTreeMap<K, Vec<V>> = BTreeMap::new();
    for (key, value) in pairs {
        groups.entry(key).or_default().push(value);
    }
    groups
}
