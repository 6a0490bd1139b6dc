//! What every game says as it is played.

use std::fmt::Display;

use crate::Puzzle;

/// Why an undo did nothing.
pub const NOTHING_TO_UNDO: &str = "Nothing to undo.";
/// Why a redo did nothing.
pub const NOTHING_TO_REDO: &str = "Nothing to redo.";
/// What follows a restart.
pub const RESTARTED: &str = "Back at the start.";

/// What follows an undo or a redo that leads to another game.
pub fn now_in_play(puzzle: &Puzzle) -> String {
    format!("The game in play is now {puzzle}.")
}

/// A message with a capital and a full stop.
pub fn sentence(message: impl Display) -> String {
    let mut text = format!("{}.", message.to_string().trim_end_matches('.'));
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
