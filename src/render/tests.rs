//! The blocks that each format shows in a way of its own.

use serde_json::Value;

use super::*;
use crate::document::{Code, Document, Question, Step, blocks, text};

fn lesson() -> [Document; 1] {
    let question = |prompt: &str, answer: &str| {
        Question::new(blocks![text!("{}", prompt)], blocks![text!("{}", answer)])
    };
    let step = blocks![
        text!("Costs {}.", "$1 <b> $2"),
        Code::new("x = 1\ny = x < 2").checked_by("assert y"),
        Code::new("").checked_by("assert x == 1"),
        question("Why?", "Because."),
        question("How?", "So."),
        text!("The end."),
    ];
    [Document::new("Title", Vec::new(), [Step::new("Step", step)])]
}

#[test]
fn text_gathers_the_answers_after_the_questions() {
    let text = terminal::render(&lesson(), &RenderOptions::default());
    let expected = "  x = 1\n  y = x < 2\n\n1. Why?\n\n2. How?\n\n\
                    Answers\n\n1. Because.\n\n2. So.\n\nThe end.\n";
    assert!(text.ends_with(expected), "{text}");
}

#[test]
fn the_presenter_asks_each_question_before_it_answers() {
    let pages = paging::pages(&lesson()[0], &RenderOptions::default(), 20);
    let shown = |page: &paging::Page| {
        let text: String = page.lines.iter().map(terminal::Line::text).collect();
        ["Why?", "Because.", "How?", "So."].map(|words| u8::from(text.contains(words)))
    };
    assert_eq!(
        pages.iter().map(shown).collect::<Vec<_>>(),
        [[0, 0, 0, 0], [1, 0, 0, 0], [1, 1, 0, 0], [0, 0, 1, 0], [0, 0, 1, 1]]
    );
}

#[test]
fn markdown_and_html_fold_the_answer_away_and_leave_out_the_assertions() {
    for page in [markdown::render(&lesson(), &RenderOptions::default()), html::render(&lesson(), 4)]
    {
        let folded =
            page.split("<summary>Answer").nth(1).unwrap().split("</details>").next().unwrap();
        assert!(folded.contains("Because.") && !folded.contains("Why?"));
        assert!(page.contains("x = 1") && !page.contains("assert"));
    }
}

#[test]
fn a_notebook_runs_the_code_with_its_assertions() {
    let notebook = notebook::render(&lesson(), &RenderOptions::default());
    let notebook: Value = serde_json::from_str(&notebook).unwrap();
    let cells = notebook["cells"].as_array().unwrap();
    let source = |k: usize| -> String {
        cells[k]["source"].as_array().unwrap().iter().map(|line| line.as_str().unwrap()).collect()
    };
    let kinds: Vec<&Value> = cells.iter().map(|cell| &cell["cell_type"]).collect();
    assert_eq!(kinds, ["markdown", "markdown", "code", "code", "markdown"]);
    assert!(source(1).ends_with("Costs <span>\\$</span>1 &lt;b&gt; <span>\\$</span>2."));
    assert_eq!([source(2), source(3)], ["x = 1\ny = x < 2\n\nassert y", "assert x == 1"]);
}

#[test]
fn a_single_step_keeps_the_code_before_it_for_a_notebook_alone() {
    let steps = ["x = 1", "y = x", "z = y"].map(|code| Step::new("", blocks![Code::new(code)]));
    let second = [Document::new("Title", Vec::new(), steps).only_step(2).unwrap()];
    let has = |page: String| ["x = 1", "y = x", "z = y"].map(|code| page.contains(code));
    assert_eq!(has(notebook::render(&second, &RenderOptions::default())), [true, true, false]);
    assert_eq!(has(terminal::render(&second, &RenderOptions::default())), [false, true, false]);
}
