//! A page on which a student answers an exercise and saves a worksheet. `scripts/cells.js` reads
//! the fields by these elements and classes.

use serde_json::{Value, json};

use super::blocks::blocks;
use super::markup::{div, escaped, tag};
use super::mathml::words;
use super::page;
use crate::document::Block;
use crate::document::Words;
use crate::document::form::{Field, Form};
use crate::lists::{CollectVec, StableSort};
use crate::words::checksum;

const STYLE: &str = concat!(
    include_str!("styles/theme.css"),
    include_str!("styles/article.css"),
    include_str!("styles/working.css"),
    include_str!("styles/plot.css"),
    include_str!("styles/cells.css"),
    include_str!("styles/form.css"),
);
const SCRIPT: &str = concat!(
    include_str!("scripts/elements.js"),
    include_str!("scripts/widths.js"),
    include_str!("scripts/taps.js"),
    include_str!("scripts/cells.js"),
    include_str!("scripts/saving.js"),
    include_str!("scripts/ids.js"),
    include_str!("scripts/form.js"),
);
const STUDENT: &str = include_str!("student.html");
const CHOOSE: &str = include_str!("choose.html");
const ID: &str = include_str!("id.html");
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

pub fn render(form: &Form, decimals: usize) -> String {
    let content = [
        tag("h1", escaped(&form.title)),
        blocks(&form.problem, decimals),
        STUDENT.replace("<!-- id -->", ID),
        div("fields", reminder(form, decimals) + &fields(form, decimals)),
        SAVE.into(),
    ];
    let sheet = json!({ "stem": form.stem, "preamble": form.preamble });
    page(&form.title, STYLE, &(tag("main", content.join("\n")) + &data(&sheet)), SCRIPT)
}

/// One page that shows each student their own form. It holds checksums of the ids, in an order
/// that is not the class list's, and no id itself.
pub fn render_for_class(forms: &[(Vec<String>, Form)], decimals: usize) -> String {
    let preambles: String = forms.iter().map(|(_, form)| form.preamble.as_str()).collect();
    let ids = || forms.iter().flat_map(|(ids, _)| ids);
    let tag_of = |salt: u32, id: &str| checksum(&format!("{salt} {id}"));
    let mut salt = checksum(&preambles);
    let different = ids().distinct().len();
    while ids().map(|id| tag_of(salt, id)).distinct().len() < different {
        salt = salt.wrapping_add(1);
    }

    // Most problems have the same boxes, so each piece of markup is stored once.
    let mut pieces: Vec<String> = Vec::new();
    let mut place_of = |piece: String| {
        pieces.iter().position(|it| *it == piece).unwrap_or_else(|| {
            pieces.push(piece);
            pieces.len() - 1
        })
    };
    let mut tagged = Vec::new();
    for (ids, form) in forms {
        tagged.push((ids.iter().map(|id| tag_of(salt, id)).collect_vec(), form));
    }
    tagged.order_by(|a, b| a.0.cmp(&b.0));
    let mut problems = Vec::new();
    for (tags, form) in tagged {
        let statement = tag("h2", escaped(&form.title)) + &blocks(&form.problem, decimals);
        problems.push(json!({
            "tags": tags,
            "stem": form.stem,
            "preamble": form.preamble,
            "statement": place_of(statement),
            "fields": [place_of(reminder(form, decimals)), place_of(fields(form, decimals))],
        }));
    }

    let first = forms.first().map_or("", |(_, form)| &form.title);
    let title = match first.rsplit_once(", exercise ") {
        Some((shared, _)) => shared,
        None if forms.iter().all(|(_, form)| form.title == first) => first,
        None => "Your exercise",
    };
    let own = [&tag("div id=\"statement\"", ""), STUDENT, &div("fields", ""), SAVE].join("\n");
    let content = [
        tag("h1", escaped(title)),
        CHOOSE.replace("<!-- id -->", ID),
        tag("div id=\"own\" hidden", own),
    ];
    let class = json!({ "salt": salt, "problems": problems, "pieces": pieces });
    page(title, STYLE, &(tag("main", content.join("\n")) + &data(&class)), SCRIPT)
}

/// Nothing in a script element is escaped, and only `<` can end one.
fn data(value: &Value) -> String {
    let text = value.to_string().replace('<', "\\u003c");
    tag("script id=\"sheet\" type=\"application/json\"", text)
}

fn fields(form: &Form, decimals: usize) -> String {
    form.fields.iter().map(|it| field(it, decimals) + "\n").collect()
}

/// The problem's numbers again, to stay within reach while the fields scroll by.
fn reminder(form: &Form, decimals: usize) -> String {
    let has_numbers = |block: &&Block| matches!(block, Block::Table(_) | Block::Equation(_));
    let numbers: Vec<Block> = form.problem.iter().filter(has_numbers).cloned().collect_vec();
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
    let takes_a_letter = !field.question.is_empty();
    let content = [
        tag("legend", tag("span", words(&field.prompt, decimals))),
        blocks(&field.question, decimals),
        match field.rows.len() {
            _ if takes_a_letter => list(field).replace("inputmode=\"decimal\"", "maxlength=\"1\""),
            1 => list(field),
            _ => grid(field),
        },
        format!(
            "<textarea hidden rows=\"3\" aria-label=\"The answer as text\" {AS_TYPED}></textarea>"
        ),
        div("tools", div("keypad", KEYPAD.map(key).concat()) + switch),
        "<p class=\"doubt\" aria-live=\"polite\"></p>".into(),
    ];
    let opening = format!(
        "fieldset class=\"field\" data-key=\"{}\" data-columns=\"{}\"{}{}",
        escaped(&field.key),
        field.columns.len(),
        if field.may_stop_early { " data-may-stop-early" } else { "" },
        if takes_a_letter { " data-letter" } else { "" }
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
    let labelled = |column: &Words| tag("label", tag("span", label(column)) + &input("", column));
    div("boxes list", field.columns.iter().map(labelled).collect::<String>())
}

fn grid(field: &Field) -> String {
    let heading = |column: &Words| tag("th scope=\"col\"", label(column));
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
