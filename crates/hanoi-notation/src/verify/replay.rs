//! The last stage: plays written moves on the board, under one naming of its pegs and disks.

use hanoi_engine::text::restriction;
use hanoi_engine::{IllegalMove, Move, Peg, Position, Solver};

use super::fault::{Fault, FaultKind};
use super::otherwise::Otherwise;
use super::report::{Setting, Verdict};
use super::tally::Tally;
use crate::read::{DiskName, DiskNaming, Label, Naming, Outline, Place, Problem, Stacks, Written};

const OUTLINED_MOVES: usize = 64;

/// A move with its names resolved.
#[derive(Clone, Copy)]
pub(crate) struct Routine {
    pub(super) attempt: Move,
    pub(super) disk: Option<u8>,
}

#[derive(Clone)]
pub(super) struct Replay {
    pub(super) tally: Tally,
    /// `None` if the names have no one meaning.
    pub(super) naming: Option<Naming>,
    disks: DiskNaming,
    /// Why no more moves are played.
    pub(super) stop: Option<(Verdict, Fault)>,
    /// The first stated position that is wrong, and the true one.
    pub(super) wrong_position: Option<(Fault, Position)>,
    pub(super) otherwise: Otherwise,
    /// In a list of positions alone: whether each peg is listed from its top, once that shows.
    is_top_first: Option<bool>,
    has_moves: bool,
    opening: Vec<Move>,
    digest: u64,
}

impl Replay {
    pub(super) fn new(tally: Tally, naming: Option<Naming>, disks: DiskNaming) -> Self {
        Self {
            tally,
            naming,
            disks,
            stop: None,
            wrong_position: None,
            otherwise: Otherwise::default(),
            is_top_first: None,
            has_moves: false,
            opening: Vec::new(),
            digest: 0,
        }
    }

    pub(super) fn progress(&self) -> u128 {
        self.tally.moves() + self.otherwise.moves()
    }

    /// The verdict, if something is wrong.
    pub(super) fn verdict(&self) -> Option<Verdict> {
        let stop = self.stop.as_ref().map(|(verdict, _)| *verdict);
        stop.or(self.wrong_position.as_ref().map(|_| Verdict::Inconsistent))
    }

    pub(super) fn outline(&self) -> Outline {
        let is_solved =
            self.verdict().is_none() && self.tally.position == *self.tally.puzzle.goal();
        Outline { opening: self.opening.clone(), digest: self.digest, is_solved }
    }

    /// What the text calls a peg.
    pub(super) fn name(&self, peg: Peg) -> String {
        self.naming.as_ref().map_or(peg.to_string(), |naming| naming.name(peg))
    }

    pub(super) fn routine(&self, written: &Written) -> Option<Routine> {
        let naming = self
            .naming
            .as_ref()
            .filter(|_| self.stop.is_none() && self.opening.len() == OUTLINED_MOVES)?;
        let attempt = Move { from: naming.peg(written.from)?, to: naming.peg(written.to)? };
        Some(Routine { attempt, disk: self.size(written.disk) })
    }

    pub(super) fn play_routines(&mut self, routines: &[Routine], solver: &mut Solver) -> usize {
        for (played, &routine) in routines.iter().enumerate() {
            if !self.names_the_top(routine) || self.play_legal(routine.attempt, solver).is_err() {
                return played;
            }
            self.add_to_digest(routine.attempt);
        }
        routines.len()
    }

    pub(super) fn play(&mut self, written: &Written, place: Place<'_>, solver: &mut Solver) {
        self.has_moves = true;
        let disk = self.size(written.disk);
        let pegs =
            [(written.from, disk), (written.to, None)].map(|(label, above)| self.peg(label, above));
        match pegs {
            [Some(from), Some(to)] => self.attempt(
                Routine { attempt: Move { from, to }, disk },
                written.disk,
                place,
                solver,
            ),
            _ if self.stop.is_some() => self.otherwise.give_up(),
            [None, _] => self.no_such_peg(written.from, place),
            [_, None] => self.no_such_peg(written.to, place),
        }
    }

    pub(super) fn problem(&mut self, problem: Problem, place: Place<'_>) {
        self.otherwise.give_up();
        if self.stop.is_none() {
            let fault = Fault::of(problem, place, Some(self.tally.moves() + 1));
            self.stop = Some((Verdict::Unreadable, fault));
        }
    }

    /// Checks the position after a move, or in a list with no moves, plays the move to it.
    pub(super) fn position(&mut self, stated: &Stacks, place: Place<'_>, solver: &mut Solver) {
        if self.stop.is_some() || self.wrong_position.is_some() {
            return;
        }
        let position = self.tally.position;
        let first = u32::from(!stated.iter().flatten().any(|&disk| disk == 0));
        let stack =
            |peg| Vec::from_iter(position.stack(peg).map(|disk| disk.size() as u32 - 1 + first));
        let mut actual = Vec::from_iter(position.pegs().map(stack));
        if self.has_moves {
            if *stated != actual {
                let reason = format!("The position after this move is {actual:?}.");
                let fault =
                    Fault::at(FaultKind::WrongPosition, place, Some(self.tally.moves()), reason);
                self.wrong_position = Some((fault, position));
            }
            return;
        }
        let mut stated = stated.clone();
        let tall = stated.iter().find(|stack| stack.len() > 1);
        self.is_top_first = self.is_top_first.or(tall.map(|stack| stack[0] < stack[1]));
        if self.is_top_first == Some(true) {
            stated.iter_mut().for_each(|stack| stack.reverse());
        }
        if stated == actual {
            return;
        }
        let grown = |by: isize| {
            position.pegs().find(|peg| {
                stated[peg.index()].len() as isize == actual[peg.index()].len() as isize + by
            })
        };
        if let (Some(from), Some(to)) = (grown(-1), grown(1)) {
            let disk = actual[from.index()].pop();
            actual[to.index()].extend(disk);
            if stated == actual {
                return self.attempt(
                    Routine { attempt: Move { from, to }, disk: None },
                    None,
                    place,
                    solver,
                );
            }
        }
        self.illegal(FaultKind::NotOneMove, "No one move leads to this position.", place);
    }

    fn size(&self, disk: Option<DiskName>) -> Option<u8> {
        Some(self.disks.size(disk?)?.try_into().unwrap_or(u8::MAX))
    }

    /// A planner's disk stands for the peg where it is the top one, or lies right under `above`.
    fn peg(&self, label: Label, above: Option<u8>) -> Option<Peg> {
        let Label::Disk(number) = label else { return self.naming.as_ref()?.peg(label) };
        let (position, size) = (&self.tally.position, self.disks.size(DiskName::Number(number)));
        let at_depth = |peg| {
            position.stack(peg).rev().nth(usize::from(above.is_some())).map(|disk| disk.size())
        };
        position.pegs().find(|&peg| at_depth(peg) == size)
    }

    #[inline]
    fn names_the_top(&self, Routine { attempt, disk }: Routine) -> bool {
        disk.is_none_or(|named| {
            self.tally.position.top(attempt.from).is_none_or(|top| top.size() == usize::from(named))
        })
    }

    #[inline]
    fn play_legal(&mut self, attempt: Move, solver: &mut Solver) -> Result<(), IllegalMove> {
        let step = self.tally.play(attempt, solver)?;
        self.otherwise.has_moved(step.disk);
        Ok(())
    }

    #[inline]
    fn add_to_digest(&mut self, Move { from, to }: Move) {
        let code = (from.index() * Peg::MOST + to.index() + 1) as u64;
        self.digest = (self.digest.rotate_left(5) ^ code).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn attempt(
        &mut self,
        routine: Routine,
        named: Option<DiskName>,
        place: Place<'_>,
        solver: &mut Solver,
    ) {
        let attempt @ Move { from, to } = routine.attempt;
        self.add_to_digest(attempt);
        self.opening.extend((self.opening.len() < OUTLINED_MOVES).then_some(attempt));
        if self.stop.is_some() {
            return self.otherwise.play(routine, &self.tally.puzzle);
        }
        let disks = self.disks;
        let disk = |size: usize| disks.name(size, named);
        let (kind, reason) = match (self.tally.position.top(from), named) {
            (Some(top), Some(name)) if from != to && !self.names_the_top(routine) => (
                FaultKind::WrongDisk,
                format!(
                    "The top disk of {} is disk {}, not disk {name}.",
                    self.name(from),
                    disk(top.size())
                ),
            ),
            _ => match self.play_legal(attempt, solver) {
                Ok(()) => return,
                Err(IllegalMove::EmptyPeg(peg)) => {
                    (FaultKind::EmptyPeg, format!("Peg {} is empty.", self.name(peg)))
                }
                Err(IllegalMove::LargerOnSmaller(larger, smaller)) => (
                    FaultKind::LargerOnSmaller,
                    format!(
                        "Disk {} cannot go on disk {}.",
                        disk(larger.size()),
                        disk(smaller.size())
                    ),
                ),
                Err(IllegalMove::Forbidden(rules, _)) => {
                    let rule = restriction(rules).expect("only restricted rules forbid a move");
                    let rule = rule
                        .replacen('A', "a", 1)
                        .replace(" A.", &format!(" {}.", self.name(Peg::A)));
                    (
                        FaultKind::Forbidden,
                        format!("{}->{} is not allowed: {rule}", self.name(from), self.name(to)),
                    )
                }
                Err(same_peg) => (FaultKind::SamePeg, same_peg.to_string()),
            },
        };
        self.illegal(kind, reason, place);
        self.otherwise.begin(&self.tally, routine);
    }

    fn illegal(&mut self, kind: FaultKind, reason: impl ToString, place: Place<'_>) {
        self.stop =
            Some((Verdict::Illegal, Fault::at(kind, place, Some(self.tally.moves() + 1), reason)));
    }

    fn no_such_peg(&mut self, label: Label, place: Place<'_>) {
        if let Label::Disk(_) = label {
            return self.illegal(
                FaultKind::WrongDisk,
                format!("This move needs {label} somewhere else."),
                place,
            );
        }
        let pegs = Vec::from_iter(self.tally.position.pegs().map(|peg| self.name(peg)));
        let (reason, remedy) = match self.naming.as_ref().and_then(Naming::labels) {
            Some(_) => (
                format!(
                    "There is no peg {label}: the pegs are {} to {}.",
                    pegs[0],
                    pegs[pegs.len() - 1]
                ),
                None,
            ),
            None => (
                format!("There is no peg {label}: the pegs are {}.", pegs.join(", ")),
                Some(Setting::Names),
            ),
        };
        let remedy = remedy
            .or(matches!(label, Label::Word(_) | Label::Letter('J'..)).then_some(Setting::Names));
        let fault = Fault::at(FaultKind::UnknownPeg, place, Some(self.tally.moves() + 1), reason);
        self.stop = Some((Verdict::Unreadable, Fault { remedy, ..fault }));
    }
}
