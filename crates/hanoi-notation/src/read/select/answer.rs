//! What the choice is made among, and what it gives.

use hanoi_engine::Move;

use super::PassedOver;
use crate::read::{Notation, Place, Problem, Quote, Stacks, Stated, Written};

/// A list that may be the answer. It takes what is written as it comes, so that none is kept.
pub(crate) trait Candidate: Clone {
    /// A move whose names are resolved.
    type Routine: Copy;

    fn play(&mut self, written: &Written, place: Place<'_>);
    fn routine(&self, written: &Written) -> Option<Self::Routine>;
    /// A quick way to `play`. It stops before a move that is at fault, and says how many it played.
    fn play_routines(&mut self, routines: &[Self::Routine]) -> usize;
    /// The position that the text gives after the last move, or in place of a move.
    fn position(&mut self, stacks: &Stacks, place: Place<'_>);
    fn problem(&mut self, problem: Problem, place: Place<'_>);
    /// A number that changes for as long as reading on can change the verdict.
    fn progress(&self) -> u128;
    fn outline(&mut self) -> Outline;
}

/// Enough of a list to compare it with another telling.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Outline {
    pub(crate) opening: Vec<Move>,
    pub(crate) digest: u64,
    pub(crate) is_solved: bool,
}

/// How a list ends.
#[derive(Clone, Debug)]
pub(crate) enum Ending {
    Whole,
    /// With `...`, on this line.
    GivenUp(u64),
    /// The text ends before the list does.
    Cut,
    CutWithinAMove(Quote),
}

/// The list that was chosen, and what stood around it.
pub(crate) struct Answer<C> {
    pub(crate) list: C,
    /// `None` if it has no moves.
    pub(crate) notation: Option<Notation>,
    pub(crate) lines: Option<[u64; 2]>,
    pub(crate) ending: Ending,
    pub(crate) count_before: Option<(Stated, Quote)>,
    pub(crate) count_after: Option<(Stated, Quote)>,
    pub(crate) passed_over: PassedOver,
    /// Where there are no moves, the first thing that looked like one.
    pub(crate) damaged: Option<(Problem, Quote)>,
    pub(crate) skipped_lines: u64,
    /// Whether the last line has its line end.
    pub(crate) is_terminated: bool,
    /// Whether the text is nothing but white space.
    pub(crate) is_blank: bool,
}

impl<C> Answer<C> {
    pub(crate) fn map<D>(self, change: impl FnOnce(C) -> D) -> Answer<D> {
        let Self {
            list,
            notation,
            lines,
            ending,
            count_before,
            count_after,
            passed_over,
            damaged,
            skipped_lines,
            is_terminated,
            is_blank,
        } = self;
        Answer {
            list: change(list),
            notation,
            lines,
            ending,
            count_before,
            count_after,
            passed_over,
            damaged,
            skipped_lines,
            is_terminated,
            is_blank,
        }
    }
}
