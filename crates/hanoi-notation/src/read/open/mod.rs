//! Stage 1, Open: from what was handed in to the text that holds the answer.

mod json;
mod text;

use std::io::{self, Cursor};

use json::Content;
pub use text::Text;
pub(super) use text::{MOST_HELD, line_end, line_ends};

use super::refusal::Problem;

/// What is left to read of a text.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Opened {
    Reply,
    /// The list of a JSON object, with the count that the object states.
    List(Option<u64>),
}

/// Replaces chat messages by the reply, and narrows a JSON object to its list.
pub(super) fn open(text: &mut Text<'_>) -> io::Result<Result<Opened, Problem>> {
    if let Some(format) = document_format(text.window()) {
        return Ok(Err(Problem::Document(format)));
    }
    if !json::is_container(text.window()) {
        return Ok(Ok(Opened::Reply));
    }
    let Some(whole) = text.hold(MOST_HELD)? else {
        return Ok(Err(Problem::TooLarge("a JSON object has at most 64 MiB")));
    };
    Ok(match json::content(whole) {
        Ok(Content::Reply(reply)) => {
            *text = Text::new(Cursor::new(reply))?;
            text.hold(MOST_HELD)?;
            Ok(Opened::Reply)
        }
        Ok(Content::List(bytes, count)) => {
            text.narrow(bytes);
            Ok(Opened::List(count))
        }
        Err(problem) => Err(problem),
    })
}

/// What a word processor wrote, by signs that survive being decoded as UTF-8.
fn document_format(head: &[u8]) -> Option<&'static str> {
    let has = |sign: &[u8]| memchr::memmem::find(head, sign).is_some();
    match head.trim_ascii_start() {
        [b'{', b'\\', b'r', b't', b'f', ..] => Some("a rich text file (RTF)"),
        [b'%', b'P', b'D', b'F', b'-', ..] => Some("a PDF file"),
        [b'P', b'K', 3, 4, ..] if has(b"word/") => Some("a Word file"),
        [b'P', b'K', 3, 4, ..] => Some("a zipped file, such as one of Word, Excel or LibreOffice"),
        [0x80..=0xff, ..] if has(b"\x11\xe0\xa1\xb1\x1a") => {
            Some("a file of an older Word or Excel")
        }
        _ => None,
    }
}
