//! `--each`, with shell scripts for programs.

use std::fs;
use std::io::Write;

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

use crate::grading::{RIGHT, WRONG, wait_until};
use crate::support::{Home, json_lines};

/// Some fields of each row, with spaces between them.
pub(crate) fn rows(output: &[u8], fields: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
    let row =
        |row: Value| fields.split(' ').map(|field| text(&row[field])).collect::<Vec<_>>().join(" ");
    json_lines(output).into_iter().map(row).collect()
}

pub(crate) fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_download_gives_one_row_and_one_feedback_to_each_student() {
    let home = Home::new();
    let inner = zipped(&[("lab/My Towers.SH", RIGHT.as_bytes()), ("lab/test_towers.sh", b"false")]);
    let download = zipped(&[
        ("ann_LATE_1_10_main-1.sh", b". ./part.txt"),
        ("ann_LATE_1_11_part.txt", RIGHT.as_bytes()),
        ("bo_2_12_lab.zip", &inner),
        ("cy_3_13_a.sh", WRONG.as_bytes()),
        ("di_4_14_a.sh", b"1"),
        ("di_4_15_b.sh", b"2"),
        ("ed_5_16_essay.pdf", b""),
        ("flo_6_17_lab.zip", &zipped(&[("../escaped.sh", b"")])),
        ("__MACOSX/._x", b""),
    ]);
    home.write("all.zip", download);
    let command = "grade -n 1-3 --each all.zip --main '*.sh' --feedback out";
    let run = home.hanoi(&format!("{command} --json -- sh {{file}}")).assert().code(1);
    let expected = [
        "ann true 3 passed",
        "bo false 3 passed",
        "cy false 1 illegal",
        "di false null not-run",
        "ed false null not-run",
        "flo false null not-run",
    ];
    assert_eq!(rows(&run.get_output().stdout, "student late score result"), expected);
    let feedback = |name: &str| fs::read_to_string(home.path(&format!("out/{name}.txt"))).unwrap();
    for (name, words) in [
        ("cy", "second recursive call"),
        ("di", "a.sh, b.sh"),
        ("ed", "essay.pdf"),
        ("flo", "leads out"),
    ] {
        assert!(feedback(name).contains(words), "{name}");
    }
    home.hanoi(&format!("{command} --csv -- sh {{file}}")).assert().stdout(contains(
        "all.zip/ann_LATE_1_10_main-1.sh,true,3,3,,passed,,,ann,true,1,judge,3,,\r\n",
    ));
}

#[test]
fn each_program_has_a_folder_of_its_own_and_none_of_the_teachers_secrets() {
    let home = Home::new();
    let program = "[ -z \"$SECRET\" ] && [ $WANTED = 1 ] && . ./given > moves.txt && sleep 0.02 && cat moves.txt";
    (1..=10).for_each(|number| home.write(format!("class/s{number}/a;b $(c).sh"), program));
    home.write("class/s1/given", "false");
    home.write("given", RIGHT);
    home.write("moves.txt", "mine");
    let options =
        "-n 1-3 --each class --jobs 5 --with given --env WANTED --feedback class/out --json";
    for _ in 0..2 {
        let mut command =
            home.hanoi(&format!("grade {options} --build 'cp {{file}} built' -- sh built"));
        let run = command.env("SECRET", "1").env("WANTED", "1").assert().success();
        let names: Vec<_> = (1..=10).map(|number| format!("s{number}")).collect();
        assert_eq!(rows(&run.get_output().stdout, "student"), names);
    }
    assert_eq!(fs::read_to_string(home.path("moves.txt")).unwrap(), "mine");
}

#[test]
fn every_student_has_a_row_whatever_happens() {
    let home = Home::new();
    home.write("class/a.sh", format!("#!/bin/sh\n{RIGHT}"));
    home.write("class/b.sh", "#!/no/such/shell");
    home.write("class/c/.git/HEAD", "");
    home.shell("ln -s gone class/d; mkfifo class/e").assert().success();
    let run = home.hanoi("grade -n 1 --each class --json -- {file}").assert().code(1);
    let expected = ["a passed", "b not-run", "c not-run", "d not-run", "e not-run"];
    assert_eq!(rows(&run.get_output().stdout, "student result"), expected);
    let run = home.hanoi("grade --each class -- no-such-program {file}").assert().code(2);
    run.stderr(contains("start no-such-program")).stdout(contains("Total of 5"));
    let run = home
        .hanoi("grade --each class/a.sh --build 'echo error: no >&2; false' --csv -- x")
        .assert();
    run.code(1).stdout(contains("build-failed").and(contains("error: no")));
}

#[test]
fn a_signal_loses_no_finished_row() {
    let home = Home::new();
    home.write("class/a.sh", RIGHT);
    home.write("class/b.sh", "touch \"$HOME/started\"; sleep 60");
    let mut grading = home.terminal(
        "hanoi grade --each class --unconfined --jobs 1 --timeout 60 --csv -- sh {file}",
        "",
    );
    wait_until(|| home.path("started").exists());
    grading.press("\x03").see("class/a.sh,true,8,8").see("1 of 2 students have no row");
    assert_eq!(grading.end().exit_code(), 130);
}

#[test]
fn verify_takes_each_students_one_list_for_its_own_puzzle() {
    let home = Home::new();
    home.write("puzzles", "{\"start\": \"B\", \"disks\": 1}\r\n\r\n{\"disks\": 2}\r\n");
    home.write("class/Ann_1_assignsubmission_file/moves.txt", "Puzzle 2\nAB AC BC");
    home.write("class/Ann_1_assignsubmission_file/notes.txt", "It was fun.");
    home.write("class/Bo_2_assignsubmission_file_a.txt", "Puzzle 1: B->C");
    home.write("class/Bo_2_assignsubmission_file_b.txt", "Puzzle 1: B->A");
    home.write("class/cy.txt", "AB AC BC");
    let command = "verify --each class --puzzles puzzles";
    let run = home.hanoi(&format!("{command} --json")).assert().code(2);
    let expected = ["Ann 2 optimal", "Bo null unreadable", "cy null unreadable"];
    assert_eq!(rows(&run.get_output().stdout, "student puzzle verdict"), expected);
    let run = home.hanoi(&format!("{command} --csv --main a.txt")).assert();
    run.stdout(contains("student,late,file,puzzle,verdict").and(contains("_a.txt,1,optimal")));
}

#[test]
fn feedback_replaces_only_what_we_wrote_and_nobody_changed() {
    let home = Home::new();
    let read = |name: &str| fs::read_to_string(home.path(name)).unwrap();
    home.write("c/ann.txt", "AC");
    home.write("c/bo.txt", "AC");
    home.write("c/cy/cy.txt", "AC");
    for place in ["c", "c/cy", "c/../c/"] {
        let run = home.hanoi(&format!("verify -n 1 --each c --feedback {place}")).assert();
        run.code(2).stderr(contains("students' work"));
    }
    home.hanoi("verify -n 1 --each c/ann.txt --feedback c").assert().stderr(contains("is kept"));
    assert_eq!(read("c/ann.txt"), "AC");

    home.hanoi("verify -n 1 --each c --feedback c/out").assert().success();
    home.write("c/out/ann.txt", "See me.");
    let run = home.hanoi("verify -n 2 --each c --feedback c/out").assert();
    run.stderr(contains("ann.txt is not as hanoi wrote it"));
    assert_eq!(read("c/out/ann.txt"), "See me.");
    assert!(read("c/out/bo.txt").starts_with("unfinished"));
    home.hanoi("verify -n 1 --each c").assert().success().stdout(contains("Total of 3"));

    home.write("mine.zip", zipped(&[("a", b"")]));
    home.hanoi("verify --each c --feedback mine.zip")
        .assert()
        .code(2)
        .stderr(contains("not replaced"));
}

#[test]
fn among_several_zips_only_a_services_is_a_class() {
    let home = Home::new();
    home.write("ann.zip", zipped(&[("moves.txt", b"AC"), ("notes.txt", b"Fun.")]));
    home.write("first.zip", zipped(&[("bo_2_10_a.txt", b"AB"), ("प्रिया_3_11_a.txt", b"AC")]));
    home.write("late.zip", zipped(&[("bo_LATE_2_12_a.txt", b"AC")]));
    let command = "verify -n 1 --each ann.zip late.zip first.zip";
    let run = home.hanoi(&format!("{command} --json")).assert().success();
    let expected = ["ann null false 1", "bo 2 true 1", "प्रिया 3 false 1"];
    assert_eq!(rows(&run.get_output().stdout, "student id late score"), expected);
    run.stderr(contains("first.zip is taken for a Canvas download of 2 students"));
    home.hanoi(&format!("{command} --csv")).assert().stdout(contains("\nप्रिया,false,"));
}

#[test]
fn doubt_is_not_zero_and_comes_first() {
    let home = Home::new();
    home.write("class/a-crash.sh", "exit 3");
    home.write("class/b-sorry.sh", "echo Sorry");
    home.write("class/c-nothing/.keep", "");
    home.write("class/d-draws.sh", "read n; seq $n | tr 0-9 '#'");
    home.write("class/e-two/a.sh", "1");
    home.write("class/e-two/b.sh", "2");
    let run = home.hanoi("grade -n 1-3 --each class --json -- sh {file}").assert().code(1);
    let expected = ["0 null", "0 null", "0 null", "null null", "null null"];
    assert_eq!(rows(&run.get_output().stdout, "score diagnosis"), expected);
    run.stderr(contains("main = \"FILE\" or a score under [student.e-two]"));
    let run = home.hanoi("grade -n 1-3 --each class -- sh {file}").assert();
    run.stdout(
        contains("Remarks\nd-draws    ?/3").and(contains("2 undecided, 0 passed, 3 failed")),
    );

    home.write("c/ann.c", "int main() {}");
    let run = home.hanoi("grade --each c --json").env("PATH", "/none").assert().code(2);
    assert_eq!(
        rows(&run.get_output().stdout, "score to_settle"),
        ["null Install gcc and mark again, or give a score."]
    );
}

#[test]
fn answers_to_another_sheet_get_no_mark_until_the_teacher_says_that_it_is_the_right_one() {
    let home = Home::new();
    home.write("sheet.jsonl", "{\"disks\": 1}\n{\"disks\": 2}\n{\"disks\": 3}\n");
    for (student, puzzle) in [("ann", 1), ("bo", 2), ("cy", 2)] {
        home.write(format!("class/{student}.txt"), format!("Puzzle {puzzle}\nB->C\nA->C\n"));
    }
    let command = "verify --each class --puzzles sheet.jsonl --json";
    let doubted = home.hanoi(command).assert().stderr(contains("add --right-sheet"));
    let doubted = doubted.stderr(contains("Several students answer puzzle 2: bo; cy."));
    assert_eq!(rows(&doubted.get_output().stdout, "score"), ["null"; 3]);
    let marked = home.hanoi(&format!("{command} --right-sheet")).assert().code(1);
    assert_eq!(rows(&marked.get_output().stdout, "score"), ["0"; 3]);
}
