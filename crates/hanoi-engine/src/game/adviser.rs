//! Hints and reviews, apart from the game so that they can be worked out on another thread.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::round::Round;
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

/// One solver for a game and all its copies, so that what one learns the others know.
#[derive(Clone, Debug)]
pub(super) struct SharedSolver(Arc<Mutex<Solver>>);

impl SharedSolver {
    pub(super) fn new() -> Self {
        Self(Arc::new(Mutex::new(Solver::with_memory(GAME_MEMORY))))
    }

    pub(super) fn solve(&self, puzzle: &Puzzle) -> Route {
        self.get().solve(puzzle).expect(ALWAYS_ANSWERS)
    }

    fn get(&self) -> MutexGuard<'_, Solver> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Help with a game as it stood when [`Game::adviser`](crate::Game::adviser) was called.
#[derive(Clone, Debug)]
pub struct Adviser {
    pub(super) round: Round,
    pub(super) solver: SharedSolver,
}

impl Adviser {
    /// The way from the player's position to the goal. Its first move is the hint.
    pub fn route(&self) -> Route {
        self.solver.solve(&self.round.remaining())
    }

    /// The player's wasted moves since the start or the last restart.
    pub fn review(&self) -> Review {
        let (mut review, mut earlier) = (Review::default(), 0);
        for (leg, by_player) in self.round.legs() {
            if by_player {
                self.solver.get().review(&self.round.puzzle, &leg, earlier, &mut review);
            }
            earlier += leg.count().moves;
        }
        review
    }

    /// Each legal move, with the moves that it would leave.
    pub(crate) fn options(&self) -> Vec<(Move, Count)> {
        let here = self.round.remaining();
        let option = |attempt| {
            let mut start = here.start;
            start.play(here.rules, attempt).ok()?;
            Some((attempt, self.solver.get().count(&Puzzle { start, ..here }).ok()?))
        };
        here.start.legal_moves(here.rules).filter_map(option).collect()
    }
}
