//! One student's files, with their zips opened and any folder around them taken off.

use std::io::{self, Cursor};

use hanoi_engine::text::quoted;

use super::archive::Archive;
use super::roster::{Student, is_clutter, is_zip, naturally, stem};

/// The most bytes of one student's files, zipped and unzipped together.
pub const LARGEST_WORK: u64 = 64 << 20;
const MOST_FILES: usize = 10_000;
const DEEPEST_ZIP: usize = 3;

/// A file of a student's work.
#[derive(Clone, Debug)]
pub struct File {
    /// Its path within the work. It never leads out of it.
    pub name: String,
    /// Another name that it may have been meant to have.
    pub numbered_name: Option<String>,
    /// Its path in the download, which may lead into a zip.
    pub path: String,
    /// What it holds.
    pub bytes: Vec<u8>,
}

/// A student's files, or a sentence that says why they cannot be had. `read` gives the bytes of one
/// of the download's paths, unless it has more than so many.
pub fn work(
    student: &Student,
    mut read: impl FnMut(usize, u64) -> io::Result<Option<Vec<u8>>>,
) -> Result<Vec<File>, String> {
    let mut work = Work { files: Vec::new(), room: LARGEST_WORK, entries: 0 };
    for handed in &student.files {
        let file = File {
            name: handed.name.clone(),
            numbered_name: handed.numbered_name.clone(),
            path: handed.path.clone(),
            bytes: Vec::new(),
        };
        work.add(file, 0, &mut |most| read(handed.index, most))?;
    }
    let mut files = work.files;
    while let Some(folder) =
        files.first().and_then(|first| Some(first.name.split_once('/')?.0.to_owned() + "/"))
        && files.iter().all(|file| file.name.starts_with(&folder))
    {
        files.iter_mut().for_each(|file| file.name.replace_range(..folder.len(), ""));
    }
    files.sort_by(|one, other| naturally(&one.name, &other.name));
    if let Some(pair) =
        files.windows(2).find(|pair| pair[0].name == pair[1].name && pair[0].bytes != pair[1].bytes)
    {
        return Err(format!("Two different files are called {}.", quoted(&pair[0].name)));
    }
    if files.is_empty() { Err("Nothing was handed in.".into()) } else { Ok(files) }
}

struct Work {
    files: Vec<File>,
    /// How many more bytes there may be.
    room: u64,
    entries: usize,
}

impl Work {
    fn add(
        &mut self,
        mut file: File,
        depth: usize,
        read: &mut dyn FnMut(u64) -> io::Result<Option<Vec<u8>>>,
    ) -> Result<(), String> {
        let name = quoted(&file.name);
        if file.name.split('/').any(|part| part == "..") {
            return Err(format!("The path {name} leads out of its folder."));
        }
        self.entries += 1;
        if self.entries > MOST_FILES || depth > DEEPEST_ZIP {
            return Err("The work is past the limit, 10,000 files in zips three deep.".into());
        }
        let bytes = read(self.room).map_err(|why| format!("Cannot read {name}: {why}."))?;
        file.bytes =
            bytes.ok_or(format!("With {name}, the work is larger than the limit, 64 MiB."))?;
        self.room -= file.bytes.len() as u64;
        if !is_zip(&file.name) {
            self.files.push(file);
            return Ok(());
        }
        let opened = Archive::open(Cursor::new(&file.bytes));
        let mut archive = opened.map_err(|why| format!("Cannot open {name}: {why}."))?;
        for (index, path) in archive.paths.clone().into_iter().enumerate() {
            if !path.is_empty() && !path.ends_with('/') && !is_clutter(&path) {
                let inner = File {
                    name: format!("{}/{path}", stem(&file.name)),
                    numbered_name: None,
                    path: format!("{}/{path}", file.path),
                    bytes: Vec::new(),
                };
                self.add(inner, depth + 1, &mut |most| archive.read(index, most))?;
            }
        }
        Ok(())
    }
}
