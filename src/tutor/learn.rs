//! The lessons, on their own points or on the reader's.

use serde_json::{Value, json};

use super::request::Request;
use super::show;
use crate::app::{Command, File, Format, Lecture};
use crate::error::{Error, Result};
use crate::input::grammar::{self, Expected};
use crate::input::{Cell, Subject, Worksheet};
use crate::lesson::{BuiltIn, Commentary, LESSONS};
use crate::linalg::Matrix;
use crate::linalg::vector::largest;
use crate::lists::CollectVec;
use crate::quantity::Shape;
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
            let cells = typed_points(text, original.given.numbers().rows())?;
            let values: Vec<f64> = cells.iter().map(|cell| cell.value).collect_vec();
            if largest(&values) > FARTHEST as f64 {
                let remedy = format!("Keep each number within {} of zero.", grouped(FARTHEST));
                return Err(Error::new("a point is too far away to draw", remedy));
            }
            sheet.given.digit = cells.iter().map(|cell| cell.digit).fold(f64::MAX, f64::min);
            sheet.given.subject =
                Subject::Data(Matrix::from_cells(cells.len() / 2, 2, values).into());
        }
        Ok(Self { lesson, original, sheet })
    }

    pub fn is_changed(&self) -> bool {
        self.sheet.given.subject != self.original.given.subject
    }
}

/// Reads `1,5 2; 1/2 3`. Each number was typed in a box of its own, and is read as one.
fn typed_points(text: &str, count: usize) -> Result<Vec<Cell>> {
    let as_boxes = |point: &str| format!("| {} |\n", point.trim().replace(' ', " | "));
    let lines = grammar::lines(&text.split(';').map(as_boxes).collect::<String>(), None);
    let expected = Expected::sized(Shape::Table, 2, Some(count), None);
    let miscounted = || {
        let cause = format!("this lesson takes {}", counted(count, "point"));
        Error::new(cause, "Give two numbers for each.")
    };
    let grid = grammar::boxes(&lines, &expected).ok_or_else(miscounted)??;
    if grid.shape() != (count, 2) {
        return Err(miscounted());
    }
    let cells: Option<Vec<Cell>> = grid.cells().iter().cloned().collect();
    cells.ok_or_else(|| Error::new("a box is left blank", "Give two numbers for each point."))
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
        let lecture = own_lecture(request, file)?;
        return Ok(show::run(Command::Lesson(lecture.into(), commentary), "", request)?.0);
    }
    let open = OpenLesson::asked(request)?;
    // A handout's answers are to its own points, and would all be slips on others.
    let commentary = if open.is_changed() { Commentary::Omitted } else { commentary };
    let lecture = Lecture { sheet: Some(open.sheet), ..Lecture::built_in(open.lesson)? };
    let shown = show::run(Command::Lesson(lecture.into(), commentary), "", request);
    Ok(shown.map_err(|error| Error::new(error.cause(), "Move the points apart."))?.0)
}

fn own_lecture(request: &Request, file: &[u8]) -> Result<Lecture> {
    let text = File::new(request.text("name").unwrap_or("your lesson"), file);
    let worksheet = request.text("worksheet").map(|text| File::new("the worksheet", text));
    Lecture::read(Some(&text), worksheet.as_ref())
}

/// The two files of a built-in lesson, to edit.
pub fn copy(request: &Request) -> Result<Value> {
    let lesson = BuiltIn::named(request.text("name").unwrap_or_default())?;
    Ok(json!({ "text": lesson.text, "worksheet": lesson.worksheet }))
}

/// A text of the reader's own, as a page that turns into slides.
pub fn slides(request: &Request, file: &[u8]) -> Result<Value> {
    let command = Command::Lesson(own_lecture(request, file)?.into(), Commentary::Given);
    let documents = Vec::from_iter(command.run(&request.wanted())?.document);
    Ok(json!({ "page": Format::Html.render(&documents, &request.render_options()?) }))
}

/// Any worksheet as a lesson.
pub fn solution(request: &Request, file: &[u8]) -> Result<Value> {
    const NAME: &str = "your problem";
    let lecture = Lecture::read(None, Some(&File::new(NAME, file)));
    let lecture = lecture.map_err(|error| error.without_file(NAME).without_line().1)?;
    Ok(show::run(Command::Lesson(lecture.into(), Commentary::Given), NAME, request)?.0)
}
