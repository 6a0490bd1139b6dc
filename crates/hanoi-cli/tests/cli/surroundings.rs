//! The games among pastes, signals, limits, permissions and shells.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::thread::sleep;
use std::time::Duration;

use predicates::str::contains;
use rustix::process::Signal;

use crate::support::Home;

/// Each game, what it shows when it is ready, two moves with what follows each, and how to leave.
type Script = (&'static str, &'static str, [(&'static str, &'static str); 2], &'static str);
const GAMES: [Script; 2] = [
    ("hanoi", "choice> ", [("ac\r", "1 move made"), ("ab\r", "2 moves made")], "q\r"),
    ("hanoi tui", "q quit", [("ac", "Moves 1"), ("ab", "Moves 2")], "q"),
];

#[test]
fn a_paste_is_not_keys() {
    let home = Home::new();
    let mut game = home.terminal("hanoi tui 1", "q quit");
    assert!(game.screen().bracketed_paste());
    game.press("\x1b[200~the quick\x1b[201~").see("Pasted text is not played");
    assert!(game.press("ac").see("Solved").press("q").end_restored().success());
    assert_eq!(home.stats()["bests"][0]["moves"], 1);
}

#[test]
fn half_a_sequence_stops_nothing() {
    for broken in [&b"\x1b[E"[..], b"\x1b[", b"\xe9"] {
        let home = Home::new();
        let mut game = home.terminal("hanoi tui 10 --watch", "q quit");
        game.press(broken);
        for _ in 0..20 {
            let before = game.screen().contents();
            game.until("another frame", |screen| screen.contents() != before);
        }
        assert!(game.press("q").end_restored().success());
    }
}

#[test]
fn a_terminal_of_no_size_gets_the_usual_one() {
    Home::new().terminal("stty rows 0 cols 0; hanoi tui", "q quit");
}

#[test]
fn time_while_stopped_does_not_count() {
    for (line, ready, [(first, shown), (second, _)], quit) in GAMES {
        let home = Home::new();
        let mut game = home.terminal(line, ready);
        let began = std::time::Instant::now();
        game.press(first).see(shown).signal(Signal::STOP);
        sleep(Duration::from_secs(3));
        game.signal(Signal::CONT).press(second).press(quit).end();
        let counted = home.stats()["unfinished"][0]["seconds"].as_f64().unwrap();
        assert!(counted + 2.0 < began.elapsed().as_secs_f64(), "{line}: {counted}");
    }
}

#[test]
fn ignored_signals_stay_ignored() {
    for (line, ready, [(first, one), (second, two)], quit) in GAMES {
        let home = Home::new();
        let mut game = home.terminal(&format!("trap '' HUP INT; {line}"), ready);
        game.press(first).see(one).signal(Signal::HUP).signal(Signal::INT);
        sleep(Duration::from_millis(100));
        assert!(game.press(second).see(two).press(quit).end_restored().success());
    }
}

#[test]
fn a_limit_on_files_is_a_warning_during_play_and_on_leaving() {
    for (line, ready, [(first, _), (second, two)], quit) in GAMES {
        let home = Home::new();
        let mut game = home.terminal(&format!("ulimit -f 0; {line}"), ready);
        game.press(first).see("not being saved").press(second).see(two);
        assert!(game.press(quit).see("was not saved").end_restored().success());
    }
}

#[test]
fn each_time_that_saving_starts_to_fail_is_a_warning() {
    let home = Home::new();
    let (folder, mut game) = (home.state("games"), home.terminal("hanoi", "choice> "));
    home.write(&folder, "a file where the folder should be");
    game.press("ac\r").see("1 move made");
    fs::remove_file(&folder).unwrap();
    game.press("ab\r").see("2 moves made");
    fs::remove_dir_all(&folder).unwrap();
    home.write(&folder, "and again");
    game.press("cb\rac\rq\r").end();
    assert_eq!(String::from_utf8_lossy(&game.raw).matches("not being saved").count(), 2);
}

#[test]
fn saving_heeds_a_files_permissions() {
    let home = Home::new();
    home.output("", "save game\n");
    let (path, before) = (home.path("game"), fs::read(home.path("game")).unwrap());
    fs::set_permissions(&path, Permissions::from_mode(0o444)).unwrap();
    assert!(home.output("", "load game\nab\nsave game\n").contains("it is read-only"));
    assert_eq!(fs::read(&path).unwrap(), before);
    fs::set_permissions(&path, Permissions::from_mode(0o600)).unwrap();
    assert!(home.output("", "load game\nab\nsave game\n").contains("Saved"));
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
}

#[cfg(not(target_os = "macos"))]
#[test]
fn the_state_folder_is_private_and_needs_no_home() {
    let home = Home::new();
    let line = "export XDG_STATE_HOME=$HOME/state; unset HOME; hanoi";
    home.terminal(line, "choice> ").press("ab\rq\r").end();
    for folder in ["state", "state/hanoi", "state/hanoi/games", "state/hanoi/history"] {
        assert_eq!(fs::metadata(home.path(folder)).unwrap().permissions().mode() & 0o777, 0o700);
    }
}

#[test]
fn piped_escapes_are_text_on_a_terminal_and_unchanged_in_a_pipe() {
    let home = Home::new();
    home.write("input", "\x1b[2J\n");
    home.terminal("hanoi < input", r"choice> \u{1b}[2J");
    assert!(home.output("", "\x1b[2J\n").contains("choice> \x1b[2J\n"));
}

#[test]
#[ignore = "needs zsh and fish"]
fn real_shells_complete_after_a_command_and_after_a_number() {
    let home = Home::new();
    let cases = [
        ("solve --f", "--format"),
        ("5 --p", "--pegs"),
        ("tui 5 --w", "--watch"),
        ("scr", "scramble"),
    ];
    let mut zsh = home.terminal("PS1=ready zsh -f", "ready");
    zsh.press("autoload compinit; compinit -u; source <(hanoi completions zsh); echo $((6 * 7))\r")
        .see("42");
    for (typed, completed) in cases {
        zsh.press(format!("\x15hanoi {typed}\t")).see(completed);
        let script = format!("hanoi completions fish | source; complete -C 'hanoi {typed}'");
        home.shell(&format!("fish -c \"{script}\"")).assert().stdout(contains(completed));
    }
}
