//! Saving, resuming and personal bests.

use std::fs;
use std::time::Duration;

use predicates::str::contains;
use rustix::process::Signal;

use crate::support::{Home, as_saved};

fn play(home: &Home, line: &str, keys: &str) {
    assert!(home.terminal(line, "choice> ").press(keys).press("q\r").end().success());
}

fn moves(home: &Home, list: &str) -> Vec<u64> {
    let stats = home.stats();
    stats[list].as_array().unwrap().iter().map(|entry| entry["moves"].as_u64().unwrap()).collect()
}

#[test]
fn resume_goes_on_with_the_latest_unfinished_game_and_its_history() {
    let home = Home::new();
    home.hanoi("--resume").assert().code(2).stderr(contains("no unfinished game"));
    play(&home, "hanoi 4", "ab ac bc\rundo\r");
    play(&home, "hanoi 1", "ac\r");
    let mut game = home.terminal("hanoi --resume", "2 moves made.");
    game.press("redo\r").see("3 moves made.").press("undo 2\r").see("1 move made.");
    game.press("q\r").end();
    assert_eq!((moves(&home, "unfinished"), moves(&home, "bests")), (vec![1], vec![1]));
}

#[test]
fn a_new_game_never_replaces_the_last() {
    let home = Home::new();
    play(&home, "hanoi", "ab\r4\r5\rab ac\r");
    let mut kept = moves(&home, "unfinished");
    kept.sort_unstable();
    assert_eq!(kept, [1, 2]);
}

#[test]
fn no_save_keeps_no_game() {
    let home = Home::new();
    play(&home, "hanoi --no-save", "ab\r");
    assert!(!home.state("games").exists());
}

#[test]
fn the_best_is_the_shortest_win_without_help() {
    let home = Home::new();
    play(&home, "hanoi 2", "ac cb ac ba ac\r");
    for help in ["2\r", "why\r", "ab\rreview\rundo\r", "3\rundo\r", "save a\rhint\rload a\r"] {
        play(&home, "hanoi 2", &format!("{help}ab ac bc\r"));
    }
    assert_eq!((moves(&home, "bests"), moves(&home, "helped")), (vec![5], vec![3; 5]));
    play(&home, "hanoi 2", "ac cb ac bc\rreview\r");
    assert_eq!(moves(&home, "bests"), [4]);
    home.hanoi("stats").assert().stdout(contains("2 disks, A to C  4 "));
}

#[test]
fn an_earlier_save_does_not_wash_out_help_in_a_later_run() {
    let home = Home::new();
    play(&home, "hanoi 2", "ab\rsave early\rhint\r");
    play(&home, "hanoi --resume early", "ac bc\r");
    assert!(moves(&home, "bests").is_empty());
}

#[test]
fn an_idle_run_leaves_no_unfinished_game_once_another_has_won() {
    let home = Home::new();
    play(&home, "hanoi 2", "ab\r");
    let mut idle = home.terminal("hanoi --resume", "choice> ");
    play(&home, "hanoi --resume", "ac bc\r");
    assert!(idle.press("q\r").end().success());
    assert_eq!((moves(&home, "unfinished"), moves(&home, "bests")), (vec![], vec![3]));
}

#[test]
fn two_runs_of_one_game_both_survive() {
    let home = Home::new();
    play(&home, "hanoi", "ac\r");
    let [mut first, mut second] = [(); 2].map(|()| home.terminal("hanoi --resume", "choice> "));
    first.press("ab\r").see("2 moves made.");
    second.press("cb ba\r").see("3 moves made.");
    first.press("cb ac\r").see("4 moves made.");
    let mut kept = moves(&home, "unfinished");
    kept.sort_unstable();
    assert_eq!(kept, [3, 4]);
}

#[test]
fn a_game_that_is_killed_keeps_every_move_that_was_shown() {
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..12 {
        let home = Home::new();
        let mut game = home.terminal("hanoi", "choice> ");
        game.press("ab\r").see("1 move made.").press("ba\rab\r".repeat(300));
        std::thread::sleep(Duration::from_micros(random.u64(..30_000)));
        game.signal(Signal::KILL).end();
        let shown = String::from_utf8_lossy(&game.raw).matches(" made.").count() as u64 - 1;
        let kept = moves(&home, "unfinished");
        assert!(kept == [shown] || kept == [shown + 1], "{shown} shown, {kept:?} kept");
    }
}

#[test]
fn a_folder_that_cannot_be_written_warns_once() {
    let home = Home::new();
    home.write(home.state("games"), "a file where the folder should be");
    let mut game = home.terminal("hanoi", "choice> ");
    assert!(game.press("ac\rab\rcb\r").see("3 moves made.").press("q\r").end().success());
    assert_eq!(String::from_utf8_lossy(&game.raw).matches("not being saved").count(), 1);
}

#[test]
fn a_saved_file_is_judged_and_resumed_however_it_was_copied() {
    let home = Home::new();
    home.output("2 --pegs 4", "ab ad\nsave 'my game.json'\n");
    for bytes in as_saved(&fs::read_to_string(home.path("my game.json")).unwrap()) {
        home.write("copy", bytes);
        assert!(home.output("--resume copy", "bd\n").contains("Solved in 3 moves"));
        home.hanoi("verify copy").assert().code(1).stdout(contains("unfinished: 2 legal moves"));
    }
    home.hanoi("verify -n 5 copy").assert().code(2).stdout(contains("its puzzle is"));
}

#[test]
fn saving_never_overwrites_anything_else() {
    let home = Home::new();
    home.write("essay.json", "{}");
    assert!(home.output("", "save essay.json\n").contains("is not a saved game"));
    assert_eq!(fs::read(home.path("essay.json")).unwrap(), b"{}");
}

#[test]
fn a_bad_file_is_named_and_harms_nothing() {
    let home = Home::new();
    play(&home, "hanoi", "ac ab\rsave good\r");
    let good = fs::read_to_string(home.path("good")).unwrap();
    let bad = [
        (good[..good.len() / 2].to_owned(), "it is cut off"),
        (good.replace("AC AB", "AC AC"), "Disk 2 cannot go on disk 1"),
        (good.replace("\"version\": 1", "\"version\": 2"), "format version 2"),
    ];
    for (text, cause) in bad {
        let path = home.state("games/bad.json");
        home.write(&path, &text);
        let output = home.output("", format!("ab\nload {}\n5\n", path.display()));
        assert!(output.contains(cause) && output.matches("1 move made.").count() == 2, "{output}");
        let resumed = home.hanoi("--resume").assert().success();
        resumed.stdout(contains("2 moves made."));
        home.hanoi("stats").assert().stdout(contains("3 disks")).stderr(contains(cause));
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn save_replaces_only_the_same_game() {
    let home = Home::new();
    home.output("", "AC\nsave g.json\nAB\nsave g.json\n");
    let saved = std::fs::read_to_string(home.path("g.json")).unwrap();
    assert!(saved.contains("AB"));
    assert!(home.output("", "AB\nsave g.json\n").contains("holds a different game"));
    assert_eq!(std::fs::read_to_string(home.path("g.json")).unwrap(), saved);
}
