//! Finds a sheet's author on the class list. Its uploader, id and name must agree.

use std::collections::{BTreeSet, HashMap};

use super::names::{id_key, name_key, words};
use super::roster::Student;
use super::uploader::Uploader;
use crate::lists::CollectVec;

/// A shorter number in the name of a file is likelier to be that of the exercise.
const SHORTEST_TELLING_ID: usize = 4;

/// Students, by their places on the list.
type Students = BTreeSet<usize>;

/// What a file says about whose it is.
#[derive(Clone, Debug, Default)]
pub struct Signs {
    pub uploader: Option<Uploader>,
    pub name: Option<String>,
    pub id: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Match {
    /// There is no list, and the signs agree.
    Unlisted,
    Found(usize),
    /// The signs disagree. The sheet is the `owner`'s to answer for, if one of them is firm.
    Disputed {
        owner: Option<usize>,
        others: Vec<usize>,
    },
    /// The signs fit each of these.
    Ambiguous(Vec<usize>),
    /// With those whom it resembles.
    Nobody(Vec<usize>),
}

impl Signs {
    pub fn without_a_list(&self) -> Match {
        match (&self.uploader, &self.name) {
            (Some(uploader), Some(name)) if !uploader.could_be(name) => {
                Match::Disputed { owner: None, others: Vec::new() }
            }
            _ => Match::Unlisted,
        }
    }

    /// The sheet's own name for its author, or else the site's.
    pub fn called(&self) -> Option<&str> {
        self.name.as_deref().or(self.uploader.as_ref().map(Uploader::name))
    }
}

impl Match {
    pub fn student(&self) -> Option<usize> {
        match self {
            Self::Found(student) => Some(*student),
            Self::Disputed { owner, .. } => *owner,
            Self::Unlisted | Self::Ambiguous(_) | Self::Nobody(_) => None,
        }
    }

    /// The students who may have written it, besides any whom it is counted for.
    pub fn candidates(&self) -> &[usize] {
        match self {
            Self::Disputed { others, .. } | Self::Ambiguous(others) | Self::Nobody(others) => {
                others
            }
            Self::Unlisted | Self::Found(_) => &[],
        }
    }

    pub fn is_sure(&self) -> bool {
        matches!(self, Self::Unlisted | Self::Found(_))
    }
}

pub struct Register<'a> {
    students: &'a [Student],
    words: Vec<Vec<String>>,
    by_id: HashMap<String, Students>,
    by_name: HashMap<String, Students>,
}

impl<'a> Register<'a> {
    pub fn new(students: &'a [Student]) -> Self {
        let (mut by_id, mut by_name) = (HashMap::new(), HashMap::new());
        let enter = |index: &mut HashMap<String, Students>, key: String, place: usize| {
            if !key.is_empty() {
                index.entry(key).or_default().insert(place);
            }
        };
        for (place, student) in students.iter().enumerate() {
            for key in student.id_keys() {
                enter(&mut by_id, key, place);
            }
            // Spaces fall differently in "Annemarie de Wit", and are left out of "王小明".
            let mut parts = words(&student.name);
            for _ in 0..parts.len() {
                enter(&mut by_name, parts.concat(), place);
                parts.rotate_left(1);
            }
            enter(&mut by_name, name_key(&student.name), place);
        }
        let words = students.iter().map(|student| words(&student.name)).collect_vec();
        Self { students, words, by_id, by_name }
    }

    pub fn ids(&self, student: usize) -> &[String] {
        &self.students[student].ids
    }

    /// Everybody who has this student's name, and the student too.
    pub fn namesakes(&self, student: usize) -> Vec<usize> {
        Vec::from_iter(self.with_name(&self.students[student].name))
    }

    pub fn find(&self, signs: &Signs, path: &str) -> Match {
        let by_uploader = signs.uploader.as_ref().map(|uploader| self.uploaded_by(uploader));
        let by_id = signs.id.as_deref().map(|id| self.with_id(id));
        // Some write their login where the name goes.
        let by_name = signs.name.as_deref().map(|name| &self.with_name(name) | &self.with_id(name));
        let named: Vec<&Students> = [&by_uploader, &by_id, &by_name]
            .into_iter()
            .flatten()
            .filter(|it| !it.is_empty())
            .collect_vec();
        let Some(first) = named.first() else { return self.find_by_path(signs, path) };

        let agreed = named.iter().fold((*first).clone(), |agreed, students| &agreed & students);
        let uploader =
            by_uploader.as_ref().filter(|it| it.len() == 1).and_then(Students::first).copied();
        let everyone = named.iter().flat_map(|students| students.iter().copied());
        let student = match Vec::from_iter(agreed)[..] {
            [student] => student,
            [] => {
                let others: Students = everyone.filter(|&other| Some(other) != uploader).collect();
                return Match::Disputed { owner: uploader, others: Vec::from_iter(others) };
            }
            ref several => return Match::Ambiguous(several.to_vec()),
        };

        let is_unknown = |found: &Option<Students>| found.as_ref().is_some_and(Students::is_empty);
        let name = signs.name.as_deref().map(words).unwrap_or_default();
        let has_other_name = is_unknown(&by_name) && !self.could_be_called(student, &name);
        let has_other_id =
            is_unknown(&by_id) && self.lists_such_an_id(student, signs.id.as_deref());
        let has_other_uploader = is_unknown(&by_uploader)
            && signs.uploader.as_ref().is_some_and(|it| !it.could_be(&self.students[student].name));
        if !(has_other_name || has_other_id || has_other_uploader) {
            return Match::Found(student);
        }
        // An id alone may be a classmate's, mistyped, and must not cost them their own marks.
        if uploader.is_none() && (has_other_name || has_other_uploader) {
            let others = Students::from_iter(self.resembling(&name).into_iter().chain([student]));
            return Match::Disputed { owner: None, others: Vec::from_iter(others) };
        }
        Match::Disputed { owner: Some(student), others: Vec::new() }
    }

    /// An unsigned sheet is whoever's name or id its path holds.
    fn find_by_path(&self, signs: &Signs, path: &str) -> Match {
        let is_unsigned = signs.name.is_none() && signs.id.is_none();
        let resembling = self.resembling(&words(signs.name.as_deref().unwrap_or_default()));
        match self.named_in(path)[..] {
            [student] if is_unsigned && signs.uploader.is_none() => Match::Found(student),
            ref in_path if resembling.is_empty() => Match::Nobody(in_path.to_vec()),
            _ => Match::Nobody(resembling),
        }
    }

    fn with_id(&self, id: &str) -> Students {
        self.by_id.get(&id_key(id)).cloned().unwrap_or_default()
    }

    fn with_name(&self, name: &str) -> Students {
        let spellings = [name_key(name), words(name).concat()];
        spellings.iter().filter_map(|key| self.by_name.get(key)).flatten().copied().collect()
    }

    /// By the site's own number if the list has those, and otherwise by name.
    fn uploaded_by(&self, uploader: &Uploader) -> Students {
        let number = |student: &'a Student| match uploader {
            Uploader::Moodle { .. } => student.participant.as_deref(),
            Uploader::Canvas { .. } => student.canvas_id.as_deref(),
        };
        let places = 0..self.students.len();
        let numbered: Students =
            places.filter(|&at| number(&self.students[at]) == Some(uploader.number())).collect();
        if numbered.is_empty() { self.with_name(uploader.name()) } else { numbered }
    }

    /// Whether a name that is not on the list is this student's more than anyone else's, as "Jon
    /// Smith" is Jonathan Smith's.
    fn could_be_called(&self, student: usize, name: &[String]) -> bool {
        let shared = |at: usize| name.iter().filter(|word| self.words[at].contains(word)).count();
        let is_unrivalled =
            (0..self.words.len()).all(|at| at == student || shared(at) < shared(student));
        name.is_empty()
            || self.words[student].is_empty()
            || are_alike(name, &self.words[student])
            || (shared(student) > 0 && is_unrivalled)
    }

    /// A list with only addresses cannot contradict a number, nor the other way round.
    fn lists_such_an_id(&self, student: usize, id: Option<&str>) -> bool {
        let is_number = |id: &str| id_key(id).bytes().all(|byte| byte.is_ascii_digit());
        id.is_some_and(|id| self.ids(student).iter().any(|own| is_number(own) == is_number(id)))
    }

    /// Those whose id or whole name is in the last two parts of a path.
    fn named_in(&self, path: &str) -> Vec<usize> {
        let parts: Vec<String> = path.rsplit(['/', '\\']).take(2).flat_map(words).collect_vec();
        let ids = parts.iter().filter(|part| part.len() >= SHORTEST_TELLING_ID);
        let mut found: Students = ids.flat_map(|id| self.with_id(id)).collect();
        let is_named = |name: &[String]| name.len() > 1 && name.iter().all(|it| parts.contains(it));
        found.extend((0..self.words.len()).filter(|&place| is_named(&self.words[place])));
        Vec::from_iter(found)
    }

    fn resembling(&self, name: &[String]) -> Vec<usize> {
        (0..self.words.len()).filter(|&place| are_alike(name, &self.words[place])).collect_vec()
    }
}

/// Whether one name is the other with words left out.
fn are_alike(a: &[String], b: &[String]) -> bool {
    let (part, whole) = if a.len() < b.len() { (a, b) } else { (b, a) };
    !part.is_empty() && part.iter().all(|word| whole.contains(word))
}

#[cfg(test)]
mod tests {
    use super::Match::*;
    use super::*;

    #[test]
    fn a_sheet_goes_to_one_student_or_to_none() {
        let list = [
            ("Núñez, José", "00123 jn@example.edu"),
            ("Li, Wei", "201"),
            ("Wei, Li", "202"),
            ("O'Neil, Anne-Marie", "203 9"),
            ("小明 王", "9"),
        ];
        let students = list.map(|(name, ids)| Student {
            name: name.into(),
            ids: ids.split(' ').map(String::from).collect(),
            canvas_id: (ids == "202").then(|| "555".into()),
            ..Student::default()
        });
        let register = Register::new(&students);
        let disputed = |owner, others: &[usize]| Disputed { owner, others: others.to_vec() };
        let moodle = "José Núñez_202_assignsubmission_file/a.toml";
        let cases = [
            ("", "123", "", Found(0)),
            ("Jose", "JN", "", Found(0)),
            ("Pepe Núñez", "123", "", Found(0)),
            ("jn@example.edu", "", "", Found(0)),
            ("JOSE\u{301}  nunez", "", "", Found(0)),
            ("Annemarie O’Neil", "", "", Found(3)),
            ("王小明", "", "", Found(4)),
            ("Wei Li", "202", "", Found(2)),
            ("王小明", "9", "", Found(4)),
            ("", "２０１.0", "", Found(1)),
            ("", "", moodle, Found(0)),
            ("Wei Li", "", "liwei_555_9001_a.toml", Found(2)),
            ("", "", "in/jose nunez/a.toml", Found(0)),
            ("Wei Li", "", "", Ambiguous(vec![1, 2])),
            ("", "9", "", Ambiguous(vec![3, 4])),
            ("José Núñez", "203", "", disputed(None, &[0, 3])),
            ("José L. Núñez", "203", "", disputed(None, &[0, 3])),
            ("Pepe", "123", "", disputed(None, &[0])),
            ("José Núñez", "999", "", disputed(Some(0), &[])),
            ("Annemarie O'Neil", "203", moodle, disputed(Some(0), &[3])),
            ("José Núñez", "", "Ann Other_7_assignsubmission_file/a.toml", disputed(None, &[0])),
            ("José Luis Núñez", "", "", Nobody(vec![0])),
            ("?", "0", "", Nobody(vec![])),
            ("", "", "", Nobody(vec![])),
        ];
        for (name, id, path, expected) in cases {
            let [name, id] = [name, id].map(|it| (!it.is_empty()).then(|| it.to_string()));
            let signs = Signs { uploader: Uploader::of(path), name, id };
            assert_eq!(register.find(&signs, path), expected, "{signs:?}");
        }
    }
}
