//! Hands out the input a line at a time, or in pieces where a line is very long.

use std::io::{self, Read};

/// A line longer than this is read in pieces, and a single word may not be as long.
pub(super) const PIECE: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    /// A line end of this many bytes.
    Newline(usize),
    EndOfInput,
    /// The line goes on.
    More,
}

pub(super) struct Stream<R> {
    source: R,
    buffer: Vec<u8>,
    start: usize,
    is_exhausted: bool,
}

impl<R: Read> Stream<R> {
    pub(super) fn new(source: R) -> Self {
        Self { source, buffer: Vec::new(), start: 0, is_exhausted: false }
    }

    /// What has been read and not yet consumed.
    pub(super) fn unread(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    pub(super) fn consume(&mut self, length: usize) {
        self.start += length;
    }

    /// The length of the next piece, which is at the front of [`Self::unread`], and its ending.
    pub(super) fn next(&mut self) -> io::Result<Option<(usize, Ending)>> {
        loop {
            let unread = self.unread();
            let end = memchr::memchr2(b'\n', b'\r', &unread[..unread.len().min(PIECE)]);
            return Ok(Some(match end.map(|end| (end, &unread[end..])) {
                Some((end, [b'\r', b'\n', ..])) => (end, Ending::Newline(2)),
                Some((end, rest)) if rest != b"\r" || self.is_exhausted => {
                    (end, Ending::Newline(1))
                }
                None if unread.len() >= PIECE => (PIECE, Ending::More),
                _ if !self.is_exhausted => {
                    self.refill()?;
                    continue;
                }
                _ if unread.is_empty() => return Ok(None),
                _ => (unread.len(), Ending::EndOfInput),
            }));
        }
    }

    fn refill(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let wanted = 2 * PIECE;
        self.is_exhausted =
            self.source.by_ref().take(wanted as u64).read_to_end(&mut self.buffer)? < wanted;
        Ok(())
    }
}
