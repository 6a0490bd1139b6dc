//! Lines that name two pegs and are no move. Within the answer such a line is a fault, and
//! outside it a note, so each waits until the next move or the end shows which it is.

use super::PassedOver;
use crate::read::{Label, Place, Problem, Quote, Said};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// It belongs to any list that it touches.
    Damaged,
    Mention,
    Remark,
    /// It is a heading if the next move leaves this peg.
    Plan(Label),
}

pub(super) struct Doubt {
    pub(super) problem: Problem,
    pub(super) quote: Quote,
    pub(super) kind: Kind,
    /// How much other text had come before it.
    pub(super) text_before: u64,
}

impl Doubt {
    pub(super) fn new(problem: Problem, kind: Kind, place: Place<'_>, text_before: u64) -> Self {
        Self { problem, quote: place.keep(), kind, text_before }
    }

    pub(super) fn is_heading_of(&self, said: &Said) -> bool {
        self.kind == Kind::Plan(said.written.from)
    }

    /// Whether it is the beginning of the list whose first move follows this much text.
    pub(super) fn begins(&self, first: &Said, text: u64) -> bool {
        match self.kind {
            Kind::Damaged => self.text_before == text,
            Kind::Mention => first.step == Some(2),
            Kind::Remark | Kind::Plan(_) => false,
        }
    }
}

/// The doubtful lines since the last move.
#[derive(Default)]
pub(super) struct Doubts {
    /// The one that a fault would name.
    pub(super) weightiest: Option<Doubt>,
    pub(super) lines: PassedOver,
}

impl Doubts {
    pub(super) fn add(&mut self, doubt: Doubt, follows_a_move: bool) {
        self.lines.add(doubt.quote.line);
        let overrules =
            self.weightiest.as_ref().is_none_or(|earlier| match (earlier.kind, doubt.kind) {
                (Kind::Plan(_), _) => true,
                _ if follows_a_move => false,
                // Before the list, what counts is the line that touches it.
                (Kind::Damaged, Kind::Damaged) => earlier.text_before < doubt.text_before,
                (_, kind) => matches!(kind, Kind::Damaged | Kind::Mention),
            });
        if overrules {
            self.weightiest = Some(doubt);
        }
    }
}
