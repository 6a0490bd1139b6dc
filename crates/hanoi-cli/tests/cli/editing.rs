//! The menu game in a terminal: keys, pastes and signals.

use std::time::Duration;

use rustix::process::Signal;

use crate::support::Home;

const CHOICE: &str = "choice> ";
const MOVE: &str = "move (from and to, like AC)> ";

#[test]
fn every_line_that_is_typed_ahead_arrives_in_order() {
    for line_end in ["\r", "\n", "\r\n"] {
        let home = Home::new();
        let mut game = home.terminal("hanoi --no-save", CHOICE);
        game.press("1\nAB\n1\nBA\n".replace('\n', line_end).repeat(250)).see("500 moves made.");
        assert!(game.press("6\r").end_restored().success());
        let all = String::from_utf8_lossy(&game.raw);
        assert!(!all.contains("Cancelled") && !all.contains("Pick a"), "{line_end:?}");
    }
}

#[test]
fn ctrl_d_says_goodbye_and_ctrl_c_interrupts_at_every_prompt() {
    for (lead, prompt) in [("", CHOICE), ("1\r", MOVE), ("4\r", "disks (1 to 8)> ")] {
        let home = Home::new();
        let mut game = home.terminal("hanoi", CHOICE);
        assert!(game.press(lead).at(prompt).press("\x04").see("\nBye.").end_restored().success());
        let mut game = home.terminal("hanoi", CHOICE);
        assert_eq!(game.press(lead).at(prompt).press("\x03").end_restored().exit_code(), 130);
    }
}

#[test]
fn a_signal_ends_the_game_with_the_terminal_restored() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let home = Home::new();
        assert!(!home.terminal("hanoi", CHOICE).signal(signal).end_restored().success());
    }
}

#[test]
fn a_hang_up_ends_the_game_even_if_its_signal_is_ignored() {
    for line in ["hanoi", "trap '' HUP; hanoi"] {
        assert_ne!(Home::new().hang_up(line, CHOICE).exit_code(), 101, "it panicked");
    }
}

#[test]
fn a_lone_escape_does_not_swallow_the_next_key() {
    let home = Home::new();
    let mut game = home.terminal("hanoi", CHOICE);
    game.press("x").at("choice> x").press("\x1b");
    std::thread::sleep(Duration::from_secs(1));
    game.press("y").at("choice> xy");
}

#[test]
fn bytes_that_are_not_text_get_the_usual_refusal() {
    let home = Home::new();
    let mut game = home.terminal("hanoi", CHOICE);
    game.press(b"\xff").see("Pick a number from 1 to 6.").at(CHOICE).press("2\r").see("Hint: A->C");
}

#[test]
fn tab_completes_legal_moves_and_words() {
    let home = Home::new();
    let mut game = home.terminal("hanoi", CHOICE);
    game.press("desc\t").at("choice> describe").press("\rac\r1\r").at(MOVE);
    game.press("a\t").at(&format!("{MOVE}AB")).press("\r").see("2 moves made.");
}

#[test]
fn the_empty_menu_prompt_has_a_dim_hint() {
    let home = Home::new();
    let mut game = home.terminal("hanoi", "choice> a number, a move like AC, or help");
    let (row, column) = game.at(CHOICE).screen().cursor_position();
    assert!(game.screen().cell(row, column).unwrap().dim());
    game.press("5").until("no hint", |screen| !screen.contents().contains("or help"));
}

#[test]
fn disks_are_coloured_unless_that_is_turned_off() {
    let is_coloured = |line: &str| {
        let home = Home::new();
        let game = home.terminal(line, CHOICE);
        let mut cells = (0..80).map(|column| game.screen().cell(4, column).unwrap());
        cells.find(|cell| cell.contents() == "=").unwrap().fgcolor() != vt100::Color::Default
    };
    assert!(is_coloured("hanoi"));
    assert!(!is_coloured("NO_COLOR=1 hanoi") && !is_coloured("hanoi --color never"));
}

#[test]
fn output_to_a_file_has_no_escape_codes() {
    let home = Home::new();
    assert!(home.terminal("hanoi > screen", "").press("2\r6\r").end_restored().success());
    assert_eq!(std::fs::read_to_string(home.path("screen")).unwrap(), home.output("", "2\n6\n"));
}

#[test]
fn a_board_wider_than_the_terminal_is_compact() {
    Home::new().terminal("hanoi 12", "A | 12 11 10 9 8 7 6 5 4 3 2 1\nB |\nC |\n");
}

#[test]
fn the_prompt_and_its_history_come_back_after_a_stop_from_elsewhere() {
    let home = Home::new();
    let script = "set -m; sh -c 'echo $$ > pid; hanoi'; stty sane; printf '\\033c'; echo stopped; read line; fg";
    let mut game = home.terminal(script, "choice>");
    game.press("why\r").see("is free to go").press("hi").see("choice> hi");
    home.shell("kill -TSTP $(cat pid)").assert().success();
    game.see("stopped").press("\r").see("choice> hi").press("\x1b[A").see("choice> why");
    assert_eq!(game.press("\x03").end().exit_code(), 130);
}
