//! Which numbers are measurements.

use super::*;

const A: [f64; 8] = [5.1, 4.4, 6.3, 5.8, 4.9, 7.2, 6.6, 5.5];
const B: [f64; 8] = [12.5, 17.25, 11.0, 14.75, 19.5, 13.25, 16.0, 10.5];

/// A table of `a` and `b`, with one more column in front of them or behind.
fn beside(heading: &str, is_first: bool, cell: impl Fn(usize) -> String) -> String {
    let line = |extra: &str, rest: String| match is_first {
        true => format!("{extra},{rest}\n"),
        false => format!("{rest},{extra}\n"),
    };
    let rows = (0..A.len()).map(|i| line(&cell(i), format!("{},{}", A[i], B[i])));
    line(heading, "a,b".into()) + &rows.collect::<String>()
}

fn counter(i: usize) -> String {
    (i + 1).to_string()
}

fn with_foot(foot: &str) -> String {
    beside("name", true, |i| format!("r{i}")) + foot
}

/// The options that a doubt offers, as they are typed.
fn offered(text: &str) -> Vec<String> {
    let doubt = read_plainly(text).expect_err(text);
    assert_eq!(doubt.advice(), "", "{text}");
    doubt.choices().iter().map(|it| format!("{} {}", it.option, it.value)).collect()
}

#[test]
fn a_column_that_is_headed_as_no_measurement_and_looks_it_gets_its_role() {
    let serial = |i: usize| (90_210 + i * 7919 % 501).to_string();
    let class = |i: usize| (i % 2).to_string();
    let mut cases = Vec::new();
    for heading in ["Id", "No.", "#", "Obs", "row", "index", "subject_id", "idModule", "", "Point"]
    {
        cases.push((beside(heading, true, counter), "Labels come from"));
    }
    cases.extend([
        (beside("PatientID", false, serial), "Labels come from \"PatientID\""),
        (beside("subject_id", true, class), "Left out as an identifier"),
        (beside("Year", true, |i| (2001 + i).to_string()), "as years"),
        (beside("target", false, class), "Groups come from \"target\""),
        (beside("Total", false, |i| (A[i] + B[i]).to_string()), "the sum of \"a\" and \"b\""),
        (beside("Avg", true, |i| format!("{:.1}", (A[i] + B[i]) / 2.0)), "as the mean of"),
    ]);
    for (text, said) in cases {
        let table = read_plainly(&text).unwrap_or_else(|error| panic!("{text}{error}"));
        assert_eq!(*table.data, Matrix::from_fn(8, 2, |i, j| [A, B][j][i]), "{text}");
        assert!(cautions(&table).contains(said), "{text}{}", cautions(&table));
    }
}

#[test]
fn anything_else_that_holds_numbers_is_a_measurement() {
    let scattered = |i: usize| (3 + i * 5 % 8 * 7).to_string();
    for text in [
        beside("rating", false, |i| (1 + i * 3 % 5).to_string()),
        beside("No. of rooms", true, scattered),
        beside("Price index", true, scattered),
        beside("No", false, scattered),
        beside("NO", true, scattered),
        beside("class", false, scattered),
        beside("Total fat", false, scattered),
        beside("Total", false, scattered),
        beside("dose", true, |i| (10 * (i + 1)).to_string()),
        beside("population", true, |i| (20_000 + i * 5 % 8 * 91_003).to_string()),
        beside("profit", false, |i| if i == 2 { "-200".into() } else { scattered(i) }),
        beside("x1", true, counter).replace("a,b", "x2,x3"),
    ] {
        let table = read_plainly(&text).unwrap_or_else(|error| panic!("{text}{error}"));
        assert_eq!((table.data.shape(), cautions(&table)), ((8, 3), String::new()), "{text}");
    }
    assert_eq!(read_plainly("x,y\n1,4\n2,1\n3,7\n4,2\n5,5\n6,9").unwrap().data.shape(), (6, 2));
}

#[test]
fn a_row_is_a_summary_only_if_its_numbers_are() {
    for (foot, rows) in [
        ("Total,45.8,114.75", 8),
        ("Mean,5.73,14.34\nSD,0.93,3.15", 8),
        ("Everywhere,45.8,114.75", 8),
        ("M,5.73,14.34\nSD,0.93,3.15", 8),
        ("M,5.7,14.2", 9),
        ("Count,8", 8),
        ("Respondents,8\nSource: our survey, 2021", 8),
        ("SD,6.6,14.6", 9),
        ("Max,6.1,12", 9),
        ("Total,4.5,18.5", 9),
        ("SD,6.6,14.6\nTotal,52.4,129.35", 9),
    ] {
        let table =
            read_plainly(&with_foot(foot)).unwrap_or_else(|error| panic!("{foot}: {error}"));
        assert_eq!(table.data.rows(), rows, "{foot}");
        let left_out = 8 + foot.lines().count() - rows;
        assert_eq!(cautions(&table).contains("Left out"), left_out > 0, "{foot}");
    }
}

#[test]
fn a_doubt_offers_an_option_for_each_answer() {
    let coded = |i: usize| if i % 4 == 1 { "-999".into() } else { (20 + i * 5 % 8).to_string() };
    let sparse = |i: usize| if i < 3 { format!("{i}.5") } else { String::new() };
    let cases = [
        (beside("Day", true, counter), ["label Day", "include Day"]),
        (beside("$k", false, counter), ["label 3", "include 3"]),
        (beside("year", false, |i| (2007 + i % 3).to_string()), ["exclude year", "include year"]),
        (beside("c", false, coded), ["missing -999", "missing none"]),
        (beside("c", false, sparse), ["exclude c", "include c"]),
        (with_foot("Total,310,920"), ["drop-lines 10", "keep-lines 10"]),
        (with_foot("National average,5.8,14.1"), ["drop-lines 10", "keep-lines 10"]),
        (with_foot("Keskiarvo,5.73,14.34"), ["drop-lines 10", "keep-lines 10"]),
        (
            "n,a,b\nNorth,6,40\nA,2,10\nB,4,30\nSouth,14,80\nC,9,20\nD,5,60".into(),
            ["drop-lines 2,5", "keep-lines 2,5"],
        ),
        (",p,q\np,1,0.6\nq,0.6,1".into(), ["matrix ", "columns 2-3"]),
        ("a;b\n1.299;2\n399;4\n".into(), ["decimal point", "decimal comma"]),
        ("100,200\n2.5,4.1\n3.5,2.2\n1.5,3.3".into(), ["header ", "no-header "]),
        ("0,1,2\n15,17,13\n12,15,11\n17,11,19".into(), ["header ", "no-header "]),
        ("842417,1.5,2\n8451207,2.5,1\n91132070,4,7".into(), ["label 1", "include 1"]),
    ];
    for (text, options) in cases {
        assert_eq!(offered(&text), options, "{text}");
    }
    let dashes =
        read_with(b"a,b\n1,\x962\n2,\x965\n4,\x961", &TableOptions::default()).unwrap_err();
    assert_eq!(dashes.choices()[0].value, "windows-1252");
}

#[test]
fn a_constant_is_left_out_only_where_it_cannot_be_scaled() {
    let text = beside("c", false, |_| "7".into());
    let columns = |options: TableOptions| read_text(&text, &options).unwrap().columns.concat();
    let scaled = TableOptions { standardise: true, ..TableOptions::default() };
    assert_eq!(columns(TableOptions::default()), "abc");
    assert_eq!(columns(scaled.clone()), "ab");
    assert_eq!(columns(TableOptions { columns: vec!["1-3".into()], ..scaled }), "abc");
}

#[test]
fn the_variables_of_a_transposed_table_have_roles_and_names_too() {
    let text = "n,p,q,r,s\nid,7,3,9,4\nx,1,2,6,4\ny,3,5,1,4\nz,0,0,0,0\nclass,1,2,2,1\n";
    let turned =
        TableOptions { purpose: Purpose::ColumnsAreObservations, ..TableOptions::default() };
    let read = |options: TableOptions| {
        let table = read_text(text, &options).unwrap();
        (table.columns.concat(), table.data.rows())
    };
    assert_eq!(read(turned.clone()), ("xyz".into(), 4));
    assert_eq!(read(TableOptions { standardise: true, ..turned.clone() }), ("xy".into(), 4));
    assert_eq!(
        read(TableOptions { exclude: vec!["y,q".into()], ..turned.clone() }),
        ("xz".into(), 3)
    );
    assert_eq!(read(TableOptions { columns: vec!["id-x".into()], ..turned }), ("idx".into(), 4));
}
