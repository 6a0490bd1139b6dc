//! A count in words: "Total moves: 7", "Solved in 7 moves".

use super::token::{Kind, Token, has_word, kind_at};
use super::words::Word;
use super::{Stated, Wording};

/// The count in a sentence that says nothing else. One that merely mentions a number of
/// moves, such as "the first 3 moves clear the way", states no count.
pub(super) fn read(tokens: &[Token]) -> Option<Stated> {
    let (at, moves, end) = (0..tokens.len()).find_map(|at| {
        let (moves, end) = grouped_number(tokens, at)?;
        let before = at.checked_sub(1).and_then(|before| kind_at(tokens, before));
        let is_sum = matches!(before, Some(Kind::Dash | Kind::Symbol | Kind::Comma))
            && tokens[..at - 1].last().is_some_and(|token| token.kind.is_atom());
        let unit = end + usize::from(kind_at(tokens, end) == Some(Kind::Word(Word::Total)));
        let has_unit = matches!(
            kind_at(tokens, unit),
            Some(Kind::Word(Word::Moves | Word::Move | Word::Step))
        );
        let is_announced = matches!(
            before,
            Some(Kind::Colon | Kind::Equals | Kind::Word(Word::Is | Word::Moves | Word::Total))
        ) && is_last_word(&tokens[end..])
            && (has_word(&tokens[..at], &[Word::Moves])
                || has_word(&tokens[..at], &[Word::Total])
                    && !has_word(&tokens[..at], &[Word::Many, Word::Disk]));
        (!is_sum && (has_unit || is_announced)).then_some((at, moves, end))
    })?;
    let is_in_phrase = |token: &&Token| matches!(token.kind, Kind::Word(_)) || token.kind.is_atom();
    let phrase = &tokens[..end + tokens[end..].iter().take_while(is_in_phrase).count()];
    let belongs = |(at, token): (usize, &Token)| match token.kind {
        Kind::Word(Word::Disk) => kind_at(tokens, at + 1) == Some(Kind::Word(Word::Moves)),
        Kind::Word(word) => !matches!(
            word,
            Word::Unknown
                | Word::Unreal
                | Word::Ordinal(_)
                | Word::Largest
                | Word::Name(_)
                | Word::Enter
        ),
        Kind::Letter(letter) => b"naI".contains(&letter),
        kind => !matches!(kind, Kind::Arrow | Kind::Pair(..)),
    };
    let is_subgoal = has_word(&tokens[..at], &[Word::Move, Word::Step])
        && has_word(&tokens[..at], &[Word::Many]);
    let wording = if has_word(phrase, &[Word::Fewest]) { Wording::Fewest } else { Wording::Words };
    let for_disks = tokens.windows(2).find_map(|pair| match (pair[0].kind, pair[1].kind) {
        (Kind::Number(disks), Kind::Word(Word::Many)) => Some(disks),
        _ => None,
    });
    let is_count = phrase.iter().enumerate().all(belongs) && !is_subgoal;
    is_count.then_some(Stated { moves, wording, for_disks })
}

/// Whether nothing follows a number but punctuation, or a remark that is set apart.
fn is_last_word(rest: &[Token]) -> bool {
    let is_remark = matches!(
        (kind_at(rest, 0), kind_at(rest, 1)),
        (Some(Kind::Comma | Kind::Open(_)), Some(Kind::Word(word))) if word != Word::Disk
    );
    is_remark
        || rest
            .iter()
            .all(|token| matches!(token.kind, Kind::Comma | Kind::Quote(_) | Kind::Symbol))
}

/// The number at `at`, with any thousands after commas, and the index past it.
fn grouped_number(tokens: &[Token], at: usize) -> Option<(u128, usize)> {
    let Kind::Number(mut value) = tokens[at].kind else { return None };
    let mut end = at + 1;
    while let [comma, group, ..] = tokens[end..]
        && let (Kind::Comma, Kind::Number(digits)) = (comma.kind, group.kind)
        && (group.start, group.end) == (tokens[end - 1].end + 1, tokens[end - 1].end + 4)
    {
        (value, end) = (value.saturating_mul(1000).saturating_add(digits), end + 2);
    }
    Some((value, end))
}
