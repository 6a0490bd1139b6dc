//! One puzzle being played: its actions, its clock, and whether help was used.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::solver::three_pegs;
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
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub struct Score {
    /// The moves made.
    pub moves: u128,
    /// The playing time.
    pub time: Duration,
}

/// How much help a game has had. Nothing lowers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Help {
    None,
    /// It was seen at the goal, and counts once the player undoes the win and plays on.
    AfterWin,
    BeforeWin,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Player {
    Person,
    Solver,
}

/// What one undo takes back.
#[derive(Clone, Debug)]
pub(super) enum Action {
    Move(Step),
    /// Moves that the solver made on four or more pegs.
    Listed(Box<Route>),
    /// So many moves of the shortest route on three pegs, which is too large to keep for each.
    Shortest(Box<Stretch>),
    /// With the clock's reading, from which the new attempt is timed, and the position given up.
    Restart(Duration, Box<Position>),
}

#[derive(Clone, Debug)]
pub(super) struct Stretch {
    start: Position,
    end: Position,
    pub(super) moves: u128,
}

impl Action {
    pub(super) fn solver(route: Route) -> Self {
        let start = route.puzzle().start;
        let moves = route.count().moves;
        match start.peg_count() {
            3 => Self::Shortest(Box::new(Stretch { start, end: route.end(), moves })),
            _ => Self::Listed(Box::new(route)),
        }
    }

    pub(super) fn moves(&self) -> u128 {
        match self {
            Self::Move(_) => 1,
            Self::Listed(route) => route.count().moves,
            Self::Shortest(stretch) => stretch.moves,
            Self::Restart(..) => 0,
        }
    }
}

/// What the actions in effect since the last restart add up to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    moves: u128,
    /// The clock's reading at that restart.
    began: Duration,
}

impl Tally {
    fn after(self, action: &Action) -> Self {
        match action {
            Action::Restart(clock, _) => Self { moves: 0, began: *clock },
            _ => Self { moves: self.moves.saturating_add(action.moves()), ..self },
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Round {
    pub(super) id: GameId,
    pub(super) puzzle: Puzzle,
    /// Shared with advisers, so that asking for one costs the same after any number of moves.
    pub(super) actions: Arc<Vec<Action>>,
    /// How many of the actions are in effect; the rest can be redone.
    pub(super) done: usize,
    pub(super) position: Position,
    /// It is kept up to date, so that a move costs the same however long the game is.
    pub(super) tally: Tally,
    pub(super) clock: Duration,
    pub(super) help: Help,
    pub(super) best: Option<Score>,
}

impl Round {
    pub(super) fn new(puzzle: Puzzle, id: GameId) -> Self {
        Self {
            id,
            puzzle,
            actions: Arc::default(),
            done: 0,
            position: puzzle.start,
            tally: Tally::default(),
            clock: Duration::ZERO,
            help: Help::None,
            best: None,
        }
    }

    /// What its help amounts to for another copy of the same game. Going back to a point before a
    /// reviewed win takes that win back.
    pub(super) fn help_for(&self, copy: &Self) -> Help {
        let is_earlier = copy.best.is_none() && !copy.is_solved();
        if self.help == Help::AfterWin && is_earlier { Help::BeforeWin } else { self.help }
    }

    /// The one way in which the help of a game changes.
    pub(super) fn has_seen(&mut self, help: Help) {
        self.help = self.help.max(help);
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

    /// The actions in effect since the last restart.
    pub(super) fn attempt(&self) -> &[Action] {
        let mut attempts =
            self.actions[..self.done].rsplit(|action| matches!(action, Action::Restart(..)));
        attempts.next().expect("even no actions are an attempt")
    }

    pub(super) fn score(&self) -> Score {
        Score { moves: self.tally.moves, time: self.clock.saturating_sub(self.tally.began) }
    }

    /// The attempt as routes laid end to end, each with who made its moves.
    pub(super) fn legs(&self) -> impl Iterator<Item = (Route, Player)> {
        let both_moves =
            |a: &Action, b: &Action| matches!((a, b), (Action::Move(_), Action::Move(_)));
        let mut position = self.puzzle.start;
        self.attempt().chunk_by(both_moves).map(move |actions| {
            let start = position;
            actions.iter().for_each(|action| position = self.after(position, action));
            let step = |action: &Action| match action {
                Action::Move(step) => Some(*step),
                _ => None,
            };
            match actions {
                [Action::Listed(route)] => (Route::clone(route), Player::Solver),
                [Action::Shortest(stretch)] => (
                    three_pegs::solve(&Puzzle { start, ..self.puzzle }).cut_short(stretch.moves),
                    Player::Solver,
                ),
                _ => {
                    let stretch = Puzzle { start, goal: position, ..self.puzzle };
                    (
                        Route::listed(&stretch, actions.iter().filter_map(step).collect(), false),
                        Player::Person,
                    )
                }
            }
        })
    }

    pub(super) fn push(&mut self, action: Action) {
        self.forget_redo();
        Arc::make_mut(&mut self.actions).push(action);
        self.redo();
    }

    pub(super) fn forget_redo(&mut self) {
        let mut position = self.position;
        let wins = |action: &Action| {
            position = self.after(position, action);
            position == self.puzzle.goal
        };
        if self.help == Help::AfterWin && self.actions[self.done..].iter().any(wins) {
            self.has_seen(Help::BeforeWin);
        }
        Arc::make_mut(&mut self.actions).truncate(self.done);
    }

    pub(super) fn redo(&mut self) -> bool {
        let Some(action) = self.actions.get(self.done) else { return false };
        self.position = self.after(self.position, action);
        self.tally = self.tally.after(action);
        self.done += 1;
        true
    }

    pub(super) fn undo(&mut self) -> bool {
        let Some(done) = self.done.checked_sub(1) else { return false };
        self.done = done;
        match &self.actions[done] {
            Action::Move(step) => self.position.apply(step.reversed()),
            Action::Listed(route) => self.position = route.puzzle().start,
            Action::Shortest(stretch) => self.position = stretch.start,
            Action::Restart(_, position) => self.position = **position,
        }
        // A restart forgets the count before it, and a count that overflowed is no longer exact.
        let undone = &self.actions[done];
        if matches!(undone, Action::Restart(..)) || self.tally.moves == u128::MAX {
            self.tally = self.actions[..done].iter().fold(Tally::default(), Tally::after);
        } else {
            self.tally.moves -= undone.moves();
        }
        true
    }

    fn after(&self, mut position: Position, action: &Action) -> Position {
        match action {
            Action::Move(step) => position.apply(*step),
            Action::Listed(route) => position = route.end(),
            Action::Shortest(stretch) => position = stretch.end,
            Action::Restart(..) => position = self.puzzle.start,
        }
        position
    }
}
