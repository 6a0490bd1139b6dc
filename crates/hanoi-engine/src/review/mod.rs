//! Finds the moves that did not bring the goal nearer.
//!
//! The moves made plus the fewest still needed never falls. Where that total is the same at
//! both ends of a stretch, no move within it was wasted; so halving the stretches that
//! differ finds each slip with a few distances, however long the list is.

mod distances;
mod patterns;

pub(crate) use distances::Distances;
pub use patterns::Pattern;
use serde::{Deserialize, Serialize};

use crate::solver::budget::REVIEW_WORK;
use crate::solver::neighbours;
use crate::{Count, Move, Position, Puzzle, Route, Solver};

/// A move that did not bring the goal nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
pub struct Review {
    /// In the order played.
    pub slips: Vec<Slip>,
    /// How many moves could not be judged, because the fewest is not proven there.
    pub unjudged: u128,
    /// How many could be.
    pub judged: u128,
    /// Whether more could have been judged in more time.
    pub is_cut_short: bool,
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

/// A review goes this much further than the nearest position at each turn of its search.
const OVERLAP: u32 = 12;

struct Reviewer<'a, 's> {
    distances: &'a mut Distances<'s>,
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
        let mut distances = Distances::one_by_one(self, puzzle);
        let reviewer = Reviewer::run(&mut distances, route, true);
        reviewer.slips.first().map(|(before, _)| before.made + 1)
    }

    /// The slips of some routes, each of which follows so many other moves.
    pub(crate) fn review<Legs: Iterator<Item = (Route, u128)>>(
        &mut self,
        puzzle: &Puzzle,
        legs: impl Fn() -> Legs,
    ) -> Review {
        // A better move leads to a neighbour, so those are wanted too.
        let passed = legs()
            .flat_map(|(leg, _)| (0..=leg.count().moves).map(move |made| leg.position_after(made)));
        let wanted = passed.flat_map(|position| {
            neighbours(puzzle, position).map(|(_, next)| next).chain([position])
        });
        let mut distances = Distances::new(self, puzzle, wanted, REVIEW_WORK, OVERLAP);
        let mut review = Review { is_cut_short: distances.is_cut_short(), ..Review::default() };
        for (route, earlier) in legs() {
            let Reviewer { slips, mut unjudged, .. } = Reviewer::run(&mut distances, &route, false);
            let known = review.slips.len();
            for (before, cost) in slips {
                let played =
                    route.steps_after(before.made).next().expect("a slip is a move").as_move();
                match distances.best_move(before.position) {
                    Some(better) => review.slips.push(Slip {
                        number: earlier + before.made + 1,
                        played,
                        cost,
                        better,
                    }),
                    None => unjudged += 1,
                }
            }
            review.unjudged += unjudged;
            review.judged += route.count().moves - unjudged;
            patterns::find(puzzle, &route, earlier, &review.slips[known..], &mut review.patterns);
        }
        review
    }
}

impl<'a, 's> Reviewer<'a, 's> {
    fn run(distances: &'a mut Distances<'s>, route: &'a Route, first_only: bool) -> Self {
        let mut this = Self { distances, route, first_only, slips: Vec::new(), unjudged: 0 };
        let first = this.mark(0, None);
        let last = this.mark(route.count().moves, Some(&first));
        this.halve(first, last);
        this
    }

    fn mark(&mut self, made: u128, earlier: Option<&Mark>) -> Mark {
        let position = self.route.position_after(made);
        let mut left = self.distances.get(position);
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
            (None, None) if !self.distances.is_surveyed() => self.unjudged += moves,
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
