//! Where the fixed contract has its answer: in the `<answer>` block that ends the reply.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::{find as first, rfind as last};
use regex::bytes::Regex;

use super::NoAnswer;
use super::markers::END_TOKEN;

const OPENING: &[u8] = b"<answer>";
const CLOSING: &[u8] = b"</answer>";

/// The inside of the block.
pub(super) fn find(text: &str) -> Result<Range<usize>, NoAnswer> {
    static END: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!(r"\A(?:\s|{END_TOKEN})*\z")).expect("the pattern is sound")
    });
    let text = text.as_bytes();
    if text.trim_ascii_start().starts_with(b"<think>") && first(text, b"</think>").is_none() {
        return Err(NoAnswer::CutOff("</think>"));
    }
    let start = last(text, OPENING).ok_or(NoAnswer::NoTags)? + OPENING.len();
    let end = match (first(&text[start..], CLOSING), &text[start..]) {
        (Some(length), _) => start + length,
        // "It is in the <answer> tags" only speaks of a block.
        (None, [b' ', b'a'..=b'z', ..] | [b'`' | b'.' | b'"', ..]) => return Err(NoAnswer::NoTags),
        (None, _) => return Err(NoAnswer::CutOff("</answer>")),
    };
    let rest = text[end + CLOSING.len()..].trim_ascii();
    if rest.is_empty() || END.is_match(rest) { Ok(start..end) } else { Err(NoAnswer::NoTags) }
}
