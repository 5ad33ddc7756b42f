//! All the sheets together: whose each one is, and what a person should look at.

use std::collections::{BTreeMap, BTreeSet};

use super::names::{id_key, name_key};
use super::register::{Match, Register};
use super::{Roster, Submission};
use crate::audit::Finding;

pub struct Class {
    pub sheets: Vec<Submission>,
    pub roster: Option<Roster>,
    /// For each sheet, its author's place among the roster's students.
    pub authors: Vec<Option<usize>>,
    pub flags: Vec<Flag>,
}

/// A fact about some sheets and students, each given by its place. It changes no sheet's marks.
#[derive(Debug, PartialEq)]
pub enum Flag {
    NoSheet {
        student: usize,
    },
    NoStudent {
        sheet: usize,
        resembling: Vec<usize>,
    },
    Ambiguous {
        sheet: usize,
        students: Vec<usize>,
    },
    /// A file that is not a worksheet, with the students that its name points to.
    LeftOut {
        file: String,
        students: Vec<usize>,
    },
    /// The sheet's id or its name, but not both, is the student's.
    Doubtful {
        sheet: usize,
        student: usize,
    },
    SameAuthor {
        sheets: Vec<usize>,
    },
    /// With the keys of the answers that they share.
    SameNumbers {
        sheets: Vec<usize>,
        answers: Vec<String>,
    },
}

/// What a student on the roster handed in.
pub struct Standing {
    pub sheets: Vec<usize>,
    /// The one whose marks count. There is none if two would give different totals.
    pub counted: Option<usize>,
}

impl Class {
    /// `others` are the files that lay among the sheets, and are not worksheets.
    pub fn new(sheets: Vec<Submission>, others: Vec<String>, roster: Option<Roster>) -> Self {
        let (authors, mut flags) = match &roster {
            Some(roster) => match_to_students(roster, &sheets, others),
            None => {
                let left_out = |file| Flag::LeftOut { file, students: Vec::new() };
                (vec![None; sheets.len()], others.into_iter().map(left_out).collect())
            }
        };
        let people = people(&sheets, &authors);
        let by_person = grouped(people.iter().copied().zip(0..)).into_values();
        flags.extend(by_person.filter(|it| it.len() > 1).map(|sheets| Flag::SameAuthor { sheets }));
        flags.extend(same_numbers(&sheets, &people));
        Self { sheets, roster, authors, flags }
    }

    pub fn standing(&self, student: usize) -> Standing {
        let sheets: Vec<usize> =
            (0..self.sheets.len()).filter(|&sheet| self.authors[sheet] == Some(student)).collect();
        let total = |sheet: usize| self.sheets[sheet].total();
        let mut marked = sheets.iter().copied().filter(|&sheet| total(sheet).is_some());
        let counted = marked.next().filter(|&first| marked.all(|it| total(it) == total(first)));
        Standing { sheets, counted }
    }

    /// The author as the roster has them, or else as the sheet does.
    pub fn author(&self, sheet: usize) -> Option<&str> {
        let listed = self.roster.as_ref().zip(self.authors[sheet]);
        let listed = listed.map(|(roster, student)| roster.students[student].name.as_str());
        let Submission { student, id, .. } = &self.sheets[sheet];
        listed.filter(|name| !name.is_empty()).or(student.as_deref()).or(id.as_deref())
    }
}

impl Flag {
    pub fn sheets(&self) -> &[usize] {
        match self {
            Self::NoSheet { .. } | Self::LeftOut { .. } => &[],
            Self::NoStudent { sheet, .. }
            | Self::Ambiguous { sheet, .. }
            | Self::Doubtful { sheet, .. } => std::slice::from_ref(sheet),
            Self::SameAuthor { sheets } | Self::SameNumbers { sheets, .. } => sheets,
        }
    }

    pub fn students(&self) -> &[usize] {
        match self {
            Self::NoSheet { student } | Self::Doubtful { student, .. } => {
                std::slice::from_ref(student)
            }
            Self::NoStudent { resembling: students, .. }
            | Self::Ambiguous { students, .. }
            | Self::LeftOut { students, .. } => students,
            Self::SameAuthor { .. } | Self::SameNumbers { .. } => &[],
        }
    }
}

/// Each sheet's author on the roster, and the sheets and students that are left over.
fn match_to_students(
    roster: &Roster,
    sheets: &[Submission],
    others: Vec<String>,
) -> (Vec<Option<usize>>, Vec<Flag>) {
    let register = Register::new(&roster.students);
    let (mut authors, mut flags, mut present) = (Vec::new(), Vec::new(), BTreeSet::new());
    for (sheet, one) in sheets.iter().enumerate() {
        let found = register.find(one.student.as_deref(), one.id.as_deref());
        authors.push(found.student());
        present.extend(found.student());
        match found {
            Match::Found(_) => {}
            Match::Doubtful(student) => flags.push(Flag::Doubtful { sheet, student }),
            Match::Nobody(mut resembling) => {
                if resembling.is_empty() {
                    resembling = register.named_in(&one.file);
                }
                flags.push(Flag::NoStudent { sheet, resembling });
            }
            Match::Ambiguous(students) => {
                present.extend(&students);
                flags.push(Flag::Ambiguous { sheet, students });
            }
        }
    }
    flags.extend(
        others.into_iter().map(|file| Flag::LeftOut { students: register.named_in(&file), file }),
    );
    // Whoever a file points to alone is flagged with that file, and not as absent.
    present.extend(flags.iter().map(Flag::students).filter(|it| it.len() == 1).flatten());
    let absent = (0..roster.students.len()).filter(|student| !present.contains(student));
    flags.extend(absent.map(|student| Flag::NoSheet { student }));
    (authors, flags)
}

/// For each sheet, the first sheet by the same person. Off the roster, two ids decide that if
/// there are two, and otherwise the names do.
fn people(sheets: &[Submission], authors: &[Option<usize>]) -> Vec<usize> {
    let key = |text: &Option<String>, key: fn(&str) -> String| {
        text.as_deref().map(key).filter(|key| !key.is_empty())
    };
    let signed: Vec<_> =
        sheets.iter().map(|one| (key(&one.id, id_key), key(&one.student, name_key))).collect();
    let is_same = |a: usize, b: usize| match (&signed[a], &signed[b]) {
        _ if authors[a].or(authors[b]).is_some() => authors[a] == authors[b],
        ((Some(id), _), (Some(other), _)) => id == other,
        ((_, name), (_, other)) => name.is_some() && name == other,
    };
    (0..sheets.len()).map(|a| (0..a).find(|&b| is_same(a, b)).unwrap_or(a)).collect()
}

/// People who share a known mistake share its numbers too, so only unexplained slips count.
fn same_numbers(sheets: &[Submission], people: &[usize]) -> impl Iterator<Item = Flag> {
    let mut written = Vec::new();
    for (sheet, one) in sheets.iter().enumerate() {
        for slip in one.comparable_slips().filter(|slip| is_distinctive(slip)) {
            let cells = slip.answer.grid.cells().iter().flatten();
            // Adding zero makes −0 the same as 0.
            let bits: Vec<u64> = cells.map(|cell| (cell.value + 0.0).to_bits()).collect();
            written.push(((slip.answer.quantity, bits), sheet));
        }
    }
    let shared = grouped(written)
        .into_iter()
        .filter(|(_, sheets)| sheets.iter().any(|&sheet| people[sheet] != people[sheets[0]]))
        .map(|((step, _), sheets)| (sheets, step.to_string()));
    grouped(shared).into_iter().map(|(sheets, answers)| Flag::SameNumbers { sheets, answers })
}

/// Anyone might guess zeros and ones, or a single digit.
fn is_distinctive(slip: &Finding) -> bool {
    let sizes = slip.answer.grid.cells().iter().flatten().map(|cell| cell.value.abs());
    let figures = |size: f64| format!("{size:e}").bytes().take_while(|&b| b != b'e').count();
    let figures: usize = sizes.filter(|&size| size != 0.0 && size != 1.0).map(figures).sum();
    slip.causes.is_empty() && !slip.wrong_shape && figures > 1
}

fn grouped<K: Ord, V: PartialEq>(pairs: impl IntoIterator<Item = (K, V)>) -> BTreeMap<K, Vec<V>> {
    let mut groups: BTreeMap<K, Vec<V>> = BTreeMap::new();
    for (key, value) in pairs {
        let group = groups.entry(key).or_default();
        group.extend((group.last() != Some(&value)).then_some(value));
    }
    groups
}
