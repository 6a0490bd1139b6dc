//! What a line can be read as.

use std::ops::Range;
use std::rc::Rc;

use super::forms::Rule;
use super::token;
use crate::read::written::{DiskName, Notation, Stacks, Written};

/// An item, and its bytes within its line.
#[derive(Clone, Debug)]
pub(in crate::read) struct Found {
    pub(in crate::read) item: Item,
    pub(in crate::read) bytes: Range<usize>,
}

impl Found {
    pub(in crate::read) fn said(&self) -> Option<&Said> {
        match &self.item {
            Item::Move(said) => Some(said),
            _ => None,
        }
    }
}

/// A line that is blank, a fence or a rule has none.
#[derive(Clone, Debug)]
pub(in crate::read) enum Item {
    Move(Said),
    /// Perhaps only some of its pegs.
    Position(Rc<Stacks>),
    Count(u64, Wording),
    /// A step's number with no move beside it.
    Step(u64),
    /// That of a new table.
    Header,
    Dots,
    /// The brackets around a whole list.
    Begin,
    End,
    /// Anything else, with the step number that it begins with.
    Other(Option<u64>),
}

/// How a number of moves is stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wording {
    /// A number alone.
    Bare,
    /// "Total moves: 7".
    Total,
    /// "The fewest possible is 7 moves", which may speak of the puzzle and not of the list.
    Fewest,
}

/// A move, with how it was written.
#[derive(Clone, Copy, Debug)]
pub(in crate::read) struct Said {
    pub(in crate::read) written: Written,
    pub(in crate::read) form: Form,
    pub(in crate::read) number: Option<Number>,
    /// Whether a remark that was not read follows it.
    pub(in crate::read) has_remark: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) struct Form {
    pub(in crate::read) notation: Notation,
    /// The row of the grammar, for the notations that are in it.
    pub(super) row: Option<(Rule, u8)>,
    /// How many words and signs it has, which tells "A->C" from "Start A->C".
    pub(super) tokens: u8,
}

impl Form {
    pub(in crate::read) fn is_bare(self) -> bool {
        matches!(self.row, Some((Rule::Bare, _)))
    }
}

/// A move's number that is not called a disk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) enum Number {
    Step(u64),
    /// Its list decides.
    StepOrDisk(u64),
}

impl Number {
    pub(in crate::read) fn value(self) -> u64 {
        let (Self::Step(value) | Self::StepOrDisk(value)) = self;
        value
    }

    pub(super) fn with_value(self, value: u64) -> Self {
        match self {
            Self::Step(_) => Self::Step(value),
            Self::StepOrDisk(_) => Self::StepOrDisk(value),
        }
    }
}

impl Said {
    pub(super) fn new(written: Written, notation: Notation) -> Self {
        Self {
            written,
            form: Form { notation, row: None, tokens: 0 },
            number: None,
            has_remark: false,
        }
    }

    pub(super) fn is_bare(&self) -> bool {
        self.form.is_bare()
    }

    /// The move with one more number, unless it has both a step and a disk already.
    pub(in crate::read) fn with_number(mut self, number: Number) -> Option<Self> {
        use Number::{Step, StepOrDisk};
        let (step, disk) = match (self.number, number) {
            (None, StepOrDisk(_)) if self.written.disk.is_none() => (number, None),
            (None, _) => (Step(number.value()), None),
            (Some(StepOrDisk(disk)), Step(step) | StepOrDisk(step)) => (Step(step), Some(disk)),
            (Some(Step(step)), StepOrDisk(disk)) if self.written.disk.is_none() => {
                (Step(step), Some(disk))
            }
            (Some(Step(_)), _) => return None,
        };
        self.number = Some(step);
        if let Some(disk) = disk {
            self.written.disk = Some(numbered_disk(disk));
        }
        Some(self)
    }
}

pub(in crate::read) fn numbered_disk(number: u64) -> DiskName {
    DiskName::Number(token::small(number))
}
