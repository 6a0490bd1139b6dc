//! A line of text, cut into the clauses that may hold moves.

use super::lead_in::{announces_moves, is_aside, is_numbering, without_choices, without_numbering};
use super::token::{Kind, Token, has_word, kind_at, span};
use super::words::Word;
use super::{Claim, Finding, Found, Name, Notation, Problem, Written, count, pairs, sentence};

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
    let (mut notation, first) = (Notation::Pairs, found.len());
    let (mut rest, mut label, mut is_count) = (tokens, None, false);
    let mut may_be_bare = true;
    while !rest.is_empty() {
        if label.is_none() {
            let sentence = rest.split(|token| matches!(token.kind, Kind::Stop | Kind::LineBreak));
            is_count = sentence.take(1).any(|sentence| read_count(sentence, found));
        }
        let length = (0..rest.len()).find(|&at| ends_clause(rest, at)).unwrap_or(rest.len());
        let (numbered, ending) = (&rest[..length], kind_at(rest, length));
        let words = without_numbering(numbered);
        let (words, total) = words.split_at(total_start(words));
        let is_label = matches!(ending, Some(Kind::Colon | Kind::Greater | Kind::Word(Word::Is)));
        let clause = Clause { words, label, is_label, may_be_bare };

        let before = found.len();
        if !clause.names_disk_of(found[first..].last_mut()) {
            if clause.read(found) == Notation::Sentences {
                notation = Notation::Sentences;
            }
            let is_text = !has_move(&found[before..]) && !is_count && !is_numbering(numbered);
            if is_text && !words.is_empty() {
                found.push(Found { finding: clause.as_text(), span: span(words) });
            }
        }
        read_count(total, found);

        // A program may print its prompt and then, with no newline, its first move.
        let asks = has_word(words, &[Word::Enter]);
        label = (is_label || asks || is_numbering(numbered)).then_some(numbered);
        may_be_bare = asks
            || matches!(ending, Some(Kind::Greater | Kind::LineBreak))
            || label.is_some_and(announces_moves);
        rest = rest.get(length + 1..).unwrap_or_default();
        rest = if asks { without_choices(rest) } else { rest };
    }
    merge_restated(found, first);
    notation
}

struct Clause<'a> {
    words: &'a [Token],
    /// What stands before its colon.
    label: Option<&'a [Token]>,
    /// It is itself the label of the next.
    is_label: bool,
    /// Pegs with nothing to link them would be moves here.
    may_be_bare: bool,
}

impl Clause<'_> {
    fn read(&self, found: &mut Vec<Found>) -> Notation {
        let (before, mut notation) = (found.len(), Notation::Pairs);
        if pairs::is_bare(self.words) && !is_labelled(self.words) {
            if self.are_pegs_meant() {
                pairs::read(self.words, found);
            }
        } else if !read_remarked_pair(self.words, found) {
            sentence::read(self.words, found);
            // "Move both disks from B to C:" heads the moves that do it.
            if let [Found { finding, .. }] = &mut found[before..]
                && (self.is_label && *finding == Finding::Problem(Problem::SeveralDisks))
            {
                *finding = Finding::Plan;
            }
            if has_move(&found[before..]) {
                notation = Notation::Sentences;
            }
        }
        if has_move(&found[before..]) && self.label.is_some_and(is_aside) {
            found.truncate(before);
            found.push(Found { finding: Finding::Aside, span: span(self.words) });
        }
        notation
    }

    fn are_pegs_meant(&self) -> bool {
        // "2^3 - 1"
        if let [Kind::Number(2), Kind::Symbol, _, Kind::Dash, Kind::Number(1), ..] =
            Vec::from_iter(self.words.iter().take(5).map(|token| token.kind))[..]
        {
            return false;
        }
        let pegs = self.words.iter().map(pegs_in).sum::<usize>();
        let is_numbered = self.label.is_some_and(is_numbering);
        self.words.iter().any(|token| token.kind == Kind::Arrow)
            || !self.is_label && (pegs > 1 && self.may_be_bare || pegs > 0 && is_numbered)
    }

    /// Gives the move in "A -> B: disk 2" its disk.
    fn names_disk_of(&self, last: Option<&mut Found>) -> bool {
        let disk = lone_disk(self.words).filter(|_| self.label.is_some());
        match (last.map(|last| &mut last.finding), disk) {
            (Some(Finding::Move(Written { disk: named @ None, .. })), Some(_)) => *named = disk,
            _ => return false,
        }
        true
    }

    /// What it is, given that it holds no move.
    fn as_text(&self) -> Finding {
        let is_position = [self.words, self.label.unwrap_or_default()]
            .iter()
            .any(|words| has_word(words, &[Word::State]));
        match self.words {
            [.., last] if last.kind == Kind::Word(Word::Recap) => Finding::Recap,
            [.., Token { kind: Kind::Pair(..=b'I', ..=b'I'), .. }] if !is_position => {
                Finding::Doubt
            }
            _ => Finding::Text,
        }
    }
}

fn has_move(found: &[Found]) -> bool {
    found.iter().any(|found| found.finding.is_about_a_move())
}

fn read_count(sentence: &[Token], found: &mut Vec<Found>) -> bool {
    let stated = count::read(&sentence[..sentence.len().min(48)]);
    found.extend(
        stated.map(|stated| Found { finding: Finding::Count(stated), span: span(sentence) }),
    );
    stated.is_some()
}

/// Where a list of pairs goes on with "(3 moves)", or else its length.
fn total_start(clause: &[Token]) -> usize {
    match clause {
        [list @ .., open, _, unit, _]
            if matches!((open.kind, unit.kind), (Kind::Open(_), Kind::Word(Word::Moves)))
                && list.len() > 1
                && pairs::is_bare(list) =>
        {
            list.len()
        }
        _ => clause.len(),
    }
}

fn lone_disk(tokens: &[Token]) -> Option<Claim> {
    match (kind_at(tokens, 0), kind_at(tokens, 1), kind_at(tokens, 2)) {
        (Some(Kind::Word(Word::Disk)), Some(Kind::Number(size)), None | Some(Kind::Close)) => {
            Some(Claim::Disk(size.try_into().unwrap_or(u32::MAX)))
        }
        _ => None,
    }
}

/// Makes one move of "A -> B: move disk 1 from A to B", if that is all from `first` on.
fn merge_restated(found: &mut Vec<Found>, first: usize) {
    if let [Found { finding: Finding::Move(one), .. }, Found { finding: Finding::Move(other), .. }] =
        &mut found[first..]
        && one.agrees_with(*other)
        && one.disk != other.disk
    {
        one.disk = one.disk.or(other.disk);
        found.pop();
    }
}

fn pegs_in(token: &Token) -> usize {
    usize::from(token.kind.is_atom()) + usize::from(matches!(token.kind, Kind::Pair(..)))
}

/// Whether a line of bare pegs is really a label and its value, like "Source: A" or "B: 3 2".
fn is_labelled(tokens: &[Token]) -> bool {
    matches!(
        (kind_at(tokens, 0), kind_at(tokens, 1), kind_at(tokens, 2)),
        (Some(Kind::Word(Word::Name(_))), Some(Kind::Colon | Kind::Equals), _)
            | (
                Some(Kind::Letter(_)),
                Some(Kind::Colon | Kind::Equals),
                None | Some(Kind::Number(_) | Kind::Open(_) | Kind::Dash)
            )
    ) || matches!(
        (kind_at(tokens, 0), kind_at(tokens, 1)),
        (Some(Kind::Word(Word::Name(_))), Some(Kind::Letter(_) | Kind::Number(_)))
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
        // "The moves are AB, ..."
        Kind::Word(Word::Is) => {
            let starts_pair = matches!(
                (kind_at(tokens, at + 1), kind_at(tokens, at + 2)),
                (Some(Kind::Pair(..)), _)
                    | (
                        Some(Kind::Letter(_)),
                        Some(Kind::Letter(_) | Kind::Dash | Kind::Word(Word::To))
                    )
                    | (_, Some(Kind::Arrow))
            );
            starts_pair
                && matches!(back(1), Some(Kind::Word(Word::Answer | Word::Recap | Word::Moves)))
        }
        Kind::LineBreak => true,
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
    let before = found.len();
    pairs::read(pair, found);
    if let Some(Found { finding: Finding::Move(written), .. }) = found.get_mut(before) {
        written.disk = lone_disk(&remark[1..]);
    }
}
