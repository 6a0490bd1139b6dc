//! Routes laid end to end, and a place along them.

use hanoi_engine::{Position, Puzzle, Route, Solver, Step};

pub(crate) struct Reel {
    puzzle: Puzzle,
    start: Position,
    routes: Vec<Route>,
    at: u128,
    position: Position,
}

impl Reel {
    /// The routes begin at `start`, a position of `puzzle`.
    pub(crate) fn new(puzzle: &Puzzle, start: Position, routes: Vec<Route>) -> Self {
        Self { puzzle: *puzzle, start, routes, at: 0, position: start }
    }

    /// The puzzle's own solution and how many of its moves lead to a position, if it passes through
    /// that. Only three pegs are tried, since they need no search.
    pub(crate) fn through(puzzle: &Puzzle, position: Position) -> Option<(Self, u128)> {
        if position.peg_count() != 3 {
            return None;
        }
        let rest = puzzle.starting_at(position)?;
        let mut solver = Solver::new();
        let whole = solver.solve(puzzle).ok()?;
        let rest = solver.solve(&rest).ok()?;
        let moves = whole.count().moves.checked_sub(rest.count().moves)?;
        let passes = whole.position_after(moves) == position;
        passes.then(|| (Self::new(puzzle, *puzzle.start(), vec![whole]), moves))
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(crate) fn start(&self) -> Position {
        self.start
    }

    /// How many moves are behind.
    pub(crate) fn at(&self) -> u128 {
        self.at
    }

    pub(crate) fn len(&self) -> u128 {
        self.routes.iter().map(|route| route.count().moves).fold(0, u128::saturating_add)
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn steps_after(&self, made: u128) -> impl Iterator<Item = Step> {
        self.from(made).flat_map(|(route, made)| route.steps_after(made))
    }

    pub(crate) fn first_route(&self) -> &Route {
        &self.routes[0]
    }

    pub(crate) fn seek(&mut self, made: u128) {
        self.at = made.min(self.len());
        let here = self.here().map(|(route, made)| route.position_after(made));
        self.position = here.unwrap_or(self.position);
    }

    /// The route of the next move, or else of the last, and how many of its moves are made.
    pub(crate) fn here(&self) -> Option<(&Route, u128)> {
        self.from(self.at).next().or(self.routes.last().map(|last| (last, u128::MAX)))
    }

    /// Each route that has moves after the first `made`, with how many of its own are made.
    fn from(&self, mut made: u128) -> impl Iterator<Item = (&Route, u128)> {
        self.routes.iter().filter_map(move |route| {
            let within = made;
            let moves = route.count().moves;
            made = made.saturating_sub(moves);
            (within < moves).then_some((route, within))
        })
    }
}
