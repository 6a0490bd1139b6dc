//! One reading of a text, replayed on the board.

use hanoi_engine::{Puzzle, Solver};

use super::Verifier;
use super::fault::{Fault, FaultKind, Quote};
use super::replay::Replay;
use super::report::{Remedy, Verdict};
use super::tally::{Tally, Waste};
use crate::Notation;
use crate::read::candidate::{Action, Candidate, Certainty};
use crate::read::{
    DiskNaming, Document, Label, LineCount, Naming, Place, Stated, Unsettled, Written, namings,
};

/// This many moves settle what the pegs and the disks are called.
const OPENING: usize = 1 << 12;

/// What is wanted beside the report.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Report,
    LegalMoves,
    Explanation,
}

/// What all the readings of one text are judged against.
pub(super) struct Task<'a> {
    pub(super) verifier: &'a Verifier,
    pub(super) puzzle: &'a Puzzle,
    pub(super) wanted: Wanted,
    /// A longer text by the same program.
    pub(super) sample: Option<&'a [u8]>,
}

#[derive(Clone)]
pub(super) struct KeptCount {
    pub(super) stated: Stated,
    pub(super) quote: Quote,
    pub(super) certainty: Certainty,
    pub(super) is_before: bool,
}

#[derive(Clone)]
pub(super) struct Trial {
    pub(super) replay: Replay,
    /// That of its first move. `None` if it has none.
    pub(super) notation: Option<Notation>,
    pub(super) lines: LineCount,
    pub(super) counts: Vec<KeptCount>,
    /// The line of the `...` with which the list is given up.
    pub(super) given_up_at: Option<u64>,
    /// Where the first wasted move stands.
    pub(super) wasted: Option<Quote>,
}

impl Task<'_> {
    /// Replays a reading. `earlier` is the trial of the moves that the document no longer holds.
    pub(super) fn try_out(
        &self,
        document: &Document,
        candidate: &Candidate,
        earlier: Option<&Trial>,
        solver: &mut Solver,
    ) -> Trial {
        let mut played = |mut trial: Trial| {
            trial.play(self, document, candidate, solver);
            trial
        };
        if let Some(earlier) = earlier
            && candidate.actions.contains(&Action::Resume)
        {
            return played(earlier.clone());
        }
        let opening = Vec::from_iter(moves(candidate).take(OPENING));
        let written = Vec::from_iter(opening.iter().map(|&index| document.written(index)));
        let namings = match self.namings(&written) {
            Ok(namings) => namings,
            Err(unsettled) => {
                let quote = Quote::of(document, document.moves[opening[0]].place);
                return played(self.refused(unknown_names(unsettled, &quote)));
            }
        };
        let trials = namings.into_iter().map(|naming| played(self.begin(naming, &written)));
        let mut trials = Vec::from_iter(trials);
        if let [from_one, from_zero] = &mut trials[..]
            && let Some(fault) = numbering_in_doubt(from_one, from_zero, solver)
        {
            let mut refused = self.refused(fault);
            refused.play(self, document, candidate, solver);
            return refused;
        }
        trials.swap_remove(0)
    }

    fn namings(&self, opening: &[&Written]) -> Result<Vec<Naming>, Unsettled> {
        let Verifier { labels, names, tagged, .. } = self.verifier;
        if *tagged && names.is_none() {
            let has_numbers = opening.first().is_some_and(|first| first.to.is_number());
            if has_numbers && labels.is_none() {
                return Err(Unsettled::Numbering);
            }
            return Ok(vec![Naming::fixed(*labels, self.puzzle.start().peg_count())]);
        }
        namings(opening, self.puzzle, *labels, names.as_ref())
    }

    fn begin(&self, naming: Naming, opening: &[&Written]) -> Trial {
        let first_size = opening.first().and_then(|first| match first.from {
            Label::Unsaid => Some(1),
            from => Some(self.puzzle.start().top(naming.peg(from)?)?.size()),
        });
        let disks = match self.verifier.tagged {
            true => DiskNaming::FROM_ONE,
            false => DiskNaming::of(opening, first_size),
        };
        self.trial(Some(naming), disks)
    }

    /// A trial that plays nothing.
    pub(super) fn refused(&self, fault: Fault) -> Trial {
        let mut trial = self.trial(None, DiskNaming::FROM_ONE);
        trial.replay.stop = Some((Verdict::Unreadable, fault));
        trial
    }

    fn trial(&self, naming: Option<Naming>, disks: DiskNaming) -> Trial {
        let tally = Tally::new(self.puzzle, self.wanted == Wanted::LegalMoves);
        Trial {
            replay: Replay::new(tally, naming, disks, self.wanted == Wanted::Explanation),
            notation: None,
            lines: LineCount::default(),
            counts: Vec::new(),
            given_up_at: None,
            wasted: None,
        }
    }
}

/// The indices of a reading's moves in its document.
fn moves(candidate: &Candidate) -> impl Iterator<Item = usize> {
    candidate.actions.iter().flat_map(|action| match action {
        Action::Play(moves) => moves.clone(),
        _ => 0..0,
    })
}

fn unknown_names(unsettled: Unsettled, first_move: &Quote) -> Fault {
    let (kind, reason, remedy) = match unsettled {
        Unsettled::NumbersForLetters => {
            (FaultKind::UnknownPeg, "These pegs are numbers, but were said to be letters.", None)
        }
        Unsettled::Numbering => (
            FaultKind::AmbiguousPegs,
            "The pegs may be numbered from 0 or from 1.",
            Some(Remedy::Labels),
        ),
        Unsettled::Names(labels) => return Fault::unknown_names(&labels, first_move, Some(1)),
    };
    Fault { remedy, ..Fault::at(kind, first_move, Some(1), reason) }
}

fn numbering_in_doubt(
    from_one: &mut Trial,
    from_zero: &mut Trial,
    solver: &mut Solver,
) -> Option<Fault> {
    let [from_one, from_zero] = [from_one, from_zero].map(|trial| {
        let report = trial.replay.tally.report(solver);
        let verdict = trial.replay.verdict().unwrap_or(report.verdict);
        (verdict, report.moves, report.remaining, report.first_wasted)
    });
    let reason =
        format!("The pegs may be numbered from 0 ({}) or from 1 ({}).", from_zero.0, from_one.0);
    let fault =
        Fault { remedy: Some(Remedy::Labels), ..Fault::general(FaultKind::AmbiguousPegs, reason) };
    (from_one != from_zero).then_some(fault)
}

impl Trial {
    fn play(
        &mut self,
        task: &Task<'_>,
        document: &Document,
        candidate: &Candidate,
        solver: &mut Solver,
    ) {
        self.notation = self.notation.or(candidate.notation);
        let earlier_moves = self.replay.written as u128;
        let meanings = self.replay.meanings(&document.spellings);
        let names = task.verifier.names.as_ref();
        for action in &candidate.actions {
            let quote = |place: Place| Quote::of(document, place);
            match *action {
                _ if self.given_up_at.is_some() => break,
                Action::Resume => {}
                Action::Play(ref indices) => {
                    let moves = &document.moves[indices.clone()];
                    moves.iter().for_each(|placed| self.lines.add(placed.place.line));
                    self.replay.play_all(moves, &meanings, document, solver);
                }
                Action::Reach(index, place) => {
                    self.lines.add(place.line);
                    self.replay.reach(&document.positions[index], names, &quote(place), solver);
                }
                Action::Check(index, place, certainty) => {
                    self.lines.add(place.line);
                    self.replay.check(&document.positions[index], names, &quote(place), certainty);
                }
                Action::Refuse(problem, place) => {
                    self.lines.add(place.line);
                    self.replay.refuse(problem, &quote(place));
                }
                Action::GiveUp(place) => self.given_up_at = Some(place.line),
            }
        }
        self.replay.tally.settle(solver);
        if let Waste::First(number, _) = self.replay.tally.waste
            && number > earlier_moves
        {
            let index = moves(candidate).nth((number - earlier_moves - 1) as usize);
            self.wasted = index.map(|index| Quote::of(document, document.moves[index].place));
        }
        // A count that seemed to end the list does not, now that more has been read.
        self.counts.retain(|count| count.is_before);
        for count in &candidate.counts {
            let is_before =
                count.place.line <= self.lines.first && count.place.line < self.lines.last;
            if is_before || self.given_up_at.is_none() {
                let quote = Quote::of(document, count.place);
                self.counts.push(KeptCount {
                    stated: count.stated,
                    quote,
                    certainty: count.certainty,
                    is_before,
                });
            }
        }
    }
}
