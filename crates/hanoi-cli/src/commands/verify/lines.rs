//! Cuts a batch into lines, in bounded memory.

use std::io::{self, BufRead, Read};

const LONGEST_LINE: u64 = 64 << 20;
const LONGEST_SKIP: u64 = 3 * LONGEST_LINE;

pub(super) enum InputLine<'a> {
    Whole(&'a str),
    TooLong,
}

#[derive(Default)]
pub(super) struct Lines {
    /// The text up to a LF. Where lines end in CR alone, that is several of them.
    text: Vec<u8>,
    taken: usize,
}

impl Lines {
    /// `input` is UTF-8.
    pub(super) fn next(&mut self, input: &mut impl BufRead) -> io::Result<Option<InputLine<'_>>> {
        if matches!(self.text[self.taken..], [] | [b'\n']) {
            self.text.clear();
            self.taken = 0;
            let length = input.take(LONGEST_LINE + 1).read_until(b'\n', &mut self.text)?;
            if length == 0 {
                return Ok(None);
            }
            if length as u64 > LONGEST_LINE && !self.text.ends_with(b"\n") {
                self.text.clear();
                // Past a few times the limit, it is no record that will ever end.
                return match input.take(LONGEST_SKIP).skip_until(b'\n')? as u64 {
                    ..LONGEST_SKIP => Ok(Some(InputLine::TooLong)),
                    _ => Err(io::Error::other("it does not end; a record has at most 64 MiB")),
                };
            }
        }
        let line = self.text[self.taken..]
            .split_inclusive(|&byte| byte == b'\r')
            .next()
            .unwrap_or_default();
        self.taken += line.len();
        str::from_utf8(line).map(|line| Some(InputLine::Whole(line))).map_err(io::Error::other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_ends_at_lf_cr_or_both_however_they_arrive() {
        for capacity in 1..12 {
            let mut input = io::BufReader::with_capacity(capacity, &b"a\r\n\nbc\rd\r\r\ne"[..]);
            let mut lines = Lines::default();
            let mut found = Vec::new();
            while let Some(InputLine::Whole(line)) = lines.next(&mut input).unwrap() {
                found.push(line.trim_end().to_owned());
            }
            assert_eq!(found, ["a", "", "bc", "d", "", "e"]);
        }
    }
}
