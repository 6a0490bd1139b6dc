//! Picks the method for a puzzle, and remembers what was costly to find.

mod constructed;
pub(crate) mod frame_stewart;
pub(crate) mod search;
pub(crate) mod three_pegs;

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use search::Search;

use crate::position::smallest;
use crate::{Count, Peg, Puzzle, Route, Rules};

/// What a search gets when the puzzle is far too large for it: enough to find a route that
/// happens to be short, in a fraction of a second.
const PROBE_MEMORY: usize = 24 << 20;
/// A tower is promised at once, so a search confirms it only within this many positions.
const CONFIRMABLE_POSITIONS: u128 = 1 << 28;
const ROUTES_KEPT: usize = 4;
const COUNTS_KEPT: usize = 4096;

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The puzzle takes at least this many moves.
    pub at_least: u128,
    /// The bytes of its budget that the search has claimed.
    pub memory: usize,
}

/// A puzzle under restricted rules that is too large to search. Standard rules always get
/// a route.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{disks} disks on {pegs} pegs under {rules} rules are too many to search in {} MiB",
    memory >> 20
)]
pub struct OutOfReach {
    disks: usize,
    pegs: usize,
    rules: Rules,
    memory: usize,
}

/// Finds the fewest moves, or says that it could not prove them.
#[derive(Clone)]
pub struct Solver {
    memory: usize,
    report: Arc<dyn Fn(Progress) + Send + Sync>,
    /// The latest proven routes. Every position along one is answered from it.
    routes: Vec<Route>,
    counts: HashMap<Puzzle, Count>,
    search: Option<((usize, usize, Rules), Arc<Search>)>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("memory", &self.memory).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver whose searches may use 1 GiB.
    pub fn new() -> Self {
        Self::with_memory(1 << 30)
    }

    /// A solver whose searches may use this many bytes.
    pub fn with_memory(bytes: usize) -> Self {
        let (routes, counts) = Default::default();
        Self { memory: bytes, report: Arc::new(|_| ()), routes, counts, search: None }
    }

    /// Calls `report` each time a search has looked one move further.
    #[must_use]
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { report: Arc::new(report), ..self }
    }

    /// The length of the route that [`solve`](Self::solve) gives.
    pub fn count(&mut self, puzzle: &Puzzle) -> Result<Count, OutOfReach> {
        if puzzle.start.peg_count() == 3 {
            return Ok(three_pegs::solve(puzzle).count());
        }
        if let Some((route, made)) = self.recall(puzzle) {
            return Ok(Count { moves: route.count().moves - made, proven: true });
        }
        if let Some(&count) = self.counts.get(puzzle) {
            return Ok(count);
        }
        let count = if let Some(route) = self.without_search(puzzle) {
            route.count()
        } else if let Some(moves) = self.searched_distance(puzzle) {
            Count { moves, proven: true }
        } else {
            self.best_known(puzzle)?.count()
        };
        if self.counts.len() >= COUNTS_KEPT {
            self.counts.clear();
        }
        self.counts.insert(*puzzle, count);
        Ok(count)
    }

    /// A shortest route from start to goal or, where that is out of reach, the best known.
    /// Asking again after each first move always leads to the goal.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Route, OutOfReach> {
        if puzzle.start.peg_count() == 3 {
            return Ok(three_pegs::solve(puzzle));
        }
        if let Some((route, made)) = self.recall(puzzle) {
            return Ok(route.remainder(made));
        }
        let route = match self.without_search(puzzle).or_else(|| self.searched_route(puzzle)) {
            Some(route) => route,
            None => self.best_known(puzzle)?,
        };
        keep(&mut self.routes, &route);
        Ok(route)
    }

    pub(crate) fn knowing(self, routes: Vec<Route>) -> Self {
        Self { routes, ..self }
    }

    pub(crate) fn memory(&self) -> usize {
        self.memory
    }

    /// A kept route that passes through the puzzle's start, and after how many moves.
    fn recall(&self, puzzle: &Puzzle) -> Option<(&Route, u128)> {
        let same_goal = |route: &&Route| {
            (route.puzzle().rules, &route.puzzle().goal) == (puzzle.rules, &puzzle.goal)
        };
        self.routes.iter().filter(same_goal).find_map(|route| {
            let mut position = route.puzzle().start;
            let made = route.steps().position(|step| {
                let is_here = position == puzzle.start;
                position.apply(step);
                is_here
            })?;
            Some((route, made as u128))
        })
    }

    /// The route for a puzzle that is solved already, or that only moves a tower.
    fn without_search(&mut self, puzzle: &Puzzle) -> Option<Route> {
        let (height, pegs) = (puzzle.disks_in_play(), puzzle.start.peg_count());
        if height == 0 {
            return Some(Route::planned(puzzle, Default::default(), None, true));
        }
        let (from, to) = tower_in_play(puzzle).filter(|_| puzzle.rules == Rules::Standard)?;
        let proven = frame_stewart::is_proven(height, pegs)
            || positions(height, pegs) <= CONFIRMABLE_POSITIONS
                && self.searched_distance(puzzle) == Some(frame_stewart::moves(height, pegs));
        Some(frame_stewart::solve(puzzle, height, from, to, proven))
    }

    fn searched_distance(&mut self, puzzle: &Puzzle) -> Option<u128> {
        let (search, memory) = self.search_for(puzzle);
        let meeting = search.meet([&puzzle.start, &puzzle.goal], memory, &*self.report)?;
        Some(meeting.distance().into())
    }

    fn searched_route(&mut self, puzzle: &Puzzle) -> Option<Route> {
        let (search, memory) = self.search_for(puzzle);
        let (ends, mut steps) = ([&puzzle.start, &puzzle.goal], Vec::new());
        search.trace(ends, &search.meet(ends, memory, &*self.report)?, memory, &mut steps)?;
        Some(Route::listed(puzzle, steps, true))
    }

    /// The search for a puzzle, and the memory that it is worth.
    fn search_for(&mut self, puzzle: &Puzzle) -> (Arc<Search>, usize) {
        let shape @ (disks, pegs, rules) =
            (puzzle.disks_in_play(), puzzle.start.peg_count(), puzzle.rules);
        let search = match &self.search {
            Some((known, search)) if *known == shape => search.clone(),
            _ => self.search.insert((shape, Arc::new(Search::new(disks, pegs, rules)))).1.clone(),
        };
        // Under standard rules the balls meet long before they hold every position. As
        // measured, that is worth up to three disks; under the other rules, about one.
        let saved = if rules == Rules::Standard { 3 } else { 1 };
        let has_a_chance =
            positions(disks.saturating_sub(saved), pegs) <= 2 * search.capacity(self.memory);
        let probe = if rules == Rules::Standard { PROBE_MEMORY } else { PROBE_MEMORY / 16 };
        (search, if has_a_chance { self.memory } else { self.memory.min(probe) })
    }

    fn best_known(&self, puzzle: &Puzzle) -> Result<Route, OutOfReach> {
        let (disks, pegs) = (puzzle.disks_in_play(), puzzle.start.peg_count());
        match puzzle.rules {
            Rules::Standard => Ok(constructed::solve(puzzle)),
            rules => Err(OutOfReach { disks, pegs, rules, memory: self.memory }),
        }
    }
}

/// Adds a route to those that later puzzles are answered from.
pub(crate) fn keep(routes: &mut Vec<Route>, route: &Route) {
    if route.count().proven && route.puzzle().goal.peg_count() > 3 {
        routes.retain(|kept| kept.puzzle() != route.puzzle());
        routes.insert(0, route.clone());
        routes.truncate(ROUTES_KEPT);
    }
}

/// The route of the recursion that solves a puzzle, if there is one, with no claim to a proof.
pub(crate) fn by_recursion(puzzle: &Puzzle) -> Option<Route> {
    match puzzle.disks_in_play() {
        _ if puzzle.start.peg_count() == 3 => Some(three_pegs::solve(puzzle)),
        0 => Some(Route::planned(puzzle, Default::default(), None, true)),
        height => {
            let (from, to) = tower_in_play(puzzle).filter(|_| puzzle.rules == Rules::Standard)?;
            Some(frame_stewart::solve(puzzle, height, from, to, false))
        }
    }
}

/// The two pegs, if the disks in play stand as one tower in both the start and the goal.
fn tower_in_play(puzzle: &Puzzle) -> Option<(Peg, Peg)> {
    let disks = smallest(puzzle.disks_in_play());
    puzzle.start.peg_holding(disks).zip(puzzle.goal.peg_holding(disks))
}

pub(crate) fn positions(disks: usize, pegs: usize) -> u128 {
    (pegs as u128).saturating_pow(disks as u32)
}

/// The indices of the ones in `bits`, lowest first.
fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
