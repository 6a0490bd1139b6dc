//! Moves and positions as a text has them, before their names are given a meaning.

use std::fmt;

use super::words::{Meaning, PegWord};

/// A family of forms. Its name in JSON is stable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Notation {
    /// `A->C`, `1 3`.
    Pairs,
    /// "Move disk 1 from A to C".
    Sentences,
    /// `[1, 0, 2]`, `("a", "c")`.
    Lists,
    /// `{"from": "A", "to": "C"}`.
    Objects,
    /// Rows under a header.
    Table,
    /// A file that the game wrote.
    SavedGame,
    /// Lines that hold a template, which was given or inferred.
    Shape,
    /// A planner's actions: `(move d1 d2 peg3)`.
    Plan,
    /// Positions alone, one after each move.
    Positions,
}

/// A peg as written, which the puzzle may not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// In upper case.
    Letter(char),
    /// From 0, from 1, or any others in order.
    Number(u32),
    /// Such as "left" or "spare".
    Word(PegWord),
    /// One of the names that the user gave, by its place among them.
    Given(u8),
    /// A planner names a place by the disk that lies there.
    Disk(DiskName),
    /// The move names only its disk and where that goes.
    Unsaid,
    /// Any other word in a template's slot.
    Unknown,
}

impl Label {
    /// Whether it is a word such as "spare" or "left", and not a number in words.
    pub fn is_a_role(self) -> bool {
        matches!(self, Self::Word(word) if !matches!(word.meaning(), Meaning::Place(_)))
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }

    /// Whether one list could call two pegs so. "1 to C" and "A -> source" are not moves.
    pub(super) fn goes_with(self, other: Self) -> bool {
        use Label::{Disk, Letter, Unsaid, Word};
        match (self, other) {
            (Disk(_) | Unsaid, _) | (_, Disk(_)) => true,
            // The first of I, II, III.
            (Letter('I'), Word(_)) | (Word(_), Letter('I')) => true,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other),
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Letter(letter) => letter.fmt(f),
            Self::Number(u32::MAX) => write!(f, "{} or more", u32::MAX),
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => word.spelling().fmt(f),
            Self::Disk(name) => name.fmt(f),
            Self::Given(_) | Self::Unsaid | Self::Unknown => f.write_str("of that name"),
        }
    }
}

/// A disk as written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiskName {
    /// From 0 or from 1.
    Number(u32),
    /// In upper case. A is the smallest.
    Letter(u8),
    /// Such as "the small disk".
    Size(Size),
}

impl DiskName {
    /// A number that is too large for a disk stays too large.
    pub(super) fn numbered(number: u64) -> Self {
        Self::Number(number.try_into().unwrap_or(u32::MAX))
    }
}

/// "disk 2", "the small disk".
impl fmt::Display for DiskName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "disk {number}"),
            Self::Letter(letter) => write!(f, "disk {}", char::from(*letter)),
            Self::Size(size) => write!(f, "the {} disk", format!("{size:?}").to_lowercase()),
        }
    }
}

/// A word that tells a disk from at most two others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is its own word")]
pub enum Size {
    Small,
    Smaller,
    Medium,
    Larger,
    Large,
}

impl Size {
    /// Whether it can be said of one disk among so many.
    pub(super) fn fits(self, disk: usize, disks: usize) -> bool {
        match self {
            Self::Small => disk == 1,
            Self::Large => disk == disks,
            Self::Smaller | Self::Medium | Self::Larger => {
                self.among(disks).is_none_or(|own| own == disk)
            }
        }
    }

    /// The disk that it names among so many, if it surely names one.
    pub(super) fn among(self, disks: usize) -> Option<usize> {
        match (self, disks) {
            (Self::Small, 1..=3) | (Self::Smaller, 2) => Some(1),
            (Self::Medium, 3) | (Self::Larger, 2) => Some(2),
            (Self::Large, 1..=3) => Some(disks),
            _ => None,
        }
    }
}

/// A move as written.
#[derive(Clone, Copy, Debug)]
pub struct WrittenMove {
    /// The disk, if the move names one.
    pub disk: Option<DiskName>,
    /// Its word of size, which may stand beside a number.
    pub size: Option<Size>,
    /// The peg that it leaves.
    pub from: Label,
    /// The peg that it lands on.
    pub to: Label,
    /// How it is worded.
    pub form: Form,
    /// Its number that is not called a disk.
    pub number: Option<Number>,
    /// The words after it that were not read.
    pub remark: Remark,
}

/// How a move is worded. Two moves are written alike if they have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    /// Its family.
    pub notation: Notation,
    /// Its row in the table of forms, for the notations that are in it.
    pub(super) row: Option<u8>,
    /// How many words and signs it has, which tells "A->C" from "Start A->C".
    pub(super) tokens: u8,
    /// Whether it is two pegs with no arrow, which ordinary text has too.
    pub(super) is_bare: bool,
}

/// A move's number that is not called a disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    /// As in `3.` or `Step 3:`.
    Step(u64),
    /// Its list decides.
    StepOrDisk(u64),
}

/// What the unread words after a move could mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remark {
    /// There are none.
    None,
    /// They say nothing about its pegs or its number.
    Other,
    /// A word stands beside its number, and may say that this is no disk.
    BesideItsNumber,
    /// They name a peg, and so may change the move.
    NamesAPeg,
}

impl Number {
    pub(super) fn value(self) -> u64 {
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

impl WrittenMove {
    pub(super) fn new(disk: Option<DiskName>, from: Label, to: Label, notation: Notation) -> Self {
        let form = Form { notation, row: None, tokens: 0, is_bare: false };
        Self { disk, size: None, from, to, form, number: None, remark: Remark::None }
    }

    pub(super) fn is_bare(&self) -> bool {
        self.form.is_bare
    }

    /// Its number, which may be that of its step.
    pub(super) fn step(&self) -> Option<u64> {
        self.number.map(Number::value)
    }

    /// The move with one more number, unless it has both a step and a disk already.
    pub(super) fn with_number(mut self, number: Number) -> Option<Self> {
        use Number::{Step, StepOrDisk};
        let (step, disk) = match (self.number, number) {
            (None, StepOrDisk(_)) if self.disk.is_none() => (number, None),
            (None, _) => (Step(number.value()), None),
            (Some(StepOrDisk(disk)), Step(step) | StepOrDisk(step)) => (Step(step), Some(disk)),
            (Some(Step(step)), StepOrDisk(disk)) if self.disk.is_none() => (Step(step), Some(disk)),
            (Some(Step(_)), _) => return None,
        };
        self.number = Some(step);
        if let Some(disk) = disk {
            self.disk = Some(DiskName::numbered(disk));
        }
        Some(self)
    }

    /// Whether nothing that both say differs.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        let is_other_disk = match (self.disk, other.disk) {
            (Some(own), Some(other)) => {
                own != other && std::mem::discriminant(&own) == std::mem::discriminant(&other)
            }
            _ => false,
        };
        let is_unsaid = self.from == Label::Unsaid || other.from == Label::Unsaid;
        self.to == other.to && (self.from == other.from || is_unsaid) && !is_other_disk
    }

    /// Whether both name the same disk and the same pegs.
    pub(super) fn says_the_same(&self, other: &Self) -> bool {
        (self.disk, self.from, self.to) == (other.disk, other.from, other.to)
    }
}

/// A position as written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stacks {
    /// The name of each stack. There are none if the stacks are simply in order.
    pub labels: Vec<Label>,
    /// The disks of each stack, in the order of the text.
    pub disks: Vec<Vec<u32>>,
}
