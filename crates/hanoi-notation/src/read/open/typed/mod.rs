//! Answers that were typed into a course's text box or into Word, as the plain text that their author saw.

mod html;
mod word;

pub(super) use html::is_html;
pub use html::text_of_html;
use quick_xml::Reader;
use quick_xml::events::{BytesRef, Event};
pub use word::text_of_word_xml;

use super::NotOpened;

/// It stands where a picture does, since that may hold moves.
pub const PICTURE: &str = "[a picture]";

/// The named characters that editors write, beside those of XML.
const ENTITIES: [(&str, &str); 16] = [
    ("nbsp", "\u{a0}"),
    ("ensp", " "),
    ("emsp", " "),
    ("thinsp", " "),
    ("rarr", "→"),
    ("rArr", "⇒"),
    ("larr", "←"),
    ("ndash", "–"),
    ("mdash", "—"),
    ("minus", "−"),
    ("hellip", "…"),
    ("bull", "•"),
    ("lsquo", "‘"),
    ("rsquo", "’"),
    ("ldquo", "“"),
    ("rdquo", "”"),
];

/// What a document is made of. A tag is given as it stands between its angle brackets.
enum Part {
    Start(Tag),
    End(Tag),
    Text(String),
}

struct Tag {
    /// In lower case, with any prefix such as `w:`.
    name: String,
    whole: String,
}

/// An empty element has both its tags. HTML leaves tags open, so nothing checks that they match.
fn parts(markup: &str) -> Result<Vec<Part>, NotOpened> {
    let mut reader = Reader::from_str(markup);
    let config = reader.config_mut();
    config.check_end_names = false;
    config.allow_unmatched_ends = true;
    config.allow_dangling_amp = true;
    config.expand_empty_elements = true;
    let tag = |whole: &str| Tag {
        name: whole.split(char::is_whitespace).next().unwrap_or_default().to_lowercase(),
        whole: whole.into(),
    };
    let mut parts = Vec::new();
    loop {
        parts.push(
            match reader.read_event().map_err(|why| NotOpened::BadMarkup(why.to_string()))? {
                Event::Start(start) => Part::Start(tag(&start)),
                Event::End(end) => Part::End(tag(&end)),
                Event::Text(text) => Part::Text(String::from(&*text)),
                Event::CData(text) => Part::Text(String::from(&*text)),
                Event::GeneralRef(name) => Part::Text(character(&name)),
                Event::Eof => return Ok(parts),
                _ => continue,
            },
        );
    }
}

/// A name that is not known stays as it was written, so that its line is no move.
fn character(name: &BytesRef<'_>) -> String {
    if let Ok(Some(character)) = name.resolve_char_ref() {
        return character.into();
    }
    let name: &str = name;
    let known = ENTITIES.iter().find(|(own, _)| *own == name).map(|(_, text)| *text);
    known
        .or(quick_xml::escape::resolve_xml_entity(name))
        .map_or_else(|| format!("&{name};"), String::from)
}

/// Text as it is laid out in lines. A table's row is one line, with bars between its cells.
#[derive(Default)]
struct Page {
    text: String,
    /// How many cells are open.
    cells: usize,
}

impl Page {
    fn add(&mut self, text: &str) {
        // Word makes Wingdings arrows of `-->` and `==>`, which also come along when text is pasted.
        self.text.extend(text.chars().map(|c| match c {
            '\u{f0e0}' | '\u{f0e8}' => '→',
            '\u{a0}' => ' ',
            _ => c,
        }));
    }

    fn is_at_a_line_start(&self) -> bool {
        self.text.is_empty() || self.text.ends_with('\n')
    }

    fn break_line(&mut self) {
        self.text.push(if self.cells > 0 { ' ' } else { '\n' });
    }

    fn begin_cell(&mut self) {
        self.text += "| ";
        self.cells += 1;
    }

    fn end_cell(&mut self) {
        self.text.push(' ');
        self.cells = self.cells.saturating_sub(1);
    }

    fn end_row(&mut self) {
        self.cells = 0;
        self.text += "|\n";
    }
}
