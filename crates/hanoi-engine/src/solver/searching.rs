//! Runs a search within the solver's memory, and notes where the machine has too little.

use std::sync::Arc;

use super::budget::{self, Size};
use super::search::{Allowance, Meeting, Missed, Search};
use super::{OutOfReach, Solver};
use crate::{Position, Puzzle, Route};

impl Solver {
    /// The fewest moves from each position to the puzzle's goal, as far as this much work proves
    /// them, and whether it was the work that ran out.
    pub(crate) fn survey(
        &mut self,
        puzzle: &Puzzle,
        starts: &[Position],
        work: usize,
        overlap: u32,
    ) -> (Vec<Option<u32>>, bool) {
        let in_play = starts.iter().map(|&start| Puzzle { start, ..*puzzle }.disks_in_play()).max();
        let (search, memory) =
            self.search_for((in_play.unwrap_or(1).max(1), puzzle.goal.peg_count(), puzzle.rules));
        search.survey(
            &puzzle.goal,
            starts,
            Allowance { memory, work, overlap, is_stopped: &*self.is_stopped },
        )
    }

    pub(super) fn meet(&mut self, puzzle: &Puzzle) -> Result<Meeting, Missed> {
        let (search, memory) = self.search_for(puzzle.size());
        let meeting = search.meet([&puzzle.start, &puzzle.goal], memory, self.watch());
        let is_lowered = memory < budget::worth(&search, puzzle.size(), self.memory);
        self.was_squeezed |= is_lowered && !meeting.as_ref().is_ok_and(Meeting::had_room);
        meeting
    }

    pub(super) fn trace(&mut self, puzzle: &Puzzle, meeting: &Meeting) -> Result<Route, Missed> {
        let (search, memory) = self.search_for(puzzle.size());
        let mut steps = Vec::new();
        let had_room = search.trace(
            [&puzzle.start, &puzzle.goal],
            meeting,
            memory,
            &*self.is_stopped,
            &mut steps,
        );
        self.was_squeezed |=
            had_room != Ok(true) && memory < budget::worth(&search, puzzle.size(), self.memory);
        match had_room {
            Ok(_) => Ok(Route::listed(puzzle, steps, true)),
            Err(Missed::Full { .. }) => Err(Missed::Full { at_least: meeting.distance().into() }),
            Err(stopped) => Err(stopped),
        }
    }

    /// The search for puzzles of a size, and the memory that it is worth.
    fn search_for(&mut self, size @ (disks, pegs, rules): Size) -> (Arc<Search>, usize) {
        let search = match &self.search {
            Some((known, search)) if *known == size => search.clone(),
            _ => self.search.insert((size, Arc::new(Search::new(disks, pegs, rules)))).1.clone(),
        };
        let memory = budget::worth(&search, size, self.allowed_memory());
        (search, memory)
    }

    /// Refuses to go on from a search that has missed with less memory than it was meant to have.
    pub(super) fn check_machine(&mut self, puzzle: &Puzzle) -> Result<(), OutOfReach> {
        let (search, memory) = self.search_for(puzzle.size());
        if memory < budget::worth(&search, puzzle.size(), self.memory) {
            Err(OutOfReach::machine(self.allowed_memory()))
        } else {
            Ok(())
        }
    }
}
