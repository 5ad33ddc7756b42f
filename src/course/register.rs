//! Finds a sheet's author on the class list: by id, then by name, and never by guessing.

use std::collections::{BTreeSet, HashMap};

use super::names::{id_key, name_key, words};
use super::roster::Student;

/// A shorter number in the name of a file is likelier to be that of the exercise.
const SHORTEST_TELLING_ID: usize = 4;

/// Students, by their places on the list.
type Students = BTreeSet<usize>;

#[derive(Clone, Debug, PartialEq)]
pub enum Match {
    Found(usize),
    /// Found by one of id and name, while the other is not on the list.
    Doubtful(usize),
    Ambiguous(Vec<usize>),
    /// With those whose names hold, or are held in, the name on the sheet.
    Nobody(Vec<usize>),
}

pub struct Register<'a> {
    students: &'a [Student],
    words: Vec<Vec<String>>,
    by_id: HashMap<String, Students>,
    by_name: HashMap<String, Students>,
}

impl Match {
    pub fn student(&self) -> Option<usize> {
        match self {
            Self::Found(student) | Self::Doubtful(student) => Some(*student),
            Self::Ambiguous(_) | Self::Nobody(_) => None,
        }
    }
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
            let logins = student.ids.iter().filter_map(|id| Some(id.split_once('@')?.0));
            for id in student.ids.iter().map(String::as_str).chain(logins) {
                enter(&mut by_id, id_key(id), place);
            }
            // Spaces fall differently in "Annemarie de Wit", and are left out of "王小明".
            let mut parts = words(&student.name);
            for _ in 0..parts.len() {
                enter(&mut by_name, parts.concat(), place);
                parts.rotate_left(1);
            }
            enter(&mut by_name, name_key(&student.name), place);
        }
        let words = students.iter().map(|student| words(&student.name)).collect();
        Self { students, words, by_id, by_name }
    }

    pub fn find(&self, name: Option<&str>, id: Option<&str>) -> Match {
        // Some write their login where the name goes.
        let with_id: Students =
            id.or(name).and_then(|id| self.by_id.get(&id_key(id))).cloned().unwrap_or_default();
        let name_words = words(name.unwrap_or_default());
        let spellings = [name_key(name.unwrap_or_default()), name_words.concat()];
        let with_name: Students =
            spellings.iter().filter_map(|key| self.by_name.get(key)).flatten().copied().collect();

        let agreed = &with_id & &with_name;
        let candidates = if agreed.is_empty() { &with_id | &with_name } else { agreed };
        match Vec::from_iter(candidates)[..] {
            [] => Match::Nobody(self.resembling(&name_words)),
            [student] => {
                let listed = &self.words[student];
                let has_other_id = with_id.is_empty() && !self.students[student].ids.is_empty();
                let has_both_names = !name_words.is_empty() && !listed.is_empty();
                let has_other_name =
                    has_both_names && with_name.is_empty() && !are_alike(&name_words, listed);
                let others = if has_other_name { self.resembling(&name_words) } else { Vec::new() };
                if id.is_some() && !others.is_empty() {
                    Match::Ambiguous([vec![student], others].concat())
                } else if id.is_some() && (has_other_id || has_other_name) {
                    Match::Doubtful(student)
                } else {
                    Match::Found(student)
                }
            }
            ref several => Match::Ambiguous(several.to_vec()),
        }
    }

    /// Those whose id or whole name is in a path, as in the downloads of Canvas and Moodle.
    pub fn named_in(&self, path: &str) -> Vec<usize> {
        let parts = words(path);
        let ids = parts.iter().filter(|part| part.len() >= SHORTEST_TELLING_ID);
        let with_id: Students =
            ids.filter_map(|id| self.by_id.get(&id_key(id))).flatten().copied().collect();
        if !with_id.is_empty() {
            return Vec::from_iter(with_id);
        }
        let is_named =
            |name: &[String]| !name.is_empty() && name.iter().all(|it| parts.contains(it));
        (0..self.words.len()).filter(|&place| is_named(&self.words[place])).collect()
    }

    fn resembling(&self, name: &[String]) -> Vec<usize> {
        (0..self.words.len()).filter(|&place| are_alike(name, &self.words[place])).collect()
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
            row: 0,
            name: name.into(),
            ids: ids.split(' ').map(String::from).collect(),
        });
        let register = Register::new(&students);
        let cases = [
            ("", "123", Found(0)),
            ("Jose", "JN", Found(0)),
            ("jn@example.edu", "", Found(0)),
            ("JOSE\u{301}  nunez", "", Found(0)),
            ("Annemarie O’Neil", "", Found(3)),
            ("王小明", "", Found(4)),
            ("Wei Li", "202", Found(2)),
            ("王小明", "9", Found(4)),
            ("Wei Li", "", Ambiguous(vec![1, 2])),
            ("", "9", Ambiguous(vec![3, 4])),
            ("José Núñez", "203", Ambiguous(vec![0, 3])),
            ("José L. Núñez", "203", Ambiguous(vec![3, 0])),
            ("", "２０１.0", Found(1)),
            ("José Núñez", "999", Doubtful(0)),
            ("Pepe", "123", Doubtful(0)),
            ("José Luis Núñez", "", Nobody(vec![0])),
            ("?", "0", Nobody(vec![])),
            ("", "", Nobody(vec![])),
        ];
        for (name, id, expected) in cases {
            let [given_name, given_id] = [name, id].map(|it| Some(it).filter(|it| !it.is_empty()));
            assert_eq!(register.find(given_name, given_id), expected, "{name} {id}");
        }
    }
}
