//! The one error type: where, what, and what to do about it.

use std::fmt;

/// Input that cannot be used. It displays as the file, the place, the cause and a remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// From the outside in: file, line, column.
    places: Vec<String>,
    cause: String,
    remedy: String,
    choices: Vec<Choice>,
    /// The option whose value is at fault, without its dashes.
    option: Option<String>,
}

/// One answer to a question that the input raises, and the option that gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// What the input would then be: "it numbers the rows".
    pub meaning: String,
    /// The option's name, without its dashes.
    pub option: &'static str,
    /// Empty for an option that is only on or off.
    pub value: String,
}

impl Choice {
    pub fn new(meaning: impl Into<String>, option: &'static str, value: impl ToString) -> Self {
        Self { meaning: meaning.into(), option, value: value.to_string() }
    }

    /// As it is typed on a command line.
    fn typed(&self) -> String {
        let is_plain = |c: char| c.is_alphanumeric() || "_-.,".contains(c);
        if self.value.is_empty() {
            format!("--{}", self.option)
        } else if self.value.chars().all(is_plain) {
            format!("--{} {}", self.option, self.value)
        } else {
            format!("--{} \"{}\"", self.option, self.value)
        }
    }
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self {
            places: Vec::new(),
            cause: cause.into(),
            remedy: remedy.into(),
            choices: Vec::new(),
            option: None,
        }
    }

    /// A doubt that only the user can settle.
    pub(crate) fn asking(doubt: impl Into<String>, choices: Vec<Choice>) -> Self {
        choices.into_iter().fold(Self::new(doubt, ""), Self::or)
    }

    /// Offers an option as a further remedy.
    pub(crate) fn or(mut self, choice: Choice) -> Self {
        let space = if self.remedy.is_empty() { "" } else { " " };
        self.remedy += &format!("{space}If {}, add `{}`.", choice.meaning, choice.typed());
        self.choices.push(choice);
        self
    }

    pub(crate) fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The remedy without its choices, for a front end that shows those in its own way.
    pub(crate) fn advice(&self) -> &str {
        let first = self.choices.first().map(|choice| format!("If {}, add `", choice.meaning));
        let end = first.and_then(|sentence| self.remedy.find(&sentence));
        self.remedy[..end.unwrap_or(self.remedy.len())].trim_end()
    }

    /// The same fault, where no option can be given.
    pub(crate) fn with_remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: remedy.into(), choices: Vec::new(), ..self }
    }

    /// Names the next place out: a column, then its line, then the file.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        self.places.insert(0, place.to_string());
        self
    }

    pub(crate) fn for_option(self, name: &str) -> Self {
        Self { option: Some(name.into()), ..self.at(format!("--{name}")) }
    }

    /// The option at fault, if one is, and the error without that place.
    pub(crate) fn without_option(mut self) -> (Option<String>, Self) {
        let option = self.option.take();
        self.places.retain(|place| {
            place.strip_prefix("--").is_none_or(|it| Some(it) != option.as_deref())
        });
        (option, self)
    }

    /// For a front end in which that file is the only one.
    pub(crate) fn without_file(mut self, name: &str) -> Self {
        self.places.drain(..usize::from(self.places.first().is_some_and(|place| place == name)));
        self
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        self.at(format!("line {line}"))
    }

    pub(crate) fn on_line_unless_known(self, line: usize) -> Self {
        if self.line().is_some() { self } else { self.on_line(line) }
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
