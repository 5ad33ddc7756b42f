use super::*;
use crate::linalg::Matrix;

fn given(lines: &str) -> Result<Given> {
    Worksheet::parse(&format!("[given]\n{}", lines.replace(" | ", "\n"))).map(|sheet| sheet.given)
}

#[test]
fn observations_are_stored_as_rows() {
    let lines = "data = '''\nP Q R\nx 1 2 4.25\ny 3 5 9''' | observations = 'Columns' | new = \
                 '7 8' | center = false | components = 2 | threshold = '85 %' | order = \
                 'descending'";
    let read = given(lines).unwrap();
    assert_eq!(read.data(), Some(&Matrix::from([[1.0, 3.0], [2.0, 5.0], [4.25, 9.0]])));
    assert_eq!(read.new, Some(Matrix::from([[7.0, 8.0]])));
    assert_eq!(
        (
            read.names.concat(),
            read.labels.as_ref().map_or(String::new(), |it| (0..read.numbers().rows())
                .map(|i| it.get(i))
                .collect())
        ),
        ("xy".into(), "PQR".into())
    );
    assert_eq!((read.centre, read.descending, read.components), (false, true, Some(2)));
    assert_eq!((read.threshold, read.digit), (Some(0.85), 0.01));
    assert_eq!(given("matrix = '2 1/2; 0.5 2'").unwrap().digit, 0.0);
}

#[test]
fn contradictions_name_their_line() {
    let (data, matrix) = ("data = '1 2; 3 5; 4 4'", "matrix = '2 1; 1 0'");
    for (subject, line, cause) in [
        (data, "new = '1 2 3'", "3 numbers in each observation"),
        (data, "components = 3", "has 2 variables"),
        (data, "means = '1 2'", "beside data"),
        (data, "centre = false | standardise = true", "contradicts"),
        (data, "names = ['a']", "has 1 name"),
        (data, "names = [1, 2]", "not a list of names"),
        (data, "threshold = 90", "not a share"),
        (data, "order = 'up'", "order is \"up\""),
        (data, "observations = 'both'", "observations is"),
        (matrix, "centre = false", "needs data"),
        (matrix, "standardise = true", "entry (2, 2)"),
        (matrix, "means = '1 2 3'", "3 numbers"),
    ] {
        let message = given(&format!("{subject} | {line}")).unwrap_err().to_string();
        assert!(message.starts_with("line 3: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn an_unreadable_answer_fails_only_the_strict_reading() {
    let text = "id = 20417\ngiven.matrix = '2 1; 1 2'\nanswers.trace = 4\nanswers.u1 = '1/0 1'";
    let sheet = Worksheet::parse_leniently(text).unwrap();
    assert_eq!(sheet.id(), Some("20417"));
    assert_eq!(sheet.answers[0].unreadable, None);
    assert_eq!(sheet.answers[1].unreadable, Worksheet::parse(text).err());
    assert!(sheet.answers[1].unreadable.as_ref().unwrap().to_string().starts_with("line 4"));
}

#[test]
fn a_line_that_is_not_toml_costs_only_its_answer() {
    let sheet = |answers: &str| {
        Worksheet::parse_leniently(&format!("[given]\nmatrix = '2 1; 1 2'\n[answers]\n{answers}"))
    };
    let read =
        sheet("trace = “4”\ndeterminant = 3\neigenvalues = 3 1\nu1 = \"1 1\nu2 = '1 -1'").unwrap();
    let lines: Vec<_> = read
        .answers
        .iter()
        .map(|answer| Some(answer.unreadable.as_ref()?.to_string()[..6].to_string()))
        .collect();
    assert_eq!(
        lines,
        [Some("line 4".into()), None, Some("line 6".into()), Some("line 7".into()), None]
    );
    let rows = sheet("covariance = \"2 1\n1 2\"\ntrace = 4").unwrap();
    assert_eq!(rows.answers[0].grid.shape(), (2, 2));
    for whole in [
        "trace = 4\ntrace = 5",
        "covariance = 2 1\n1 2\ntrace = 4",
        "covariance = \"\"\"\n2 1\ntrace = 4",
    ] {
        assert!(sheet(whole).is_err(), "{whole}");
    }
}
