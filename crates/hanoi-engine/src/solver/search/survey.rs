//! The distances of many positions from one goal, for little more than the cost of one.
//!
//! One ball grows around the goal and another around all the positions at once, until they
//! overlap by some moves. Every shortest route of the nearer positions then lies within the two.
//! So the goal's ball, grown on through the other's pages alone, reaches each at its distance.

use super::ball::{Ball, Crossings};
use super::geometry::Address;
use super::{Search, common};
use crate::Position;

/// What a survey may spend.
pub(crate) struct Allowance<'a> {
    pub(crate) memory: usize,
    /// How many changed words it may handle, which is its measure of time.
    pub(crate) work: usize,
    /// How much further than the nearest position one turn reaches.
    pub(crate) overlap: u32,
    pub(crate) is_stopped: &'a dyn Fn() -> bool,
}

/// A position whose distance is not known yet.
struct Open {
    index: usize,
    address: Address,
}

struct Surveyor<'a> {
    allowance: Allowance<'a>,
    crossings: Crossings,
    open: Vec<Open>,
    distances: Vec<Option<u32>>,
}

impl Search {
    /// The fewest moves from each position to `goal`, as far as the allowance goes, and whether
    /// it was the work that ran out.
    pub(crate) fn survey(
        &self,
        goal: &Position,
        positions: &[Position],
        allowance: Allowance<'_>,
    ) -> (Vec<Option<u32>>, bool) {
        let [forward, backward] = &self.geometries;
        let most_pages = self.pages_per_end(allowance.memory);
        let open = positions
            .iter()
            .enumerate()
            .map(|(index, position)| Open { index, address: forward.address(position) });
        let mut surveyor = Surveyor {
            allowance,
            crossings: Crossings::default(),
            open: open.collect(),
            distances: vec![None; positions.len()],
        };
        let mut around_goal = Ball::new(backward, goal, most_pages);
        surveyor.note(&around_goal, 0);
        // The ball around many may not fit where the ball around a few does.
        let mut batch = positions.len();
        while batch > 0 && !surveyor.open.is_empty() && surveyor.allowance.work > 0 {
            let left = surveyor.open.len();
            let centres = &surveyor.open[left.saturating_sub(batch)..];
            let first = centres[0].index;
            let mut around_open =
                Ball::around(forward, centres.iter().map(|open| &open.address), most_pages);
            if surveyor.overlap(&mut around_goal, &mut around_open) {
                surveyor.settle(around_open, &around_goal, first);
            }
            if surveyor.open.len() == left {
                batch = batch.min(left) / 4;
            }
        }
        let has_found_any = surveyor.open.len() < positions.len();
        let is_cut_short =
            has_found_any && !surveyor.open.is_empty() && surveyor.allowance.work == 0;
        (surveyor.distances, is_cut_short)
    }
}

impl Surveyor<'_> {
    fn grow(&mut self, ball: &mut Ball<'_>) -> bool {
        let Allowance { work, is_stopped, .. } = &mut self.allowance;
        // Each open position is looked up after each round, and each page is glanced at.
        *work = work.saturating_sub(ball.rim + self.open.len() + ball.pages());
        *work > 0 && !is_stopped() && ball.grow(&mut self.crossings).is_ok()
    }

    /// Settles the positions, from this index on, that a ball around the goal has just reached.
    fn note(&mut self, ball: &Ball<'_>, first: usize) {
        for open in
            self.open.extract_if(.., |open| open.index >= first && ball.contains(&open.address))
        {
            self.distances[open.index] = Some(ball.radius);
        }
    }

    /// Grows the goal's ball on through the other, whose centres begin at this index.
    fn settle<'b>(&mut self, around_open: Ball<'b>, around_goal: &Ball<'b>, first: usize) {
        let rounds = around_open.radius;
        let mut onward = around_open.continuing(around_goal);
        for _ in 0..rounds {
            if self.open.last().is_none_or(|last| last.index < first) || !self.grow(&mut onward) {
                break;
            }
            self.note(&onward, first);
        }
    }

    /// Grows both until they overlap, or touch and can grow no more. False if they never touch.
    fn overlap<'b>(&mut self, around_goal: &mut Ball<'b>, around_open: &mut Ball<'b>) -> bool {
        let mut can_grow = [true; 2];
        let mut rounds_left = None;
        while rounds_left != Some(0) && !self.open.is_empty() {
            let rims = [around_goal.rim, around_open.rim];
            let Some(end) =
                (0..2).filter(|&end| can_grow[end] && rims[end] > 0).min_by_key(|&end| rims[end])
            else {
                break;
            };
            let (grown, other) = if end == 0 {
                (&mut *around_goal, &*around_open)
            } else {
                (&mut *around_open, &*around_goal)
            };
            can_grow[end] = self.grow(grown);
            let touches = || {
                let mut pages = (0..grown.pages()).filter(|&page| grown.changed_words(page) != 0);
                pages.any(|page| {
                    other
                        .find(grown.key(page))
                        .is_some_and(|twin| common(grown, page, other, twin).is_some())
                })
            };
            if can_grow[end] {
                rounds_left = match rounds_left {
                    Some(rounds) => Some(rounds - 1),
                    None => touches().then_some(self.allowance.overlap),
                };
            }
            if end == 0 {
                self.note(around_goal, 0);
            }
        }
        rounds_left.is_some()
    }
}
