//! Writes feedback. It replaces only files that we wrote and that nobody has changed since.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use hanoi_class::feedback::{Zip, checksum, file_names};
use hanoi_class::{Marked, is_clutter, is_zip};
use hanoi_engine::text::{escaped, plural};

use crate::output::{shown, warn};

/// In a folder of feedback, this lists each file that we wrote, after its checksum.
const RECORD: &str = ".hanoi-feedback";

pub(super) enum Place {
    Folder(PathBuf),
    Zip(PathBuf),
}

impl Place {
    /// Refuses, before anyone is marked, a place that holds something else.
    pub(super) fn new(path: &Path, downloads: &[PathBuf]) -> anyhow::Result<Self> {
        if is_zip(&path.to_string_lossy()) {
            check_zip(path)?;
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            ensure!(folder.is_none_or(Path::is_dir), "there is no folder for {}", shown(path));
            return Ok(Self::Zip(path.into()));
        }
        if let Ok(folder) = path.canonicalize() {
            ensure!(
                folder.is_dir(),
                "{} is a file; give --feedback a folder or a zip",
                shown(path)
            );
            let mut downloads =
                downloads.iter().filter_map(|download| download.canonicalize().ok());
            let is_in_a_download = downloads.any(|download| folder.starts_with(download));
            let is_empty = fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none());
            ensure!(
                !is_in_a_download || is_empty || path.join(RECORD).exists(),
                "{} may hold students' work; give --feedback a folder of its own",
                shown(path)
            );
        }
        Ok(Self::Folder(path.into()))
    }

    /// A zip is written only for a whole class.
    pub(super) fn write(&self, class: &[Marked], is_whole: bool) -> anyhow::Result<()> {
        match self {
            Self::Folder(folder) => write_folder(folder, class)
                .with_context(|| format!("cannot write in {}", shown(folder))),
            Self::Zip(path) if is_whole => write_zip(path, class),
            Self::Zip(path) => {
                warn(format_args!(
                    "{} was not written, since the marking did not finish",
                    shown(path)
                ));
                Ok(())
            }
        }
    }
}

fn read_if_there(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(why) if why.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some),
    }
}

fn write_if_different(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if read_if_there(path)?.is_some_and(|old| old == bytes) {
        Ok(())
    } else {
        fs::write(path, bytes)
    }
}

fn check_zip(path: &Path) -> anyhow::Result<()> {
    match read_if_there(path).with_context(|| format!("cannot read {}", shown(path)))? {
        Some(bytes) if !Zip::is_untouched(&bytes) => bail!(
            "{} is not feedback as hanoi wrote it, so it is not replaced; give --feedback another name",
            shown(path)
        ),
        _ => Ok(()),
    }
}

fn write_zip(path: &Path, class: &[Marked]) -> anyhow::Result<()> {
    let Zip { bytes, service, waiting, refused } = Zip::of(class);
    check_zip(path)?;
    write_if_different(path, &bytes).with_context(|| format!("cannot write {}", shown(path)))?;
    let count = plural((class.len() - waiting.len() - refused.len()) as u128, "student");
    let layout = service.map(|service| format!(", to upload to {service}")).unwrap_or_default();
    warn(format_args!("{} has feedback for {count}{layout}", shown(path)));
    if !waiting.is_empty() {
        warn(format_args!("not in it, as undecided: {}", escaped(&waiting.join("; "))));
    }
    if !refused.is_empty() {
        warn(format_args!(
            "not in it, as the course has no upload of theirs to return text against: {} (--feedback FOLDER writes theirs too)",
            escaped(&refused.join("; "))
        ));
    }
    Ok(())
}

/// The checksum of each file, as we last wrote it.
fn recorded(folder: &Path) -> BTreeMap<String, String> {
    let record = fs::read_to_string(folder.join(RECORD)).unwrap_or_default();
    let lines = record.lines().filter_map(|line| line.split_once(' '));
    lines.map(|(checksum, name)| (name.into(), checksum.into())).collect()
}

/// Whether a folder is one that we made for feedback, and so no student's.
pub(super) fn holds_only_feedback(folder: &Path) -> bool {
    let record = recorded(folder);
    let is_ours = |entry: io::Result<fs::DirEntry>| {
        let name = entry.map(|entry| entry.file_name().to_string_lossy().into_owned());
        name.is_ok_and(|name| record.contains_key(&name) || is_clutter(&name))
    };
    !record.is_empty() && fs::read_dir(folder).is_ok_and(|mut entries| entries.all(is_ours))
}

fn write_folder(folder: &Path, class: &[Marked]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut record = recorded(folder);
    for (marked, name) in class.iter().zip(file_names(class.iter().map(|one| &one.student))) {
        let path = folder.join(&name);
        let new = checksum(marked.feedback.as_bytes());
        let there = read_if_there(&path)?.map(|bytes| checksum(&bytes));
        let written = record.get(&name);
        if there.as_ref().is_none_or(|there| written == Some(there) || *there == new) {
            write_if_different(&path, marked.feedback.as_bytes())?;
            record.insert(name, new);
        } else if written == Some(&new) {
            warn(format_args!("{} has your changes, and is kept", shown(&path)));
        } else {
            warn(format_args!(
                "{} is not as hanoi wrote it, and is kept, so it lacks this run's result; move it away to get that",
                shown(&path)
            ));
        }
    }
    let lines: String =
        record.iter().map(|(name, checksum)| format!("{checksum} {name}\n")).collect();
    write_if_different(&folder.join(RECORD), lines.as_bytes())
}
