//! Whether the numbers before a list's moves are steps or disks.

use crate::read::written::{DiskName, Number, WrittenMove};

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::read) struct Numbering {
    meaning: Meaning,
    /// The number of the last move, if it had one.
    last: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Meaning {
    #[default]
    NoNumbers,
    /// They count up from 0 or 1, but may still turn out to be disks.
    Rising,
    Steps,
    Disks,
}

impl Numbering {
    pub(super) fn has_steps(&self) -> bool {
        self.meaning == Meaning::Steps
    }

    /// Whether a number is that of the step after the last.
    pub(in crate::read) fn is_continued_by(&self, number: Option<u64>) -> bool {
        let next = self.last.and_then(|last| last.checked_add(1));
        matches!(self.meaning, Meaning::Rising | Meaning::Steps) && next.is_some() && next == number
    }

    /// Whether a move that does not count on can still belong to the list.
    pub(super) fn allows(&self, next: &WrittenMove) -> bool {
        match (self.meaning, next.number) {
            (Meaning::Rising | Meaning::Disks, Some(Number::Step(_))) => false,
            (Meaning::Steps, Some(number)) => self.last.is_none() && number.value() > 1,
            _ => true,
        }
    }

    #[inline]
    pub(in crate::read) fn add(&mut self, next: &WrittenMove, is_first: bool) {
        self.meaning = match (self.meaning, next.number) {
            (meaning, None) => meaning,
            (Meaning::Steps, _) | (_, Some(Number::Step(_))) => Meaning::Steps,
            (_, Some(Number::StepOrDisk(number))) => {
                let rises = is_first && number <= 1 || self.is_continued_by(Some(number));
                if rises { Meaning::Rising } else { Meaning::Disks }
            }
        };
        self.last = next.step();
    }

    /// Numbers that have counted up so far are steps from now on.
    pub(super) fn settle(&mut self) {
        if self.meaning == Meaning::Rising {
            self.meaning = Meaning::Steps;
        }
    }

    /// Makes a move's number its disk, if that is what the numbers are.
    #[inline]
    pub(in crate::read) fn apply(&self, written: &mut WrittenMove) {
        if let (Meaning::Disks, Some(number)) = (self.meaning, written.number) {
            written.disk = Some(DiskName::numbered(number.value()));
        }
    }
}
