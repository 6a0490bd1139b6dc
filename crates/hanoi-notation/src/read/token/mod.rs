//! The words, numbers and signs of a text.

mod lexemes;
mod lexer;

pub(super) use lexemes::mark_at;
pub(super) use lexer::Lexer;

use super::words::Word;
use super::{Label, Mark, Problem};

pub(super) const LONGEST_WORD: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number(u32),
    /// As written, in either case.
    Letter(u8),
    /// A word of two letters that may be two pegs.
    Pair(u8, u8),
    Word(Word),
    Arrow,
    Dash,
    Open(u8),
    Close,
    Comma,
    Colon,
    Equals,
    Stop,
    Question,
    Bar,
    Dots,
    /// A minus sign or an arrow that points back: never part of a move.
    Odd,
    Symbol,
    Comment,
    Newline,
    Mark(Mark),
    Refused(Problem),
    /// Stands for what lies past the last token.
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) start: usize,
    pub(super) text: &'a [u8],
    /// Whether a `*` that multiplies, as in `2*3` or `2 ** 3`, was dropped before it.
    pub(super) follows_star: bool,
}

impl Token<'_> {
    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// What it calls a peg, if it could be one.
    pub(super) fn label(&self) -> Option<Label> {
        match self.kind {
            Kind::Number(number) => Some(Label::Number(number)),
            Kind::Letter(letter) => Some(Label::Letter(letter.to_ascii_uppercase().into())),
            Kind::Word(Word::Name(_)) => Some(self.as_label()),
            _ => None,
        }
    }

    pub(super) fn as_label(&self) -> Label {
        Label::of(&String::from_utf8_lossy(self.text))
    }
}

/// The kinds of the first few tokens, for matching against a pattern.
pub(super) fn kinds<const N: usize>(tokens: &[Token<'_>]) -> [Kind; N] {
    std::array::from_fn(|index| kind_at(tokens, index))
}

pub(super) fn kind_at(tokens: &[Token<'_>], index: usize) -> Kind {
    tokens.get(index).map_or(Kind::End, |token| token.kind)
}

pub(super) fn has_word(tokens: &[Token<'_>], words: &[Word]) -> bool {
    tokens.iter().any(|token| matches!(token.kind, Kind::Word(word) if words.contains(&word)))
}
