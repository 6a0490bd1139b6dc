//! What is known from below with no search.

use super::frame_stewart;
use crate::position::smallest;
use crate::{Position, Puzzle};

pub(super) fn at_least(puzzle: &Puzzle) -> u128 {
    let Puzzle { start, goal, .. } = puzzle;
    by_each_disk(puzzle).max(by_half_a_tower(start, goal)).max(by_half_a_tower(goal, start))
}

/// Between a position and a tower, in either direction. Take the largest disk that is not on the
/// tower. When it last moves there, the smaller disks are on other pegs, and then need some m moves.
/// Those backwards, one move, and their mirror image would carry a whole tower, so 2m + 1 is at
/// least a tower's count. Before that, each smaller disk on its peg or the tower's had to leave.
fn by_half_a_tower(position: &Position, tower: &Position) -> u128 {
    let Some(home) = tower.tower_peg() else { return 0 };
    let Some(largest) = position.disks().filter(|&disk| position.peg_of(disk) != home).max() else {
        return 0;
    };
    let in_the_way =
        (position.on(position.peg_of(largest)) | position.on(home)) & smallest(largest.size() - 1);
    frame_stewart::at_least(largest.size(), tower.peg_count()).div_ceil(2)
        + u128::from(in_the_way.count_ones())
}

/// Under any rules, a misplaced disk moves at least once. A disk that is in place moves twice if
/// a larger one has to leave its peg or land on it, and so does one that would otherwise move once
/// and be in a larger disk's way both before and after.
fn by_each_disk(puzzle: &Puzzle) -> u128 {
    let Puzzle { start, goal, .. } = puzzle;
    let moves = start.disks().map(|disk| {
        let larger = !smallest(disk.size());
        let (from, to) = (start.peg_of(disk), goal.peg_of(disk));
        let is_in_the_way = if from == to {
            (start.on(from) ^ goal.on(from)) & larger != 0
        } else {
            start.on(from) & goal.on(to) & larger != 0
        };
        if is_in_the_way {
            2
        } else if from == to {
            0
        } else {
            1
        }
    });
    moves.sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Scrambler, Solver};

    #[test]
    fn no_exact_count_is_under_the_bound() {
        let mut solver = Solver::new();
        for (pegs, disks) in [(4, 1), (4, 2), (4, 3), (4, 5), (4, 9), (5, 3), (5, 7), (7, 6)] {
            let tower = Puzzle::setup().pegs(pegs).disks(disks).build().unwrap();
            let mut scrambler = Scrambler::new(&tower, 1);
            for _ in 0..150 {
                let toward = scrambler.draw().unwrap();
                let away = Puzzle { start: toward.goal, goal: toward.start, ..toward };
                let fewest = solver.solve_exactly(&toward).unwrap().count().moves;
                assert!(at_least(&toward) <= fewest && at_least(&away) <= fewest, "{toward}");
            }
        }
    }

    #[test]
    fn thirty_disks_on_four_pegs_need_half_a_tower() {
        let start = "ABCD".repeat(8)[..30].parse().unwrap();
        let puzzle = Puzzle::setup().pegs(4).start(start).build().unwrap();
        assert_eq!(at_least(&puzzle), 513 + 14);
    }
}
