//! A list that may be the answer. Its opening is kept until it shows what the pegs and disks are
//! called, and from then on each move is replayed as it comes.

use std::cell::RefCell;
use std::ops::Range;

use hanoi_engine::{Puzzle, Solver};

use super::Verifier;
use super::fault::{Fault, FaultKind};
use super::replay::{Replay, Routine};
use super::report::{Setting, Verdict};
use super::tally::Tally;
use crate::read::{
    Candidate, DiskNaming, Outline, Place, Problem, Stacks, Unsettled, Written, namings,
};

const OPENING: usize = 1 << 12;

/// What all the lists in one text are judged against.
pub(super) struct Task<'a> {
    pub(super) verifier: &'a Verifier,
    pub(super) puzzle: &'a Puzzle,
    pub(super) keeps_moves: bool,
    pub(super) solver: RefCell<&'a mut Solver>,
}

#[derive(Clone)]
enum Entry {
    /// The next of the opening's moves.
    Move,
    Position(Stacks),
    Problem(Problem),
}

#[derive(Clone, Default)]
struct Opening {
    moves: Vec<Written>,
    /// Each with its line, and its part of `text`.
    entries: Vec<(Entry, u64, Range<usize>)>,
    text: Vec<u8>,
}

#[derive(Clone)]
pub(super) struct Attempt<'t, 'a> {
    task: &'t Task<'a>,
    opening: Opening,
    replay: Option<Box<Replay>>,
}

impl<'t, 'a> Attempt<'t, 'a> {
    pub(super) fn new(task: &'t Task<'a>) -> Self {
        Self { task, opening: Opening::default(), replay: None }
    }

    pub(super) fn into_replay(mut self) -> Replay {
        self.replay.take().map_or_else(|| self.resolve(), |replay| *replay)
    }

    fn settled(&mut self) -> &mut Replay {
        let replay = self.replay.take().unwrap_or_else(|| Box::new(self.resolve()));
        self.opening = Opening::default();
        self.replay.insert(replay)
    }

    fn keep(&mut self, entry: Entry, place: Place<'_>) {
        let Opening { entries, text, .. } = &mut self.opening;
        let start = text.len();
        text.extend(place.shortened());
        entries.push((entry, place.line, start..text.len()));
        if entries.len() == OPENING {
            self.settled();
        }
    }

    fn resolve(&self) -> Replay {
        let Task { verifier, puzzle, .. } = self.task;
        let namings =
            namings(&self.opening.moves, puzzle, verifier.labels, verifier.names.as_ref());
        let mut replays = match namings {
            Ok(namings) => Vec::from_iter(namings.into_iter().map(|naming| self.replay_as(naming))),
            Err(Unsettled::NumbersForLetters) => {
                let reason = "These pegs are numbers, but were said to be letters.";
                return self.refused(self.at_first_move(FaultKind::UnknownPeg, reason), None);
            }
            Err(Unsettled::Names(labels)) => {
                let names = Vec::from_iter(labels.iter().map(ToString::to_string)).join(", ");
                let reason = format!("Nothing says which peg is which of {names}.");
                return self.refused(
                    self.at_first_move(FaultKind::UnknownPeg, reason),
                    Some(Setting::Names),
                );
            }
        };
        let mut outcome = |replay: &mut Replay| {
            let report = replay.tally.report(&mut self.task.solver.borrow_mut());
            (
                replay.verdict().unwrap_or(report.verdict),
                report.moves,
                report.remaining,
                report.first_wasted,
            )
        };
        if let [from_one, from_zero] = &mut replays[..] {
            let [from_one, from_zero] = [from_one, from_zero].map(&mut outcome);
            if from_one != from_zero {
                let reason = format!(
                    "The pegs may be numbered from 0 ({}) or from 1 ({}).",
                    from_zero.0, from_one.0
                );
                return self.refused(
                    Fault::general(FaultKind::AmbiguousPegs, reason),
                    Some(Setting::Labels),
                );
            }
        }
        replays.swap_remove(0)
    }

    fn at_first_move(&self, kind: FaultKind, reason: impl ToString) -> Fault {
        let first = self.opening.entries.iter().find(|(entry, ..)| matches!(entry, Entry::Move));
        let (_, line, text) = first.expect("only a list with a move has labels");
        Fault::at(
            kind,
            Place { line: *line, text: &self.opening.text[text.clone()] },
            Some(1),
            reason,
        )
    }

    fn tally(&self) -> Tally {
        Tally::new(self.task.puzzle, self.task.keeps_moves)
    }

    fn refused(&self, fault: Fault, remedy: Option<Setting>) -> Replay {
        let mut replay = Replay::new(self.tally(), None, DiskNaming::of(&[], None));
        replay.stop = Some((Verdict::Unreadable, Fault { remedy, ..fault }));
        replay
    }

    fn replay_as(&self, naming: crate::read::Naming) -> Replay {
        let Opening { moves, entries, text } = &self.opening;
        let top =
            moves.first().and_then(|first| self.task.puzzle.start().top(naming.peg(first.from)?));
        let disks = DiskNaming::of(moves, top.map(|disk| disk.size()));
        let mut replay = Replay::new(self.tally(), Some(naming), disks);
        let (mut moves, solver) = (moves.iter(), &mut self.task.solver.borrow_mut());
        for (entry, line, range) in entries {
            let place = Place { line: *line, text: &text[range.clone()] };
            match entry {
                Entry::Move => {
                    replay.play(moves.next().expect("each move has an entry"), place, solver)
                }
                Entry::Position(stacks) => replay.position(stacks, place, solver),
                Entry::Problem(problem) => replay.problem(*problem, place),
            }
        }
        replay
    }
}

impl Candidate for Attempt<'_, '_> {
    type Routine = Routine;

    fn play(&mut self, written: &Written, place: Place<'_>) {
        match &mut self.replay {
            Some(replay) => replay.play(written, place, &mut self.task.solver.borrow_mut()),
            None => {
                self.opening.moves.push(*written);
                self.keep(Entry::Move, place);
            }
        }
    }

    fn routine(&self, written: &Written) -> Option<Routine> {
        self.replay.as_ref()?.routine(written)
    }

    fn play_routines(&mut self, routines: &[Routine]) -> usize {
        let solver = &mut self.task.solver.borrow_mut();
        self.replay.as_mut().map_or(0, |replay| replay.play_routines(routines, solver))
    }

    fn position(&mut self, stacks: &Stacks, place: Place<'_>) {
        match &mut self.replay {
            Some(replay) => replay.position(stacks, place, &mut self.task.solver.borrow_mut()),
            None => self.keep(Entry::Position(stacks.clone()), place),
        }
    }

    fn problem(&mut self, problem: Problem, place: Place<'_>) {
        match &mut self.replay {
            Some(replay) => replay.problem(problem, place),
            None => self.keep(Entry::Problem(problem), place),
        }
    }

    fn progress(&self) -> u128 {
        self.replay.as_ref().map_or(self.opening.moves.len() as u128, |replay| replay.progress())
    }

    fn outline(&mut self) -> Outline {
        self.settled().outline()
    }
}
