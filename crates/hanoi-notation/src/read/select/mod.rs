//! Chooses which items of a document may be its list, by the numbered rules of
//! `docs/reading.md`. Each step is a pure function of the items, and none knows the board.
//!
//! | Rule | Module |
//! | --- | --- |
//! | 1. A thought is not the answer | [`thoughts`] |
//! | 2. A marked answer is the whole answer, and the last one counts | [`marks`] |
//! | 3. Not all that looks like a move is one | [`sift`] |
//! | 4. Moves are one list, unless they are told twice, quoted or begun again | [`lists`], [`seams`] |
//! | 5. A part that solves the puzzle puts a failure in doubt | [`remote`] |

mod lists;
mod marks;
mod passage;
mod remote;
mod seams;
mod sift;
mod thoughts;

pub(super) use lists::{Grouping, Part};
pub(super) use passage::{Marking, Passage};
pub(super) use remote::remote_parts;
pub(super) use thoughts::Thoughts;

use super::{Document, Mode, Options};

pub(super) struct Selection<'d> {
    pub(super) passage: Passage<'d>,
    pub(super) grouping: Grouping,
    /// An earlier answer, which counts if the later one's tags are never meant to close.
    pub(super) earlier: Option<(Passage<'d>, Part)>,
    pub(super) thoughts: Thoughts,
}

pub(super) fn select<'d>(document: &'d Document, options: Options<'d>) -> Selection<'d> {
    if options.mode != Mode::Free {
        let passage = Passage::whole(document, document.items.clone(), options);
        let grouping = lists::all_as_one(&passage);
        return Selection { passage, grouping, earlier: None, thoughts: Thoughts::default() };
    }
    let (items, thoughts) = thoughts::remove(&document.items);
    let answer = marks::answer(document, items, options);
    let passage = sift::sift(answer.passage);
    let earlier = answer.earlier.map(sift::sift).map(|earlier| {
        let main = lists::group(&earlier).main;
        (earlier, main)
    });
    Selection { grouping: lists::group(&passage), passage, earlier, thoughts }
}
