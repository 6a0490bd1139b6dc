//! Why a puzzle got no route.

use super::budget::Size;
use crate::Rules;

/// A puzzle under restricted rules that is too large to search, a search that the machine has too
/// little memory for, or one that was stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct OutOfReach(Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("{disks} disks on {pegs} pegs under {rules} rules are too many to search in {} MiB", memory >> 20)]
    TooLarge { disks: usize, pegs: usize, rules: Rules, memory: usize },
    #[error("this machine allows a search only {} MiB, and with more the count might be another", .0 >> 20)]
    Machine(usize),
    #[error("the search was stopped")]
    Stopped,
}

impl OutOfReach {
    pub(crate) const STOPPED: Self = Self(Cause::Stopped);

    pub(super) fn too_large((disks, pegs, rules): Size, memory: usize) -> Self {
        Self(Cause::TooLarge { disks, pegs, rules, memory })
    }

    pub(super) fn machine(allowed: usize) -> Self {
        Self(Cause::Machine(allowed))
    }

    /// Whether another machine might have given an answer, with the same settings.
    pub fn is_the_machines(&self) -> bool {
        matches!(self.0, Cause::Machine(_))
    }
}
