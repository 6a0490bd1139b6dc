//! Remembers what a line was read as, since a long list repeats a few lines over and over.

use hashbrown::HashMap;

use super::item::{Form, Found, Item};

const MOST_LINES: usize = 4096;
const LONGEST_LINE: usize = 256;
/// A number of this many digits is no disk, so lines that differ only in it are kept as one.
const STEP_DIGITS: usize = 4;

#[derive(Default)]
pub(super) struct Cache {
    lines: HashMap<Box<[u8]>, Box<[Found]>>,
    key: Vec<u8>,
}

impl Cache {
    /// Adds the items of a line, if it has been seen.
    pub(super) fn recall(&mut self, line: &[u8], found: &mut Vec<Found>) -> bool {
        let (key, step) = without_step(line, &mut self.key);
        let Some(items) = self.lines.get(key) else { return false };
        found.extend_from_slice(items);
        if let (Some(step), Some(Found { item: Item::Move(said), .. })) = (step, found.first_mut())
        {
            said.number = said.number.map(|number| number.with_value(step));
        }
        true
    }

    pub(super) fn keep(&mut self, line: &[u8], found: &[Found]) {
        if self.lines.len() == MOST_LINES {
            self.clear();
        }
        let (key, step) = without_step(line, &mut self.key);
        let own = found.first().and_then(|first| Some(first.said()?.number?.value()));
        if line.len() <= LONGEST_LINE && (step.is_none() || step == own) {
            self.lines.insert(key.into(), found.into());
        }
    }

    pub(super) fn clear(&mut self) {
        self.lines.clear();
    }
}

/// Where the moves of a long line end, so that each can be looked up as a line.
#[derive(Clone, Copy)]
pub(super) struct Rhythm {
    /// A move's closing bracket, or else the byte after it.
    ending: u8,
    /// How often that byte also stands within a move.
    inner: usize,
    pub(super) form: Form,
}

impl Rhythm {
    /// That of the move which takes the first `length` bytes of a text, with the gap before it.
    pub(super) fn of(text: &[u8], length: usize, form: Form) -> Option<Self> {
        let end = if is_closer(text[length - 1]) { length - 1 } else { length };
        let ending = *text.get(end)?;
        let inner = text.get(1..end)?.iter().filter(|&&byte| byte == ending).count();
        Some(Self { ending, inner, form })
    }

    pub(super) fn next_length(self, text: &[u8]) -> Option<usize> {
        let line = text.iter().take(LONGEST_LINE).take_while(|byte| !b"\r\n".contains(byte));
        let (at, _) =
            line.enumerate().skip(1).filter(|(_, byte)| **byte == self.ending).nth(self.inner)?;
        Some(if is_closer(self.ending) { at + 1 } else { at })
    }
}

fn is_closer(byte: u8) -> bool {
    matches!(byte, b']' | b')')
}

/// The line with nines for its first number, if that is long, and that number.
fn without_step<'a>(line: &'a [u8], key: &'a mut Vec<u8>) -> (&'a [u8], Option<u64>) {
    let start = line.iter().position(u8::is_ascii_digit).unwrap_or(line.len());
    let digits = line[start..].iter().take_while(|byte| byte.is_ascii_digit());
    let length = digits.clone().count();
    if !(STEP_DIGITS..=u64::MAX.ilog10() as usize).contains(&length) {
        return (line, None);
    }
    key.clear();
    key.extend_from_slice(line);
    key[start..start + length].fill(b'9');
    (key, Some(digits.fold(0, |number, digit| 10 * number + u64::from(digit - b'0'))))
}

#[cfg(test)]
mod tests {
    use super::super::{Grammar, LineReader, Mode, Setting};

    #[test]
    fn a_line_reads_the_same_from_the_cache_as_afresh() {
        let setting = Setting { pegs: 3, disks: 3, names: None };
        let reader = || LineReader::new(setting, Grammar::Listed, Mode::Free);
        let read = |reader: &mut LineReader<'_>, line: &str| {
            let mut found = Vec::new();
            reader.read(line.as_bytes(), &mut found);
            format!("{found:?}")
        };
        let mut used = reader();
        for form in [
            "N. A->C",
            "N: A C",
            "Move disk N from A to C",
            "N",
            "N. AB 9999. AC",
            "A->N",
            "Step N:",
        ] {
            for number in [1, 2, 999, 1000, 1001, 9999, 1000, 123_456, u64::MAX] {
                let line = form.replace('N', &number.to_string());
                assert_eq!(read(&mut used, &line), read(&mut reader(), &line), "{line}");
            }
        }
    }
}
