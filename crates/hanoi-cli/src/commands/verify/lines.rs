//! Cuts a batch into lines, in bounded memory.

use std::io::{self, BufRead};

const LONGEST_LINE: usize = 64 << 20;

pub(super) enum Line<'a> {
    Whole(&'a [u8]),
    TooLong,
}

#[derive(Default)]
pub(super) struct Lines {
    line: Vec<u8>,
    follows_return: bool,
}

impl Lines {
    /// Takes the LF of a CRLF if it has arrived, and else leaves it for the next line to drop.
    pub(super) fn next(&mut self, input: &mut impl BufRead) -> io::Result<Option<Line<'_>>> {
        self.line.clear();
        if std::mem::take(&mut self.follows_return) && input.fill_buf()?.starts_with(b"\n") {
            input.consume(1);
        }
        let mut length = 0;
        loop {
            let chunk = input.fill_buf()?;
            if chunk.is_empty() && length == 0 {
                return Ok(None);
            }
            let end = memchr::memchr2(b'\n', b'\r', chunk).unwrap_or(chunk.len());
            let ending = match chunk[end..] {
                [b'\r', b'\n', ..] => 2,
                ref rest => rest.len().min(1),
            };
            self.follows_return = chunk[end..] == *b"\r";
            length += end;
            if length <= LONGEST_LINE {
                self.line.extend_from_slice(&chunk[..end]);
            }
            let has_ended = ending > 0 || chunk.is_empty();
            input.consume(end + ending);
            match length {
                ..=LONGEST_LINE if has_ended => return Ok(Some(Line::Whole(&self.line))),
                _ if has_ended => return Ok(Some(Line::TooLong)),
                // Past a few times the limit, it is no record that will ever end.
                _ if length > 4 * LONGEST_LINE => {
                    return Err(io::Error::other("it does not end; a record has at most 64 MiB"));
                }
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_ends_at_lf_cr_or_both_however_they_arrive() {
        for capacity in 1..12 {
            let mut input = io::BufReader::with_capacity(capacity, &b"a\r\n\nbc\rd\r\r\ne"[..]);
            let (mut lines, mut found) = (Lines::default(), Vec::new());
            while let Some(Line::Whole(line)) = lines.next(&mut input).unwrap() {
                found.push(String::from_utf8(line.to_vec()).unwrap());
            }
            assert_eq!(found, ["a", "", "bc", "d", "", "e"]);
        }
    }
}
