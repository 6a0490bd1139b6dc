//! Naming the mistake in a recursion. `data/wrong-programs.jsonl` has what learners' public
//! programs print, and its mistakes are model-labelled.

use fastrand::Rng;
use hanoi_engine::{Move, Peg, Puzzle, Rules};
use hanoi_judge::{Diagnosis, Expect, Report};
use serde_json::Value;

use crate::programs::judge_runs;
use crate::{solve, tower, verify};

/// The faulty statements of each program, in the order of the file.
const STATEMENTS: [&str; 13] = [
    // Its two calls are at fault, but a move with fixed pegs is simpler and prints the same.
    "move",
    "first-call",
    "first-call second-call",
    "first-call second-call",
    "move",
    "move",
    "second-call",
    "second-call",
    "second-call",
    "first-call move",
    "parameter-order",
    "parameter-order",
    "top-call",
];

fn statements(diagnosis: Option<&Diagnosis>) -> Option<String> {
    Some(diagnosis?.statements.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
}

/// `moves` are like `AC` or `1AC`. The wording has `#`, `<` and `>` for the disk and the pegs.
fn printed(wording: &str, moves: &str) -> String {
    let line = |written: &str| {
        let (disk, pegs) = written.split_at(written.len() - 2);
        wording.replace('#', disk).replace('<', &pegs[..1]).replace('>', &pegs[1..]) + "\n"
    };
    moves.split_whitespace().map(line).collect()
}

fn report(disks: usize, moves: &str) -> Report {
    verify(&tower(disks), printed("Move disk # from < to >", moves))
}

/// The reports on what a program prints for one disk, for two, and so on.
fn program(outputs: &[String]) -> Vec<Report> {
    let runs = judge_runs(outputs, Expect::Moves).runs;
    runs.into_iter().filter_map(|run| run.report).collect()
}

#[test]
fn each_learners_mistake_is_named_from_one_run_and_from_all() {
    let programs: Vec<_> = include_str!("../data/wrong-programs.jsonl").lines().collect();
    assert_eq!(programs.len(), STATEMENTS.len());
    for (line, expected) in programs.into_iter().zip(STATEMENTS) {
        let fields: Value = line.parse().unwrap();
        let moves = |disks: usize| fields["runs"][disks.to_string()].as_str().unwrap();
        let mut reports: Vec<_> = (3..=5).map(|disks| report(disks, moves(disks))).collect();
        let outputs: Vec<_> =
            (1..=5).map(|disks| printed("Move disk # from < to >", moves(disks))).collect();
        reports.push(program(&outputs).remove(1));
        for report in reports {
            assert_eq!(statements(report.diagnosis.as_ref()).as_deref(), Some(expected), "{line}");
        }
    }
}

#[test]
fn a_program_is_read_at_every_size_whatever_its_prompt_and_its_language() {
    let right = ["1AC", "1AB 2AC 1BC", "1AC 2AB 1CB 3AC 1BA 2BC 1AC"];
    let wrong = ["1AC", "1AC 2AC 1BC", "1AC 2AC 1BC 3AC 1BC 2BC 1AC"];
    for prompt in [
        "",
        "Disks: ",
        "Enter the no. of disks:",
        "¿Cuántos discos? ",
        "枚数：",
        "Hanoi\n=====\nn = ",
    ] {
        for wording in [
            "Mover disco # de < a >",
            "円盤#を<から>へ移動",
            "< >",
            "Disk # moved from < to >",
            "Take disk # of < and put it on >",
            "Take the top disk of < and put it on >",
        ] {
            let reports = |runs: [&str; 3]| {
                program(&runs.map(|moves| format!("{prompt}{}", printed(wording, moves))))
            };
            assert!(reports(right).iter().all(|report| report.passes(true)), "{prompt}{wording}");
            let named = statements(reports(wrong)[1].diagnosis.as_ref());
            assert_eq!(named.as_deref(), Some("first-call"), "{prompt}{wording}");
        }
    }
}

#[test]
fn a_diagnosis_speaks_of_roles_whichever_pegs_have_them() {
    let text = "The second recursive call moves the smaller tower from the target to the spare. It should go from the spare to the target.";
    let to_b = Puzzle::setup().goal("B".parse().unwrap()).build().unwrap();
    for (puzzle, moves) in [(tower(3), "AC AB BC AC CA CB BA"), (to_b, "12 13 32 12 21 23 31")] {
        let spaced: Vec<_> =
            moves.split(' ').map(|pair| format!("{} {}", &pair[..1], &pair[1..])).collect();
        let diagnosis = verify(&puzzle, spaced.join("\n")).diagnosis.unwrap();
        assert!(
            diagnosis.text.contains("as if") && diagnosis.text.ends_with(text),
            "{diagnosis:?}"
        );
    }
}

#[test]
fn disk_numbers_tell_mistakes_apart_that_the_pegs_do_not() {
    for (moves, expected) in [
        ("AB AC BC", None),
        ("2AB 3AC 2BC", Some("base-case")),
        ("1AB 2AC 1BC", Some("top-call")),
        ("1AC 1AB 1CB 1AC 1BA 1BC 1AC", Some("move")),
        ("1AB 1AC 1BC 2AB 1CA 1CB 1AB 3AC 1BC 1BA 1CA 2BC 1AB 1AC 1BC", Some("base-case")),
        ("1AB 3AC 1BC", Some("base-case")),
        ("0AC 1AB 0BC 2AC 0CA 1CB 0BA", Some("second-call")),
    ] {
        assert_eq!(statements(report(3, moves).diagnosis.as_ref()).as_deref(), expected, "{moves}");
    }
}

#[test]
fn a_wrong_move_that_the_base_case_shares_is_said_to_be_in_both() {
    let names_base_case = |moves| report(3, moves).diagnosis.unwrap().text.contains("base case");
    assert!(names_base_case("1CA 2BA 1BC 3CA 1AB 2CB 1CA"));
    assert!(!names_base_case("1AC 2BA 1CB 3CA 1BA 2CB 1AC"));
}

#[test]
fn a_prompt_or_a_title_hides_no_lone_move_and_shifts_no_line() {
    for (prompt, line) in [("", 1), ("How many disks? ", 1), ("Hanoi\nHow many disks? ", 2)] {
        let runs = ["", "2AC", "2AB 3AC 2BC", "2AC 3AB 2CB 4AC 2BA 3BC 2AC"];
        let output = |moves| format!("{prompt}{}", printed("Move disk # from < to >", moves));
        let reports = program(&runs.map(output));
        assert_eq!(statements(reports[0].diagnosis.as_ref()).as_deref(), Some("base-case"));
        assert_eq!(reports[1].error.as_ref().unwrap().line, Some(line), "{prompt}");
    }
}

#[test]
fn a_function_that_returns_its_first_call_is_named_from_several_sizes() {
    let outputs = ["1AC", "1AB", "1AC", "1AB"].map(|moves| printed("Disk # from < to >", moves));
    let named = statements(program(&outputs)[1].diagnosis.as_ref());
    assert_eq!(named.as_deref(), Some("move second-call"));
}

#[test]
fn a_slip_of_the_hand_gets_no_diagnosis() {
    let pairs = ["AB", "AC", "BA", "BC", "CA", "CB", "AA"].map(String::from);
    for disks in 1..=4 {
        let right: Vec<_> =
            solve(&tower(disks)).steps().map(|step| format!("{:#}", step.as_move())).collect();
        for at in 0..right.len() {
            let (before, own, after) = (&right[..at], &right[at..=at], &right[at + 1..]);
            let mut lists = vec![before.to_vec(), [before, after].concat()];
            if let Some((next, rest)) = after.split_at_checked(1) {
                lists.push([before, next, own, rest].concat());
            }
            for other in pairs.chunks(1) {
                lists.extend([
                    [before, other, after].concat(),
                    [before, own, other, after].concat(),
                ]);
            }
            for list in lists.iter().map(|list| list.join(" ")) {
                assert_eq!(report(disks, &list).diagnosis, None, "{list}");
            }
        }
    }
}

#[test]
fn a_random_walk_seldom_gets_one() {
    let mut rng = Rng::with_seed(20);
    for (disks, most) in [(3, 10), (4, 0)] {
        let mut walk = || {
            let mut position = *tower(disks).start();
            let step = |_| {
                let attempt: Move =
                    rng.choice(position.legal_moves(Rules::Standard).collect::<Vec<_>>()).unwrap();
                position.play(Rules::Standard, attempt).unwrap();
                format!("{attempt:#} ")
            };
            (1..1 << disks).map(step).collect::<String>()
        };
        let named = (0..300).filter(|_| report(disks, &walk()).diagnosis.is_some()).count();
        assert!(named <= most, "{named} of 300 for {disks} disks");
    }
}

#[test]
fn without_a_diagnosis_the_first_move_off_the_shortest_way_is_named() {
    let report = verify(&tower(3), "Mine:\n1 3\n1 2\n3 1\n1 3\n2 1\n2 3\n1 3\n1 2\n");
    let departure = "Move 3, line 4, is the first to leave the shortest way. 3->2 was expected, from the call that moves disks 1-2 from 1 to 2.";
    assert!(
        report.to_string().contains(departure) && report.remarks().contains(departure),
        "{report}"
    );
    assert_eq!(report.error.unwrap().number, Some(6));

    let mut long: Vec<_> = solve(&tower(18)).steps().map(|step| step.as_move()).collect();
    long[200_000].to = Peg::new(3 - long[200_000].from.index() - long[200_000].to.index()).unwrap();
    let text: String = long.iter().map(|step| format!("{step}\n")).collect();
    let departure = verify(&tower(18), text).departure.unwrap();
    assert_eq!((departure.number, departure.line), (200_001, Some(200_001)));
}
