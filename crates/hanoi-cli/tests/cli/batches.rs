//! `hanoi verify --batch`.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::{Home, as_saved, json_lines};

#[test]
fn a_batch_repeats_each_puzzle_and_tells_causes_apart() {
    let records = r#"{"id": 1, "disks": 1, "answer": "", "score": NaN}
{"id": "\u009b\u202e", "disks": 1, "names": ["p", "q", "w"], "answer": "p->w"}
{"id": 3, "num_disks": 1, "labels": 0, "answer": "1 2"}
{"id": 4}"#;
    let run = Home::new().hanoi("verify --batch -").write_stdin(records).assert();
    let run =
        run.stderr(contains("line 3 has \"num_disks\"")).stdout(contains(r#""\u009b\u202e""#));
    let gist = |report: &Value| json!([report["id"], report["disks"], report["error"]["kind"]]);
    let expected = json!([
        [1, 1, "empty"],
        ["\u{9b}\u{202e}", 1, null],
        [3, null, "broken-record"],
        [4, null, "broken-record"]
    ]);
    assert_eq!(json_lines(&run.get_output().stdout).iter().map(gist).collect::<Value>(), expected);
}

#[test]
fn no_record_is_judged_against_a_puzzle_that_nobody_named() {
    for (fields, cause) in [
        (r#""id": 1"#, "does not name its puzzle"),
        (r#""start": null, "task": {"disks": 1}"#, "does not name its puzzle"),
        (r#""disks": 1, "id": "3-standard-B-C""#, r#"\"start\" is probably missing"#),
        (
            r#""start": "B", "disks": 1, "id": "4-standard-B-D-2""#,
            r#"\"pegs\" is probably missing"#,
        ),
        (r#""disks": 2, "fewest": 1"#, r#"\"start\" is probably missing"#),
        (r#""disks": 1, "task": {"start": "B"}"#, "task.start"),
        (r#""disks": 1, "goal_peg": "B""#, "goal_peg"),
        (r#""disks": 1, "num_pegs": 3, "fewest": 1, "target": "A->C""#, "optimal"),
    ] {
        let record = format!(r#"{{{fields}, "answer": "AC"}}"#);
        Home::new().hanoi("verify --batch -").write_stdin(record).assert().stdout(contains(cause));
    }
}

#[cfg(unix)]
#[test]
fn a_batch_that_was_not_finished_never_exits_0() {
    let script = r#"yes '{"disks": 1, "answer": "AC"}' | { hanoi verify --batch -; echo $? >&2; } | head -n 1"#;
    Home::new().shell(script).assert().stderr("2\n");
}

#[cfg(target_os = "linux")]
#[test]
fn no_mark_depends_on_the_machines_memory() {
    let home = Home::new();
    let puzzle = "-p 4 --start ABCDDCBAABCDBADCA";
    home.write(
        "moves",
        home.hanoi(&format!("solve {puzzle} --memory 1MB")).output().unwrap().stdout,
    );
    for command in
        ["grade PUZZLE -- cat moves", "tasks PUZZLE", "count PUZZLE", "verify PUZZLE moves"]
    {
        let script = format!("ulimit -d 60000; hanoi {} 2>&1", command.replace("PUZZLE", puzzle));
        home.shell(&script).assert().code(2).stdout(contains("this machine allows"));
    }
    let run = home.hanoi(&format!(
        "grade {puzzle} --memory 1MB -- hanoi solve {puzzle} --memory 1MB --shorten"
    ));
    { run }.assert().success().stdout(contains("not proven"));
    home.hanoi(&format!("grade {puzzle} --memory 1MB -- cat moves")).assert().code(1);
}

#[test]
fn a_batch_is_summed_up_by_any_field() {
    let record = |(model, answer): (&str, &str)| {
        let reason = match answer {
            "BC" => "length",
            "" => "error",
            _ => "stop",
        };
        let answer = if answer.is_empty() { Value::Null } else { answer.into() };
        json!({"model": model, "disks": 1, "answer": answer, "finish_reason": reason, "logprob": -0.5}).to_string()
    };
    let answers =
        [("b", "AC"), ("b", "AB BC"), ("b", "BC"), ("b", "AB AB"), ("a", "AC"), ("b", "")];
    let home = Home::new();
    home.write("batch", answers.map(record).join("\n"));
    let run = home.hanoi("verify --batch batch --by model --json").assert().code(2);
    let expected = json!({"records": 4, "solved": 0.5, "optimal": 0.25, "median_first_illegal": 1.5,
        "median_first_mistake": 1.0, "cut_off": 0.25, "unreadable": 0.0, "no_answer": 1, "puzzles": 1, "illegal": 0.5, "unfinished": 0.0, "values": {"model": "b"}});
    let mut summary = json_lines(&run.get_output().stdout).remove(1);
    for (end, published) in [("solved_low", 0.055), ("solved_high", 0.945)] {
        let own = summary.as_object_mut().unwrap().remove(end).unwrap();
        assert!((own.as_f64().unwrap() - published).abs() < 0.001);
    }
    assert_eq!(summary, expected);
    home.hanoi("verify --batch batch --keep logprob --csv").assert().stdout(contains(",-0.5,"));
    home.hanoi("verify --batch batch --keep remarks --csv")
        .assert()
        .stdout("")
        .stderr(contains("remarks"));
    let run = home.hanoi("verify --batch batch --keep model").assert().code(2);
    assert_eq!(json_lines(&run.get_output().stdout)[4]["model"], "a");
    home.hanoi("verify --batch batch --keep model --csv")
        .assert()
        .stdout(contains(",A,C,a,optimal"));
    home.hanoi("verify --batch batch --keep moves").assert().code(2).stderr(contains("moves"));
    home.hanoi("verify --batch batch --by modle").assert().code(2).stderr(contains("modle"));
}

#[test]
fn a_batch_goes_on_past_a_broken_record() {
    let records = [
        r#"{"id": "a", "disks": 1, "answer": "Move it from A to C."}"#,
        r#"{"id": 2, "answer": "AC""#,
        r#"{"id": [3], "disks": 0, "answer": "AC"}"#,
        "",
        r#"{"id": 4, "start": "AB", "goal": "C", "fewest": 2, "answer": [[0, 2], [1, 2]]}"#,
        r#"{"id": 5, "disks": 3, "answer": "AC AC"}"#,
    ];
    let expected = [
        json!(["a", "optimal"]),
        json!([null, "unreadable"]),
        json!([[3], "unreadable"]),
        json!([4, "optimal"]),
        json!([5, "illegal"]),
    ];
    for bytes in
        as_saved(&(records.join("\n") + "\n")).into_iter().chain([records.join("\r").into()])
    {
        let run = Home::new().hanoi("verify --batch -").write_stdin(bytes).assert().code(2);
        let run = run.stderr("hanoi: 5 records: 2 optimal, 1 illegal, 2 unreadable\n");
        let gist = |report: &Value| json!([report["id"], report["verdict"]]);
        assert_eq!(
            json_lines(&run.get_output().stdout).iter().map(gist).collect::<Vec<_>>(),
            expected
        );
    }
}

#[cfg(unix)]
#[test]
fn a_batch_answers_each_record_as_it_comes() {
    let home = Home::new();
    let mut batch = home.terminal("hanoi verify --batch - -n 1", "");
    batch.press("{\"id\": 7, \"answer\": \"AC\"}\r").see("{\"id\": 7, \"verdict\": \"optimal\"");
    assert!(batch.press("\x04").end().success());
}

#[test]
fn a_batch_record_may_hold_chat_messages() {
    let answer = json!([{"role": "user", "content": "BA"}, {"role": "assistant", "content": "<answer>AC</answer>"}]);
    let record = json!({"disks": 1, "answer": answer}).to_string();
    for options in ["", "--tagged"] {
        Home::new()
            .hanoi(&format!("verify --batch - {options}"))
            .write_stdin(record.clone())
            .assert()
            .success();
    }
}

#[test]
fn a_table_does_not_flatter_a_model() {
    let summary = |records: &[Value]| {
        let batch: String = records.iter().map(|record| format!("{record}\n")).collect();
        let output = Home::new()
            .hanoi("verify --batch - --by pegs --json")
            .write_stdin(batch)
            .output()
            .unwrap();
        json_lines(&output.stdout).remove(0)
    };
    let right = |disks: usize| json!({"disks": disks, "goal": "A", "answer": ""});
    let null = |field: &str, why: &str| json!({"disks": 1, "answer": null, field: why});
    let cut = [
        null("finish_reason", "length"),
        null("finishReason", "MAX_TOKENS"),
        null("stop_reason", "max_tokens"),
    ];
    let table = summary(
        &[&cut[..], &[right(1), null("finish_reason", "error"), null("note", "")]].concat(),
    );
    assert_eq!(
        json!([table["solved"], table["cut_off"], table["no_answer"]]),
        json!([0.25, 0.75, 2])
    );

    let low = |table: Value| {
        (table["puzzles"].clone(), (100.0 * table["solved_low"].as_f64().unwrap()).round())
    };
    assert_eq!(low(summary(&vec![right(1); 50])), (json!(1), 21.0));
    assert_eq!(low(summary(&(1..=50).map(right).collect::<Vec<_>>())), (json!(50), 93.0));

    let wrong_fewest =
        json!({"id": "3-standard-A-C", "disks": 1, "fewest": 2, "answer": "AC"}).to_string();
    Home::new()
        .hanoi("verify --batch -")
        .write_stdin(wrong_fewest)
        .assert()
        .code(2)
        .stdout(contains("fewest"));
}
