//! What stands before a move: its number, or a label such as "Solution:".

use super::token::{Kind, Token, has_word, kind_at};
use super::words::Word;

/// What is left after bullets and numbering such as `3.`, `(3)` and `Step 3:`.
pub(super) fn without_numbering(mut tokens: &[Token]) -> &[Token] {
    use Kind::{Close, Colon, Dash, Greater, Number, Open, Stop, Symbol};
    loop {
        let kinds: [_; 5] = std::array::from_fn(|index| kind_at(tokens, index));
        let length = match kinds {
            [Some(Dash | Greater | Symbol), Some(_), ..] => 1,
            [
                Some(Kind::Word(Word::Step)),
                Some(Number(_)),
                Some(Stop | Colon | Close | Dash),
                ..,
            ] => 3,
            // "Move 1 of 3:"
            [
                Some(Kind::Word(Word::Step | Word::Move)),
                Some(Number(_)),
                Some(Symbol | Kind::Word(Word::Filler)),
                Some(Number(_)),
                Some(Colon),
            ] => 5,
            [Some(Kind::Word(Word::Step)), Some(Number(_)), ..] => 2,
            [Some(Kind::Word(Word::Ordinal(_))), Some(Kind::Comma | Colon), Some(_), ..] => 2,
            [Some(Kind::Word(Word::Ordinal(_))), Some(Kind::Pair(..)), ..] => 1,
            [Some(Kind::Word(Word::Move)), Some(Number(_)), Some(Stop | Colon | Close), ..] => 3,
            [Some(Kind::Word(Word::Move)), Some(Number(_)), Some(Dash), Some(_), Some(_)] => 3,
            [Some(Number(_)), Some(Stop | Colon | Close), Some(_), ..] => 2,
            [
                Some(Number(_)),
                Some(Dash | Kind::Comma),
                Some(Kind::Word(Word::Move | Word::Verb | Word::Disk)),
                ..,
            ] => 2,
            [Some(Open(_)), Some(Number(_)), Some(Close), Some(next), _]
                if !matches!(next, Open(_) | Kind::Comma) =>
            {
                3
            }
            [
                Some(Open(_)),
                Some(Kind::Word(Word::Step | Word::Move)),
                Some(Number(_)),
                Some(Close),
                _,
            ] => 4,
            _ => return tokens,
        };
        tokens = &tokens[length..];
    }
}

/// Whether a label like "Solution" or "Step 3" says that moves follow.
pub(super) fn announces_moves(label: &[Token]) -> bool {
    has_word(label, &[Word::Answer, Word::Recap, Word::Moves, Word::Move, Word::Step])
        && !has_word(label, &[Word::Total, Word::Unreal, Word::State])
        && !is_aside(label)
}

/// Whether a label like "Goal" or "For example" says that what follows was not played.
pub(super) fn is_aside(label: &[Token]) -> bool {
    let last_word = label.iter().rev().find_map(|token| match token.kind {
        Kind::Word(word) if ![Word::Filler, Word::Many, Word::Is].contains(&word) => Some(word),
        _ => None,
    });
    matches!(last_word, Some(Word::Topic | Word::Unreal))
        && !has_word(label, &[Word::Answer, Word::Moves, Word::Enter])
}

pub(super) fn is_numbering(tokens: &[Token]) -> bool {
    let kinds = (kind_at(tokens, 0), kind_at(tokens, 1), tokens.len());
    matches!(kinds, (Some(Kind::Word(Word::Step | Word::Move)), Some(Kind::Number(_)), 2))
}

/// What is left after a prompt's "(1 to 10)".
pub(super) fn without_choices(tokens: &[Token]) -> &[Token] {
    let is_open =
        kind_at(tokens, 0) == Some(Kind::Open(b'(')) && kind_at(tokens, 2) != Some(Kind::Comma);
    let close = tokens.iter().take(8).position(|token| token.kind == Kind::Close);
    close.filter(|_| is_open).map_or(tokens, |close| &tokens[close + 1..])
}
