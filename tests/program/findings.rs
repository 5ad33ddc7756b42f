//! What `explain` gives for a report: its findings, figures and loadings.

use crate::support::{Folder, project};

/// The table of the lesson `reading`, whose numbers are checked against R's.
fn towns() -> Folder {
    let sheet = std::fs::read_to_string(project("lessons/reading.toml")).unwrap();
    Folder::new().with("t.txt", sheet.split("\"\"\"").nth(1).unwrap())
}

fn explain(folder: &Folder, flags: &str) -> crate::support::Run {
    let flags = flags.split_whitespace();
    folder.run(&Vec::from_iter(["explain", "t.txt", "--standardise"].into_iter().chain(flags)))
}

#[test]
fn it_opens_with_every_kept_component_and_folds_the_solver_away() {
    let folder = towns();
    explain(&folder, "--step 1")
        .says(&["PC1 tends to be high in rows that are high in Snow, and low in July"])
        .says(&["PC2 tends", "PC3 tends to be high in rows that are high in Wind"])
        .never_says(&["contrast", "repeat each other"]);
    explain(&folder, "").never_says(&["After sweep"]);
    explain(&folder, "--sweeps").says(&["After sweep 1"]);
}

#[test]
fn groups_and_columns_that_repeat_each_other_are_reported() {
    let table = "a,b,c,kind\n1,2,3,x\n2,1,3,x\n1,1,2,x\n8,9,17,y\n9,7,16,y\n9,9,18,y\n";
    explain(&Folder::new().with("t.txt", table), "--group kind --step 1")
        .says(&["The groups differ on PC1", "for \"x\""])
        .says(&["one of a, b and c can be worked out exactly"]);
}

/// The numbers are FactoMineR's.
#[test]
fn the_loadings_have_weights_correlations_contributions_and_cos2() {
    let folder = towns();
    for _ in 0..2 {
        explain(&folder, "--components 2 --loadings l.csv --scores s.csv").exits(0);
    }
    let rain = |heading: &str| folder.column("l.csv", heading)[3].parse::<f64>().unwrap();
    let expected = [
        ("weight", 0.730046),
        ("correlation", 0.968206),
        ("contribution", 0.532968),
        ("cos2", 0.937424),
    ];
    for (measure, value) in expected {
        assert!((rain(&format!("{measure}_PC2")) - value).abs() < 1e-6, "{measure}");
    }
}

#[test]
fn a_supplementary_column_changes_no_component_even_with_a_gap() {
    let folder = Folder::new().with("t.txt", "a,b,twice\n1,2,2\n2,5,4\n4,4,NA\n7,9,14\n");
    let fitted = |flags| explain(&folder, flags).json()["eigenvalues"].clone();
    assert_eq!(
        fitted("--supplementary twice --format json"),
        fitted("--exclude twice --format json")
    );
    explain(&folder, "--columns a,b --supplementary twice --plot circle")
        .says(&["supplementary", "twice"]);
    explain(&towns(), "--supplementary Town").refuses("holds text");
}

#[test]
fn each_figure_stands_alone_with_any_pair_of_axes() {
    let folder = towns();
    for name in ["scree", "scores", "biplot", "circle"] {
        explain(&folder, &format!("--plot {name} --axes 2,3 --output f.svg")).exits(0);
        let svg = folder.read("f.svg");
        assert!(svg.contains("xmlns=") && !svg.contains("class=") && !svg.contains("var("));
        assert_eq!(svg.contains(">PC3 (15.1%)<"), name != "scree");
    }
    explain(&folder, "--output f.svg").refuses("one figure");
    explain(&folder, "--axes 1,7").refuses("only 6 components");
    explain(&folder, "--axes 2,2").refuses("two different components");
}

#[test]
fn a_biplot_of_ten_variables_names_all_ten_as_text() {
    let names: Vec<String> = (0..10).map(|j| format!("<v{j}&")).collect();
    let table = crate::support::random_table(30, 10);
    let rows: Vec<&str> = table.lines().skip(1).collect();
    let folder = Folder::new().with("t.txt", format!("{}\n{}", names.join(","), rows.join("\n")));
    let svg = explain(&folder, "--plot biplot --format svg").exits(0).out;
    assert!((0..10).all(|j| svg.contains(&format!("&lt;v{j}&amp;</text>"))), "{svg}");
}

/// The numbers are R's.
#[test]
fn the_comparison_follows_the_scaling() {
    explain(&towns(), "--compare")
        .says(&["R prcomp(scale. = TRUE)", "1.7709", "first weight positive: (0.5351,"])
        .never_says(&["NumPy cov"]);
}

#[test]
fn a_brief_report_has_the_figures_and_no_working() {
    explain(&towns(), "--brief")
        .says(&["Findings", "Scree plot", "Biplot", "The correlation circle"])
        .never_says(&["The covariance matrix"]);
}

#[test]
fn rotated_loadings_settle_communalities_and_no_eigenvalue() {
    let sheet = "[given]\nstandardise = true\nloadings = '0.9 0.1; 0.85 0.2; 0.15 0.88; 0.25 0.8'\n\
                 [answers]\neigenvalues = '1.6175 1.4644'\ncommunalities = '0.82 0.7625 0.7969 0.7025'";
    let findings = crate::support::feed(&["check", "-", "--format", "json"], sheet).findings();
    assert_eq!(findings, ["eigenvalues unchecked", "communalities correct"]);
}
