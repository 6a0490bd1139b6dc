//! Recalling earlier answers.

use std::fs::{self, File};

use crate::support::{Home, Terminal};

const UP: &str = "\x1b[A";

fn start(home: &Home) -> Terminal {
    home.terminal("hanoi --no-save", "choice> ")
}

#[test]
fn each_prompt_recalls_its_own_answers_across_runs() {
    let home = Home::new();
    assert!(start(&home).press("describe\r1\ra c\r4\r7\r6\r").end().success());
    let mut game = start(&home);
    game.press(UP).at("choice> 6").press(UP).at("choice> 4").press("\x1b[B").at("choice> 6");
    game.press(UP).press("\r").press(UP).at("disks (1 to 8)> 7");
    game.press("\r1\r").press(UP).at("move (from and to, like AC)> a c");
    game.press("\r\x12scri\r").see("Peg C holds disk 1.");
}

#[test]
fn the_state_folder_follows_xdg() {
    let home = Home::new();
    let mut game = home.terminal("XDG_STATE_HOME=$HOME/elsewhere hanoi", "choice> ");
    game.press("6\r").end();
    let kept = if cfg!(target_os = "macos") {
        home.state("history/choice.txt")
    } else {
        home.path("elsewhere/hanoi/history/choice.txt")
    };
    assert_eq!(fs::read_to_string(kept).unwrap(), "6\n");
}

#[test]
fn two_games_keep_each_others_lines() {
    let home = Home::new();
    let (mut first, mut second) = (start(&home), start(&home));
    first.press("2\r").see("Hint:");
    second.press("ab\r").see("1 move made.");
    first.press("q\r").end();
    second.press("6\r").end();
    assert_eq!(fs::read_to_string(home.state("history/choice.txt")).unwrap(), "2\nab\nq\n6\n");
}

#[test]
fn a_damaged_file_is_set_aside_and_its_good_lines_kept() {
    let (home, damaged) = (Home::new(), b"hint\n\xff\x1b[2J\n");
    home.write(home.state("history/choice.txt"), damaged);
    start(&home).press(UP).at("choice> hint").press("\r6\r").end();
    assert_eq!(fs::read(home.state("history/choice.damaged")).unwrap(), damaged);
    assert_eq!(fs::read_to_string(home.state("history/choice.txt")).unwrap(), "hint\n6\n");
}

#[test]
fn a_file_that_is_locked_or_unusable_stops_no_game() {
    let home = Home::new();
    home.write(home.state("history/choice.txt"), "5\n");
    home.write(home.state("history/move.txt/in-the-way"), "");
    let locked = File::open(home.state("history/choice.txt")).unwrap();
    locked.lock().unwrap();
    assert!(start(&home).press("1\rac\r").see("1 move made.").press("6\r").end().success());
}
