//! Remembers short lines that were one move each. A long list has only a few different lines,
//! so nearly all of it is read by looking up one machine word.

use super::{Listener, Place, Written};

const SLOTS: usize = 256;

#[derive(Default)]
pub(super) struct Memo {
    /// Empty until the first line is stored. A key is a line's bytes with its newline.
    slots: Vec<Option<(u64, Written)>>,
}

impl Memo {
    /// Plays the known lines at the front of `text`, the first of which has this number.
    /// Returns their length in bytes and in lines.
    pub(super) fn play(
        &self,
        text: &[u8],
        first: u64,
        listener: &mut impl Listener,
    ) -> (usize, u64) {
        let mut routine = [None; SLOTS];
        let (mut used, mut line) = (0, first);
        while let Some((key, length)) = first_line(&text[used..])
            && let Some(Some((known, written))) = self.slots.get(slot(key))
            && *known == key
        {
            if !routine[slot(key)].is_some_and(|attempt| listener.play_routine(attempt)) {
                listener.play(*written, Place { line, text: &text[used..used + length] });
                routine[slot(key)] = listener.as_routine(*written);
            }
            (used, line) = (used + length, line + 1);
        }
        (used, line - first)
    }

    /// Notes that the line at the front of `text`, `length` bytes with its ending, is this move.
    pub(super) fn put(&mut self, text: &[u8], length: usize, written: Written) {
        if let Some((key, _)) = first_line(text).filter(|&(_, found)| found == length) {
            self.slots.resize(SLOTS, None);
            self.slots[slot(key)] = Some((key, written));
        }
    }
}

#[inline]
fn first_line(text: &[u8]) -> Option<(u64, usize)> {
    const ONES: u64 = u64::MAX / 255;
    let word = u64::from_le_bytes(*text.first_chunk()?);
    // The lowest bit set in `newlines` is the top bit of the first newline.
    let differences = word ^ (ONES * u64::from(b'\n'));
    let newlines = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
    let line = newlines ^ newlines.checked_sub(1)?;
    Some((word & line, newlines.trailing_zeros() as usize / 8 + 1))
}

#[inline]
fn slot(key: u64) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SLOTS.ilog2())) as usize
}
