//! The cells of the gradebook. `pages` names each sheet's feedback page, or is empty.

use super::remarks;
use crate::course::{Class, Flag, Mark, Roster, Submission, key};
use crate::quantity::Quantity;

/// Put before a heading that the class list has already, since an import goes by headings.
const PREFIX: &str = "pca_";

/// The headings, and a row for each sheet.
pub fn by_sheet(class: &Class, pages: &[String]) -> Vec<Vec<String>> {
    let stated = class.sheets.iter().flat_map(|one| &one.judged).flat_map(|(it, _)| key::steps(it));
    let steps = in_order(stated.chain(marked_steps(class)));
    let row = |(sheet, one): (usize, &Submission)| {
        let flags = class.flags.iter().filter(|flag| flag.sheets().contains(&sheet));
        let mut row = vec![one.file.clone(), one.student.clone().unwrap_or_default()];
        row.extend(marks(Some(one), &steps));
        row.extend([slips(one), joined(notes(class, &[sheet], flags))]);
        row.extend(pages.get(sheet).cloned());
        row
    };
    let mut header = vec!["file".into(), "student".into()];
    header.extend(headings(&steps));
    header.extend((!pages.is_empty()).then(|| "feedback".into()));
    [header].into_iter().chain(class.sheets.iter().enumerate().map(row)).collect()
}

/// What to add to each row of the class list.
pub fn by_student(class: &Class, roster: &Roster, pages: &[String]) -> Vec<Vec<String>> {
    let steps = in_order(marked_steps(class));
    let mut header = headings(&steps);
    header.push("file".into());
    header.extend((!pages.is_empty()).then(|| "feedback".into()));
    for heading in &mut header {
        while roster.rows[roster.header].contains(heading) {
            heading.insert_str(0, PREFIX);
        }
    }
    let point = if roster.has_decimal_commas() { "," } else { "." };
    let localised = |numbers: Vec<String>| numbers.into_iter().map(|it| it.replace('.', point));

    let mut rows = vec![Vec::new(); roster.rows.len()];
    if let Some(row) = roster.points_row {
        rows[row].extend(localised(points_possible(class, &steps)));
    }
    for (place, student) in roster.students.iter().enumerate() {
        let standing = class.standing(place);
        let counted = standing.counted.map(|sheet| &class.sheets[sheet]);
        let flags = class.flags.iter().filter(|flag| {
            flag.students().contains(&place)
                || standing.sheets.iter().any(|sheet| flag.sheets().contains(sheet))
        });
        let files = standing.sheets.iter().map(|&sheet| class.sheets[sheet].file.clone());
        let row = &mut rows[student.row];
        row.extend(localised(marks(counted, &steps)));
        let omissions = counted.into_iter().flat_map(remarks::omissions);
        row.push(counted.map(slips).unwrap_or_default());
        row.push(joined(omissions.chain(notes(class, &standing.sheets, flags))));
        row.push(joined(files));
        let feedback = standing.sheets.iter().filter_map(|&sheet| pages.get(sheet).cloned());
        row.extend((!pages.is_empty()).then(|| joined(feedback)));
    }
    // Rows that are not students get empty cells.
    rows.iter_mut().for_each(|row| row.resize(header.len(), String::new()));
    rows[roster.header] = header;
    rows
}

pub fn marked_steps(class: &Class) -> impl Iterator<Item = Quantity> {
    class.sheets.iter().flat_map(|one| &one.marks).map(|mark| mark.step)
}

pub fn in_order(steps: impl Iterator<Item = Quantity>) -> Vec<Quantity> {
    let mut steps: Vec<Quantity> = steps.collect();
    steps.sort_by_key(|step| step.working_order());
    steps.dedup();
    steps
}

fn headings(steps: &[Quantity]) -> Vec<String> {
    let rest = ["total", "out_of", "slips", "note"].map(String::from);
    steps.iter().map(Quantity::to_string).chain(rest).collect()
}

/// Each step's mark, the total and what it is out of. What was not marked is blank, never 0.
fn marks(one: Option<&Submission>, steps: &[Quantity]) -> Vec<String> {
    let earned = steps.iter().map(|&step| Some(one?.mark(step)?.earned));
    let (total, out_of) = one.and_then(Submission::total).unzip();
    earned.chain([total, out_of]).map(cell).collect()
}

/// What each step and the total are out of, where that is the same for everyone.
fn points_possible(class: &Class, steps: &[Quantity]) -> Vec<String> {
    let weight = |&step: &Quantity| {
        let marks = class.sheets.iter().filter_map(|one| one.mark(step));
        agreed(marks.map(|mark: &Mark| mark.out_of))
    };
    let total = agreed(class.sheets.iter().filter_map(Submission::total).map(|(_, out_of)| out_of));
    steps.iter().map(weight).chain([total]).map(cell).collect()
}

fn agreed(mut values: impl Iterator<Item = f64>) -> Option<f64> {
    values.next().filter(|&first| values.all(|value| value == first))
}

fn cell(number: Option<f64>) -> String {
    number.map_or(String::new(), |number| number.to_string())
}

fn slips(one: &Submission) -> String {
    joined(
        one.slips()
            .map(|it| format!("{}: {}", it.key(), it.causes().next().unwrap_or("unexplained"))),
    )
}

fn notes<'a>(
    class: &Class,
    sheets: &[usize],
    flags: impl Iterator<Item = &'a Flag>,
) -> impl Iterator<Item = String> {
    let sheets = sheets.iter().map(|&sheet| &class.sheets[sheet]);
    let own = sheets.flat_map(|one| remarks::on_sheet(one).into_iter().chain(remarks::review(one)));
    own.chain(flags.map(|flag| remarks::on_flag(class, flag)))
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join("; ")
}
