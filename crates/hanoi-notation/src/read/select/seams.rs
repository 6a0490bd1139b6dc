//! Sorts the runs of a passage into lists, by what stands between one run and the next.

use super::passage::Passage;
use crate::read::{Content, Doubt, Form, Item, Mark, Written, words};

/// Runs that go on from each other.
#[derive(Clone)]
pub(super) struct List {
    pub(super) runs: Vec<usize>,
    pub(super) moves: usize,
    /// Whether it may be meant to replace what came earlier.
    pub(super) begins_again: bool,
}

impl List {
    pub(super) fn first(&self) -> usize {
        self.runs[0]
    }

    pub(super) fn last(&self) -> usize {
        self.runs[self.runs.len() - 1]
    }
}

/// What the text says of a run, given the run before it.
#[derive(Clone, Copy, PartialEq)]
enum Seam {
    GoesOn,
    BeginsAgain,
    Unsaid,
}

pub(super) fn split(passage: &Passage<'_>) -> Vec<List> {
    let mut lists = Vec::<List>::new();
    let mut current = 0;
    for (at, run) in passage.runs() {
        let Some(list) = lists.get(current) else {
            lists.push(List { runs: vec![at], moves: run.len(), begins_again: false });
            continue;
        };
        let before = list.last();
        let seam = seam(passage, list, at);
        let has_style = |&index: &usize| passage.run(lists[index].last()).style == run.style;
        let joined = match seam {
            Seam::GoesOn => Some(current),
            Seam::Unsaid if has_style(&current) => Some(current),
            // Lists take turns where each move is told in two styles, or one move is a heading.
            Seam::Unsaid if passage.run(before).len() == 1 => {
                (0..lists.len()).rev().take(3).find(has_style)
            }
            _ => None,
        };
        current = joined.unwrap_or(lists.len());
        if joined.is_none() {
            let is_new_try =
                passage.is_apart(before, at) && opens_alike(passage, lists[0].first(), at);
            let begins_again = seam == Seam::BeginsAgain || is_new_try;
            lists.push(List { runs: Vec::new(), moves: 0, begins_again });
        }
        lists[current].runs.push(at);
        lists[current].moves += run.len();
    }
    lists
}

fn seam(passage: &Passage<'_>, list: &List, at: usize) -> Seam {
    let before = list.last();
    let last = passage.run(before);
    let next = passage.run(at);
    let between = passage.text_between(before, at);
    if next.is_numbered_after(last) || words::has_own_prompt(between) {
        return Seam::GoesOn;
    }
    let is_apart = passage.is_apart(before, at);
    let is_same_again = list.moves > 1
        && next.len() == list.moves
        && passage.moves(&list.runs).eq(passage.moves(&[at]));
    if words::has_correction(between) || is_apart && is_same_again {
        return Seam::BeginsAgain;
    }
    let counts_from_one = match next.first_step {
        Some(step) => step <= 1 && !numbers_disks(passage, list, at),
        None => {
            passage.has_mark(before..at, Mark::Afresh)
                && (is_apart || next.style.form == Form::TABLE)
        }
    };
    if counts_from_one && opens_alike(passage, list.first(), at) {
        let is_plan = |item: &Item| matches!(item.content, Content::Doubt(Doubt::Plan(..), _));
        let is_under_plan =
            last.style == next.style && passage.items[before..at].iter().any(is_plan);
        let is_phase = (is_under_plan || words::has_phase(between)) && next.len() <= list.moves;
        return if is_phase { Seam::Unsaid } else { Seam::BeginsAgain };
    }
    // "Finally, move disk 1 from A to C", whatever its style.
    let is_sequel =
        is_apart && next.len() == 1 && last.style != next.style && words::goes_on(between);
    if is_sequel && !passage.has_mark(before..at, Mark::Section) {
        Seam::GoesOn
    } else {
        Seam::Unsaid
    }
}

/// Numbers that keep coming back to 1 with no break, as in `1: A->C`, are those of the disks.
fn numbers_disks(passage: &Passage<'_>, list: &List, at: usize) -> bool {
    let [.., earlier, last] = list.runs[..] else { return false };
    passage.run(last).first_step == Some(1) && !passage.has_break(earlier, at)
}

/// Whether two runs take their first disk from the same peg, as two tries at one puzzle would.
pub(super) fn opens_alike(passage: &Passage<'_>, one: usize, other: usize) -> bool {
    let first = |at: usize| passage.moves(&[at]).next().copied();
    let (Some(one), Some(other)) = (first(one), first(other)) else { return false };
    one.to.is_number() != other.to.is_number() || one.agrees_with(&Written { to: one.to, ..other })
}
