//! A scratch folder to run the program in.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_pca-tutor");
pub const THREE_POINTS: &str = "x1,x2\n2.5,2.4\n0.5,0.7\n2.2,2.9\n";

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Folder(pub PathBuf);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name = format!("run-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.0.join(name).parent().unwrap()).unwrap();
        fs::write(self.0.join(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    /// A column of a CSV file, without its heading.
    pub fn column(&self, name: &str, heading: &str) -> Vec<String> {
        let rows = rows(&self.read(name));
        let at = rows[0].iter().position(|it| it == heading).expect(heading);
        rows[1..].iter().map(|row| row[at].clone()).collect()
    }

    /// Edits a CSV file as its owner would. Rows count from 0, below the headings.
    pub fn set_cell(&self, name: &str, row: usize, heading: &str, cell: &str) {
        let mut rows = rows(&self.read(name));
        let at = rows[0].iter().position(|it| it == heading).unwrap_or(rows[0].len());
        let width = rows[0].len().max(at + 1);
        rows.iter_mut().for_each(|row| row.resize(width, String::new()));
        (rows[0][at], rows[row + 1][at]) = (heading.into(), cell.into());
        let mut writer = csv::Writer::from_path(self.0.join(name)).unwrap();
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &[&str], input: &str) -> Run {
        self.execute(Command::new(PROGRAM).args(arguments), input)
    }

    pub fn execute(&self, command: &mut Command, input: &str) -> Run {
        let mut child = command
            .current_dir(&self.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // A program that refuses its input may stop reading before the end.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

pub fn rows(text: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

pub fn run(arguments: &[&str]) -> Run {
    Folder::new().run(arguments)
}

pub fn feed(arguments: &[&str], input: &str) -> Run {
    Folder::new().feed(arguments, input)
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self
    }

    /// The output with its line wrapping undone.
    pub fn words(&self) -> String {
        self.out.split_whitespace().filter(|word| *word != "┃").collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn says(self, phrases: &[&str]) -> Self {
        let words = self.words();
        phrases.iter().for_each(|phrase| {
            assert!(words.contains(phrase), "no {phrase:?} in:\n{}{}", self.out, self.err)
        });
        self
    }

    #[track_caller]
    pub fn never_says(self, phrases: &[&str]) -> Self {
        let words = self.words();
        phrases
            .iter()
            .for_each(|phrase| assert!(!words.contains(phrase), "{phrase:?} in:\n{}", self.out));
        self
    }

    #[track_caller]
    pub fn refuses(self, cause: &str) {
        assert!(self.status == 2 && self.err.contains(cause), "expected {cause:?}, got {self:?}");
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.out.lines().count(), 1, "{self:?}");
        serde_json::from_str(&self.out).unwrap()
    }

    /// Each finding as `key verdict`, followed by any causes and sources.
    pub fn findings(&self) -> Vec<String> {
        let describe = |finding: &Value| {
            let label =
                finding["label"].as_str().map_or(String::new(), |label| format!(".{label}"));
            let reasons = ["causes", "carried_from"]
                .into_iter()
                .flat_map(|key| finding[key].as_array().unwrap());
            let reasons: String =
                reasons.map(|reason| format!(" {}", reason.as_str().unwrap())).collect();
            format!(
                "{}{label} {}{reasons}",
                finding["quantity"].as_str().unwrap(),
                finding["verdict"].as_str().unwrap()
            )
        };
        self.json()["findings"].as_array().unwrap().iter().map(describe).collect()
    }
}

/// Compares the leading numbers of a JSON list, each to a relative tolerance.
#[track_caller]
pub fn assert_near(list: &Value, expected: &[f64], tolerance: f64) {
    for (k, expected) in expected.iter().enumerate() {
        let found = list[k].as_f64().unwrap();
        assert!(
            (found - expected).abs() <= tolerance * expected.abs(),
            "{found:e}, not {expected:e}, in {list}"
        );
    }
}

/// A seeded table of numbers with no header.
pub fn random_table(rows: usize, columns: usize) -> String {
    let mut random = fastrand::Rng::with_seed(9);
    let mut row = || {
        (0..columns).map(|_| format!("{:.2}", 10.0 * random.f64())).collect::<Vec<_>>().join(",")
            + "\n"
    };
    (0..rows).map(|_| row()).collect()
}

pub fn zipped(files: &[(String, String)]) -> Vec<u8> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, text) in files {
        let (mut entry, sums) = archive.new_file(name.as_str()).start().unwrap();
        let mut writer = sums.wrap(&mut entry);
        writer.write_all(text.as_bytes()).unwrap();
        let sums = writer.finish().unwrap().1;
        entry.finish(sums).unwrap();
    }
    archive.finish().unwrap()
}
