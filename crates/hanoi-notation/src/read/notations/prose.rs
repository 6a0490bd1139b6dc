//! Text that has numbers or peg names in it, and is no move: a formula, a legend, or a statement
//! of where the disks are.

use super::phrases::{Context, Match, Phrase, Within, is_pause, peg};
use crate::read::token::{Kind, Token, has_word, kind_at, kinds};
use crate::read::words::{self, Name, Word, is_among};

const LONGEST_FORMULA: usize = 32;
const OPERATORS: &str = "^ + × · ⋅ ÷ ≥ ≤ ≈ ² ³ ¹ ⁰ ⁴ ⁵ ⁶ ⁷ ⁸ ⁹";

/// `2^3 - 1 = 7`, `T(n) = 2T(n - 1) + 1`.
pub(super) fn formula(tokens: &[Token<'_>], context: Context) -> Match {
    if context.within != Within::Text {
        return None;
    }
    let is_part = |token: &&Token<'_>| match token.kind {
        Kind::Letter(letter) => !(b'A'..b'A' + context.pegs as u8).contains(&letter),
        Kind::Number(_) | Kind::Dash | Kind::Odd | Kind::Equals | Kind::Close => true,
        Kind::Open(bracket) => bracket != b'[',
        _ => is_operator(token),
    };
    let length = tokens.iter().take(LONGEST_FORMULA).take_while(is_part).count();
    let is_operand = |kind| matches!(kind, Kind::Number(_) | Kind::Close);
    let is_sum = (1..length).any(|at| match tokens[at].kind {
        Kind::Equals => is_operand(tokens[at - 1].kind) && at + 1 < length,
        // The lexer drops `*`, as it may be emphasis.
        Kind::Number(_) => tokens[at].follows_star && is_operand(tokens[at - 1].kind),
        _ => is_operator(&tokens[at]),
    });
    // A bracket that was open before the formula is left for the scanner to close.
    let mut depth = 0;
    let is_own = |token: &&Token<'_>| {
        match token.kind {
            Kind::Open(_) => depth += 1,
            Kind::Close => depth -= 1,
            _ => {}
        }
        depth >= 0
    };
    let length = tokens[..length].iter().take_while(is_own).count();
    (is_sum && length > 1).then_some((Phrase::Words, length))
}

pub(super) fn is_operator(token: &Token<'_>) -> bool {
    match token.kind {
        Kind::Symbol => is_among(OPERATORS, token.text),
        Kind::Word(Word::Unknown) | Kind::Pair(..) => {
            is_among(words::LATEX_OPERATORS, token.text) || token.text == "ⁿ".as_bytes()
        }
        _ => false,
    }
}

/// One entry of a legend: `A = source`, `1 - left peg`, `B (spare)`, `target = C`.
pub(super) fn legend(tokens: &[Token<'_>], _: Context) -> Match {
    let (label, mut at) = peg(tokens)?;
    let is_role = matches!(tokens[0].kind, Kind::Word(Word::Name(_)));
    // `src=A dst=C` is a move, unless a spare peg is named too.
    let names_spare = || has_word(&tokens[..tokens.len().min(12)], &[Word::Name(Name::Spare)]);
    if is_role && kind_at(tokens, at) == Kind::Equals && !names_spare() {
        return None;
    }
    let link = kind_at(tokens, at);
    match link {
        Kind::Open(b'(') | Kind::Equals | Kind::Arrow => at += 1,
        Kind::Dash | Kind::Colon | Kind::Word(Word::Is) if !is_role => at += 1,
        Kind::Word(Word::Filler) if !is_role && tokens[at].text == b"the" => {}
        _ => return None,
    }
    if kind_at(tokens, at) == Kind::Word(Word::Filler) {
        at += 1;
    }
    let (meaning, length) = peg(tokens.get(at..)?)?;
    if is_role == matches!(tokens[at].kind, Kind::Word(Word::Name(_) | Word::Ordinal(_)))
        || meaning == label
    {
        return None;
    }
    at += length;
    if link == Kind::Open(b'(') && kind_at(tokens, at) == Kind::Close {
        at += 1;
    }
    let is_over = match kinds(&tokens[at..]) {
        [
            Kind::Word(Word::And | Word::Peg | Word::Name(_))
            | Kind::Letter(_)
            | Kind::Number(_)
            | Kind::Bar,
        ] => true,
        [next] => is_pause(next),
    };
    // Among moves, `A -> target` may be one of them.
    is_over.then_some((if link == Kind::Arrow { Phrase::Remark(None) } else { Phrase::Text }, at))
}

/// "Disk 3 is on A, and B holds the others": the words have a verb of rest, and none of motion.
pub(super) fn only_says_where(tokens: &[Token<'_>]) -> bool {
    let is_motion = |at: usize| match kinds(&tokens[at..]) {
        // "Ready to go" and "about to be moved" lead to no peg.
        [Kind::Word(Word::To)] => {
            peg(&tokens[at + 1..]).is_some() || kind_at(tokens, at + 1) == Kind::Word(Word::Filler)
        }
        [Kind::Word(Word::From | Word::Via) | Kind::Arrow | Kind::Pair(..)] => true,
        _ => tokens[at].text == b"between",
    };
    let is_rest =
        |token: &Token<'_>| token.kind == Kind::Colon || is_among(words::STATE_VERBS, token.text);
    let is_placed = |pair: &[Token<'_>]| {
        pair[0].kind == Kind::Word(Word::Is) && pair[1].kind == Kind::Word(Word::Verb)
    };
    let has_verb = has_word(tokens, &[Word::Verb, Word::Move]);
    (tokens.iter().any(is_rest)
        || places_disks(tokens) && !has_verb
        || has_word(tokens, &[Word::On])
            && !has_verb
            && has_word(tokens, &[Word::Filler, Word::Size])
            && !has_word(tokens, &[Word::Unknown]))
        && !(0..tokens.len()).any(is_motion)
        && !tokens.windows(2).any(is_placed)
}

/// "Disk 1 on B, disk 2 on A".
pub(super) fn places_disks(tokens: &[Token<'_>]) -> bool {
    let is_placing = |words: &&[Token<'_>]| {
        matches!(kinds(words), [Kind::Word(Word::Disk), Kind::Number(_), Kind::Word(Word::On)])
    };
    tokens.windows(3).filter(is_placing).count() > 1
}
