//! A zip, whose entries are read one at a time and within a limit.

use std::io::{self, Read, Seek};

use zip::ZipArchive;

/// An open zip.
pub struct Archive<R> {
    zip: ZipArchive<R>,
    /// With `/` between their parts, and one at the end for a folder.
    pub paths: Vec<String>,
}

impl<R: Read + Seek> Archive<R> {
    /// Reads the list of its entries.
    pub fn open(source: R) -> io::Result<Self> {
        let mut zip = ZipArchive::new(source)?;
        let mut paths = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index)?;
            // A Mac writes UTF-8 without saying so, and older Windows tools write backslashes.
            let name = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
            paths.push(name.trim_start_matches("./").trim_start_matches('/').into());
        }
        Ok(Self { zip, paths })
    }

    /// An entry's bytes, unless it has more than `most`.
    pub fn read(&mut self, index: usize, most: u64) -> io::Result<Option<Vec<u8>>> {
        let entry = self.zip.by_index(index)?;
        if entry.size() > most {
            return Ok(None);
        }
        // The size that a zip states may be false.
        let mut bytes = Vec::new();
        entry.take(most + 1).read_to_end(&mut bytes)?;
        Ok((bytes.len() as u64 <= most).then_some(bytes))
    }
}
