//! Hints and reviews, apart from the game so that they can be worked out on another thread.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::round::{Player, Round};
use crate::solver::search::Search;
use crate::{Count, Move, Peg, Puzzle, Review, Route, Rules, Solver};

/// Small enough that any search in a game ends, one way or the other, well within a second.
const GAME_MEMORY: usize = 48 << 20;
/// Under restricted rules a search may have to visit every position. This many take well
/// under a second.
const SEARCHABLE_POSITIONS: u128 = 1 << 24;
const ALWAYS_ANSWERS: &str = "a game has no more disks than `most_disks` allows";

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
#[serde(from = "Vec<Route>", into = "Vec<Route>")]
pub(super) struct KnownRoutes(Arc<Mutex<Vec<Route>>>);

impl KnownRoutes {
    pub(super) fn solve(&self, puzzle: &Puzzle) -> Route {
        let route = self.solver().solve(puzzle).expect(ALWAYS_ANSWERS);
        self.keep(&route);
        route
    }

    pub(super) fn keep(&self, route: &Route) {
        crate::solver::keep(&mut self.get(), route);
    }

    fn solver(&self) -> Solver {
        Solver::with_memory(GAME_MEMORY).knowing(self.get().clone())
    }

    fn get(&self) -> MutexGuard<'_, Vec<Route>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl From<Vec<Route>> for KnownRoutes {
    fn from(routes: Vec<Route>) -> Self {
        Self(Arc::new(Mutex::new(routes)))
    }
}

impl From<KnownRoutes> for Vec<Route> {
    fn from(known: KnownRoutes) -> Self {
        known.get().clone()
    }
}

/// Help with a game as it stood when [`Game::adviser`](crate::Game::adviser) was called.
///
/// Its serde form takes it to a worker that runs the same release.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Adviser {
    pub(super) round: Round,
    pub(super) known: KnownRoutes,
}

impl Adviser {
    /// The way from the player's position to the goal. Its first move is the hint.
    pub fn route(&self) -> Route {
        self.known.solve(&self.round.remaining())
    }

    /// The player's wasted moves since the start or the last restart.
    pub fn review(&self) -> Review {
        let (mut review, mut earlier, mut solver) = (Review::default(), 0, self.known.solver());
        for (leg, player) in self.round.legs() {
            if player == Player::Person {
                solver.review(&self.round.puzzle, &leg, earlier, &mut review);
            }
            earlier = earlier.saturating_add(leg.count().moves);
        }
        review
    }

    /// Each legal move, with the moves that it would leave.
    pub(crate) fn options(&self) -> Vec<(Move, Count)> {
        let (here, mut solver) = (self.round.remaining(), self.known.solver());
        let option = |attempt| {
            let mut start = here.start;
            start.play(here.rules, attempt).ok()?;
            Some((attempt, solver.count(&Puzzle { start, ..here }).ok()?))
        };
        here.start.legal_moves(here.rules).filter_map(option).collect()
    }
}
