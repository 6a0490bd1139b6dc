//! The menu game on pipes and files. What it says is tested by the transcripts.

use predicates::prelude::*;
use predicates::str::{contains, ends_with, starts_with};

use crate::support::{Home, as_saved};

const GAME: &str = "1\nac\n2\n4\n\n4\n2\n3\n6\n";

#[test]
fn input_plays_the_same_however_it_was_saved() {
    let home = Home::new();
    let clean = home.output("", GAME);
    assert!(clean.contains("Solved in 3 moves"));
    as_saved(GAME).iter().for_each(|input| assert_eq!(home.output("", input), clean));
}

#[test]
fn the_terminal_type_changes_nothing_and_nothing_is_written() {
    let home = Home::new();
    let input = format!("5\x081\n{GAME}");
    let usual = home.output("", &input);
    assert!(usual.contains("choice> 5\x081\nPick a number") && !usual.contains('\x1b'));
    home.hanoi("").env("TERM", "dumb").write_stdin(input.clone()).assert().stdout(usual.clone());
    home.hanoi("").env_remove("TERM").write_stdin(input).assert().stdout(usual);
    assert!(home.is_empty());
}

#[test]
fn the_end_of_input_says_goodbye_at_every_prompt() {
    for input in ["", "1\n", "4\n"] {
        assert!(Home::new().output("", input).ends_with("> \nBye.\n"));
    }
}

#[test]
fn a_line_that_is_not_text_gets_the_usual_refusal_and_one_too_long_is_told_so() {
    let prompts = [("", "5", "Pick a number"), ("1\n", "AC", "Type two"), ("4\n", "2", "Type a")];
    for (lead, answer, refusal) in prompts {
        let reply = |options, line: &[u8]| {
            Home::new().output(options, [lead.as_bytes(), line, b"\n"].concat())
        };
        let padded = |length: usize| answer.to_owned() + &" ".repeat(length - answer.len());
        assert!(reply("", &[answer.as_bytes(), b"\xff"].concat()).contains(refusal));
        assert!(!reply("", padded(1 << 20).as_bytes()).contains("limit"));
        let long = padded((1 << 20) + 1);
        assert!(reply("", long.as_bytes()).contains("longer than the limit, 1 MiB"));
        assert!(reply("--no-shortcuts", long.as_bytes()).contains(refusal));
    }
}

#[test]
fn colour_leaves_the_text_as_it_is() {
    let home = Home::new();
    let coloured = home.output("--color always", GAME);
    let mut pieces = coloured.split('\x1b');
    let first = pieces.next().unwrap().to_owned();
    let plain = pieces.fold(first, |plain, piece| plain + piece.split_once('m').unwrap().1);
    assert_ne!(plain, coloured);
    assert_eq!(plain, home.output("", GAME));
}

#[cfg(unix)]
#[test]
fn a_reader_that_leaves_early_is_no_error() {
    for command in ["yes 5 | hanoi", "hanoi solve 64", "hanoi solve 40 --format boards"] {
        let script = format!("({command}; echo $? >&2) | head -n 1");
        Home::new().shell(&script).assert().stderr("0\n");
    }
}

#[cfg(unix)]
#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_one_line_and_trouble() {
    for arguments in ["", "solve 20", "count", "stats", "manual", "completions zsh", "--help"] {
        let one_line = predicate::function(|message: &str| message.lines().count() == 1);
        let run = Home::new().shell(&format!("hanoi {arguments} > /dev/full")).assert();
        run.code(2).stderr(one_line.and(contains("No space left")));
    }
}

#[test]
fn a_scrambled_game_is_as_far_from_the_goal_as_asked() {
    let output = Home::new().output("7 --pegs 4 --scramble 12", "3\n");
    assert!(output.contains("The fewest moves from here: 12.\n"), "{output}");
}

#[test]
fn help_and_version_are_results() {
    let home = Home::new();
    let version = concat!("hanoi ", env!("CARGO_PKG_VERSION"), "\n");
    home.hanoi("--version").assert().success().stdout(version);
    home.hanoi("-h").assert().success().stdout(starts_with("Play, solve").and(ends_with("\n")));
    home.hanoi("--sideways").assert().code(2).stdout("").stderr(contains("--sideways"));
}

#[cfg(unix)]
#[test]
fn arguments_that_are_quoted_back_stay_text() {
    for arguments in ["\x1b[2J", "--\x1b[2J", "count --start \x1b[2J", "verify \x1b[2J"] {
        let home = Home::new();
        let mut terminal = home.terminal(&format!("hanoi {arguments}"), "");
        assert_eq!(terminal.end().exit_code(), 2);
        let message = String::from_utf8_lossy(&terminal.raw);
        assert!(message.contains("[2J") && !message.contains("\x1b[2J"), "{message:?}");
    }
}
