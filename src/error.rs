//! The one error type: where, what, and what to do about it.

use std::fmt;

/// Input that cannot be used. It displays as the file, the place, the cause and a remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// From the outside in: file, line, column.
    places: Vec<String>,
    cause: String,
    remedy: String,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { places: Vec::new(), cause: cause.into(), remedy: remedy.into() }
    }

    /// Names the next place out: a column, then its line, then the file.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        self.places.insert(0, place.to_string());
        self
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        self.at(format!("line {line}"))
    }

    /// The line that it names first, if it does, and the error without that place.
    pub(crate) fn without_line(mut self) -> (Option<usize>, Self) {
        let line = self.places.first().and_then(|place| line_in(place));
        self.places.drain(..usize::from(line.is_some()));
        (line, self)
    }

    /// The line of the input that is at fault, from 1, if there is one.
    ///
    /// ```
    /// let error = pca_tutor::Worksheet::parse("[given]\nmatrix = '2 1; 1 x'").unwrap_err();
    /// assert_eq!(error.line(), Some(2));
    /// assert!(error.problem().starts_with("line 2") && error.problem().ends_with(error.cause()));
    /// assert_eq!(error.to_string(), format!("{}. {}", error.problem(), error.remedy()));
    /// ```
    pub fn line(&self) -> Option<usize> {
        self.places.iter().find_map(|place| line_in(place))
    }

    /// The place and the cause.
    pub fn problem(&self) -> String {
        if self.places.is_empty() {
            return self.cause.clone();
        }
        format!("{}: {}", self.places.join(", "), self.cause)
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// What to do about it.
    pub fn remedy(&self) -> &str {
        &self.remedy
    }
}

fn line_in(place: &str) -> Option<usize> {
    place.strip_prefix("line ")?.parse().ok()
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}. {}", self.problem(), self.remedy)
    }
}

impl std::error::Error for Error {}
