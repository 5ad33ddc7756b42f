//! The lessons. Each is a function from a worksheet in `lessons/` to an outline, so no result is
//! typed into its prose, and every slip that it shows is one that the audit found.

mod eigen;
mod handout;
mod jacobi;
mod lab;
mod line;
mod material;
mod outline;
mod svd;
mod three_by_three;
mod two_by_two;
mod why;
mod worksheet;

use crate::document::{Block, Document, Text, blocks, text};
use crate::error::{Error, Result};
use crate::input::Worksheet;
use crate::words::{did_you_mean, listed, quoted};
use crate::working::WorkingStyle;
pub use handout::Commentary;
use material::Material;
use outline::Outline;

pub struct Lesson {
    pub name: &'static str,
    pub summary: &'static str,
    pub worksheet: &'static str,
    /// Whether it discusses the answers in its worksheet, or only borrows the problem.
    pub commentary: Commentary,
    teach: fn(&Material) -> Result<Outline>,
}

/// In reading order.
pub const LESSONS: [Lesson; 7] = [
    Lesson {
        name: "why",
        summary: "Why the best line is an eigenvector",
        worksheet: material::MARKS,
        commentary: Commentary::Omitted,
        teach: why::teach,
    },
    Lesson {
        name: "2x2",
        summary: "All of PCA by hand, on three points",
        worksheet: material::WORKED_EXAMPLE,
        commentary: Commentary::Given,
        teach: two_by_two::teach,
    },
    Lesson {
        name: "eigen",
        summary: "Eigenvalues line by line, and how to check them",
        worksheet: material::APPENDIX,
        commentary: Commentary::Given,
        teach: eigen::teach,
    },
    Lesson {
        name: "3x3",
        summary: "An exam question in three variables",
        worksheet: material::EXAM,
        commentary: Commentary::Omitted,
        teach: three_by_three::teach,
    },
    Lesson {
        name: "lab",
        summary: "Twelve products and seven features, compressed",
        worksheet: material::LAB,
        commentary: Commentary::Given,
        teach: lab::teach,
    },
    Lesson {
        name: "jacobi",
        summary: "How a computer finds eigenvectors",
        worksheet: material::LAB,
        commentary: Commentary::Omitted,
        teach: jacobi::teach,
    },
    Lesson {
        name: "svd",
        summary: "The route that libraries take, and a picture rebuilt",
        worksheet: material::MARKS,
        commentary: Commentary::Omitted,
        teach: svd::teach,
    },
];

impl Lesson {
    pub fn named(name: &str) -> Result<&'static Self> {
        let names = || LESSONS.iter().map(|lesson| lesson.name);
        LESSONS
            .iter()
            .find(|lesson| lesson.name.eq_ignore_ascii_case(&name.replace('×', "x")))
            .ok_or_else(|| {
                Error::new(
                    format!("there is no lesson {}", quoted(name)),
                    format!("{} The lessons are {}.", did_you_mean(name, names()), listed(names())),
                )
            })
    }

    pub fn replay(
        &self,
        style: WorkingStyle,
        commentary: Commentary,
    ) -> Result<(Document, Material)> {
        self.replay_on(Worksheet::parse(self.worksheet)?, style, commentary)
    }

    /// The lesson on other numbers of the same shape.
    pub fn replay_on(
        &self,
        sheet: Worksheet,
        style: WorkingStyle,
        commentary: Commentary,
    ) -> Result<(Document, Material)> {
        let material = Material::new(sheet, style, commentary.min(self.commentary));
        let next = LESSONS.iter().skip_while(|lesson| lesson.name != self.name).nth(1);
        Ok(((self.teach)(&material)?.document(next.map(Self::command)), material))
    }

    fn command(&self) -> (String, Text) {
        (format!("pca-tutor lesson {}", self.name), self.summary.into())
    }
}

/// The lesson that works through any worksheet, with its answers as the handout.
pub fn of_worksheet(
    sheet: Worksheet,
    file: &str,
    style: WorkingStyle,
    commentary: Commentary,
) -> Result<(Document, Material)> {
    let material = Material::new(sheet, style, commentary);
    Ok((worksheet::teach(&material, file)?.document(None), material))
}

pub fn contents() -> Document {
    let lead = text!(
        "Read them in this order, at 15 to 30 minutes each. They need school algebra and matrix \
         multiplication, and `jacobi` a little trigonometry."
    );
    let tip = text!(
        "Add `--step 3` for one step, `--code` for NumPy, `--exact` for fractions, or `--present` \
         to teach from it. Some lessons follow a real handout and show where it went wrong; \
         `--no-handout` leaves that out. `lesson sheet.toml` makes a lesson of your own worksheet."
    );
    Document::new(
        "Lessons",
        blocks![lead, Block::Commands(LESSONS.iter().map(Lesson::command).collect()), tip],
        [],
    )
}

pub fn welcome() -> Document {
    let commands = [
        ("lesson why", "Start here: what PCA does, and why it works"),
        ("lesson 2x2", "PCA by hand, on three points"),
        ("lesson", "List the lessons"),
        ("practice", "Try an exercise, step by step"),
        ("check sheet.toml", "Find the first wrong step in your working"),
        ("explain data.csv", "Every step of PCA on your own table"),
        ("eigen \"2 1; 1 2\"", "Every step of an eigenproblem"),
    ];
    let commands =
        commands.map(|(command, purpose)| (format!("pca-tutor {command}"), purpose.into()));
    let lead = text!(
        "Learn Principal Component Analysis by seeing every step, and find out where a worked \
         answer went wrong."
    );
    let tip = text!(
        "From the source folder, type `cargo run --` in place of `pca-tutor`. Add `--help` to any \
         command for its options."
    );
    Document::new("pca-tutor", blocks![lead, Block::Commands(commands.into()), tip], [])
}

#[cfg(test)]
mod tests;
