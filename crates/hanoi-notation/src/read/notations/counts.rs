//! A count in words: "Total moves: 7", "Solved in 7 moves".

use crate::read::token::{Kind, Token, has_word, kind_at, kinds};
use crate::read::words::Word;
use crate::read::{Stated, Wording};

/// The count in a sentence that says nothing else about a puzzle of this many disks. One that
/// merely mentions a number of moves, such as "the first 3 moves clear the way", states none.
pub(super) fn read(tokens: &[Token<'_>], disks: usize) -> Option<Stated> {
    let (count_at, moves, end) = (0..tokens.len()).find_map(|at| {
        let (moves, end) = number(tokens, at)?;
        (has_unit(&tokens[..at], &tokens[end..]) || is_announced(&tokens[..at], &tokens[end..]))
            .then_some((at, moves, end))
    })?;
    let is_in_phrase = |token: &&Token<'_>| {
        matches!(token.kind, Kind::Word(_) | Kind::Letter(_) | Kind::Number(_))
    };
    let phrase = &tokens[..end + tokens[end..].iter().take_while(is_in_phrase).count()];
    let has_power = phrase.iter().any(|token| token.text == b"^");
    let belongs = |at: usize| match kinds(&tokens[at..]) {
        [Kind::Word(Word::Disk), next] => next == Kind::Word(Word::Moves),
        [Kind::Number(other), Kind::Word(Word::Many)] => other as usize == disks,
        // "2^4 - 1 = 15 moves" is of four disks.
        [Kind::Symbol, Kind::Number(power)] if tokens[at].text == b"^" => power as usize == disks,
        [Kind::Number(other), _] if at < count_at && !has_power => other as usize == disks,
        [Kind::Word(word), _] => !matches!(
            word,
            Word::Unknown
                | Word::Unreal
                | Word::Ordinal(_)
                | Word::Size
                | Word::Name(_)
                | Word::Enter
                | Word::Phase
        ),
        [Kind::Letter(letter), _] => b"naI".contains(&letter),
        [kind, _] => !matches!(kind, Kind::Arrow | Kind::Pair(..)),
    };
    let is_subgoal = has_word(&tokens[..count_at], &[Word::Move, Word::Step])
        && has_word(&tokens[..count_at], &[Word::Many]);
    let wording = if has_word(phrase, &[Word::Fewest]) { Wording::Fewest } else { Wording::Words };
    ((0..phrase.len()).all(belongs) && !is_subgoal).then_some(Stated { moves, wording })
}

/// A number with nothing else on its line.
pub(super) fn bare(tokens: &[Token<'_>]) -> Option<Stated> {
    let (moves, end) = number(tokens, 0)?;
    (end == tokens.len()).then_some(Stated { moves, wording: Wording::Bare })
}

fn has_unit(before: &[Token<'_>], after: &[Token<'_>]) -> bool {
    let is_sum = matches!(
        before,
        [
            ..,
            Token { kind: Kind::Number(_) | Kind::Letter(_), .. },
            Token { kind: Kind::Dash | Kind::Symbol | Kind::Comma, .. }
        ]
    );
    let unit = usize::from(kind_at(after, 0) == Kind::Word(Word::Total));
    !is_sum && matches!(kind_at(after, unit), Kind::Word(Word::Moves | Word::Move | Word::Step))
}

fn is_announced(before: &[Token<'_>], after: &[Token<'_>]) -> bool {
    let is_set_off = before.last().is_some_and(|last| {
        matches!(
            last.kind,
            Kind::Colon
                | Kind::Equals
                | Kind::Bar
                | Kind::Word(Word::Is | Word::Moves | Word::Total)
        )
    });
    let is_last = match kinds(after) {
        [Kind::Comma | Kind::Open(_), Kind::Word(word)] => word != Word::Disk,
        _ => after.iter().all(|token| {
            matches!(token.kind, Kind::Comma | Kind::Symbol | Kind::Close | Kind::Bar)
        }),
    };
    is_set_off
        && is_last
        && (has_word(before, &[Word::Moves])
            || has_word(before, &[Word::Total]) && !has_word(before, &[Word::Many, Word::Disk]))
}

/// The number at `at`, with any thousands after commas, and the index past it.
fn number(tokens: &[Token<'_>], at: usize) -> Option<(u128, usize)> {
    let Kind::Number(small) = kind_at(tokens, at) else { return None };
    let mut value = String::from_utf8_lossy(tokens[at].text).parse().unwrap_or(u128::from(small));
    let mut end = at + 1;
    while let [Kind::Comma, Kind::Number(group)] = kinds(&tokens[end..])
        && (tokens[end + 1].start, tokens[end + 1].text.len()) == (tokens[end - 1].end() + 1, 3)
    {
        value = value.saturating_mul(1000).saturating_add(group.into());
        end += 2;
    }
    Some((value, end))
}
