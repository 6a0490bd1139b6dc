//! Which moves are allowed, and why one is not.

use std::{fmt, str::FromStr};

use crate::{Disk, Move, Peg};

/// Which pegs a disk may move between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rules {
    /// Any peg to any other.
    #[default]
    Standard,
    /// Only to the next peg, the last wrapping to A.
    Cyclic,
    /// Only to a neighbouring peg.
    Adjacent,
}

impl Rules {
    /// Every rule set.
    pub const ALL: &[Self] = &[Self::Standard, Self::Cyclic, Self::Adjacent];

    /// The name that options and files use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Cyclic => "cyclic",
            Self::Adjacent => "adjacent",
        }
    }

    /// The most disks a puzzle may have. Restricted rules need up to 3^n moves, and a
    /// count has to fit 128 bits.
    pub fn most_disks(self) -> usize {
        if self == Self::Standard { 100 } else { 64 }
    }

    #[inline]
    pub(crate) fn allow(self, Move { from, to }: Move, pegs: usize) -> bool {
        match self {
            Self::Standard => from != to,
            Self::Cyclic => to.index() == (from.index() + 1) % pegs,
            Self::Adjacent => from.0.abs_diff(to.0) == 1,
        }
    }

    /// Completes "A disk moves ...".
    pub(crate) fn reach(self, first_peg: impl fmt::Display) -> String {
        match self {
            Self::Standard => "to any other peg".into(),
            Self::Cyclic => format!("only to the next peg, and from the last peg to {first_peg}"),
            Self::Adjacent => "only to a neighbouring peg".into(),
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A word that names no rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rules are standard, cyclic or adjacent")]
pub struct UnknownRules;

impl FromStr for Rules {
    type Err = UnknownRules;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let named = |rules: &Self| rules.name().eq_ignore_ascii_case(name.trim());
        Self::ALL.iter().copied().find(named).ok_or(UnknownRules)
    }
}

/// Why a move cannot be made. It displays as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The puzzle has fewer pegs.
    #[error("There is no peg {0}.")]
    NoSuchPeg(Peg),
    /// From and to are the same.
    #[error("A disk has to move to another peg.")]
    SamePeg,
    /// There is no disk to move.
    #[error("Peg {0} is empty.")]
    EmptyPeg(Peg),
    /// The rules do not join these pegs.
    #[error("{1} is not allowed: a disk moves {reach}.", reach = .0.reach(Peg::A))]
    Forbidden(Rules, Move),
    /// The first disk is larger than the second.
    #[error("Disk {0} cannot go on disk {1}.")]
    LargerOnSmaller(Disk, Disk),
    /// The game is over.
    #[error("The puzzle is already solved.")]
    AlreadySolved,
}
