//! `[[3], [], [2, 1]]`, and one peg of it: `A: 3 2 1`.

use super::phrases::{Context, Lead, Match, Phrase, Within, is_pause, peg};
use crate::read::token::{Kind, Token, has_word, kind_at, kinds};
use crate::read::words::{Name, Word};
use crate::read::{Label, Stacks};

/// A list of disks for each peg.
pub(super) fn lists(tokens: &[Token<'_>], context: Context) -> Match {
    let skip = |at: usize| {
        at + tokens[at..]
            .iter()
            .take_while(|token| matches!(token.kind, Kind::Comma | Kind::Newline | Kind::Comment))
            .count()
    };
    let Kind::Open(b'[' | b'(') = kind_at(tokens, 0) else { return None };
    let is_wrapped = matches!(kind_at(tokens, skip(1)), Kind::Open(_));
    if !is_wrapped && context.within == Within::List {
        return None;
    }
    let mut stacks = Vec::new();
    let mut at = usize::from(is_wrapped);
    for _ in 0..context.pegs {
        let (disks, length) = bracketed(&tokens[skip(at)..])?;
        stacks.push(disks);
        at = skip(at) + length;
    }
    if is_wrapped {
        at = Some(skip(at) + 1).filter(|&end| kind_at(tokens, end - 1) == Kind::Close)?;
    }
    // Moves name the same peg or disk more than once.
    let mut disks = stacks.concat();
    disks.sort_unstable();
    let is_distinct = disks.windows(2).all(|pair| pair[0] != pair[1]);
    let has_empty_peg = stacks.iter().any(Vec::is_empty) && disks.first() != Some(&0);
    (is_distinct || has_empty_peg || context.lead == Lead::State)
        .then_some((Phrase::Position(Stacks::in_order(stacks)), at))
}

fn bracketed(tokens: &[Token<'_>]) -> Option<(Vec<u32>, usize)> {
    let Kind::Open(_) = kind_at(tokens, 0) else { return None };
    let is_inside = |token: &&Token<'_>| {
        matches!(token.kind, Kind::Number(_) | Kind::Comma | Kind::Newline | Kind::Word(Word::Disk))
    };
    let length = 1 + tokens[1..].iter().take_while(is_inside).count();
    (kind_at(tokens, length) == Kind::Close).then(|| (numbers(&tokens[..length]), length + 1))
}

pub(super) fn numbers(tokens: &[Token<'_>]) -> Vec<u32> {
    let number = |token: &Token<'_>| match token.kind {
        Kind::Number(number) => Some(number),
        _ => None,
    };
    tokens.iter().filter_map(number).collect()
}

/// A peg and its disks.
pub(super) fn stack(tokens: &[Token<'_>], context: Context) -> Match {
    let (label, mut at) = peg(tokens)?;
    let separator = kind_at(tokens, at);
    let is_set_off = matches!(separator, Kind::Colon | Kind::Equals | Kind::Bar);
    // "1: [1, 0, 2]" is a numbered move.
    if at == 1 && label.is_number() && context.within != Within::Object
        || matches!(label, Label::Letter('J'..='K' | 'N'))
    {
        return None;
    }
    at += usize::from(is_set_off);
    at += usize::from(matches!(kind_at(tokens, at), Kind::Word(Word::Many)));
    if (is_set_off || kind_at(tokens, at) == Kind::Open(b'['))
        && let Some((disks, length)) = bracketed(&tokens[at..])
    {
        return Some((Phrase::Stack(label, disks), at + length));
    }
    // "A: [large, small]".
    let is_size = |token: &&Token<'_>| {
        matches!(
            token.kind,
            Kind::Word(Word::Size | Word::Disk | Word::And)
                | Kind::Comma
                | Kind::Open(_)
                | Kind::Close
        )
    };
    let in_words = at + tokens[at..].iter().take_while(is_size).count();
    if is_set_off
        && has_word(&tokens[at..in_words], &[Word::Size])
        && kind_at(tokens, in_words) != Kind::Word(Word::From)
    {
        return Some((Phrase::Text, in_words));
    }
    // "Source: 1, Target: 3" is a move.
    let is_role =
        matches!(tokens[0].kind, Kind::Word(Word::Name(Name::Source | Name::Destination)));
    let is_listed = |token: &&Token<'_>| {
        matches!(token.kind, Kind::Number(_) | Kind::Comma | Kind::Dash | Kind::Word(Word::Empty))
    };
    let end = at + tokens[at..].iter().take_while(is_listed).count();
    let is_over = match kinds::<2>(&tokens[end..]) {
        [Kind::Bar, ..] => separator != Kind::Bar,
        [Kind::Word(Word::Peg | Word::Tower), ..] | [_, Kind::Colon | Kind::Equals] => true,
        [next, _] => is_pause(next),
    };
    (is_set_off && is_over && !is_role)
        .then(|| (Phrase::Stack(label, numbers(&tokens[at..end])), end))
}
