//! The counts that a text states of its list.

use super::{Certainty, StatedCount};
use crate::read::select::Passage;
use crate::read::{Content, Mark, Stated, Wording};

/// Those before the item with the first move, and after the one with the last.
pub(super) fn around(passage: &Passage<'_>, first: usize, last: usize) -> Vec<StatedCount> {
    let mut counts = on_one_side(passage, first, (0..first).rev());
    counts.extend(on_one_side(passage, last, last + 1..passage.items.len()));
    counts
}

/// `side` leads away from the list, which ends at `edge`.
fn on_one_side(
    passage: &Passage<'_>,
    edge: usize,
    side: impl Iterator<Item = usize>,
) -> Vec<StatedCount> {
    let mut counts = Vec::new();
    let mut certainty = Certainty::Sure;
    // Words on the line of a move or a count set nothing apart.
    let mut line = passage.items[edge].last_line;
    for at in side {
        let item = &passage.items[at];
        match item.content {
            Content::Count(stated) if is_count(passage, stated, at, edge) => {
                let certainty =
                    if stated.wording == Wording::Field { Certainty::Sure } else { certainty };
                counts.push(StatedCount { stated, place: item.place, certainty });
                line = item.place.line;
            }
            Content::Run(_) => break,
            Content::Prose | Content::Doubt(..) | Content::Mark(Mark::Section)
                if item.place.line != line || item.last_line != line =>
            {
                certainty = Certainty::Unsure;
            }
            _ => {}
        }
    }
    counts
}

fn is_count(passage: &Passage<'_>, stated: Stated, at: usize, edge: usize) -> bool {
    let disks = passage.options.disks as u128;
    let outer = if at < edge { at.checked_sub(1) } else { Some(at + 1) };
    let is_among_numbers = matches!(
        outer.and_then(|outer| passage.items.get(outer)).map(|item| &item.content),
        Some(&Content::Count(Stated { wording: Wording::Bare, moves })) if moves != disks
    );
    match stated.wording {
        // A program may echo its input, and "0 moves made" is true where it stands.
        Wording::Bare if at < edge && stated.moves == disks => false,
        Wording::Words if at < edge && stated.moves == 0 => false,
        Wording::Bare => passage.touch(at.min(edge), at.max(edge)) && !is_among_numbers,
        _ => true,
    }
}
