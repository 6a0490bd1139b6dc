//! The words and pictures that frontends share, so that they all say the same true things.

mod advice;
pub mod menu;
mod method;
mod picture;
mod play;

use std::cmp::Ordering;
use std::time::Duration;

pub use advice::{aim, hint, review, waste, why};
pub use method::method;
pub use picture::{fitted_picture, picture};
pub use play::{NOTHING_TO_REDO, NOTHING_TO_UNDO, RESTARTED, now_in_play, sentence};

use crate::{Count, Game, Move, Peg, Position, Puzzle, Rules};

/// `1 move`, `2 moves`.
pub fn plural(count: u128, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `0:07`, `12:30`, `1:02:03`.
pub fn clock(time: Duration) -> String {
    let minutes = time.as_secs() / 60;
    let seconds = time.as_secs() % 60;
    match minutes / 60 {
        0 => format!("{minutes}:{seconds:02}"),
        hours => format!("{hours}:{:02}:{seconds:02}", minutes % 60),
    }
}

/// Someone's text with its control and invisible characters escaped, so that it stays text.
pub fn escaped(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        // Persian and the scripts of India spell with these joiners.
        let joins_letters =
            matches!(c, '\u{200c}' | '\u{200d}') && shown.ends_with(|last: char| !last.is_ascii());
        if is_invisible(c) && !joins_letters {
            shown.extend(c.escape_debug());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Whether a character could act on a terminal, or would not be seen there. An accent that combines
/// with its letter is seen, and so is a wide or a no-break space.
pub fn is_invisible(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_control();
    }
    if matches!(c, '\u{a0}' | '\u{202f}' | '\u{3000}') {
        return false;
    }
    // The standard library escapes a combining mark only at the start of a text.
    format!("a{c}").escape_debug().nth(1) == Some('\\')
}

/// The same, shortened to fit in a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(100) {
        Some((end, _)) => escaped(&text[..end]) + "...",
        None => escaped(text),
    }
}

/// The board in sentences, a line per peg.
pub fn describe(position: &Position) -> String {
    let sentence = |peg| {
        let disks: Vec<_> = position.stack(peg).map(|disk| disk.to_string()).collect();
        match &disks[..] {
            [] => format!("Peg {peg} is empty.\n"),
            [disk] => format!("Peg {peg} holds disk {disk}.\n"),
            [below @ .., top] => {
                format!("Peg {peg} holds disks {} and {top}, bottom to top.\n", below.join(", "))
            }
        }
    };
    position.pegs().map(sentence).collect()
}

/// What the player has to do, in one sentence.
pub fn task(puzzle: &Puzzle) -> String {
    let what = match (puzzle.towers(), puzzle.goal.tower_peg()) {
        (Some((from, to)), _) => format!("Move the tower from {from} to {to}"),
        (None, Some(to)) => format!("Gather the disks on {to}"),
        (None, None) => "Move the disks to their places in the goal".into(),
    };
    format!("{what}, one disk at a time, never a larger disk on a smaller one.")
}

/// The task, with what restricted rules add to it.
pub fn task_and_rules(puzzle: &Puzzle) -> String {
    [task(puzzle)].into_iter().chain(restriction(puzzle.rules)).collect::<Vec<_>>().join(" ")
}

/// What restricted rules add to the task.
pub fn restriction(rules: Rules) -> Option<String> {
    (rules != Rules::Standard).then(|| format!("A disk moves {}.", rules.reach(Peg::A)))
}

/// Why the rules forbid a move, for a text that has its own `name` for each peg.
pub fn forbidden(rules: Rules, attempt: Move, name: impl Fn(Peg) -> String) -> String {
    let (from, to) = (name(attempt.from), name(attempt.to));
    format!("{from}->{to} is not allowed: a disk moves {}.", rules.reach(name(Peg::A)))
}

/// How a solved game compares with the fewest moves.
pub fn outcome(game: &Game) -> String {
    solved_in(game.puzzle(), game.moves_made(), game.fewest())
}

/// The words for a win in `made` moves. It needs no search, since the fewest is given.
pub fn solved_in(puzzle: &Puzzle, made: u128, fewest: Count) -> String {
    let is_classic = puzzle.rules == Rules::Standard && puzzle.start.peg_count() == 3;
    let formula = match puzzle.towers() {
        Some(_) if is_classic => format!(", 2^{} - 1", puzzle.start.disk_count()),
        _ => String::new(),
    };
    let comparison = match (fewest.proven, made.cmp(&fewest.moves)) {
        (true, Ordering::Greater) => format!("; the fewest possible is {}", fewest.moves),
        (true, _) => " - the fewest possible".into(),
        (false, Ordering::Greater) => format!("; the best known is {}", fewest.moves),
        (false, Ordering::Equal) => " - as few as the best known".into(),
        (false, Ordering::Less) => format!(" - better than the best known, {}", fewest.moves),
    };
    format!("Solved in {}{comparison}{formula}.", plural(made, "move"))
}

/// A game in words, a line at a time: its position, the moves made, and its goal.
pub fn state(game: &Game) -> String {
    let goal = game.puzzle().goal();
    let goal = match goal.tower_peg() {
        Some(peg) => format!("The goal is a tower on {peg}.\n"),
        None => format!("In the goal:\n{}", describe(goal)),
    };
    format!("{}{} made.\n{goal}", describe(game.position()), plural(game.moves_made(), "move"))
}
