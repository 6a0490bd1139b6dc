//! Standard output and standard error, without the panics of `println!`.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use hanoi_engine::text::{escaped, is_invisible};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

/// A pipe holds this much, in whole pages.
const CHUNK: usize = 64 << 10;

/// Standard output in full chunks. The standard library's scans for line ends, and a
/// `BufWriter` flushes before it is full, which leaves a pipe's pages half used.
pub(crate) struct Output {
    file: Box<dyn Write>,
    chunk: Vec<u8>,
}

impl Output {
    pub(crate) fn new() -> io::Result<Self> {
        let file = Box::new(crate::platform::raw_stdout()?);
        Ok(Self { file, chunk: Vec::with_capacity(CHUNK) })
    }

    pub(crate) fn is_terminal(&self) -> bool {
        io::stdout().is_terminal()
    }

    /// Without a byte-order mark, Excel reads a CSV file in the system's old code page.
    pub(crate) fn begin_for_excel(&mut self) -> io::Result<()> {
        self.write_all("\u{feff}".as_bytes())
    }

    /// One line of JSON, spaced for reading.
    pub(crate) fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        value.serialize(&mut serde_json::Serializer::with_formatter(&mut *self, Spaced))?;
        self.write_all(b"\n")
    }

    /// Rows in columns as wide as their widest cell.
    pub(crate) fn table(
        &mut self,
        heading: &[impl ToString],
        rows: &[impl AsRef<[String]>],
    ) -> io::Result<()> {
        let heading: Vec<_> = heading.iter().map(ToString::to_string).collect();
        let rows: Vec<_> =
            [&heading[..]].into_iter().chain(rows.iter().map(AsRef::as_ref)).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        let widths: Vec<_> = (0..heading.len()).map(width).collect();
        rows.iter().try_for_each(|row| {
            let cells = row
                .iter()
                .zip(&widths)
                .map(|(cell, width)| format!("{cell}{:1$}", "", width - cell.width() + 2));
            writeln!(self, "{}", cells.collect::<String>().trim_end())
        })
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.chunk.len() == CHUNK {
            self.flush()?;
        }
        let taken = bytes.len().min(CHUNK - self.chunk.len());
        self.chunk.extend_from_slice(&bytes[..taken]);
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        let written = self.file.write_all(&self.chunk).and_then(|()| self.file.flush());
        self.chunk.clear();
        written.map_err(|error| io::Error::new(error.kind(), format!("cannot write: {error}")))
    }
}

/// Whether the reader has gone, as `head` does once it has enough.
pub(crate) fn is_closed(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// A path as text, whatever is in its name.
pub(crate) fn shown(path: &Path) -> String {
    escaped(&path.to_string_lossy())
}

pub(crate) fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "hanoi: {message}");
}

/// A space after each comma and colon, and nothing that a terminal would act on.
struct Spaced;

impl serde_json::ser::Formatter for Spaced {
    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        for part in text.split_inclusive(is_invisible) {
            let hidden = part.chars().next_back().filter(|&last| is_invisible(last));
            out.write_all(part.trim_end_matches(is_invisible).as_bytes())?;
            if let Some(hidden) = hidden {
                hidden
                    .encode_utf16(&mut [0; 2])
                    .iter()
                    .try_for_each(|unit| write!(out, "\\u{unit:04x}"))?;
            }
        }
        Ok(())
    }

    /// Outside its strings, sound JSON is ASCII.
    fn write_raw_fragment<W: ?Sized + Write>(&mut self, out: &mut W, json: &str) -> io::Result<()> {
        self.write_string_fragment(out, json)
    }
}
