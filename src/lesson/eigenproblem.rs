//! The lesson on a symmetric matrix of the reader's own.

use super::handout::Handout;
use super::parts::Parts;
use super::topic::Topic;
use crate::document::{Block, Document, Tone};
use crate::error::Result;
use crate::lists::CollectVec;
use crate::working::problem::Problem;

pub fn eigenproblem(problem: &Problem) -> Result<Document> {
    let no_handout = Handout::default();
    let parts = Parts::about(Topic::new(problem, &no_handout));
    let notes = problem.given.notes.iter();
    let mut opening: Vec<Block> =
        notes.map(|note| Block::Verdict(Tone::Caution, note.into())).collect_vec();
    opening.push(parts.conventions(None)?);

    let steps =
        [parts.steps(&["matrix"])?, parts.eigenpairs(true)?, parts.steps(&["result"])?].concat();
    let size = problem.given.variables();
    Ok(Document::new(
        format!("Eigenvalues and eigenvectors of a {size}×{size} matrix"),
        opening,
        steps,
    ))
}
