//! A document as terminal text, Markdown, a notebook, HTML or LaTeX. It knows nothing of PCA.

mod drawing;
mod frame;
pub mod html;
mod inline;
pub mod latex;
pub mod markdown;
pub mod notebook;
pub mod paging;
mod runs;
pub mod terminal;
#[cfg(test)]
mod tests;
mod tex;

pub use inline::printable;

/// The reader's choices.
#[derive(Clone, Copy, Debug)]
pub struct RenderOptions {
    pub decimals: usize,
    /// The columns available to text.
    pub width: usize,
    pub charset: Charset,
    pub colouring: Colouring,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    Unicode,
    Ascii,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colouring {
    Plain,
    Ansi,
}

impl Default for RenderOptions {
    fn default() -> Self {
        Self { decimals: 4, width: 80, charset: Charset::Unicode, colouring: Colouring::Plain }
    }
}
