//! `hanoi tui` in a real pseudo-terminal.

use predicates::str::contains;
use rustix::process::Signal;

use crate::support::{Home, Terminal};

const READY: &str = "q quit";
const BEST: &str = "13123213212313";

/// A report of the mouse's left button, just above a peg's name.
fn mouse(terminal: &Terminal, peg: char, button: u8, is_down: bool) -> String {
    let (rows, columns) = terminal.size();
    let cells = (0..rows).flat_map(|row| (1..columns).map(move |column| (row, column)));
    let shows =
        |row, column, text: &str| terminal.screen().cell(row, column).unwrap().contents() == text;
    let is_name =
        |&(row, column): &_| shows(row, column - 1, "·") && shows(row, column, &peg.to_string());
    let (row, column) = cells.into_iter().find(is_name).unwrap();
    format!("\x1b[<{button};{column};{}{}", row - 1, if is_down { 'M' } else { 'm' })
}

#[test]
fn a_game_by_key_survives_resizes_and_sets_a_best_that_both_games_share() {
    let home = Home::new();
    let mut game = home.terminal("hanoi tui", READY);
    game.press("1312").see("Moves 2").resize(5, 30).see("too small").press("cb");
    game.resize(0, 0).resize(160, 500).see("Moves 3").resize(14, 40).see(READY).resize(24, 80);
    game.press("\x1b[D \x1b[D 212313").see("Solved in 7 moves - the fewest possible");
    assert!(game.see("You wasted no move.").press("q").end_restored().success());
    assert_eq!(home.stats()["bests"][0]["moves"], 7);
    home.terminal("hanoi tui", "Your best 7 in");
}

#[test]
fn a_game_by_mouse_with_clicks_drags_and_a_resize() {
    let home = Home::new();
    let mut game = home.terminal("hanoi tui", READY);
    for (made, pegs) in ["AC", "AB", "CB", "AC", "BA", "BC", "AC"].into_iter().enumerate() {
        if made == 4 {
            game.resize(40, 130).until("the keys at the foot", |screen| {
                screen.contents_between(39, 0, 39, 130).contains(READY)
            });
        }
        let [from, to] = [0, 1].map(|index| pegs.as_bytes()[index].into());
        let gesture = match made % 2 {
            0 => vec![(from, 0, true), (from, 0, false), (to, 0, true), (to, 0, false)],
            _ => vec![(from, 0, true), (to, 32, true), (to, 0, false)],
        };
        let reports =
            gesture.into_iter().map(|(peg, button, down)| mouse(&game, peg, button, down));
        let reports: String = reports.collect();
        game.press(reports).see(&format!("Moves {}", made + 1)).see(READY);
    }
    game.see("Solved in 7 moves");
}

#[test]
fn a_game_goes_from_one_frontend_to_the_other_and_back() {
    let home = Home::new();
    home.terminal("hanoi", "choice>").press("AC AB\rq\r").end();
    home.terminal("hanoi tui --resume", "Moves 2")
        .press("u12cb")
        .see("Moves 3")
        .signal(Signal::KILL)
        .end();
    home.terminal("hanoi --resume", "3 moves made.").press("AC BA BC AC\rq\r").end();
    let stats = home.stats();
    assert_eq!(
        (&stats["bests"][0]["moves"], &stats["unfinished"]),
        (&7.into(), &serde_json::json!([]))
    );
}

#[test]
fn thousands_of_keys_at_once_all_arrive() {
    let home = Home::new();
    let mut game = home.terminal("hanoi tui --no-save", READY);
    game.press("1221".repeat(750) + BEST).see("Solved in 1507 moves");
    assert!(home.is_empty());
}

#[test]
fn a_slow_search_leaves_the_keys_alive() {
    let home = Home::new();
    let mut game = home.terminal("hanoi tui 19 -p 4", READY);
    game.press("n\x1b[A230\r").see("Searching").press("\x1b12").see("Moves 1");
    assert!(game.press("q").end_restored().success());
}

#[test]
fn watching_alone_saves_nothing() {
    let home = Home::new();
    let mut game = home.terminal("hanoi tui 64 --watch", "disks 1-64 from A to C");
    game.see("Moves 1 of").press("j9223372036854775807\r").see("Next: disk 64").press("q").end();
    assert!(home.is_empty());
}

#[test]
fn a_replay_stops_at_the_first_illegal_move() {
    let home = Home::new();
    home.write(
        "list.txt",
        "Move disk 1 from A to C\nMove disk 2 from A to C\nMove disk 1 from C to B\n",
    );
    let mut list = home.terminal("hanoi tui --replay list.txt", "Moves 0 of 1");
    list.press(" ").see("The verdict is illegal. Move 2, line 2");
    home.terminal("cat list.txt | hanoi tui --replay -", "Moves 0 of 1")
        .press("\x1b[C")
        .see("illegal");

    home.output("4", "AB\n3\nsave game.json\n");
    home.terminal("hanoi tui --replay game.json", "4 disks")
        .press("\x1b[F")
        .see("The verdict is optimal");
    home.write("none.txt", "Good morning.");
    assert_eq!(
        home.terminal("hanoi tui --replay none.txt", "cannot replay none.txt").end().exit_code(),
        2
    );
}

#[test]
fn every_way_out_restores_the_terminal() {
    let home = Home::new();
    assert_eq!(home.terminal("hanoi tui", READY).press("\x03").end_restored().exit_code(), 130);
    for signal in [Signal::TERM, Signal::INT, Signal::HUP] {
        assert!(!home.terminal("hanoi tui --watch", READY).signal(signal).end_restored().success());
    }
}

#[test]
fn a_hang_up_ends_it_even_if_the_signal_never_comes() {
    for line in ["hanoi tui", "trap '' HUP; hanoi tui", "trap '' HUP; (hanoi tui); exit $?"] {
        assert!(!Home::new().hang_up(line, "quit").success(), "{line}");
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_the_job_goes_on() {
    let home = Home::new();
    let mut game = home.terminal("set -m; (hanoi tui); echo stopped; read line; fg", READY);
    game.press("13").see("Moves 1").press("\x1a").see("stopped");
    assert!(!game.screen().alternate_screen());
    game.press("\r").see("Moves 1").press("12").see("Moves 2");
    assert!(game.press("q").end_restored().success());
}

#[test]
fn either_game_can_be_killed_while_suspended() {
    for (command, ready) in [("hanoi tui", READY), ("hanoi", "choice>")] {
        let script = format!("set -m; ({command}); kill %1; bg; wait %1; echo ended with $?");
        Home::new().terminal(&script, ready).press("\x1a").see("ended with 143");
    }
}

#[test]
fn colour_follows_the_option_and_then_the_environment() {
    for (line, is_coloured) in [
        ("hanoi tui", true),
        ("NO_COLOR=1 hanoi tui", false),
        ("NO_COLOR=1 hanoi tui --color always", true),
    ] {
        let raw = Home::new().terminal(line, READY).raw;
        assert_eq!(String::from_utf8_lossy(&raw).contains("38;5;"), is_coloured, "{line}");
    }
}

#[test]
fn without_a_terminal_it_points_to_the_menu_game() {
    Home::new().hanoi("tui").assert().code(2).stdout("").stderr(contains("`hanoi` alone"));
}
