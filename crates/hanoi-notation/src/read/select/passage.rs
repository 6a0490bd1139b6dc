//! The items that hold the answer, and the questions that several rules ask about them.

use std::ops::Range;

use crate::read::{Content, Document, Form, Item, Mark, Mode, Options, Place, Run, Written};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Marking {
    None,
    /// "Answer:", or `\boxed{`.
    Heading,
    /// `moves = [`.
    List,
    Tags,
}

pub(crate) struct Passage<'d> {
    pub(crate) document: &'d Document,
    pub(crate) items: Vec<Item>,
    pub(crate) options: Options<'d>,
    pub(crate) marking: Marking,
    /// Where its mark stands.
    pub(crate) place: Place,
    /// Whether a closing mark or another passage comes after it.
    pub(crate) has_ended: bool,
    pub(crate) has_prose: bool,
}

impl<'d> Passage<'d> {
    pub(crate) fn whole(document: &'d Document, items: Vec<Item>, options: Options<'d>) -> Self {
        let has_prose =
            items.iter().any(|item| matches!(item.content, Content::Prose | Content::Dots));
        Self {
            document,
            items,
            options,
            marking: Marking::None,
            place: Place::default(),
            has_ended: false,
            has_prose,
        }
    }

    /// Whether marks show both where the answer begins and where it ends.
    pub(crate) fn is_enclosed(&self) -> bool {
        matches!(self.marking, Marking::Tags | Marking::List)
    }

    /// Whether all of it is the answer, as marks or the verifier's options say.
    pub(crate) fn is_all_answer(&self) -> bool {
        self.is_enclosed() || self.options.mode != Mode::Free
    }

    /// The runs, each with its index among the items.
    pub(crate) fn runs(&self) -> impl DoubleEndedIterator<Item = (usize, &Run)> {
        self.items.iter().enumerate().filter_map(|(at, item)| Some((at, item.run()?)))
    }

    pub(super) fn run(&self, at: usize) -> &Run {
        self.items[at].run().expect("the index is that of a run")
    }

    pub(super) fn has_moves(&self) -> bool {
        self.runs().any(|(_, run)| run.style.form != Form::POSITIONS)
    }

    /// The indices of its positions, if they are enough to be a list.
    pub(super) fn positions(&self) -> Vec<usize> {
        let is_position = |&at: &usize| match &self.items[at].content {
            Content::Run(run) => run.style.form == Form::POSITIONS,
            content => matches!(content, Content::Position(_) | Content::Drawing(_)),
        };
        match Vec::from_iter((0..self.items.len()).filter(is_position)) {
            all if all.len() == 1 && self.items[all[0]].run().is_none() => Vec::new(),
            all => all,
        }
    }

    /// The moves that are held of the runs at these indices.
    pub(crate) fn moves(&self, runs: &[usize]) -> impl Iterator<Item = &'d Written> {
        let indices = runs.iter().filter_map(|&at| self.items[at].run());
        indices.flat_map(|run| run.moves.clone()).map(|index| self.document.written(index))
    }

    /// Whether a line of other text stands between two items.
    pub(crate) fn is_apart(&self, earlier: usize, later: usize) -> bool {
        let above = self.items[earlier].last_line;
        let below = self.items[later].place.line;
        self.items[earlier + 1..later].iter().any(|item| {
            let is_text = match item.content {
                Content::Mark(mark) => mark != Mark::Afresh,
                Content::Prose | Content::Doubt(..) | Content::Count(_) => true,
                _ => false,
            };
            is_text && item.last_line > above && item.place.line < below
        })
    }

    /// Whether two items stand on one line, or on two with no other between them.
    pub(crate) fn touch(&self, earlier: usize, later: usize) -> bool {
        self.items[later].place.line <= self.items[earlier].last_line + 1
    }

    /// Whether other text or a blank line stands between two items.
    pub(crate) fn has_break(&self, earlier: usize, later: usize) -> bool {
        self.is_apart(earlier, later) || (earlier..later).any(|at| !self.touch(at, at + 1))
    }

    pub(crate) fn text_between(&self, earlier: usize, later: usize) -> &'d [u8] {
        &self.document.text[self.items[earlier].place.end..self.items[later].place.start]
    }

    pub(crate) fn has_mark(&self, items: Range<usize>, mark: Mark) -> bool {
        self.items[items].iter().any(|item| item.content == Content::Mark(mark))
    }
}
