//! A line may hold millions of moves, so a long one is read a piece at a time.

use super::item::{Kind, Span};
use super::parser::{Front, Parser};
use crate::read::written::Form;

pub(super) const LONGEST_PIECE: usize = 2048;
/// What begins this near the end of a piece is left for the next.
const OVERLAP: usize = 512;
const LONGEST_MOVE: usize = 256;

/// What ends each move of a long line.
#[derive(Clone, Copy)]
pub(super) struct Separator {
    /// A move's closing bracket, or else the byte after it.
    byte: u8,
    /// How often that byte also stands within a move.
    within: usize,
    form: Form,
}

impl Separator {
    /// The separator after the move which takes the first `length` bytes of a text, with the gap before it.
    fn of(text: &[u8], length: usize, form: Form) -> Option<Self> {
        let end = if is_closer(text[length - 1]) { length - 1 } else { length };
        let byte = *text.get(end)?;
        let within = text.get(1..end)?.iter().filter(|&&own| own == byte).count();
        byte.is_ascii().then_some(Self { byte, within, form })
    }

    /// The length of the next move, with the gap before it.
    fn next_length(self, text: &[u8]) -> Option<usize> {
        let line = text.iter().take(LONGEST_MOVE).take_while(|byte| !b"\r\n".contains(byte));
        let (at, _) =
            line.enumerate().skip(1).filter(|(_, own)| **own == self.byte).nth(self.within)?;
        Some(if is_closer(self.byte) { at + 1 } else { at })
    }
}

fn is_closer(byte: u8) -> bool {
    matches!(byte, b']' | b')')
}

impl Parser<'_> {
    /// Reads the items that begin in the first piece of a text.
    pub(super) fn piece_of_long_line(&mut self, text: &str) -> Front {
        let head = &text[..text.floor_char_boundary(LONGEST_PIECE)];
        let limit = head.floor_char_boundary(LONGEST_PIECE - OVERLAP);
        let mut spans = self.parse(head, true);
        spans.retain(|span| span.bytes.start < limit);
        if let [.., before, Span { kind: Kind::Move(written), bytes }] = &spans[..] {
            let start = before.bytes.end.min(bytes.start);
            self.separator =
                Separator::of(&head.as_bytes()[start..], bytes.end - start, written.form);
        }
        if let Some(Span { kind: Kind::Unread(_) | Kind::Dots, bytes }) = spans.last_mut() {
            bytes.end = bytes.end.min(limit);
        }
        let length = spans.last().map_or(limit, |last| last.bytes.end);
        Front { spans: spans.into(), length }
    }

    /// Reads the next move of a long line as a line of its own, so that the cache serves it.
    #[inline]
    pub(super) fn next_of_long_line(&mut self, text: &str) -> Option<Front> {
        let separator = self.separator.take()?;
        let length = separator.next_length(text.as_bytes())?;
        let spans = self.line(&text[..length]);
        if let [Span { kind: Kind::Move(written), .. }] = &spans[..]
            && written.form == separator.form
        {
            self.separator = Some(separator);
            return Some(Front { spans, length });
        }
        None
    }
}
