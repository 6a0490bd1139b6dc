//! Rule 4: the moves of a passage are one list, unless they are told twice, quoted or begun again.

use hashbrown::{HashMap, HashSet};

use super::passage::Passage;
use super::seams::{self, List};
use crate::read::{Label, Mark, Notation, Tone, Written, words};

/// Moves in more lists than this are taken as one, as no reader could tell them apart.
const MOST_LISTS: usize = 64;

/// Some items to play, by their indices in the passage, in order.
pub(crate) type Part = Vec<usize>;

#[derive(Default)]
pub(crate) struct Grouping {
    pub(crate) main: Part,
    /// Parts that are as plausible as the main one.
    pub(crate) rivals: Vec<Part>,
    /// The runs that say the main list again.
    pub(crate) told_twice: Part,
    pub(super) lists: Vec<List>,
}

/// All the runs, or where there are none, the positions.
pub(super) fn all_as_one(passage: &Passage<'_>) -> Grouping {
    let main = match passage.has_moves() {
        true => passage.runs().map(|(at, _)| at).collect(),
        false => passage.positions(),
    };
    Grouping { main, ..Grouping::default() }
}

pub(super) fn group(passage: &Passage<'_>) -> Grouping {
    let mut lists = seams::split(passage);
    if !(2..=MOST_LISTS).contains(&lists.len()) {
        return all_as_one(passage);
    }
    let mut working = Vec::from_iter(lists.drain(..working(passage, &lists)));
    let longest = lists.iter().rev().max_by_key(|list| list.moves).expect("one is left").clone();
    let mut grouping = Grouping::default();
    let mut sure = Part::new();
    let mut last_beginning = None;
    for list in &lists {
        if list.first() != longest.first() && is_told_twice(passage, list, &longest) {
            grouping.told_twice.extend(&list.runs);
            grouping.rivals.push(list.runs.clone());
        } else if !is_quotation(passage, list, &longest) {
            if list.begins_again && !grouping.main.is_empty() {
                last_beginning = Some(list.first());
            }
            if !may_be_stray(passage, list, &longest) {
                sure.extend(&list.runs);
            }
            grouping.main.extend(&list.runs);
        }
    }
    for part in [&mut grouping.main, &mut grouping.told_twice, &mut sure] {
        part.sort_unstable();
    }
    if let Some(beginning) = last_beginning {
        grouping.rivals.push(grouping.main.iter().copied().filter(|&at| at >= beginning).collect());
    }
    if sure != grouping.main {
        grouping.rivals.push(sure);
    }
    // A table that is shorter than the working may only sum it up.
    working.retain(|list| list.moves > longest.moves);
    grouping.lists = [working, lists].concat();
    grouping
}

/// How many lists are working that a later table or bracketed list replaces.
fn working(passage: &Passage<'_>, lists: &[List]) -> usize {
    let replaces = |&index: &usize| {
        let end = lists[index - 1].last();
        let list = &lists[index];
        let notation = passage.run(list.first()).style.form.notation();
        matches!(notation, Notation::Table | Notation::Lists | Notation::Objects)
            && list.begins_again
            && end < list.first()
            && passage.has_mark(end..list.first(), Mark::Afresh)
    };
    if passage.is_enclosed() { 0 } else { (1..lists.len()).rfind(replaces).unwrap_or(0) }
}

/// Whether two lists have the same moves, though one may number its pegs and the other name them.
fn is_told_twice(passage: &Passage<'_>, list: &List, other: &List) -> bool {
    if list.moves != other.moves || list.moves == 1 && !is_set_apart(passage, list, other) {
        return false;
    }
    let mut renamed = HashMap::new();
    let mut matches = |one: Label, other: Label| match (one, other) {
        (Label::Letter(_), Label::Letter(_)) => one == other,
        (Label::Number(_), Label::Number(_)) if list.moves < 3 => one == other,
        _ => !one.is_name() || !other.is_name() || *renamed.entry(one).or_insert(other) == other,
    };
    let mut pairs = passage.moves(&list.runs).zip(passage.moves(&other.runs));
    pairs.all(|(one, other)| matches(one.from, other.from) && matches(one.to, other.to))
}

/// Whether a shorter list only speaks of some moves of the longest.
fn is_quotation(passage: &Passage<'_>, list: &List, longest: &List) -> bool {
    if passage.is_enclosed() || list.moves == longest.moves || !is_set_apart(passage, list, longest)
    {
        return false;
    }
    if longest.last() < list.first() {
        let is_explanation = passage.has_mark(longest.last()..list.first(), Mark::Section);
        let is_correction =
            words::has_correction(passage.text_between(longest.last(), list.first()));
        if is_correction || 2 * list.moves > longest.moves && !is_explanation {
            return false;
        }
    }
    let quotable: HashSet<&Written> = passage.moves(&longest.runs).collect();
    passage.moves(&list.runs).all(|one| {
        quotable.contains(one) || quotable.iter().take(1000).any(|other| one.agrees_with(other))
    })
}

/// Whether a shorter list, before the longest or after it, is too unlike it to be surely its part.
fn may_be_stray(passage: &Passage<'_>, list: &List, longest: &List) -> bool {
    let [own, main] = [list, longest].map(|list| passage.run(list.first()).style);
    let is_outside = list.last() < longest.first() || longest.last() < list.first();
    let is_weaker = own.tone == Tone::Weak
        && main.tone != Tone::Weak
        && (list.moves == 1 || own.has_number_pegs);
    let is_unlike = is_weaker
        || own.has_number_pegs != main.has_number_pegs
        || is_set_apart(passage, list, longest);
    is_outside && is_unlike && list.moves < longest.moves && !passage.is_enclosed()
}

fn is_set_apart(passage: &Passage<'_>, list: &List, other: &List) -> bool {
    let (earlier, later) = if list.first() < other.first() { (list, other) } else { (other, list) };
    earlier.last() < later.first() && passage.has_break(earlier.last(), later.first())
}
