//! Breadth-first search from both ends, for any pegs and rules.
//!
//! The search keeps no depths, only which positions it has seen. It finds the distance and
//! one position halfway; the moves come from searching each half again, which costs little
//! because a ball of half the radius is far smaller.

mod ball;
pub(super) mod cores;
mod geometry;
mod layer;
mod survey;

use ball::{Ball, Crossings};
use geometry::{Address, Direction, Geometry};
pub(crate) use layer::{Layer, NoLayer};
pub(crate) use survey::Allowance;

use super::{Progress, set_bits};
use crate::{Position, Rules, Step};

/// A position on a shortest route, and its distance from each end.
pub(super) struct Meeting {
    middle: Position,
    distances: [u32; 2],
    had_room: bool,
}

/// Why there is no meeting.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Missed {
    /// Both balls filled their memory, and showed that no route is shorter than this.
    Full {
        at_least: u128,
    },
    Stopped,
}

/// Who is told of each round, and who may stop the next.
#[derive(Clone, Copy)]
pub(crate) struct Watch<'a> {
    pub(crate) report: &'a dyn Fn(Progress),
    pub(crate) is_stopped: &'a dyn Fn() -> bool,
}

impl Meeting {
    /// Whether neither ball was ever full, so that more memory would have given the same.
    pub(super) fn had_room(&self) -> bool {
        self.had_room
    }

    pub(super) fn distance(&self) -> u32 {
        self.distances[0] + self.distances[1]
    }
}

pub(crate) struct Search {
    geometries: [Geometry; 2],
}

impl Search {
    /// For puzzles in which at most the `disks` smallest disks move.
    pub(crate) fn new(disks: usize, pegs: usize, rules: Rules) -> Self {
        let geometry = |way| Geometry::new(disks, pegs, rules, way);
        Self { geometries: [Direction::FromStart, Direction::FromGoal].map(geometry) }
    }

    /// How many positions the ball around each end can hold.
    pub(crate) fn capacity(&self, memory: usize) -> u128 {
        self.pages_per_end(memory) as u128 * self.geometries[0].page_positions() as u128
    }

    /// What a page costs at worst: one at each end, and the crossings out of one of them.
    fn bytes_per_pair_of_pages(&self) -> usize {
        let geometry = &self.geometries[0];
        2 * Ball::bytes_per_page(geometry) + Crossings::bytes_per_page(geometry)
    }

    fn pages_per_end(&self, memory: usize) -> usize {
        let first_round = 1 + self.geometries[0].gates.len();
        (memory / self.bytes_per_pair_of_pages()).clamp(first_round, u32::MAX as usize)
    }

    /// Grows a ball around each of two different positions until they touch.
    ///
    /// Each may fill half of the memory, and goes on alone if the other is full. A ball around
    /// any later position of the route fits inside this one, so whatever succeeds here also
    /// succeeds from there. That keeps repeated hints from going in circles.
    pub(super) fn meet(
        &self,
        ends: [&Position; 2],
        memory: usize,
        watch: Watch<'_>,
    ) -> Result<Meeting, Missed> {
        let most_pages = self.pages_per_end(memory);
        let mut balls = [0, 1].map(|end| Ball::new(&self.geometries[end], ends[end], most_pages));
        let mut crossings = Crossings::default();
        let mut is_full = [false; 2];
        // The pages that both balls have, by their number in each.
        let mut shared = Vec::new();
        if let Some(page) = balls[1].find(balls[0].key(0)) {
            shared.push([0, page]);
        }
        loop {
            if (watch.is_stopped)() {
                return Err(Missed::Stopped);
            }
            let at_least = u128::from(balls[0].radius + balls[1].radius) + 1;
            // Each end grows at least once, so that both halves are shorter than the whole.
            let cost = |&end: &usize| (balls[end].radius > 0, balls[end].rim);
            let end = (0..2)
                .filter(|&end| !is_full[end])
                .min_by_key(cost)
                .ok_or(Missed::Full { at_least })?;
            let old_pages = balls[end].pages();
            is_full[end] = balls[end].grow(&mut crossings).is_err();
            let grown = &balls[end];
            let other = &balls[1 - end];
            shared.extend((old_pages..grown.pages()).filter_map(|page| {
                let mut pair = [other.find(grown.key(page))?; 2];
                pair[end] = page;
                Some(pair)
            }));

            let distances = [balls[0].radius, balls[1].radius];
            let touch = |pair: &[usize; 2]| common(grown, pair[end], other, pair[1 - end]);
            if let Some(address) = shared.iter().find_map(touch) {
                let middle = self.geometries[0].position(&address, *ends[0]);
                return Ok(Meeting { middle, distances, had_room: is_full == [false; 2] });
            }
            let pages = grown.pages() + other.pages();
            (watch.report)(Progress {
                at_least: u128::from(distances[0] + distances[1]) + 1,
                memory: pages * self.bytes_per_pair_of_pages() / 2,
            });
        }
    }

    /// Adds the moves of a shortest route between `ends` through their meeting, and says whether
    /// every search on the way had room.
    pub(super) fn trace(
        &self,
        ends: [&Position; 2],
        meeting: &Meeting,
        memory: usize,
        is_stopped: &dyn Fn() -> bool,
        steps: &mut Vec<Step>,
    ) -> Result<bool, Missed> {
        let halves = [[ends[0], &meeting.middle], [&meeting.middle, ends[1]]];
        let mut had_room = meeting.had_room;
        for (half @ [from, to], distance) in halves.into_iter().zip(meeting.distances) {
            match distance {
                0 => {}
                1 => {
                    let disk = from.largest_difference(to).expect("they are a move apart");
                    steps.push(Step { disk, from: from.peg_of(disk), to: to.peg_of(disk) });
                }
                _ => {
                    let middle = self.meet(half, memory, Watch { report: &|_| (), is_stopped })?;
                    had_room &= self.trace(half, &middle, memory, is_stopped, steps)?;
                }
            }
        }
        Ok(had_room)
    }
}

/// A position in both pages, among the words that have just changed in the first.
fn common(grown: &Ball<'_>, page: usize, other: &Ball<'_>, twin: usize) -> Option<Address> {
    set_bits(grown.changed_words(page)).find_map(|word| {
        let bit = set_bits(grown.page(page)[word] & other.page(twin)[word]).next()?;
        Some(Address { key: grown.key(page).to_vec(), word, bit })
    })
}
