//! A whole assignment, from a class list to the upload, in each course site's layout.

use std::fs;

use crate::support::{Folder, Run, zipped};

const STUDENTS: [&str; 8] = ["A", "B", "C", "D", "E", "F", "G", "H"];
const QUESTION: &str = "title = 'Week 3'\n[given]\ndivisor = 'n-1'\n[answers]\n\
                        covariance = ''\neigenvalues = ''\nu1 = ''\nexplained = ''";

#[derive(Clone, Copy, PartialEq)]
enum Site {
    MoodleFolders,
    MoodleFlat,
    Canvas,
}

impl Site {
    fn roster(self) -> String {
        let mut list = match self {
            Self::Canvas => "Student,ID,SIS User ID,SIS Login ID,Section,Week 2 (41),Week 3 (42)\n\
                             Points Possible,,,,,10,4\n",
            _ => "First name,Last name,ID number,Email address,Assignment: Week 2 (Real),Assignment: Week 3 (Real)\n",
        }
        .to_string();
        for (k, name) in STUDENTS.iter().enumerate() {
            list += &match self {
                Self::Canvas => format!("\"{name}, Student\",5100{k},2026{k},s{k},One,7,\n"),
                _ => format!("Student,{name},2026{k},s{k}@example.edu,7,-\n"),
            };
        }
        list
    }

    fn column(self) -> &'static str {
        if self == Self::Canvas { "Week 3 (42)" } else { "Assignment: Week 3 (Real)" }
    }

    /// How the names of a student's files start, in a download and in feedback.
    fn prefix(self, k: usize) -> String {
        match self {
            Self::Canvas => format!("{}student_5100{k}_900000{k}_", STUDENTS[k].to_lowercase()),
            _ => format!("Student {}_77000{k}_assignsubmission_file_", STUDENTS[k]),
        }
    }

    fn uploaded(self, k: usize, file: &str) -> String {
        match self {
            Self::MoodleFolders => format!("{}/{file}", self.prefix(k).trim_end_matches('_')),
            _ => self.prefix(k) + file,
        }
    }

    fn typed_in(self, k: usize) -> String {
        match self {
            Self::Canvas => format!("{}student_5100{k}_text.html", STUDENTS[k].to_lowercase()),
            _ => format!(
                "Student {}_77000{k}_assignsubmission_onlinetext/onlinetext.html",
                STUDENTS[k]
            ),
        }
    }
}

fn unzipped(folder: &Folder, name: &str) -> Vec<(String, String)> {
    let bytes = fs::read(folder.0.join(name)).unwrap();
    let archive = rawzip::ZipArchive::from_slice(&bytes).unwrap();
    let (mut entries, mut files) = (archive.entries(), Vec::new());
    while let Some(entry) = entries.next_entry().unwrap() {
        let packed = archive.get_entry(entry.wayfinder()).unwrap();
        let page = miniz_oxide::inflate::decompress_to_vec(packed.data()).unwrap();
        assert_eq!(rawzip::crc32(&page), entry.crc32());
        let name = String::from_utf8(entry.file_path().as_ref().to_vec()).unwrap();
        files.push((name, String::from_utf8(page).unwrap()));
    }
    files
}

fn set(site: Site) -> Folder {
    let folder = Folder::new().with("list.csv", site.roster()).with("q.toml", QUESTION);
    let command = ["practice", "--from", "q.toml", "--roster", "list.csv", "--seed", "424242"];
    folder.run(&[&command[..], &["--out", "set"]].concat()).exits(0);
    folder
}

/// A right answer to one student's exercise, signed by another.
fn answered(folder: &Folder, exercise: usize, signer: usize) -> String {
    let key = folder.read(&format!("set/keys/exercise-0{}.toml", exercise + 1));
    let signed =
        key.replace("student = \"\"", &format!("student = \"Student {}\"", STUDENTS[signer]));
    signed.replace(&format!("id = \"2026{exercise}\""), &format!("id = \"2026{signer}\""))
}

fn mark(folder: &Folder, sheets: &str, site: Site) -> Run {
    let inputs = ["check", sheets, "--keys", "set/keys", "--roster", "list.csv"];
    let outputs = ["--marks", "m.csv", "--upload", "up.csv", "--feedback", "back.zip"];
    folder.run(&[&inputs[..], &outputs, &["--into", site.column()]].concat())
}

/// A column without Canvas's row of points.
fn of_students(folder: &Folder, heading: &str) -> Vec<String> {
    let cells = folder.column("m.csv", heading);
    cells[cells.len() - STUDENTS.len()..].to_vec()
}

#[test]
fn an_assignment_runs_from_the_roster_to_the_upload() {
    for site in [Site::MoodleFolders, Site::MoodleFlat, Site::Canvas] {
        let folder = set(site);
        let unsigned =
            answered(&folder, 1, 1).replace("Student B", "").replace("\"20261\"", "\"\"");
        let typed = answered(&folder, 4, 4).replace('"', "&quot;").replace('\n', "<br>\n");
        let download = zipped(&[
            (site.uploaded(0, "work.toml"), answered(&folder, 0, 0)),
            (site.uploaded(1, "work.toml"), unsigned),
            (site.uploaded(2, "a friend's.toml"), answered(&folder, 0, 2)),
            (site.uploaded(3, "signed by another.toml"), answered(&folder, 7, 7)),
            (site.typed_in(4), format!("<html><body><p>{typed}</p></body></html>")),
            (site.uploaded(5, "answers.csv"), "1,2\n3,4".into()),
            ("__MACOSX/._work.toml".into(), "junk".into()),
        ]);
        let folder = folder.with("download.zip", download);
        mark(&folder, "download.zip", site)
            .exits(0)
            .says(&["Held", "No sheet was found for 1 student"]);
        assert_eq!(of_students(&folder, "total"), ["4", "4", "", "", "4", "", "", ""]);
        let notes = of_students(&folder, "note");
        for (k, reason) in
            [(2, "exercise-01"), (3, "Student H"), (5, "answers.csv"), (6, "no sheet")]
        {
            assert!(notes[k].contains(reason), "{notes:?}");
        }

        let row = 2 + usize::from(site == Site::Canvas);
        folder.set_cell("m.csv", row, "override", "1.5");
        folder.set_cell("m.csv", row, "comment", "Use your <own> numbers");
        mark(&folder, "download.zip", site).exits(0);
        let late = zipped(&[(site.uploaded(6, "late.toml"), answered(&folder, 6, 6))]);
        let folder = folder.with("late.zip", late);
        folder.set_cell("m.csv", row - 1, "comment", "Sign it next time");
        mark(&folder, "late.zip", site).exits(0);
        assert_eq!(of_students(&folder, "total"), ["4", "4", "1.5", "", "4", "", "4", ""]);

        let marks = [(0, "4"), (1, "4"), (2, "1.5"), (4, "4"), (6, "4")];
        let upload = marks.map(|(k, mark)| match site {
            Site::Canvas => {
                format!("\"{}, Student\",5100{k},2026{k},s{k},One,{mark}\n", STUDENTS[k])
            }
            _ => format!("Student,{},2026{k},s{k}@example.edu,{mark}\n", STUDENTS[k]),
        });
        let headings = match site {
            Site::Canvas => "Student,ID,SIS User ID,SIS Login ID,Section",
            _ => "First name,Last name,ID number,Email address",
        };
        assert_eq!(
            folder.read("up.csv"),
            format!("{headings},{}\n{}", site.column(), upload.concat())
        );

        let pages = unzipped(&folder, "back.zip");
        let page = |k| &pages.iter().find(|it| it.0 == site.prefix(k) + "feedback.html").unwrap().1;
        assert_eq!(pages.len(), 7);
        assert!(page(1).contains("Sign it next time"));
        assert!(page(0).contains("Marks: 4 out of 4") && page(6).contains("Marks: 4 out of 4"));
        assert!(
            page(2).contains("Marks: 1.5 out of 4") && page(2).contains("your &lt;own&gt; numbers")
        );
        assert!(page(3).contains("No marks yet") && !page(3).contains("Student H"));
    }
}

#[test]
fn the_class_form_lists_nobody_and_only_the_record_has_the_seed() {
    let folder = set(Site::MoodleFlat);
    let form = folder.read("set/form.html");
    assert!(["Student A", "20260", "example.edu", "424242"].iter().all(|it| !form.contains(it)));
    assert!(folder.read("set/sheets/exercise-03.toml").contains("id = \"20262\""));
    assert!(folder.read("set/exercises.html").contains("Student C"));
    assert!(!folder.read("set/exercises.html").contains("424242"));

    assert!(folder.read("set/set.txt").contains("--seed 424242"));
    let again = ["practice", "--from", "set/set.txt", "--roster", "list.csv", "--seed", "424242"];
    folder.run(&[&again[..], &["--out", "again"]].concat()).exits(0);
    assert_eq!(folder.read("again/form.html"), form);
}

#[test]
fn keys_from_another_seed_hold_every_sheet() {
    let folder = set(Site::Canvas);
    let sheets =
        zipped(&[0, 1].map(|k| (Site::Canvas.uploaded(k, "a.toml"), answered(&folder, k, k))));
    fs::remove_dir_all(folder.0.join("set")).unwrap();
    folder
        .run(&[
            "practice", "--from", "q.toml", "--roster", "list.csv", "--seed", "1", "--out", "set",
        ])
        .exits(0);
    let folder = folder.with("d.zip", sheets);
    mark(&folder, "d.zip", Site::Canvas).says(&["2 are held"]);
    assert_eq!(of_students(&folder, "total"), [""; 8]);
    assert_eq!(folder.read("up.csv").lines().count(), 1);
}

#[test]
fn a_name_in_a_download_never_decides_where_a_page_goes() {
    let folder = set(Site::MoodleFlat);
    let name = "../../..\\x/../Student A_770000_assignsubmission_file_../a.toml";
    let download = zipped(&[(name.into(), answered(&folder, 0, 0))]);
    let folder = folder.with("d.zip", download);
    mark(&folder, "d.zip", Site::MoodleFlat).exits(0);
    assert_eq!(
        unzipped(&folder, "back.zip")[0].0,
        "Student A_770000_assignsubmission_file_feedback.html"
    );
    mark(&folder.with("d.zip", "PK\x03\x04 cut short"), "d.zip", Site::MoodleFlat)
        .refuses("damaged");
}

#[test]
fn a_remark_in_the_questions_data_reaches_no_student() {
    let given = [
        "data = '''\n# SECRET: PC1 is (3, 1)\nx y\n12 12 # SECRET\n7 7\n0 8\n14 6\n2 2 # SECRET'''",
        "data = [ # SECRET\n [12, 12], [7, 7], # SECRET\n [0, 8]]",
        "matrix = \"5 2 # SECRET\\n2 2\"\nmeans = '1 2 # SECRET'",
    ];
    for given in given {
        let question =
            format!("[given]\nquestion = 'Problem #4'\n{given}\n[answers]\neigenvalues = ''");
        let folder = Folder::new().with("q.toml", question);
        folder.run(&["practice", "--from", "q.toml", "--out", "set"]).exits(0);
        for name in ["sheets/exercise-01.toml", "forms/exercise-01.html", "exercises.html"] {
            let text = folder.read(&format!("set/{name}"));
            assert!(!text.contains("SECRET") && text.contains("Problem #4"), "{name}: {given}");
        }
    }
}
