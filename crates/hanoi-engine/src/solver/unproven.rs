//! The best route that is known, and its lower bound, where no method proves the fewest at once.

use super::search::Missed;
use super::{
    Effort, OutOfReach, Solver, bound, budget, constructed, corridor, frame_stewart, positions,
};
use crate::{Puzzle, Route, Rules};

impl Solver {
    /// Frame-Stewart's route for a tower, with what is known of its length.
    pub(super) fn confirmed(&mut self, route: Route) -> Result<Route, OutOfReach> {
        let puzzle = route.puzzle();
        let moves = route.count().moves;
        let (height, pegs, _) = puzzle.size();
        let at_least = match frame_stewart::at_least(height, pegs) {
            at_least
                if at_least == moves || positions(height, pegs) > budget::CONFIRMABLE_POSITIONS =>
            {
                at_least
            }
            at_least => match self.meet(puzzle) {
                Ok(meeting) => meeting.distance().into(),
                Err(Missed::Full { at_least: searched }) => {
                    self.check_machine(puzzle)?;
                    at_least.max(searched)
                }
                Err(Missed::Stopped) => return Err(OutOfReach::STOPPED),
            },
        };
        Ok(route.at_least(at_least))
    }

    /// The route where the search has missed, which is the `recalled` one if there is one.
    pub(super) fn best_known(
        &mut self,
        puzzle: &Puzzle,
        missed: Missed,
        recalled: Option<Route>,
    ) -> Result<Route, OutOfReach> {
        let memory = self.allowed_memory();
        let Missed::Full { at_least } = missed else { return Err(OutOfReach::STOPPED) };
        self.check_machine(puzzle)?;
        if puzzle.rules != Rules::Standard {
            return Err(OutOfReach::too_large(puzzle.size(), memory));
        }
        let route = match (recalled, self.effort) {
            (Some(route), _) => route,
            (None, Effort::Plain) => constructed::solve(puzzle),
            (None, _) if memory < self.memory.min(corridor::MOST_MEMORY) => {
                return Err(OutOfReach::machine(memory));
            }
            (None, effort) => {
                let rejoined =
                    if effort == Effort::Game { self.routes.rejoin(puzzle) } else { None };
                let known = rejoined
                    .into_iter()
                    .chain([constructed::solve(puzzle)])
                    .min_by_key(|route| route.count().moves);
                let known = known.expect("the constructed route is always there");
                corridor::shorten(puzzle, known, memory, &*self.is_stopped)
                    .ok_or(OutOfReach::STOPPED)?
            }
        };
        Ok(route.at_least(at_least.max(bound::at_least(puzzle))))
    }
}
