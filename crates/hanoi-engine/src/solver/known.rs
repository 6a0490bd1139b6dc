//! The latest routes that were costly to find. Every position along one is answered from it.

use serde::{Deserialize, Serialize};

use crate::{Move, Position, Puzzle, Route};

const KEPT: usize = 4;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct KnownRoutes(Vec<Route>);

impl KnownRoutes {
    /// Adds a route to the goal of its puzzle, unless one as good is known.
    pub(crate) fn keep(&mut self, route: &Route) {
        let rank = |route: &Route| (!route.count().proven, route.count().moves);
        let puzzle = route.puzzle();
        if puzzle.goal.peg_count() > 3
            && self.recall(puzzle).is_none_or(|known| rank(route) < rank(&known))
        {
            self.0.insert(0, route.clone());
            self.0.truncate(KEPT);
        }
    }

    /// What is left of the best route that passes through the puzzle's start.
    pub(crate) fn recall(&self, puzzle: &Puzzle) -> Option<Route> {
        let passing = self.toward(puzzle).filter_map(|route| {
            let mut position = route.puzzle().start;
            let made = route.steps().position(|step| {
                let is_here = position == puzzle.start;
                position.apply(step);
                is_here
            })?;
            Some((route, made as u128))
        });
        let (route, made) = passing
            .min_by_key(|(route, made)| (!route.count().proven, route.count().moves - made))?;
        Some(if made == 0 { route.clone() } else { route.remainder(made) })
    }

    /// The best way that joins a known route with its first move.
    pub(crate) fn rejoin(&self, puzzle: &Puzzle) -> Option<Route> {
        self.toward(puzzle).next()?;
        let ways = neighbours(puzzle, puzzle.start).filter_map(|(_, start)| {
            Some((puzzle.start.step_to(&start)?, self.recall(&Puzzle { start, ..*puzzle })?))
        });
        let (first, rest) = ways.min_by_key(|(_, rest)| rest.count().moves)?;
        Some(Route::listed(puzzle, std::iter::once(first).chain(rest.steps()).collect(), false))
    }

    fn toward(&self, puzzle: &Puzzle) -> impl Iterator<Item = &Route> {
        self.0.iter().filter(|route| {
            (route.puzzle().rules, &route.puzzle().goal) == (puzzle.rules, &puzzle.goal)
        })
    }
}

/// Each legal move, and where it leads.
pub(crate) fn neighbours(
    puzzle: &Puzzle,
    position: Position,
) -> impl Iterator<Item = (Move, Position)> + use<> {
    let rules = puzzle.rules;
    position.legal_moves(rules).map(move |attempt| {
        let mut next = position;
        next.play(rules, attempt).expect("it is legal");
        (attempt, next)
    })
}
