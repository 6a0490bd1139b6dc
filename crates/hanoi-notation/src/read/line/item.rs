//! What a line, or a piece of one, can be read as.

use std::ops::Range;
use std::rc::Rc;

use crate::read::quote::Quote;
use crate::read::written::{Stacks, WrittenMove};

/// One thing that was read. A blank line, a fence or a rule has none.
#[derive(Clone, Debug)]
pub struct Item<'t> {
    /// What it was read as.
    pub kind: Kind,
    /// What was written for it.
    pub quote: Quote<'t>,
}

/// What an [`Item`] is.
#[derive(Clone, Debug)]
pub enum Kind {
    /// A move to play.
    Move(WrittenMove),
    /// A position to check or, in a list of positions alone, to reach. It may lack some pegs.
    Position(Rc<Stacks>, Certainty),
    /// A number of moves.
    Count(u64, CountWording),
    /// A step's number with no move beside it. The next move takes it.
    Step(u64),
    /// The header of a new table.
    Header,
    /// `...`, for moves that are left out.
    Dots,
    /// The bracket before a whole list.
    Begin,
    /// The bracket after it.
    End,
    /// Anything else, with the step number that it begins with.
    Unread(Option<u64>),
}

/// Whether a count or a position surely speaks of the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// It stands beside the list.
    Sure,
    /// Other text stands between.
    Unsure,
}

/// How a number of moves is stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CountWording {
    /// A number alone.
    Bare,
    /// "Total moves: 7".
    Total,
    /// "The fewest possible is 7 moves", which may speak of the puzzle and not of the list.
    Fewest,
}

impl Kind {
    /// The move, if it is one.
    pub fn as_move(&self) -> Option<&WrittenMove> {
        match self {
            Self::Move(written) => Some(written),
            _ => None,
        }
    }

    pub(super) fn position(stacks: Stacks) -> Self {
        Self::Position(Rc::new(stacks), Certainty::Sure)
    }

    /// Whether it is a position that lacks some of so many pegs.
    pub(in crate::read) fn lacks_pegs(&self, pegs: usize) -> bool {
        matches!(self, Self::Position(stacks, _) if stacks.disks.len() < pegs)
    }
}

/// An item by its bytes within its line, wherever that line stands.
#[derive(Clone, Debug)]
pub(super) struct Span {
    pub(super) kind: Kind,
    pub(super) bytes: Range<usize>,
}

impl Span {
    pub(super) fn as_move(&self) -> Option<&WrittenMove> {
        self.kind.as_move()
    }
}
