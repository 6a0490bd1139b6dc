//! A class's download: its students, and the files of each.

use std::io::{self, Cursor};

use hanoi_class::feedback::checksum;
use hanoi_class::{Archive, File, LARGEST_WORK, NoWork, Roster, Student, work};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Outcome, Refusal, json};

/// A folder, a zip, or some loose files.
#[wasm_bindgen]
pub struct Download {
    students: Vec<Student>,
    source: Source,
}

enum Source {
    Zip(Archive<Cursor<Vec<u8>>>),
    /// What the page has supplied for one student: each path's index, and its bytes or why not.
    Supplied(Vec<(usize, io::Result<Option<Vec<u8>>>)>),
}

/// A student, before their files are read.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Enrolled<'a> {
    #[cfg_attr(test, ts(type = "{ name: string, entry: string }"))]
    student: &'a Student,
    /// The indexes of their paths.
    indexes: Vec<usize>,
}

/// A file of a student's work.
#[wasm_bindgen(getter_with_clone)]
pub struct Unpacked {
    /// Its path within the work.
    pub name: String,
    /// Another name that it may have been meant to have.
    #[wasm_bindgen(js_name = numberedName)]
    pub numbered_name: Option<String>,
    /// It changes if the bytes do.
    pub checksum: String,
    /// Its path in the download.
    pub path: String,
    /// What it holds.
    pub bytes: Vec<u8>,
}

#[wasm_bindgen]
impl Download {
    /// The download with these paths, whose bytes the page will supply.
    pub fn listed(title: &str, paths: Vec<String>) -> Self {
        let students = Roster::of(title, &paths).under(title).students;
        Self { students, source: Source::Supplied(Vec::new()) }
    }

    /// Things that were dropped side by side, each of which is one student's.
    pub fn loose(paths: Vec<String>) -> Self {
        Self { students: Roster::of_one(&paths).students, source: Source::Supplied(Vec::new()) }
    }

    /// The download in a zip.
    pub fn zipped(title: &str, bytes: Vec<u8>) -> Outcome<Self> {
        let archive = Archive::open(Cursor::new(bytes));
        let archive = archive.map_err(|why| Refusal::Zip(title.into(), why))?;
        Ok(Self {
            students: Roster::of(title, &archive.paths).under(title).students,
            source: Source::Zip(archive),
        })
    }

    /// The most bytes of one student's work.
    #[wasm_bindgen(js_name = largestWork)]
    pub fn largest_work() -> usize {
        LARGEST_WORK as usize
    }

    /// Who they are.
    pub fn students(&self) -> String {
        let enrolled = self.students.iter().map(|student| Enrolled {
            student,
            indexes: student.files.iter().map(|file| file.index).collect(),
        });
        json(&enrolled.collect::<Vec<_>>())
    }

    /// Takes a path's bytes for the next call of [`work`](Self::work). A file that is too large has none.
    pub fn supply(&mut self, index: usize, bytes: Option<Vec<u8>>, failure: Option<String>) {
        if let Source::Supplied(supplied) = &mut self.source {
            supplied.push((index, failure.map(io::Error::other).map_or(Ok(bytes), Err)));
        }
    }

    /// The files of the student with this index, with their zips opened.
    pub fn work(&mut self, student: usize) -> Outcome<Vec<Unpacked>> {
        let student = &self.students[student];
        let files = match &mut self.source {
            Source::Zip(archive) => work(student, |index, most| archive.read(index, most)),
            Source::Supplied(supplied) => {
                let mut supplied = std::mem::take(supplied);
                work(student, |index, most| {
                    let at = supplied.iter().position(|(own, _)| *own == index);
                    let (_, bytes) = supplied.swap_remove(at.ok_or(io::ErrorKind::NotFound)?);
                    Ok(bytes?.filter(|bytes| bytes.len() as u64 <= most))
                })
            }
        };
        let unpacked = |File { name, numbered_name, path, bytes }| Unpacked {
            name,
            numbered_name,
            checksum: checksum(&bytes),
            path,
            bytes,
        };
        match files {
            Ok(files) => Ok(files.into_iter().map(unpacked).collect()),
            Err(NoWork::Nothing) => Ok(Vec::new()),
            Err(why) => Err(Refusal::of(why)),
        }
    }
}

/// Whether a file's name is that of a zip.
#[wasm_bindgen(js_name = isZip)]
pub fn is_zip(name: &str) -> bool {
    hanoi_class::is_zip(name)
}

/// Whether a file's name is that of a Word file, whose bytes are not text.
#[wasm_bindgen(js_name = isWord)]
pub fn is_word(name: &str) -> bool {
    hanoi_class::typed::is_word(name)
}
