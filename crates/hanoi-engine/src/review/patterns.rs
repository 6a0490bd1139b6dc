//! What some slips have in common, which teaches more than their costs do.

use super::Slip;
use crate::position::smallest;
use crate::solver::three_pegs;
use crate::{Disk, Peg, Position, Puzzle, Route, Rules};

/// A mistake that players often make. It displays as advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Pattern {
    /// The first move of a tower of so many disks went to the wrong peg.
    Parity {
        /// The height of the tower.
        disks: usize,
        /// Where the smallest disk should have gone.
        right: Peg,
    },
    /// A run of wasted moves built a tower where it was not needed.
    WrongPeg {
        /// The numbers of the first and the last of those moves.
        moves: [u128; 2],
        /// The largest disk of the tower.
        largest: Disk,
        /// Where it was built.
        built: Peg,
        /// Where it was needed.
        needed: Peg,
    },
    /// A disk moved twice in a row.
    SameDiskTwice {
        /// The number of the first such second move.
        number: u128,
        /// Its disk.
        disk: Disk,
        /// How often that happened.
        times: u128,
    },
}

const MOST_TOWERS_NAMED: usize = 3;

/// Adds the patterns of a route that follows `earlier` other moves, and has these slips.
pub(super) fn find(
    puzzle: &Puzzle,
    route: &Route,
    earlier: u128,
    slips: &[Slip],
    patterns: &mut Vec<Pattern>,
) {
    let is_classic = puzzle.rules == Rules::Standard && puzzle.goal.peg_count() == 3;
    if let Some(first) =
        slips.first().filter(|slip| slip.number == 1 && is_classic && puzzle.towers().is_some())
    {
        patterns.push(Pattern::Parity { disks: puzzle.start.disk_count(), right: first.better.to });
    }
    let runs = slips.chunk_by(|one, next| one.number + 1 == next.number);
    patterns.extend(
        runs.filter_map(|run| wrong_tower(puzzle, route, earlier, run)).take(MOST_TOWERS_NAMED),
    );
    if puzzle.rules == Rules::Standard {
        same_disk_twice(route, earlier, patterns);
    }
}

/// The tallest tower that a run of slips built on a peg where it was not needed.
fn wrong_tower(puzzle: &Puzzle, route: &Route, earlier: u128, run: &[Slip]) -> Option<Pattern> {
    let [Slip { number: first, .. }, _, _, ..] = *run else { return None };
    let before = route.position_after(first - earlier - 1);
    let mut position = before;
    let mut largest = Disk(1);
    let mut tallest = None::<(Disk, Peg, u128)>;
    for (slip, step) in run.iter().zip(route.steps_after(first - earlier - 1)) {
        position.apply(step);
        largest = largest.max(step.disk);
        let is_taller = tallest.map_or(Disk(1), |(largest, ..)| largest) < largest;
        if is_taller && let Some(built) = position.peg_holding(smallest(largest.size())) {
            tallest = Some((largest, built, slip.number));
        }
    }
    let (largest, built, last) = tallest?;
    let needed = destination(puzzle, before, largest).filter(|&needed| needed != built)?;
    Some(Pattern::WrongPeg { moves: [first, last], largest, built, needed })
}

/// Where the shortest route from a position first takes the tower that ends in this disk.
fn destination(puzzle: &Puzzle, start: Position, largest: Disk) -> Option<Peg> {
    if largest.size() == start.disk_count() {
        return puzzle.goal.tower_peg();
    }
    let route =
        (start.peg_count() == 3).then(|| three_pegs::solve(&Puzzle { start, ..*puzzle }))?;
    route
        .calls_after(0)
        .iter()
        .map(|call| call.subgoal())
        .find(|subgoal| subgoal.largest == largest)?
        .to
}

fn same_disk_twice(route: &Route, earlier: u128, patterns: &mut Vec<Pattern>) {
    let pairs = route.steps().zip(route.steps_after(1)).zip(earlier + 2..);
    for ((_, second), number) in pairs.filter(|((first, second), _)| first.disk == second.disk) {
        match patterns.iter_mut().find(|pattern| matches!(pattern, Pattern::SameDiskTwice { .. })) {
            Some(Pattern::SameDiskTwice { times, .. }) => *times += 1,
            _ => patterns.push(Pattern::SameDiskTwice { number, disk: second.disk, times: 1 }),
        }
    }
}
