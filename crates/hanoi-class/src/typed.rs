//! An answer's text, whether it was saved plainly, typed into the course's text box, or written in Word.

use std::io::{self, Cursor};

use hanoi_notation::read::{NotOpened, text_of_html, text_of_word_xml};

use crate::archive::Archive;
use crate::paths::has_extension;
use crate::work::LARGEST_WORK;

const WORD_TEXT: &str = "word/document.xml";

/// Turns bytes into text, as the frontend does for any file.
pub type Decode = fn(&[u8]) -> String;

/// Why a typed answer has no text.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum NoText {
    #[error("This Word file cannot be opened: {0}.")]
    Unopened(#[from] io::Error),
    #[error("This is no Word file, or its text is larger than the limit, 64 MiB.")]
    NoDocument,
    #[error(transparent)]
    Markup(#[from] NotOpened),
}

/// Whether a file's name is that of a web page or a Word file.
pub fn is_typed(name: &str) -> bool {
    has_extension(name, "html htm docx")
}

/// Whether a file's name is that of a Word file, whose bytes are not text.
pub fn is_word(name: &str) -> bool {
    has_extension(name, "docx")
}

/// The text that a file's author saw.
pub fn text_of(name: &str, bytes: &[u8], decode: Decode) -> Result<String, NoText> {
    if is_word(name) && !bytes.is_empty() {
        let mut archive = Archive::open(Cursor::new(bytes))?;
        let index =
            archive.paths.iter().position(|path| path == WORD_TEXT).ok_or(NoText::NoDocument)?;
        let xml = archive.read(index, LARGEST_WORK)?.ok_or(NoText::NoDocument)?;
        return Ok(text_of_word_xml(&decode(&xml))?);
    }
    let text = decode(bytes);
    // Plain text that was only given the name of a page has no tags to break its lines.
    if has_extension(name, "html htm") && text.contains('<') {
        Ok(text_of_html(&text)?)
    } else {
        Ok(text)
    }
}
