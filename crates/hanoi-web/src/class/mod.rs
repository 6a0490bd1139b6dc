//! The class in Check. It holds who handed in what and what the teacher has decided, but not what the
//! files say, so the page can store it as it is: see "Marking decisions" in `docs/browser.md`.

pub(crate) mod arrival;
pub(crate) mod checked;
pub(crate) mod choices;
pub(crate) mod course;
pub(crate) mod download;
pub(crate) mod marks;
pub(crate) mod settings;
pub(crate) mod stored;

use std::ops::Range;

use choices::Choices;
use hanoi_class::{File, Student};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Class {
    /// In natural order. No two have one name.
    members: Vec<Member>,
    /// Work that could be a member's, until the teacher says whose it is.
    waiting: Vec<arrival::Arrival>,
    /// Work that was replaced or left out, which its download does not bring back.
    set_aside: Vec<Work>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Member {
    #[cfg_attr(test, ts(type = "{ name: string }"))]
    student: Student,
    work: Work,
    choices: Choices,
    /// What was decided about work that has since changed, until the teacher keeps or drops it.
    outdated: Option<Choices>,
    is_removed: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Work {
    /// Where it was in what the teacher dropped.
    entry: String,
    files: Vec<HeldFile>,
    /// Why its files could not be read.
    trouble: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct HeldFile {
    name: String,
    numbered_name: Option<String>,
    path: String,
    checksum: String,
    /// Its place in the bytes that the page holds, unless it was dropped before the page was loaded.
    bytes: Option<Range<usize>>,
}

impl HeldFile {
    fn is_same(&self, other: &Self) -> bool {
        (&self.name, &self.checksum) == (&other.name, &other.checksum)
    }
}

impl Work {
    fn is_same(&self, other: &Self) -> bool {
        self.files.len() == other.files.len()
            && self.files.iter().zip(&other.files).all(|(own, others)| own.is_same(others))
    }

    /// Its files, unless some have to be dropped again.
    fn files(&self, held: &[u8]) -> Option<Vec<File>> {
        let file = |file: &HeldFile| {
            Some(File {
                name: file.name.clone(),
                numbered_name: file.numbered_name.clone(),
                path: file.path.clone(),
                bytes: held.get(file.bytes.clone()?)?.into(),
            })
        };
        self.files.iter().map(file).collect()
    }
}
