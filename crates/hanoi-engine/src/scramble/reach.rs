//! Tells at little cost that a distance is far beyond any that the search could prove.

use crate::position::smallest;
use crate::solver::search::Search;
use crate::solver::{budget, frame_stewart, positions};
use crate::{Puzzle, Rules, Solver};

/// Where all positions are fewer than this, listing them gives the greatest distance exactly.
const LISTABLE_POSITIONS: u128 = 1 << 26;
/// Towers of up to this many positions are searched, to see how fast the distances grow.
const SAMPLED_POSITIONS: u128 = 1 << 19;
/// How far past the estimate a distance has to be.
const MARGIN: f64 = 1.5;

pub(super) fn is_plainly_too_far(puzzle: &Puzzle, moves: u128, solver: &Solver) -> bool {
    let disks = puzzle.goal.disk_count();
    let pegs = puzzle.goal.peg_count();
    let rules = puzzle.rules;
    if positions(disks, pegs) <= LISTABLE_POSITIONS {
        return false;
    }
    if rules == Rules::Standard {
        // No position is further from any other than the way through a tower.
        return moves > 2 * frame_stewart::moves(disks, pegs);
    }
    let is_searchable = |&height: &usize| {
        budget::has_a_chance(
            &Search::new(height, pegs, rules),
            (height, pegs, rules),
            solver.wanted_memory(),
        )
    };
    let reach = (1..=disks).take_while(is_searchable).last().unwrap_or(1);
    let sampled = SAMPLED_POSITIONS.ilog(pegs as u128) as usize;
    let [lower, higher] =
        [sampled - 1, sampled].map(|height| farthest_tower(puzzle, height) as f64);
    let growth = (higher / lower).max(1.0);
    moves as f64 > MARGIN * (sampled..reach).fold(higher, |moves, _| moves * growth)
}

/// The most moves that a tower of this height takes between two pegs.
fn farthest_tower(puzzle: &Puzzle, height: usize) -> u128 {
    let tower = |peg| {
        let mut position = puzzle.goal;
        position.put(smallest(height), peg);
        position
    };
    let mut pegs = puzzle.goal.pegs();
    let mut solver = Solver::new();
    let [first, last] =
        [pegs.next(), pegs.next_back()].map(|peg| tower(peg.expect("there are three pegs")));
    solver.count(&Puzzle { start: first, goal: last, ..*puzzle }).expect("it is small").moves
}
