//! Plays written moves on the board, under one naming of its pegs and disks.

mod positions;

use hanoi_engine::{IllegalMove, Move, Peg, Position, Solver, text};

use super::fault::{Fault, FaultKind, Quote};
use super::otherwise::Otherwise;
use super::report::{Remedy, Verdict};
use super::tally::Tally;
use crate::diagnosis::{MOST_MOVES, Printout};
use crate::read::{DiskName, DiskNaming, Document, Label, Naming, PlacedMove, Problem, Written};

/// A move with its names resolved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Resolved {
    pub(super) attempt: Move,
    /// The size of the disk that it names.
    pub(super) disk: Option<u8>,
}

#[derive(Clone)]
pub(super) struct Replay {
    pub(super) tally: Tally,
    /// `None` if the names have no one meaning.
    pub(super) naming: Option<Naming>,
    disks: DiskNaming,
    /// How many moves were written, legal or not.
    pub(super) written: usize,
    /// The first of them, each with its meaning if it has one.
    pub(super) log: Vec<Option<Resolved>>,
    most_logged: usize,
    /// Whether something that may be a move could not be read.
    has_gap: bool,
    /// Why no more moves are played.
    pub(super) stop: Option<(Verdict, Fault)>,
    /// The first stated position that is wrong, and the true one.
    pub(super) wrong_position: Option<(Fault, Position)>,
    /// The first that is wrong, of those that may speak of something else.
    pub(super) unsure_position: Option<Fault>,
    pub(super) otherwise: Otherwise,
    layout: positions::Layout,
}

impl Replay {
    pub(super) fn new(
        tally: Tally,
        naming: Option<Naming>,
        disks: DiskNaming,
        logs_all: bool,
    ) -> Self {
        Self {
            tally,
            naming,
            disks,
            written: 0,
            log: Vec::new(),
            most_logged: if logs_all { usize::MAX } else { MOST_MOVES },
            has_gap: false,
            stop: None,
            wrong_position: None,
            unsure_position: None,
            otherwise: Otherwise::default(),
            layout: positions::Layout::default(),
        }
    }

    /// A number that grows for as long as further moves can change the report.
    pub(super) fn progress(&self) -> u128 {
        self.tally.moves() + self.otherwise.moves()
    }

    /// The verdict, if something is wrong.
    pub(super) fn verdict(&self) -> Option<Verdict> {
        let stop = self.stop.as_ref().map(|(verdict, _)| *verdict);
        stop.or(self.wrong_position.as_ref().map(|_| Verdict::Inconsistent))
    }

    /// All the moves, with their disks as they were numbered, if all could be read.
    pub(super) fn printout(&self) -> Option<Printout> {
        if self.has_gap || self.log.len() < self.written {
            return None;
        }
        let as_written =
            |Resolved { attempt, disk }| (attempt, disk.map(|size| self.disks.number(size)));
        Printout::new(&self.tally.puzzle, self.log.iter().map(|resolved| resolved.map(as_written)))
    }

    /// What the text calls a peg.
    pub(super) fn name(&self, peg: Peg) -> String {
        self.naming.as_ref().map_or(peg.to_string(), |naming| naming.name(peg))
    }

    /// What each spelling means, where that does not depend on the position.
    pub(super) fn meanings(&self, spellings: &[Written]) -> Vec<Option<Resolved>> {
        let meaning = |written: &Written| {
            let naming = self.naming.as_ref()?;
            let attempt = Move { from: naming.peg(written.from)?, to: naming.peg(written.to)? };
            Some(Resolved { attempt, disk: self.size(written.disk) })
        };
        spellings.iter().map(meaning).collect()
    }

    pub(super) fn play_all(
        &mut self,
        moves: &[PlacedMove],
        meanings: &[Option<Resolved>],
        document: &Document,
        solver: &mut Solver,
    ) {
        for placed in moves {
            let written = &document.spellings[placed.spelling];
            let resolved = meanings[placed.spelling].or_else(|| self.resolve(written));
            self.note(resolved);
            match resolved {
                Some(resolved) if self.stop.is_some() => {
                    self.otherwise.play(resolved, &self.tally.puzzle)
                }
                None if self.stop.is_some() => self.otherwise.give_up(),
                Some(resolved) => {
                    if let Err(broken) = self.play(resolved, solver) {
                        self.illegal(broken, resolved, written, &Quote::of(document, placed.place));
                    }
                }
                None => self.unresolved(written, &Quote::of(document, placed.place)),
            }
        }
    }

    pub(super) fn refuse(&mut self, problem: Problem, quote: &Quote) {
        self.otherwise.give_up();
        self.has_gap = true;
        if self.stop.is_none() {
            self.stop = Some((Verdict::Unreadable, Fault::of(problem, quote, self.next_number())));
        }
    }

    fn next_number(&self) -> Option<u128> {
        Some(self.tally.moves() + 1)
    }

    #[inline]
    fn note(&mut self, resolved: Option<Resolved>) {
        self.written += 1;
        if self.log.len() < self.most_logged {
            self.log.push(resolved);
        }
    }

    fn size(&self, disk: Option<DiskName>) -> Option<u8> {
        Some(self.disks.size(disk?)?.try_into().unwrap_or(u8::MAX))
    }

    /// The meaning of a move in the current position.
    #[cold]
    fn resolve(&self, written: &Written) -> Option<Resolved> {
        let disk = self.size(written.disk);
        let attempt = Move { from: self.peg(written.from, disk)?, to: self.peg(written.to, None)? };
        Some(Resolved { attempt, disk })
    }

    /// The peg that a label stands for. `moving` is the disk that leaves it, if one does.
    fn peg(&self, label: Label, moving: Option<u8>) -> Option<Peg> {
        let position = &self.tally.position;
        let sizes = |peg| position.stack(peg).rev().map(|disk| disk.size());
        match label {
            // After a fault, the position is no longer the one that the text has in mind.
            Label::Disk(_) | Label::Unsaid if self.stop.is_some() => None,
            // A planner names the top disk, or the one right under the moving disk.
            Label::Disk(number) => {
                let depth = if moving.is_some() { 1 } else { 0 };
                let size = self.disks.size(DiskName::Number(number));
                position.pegs().find(|&peg| sizes(peg).nth(depth) == size)
            }
            Label::Unsaid => {
                let moving = usize::from(moving?);
                position.pegs().find(|&peg| sizes(peg).any(|size| size == moving))
            }
            _ => self.naming.as_ref()?.peg(label),
        }
    }

    #[inline]
    fn play(
        &mut self,
        Resolved { attempt, disk }: Resolved,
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
        self.otherwise.has_moved(step.disk);
        Ok(())
    }

    #[cold]
    fn illegal(&mut self, broken: Broken, resolved: Resolved, written: &Written, quote: &Quote) {
        let disk = |size: usize| self.disks.name(size, written.disk);
        let from = self.name(resolved.attempt.from);
        let (kind, reason) = match broken {
            Broken::WrongDisk { top } => {
                let named = written.disk.expect("only a named disk can be the wrong one");
                (
                    FaultKind::WrongDisk,
                    format!("The top disk of {from} is disk {}, not disk {named}.", disk(top)),
                )
            }
            Broken::Rule(IllegalMove::EmptyPeg(_)) => {
                (FaultKind::EmptyPeg, format!("Peg {from} is empty."))
            }
            Broken::Rule(IllegalMove::LargerOnSmaller(larger, smaller)) => {
                let (larger, smaller) = (disk(larger.size()), disk(smaller.size()));
                (FaultKind::LargerOnSmaller, format!("Disk {larger} cannot go on disk {smaller}."))
            }
            Broken::Rule(IllegalMove::Forbidden(rules, attempt)) => {
                (FaultKind::Forbidden, text::forbidden(rules, attempt, |peg| self.name(peg)))
            }
            Broken::Rule(same_peg) => (FaultKind::SamePeg, same_peg.to_string()),
        };
        self.stop_at_illegal(kind, reason, quote);
        self.otherwise.begin(&self.tally, resolved);
    }

    fn stop_at_illegal(&mut self, kind: FaultKind, reason: impl ToString, quote: &Quote) {
        self.stop = Some((Verdict::Illegal, Fault::at(kind, quote, self.next_number(), reason)));
    }

    #[cold]
    fn unresolved(&mut self, written: &Written, quote: &Quote) {
        let is_from_known = self.peg(written.from, self.size(written.disk)).is_some();
        let label = if is_from_known { written.to } else { written.from };
        let reason = match (label, written.disk) {
            (Label::Disk(_), _) => format!("This move needs {label} somewhere else."),
            (Label::Unsaid, Some(disk)) => format!("There is no disk {disk}."),
            _ => return self.no_such_peg(label, quote),
        };
        self.stop_at_illegal(FaultKind::WrongDisk, reason, quote);
    }

    fn no_such_peg(&mut self, label: Label, quote: &Quote) {
        let pegs = Vec::from_iter(self.tally.position.pegs().map(|peg| self.name(peg)));
        let has_labels = self.naming.as_ref().and_then(Naming::labels).is_some();
        let listed = match has_labels {
            true => format!("{} to {}", pegs[0], pegs[pegs.len() - 1]),
            false => pegs.join(", "),
        };
        let reason = format!("There is no peg {label}: the pegs are {listed}.");
        let mut fault = Fault::at(FaultKind::UnknownPeg, quote, self.next_number(), reason);
        if !has_labels || matches!(label, Label::Word(_) | Label::Letter('J'..)) {
            fault.remedy = Some(Remedy::Names);
        }
        self.stop = Some((Verdict::Unreadable, fault));
    }
}

/// Why a move cannot be played.
enum Broken {
    WrongDisk { top: usize },
    Rule(IllegalMove),
}
