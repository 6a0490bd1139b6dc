//! The fast path. A long list says the same few things over and over, so the text from the end
//! of one move to the end of the next is remembered, and is looked up instead of read.

use hashbrown::HashMap;

use super::notations::Setting;
use super::select::{Candidate, Run, Selector};
use super::source::{Window, count_line_ends, line_end};
use super::{Extent, Finding, Found, Place, Said, Tone};

const BATCH: usize = 1024;
const MOST_STRIDES: usize = 2048;
const MOST_LENGTHS: usize = 12;
const LONGEST_STRIDE: usize = 512;
/// A number of this many digits is no disk and no peg, so it can be left out of the look-up.
const STEP_DIGITS: usize = 4;

/// The text of one move, with whatever separates it from the one before.
struct Stride {
    said: Said,
    /// The move's own text, and how many line ends come before it.
    quote: Vec<u8>,
    lines_before: u64,
    line_ends: u64,
}

#[derive(Default)]
pub(super) struct Repeats {
    /// What all the strides share. They are forgotten when it changes.
    setting: Option<(Setting, Said)>,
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
        setting: Option<Setting>,
    ) {
        let mut start = self.is_in_step.then_some(0);
        for (index, Found { finding, span, .. }) in found.iter().enumerate() {
            let (Finding::Move(said), Some(setting)) = (finding, setting) else {
                start = None;
                continue;
            };
            let is_last = index + 1 == found.len();
            let ends_line = is_last && line_end(&text[used..]) > 0;
            let end = if ends_line { used } else { span.end };
            let is_alike =
                |(known, like): (Setting, Said)| known == setting && like.is_dressed_like(said);
            if !self.setting.is_some_and(is_alike) {
                *self = Self { setting: Some((setting, *said)), ..Self::default() };
            } else if let Some(start) = start.filter(|start| end - start <= LONGEST_STRIDE) {
                let quote = text[span.clone()].to_vec();
                let lines_before = count_line_ends(&text[start..span.start]);
                let line_ends = count_line_ends(&text[start..end]);
                self.remember(
                    &text[start..end],
                    Stride { said: *said, quote, lines_before, line_ends },
                );
            }
            start = (said.tone != Tone::Loose).then_some(end);
        }
        self.is_in_step = start == Some(used);
    }

    fn remember(&mut self, mut text: &[u8], stride: Stride) {
        if let Some(step) = stride.said.step {
            let step = step.to_string();
            let at = text.iter().position(u8::is_ascii_digit).unwrap_or(0);
            let before = self.before_step.get_or_insert_with(|| text[..at].to_vec());
            match text.strip_prefix(&before[..]).and_then(|rest| rest.strip_prefix(step.as_bytes()))
            {
                Some(rest) if step.len() >= STEP_DIGITS && digits(rest) == 0 => text = rest,
                _ => {
                    return self.before_step =
                        self.before_step.take().filter(|_| !self.strides.is_empty());
                }
            }
        }
        let is_new_length = !self.lengths.contains(&text.len());
        if self.strides.len() == MOST_STRIDES || is_new_length && self.lengths.len() == MOST_LENGTHS
        {
            return;
        }
        let next = self.strides.len();
        let index = match short_key(text, text.len()) {
            Some(key) => *self.short.entry(key).or_insert(next),
            None => *self.long.entry_ref(text).or_insert(next),
        };
        if index == next {
            self.strides.push(stride);
            self.lengths.extend(is_new_length.then_some(text.len()));
            self.lengths.sort_by(|a, b| b.cmp(a));
        }
    }

    /// The stride at the front of `text`, and its length.
    #[inline(always)]
    fn find(&self, text: &[u8]) -> Option<(usize, usize)> {
        let mut skipped = 0;
        if let Some(before) = &self.before_step {
            let digits = digits(text.strip_prefix(&before[..])?);
            skipped = Some(before.len() + digits).filter(|_| digits >= STEP_DIGITS)?;
        }
        let text = &text[skipped..];
        for &length in self.lengths.iter().filter(|&&length| length <= text.len()) {
            let index = match short_key(text, length) {
                Some(key) => self.short.get(&key),
                None => self.long.get(&text[..length]),
            };
            if let Some(&index) = index {
                return Some((index, skipped + length));
            }
        }
        None
    }

    /// Plays the known strides at the front of the window. The last is left to be read, since
    /// what follows it may change its meaning.
    pub(super) fn play<C: Candidate>(
        &self,
        window: Window<'_>,
        selector: &mut Selector<C>,
    ) -> Extent {
        let mut used = Extent::default();
        let front = |used: Extent| {
            let (index, length) =
                self.find(&window.text[used.bytes..]).filter(|_| self.is_in_step)?;
            self.find(&window.text[used.bytes + length..]).map(|_| (index, length))
        };
        let Some(mut steady) =
            front(used).and_then(|(index, _)| selector.steady(&self.strides[index].said))
        else {
            return used;
        };
        let (mut routines, mut batch) = (vec![None; self.strides.len()], Vec::new());
        while let Some((index, length)) = front(used) {
            let Stride { said, quote, lines_before, line_ends } = &self.strides[index];
            let rest = Window {
                text: &window.text[used.bytes..],
                line: window.line + used.line_ends,
                ..window
            };
            routines[index] = steady.routine(&said.written);
            let mut run = self.gather(rest, &routines, BATCH, &mut batch);
            let played = steady.play_routines(&batch);
            if played < batch.len() {
                run = self.gather(rest, &routines, played, &mut batch);
            }
            if played > 0 {
                steady.has_played(&run);
            } else if self.before_step.is_none() {
                steady.play(&said.written, Place { line: rest.line + lines_before, text: quote });
                run.extent = Extent { bytes: length, line_ends: *line_ends };
            } else {
                // A message may quote this move, and the remembered text has another number.
                break;
            }
            used.bytes += run.extent.bytes;
            used.line_ends += run.extent.line_ends;
        }
        used
    }

    /// Fills `batch` with at most `most` moves, for as long as their meaning is known.
    fn gather<R: Copy>(
        &self,
        window: Window<'_>,
        routines: &[Option<R>],
        most: usize,
        batch: &mut Vec<R>,
    ) -> Run {
        batch.clear();
        let mut run = Run::default();
        let Some((mut index, mut length)) = self.find(window.text) else { return run };
        run.first_line = window.line + self.strides[index].lines_before;
        run.last_line = run.first_line;
        while batch.len() < most
            && let Some(routine) = routines[index]
            && let Some(next) = self.find(&window.text[run.extent.bytes + length..])
        {
            batch.push(routine);
            let line = window.line + run.extent.line_ends + self.strides[index].lines_before;
            run.further_lines += u64::from(std::mem::replace(&mut run.last_line, line) != line);
            run.extent.bytes += length;
            run.extent.line_ends += self.strides[index].line_ends;
            (index, length) = next;
        }
        run
    }
}

fn digits(text: &[u8]) -> usize {
    text.iter().take(20).take_while(|byte| byte.is_ascii_digit()).count()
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
