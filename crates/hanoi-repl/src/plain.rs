//! The driver for pipes, files and terminals that cannot edit.

use std::io::{self, BufRead, Write};

use crate::dialogue::Dialogue;
use crate::{Driver, Input, LONGEST_LINE};

pub(crate) struct Plain<R> {
    pub(crate) input: R,
    pub(crate) echo: Echo,
}

/// How a line comes to stand after its prompt.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Echo {
    ByTerminal,
    /// A terminal would act on the escape sequences in piped input.
    Escaped,
    Exact,
}

impl<R: BufRead> Driver for Plain<R> {
    fn ask(&mut self, dialogue: &Dialogue<'_>) -> io::Result<Input> {
        let mut output = io::stdout().lock();
        output.write_all(dialogue.prompt().text().as_bytes())?;
        output.flush()?;
        let input = match self.echo {
            Echo::Exact => read_line(&mut self.input, &mut output)?,
            _ => read_line(&mut self.input, &mut io::sink())?,
        };
        if let (Echo::Escaped, Input::Line(line)) = (self.echo, &input) {
            output.write_all(hanoi_engine::text::escaped(line).as_bytes())?;
        }
        if self.echo != Echo::ByTerminal || matches!(input, Input::End) {
            output.write_all(b"\n")?;
        }
        Ok(input)
    }
}

/// Reads to a LF or CRLF. The line is echoed as it comes, so none of a long one is kept.
fn read_line(input: &mut impl BufRead, echo: &mut impl Write) -> io::Result<Input> {
    let mut line = Vec::new();
    let mut length = 0_usize;
    let mut take = |bytes: &[u8]| {
        length = length.saturating_add(bytes.len());
        if length <= LONGEST_LINE {
            line.extend_from_slice(bytes);
        }
        echo.write_all(bytes)
    };
    let mut is_empty = true;
    let mut held_return = false;
    loop {
        let chunk = input.fill_buf()?;
        let newline = chunk.iter().position(|&byte| byte == b'\n');
        if held_return && newline != Some(0) {
            take(b"\r")?;
        }
        if chunk.is_empty() {
            break;
        }
        let text = &chunk[..newline.unwrap_or(chunk.len())];
        is_empty = false;
        held_return = text.ends_with(b"\r");
        take(text.strip_suffix(b"\r").unwrap_or(text))?;
        let used = newline.map_or(chunk.len(), |newline| newline + 1);
        input.consume(used);
        if newline.is_some() {
            break;
        }
    }
    Ok(if is_empty {
        Input::End
    } else if length > LONGEST_LINE {
        Input::TooLong
    } else {
        String::from_utf8(line).map_or(Input::Garbled, Input::Line)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_do_not_depend_on_how_the_input_arrives() {
        for capacity in 1..12 {
            let mut input =
                io::BufReader::with_capacity(capacity, &b"a\r\n\r\nb\rc\r\r\n\nd\r"[..]);
            let mut lines = Vec::new();
            let mut echo = Vec::new();
            while let Input::Line(line) = read_line(&mut input, &mut echo).unwrap() {
                lines.push(line);
            }
            assert_eq!(lines, ["a", "", "b\rc\r", "", "d\r"]);
            assert_eq!(echo, lines.concat().as_bytes());
        }
    }
}
