//! Finds the moves that did not bring the goal nearer.
//!
//! The moves made plus the fewest still needed never falls. Where that total is the same at
//! both ends of a stretch, no move within it was wasted; so halving the stretches that
//! differ finds each slip with a few distances, however long the list is.

mod patterns;

pub use patterns::Pattern;
use serde::{Deserialize, Serialize};

use crate::{Count, Move, Position, Puzzle, Route, Solver};

/// A move that did not bring the goal nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Slip {
    /// Its number, from 1.
    pub number: u128,
    /// The move.
    pub played: Move,
    /// How many moves it added to the shortest possible game.
    pub cost: u128,
    /// A move that would have added none.
    pub better: Move,
}

/// The wasted moves of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Review {
    /// In the order played.
    pub slips: Vec<Slip>,
    /// How many moves could not be judged, because the fewest is not proven there.
    pub unjudged: u128,
    /// The common mistakes among the slips.
    pub patterns: Vec<Pattern>,
}

/// A position after some moves, and its distance from the goal.
#[derive(Clone, Copy)]
struct Mark {
    made: u128,
    position: Position,
    left: Option<Count>,
}

impl Mark {
    /// The length of the best game that goes through here, if that is proven.
    fn total(&self) -> Option<u128> {
        self.left.filter(|left| left.proven).map(|left| self.made + left.moves)
    }
}

struct Reviewer<'a> {
    solver: &'a mut Solver,
    puzzle: &'a Puzzle,
    route: &'a Route,
    first_only: bool,
    /// The marks just before the slips, and their costs.
    slips: Vec<(Mark, u128)>,
    unjudged: u128,
}

impl Solver {
    /// The number, from 1, of the first move of `route` that does not bring the puzzle's goal
    /// nearer. It is `None` if there is no such move, or if which is first cannot be proven.
    pub fn first_slip(&mut self, puzzle: &Puzzle, route: &Route) -> Option<u128> {
        let reviewer = Reviewer::run(self, puzzle, route, true);
        reviewer.slips.first().map(|(before, _)| before.made + 1)
    }

    /// Adds the slips of `route`, which follows `earlier` other moves.
    pub(crate) fn review(
        &mut self,
        puzzle: &Puzzle,
        route: &Route,
        earlier: u128,
        into: &mut Review,
    ) {
        let Reviewer { slips, unjudged, .. } = Reviewer::run(self, puzzle, route, false);
        into.unjudged += unjudged;
        let known = into.slips.len();
        into.slips.extend(slips.into_iter().filter_map(|(before, cost)| {
            let best = self.solve(&Puzzle { start: before.position, ..*puzzle }).ok()?;
            let better = best.steps().next()?.as_move();
            let played = route.steps_after(before.made).next()?.as_move();
            Some(Slip { number: earlier + before.made + 1, played, cost, better })
        }));
        patterns::find(puzzle, route, earlier, &into.slips[known..], &mut into.patterns);
    }
}

impl<'a> Reviewer<'a> {
    fn run(solver: &'a mut Solver, puzzle: &'a Puzzle, route: &'a Route, first_only: bool) -> Self {
        let mut this = Self { solver, puzzle, route, first_only, slips: Vec::new(), unjudged: 0 };
        let first = this.mark(0, None);
        let last = this.mark(route.count().moves, Some(&first));
        this.halve(first, last);
        this
    }

    fn mark(&mut self, made: u128, earlier: Option<&Mark>) -> Mark {
        let position = self.route.position_after(made);
        let puzzle = self.puzzle.starting_at(position);
        let mut left = puzzle.and_then(|puzzle| self.solver.count(&puzzle).ok());
        if let Some(left) = &mut left {
            // The total cannot have fallen, so a route that matches an earlier one is shortest.
            left.proven |= earlier.and_then(Mark::total) == Some(made + left.moves);
        }
        Mark { made, position, left }
    }

    fn halve(&mut self, first: Mark, last: Mark) {
        if self.first_only && (self.unjudged > 0 || !self.slips.is_empty()) {
            return;
        }
        let moves = last.made - first.made;
        match (first.total(), last.total()) {
            (Some(before), Some(after)) if before == after => {}
            (Some(before), Some(after)) if moves == 1 => self.slips.push((first, after - before)),
            (None, None) => self.unjudged += moves,
            (None, _) if self.first_only => self.unjudged += moves,
            _ if moves <= 1 => self.unjudged += moves,
            _ => {
                let middle = self.mark(first.made + moves / 2, Some(&first));
                self.halve(first, middle);
                self.halve(middle, last);
            }
        }
    }
}
