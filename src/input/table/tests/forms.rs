//! The ways in which a table is saved or pasted.

use super::*;

#[test]
fn every_way_of_saving_one_table_reads_alike() {
    let expected = Matrix::from([[1.5, 1200.0], [-2.25, 40.0], [3.0, 7.0]]);
    let cases = [
        ("a,b\n1.5,1200\n-2.25,40\n3,7\n", ""),
        ("1.5,1200\r\n-2.25,40\r\n3,7", ""),
        ("\u{feff}a\tb\r1.5\t1200\r−2.25\t40\r3\t7\r", ""),
        ("a;b\n1,5;1200\n-2,25;40\n3;7\n", ""),
        ("a;b\n1,5;1.200\n-2,25;40\n3;7\n", "Thousands"),
        ("a,b\n\"1,5\",1200\n\"-2,25\",40\n3,7\n", ""),
        ("a, b\n1.5, \"1,200\"\n-2.25, 40\n3, 7\n", "Thousands"),
        ("  1.5  1200\n-2.25    40\n    3     7\n\n", ""),
        (
            "city      a      b\nNew York  1.5    1200\nRio       -2.25  40\nSt Ives   3      7\n",
            "",
        ),
        ("\"a\" \"b\"\n\"1\" 1.5 1200\n\"2\" -2.25 40\n\"3\" 3 7\n", "as an identifier"),
        (",a,b\n0,1.5,1200\n1,-2.25,40\n2,3,7\n", "as an identifier"),
        ("a,b,\n1.5,1200\n-2.25,40\n3,7\n", ""),
        ("a,b,c\n1.5,1200\n-2.25,40\n3,7\n", "matched from the left"),
        ("a,b\n1.5,1200,\n-2.25,40,\n3,7,\n", ""),
        (
            "Results,,\n\nid,a,b\n,cm,g\np,1.5,1200\n,,\nq,-2.25,40\nr,3,7\nSource: us\n",
            "titles or units",
        ),
        ("a,b\n1.5,1200\n# checked\n-2.25,40\n3,7\n", "as text: line 3"),
        ("a,b,c\n1.5,1200,x\nNA,1,x\n-2.25,40,\n2,?,x\n,5,x\n3,7,x\n", "Left out 3 rows"),
        ("id,a,b\np,1.5,1200\nq,-2.25,40\nr,3,7\nTotal,2.25,1247\n", "the sum of"),
        ("id,a,b\np,1.5,1200\nq,-2.25,40\nr,3,7\n,2.25,1247\n", "the sum of"),
        ("a,b\n1.5,1200\n-2.25,40\n3,7\nTotal,1247\n", "at the foot"),
        ("a,b\n1.5 kg,$1200\n-2.25 kg,$40\n3 kg,$7\n", "units"),
        ("a,b\n1.5,1200\n(2.25),40\n3,7\n", "read as negative"),
        ("a,b\n1.5,1200\n—,1\n-2.25,40\n2,#DIV/0!\n3,7\n", "Left out 2 rows"),
        ("sample,4000,4500\np,1.5,1200\nq,-2.25,40\nr,3,7\n", "looks like a header"),
        ("n,a,a\n,2021,2022\np,1.5,1200\nq,-2.25,40\nr,3,7\n", "titles or units"),
        (
            "n,a,b\np,1.5,1200\nq,-2.25,40\nr,3,7\nMin.,-2.25,7\nMax,3,1200\nCV,4,2\n",
            "lines 5, 6 and 7",
        ),
        (
            "n,a,b\np,1.5,1200\nq,-2.25,40\nr,3,7\ncount,3,3\n50%,1.5,40\nmax,3,1200\n",
            "the count, median and maximum",
        ),
        ("n,a,b\nMinimum,-2.25,7\np,1.5,1200\nq,-2.25,40\nr,3,7\n", "the minimum of"),
        ("n,a,b\nAnn,1.5,1200\nMin,-2.25,40\nMax,3,7\n", ""),
        ("n,a,b\nMin,1.5,1200\nAnn,-2.25,40\nMax,3,7\n", ""),
        ("1.5 1200; -2.25 40; 3 7", ""),
        ("X = [1.5 1200;  % first\n-9/4 40\n3 7];", ""),
        ("1.5 1200;\n-2.25 40;\n3 7;\n", ""),
        (">>> X\narray([[1.5, 1200.],\n [nan, 1.],\n [-2.25, 40.],\n [3., 7.]])", "row 2"),
        ("ans =\n\n 1.0e+02 *\n\n 0.015 12\n -0.0225 0.4\n 0.03 0.07\n", ""),
        ("      [,1] [,2]\n[1,]  1.50 1200\n[2,] -2.25   40\n[3,]  3.00    7\n", ""),
        ("           a    b\nFiat 1  1.50 1200\nFiat 2 -2.25   40\nFiat 3  3.00    7\n", ""),
        (
            "a (cm)  b (g)\n0    1.50   1200\n4   -2.25     40\n7    3.00      7\n",
            "as an identifier",
        ),
        ("      a\np  1.50\nq -2.25\nr  3.00\n     b\np 1200\nq   40\nr    7\n", ""),
        (
            "|   | a | b |\n|--:|--:|--:|\n| 0 | 1.5 | 1200 |\n| 1 | -2.25 | 40 |\n| 2 | 3 | 7 |",
            "identifier",
        ),
        ("a & b \\\\\n1.5 & 1200 \\\\\n$-2.25$ & 40 \\\\\n3 & 7", ""),
        (
            "\\begin{tabular}{rr}\\toprule a & b\\\\1.5 & 1200\\\\-2.25 & 40\\\\3 & \
             7\\end{tabular}",
            "",
        ),
        ("Date,a,b\n01 Mar 2021,1.5,1200\n02 Mar 2021,-2.25,40\n03 Mar 2021,3,7\n", ""),
        ("Shop 1\t1.5\t1200\nShop 2\t-2.25\t40\nShop 3\t3\t7\n", ""),
        ("Name a b\nShop 1 1.5 1200\nShop 2 -2.25 40\nShop 3 3 7\n", ""),
        ("New York 1.5 1200\nRio -2.25 40\nSt Ives 3 7\n", ""),
        ("Our survey of 2021\n    a     b\n 1.50  1200\n-2.25    40\n 3.00     7\n", "titles"),
        ("1,5 1200\n-2,25 40\n3,0 7\n", ""),
        ("##       a    b\n## p  1.50 1200\n## q -2.25   40\n## r  3.00    7\n", ""),
        (
            "┌───┬───┐\n│ a ┆ b │\n╞═══╪═══╡\n│ 1.5 ┆ 1200 │\n│ -2.25 ┆ 40 │\n│ 3 ┆ 7 │\n└───┴───┘",
            "",
        ),
        ("A: 1.5, 1200\nB: -2.25, 40\nC: 3, 7\n", ""),
        ("a, b\nA 1.5, 1200\nB -2.25, 40\nC 3, 7\n", ""),
        ("1) 1.5, 1200\n2) -2.25, 40\n3) 3, 7\n", ""),
        ("(1.5,1200), (-2.25,40), (3,7)", ""),
        ("a,gap,b\n1.5,,1200\n-2.25,,40\n3,,7\n", "empty"),
        ("land,2019,2020\np,1.5,1200\nq,-2.25,40\nr,3,7\n", "looks like a header"),
        (
            "id,a,b\n\"two\nlines\",1.5,1200\n5\" disk,-2.25,40\nAverage,3,7\nx,,\n",
            "as text: line 6",
        ),
    ];
    for (text, note) in cases {
        let table = read_plainly(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(*table.data, expected, "{text:?}");
        let notes = cautions(&table);
        assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{text:?}: {notes}");
    }
}

#[test]
fn what_cannot_be_read_safely_names_its_place_and_cause() {
    let cases = [
        ("a,b\n1,2\n3,oops\n5,6\n", "line 3, column 2 (\"b\"): \"oops\" is not a number"),
        ("a,b\r\n\r\n\"1\",2\r\n\r\n3,oops\r\n5,6\r\n", "line 5, column 2"),
        ("a;b\n1,299;2\n3;4\n", "column 1 (\"a\"): \"1,299\" is ambiguous"),
        ("a;b\n1.299;2\n399;4\n", "\"1.299\" is ambiguous"),
        ("a,b\n1,299,2\n399,4\n500,3\n", "line 2: the rows are ragged"),
        ("a,b\n1,299,2\n3,499,4\n", "line 1: the header has 2 cells"),
        ("a,b\n1,5,2,5\n3,5,4,5\n", "line 1: the header has 2 cells"),
        ("a\n1,5\n3,25\n", "line 1: the header has 1 cell"),
        ("a,b,c\n1,2,3\n4,5\n6,7,8\n", "line 3: the rows are ragged"),
        ("n,a,b\n\"p,1,2\n\"q\",3,4\n\"r\",5,6\n", "line 2, column 1: a quote is opened"),
        ("a,b,n\n1,2,p\n3,4,q\n5,6,\"r\n", "line 4, column 3: a quote is opened"),
        ("a,b\n1,2\n3,inf\n", "line 3, column 2 (\"b\"): \"inf\" is infinite"),
        ("a,b\n1,-2\n3,(4)\n", "\"(4)\" is in brackets"),
        ("a;b\n1.200;2\n2.400;4\n", "\"1.200\" is ambiguous"),
        ("a\tb\n1.200\t2\n950\t4\n", "\"1.200\" is ambiguous"),
        ("x\n[1, 2, 3]\n[4, 5, 6]\n", "is not a number"),
        ("    a    b\n0   1    2\n1   3    5\n.. ..  ...\n98  4    4\n", "left out"),
        ("   a  ...  z\n0  1  ...  2\n1  3  ...  5\n", "left out"),
        ("[[1 2]\n ...\n [3 4]]", "left out"),
        ("a,b\n", "no rows of numbers"),
        ("", "empty"),
        ("PK\u{3}\u{4}", "damaged"),
    ];
    for (text, message) in cases {
        let error = read_plainly(text).expect_err(text).to_string();
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn encodings_change_names_but_never_numbers() {
    let utf16: Vec<u8> =
        "\u{feff}é;b\n1;2\n3;5\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_with(&utf16, &TableOptions::default()).unwrap().columns, ["é", "b"]);
    let latin = b"\xe9;b\n1;2\n3;5\n";
    let guessed = read_with(latin, &TableOptions::default()).unwrap();
    assert!(guessed.account.notes[0].contains("--encoding") && guessed.data[(1, 1)] == 5.0);
    let told = read(
        Source::new(&latin[..], Limit::TABLE).encoded(encoding_rs::WINDOWS_1252),
        &TableOptions::default(),
    );
    assert_eq!(told.unwrap().columns, ["é", "b"]);
}

#[test]
fn columns_are_chosen_by_name_position_and_range() {
    let text = b"id,a,b-c,d,Price,kind\np,1,2,3,4,u\nq,5,NA,7,9,u\nr,2,2,2,2,u\n";
    let choose = |columns: &str| {
        read_with(text, &TableOptions { columns: vec![columns.into()], ..TableOptions::default() })
    };
    assert_eq!(choose("price,2-3,a").unwrap().columns, ["Price", "a", "b-c"]);
    assert_eq!(choose("b-c").unwrap().row_numbers, [1, 3]);
    assert_eq!(choose("a,d-Price").unwrap().data.shape(), (3, 3));
    assert!(choose("Prise").unwrap_err().to_string().contains("Did you mean \"Price\""));
    assert!(choose("2-9").unwrap_err().to_string().contains("6 cells"));
    assert!(choose("2-6").unwrap_err().to_string().contains("holds text"));
}

#[test]
fn a_long_file_keeps_its_order_and_its_line_numbers() {
    let rows: String = (0..400_000).map(|i| format!("\"r{i}\",{i},{}\r\n", i % 7)).collect();
    let table = read_plainly(&format!("n,a,b\r\n{rows}")).unwrap();
    assert!((0..400_000).all(|i| table.data[(i, 0)] == i as f64));
    assert_eq!(table.row_name(399_999), "r399999");
    assert!(
        read_plainly(&format!("n,a,b\r\n{rows}z,1,x\r\n"))
            .unwrap_err()
            .to_string()
            .starts_with("line 400002,")
    );
}

#[test]
fn a_first_row_that_is_merely_unusual_stays_as_data() {
    let rows = "\n2.5,4.1\n3.5,2.2\n1.5,3.3\n";
    let round = read_plainly(&format!("1,2{rows}")).unwrap();
    assert_eq!((round.data.rows(), round.account.notes.len()), (4, 0));
}

#[test]
fn a_second_header_completes_the_names() {
    let text = b"n,out,out,\n,2021,2022,2023\np,1,2,3\nq,4,6,5\n";
    assert_eq!(
        read_with(text, &TableOptions::default()).unwrap().columns,
        ["out 2021", "out 2022", "2023"]
    );
    let told =
        read_with(text, &TableOptions { header: Some(Header::Present), ..TableOptions::default() });
    assert_eq!(told.unwrap().data.rows(), 3);
}

#[test]
fn skipped_lines_keep_their_numbers() {
    let skipping = |skip| {
        read_with(
            b"\"run\r\n2024,6\r\na,b\r\n1,2\r\n3,x\r\n5,6",
            &TableOptions { skip, ..TableOptions::default() },
        )
    };
    assert!(skipping(2).unwrap_err().to_string().starts_with("line 5, column 2 (\"b\")"));
    assert!(skipping(6).unwrap_err().to_string().contains("leaves nothing"));
}

#[test]
fn a_transposed_table_takes_its_groups_from_a_row() {
    let grouped = |text: &str, name: &str| {
        let options = TableOptions {
            purpose: Purpose::ColumnsAreObservations,
            group: Some(name.into()),
            ..TableOptions::default()
        };
        read_with(text.as_bytes(), &options)
    };
    for (text, name) in [
        ("n,p,q,r,s\nkind,1,2,2,1\nx,1,2,NA,4\ny,3,5,1,4\n", "Kind"),
        ("x,1,2,NA,4\ny,3,5,1,4\nkind,1,2,2,1\n", "3"),
    ] {
        let table = grouped(text, name).unwrap();
        assert_eq!(*table.data, Matrix::from([[1.0, 3.0], [2.0, 5.0], [4.0, 4.0]]));
        assert_eq!(table.groups.unwrap().iter().collect::<String>(), "121");
        assert!(grouped(text, "knd").unwrap_err().to_string().contains("Did you mean \"kind\""));
    }
}
