use serde_json::{Value, json};

use super::reply;
use crate::practice::{Exercise, Level, Spot};

const HOMEWORK: &str = include_str!("../../docs/samples/homework.toml");
const PLANTS: &str = include_str!("../../docs/samples/plants.csv");

fn ask(request: Value, file: &str) -> Value {
    serde_json::from_str(&reply(&request.to_string(), file.as_bytes())).unwrap()
}

fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap_or("")).collect()
}

fn says(reply: &Value, words: &str) -> bool {
    reply.to_string().contains(words)
}

#[test]
fn moved_points_change_the_lesson_and_silence_the_handout() {
    let lesson = |points| ask(json!({ "ask": "lesson", "name": "2x2", "points": points }), "");
    let (own, moved) = (lesson("2.5 2.4; 0.5 0.7; 2.2 2.9"), lesson("0 0; 3 4; 6 8.5"));
    assert!(says(&own, "2.4146") && says(&own, "callout wrong"));
    // C has 9 and 217/12 on its diagonal and 12.75 beside it.
    let largest = 325.0 / 24.0 + (109.0_f64 / 24.0).hypot(12.75);
    assert!(says(&moved, &format!("{largest:.4}")) && !says(&moved, "callout wrong"));
    for points in ["1 1; 1 1; 1 1", "1 2; 3 4", "1 2; 3 _; 5 6", "1e300 0; 0 0; 1 1"] {
        assert!(lesson(points)["error"]["remedy"].is_string(), "{points}");
    }
}

#[test]
fn the_plane_holds_its_scale_and_claims_no_line_where_none_is_best() {
    let plane = |points| ask(json!({ "ask": "plane", "name": "2x2", "points": points }), "");
    assert_eq!(plane("")["room"], plane("1 1; 2 2; 3 3")["room"]);
    assert_eq!(plane("1 1; 2 2; 30 3")["room"][1], 30.0);
    assert!(!says(&plane(""), "first stroke"));
    assert!(
        says(&plane("1 1; 2 2; 3 3")["caption"], "100")
            && says(&plane("1 1; 2 2; 3 3"), "first stroke")
    );
    for points in ["0 0; 2 0; 1 sqrt(3)", "1 1; 1 1; 1 1"] {
        assert!(plane(points)["html"].is_string() && !says(&plane(points), "first stroke"));
    }
}

#[test]
fn a_hint_holds_no_right_number_and_the_working_does() {
    let hinted = ask(json!({ "ask": "check" }), HOMEWORK);
    let verdicts = each(&hinted["findings"], "verdict");
    assert_eq!(verdicts, ["correct", "slip", "carried", "correct", "correct"]);
    assert!(!says(&hinted, "3.33") && !says(&hinted, "7.07"));
    let worked = ask(json!({ "ask": "check", "working": ["covariance"] }), HOMEWORK);
    assert!(says(&worked["working"]["covariance"], "3.3333") && !says(&worked, "7.07"));
    let unit = ask(json!({ "ask": "check", "working": ["u1"] }), HOMEWORK);
    assert!(says(&unit["working"]["u1"], "Solve the first row"));
}

#[test]
fn a_fault_names_its_box_and_its_line_there() {
    let read = |sheet| ask(json!({ "ask": "read" }), sheet);
    let ragged = &read("title = 'a'\n[given]\ndata = '''\n1 2\n3 4\n5 6 7\n8 9'''")["error"];
    assert_eq!(ragged["field"], "given.data");
    assert!(ragged["problem"].as_str().unwrap().starts_with("line 3"), "{ragged}");

    let share = &read("[given]\nmatrix = '2 1; 1 2'\nthreshold = '7'")["error"];
    assert_eq!(share["field"], "given.threshold");
    assert!(share["problem"].as_str().unwrap().starts_with("threshold is"), "{share}");

    let answers = &read("given.matrix = '2 1; 1 2'\n[answers]\ntrace = '8/2'\nU1.a = '1/0 1'");
    assert_eq!(answers["answers"][0]["error"], Value::Null);
    assert!(says(&answers["answers"][0]["html"], "<mn>4</mn>"));
    assert_eq!(answers["answers"][1]["error"]["field"], "answers.u1.a");
}

#[test]
fn opening_keeps_each_value_as_it_was_typed() {
    let sheet = "\u{feff}id = 17\r\n[given]\r\nStandardize = true\r\nnames = ['a b', 'c']\r\n\
                 data = [[1, 2.50], [3, 4], [0, 1_0]]\r\n[answers]\r\nu1.My-Own = 0.70\r\n\
                 trace = “2”\r\n[marking]\r\nweights = { trace = 2 }\r\n";
    let expected = json!([
        ["id", "17"],
        ["given.standardise", "true"],
        ["given.names", "a b\nc"],
        ["given.data", "1, 2.50\n3, 4\n0, 10"],
        ["answers.u1.My-Own", "0.70"],
        ["answers.trace", "“2”"],
        ["marking.weights.trace", "2"],
    ]);
    assert_eq!(ask(json!({ "ask": "open" }), sheet)["fields"], expected);
    let misspelt = ask(json!({ "ask": "open" }), "given.matrix = '1'\ngiven.diviser = 'n'");
    assert!(says(&misspelt["error"], "line 2") && says(&misspelt["error"], "divisor"));
}

#[test]
fn a_matrix_is_offered_only_the_steps_that_it_has() {
    let reply = ask(json!({ "ask": "read" }), "given.matrix = '2 1; 1 2'");
    let offered = each(&reply["offered"], "key");
    assert!(offered.contains(&"u2") && offered.contains(&"discriminant"));
    assert!(["means", "covariance", "scores", "u3"].iter().all(|key| !offered.contains(key)));
    assert!(each(&reply["offered"], "needs").contains(&"given.threshold"));
}

#[test]
fn an_exercise_is_played_to_its_summary() {
    let key = Exercise::new(7, Level::Easy).key();
    let mut moves = vec![json!({ "answer": "99 1" }), json!({ "answer": key[0].1 })];
    moves.extend([json!("show"), json!("skip")]);
    let play = |moves: &[Value]| ask(json!({ "ask": "practise", "seed": 7, "moves": moves }), "");
    assert_eq!(play(&moves)["summary"], Value::Null);
    assert_eq!(play(&[json!({ "answer": "many" })])["error"]["field"], "answer");

    moves.extend(key[3..].iter().map(|(_, answer)| json!({ "answer": answer })));
    let finished = play(&moves);
    let progress = each(&finished["steps"], "progress");
    assert_eq!(progress[..4], ["with-help", "shown", "skipped", "first-try"]);
    assert!(says(&finished["summary"], "You solved 6 of 8 steps, 5 of them first time"));
}

#[test]
fn a_puzzle_keeps_its_mistake_until_it_is_found() {
    let number = Spot::plant(&Exercise::new(7, Level::Easy)).unwrap().position + 1;
    let guess = |step: usize| {
        ask(json!({ "ask": "spot", "seed": "7", "moves": [{ "answer": step.to_string() }] }), "")
    };
    assert_eq!(guess(number)["mistake"], number);
    assert_eq!(guess(number % 8 + 1)["mistake"], Value::Null);
}

#[test]
fn a_table_keeps_its_columns_on_show_when_a_choice_is_wrong() {
    let reply = ask(json!({ "ask": "explain", "components": 9 }), PLANTS);
    assert_eq!(reply["error"]["field"], "components");
    assert_eq!(each(&reply["columns"], "name")[..2], ["plant", "height_cm"]);
    assert_eq!(ask(json!({ "ask": "explain", "skip": "x" }), PLANTS)["error"]["field"], "skip");
    assert_eq!(ask(json!({ "ask": "explain", "label": "z" }), PLANTS)["error"]["field"], "label");
}

#[test]
fn scores_are_the_distances_along_the_line() {
    let reply = ask(json!({ "ask": "scores", "components": 1 }), "x,y\n0,0\n3,4\n6,8\n");
    let rows = reply["csv"].as_str().unwrap().lines().skip(1);
    let scores: Vec<f64> =
        rows.map(|row| row.split(',').nth(1).unwrap().parse().unwrap()).collect();
    assert_eq!(
        scores.iter().map(|score| (score * 1e9).round()).collect::<Vec<_>>(),
        [-5e9, 0.0, 5e9]
    );
}

#[test]
fn users_text_is_never_markup() {
    let sheet = "[given]\nquestion = '<i>'\nnames = ['<i>', '\"><i>']\ndata = '1 2; 3 5; 4 4'\n\
                 [answers]\nmeans.'<i>' = '9 1'\ncentred = '<i>'";
    let check = json!({ "ask": "check", "working": ["means.<i>"] });
    let table = "<i>,\"\"\"><i>\",name\n1,2,<i>a\n3,5,<i>b\n4,4,<i>c\n";
    let replies = [
        ask(json!({ "ask": "read" }), sheet),
        ask(check, sheet),
        ask(json!({ "ask": "explain" }), table),
    ];
    fn markup(value: &Value, key: &str) -> String {
        match value {
            Value::Array(items) => items.iter().map(|item| markup(item, key)).collect(),
            Value::Object(_) if key == "error" => String::new(),
            Value::Object(entries) => entries.iter().map(|(key, it)| markup(it, key)).collect(),
            Value::String(_) if ["key", "label", "name", "title", "cells"].contains(&key) => {
                String::new()
            }
            other => other.to_string(),
        }
    }
    for html in replies.iter().map(|reply| markup(reply, "")) {
        assert!(html.contains("&lt;i&gt;") && !html.contains("<i>"), "{html}");
    }
}

#[test]
fn a_malformed_request_gets_an_error() {
    let moves = r#"{"ask": "practise", "moves": [3]}"#;
    for request in ["", "[]", "{}", r#"{"ask": "plane", "name": "eigen"}"#, moves] {
        assert!(reply(request, b"").starts_with(r#"{"error":"#), "{request}");
    }
}
