//! The lessons, on their own points or on the reader's.

use serde_json::{Value, json};

use super::request::Request;
use super::show;
use crate::error::{Error, Result};
use crate::input::source::{Limit, Source};
use crate::input::table;
use crate::input::{Subject, Worksheet};
use crate::lesson::{self, Commentary, LESSONS, Lesson};
use crate::linalg::vector::largest;
use crate::words::{counted, grouped};

/// Further out than this, the other points would be drawn on top of each other.
const FARTHEST: usize = 1_000_000;

/// A lesson's problem, before and after the reader moved its points.
pub struct OpenLesson {
    pub lesson: &'static Lesson,
    pub original: Worksheet,
    pub sheet: Worksheet,
}

impl OpenLesson {
    pub fn asked(request: &Request) -> Result<Self> {
        let lesson = Lesson::named(request.text("name").unwrap_or_default())?;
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
    let entry = |lesson: &Lesson| {
        json!({
            "name": lesson.name,
            "summary": lesson.summary,
            "has_points": Worksheet::parse(lesson.worksheet).is_ok_and(|sheet| has_points(&sheet)),
            "has_handout": lesson.commentary == Commentary::Given,
        })
    };
    json!({ "lessons": LESSONS.iter().map(entry).collect::<Value>() })
}

pub fn lesson(request: &Request) -> Result<Value> {
    let material = OpenLesson::asked(request)?;
    // A handout's answers are to its own points, and would all be slips on others.
    let is_alone = request.is_on("no-handout") || material.is_changed();
    let commentary = if is_alone { Commentary::Omitted } else { Commentary::Given };
    let (document, _) = (material.lesson)
        .replay_on(material.sheet, request.style(), commentary)
        .map_err(|error| Error::new(error.cause(), "Move the points apart."))?;
    Ok(show::document(&document, request.decimals()?))
}

/// Any worksheet as a lesson.
pub fn solution(request: &Request, file: &[u8]) -> Result<Value> {
    let read = Worksheet::parse(&Source::new(file, Limit::WORKSHEET).read_all()?);
    let sheet = read.map_err(|error| error.without_line().1)?;
    let (document, _) =
        lesson::of_worksheet(sheet, "your problem", request.style(), Commentary::Given)?;
    Ok(show::document(&document, request.decimals()?))
}
