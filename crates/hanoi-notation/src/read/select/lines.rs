//! Keeps count of lines, in memory that does not grow.

use crate::read::Extent;

/// Some lines, which are added in order.
#[derive(Clone, Copy, Default)]
pub(super) struct Lines {
    pub(super) first: u64,
    pub(super) last: u64,
    pub(super) count: u64,
}

/// Where some moves in a row stand.
#[derive(Default)]
pub(crate) struct Run {
    pub(crate) extent: Extent,
    pub(crate) first_line: u64,
    pub(crate) last_line: u64,
    /// How many lines after the first have one of them.
    pub(crate) further_lines: u64,
}

impl Lines {
    pub(super) fn add(&mut self, line: u64) {
        if self.count == 0 {
            self.first = line;
        }
        self.count += u64::from(std::mem::replace(&mut self.last, line) != line);
    }

    pub(super) fn add_run(&mut self, run: &Run) {
        self.add(run.first_line);
        self.count += run.further_lines;
        self.last = run.last_line;
    }
}

/// Lines that name two pegs and are not played: the first few, and how many there are.
#[derive(Clone, Debug, Default)]
pub(crate) struct PassedOver {
    pub(crate) first: Vec<u64>,
    pub(crate) count: u64,
    last: u64,
}

impl PassedOver {
    const LISTED: usize = 3;

    pub(super) fn add(&mut self, line: u64) {
        if std::mem::replace(&mut self.last, line) != line {
            self.extend(&[line], 1);
        }
    }

    pub(super) fn add_lines(&mut self, lines: Lines) {
        if lines.count > 0 {
            self.extend(&[lines.first], lines.count);
        }
    }

    pub(super) fn add_all(&mut self, other: &Self) {
        self.extend(&other.first, other.count);
    }

    fn extend(&mut self, first: &[u64], count: u64) {
        self.count += count;
        self.first.extend(first);
        self.first.sort_unstable();
        self.first.dedup();
        self.first.truncate(Self::LISTED);
    }
}
