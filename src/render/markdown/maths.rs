//! How TeX is marked off from the Markdown around it.
//!
//! GitHub reads the Markdown first, even between dollars. Its manual therefore gives a second form
//! for a formula that overlaps Markdown's syntax: backticks inside the dollars, or a `math` fence.
//! Jupyter takes the mathematics out first, and knows dollars alone.

use super::escape::fenced;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Host {
    GitHub,
    Jupyter,
}

impl Host {
    pub fn inline(self, tex: &str) -> String {
        let tex = tex.trim().replace('\n', " ");
        if self.would_misread(&tex) { format!("$`{tex}`$") } else { format!("${tex}$") }
    }

    pub fn display(self, tex: &str) -> String {
        if self.would_misread(tex) { fenced("math", tex) } else { format!("$${tex}$$") }
    }

    fn would_misread(self, tex: &str) -> bool {
        self == Self::GitHub && overlaps_markdown(tex)
    }
}

fn overlaps_markdown(tex: &str) -> bool {
    let bytes = tex.as_bytes();
    let is_escape = |pair: &[u8]| pair[0] == b'\\' && pair[1].is_ascii_punctuation();
    // An underscore within a word is no emphasis.
    let is_emphasis = |three: &[u8]| {
        three[1] == b'_' && !(three[0].is_ascii_alphanumeric() && three[2].is_ascii_alphanumeric())
    };
    tex.contains(['\n', '*', '[', '<', '>', '&', '@', ':'])
        || bytes.windows(2).any(is_escape)
        || bytes.windows(3).any(is_emphasis)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn github_gets_the_guarded_forms_only_where_it_needs_them() {
        assert_eq!(Host::GitHub.inline(r"\lambda_1 = 2"), r"$\lambda_1 = 2$");
        assert_eq!(Host::GitHub.inline(r"80\%"), r"$`80\%`$");
        assert_eq!(Host::GitHub.display("x = 1"), "$$x = 1$$");
        assert_eq!(Host::GitHub.display("c_{12}"), "```math\nc_{12}\n```");
        assert_eq!(Host::Jupyter.display("c_{12}"), "$$c_{12}$$");
    }
}
