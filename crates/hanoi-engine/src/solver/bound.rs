//! What is known from below with no search.

use crate::Puzzle;
use crate::position::smallest;

/// Under any rules, a misplaced disk moves at least once. A disk that is in place moves twice if
/// a larger one has to leave its peg or land on it, and so does one that would otherwise move once
/// and be in a larger disk's way both before and after.
pub(super) fn at_least(puzzle: &Puzzle) -> u128 {
    let Puzzle { start, goal, .. } = puzzle;
    let moves = start.disks().map(|disk| {
        let larger = !smallest(disk.size());
        let (from, to) = (start.peg_of(disk), goal.peg_of(disk));
        let is_in_the_way = match from == to {
            true => (start.on(from) ^ goal.on(from)) & larger != 0,
            // It has to leave before that disk does, and to arrive after it.
            false => start.on(from) & goal.on(to) & larger != 0,
        };
        if is_in_the_way { 2 } else { u128::from(from != to) }
    });
    moves.sum()
}
