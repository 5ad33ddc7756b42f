//! The lessons, on their own points or on the reader's.

use serde_json::{Value, json};

use super::request::Request;
use super::show;
use crate::app::{Command, File, Lecture};
use crate::error::{Error, Result};
use crate::input::table;
use crate::input::{Subject, Worksheet};
use crate::lesson::{BuiltIn, Commentary, LESSONS};
use crate::linalg::vector::largest;
use crate::words::{counted, grouped};

/// Further out than this, the other points would be drawn on top of each other.
const FARTHEST: usize = 1_000_000;

/// A lesson's problem, before and after the reader moved its points.
pub struct OpenLesson {
    pub lesson: &'static BuiltIn,
    pub original: Worksheet,
    pub sheet: Worksheet,
}

impl OpenLesson {
    pub fn asked(request: &Request) -> Result<Self> {
        let lesson = BuiltIn::named(request.text("name").unwrap_or_default())?;
        let original = Worksheet::parse(lesson.worksheet)?;
        let mut sheet = original.clone();
        if let Some(text) = request.text("points").filter(|_| has_points(&original)) {
            let options = table::TableOptions { is_typed: true, ..table::TableOptions::default() };
            let typed = table::read_text(text, &options)?;
            let shape = original.given.numbers().shape();
            if typed.data.shape() != shape {
                let cause = format!("this lesson takes {}", counted(shape.0, "point"));
                return Err(Error::new(cause, "Give two numbers for each."));
            }
            if largest(typed.data.cells()) > FARTHEST as f64 {
                let remedy = format!("Keep each number within {} of zero.", grouped(FARTHEST));
                return Err(Error::new("a point is too far away to draw", remedy));
            }
            (sheet.given.subject, sheet.given.digit) = (Subject::Data(typed.data), typed.digit);
        }
        Ok(Self { lesson, original, sheet })
    }

    pub fn is_changed(&self) -> bool {
        self.sheet.given.subject != self.original.given.subject
    }
}

pub fn has_points(sheet: &Worksheet) -> bool {
    sheet.given.data().is_some() && sheet.given.variables() == 2
}

pub fn contents() -> Value {
    let entry = |lesson: &BuiltIn| {
        let sheet = Worksheet::parse(lesson.worksheet).ok();
        json!({
            "name": lesson.name,
            "summary": lesson.summary(),
            "has_points": sheet.as_ref().is_some_and(has_points),
            "has_handout": sheet.is_some_and(|sheet| !sheet.answers.is_empty()),
        })
    };
    json!({ "lessons": LESSONS.iter().map(entry).collect::<Value>() })
}

/// A built-in lesson by its name, or else the text in `file` on the request's `worksheet`.
pub fn lesson(request: &Request, file: &[u8]) -> Result<Value> {
    let commentary =
        if request.is_on("no-handout") { Commentary::Omitted } else { Commentary::Given };
    if !file.is_empty() {
        let text = File::new(request.text("name").unwrap_or("your lesson"), file);
        let worksheet = request.text("worksheet").map(|text| File::new("the worksheet", text));
        let lecture = Lecture::read(Some(&text), worksheet.as_ref())?;
        return Ok(show::run(Command::Lesson(lecture.into(), commentary), "", request)?.0);
    }
    let open = OpenLesson::asked(request)?;
    // A handout's answers are to its own points, and would all be slips on others.
    let commentary = if open.is_changed() { Commentary::Omitted } else { commentary };
    let lecture = Lecture { sheet: Some(open.sheet), ..Lecture::built_in(open.lesson)? };
    let shown = show::run(Command::Lesson(lecture.into(), commentary), "", request);
    Ok(shown.map_err(|error| Error::new(error.cause(), "Move the points apart."))?.0)
}

/// Any worksheet as a lesson.
pub fn solution(request: &Request, file: &[u8]) -> Result<Value> {
    const NAME: &str = "your problem";
    let lecture = Lecture::read(None, Some(&File::new(NAME, file)));
    let lecture = lecture.map_err(|error| error.without_file(NAME).without_line().1)?;
    Ok(show::run(Command::Lesson(lecture.into(), Commentary::Given), NAME, request)?.0)
}
