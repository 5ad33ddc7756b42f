//! A document as lines of text that fit a given width.

mod ascii;
mod chart;
mod equation;
mod gallery;
mod heat_map;
mod line;
mod paint;
mod table;
mod typesetter;

pub use line::{Line, Style};
pub use paint::{paint, prepare_colour};
pub use typesetter::Typesetter;

use super::RenderOptions;
use crate::document::plot::Picture;
use crate::document::{Block, Callout, Code, Document, Plot, Question, Text, Tone, numbered};
use crate::lists::CollectVec;
use crate::parallel;

/// What a command does goes under it, if there are fewer columns than this beside it.
const NARROWEST_PURPOSE: usize = 28;

/// The lines of one block.
#[derive(Clone, Debug)]
pub struct Chunk {
    pub lines: Vec<Line>,
    pub role: PageRole,
    /// The line that parts it from the chunk before, if any does.
    pub separator: Option<Line>,
}

/// How a chunk bears on where pages break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageRole {
    Body,
    /// It introduces the next chunk, and belongs on the same page.
    Lead,
    /// A line of working, which belongs with the lines before it if there is room.
    Working,
    /// It is put to the class on a page of its own, and is not printed otherwise.
    Question,
}

pub fn render(documents: &[Document], options: &RenderOptions) -> String {
    let typesetter = Typesetter(*options);
    let mut sections = Vec::new();
    for document in documents {
        sections.push((document.title.clone(), '═', &document.opening));
        sections.extend(document.steps.iter().map(|step| (step.heading(), '─', &step.blocks)));
    }
    let set = |(title, rule, blocks): &(String, char, &Vec<Block>)| {
        let mut lines = typesetter.heading(title, *rule);
        lines.extend(typesetter.printed(blocks));
        paint(&lines, options.colouring)
    };
    parallel::map(&sections, set).join("\n")
}

/// Blocks alone, with no title.
pub fn render_blocks(blocks: &[Block], options: &RenderOptions) -> String {
    paint(Typesetter(*options).printed(blocks).get(1..).unwrap_or_default(), options.colouring)
}

/// Lines that hang from a sign beside the first.
fn hanging(sign: Line, lines: impl IntoIterator<Item = Line>) -> Vec<Line> {
    let indent = sign.width() + 1;
    let margins = [sign.padded(indent)].into_iter().chain(std::iter::repeat(Line::spaces(indent)));
    margins.zip(lines).map(|(margin, line)| margin + line).collect_vec()
}

impl Typesetter {
    fn heading(self, title: &str, rule: char) -> Vec<Line> {
        let mut lines = self.line(title, Style::Strong).wrapped(self.width());
        let longest = lines.iter().map(Line::width).max().unwrap_or(0);
        lines.push(self.line(&rule.to_string().repeat(longest), Style::Faint));
        lines
    }

    /// Each block's lines after a blank one. Answers are gathered after their run of questions.
    fn printed(self, blocks: &[Block]) -> Vec<Line> {
        let is_question = |block: &Block| matches!(block, Block::Question(_));
        let (mut lines, mut asked) = (Vec::new(), 0);
        for run in blocks.chunk_by(|a, b| is_question(a) == is_question(b)) {
            if !is_question(&run[0]) {
                let chunks = self.chunks(run).into_iter();
                let chunks = chunks.filter(|chunk| chunk.role != PageRole::Question);
                lines.extend(chunks.flat_map(|it| it.separator.into_iter().chain(it.lines)));
                continue;
            }
            let mut answers = vec![Line::default(), self.line("Answers", Style::Strong)];
            for block in run {
                let Block::Question(question) = block else { continue };
                asked += 1;
                lines.push(Line::default());
                lines.extend(self.under_number(asked, &question.posed()));
                answers.push(Line::default());
                answers.extend(self.under_number(asked, &question.solution()));
            }
            lines.extend(answers);
        }
        lines
    }

    fn under_number(self, number: usize, blocks: &[Block]) -> Vec<Line> {
        let label = self.line(&format!("{number}."), Style::Strong);
        let lines = self.narrowed(label.width() + 1).printed(blocks);
        hanging(label, lines.into_iter().skip(1))
    }

    /// A question on a page of its own, then again with its answer.
    fn revealed(self, number: usize, question: &Question) -> Vec<Chunk> {
        let lines = self.under_number(number, &question.posed());
        let prompt = |role| Chunk { lines: lines.clone(), role, separator: None };
        let mut chunks = vec![prompt(PageRole::Question), prompt(PageRole::Lead)];
        chunks.extend(self.barred(Tone::Right, "Answer", &question.solution()));
        chunks
    }

    pub fn chunks(self, blocks: &[Block]) -> Vec<Chunk> {
        let mut chunks = Vec::new();
        for (i, (number, block)) in numbered(blocks).enumerate() {
            let indented = |lines: Vec<Line>| Line::prefix_all(&Line::spaces(2), lines);
            let lines = match block {
                Block::Subheading(title) => self.line(title, Style::Strong).wrapped(self.width()),
                Block::Room(lines) => vec![Line::default(); *lines],
                Block::Prose(text) => self.paragraph(text),
                Block::Verdict(tone, text) => {
                    self.item(self.line(tone.sign(), Style::of(*tone)), text)
                }
                Block::List(items) => items
                    .iter()
                    .flat_map(|text| self.item(self.line("•", Style::Plain), text))
                    .collect_vec(),
                Block::Equation(math) => indented(equation::lines(math, self.narrowed(2))),
                Block::Table(table) => indented(table::lines(table, self.narrowed(2))),
                Block::Plot(plot) => indented(self.narrowed(2).plot(plot)),
                Block::Commands(commands) => indented(self.narrowed(2).commands(commands)),
                Block::Code(Code { shown, .. }) | Block::Printout(shown) => {
                    indented(shown.lines().map(|line| self.line(line, Style::Accent)).collect_vec())
                }
                Block::Question(question) => {
                    chunks.extend(self.revealed(number, question));
                    continue;
                }
                Block::Callout(callout) => {
                    chunks.extend(self.callout(callout));
                    continue;
                }
            };
            let introduces = matches!(block, Block::Prose(_))
                && blocks.get(i + 1).is_some_and(|next| {
                    !matches!(next, Block::Prose(_) | Block::Callout(_) | Block::Verdict(..))
                });
            let continues = matches!(
                (block, blocks.get(i.wrapping_sub(1))),
                (Block::Verdict(..), Some(Block::Verdict(..)))
            );
            // Whatever could not be laid out within the width is cut, as a last resort.
            let lines: Vec<Line> =
                lines.into_iter().flat_map(|line| line.cut(self.width())).collect_vec();
            let role = match block {
                _ if introduces => PageRole::Lead,
                Block::Subheading(_) => PageRole::Lead,
                Block::Equation(_) => PageRole::Working,
                _ => PageRole::Body,
            };
            chunks.extend((!lines.is_empty()).then(|| Chunk {
                lines,
                role,
                separator: (!continues).then(Line::default),
            }));
        }
        chunks
    }

    /// A paragraph that hangs from a sign.
    fn item(self, sign: Line, text: &Text) -> Vec<Line> {
        let lines = self.narrowed(sign.width() + 1).paragraph(text);
        hanging(sign, lines)
    }

    fn commands(self, commands: &[(String, Text)]) -> Vec<Line> {
        let typed = |command: &str| self.line(command, Style::Accent);
        let column =
            commands.iter().map(|(command, _)| typed(command).width()).max().unwrap_or(0) + 2;
        let has_room_beside = self.width() >= column + NARROWEST_PURPOSE;
        let lines = |(command, purpose): &(String, Text)| {
            if has_room_beside {
                return self.item(typed(command).padded(column), purpose);
            }
            [typed(command).wrapped(self.width()), self.item(Line::spaces(3), purpose)].concat()
        };
        commands.iter().flat_map(lines).collect_vec()
    }

    /// The picture under its title, or its description if there is no room for it.
    pub(super) fn plot(self, plot: &Plot) -> Vec<Line> {
        let picture = match &plot.picture {
            Picture::Chart(chart) => chart::lines(chart, self),
            Picture::HeatMap { names, values } => heat_map::lines(names, values, self),
            Picture::Turntable(turntable) => chart::lines(&turntable.curves, self),
            Picture::Gallery(gallery) => Some(gallery::lines(&gallery.images, self)),
        };
        let title = self.line(&plot.title, Style::Strong).wrapped(self.width());
        [title, picture.unwrap_or_else(|| self.paragraph(&plot.description))].concat()
    }

    fn callout(self, callout: &Callout) -> Vec<Chunk> {
        let question =
            self.barred(Tone::Note, &format!("? {}", Callout::QUESTION), &callout.question);
        let lines = question
            .into_iter()
            .flat_map(|chunk| chunk.separator.into_iter().chain(chunk.lines))
            .skip(1)
            .collect_vec();
        let question = (!callout.question.is_empty()).then_some(Chunk {
            lines,
            role: PageRole::Question,
            separator: None,
        });
        let title = callout.signed_title();
        question.into_iter().chain(self.barred(callout.tone, &title, &callout.blocks)).collect_vec()
    }

    /// A title and blocks, with a bar down their left side.
    fn barred(self, tone: Tone, title: &str, blocks: &[Block]) -> Vec<Chunk> {
        let (bar, inside) = (self.line("┃ ", Style::of(tone)), self.narrowed(2));
        let title = self.line(title, Style::of(tone)).wrapped(inside.width());
        let mut chunks = vec![Chunk {
            lines: Line::prefix_all(&bar, title),
            role: PageRole::Lead,
            separator: Some(Line::default()),
        }];
        for chunk in inside.chunks(blocks) {
            let follows_title =
                chunks.len() == 1 && matches!(blocks[0], Block::Prose(_) | Block::List(_));
            let separator = chunk.separator.filter(|_| !follows_title).map(|_| bar.clone());
            chunks.push(Chunk { lines: Line::prefix_all(&bar, chunk.lines), separator, ..chunk });
        }
        chunks
    }
}
