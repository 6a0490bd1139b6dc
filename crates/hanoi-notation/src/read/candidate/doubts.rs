//! Rule 6: a doubtful line in the list, or touching it, is never passed over.

use super::REACH;
use crate::read::select::{Grouping, Marking, Passage};
use crate::read::{
    Content, Doubt, Item, Label, Mark, Mode, Place, Problem, Run, Standing, Stated, Wording,
    split_line,
};

/// Why an item that is not played leaves the list unreadable. The first `passed` of the `played`
/// items come before it.
pub(super) fn problem(
    passage: &Passage<'_>,
    at: usize,
    played: &[usize],
    passed: usize,
) -> Option<Problem> {
    let is_within = 0 < passed && passed < played.len();
    match passage.items[at].content {
        Content::Count(Stated { wording: Wording::Bare, .. }) => {
            // Among numbered pegs, a number alone is half a move.
            let is_half = is_within
                && passage.moves(&played[passed..]).next().is_some_and(|next| next.to.is_number());
            is_half.then_some(Problem::MissingPeg)
        }
        _ if passage.options.mode != Mode::Free => when_strict(&passage.items[at]),
        Content::Doubt(Doubt::Damaged(Problem::UnknownName), _) if played.is_empty() => {
            Some(Problem::UnknownName)
        }
        Content::Doubt(Doubt::Damaged(problem), _) if played.is_empty() => {
            (!passage.has_prose).then_some(problem)
        }
        _ if played.is_empty() => None,
        Content::Doubt(Doubt::Remark | Doubt::Plan(..), _)
            if is_within && is_numbered_past(passage, played[passed - 1], played[passed]) =>
        {
            None
        }
        Content::Doubt(doubt, _) if is_within || passage.is_enclosed() => {
            within(passage, doubt, &played[passed..])
        }
        Content::Doubt(..) => at_edge(passage, at, played),
        _ => None,
    }
}

/// All but moves, counts and positions is a fault.
fn when_strict(item: &Item) -> Option<Problem> {
    match item.content {
        Content::Doubt(Doubt::Damaged(problem), _) => Some(problem),
        Content::Mark(Mark::Afresh | Mark::Box | Mark::ListOpens | Mark::ListCloses)
        | Content::Position(_)
        | Content::Count(_)
        | Content::Dots
        | Content::Cut
        | Content::Unclosed => None,
        _ => Some(Problem::NotStrict),
    }
}

/// Whether the step numbers of two runs leave no room for a move between them.
fn is_numbered_past(passage: &Passage<'_>, before: usize, after: usize) -> bool {
    let runs = passage.items[before].run().zip(passage.items[after].run());
    !passage.is_enclosed() && runs.is_some_and(|(before, after)| after.is_numbered_after(before))
}

/// Within the list, only a comment is passed over, or a heading over the moves that carry it out.
fn within(passage: &Passage<'_>, doubt: Doubt, rest: &[usize]) -> Option<Problem> {
    let next_leaves = |peg| {
        passage.moves(rest).next().is_some_and(|next| [peg, Label::Unsaid].contains(&next.from))
    };
    match doubt {
        Doubt::Damaged(problem) => Some(problem),
        Doubt::Comment | Doubt::Plan(None, _) => None,
        Doubt::Plan(Some(from), Standing::Heading) if next_leaves(from) => None,
        Doubt::Plan(..) => Some(Problem::SeveralDisks),
        Doubt::Aside if !passage.is_enclosed() => None,
        Doubt::Aside | Doubt::Mention | Doubt::Remark => Some(Problem::Doubtful),
    }
}

/// Before the first move or after the last, a line has to touch the list.
fn at_edge(passage: &Passage<'_>, at: usize, played: &[usize]) -> Option<Problem> {
    let Content::Doubt(doubt, held) = passage.items[at].content else { return None };
    let (first, last) = (played[0], played[played.len() - 1]);
    if at + REACH < first || last + REACH < at {
        return None;
    }
    let touches = if at < first { leads_in(passage, at, first) } else { passage.touch(last, at) };
    let is_missing_step =
        at < first && passage.items[first].run().is_some_and(|run| run.first_step == Some(2));
    let is_further_move = |index: usize| {
        let held = passage.document.written(index);
        passage.moves(played).any(|one| [one.from, one.to].contains(&held.to))
            && !passage.moves(played).any(|one| one.agrees_with(held))
    };
    match doubt {
        Doubt::Damaged(problem) if touches => Some(problem),
        Doubt::Mention if touches || is_missing_step => Some(Problem::Doubtful),
        Doubt::Plan(Some(_), Standing::Item)
            if touches
                && last < at
                && passage.items[last].run().is_some_and(|run| run.style.is_numbered) =>
        {
            Some(Problem::SeveralDisks)
        }
        Doubt::Remark if touches && held.is_some_and(is_further_move) => Some(Problem::Doubtful),
        _ => None,
    }
}

/// Whether a line touches the first move, with no colon or words such as "The moves" to part them.
fn leads_in(passage: &Passage<'_>, at: usize, first: usize) -> bool {
    let item = &passage.items[at];
    let line = split_line(&passage.document.text[item.place.start..]).0.trim_ascii_end();
    let introduces = line.strip_suffix(b"**").unwrap_or(line).ends_with(b":");
    let parts_them = |other: &Item| {
        other.place.line > item.last_line && !matches!(other.content, Content::Doubt(..))
    };
    passage.touch(at, first) && !introduces && !passage.items[at..first].iter().any(parts_them)
}

/// Doubtful lines in a row that outnumber the moves may be the real list, in an unknown notation.
pub(super) fn unread_list(passage: &Passage<'_>, played: &[usize]) -> Option<Place> {
    let is_doubtful = |item: &&Item| {
        matches!(item.content, Content::Doubt(Doubt::Mention | Doubt::Damaged(_), _))
    };
    let mut doubts =
        Vec::from_iter(passage.items.iter().filter(is_doubtful).map(|item| item.place));
    doubts.dedup_by_key(|place| place.line);
    let moves: usize = played.iter().map(|&at| passage.items[at].run().map_or(1, Run::len)).sum();
    let mut rows = doubts.chunk_by(|one, other| one.line + 1 == other.line);
    Some(rows.find(|row| moves > 0 && row.len() > moves.max(2))?[0])
}

/// The lines that name two pegs, and are neither played nor refused.
pub(super) fn passed_over(passage: &Passage<'_>, grouping: &Grouping) -> Vec<u64> {
    let Grouping { main, told_twice, .. } = grouping;
    let (Some(&first), Some(&last)) = (main.first(), main.last()) else { return Vec::new() };
    let is_passed_over = |&at: &usize| match passage.items[at].content {
        Content::Run(_) => {
            main.binary_search(&at).is_err() && told_twice.binary_search(&at).is_err()
        }
        Content::Doubt(Doubt::Aside | Doubt::Plan(None, _), _) => false,
        Content::Doubt(Doubt::Comment, _) => passage.marking == Marking::None,
        Content::Doubt(..) => {
            !(first..last).contains(&at)
                && !passage.is_all_answer()
                && at_edge(passage, at, main).is_none()
        }
        _ => false,
    };
    let lines =
        (0..passage.items.len()).filter(is_passed_over).map(|at| passage.items[at].place.line);
    let mut lines = Vec::from_iter(lines);
    lines.dedup();
    lines
}
