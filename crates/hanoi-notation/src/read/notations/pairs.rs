//! `AC`, `A -> C`, `1 3`, `2,A,B`.

use super::phrases::{Context, Lead, Match, Phrase, is_pause, peg, unmarked};
use crate::read::token::{Kind, Token, kind_at, kinds};
use crate::read::words::{Name, Word};
use crate::read::{Form, Label, Problem, Written};

pub(super) fn pair(tokens: &[Token<'_>], context: Context) -> Match {
    let is_peg = |letter: u8| usize::from(letter.to_ascii_uppercase() - b'A') < context.pegs;
    let is_word =
        |kind| matches!(kind, Kind::Word(word) if word != Word::And && word != Word::Step);
    let problem = |problem, length| Some((Phrase::Problem(problem), length));
    let letter = |letter: u8| Label::Letter(letter.to_ascii_uppercase().into());
    match kinds(tokens) {
        [Kind::Pair(from, to), next, _] => {
            let written = Written { disk: None, from: letter(from), to: letter(to) };
            match (is_peg(from) && is_peg(to), next) {
                (true, next) if is_word(next) => problem(Problem::NotAMove, 1),
                (true, _) => Some((Phrase::Move(written, Form::Bare), 1)),
                (false, next) if context.lead == Lead::None && from.is_ascii_uppercase() => {
                    (is_pause(next) || matches!(next, Kind::Pair(..)))
                        .then_some((Phrase::Move(written, Form::Bare), 1))
                }
                (false, _) => None,
            }
        }
        // In `1AC` the number is the disk or the step.
        [Kind::Number(number), Kind::Pair(..), _]
            if context.after.is_none() || tokens[0].end() == tokens[1].start =>
        {
            match pair(&tokens[1..], context)? {
                (Phrase::Move(written, form), length) => Some((
                    Phrase::Move(Written { disk: unmarked(number), ..written }, form),
                    1 + length,
                )),
                _ => None,
            }
        }
        [Kind::Arrow, Kind::Letter(_) | Kind::Number(_), end]
            if is_pause(end) && context.after.is_none() && context.lead == Lead::None =>
        {
            problem(Problem::MissingPeg, 2)
        }
        [Kind::Word(Word::Unknown), Kind::Arrow, Kind::Word(Word::Unknown | Word::Name(_))]
            if context.lead == Lead::None =>
        {
            problem(Problem::UnknownName, 3)
        }
        _ => linked(tokens, context).or_else(|| bare(tokens, context)),
    }
}

fn is_link(kind: Kind) -> bool {
    matches!(kind, Kind::Arrow | Kind::Dash | Kind::Word(Word::To))
}

/// Whether the tokens chain a further peg to a move, as `-> B` does and `-> B: [2]` does not.
pub(super) fn chains(tokens: &[Token<'_>]) -> bool {
    matches!(kind_at(tokens, 0), Kind::Arrow | Kind::Word(Word::To))
        && peg(&tokens[1..]).is_some_and(|(_, length)| {
            let next = kind_at(tokens, 1 + length);
            is_pause(next) || is_link(next)
        })
}

fn linked(tokens: &[Token<'_>], context: Context) -> Match {
    let (disk, start) = match kinds(tokens) {
        [Kind::Number(number), Kind::Comma, _] => (unmarked(number), 2),
        [
            Kind::Number(number),
            Kind::Letter(_) | Kind::Number(_) | Kind::Word(Word::Peg | Word::Tower | Word::Name(_)),
            _,
        ] => (unmarked(number), 1),
        _ => (None, 0),
    };
    let (from, length) = peg(&tokens[start..])?;
    let link = kind_at(tokens, start + length);
    let at = start + length + 1;
    if link == Kind::Odd {
        return peg(&tokens[at..]).map(|_| (Phrase::Problem(Problem::NotAMove), at));
    }
    let Some((to, length)) = is_link(link).then(|| peg(&tokens[at..]))? else {
        let problem = match kind_at(tokens, at) {
            next if is_pause(next) => Problem::MissingPeg,
            Kind::Word(Word::Unknown) if link == Kind::Arrow => Problem::UnknownName,
            _ => return None,
        };
        return Some((Phrase::Problem(problem), at));
    };
    let end = at + length;
    if let (Label::Number(low), Label::Number(high), false) = (from, to, link == Kind::Arrow) {
        // "1 to 10" is a range, and "2^3 - 1" a sum.
        let is_range = low as usize <= context.pegs && high as usize > context.pegs + 1;
        let is_tight = tokens[at - 2].end() == tokens[at - 1].start;
        let opens_a_list = context.lead == Lead::Announcement
            && is_tight
            && matches!(
                kinds::<3>(&tokens[end..]),
                [Kind::Comma, Kind::Number(_), Kind::Dash] | [Kind::Number(_), Kind::Dash, _]
            );
        if is_range
            || context.lead != Lead::None && link == Kind::Dash && !opens_a_list
            || kind_at(tokens, end) == Kind::Close && context.lead != Lead::None
        {
            return Some((Phrase::Words, end));
        }
    }
    // "spare = 6 - source - target".
    let follows_words = !matches!(context.lead, Lead::None | Lead::Announcement);
    if link == Kind::Dash && follows_words && matches!((from, to), (Label::Word(_), Label::Word(_)))
    {
        return Some((Phrase::Words, end));
    }
    if chains(&tokens[end..])
        || link == Kind::Dash
            && kind_at(tokens, end) == Kind::Dash
            && peg(&tokens[end + 1..]).is_some()
    {
        return Some((Phrase::Problem(Problem::ExtraPeg), end + 2));
    }
    if from.is_number() != to.is_number() {
        return (link == Kind::Arrow).then_some((Phrase::Problem(Problem::MissingPeg), end));
    }
    Some((Phrase::Move(Written { disk, from, to }, Form::Linked), end))
}

/// Up to five labels in a row with one kind of separator, each with the index past it.
fn run(tokens: &[Token<'_>], context: Context) -> Vec<(Label, usize)> {
    let mut labels = Vec::new();
    let mut at = 0;
    let mut has_commas = None;
    while labels.len() < 5
        && let Some((label, length)) = peg(&tokens[at..])
    {
        at += length;
        let is_next_step = context.step.is_some()
            && label.is_number()
            && matches!(kinds(&tokens[at..]), [Kind::Stop | Kind::Close | Kind::Colon, next] if !is_pause(next));
        if labels.len() >= 2 && is_next_step || !labels.is_empty() && chains(&tokens[at..]) {
            break;
        }
        labels.push((label, at));
        let is_comma = kind_at(tokens, at) == Kind::Comma;
        if *has_commas.get_or_insert(is_comma) != is_comma {
            break;
        }
        at += usize::from(is_comma);
    }
    labels
}

fn bare(tokens: &[Token<'_>], context: Context) -> Match {
    use Label::{Letter, Number};
    let run = run(tokens, context);
    let labels = Vec::from_iter(run.iter().map(|(label, _)| *label));
    let is_named = |label: &Label| !label.is_number();
    let is_caption = |(label, letter): (&Label, char)| *label == Letter(letter);
    let are_names = labels.iter().all(|label| matches!(label, Label::Word(_)));
    let (disk, pegs, count) = match labels[..] {
        [] => return None,
        [label] => return lone(label, &tokens[..run[0].1], &tokens[run[0].1..], context),
        [_, _, _]
            if context.after.is_none()
                && (labels.iter().zip('A'..).all(is_caption)
                    || are_names
                    || tokens[0].kind == Kind::Word(Word::Peg)) =>
        {
            return Some((Phrase::Text, run[2].1));
        }
        [Number(_), Number(disk), from, to, ..] if is_named(&from) && is_named(&to) => {
            (unmarked(disk), [from, to], 4)
        }
        [Number(disk), from, to, ..] if is_named(&from) && is_named(&to) => {
            (unmarked(disk), [from, to], 3)
        }
        [from, to, Number(disk)] if is_named(&from) && is_named(&to) => {
            (unmarked(disk), [from, to], 3)
        }
        [Number(disk), from @ Number(_), to @ Number(_)] => (unmarked(disk), [from, to], 3),
        [_, _, _] if context.after.is_none() => {
            return Some((Phrase::Problem(Problem::ExtraPeg), run[2].1));
        }
        // `1, 3, 7, 15`.
        [Number(_), Number(_), Number(third), Number(fourth), ..]
            if third.min(fourth) as usize > context.pegs =>
        {
            return Some((Phrase::Remark(None), run[3].1));
        }
        // "As a spare".
        [Letter(_), Label::Word(_), ..] if tokens[0].text == b"a" => return None,
        [from, to, ..] if is_named(&from) == is_named(&to) => (None, [from, to], 2),
        [Letter(_), _] if context.lead == Lead::None && is_pause(kind_at(tokens, run[1].1)) => {
            return Some((Phrase::Problem(Problem::MissingPeg), run[1].1));
        }
        _ => return None,
    };
    let end = run[count - 1].1;
    let [from, to] = pegs;
    Some((by_what_follows(Written { disk, from, to }, tokens, end, context)?, end))
}

/// What bare pegs are that take the first `end` tokens.
fn by_what_follows(
    written: Written,
    tokens: &[Token<'_>],
    end: usize,
    context: Context,
) -> Option<Phrase> {
    use Label::{Letter, Number};
    let Written { from, to, .. } = written;
    let fits = |label: Label| match label {
        Letter(letter) => (letter as usize) < 'A' as usize + context.pegs,
        Number(number) => number as usize <= context.pegs,
        _ => true,
    };
    // The pegs of a move are in one case, unlike the names in `n  T(n)`.
    let letters = || {
        tokens[..end].iter().filter_map(|token| match token.kind {
            Kind::Letter(letter) => Some(letter.is_ascii_uppercase()),
            _ => None,
        })
    };
    let is_plain = context.lead == Lead::None && letters().min() == letters().max();
    match kind_at(tokens, end) {
        Kind::Word(Word::Many | Word::Moves) => None,
        Kind::Word(Word::And | Word::Step | Word::Name(_) | Word::Peg) => {
            Some(Phrase::Move(written, Form::Bare))
        }
        Kind::Word(_) if fits(from) && fits(to) => Some(Phrase::Problem(Problem::NotAMove)),
        Kind::Word(_) => None,
        _ if fits(from) && fits(to)
            || is_plain && (fits(from) || fits(to) || !from.is_number()) =>
        {
            Some(Phrase::Move(written, Form::Bare))
        }
        _ => None,
    }
}

/// Half a move.
fn lone(label: Label, own: &[Token<'_>], rest: &[Token<'_>], context: Context) -> Match {
    let is_half = match (label, kinds::<2>(rest)) {
        _ if context.lead != Lead::None => false,
        (Label::Letter('J'..), _) if own[0].text.iter().all(u8::is_ascii_lowercase) => false,
        (_, [Kind::Comma, Kind::Comma, ..]) => true,
        (Label::Letter(_), [Kind::Question | Kind::Symbol, Kind::Letter(_)]) => true,
        (Label::Number(number), [next, _]) => {
            context.after == Some(Form::Bare) && is_pause(next) && number as usize <= context.pegs
        }
        _ if matches!(own[0].kind, Kind::Word(Word::Name(Name::Source | Name::Destination))) => {
            false
        }
        (_, [Kind::Stop, next]) if !is_pause(next) => false,
        (_, [next, _]) => is_pause(next) && next != Kind::Close,
    };
    is_half.then_some((Phrase::Problem(Problem::MissingPeg), own.len()))
}
