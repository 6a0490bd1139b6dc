//! Which recursive function makes a route, and what each of its lines is for.

use hanoi_engine::{Call, Part, Puzzle, Rules, Subgoal};

use super::listing::{self, Listing};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Method {
    Tower,
    Gather,
    Roundabout,
    ManyPegs,
}

/// What a line does for its call.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// It needs no further call.
    BaseCase,
    /// It gets the smaller disks out of the way.
    Clear,
    /// It moves the largest disk, or on many pegs the large ones.
    Move,
    /// It puts the smaller disks back on top.
    Restack,
    /// It clears the way for a disk that has to go by the spare peg.
    ClearForDetour,
    MoveHalfway,
    /// It clears the way for the second half of that.
    ClearAgain,
}

impl Method {
    /// `None` where no listing would agree with the calls.
    pub(super) fn of(puzzle: &Puzzle, root: Part<'_>) -> Option<Self> {
        let from_a_tower = root.subgoal().from.is_some();
        root.subgoal().to?;
        match (puzzle.goal().peg_count(), puzzle.rules(), from_a_tower) {
            (3, Rules::Standard, true) => Some(Self::Tower),
            (3, Rules::Standard, false) => Some(Self::Gather),
            (3, _, true) => Some(Self::Roundabout),
            (_, Rules::Standard, true) => Some(Self::ManyPegs),
            _ => None,
        }
    }

    pub(super) fn listing(self) -> Listing {
        match self {
            Self::Tower => listing::TOWER,
            Self::Gather => listing::GATHER,
            Self::Roundabout => listing::ROUNDABOUT,
            Self::ManyPegs => listing::MANY_PEGS,
        }
    }

    pub(crate) fn purpose(self, line: usize) -> Purpose {
        let found = self.listing().purposes.iter().find(|(own, _)| *own == line);
        found.expect("a call only stands at such a line").1
    }

    pub(super) fn line_for(self, purpose: Purpose) -> usize {
        let found = self.listing().purposes.iter().find(|(_, own)| *own == purpose);
        found.expect("every function has such a line").0
    }

    /// The line of a call's part with this index.
    pub(super) fn line(self, call: Call<'_>, index: usize) -> usize {
        let whole = call.subgoal();
        let parts: Vec<Subgoal> = call.parts().map(|part| part.subgoal()).collect();
        let own_moves =
            |parts: &[Subgoal]| parts.iter().filter(|part| part.largest == whole.largest).count();
        let place = 2 * own_moves(&parts[..index]) + own_moves(&parts[index..=index]);
        match self {
            Self::ManyPegs if parts[index].smallest > whole.smallest => {
                self.line_for(Purpose::Move)
            }
            Self::ManyPegs if index + 1 == parts.len() => self.line_for(Purpose::Restack),
            Self::ManyPegs => self.line_for(Purpose::Clear),
            Self::Roundabout if whole.largest.size() == 1 => self.line_for(Purpose::BaseCase),
            Self::Roundabout if own_moves(&parts) > 1 => {
                self.line_for(Purpose::ClearForDetour) + place
            }
            Self::Tower | Self::Gather | Self::Roundabout => self.line_for(Purpose::Clear) + place,
        }
    }
}
