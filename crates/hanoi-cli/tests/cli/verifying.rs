//! `hanoi verify`. The grammar itself is tested in `hanoi-notation`.

use std::fs;
use std::path::{Path, PathBuf};

use predicates::prelude::*;
use predicates::str::{contains, is_match};
use serde_json::{Value, json};

use crate::support::{Home, as_saved, json_lines};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/answers").join(name)
}

#[test]
fn every_sample_gets_its_report_however_it_was_saved() {
    let (home, cases) = (Home::new(), json_lines(&fs::read(sample("expected.jsonl")).unwrap()));
    assert_eq!(cases.len(), fs::read_dir(sample("")).unwrap().count() - 2);
    for case in cases {
        let text = fs::read_to_string(sample(case["file"].as_str().unwrap())).unwrap();
        let status = match case["report"]["verdict"].as_str().unwrap() {
            "optimal" | "solved" => 0,
            "unreadable" => 2,
            _ => 1,
        };
        let arguments = format!("verify --json {}", case["args"].as_str().unwrap());
        for bytes in
            as_saved(&text).into_iter().chain([text.replace('\n', "\r").into(), text.into()])
        {
            let run = home.hanoi(&arguments).write_stdin(bytes).assert().code(status).stderr("");
            let report = json_lines(&run.get_output().stdout).remove(0);
            for (field, value) in case["report"].as_object().unwrap() {
                assert_eq!(report[field], *value, "{field} of {}", case["file"]);
            }
        }
    }
}

#[test]
fn the_games_own_listing_is_optimal() {
    let run = Home::new().shell("echo 3 | hanoi 5 | hanoi verify -n 5").assert();
    run.success().stdout(contains("optimal: 31 moves"));
}

#[test]
fn optimal_refuses_only_what_can_be_beaten() {
    let home = Home::new();
    home.hanoi("verify -n 1").write_stdin("AB BC").assert().code(0);
    home.hanoi("verify -n 1 --optimal").write_stdin("AB BC").assert().code(1);
    let unproven = home.shell("hanoi solve 40 -p 5 | hanoi verify -n 40 -p 5 --optimal").assert();
    unproven.code(0).stdout(contains("solved:"));
}

#[test]
fn several_files_give_a_table_and_the_worst_status() {
    let home = Home::new();
    home.write("right", "AC");
    home.write("wrong", "BC");
    home.hanoi("verify -n 1 right right").assert().code(0);
    home.hanoi("verify -n 1 wrong right").assert().code(1);
    let rows = is_match(r"\nright +optimal .*\nmissing +unreadable .*\nwrong +illegal .*\n$");
    home.hanoi("verify -n 1 right missing wrong").assert().code(2).stdout(rows.unwrap());
    home.hanoi("verify missing").assert().code(2).stdout("").stderr(contains("missing"));
}

#[test]
fn a_batch_goes_on_past_a_broken_record() {
    let records = [
        r#"{"id": "a", "disks": 1, "answer": "Move it from A to C."}"#,
        r#"{"id": 2, "answer": "AC""#,
        r#"{"id": [3], "disks": 0, "answer": "AC"}"#,
        "",
        r#"{"id": 4, "start": "AB", "goal": "C", "fewest": 2, "answer": [[0, 2], [1, 2]]}"#,
        r#"{"id": 5, "answer": "AC AC"}"#,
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
        assert_eq!(Vec::from_iter(json_lines(&run.get_output().stdout).iter().map(gist)), expected);
    }
}

#[test]
fn a_batch_answers_each_record_as_it_comes() {
    let home = Home::new();
    let mut batch = home.terminal("hanoi verify --batch - -n 1", "");
    batch.press("{\"id\": 7, \"answer\": \"AC\"}\r").see("{\"id\": 7, \"verdict\": \"optimal\"");
    assert!(batch.press("\x04").end().success());
}

#[test]
fn endless_rubbish_is_refused() {
    for source in ["cat /dev/zero", "yes [", "yes x | tr -d '\\n'", "yes hello"] {
        let run = Home::new().shell(&format!("{source} | hanoi verify")).assert();
        run.code(2).stdout(contains("unreadable").and(contains("\0").not()));
    }
}
