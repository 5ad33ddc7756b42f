//! Tags, and text that stays text.

use crate::render::printable;

/// Safe between tags and inside a quoted attribute.
pub fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// `opening` is the element's name, then any attributes.
pub fn tag(opening: &str, content: impl AsRef<str>) -> String {
    let name = opening.split(' ').next().unwrap_or(opening);
    format!("<{opening}>{}</{name}>", content.as_ref())
}

pub fn div(class: &str, content: impl AsRef<str>) -> String {
    tag(&format!("div class=\"{class}\""), content)
}
