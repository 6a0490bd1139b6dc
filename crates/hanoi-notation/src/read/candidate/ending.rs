//! Whether a text ends before its list does.

use super::Ending;
use crate::read::select::{Marking, Passage};
use crate::read::{Content, Mark};

pub(super) fn of(passage: &Passage<'_>, played: &[usize]) -> Ending {
    if passage.document.has_more {
        return Ending::Whole;
    }
    let rest = played.last().map_or(0, |last| last + 1);
    let cut = (rest..passage.items.len())
        .rfind(|&at| passage.items[at].content == Content::Cut || is_fragment(passage, at));
    if let Some(at) = cut
        && played.last().is_none_or(|&last| !passage.is_apart(last, at))
    {
        return Ending::CutWithinAMove(passage.items[at].place);
    }
    let is_tag_open = passage.marking == Marking::Tags && !passage.has_ended;
    let is_bracket_open =
        passage.items[rest..].iter().any(|item| item.content == Content::Unclosed);
    if is_tag_open || is_bracket_open || is_box_open(passage) { Ending::Cut } else { Ending::Whole }
}

fn is_box_open(passage: &Passage<'_>) -> bool {
    let opening = passage.items.iter().rfind(|item| item.content == Content::Mark(Mark::Box));
    opening.is_some_and(|item| {
        let count =
            |brace| memchr::memchr_iter(brace, &passage.document.text[item.place.start..]).count();
        count(b'{') > count(b'}')
    })
}

/// Whether the text ends here in a line that begins like the move above it, as "Move di" does.
fn is_fragment(passage: &Passage<'_>, at: usize) -> bool {
    let is_last = at + 1 == passage.items.len() && passage.items[at].content == Content::Prose;
    if !is_last || at == 0 || passage.items[at - 1].run().is_none() || !passage.touch(at - 1, at) {
        return false;
    }
    let mut lines = passage.document.text.rsplit(|byte| b"\r\n".contains(byte));
    let (Some(last), Some(above)) = (lines.next(), lines.find(|line| !line.is_empty())) else {
        return false;
    };
    let is_alike =
        |(one, other): (&u8, &u8)| one == other || one.is_ascii_digit() && other.is_ascii_digit();
    last.iter().any(u8::is_ascii_alphanumeric)
        && last.len() < above.len()
        && last.iter().zip(above).all(is_alike)
}
