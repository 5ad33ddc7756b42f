//! Puts other letters in place of the program's own symbols, throughout a document.
//!
//! A symbol that has been respelled is an ordinary letter, so nothing changes twice.

use super::form::Form;
use super::plot::{Chart, Image, Picture};
use super::{Block, Code, Document, Entry, Math, Plot, Span, Step, Text, Words};

/// Gives the letters for some symbols, such as `eᵀSe` for `uᵀCu`.
pub type Spelling<'a> = &'a dyn Fn(&str) -> String;

pub trait Respell {
    fn respell(&mut self, spell: Spelling);
}

impl<T: Respell> Respell for Vec<T> {
    fn respell(&mut self, spell: Spelling) {
        for item in self {
            item.respell(spell);
        }
    }
}

impl Respell for Words {
    fn respell(&mut self, spell: Spelling) {
        *self = self.respelled(spell);
    }
}

impl Respell for Math {
    fn respell(&mut self, spell: Spelling) {
        match self {
            Self::Symbol(name) => *self = Self::Letter(spell(name)),
            Self::Row(_, items) => items.respell(spell),
            Self::Grid(rows) => rows.respell(spell),
            Self::Brackets(inside)
            | Self::Fenced(_, inside)
            | Self::Power(inside, _)
            | Self::Root(inside)
            | Self::Marked(inside) => inside.respell(spell),
            Self::Fraction(top, bottom) => {
                top.respell(spell);
                bottom.respell(spell);
            }
            Self::Scripts { base, below, above } => {
                for part in [base].into_iter().chain(below).chain(above) {
                    part.respell(spell);
                }
            }
            Self::Number(_) | Self::Letter(_) | Self::Word(_) | Self::Operator(_) => {}
        }
    }
}

impl Respell for Text {
    fn respell(&mut self, spell: Spelling) {
        for span in &mut self.0 {
            match span {
                Span::Plain(words) | Span::Strong(words) => words.respell(spell),
                Span::Math(math) => math.respell(spell),
                Span::Emphasis(_) | Span::Code(_) | Span::Number(_) | Span::Link(..) => {}
            }
        }
    }
}

impl Respell for Entry {
    fn respell(&mut self, spell: Spelling) {
        match self {
            Self::Text(text) => text.respell(spell),
            Self::Value(math) | Self::Wrong(math) => math.respell(spell),
            Self::Bar(_) => {}
        }
    }
}

impl Respell for Block {
    fn respell(&mut self, spell: Spelling) {
        match self {
            Self::Subheading(words) => words.respell(spell),
            Self::Prose(text) | Self::Verdict(_, text) => text.respell(spell),
            Self::List(items) => items.respell(spell),
            Self::Equation(math) => math.respell(spell),
            Self::Table(table) => {
                table.headings.respell(spell);
                table.rows.respell(spell);
            }
            Self::Plot(plot) => plot.respell(spell),
            Self::Commands(commands) => {
                for (_, purpose) in commands {
                    purpose.respell(spell);
                }
            }
            Self::Callout(callout) => {
                callout.title.respell(spell);
                callout.blocks.respell(spell);
                callout.question.respell(spell);
            }
            Self::Question(question) => {
                question.prompt.respell(spell);
                question.answer.respell(spell);
                for option in &mut question.options {
                    option.label.respell(spell);
                    option.reply.respell(spell);
                }
            }
            Self::Code(code) => code.respell(spell),
            Self::Printout(_) | Self::Room(_) => {}
        }
    }
}

impl Respell for Code {
    fn respell(&mut self, spell: Spelling) {
        if std::mem::take(&mut self.has_our_symbols) {
            self.shown = renamed(&self.shown, spell);
            self.checks = renamed(&self.checks, spell);
        }
    }
}

/// Python, with each name such as `C`, `u1` or `Z_hat` respelled. Comments stay as they are.
fn renamed(python: &str, spell: Spelling) -> String {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '\\';
    let mut renamed = String::new();
    for line in python.split_inclusive('\n') {
        let (code, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
        for piece in code.split_inclusive(|c| !is_in_name(c)) {
            let stem = piece.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            let is_symbol = stem.chars().count() == 1 && !renamed.ends_with('.');
            renamed += &if is_symbol { spell(stem) + &piece[stem.len()..] } else { piece.into() };
        }
        renamed += comment;
    }
    renamed
}

impl Respell for Plot {
    fn respell(&mut self, spell: Spelling) {
        self.title.respell(spell);
        self.description.respell(spell);
        match &mut self.picture {
            Picture::Chart(chart) => chart.respell(spell),
            Picture::Turntable(turntable) => {
                turntable.plane.respell(spell);
                turntable.curves.respell(spell);
            }
            Picture::Gallery(gallery) => {
                gallery.images.respell(spell);
                if let Some(slider) = &mut gallery.slider {
                    slider.label.respell(spell);
                    slider.frames.respell(spell);
                }
            }
            Picture::HeatMap { .. } => {}
        }
    }
}

impl Respell for Chart {
    fn respell(&mut self, spell: Spelling) {
        self.x_label.respell(spell);
        self.y_label.respell(spell);
        for series in &mut self.series {
            series.name.respell(spell);
            for label in series.points.iter_mut().filter_map(|point| point.label.as_mut()) {
                label.respell(spell);
            }
        }
    }
}

impl Respell for Image {
    fn respell(&mut self, spell: Spelling) {
        self.name.respell(spell);
        self.caption.respell(spell);
    }
}

impl Respell for Step {
    fn respell(&mut self, spell: Spelling) {
        self.title.respell(spell);
        self.blocks.respell(spell);
    }
}

impl Respell for Document {
    fn respell(&mut self, spell: Spelling) {
        self.opening.respell(spell);
        self.steps.respell(spell);
    }
}

impl Respell for Form {
    fn respell(&mut self, spell: Spelling) {
        self.problem.respell(spell);
        for field in &mut self.fields {
            field.prompt.respell(spell);
            field.question.respell(spell);
            field.rows.respell(spell);
            field.columns.respell(spell);
        }
    }
}
