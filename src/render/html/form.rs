//! A page on which a student answers an exercise and saves a worksheet. `scripts/cells.js` reads
//! the fields by these elements and classes.

use serde_json::json;

use super::blocks::blocks;
use super::markup::{div, escaped, tag};
use super::mathml::words;
use super::page;
use crate::document::Block;
use crate::document::form::{Field, Form};

const STYLE: &str = concat!(
    include_str!("styles/theme.css"),
    include_str!("styles/article.css"),
    include_str!("styles/working.css"),
    include_str!("styles/cells.css"),
    include_str!("styles/form.css"),
);
const SCRIPT: &str = concat!(
    include_str!("scripts/elements.js"),
    include_str!("scripts/widths.js"),
    include_str!("scripts/cells.js"),
    include_str!("scripts/saving.js"),
    include_str!("scripts/form.js"),
);
const STUDENT: &str = include_str!("student.html");
const SAVE: &str = include_str!("save.html");

/// What a phone's number pad lacks, with the name of each key.
const KEYPAD: [(char, &str); 8] = [
    ('−', "minus"),
    ('+', "plus"),
    ('/', "divided by"),
    ('√', "square root"),
    ('(', "opening bracket"),
    (')', "closing bracket"),
    ('.', "point"),
    ('%', "per cent"),
];

/// The name of the saved worksheet starts with `stem`.
pub fn render(form: &Form, stem: &str, decimals: usize) -> String {
    let fields: String = form.fields.iter().map(|it| field(it, decimals) + "\n").collect();
    // Nothing in a script element is escaped, and only `<` can end one.
    let sheet = json!({ "stem": stem, "preamble": form.preamble });
    let sheet = sheet.to_string().replace('<', "\\u003c");
    let content = [
        tag("h1", escaped(&form.title)),
        blocks(&form.problem, decimals),
        STUDENT.into(),
        div("fields", reminder(form, decimals) + &fields),
        SAVE.into(),
    ];
    let body = tag("main", content.join("\n"))
        + &tag("script id=\"sheet\" type=\"application/json\"", sheet);
    page(&form.title, STYLE, &body, SCRIPT)
}

/// The problem's numbers again, to stay within reach while the fields scroll by.
fn reminder(form: &Form, decimals: usize) -> String {
    let has_numbers = |block: &&Block| matches!(block, Block::Table(_) | Block::Equation(_));
    let numbers: Vec<Block> = form.problem.iter().filter(has_numbers).cloned().collect();
    let body = tag("div tabindex=\"0\"", blocks(&numbers, decimals));
    tag("details id=\"numbers\"", tag("summary", "The question's numbers") + &body)
}

/// Boxes, a text area that can take their place, and a keypad.
pub fn field(field: &Field, decimals: usize) -> String {
    let key = |(sign, name): (char, &str)| {
        format!("<button type=\"button\" tabindex=\"-1\" aria-label=\"{name}\">{sign}</button>")
    };
    let switch = "<button type=\"button\" class=\"switch\" aria-pressed=\"false\" \
        title=\"Type or paste the whole answer as text\">As text</button>";
    let content = [
        tag("legend", tag("span", words(&field.prompt, decimals))),
        if field.rows.len() == 1 { list(field) } else { grid(field) },
        format!(
            "<textarea hidden rows=\"3\" aria-label=\"The answer as text\" {AS_TYPED}></textarea>"
        ),
        div("tools", div("keypad", KEYPAD.map(key).concat()) + switch),
        "<p class=\"doubt\" aria-live=\"polite\"></p>".into(),
    ];
    let opening = format!(
        "fieldset class=\"field\" data-key=\"{}\" data-columns=\"{}\"{}",
        escaped(&field.key),
        field.columns.len(),
        if field.may_stop_early { " data-may-stop-early" } else { "" }
    );
    tag(&opening, content.concat())
}

const AS_TYPED: &str =
    r#"autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false""#;

fn input(row: &str, column: &str) -> String {
    let name = match (row, column) {
        ("", "") => "Answer".into(),
        ("", label) | (label, "") => label.into(),
        _ => format!("Row {row}, column {column}"),
    };
    let name = escaped(&name);
    format!(r#"<input aria-label="{name}" inputmode="decimal" enterkeyhint="next" {AS_TYPED}>"#)
}

fn label(name: &str) -> String {
    escaped(name).replace('_', "_<wbr>")
}

/// One row, which may wrap.
fn list(field: &Field) -> String {
    let labelled = |column: &String| tag("label", tag("span", label(column)) + &input("", column));
    div("boxes list", field.columns.iter().map(labelled).collect::<String>())
}

fn grid(field: &Field) -> String {
    let heading = |column: &String| tag("th scope=\"col\"", label(column));
    let mut rows = String::new();
    if field.columns.iter().any(|column| !column.is_empty()) {
        rows += &tag("tr", tag("td", "") + &field.columns.iter().map(heading).collect::<String>());
    }
    for row in &field.rows {
        let cells: String = field.columns.iter().map(|it| tag("td", input(row, it))).collect();
        rows += &tag("tr", tag("th scope=\"row\"", label(row)) + &cells);
    }
    div("boxes", tag("table", rows))
}
