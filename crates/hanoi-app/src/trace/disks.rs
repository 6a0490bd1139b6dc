//! A run of disks, as a sentence names it.

use std::fmt;

use hanoi_engine::Subgoal;
use serde::Serialize;

/// The disks from one size to another. It displays like `disks 1-2` or `disk 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Disks {
    /// The size of the smallest.
    pub smallest: usize,
    /// The size of the largest. If it is less than the smallest, there are none.
    pub largest: usize,
}

impl Disks {
    pub(crate) fn of(subgoal: Subgoal) -> Self {
        Self { smallest: subgoal.smallest.size(), largest: subgoal.largest.size() }
    }

    /// The first word for one disk, and the second for several.
    pub(crate) fn word(self, one: &'static str, several: &'static str) -> &'static str {
        if self.smallest == self.largest { one } else { several }
    }

    /// `1-2` or `1`.
    pub(super) fn sizes(self) -> String {
        let Self { smallest, largest } = self;
        if smallest == largest { largest.to_string() } else { format!("{smallest}-{largest}") }
    }

    /// For the start of a sentence.
    pub(crate) fn capitalised(self) -> String {
        format!("{} {}", self.word("Disk", "Disks"), self.sizes())
    }
}

impl fmt::Display for Disks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.word("disk", "disks"), self.sizes())
    }
}
