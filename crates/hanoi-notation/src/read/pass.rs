//! One pass over a text with one grammar: its markers and its lines, in order.

use std::ops::Range;

use super::line::{Grammar, Mode, Setting, Taken};
use super::list::{Chosen, Ending, List, Source};
use super::locate::{Enclosure, Marker, Markers};
use super::open::{line_end, line_ends};
use super::parts::{Parts, Standing};
use super::refusal::{Problem, Refusal};
use super::written::{Lines, Quote};

/// A line that begins this near the end of a window waits for the next, to be seen whole.
const MARGIN: usize = 16 << 10;
/// The most unread lines that are kept, for a template or an explanation.
const MOST_KEPT: usize = 400;
const LONGEST_KEPT: usize = 300;

/// Text that is neither part of the list nor skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aside {
    /// A sign of where the answer is.
    Mark,
    /// A model's reasoning.
    Thought,
}

pub(super) struct Pass<'a> {
    setting: Setting<'a>,
    grammar: Grammar<'a>,
    mode: Mode,
    markers: Markers,
    parts: Parts<'a>,
    /// While a thought is open: the parts before it, and its marker.
    before_thought: Option<(Parts<'a>, Quote)>,
    last_marker: Option<(Marker, u64)>,
    line: u64,
    ending: Ending,
    pub(super) filled: Lines,
    /// The end of the last line that had a move.
    pub(super) last_move: u64,
    /// The first unread lines outside thoughts.
    pub(super) unread: Vec<Quote>,
    pub(super) asides: Vec<(Range<u64>, Aside)>,
}

impl<'a> Pass<'a> {
    pub(super) fn new(setting: Setting<'a>, grammar: Grammar<'a>, mode: Mode, line: u64) -> Self {
        Self {
            setting,
            grammar,
            mode,
            markers: Markers::default(),
            parts: Parts::new(setting, grammar, mode),
            before_thought: None,
            last_marker: None,
            line,
            ending: Ending { offset: 0, has_line_end: true, is_mark_open: false },
            filled: Lines::default(),
            last_move: 0,
            unread: Vec::new(),
            asides: Vec::new(),
        }
    }

    /// Reads a window that begins at `offset` of the text, and returns how much of it.
    pub(super) fn read(&mut self, window: &[u8], offset: u64, is_last: bool) -> usize {
        let end = if is_last { window.len() } else { window.len() - MARGIN };
        let mut at = 0;
        while at < end {
            let marker = match self.grammar {
                Grammar::Contract => None,
                _ => self.markers.next(window, offset, at),
            };
            let text = &window[..marker.as_ref().map_or(window.len(), |(_, bytes)| bytes.start)];
            while at < text.len().min(end) {
                at += self.read_line(&text[at..], offset + at as u64);
            }
            if let Some((marker, bytes)) = marker.filter(|(_, bytes)| bytes.start == at) {
                let source = Source { text: window, line: self.line, offset };
                self.markers.pass(marker, window[bytes.end - 1], offset + bytes.end as u64);
                self.mark(marker, source.quote(&bytes));
                at = bytes.end;
            }
        }
        at
    }

    fn read_line(&mut self, text: &[u8], offset: u64) -> usize {
        let source = Source { text, line: self.line, offset };
        let part = self.parts.current();
        let (moves, unread) = (part.moves, part.unread);
        let Taken { bytes: length, line_ends } = part.read(source);
        let end = line_end(&text[length..]);
        if part.moves > moves {
            self.last_move = offset;
        } else if part.unread > unread && length <= LONGEST_KEPT && self.unread.len() < MOST_KEPT {
            self.unread.push(source.quote(&(0..length)));
        }
        let filled = text[..length].trim_ascii_end().len();
        if filled > 0 {
            self.filled.add(self.line);
            self.ending.offset = offset + filled as u64;
            self.ending.has_line_end = end > 0;
        }
        self.line += line_ends;
        if end > 0 {
            self.line += 1;
        }
        length + end
    }

    fn mark(&mut self, marker: Marker, sign: Quote) {
        let bytes = sign.place.bytes.clone();
        self.filled.add(self.line);
        self.line += line_ends(sign.text.as_bytes());
        if marker == Marker::Token {
            return;
        }
        self.ending.offset = bytes.end;
        self.last_marker = Some((marker, bytes.end));
        let mut aside = (bytes.clone(), Aside::Mark);
        match marker {
            Marker::Opens(Enclosure::Brackets) | Marker::Closes(Enclosure::Brackets)
                if self.mode != Mode::Free => {}
            _ if self.mode != Mode::Free => self.parts.current().add_other(None, sign),
            Marker::ThoughtBegins if self.before_thought.is_none() => {
                let fresh = self.fresh_parts();
                self.before_thought = Some((std::mem::replace(&mut self.parts, fresh), sign));
            }
            Marker::ThoughtEnds | Marker::ReplyBegins => {
                let before = self.before_thought.take().filter(|_| marker == Marker::ThoughtEnds);
                let start = before.as_ref().map_or(0, |(_, sign)| sign.place.bytes.start);
                self.parts = before.map_or_else(|| self.fresh_parts(), |(parts, _)| parts);
                if self.parts.has_moves() {
                    self.parts.current().add_other(None, sign);
                }
                self.unread.retain(|line| line.place.bytes.start < start);
                self.asides.retain(|(bytes, _)| bytes.start < start);
                aside = (start..bytes.end, Aside::Thought);
            }
            _ => self.parts.mark(marker, sign),
        }
        if self.asides.len() < MOST_KEPT {
            self.asides.push(aside);
        }
    }

    fn fresh_parts(&self) -> Parts<'a> {
        Parts::new(self.setting, self.grammar, self.mode)
    }

    pub(super) fn make_room(&mut self, follow: impl FnMut(&List)) {
        self.parts.make_room(follow);
    }

    /// In a thought that never ends, only tags at the very end of the text are an answer.
    pub(super) fn choose(&mut self) -> (Result<Chosen, Box<Refusal>>, Standing) {
        let fresh = self.fresh_parts();
        let parts = std::mem::replace(&mut self.parts, fresh);
        let tags_end = Some((Marker::Closes(Enclosure::Tags), self.ending.offset));
        let thought = self.before_thought.take().filter(|_| self.last_marker != tags_end);
        let Some((before, sign)) = thought else { return parts.choose(self.ending) };
        let start = sign.place.bytes.start;
        self.asides.retain(|(bytes, _)| bytes.start < start);
        self.asides.push((start..self.ending.offset, Aside::Thought));
        match before.choose(self.ending) {
            (chosen, standing) if standing.is_enclosed && !standing.is_open => (chosen, standing),
            _ => {
                let standing = Standing { longest: 0, is_enclosed: true, is_open: true };
                (Err(Problem::CutOff("this thought ended").at(sign)), standing)
            }
        }
    }
}
