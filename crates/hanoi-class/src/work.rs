//! One student's files, with their archives opened and any folder around them taken off.

use std::io::{self, Cursor};

use hanoi_engine::text::quoted;

use crate::archive::{Archive, untarred};
use crate::clutter::Clutter;
use crate::paths::{is_archive, is_tar, is_zip, naturally, stem};
use crate::roster::Student;

/// The most bytes of one student's files once they are unpacked, and of any one archive.
pub const LARGEST_WORK: u64 = 64 << 20;
const MOST_FILES: usize = 10_000;
const DEEPEST_ARCHIVE: usize = 3;
/// The most bytes of archives that are gone through, with whatever clutter they hold.
const MOST_PACKED: u64 = 8 * LARGEST_WORK;

/// A file of a student's work.
#[derive(Clone, Debug, Default)]
pub struct File {
    /// Its path within the work. It never leads out of it.
    pub name: String,
    /// Another name that it may have been meant to have.
    pub numbered_name: Option<String>,
    /// Its path in the download, which may lead into an archive.
    pub path: String,
    /// What it holds.
    pub bytes: Vec<u8>,
}

/// Why a student's files cannot be had. Each text is the name of a file.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum NoWork {
    #[error("Nothing was handed in.")]
    Nothing,
    #[error("The path {} leads out of its folder.", quoted(.0))]
    LeadsOut(String),
    #[error("The work is past the limit, 10,000 files in archives three deep.")]
    TooManyFiles,
    #[error("With {}, the work is larger than the limit, 64 MiB.", quoted(.0))]
    TooLarge(String),
    #[error("Cannot read {}: {}.", quoted(.0), quoted(&.1.to_string()))]
    Unreadable(String, io::Error),
    #[error("Cannot open {}: {}.", quoted(.0), quoted(&.1.to_string()))]
    Unopened(String, io::Error),
    #[error("Two different files are called {}.", quoted(.0))]
    Twins(String),
}

/// A student's files. `read` gives the bytes of one of the download's paths, unless it has more than
/// so many.
pub fn work(
    student: &Student,
    mut read: impl FnMut(usize, u64) -> io::Result<Option<Vec<u8>>>,
) -> Result<Vec<File>, NoWork> {
    let mut unpacking =
        Unpacking { files: Vec::new(), room: LARGEST_WORK, packed_room: MOST_PACKED, entries: 0 };
    for handed in &student.files {
        let file = File {
            name: handed.name.clone(),
            numbered_name: handed.numbered_name.clone(),
            path: handed.path.clone(),
            bytes: Vec::new(),
        };
        unpacking.add(file, 0, &mut |most| read(handed.index, most))?;
    }
    let mut files = unpacking.files;
    take_off_common_folders(&mut files);
    files.sort_by(|one, other| naturally(&one.name, &other.name));
    for pair in files.windows(2) {
        if pair[0].name == pair[1].name && pair[0].bytes != pair[1].bytes {
            return Err(NoWork::Twins(pair[0].name.clone()));
        }
    }
    if files.is_empty() { Err(NoWork::Nothing) } else { Ok(files) }
}

fn take_off_common_folders(files: &mut [File]) {
    while let Some((folder, _)) = files.first().and_then(|first| first.name.split_once('/')) {
        let folder = format!("{folder}/");
        if !files.iter().all(|file| file.name.starts_with(&folder)) {
            return;
        }
        for file in files.iter_mut() {
            file.name.replace_range(..folder.len(), "");
        }
    }
}

struct Unpacking {
    files: Vec<File>,
    /// How many more bytes of files there may be.
    room: u64,
    /// How many more bytes of archives there may be.
    packed_room: u64,
    entries: usize,
}

impl Unpacking {
    fn add(
        &mut self,
        mut file: File,
        depth: usize,
        read: &mut dyn FnMut(u64) -> io::Result<Option<Vec<u8>>>,
    ) -> Result<(), NoWork> {
        if file.name.split(['/', '\\']).any(|part| part == "..") {
            return Err(NoWork::LeadsOut(file.name));
        }
        self.entries += 1;
        if self.entries > MOST_FILES || depth > DEEPEST_ARCHIVE {
            return Err(NoWork::TooManyFiles);
        }
        let room = if is_archive(&file.name) { &mut self.packed_room } else { &mut self.room };
        file.bytes = match read(LARGEST_WORK.min(*room)) {
            Ok(Some(bytes)) => bytes,
            Ok(None) => return Err(NoWork::TooLarge(file.name)),
            Err(why) => return Err(NoWork::Unreadable(file.name, why)),
        };
        *room -= file.bytes.len() as u64;
        if is_zip(&file.name) {
            self.add_zip(&file, depth + 1)
        } else if is_tar(&file.name) {
            self.add_tar(&file, depth + 1)
        } else {
            self.files.push(file);
            Ok(())
        }
    }

    fn add_zip(&mut self, zip: &File, depth: usize) -> Result<(), NoWork> {
        let opened = Archive::open(Cursor::new(&zip.bytes));
        let mut archive = opened.map_err(|why| NoWork::Unopened(zip.name.clone(), why))?;
        let paths = archive.paths.clone();
        let clutter = Clutter::among(paths.iter().map(String::as_str));
        for (index, path) in paths.iter().enumerate() {
            if !path.is_empty() && !path.ends_with('/') && !clutter.has(path) {
                self.add(zip.entry(path), depth, &mut |most| archive.read(index, most))?;
            }
        }
        Ok(())
    }

    fn add_tar(&mut self, tar: &File, depth: usize) -> Result<(), NoWork> {
        let entries = match untarred(&tar.bytes, self.packed_room) {
            Ok(Some(entries)) => entries,
            Ok(None) => return Err(NoWork::TooLarge(tar.name.clone())),
            Err(why) => return Err(NoWork::Unopened(tar.name.clone(), why)),
        };
        self.packed_room -= entries.iter().map(|(_, bytes)| bytes.len() as u64).sum::<u64>();
        let clutter = Clutter::among(entries.iter().map(|(path, _)| path.as_str()));
        for (path, bytes) in entries.iter().filter(|(path, _)| !clutter.has(path)) {
            let mut read = |most| Ok((bytes.len() as u64 <= most).then(|| bytes.clone()));
            self.add(tar.entry(path), depth, &mut read)?;
        }
        Ok(())
    }
}

impl File {
    /// A file in this archive, not yet read.
    fn entry(&self, path: &str) -> Self {
        Self {
            name: format!("{}/{path}", stem(&self.name)),
            path: format!("{}/{path}", self.path),
            ..Self::default()
        }
    }
}
