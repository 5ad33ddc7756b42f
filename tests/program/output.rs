//! Formats, files, colour and hostile text.

use std::process::{Command, Stdio};

use crate::support::{Folder, PROGRAM, feed, random_table, run};

#[test]
fn the_extension_chooses_the_format() {
    let folder = Folder::new();
    for (name, start) in
        [("a.html", "<!DOCTYPE html>"), ("a.md", "# PCA"), ("a.json", "{"), ("a.txt", "PCA")]
    {
        assert_eq!(folder.run(&["lesson", "2x2", "--output", name]).exits(0).out, "");
        assert!(folder.read(name).starts_with(start));
    }
    folder.run(&["lesson", "2x2", "--output", "a.pdf"]).refuses("print the HTML");
}

#[test]
fn a_failed_run_leaves_existing_files_alone() {
    let folder = Folder::new()
        .with("old.md", "old")
        .with("old.csv", "old")
        .with("t.csv", random_table(5, 2));
    folder
        .run(&[
            "explain", "t.csv", "--scores", "old.csv", "--output", "old.md", "--step", "99",
            "--force",
        ])
        .refuses("no step 99");
    folder
        .run(&["explain", "t.csv", "--scores", "old.csv", "--output", "nowhere/new.md", "--force"])
        .refuses("Make the folder first");
    folder.run(&["check", "t.csv", "--output", "old.md", "--force"]).exits(2);
    folder.run(&["lesson", "lab", "--output", ".", "--format", "html"]).refuses("cannot write");
    assert_eq!([folder.read("old.md"), folder.read("old.csv")], ["old", "old"]);
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    run(&["lesson", "lab", "--output", "/dev/full"]).refuses("Free some space");
    Folder::new()
        .execute(Command::new("sh").args(["-c", "\"$0\" lesson lab > /dev/full", PROGRAM]), "")
        .refuses("standard output: cannot write");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::new().with("t.csv", random_table(900, 8));
    let mut command = Command::new(PROGRAM);
    let mut child = command
        .args(["explain", "t.csv", "--full"])
        .current_dir(&folder.0)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn colour_adds_nothing_but_colour() {
    let (plain, coloured) =
        (run(&["lesson", "lab"]).out, run(&["lesson", "lab", "--color", "always"]).out);
    assert_ne!(plain, coloured);
    assert_eq!(plain, console::strip_ansi_codes(&coloured));
}

#[test]
fn unusable_options_are_refused() {
    run(&["lesson", "2x2", "--present"]).refuses("needs a terminal");
    run(&["lesson", "2x2", "--digits", "999999"]).refuses("0..=15");
    run(&["lesson", "2x2", "--width", "3"]).refuses("20..=1000");
}

#[test]
fn hostile_names_stay_text_in_every_format() {
    let table = "n,<script>,a|b,$x_1$,\x1b[31mred,g\n<b>,1,2,3,4,<i>\n```,2,1,5,3,\"\"\"\"\n\
                 [l](u),4,4,1,9,*y*\nw,0,7,2,2,&lt;\nv,3,3,3,1,<i>\n";
    let as_format =
        |format| feed(&["explain", "-", "--group", "g", "--format", format], table).exits(0);
    as_format("text").says(&["\\x1b[31mred"]).never_says(&["\x1b"]);
    let page =
        as_format("html").says(&["&lt;script&gt;", "&amp;lt;"]).never_says(&["\x1b", "<i>"]).out;
    assert_eq!(page.matches("<script>").count(), 1);

    let markdown = as_format("markdown")
        .says(&["| a\\|b |", "<span>\\$</span>x\\_1<span>\\$</span>", "\\[l\\](u)"])
        .out;
    let mut fence = None;
    for line in markdown.lines() {
        match fence {
            Some(opening) if line == opening => fence = None,
            Some(_) => {}
            None if line.starts_with("```") => fence = line.strip_suffix("text"),
            None => {
                let line = line.replace("<span>", "").replace("</span>", "");
                assert!(!line.contains(['<', '\x1b']) && !line.contains("$x_1$"), "{line}");
            }
        }
    }
    assert_eq!(fence, None);
    assert!(!feed(&["explain", "-"], "a,b\n1,2\n3,\x1b[2J\n5,6\n").exits(2).err.contains('\x1b'));
}

#[test]
fn plots_name_the_extreme_row_even_if_they_sample_the_rest() {
    let row = |i: usize| match i {
        4321 => "odd,900,-400,30\n".to_string(),
        _ => format!("r{i},{},{},{}\n", i % 17, i % 11, i % 5),
    };
    let table = format!("name,a,b,c\n{}", (0..20_000).map(row).collect::<String>());
    let page = feed(&["explain", "-", "--format", "html"], &table).exits(0).out;
    let plots: Vec<&str> =
        page.split("<figure").filter(|it| it.contains("1,500 of 20,000")).collect();
    assert_eq!(plots.len(), 2, "the scores and the biplot");
    assert!(plots.iter().all(|plot| plot.contains(">odd</text>")));
}

#[test]
fn a_heat_map_shows_each_sign_without_colour() {
    // b falls as a rises, and c is uncorrelated with both.
    let table = "a,b,c\n1,4,1\n2,3,-1\n3,2,-1\n4,1,1\n";
    feed(&["explain", "-"], table).exits(0).says(&["1 a +██ −██ 0 2 b −██ +██ 0 3 c 0 0 +██"]);
}
