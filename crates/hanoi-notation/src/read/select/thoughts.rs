//! Rule 1: a thought is not the answer.

use crate::read::{Content, Item, Mark, Place};

#[derive(Default)]
pub(crate) struct Thoughts {
    pub(crate) places: Vec<Place>,
    /// Whether the text ends in one.
    pub(crate) is_open: bool,
}

/// The items that are no thought, and where the thoughts are.
pub(super) fn remove(items: &[Item]) -> (Vec<Item>, Thoughts) {
    let span =
        |first: usize, last: usize| Place { end: items[last].place.end, ..items[first].place };
    let mut kept = Vec::new();
    let mut thoughts = Thoughts::default();
    let mut began_at = None;
    for (at, item) in items.iter().enumerate() {
        match (&item.content, began_at) {
            (Content::Mark(Mark::ThoughtBegins), None) => began_at = Some(at),
            (Content::Mark(Mark::ThoughtEnds), Some(start)) => {
                thoughts.places.push(span(start, at));
                began_at = None;
            }
            // With no beginning, the thought is all that came before.
            (Content::Mark(Mark::ThoughtEnds | Mark::Final), _) => {
                kept.clear();
                thoughts.places = vec![span(0, at)];
                began_at = None;
            }
            (_, None) => kept.push(item.clone()),
            (_, Some(_)) => {}
        }
    }
    if let Some(start) = began_at {
        let end = start + closing_tags(&items[start..]).unwrap_or(items.len() - start);
        kept.extend_from_slice(&items[end..]);
        thoughts.places.push(span(start, end - 1));
        thoughts.is_open = end == items.len();
    }
    (kept, thoughts)
}

/// Where the tags open that end a thought. A reply may forget to close its thought before them.
fn closing_tags(thought: &[Item]) -> Option<usize> {
    if thought.last()?.content != Content::Mark(Mark::TagCloses) {
        return None;
    }
    thought.iter().rposition(|item| item.content == Content::Mark(Mark::TagOpens))
}
