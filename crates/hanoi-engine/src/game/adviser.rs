//! Hints and reviews, apart from the game so that they can be worked out on another thread.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::round::{Player, Round};
use crate::review::Distances;
use crate::solver::KnownRoutes;
use crate::solver::budget::{GAME_MEMORY, WHY_WORK};
use crate::solver::neighbours;
use crate::solver::search::Search;
use crate::{Count, Move, OutOfReach, Peg, Puzzle, Review, Route, Rules, Solver};

/// Under restricted rules a search may have to visit every position. This many take well
/// under a second.
const SEARCHABLE_POSITIONS: u128 = 1 << 24;
const ALWAYS_ANSWERS: &str =
    "a game has no more disks than `most_disks` allows, and nothing stops it";

/// The most disks for which the game's solver has an answer in every position.
pub(super) fn most_disks(pegs: usize, rules: Rules) -> usize {
    if rules == Rules::Standard || !(4..=Peg::MOST).contains(&pegs) {
        return rules.most_disks();
    }
    let most = SEARCHABLE_POSITIONS.ilog(pegs as u128) as usize;
    let capacity = Search::new(most, pegs, rules).capacity(GAME_MEMORY);
    capacity.min(SEARCHABLE_POSITIONS).ilog(pegs as u128) as usize
}

/// The routes that a game and all its copies have found. Each search has a solver of its own
/// that begins with these, so that none waits for another.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "KnownRoutes", into = "KnownRoutes")]
pub(super) struct SharedRoutes(Arc<Mutex<KnownRoutes>>);

impl SharedRoutes {
    pub(super) fn solve(&self, puzzle: &Puzzle, like: &Solver) -> Result<Route, OutOfReach> {
        let route = self.solver(like).solve(puzzle)?;
        self.keep(&route);
        Ok(route)
    }

    /// The count that was promised for a puzzle, if there is one, so that it does not change.
    pub(super) fn count(&self, puzzle: &Puzzle) -> Count {
        let known = self.get().recall(puzzle);
        known.unwrap_or_else(|| self.solve(puzzle, &Solver::new()).expect(ALWAYS_ANSWERS)).count()
    }

    pub(super) fn keep(&self, route: &Route) {
        self.get().keep(route);
    }

    fn solver(&self, like: &Solver) -> Solver {
        like.for_game(self.get().clone())
    }

    fn get(&self) -> MutexGuard<'_, KnownRoutes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl From<KnownRoutes> for SharedRoutes {
    fn from(routes: KnownRoutes) -> Self {
        Self(Arc::new(Mutex::new(routes)))
    }
}

impl From<SharedRoutes> for KnownRoutes {
    fn from(shared: SharedRoutes) -> Self {
        shared.get().clone()
    }
}

/// Help with a game as it stood when [`Game::adviser`](crate::Game::adviser) was called.
///
/// Its serde form takes it to a worker that runs the same release.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Adviser {
    pub(super) round: Round,
    pub(super) known: SharedRoutes,
}

impl Adviser {
    /// The way from the player's position to the goal. Its first move is the hint. While the
    /// player follows the hints, each route is at least one move shorter than the last.
    pub fn route(&self) -> Route {
        self.try_route(&Solver::new()).expect(ALWAYS_ANSWERS)
    }

    /// The same, but stopped and watched as `like` is. A game's memory is always its own.
    pub fn try_route(&self, like: &Solver) -> Result<Route, OutOfReach> {
        self.known.solve(&self.round.remaining(), like)
    }

    /// The player's wasted moves since the start or the last restart.
    pub fn review(&self) -> Review {
        self.try_review(&Solver::new()).expect(ALWAYS_ANSWERS)
    }

    /// The same, but stopped as `like` is.
    pub fn try_review(&self, like: &Solver) -> Result<Review, OutOfReach> {
        let own_legs = || {
            let mut earlier = 0_u128;
            self.round.legs().filter_map(move |(leg, player)| {
                let made = earlier;
                earlier = earlier.saturating_add(leg.count().moves);
                (player == Player::Person).then_some((leg, made))
            })
        };
        let review = self.known.solver(like).review(&self.round.puzzle, own_legs);
        if like.is_stopped() { Err(OutOfReach::STOPPED) } else { Ok(review) }
    }

    /// Each legal move, with the moves that it would leave. `route` is the way from here.
    pub(crate) fn options(&self, route: &Route) -> Vec<(Move, Count)> {
        let here = self.round.remaining();
        let mut solver = self.known.solver(&Solver::new());
        let options: Vec<_> = neighbours(&here, here.start).collect();
        let starts = options.iter().map(|(_, position)| *position);
        // Where the way from here could not be proven, searching again would not prove these.
        let work = if route.count().proven { WHY_WORK } else { 0 };
        let mut distances = Distances::new(&mut solver, &here, starts, work, 2);
        let first = route.steps().next().map(|step| step.as_move());
        let count = route.count();
        let option = |(attempt, position)| {
            let otherwise = match (first == Some(attempt), here.rules) {
                (true, _) => Some(route.remainder(1).count()),
                (false, Rules::Cyclic) => None,
                // At worst the move is taken back.
                (false, _) => Some(Count { moves: count.moves + 1, proven: false, at_least: None }),
            };
            Some((attempt, distances.get(position).or(otherwise)?))
        };
        options.into_iter().filter_map(option).collect()
    }
}
