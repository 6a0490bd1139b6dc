//! `hanoi verify`. The grammar itself is tested in `hanoi-judge`.

use std::fs;
use std::path::Path;

use predicates::prelude::*;
use predicates::str::{contains, is_match};
use serde_json::{Value, json};

use crate::support::{Home, as_saved, json_lines};

fn check_samples(folder: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(folder);
    let (home, cases) =
        (Home::new(), json_lines(&fs::read(folder.join("expected.jsonl")).unwrap()));
    assert_eq!(cases.len(), fs::read_dir(&folder).unwrap().count() - 2);
    for case in cases {
        let text = fs::read_to_string(folder.join(case["file"].as_str().unwrap())).unwrap();
        let arguments = format!("verify --json {}", case["args"].as_str().unwrap());
        for bytes in
            as_saved(&text).into_iter().chain([text.replace('\n', "\r").into(), text.into()])
        {
            let run = home.hanoi(&arguments).write_stdin(bytes).assert().stderr("");
            let report = json_lines(&run.get_output().stdout).remove(0);
            for (field, value) in case["report"].as_object().unwrap() {
                assert_eq!(report[field], *value, "{field} of {}", case["file"]);
            }
            run.code(match report["verdict"].as_str().unwrap() {
                "optimal" | "solved" => 0,
                "unreadable" => 2,
                _ => 1,
            });
        }
    }
}

#[test]
fn every_sample_gets_its_report_however_it_was_saved() {
    check_samples("answers");
}

#[test]
fn every_sample_from_the_wild_gets_its_report_however_it_was_saved() {
    check_samples("answers-in-the-wild");
}

#[cfg(unix)]
#[test]
fn a_folder_gives_a_table_that_lines_up_and_a_gradebook_with_no_formulas() {
    let home = Home::new();
    home.write("class/=1+1.txt", "AC");
    home.write("class/late/汉诺.txt", "BC");
    home.write("class/.hidden", "");
    let table = "File                 Verdict  Moves  Fewest  Remarks
class/=1+1.txt       optimal  1      1
class/late/汉诺.txt  illegal  0      1       Move 1, line 1, \"BC\": Peg B is empty.
Total of 2 files: 1 optimal, 1 illegal
";
    home.hanoi("verify -n 1 class").assert().code(1).stdout(table);
    let csv = home.shell("cd class; hanoi verify -n 1 --csv =1+1.txt late").assert();
    csv.stdout(
        contains("\r\n'=1+1.txt,optimal,1,1,true,0,,,,,,\r\n")
            .and(contains(",empty-peg,1,1,\"Move 1, line 1, \"\"BC\"\":")),
    );
}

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

#[cfg(unix)]
#[test]
fn an_answer_in_the_format_of_the_prompt_is_read_though_the_prompt_is_echoed() {
    let puzzle = "--start ABCA --goal B --rules cyclic";
    let reply = format!(
        "hanoi show {puzzle} --format prompt; echo '<answer>'; \
         hanoi solve {puzzle} --template 'Move disk {{disk}} from {{from}} to {{to}}'; echo '</answer>'"
    );
    Home::new().shell(&format!("({reply}) | hanoi verify {puzzle}")).assert().success();
}

#[cfg(unix)]
#[test]
fn the_games_own_listing_is_optimal() {
    let run = Home::new().shell("echo 3 | hanoi 5 | hanoi verify -n 5").assert();
    run.success().stdout(contains("optimal: 31 moves"));
}

#[cfg(unix)]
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
    let rows = is_match(r"\nright +optimal .*\nmissing +unreadable .*\nwrong +illegal .*\nTotal");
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

#[cfg(unix)]
#[test]
fn endless_rubbish_is_refused() {
    for source in ["cat /dev/zero", "yes [", "yes x | tr -d '\\n'", "yes hello"] {
        let run = Home::new().shell(&format!("{source} | hanoi verify")).assert();
        run.code(2).stdout(contains("unreadable").and(contains("\0").not()));
    }
}

#[test]
fn explain_points_at_the_faulty_move_of_a_long_line() {
    let moves = "AB BA ".repeat(40);
    let text = format!("<think>AC</think>Title\n\n{moves}CA {moves}\n");
    let run = Home::new().hanoi("verify --explain").write_stdin(text.clone()).assert().code(1);
    let shown = "\
1  a thought       <think>AC</think>Title
2
3  moves 1 to 161  ...BA AB BA AB BA AB BA AB BA AB BA CA AB BA AB BA AB BA AB BA AB BA AB...
                                                       ^^

illegal: 80 legal moves";
    run.stdout(predicate::str::starts_with(shown));

    let run = Home::new().hanoi("verify --explain --json").write_stdin(text).assert();
    let pieces = &json_lines(&run.get_output().stdout)[0]["explanation"][2]["pieces"];
    let fault =
        json!({"text": "CA", "read_as": "move", "number": 81, "move": "C->A", "is_fault": true});
    assert_eq!(pieces[160], fault);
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
fn a_word_processors_file_is_refused_by_name() {
    for (bytes, name) in [
        (&b"{\\rtf1 AC}"[..], "rich text"),
        (b"PK\x03\x04\x14\0\0word/document.xml", "a Word file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "older Word"),
    ] {
        let run = Home::new().hanoi("verify -n 1").write_stdin(bytes).assert().code(2);
        run.stdout(contains(name).and(contains("Save it as plain text")));
    }
}

#[cfg(unix)]
#[test]
fn every_link_in_a_folder_is_read_or_gets_a_row() {
    let home = Home::new();
    home.write("class/Zoë.txt", "AC");
    home.write("elsewhere/late.txt", "AC");
    let links = "cd class; ln -s ../elsewhere linked; ln -s gone broken; ln -s gone .hidden; ln -s . loop; mkfifo pipe";
    home.shell(links).assert().success();
    let run = home.hanoi("verify -n 1 --csv --excel class").assert().code(2);
    let csv = String::from_utf8(run.get_output().stdout.clone()).unwrap();
    let rows = csv.lines().map(|row| row.split(',').take(2).collect::<Vec<_>>().join(" "));
    let expected = [
        "\u{feff}file verdict",
        "class/broken unreadable",
        "class/linked/late.txt optimal",
        "class/loop unreadable",
        "class/pipe unreadable",
        "class/Zoë.txt optimal",
    ];
    assert_eq!(rows.collect::<Vec<_>>(), expected);
}

#[test]
fn the_games_screen_is_read_as_the_game_stands() {
    let home = Home::new();
    for (typed, expected) in [
        ("1\nBC\nAB\nAB\nwhy\n2\nhelp\n1\n\nAC\n5\nBC\nreview\n", "optimal: 3 moves"),
        ("AB AB AC\n3\n", "optimal: 3 moves"),
        ("AC CB\nundo\nrestart\nAB AC BA\nundo\nBC\n", "optimal: 3 moves"),
        ("AC CB\nAC BC\n", "solved: 4 moves"),
        ("AB\nwhy\nBB\n", "unfinished: 1 legal move"),
        ("AB\nundo\nredo\nAC BC\n", "unreadable"),
    ] {
        let screen = home.output("2", typed);
        home.hanoi("verify -n 2")
            .write_stdin(screen)
            .assert()
            .stdout(predicates::str::starts_with(expected));
    }
    let forged = home
        .output("2", "AC CB AC BC\n")
        .replace("AC CB AC BC", "AB AC BC")
        .replace("4 moves made", "3 moves made");
    home.hanoi("verify -n 2").write_stdin(forged.replace("> AB", "> AC")).assert().code(1);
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

#[test]
fn a_typed_answer_is_read_alone_and_in_a_class() {
    let home = Home::new();
    let page =
        "<html><body><div><p>A-&gt;B</p><p>A-&gt;C</p><p>B-&gt;C</p>MORE</div></body></html>";
    home.write("class/ann_1_text.html", page.replace("MORE", ""));
    home.write("class/bo_2_text.html", page.replace("MORE", "<p>C-&gt;A&nbsp;</p>"));
    home.write("class/cy_3_text.html", "<p><img src=photo.png></p>");
    home.hanoi("verify -n 2 class/ann_1_text.html").assert().success();
    let rows = json_lines(&home.hanoi("verify -n 2 --each class --json").output().unwrap().stdout);
    assert_eq!(rows.iter().map(|row| row["score"].clone()).collect::<Value>(), json!([1, 0, null]));
}
