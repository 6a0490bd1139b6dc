//! `count`, `solve`, `show` and `scramble`. The solvers themselves are tested in the engine.

use predicates::str::contains;
use serde_json::json;

use crate::support::{Home, json_lines};

fn output(arguments: &str) -> String {
    Home::new().output(arguments, "")
}

#[test]
fn the_largest_puzzles_are_exact_to_their_last_move() {
    let last = (1_u128 << 100) - 1;
    assert_eq!(output("count 100"), "1267650600228229401496703205375\n");
    assert_eq!(output("count 64 --rules adjacent"), format!("{}\n", 3_u128.pow(64) - 1));
    assert_eq!(output(&format!("solve 100 --skip {}", last - 1)), "B->C\n");
    assert_eq!(output(&format!("solve 100 --skip {last}")), "");
    assert_eq!(output(&format!("solve 3 --skip {} --format json", u128::MAX)), "[]\n");
    let end = output(&format!("show 100 --after {last} --format letters"));
    assert_eq!(end, "C".repeat(100) + "\n");
}

#[test]
fn a_start_at_the_goal_takes_no_moves() {
    for pegs in [3, 4, 9] {
        let puzzle = format!("--pegs {pegs} --start abc --goal ABC");
        assert_eq!(output(&format!("count {puzzle} --json")), "{\"moves\": 0, \"proven\": true}\n");
        assert_eq!(output(&format!("solve {puzzle}")), "");
        assert_eq!(output(&format!("solve {puzzle} --format pairs")), "0\n");
    }
}

#[test]
fn a_wrong_puzzle_is_refused_by_every_command_with_its_cause() {
    let cases = [
        ("-n 0", "1 to 100"),
        ("-n 101", "1 to 100"),
        ("-n 65 --rules cyclic", "1 to 64"),
        ("-p 10", "3 to 9"),
        ("-n 4 --goal ACC", "the goal has 3"),
        ("-p 3 --goal D", "uses peg D"),
        ("--goal [[3],[],[1]]", "disk 2 is missing"),
        ("--goal [[2,1],[],[1]]", "disk 1 appears twice"),
        ("--goal [[1,2],[],[]]", "disk 2 is on the smaller disk 1"),
    ];
    let home = Home::new();
    for command in ["", "count", "solve", "show", "scramble", "verify"] {
        for (options, cause) in cases {
            let run = home.hanoi(&format!("{command} {options}")).assert();
            run.code(2).stdout("").stderr(contains(cause));
        }
    }
}

#[test]
fn json_is_a_flag_as_in_the_other_commands() {
    assert_eq!(output("solve 1 --json"), "[[1, 0, 2]]\n");
}

#[test]
fn a_mistyped_command_is_named() {
    for arguments in ["slove", "slove 3", "slove 3 --format tree"] {
        Home::new().hanoi(arguments).assert().code(2).stderr(contains("'slove'"));
    }
}

#[cfg(unix)]
#[test]
fn what_is_not_proven_says_so() {
    let (home, puzzle) = (Home::new(), format!("--start {}", "ABCD".repeat(10)));
    let count = home.hanoi(&format!("count {puzzle} --json")).assert().success();
    let count = json_lines(&count.stderr(contains("best known")).get_output().stdout).remove(0);
    assert_eq!(count["proven"], false);
    let script = format!("hanoi solve {puzzle} | hanoi verify {puzzle} --json");
    let run = home.shell(&script).assert().success().stderr(contains("best known"));
    let report = json_lines(&run.get_output().stdout).remove(0);
    assert_eq!((&report["verdict"], &report["moves"]), (&json!("solved"), &count["moves"]));
    home.hanoi("count 30 -p 4 --rules cyclic").assert().code(2).stderr(contains("too many"));
}

#[test]
fn a_searched_solution_says_that_its_tree_is_flat() {
    let run = Home::new().hanoi("solve --start ABCD --goal DCBA --format tree").assert();
    run.success().stderr(contains("no recursive structure"));
}

#[test]
fn scrambles_are_as_far_as_they_say() {
    for options in ["6", "6 --moves 17", "5 -p 4 --moves 9", "4 --rules cyclic --goal ABCA"] {
        let lines = output(&format!("scramble {options} --count 4 --seed 5 --json"));
        for line in json_lines(lines.as_bytes()) {
            let named = ["disks", "pegs", "rules", "start", "goal"];
            let puzzle = named.map(|name| format!("--{name} {}", line[name])).join(" ");
            assert_eq!(output(&format!("count {puzzle}")), format!("{}\n", line["fewest"]));
        }
    }
    let too_far = Home::new().hanoi("scramble 3 --moves 8").assert();
    too_far.code(2).stderr(contains("the largest possible is 7"));
}

#[cfg(unix)]
#[test]
fn a_long_search_shows_progress_and_stops_on_ctrl_c() {
    let home = Home::new();
    let mut search = home.terminal("hanoi count 15 -p 4 --rules adjacent", "Searching: ");
    assert!(!search.press("\x03").end_restored().success());
}

#[cfg(target_os = "linux")]
#[cfg(unix)]
#[test]
fn every_search_keeps_to_what_the_machine_allows() {
    let home = Home::new();
    let seeded = "hanoi scramble 13 -p 4 --moves 70 --seed 1";
    let run = home.shell(&format!("ulimit -v 90000; {seeded}")).output().unwrap();
    assert!(
        run.stdout == b"CDCDABBBCCBBD\n" || run.status.code() == Some(2) && run.stdout.is_empty(),
        "{run:?}"
    );
    let game = home
        .shell("ulimit -v 150000; hanoi 16 --pegs 4 --scramble 100 </dev/null")
        .output()
        .unwrap();
    assert!(matches!(game.status.code(), Some(0 | 2)), "{game:?}");
}
