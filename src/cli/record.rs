//! The file that holds a student's record.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use super::status::to_stderr;
use crate::error::{Error, Result};
use crate::practice::{FirstAnswer, LearningRecord};

const DEFAULT_NAME: &str = ".pca-tutor-record";
/// About 200,000 attempts.
const MOST_BYTES: u64 = 10_000_000;

pub struct RecordFile {
    pub record: LearningRecord,
    /// There is none if nothing is to be written.
    path: Option<PathBuf>,
    /// How many of this run's attempts have been added.
    noted: usize,
    /// What must go before the next line: the heading, or the end of a line that was cut short.
    preface: String,
}

pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs())
}

impl RecordFile {
    /// Unless it is named, the record is written only for somebody who is typing, and read only for
    /// them or for a review. So a script neither changes it nor depends on it.
    pub fn open(named: Option<&Path>, is_review: bool) -> Result<Self> {
        let is_kept = named.is_some() || io::stdin().is_terminal();
        let usual = std::env::home_dir().map(|home| home.join(DEFAULT_NAME));
        let path = named.map(PathBuf::from).or(usual).filter(|_| is_kept || is_review);
        let mut file = Self {
            record: LearningRecord::default(),
            path: None,
            noted: 0,
            preface: String::new(),
        };
        let Some(path) = path else { return Ok(file) };
        let text = read(&path).map_err(|error| error.at(path.display()))?;
        file.record = LearningRecord::parse(&text).map_err(|error| error.at(path.display()))?;
        if text.trim().is_empty() {
            file.preface = LearningRecord::heading();
        } else if !text.ends_with('\n') {
            file.preface = "\n".into();
        }
        file.path = is_kept.then_some(path);
        Ok(file)
    }

    pub fn is_kept(&self) -> bool {
        self.path.is_some()
    }

    /// Adds those of the run's attempts that are new. Practice goes on if they cannot be written.
    pub fn note(&mut self, attempts: &[FirstAnswer]) {
        for attempt in &attempts[self.noted..] {
            self.record.add(now(), attempt.clone());
            let Some(path) = &self.path else { continue };
            let line = std::mem::take(&mut self.preface) + &attempt.line(now());
            // One short write to the end of a file is never mixed with another run's.
            let file = File::options().create(true).append(true).open(path);
            if let Err(fault) = file.and_then(|mut file| file.write_all(line.as_bytes())) {
                to_stderr(&format!(
                    "note: This is not being recorded, since {} cannot be written: {fault}",
                    path.display()
                ));
                self.path = None;
            }
        }
        self.noted = attempts.len();
    }
}

fn read(path: &Path) -> Result<String> {
    let (mut bytes, remedy) = (Vec::new(), "Name another file with --record.");
    // A device would be waited for, or never end.
    if !path.is_file() && !path.is_dir() {
        return Ok(String::new());
    }
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    match read {
        Ok(size) if size as u64 > MOST_BYTES => {
            Err(Error::new("it is larger than the limit of 10 MB", remedy))
        }
        Ok(_) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        Err(fault) => Err(Error::new(format!("cannot read it: {fault}"), remedy)),
    }
}
