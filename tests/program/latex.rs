//! Documents for pdflatex. `.ci/latex` compiles them.

use crate::support::{Folder, run};

#[test]
fn a_lesson_is_a_whole_document_with_its_plots() {
    let tex = run(&["lesson", "2x2", "--format", "latex"]).exits(0).out;
    assert!(tex.contains(r"\documentclass") && tex.ends_with("\\end{document}\n"));
    assert!(tex.contains(r"\lambda_1 = 2.4146") && tex.contains(r"\begin{drawing}"));
    // Our own characters are all spelled out for pdflatex.
    assert!(tex.contains(r"\DeclareUnicodeCharacter{03BB}") && !tex.contains(r"\unknown{λ}"));
}

#[test]
fn a_class_set_has_a_page_for_each_exercise() {
    let folder = Folder::new();
    folder.run(&["practice", "--count", "3", "--out", "set", "--format", "tex"]).exits(0);
    for name in ["set/exercises.tex", "set/solutions.tex"] {
        assert_eq!(folder.read(name).matches("\\clearpage\n\\heading{Exercise").count(), 2);
    }
    assert_eq!(folder.read("set/exercises.tex").matches("\nName: ").count(), 3);
}

#[test]
fn a_users_text_is_no_command() {
    let table = "\\input{x},50% $y$\n1,2\n3,5\n4,4\n";
    let folder = Folder::new().with("table.csv", table);
    folder.run(&["explain", "table.csv", "--output", "table.tex"]).exits(0);
    let tex = folder.read("table.tex");
    assert!(tex.contains(r"\textbackslash{}input\{x\}") && tex.contains(r"50\% \$y\$"));
    assert!(!tex.contains(r"\input") && !tex.contains("50%"));
}
