//! What each kind of search may spend. Work is counted and never timed, so that an answer is the
//! same on every machine.

use super::positions;
use super::search::Search;
use crate::Rules;

/// What [`Solver::new`](super::Solver::new) allows.
pub(super) const DEFAULT_MEMORY: usize = 1 << 30;
/// Small enough that any search in a game ends, one way or the other, well within a second.
pub(crate) const GAME_MEMORY: usize = 48 << 20;
/// A tower is promised at once, so a search confirms it only within this many positions.
pub(super) const CONFIRMABLE_POSITIONS: u128 = 1 << 28;
/// A review or a `why` shares one search among its positions if a search for each could visit
/// more than this many in all.
pub(crate) const POSITIONS_WORTH_SHARING: u128 = 1 << 24;
/// The changed words that such a search may handle: over a second's worth, and a third of one.
pub(crate) const REVIEW_WORK: usize = 50_000_000;
pub(crate) const WHY_WORK: usize = 14_000_000;

/// What a search gets when the puzzle is far too large for it: enough to find a route that
/// happens to be short, in a fraction of a second.
const STANDARD_PROBE: usize = 24 << 20;
const RESTRICTED_PROBE: usize = STANDARD_PROBE / 16;
/// The balls meet long before they hold every position. As measured, that is worth up to this
/// many disks.
const STANDARD_DISKS_SAVED: usize = 3;
const RESTRICTED_DISKS_SAVED: usize = 1;

/// The disks in play, the pegs and the rules.
pub(crate) type Size = (usize, usize, Rules);

pub(crate) fn has_a_chance(search: &Search, (disks, pegs, rules): Size, memory: usize) -> bool {
    let saved =
        if rules == Rules::Standard { STANDARD_DISKS_SAVED } else { RESTRICTED_DISKS_SAVED };
    positions(disks.saturating_sub(saved), pegs) <= 2 * search.capacity(memory)
}

/// How much of `memory` a search is worth.
pub(super) fn worth(search: &Search, size @ (.., rules): Size, memory: usize) -> usize {
    if has_a_chance(search, size, memory) {
        return memory;
    }
    match rules {
        Rules::Standard => memory.min(STANDARD_PROBE),
        _ => memory.min(RESTRICTED_PROBE),
    }
}
