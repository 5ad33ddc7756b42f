//! Documents as one self-contained page: an article that a script can turn into slides.

mod blocks;
mod equation;
mod figure;
pub mod form;
mod markup;
mod mathml;
mod png;
mod standalone;
mod svg;
mod table;

pub use blocks::blocks;
pub use figure::small_chart;
use markup::{escaped, tag};
pub use png::base64;
pub use standalone::standalone;

use crate::document::{Document, Step};
use crate::lists::CollectVec;

const STYLE: &str = concat!(
    include_str!("html/styles/theme.css"),
    include_str!("html/styles/article.css"),
    include_str!("html/styles/working.css"),
    include_str!("html/styles/figure.css"),
    include_str!("html/styles/plot.css"),
    include_str!("html/styles/controls.css"),
    include_str!("html/styles/slides.css"),
    include_str!("html/styles/print.css"),
);
/// These share one scope, and each uses only those before it.
const SCRIPT: &str = concat!(
    include_str!("html/scripts/elements.js"),
    include_str!("html/scripts/figures.js"),
    include_str!("html/scripts/widths.js"),
    include_str!("html/scripts/units.js"),
    include_str!("html/scripts/breaks.js"),
    include_str!("html/scripts/slides.js"),
    include_str!("html/scripts/place.js"),
    include_str!("html/scripts/controls.js"),
);
const BUTTONS: &str = include_str!("html/buttons.html");
const KEYS: &str = include_str!("html/keys.html");

/// Each document starts a new page in print.
pub fn render(documents: &[Document], decimals: usize) -> String {
    let title = documents.first().map_or("", |document| &document.title);
    let parts: Vec<Part> =
        documents.iter().zip(1..).map(|(document, number)| Part { document, number }).collect_vec();
    let contents = contents(&parts);
    let articles: String = parts.iter().map(|part| part.article(decimals)).collect();
    let body = format!(
        "<header id=\"bar\">\n{contents}\n{BUTTONS}</header>\n<main>\n{articles}</main>\n{KEYS}"
    );
    page(title, STYLE, &body, SCRIPT)
}

fn page(title: &str, style: &str, body: &str, script: &str) -> String {
    let title = escaped(title);
    format!(
        r#"<!DOCTYPE html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
{style}</style>
</head>
<body>
{body}<script>
"use strict";
{{
{script}}}
</script>
</body>
</html>
"#
    )
}

/// The steps of one document, or the titles of several.
fn contents(parts: &[Part]) -> String {
    let link = |id: String, words: String| tag("li", tag(&format!("a href=\"#{id}\""), words));
    let mut links: Vec<String> =
        parts.iter().map(|part| link(part.id(), escaped(&part.document.title))).collect_vec();
    if let [part] = parts {
        links.extend(part.document.steps.iter().map(|step| {
            link(part.step_id(step), format!("<b>{}</b> {}", step.position.0, escaped(&step.title)))
        }));
    }
    if links.len() < 2 {
        return String::new();
    }
    let name = if parts.len() == 1 { "Steps" } else { "Contents" };
    let list = tag(&format!("nav aria-label=\"{name}\""), tag("ol", links.join("\n")));
    tag("details id=\"contents\"", tag("summary", name) + &list)
}

/// A document, and its number on the page from 1.
struct Part<'a> {
    document: &'a Document,
    number: usize,
}

impl Part<'_> {
    fn id(&self) -> String {
        format!("part-{}", self.number)
    }

    fn step_id(&self, step: &Step) -> String {
        let part = if self.number == 1 { String::new() } else { self.id() + "-" };
        format!("{part}step-{}", step.position.0)
    }

    fn article(&self, decimals: usize) -> String {
        let Document { title, opening, steps, is_private } = self.document;
        // No step's heading stands between the title and these.
        let opening = blocks(opening, decimals).replace("<h3>", "<h3 aria-level=\"2\">");
        let mut sections = tag(
            &format!("section id=\"{}\"", self.id()),
            tag("h1", escaped(title)) + "\n" + &opening,
        );
        for step in steps {
            let (id, (number, total)) = (self.step_id(step), step.position);
            let link = tag(&format!("a href=\"#{id}\""), format!("Step {number} of {total}"));
            let heading = tag("h2", link + " " + &tag("span", escaped(&step.title)));
            sections += &tag(
                &format!("section id=\"{id}\" data-step=\"{number}\""),
                heading + "\n" + &blocks(&step.blocks, decimals),
            );
        }
        tag(if *is_private { "article data-private" } else { "article" }, sections) + "\n"
    }
}
