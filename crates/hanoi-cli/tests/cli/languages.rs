//! Classes in five languages, with no command, from the download to the files to upload.

use std::fs;

use predicates::str::contains;

use crate::classes::zipped;
use crate::support::Home;

/// In each, `BACK` stands for the pegs of the second call.
const PROGRAMS: [(&str, &[u8]); 5] = [
    ("hw.py", b"def h(n, a, b, c):\n    if n: h(n - 1, a, c, b); print(a, '->', b); h(n - 1, BACK)\nh(int(input()), 'A', 'C', 'B')"),
    ("hw.js", b"const h = (n, a, b, c) => { if (n) { h(n - 1, a, c, b); console.log(a, '->', b); h(n - 1, BACK); } };
        h(Number(require('fs').readFileSync(0, 'utf8')), 'A', 'C', 'B');"),
    ("hw.c", b"#include <stdio.h>
        void h(int n, char a, char b, char c) { if (n) { h(n - 1, a, c, b); printf(\"%c -> %c\\n\", a, b); h(n - 1, BACK); } }
        int main(void) { int n; scanf(\"%d\", &n); h(n, 'A', 'C', 'B'); }"),
    ("hw.cpp", b"#include <cstdio>
        void h(int n, char a, char b, char c) { if (n) { h(n - 1, a, c, b); std::printf(\"%c -> %c\\n\", a, b); h(n - 1, BACK); } }
        int main() { int n; std::scanf(\"%d\", &n); h(n, 'A', 'C', 'B'); }"),
    ("hw.java", b"package cs.one; // T\xfcrme
        public class Towers {
        static void h(int n, char a, char b, char c) { if (n > 0) { h(n - 1, a, c, b); System.out.println(a + \" -> \" + b); h(n - 1, BACK); } }
        public static void main(String[] x) { h(new java.util.Scanner(System.in).nextInt(), 'A', 'C', 'B'); } }"),
];

fn program(student: usize) -> (&'static str, Vec<u8>) {
    let (name, source) = PROGRAMS[student % 5];
    let at = source.windows(4).position(|word| word == b"BACK").unwrap();
    let pegs = if student < 20 { b"c, b, a" } else { b"b, c, a" };
    (name, [&source[..at], pegs, &source[at + 4..]].concat())
}

/// Marks 25 students twice, and returns the file of marks and the names in the zip of feedback.
fn mark(path: fn(usize, &str) -> String, gradebook: String) -> (String, Vec<String>) {
    let home = Home::new();
    let entries: Vec<_> =
        (0..25).map(|at| (path(at + 100, program(at).0), program(at).1)).collect();
    let entries: Vec<_> = entries.iter().map(|(path, bytes)| (&path[..], &bytes[..])).collect();
    home.write("all.zip", zipped(&entries));
    home.write("grades.csv", gradebook);
    home.write("towers.toml", "disks = \"1-4\"\n[student.124]\nscore = 3");
    let run = || {
        let mut command =
            home.hanoi("grade --each all.zip --exercise towers.toml --gradebook grades.csv --feedback back.zip");
        let run = command.env("PATH", std::env::var_os("PATH").unwrap()).assert().code(1);
        (run.get_output().stdout.clone(), fs::read(home.path("back.zip")).unwrap())
    };
    let (marks, feedback) = run();
    assert_eq!(run(), (marks.clone(), feedback.clone()));
    let zip = hanoi_class::Archive::open(std::io::Cursor::new(feedback)).unwrap();
    (String::from_utf8(marks).unwrap(), zip.paths)
}

fn column(csv: &str, index: usize) -> String {
    csv.lines().skip(1).map(|row| row.split(',').nth(index).unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "needs Python, Node.js, gcc, g++ and Java"]
fn a_class_in_five_languages_goes_back_to_canvas_and_to_moodle() {
    let expected = "10 ".repeat(20) + "2.5 2.5 2.5 2.5 7.5";
    let rows = |row: fn(usize) -> String| (100..125).map(row).collect::<String>();

    let students = rows(|id| format!("S{id},{id},A,\n"));
    let gradebook = format!("Student,ID,Section,Towers (5)\n Points Possible,,,10.00\n{students}");
    let (marks, feedback) = mark(|id, name| format!("s{id}_{id}_9{id}_{name}"), gradebook);
    assert_eq!(column(&marks, 3), expected);
    assert_eq!((feedback.len(), &feedback[0][..]), (25, "s100_100_9100_hw.py"));

    let students = rows(|id| format!("Participant {id},S{id},,10.00,\n"));
    let worksheet =
        format!("Identifier,Full name,Grade,Maximum Grade,Feedback comments\n{students}");
    let (marks, feedback) =
        mark(|id, name| format!("S{id}_{id}_assignsubmission_file/{name}"), worksheet);
    assert_eq!(column(&marks, 2), expected);
    assert_eq!(
        (feedback.len(), &feedback[0][..]),
        (25, "S100_100_assignsubmission_file/feedback.txt")
    );
}

#[test]
#[ignore = "needs Python, Node.js, gcc, g++ and Java"]
fn one_program_is_checked_by_its_name_and_leaves_nothing_behind() {
    for student in 0..5 {
        let home = Home::new();
        let (name, source) = program(student);
        home.write(format!("lab/{name}"), source);
        home.write(format!("lab/draft-{name}"), "not a program");
        let mut command = home.hanoi(&format!("grade lab/{name} -n 1-3"));
        command
            .env("PATH", std::env::var_os("PATH").unwrap())
            .assert()
            .stdout(contains("passed: 3 of 3"));
        assert_eq!(fs::read_dir(home.path("lab")).unwrap().count(), 2);
    }
}
