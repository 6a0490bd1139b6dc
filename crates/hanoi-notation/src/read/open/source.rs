//! The bytes that were handed in, of which only the beginning need be held.

use std::io::{self, Cursor, Read};

use anstream::adapter::StripBytes;

use super::LARGEST_TEXT;

/// UTF-8 of any length, without a terminal's colours.
pub struct Source<'a> {
    held: Vec<u8>,
    /// `None` once all of it is held.
    rest: Option<Uncoloured<'a>>,
}

impl<'a> Source<'a> {
    /// Reads all of an ordinary text, or the beginning of a long one.
    pub fn new(source: impl Read + 'a) -> io::Result<Self> {
        let rest = Some(Uncoloured { source: Box::new(source), stripper: None });
        let mut source = Self { held: Vec::with_capacity(8 << 10), rest };
        source.whole(LARGEST_TEXT)?;
        Ok(source)
    }

    /// As much as is held.
    pub fn beginning(&self) -> &[u8] {
        &self.held
    }

    /// All of it, unless it has more than `most` bytes.
    pub fn whole(&mut self, most: usize) -> io::Result<Option<&[u8]>> {
        if let Some(rest) = &mut self.rest {
            let wanted = (most + 1).saturating_sub(self.held.len());
            // A terminal that has ended its input once would wait for a second end.
            if rest.take(wanted as u64).read_to_end(&mut self.held)? < wanted {
                self.rest = None;
            }
        }
        Ok((self.held.len() <= most).then_some(&self.held[..]))
    }

    pub(super) fn into_reader(self) -> Box<dyn Read + 'a> {
        match self.rest {
            Some(rest) => Box::new(Cursor::new(self.held).chain(rest)),
            None => Box::new(Cursor::new(self.held)),
        }
    }
}

struct Uncoloured<'a> {
    source: Box<dyn Read + 'a>,
    /// `None` until the first escape, since most long lists have none.
    stripper: Option<StripBytes>,
}

impl Read for Uncoloured<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.source.read(buffer)?;
            let chunk = &buffer[..length];
            let is_plain = self.stripper.is_none() && memchr::memchr(0x1b, chunk).is_none();
            // Binary data is refused by its NUL, which would be stripped.
            if length == 0 || is_plain || chunk.contains(&0) {
                return Ok(length);
            }
            let stripped = self
                .stripper
                .get_or_insert_default()
                .strip_next(chunk)
                .collect::<Vec<_>>()
                .concat();
            if !stripped.is_empty() {
                buffer[..stripped.len()].copy_from_slice(&stripped);
                return Ok(stripped.len());
            }
        }
    }
}
