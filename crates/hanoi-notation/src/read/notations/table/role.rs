//! What the name of a column or a field says of it.

use crate::read::Label;
use crate::read::notations::phrases::peg;
use crate::read::token::{Kind, Token, has_word};
use crate::read::words::{Name, Word};

/// What a column or a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read::notations) enum Role {
    Step,
    Disk,
    From,
    To,
    /// A whole move.
    Move,
    State,
    /// The disks on one peg.
    Stack(Label),
    Other,
}

impl Role {
    pub(in crate::read::notations) fn of(name: &[Token<'_>]) -> Self {
        let has = |words: &[Word]| has_word(name, words);
        let is_from = has(&[Word::From, Word::Name(Name::Source)]);
        let is_to = has(&[Word::To, Word::Name(Name::Destination)]);
        let stack = peg(name).filter(|(_, length)| *length == name.len()).map(|(label, _)| label);
        let has_label =
            name.iter().any(|token| matches!(token.kind, Kind::Letter(_) | Kind::Number(_)));
        match stack {
            _ if has(&[Word::State]) && !is_from && !is_to => Self::State,
            Some(label) if has_label && (name.len() > 1 || !label.is_number()) => {
                Self::Stack(label)
            }
            _ if name.iter().rposition(|token| token.kind == Kind::Close).is_some_and(|at| {
                !name[..at].iter().any(|token| matches!(token.kind, Kind::Open(_)))
            }) =>
            {
                Self::Other
            }
            _ if has_label || name.len() > 5 || has(&[Word::Unknown]) && name.len() > 2 => {
                Self::Other
            }
            _ if is_from && is_to => Self::Move,
            _ if has(&[Word::Disk]) && !is_from && (!is_to || has(&[Word::Move])) => Self::Disk,
            _ if is_from => Self::From,
            _ if is_to => Self::To,
            _ if has(&[Word::Step, Word::Index]) || name.iter().any(|token| token.text == b"#") => {
                Self::Step
            }
            _ if has(&[Word::Move, Word::List]) => Self::Move,
            Some(label) if !label.is_number() => Self::Stack(label),
            _ => Self::Other,
        }
    }
}
