//! What a course's text box saves.

use super::{NotOpened, PICTURE, Page, Part, parts};
use crate::read::locate::has_a_marker;
use crate::read::words::is_among;

/// Each of these begins and ends a line.
const BLOCKS: &str =
    "p div li ul ol dl dt dd pre blockquote h1 h2 h3 h4 h5 h6 hr table section article";
/// What these hold is not seen, or is struck out.
const UNSEEN: &str = "head title style script del s strike";
const OPENERS: &str = "!doctype html head body meta p div ul ol pre table h1 h2 h3 span";

/// Whether a text is markup from its first character to its last.
pub(in crate::read::open) fn is_html(text: &str) -> bool {
    let Some(tag) = text.trim_start().strip_prefix('<') else { return false };
    let name = tag.split(['>', ' ', '\r', '\n']).next().unwrap_or_default();
    is_among(OPENERS, name) && text.trim_end().ends_with('>')
}

/// The lines that a browser would show.
pub fn text_of_html(html: &str) -> Result<String, NotOpened> {
    let mut page = Page::default();
    let mut open_unseen = Vec::new();
    let mut is_in_pre = false;
    let mut title = String::new();
    let mut heading_start = 0;
    for part in parts(html)? {
        match part {
            Part::Start(tag) if tag.name == "body" => open_unseen.clear(),
            Part::Start(tag) if is_among(UNSEEN, &tag.name) => open_unseen.push(tag.name),
            Part::End(tag) if open_unseen.last() == Some(&tag.name) => drop(open_unseen.pop()),
            Part::Text(text) if open_unseen.last().is_some_and(|name| name == "title") => {
                title += &text
            }
            _ if !open_unseen.is_empty() => {}
            Part::Text(text) if is_in_pre => page.add(&text),
            Part::Text(text) => add_flowing(&mut page, &text),
            Part::Start(tag) => {
                start(&mut page, &tag.name);
                is_in_pre |= tag.name == "pre";
                if tag.name == "h1" {
                    heading_start = page.text.len();
                }
            }
            // Canvas heads the page with its title, which names the assignment and the student.
            Part::End(tag)
                if tag.name == "h1" && page.text[heading_start..].trim() == title.trim() =>
            {
                page.text.truncate(heading_start);
            }
            Part::End(tag) => {
                end(&mut page, &tag.name);
                is_in_pre &= tag.name != "pre";
            }
        }
    }
    end_line(&mut page);
    Ok(page.text)
}

fn start(page: &mut Page, name: &str) {
    match name {
        "br" => page.break_line(),
        "td" | "th" => page.begin_cell(),
        "img" => page.add(PICTURE),
        _ => other_tag(page, name, ""),
    }
}

fn end(page: &mut Page, name: &str) {
    match name {
        "td" | "th" => page.end_cell(),
        "tr" => page.end_row(),
        _ => other_tag(page, name, "/"),
    }
}

/// A tag such as `<answer>` stays for the reader to see.
fn other_tag(page: &mut Page, name: &str, slash: &str) {
    let tag = format!("<{slash}{name}>");
    if is_among(BLOCKS, name) {
        end_line(page);
    } else if has_a_marker(&tag) {
        page.add(&tag);
    }
}

fn end_line(page: &mut Page) {
    if !page.is_at_a_line_start() {
        page.break_line();
    }
}

/// Outside `<pre>`, any run of white space is one space.
fn add_flowing(page: &mut Page, text: &str) {
    for (index, word) in text.split([' ', '\t', '\r', '\n']).enumerate() {
        if index > 0 && !page.is_at_a_line_start() && !page.text.ends_with(' ') {
            page.add(" ");
        }
        page.add(word);
    }
}
