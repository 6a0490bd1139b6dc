//! Zips and tars, whose entries are read within a limit, and the zips that we write.

use std::io::{self, Cursor, Read, Seek, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// An open zip.
pub struct Archive<R> {
    zip: ZipArchive<R>,
    /// With `/` between their parts, and one at the end for a folder.
    pub paths: Vec<String>,
}

impl<R: Read + Seek> Archive<R> {
    /// Reads the list of its entries.
    pub fn open(source: R) -> io::Result<Self> {
        let zip = ZipArchive::new(source)?;
        let mut names = Vec::new();
        for name in zip.file_names() {
            names.push(name?.into_owned());
        }
        if parts_are_split_by_backslashes(&names) {
            names = names.iter().map(|name| name.replace('\\', "/")).collect();
        }
        let paths = names.iter().map(|name| relative(name)).collect();
        Ok(Self { zip, paths })
    }

    /// An entry's bytes, unless it has more than `most`.
    pub fn read(&mut self, index: usize, most: u64) -> io::Result<Option<Vec<u8>>> {
        let entry = self.zip.by_index(index)?;
        if entry.size() > most {
            return Ok(None);
        }
        // The size that a zip states may be false.
        read_at_most(entry, most)
    }
}

/// Older Windows tools write backslashes. In Chinese and Japanese code pages a backslash is also the
/// second half of some characters, but there it never follows an ASCII one.
fn parts_are_split_by_backslashes(names: &[String]) -> bool {
    let mut pairs = names.iter().flat_map(|name| name.as_bytes().windows(2));
    pairs.any(|pair| pair[0].is_ascii() && pair[1] == b'\\')
}

fn relative(path: &str) -> String {
    path.trim_start_matches("./").trim_start_matches('/').into()
}

fn read_at_most(source: impl Read, most: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    source.take(most + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= most).then_some(bytes))
}

/// A path, and what the file holds.
pub(crate) type Entry = (String, Vec<u8>);

/// The ordinary files of a tar, which may be gzipped, unless it holds more than `most` bytes.
pub(crate) fn untarred(bytes: &[u8], most: u64) -> io::Result<Option<Vec<Entry>>> {
    const GZIP: [u8; 2] = [0x1f, 0x8b];
    let tar = if bytes.starts_with(&GZIP) {
        read_at_most(GzDecoder::new(bytes), most)?
    } else {
        read_at_most(bytes, most)?
    };
    let Some(tar) = tar else { return Ok(None) };
    let mut files = Vec::new();
    for entry in tar::Archive::new(&tar[..]).entries()? {
        let mut entry = entry?;
        if entry.header().entry_type().is_file() {
            let path = relative(&String::from_utf8_lossy(&entry.path_bytes()));
            let mut bytes = Vec::new();
            entry.read_to_end(&mut bytes)?;
            files.push((path, bytes));
        }
    }
    Ok(Some(files))
}

/// The same files always give the same bytes.
pub(crate) fn zipped(files: &[Entry], comment: &str) -> Vec<u8> {
    let write = || -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.set_comment(comment)?;
        let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
        for (path, bytes) in files {
            zip.start_file(path, options)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write().expect("memory takes any files whose names differ")
}

/// A tar of one file.
pub(crate) fn tarred(path: &str, text: &str, is_gzipped: bool) -> Vec<u8> {
    let write = || -> io::Result<Vec<u8>> {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        header.set_mode(0o644);
        let mut tar = tar::Builder::new(Vec::new());
        tar.append_data(&mut header, path, text.as_bytes())?;
        let tar = tar.into_inner()?;
        if !is_gzipped {
            return Ok(tar);
        }
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        gzip.write_all(&tar)?;
        gzip.finish()
    };
    write().expect("memory takes any file")
}
