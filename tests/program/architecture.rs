//! Imports run one way.

use std::fs;
use std::path::Path;

use crate::support::project;

const PLUMBING: [&str; 3] = ["error", "parallel", "words"];

/// Each module, with the others that it may use besides the plumbing.
const MAY_USE: [(&str, &str); 17] = [
    ("error", ""),
    ("parallel", ""),
    ("words", ""),
    ("linalg", ""),
    ("pca", "linalg"),
    ("quantity", ""),
    ("input", "linalg pca quantity"),
    ("audit", "linalg pca quantity input"),
    ("course", "linalg pca quantity input audit"),
    ("practice", "linalg pca quantity input audit"),
    ("document", ""),
    ("render", "document"),
    ("working", "linalg pca quantity input document"),
    ("report", "linalg pca quantity input audit course practice document working"),
    ("lesson", "linalg pca quantity input audit document working report"),
    (
        "tutor",
        "linalg pca quantity input audit course practice document render working report lesson",
    ),
    (
        "cli",
        "linalg pca quantity input audit course practice document render working report lesson tutor",
    ),
];

/// The text of a module's files.
fn sources(module: &str) -> String {
    fn below(path: &Path) -> String {
        match fs::read_dir(path) {
            Ok(entries) => entries.map(|entry| below(&entry.unwrap().path())).collect(),
            Err(_) => fs::read_to_string(path).unwrap_or_default(),
        }
    }
    let root = project(&format!("src/{module}"));
    fs::read_to_string(root.with_extension("rs")).unwrap() + &below(&root)
}

/// The modules that some code reaches from the root of the crate.
fn used_by(code: &str) -> impl Iterator<Item = &str> {
    let first_word = |path| str::split(path, |c: char| !c.is_alphanumeric()).next().unwrap();
    code.split("crate::").skip(1).map(first_word)
}

#[test]
fn no_import_runs_against_the_flow() {
    let root = fs::read_to_string(project("src/lib.rs")).unwrap();
    let declared =
        root.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod "));
    for module in declared.map(|line| line.trim_end_matches(';')).filter(|&name| name != "fuzz") {
        let (_, allowed) = MAY_USE.iter().find(|(name, _)| *name == module).expect(module);
        for used in used_by(&sources(module)) {
            let is_allowed =
                PLUMBING.contains(&used) || allowed.split(' ').any(|other| other == used);
            assert!(used == module || is_allowed, "{module} uses {used:?}");
        }
    }
}

#[test]
fn the_engine_of_the_audit_knows_no_pca() {
    let code = sources("audit/engine");
    assert_eq!(used_by(&code).find(|&used| used != "linalg" && used != "audit"), None);
    for word in ["super::super", "eigen", "covariance", "quantity::"] {
        assert!(!code.to_lowercase().contains(word), "it says {word:?}");
    }
}
