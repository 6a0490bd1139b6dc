//! Rule 3: not all that looks like a move is one. Its neighbours tell.

use hashbrown::HashSet;

use super::passage::{Marking, Passage};
use crate::read::{
    Content, DiskName, Doubt, Form, Item, Label, Mark, Run, Standing, Tone, Written,
};

/// This many moves show what a list calls its pegs.
const MOST_SAMPLED: usize = 32;

pub(super) fn sift(mut passage: Passage<'_>) -> Passage<'_> {
    let runs = Vec::from_iter(passage.runs().map(|(at, _)| at));
    for pair in runs.windows(2) {
        drop_repeat(&mut passage, pair[0], pair[1]);
    }
    let census = Census::of(&passage);
    let demoted = passage.runs().filter_map(|(at, _)| Some((at, demotion(&passage, at, &census)?)));
    for (at, content) in Vec::from_iter(demoted) {
        passage.items[at].content = content;
    }
    let has_no_list = has_no_list(&passage);
    for item in &mut passage.items {
        match &mut item.content {
            Content::Run(run) if has_no_list => item.content = remark(run),
            // Where most moves are told loosely, that is how the list is told.
            Content::Run(run) if run.style.tone == Tone::Loose && census.loose > census.firm => {
                run.style.tone = Tone::Plain;
            }
            _ => {}
        }
    }
    passage
}

fn remark(run: &Run) -> Content {
    Content::Doubt(Doubt::Remark, Some(run.moves.start))
}

/// A move that its own line, or the heading over it, says in another way is played once.
fn drop_repeat(passage: &mut Passage<'_>, earlier: usize, later: usize) {
    let (Some(first), Some(second)) = (passage.items[earlier].run(), passage.items[later].run())
    else {
        return;
    };
    let Some(last) = first.moves.clone().next_back() else { return };
    let [one, other] = [last, second.moves.start].map(|index| passage.document.written(index));
    let first = first.style;
    let second = second.style;
    let is_same_line = passage.items[earlier].last_line == passage.items[later].place.line;
    let restates = if first.names_from != second.names_from {
        one.disk == other.disk
    } else if is_same_line {
        first.form.notation() != second.form.notation() || second.tone == Tone::Loose
    } else {
        later == earlier + 1 && first.tone == Tone::Heading && second.tone != Tone::Heading
    };
    if !restates || !one.agrees_with(other) {
        return;
    }
    // The one that says more is kept, so that all of it is checked.
    let keeps_first =
        match (first.names_from, first.names_disk).cmp(&(second.names_from, second.names_disk)) {
            std::cmp::Ordering::Equal => is_same_line && first.tone != Tone::Loose,
            order => order.is_gt(),
        };
    match &mut passage.items[if keeps_first { later } else { earlier }].content {
        Content::Run(run) if run.len() > 1 && keeps_first => run.moves.start += 1,
        Content::Run(run) if run.len() > 1 => run.moves.end -= 1,
        content => *content = Content::Repeat,
    }
}

/// How many moves of each kind a passage has.
#[derive(Default)]
struct Census {
    loose: usize,
    /// Those that are neither weak nor loose, and whether any of them has numbers for pegs.
    firm: usize,
    has_number_pegs: bool,
    /// The pegs of all moves but the weak ones that stand alone.
    pegs: HashSet<Label>,
}

impl Census {
    fn of(passage: &Passage<'_>) -> Self {
        let mut census = Self::default();
        for (at, run) in passage.runs() {
            match run.style.tone {
                Tone::Weak if run.len() == 1 => continue,
                Tone::Weak => {}
                Tone::Loose => census.loose += run.len(),
                Tone::Plain | Tone::Heading => {
                    census.firm += run.len();
                    census.has_number_pegs |= run.style.has_number_pegs;
                }
            }
            if census.pegs.len() < 3 || at < MOST_SAMPLED {
                census.pegs.extend(
                    passage.moves(&[at]).take(MOST_SAMPLED).flat_map(|one| [one.from, one.to]),
                );
            }
        }
        census
    }
}

/// What a run is instead, if it is not part of a list.
fn demotion(passage: &Passage<'_>, at: usize, census: &Census) -> Option<Content> {
    let run = passage.run(at);
    let is_run = |at: Option<usize>| at.and_then(|at| passage.items.get(at)?.run()).is_some();
    let follows_run = is_run(at.checked_sub(1));
    let precedes_run = is_run(Some(at + 1));
    let is_remark = match run.style.tone {
        _ if run.replayed > 0 => false,
        // A few numbers among moves that have letters for pegs are a drawing or a sum.
        Tone::Weak
            if run.style.has_number_pegs
                && !census.has_number_pegs
                && run.len() < census.firm
                && run.len() <= passage.options.disks =>
        {
            return Some(if passage.is_enclosed() { remark(run) } else { Content::Prose });
        }
        Tone::Weak if run.style.has_number_pegs && is_table_of_numbers(passage, at) => true,
        _ if !run.style.names_from && states_the_goal(passage, at) => true,
        _ if run.len() > 1 => false,
        Tone::Weak if !follows_run && !precedes_run => {
            let Written { from, to, .. } = passage.document.written(run.moves.start);
            let is_foreign = census.pegs.len() >= passage.options.pegs
                && !(census.pegs.contains(from) && census.pegs.contains(to));
            is_foreign || run.style.has_number_pegs && census.firm > 1
        }
        Tone::Loose if census.loose == 1 => !(follows_run && precedes_run),
        _ => run.style.form == Form::SENTENCE && !precedes_run && is_in_outline(passage, at),
    };
    is_remark.then(|| remark(run))
}

/// Whether pairs of numbers are too unlike moves, as `1 1`, `2 3`, `3 7` are.
fn is_table_of_numbers(passage: &Passage<'_>, at: usize) -> bool {
    let run = [at];
    let stays = |one: &Written| one.from == one.to;
    let is_too_large =
        |one: &Written| matches!(one.to, Label::Number(peg) if peg as usize > passage.options.pegs);
    passage.moves(&run).any(stays) && passage.moves(&run).any(is_too_large)
        || passage.items.len() > 1 && passage.moves(&run).all(stays)
}

/// "Disk 1 -> C, disk 2 -> C": every disk goes to one peg, the smallest first.
fn states_the_goal(passage: &Passage<'_>, at: usize) -> bool {
    let disks = passage.options.disks;
    let is_in_turn = |(one, size): (&Written, u32)| {
        one.disk == Some(DiskName::Number(size))
            && Some(one.to) == passage.moves(&[at]).next().map(|first| first.to)
    };
    // With nothing beside them, they are a beginner's whole answer.
    let is_alone = !passage.has_prose && passage.runs().nth(1).is_none();
    disks > 1
        && !is_alone
        && passage.run(at).len() == disks
        && passage.moves(&[at]).zip(1..).all(is_in_turn)
}

/// "Move 2 disks to B. Move disk 3 from A to C. Move 2 disks to C."
fn is_in_outline(passage: &Passage<'_>, at: usize) -> bool {
    let is_step =
        |item: &&Item| matches!(item.content, Content::Run(_) | Content::Doubt(Doubt::Plan(..), _));
    let standing = |item: &Item| match item.content {
        Content::Doubt(Doubt::Plan(_, standing), _) => standing,
        _ => Standing::Heading,
    };
    let before = passage.items[..at].iter().rev().find(is_step).map(standing);
    let after = passage.items[at + 1..].iter().find(is_step).map(standing);
    matches!(
        (before, after),
        (Some(Standing::Item), None)
            | (Some(Standing::Item | Standing::Alone), Some(Standing::Item | Standing::Alone))
    )
}

/// Whether an unmarked text only speaks of a move or two, each by itself among prose.
fn has_no_list(passage: &Passage<'_>) -> bool {
    let runs = Vec::from_iter(passage.runs().take(3));
    let are_lone = match runs[..] {
        [(_, only)] => only.len() == 1 && only.replayed == 0 && only.first_step != Some(1),
        [(first, one), (second, other)] => {
            one.moves.len() == 1
                && other.len() == 1
                && passage.is_apart(first, second)
                && !other.is_numbered_after(one)
        }
        _ => false,
    };
    let is_line_of_text = |item: &Item| {
        matches!(item.content, Content::Prose | Content::Doubt(Doubt::Plan(..) | Doubt::Remark, _))
            && runs.iter().all(|&(at, _)| passage.items[at].place.line != item.last_line)
    };
    let shows_a_list = |item: &Item| {
        use Content::{Cut, Dots, Position};
        matches!(
            item.content,
            Dots | Cut
                | Position(_)
                | Content::Mark(Mark::Afresh)
                | Content::Doubt(Doubt::Damaged(_), _)
        )
    };
    are_lone
        && runs.len() < passage.options.misplaced
        && passage.marking == Marking::None
        // A program's other runs show that its lines are moves.
        && passage.options.sample.is_none()
        && passage.items.iter().any(is_line_of_text)
        && !passage.items.iter().any(shows_a_list)
}
