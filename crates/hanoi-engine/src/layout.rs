//! A position as people write it, before the size of the puzzle is known.

use std::str::FromStr;

use crate::position::only;
use crate::{Disk, Peg, Position, Rules};

/// A start or goal as written: one letter for a tower (`C`), a letter per disk with the
/// largest first (`ACC`), or each peg's disks from bottom to top (`[[3],[],[2,1]]`).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout(Form);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Form {
    Tower(Peg),
    /// The peg of each disk, smallest first, and the number of pegs where lists fix it.
    Placed(Vec<Peg>, Option<usize>),
}

/// Why a text is not a [`Layout`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LayoutError {
    /// It has none of the three forms.
    #[error(
        "write a peg (C), a peg per disk with the largest first (ACC), \
         or each peg's disks from bottom to top ([[3],[],[2,1]])"
    )]
    Malformed,
    /// A letter past `I`.
    #[error("there is no peg {0}: pegs are A to I")]
    NoSuchPeg(char),
    /// Too few or too many lists.
    #[error("a puzzle has 3 to 9 pegs, a list each, not {0}")]
    ListCount(usize),
    /// Too few or too many disks.
    #[error("a puzzle has 1 to 100 disks, not {0}")]
    DiskCount(usize),
    /// A number that no disk has.
    #[error("there is no disk {0}: disks are numbered 1 to 100")]
    NoSuchDisk(usize),
    /// A disk in two places.
    #[error("disk {0} appears twice")]
    Doubled(Disk),
    /// A gap in the disk numbers.
    #[error("disk {0} is missing")]
    Missing(Disk),
    /// The first disk lies on the second.
    #[error("disk {0} is on the smaller disk {1}; list each peg from bottom to top")]
    LargerOnSmaller(Disk, Disk),
}

impl Layout {
    /// From each peg's disk numbers, bottom to top.
    fn from_stacks(stacks: &[Vec<usize>]) -> Result<Self, LayoutError> {
        if !(3..=Peg::MOST).contains(&stacks.len()) {
            return Err(LayoutError::ListCount(stacks.len()));
        }
        let mut homes = Vec::new();
        for (peg, stack) in (0..).map(Peg).zip(stacks) {
            let mut below = None;
            for &size in stack {
                if !(1..=Rules::Standard.most_disks()).contains(&size) {
                    return Err(LayoutError::NoSuchDisk(size));
                }
                let disk = Disk(size as u8);
                homes.resize(homes.len().max(size), None);
                if homes[size - 1].replace(peg).is_some() {
                    return Err(LayoutError::Doubled(disk));
                }
                if let Some(below) = below.replace(disk).filter(|&below| below < disk) {
                    return Err(LayoutError::LargerOnSmaller(disk, below));
                }
            }
        }
        let home = |(home, size): (Option<Peg>, u8)| home.ok_or(LayoutError::Missing(Disk(size)));
        let homes = homes.into_iter().zip(1..).map(home).collect::<Result<_, _>>()?;
        Self::placed(homes, Some(stacks.len()))
    }

    fn placed(homes: Vec<Peg>, pegs: Option<usize>) -> Result<Self, LayoutError> {
        if !(1..=Rules::Standard.most_disks()).contains(&homes.len()) {
            return Err(LayoutError::DiskCount(homes.len()));
        }
        Ok(Self(Form::Placed(homes, pegs)))
    }

    pub(crate) fn disk_count(&self) -> Option<usize> {
        match &self.0 {
            Form::Tower(_) => None,
            Form::Placed(homes, _) => Some(homes.len()),
        }
    }

    pub(crate) fn peg_count(&self) -> Option<usize> {
        match self.0 {
            Form::Tower(_) => None,
            Form::Placed(_, pegs) => pegs,
        }
    }

    pub(crate) fn last_peg_used(&self) -> Peg {
        match &self.0 {
            Form::Tower(peg) => *peg,
            Form::Placed(homes, _) => homes.iter().copied().max().unwrap_or(Peg::A),
        }
    }

    pub(crate) fn position(&self, disks: usize, pegs: usize) -> Position {
        let mut position = Position::tower(disks, pegs, self.last_peg_used());
        if let Form::Placed(homes, _) = &self.0 {
            position.disks().zip(homes).for_each(|(disk, &peg)| position.put(only(disk), peg));
        }
        position
    }
}

impl From<Peg> for Layout {
    fn from(peg: Peg) -> Self {
        Self(Form::Tower(peg))
    }
}

impl FromStr for Layout {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        let text = text.trim();
        if text.starts_with('[') {
            let stacks: Vec<_> = serde_json::from_str(text).map_err(|_| LayoutError::Malformed)?;
            return Self::from_stacks(&stacks);
        }
        if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return Err(LayoutError::Malformed);
        }
        let peg = |letter| Peg::from_letter(letter).ok_or(LayoutError::NoSuchPeg(letter));
        let homes = text.chars().rev().map(peg).collect::<Result<Vec<_>, _>>()?;
        match homes[..] {
            [peg] => Ok(peg.into()),
            _ => Self::placed(homes, None),
        }
    }
}
