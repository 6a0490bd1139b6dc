//! How far positions are from one goal: asked one by one where that is cheap, and all at once
//! where it is not.

use std::collections::{HashMap, HashSet};

use crate::solver::budget::POSITIONS_WORTH_SHARING;
use crate::solver::{neighbours, positions};
use crate::{Count, Move, Position, Puzzle, Solver};

/// The most positions that one survey takes.
const MOST_SURVEYED: usize = 40_000;

pub(crate) struct Distances<'a> {
    solver: &'a mut Solver,
    puzzle: Puzzle,
    survey: Option<Survey>,
}

struct Survey {
    found: HashMap<Position, u32>,
    is_cut_short: bool,
}

impl<'a> Distances<'a> {
    pub(crate) fn one_by_one(solver: &'a mut Solver, puzzle: &Puzzle) -> Self {
        Self { solver, puzzle: *puzzle, survey: None }
    }

    /// For the `wanted` positions alone. See [`Solver::survey`] for the `work` and the `overlap`.
    pub(crate) fn new(
        solver: &'a mut Solver,
        puzzle: &Puzzle,
        wanted: impl Iterator<Item = Position>,
        work: usize,
        overlap: u32,
    ) -> Self {
        let pegs = puzzle.goal.peg_count();
        if pegs == 3 {
            return Self::one_by_one(solver, puzzle);
        }
        let mut seen = HashSet::new();
        let starts: Vec<_> =
            wanted.filter(|position| seen.insert(*position)).take(MOST_SURVEYED).collect();
        let in_play = starts.iter().map(|&start| Puzzle { start, ..*puzzle }.disks_in_play()).max();
        if positions(in_play.unwrap_or(0), pegs).saturating_mul(starts.len() as u128)
            <= POSITIONS_WORTH_SHARING
        {
            return Self::one_by_one(solver, puzzle);
        }
        let (distances, is_cut_short) = solver.survey(puzzle, &starts, work, overlap);
        let is_cut_short = is_cut_short || starts.len() == MOST_SURVEYED;
        let found = starts
            .into_iter()
            .zip(distances)
            .filter_map(|(start, moves)| Some((start, moves?)))
            .collect();
        Self { solver, puzzle: *puzzle, survey: Some(Survey { found, is_cut_short }) }
    }

    /// Whether asking costs no search.
    pub(super) fn is_surveyed(&self) -> bool {
        self.survey.is_some()
    }

    pub(super) fn is_cut_short(&self) -> bool {
        self.survey.as_ref().is_some_and(|survey| survey.is_cut_short)
    }

    pub(crate) fn get(&mut self, position: Position) -> Option<Count> {
        let puzzle = self.puzzle.starting_at(position)?;
        match &self.survey {
            None => self.solver.count(&puzzle).ok(),
            Some(survey) => match survey.found.get(&position) {
                Some(&moves) => Some(Count::proven(moves.into())),
                None => self.solver.without_search(&puzzle).map(|route| route.count()),
            },
        }
    }

    /// The first move of a shortest route.
    pub(super) fn best_move(&mut self, start: Position) -> Option<Move> {
        let puzzle = Puzzle { start, ..self.puzzle };
        let route = match self.survey {
            None => self.solver.solve(&puzzle).ok(),
            Some(_) => self.solver.without_search(&puzzle),
        };
        if let Some(route) = route.filter(|route| route.count().proven) {
            return Some(route.steps().next()?.as_move());
        }
        let here = self.get(start)?.moves;
        let mut nearer = neighbours(&puzzle, start)
            .filter(|(_, next)| self.get(*next).is_some_and(|left| left.moves < here));
        Some(nearer.next()?.0)
    }
}
