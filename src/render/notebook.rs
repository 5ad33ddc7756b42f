//! Documents as a Jupyter notebook, in nbformat 4.5: code in code cells, and the rest as Markdown.

use serde_json::{Value, json};

use super::RenderOptions;
use super::markdown::{self, Host, Writer};
use crate::document::{Block, Document, numbered};
use crate::lists::CollectVec;

enum NotebookCell {
    Markdown(String),
    Code(String),
}

pub fn render(documents: &[Document], options: &RenderOptions) -> String {
    let cells: Vec<Value> = cells(documents, options).iter().zip(1..).map(as_json).collect_vec();
    let notebook = json!({
        "cells": cells,
        "metadata": {
            "kernelspec": { "display_name": "Python 3", "language": "python", "name": "python3" },
            "language_info": { "name": "python" },
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    });
    format!("{notebook:#}\n")
}

/// Each heading starts a cell, which runs on until some code comes.
fn cells(documents: &[Document], options: &RenderOptions) -> Vec<NotebookCell> {
    let (writer, mut cells) = (Writer::new(Host::Jupyter, options), Vec::new());
    for (heading, blocks) in markdown::sections(documents) {
        cells.push(NotebookCell::Markdown(heading));
        for (number, block) in numbered(blocks) {
            match (block, cells.last_mut()) {
                (Block::Code(code), _) => {
                    let source = format!("{}\n\n{}", code.shown.trim_end(), code.checks);
                    cells.push(NotebookCell::Code(source.trim().into()));
                }
                (_, Some(NotebookCell::Markdown(source))) => {
                    *source += &format!("\n\n{}", writer.paragraph(block, number));
                }
                _ => cells.push(NotebookCell::Markdown(writer.paragraph(block, number))),
            }
        }
    }
    cells
}

fn as_json((cell, number): (&NotebookCell, usize)) -> Value {
    let (mut json, source) = match cell {
        NotebookCell::Markdown(source) => (json!({ "cell_type": "markdown" }), source),
        NotebookCell::Code(source) => {
            (json!({ "cell_type": "code", "execution_count": null, "outputs": [] }), source)
        }
    };
    json["id"] = format!("cell-{number}").into();
    json["metadata"] = json!({});
    json["source"] = source.split_inclusive('\n').collect();
    json
}
