//! Counts legal moves and finds the first wasted one, in memory that does not grow.
//!
//! A distance costs far more than a move, so it is taken once per block of moves. Only the
//! first block after which the goal is too far away is looked into.

use hanoi_engine::{Count, IllegalMove, Move, Position, Puzzle, Route, Solver, Step};

use crate::verify::{Fault, FaultKind, Report, Verdict};

const BLOCK: usize = 1 << 16;
/// The most moves that are kept, to be shown.
const MOST_KEPT: usize = 1 << 22;

/// The first move that did not bring the goal nearer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Waste {
    NoneYet,
    Unproven,
    /// Its number, and the position before it.
    First(u128, Position),
}

pub(crate) struct Tally {
    pub(crate) puzzle: Puzzle,
    pub(crate) position: Position,
    /// How many moves came before the current block.
    settled_moves: u128,
    /// The position before the current block.
    settled_position: Position,
    block: Vec<Move>,
    pub(crate) waste: Waste,
    /// Every move, if they are wanted.
    kept: Option<Vec<Move>>,
}

impl Tally {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let position = *puzzle.start();
        Self {
            puzzle: *puzzle,
            position,
            settled_moves: 0,
            settled_position: position,
            block: Vec::new(),
            waste: Waste::NoneYet,
            kept: None,
        }
    }

    /// A tally that also keeps the moves, for [`Self::route`].
    pub(crate) fn keeping(puzzle: &Puzzle) -> Self {
        Self { kept: Some(Vec::new()), ..Self::new(puzzle) }
    }

    /// Its first so many moves, if they were kept.
    pub(crate) fn route(&self, moves: u128) -> Option<Route> {
        if moves > MOST_KEPT as u128 {
            return None;
        }
        let kept = self.kept.as_ref()?;
        Route::from_moves(&self.puzzle, kept.iter().copied().take(moves as usize)).ok()
    }

    pub(crate) fn moves(&self) -> u128 {
        self.settled_moves.saturating_add(self.block.len() as u128)
    }

    #[inline]
    pub(crate) fn play(&mut self, attempt: Move, solver: &mut Solver) -> Result<Step, IllegalMove> {
        let step = self.position.play(self.puzzle.rules(), attempt)?;
        self.block.push(attempt);
        if self.block.len() == BLOCK {
            self.settle(solver);
        }
        Ok(step)
    }

    /// Follows a route from the current position, however long it is.
    pub(crate) fn follow(&mut self, route: &Route, solver: &mut Solver) {
        self.settle(solver);
        self.position = route.position_after(route.count().moves);
        self.judge(route.count().moves, || Some(route.clone()), solver);
    }

    #[cold]
    pub(crate) fn settle(&mut self, solver: &mut Solver) {
        let mut block = std::mem::take(&mut self.block);
        let from = self.puzzle.starting_at(self.settled_position);
        let route = || Route::from_moves(&from?, block.iter().copied()).ok();
        self.judge(block.len() as u128, route, solver);
        if let Some(kept) = self.kept.as_mut().filter(|kept| kept.len() <= MOST_KEPT) {
            kept.extend(&block);
        }
        block.clear();
        self.block = block;
    }

    /// Accounts for `moves` moves that led from the settled position to the current one.
    fn judge(&mut self, moves: u128, route: impl FnOnce() -> Option<Route>, solver: &mut Solver) {
        let earlier = self.settled_moves;
        self.settled_moves = earlier.saturating_add(moves);
        self.settled_position = self.position;
        if moves > 0 && self.waste == Waste::NoneYet && !self.is_on_course(solver) {
            let first = route().and_then(|route| {
                let first = solver.first_slip(&self.puzzle, &route)?;
                Some(Waste::First(earlier + first, route.position_after(first - 1)))
            });
            self.waste = first.unwrap_or(Waste::Unproven);
        }
    }

    fn remaining(&self, solver: &mut Solver) -> Option<Count> {
        solver.count(&self.puzzle.starting_at(self.position)?).ok()
    }

    /// Whether the settled moves are proven to begin a shortest route.
    fn is_on_course(&self, solver: &mut Solver) -> bool {
        let fewest = solver.count(&self.puzzle).ok().filter(|fewest| fewest.proven);
        fewest.is_some_and(|fewest| {
            self.remaining(solver)
                .is_some_and(|left| self.settled_moves + left.moves == fewest.moves)
        })
    }

    /// The report on these moves, supposing that nothing else is wrong.
    pub(crate) fn report(&mut self, solver: &mut Solver) -> Report {
        self.settle(solver);
        let moves = self.moves();
        let counted = solver.count(&self.puzzle);
        let count = counted.clone().ok();
        let left = self.remaining(solver);
        // The list itself may be the best way known.
        let by_this_way = left.map(|left| moves.saturating_add(left.moves));
        let fewest = count.map(|count| count.moves).into_iter().chain(by_this_way).min();
        let at_least = count.and_then(|count| count.at_least);
        let proven =
            count.is_some_and(|count| count.proven) || at_least.is_some() && at_least == fewest;
        let verdict = if self.position != *self.puzzle.goal() {
            Verdict::Unfinished
        } else if proven && fewest == Some(moves) {
            Verdict::Optimal
        } else {
            Verdict::Solved
        };
        let mut report = Report {
            verdict,
            moves,
            fewest,
            proven,
            at_least: if proven { None } else { at_least },
            remaining: left.map(|left| left.moves),
            remaining_proven: left.is_some_and(|left| left.proven)
                || proven && by_this_way == fewest,
            first_wasted: match self.waste {
                Waste::First(number, _) => Some(number),
                Waste::NoneYet | Waste::Unproven => None,
            },
            position: Some(self.position),
            error: None,
            puzzle: Some(self.puzzle),
            ..Report::unreadable("")
        };
        if let Err(why) = counted
            && why.is_the_machines()
            && report.is_solved()
        {
            let reason = format!(
                "The moves reach the goal, but whether they are the fewest cannot be told: {why}."
            );
            report.refuse(Fault::general(FaultKind::TooLittleMemory, reason));
        }
        report
    }
}
