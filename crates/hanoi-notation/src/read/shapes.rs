//! Tells kinds of line apart by their looks.

use super::data::{self, Role};
use super::lead_in;
use super::token::{Kind, Token, has_word, kind_at};
use super::words::{self, Word};

const THOUGHT_TAGS: [&str; 4] = ["<think>", "</think>", "<thinking>", "</thinking>"];

/// Where the tokens have `moves = [`, or end in `moves =`: the index of `moves`.
pub(super) fn assignment(tokens: &[Token]) -> Option<usize> {
    (0..tokens.len()).find(|&at| {
        (tokens[at].kind, kind_at(tokens, at + 1)) == (Kind::Word(Word::Moves), Some(Kind::Equals))
            && (at + 2 == tokens.len() || opens_list(&tokens[at + 2..]))
    })
}

pub(super) fn opens_list(tokens: &[Token]) -> bool {
    kind_at(tokens, 0) == Some(Kind::Open(b'['))
}

/// The first tag that opens or closes a model's thoughts, and where it is.
pub(super) fn thought_tag(text: &str) -> Option<(usize, &'static str)> {
    memchr::memchr_iter(b'<', text.as_bytes()).find_map(|at| {
        let is_here = |tag: &&str| words::begins_with(&text[at..], tag);
        Some((at, THOUGHT_TAGS.into_iter().find(is_here)?))
    })
}

pub(super) fn is_fence(text: &str) -> bool {
    let language = text.trim().strip_prefix("```").or_else(|| text.trim().strip_prefix("~~~"));
    language.is_some_and(|language| {
        language.chars().all(|c| c.is_ascii_alphabetic() || "`~+#".contains(c))
    })
}

/// Whether a line is from a program's source, such as `printf("Move from %c to %c", a, c);`.
pub(super) fn is_code(text: &str) -> bool {
    let is_name = |c: char| c.is_ascii_alphabetic() || "._!".contains(c);
    let line = text.trim().trim_start_matches("def ").trim_start_matches("void ");
    let (name, arguments) = line.split_at(line.find(|c| !is_name(c)).unwrap_or(line.len()));
    // `move(1, A, B)` and `Peg(A)` are notation, but `move(n - 1, ...)` is not.
    let is_function = || {
        let is_foreign = matches!(words::classify(name), Word::Unknown | Word::Topic);
        name.contains('.')
            || is_foreign && name.starts_with(char::is_lowercase) && !name.starts_with("move")
            || ["(n", "(int "].iter().any(|start| arguments.starts_with(start))
    };
    let is_call = name.len() > 2 && arguments.starts_with('(') && is_function();
    let is_condition = name == "if" && line.contains('=') && line.ends_with([':', '{', ')']);
    is_call || is_condition || ["cout", "std"].contains(&name)
}

/// Where a line goes on with `A: [2] B: [1] C: []`, or else its length.
pub(super) fn stacks_start(tokens: &[Token]) -> usize {
    let names = |peg: u8, at: usize| {
        tokens[at].kind == Kind::Letter(peg)
            && matches!(kind_at(tokens, at + 1), Some(Kind::Colon | Kind::Equals))
    };
    let could_be_a_move = |token: &Token| {
        matches!(token.kind, Kind::Arrow | Kind::Pair(..) | Kind::Word(Word::From | Word::To))
    };
    let tail = tokens.iter().rposition(could_be_a_move).map_or(0, |at| at + 1)..tokens.len();
    let mut from_the_end = tail.rev();
    let start = b"CBA".iter().try_fold(0, |_, &peg| from_the_end.find(|&at| names(peg, at)));
    let leads_in = |token: &&Token| {
        token.kind.is_link()
            || matches!(token.kind, Kind::Open(_) | Kind::Comma | Kind::Word(Word::Peg))
    };
    start.map_or(tokens.len(), |start| {
        start - tokens[..start].iter().rev().take_while(leads_in).count()
    })
}

/// How many tokens of an unfinished line to read now, so that no move is cut in two.
pub(super) fn cut(tokens: &[Token], text: &str) -> usize {
    let last = tokens.len() - 1;
    let late = || (last / 2 + 1..last).rev();
    let ends_move = |&at: &usize| match tokens[at - 1].kind {
        Kind::Close | Kind::Stop => {
            at < 2 || !matches!(tokens[at - 2].kind, Kind::Number(_)) || !tokens[at].kind.is_atom()
        }
        _ => tokens[at].kind == Kind::Word(Word::Move),
    };
    let is_numbering = |&at: &usize| {
        matches!(
            (tokens[at].kind, tokens[at + 1].kind),
            (Kind::Number(10..), Kind::Stop | Kind::Colon)
        ) && tokens[at - 1].kind.is_atom()
    };
    let before = |word| late().find(|&at| tokens[at].kind == Kind::Word(word));
    let sure = late()
        .find(|&at| text[tokens[at - 1].start..].starts_with(';'))
        .or_else(|| before(Word::Step))
        .or_else(|| late().find(|at| ends_move(at) || is_numbering(at)))
        .or_else(|| {
            late().find(|&at| tokens[at - 1].kind == Kind::Comma && !tokens[at].kind.is_atom())
        });
    sure.unwrap_or_else(|| {
        let mut pegs = 0;
        let mut starts_pair = |&at: &usize| {
            let is_even = pegs % 2 == 0;
            pegs += usize::from(tokens[at].kind.label().is_some());
            is_even && tokens[at].kind.is_atom()
        };
        (0..last).filter(|at| starts_pair(at)).last().filter(|&at| at > 0).unwrap_or(last)
    })
}

/// Whether the token at `at` opens a list or an object, and what that would hold.
pub(super) fn bracket_role(tokens: &[Token], at: usize, pegs: usize) -> Option<Role> {
    let Kind::Open(bracket) = tokens[at].kind else { return None };
    let (label, inside) = (&tokens[..at], &tokens[at + 1..]);
    let recent = &label[label.len().saturating_sub(6)..];
    let is_data = match (kind_at(inside, 0), kind_at(inside, 1)) {
        (None, _) => bracket != b'(',
        (Some(Kind::Open(_) | Kind::Quote(_)), _) => true,
        (Some(Kind::Close), _) => at == 0 || data::board(&tokens[at..], pegs).is_some(),
        (Some(_), Some(Kind::Colon)) => bracket == b'{',
        (Some(Kind::Word(Word::Move)), Some(Kind::Open(_))) => true,
        (Some(first), second) if first.is_atom() => {
            !matches!(second, Some(Kind::Word(word)) if word != Word::To && !matches!(word, Word::Name(_)))
                && !has_word(recent, &[Word::Enter])
        }
        _ => false,
    };
    let is_nested = matches!(kind_at(inside, 0), Some(Kind::Open(_)))
        || bracket == b'{' && matches!(kind_at(inside, 0), Some(Kind::Quote(_)));
    let is_introduced = matches!(
        kind_at(label, at.wrapping_sub(1)),
        Some(Kind::Colon | Kind::Equals | Kind::Word(Word::Is))
    );
    let is_punctuation = |token: &Token| {
        !token.kind.is_atom() && !matches!(token.kind, Kind::Word(word) if word != Word::And)
    };
    match label {
        _ if !is_data => None,
        [.., name, _] if is_introduced && name.kind == Kind::Word(Word::State) => {
            let is_present = !has_word(
                &label[label.len().saturating_sub(3)..],
                &[Word::Unknown, Word::Topic, Word::Name(super::Name::Destination)],
            );
            Some(if is_present { Role::Board } else { Role::Ignored })
        }
        _ if label.len() <= 3 && label.iter().all(is_punctuation) => Some(Role::Moves),
        _ if is_introduced && lead_in::announces_moves(recent) => Some(Role::Moves),
        _ if is_nested && lead_in::is_aside(recent) => Some(Role::Ignored),
        _ if is_nested || data::board(&tokens[at..], pegs).is_some() => Some(Role::Moves),
        _ => None,
    }
}

/// Whether the tokens are all the pegs in order, as under a picture.
pub(super) fn names_the_pegs(tokens: &[Token], pegs: usize) -> bool {
    let all = |label: fn(u8) -> Kind| {
        tokens.iter().map(|token| token.kind).eq((0..pegs as u8).map(label))
    };
    all(|peg| Kind::Letter(b'A' + peg)) || all(|peg| Kind::Number(u128::from(peg) + 1))
}

/// "CS 101", "Q3".
pub(super) fn is_title(tokens: &[Token]) -> bool {
    let is_past_pegs = |letter: u8| letter.to_ascii_uppercase() > b'I';
    match (
        kind_at(tokens, 0),
        tokens.iter().skip(1).find(|token| token.kind.is_atom()).map(|token| token.kind),
    ) {
        (Some(Kind::Pair(a, b)), Some(Kind::Number(_))) => is_past_pegs(a) || is_past_pegs(b),
        (Some(Kind::Letter(letter)), Some(Kind::Number(_))) => is_past_pegs(letter),
        _ => false,
    }
}
