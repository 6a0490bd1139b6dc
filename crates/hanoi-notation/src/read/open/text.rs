//! A text of any length, seen through a window.

use std::io::{self, Read};
use std::ops::Range;

use anstream::adapter::StripBytes;

const WINDOW: usize = 128 << 10;
/// The most that is held at once, to be parsed or searched as a whole.
pub(in crate::read) const MOST_HELD: usize = 64 << 20;

/// UTF-8 text, without a terminal's colours.
pub struct Text<'a> {
    held: Vec<u8>,
    /// How many bytes came before those that are held.
    dropped: u64,
    /// The part of `held` that is still to be read.
    unread: Range<usize>,
    /// `None` once the source has ended.
    rest: Option<Uncoloured<'a>>,
}

impl<'a> Text<'a> {
    /// Reads the beginning.
    pub fn new(source: impl Read + 'a) -> io::Result<Self> {
        let rest = Some(Uncoloured { source: Box::new(source), stripper: None });
        let mut text = Self { held: Vec::with_capacity(8 << 10), dropped: 0, unread: 0..0, rest };
        text.fill(WINDOW)?;
        Ok(text)
    }

    /// The next stretch.
    pub fn window(&self) -> &[u8] {
        &self.held[self.unread.start..self.unread.end.min(self.unread.start + WINDOW)]
    }

    /// All of the text, unless it is longer than `most` bytes. What is held once stays held.
    pub fn hold(&mut self, most: usize) -> io::Result<Option<&[u8]>> {
        self.fill(most + 1)?;
        let is_whole = self.rest.is_none() && self.dropped == 0 && self.held.len() <= most;
        Ok(is_whole.then_some(&self.held[..]))
    }

    pub(in crate::read) fn is_last_window(&self) -> bool {
        self.rest.is_none() && self.unread.len() <= WINDOW
    }

    /// Where the window begins.
    pub(in crate::read) fn offset(&self) -> u64 {
        self.dropped + self.unread.start as u64
    }

    /// The number of the line on which reading begins.
    pub(in crate::read) fn first_line(&self) -> u64 {
        1 + line_ends(&self.held[..self.unread.start])
    }

    pub(in crate::read) fn advance(&mut self, bytes: usize) -> io::Result<()> {
        self.unread.start += bytes;
        if self.rest.is_some() && self.unread.len() < WINDOW {
            self.held.drain(..self.unread.start);
            self.dropped += self.unread.start as u64;
            self.unread = 0..self.held.len();
        }
        self.fill(self.unread.start + WINDOW)
    }

    /// Leaves only these bytes of a held text to be read.
    pub(in crate::read) fn narrow(&mut self, bytes: Range<usize>) {
        self.unread = bytes;
    }

    /// Makes every line end of a held text `\n`.
    pub(in crate::read) fn with_plain_line_ends(&mut self) -> &[u8] {
        let mut follows_return = false;
        self.held.retain_mut(|byte| {
            let is_kept = !(follows_return && *byte == b'\n');
            follows_return = *byte == b'\r';
            *byte = if follows_return { b'\n' } else { *byte };
            is_kept
        });
        self.unread = 0..self.held.len();
        &self.held
    }

    fn fill(&mut self, length: usize) -> io::Result<()> {
        let Some(rest) = &mut self.rest else { return Ok(()) };
        let wanted = length.saturating_sub(self.held.len());
        // A terminal that has ended its input once would wait for a second end.
        if rest.take(wanted as u64).read_to_end(&mut self.held)? < wanted {
            self.rest = None;
        }
        self.unread.end = self.held.len();
        Ok(())
    }
}

/// The length of the line end at the front of a text: LF, CRLF, CR or none.
pub(in crate::read) fn line_end(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

pub(in crate::read) fn line_ends(text: &[u8]) -> u64 {
    let ends = memchr::memchr2_iter(b'\r', b'\n', text);
    ends.filter(|&at| line_end(&text[at..]) == 1).count() as u64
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
            let stripped =
                Vec::from_iter(self.stripper.get_or_insert_default().strip_next(chunk)).concat();
            if !stripped.is_empty() {
                buffer[..stripped.len()].copy_from_slice(&stripped);
                return Ok(stripped.len());
            }
        }
    }
}
