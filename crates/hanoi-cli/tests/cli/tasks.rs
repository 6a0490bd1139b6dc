//! From `tasks`, through a model's answers, to a table.

use serde_json::{Value, json};

use crate::support::{Home, json_lines};

fn tasks(options: &str) -> Vec<Value> {
    json_lines(Home::new().output(&format!("tasks {options}"), "").as_bytes())
}

fn each(records: &[Value], field: &str) -> Value {
    records.iter().map(|record| record[field].clone()).collect()
}

/// A seed is promised to give the same puzzles in every release, so these never change.
#[test]
fn seeds_keep_their_tasks_and_their_scrambles_within_a_range() {
    assert_eq!(
        each(&tasks("--disks 3-4 --count 2 --seed 1"), "id"),
        json!([
            "3-standard-CCA-CCC",
            "3-standard-BBA-CCC",
            "3-standard-ACCA-CCCC",
            "3-standard-AABB-CCCC"
        ])
    );
    let ranged = tasks("--disks 4 --moves 5-9 --count 2 --seed 1");
    assert_eq!(each(&ranged, "start"), json!(["CABC", "ABBA"]));
    assert_eq!(each(&ranged, "fewest"), json!([5, 9]));
    assert_eq!(
        Home::new().output("scramble 5 --moves 5-20 --count 4 --unique --seed 1", ""),
        "BAAAA\nCABCA\nCCBAC\nCACAA\n"
    );
}

#[test]
fn repeated_towers_have_ids_of_their_own() {
    let towers = tasks("--disks 3 --towers --count 2");
    assert_eq!(each(&towers, "id"), json!(["3-standard-AAA-CCC", "3-standard-AAA-CCC-2"]));
}

#[test]
fn a_task_with_an_answer_is_a_batch_record_whose_kept_fields_reach_the_report() {
    let home = Home::new();
    let tasks = tasks("--disks 2-4 --count 3 --seed 7 --rules cyclic");
    let mut batch = String::new();
    for mut task in tasks.clone() {
        let start = task["start"].as_str().unwrap();
        let moves = home.output(&format!("solve --rules cyclic --start {start} --goal C"), "");
        task["answer"] = json!(format!("<answer>\n{moves}</answer>"));
        task["model"] = json!("solver");
        batch += &format!("{task}\n");
    }
    home.write("batch", batch);
    let run = home.hanoi("verify --batch batch --tagged --keep model").assert().success();
    let reports = json_lines(&run.get_output().stdout);
    assert_eq!(each(&reports, "id"), each(&tasks, "id"));
    assert_eq!(each(&reports, "moves"), each(&tasks, "fewest"));
    assert_eq!(each(&reports, "verdict"), json!(vec!["optimal"; 9]));
    assert_eq!(each(&reports, "model"), json!(vec!["solver"; 9]));
}

#[test]
fn slips_that_the_results_would_not_show_are_told() {
    let home = Home::new();
    home.write("batch.jsonl", "{\"model\": \"a\", \"prompt\": \"Solve it.\"}\n".repeat(2));
    let told = |arguments: &str| {
        let output = home.hanoi(arguments).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let kept = told("verify --batch batch.jsonl --keep model --keep modle --keep disks");
    assert_eq!(kept.matches("no record has the field").count(), 1);
    assert!(kept.contains("no record has the field \"modle\""));
    let summary = told("verify --batch batch.jsonl --by model --disks 3");
    assert_eq!(summary.matches("no \"answer\"").count(), 1);
    assert!(told("verify batch.jsonl").contains("use --batch"));
}

#[test]
fn a_puzzles_split_is_the_same_for_every_seed() {
    let ids = |options: &str| {
        let tasks = Home::new().output(&format!("tasks {options}"), "");
        json_lines(tasks.as_bytes()).iter().map(|task| task["id"].to_string()).collect::<Vec<_>>()
    };
    let train = ids("5 --count 150 --seed 1 --split train");
    for options in ["--seed 2", "--seed 1 --moves 10-31"] {
        let test = ids(&format!("5 --count 20 --split test {options}"));
        assert!(test.len() == 20 && test.iter().all(|id| !train.contains(id)));
    }
    Home::new().hanoi("tasks 2 --count 8 --split test").assert().code(2);
    assert_eq!(ids("--start BCA"), [r#""3-standard-BCA-CCC""#]);
}
