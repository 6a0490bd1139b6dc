//! Turns each part that was selected, and what stands among and beside its moves, into things to
//! replay.

mod counts;
mod doubts;
mod ending;
mod readings;

use std::ops::Range;

pub(crate) use readings::{Readings, Rival};

use super::select::Passage;
use super::{Content, Item, Mark, Notation, Place, Problem, Run, Stated, Style};

/// A position or `...` belongs to a move only within this many items of it.
const REACH: usize = 32;

/// Whether a count or a position surely speaks of the list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Certainty {
    Sure,
    /// Other text sets it apart, so it may speak of something else.
    Unsure,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    /// Go on from the moves that were replayed when the document was last full.
    Resume,
    Play(Range<usize>),
    /// Play the move that leads to this position.
    Reach(usize, Place),
    Check(usize, Place, Certainty),
    Refuse(Problem, Place),
    /// Play no more, as `...` stands here.
    GiveUp(Place),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct StatedCount {
    pub(crate) stated: Stated,
    pub(crate) place: Place,
    pub(crate) certainty: Certainty,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Ending {
    #[default]
    Whole,
    /// A tag, a bracket or a thought is left open.
    Cut,
    CutWithinAMove(Place),
}

/// One reading of a text.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Candidate {
    pub(crate) actions: Vec<Action>,
    /// That of its first move. `None` if it has none.
    pub(crate) notation: Option<Notation>,
    pub(crate) counts: Vec<StatedCount>,
    pub(crate) ending: Ending,
    /// The lines that name two pegs and are not played.
    pub(crate) passed_over: Vec<u64>,
    pub(crate) last_line: u64,
    last_run: Option<Run>,
}

impl Candidate {
    /// The reading that plays the items at these indices.
    fn of(passage: &Passage<'_>, played: &[usize]) -> Self {
        let mut candidate = Self { ending: ending::of(passage, played), ..Self::default() };
        let mut passed = 0;
        for (at, item) in passage.items.iter().enumerate() {
            if played.get(passed) == Some(&at) {
                candidate.play(item);
                passed += 1;
                continue;
            }
            let before = played[..passed].last().copied();
            let problem = doubts::problem(passage, at, played, passed);
            let refusal = problem.map(|problem| Action::Refuse(problem, item.place));
            candidate.actions.extend(refusal.or_else(|| sequel(passage, before?, at)));
        }
        if let (Some(&first), Some(&last)) = (played.first(), played.last()) {
            candidate.counts = counts::around(passage, first, last);
        }
        candidate
    }

    fn play(&mut self, item: &Item) {
        let (action, run) = match &item.content {
            Content::Run(run) if run.replayed > 0 => (Action::Resume, Some(run.clone())),
            Content::Run(run) => (Action::Play(run.moves.clone()), Some(run.clone())),
            &Content::Doubt(_, Some(index)) => (Action::Play(index..index + 1), None),
            &(Content::Position(index) | Content::Drawing(index)) => {
                let style = Style::POSITIONS;
                let run =
                    Run { style, moves: 0..0, replayed: 0, first_step: None, last_step: None };
                (Action::Reach(index, item.place), Some(run))
            }
            other => unreachable!("{other:?} is never selected"),
        };
        self.actions.push(action);
        self.last_line = item.last_line;
        if let Some(run) = run {
            self.notation.get_or_insert(run.style.form.notation());
            self.last_run = Some(run);
        }
    }
}

/// What a position or `...` does, after the move or the position at `played`.
fn sequel(passage: &Passage<'_>, played: usize, at: usize) -> Option<Action> {
    let item = &passage.items[at];
    let is_all_answer = passage.is_all_answer();
    let is_near = at - played <= REACH;
    match item.content {
        Content::Dots | Content::CommentedDots
            if is_all_answer || is_near && !passage.is_apart(played, at) =>
        {
            Some(Action::GiveUp(item.place))
        }
        Content::Position(index) if is_all_answer || passage.touch(played, at) => {
            Some(Action::Check(index, item.place, Certainty::Sure))
        }
        Content::Position(index) if is_near => {
            let is_other = |item: &Item| {
                matches!(
                    item.content,
                    Content::Run(_) | Content::Position(_) | Content::Mark(Mark::Section)
                )
            };
            let is_next = !passage.items[played + 1..at].iter().any(is_other);
            is_next.then_some(Action::Check(index, item.place, Certainty::Unsure))
        }
        _ => None,
    }
}
