//! The text of a `.docx` file.

use super::{NotOpened, PICTURE, Page, Part, Tag, parts};
use crate::read::words::is_among;

/// What these hold has been deleted, is a second copy, or only says where tabs stop.
const UNSEEN: &str = "w:del w:movefrom mc:fallback w:tabs w:rprchange";

/// The lines that Word would show, from the `word/document.xml` in the file.
pub fn text_of_word_xml(xml: &str) -> Result<String, NotOpened> {
    let mut page = Page::default();
    let mut open_unseen = 0_usize;
    let mut is_in_text = false;
    let mut is_struck_out = false;
    let mut length_before_drawing = 0;
    for part in parts(xml)? {
        match part {
            Part::Start(tag) if is_among(UNSEEN, &tag.name) => open_unseen += 1,
            Part::End(tag) if is_among(UNSEEN, &tag.name) => {
                open_unseen = open_unseen.saturating_sub(1)
            }
            _ if open_unseen > 0 => {}
            Part::Text(text) if is_in_text && !is_struck_out => page.add(&text),
            Part::Text(_) => {}
            Part::Start(tag) => match tag.name.as_str() {
                "w:r" | "m:r" => is_struck_out = false,
                "w:strike" | "w:dstrike" => {
                    is_struck_out = !matches!(value(&tag, "w:val"), Some("0" | "false"))
                }
                "w:t" | "m:t" => is_in_text = true,
                "w:br" | "w:cr" => page.break_line(),
                "w:tc" => page.begin_cell(),
                "w:drawing" => length_before_drawing = page.text.trim_end().len(),
                _ if is_struck_out => {}
                "w:tab" => page.add("\t"),
                "w:nobreakhyphen" => page.add("-"),
                "w:sym" => page.add(&symbol(&tag).to_string()),
                "pic:pic" | "v:imagedata" | "w:contentpart" => page.add(PICTURE),
                _ => {}
            },
            Part::End(tag) => match tag.name.as_str() {
                "w:t" | "m:t" => is_in_text = false,
                "w:p" => page.break_line(),
                // Ink and shapes have no text, as a text box has.
                "w:drawing" if page.text.trim_end().len() == length_before_drawing => {
                    page.add(PICTURE)
                }
                "w:tc" => page.end_cell(),
                "w:tr" => page.end_row(),
                _ => {}
            },
        }
    }
    Ok(page.text)
}

fn value<'a>(tag: &'a Tag, attribute: &str) -> Option<&'a str> {
    let (_, rest) = tag.whole.split_once(attribute)?;
    rest.split(['"', '\'']).nth(1)
}

/// A character of a symbol font, which has its code from F000 on.
fn symbol(tag: &Tag) -> char {
    let code = value(tag, "w:char").and_then(|code| u32::from_str_radix(code, 16).ok());
    code.and_then(|code| char::from_u32(code | 0xf000)).unwrap_or(char::REPLACEMENT_CHARACTER)
}
