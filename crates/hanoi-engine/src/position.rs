//! Where every disk is.

use std::fmt;

use crate::{Disk, IllegalMove, Move, Peg, Rules, Step};

/// A set of disks: bit 0 is the smallest.
pub(crate) type Disks = u128;

/// The `count` smallest disks.
pub(crate) fn smallest(count: usize) -> Disks {
    (1 << count) - 1
}

pub(crate) fn only(disk: Disk) -> Disks {
    1 << (disk.0 - 1)
}

pub(crate) fn largest_of(disks: Disks) -> Option<Disk> {
    disks.checked_ilog2().map(|bit| Disk(bit as u8 + 1))
}

/// An assignment of disks to pegs. Each peg holds its disks in order of size, so every
/// value is a legal position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "number[][]"))]
pub struct Position {
    on: [Disks; Peg::MOST],
    pegs: u8,
    disks: u8,
}

impl Position {
    pub(crate) fn tower(disks: usize, pegs: usize, peg: Peg) -> Self {
        let mut on = [0; Peg::MOST];
        on[peg.index()] = smallest(disks);
        Self { on, pegs: pegs as u8, disks: disks as u8 }
    }

    /// How many disks there are.
    pub fn disk_count(&self) -> usize {
        usize::from(self.disks)
    }

    /// How many pegs there are.
    pub fn peg_count(&self) -> usize {
        usize::from(self.pegs)
    }

    /// The pegs, from A.
    pub fn pegs(&self) -> impl DoubleEndedIterator<Item = Peg> + Clone + use<> {
        (0..self.pegs).map(Peg)
    }

    /// The disks on a peg, bottom to top.
    pub fn stack(&self, peg: Peg) -> impl DoubleEndedIterator<Item = Disk> + use<> {
        let on_peg = self.on(peg);
        self.disks().rev().filter(move |&disk| on_peg & only(disk) != 0)
    }

    /// The top disk of a peg.
    #[inline]
    pub fn top(&self, peg: Peg) -> Option<Disk> {
        let disks = self.on(peg);
        (disks != 0).then(|| Disk(disks.trailing_zeros() as u8 + 1))
    }

    /// The peg that holds every disk, if one does.
    pub fn tower_peg(&self) -> Option<Peg> {
        self.peg_holding(smallest(self.disk_count()))
    }

    /// What a move would do, or the first rule that it breaks.
    #[inline]
    pub fn check(&self, rules: Rules, attempt: Move) -> Result<Step, IllegalMove> {
        let Move { from, to } = attempt;
        if from.max(to).0 >= self.pegs {
            return Err(IllegalMove::NoSuchPeg(from.max(to)));
        }
        if from == to {
            return Err(IllegalMove::SamePeg);
        }
        let disk = self.top(from).ok_or(IllegalMove::EmptyPeg(from))?;
        if !rules.allow(attempt, self.peg_count()) {
            return Err(IllegalMove::Forbidden(rules, attempt));
        }
        // Unlike `top`, this has no branch on an empty peg, which a long list would mispredict.
        let below = Disk(self.on(to).trailing_zeros() as u8 + 1);
        if below < disk {
            return Err(IllegalMove::LargerOnSmaller(disk, below));
        }
        Ok(Step { disk, from, to })
    }

    /// Makes a move. An illegal one changes nothing.
    #[inline]
    pub fn play(&mut self, rules: Rules, attempt: Move) -> Result<Step, IllegalMove> {
        let step = self.check(rules, attempt)?;
        self.apply(step);
        Ok(step)
    }

    /// Every legal move, in alphabetical order.
    pub fn legal_moves(&self, rules: Rules) -> impl Iterator<Item = Move> + use<> {
        let position = *self;
        self.pegs()
            .flat_map(move |from| position.pegs().map(move |to| Move { from, to }))
            .filter(move |&attempt| position.check(rules, attempt).is_ok())
    }

    /// The one step, under any rules, that turns this position into `next`.
    pub fn step_to(&self, next: &Self) -> Option<Step> {
        self.legal_moves(Rules::Standard).find_map(|attempt| {
            let mut position = *self;
            let step = position.play(Rules::Standard, attempt).ok()?;
            (position == *next).then_some(step)
        })
    }

    /// The disks, smallest first.
    pub(crate) fn disks(&self) -> impl DoubleEndedIterator<Item = Disk> + use<> {
        (1..=self.disks).map(Disk)
    }

    #[inline]
    pub(crate) fn on(&self, peg: Peg) -> Disks {
        self.on[peg.index()]
    }

    pub(crate) fn peg_holding(&self, disks: Disks) -> Option<Peg> {
        self.pegs().find(|&peg| disks & !self.on(peg) == 0)
    }

    pub(crate) fn peg_of(&self, disk: Disk) -> Peg {
        self.peg_holding(only(disk)).expect("every disk is on a peg")
    }

    /// Makes a step that is legal here: its disk is the top one, the lowest bit of its peg.
    #[inline]
    pub(crate) fn apply(&mut self, step: Step) {
        let source = self.on(step.from);
        let top = source & source.wrapping_neg();
        debug_assert_eq!(top, only(step.disk));
        self.on[step.from.index()] = source ^ top;
        self.on[step.to.index()] |= top;
    }

    pub(crate) fn put(&mut self, disks: Disks, peg: Peg) {
        self.on.iter_mut().for_each(|on| *on &= !disks);
        self.on[peg.index()] |= disks;
    }

    /// The largest disk that is on another peg in `other`. No shortest route between the
    /// two moves a larger one: leaving those moves out would give a shorter route.
    pub(crate) fn largest_difference(&self, other: &Self) -> Option<Disk> {
        largest_of(self.pegs().fold(0, |all, peg| all | self.on(peg) ^ other.on(peg)))
    }
}

/// A peg letter per disk, largest disk first: `ACC`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.disks().rev().try_for_each(|disk| write!(f, "{}", self.peg_of(disk)))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} on {} pegs", self.pegs)
    }
}
