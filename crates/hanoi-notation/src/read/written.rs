//! Moves and positions as a text has them, before their names are given a meaning.

use std::fmt;
use std::ops::Range;

use super::words::PegWord;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Written {
    /// The disk, if the move names one.
    pub disk: Option<DiskName>,
    /// The peg that it leaves.
    pub from: Label,
    /// The peg that it lands on.
    pub to: Label,
}

impl Written {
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
}

/// A position as written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stacks {
    /// The name of each stack. There are none if the stacks are simply in order.
    pub labels: Vec<Label>,
    /// The disks of each stack, in the order of the text.
    pub disks: Vec<Vec<u32>>,
}

/// Where something stands in a text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// From 1.
    pub line: u64,
    /// From the start of the text.
    pub bytes: Range<u64>,
}

/// A place, with what stands there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quote {
    /// Where it stands.
    pub place: Place,
    /// As written, control characters and all.
    pub text: String,
}

/// Counts lines that are met in order, each once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lines {
    /// The number of the first.
    pub first: u64,
    /// The number of the last.
    pub last: u64,
    /// How many were met.
    pub count: u64,
}

impl Lines {
    pub(super) fn add(&mut self, line: u64) {
        if self.count == 0 {
            self.first = line;
        }
        if line > self.last {
            self.last = line;
            self.count += 1;
        }
    }
}

/// "line 3", or "lines 3 to 9".
impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.first == self.last {
            true => write!(f, "line {}", self.first),
            false => write!(f, "lines {} to {}", self.first, self.last),
        }
    }
}
