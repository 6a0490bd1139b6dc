//! A line of text: its list number, its labels, and the clauses that may hold moves.

use super::token::{Kind, Token, has_word, kind_at, span};
use super::words::Word;
use super::{Finding, Found, Name, Notation, Problem, count, pairs, sentence};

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
            [Some(Kind::Word(Word::Step)), Some(Number(_)), ..] => 2,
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
    has_word(label, &[Word::Answer, Word::Moves, Word::Move, Word::Step])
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
        && !has_word(label, &[Word::Answer, Word::Moves])
}

/// Reads one item of a list, which has to be moves.
pub(super) fn read_item(tokens: &[Token], found: &mut Vec<Found>) {
    read(without_numbering(tokens), found);
}

/// Reads a line that has lost its numbering. Returns the notation of any moves in it.
pub(super) fn read(tokens: &[Token], found: &mut Vec<Found>) -> Notation {
    if pairs::is_bare(tokens) && !is_labelled(tokens) {
        pairs::read(tokens, found);
        return Notation::Pairs;
    }
    let mut notation = Notation::Pairs;
    let mut rest = tokens;
    // What stands before a colon, and whether the clause may be bare pegs.
    let mut label: Option<&[Token]> = None;
    let mut sentence_start = rest;
    while !rest.is_empty() {
        let length = (0..rest.len()).find(|&at| ends_clause(rest, at)).unwrap_or(rest.len());
        let (clause, ending) = (without_numbering(&rest[..length]), kind_at(rest, length));
        let is_stop = |token: &Token| token.kind == Kind::Stop;
        if label.is_none() {
            let sentence = sentence_start.split(is_stop).next().unwrap_or_default();
            if let Some(stated) = count::read(&sentence[..sentence.len().min(48)]) {
                found.push(Found { finding: Finding::Count(stated), span: span(sentence) });
            }
        }
        let before = found.len();
        let is_label = matches!(ending, Some(Kind::Colon | Kind::Greater));
        if pairs::is_bare(clause) && !is_labelled(clause) {
            let is_first = rest.len() == tokens.len();
            let is_prompted = rest.len() < tokens.len()
                && label.is_some_and(|label| is_prompt(tokens, label, rest));
            let atoms = clause.iter().map(pegs_in).sum::<usize>();
            let is_meant = clause.iter().any(|token| token.kind == Kind::Arrow)
                || !is_label
                    && atoms > 1
                    && (is_first || is_prompted || label.is_some_and(announces_moves))
                || !is_label && label.is_some_and(is_numbering) && atoms > 0;
            if is_meant {
                pairs::read(clause, found);
            }
        } else if !read_remarked_pair(clause, found) {
            sentence::read(clause, found);
            if found[before..].iter().any(|found| found.finding.is_about_a_move()) {
                notation = Notation::Sentences;
            }
        }
        let has_move = found[before..].iter().any(|found| found.finding.is_about_a_move());
        if has_move && label.is_some_and(is_aside) {
            found.truncate(before);
            found.push(Found { finding: Finding::Aside, span: span(clause) });
        } else if !has_move && !is_numbering(&rest[..length]) && !clause.is_empty() {
            found.push(Found { finding: Finding::Text, span: span(clause) });
        }
        label = (is_label || is_numbering(&rest[..length]) || has_word(clause, &[Word::Enter]))
            .then(|| &rest[..length]);
        rest = rest.get(length + 1..).unwrap_or_default();
        if label.is_none() {
            sentence_start = rest;
        }
    }
    notation
}

fn pegs_in(token: &Token) -> usize {
    usize::from(token.kind.is_atom()) + usize::from(matches!(token.kind, Kind::Pair(..)))
}

fn is_numbering(tokens: &[Token]) -> bool {
    let kinds = (kind_at(tokens, 0), kind_at(tokens, 1), tokens.len());
    matches!(kinds, (Some(Kind::Word(Word::Step | Word::Move)), Some(Kind::Number(_)), 2))
}

/// Whether a program printed `label` and then, with no newline, its first move.
fn is_prompt(line: &[Token], label: &[Token], rest: &[Token]) -> bool {
    has_word(label, &[Word::Enter]) || line[line.len() - rest.len() - 1].kind == Kind::Greater
}

/// Whether a line of bare pegs is really a label and its value, like "Source: A" or "B: 3 2".
fn is_labelled(tokens: &[Token]) -> bool {
    matches!(
        (kind_at(tokens, 0), kind_at(tokens, 1), kind_at(tokens, 2)),
        (Some(Kind::Word(_)), Some(Kind::Colon | Kind::Equals), _)
            | (
                Some(Kind::Letter(_)),
                Some(Kind::Colon | Kind::Equals),
                None | Some(Kind::Number(_) | Kind::Open(_) | Kind::Dash)
            )
    ) || matches!(
        (kind_at(tokens, 0), kind_at(tokens, 1)),
        (Some(Kind::Word(_)), Some(Kind::Letter(_) | Kind::Number(_)))
    )
}

fn ends_clause(tokens: &[Token], at: usize) -> bool {
    let back = |steps: usize| kind_at(tokens, at.checked_sub(steps)?);
    let names_a_slot = |kind| {
        matches!(
            kind,
            Some(Kind::Word(
                Word::From
                    | Word::To
                    | Word::Disk
                    | Word::Name(Name::Source | Name::Destination | Name::Spare)
            ))
        )
    };
    match tokens[at].kind {
        // "disk no. 3"
        Kind::Stop => {
            !(back(1) == Some(Kind::Word(Word::Filler)) && back(2) == Some(Kind::Word(Word::Disk)))
        }
        // "from: A", "to peg: C", "disk 1: A -> C"
        Kind::Colon => match back(1) {
            Some(Kind::Word(Word::Peg | Word::Tower)) => !names_a_slot(back(2)),
            Some(Kind::Number(_)) => back(2) != Some(Kind::Word(Word::Disk)),
            before => !names_a_slot(before),
        },
        Kind::Greater => !back(1).is_some_and(Kind::is_atom),
        _ => false,
    }
}

/// Reads two bare pegs and a remark, such as "A C (the small one)". If what follows the pegs
/// is not set apart, it is not clear that they are a move.
fn read_remarked_pair(clause: &[Token], found: &mut Vec<Found>) -> bool {
    let length = match (kind_at(clause, 0), kind_at(clause, 1)) {
        (Some(Kind::Letter(..=b'Z')), Some(Kind::Letter(..=b'Z'))) => 2,
        (Some(Kind::Letter(b'a'..=b'i')), Some(Kind::Letter(b'a'..=b'i'))) => 2,
        (Some(Kind::Number(..=9)), Some(Kind::Number(..=9))) => 2,
        (Some(Kind::Pair(..=b'I', ..=b'I')), _) => 1,
        _ => return false,
    };
    let (pair, remark) = clause.split_at(length);
    let finding = match (kind_at(remark, 0), kind_at(remark, 1)) {
        (Some(Kind::Word(Word::To)), _) => return false,
        (Some(Kind::Open(_) | Kind::Dash), Some(Kind::Word(_))) => {
            read_pair_and_disk(pair, remark, found);
            return true;
        }
        (Some(Kind::Word(_)), _) if length == 1 => Finding::Doubt,
        _ => Finding::Problem(Problem::NotAMove),
    };
    found.push(Found { finding, span: span(clause) });
    true
}

/// Reads the pair, with the disk that the remark names if that is all that it does.
fn read_pair_and_disk(pair: &[Token], remark: &[Token], found: &mut Vec<Found>) {
    let disk = match (kind_at(remark, 1), remark.get(2), remark.len()) {
        (Some(Kind::Word(Word::Disk)), Some(size), ..=4) => Some(size),
        _ => None,
    };
    let before = found.len();
    pairs::read(pair, found);
    if let (Some(Found { finding: Finding::Move(written), .. }), Some(Kind::Number(size))) =
        (found.get_mut(before), disk.map(|size| size.kind))
    {
        written.disk = Some(super::Claim::Disk(size.try_into().unwrap_or(u32::MAX)));
    }
}
