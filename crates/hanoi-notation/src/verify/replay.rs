//! Plays written moves under one assumption about how the pegs are numbered.

use hanoi_engine::text::plural;
use hanoi_engine::{IllegalMove, Move, Peg, Position, Puzzle, Solver};

use super::report::{Fault, Verdict};
use super::tally::Tally;
use crate::read::{Label, Name, Place};

#[derive(Clone)]
pub(super) struct Replay {
    /// The number of peg A.
    pub(super) first_number: u32,
    pub(super) tally: Tally,
    /// Why no more moves are played.
    pub(super) stop: Option<(Verdict, Fault)>,
    /// Whether some number, even after the stop, is no peg under this assumption.
    pub(super) has_misfit: bool,
    pub(super) begins_on_empty_peg: bool,
    /// The first stated position that is wrong, and the true one.
    pub(super) wrong_state: Option<(Fault, Position)>,
    /// After an illegal move: the same moves with larger disks under the starting tower.
    taller: Option<(Position, u128)>,
    largest_moved: usize,
}

impl Replay {
    pub(super) fn new(tally: Tally, first_number: u32) -> Self {
        Self {
            first_number,
            tally,
            stop: None,
            has_misfit: false,
            begins_on_empty_peg: false,
            wrong_state: None,
            taller: None,
            largest_moved: 0,
        }
    }

    pub(super) fn renumbered(&self, first_number: u32) -> Self {
        Self { first_number, ..self.clone() }
    }

    pub(super) fn progress(&self) -> u128 {
        self.tally.moves() + self.taller.map_or(0, |(_, moves)| moves)
    }

    pub(super) fn play(
        &mut self,
        pegs: [Label; 2],
        disk: Option<u32>,
        place: Place<'_>,
        solver: &mut Solver,
    ) {
        let Some(attempt @ Move { from, to }) = self.as_move(pegs) else {
            return self.misfit(pegs, place);
        };
        if self.stop.is_some() {
            return self.play_taller(attempt, disk);
        }
        let top = || self.tally.position.top(from).filter(|_| from != to);
        if let Some((named, top)) = disk.and_then(|named| Some((named, top()?)))
            && top.size() != named as usize
        {
            let reason = format!("The top disk of {from} is disk {top}, not disk {named}.");
            return self.illegal(reason, attempt, disk, place);
        }
        if let Err(why) = self.play_legal(attempt, solver) {
            self.illegal(why, attempt, disk, place);
        }
    }

    #[inline]
    pub(super) fn play_legal(
        &mut self,
        attempt: Move,
        solver: &mut Solver,
    ) -> Result<(), IllegalMove> {
        let step = self.tally.play(attempt, solver)?;
        self.largest_moved = self.largest_moved.max(step.disk.size());
        Ok(())
    }

    pub(super) fn as_move(&self, [from, to]: [Label; 2]) -> Option<Move> {
        Some(Move { from: self.peg(from)?, to: self.peg(to)? })
    }

    pub(super) fn is_on_top(&self, disk: u32, peg: Label) -> bool {
        let top = self.peg(peg).and_then(|peg| self.tally.position.top(peg));
        top.is_some_and(|top| top.size() == disk as usize)
    }

    pub(super) fn unreadable(&mut self, fault: impl FnOnce(u128) -> Fault) {
        let number = self.tally.moves() + 1;
        self.stop.get_or_insert_with(|| (Verdict::Unreadable, fault(number)));
        self.taller = None;
    }

    pub(super) fn compare(&mut self, stated: &[Vec<u128>], place: Place<'_>) {
        let position = self.tally.position;
        let stack = |peg| Vec::from_iter(position.stack(peg).map(|disk| disk.size() as u128));
        let actual = Vec::from_iter(position.pegs().map(stack));
        if self.stop.is_none() && self.wrong_state.is_none() && stated != actual {
            let reason = format!("The position after this move is {actual:?}.");
            self.wrong_state = Some((Fault::at(place, Some(self.tally.moves()), reason), position));
        }
    }

    /// The other number of disks for which these moves carry the tower to the goal.
    pub(super) fn fitting_disks(&self) -> Option<usize> {
        let (from, to) = self.tally.puzzle.towers()?;
        let end = if self.stop.is_some() { self.taller?.0 } else { self.tally.position };
        let (moved, all) = (self.largest_moved, end.disk_count());
        let expected = from.to_string().repeat(all - moved) + &to.to_string().repeat(moved);
        let is_other = moved > 0 && moved != self.tally.position.disk_count();
        (is_other && end.to_string() == expected).then_some(moved)
    }

    fn peg(&self, label: Label) -> Option<Peg> {
        let index = match label {
            Label::Letter(letter) => usize::from(letter - b'A'),
            Label::Number(number) => number.checked_sub(self.first_number)? as usize,
            Label::Named(name) => named(name, &self.tally.puzzle)?,
        };
        Peg::new(index).filter(|_| index < self.tally.position.peg_count())
    }

    fn misfit(&mut self, pegs: [Label; 2], place: Place<'_>) {
        let label = if self.peg(pegs[0]).is_none() { pegs[0] } else { pegs[1] };
        self.has_misfit |= matches!(label, Label::Number(_));
        let (count, first) = (self.tally.position.peg_count(), self.first_number);
        self.unreadable(|number| {
            let last = char::from(b'@' + count as u8);
            let reason = match label {
                Label::Letter(letter) => {
                    format!("There is no peg {}: the pegs are A to {last}.", char::from(letter))
                }
                Label::Number(_) => {
                    format!(
                        "A peg is out of range: the pegs are {first} to {}.",
                        first as usize + count - 1
                    )
                }
                Label::Named(_) => format!(
                    "A name fits no single peg in this puzzle of {}.",
                    plural(count as u128, "peg")
                ),
            };
            Fault::at(place, Some(number), reason)
        });
    }

    #[cold]
    fn illegal(
        &mut self,
        reason: impl ToString,
        attempt: Move,
        disk: Option<u32>,
        place: Place<'_>,
    ) {
        self.stop =
            Some((Verdict::Illegal, Fault::at(place, Some(self.tally.moves() + 1), reason)));
        self.begins_on_empty_peg =
            self.tally.moves() == 0 && self.tally.position.top(attempt.from).is_none();
        self.taller = taller(&self.tally).map(|position| (position, 0));
        self.play_taller(attempt, disk);
    }

    fn play_taller(&mut self, attempt: Move, disk: Option<u32>) {
        let Some((position, moves)) = &mut self.taller else { return };
        match position.play(self.tally.puzzle.rules(), attempt) {
            Ok(step) if disk.is_none_or(|named| named as usize == step.disk.size()) => {
                self.largest_moved = self.largest_moved.max(step.disk.size());
                *moves += 1;
            }
            _ => self.taller = None,
        }
    }
}

fn named(name: Name, puzzle: &Puzzle) -> Option<usize> {
    let pegs = puzzle.start().peg_count();
    let towers = || puzzle.towers().map(|(from, to)| (from.index(), to.index()));
    match name {
        Name::Left => Some(0),
        Name::Middle => (pegs == 3).then_some(1),
        Name::Right => Some(pegs - 1),
        Name::Place(place) => Some(place.into()),
        Name::Source => Some(towers()?.0),
        Name::Destination => Some(towers()?.1),
        Name::Spare => towers().filter(|_| pegs == 3).map(|(from, to)| 3 - from - to),
    }
}

/// The tally's position, with as many more disks as there can be under the starting tower.
fn taller(tally: &Tally) -> Option<Position> {
    let (rules, position) = (tally.puzzle.rules(), &tally.position);
    let added =
        tally.puzzle.towers()?.0.to_string().repeat(rules.most_disks() - position.disk_count());
    let start = format!("{added}{position}").parse().ok()?;
    Some(*Puzzle::setup().pegs(position.peg_count()).start(start).build().ok()?.start())
}
