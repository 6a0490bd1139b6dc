//! The menu game's own words. The game prints them, and the reader knows a pasted screen by them.

use super::plural;

/// The menu, which comes before each choice.
pub const CHOICES: &str = "1) move  2) hint  3) finish for me  4) new game  5) show  6) quit";
/// The last line of a game.
pub const FAREWELL: &str = "Bye.";

/// What the game is asking for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// A choice from the menu.
    Choice,
    /// A move.
    Move,
    /// The disks of a new game.
    Disks,
}

impl Prompt {
    /// Every prompt.
    pub const ALL: [Self; 3] = [Self::Choice, Self::Move, Self::Disks];

    /// What stands before the player's answer.
    pub fn text(self) -> &'static str {
        match self {
            Self::Choice => "choice> ",
            Self::Move => "move (from and to, like AC)> ",
            Self::Disks => "disks (1 to 8)> ",
        }
    }

    /// The reply to an answer that means nothing here.
    pub fn refusal(self) -> &'static str {
        match self {
            Self::Choice => "Pick a number from 1 to 6.",
            Self::Move => "Type two pegs, from and to, like AC or B C.",
            Self::Disks => "Type a number from 1 to 8.",
        }
    }
}

/// The line under each board.
pub fn moves_made(count: u128) -> String {
    format!("{} made.", plural(count, "move"))
}

/// The count, if a line is one of [`moves_made`].
pub fn moves_made_in(line: &str) -> Option<usize> {
    let count: usize = line.split(' ').next()?.parse().ok()?;
    (line.trim_end() == moves_made(count as u128)).then_some(count)
}
