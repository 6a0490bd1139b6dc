//! Gathers the disk and the pegs that a sentence names, before anything says whether it is a move.

use crate::read::notations::phrases::{self, Context, Lead, Match, Phrase, is_pause, unmarked};
use crate::read::notations::{brackets, pairs};
use crate::read::token::{Kind, Token, kind_at, kinds};
use crate::read::words::{Name, SEVERAL, Word, is_among};
use crate::read::{DiskName, Form, Label, Notation, Problem};

const LONGEST: usize = 64;

/// What a sentence has said so far.
#[derive(Default)]
pub(super) struct Parts {
    pub(super) disk: Option<DiskName>,
    pub(super) from: Option<Label>,
    pub(super) to: Option<Label>,
    /// "Take the disk on A" and "put it on B" are told apart by the rest of the sentence.
    pub(super) on: Option<Label>,
    pub(super) subject: Subject,
    /// The form of the pegs, if they are a pair or a list with no "from".
    pub(super) form: Option<Form>,
    /// A peg that was announced and did not come.
    pub(super) gap: Option<Problem>,
}

/// In the order in which each overrules the one before.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) enum Subject {
    #[default]
    Unnamed,
    Disk,
    DiskBySize,
    Many,
    Unreal,
}

impl Parts {
    pub(super) fn pegs(&self) -> Option<(Label, Label)> {
        self.from.zip(self.to.or(self.on)).or(self.on.zip(self.to))
    }

    pub(super) fn has_peg(&self) -> bool {
        self.from.or(self.to).or(self.on).is_some()
    }

    fn is_about(&mut self, subject: Subject) {
        if subject > self.subject {
            self.subject = subject;
        }
    }
}

/// Reads on until both pegs are known or the sentence ends.
pub(super) fn walk(tokens: &[Token<'_>], context: Context) -> (Parts, usize) {
    let mut parts = Parts::default();
    let mut at = 0;
    while parts.pegs().is_none() && at < LONGEST && !parts.is_ended_by(&tokens[at..]) {
        let rest = &tokens[at..];
        at += match parts.take_disk(rest, at == 1).or_else(|| parts.take_peg(rest, context)) {
            Some(length) => length,
            None => parts.take_other(rest, context),
        };
    }
    (parts, at)
}

/// Each of the `take` functions reads the front of `rest`, and returns how many tokens it used.
impl Parts {
    fn is_ended_by(&self, rest: &[Token<'_>]) -> bool {
        match kinds(rest) {
            [Kind::End | Kind::Newline | Kind::Stop | Kind::Question | Kind::Comment, _] => true,
            [Kind::Word(Word::Disk), Kind::Letter(b'n' | b'k')] => false,
            [Kind::Word(Word::Disk), _] => {
                self.disk.is_some() && self.has_peg() && phrases::disk(rest).is_some()
            }
            [Kind::Word(Word::From), _] => self.from.is_some(),
            // "Move disk 1 to B, move disk 2 to C" is two sentences.
            [Kind::Comma | Kind::Word(Word::And | Word::Move), _] => {
                self.disk.is_some() && self.to.is_some()
            }
            _ => false,
        }
    }

    fn take_disk(&mut self, rest: &[Token<'_>], follows_verb: bool) -> Option<usize> {
        Some(match kinds::<3>(rest) {
            // "Disk n" and "n - 1 disks" describe the method.
            [Kind::Letter(b'n' | b'N' | b'k'), Kind::Dash, _]
            | [Kind::Word(Word::Disk), Kind::Letter(b'n' | b'k'), _] => {
                self.is_about(Subject::Many);
                2
            }
            // "The top disk of A".
            [Kind::Word(Word::Disk), ..] if !self.has_peg() && is_of_a_peg(&rest[1..]) => {
                self.is_about(Subject::Disk);
                1 + fill(&mut self.from, &mut self.gap, &rest[1..])
            }
            [Kind::Word(Word::Disk), ..] => {
                self.is_about(Subject::Disk);
                let Some((disk, length)) = phrases::disk(rest) else { return Some(1) };
                if let [Kind::Word(Word::And), Kind::Number(_) | Kind::Word(Word::Disk)] =
                    kinds(&rest[length..])
                {
                    self.is_about(Subject::Many);
                }
                self.disk.get_or_insert(disk);
                length
            }
            [Kind::Number(number), Kind::Word(Word::From), _] if follows_verb => {
                self.disk = unmarked(number);
                1
            }
            // "Move 1 to C".
            [Kind::Number(number), Kind::Word(Word::To), _]
                if follows_verb && place(&rest[2..]).is_some_and(|(to, _)| !to.is_number()) =>
            {
                self.disk = Some(DiskName::Number(number));
                1
            }
            [Kind::Number(1) | Kind::Letter(b'a'), Kind::Word(Word::Disk | Word::Size), _] => 1,
            _ => return None,
        })
    }

    fn take_peg(&mut self, rest: &[Token<'_>], context: Context) -> Option<usize> {
        let follows_disk = self.disk.is_some() && !self.has_peg();
        let is_pair = |tokens| matches!(pair(tokens, context), Some((Phrase::Move(..), _)));
        Some(match kinds::<2>(rest) {
            // "Disk 3 has to go to C" does not say that it went.
            [Kind::Word(Word::To), _] if follows_disk && begins_with_verb(&rest[1..]) => {
                self.is_about(Subject::Unreal);
                1
            }
            // "Disk 2 of A", and not "disk 2 of 3".
            [_, next] if follows_disk && is_of_a_peg(rest) && !matches!(next, Kind::Number(_)) => {
                fill(&mut self.from, &mut self.gap, rest)
            }
            [Kind::Word(Word::From), _]
            | [Kind::Word(Word::Name(Name::Source)), Kind::Colon | Kind::Equals] => {
                fill(&mut self.from, &mut self.gap, rest)
            }
            [Kind::Word(Word::To), _] if self.to.is_some() => {
                self.gap = self.gap.or(place(&rest[1..]).map(|_| Problem::ExtraPeg));
                1
            }
            [Kind::Word(Word::To), _]
            | [Kind::Word(Word::Name(Name::Destination)), Kind::Colon | Kind::Equals] => {
                fill(&mut self.to, &mut self.gap, rest)
            }
            [Kind::Arrow | Kind::Dash, _] if self.from.is_some() => {
                fill(&mut self.to, &mut self.gap, rest)
            }
            [Kind::Arrow, _] if follows_disk && !is_pair(&rest[1..]) => {
                fill(&mut self.to, &mut self.gap, rest)
            }
            [Kind::Word(Word::On), _] if self.on.is_some() => fill(&mut self.to, &mut None, rest),
            [Kind::Word(Word::On), _] => fill(&mut self.on, &mut None, rest),
            _ => return None,
        })
    }

    fn take_other(&mut self, rest: &[Token<'_>], context: Context) -> usize {
        let is_before_pegs = !self.has_peg();
        match kinds::<3>(rest) {
            // "A legal move is to move disk 1".
            [Kind::Word(Word::Is), Kind::Word(Word::To), Kind::Word(Word::Move | Word::Verb)] => {
                self.is_about(Subject::Unreal);
                2
            }
            _ if is_before_pegs
                && self.subject < Subject::Many
                && let Some((Phrase::Move(written, form), length)) = pair(rest, context) =>
            {
                self.from = Some(written.from);
                self.to = Some(written.to);
                self.form = Some(form).filter(|&form| form.notation() == Notation::Lists);
                self.disk = self.disk.or(written.disk);
                length
            }
            [Kind::Word(word), ..] => {
                let may_be_several = is_before_pegs && self.subject == Subject::Unnamed;
                self.is_about(match word {
                    Word::Size => Subject::DiskBySize,
                    Word::Many | Word::Moves | Word::Tower | Word::Topic if is_before_pegs => {
                        Subject::Many
                    }
                    Word::Unknown if may_be_several && is_among(SEVERAL, rest[0].text) => {
                        Subject::Many
                    }
                    Word::Unreal => Subject::Unreal,
                    _ => Subject::Unnamed,
                });
                1
            }
            _ => 1,
        }
    }
}

/// "go", "be moved", or "end up".
fn begins_with_verb(tokens: &[Token<'_>]) -> bool {
    let is_verb = |at| matches!(kind_at(tokens, at), Kind::Word(Word::Move | Word::Verb));
    match tokens {
        [first, ..] if first.text == b"be" => is_verb(1),
        [first, second, ..] if first.text == b"end" => second.text == b"up",
        _ => is_verb(0),
    }
}

fn is_of_a_peg(tokens: &[Token<'_>]) -> bool {
    tokens.first().is_some_and(|token| token.text.eq_ignore_ascii_case(b"of"))
        && place(&tokens[1..]).is_some()
}

/// Two pegs with no "from", as in "Move disk 1: A -> C".
fn pair(tokens: &[Token<'_>], context: Context) -> Match {
    let context = Context { lead: Lead::Announcement, ..context };
    brackets::item(tokens, context).or_else(|| pairs::pair(tokens, context))
}

/// Reads the peg after the preposition at the front.
fn fill(slot: &mut Option<Label>, gap: &mut Option<Problem>, tokens: &[Token<'_>]) -> usize {
    let Some((label, length)) = place(&tokens[1..]) else {
        let is_word = matches!(
            kinds(tokens),
            [_, Kind::Word(Word::Unknown) | Kind::Pair(..), _]
                | [_, Kind::Word(Word::Peg | Word::Tower), Kind::Word(Word::Unknown)]
        );
        *gap = gap.or(is_word.then_some(Problem::UnknownName));
        return 1;
    };
    slot.get_or_insert(label);
    1 + length
}

/// "the spare peg", "rod A", "auxiliary peg (B)". A letter or a number overrules a name.
pub(super) fn place(tokens: &[Token<'_>]) -> Option<(Label, usize)> {
    use Word::{Filler, Name, Ordinal, Peg, Size, Tower};
    let mut named = None;
    for at in 0..tokens.len().min(8) {
        let follows_noun = at > 0 && matches!(tokens[at - 1].kind, Kind::Word(Peg | Tower));
        match kinds::<4>(&tokens[at..]) {
            [
                Kind::Letter(b'a'),
                Kind::Word(Name(_) | Peg | Tower | Size | Word::Unknown | Word::Disk),
                ..,
            ] if !follows_noun => {}
            [Kind::Number(_), Kind::Stop | Kind::Close, Kind::Word(_), _]
                if named.is_some() && !follows_noun =>
            {
                break;
            }
            [Kind::Letter(_) | Kind::Number(_), ..] => return Some((tokens[at].label()?, at + 1)),
            [Kind::Open(_), Kind::Letter(_) | Kind::Number(_), Kind::Close, _] => {
                return Some((tokens[at + 1].label()?, at + 3));
            }
            [
                Kind::Open(_),
                Kind::Word(Peg | Tower),
                Kind::Letter(_) | Kind::Number(_),
                Kind::Close,
            ] => {
                return Some((tokens[at + 2].label()?, at + 4));
            }
            [Kind::Word(Name(_) | Ordinal(_)), ..] if named.is_none() => {
                named = Some((tokens[at].as_label(), at + 1))
            }
            [Kind::Word(Peg | Tower), ..] => named = named.map(|(label, _)| (label, at + 1)),
            [Kind::Word(Filler | Word::Index | Word::Empty | Word::Final), ..]
                if named.is_none() => {}
            [Kind::Colon | Kind::Equals, ..] if named.is_none() => {}
            [Kind::Colon | Kind::Equals, Kind::Letter(_) | Kind::Number(_), next, _]
                if is_pause(next) || next == Kind::Word(Word::To) => {}
            _ => break,
        }
    }
    named
}
