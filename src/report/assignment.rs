//! An assignment on paper: its question and its worked solution.

use crate::document::math::{side_by_side, word};
use crate::document::{
    Block, Document, Number, Question, Table, Text, Words, blocks, markup, text,
};
use crate::error::Result;
use crate::input::worksheet::Observations;
use crate::input::{Given, Subject};
use crate::linalg::Matrix;
use crate::lists::CollectVec;
use crate::pca::Scaling;
use crate::practice::{Assignment, Authorship};
use crate::quantity::Quantity;
use crate::words::counted;
use crate::working::guide::request;
use crate::working::problem::Problem;
use crate::working::steps::{data, listing, vectors};
use crate::working::typeset::{Names, Shown};
use crate::working::{self, Arithmetic, Detail, WorkingStyle};

/// The steps share this many blank lines, which fills the two sides of a sheet of paper.
const ROOM: usize = 48;
const LEAST_ROOM: usize = 3;
/// Under its heading, on A4 or Letter, with a margin for error in the estimate.
const LINES_ON_A_SIDE: usize = 36;
const LINES_FOR_A_STEP: usize = LEAST_ROOM + 1;
const NAME_LINE: &str = "Name: ______________________________   ID: ______________";

/// The problem in words and numbers, with every choice that the marking depends on.
pub fn statement(given: &Given) -> Vec<Block> {
    let mut statement = given.question.as_deref().map_or(Vec::new(), markup::blocks);
    match &given.subject {
        Subject::Data(data) => statement.extend(blocks![
            preparation(given),
            observations(given, data, &|i| given.label(i).into())
        ]),
        Subject::Matrix(_) => {
            statement.extend(blocks![about_the_matrix(given), data::given_matrix(given, whole())])
        }
        Subject::Results { .. } => statement.push(about_the_results(given).into()),
    }
    if !given.steps.is_empty() && given.numbers().rows() > 0 {
        statement.push(text!("You are also given:").into());
    }
    statement.extend(listing::given_results(given));
    statement.extend(listing::given_extras(given).map(Block::from));
    if given.descending {
        statement.push(text!("List the components largest first.").into());
    }
    if let Some(new) = &given.new {
        let lead = text!("These are new, and take no part in finding the components:");
        statement.extend(blocks![lead, observations(given, new, &|i| (i + 1).to_string().into())]);
    }
    statement
}

/// A question is never shown with its middle left out.
fn whole() -> WorkingStyle {
    WorkingStyle { detail: Detail::Full, ..WorkingStyle::default() }
}

fn preparation(given: &Given) -> Text {
    let settings = given.settings();
    let scaling = match (settings.scaling, given.scale_divisor) {
        _ if !given.centre => "Do not centre or scale them".into(),
        (Scaling::Centre, _) => "Centre them without scaling".into(),
        (_, Some(divisor)) => {
            format!("Standardise them, with the divisor ${divisor}$ for each standard deviation")
        }
        (_, None) => "Standardise them".into(),
    };
    let divisor = match given.divisor {
        Some(divisor) => format!("${divisor}$"),
        None if given.question.is_some() => {
            "that is asked for above, or else $n − 1$ or $n$".into()
        }
        None => "$n − 1$ or $n$".into(),
    };
    let (rows, columns) = given.numbers().shape();
    let layout =
        if given.observations == Observations::Columns { ", one in each column" } else { "" };
    text!(
        "Here are {observations} of {variables}{layout}. {scaling}, and use the divisor \
         {divisor}{of_what}.",
        observations = counted(rows, "observation"),
        variables = counted(columns, "variable"),
        layout,
        scaling = Words::marked(&scaling),
        divisor = Words::marked(&divisor),
        of_what = Words::marked(given.scale_divisor.map_or("", |_| " for $C$"))
    )
}

fn about_the_matrix(given: &Given) -> Text {
    let scaling =
        if given.settings().standardises() { " Its variables are to be standardised." } else { "" };
    text!("Here is the matrix $C$.{}", scaling)
}

pub fn about_the_results(given: &Given) -> Text {
    let state = if given.settings().standardises() { "standardised variable" } else { "variable" };
    let variables = match given.subject {
        Subject::Results { is_width_known: true, .. } => counted(given.variables(), state),
        _ => format!("several {state}s"),
    };
    let divisor =
        given.divisor.map_or(String::new(), |divisor| format!(", with the divisor ${divisor}$"));
    text!(
        "A PCA of {variables}{divisor} gave these results:",
        variables,
        divisor = Words::marked(&divisor)
    )
}

/// Some observations, laid out as the question has them.
fn observations(given: &Given, rows: &Matrix<f64>, observation: &dyn Fn(usize) -> Words) -> Table {
    let variable =
        |j: usize| given.names.get(j).cloned().unwrap_or_else(|| format!("x{}", j + 1)).into();
    let [down, across] =
        [rows.rows(), rows.columns()].map(|count| Shown::rows(count, Detail::Full));
    let entry = |i: usize, j: usize| Number::given(rows[(i, j)]).into();
    match given.observations {
        Observations::Rows => down.table(
            &across,
            Names { corner: "Row".into(), row: &observation, column: &variable },
            entry,
        ),
        Observations::Columns => {
            let names = Names { corner: "".into(), row: &variable, column: &observation };
            across.table(&down, names, |j, i| entry(i, j))
        }
    }
}

/// The marks for a step, to follow its request, if the instructor has weighted any.
pub fn worth(assignment: &Assignment, step: Quantity) -> String {
    let Authorship::Own(question) = assignment.source else { return String::new() };
    let weights = question.sheet.marking.as_ref().map_or(&[][..], |marking| &marking.weights);
    if weights.is_empty() {
        return String::new();
    }
    let weight = weights.iter().find(|(weighted, _)| *weighted == step).map_or(1.0, |it| it.1);
    format!(" [{weight}\u{a0}{}]", if weight == 1.0 { "mark" } else { "marks" })
}

fn requests<'a>(assignment: &'a Assignment) -> impl Iterator<Item = Block> + 'a {
    assignment.steps.iter().zip(1_usize..).map(|(&step, number)| {
        let request = request(step, &assignment.given).capitalised();
        let number = Text::strong(format!("({number})"));
        text!("{number} {request}.{worth}", number, request, worth = worth(assignment, step)).into()
    })
}

/// The questions with options, and none of their answers.
pub fn choices(assignment: &Assignment) -> Vec<Block> {
    assignment.choices.iter().zip(1..).flat_map(|(it, number)| choice(it, number)).collect_vec()
}

fn choice(question: &Question, number: usize) -> Vec<Block> {
    [vec![Block::Subheading(format!("Choice {number}").into())], question.posed()].concat()
}

fn task() -> Text {
    text!("Find, showing your working:")
}

fn page(assignment: &Assignment, head: Vec<Block>, steps: impl Iterator<Item = Block>) -> Document {
    let task = blocks![task()];
    let blocks =
        [head, statement(&assignment.given), task, steps.collect_vec(), choices(assignment)]
            .concat();
    assignment.given.notation.applied_to(Document::new(&assignment.title, blocks, []))
}

/// The question alone, to read.
pub fn question_page(assignment: &Assignment) -> Document {
    page(assignment, Vec::new(), requests(assignment))
}

/// The question to hand out, with a line for the name and room to work under each step.
pub fn paper(assignment: &Assignment) -> Document {
    let room = (ROOM / assignment.steps.len()).max(LEAST_ROOM);
    let steps = requests(assignment).flat_map(|request| [request, Block::Room(room)]);
    page(assignment, blocks![whose(assignment)], steps)
}

fn whose(assignment: &Assignment) -> Text {
    Text::from(match &assignment.assignee {
        Some(assignee) => format!("Name: {}   ID: {}", assignee.name, assignee.ids[0]),
        None => NAME_LINE.into(),
    })
}

/// The same on an even number of sides, so that the next student's starts on a new sheet. Each
/// side says whose it is. `lines` estimates the height of some blocks.
pub fn sides(assignment: &Assignment, lines: &dyn Fn(&[Block]) -> usize) -> Vec<Document> {
    let mut closing: Vec<Vec<Block>> = Vec::new();
    for (question, number) in assignment.choices.iter().zip(1..) {
        let blocks = choice(question, number);
        match closing.last_mut() {
            Some(side) if lines(side) + lines(&blocks) <= LINES_ON_A_SIDE => side.extend(blocks),
            _ => closing.push(blocks),
        }
    }

    let opening = [statement(&assignment.given), blocks![task()]].concat();
    let (above, steps) = (lines(&opening), assignment.steps.len());
    let least = (above + steps * LINES_FOR_A_STEP).div_ceil(LINES_ON_A_SIDE);
    let count = (least + closing.len()).next_multiple_of(2);
    let mut sides = vec![Vec::new(); count - closing.len()];
    let share = (sides.len() * LINES_ON_A_SIDE - above) / steps;
    sides[0] = opening;
    for (place, request) in requests(assignment).enumerate() {
        let middle = above + place * share + share / 2;
        sides[middle / LINES_ON_A_SIDE].extend([request, Block::Room(LEAST_ROOM)]);
    }
    sides.extend(closing);

    let titled = |(blocks, number): (Vec<Block>, usize)| {
        let title = match number {
            1 => assignment.title.clone(),
            _ => format!("{}, side {number} of {count}", assignment.title),
        };
        let blocks = [blocks![whose(assignment)], blocks].concat();
        assignment.given.notation.applied_to(Document::new(title, blocks, []))
    };
    sides.into_iter().zip(1..).map(titled).collect_vec()
}

/// Fractions help only where the eigenvalues come out in them.
pub fn solved(given: &Given, style: WorkingStyle) -> Result<Problem> {
    let exact = Problem::new(given, WorkingStyle { arithmetic: Arithmetic::Exact, ..style })?;
    if exact
        .spectrum()
        .is_some_and(|it| (0..it.size()).all(|k| it.rational_eigenvalue(k).is_some()))
    {
        return Ok(exact);
    }
    Problem::new(given, style)
}

/// The worked solution, with no prose so that it is short.
pub fn solution_page(assignment: &Assignment, problem: &Problem) -> Document {
    let command = match &assignment.source {
        Authorship::BuiltIn(exercise) => exercise.command(),
        Authorship::Own(_) => None,
    };
    let mut solution = blocks![match command {
        Some(command) => text!("To work it step by step: {}", Text::code(command)),
        None => text!("For every step in full, run `pca-tutor lesson` on its key."),
    }];
    for (&step, number) in assignment.steps.iter().zip(1..) {
        if let Some(place) = step.choice() {
            solution.push(Text::strong(format!("({number}) Choice {}", place + 1)).into());
            solution.extend(assignment.choices[place].solution());
            continue;
        }
        let (mut equations, mut rest) = (vec![word(format!("({number})"))], Vec::new());
        let working = match (step, problem.spectrum()) {
            // Elimination cannot be followed without its words.
            (Quantity::Direction(k), Some(spectrum)) if vectors::is_by_hand(&spectrum, k) => {
                vectors::direction(&spectrum, k)
            }
            _ => working::of(step, problem),
        };
        let is_all_prose = working.iter().all(|block| matches!(block, Block::Prose(_)));
        for block in working {
            match block {
                Block::Equation(math) => equations.push(math),
                Block::Table(_) => rest.push(block),
                Block::Prose(_) if is_all_prose => rest.push(block),
                _ => {}
            }
        }
        solution.push(side_by_side(equations).into());
        solution.extend(rest);
    }
    let page = Document::new(format!("{}: solution", assignment.title), solution, []);
    assignment.given.notation.applied_to(page)
}
