//! Several numbers as one option: `5`, `1-8`, `2,4,6`.

use std::collections::BTreeSet;
use std::str::FromStr;

const MOST_DISKS: usize = 100;

/// Numbers of disks, written like `5`, `1-8` or `2,4,6`.
#[derive(Clone, Debug)]
pub struct DiskCounts(BTreeSet<usize>);

impl DiskCounts {
    /// Each once, in rising order.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().copied()
    }
}

/// Why a text is no list of sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum NotDiskCounts {
    #[error("the disks are numbers from 1 to 100, as in 5, 1-8 or 2,4,6")]
    Size,
    #[error("a range has its smaller number first, as in 1-8")]
    Backwards,
}

impl FromStr for DiskCounts {
    type Err = NotDiskCounts;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let size = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|size| (1..=MOST_DISKS).contains(size))
                .ok_or(NotDiskCounts::Size)
        };
        let mut sizes = BTreeSet::new();
        for range in text.split(',') {
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            let (first, last) = (size(first)?, size(last)?);
            if first > last {
                return Err(NotDiskCounts::Backwards);
            }
            sizes.extend(first..=last);
        }
        Ok(Self(sizes))
    }
}
