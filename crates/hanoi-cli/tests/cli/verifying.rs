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
