//! `[1, 0, 2]`, `("a", "c")`, `{"from": "A", "to": "C"}`, `move(1, A, C)`.

use super::phrases::{self, Context, Lead, Match, Phrase, Within, group, peg};
use super::positions;
use super::table::Role;
use crate::read::token::{Kind, Token, has_word, kind_at, kinds};
use crate::read::words::{Name, Word};
use crate::read::{DiskName, Form, Label, Notation, Problem, Written};

/// A function with its arguments, which is a move only if its name says so.
pub(super) fn call(tokens: &[Token<'_>], context: Context) -> Match {
    let [name, open, ..] = tokens else { return None };
    let is_name = matches!(
        name.kind,
        Kind::Word(Word::Unknown | Word::Topic | Word::Move | Word::Moves) | Kind::Pair(b'a'.., _)
    );
    if !is_name || open.kind != Kind::Open(b'(') || name.end() != open.start {
        return None;
    }
    let length = 1 + group(&tokens[1..])?;
    let inside = &tokens[2..length - 1];
    let phrase = match (tuple(inside, context), name.kind) {
        (Some(written), Kind::Word(Word::Move)) => {
            Phrase::Move(written, Form::Other(Notation::Lists))
        }
        (Some(written), _) => Phrase::Mention(Some(written)),
        _ if has_word(inside, &[Word::From])
            || name.kind == Kind::Word(Word::Move)
                && inside.iter().any(|token| token.kind == Kind::Equals)
            || inside.iter().any(|token| token.kind == Kind::Arrow) =>
        {
            return None;
        }
        _ => Phrase::Text,
    };
    Some((phrase, length))
}

/// One move in its brackets. In a list, brackets that hold anything else are a damaged move.
pub(super) fn item(tokens: &[Token<'_>], context: Context) -> Match {
    let [Kind::Open(bracket), first] = kinds(tokens) else { return None };
    let is_nested = |token: &Token<'_>| matches!(token.kind, Kind::Open(_));
    let is_in_list = context.within == Within::List;
    if bracket != b'{' && matches!(first, Kind::Open(_)) {
        return None;
    }
    let Some(length) = group(tokens) else {
        let is_flat = !tokens[1..].iter().any(is_nested) && tokens.len() < 32 && first != Kind::End;
        return (is_in_list && is_flat)
            .then_some((Phrase::Problem(Problem::MissingPeg), tokens.len()));
    };
    let inside = &tokens[1..length - 1];
    if let Some(written) = tuple(inside, context) {
        return Some((Phrase::Move(written, Form::Other(Notation::Lists)), length));
    }
    if bracket == b'{'
        && let Some(phrase) = object(inside, context)
    {
        return Some((phrase, length));
    }
    let holds_more = inside.iter().any(|token| {
        is_nested(token)
            || matches!(
                token.kind,
                Kind::Arrow | Kind::Pair(..) | Kind::Dots | Kind::Word(Word::Move | Word::Verb)
            )
    });
    let is_remark = bracket == b'(' && matches!(first, Kind::Word(_));
    (is_in_list && !holds_more && !is_remark)
        .then_some((Phrase::Problem(Problem::NotAMove), length))
}

fn tuple(inside: &[Token<'_>], context: Context) -> Option<Written> {
    let (mut labels, mut disk, mut at) = (arrayvec::ArrayVec::<Label, 3>::new(), None, 0);
    let mut is_separated = true;
    while at < inside.len() {
        at += match inside[at].kind {
            // Lisp writes `(A . B)` and `[:a :b]`.
            Kind::Newline | Kind::Comment => 1,
            Kind::Stop if labels.len() == 1 => 1,
            Kind::Colon if at == 0 || inside[at - 1].end() < inside[at].start => 1,
            Kind::Comma if !std::mem::replace(&mut is_separated, true) => 1,
            _ => {
                is_separated = false;
                if disk.is_none()
                    && let Some((name, length)) = phrases::disk(&inside[at..])
                {
                    disk = Some(name);
                    length
                } else {
                    let (label, length) = value(&inside[at..], context)?;
                    labels.try_push(label).ok()?;
                    length
                }
            }
        };
    }
    let (disk, from, to) = match (disk, &labels[..]) {
        (_, &[from, to]) => (disk, from, to),
        (None, &[Label::Number(disk), from, to]) if from.is_number() == to.is_number() => {
            (Some(DiskName::Number(disk)), from, to)
        }
        (None, &[from, to, Label::Number(disk)] | &[from, Label::Number(disk), to]) => {
            (Some(DiskName::Number(disk)), from, to)
        }
        _ => return None,
    };
    (from.is_number() == to.is_number()).then_some(Written { disk, from, to })
}

/// In a list or a field, any one word is a peg's name.
pub(super) fn value(tokens: &[Token<'_>], context: Context) -> Option<(Label, usize)> {
    let is_name = context.within == Within::List
        && matches!(kind_at(tokens, 0), Kind::Word(Word::Unknown | Word::Ordinal(_)));
    peg(tokens).or_else(|| is_name.then(|| (tokens[0].as_label(), 1)))
}

fn object(inside: &[Token<'_>], context: Context) -> Option<Phrase> {
    let mut depth = 0;
    let fields = inside.split(|token| {
        depth +=
            i32::from(matches!(token.kind, Kind::Open(_))) - i32::from(token.kind == Kind::Close);
        depth == 0 && token.kind == Kind::Comma
    });
    let mut disk = None;
    let mut from = None;
    let mut to = None;
    let mut position = None;
    for field in fields {
        let Some(colon) =
            field.iter().position(|token| matches!(token.kind, Kind::Colon | Kind::Equals))
        else {
            continue;
        };
        let key = &field[..colon];
        let given = &field[colon + 1..];
        let label =
            || value(given, Context { within: Within::List, ..context }).map(|(label, _)| label);
        match Role::of(key) {
            _ if has_word(key, &[Word::Moves, Word::Answer])
                && matches!(kind_at(given, 0), Kind::Open(_)) =>
            {
                return None;
            }
            // A legend names all three pegs.
            _ if has_word(key, &[Word::Name(Name::Spare)]) && disk.is_none() => {
                return Some(Phrase::Remark(None));
            }
            Role::From => from = from.or(label()),
            Role::To => to = to.or(label()),
            Role::Disk => disk = disk_in(given),
            Role::State => {
                position = positions::lists(given, Context { lead: Lead::State, ..context })
            }
            _ => {}
        }
    }
    let written = Written { disk, from: from?, to: to? };
    Some(match position {
        Some((Phrase::Position(stacks), _)) => Phrase::MoveAndPosition(written, stacks),
        _ => Phrase::Move(written, Form::Other(Notation::Objects)),
    })
}

/// The disk that a field or a cell names.
pub(super) fn disk_in(tokens: &[Token<'_>]) -> Option<DiskName> {
    match kind_at(tokens, 0) {
        Kind::Number(number) => Some(DiskName::Number(number)),
        Kind::Letter(letter) => Some(DiskName::Letter(letter.to_ascii_uppercase())),
        _ => Some(phrases::disk(tokens)?.0),
    }
}
