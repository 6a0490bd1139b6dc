//! One puzzle being played: its actions, its clock, and whether help was used.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use crate::{IllegalMove, Move, Position, Puzzle, Route, Step};

/// Names one game for good, through every save and load.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId(pub(super) u64);

/// Sixteen hexadecimal digits.
impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// A win without help. The lesser is the better: fewer moves, and then less time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Score {
    /// The moves made.
    pub moves: u128,
    /// The playing time.
    pub time: Duration,
}

/// What one undo takes back.
#[derive(Clone, Debug)]
pub(super) enum Action {
    Move(Step),
    /// Moves that the solver made.
    Solver(Box<Route>),
    /// With the clock's reading, from which the new attempt is timed.
    Restart(Duration),
}

impl Action {
    pub(super) fn moves(&self) -> u128 {
        match self {
            Self::Move(_) => 1,
            Self::Solver(route) => route.count().moves,
            Self::Restart(_) => 0,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Round {
    pub(super) id: GameId,
    pub(super) puzzle: Puzzle,
    pub(super) actions: Vec<Action>,
    /// How many of the actions are in effect; the rest can be redone.
    pub(super) done: usize,
    pub(super) position: Position,
    pub(super) clock: Duration,
    pub(super) helped: bool,
    /// Help was seen after a win. It counts once the player takes that win back.
    pub(super) reviewed: bool,
    pub(super) best: Option<Score>,
}

impl Round {
    pub(super) fn new(puzzle: Puzzle) -> Self {
        Self {
            id: GameId(RandomState::new().hash_one(())),
            puzzle,
            actions: Vec::new(),
            done: 0,
            position: puzzle.start,
            clock: Duration::ZERO,
            helped: false,
            reviewed: false,
            best: None,
        }
    }

    pub(super) fn is_solved(&self) -> bool {
        self.position == self.puzzle.goal
    }

    pub(super) fn remaining(&self) -> Puzzle {
        Puzzle { start: self.position, ..self.puzzle }
    }

    pub(super) fn check(&self, attempt: Move) -> Result<Step, IllegalMove> {
        if self.is_solved() {
            return Err(IllegalMove::AlreadySolved);
        }
        self.position.check(self.puzzle.rules, attempt)
    }

    /// The actions in effect since the last restart, and the clock's reading at that restart.
    pub(super) fn attempt(&self) -> (&[Action], Duration) {
        let done = &self.actions[..self.done];
        let restart = done.iter().enumerate().rev().find_map(|(index, action)| match action {
            Action::Restart(clock) => Some((&done[index + 1..], *clock)),
            _ => None,
        });
        restart.unwrap_or((done, Duration::ZERO))
    }

    pub(super) fn score(&self) -> Score {
        let (actions, began) = self.attempt();
        let moves = actions.iter().map(Action::moves).fold(0, u128::saturating_add);
        Score { moves, time: self.clock.saturating_sub(began) }
    }

    /// The attempt as routes laid end to end, each with whether the player made its moves.
    pub(super) fn legs(&self) -> Vec<(Route, bool)> {
        let both_moves =
            |a: &Action, b: &Action| matches!((a, b), (Action::Move(_), Action::Move(_)));
        let mut position = self.puzzle.start;
        let legs = self.attempt().0.chunk_by(both_moves).map(|actions| {
            let start = position;
            actions.iter().for_each(|action| position = self.after(position, action));
            if let [Action::Solver(route)] = actions {
                return (Route::clone(route), false);
            }
            let steps = actions.iter().filter_map(|action| match action {
                Action::Move(step) => Some(*step),
                _ => None,
            });
            let stretch = Puzzle { start, goal: position, ..self.puzzle };
            (Route::listed(&stretch, steps.collect(), false), true)
        });
        legs.collect()
    }

    pub(super) fn push(&mut self, action: Action) {
        self.actions.truncate(self.done);
        self.actions.push(action);
        self.redo();
    }

    pub(super) fn redo(&mut self) -> bool {
        let Some(action) = self.actions.get(self.done) else { return false };
        self.position = self.after(self.position, action);
        self.done += 1;
        true
    }

    pub(super) fn undo(&mut self) -> bool {
        let Some(done) = self.done.checked_sub(1) else { return false };
        self.helped |= self.reviewed && self.is_solved();
        self.done = done;
        if let Action::Move(step) = self.actions[done] {
            self.position.apply(step.reversed());
        } else {
            let replay = |position, action| self.after(position, action);
            self.position = self.attempt().0.iter().fold(self.puzzle.start, replay);
        }
        true
    }

    fn after(&self, mut position: Position, action: &Action) -> Position {
        match action {
            Action::Move(step) => position.apply(*step),
            Action::Solver(route) => position = route.end(),
            Action::Restart(_) => position = self.puzzle.start,
        }
        position
    }
}
