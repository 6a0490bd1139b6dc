//! A piece of a text, with its place.

use std::fmt;
use std::ops::Range;

/// A piece of a text, which may run over several lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quote<'t> {
    /// As written, control characters and all.
    pub text: &'t str,
    /// The number of its first line, from 1.
    pub line: u64,
    /// How many bytes of the text stand before it.
    pub start: usize,
}

impl<'t> Quote<'t> {
    /// All of a text.
    pub fn whole(text: &'t str) -> Self {
        Self { text, line: 1, start: 0 }
    }

    /// Where it stands in the text.
    pub fn bytes(&self) -> Range<usize> {
        self.start..self.end()
    }

    /// Where the text after it begins.
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub(super) fn last_line(&self) -> u64 {
        self.line + line_ends(self.text)
    }

    /// Some of its own bytes.
    pub(super) fn part(&self, bytes: Range<usize>) -> Self {
        let line = self.line + line_ends(&self.text[..bytes.start]);
        Self { line, start: self.start + bytes.start, text: &self.text[bytes] }
    }

    /// Takes so many bytes off its front.
    pub(super) fn take(&mut self, length: usize) -> Self {
        let front = self.part(0..length);
        *self = self.part(length..self.text.len());
        front
    }

    /// The whole line on which a piece of it begins.
    pub(super) fn line_around(&self, piece: Self) -> &'t str {
        let before = &self.text[..piece.start - self.start];
        let line = &self.text[before.rfind(['\r', '\n']).map_or(0, |at| at + 1)..];
        &line[..line_length(line)]
    }

    /// Each of its lines, without its end.
    pub(super) fn lines(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            if self.text.is_empty() {
                return None;
            }
            let length = line_length(self.text);
            let end = line_end(&self.text[length..]);
            let line = Self { text: &self.text[..length], ..self };
            self = Self {
                text: &self.text[length + end..],
                line: self.line + 1,
                start: line.end() + end,
            };
            Some(line)
        })
    }
}

/// The length of the first line of a text, without its end.
pub(super) fn line_length(text: &str) -> usize {
    memchr::memchr2(b'\r', b'\n', text.as_bytes()).unwrap_or(text.len())
}

/// The length of the line end at the front of a text: LF, CRLF, CR or none.
pub(super) fn line_end(text: impl AsRef<[u8]>) -> usize {
    match text.as_ref() {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

pub(super) fn line_ends(text: &str) -> u64 {
    let ends = memchr::memchr2_iter(b'\r', b'\n', text.as_bytes());
    ends.filter(|&at| line_end(&text[at..]) == 1).count() as u64
}

/// Counts lines that are met in order, each once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lines {
    /// The number of the first.
    pub first: u64,
    /// The number of the last.
    pub last: u64,
    /// How many were met.
    pub count: u64,
}

impl Lines {
    pub(super) fn add(&mut self, line: u64) {
        if self.count == 0 {
            self.first = line;
        }
        if line > self.last {
            self.last = line;
            self.count += 1;
        }
    }

    pub(super) fn add_all(&mut self, quote: &Quote<'_>) {
        (quote.line..=quote.last_line()).for_each(|line| self.add(line));
    }

    /// Whether a line that was not met, such as a blank one, lies among them.
    pub fn have_a_gap(&self) -> bool {
        self.count <= self.last - self.first
    }
}

/// "line 3", or "lines 3 to 9".
impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first == self.last {
            write!(f, "line {}", self.first)
        } else {
            write!(f, "lines {} to {}", self.first, self.last)
        }
    }
}
