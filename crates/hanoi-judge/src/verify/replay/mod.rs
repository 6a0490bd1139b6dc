//! Plays a list on the board.

mod faults;
mod names;
mod positions;
mod taller;
mod tally;

use faults::Broken;
use hanoi_engine::{Move, Position, Solver};
use hanoi_notation::read::{
    Author, Item, Kind, Label, List, Location, Notation, Options, Quote, Refusal, WrittenMove,
};
pub(super) use names::{NamedMove, Names};
pub(super) use tally::{Tally, Waste};

use super::judging::Judging;
use super::{Advice, Detail, Fault, FaultKind, Verdict};
use crate::diagnosis::{MOST_MOVES, Printout};

pub(super) struct Replay<'a> {
    pub(super) tally: Tally,
    pub(super) names: Names,
    options: &'a Options,
    author: Author<'a>,
    notation: Notation,
    /// How many moves were written, legal or not.
    pub(super) written: usize,
    /// The first of them, each with its meaning if it has one.
    pub(super) log: Vec<Option<NamedMove>>,
    /// How many are logged.
    most_logged: usize,
    /// Why no more moves are played.
    pub(super) stop: Option<(Verdict, Fault)>,
    /// The first stated position that is wrong, and the true one.
    pub(super) wrong_position: Option<(Fault, Position)>,
    /// The first that is wrong, of those that may mean something else.
    pub(super) unsure_position: Option<Fault>,
    pub(super) wasted_line: Option<u64>,
    /// After an illegal move: where the moves lead with larger disks under the starting tower.
    taller: Option<Position>,
    largest_moved: usize,
    layout: positions::Layout,
}

impl<'a> Replay<'a> {
    /// Names a list's pegs and disks, and plays it.
    pub(super) fn of(
        list: &List<'_>,
        judging: Judging<'a>,
        solver: &mut Solver,
    ) -> Result<Self, Box<Fault>> {
        let refusal = |problem| Box::new(Fault::of(&Refusal::at(problem, list.first())));
        let all = Names::all_of(list, judging).map_err(refusal)?;
        let mut replays: Vec<Self> =
            all.into_iter().map(|names| Self::with(names, list, judging, solver)).collect();
        if let [from_one, from_zero] = &mut replays[..]
            && from_one.outcome(solver) != from_zero.outcome(solver)
        {
            let reason =
                "The pegs may be numbered from 0 or from 1, and the two give different results.";
            let fault = Fault::at(FaultKind::AmbiguousPegs, &list.first(), reason);
            return Err(Box::new(Fault { advice: Some(Advice::Labels), ..fault }));
        }
        let replay = replays.swap_remove(0);
        Ok(replay.with_disks_from_the_largest(list, judging, solver).unwrap_or(replay))
    }

    fn with(names: Names, list: &List<'_>, judging: Judging<'a>, solver: &mut Solver) -> Self {
        let is_full = judging.detail == Detail::Full;
        let mut replay = Self {
            tally: if is_full {
                Tally::keeping(judging.puzzle)
            } else {
                Tally::new(judging.puzzle)
            },
            names,
            options: judging.options,
            author: judging.author,
            notation: list.notation(),
            written: 0,
            log: Vec::with_capacity(list.items.len()),
            most_logged: MOST_MOVES.max(list.items.len()),
            stop: None,
            wrong_position: None,
            unsure_position: None,
            wasted_line: None,
            taller: None,
            largest_moved: 0,
            layout: positions::Layout::default(),
        };
        replay.follow(&list.items, solver);
        replay
    }

    /// What two numberings of the pegs must have in common to agree.
    fn outcome(&mut self, solver: &mut Solver) -> impl PartialEq + use<'a> {
        let report = self.tally.report(solver);
        let stop = self.stop.as_ref().map(|(verdict, _)| *verdict);
        (stop, self.wrong_position.is_some(), report.moves, report.remaining, report.first_wasted)
    }

    /// Some books call the largest disk 1. A list that names a wrong disk is read so if every one of its
    /// disks then fits. The fixed contract says how disks are numbered.
    fn with_disks_from_the_largest(
        &self,
        list: &List<'_>,
        judging: Judging<'a>,
        solver: &mut Solver,
    ) -> Option<Self> {
        let (_, fault) = self.stop.as_ref()?;
        if fault.kind != FaultKind::WrongDisk || matches!(self.options.location, Location::Tagged) {
            return None;
        }
        let names = Names { disks: self.names.disks.largest_first(list)?, ..self.names.clone() };
        let replay = Self::with(names, list, judging, solver);
        let has_arrived = replay.tally.position == *judging.puzzle.goal();
        (replay.stop.is_none() && (has_arrived || list.is_only_the_beginning)).then_some(replay)
    }

    /// Whether further moves could change the report.
    pub(super) fn can_go_on(&self) -> bool {
        self.stop.is_none() || self.taller.is_some()
    }

    /// All the moves, if all have a meaning and were logged.
    pub(super) fn attempts(&self) -> Option<Vec<Move>> {
        if self.written > self.log.len() {
            return None;
        }
        self.log.iter().map(|named| named.map(|named| named.attempt)).collect()
    }

    /// All the moves, with their disks as they were numbered, if all have a meaning.
    pub(super) fn printout(&self) -> Option<Printout> {
        if self.written > MOST_MOVES {
            return None;
        }
        let as_written =
            |NamedMove { attempt, disk }| (attempt, disk.map(|size| self.names.disks.number(size)));
        Printout::new(&self.tally.puzzle, self.log.iter().map(|named| named.map(as_written)))
    }

    /// Plays the next moves of the list, and checks its positions.
    pub(super) fn follow(&mut self, items: &[Item<'_>], solver: &mut Solver) {
        let earlier = self.tally.moves();
        for Item { kind, quote } in items {
            match kind {
                Kind::Move(written) => self.take(written, quote, solver),
                Kind::Position(stacks, _) if self.notation == Notation::Positions => {
                    self.reach(stacks, quote, solver)
                }
                Kind::Position(stacks, certainty) => self.check(stacks, *certainty, quote),
                _ => unreachable!("a list holds only moves and positions"),
            }
        }
        self.tally.settle(solver);
        if let Waste::First(number, _) = self.tally.waste
            && number > earlier
        {
            let mut moves = items.iter().filter(|item| item.kind.as_move().is_some());
            self.wasted_line =
                moves.nth((number - earlier - 1) as usize).map(|item| item.quote.line);
        }
    }

    #[inline]
    fn take(&mut self, written: &WrittenMove, quote: &Quote<'_>, solver: &mut Solver) {
        let mut named = self.names.meaning(written, &self.tally.position);
        if self.stop.is_some() {
            // After a fault, the position is no longer the one that the text has in mind.
            if [written.from, written.to]
                .iter()
                .any(|label| matches!(label, Label::Disk(_) | Label::Unsaid))
            {
                named = None;
            }
            self.play_on_taller(named);
        } else if let Some(named) = named {
            if let Err(broken) = self.play(named, solver) {
                self.illegal(broken, named, written.disk, quote);
            }
        } else {
            self.without_meaning(written, quote);
        }
        self.note(named);
    }

    #[inline]
    fn note(&mut self, named: Option<NamedMove>) {
        self.written += 1;
        if self.log.len() < self.most_logged {
            self.log.push(named);
        }
    }

    #[inline]
    fn play(
        &mut self,
        NamedMove { attempt, disk }: NamedMove,
        solver: &mut Solver,
    ) -> Result<(), Broken> {
        if let Some(named) = disk
            && let Some(top) = self.tally.position.top(attempt.from)
            && top.size() != usize::from(named)
            && attempt.from != attempt.to
        {
            return Err(Broken::WrongDisk { top: top.size() });
        }
        let step = self.tally.play(attempt, solver).map_err(Broken::Rule)?;
        self.largest_moved = self.largest_moved.max(step.disk.size());
        Ok(())
    }
}
