//! Imports run one way.

use std::fs;
use std::path::Path;

use crate::support::project;

const PLUMBING: [&str; 3] = ["error", "parallel", "words"];

/// Each module, with the others that it may use besides the plumbing.
const MAY_USE: [(&str, &str); 16] = [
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
        "cli",
        "linalg pca quantity input audit course practice document render working report lesson",
    ),
];

fn sources(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap_or_default(),
    }
}

#[test]
fn no_import_runs_against_the_flow() {
    assert_eq!(
        sources(&project("src/lib.rs")).matches("\nmod ").count(),
        MAY_USE.len() + 1,
        "and `fuzz`"
    );
    for (module, allowed) in MAY_USE {
        let code = sources(&project(&format!("src/{module}.rs")))
            + &sources(&project(&format!("src/{module}")));
        for path in code.split("crate::").skip(1) {
            let used = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            assert!(
                used == module
                    || PLUMBING.contains(&used)
                    || allowed.split(' ').any(|other| other == used),
                "{module} uses {used:?}"
            );
        }
    }
}
