//! The fast path. A long list says the same few things over and over, so the text from the end
//! of one move to the end of the next is remembered, and is looked up instead of read.

use std::ops::Range;

use hashbrown::HashMap;

use super::notations::Surroundings;
use super::source::{Window, count_line_ends, line_end};
use super::{Document, Extent, Finding, Found, Place, PlacedMove, Style, Tone, Written};

const MOST_STRIDES: usize = 2048;
const MOST_LENGTHS: usize = 12;
const LONGEST_STRIDE: usize = 512;
/// How many moves are taken before the reader looks at how full the document is.
const BATCH: usize = 4096;
/// A number of this many digits is no disk and no peg, so it can be left out of the look-up.
const STEP_DIGITS: Range<usize> = 4..10;

/// The text of one move, with whatever separates it from the one before.
struct Stride {
    written: Written,
    /// Where the move itself stands in a text of this `length`, whose step number may have grown.
    span: Range<usize>,
    length: usize,
    /// The line ends before the move, and in the whole text.
    lines_before: u64,
    line_ends: u64,
}

/// A known stride at the front of some text.
#[derive(Clone, Copy)]
struct Sighting {
    index: usize,
    length: usize,
    step: Option<u32>,
}

#[derive(Default)]
pub(super) struct Repeats {
    /// What all the strides share. They are forgotten when it changes.
    shared: Option<(Surroundings, Style)>,
    /// What stands before the step number, if the strides have one.
    before_step: Option<Vec<u8>>,
    strides: Vec<Stride>,
    lengths: Vec<usize>,
    short: HashMap<u64, usize>,
    long: HashMap<Vec<u8>, usize>,
    /// Whether the reader stands just past a move like those remembered.
    is_in_step: bool,
}

impl Repeats {
    /// Remembers the moves among what was `found` in the first `used` bytes of `text`.
    pub(super) fn learn(
        &mut self,
        text: &[u8],
        used: usize,
        found: &[Found],
        surroundings: Option<Surroundings>,
    ) {
        let mut last_end = self.is_in_step.then_some(0);
        for (index, Found { finding, span, .. }) in found.iter().enumerate() {
            let (Finding::Move(said), Some(surroundings)) = (finding, surroundings) else {
                last_end = None;
                continue;
            };
            let ends_line = index + 1 == found.len() && line_end(&text[used..]) > 0;
            let end = if ends_line { used } else { span.end };
            let shared = Some((surroundings, said.style()));
            if self.shared != shared {
                *self = Self { shared, ..Self::default() };
            } else if let Some(start) = last_end
                && end - start <= LONGEST_STRIDE
            {
                let stride = Stride {
                    written: said.written,
                    span: span.start - start..span.end - start,
                    length: end - start,
                    lines_before: count_line_ends(&text[start..span.start]),
                    line_ends: count_line_ends(&text[start..end]),
                };
                self.remember(&text[start..end], said.step, stride);
            }
            last_end = (said.tone != Tone::Loose).then_some(end);
        }
        self.is_in_step = last_end == Some(used);
    }

    fn remember(&mut self, text: &[u8], step: Option<u32>, stride: Stride) {
        let key = match step {
            Some(step) => self.after_step(text, step),
            None => Some(text),
        };
        let Some(key) = key else { return };
        let is_new_length = !self.lengths.contains(&key.len());
        if self.strides.len() == MOST_STRIDES || is_new_length && self.lengths.len() == MOST_LENGTHS
        {
            return;
        }
        let next = self.strides.len();
        let index = match short_key(key, key.len()) {
            Some(short) => *self.short.entry(short).or_insert(next),
            None => *self.long.entry_ref(key).or_insert(next),
        };
        if index == next {
            self.strides.push(stride);
        }
        if is_new_length {
            self.lengths.push(key.len());
            self.lengths.sort_by_cached_key(|length| usize::MAX - length);
        }
    }

    /// What follows the step number, if that is long and stands where the other strides have it.
    fn after_step<'t>(&mut self, text: &'t [u8], step: u32) -> Option<&'t [u8]> {
        if self.strides.is_empty() {
            let at = text.iter().position(u8::is_ascii_digit)?;
            self.before_step = Some(text[..at].to_vec());
        }
        let (found, length) = step_at(text, self.before_step.as_ref()?)?;
        (found == step).then(|| &text[length..])
    }

    #[inline(always)]
    fn find(&self, text: &[u8]) -> Option<Sighting> {
        let (step, skipped) = match &self.before_step {
            Some(before) => step_at(text, before).map(|(step, length)| (Some(step), length))?,
            None => (None, 0),
        };
        let text = &text[skipped..];
        for &length in self.lengths.iter().filter(|&&length| length <= text.len()) {
            let index = match short_key(text, length) {
                Some(key) => self.short.get(&key),
                None => self.long.get(&text[..length]),
            };
            if let Some(&index) = index {
                return Some(Sighting { index, length: skipped + length, step });
            }
        }
        None
    }

    /// Adds the known strides at the front of the window to the document. The last is left to be
    /// read, since what follows it may change its meaning.
    pub(super) fn read(&self, window: Window<'_>, document: &mut Document) -> Extent {
        let mut used = Extent::default();
        let (Some((_, style)), true) = (self.shared, self.is_in_step) else { return used };
        let Some(mut sighting) = self.find(window.text) else { return used };
        let mut spellings = Vec::new();
        let step_start = self.before_step.as_ref().map_or(usize::MAX, Vec::len);
        for _ in 0..BATCH {
            let Some(next) = self.find(&window.text[used.bytes + sighting.length..]) else { break };
            let stride = &self.strides[sighting.index];
            spellings.resize(self.strides.len(), None);
            let spelling =
                *spellings[sighting.index].get_or_insert_with(|| document.spelling(stride.written));
            let offset = document.text.len() + used.bytes;
            let shifted = |at: usize| match at > step_start {
                true => offset + at + sighting.length - stride.length,
                false => offset + at,
            };
            let place = Place {
                line: window.line + used.line_ends + stride.lines_before,
                start: shifted(stride.span.start),
                end: shifted(stride.span.end),
            };
            document.add_move(PlacedMove { spelling, place }, style, sighting.step);
            used.bytes += sighting.length;
            used.line_ends += stride.line_ends;
            sighting = next;
        }
        used
    }
}

/// The long number that follows `before` at the front of `text`, and the index past it.
#[inline]
fn step_at(text: &[u8], before: &[u8]) -> Option<(u32, usize)> {
    let rest = text.strip_prefix(before)?;
    let digits = rest.iter().take(STEP_DIGITS.end).take_while(|byte| byte.is_ascii_digit()).count();
    if !STEP_DIGITS.contains(&digits) {
        return None;
    }
    let step = rest[..digits].iter().fold(0, |step, digit| step * 10 + u32::from(digit - b'0'));
    Some((step, before.len() + digits))
}

/// The first `length` bytes as one word, if they fit. No stride has a NUL to blur its length.
#[inline]
fn short_key(text: &[u8], length: usize) -> Option<u64> {
    if !(1..=8).contains(&length) {
        return None;
    }
    Some(match text.first_chunk() {
        Some(word) => u64::from_le_bytes(*word) & (u64::MAX >> (64 - 8 * length)),
        None => text[..length].iter().rev().fold(0, |key, &byte| key << 8 | u64::from(byte)),
    })
}
