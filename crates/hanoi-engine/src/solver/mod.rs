//! Picks the method for a puzzle, and remembers what was costly to find.

mod bound;
pub(crate) mod budget;
mod constructed;
mod corridor;
pub(crate) mod frame_stewart;
mod known;
mod out_of_reach;
mod recursion;
pub(crate) mod search;
mod searching;
pub(crate) mod three_pegs;
mod unproven;

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use budget::Size;
pub(crate) use known::KnownRoutes;
pub(crate) use known::neighbours;
pub use out_of_reach::OutOfReach;
pub(crate) use recursion::by_recursion;
use search::{Meeting, Search, Watch};

use crate::{Count, Puzzle, Route};

const COUNTS_KEPT: usize = 4096;

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The puzzle takes at least this many moves.
    pub at_least: u128,
    /// The bytes of its budget that the search has claimed.
    pub memory: usize,
}

/// What is done for a route that cannot be proven.
#[derive(Clone, Copy, PartialEq)]
enum Effort {
    /// It is constructed.
    Plain,
    Shorten,
    /// It is shortened and kept, so that the hints along it count down.
    Game,
}

/// How a puzzle is answered.
enum Way {
    Route(Box<Route>),
    /// A search has proven its distance. Its moves are traced only if they are wanted.
    Meeting(Box<Meeting>),
}

impl From<Route> for Way {
    fn from(route: Route) -> Self {
        Self::Route(Box::new(route))
    }
}

/// Finds the fewest moves, or says that it could not prove them.
#[derive(Clone)]
pub struct Solver {
    memory: usize,
    /// What the machine allows, which may be less.
    ceiling: Arc<dyn Fn() -> usize + Send + Sync>,
    /// Whether the ceiling has cost a search room that it would have used.
    was_squeezed: bool,
    effort: Effort,
    report: Arc<dyn Fn(Progress) + Send + Sync>,
    is_stopped: Arc<dyn Fn() -> bool + Send + Sync>,
    routes: KnownRoutes,
    counts: HashMap<Puzzle, Count>,
    search: Option<(Size, Arc<Search>)>,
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
        Self::with_memory(budget::DEFAULT_MEMORY)
    }

    /// A solver whose searches may use this many bytes.
    pub fn with_memory(bytes: usize) -> Self {
        Self {
            memory: bytes,
            ceiling: Arc::new(|| usize::MAX),
            was_squeezed: false,
            effort: Effort::Plain,
            report: Arc::new(|_| ()),
            is_stopped: Arc::new(|| false),
            routes: KnownRoutes::default(),
            counts: HashMap::new(),
            search: None,
        }
    }

    /// Keeps within what the machine allows, which is asked only when a search needs to know. Unlike
    /// a smaller [`with_memory`](Self::with_memory), this never changes a count or what a seed gives:
    /// what it might change is refused.
    #[must_use]
    pub fn within(self, bytes: impl Fn() -> usize + Send + Sync + 'static) -> Self {
        Self { ceiling: Arc::new(bytes), ..self }
    }

    /// Spends a fraction of a second on each route that cannot be proven. The route is never
    /// longer, and is the same on any number of cores. But asking again after its first move may
    /// give another, so follow the whole route.
    #[must_use]
    pub fn shortening(self) -> Self {
        Self { effort: Effort::Shorten, counts: HashMap::new(), ..self }
    }

    /// Asks `is_stopped` now and then during a search, on the thread that began it, and gives up
    /// once it is true.
    #[must_use]
    pub fn stop_when(self, is_stopped: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { is_stopped: Arc::new(is_stopped), ..self }
    }

    /// Calls `report` each time a search has looked one move further.
    #[must_use]
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { report: Arc::new(report), ..self }
    }

    /// The length of the route that [`solve`](Self::solve) gives.
    pub fn count(&mut self, puzzle: &Puzzle) -> Result<Count, OutOfReach> {
        if let Some(&count) = self.counts.get(puzzle) {
            return Ok(count);
        }
        let count = match self.way(puzzle)? {
            Way::Route(route) => route.count(),
            Way::Meeting(meeting) => Count::proven(meeting.distance().into()),
        };
        if self.counts.len() >= COUNTS_KEPT {
            self.counts.clear();
        }
        self.counts.insert(*puzzle, count);
        Ok(count)
    }

    /// A shortest route from start to goal or, where that is out of reach, the best known.
    /// Unless it is [`shortening`](Self::shortening), asking again after each first move always
    /// leads to the goal.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Route, OutOfReach> {
        let route = match self.way(puzzle)? {
            Way::Route(route) => *route,
            Way::Meeting(meeting) => match self.trace(puzzle, &meeting) {
                Ok(route) => route,
                Err(missed) => self.best_known(puzzle, missed, None)?,
            },
        };
        if route.count().proven || self.effort == Effort::Game {
            self.routes.keep(&route);
        }
        Ok(route)
    }

    /// The one place that chooses the method.
    fn way(&mut self, puzzle: &Puzzle) -> Result<Way, OutOfReach> {
        if puzzle.start.peg_count() == 3 {
            return Ok(three_pegs::solve(puzzle).into());
        }
        let recalled = self.routes.recall(puzzle);
        if let Some(route) = recalled.clone().filter(|route| route.count().proven) {
            return Ok(route.into());
        }
        if let Some(route) = by_recursion(puzzle) {
            return Ok(self.confirmed(route)?.into());
        }
        match self.meet(puzzle) {
            Ok(meeting) => Ok(Way::Meeting(Box::new(meeting))),
            Err(missed) => Ok(self.best_known(puzzle, missed, recalled)?.into()),
        }
    }

    /// A route that is proven as the first release proves it, by theorem or by search. Seeds
    /// depend on that, so no bound or corridor has a part in it.
    pub(crate) fn solve_exactly(&mut self, puzzle: &Puzzle) -> Option<Route> {
        let route = match (self.routes.recall(puzzle), by_recursion(puzzle)) {
            (Some(route), _) => route,
            (_, Some(route)) => self.confirmed(route).ok().filter(|route| route.count().proven)?,
            _ => self.meet(puzzle).and_then(|meeting| self.trace(puzzle, &meeting)).ok()?,
        };
        self.routes.keep(&route);
        Some(route)
    }

    /// A route that is known already, or that a recursion gives.
    pub(crate) fn without_search(&self, puzzle: &Puzzle) -> Option<Route> {
        let (height, pegs, _) = puzzle.size();
        self.routes
            .recall(puzzle)
            .or_else(|| Some(by_recursion(puzzle)?.at_least(frame_stewart::at_least(height, pegs))))
    }

    /// A solver that has learnt nothing yet, and is otherwise like this one.
    pub(crate) fn fresh(&self) -> Self {
        Self {
            routes: KnownRoutes::default(),
            counts: HashMap::new(),
            was_squeezed: false,
            ..self.clone()
        }
    }

    /// A solver for a game, which is stopped and watched as this one is.
    pub(crate) fn for_game(&self, routes: KnownRoutes) -> Self {
        Self {
            memory: budget::GAME_MEMORY,
            ceiling: Arc::new(|| usize::MAX),
            effort: Effort::Game,
            routes,
            ..self.fresh()
        }
    }

    pub(crate) fn wanted_memory(&self) -> usize {
        self.memory
    }

    /// As much of that as the machine has.
    pub(crate) fn allowed_memory(&self) -> usize {
        self.memory.min((self.ceiling)())
    }

    pub(crate) fn was_squeezed(&self) -> bool {
        self.was_squeezed
    }

    pub(crate) fn is_stopped(&self) -> bool {
        (self.is_stopped)()
    }

    pub(crate) fn watch(&self) -> Watch<'_> {
        Watch { report: &*self.report, is_stopped: &*self.is_stopped }
    }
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
