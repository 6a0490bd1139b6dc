//! Rule 5: the other ways to put the runs together. Nothing in the text speaks for them, so one
//! raises a doubt only if it is a solution and the main reading is none.

use super::lists::{Grouping, Part};
use super::passage::Passage;
use super::seams::opens_alike;
use crate::read::Content;

/// The most parts of one kind that are tried.
const MOST_PARTS: usize = 32;

pub(crate) fn remote_parts<'a>(
    passage: &'a Passage<'_>,
    grouping: &'a Grouping,
) -> impl Iterator<Item = Part> + 'a {
    let main = &grouping.main;
    let each_list = grouping.lists.iter().map(|list| list.runs.clone());
    let mut runs = main.clone();
    runs.sort_by_cached_key(|&at| passage.items[at].run().map_or(0, |run| run.len()));
    let longest_runs = runs.into_iter().rev().take(MOST_PARTS).map(|at| vec![at]);
    let is_break = move |&index: &usize| {
        index.min(main.len() - index) <= MOST_PARTS / 4
            || opens_alike(passage, main[0], main[index])
    };
    let breaks = (1..main.len()).filter(is_break).take(MOST_PARTS);
    let halves = breaks.flat_map(move |index| [main[index..].to_vec(), main[..index].to_vec()]);
    let all = widened(passage, main).into_iter().chain(each_list).chain(longest_runs).chain(halves);
    all.filter(move |part| part != main && !passage.is_all_answer())
}

/// The main list with the doubtful move before it, with the one after it, and with every other
/// run. And the positions in its place, where there are more of them than moves.
fn widened(passage: &Passage<'_>, main: &Part) -> Vec<Part> {
    let (Some(&first), Some(&last)) = (main.first(), main.last()) else { return Vec::new() };
    let holds_move = |&at: &usize| matches!(passage.items[at].content, Content::Doubt(_, Some(_)));
    let mut parts = Vec::new();
    if let Some(before) = (0..first).rfind(holds_move) {
        parts.push([&[before], &main[..]].concat());
    }
    if let Some(after) = (last..passage.items.len()).find(holds_move) {
        parts.push([&main[..], &[after]].concat());
    }
    if passage.has_moves() {
        parts.push(passage.runs().map(|(at, _)| at).collect());
    }
    let positions = passage.positions();
    if positions.len() > passage.runs().map(|(_, run)| run.len()).sum::<usize>() + 2 {
        parts.push(positions);
    }
    parts
}
