//! `hanoi grade`, with shell scripts for programs.

use std::fs;

use predicates::str::{contains, starts_with};
use serde_json::{Value, json};

use crate::support::{Home, PATIENCE, json_lines};

pub(crate) const RIGHT: &str = "read n; hanoi solve $n";
/// Its second call goes from the target to the spare.
pub(crate) const WRONG: &str = "
tower() (
  [ $1 = 0 ] && exit
  tower $(($1 - 1)) $2 $4 $3; echo \"Move disk $1 from $2 to $3\"; tower $(($1 - 1)) $3 $4 $2
)
read n; tower $n A C B";

fn graded(script: &str, options: &str) -> Value {
    let home = Home::new();
    home.write("program", script);
    let run = home.hanoi(&format!("grade --json {options} -- sh program")).assert().stderr("");
    let marks = json_lines(&run.get_output().stdout).remove(0);
    run.code(if marks["passed"] == true { 0 } else { 1 });
    marks
}

fn each_run(marks: &Value, field: &str) -> Value {
    marks["runs"].as_array().unwrap().iter().map(|run| run[field].clone()).collect()
}

pub(crate) fn wait_until(is_so: impl Fn() -> bool) {
    let began = std::time::Instant::now();
    while !is_so() {
        assert!(began.elapsed() < PATIENCE);
        std::thread::sleep(PATIENCE / 2000);
    }
}

/// Whether a child still has this pipe open. Opening it without one fails at once.
fn has_reader(home: &Home, pipe: &str) -> bool {
    let script = format!("dd if=/dev/null of={pipe} oflag=nonblock 2>/dev/null");
    home.shell(&script).ok().is_ok()
}

#[test]
fn the_size_goes_on_standard_input_or_into_the_command() {
    let marks = graded(RIGHT, "");
    assert_eq!((&marks["score"], &marks["max_score"]), (&json!(8), &json!(8)));
    let run = Home::new()
        .hanoi("grade -n 5,2-3 --goal B -p 4 -- hanoi solve -n{n} --goal B -p 4")
        .assert();
    run.success().stdout("passed: 3 of 3 sizes.\n");
}

#[test]
fn a_prompt_before_the_first_move_is_ordinary() {
    for prompt in
        ["How many disks? ", "Disks: ", "n = ", "n: ", "Anzahl der Scheiben: ", "> ", "Enter n>"]
    {
        for format in
            ["", "--format pairs --labels 1", "--template 'Move disk {disk} from {from} to {to}'"]
        {
            let marks = graded(&format!("printf '{prompt}'; {RIGHT} {format}"), "-n 1-3");
            assert_eq!(marks["score"], 3, "{prompt} {format}: {marks}");
        }
    }
}

#[test]
fn feedback_leads_with_the_smallest_failure_and_the_diagnosis() {
    assert_eq!(graded(WRONG, "-n 1-4")["diagnosis"]["statements"], json!(["second-call"]));
    let home = Home::new();
    home.write("program", WRONG);
    let feedback =
        "failed: 1 of 4 sizes passed. The smallest that fails is 2 disks.\nThe moves look as if";
    home.hanoi("grade -n 1-4 -- sh program").assert().code(1).stdout(starts_with(feedback));

    let run = home.hanoi("grade -n 1-2 --gradescope -- sh program").assert().code(1);
    let tests = &json_lines(&run.get_output().stdout)[0]["tests"];
    assert_eq!(
        json!([tests[0]["score"], tests[1]["name"], tests[1]["score"], tests[1]["max_score"]]),
        json!([1, "2 disks", 0, 1])
    );
    assert!(tests[1]["output"].as_str().unwrap().contains("second recursive call"));
}

#[test]
fn a_student_is_never_told_to_change_the_puzzle() {
    for script in ["read n; hanoi solve $n --goal B", "read n; hanoi solve $((n + 1))"] {
        let marks = graded(script, "-n 2-4").to_string();
        assert!(!marks.contains("--goal") && !marks.contains("--disks"), "{marks}");
    }
}

#[test]
fn each_bad_end_fails_under_its_own_name() {
    let script = "read n; hanoi solve $n
        case $n in 2) seq 30 >&2; exit 3;; 3) kill -SEGV $$;; 4) sleep 60;; 5) yes A C;;
        6) tail /dev/zero;; esac";
    let marks = graded(script, "-n 1-6 --timeout 2 --max-memory 50MB");
    assert_eq!(
        each_run(&marks, "ended"),
        json!(["ok", "crash", "crash", "timeout", "flood", "memory"])
    );
    assert_eq!(each_run(&marks, "passed"), json!([true, false, false, false, false, false]));
    assert_eq!(
        marks["runs"][1]["stderr"],
        "1\n2\n3\n4\n5\n...\n21\n22\n23\n24\n25\n26\n27\n28\n29\n30"
    );
    assert_eq!(marks["runs"][2]["trouble"], "The program ended with the signal SIGSEGV.");
}

#[test]
fn moves_on_standard_error_leave_the_mark_open() {
    let marks = graded(&format!("{RIGHT} >&2"), "-n 1-3");
    assert!(marks["score"].is_null() && marks["notes"][0].to_string().contains("standard error"));
    assert!(graded(&format!("{RIGHT} >&2"), "-n 3")["score"].is_null());
    assert_eq!(graded("echo A warning >&2", "-n 1-3")["score"], 0);
    assert_eq!(graded("true", "-n 3")["score"], 0);
}

#[test]
fn a_program_that_ignores_the_size_is_told_so_and_gets_no_diagnosis() {
    let marks = graded("hanoi solve 3", "-n 1-4");
    assert!(marks["notes"][0].as_str().unwrap().contains("is right for 3 disks, but it ignores"));
    assert_eq!((&marks["score"], &marks["diagnosis"]), (&json!(1), &Value::Null));
    let marks = graded(&WRONG.replace("read n", "n=3"), "-n 1-4");
    assert!(
        marks["diagnosis"].is_null() && marks["notes"][0].as_str().unwrap().contains("ignores")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn children_are_stopped_at_the_end_at_a_timeout_and_at_ctrl_c() {
    let home = Home::new();
    home.shell("mkfifo pipe").assert().success();
    let child = "exec 3<>pipe; sleep 60 & setsid sleep 60 & exec 3>&-; touch started";
    for (rest, status) in [("echo AC", 0), ("sleep 60", 1)] {
        home.write("program", format!("{child}; {rest}"));
        home.hanoi("grade -n 1 --timeout 1 -- sh program").assert().code(status);
        assert!(!has_reader(&home, "pipe"));
    }
    fs::remove_file(home.path("started")).unwrap();
    let mut grading = home.terminal("hanoi grade --timeout 60 -- sh program", "");
    wait_until(|| home.path("started").exists());
    assert!(has_reader(&home, "pipe"));
    assert_eq!(grading.see("0 of 8 sizes").press("\x03").end().exit_code(), 130);
    wait_until(|| !has_reader(&home, "pipe"));
}

#[test]
fn the_exercise_is_marked_as_it_is_set() {
    for (script, options, result) in [
        ("read n a b c; [ $c = C ] && hanoi solve $n", r"--input '{n} A B C\n'", "passed"),
        ("read n; hanoi count $n", "--expect count -n 1,64,100", "passed"),
        ("read n; echo $((n * n))", "--expect count", "wrong-count"),
        ("read n; hanoi solve $n --format pairs", "--expect moves,count", "passed"),
        (
            "read n; echo $((n + 9)); hanoi solve $n --template '{from} {to}'",
            "--expect moves,count",
            "wrong-count",
        ),
        (RIGHT, "--expect moves,count", "no-count"),
        (
            "printf 'Anzahl? '; read n; hanoi solve $n --template '{from} nach {to}'",
            "-n 1",
            "passed",
        ),
        ("read n; hanoi solve $n --goal $([ $n = 2 ] && echo C || echo B)", "--goal any", "passed"),
        ("read n; hanoi solve $n --goal B", "", "unfinished"),
        ("read n; hanoi solve $n; exit 9", "--ignore-status", "passed"),
        ("read n; hanoi solve $n; exit 9", "3", "crash"),
        ("sh built", "--build 'echo \"read n; hanoi solve \\$n\" > built'", "passed"),
        (RIGHT, "--build 'echo oops; false'", "build-failed"),
    ] {
        assert_eq!(graded(script, options)["result"], result, "{script} {options}");
    }
}

#[test]
fn a_bad_end_is_told_with_its_likely_cause() {
    for (script, cause) in [
        ("echo AC; printf '\\033[31mEOFError' >&2; exit 1", "--input, or use --ignore-status"),
        ("yes 'Again? '", "seems to want more input"),
        ("echo RecursionError >&2; exit 1", "never reaches a base case"),
        ("true", "prints nothing"),
    ] {
        let marks = graded(script, "-n 1");
        assert!(marks["notes"][0].as_str().unwrap().contains(cause), "{marks}");
        assert!(!marks.to_string().contains("[31m"));
    }
}

#[test]
fn a_run_that_times_out_is_tried_once_more() {
    let script = "[ -e tried ] || { touch tried; sleep 60; }; echo AC";
    assert_eq!(graded(script, "-n 1 --timeout 1")["passed"], true);
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_that_is_ignored_stays_ignored() {
    let home = Home::new();
    home.write("program", "kill -HUP $PPID; sleep 0.1; echo AC");
    home.shell("nohup hanoi grade -n 1 -- sh program").assert().success();
}

#[test]
fn what_cannot_be_run_is_trouble() {
    let home = Home::new();
    home.write("class/a.py", "def hanoi(n):\n    pass\n");
    for (arguments, cause) in [
        ("grade -- no-such-program", "cannot start no-such-program"),
        ("grade --each class -- sh class/a.py {file}", "--with"),
        ("grade --expect sums -- sh", "moves,count"),
        ("grade --env A=1 -- sh", "only the name"),
        ("verify --goal any", "only grade"),
        ("grade --each class -- sh", "{file}"),
        ("grade --each klass -- sh {file}", "no file or folder klass"),
        ("grade -- sh {file}", "--each"),
        ("grade -n 8-1 -- sh", "smaller number first"),
        ("grade -n 1-30 -- sh", "22 disks take"),
        ("grade -- class/a.py", "python3 class/a.py"),
        ("grade --jobs 0 --each class -- sh {file}", "above 0"),
        ("grade --timeout 0 -- sh", "above 0"),
    ] {
        home.hanoi(arguments).assert().code(2).stdout("").stderr(contains(cause));
    }
    home.hanoi("verify class/a.py").assert().code(2).stdout(contains("hanoi grade"));
}

#[test]
fn gradescope_gets_its_results_even_if_the_program_cannot_start() {
    let run = Home::new().hanoi("grade -n 1-3 --gradescope -- ./gone").assert().code(2);
    let test = &json_lines(&run.get_output().stdout)[0]["tests"][0];
    assert_eq!(json!([test["score"], test["max_score"]]), json!([0, 3]));
    assert!(test["output"].as_str().unwrap().contains("start ./gone"));
    for arguments in [
        "-n 30 -- sh",
        "--no-such-flag -- sh",
        "--build false -- sh",
        "-- sh -c 'kill $PPID; sleep 9'",
    ] {
        let run = Home::new().hanoi(&format!("grade --gradescope {arguments}")).assert().failure();
        assert_eq!(json_lines(&run.get_output().stdout)[0]["tests"][0]["score"], 0, "{arguments}");
    }
}

#[test]
fn a_failure_with_no_faulty_move_is_still_explained() {
    let home = Home::new();
    home.hanoi("grade -n 2 -- echo Hello")
        .assert()
        .code(1)
        .stdout(contains("Its output begins:\n    Hello\n"));
    home.write("class/short.sh", "echo AB");
    home.hanoi("grade -n 2 --csv --each class -- sh {file}")
        .assert()
        .code(1)
        .stdout(contains("unfinished,,1 legal move; the fewest possible is 3.,short,false"));
}
