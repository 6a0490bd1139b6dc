//! Stage 1, Open: from what was handed in to the text that holds the answer.

mod json;
mod source;
mod typed;

use std::borrow::Cow;
use std::io::{self, Cursor, Read};
use std::ops::Range;

use json::Content;
pub use json::NoReply;
pub use source::Source;
pub use typed::{PICTURE, text_of_html, text_of_word_xml};

use super::line::{Certainty, CountWording};
use super::list::Count;
use super::locate::Location;
use super::quote::Quote;
use super::refusal::Problem;

/// A text of up to this many bytes is read whole. A longer one has to be one plain list.
pub const LARGEST_TEXT: usize = 4 << 20;
/// The most that is held at once, to be parsed as JSON or searched for tags or a pattern.
const LARGEST_HELD: usize = 64 << 20;
/// So much of a long text shows how it is written.
const BEGINNING: usize = 256 << 10;

/// Why a file holds no text to read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum NotOpened {
    #[error("This is {0}. Save it as plain text (.txt) or as .docx, and check that file.")]
    Document(&'static str),
    #[error("This is binary data, not text.")]
    Binary,
    #[error("This is past the limit: 64 MiB of JSON, or of text to search for tags or a pattern.")]
    TooLarge,
    #[error("The markup of this page or Word file is broken: {}.", hanoi_engine::text::quoted(.0))]
    BadMarkup(String),
}

/// A text that is ready to be read.
pub enum Opened<'a> {
    /// All of it.
    Whole(Text),
    /// The beginning of a long one, and the bytes that follow that.
    Long(Text, Box<dyn Read + 'a>),
}

/// A text, and the passage of it in which the answer is looked for.
#[derive(Debug)]
pub struct Text {
    all: String,
    passage: Range<usize>,
    /// The number of the line on which `all` begins.
    first_line: u64,
    origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Origin {
    Reply,
    /// The list of a JSON object, with the count that the object states.
    JsonList(Option<u64>),
}

impl Text {
    fn new(all: String) -> Self {
        Self { passage: 0..all.len(), all, first_line: 1, origin: Origin::Reply }
    }

    /// All of it. Of chat messages, that is the reply.
    pub fn as_str(&self) -> &str {
        &self.all
    }

    pub(super) fn passage(&self) -> Quote<'_> {
        Quote { line: self.first_line, ..Quote::whole(&self.all) }.part(self.passage.clone())
    }

    pub(super) fn is_json_list(&self) -> bool {
        self.origin != Origin::Reply
    }

    pub(super) fn stated_count(&self) -> Option<Count<'static>> {
        let Origin::JsonList(Some(moves)) = self.origin else { return None };
        Some(Count {
            moves,
            wording: CountWording::Total,
            quote: Quote::whole(""),
            certainty: Certainty::Sure,
        })
    }
}

/// Replaces chat messages by the reply, and narrows the text to a JSON object's list, to its tags or to
/// its match. Only a failure of the source is an error.
pub fn open<'a>(
    mut source: Source<'a>,
    location: &Location,
) -> io::Result<Result<Opened<'a>, Problem>> {
    if let Some(format) = document_format(source.beginning()) {
        return Ok(Err(NotOpened::Document(format).into()));
    }
    let is_json = json::is_container(source.beginning());
    let must_be_held = is_json || location.is_searched_for();
    let text = match source.whole(if must_be_held { LARGEST_HELD } else { LARGEST_TEXT })? {
        Some(bytes) => narrowed(decoded(bytes).into(), is_json, location),
        None if must_be_held => Err(NotOpened::TooLarge.into()),
        None => return long(source.into_reader(), 1, Origin::Reply).map(Ok),
    };
    match text {
        Ok(text) if text.passage.len() > LARGEST_TEXT => {
            let passage = text.passage();
            long(Box::new(Cursor::new(passage.text.to_owned())), passage.line, text.origin).map(Ok)
        }
        text => Ok(text.map(Opened::Whole)),
    }
}

fn narrowed(all: String, is_json: bool, location: &Location) -> Result<Text, Problem> {
    let mut text = Text::new(all);
    if is_json {
        match json::content(text.all.as_bytes())? {
            Content::Reply(reply) => {
                text = Text::new(anstream::adapter::strip_str(&reply).to_string())
            }
            Content::List(bytes, count) => {
                text.passage = bytes;
                text.origin = Origin::JsonList(count);
            }
        }
    }
    if !is_json && !location.is_searched_for() && typed::is_html(&text.all) {
        text = Text::new(text_of_html(&text.all)?);
    }
    if let Some(passage) = location.search(&mut text.all)? {
        text.passage = passage;
    }
    if text.all[text.passage.clone()].contains('\0') {
        return Err(NotOpened::Binary.into());
    }
    Ok(text)
}

fn long<'a>(
    mut source: Box<dyn Read + 'a>,
    first_line: u64,
    origin: Origin,
) -> io::Result<Opened<'a>> {
    let mut beginning = String::new();
    read_more(&mut source, BEGINNING, &mut beginning)?;
    Ok(Opened::Long(Text { first_line, origin, ..Text::new(beginning) }, source))
}

/// Adds about so many bytes to a text, without cutting a character. Returns whether there may be more.
pub(super) fn read_more(
    source: &mut dyn Read,
    length: usize,
    text: &mut String,
) -> io::Result<bool> {
    let mut bytes = Vec::with_capacity(length + 4);
    let mut has_more = source.take(length as u64).read_to_end(&mut bytes)? == length;
    // A character has up to three more bytes.
    for _ in 0..3 {
        let last = bytes[bytes.len().saturating_sub(4)..].utf8_chunks().last();
        if has_more && last.is_some_and(|last| !last.invalid().is_empty()) {
            has_more = source.take(1).read_to_end(&mut bytes)? == 1;
        }
    }
    *text += &decoded(&bytes);
    Ok(has_more)
}

/// The strict check comes first, because it is several times as fast.
fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from)
}

/// What a word processor wrote, by signs that survive being decoded as UTF-8.
fn document_format(head: &[u8]) -> Option<&'static str> {
    let has = |sign: &[u8]| memchr::memmem::find(head, sign).is_some();
    match head.trim_ascii_start() {
        [b'{', b'\\', b'r', b't', b'f', ..] => Some("a rich text file (RTF)"),
        [b'%', b'P', b'D', b'F', b'-', ..] => Some("a PDF file"),
        [b'P', b'K', 3, 4, ..] if has(b"word/") => Some("a Word file without its usual name"),
        [b'P', b'K', 3, 4, ..] => Some("a zipped file, such as one of Word, Excel or LibreOffice"),
        [0x80..=0xff, ..] if has(b"\x11\xe0\xa1\xb1\x1a") => {
            Some("a file of an older Word or Excel")
        }
        _ => None,
    }
}
