//! The table of notations, and the small phrases that several of them share.

use super::{brackets, pairs, positions, prose, sentences};
use crate::read::token::{Kind, Token, kind_at, kinds};
use crate::read::words::Word;
use crate::read::{DiskName, Form, Label, Problem, Stacks, Written};

/// Each reads the front of some tokens, and gives a phrase and how many tokens it took. The
/// first that fits counts.
const NOTATIONS: [PhraseReader; 10] = [
    positions::lists,
    prose::legend,
    positions::stack,
    numbering,
    prose::formula,
    brackets::call,
    brackets::item,
    sentences::action,
    sentences::sentence,
    pairs::pair,
];

type PhraseReader = fn(&[Token<'_>], Context) -> Match;
pub(super) type Match = Option<(Phrase, usize)>;

#[derive(Debug, PartialEq)]
pub(super) enum Phrase {
    Move(Written, Form),
    /// "The big disk goes from A to C".
    Description(Written),
    MoveAndPosition(Written, Stacks),
    Problem(Problem),
    Mention(Option<Written>),
    Remark(Option<Written>),
    Plan(Option<Label>),
    Position(Stacks),
    Stack(Label, Vec<u32>),
    Step(u32),
    /// It names pegs, and is plainly no move: a caption, a legend, or a call of the recursion.
    Text,
    /// Ordinary words, though they look like a pair.
    Words,
}

/// What a phrase may know of the text before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Context {
    pub(super) pegs: usize,
    pub(super) lead: Lead,
    pub(super) within: Within,
    /// The number that the move in this place was given.
    pub(super) step: Option<u32>,
    /// The form of the move before, if it is on the same line.
    pub(super) after: Option<Form>,
}

/// What the words so far in a sentence say of the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lead {
    /// Nothing, or only "then".
    None,
    /// "Moves:", or a program's question.
    Announcement,
    /// "State:".
    State,
    /// Other words and a colon.
    Label,
    Prose,
    /// They are about the puzzle, or about many disks.
    Topic,
    /// "Goal:", or "would".
    Remark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Within {
    Text,
    List,
    Object,
}

pub(super) fn read(tokens: &[Token<'_>], context: Context) -> Match {
    NOTATIONS.iter().find_map(|notation| notation(tokens, context))
}

/// `3.`, `(3)`, `Step 3:`, `Move 3 of 7:`.
fn numbering(tokens: &[Token<'_>], context: Context) -> Match {
    use Kind::{Close, Colon, Comma, Dash, End, Newline, Number, Open, Stop, Symbol};
    use Word::{Disk, Filler, Move, Phase, Step, Verb};
    if !matches!(context.lead, Lead::None | Lead::Announcement) {
        return None;
    }
    let (step, length) = match kinds::<5>(tokens) {
        // The part of an exercise: `b)`.
        [Kind::Letter(b'a'..=b'z'), Close, ..] if context.after.is_none() => {
            return Some((Phrase::Text, 2));
        }
        [Kind::Word(Step | Move), Number(step), Symbol | Kind::Word(Filler), Number(_), Colon] => {
            (step, 5)
        }
        [Kind::Word(Step | Move | Phase), Number(step), Stop | Colon | Close, ..] => (step, 3),
        [Kind::Word(Move), Number(_), Dash, _, End | Newline] => return None,
        [Kind::Word(Step | Move), Number(step), Dash, ..] => (step, 3),
        [Kind::Word(Step), Number(step), ..] => (step, 2),
        [Number(_), Stop | Close, End | Newline, ..] => return None,
        [Number(_), Close, ..] if context.within != Within::Text => return None,
        [Number(step), Stop | Colon | Close, ..] => (step, 2),
        [Number(step), Dash | Comma, Kind::Word(Move | Verb | Disk), ..] => (step, 2),
        [Open(_), Number(_), Close, Comma | End | Newline | Close, _] => return None,
        [Open(_), Number(step), Close, ..] if context.within != Within::List => (step, 3),
        [Open(_), Kind::Word(Step | Move), Number(step), Close, _] => (step, 4),
        _ => return None,
    };
    Some((Phrase::Step(step), length))
}

/// `A`, `peg 3`, `left`, `the left rod`.
pub(super) fn peg(tokens: &[Token<'_>]) -> Option<(Label, usize)> {
    use Word::{Name, Ordinal, Peg, Tower};
    match kinds(tokens) {
        [Kind::Word(Peg | Tower), _] => Some((tokens.get(1)?.label()?, 2)),
        [Kind::Word(Name(_) | Ordinal(_)), Kind::Word(Peg | Tower)] => {
            Some((tokens[0].as_label(), 2))
        }
        _ => Some((tokens.first()?.label()?, 1)),
    }
}

/// `disk 3`, `disk: 3`, `disk no. 3`, `disk A`.
pub(super) fn disk(tokens: &[Token<'_>]) -> Option<(DiskName, usize)> {
    let at = match kinds(tokens) {
        [Kind::Word(Word::Disk), Kind::Open(_), Kind::Number(number)]
            if kind_at(tokens, 3) == Kind::Close =>
        {
            return Some((DiskName::Number(number), 4));
        }
        [
            Kind::Word(Word::Disk),
            Kind::Word(Word::Index),
            Kind::Stop | Kind::Colon | Kind::Equals,
        ] => 3,
        [Kind::Word(Word::Disk), Kind::Word(Word::Filler), Kind::Word(Word::Filler)] => 3,
        [Kind::Word(Word::Disk), Kind::Word(Word::Index | Word::Disk | Word::Filler), _] => 2,
        [Kind::Word(Word::Disk), Kind::Colon | Kind::Equals, _] => 2,
        [Kind::Word(Word::Disk), ..] => 1,
        _ => return None,
    };
    let name = match (kind_at(tokens, at), kind_at(tokens, at + 1)) {
        // In "disk: A -> C" and "disk A to C" the letter is a peg.
        (Kind::Letter(_), Kind::Arrow | Kind::Dash | Kind::Word(Word::To)) => return None,
        (Kind::Letter(letter), _) => DiskName::Letter(letter.to_ascii_uppercase()),
        (Kind::Number(number), _) => DiskName::Number(number),
        _ => return None,
    };
    Some((name, at + 1))
}

/// A number with no word to say what it is. One of four digits can only be a step.
pub(super) fn unmarked(number: u32) -> Option<DiskName> {
    (number < 1000).then_some(DiskName::Unmarked(number))
}

/// How many tokens the brackets at the front take, if they close.
pub(super) fn group(tokens: &[Token<'_>]) -> Option<usize> {
    let mut depth = 0;
    let closer = tokens.iter().take(super::scanner::LOOKAHEAD).position(|token| {
        depth +=
            i32::from(matches!(token.kind, Kind::Open(_))) - i32::from(token.kind == Kind::Close);
        depth <= 0
    });
    closer.filter(|&at| at > 0).map(|at| at + 1)
}

/// Whether a phrase may end before this.
pub(super) fn is_pause(kind: Kind) -> bool {
    use Kind::{Close, Comma, Comment, End, Newline, Stop};
    matches!(kind, End | Newline | Stop | Comma | Close | Comment)
}
