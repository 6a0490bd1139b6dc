//! The services that courses run on. Each has a file, with all that is particular to it.

mod blackboard;
mod brightspace;
pub(crate) mod canvas;
mod gradescope;
pub(crate) mod moodle;

use std::collections::BTreeMap;
use std::fmt;

/// Where a download came from.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[allow(missing_docs, reason = "each is what its name says")]
pub enum Service {
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
    Canvas,
}

impl fmt::Display for Service {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// What a service says in the name of an entry at the top of its download.
#[derive(Clone, Debug, Default)]
pub(crate) struct Label<'a> {
    pub(crate) student: &'a str,
    pub(crate) id: Option<&'a str>,
    pub(crate) is_late: bool,
    /// The name that the student gave it. Empty for a folder.
    pub(crate) file: &'a str,
    /// A number that is greater for a later attempt.
    pub(crate) attempt: Option<u64>,
    /// Canvas's number for the file, which is greater for a later one.
    pub(crate) upload: Option<u64>,
    /// Whether it is the service's own record of the attempt.
    pub(crate) is_receipt: bool,
}

/// The label of each entry that has one.
pub(crate) type Labels<'a> = BTreeMap<&'a str, Label<'a>>;

impl Service {
    /// Canvas is last, since its names are the least distinctive.
    const ALL: [Self; 5] =
        [Self::Moodle, Self::Blackboard, Self::Brightspace, Self::Gradescope, Self::Canvas];

    /// The service that named these entries. A folder's name ends in `/`.
    pub(crate) fn of<'a>(entries: &[&'a str]) -> Option<(Self, Labels<'a>)> {
        let mut all = Self::ALL.into_iter().map(|service| (service, service.labels(entries)));
        all.find(|(_, labels)| !labels.is_empty())
    }

    fn labels<'a>(self, entries: &[&'a str]) -> Labels<'a> {
        match self {
            Self::Moodle => each(entries, moodle::label),
            Self::Blackboard => blackboard::labels(entries),
            Self::Brightspace => each(entries, brightspace::label),
            Self::Gradescope => each(entries, gradescope::label),
            Self::Canvas => canvas::labels(entries),
        }
    }

    /// Whether an entry is the service's own list of the download.
    pub(crate) fn is_index(self, entry: &str) -> bool {
        match self {
            Self::Brightspace => entry == brightspace::INDEX,
            Self::Gradescope => entry == gradescope::INDEX,
            Self::Moodle | Self::Blackboard | Self::Canvas => false,
        }
    }
}

fn each<'a>(entries: &[&'a str], label: impl Fn(&'a str) -> Option<Label<'a>>) -> Labels<'a> {
    entries.iter().filter_map(|&entry| Some((entry, label(entry)?))).collect()
}
