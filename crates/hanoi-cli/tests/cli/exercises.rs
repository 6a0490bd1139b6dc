//! `--exercise`, with shell scripts for programs.

use predicates::str::contains;

use crate::classes::rows;
use crate::grading::{RIGHT, WRONG};
use crate::support::Home;

const EXERCISE: &str = r#"
disks = "1-4"
command = "sh {file}"
each = "class"
feedback = "out"
csv = true

[student.names]
names = ["oak", "elm", "ash"]

[student.middle]
goal = "B"

[student.two]
main = "b.sh"

[student.other]
command = "sh -c '. ./$0' {file} {n}"

[student."Bo Ek"]
score = 2.5
comment = "Nearly."
"#;

fn course() -> Home {
    let home = Home::new();
    home.write("course/towers.toml", EXERCISE);
    home.write("course/class/names.sh", format!("{RIGHT} | sed 's/A/oak/;s/B/elm/;s/C/ash/'"));
    home.write("course/class/middle.sh", format!("{RIGHT} --goal B"));
    home.write("course/class/two/a.sh", WRONG);
    home.write("course/class/two/b.sh", RIGHT);
    home.write("course/class/other.rb", "hanoi solve $1");
    home.write("course/class/Bo Ek.sh", WRONG);
    home
}

#[test]
fn decisions_hold_in_every_run_and_the_command_line_wins() {
    let home = course();
    let run = home.hanoi("grade --exercise course/towers.toml").assert().code(1);
    run.stdout(contains(",Bo Ek,false,,teacher,1,Nearly.,\r\n"));
    let run = home.hanoi("grade --exercise course/towers.toml --json -n 1-3").assert().code(1);
    let expected = [
        "Bo Ek 2.5 teacher 1",
        "middle 3 judge 3",
        "names 3 judge 3",
        "other 3 judge 3",
        "two 3 judge 3",
    ];
    assert_eq!(rows(&run.get_output().stdout, "student score marked_by judge_score"), expected);
    let feedback = std::fs::read_to_string(home.path("course/out/Bo Ek.txt")).unwrap();
    assert!(feedback.starts_with("Marked by hand: 2.5 of 3.\nNearly.\n"), "{feedback}");
}

#[test]
fn a_student_checks_one_program_with_the_courses_file() {
    let home = course();
    home.write("mine.sh", RIGHT);
    assert_eq!(
        home.output("grade mine.sh --exercise course/towers.toml", ""),
        "passed: 4 of 4 sizes.\n"
    );
    assert_eq!(
        home.output("grade 2 mine.sh --exercise course/towers.toml", ""),
        "passed: 1 of 1 size.\n"
    );
}

#[test]
fn a_mistake_in_the_file_is_named_before_anyone_is_marked() {
    let home = course();
    for (old, new, message) in [
        ("disks", "discs", "no option discs; the nearest is disks"),
        ("1-4", "4-1", "towers.toml: invalid value '4-1'"),
        ("csv = true", "csv = 1", "csv is true or false"),
        ("csv = true", "csv true", "line 6, \"csv true\""),
        ("score", "scroe", "no setting scroe; the nearest is score"),
        ("2.5", "5", "scores are out of 4"),
        ("2.5", "-1", "0 or more"),
        ("student.middle", "student.midle", "no student is called midle; the nearest is middle"),
        ("student.middle", "student.TWO", "are one student"),
        ("student.middle", "student.mid.dle", "needs quotes"),
        ("goal = \"B\"", "goal = \"E\"\npuzzle = 1", "for the student middle"),
    ] {
        home.write("course/towers.toml", EXERCISE.replace(old, new));
        let run = home.hanoi("grade --exercise course/towers.toml").assert();
        run.code(2).stdout("").stderr(contains(message));
    }
}

#[test]
fn answers_go_back_to_the_gradebook_with_a_mark_for_work_on_paper() {
    let home = Home::new();
    home.write("class/leeann_1_10_a.txt", "AC");
    home.write("class/ekbo_2_11_a.txt", "AB");
    home.write("class/cy_3_12_a.txt", "I drew it.");
    home.write("e.toml", "disks = 1\n[student.\"Di Ng\"]\nscore = 0.5");
    let students = "\"Lee, Ann\",1,A,\n\"Ek, Bo\",2,A,\nCy,3,A,7\n\"Ng, Di\",4,A,\n";
    home.write(
        "g.csv",
        format!("Student,ID,Section,Towers (5)\n  Points Possible,,,10.00\n{students}"),
    );
    let run =
        home.hanoi("verify --each class --exercise e.toml --gradebook g.csv").assert().code(2);
    let marks = "Student,ID,Section,Towers (5)\r\n\"Lee, Ann\",1,A,10\r\n\"Ek, Bo\",2,A,0\r\n\"Ng, Di\",4,A,5\r\n";
    run.stdout(marks).stderr(contains("undecided, and left as they are: Cy"));
}
