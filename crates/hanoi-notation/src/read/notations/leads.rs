//! What the words that are in no phrase say: of the moves that follow them, and by themselves.

use super::phrases::{Lead, peg};
use super::prose::is_operator;
use crate::read::token::{Kind, Token, has_word, kind_at, kinds};
use crate::read::words::{self, Name, Word};
use crate::read::{Doubt, Form, Label, Mark, Options, Stacks};

/// What may stand between two moves and mean nothing.
pub(super) fn is_glue(kind: Kind) -> bool {
    use Kind::{Bar, Close, Colon, Comma, Dash, Equals, Open, Symbol};
    matches!(
        kind,
        Comma
            | Dash
            | Symbol
            | Bar
            | Open(_)
            | Close
            | Colon
            | Equals
            | Kind::Word(Word::And | Word::Move)
    )
}

/// The lead after the first of `rest`, given the loose words `before` it.
pub(super) fn after(lead: Lead, before: &[Token<'_>], rest: &[Token<'_>]) -> Lead {
    let announces = || {
        has_word(
            before,
            &[
                Word::Answer,
                Word::List,
                Word::Summary,
                Word::Moves,
                Word::Move,
                Word::Step,
                Word::Enter,
            ],
        )
    };
    let last = before.iter().rev().find_map(|token| match token.kind {
        Kind::Word(Word::Filler | Word::Is | Word::State) => None,
        Kind::Word(word) => Some(word),
        _ => None,
    });
    match (lead, kinds(rest)) {
        (Lead::Remark, _) => Lead::Remark,
        // "The legal moves are" lists what could be played.
        (_, [Kind::Colon | Kind::Word(Word::Is), _])
            if last == Some(Word::Moves)
                && has_any(before, words::OPTIONS)
                && !has_word(
                    before,
                    &[Word::Fewest, Word::List, Word::Answer, Word::Total, Word::Index],
                ) =>
        {
            Lead::Remark
        }
        (_, [Kind::Colon | Kind::Equals, _]) => match last {
            _ if announces() && !has_word(before, &[Word::State]) => Lead::Announcement,
            // "Number of disks:" and "Disks:" are a program's question.
            Some(Word::Many)
                if has_word(before, &[Word::Index, Word::Total])
                    || matches!(before, [only] if only.text.to_ascii_lowercase().starts_with(b"dis")) =>
            {
                Lead::Announcement
            }
            Some(Word::Topic | Word::Many | Word::Name(Name::Source | Name::Destination)) => {
                Lead::Remark
            }
            _ if has_word(before, &[Word::State]) => Lead::State,
            _ if lead == Lead::None => Lead::None,
            _ => Lead::Label,
        },
        (_, [Kind::Word(Word::Is), _])
            if matches!(last, Some(Word::Moves | Word::Answer | Word::List)) =>
        {
            Lead::Announcement
        }
        (Lead::Topic, [Kind::Comma, _]) => Lead::Prose,
        // "Start with A -> B".
        (
            _,
            [Kind::Word(Word::Name(Name::Source | Name::Destination)), Kind::Word(Word::Filler)],
        ) => lead,
        (_, [Kind::Word(word), _]) => after_word(lead, word),
        (_, [Kind::Letter(_) | Kind::Pair(..), _]) => after_word(lead, Word::Unknown),
        _ => lead,
    }
}

pub(super) fn after_word(lead: Lead, word: Word) -> Lead {
    match (lead, word) {
        (Lead::Remark, _) | (_, Word::Unreal) => Lead::Remark,
        (Lead::Topic, _) | (_, Word::Topic | Word::Many) => Lead::Topic,
        (
            _,
            Word::Filler | Word::And | Word::Ordinal(_) | Word::Move | Word::Verb | Word::Final,
        ) => lead,
        _ => Lead::Prose,
    }
}

/// What a move is instead, if the words around it say that it is not played.
pub(super) fn demotion(
    lead: Lead,
    form: Form,
    before: &[Token<'_>],
    rest: &[Token<'_>],
) -> Option<Doubt> {
    let is_denied = matches!(
        kinds(rest),
        [Kind::Word(Word::Unreal), _] | [Kind::Word(Word::Is), Kind::Word(Word::Unreal)]
    );
    // "The idea is to move disk 3 from A to C".
    let is_infinitive = before.last().is_some_and(|token| {
        token.kind == Kind::Word(Word::To)
            || token.kind == Kind::Word(Word::Is) && lead == Lead::Prose
    });
    let goes_on = matches!(
        kinds(rest),
        [Kind::Pair(..), _] | [Kind::Comma, Kind::Pair(..) | Kind::Letter(_) | Kind::Number(_)]
    );
    match (lead, form) {
        _ if is_denied || is_infinitive => Some(Doubt::Remark),
        (Lead::Remark, _) => Some(Doubt::Remark),
        (_, Form::SENTENCE) => None,
        (Lead::Topic, _) => Some(Doubt::Remark),
        (Lead::Prose, _) => Some(Doubt::Mention),
        (Lead::Label | Lead::State, Form::Bare) if !goes_on => Some(Doubt::Mention),
        _ => None,
    }
}

fn has_any(tokens: &[Token<'_>], words: &str) -> bool {
    tokens
        .iter()
        .any(|token| words.split(' ').any(|word| token.text.eq_ignore_ascii_case(word.as_bytes())))
}

/// Whether a move is struck out, or is followed by words such as "(illegal, ignore that)".
pub(super) fn is_withdrawn(before: &[Token<'_>], rest: &[Token<'_>]) -> bool {
    let aside = rest.iter().take(6).skip_while(|token| token.kind == Kind::Stop);
    let mut aside = aside.take_while(|token| {
        !matches!(token.kind, Kind::Number(_) | Kind::Stop | Kind::Word(Word::Unreal | Word::Index))
    });
    before.last().is_some_and(|token| token.text == b"~~")
        || aside.any(|token| {
            matches!(token.kind, Kind::Word(Word::Unknown) | Kind::Symbol)
                && has_any(&[*token], words::WITHDRAWALS)
        })
}

/// Whether some words end in a colon, and one of them means nothing here.
pub(super) fn is_unknown_label(words: &[Token<'_>]) -> bool {
    words.last().is_some_and(|last| last.kind == Kind::Colon) && has_word(words, &[Word::Unknown])
}

/// "Undo the last move", "Move it back": an order to move that names no peg.
pub(super) fn undoes_a_move(words: &[Token<'_>]) -> bool {
    match words.first() {
        Some(first) if matches!(first.kind, Kind::Word(Word::Move | Word::Verb)) => {
            has_any(words, "back")
        }
        Some(first) => has_any(&[*first], "undo"),
        None => false,
    }
}

/// What a heading such as "Final answer" marks.
pub(super) fn heading(words: &[Token<'_>]) -> Option<Mark> {
    use Word::{And, Answer, Fewest, Filler, Final, Is, List, Move, Moves, Section, Summary};
    let is_plain = |token: &Token<'_>| match token.kind {
        Kind::Word(word) => {
            [Answer, Final, Filler, Is, Fewest, Move, Moves, List, And, Summary, Section]
                .contains(&word)
        }
        kind => is_glue(kind),
    };
    match words.iter().all(is_plain) {
        false => None,
        _ if has_word(words, &[Section]) => Some(Mark::Section),
        _ if has_word(words, &[Summary]) => Some(Mark::Summary),
        _ if has_word(words, &[Answer]) => Some(Mark::Heading),
        _ => {
            (has_word(words, &[Final]) && has_word(words, &[Moves, List])).then_some(Mark::Heading)
        }
    }
}

/// A position as a peg letter for each disk, the largest first.
pub(super) fn lettered(words: &[Token<'_>], options: Options<'_>) -> Option<Stacks> {
    let [word] = words else { return None };
    let mut stacks = vec![Vec::new(); options.pegs];
    for (letter, disk) in word.text.iter().zip((1..=options.disks as u32).rev()) {
        stacks.get_mut(usize::from(letter.checked_sub(b'A')?))?.push(disk);
    }
    (word.text.len() == options.disks).then(|| Stacks::in_order(stacks))
}

/// Whether some words name two of the `pegs`, by a letter or by one of the names `used` so far.
pub(super) fn names_two_pegs(words: &[Token<'_>], used: &[Label], pegs: usize) -> bool {
    let is_peg = |letter: u8| letter.is_ascii_uppercase() && usize::from(letter - b'A') < pegs;
    let is_sum = words.iter().any(|token| token.kind == Kind::Equals || is_operator(token));
    let mut first = None;
    (0..words.len()).any(|at| {
        let before = at.checked_sub(1).map_or(Kind::End, |before| words[before].kind);
        let label = match (before, words[at].kind, kind_at(words, at + 1)) {
            (_, Kind::Pair(from, to), _) => return is_peg(from) && is_peg(to),
            (
                Kind::Word(Word::Disk | Word::Step | Word::Move | Word::Many | Word::Phase)
                | Kind::Symbol,
                Kind::Number(_),
                _,
            ) => None,
            (
                _,
                Kind::Number(_),
                Kind::Word(Word::Moves | Word::Move | Word::Many | Word::Disk)
                | Kind::Symbol
                | Kind::Equals,
            ) => None,
            (_, Kind::Number(_), _) if is_sum => None,
            // The article, and the pronoun.
            (
                Kind::End | Kind::Colon,
                Kind::Letter(b'A' | b'I'),
                Kind::Word(Word::Unknown | Word::Size | Word::Disk),
            ) => None,
            (_, Kind::Letter(b'a'), Kind::Word(_)) => None,
            (_, Kind::Letter(letter), _) if is_peg(letter) => words[at].label(),
            (_, Kind::Word(Word::Peg), _) => peg(&words[at..]).map(|(label, _)| label),
            (_, Kind::Word(_), _) if used.iter().any(|label| !label.is_number()) => {
                Some(words[at].as_label()).filter(|label| used.contains(label))
            }
            (_, Kind::Number(number), _)
                if used.iter().any(Label::is_number) && number as usize <= pegs =>
            {
                words[at].label()
            }
            _ => words[at].label().filter(|label| used.contains(label)),
        };
        label.is_some_and(|label| *first.get_or_insert(label) != label || before == Kind::Arrow)
    })
}
