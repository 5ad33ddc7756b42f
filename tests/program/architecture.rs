//! Imports run one way: between the modules of the crate, and within every folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::support::project;

const PLUMBING: [&str; 4] = ["error", "lists", "parallel", "words"];

/// Each module, with the others that it may use besides the plumbing.
const MAY_USE: [(&str, &str); 22] = [
    ("error", ""),
    ("lists", ""),
    ("parallel", ""),
    ("words", ""),
    ("linalg", ""),
    ("pca", "linalg"),
    ("quantity", ""),
    ("document", ""),
    ("notation", "document"),
    ("render", "document"),
    ("input", "linalg pca quantity notation"),
    ("known", "linalg pca quantity input"),
    ("audit", "linalg pca quantity input known"),
    ("course", "linalg pca quantity input known audit"),
    ("practice", "linalg pca quantity input known audit document"),
    ("working", "linalg pca quantity input known document"),
    ("report", "linalg pca quantity input known audit course practice document working"),
    ("quiz", "linalg pca practice document working"),
    ("lesson", "linalg pca quantity input known audit practice document working report"),
    (
        "app",
        "linalg pca quantity input known audit course practice document render working report lesson quiz",
    ),
    (
        "tutor",
        "linalg pca quantity input known audit course practice document render working report lesson quiz app",
    ),
    (
        "cli",
        "linalg pca quantity input known audit course practice document render working report lesson quiz app",
    ),
];

/// The code of each file, without its comments and tests, by a path such as `audit::engine`.
struct Tree(BTreeMap<String, String>);

impl Tree {
    fn of_project() -> Self {
        let mut tree = Self(BTreeMap::new());
        tree.read(&project("src"), "");
        tree
    }

    fn read(&mut self, folder: &Path, parent: &str) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            if path.is_dir() {
                self.read(&path, &child(parent, name));
            } else if path.extension().is_some_and(|it| it == "rs")
                && !["lib", "main", "fuzz", "tests"].contains(&name)
            {
                let text = fs::read_to_string(&path).unwrap();
                let code = text.lines().take_while(|line| *line != "mod tests {");
                let code = code.filter(|line| !line.trim_start().starts_with("//"));
                self.0.insert(child(parent, name), code.collect::<Vec<_>>().join("\n"));
            }
        }
    }

    /// The file that defines what `path` means in `module`, if it is one of ours.
    fn owner(&self, module: &str, path: &str) -> Option<String> {
        let mut place = module.to_string();
        for (k, name) in path.split("::").enumerate() {
            place = match name {
                "crate" => String::new(),
                "super" => place.rsplit_once("::").map_or("", |(parent, _)| parent).into(),
                _ if self.0.contains_key(&child(&place, name)) => child(&place, name),
                _ if k == 0 => return None,
                _ => {
                    let mut imports = paths(self.0.get(&place)?).into_iter();
                    let source = imports.find(|it| it.ends_with(&format!("::{name}")));
                    return source.and_then(|it| self.owner(&place, &it)).or(Some(place));
                }
            };
        }
        Some(place)
    }

    /// Each file with each other file that it uses.
    fn imports(&self) -> BTreeSet<(String, String)> {
        let mut imports = BTreeSet::new();
        for (module, code) in &self.0 {
            let words = code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
            let inline = words.filter(|word| word.contains("::") && !word.ends_with("::"));
            for path in paths(code).into_iter().chain(inline.map(String::from)) {
                let used = self.owner(module, &path).filter(|used| used != module);
                imports.extend(used.map(|used| (module.clone(), used)));
            }
        }
        imports
    }

    /// The imports that lie on a cycle, or between two. A folder counts as one from outside.
    fn cycles(&self) -> BTreeSet<(String, String)> {
        let mut left: BTreeSet<_> = self.imports().iter().map(|(a, b)| parting(a, b)).collect();
        loop {
            let (users, used): (BTreeSet<_>, BTreeSet<_>) = left.iter().cloned().unzip();
            let before = left.len();
            left.retain(|(from, to)| used.contains(from) && users.contains(to));
            if left.len() == before {
                return left;
            }
        }
    }
}

fn child(parent: &str, name: &str) -> String {
    if parent.is_empty() { name.into() } else { format!("{parent}::{name}") }
}

/// Two paths, each cut after the first name in which they differ. A folder's own file stands
/// beside the files in that folder.
fn parting(a: &str, b: &str) -> (String, String) {
    let [a, b] = [a, b].map(|path| path.split("::").chain(["self"]).collect::<Vec<_>>());
    let shared = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
    (a[..=shared].join("::"), b[..=shared].join("::"))
}

/// The paths in its `use` statements, with their braces multiplied out.
fn paths(code: &str) -> Vec<String> {
    let mut found = Vec::new();
    for (at, _) in code.match_indices("use ") {
        if code[..at].ends_with(char::is_alphabetic) {
            continue;
        }
        let statement = code[at + "use".len()..].split(';').next().unwrap();
        let mut prefixes = vec![String::new()];
        for piece in statement.split_inclusive(['{', '}', ',']) {
            let name = piece.trim_matches(|c: char| c.is_whitespace() || "{},".contains(c));
            let path = format!("{}{name}", prefixes.last().cloned().unwrap_or_default());
            if piece.ends_with('{') {
                prefixes.push(path);
                continue;
            }
            found.extend((!name.is_empty()).then_some(path));
            if piece.ends_with('}') {
                prefixes.pop();
            }
        }
    }
    found
}

fn room(path: &str) -> &str {
    path.split("::").next().unwrap()
}

#[test]
fn no_import_runs_against_the_flow() {
    let imports = Tree::of_project().imports();
    assert!(imports.contains(&("pca::basic".into(), "linalg::jacobi".into())));
    for (user, used) in &imports {
        let (_, allowed) = MAY_USE.iter().find(|(name, _)| *name == room(user)).expect(user);
        let mut allowed = allowed.split(' ').chain(PLUMBING).chain([room(user)]);
        assert!(allowed.any(|name| name == room(used)), "{user} uses {used}");
    }
}

#[test]
fn no_folder_has_an_import_cycle() {
    assert_eq!(Tree::of_project().cycles(), BTreeSet::new());
}

#[test]
fn a_cycle_is_found_through_braces_and_a_parent_that_passes_names_on() {
    let cycles_if = |last: &str| {
        let files =
            [("a", "pub use b::B;"), ("a::b", "use super::{c::{self, C}};"), ("a::c", last)];
        Tree(files.map(|(path, code)| (path.into(), code.into())).into()).cycles().len()
    };
    assert_eq!(cycles_if("use std::fmt;"), 0);
    assert_eq!(cycles_if("use super::B;"), 2);
    assert_eq!(cycles_if("fn f() { crate::a::b::g() }"), 2);
}

#[test]
fn the_engine_of_the_audit_knows_no_pca() {
    let (tree, is_engine) = (Tree::of_project(), |path: &str| path.starts_with("audit::engine"));
    let engine: Vec<_> = tree.0.iter().filter(|(path, _)| is_engine(path)).collect();
    assert!(!engine.is_empty());
    for (path, code) in engine {
        for word in ["eigen", "covariance"] {
            assert!(!code.to_lowercase().contains(word), "{path} says {word:?}");
        }
    }
}

#[test]
fn one_name_means_one_type() {
    let mut homes = BTreeMap::new();
    for (path, code) in &Tree::of_project().0 {
        for line in code.lines().filter(|line| !line.starts_with(' ')) {
            let mut words = line.split(|c: char| !c.is_alphanumeric());
            words.find(|word| ["struct", "enum", "trait", "type"].contains(word));
            let Some(name) = words.next().filter(|it| it.starts_with(char::is_uppercase)) else {
                continue;
            };
            let earlier = homes.insert(name.to_string(), path.clone());
            assert_eq!(earlier, None, "{name} is also a type in {path}");
        }
    }
    assert_eq!(homes["Matrix"], "linalg::matrix");
}
