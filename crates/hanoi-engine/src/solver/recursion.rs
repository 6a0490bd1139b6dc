//! Which recursion, if any, solves a puzzle without a search.

use super::{frame_stewart, three_pegs};
use crate::position::smallest;
use crate::{Peg, Puzzle, Route, Rules};

/// The route of the recursion that solves a puzzle, if there is one, with no claim to a proof.
pub(crate) fn by_recursion(puzzle: &Puzzle) -> Option<Route> {
    if puzzle.start.peg_count() == 3 {
        return Some(three_pegs::solve(puzzle));
    }
    let height = puzzle.disks_in_play();
    if height == 0 {
        return Some(Route::planned(puzzle, Default::default(), None, true));
    }
    if puzzle.rules != Rules::Standard {
        return None;
    }
    let (from, to) = tower_in_play(puzzle)?;
    Some(frame_stewart::solve(puzzle, height, from, to))
}

/// The two pegs, if the disks in play stand as one tower in both the start and the goal.
fn tower_in_play(puzzle: &Puzzle) -> Option<(Peg, Peg)> {
    let disks = smallest(puzzle.disks_in_play());
    puzzle.start.peg_holding(disks).zip(puzzle.goal.peg_holding(disks))
}
