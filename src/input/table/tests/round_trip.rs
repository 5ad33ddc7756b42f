//! Known tables, saved in a random mixture of people's habits, must come back as they were.

use fastrand::Rng;

use super::*;

const TABLES: u64 = 600;
const HEADERS: [[&str; 4]; 4] = [
    ["girth", "span", "yield", "rain"],
    ["Wing span", "Body mass", "Min temp", "No. of eggs"],
    ["Week 1", "Week 2", "Week 3", "Week 4"],
    ["pH", "NO3 (mg/l)", "Fe [ppm]", "Clay %"],
];
const TITLES: [&str; 3] = ["Nest boxes", "Appendix 3: counts in 2019", "# saved 2024-05-01"];
const NOTES: [&str; 4] =
    ["Source: county records, 2018", "* provisional", "n = 12", "Checked twice"];

fn label(style: usize, row: usize) -> String {
    let (number, quarter) = (row + 1, row % 4 + 1);
    match style {
        0 => format!("Box {number}"),
        1 => format!("{number:02} Jun 2022"),
        2 => format!("{} Q{quarter}", 2015 + row / 4),
        3 => format!("6/{number}/2022"),
        4 => format!("Upper {}ton", (b'A' + row as u8) as char),
        _ => format!("2022-06-{number:02} 09:30"),
    }
}

/// A table's cells, header first, and the numbers that should be read from it.
fn drawn(random: &mut Rng, decimal: char) -> (Vec<Vec<String>>, Matrix<f64>) {
    let (rows, width) = (random.usize(6..20), random.usize(2..=4));
    let scale = [1.0, 10.0, 100.0][random.usize(..3)];
    let data = Matrix::from_fn(rows, width, |_, _| f64::from(random.i32(150..950)) / scale);
    let written = |value: f64| value.to_string().replace('.', &decimal.to_string());
    let mut lines =
        vec![HEADERS[random.usize(..4)][..width].iter().map(|it| it.to_string()).collect()];
    lines.extend(data.each_row().map(|row| row.iter().map(|&x| written(x)).collect::<Vec<_>>()));

    let gap = (random.u8(..4) == 0).then(|| random.usize(..rows));
    if let Some(row) = gap {
        lines[row + 1][random.usize(..width)] = "NA".into();
    }
    let mut add_column = |at: usize, heading: &str, cell: &dyn Fn(usize) -> String| {
        for (k, line) in lines.iter_mut().enumerate() {
            line.insert(at.min(line.len()), if k == 0 { heading.into() } else { cell(k - 1) });
        }
    };
    if gap.is_none() && random.u8(..5) == 0 {
        let total = |i: usize| (data.row(i).iter().sum::<f64>() * scale).round() / scale;
        add_column(usize::MAX, "Total", &|i| written(total(i)));
    }
    if random.u8(..3) == 0 {
        add_column(usize::MAX, "Habitat", &|i| ["Zone 1", "Zone 2"][i % 2].into());
    }
    if random.bool() {
        let style = random.usize(..6);
        add_column(0, "Where", &|i| label(style, i));
    }
    if random.u8(..3) == 0 {
        add_column(0, ["ID", "Obs", "record_id"][random.usize(..3)], &|i| (i + 1).to_string());
    }
    let kept: Vec<bool> = (0..rows).map(|i| Some(i) != gap).collect();
    (lines, data.keeping(&kept, &vec![true; width]))
}

fn saved(lines: &[Vec<String>], separator: &str, random: &mut Rng) -> String {
    let size = |j: usize| lines.iter().map(|line| line[j].len()).max().unwrap_or(0);
    let (is_quoted, is_flush_left) = (random.u8(..4) == 0, random.bool());
    let cell = |(j, text): (usize, &String)| match separator {
        "  " if is_flush_left => format!("{text:<0$}", size(j)),
        "  " => format!("{text:>0$}", size(j)),
        _ if is_quoted => format!("\"{text}\""),
        _ => text.clone(),
    };
    let line = |cells: &Vec<String>| {
        cells.iter().enumerate().map(cell).collect::<Vec<_>>().join(separator)
    };
    let mut text: Vec<String> = lines.iter().map(line).collect();
    if random.u8(..3) == 0 {
        text.insert(0, TITLES[random.usize(..TITLES.len())].into());
    }
    if random.u8(..3) == 0 {
        text.extend([String::new(), NOTES[random.usize(..NOTES.len())].into()]);
    }
    text.join(if random.bool() { "\n" } else { "\r\n" })
}

#[test]
fn a_saved_table_comes_back_whole_from_a_file_and_from_a_worksheet() {
    for seed in 0..TABLES {
        let random = &mut Rng::with_seed(seed);
        let separator = [",", ";", "\t", "  ", " | "][random.usize(..5)];
        let (lines, data) = drawn(random, if separator == ";" { ',' } else { '.' });
        let text = saved(&lines, separator, random);
        for is_typed in [false, true] {
            let read = read_text(&text, &TableOptions { is_typed, ..TableOptions::default() });
            assert_eq!(
                read.map(|table| table.data.as_ref().clone()),
                Ok(data.clone()),
                "seed {seed}:\n{text}"
            );
        }
    }
}
