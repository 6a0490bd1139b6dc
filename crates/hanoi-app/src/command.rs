//! What a player can ask for, by its meaning.

use std::time::Duration;

use hanoi_engine::{Peg, Puzzle};
use serde::{Deserialize, Serialize};

use crate::Lesson;

/// One thing that a player asks for.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Command {
    /// This much time has passed with the game in view.
    Pass(
        #[cfg_attr(feature = "typescript", ts(type = "{ secs: number, nanos: number }"))] Duration,
    ),
    /// The player has seen the message, and it can go.
    Acknowledge,
    /// Picks up a peg's top disk. While watching, it takes over first.
    Lift(Peg),
    /// Puts the held disk on a peg. A refused disk goes back.
    Drop(Peg),
    /// Lifts, or drops if a disk is held.
    Touch(Peg),
    /// Lets go of the held disk.
    PutBack,
    /// Puts the held disk back, or else takes back the last action.
    Undo,
    /// Repeats what was undone.
    Redo,
    /// The same puzzle again.
    Restart,
    /// Another puzzle, or a scramble for its goal.
    Begin(Box<Puzzle>, Scramble),
    /// The next puzzle of the ladder.
    NextRung,
    /// One more degree of the hint: the subgoal, the disk, the move.
    Hint,
    /// Shows the wasted moves.
    Review,
    /// Undoes all since just before the first of them.
    BackToFirstSlip,
    /// Closes the hint and the review, and gives up a scramble that is being searched for.
    Dismiss,
    /// Plays the solution from here.
    Watch,
    /// Shows the solution of this puzzle, which has the game's goal and another start.
    Explore(Box<Puzzle>),
    /// Shows the solution, paused at one place in it.
    Learn(Lesson),
    /// Steers what is being watched.
    Playback(Playback),
}

/// Where a new puzzle starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Scramble {
    /// At its own start.
    Off,
    /// At any position.
    Anywhere,
    /// This many moves from its goal.
    Moves(
        #[serde(with = "crate::as_text")]
        #[cfg_attr(feature = "typescript", ts(type = "string"))]
        u128,
    ),
}

/// How watching is steered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Playback {
    /// Pauses, or goes on.
    Toggle,
    /// Pauses.
    Pause,
    /// One step on, and pauses.
    Forward,
    /// The same, but a call is one step: its whole tower moves at once.
    Over,
    /// One step back, and pauses.
    Back,
    /// Goes to where this many moves are made, the game's own among them, and pauses.
    Jump(
        #[serde(with = "crate::as_text")]
        #[cfg_attr(feature = "typescript", ts(type = "string"))]
        u128,
    ),
    /// The next speed up.
    Faster,
    /// The next speed down.
    Slower,
    /// Whether the calls and returns of the recursion are steps too.
    StepThroughCalls(bool),
    /// Whether the student is asked for the pegs of each recursive call, before it is made.
    Ask(bool),
    /// The peg that they give: the call's source, and then its target.
    Answer(Peg),
    /// Makes the call that they are being asked about.
    Reveal,
    /// Plays on from the position shown.
    TakeOver,
    /// Goes back to where the game was.
    Stop,
}
