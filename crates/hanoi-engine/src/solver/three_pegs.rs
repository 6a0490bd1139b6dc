//! Three pegs, any rules, any start and goal: exact, with no search.
//!
//! The largest misplaced disk can move only while all smaller ones stand on the third peg.
//! So each of its moves fixes the whole position, and a shortest route neither repeats nor
//! undoes one. That leaves two ways for it: straight, or by way of the spare peg.

use crate::position::smallest;
use crate::route::{Link, Plan};
use crate::{Disk, Move, Peg, Position, Puzzle, Route, Step, Subgoal};

pub(crate) fn solve(puzzle: &Puzzle) -> Route {
    let mut planner = Planner::new(puzzle);
    let root = planner.transfer(puzzle.start.disk_count(), None, None);
    Route::planned(puzzle, planner.plan, root, true)
}

pub(crate) fn spare(one: Peg, other: Peg) -> Peg {
    Peg(3 - one.0 - other.0)
}

/// A tower on a peg, or `None` for the disks as they lie in the puzzle's start or goal.
pub(crate) type End = Option<Peg>;

pub(crate) struct Planner<'a> {
    puzzle: &'a Puzzle,
    plan: Plan,
    /// Tower-to-tower calls, by height, source and destination.
    carries: Vec<[[Option<Link>; 3]; 3]>,
}

impl<'a> Planner<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle) -> Self {
        let carries = vec![[[None; 3]; 3]; puzzle.start.disk_count() + 1];
        Self { puzzle, plan: Plan::default(), carries }
    }

    /// The fewest moves that take the `disks` smallest disks from one end to the other.
    pub(crate) fn distance(&mut self, disks: usize, from: End, to: End) -> u128 {
        let link = self.transfer(disks, from, to);
        self.moves(&[link])
    }

    fn transfer(&mut self, disks: usize, from: End, to: End) -> Option<Link> {
        if disks == 0 {
            return None;
        }
        let largest = Disk(disks as u8);
        let locate = |end: End, given: &Position| match end {
            Some(peg) => (end, peg),
            None => (given.peg_holding(smallest(disks)), given.peg_of(largest)),
        };
        let (from, source) = locate(from, &self.puzzle.start);
        let (to, target) = locate(to, &self.puzzle.goal);
        if source == target {
            return self.transfer(disks - 1, from, to);
        }
        let is_carry = from.is_some() && to.is_some();
        if is_carry && let Some(known) = self.carries[disks][source.index()][target.index()] {
            return Some(known);
        }

        let spare = spare(source, target);
        let step = |from, to| Some(Link::Step(Step { disk: largest, from, to }));
        let straight = |this: &mut Self| {
            let clear = this.transfer(disks - 1, from, Some(spare));
            [clear, step(source, target), this.transfer(disks - 1, Some(spare), to), None, None]
        };
        let roundabout = |this: &mut Self| {
            let clear = this.transfer(disks - 1, from, Some(target));
            let back = this.transfer(disks - 1, Some(target), Some(source));
            let rest = this.transfer(disks - 1, Some(source), to);
            [clear, step(source, spare), back, step(spare, target), rest]
        };
        let allowed = |from, to| self.puzzle.rules.allow(Move { from, to }, 3);
        let can_go_round = allowed(source, spare) && allowed(spare, target);
        let links = if !allowed(source, target) {
            roundabout(self)
        } else if can_go_round && from.is_none() && to.is_none() {
            // Going round can pay only when neither end is a tower. A tie goes straight;
            // saved games rely on that.
            let straight = straight(self);
            let round = roundabout(self);
            if self.moves(&round) < self.moves(&straight) { round } else { straight }
        } else {
            straight(self)
        };

        let subgoal = Subgoal { smallest: Disk(1), largest, from, to };
        let link = self.plan.call(subgoal, links.into_iter().flatten());
        if is_carry {
            self.carries[disks][source.index()][target.index()] = link;
        }
        link
    }

    fn moves(&self, links: &[Option<Link>]) -> u128 {
        links.iter().flatten().map(|&link| self.plan.moves(link)).sum()
    }
}
