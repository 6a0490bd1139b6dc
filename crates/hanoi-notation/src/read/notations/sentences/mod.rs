//! "Move disk 1 from A to C", and a planner's `(move d1 d2 peg3)`.

mod parts;

use parts::{Parts, Subject, place, walk};

use super::pairs;
use super::phrases::{self, Context, Lead, Match, Phrase, is_pause, peg};
use crate::read::token::{Kind, Token, has_word, kind_at, kinds};
use crate::read::words::{Name, Word};
use crate::read::{DiskName, Form, Label, Notation, Problem, Written};

/// A verb, a disk, and what it leaves and lands on, which a planner names by a peg or a disk.
pub(super) fn action(tokens: &[Token<'_>], _: Context) -> Match {
    let mut at = match kinds(tokens) {
        [Kind::Word(Word::Move), Kind::Dash, Kind::Word(Word::Disk)] => 3,
        [Kind::Word(Word::Move), ..] => 1,
        _ => return None,
    };
    let (disk, length) = match kind_at(tokens, at) {
        Kind::Letter(letter) => (DiskName::Letter(letter.to_ascii_uppercase()), 1),
        _ => phrases::disk(&tokens[at..])?,
    };
    at += length;
    let mut support = || {
        let (label, length) = match phrases::disk(&tokens[at..]) {
            Some((DiskName::Number(disk), length)) => (Label::Disk(disk), length),
            _ => peg(&tokens[at..])?,
        };
        at += length;
        Some(label)
    };
    let written = Written { disk: Some(disk), from: support()?, to: support()? };
    let is_over = is_pause(kind_at(tokens, at)) || matches!(kind_at(tokens, at), Kind::Open(_));
    is_over.then_some((Phrase::Move(written, Form::Other(Notation::Plan)), at))
}

pub(super) fn sentence(tokens: &[Token<'_>], context: Context) -> Match {
    match kinds(tokens) {
        [Kind::Word(Word::Move | Word::Verb | Word::Disk | Word::From), _]
        | [Kind::Word(Word::Size), Kind::Word(Word::Disk)] => {}
        [Kind::Word(Word::Name(Name::Source)), Kind::Colon | Kind::Equals]
            if peg(&tokens[2..]).is_some() => {}
        _ => return None,
    }
    let (parts, end) = walk(tokens, context);
    let has_verb = has_word(&tokens[..end], &[Word::Move, Word::Verb]);
    // "Disk 3 is on A, and disk 1 on B".
    if !has_verb && parts.on.is_some() && !has_word(&tokens[..end], &[Word::From, Word::To]) {
        return None;
    }
    match parts.pegs() {
        Some((from, to)) => Some(with_two_pegs(
            tokens,
            end,
            &parts,
            Written { disk: parts.disk, from, to },
            context,
        )),
        None => Some((with_one_peg(tokens, end, &parts, context)?, end)),
    }
}

fn is_order(tokens: &[Token<'_>]) -> bool {
    matches!(kind_at(tokens, 0), Kind::Word(Word::Move | Word::Verb))
}

/// "Disk 3 will go to C", "Disk 3 might go to C": a word that is not known may say that it has not gone.
fn is_hedged(sentence: &[Token<'_>]) -> bool {
    let may_hedge =
        |token: &Token<'_>| token.kind == Kind::Word(Word::Unknown) || token.text == b"will";
    let leads_to_peg = |token: &&Token<'_>| matches!(token.kind, Kind::Word(Word::From | Word::To));
    !is_order(sentence) && sentence.iter().take_while(|token| !leads_to_peg(token)).any(may_hedge)
}

/// What a sentence of `end` tokens is that names one peg, or none.
fn with_one_peg(
    tokens: &[Token<'_>],
    end: usize,
    parts: &Parts,
    context: Context,
) -> Option<Phrase> {
    let is_order = is_order(tokens);
    let damaged = Phrase::Problem(parts.gap.unwrap_or(Problem::MissingPeg));
    let has_verb = has_word(&tokens[..end], &[Word::Move, Word::Verb]);
    let lacks_a_peg = parts.gap.is_some() || has_word(&tokens[..end], &[Word::From]);
    match (parts.subject, parts.disk, parts.to.or(parts.on)) {
        (Subject::Many, ..) if parts.has_peg() => Some(Phrase::Plan(None)),
        (Subject::Unreal, Some(disk), Some(to)) if parts.to.is_some() => {
            Some(Phrase::Remark(Some(Written { disk: Some(disk), from: Label::Unsaid, to })))
        }
        (Subject::Many | Subject::Unreal, ..) => None,
        (_, Some(disk), Some(to))
            if parts.from.is_none()
                && !lacks_a_peg
                && (is_order
                    || has_verb
                    || context.step.is_some()
                    || context.lead == Lead::None && parts.to.is_some()) =>
        {
            let written = Written { disk: Some(disk), from: Label::Unsaid, to };
            Some(match is_hedged(&tokens[..end]) {
                true => Phrase::Description(written),
                false => Phrase::Move(written, Form::SENTENCE),
            })
        }
        // "Source: A" may be a line of a legend.
        _ if kind_at(tokens, 0) == Kind::Word(Word::Name(Name::Source)) => {
            Some(Phrase::Remark(None))
        }
        _ if !is_order && parts.from.is_none() => None,
        _ if parts.from.or(parts.to).is_some() => Some(damaged),
        (Subject::DiskBySize, _, Some(_)) => Some(damaged),
        (_, Some(_), _) if context.lead == Lead::None => Some(damaged),
        _ => None,
    }
}

/// What a sentence of `end` tokens is that names both pegs, and where it ends with what trails it.
fn with_two_pegs(
    tokens: &[Token<'_>],
    end: usize,
    parts: &Parts,
    written: Written,
    context: Context,
) -> (Phrase, usize) {
    let Written { disk, from, to } = written;
    let is_order = is_order(tokens);
    let subject = parts.subject;
    let rest = &tokens[end..];
    let phrase = match (subject, kinds(rest)) {
        (Subject::Unreal, _) => Phrase::Remark(Some(written)),
        (_, [Kind::Comma, Kind::Word(Word::Name(Name::Spare))]) if disk.is_none() && !is_order => {
            Phrase::Remark(None)
        }
        (Subject::Unnamed, [Kind::Word(Word::Via), _])
            if disk.is_none() && context.step.is_none() =>
        {
            Phrase::Remark(None)
        }
        (Subject::Many, _) => Phrase::Plan(Some(from)),
        _ if has_count(rest) && is_order && kind_at(tokens, 0) != Kind::Word(Word::Move) => {
            Phrase::Plan(Some(from))
        }
        _ if pairs::chains(rest) => Phrase::Problem(Problem::ExtraPeg),
        _ if from.is_number() != to.is_number() => Phrase::Problem(Problem::MissingPeg),
        // "It took me 2 to 3 hours", "the sequence goes 1, 3, 7".
        (Subject::Unnamed, [next, _])
            if disk.is_none()
                && to.is_number()
                && !has_word(&tokens[..end], &[Word::Move, Word::From, Word::Peg])
                && matches!(next, Kind::Word(Word::Unknown) | Kind::Comma)
                && parts.form.is_none() =>
        {
            Phrase::Remark(Some(written))
        }
        (Subject::Unnamed, _)
            if disk.is_none()
                && has_word(&tokens[..end], &[Word::Unknown, Word::Short])
                && !has_word(&tokens[..end], &[Word::From, Word::On]) =>
        {
            Phrase::Mention(Some(written))
        }
        (Subject::Unnamed, _) if let Some(form) = parts.form => Phrase::Move(written, form),
        (Subject::Unnamed, _)
            if disk.is_none()
                && matches!(context.lead, Lead::Prose | Lead::Topic)
                && kind_at(tokens, 0) != Kind::Word(Word::Move) =>
        {
            Phrase::Mention(Some(written))
        }
        _ if is_order => Phrase::Move(written, Form::SENTENCE),
        (Subject::DiskBySize, _) if disk.is_none() => Phrase::Description(written),
        _ if is_hedged(&tokens[..end]) => Phrase::Description(written),
        (Subject::Unnamed, _)
            if context.lead != Lead::None && context.lead != Lead::Announcement =>
        {
            Phrase::Mention(Some(written))
        }
        (Subject::Unnamed, _) if kind_at(tokens, 0) != Kind::Word(Word::From) => {
            Phrase::Description(written)
        }
        _ if matches!(context.lead, Lead::Prose | Lead::Topic) => Phrase::Description(written),
        _ => Phrase::Move(written, Form::SENTENCE),
    };
    let length = end + trailing(&phrase, rest);
    (phrase, length)
}

/// How many tokens after its pegs still belong to a sentence.
fn trailing(phrase: &Phrase, rest: &[Token<'_>]) -> usize {
    match kind_at(rest, 0) {
        Kind::Word(Word::Via) => place(&rest[1..]).map_or(0, |(_, length)| 1 + length),
        _ if matches!(phrase, Phrase::Plan(_)) && has_count(rest) => 4,
        _ => 0,
    }
}

/// "(3 moves)".
fn has_count(rest: &[Token<'_>]) -> bool {
    matches!(kinds(rest), [Kind::Open(_), Kind::Number(_), Kind::Word(Word::Moves), Kind::Close])
}
