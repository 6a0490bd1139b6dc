//! A window that slides over the input.

use std::io::{self, Read};

use super::Extent;
use super::token::LONGEST_WORD;

/// Every stage may look this far ahead, unless the input ends sooner.
const AHEAD: usize = 2 * LONGEST_WORD;

#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub(super) text: &'a [u8],
    /// The number of the line that `text` begins in.
    pub(super) line: u64,
    /// Whether the input ends with `text`.
    pub(super) is_last: bool,
}

pub(super) struct Source<R> {
    input: R,
    buffer: Vec<u8>,
    start: usize,
    /// How many bytes came before the buffer.
    dropped: u64,
    line: u64,
    is_exhausted: bool,
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R, line: u64) -> Self {
        let buffer = Vec::with_capacity(8 << 10);
        Self { input, buffer, start: 0, dropped: 0, line, is_exhausted: false }
    }

    /// Whether any text is left.
    pub(super) fn fill(&mut self) -> io::Result<bool> {
        if !self.is_exhausted && self.buffer.len() - self.start < AHEAD {
            self.dropped += self.start as u64;
            self.buffer.drain(..self.start);
            self.start = 0;
            let wanted = 2 * AHEAD;
            let mut input = self.input.by_ref().take(wanted as u64);
            self.is_exhausted = input.read_to_end(&mut self.buffer)? < wanted;
        }
        Ok(self.start < self.buffer.len())
    }

    pub(super) fn window(&self) -> Window<'_> {
        Window { text: &self.buffer[self.start..], line: self.line, is_last: self.is_exhausted }
    }

    pub(super) fn consume(&mut self, used: Extent) {
        self.start += used.bytes;
        self.line += used.line_ends;
    }

    pub(super) fn offset(&self) -> u64 {
        self.dropped + self.start as u64
    }

    pub(super) fn line(&self) -> u64 {
        self.line
    }
}

/// The length of the line end at the front of `text`, which is 0 if there is none.
pub(super) fn line_end(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

/// The first line without its end, and what follows that end.
pub(crate) fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len()));
    (line, &rest[line_end(rest)..])
}

pub(crate) fn count_line_ends(text: &[u8]) -> u64 {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text);
    ends.filter(|&at| line_end(&text[at..]) == 1).count() as u64
}
