//! Tells what was handed in, and gives the text that holds its moves.

use std::io::{self, Cursor, Read};

use anstream::adapter::StripBytes;
use hanoi_engine::Game;

use super::chat;
use super::fault::{Fault, FaultKind};

/// The most text that is held at once: a saved game, chat messages, or what a pattern searches.
pub(super) const MOST_HELD: u64 = 64 << 20;
/// A saved game names its format within this much, in whatever order a tool left its keys.
const HEAD: u64 = 64 << 10;

pub(super) enum Input<'a> {
    Text(Box<dyn Read + 'a>),
    /// It has not been loaded yet.
    SavedGame(Box<dyn Read + 'a>),
    Refused(Fault),
}

pub(super) fn open<'a>(mut source: impl Read + 'a) -> io::Result<Input<'a>> {
    let mut head = Vec::with_capacity(4 << 10);
    source.by_ref().take(HEAD).read_to_end(&mut head)?;
    if let Some(format) = document_format(&head) {
        let reason =
            format!("This is {format}. Save it as plain text (.txt), and check that file.");
        return Ok(Input::Refused(Fault::general(FaultKind::Binary, reason)));
    }
    let is_saved = head.trim_ascii_start().starts_with(b"{")
        && Game::looks_saved(&String::from_utf8_lossy(&head));
    let may_be_chat = chat::may_begin(&head);
    // A terminal that has ended its input once would wait for a second end.
    let rest = source.take(if head.len() as u64 == HEAD { u64::MAX } else { 0 });
    let whole = Cursor::new(head).chain(rest);
    if is_saved {
        return Ok(Input::SavedGame(Box::new(whole)));
    } else if !may_be_chat {
        return Ok(plain(whole));
    }
    let Some(text) = held(whole, MOST_HELD)? else {
        let reason = "Chat messages are longer than the limit, 64 MiB.";
        return Ok(Input::Refused(Fault::general(FaultKind::TooLarge, reason)));
    };
    Ok(match chat::reply(&text) {
        Ok(reply) => plain(Cursor::new(reply.map_or(text, String::into_bytes))),
        Err(fault) => Input::Refused(*fault),
    })
}

/// All of a text, unless it is past the limit.
pub(super) fn held(text: impl Read, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    text.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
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

fn plain<'a>(text: impl Read + 'a) -> Input<'a> {
    Input::Text(Box::new(Uncoloured { text, stripper: None }))
}

/// Text without a terminal's escape sequences.
struct Uncoloured<R> {
    text: R,
    /// `None` until the first escape, since most long lists have none.
    stripper: Option<StripBytes>,
}

impl<R: Read> Read for Uncoloured<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.text.read(buffer)?;
            let chunk = &buffer[..length];
            let is_plain = self.stripper.is_none() && memchr::memchr(0x1b, chunk).is_none();
            // The reader refuses binary data by its NUL, which would be stripped.
            if length == 0 || is_plain || chunk.contains(&0) {
                return Ok(length);
            }
            let stripped =
                Vec::from_iter(self.stripper.get_or_insert_default().strip_next(chunk)).concat();
            if !stripped.is_empty() {
                buffer[..stripped.len()].copy_from_slice(&stripped);
                return Ok(stripped.len());
            }
        }
    }
}
