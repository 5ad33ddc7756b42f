//! Stage 4: which numbers are measurements, and what each other column and row is.

mod columns;
mod gaps;
mod rows;
mod sieve;
mod statistic;
mod symmetric;
mod transposed;

use super::block::DataBlock;
use super::body::Body;
use super::cells::TableForm;
use super::cells::row::Row;
use super::headings::Heading;
use super::number::is_digits;
use super::options::TableOptions;
use super::selection::{Pick, Selection};
use super::texts::Texts;
use super::usable::{AS_ASKED, Account, Aside, Dataset, Role};
use super::values::{Column, Content};
use crate::error::{Error, Result};
use crate::linalg::Matrix;
use crate::lists::CollectVec;
use crate::words::{counted, listed, quoted};
use gaps::GapSurvey;
use sieve::{Place, Sieve, Variable};

/// All that the earlier stages found.
pub struct Findings<'a> {
    pub form: &'a TableForm,
    pub block: &'a DataBlock,
    pub columns: &'a [Column],
    pub selection: &'a Selection,
    pub options: &'a TableOptions,
}

pub fn assign(findings: &Findings, mut body: Body, mut account: Account) -> Result<Dataset> {
    let options = findings.options;
    let mut sieve = findings.sieve(&mut body);
    if !options.is_matrix() {
        findings.leave_out_summaries(&mut sieve, &body, &mut account)?;
        columns::by_heading(&mut sieve)?;
        columns::totals(&mut sieve);
    } else if findings.block.header.is_some() && sieve.variables.len() > body.lines.len() {
        columns::by_heading(&mut sieve)?;
    }
    let (label, group) = findings.label_and_group(&sieve);
    let labels = label.and_then(|j| findings.texts(&body, j));
    if !options.is_matrix() {
        symmetric::ask_about_matrix(&sieve, labels)?;
        columns::ask_about_numberings(&sieve, label.is_some())?;
    }

    let mut table = if options.is_transposed() {
        let survey = GapSurvey::of(&sieve);
        gaps::leave_out_empty(&mut sieve, &survey);
        account.asides = findings.asides(&sieve, label, None);
        let word_rows =
            findings.block.header.iter().chain(&findings.block.titles).chain(&body.remarks);
        let rows = transposed::Rows { body: &body, labels, of_words: word_rows.collect_vec() };
        transposed::table(sieve, &rows, findings.selection, options, &mut account)?
    } else {
        if let Some((rows, names)) = gaps::settle_gaps(&mut sieve, options)? {
            let places = places(findings.form, rows.iter().map(|&i| body.lines[i] as usize));
            let count = counted(rows.len(), "row");
            account.rows_left_out.push(format!("Left out {count} for a gap in {names}: {places}."));
        }
        account.asides = findings.asides(&sieve, label, group);
        let groups = group.and_then(|j| findings.texts(&body, j));
        let heading = |j: Option<usize>| j.map_or("", |j| &findings.block.headings[j]);
        let labels = labels.map(|texts| sieve.kept(texts, heading(label)));
        let groups = groups.map(|texts| sieve.kept(texts, heading(group)));
        Dataset { labels, groups, ..sieve.into_table() }
    };
    if table.data.columns() == 0 {
        let remedy = "Name some with --columns, or exclude fewer.";
        let remedy = [account.roles(|_| true), vec![remedy.into()]].concat().join(" ");
        return Err(Error::new("no column of numbers is left to analyse", remedy));
    }
    findings.note_lines(&body, &mut account);
    table.account = account;
    Ok(table)
}

impl Findings<'_> {
    fn sieve(&self, body: &mut Body) -> Sieve {
        let read = self.selection.numbers(self.columns);
        let mut numbers = std::mem::take(&mut body.numbers);
        gaps::blank_codes(&mut numbers, &self.options.missing);
        let variable = |&j: &usize| Variable {
            name: self.columns[j].name.clone(),
            heading: self.columns[j].heading.clone(),
            place: Place::Column(j),
            is_chosen: self.selection.picks[j] == Pick::Measurement,
            is_padded: self.block.sample.iter().any(|row| is_padded(row.cell(j))),
            aside: (self.selection.picks[j] == Pick::Supplementary)
                .then(|| (Role::Supplementary, AS_ASKED.into())),
        };
        let has_words = self.block.header.is_some() || self.columns.iter().any(Column::is_text);
        Sieve {
            numbers: Matrix::from_cells(body.lines.len(), read.len(), numbers),
            keeps_row: vec![true; body.lines.len()],
            variables: read.iter().map(variable).collect_vec(),
            is_bare: self.options.is_typed && !has_words,
        }
    }

    fn texts<'a>(&self, body: &'a Body, column: usize) -> Option<&'a Texts> {
        let kept = self.selection.texts(self.columns);
        kept.iter().position(|&j| j == column).map(|k| &body.texts[k])
    }

    fn leave_out_summaries(
        &self,
        sieve: &mut Sieve,
        body: &Body,
        account: &mut Account,
    ) -> Result<()> {
        let kept = &self.options.keep_lines;
        let finder =
            rows::Finder { sieve, body, labels: body.texts.first(), kept, found: Vec::new() };
        let found = finder.run()?;
        if found.is_empty() {
            return Ok(());
        }
        let mut kinds: Vec<&str> = Vec::new();
        for name in found.iter().map(|summary| summary.statistic.name()) {
            if !kinds.contains(&name) {
                kinds.push(name);
            }
        }
        let places = places(self.form, found.iter().map(|it| body.lines[it.row] as usize));
        let sentence = format!("Left out as the {} of other rows: {places}.", listed(kinds));
        account.rows_left_out.push(sentence);
        Ok(())
    }

    /// The columns that name and group the rows. Words make better names than numbers do.
    fn label_and_group(&self, sieve: &Sieve) -> (Option<usize>, Option<usize>) {
        let picks = &self.selection.picks;
        let picked = |wanted: Pick| picks.iter().position(|&pick| pick == wanted);
        let inferred = |wanted: Role| {
            sieve.variables.iter().find_map(|variable| match (&variable.aside, variable.place) {
                (Some((role, _)), Place::Column(j)) if *role == wanted => Some(j),
                _ => None,
            })
        };
        let texts = self.selection.texts(self.columns);
        let is_free = |j: usize| matches!(picks[j], Pick::Open | Pick::Unlisted);
        let names = texts.iter().copied().find(|&j| is_free(j) && self.columns[j].is_text());
        let unlisted = texts.iter().copied().find(|&j| {
            let numbers_rows =
                matches!(self.columns[j].kind, Heading::Identifier | Heading::Numbering);
            picks[j] == Pick::Unlisted && numbers_rows && j == 0
        });
        let label = picked(Pick::Label).or(names).or(inferred(Role::Label)).or(unlisted);
        (label, picked(Pick::Group).or(inferred(Role::Group)))
    }

    /// The role of each column that is not a measurement.
    fn asides(&self, sieve: &Sieve, label: Option<usize>, group: Option<usize>) -> Vec<Aside> {
        let mut inferred = vec![None; self.columns.len()];
        for variable in &sieve.variables {
            if let Place::Column(j) = variable.place {
                inferred[j] = Some(variable.aside.as_ref().map(|(_, reason)| reason.as_str()));
            }
        }
        let mut asides = Vec::new();
        for (j, column) in self.columns.iter().enumerate() {
            let name = self.block.headings[j].clone();
            let role = match Some(j) {
                it if it == label => Role::Label,
                it if it == group => Role::Group,
                _ if self.selection.picks[j] == Pick::Supplementary => Role::Supplementary,
                _ => Role::LeftOut,
            };
            let reason = match (inferred[j], self.selection.picks[j]) {
                // It is a measurement.
                (Some(None), _) => continue,
                // It is only the margin of a sheet.
                _ if column.content == Content::Empty && name.is_empty() => continue,
                (Some(Some(reason)), _) => reason,
                (_, Pick::Open | Pick::Unlisted) if column.is_text() => "as text",
                (_, Pick::Unlisted) if role == Role::Label => "as an identifier",
                _ => AS_ASKED,
            };
            let is_notable = role == Role::LeftOut || !column.is_text();
            let could_group = column.content == Content::Classes && !self.options.is_transposed();
            let (position, reason) = (Some(j), reason.into());
            asides.push(Aside { name, position, role, reason, is_notable, could_group });
        }
        asides
    }

    /// Accounts for the lines that were no rows.
    fn note_lines(&self, body: &Body, account: &mut Account) {
        let group = self.options.group.as_deref().filter(|_| self.options.is_transposed());
        let is_unused = |row: &&Row| !group.is_some_and(|name| transposed::is_called(row, name));
        let feet: Vec<&Row> = body.feet.iter().map(|foot| &foot.row).collect_vec();
        let kinds = [
            ("as titles or units", self.block.titles.iter().filter(is_unused).collect_vec()),
            ("as text", body.remarks.iter().filter(is_unused).collect_vec()),
            ("as notes at the foot", feet),
        ];
        for (reason, rows) in kinds {
            let Some(first) = rows.first() else { continue };
            let places = places(self.form, rows.iter().map(|row| row.line));
            let from = if rows.len() > 1 { "from " } else { "" };
            let sentence =
                format!("Left out {reason}: {places} ({from}{}).", quoted(&first.text()));
            account.rows_left_out.push(sentence);
        }
        let dropped = &self.options.drop_lines.0;
        if !dropped.is_empty() {
            let ranges = dropped.iter().map(|range| match (range.start(), range.end()) {
                (first, last) if first == last => format!("{} {first}", self.form.line()),
                (first, last) => format!("{}s {first} to {last}", self.form.line()),
            });
            account.rows_left_out.push(format!("Left out as asked: {}.", listed(ranges)));
        }
    }
}

fn is_padded(cell: &str) -> bool {
    cell.len() > 2 && cell.starts_with('0') && is_digits(cell)
}

/// "line 3" or "lines 3 and 5".
fn places(form: &TableForm, lines: impl ExactSizeIterator<Item = usize>) -> String {
    let plural = if lines.len() == 1 { "" } else { "s" };
    format!("{}{plural} {}", form.line(), listed(lines))
}
