//! Pegs, disks and moves.

use std::fmt;

/// A peg, named `A` to `I`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Peg(pub(crate) u8);

impl Peg {
    /// The most pegs a puzzle may have.
    pub const MOST: usize = 9;
    /// The first peg.
    pub const A: Self = Self(0);

    /// The peg with this index, counting from 0.
    #[inline]
    pub fn new(index: usize) -> Option<Self> {
        (index < Self::MOST).then_some(Self(index as u8))
    }

    /// The peg with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::new((letter.to_ascii_uppercase() as usize).checked_sub('A' as usize)?)
    }

    /// Its index, counting from 0.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl fmt::Display for Peg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(b'A' + self.0).fmt(f)
    }
}

/// A disk. The smallest has size 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "number"))]
pub struct Disk(pub(crate) u8);

impl Disk {
    /// Its size, which is also its number.
    #[inline]
    pub fn size(self) -> usize {
        usize::from(self.0)
    }
}

impl fmt::Display for Disk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A request to move the top disk of one peg to another. It may be illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The peg that the disk leaves.
    pub from: Peg,
    /// The peg that it lands on.
    pub to: Peg,
}

impl Move {
    /// Reads two peg letters, ignoring case and every space, `-` and `>`.
    pub fn parse(text: &str) -> Option<Self> {
        let mut pegs = text.chars().filter(|c| !" ->".contains(*c)).map(Peg::from_letter);
        let parsed = Self { from: pegs.next()??, to: pegs.next()?? };
        pegs.next().is_none().then_some(parsed)
    }
}

/// `A->C`, or with `{:#}` the short form `AC`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let arrow = if f.alternate() { "" } else { "->" };
        write!(f, "{}{arrow}{}", self.from, self.to)
    }
}

/// A legal move, with the disk that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Step {
    /// The disk that moves.
    pub disk: Disk,
    /// The peg that it leaves.
    pub from: Peg,
    /// The peg that it lands on.
    pub to: Peg,
}

impl Step {
    /// The two pegs alone.
    pub fn as_move(self) -> Move {
        Move { from: self.from, to: self.to }
    }

    pub(crate) fn reversed(self) -> Self {
        Self { disk: self.disk, from: self.to, to: self.from }
    }
}
