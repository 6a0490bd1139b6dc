//! Where the fixed contract has its answer: in the `<answer>` block that ends the reply.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::{find as first, rfind as last};
use regex::Regex;

use super::markers::{END_TOKEN, Marker, find_markers};

const OPENING: &str = "<answer>";
const CLOSING: &str = "</answer>";

/// Why a reply does not end with its block.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum NotTagged {
    #[error("The text does not end with an <answer> block.")]
    NoTags,
    #[error("The text was cut off before its thought ended.")]
    OpenThought,
    #[error("The text was cut off before </answer>.")]
    OpenBlock,
}

/// The inside of the block.
pub(super) fn find(text: &str) -> Result<Range<usize>, NotTagged> {
    static END: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!(r"\A(?:\s|{END_TOKEN})*\z")).expect("the pattern is sound")
    });
    let opening = last(text.as_bytes(), OPENING.as_bytes());
    if ends_in_a_thought(&text[..opening.unwrap_or(text.len())]) {
        // A draft in a thought that ends later is followed by text, and so is no answer either.
        return Err(if ends_in_a_thought(text) {
            NotTagged::OpenThought
        } else {
            NotTagged::NoTags
        });
    }
    let start = opening.ok_or(NotTagged::NoTags)? + OPENING.len();
    let inside = &text.as_bytes()[start..];
    let end = match (first(inside, CLOSING.as_bytes()), inside) {
        (Some(length), _) => start + length,
        // "It is in the <answer> tags" only speaks of a block.
        (None, [b' ', b'a'..=b'z', ..] | [b'`' | b'.' | b'"', ..]) => {
            return Err(NotTagged::NoTags);
        }
        (None, _) => return Err(NotTagged::OpenBlock),
    };
    let rest = text[end + CLOSING.len()..].trim_ascii();
    if rest.is_empty() || END.is_match(rest) { Ok(start..end) } else { Err(NotTagged::NoTags) }
}

fn ends_in_a_thought(text: &str) -> bool {
    // Most of a long reply is its thought, and nothing before the usual end of one matters.
    let rest = &text[last(text.as_bytes(), b"</think>").unwrap_or(0)..];
    let mut markers = find_markers(rest).into_iter().map(|(marker, _)| marker);
    markers.rfind(|marker| marker.is_about_a_thought()) == Some(Marker::ThoughtBegins)
}
