//! Whether a gradebook is of this assignment, and which of its rows is whose.

use std::collections::BTreeSet;

use super::gradebook::Gradebook;
use super::key::{self, Keys};
use super::names::{id_key, name_key, tail};
use super::roster::Student;
use super::submission::Submission;
use crate::lists::{CollectVec, StableSort};

pub fn is_same_assignment(gradebook: &Gradebook, sheets: &[Submission], keys: &Keys) -> bool {
    let is_same = match gradebook.column("exercise") {
        Some(_) => has_these_exercises(gradebook, sheets, keys),
        None => has_one_of_these_files(gradebook, sheets),
    };
    let is_same = is_same && has_these_steps(gradebook, sheets);
    // Without keys, somebody who checks their own sheet again may have changed anything in it.
    let files: BTreeSet<&str> = sheets.iter().map(|one| one.file.as_str()).collect();
    is_same || (keys.all.is_empty() && gradebook.values("file").is_subset(&files))
}

/// Two sets may share an exercise by chance, and one key may have been corrected.
fn has_these_exercises(gradebook: &Gradebook, sheets: &[Submission], keys: &Keys) -> bool {
    let mut now: BTreeSet<String> = keys.all.iter().map(|it| key::fingerprint(&it.sheet)).collect();
    now.extend(sheets.iter().filter_map(|one| one.exercise.clone()));
    let earlier = gradebook.values("exercise");
    let shared = earlier.iter().filter(|exercise| now.contains(**exercise)).count();
    2 * shared >= earlier.len().min(now.len())
}

/// A step may have been dropped from the key, or added to it, but not both.
fn has_these_steps(gradebook: &Gradebook, sheets: &[Submission]) -> bool {
    let earlier = gradebook.steps();
    let now = sheets.iter().flat_map(|one| &one.marks).map(|mark| mark.step).collect_vec();
    now.iter().all(|step| earlier.contains(step)) || earlier.iter().all(|step| now.contains(step))
}

/// Or else the sheets are from students who have no marks yet, and so can be only late ones.
fn has_one_of_these_files(gradebook: &Gradebook, sheets: &[Submission]) -> bool {
    let earlier: Vec<&str> =
        gradebook.values("file").into_iter().flat_map(|it| it.split("; ")).collect_vec();
    let is_known = |one: &Submission| earlier.iter().any(|file| tail(file) == tail(&one.file));
    sheets.iter().any(is_known) || 2 * sheets.len() <= earlier.len() || earlier.is_empty()
}

/// What a row is known by.
#[derive(Default)]
pub struct Identity {
    ids: Vec<String>,
    name: String,
    file: String,
}

impl Identity {
    pub fn of_student(student: &Student, file: &str) -> Self {
        let mut ids = student.id_keys();
        ids.extend(student.participant.as_ref().map(|number| format!("participant {number}")));
        Self { ids, name: name_key(&student.name), file: file.into() }
    }

    pub fn of_sheet(one: &Submission) -> Self {
        let ids = one.signs.id.iter().map(|id| id_key(id)).collect_vec();
        Self { ids, name: name_key(one.signs.called().unwrap_or_default()), file: one.file.clone() }
    }

    /// How sure it is that two rows are one, or 0 if they are not.
    fn likeness(&self, other: &Self) -> usize {
        let ids = self.ids.iter().filter(|id| other.ids.contains(id)).count();
        let has_ids = !self.ids.is_empty() && !other.ids.is_empty();
        let has_names = !self.name.is_empty() && !other.name.is_empty();
        let is_same_name = has_names && self.name == other.name;
        let is_same_file = !self.file.is_empty() && self.file == other.file;
        let is_somebody_else = if has_ids { ids == 0 } else { has_names && !is_same_name };
        if is_somebody_else && !(is_same_file && is_same_name) {
            return 0;
        }
        let is_moved = !self.file.is_empty() && tail(&self.file) == tail(&other.file);
        4 * (ids + usize::from(is_same_name))
            + 2 * usize::from(is_same_file)
            + usize::from(is_moved)
    }
}

/// For each of these people, their row in the gradebook. The surest pairs are made first.
pub fn rows_of(people: &[Identity], gradebook: &Gradebook) -> Vec<Option<usize>> {
    let rows = &gradebook.list.rows;
    let mut earlier: Vec<Identity> = (0..rows.len()).map(|_| Identity::default()).collect_vec();
    for (row, identity) in earlier.iter_mut().enumerate().skip(1) {
        identity.file = gradebook.cell(row, "file").into();
    }
    for student in &gradebook.list.students {
        earlier[student.row] = Identity::of_student(student, &earlier[student.row].file);
    }

    let mut pairs = Vec::new();
    for (person, identity) in people.iter().enumerate() {
        let likenesses = earlier.iter().enumerate().map(|(row, it)| (identity.likeness(it), row));
        pairs.extend(
            likenesses.filter(|it| it.0 > 0).map(|(likeness, row)| (likeness, person, row)),
        );
    }
    pairs.order_by_key(|&(likeness, ..)| std::cmp::Reverse(likeness));
    let (mut found, mut is_taken) = (vec![None; people.len()], vec![false; rows.len()]);
    for (_, person, row) in pairs {
        if found[person].is_none() && !is_taken[row] {
            (found[person], is_taken[row]) = (Some(row), true);
        }
    }
    found
}
