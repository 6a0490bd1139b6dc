//! "Move disk 1 from A to C", and a planner's `(move d1 d2 peg3)`.

use super::phrases::{self, Context, Lead, Match, Phrase, is_pause, peg, unmarked};
use super::{brackets, pairs};
use crate::read::token::{Kind, Token, has_word, kind_at, kinds};
use crate::read::words::{Name, SEVERAL, Word, is_among};
use crate::read::{DiskName, Form, Label, Notation, Problem, Written};

const LONGEST: usize = 64;

/// A verb, a disk, and what it leaves and lands on, which a planner names by a peg or a disk.
pub(super) fn action(tokens: &[Token<'_>], _: Context) -> Match {
    let mut at = match kinds(tokens) {
        [Kind::Word(Word::Move), Kind::Dash, Kind::Word(Word::Disk)] => 3,
        [Kind::Word(Word::Move), ..] => 1,
        _ => return None,
    };
    let (disk, length) = match kind_at(tokens, at) {
        Kind::Letter(letter) => (DiskName::Letter(letter.to_ascii_uppercase()), 1),
        _ => phrases::disk(&tokens[at..])?,
    };
    at += length;
    let mut support = || {
        let (label, length) = match phrases::disk(&tokens[at..]) {
            Some((DiskName::Number(disk), length)) => (Label::Disk(disk), length),
            _ => peg(&tokens[at..])?,
        };
        at += length;
        Some(label)
    };
    let written = Written { disk: Some(disk), from: support()?, to: support()? };
    let is_over = is_pause(kind_at(tokens, at)) || matches!(kind_at(tokens, at), Kind::Open(_));
    is_over.then_some((Phrase::Move(written, Form::Other(Notation::Plan)), at))
}

/// What a sentence has said so far.
#[derive(Default)]
struct Parts {
    disk: Option<DiskName>,
    from: Option<Label>,
    to: Option<Label>,
    /// "Take the disk on A" and "put it on B" are told apart by the rest of the sentence.
    on: Option<Label>,
    subject: Subject,
    /// The form of the pegs, if they are a pair or a list with no "from".
    form: Option<Form>,
    /// A peg that was announced and did not come.
    gap: Option<Problem>,
}

/// In the order in which each overrules the one before.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Subject {
    #[default]
    Unnamed,
    Disk,
    DiskBySize,
    Many,
    Unreal,
}

impl Parts {
    fn pegs(&self) -> Option<(Label, Label)> {
        self.from.zip(self.to.or(self.on)).or(self.on.zip(self.to))
    }

    fn has_peg(&self) -> bool {
        self.from.or(self.to).or(self.on).is_some()
    }

    fn is_about(&mut self, subject: Subject) {
        if subject > self.subject {
            self.subject = subject;
        }
    }
}

pub(super) fn sentence(tokens: &[Token<'_>], context: Context) -> Match {
    match kinds(tokens) {
        [Kind::Word(Word::Move | Word::Verb | Word::Disk | Word::From), _]
        | [Kind::Word(Word::Size), Kind::Word(Word::Disk)] => {}
        [Kind::Word(Word::Name(Name::Source)), Kind::Colon | Kind::Equals]
            if peg(&tokens[2..]).is_some() => {}
        _ => return None,
    }
    let (parts, end) = walk(tokens, context);
    let has_verb = has_word(&tokens[..end], &[Word::Move, Word::Verb]);
    // "Disk 3 is on A, and disk 1 on B".
    if !has_verb && parts.on.is_some() && !has_word(&tokens[..end], &[Word::From, Word::To]) {
        return None;
    }
    match parts.pegs() {
        Some((from, to)) => Some(with_two_pegs(
            tokens,
            end,
            &parts,
            Written { disk: parts.disk, from, to },
            context,
        )),
        None => Some((with_one_peg(tokens, end, &parts, context)?, end)),
    }
}

fn is_order(tokens: &[Token<'_>]) -> bool {
    matches!(kind_at(tokens, 0), Kind::Word(Word::Move | Word::Verb))
}

/// What a sentence of `end` tokens is that names one peg, or none.
fn with_one_peg(
    tokens: &[Token<'_>],
    end: usize,
    parts: &Parts,
    context: Context,
) -> Option<Phrase> {
    let is_order = is_order(tokens);
    let damaged = Phrase::Problem(parts.gap.unwrap_or(Problem::MissingPeg));
    let has_verb = has_word(&tokens[..end], &[Word::Move, Word::Verb]);
    let lacks_a_peg = parts.gap.is_some() || has_word(&tokens[..end], &[Word::From]);
    match (parts.subject, parts.disk, parts.to.or(parts.on)) {
        (Subject::Many, ..) if parts.has_peg() => Some(Phrase::Plan(None)),
        (Subject::Many | Subject::Unreal, ..) => None,
        (_, Some(disk), Some(to))
            if parts.from.is_none()
                && !lacks_a_peg
                && (is_order
                    || has_verb
                    || context.step.is_some()
                    || context.lead == Lead::None && parts.to.is_some()) =>
        {
            let written = Written { disk: Some(disk), from: Label::Unsaid, to };
            Some(Phrase::Move(written, Form::SENTENCE))
        }
        // "Source: A" may be a line of a legend.
        _ if kind_at(tokens, 0) == Kind::Word(Word::Name(Name::Source)) => {
            Some(Phrase::Remark(None))
        }
        _ if !is_order && parts.from.is_none() => None,
        _ if parts.from.or(parts.to).is_some() => Some(damaged),
        (Subject::DiskBySize, _, Some(_)) => Some(damaged),
        (_, Some(_), _) if context.lead == Lead::None => Some(damaged),
        _ => None,
    }
}

/// What a sentence of `end` tokens is that names both pegs, and where it ends with what trails it.
fn with_two_pegs(
    tokens: &[Token<'_>],
    end: usize,
    parts: &Parts,
    written: Written,
    context: Context,
) -> (Phrase, usize) {
    let Written { disk, from, to } = written;
    let is_order = is_order(tokens);
    let subject = parts.subject;
    let rest = &tokens[end..];
    let phrase = match (subject, kinds(rest)) {
        (Subject::Unreal, _) => Phrase::Remark(Some(written)),
        (_, [Kind::Comma, Kind::Word(Word::Name(Name::Spare))]) if disk.is_none() && !is_order => {
            Phrase::Remark(None)
        }
        (Subject::Unnamed, [Kind::Word(Word::Via), _])
            if disk.is_none() && context.step.is_none() =>
        {
            Phrase::Remark(None)
        }
        (Subject::Many, _) => Phrase::Plan(Some(from)),
        _ if has_count(rest) && is_order && kind_at(tokens, 0) != Kind::Word(Word::Move) => {
            Phrase::Plan(Some(from))
        }
        _ if pairs::chains(rest) => Phrase::Problem(Problem::ExtraPeg),
        _ if from.is_number() != to.is_number() => Phrase::Problem(Problem::MissingPeg),
        // "It took me 2 to 3 hours", "the sequence goes 1, 3, 7".
        (Subject::Unnamed, [next, _])
            if disk.is_none()
                && to.is_number()
                && !has_word(&tokens[..end], &[Word::Move, Word::From, Word::Peg])
                && matches!(next, Kind::Word(Word::Unknown) | Kind::Comma)
                && parts.form.is_none() =>
        {
            Phrase::Remark(Some(written))
        }
        (Subject::Unnamed, _)
            if disk.is_none()
                && has_word(&tokens[..end], &[Word::Unknown, Word::Short])
                && !has_word(&tokens[..end], &[Word::From, Word::On]) =>
        {
            Phrase::Mention(Some(written))
        }
        (Subject::Unnamed, _) if let Some(form) = parts.form => Phrase::Move(written, form),
        (Subject::Unnamed, _)
            if disk.is_none()
                && matches!(context.lead, Lead::Prose | Lead::Topic)
                && kind_at(tokens, 0) != Kind::Word(Word::Move) =>
        {
            Phrase::Mention(Some(written))
        }
        _ if is_order => Phrase::Move(written, Form::SENTENCE),
        (Subject::DiskBySize, _) if disk.is_none() => Phrase::Description(written),
        (Subject::Unnamed, _)
            if context.lead != Lead::None && context.lead != Lead::Announcement =>
        {
            Phrase::Mention(Some(written))
        }
        (Subject::Unnamed, _) if kind_at(tokens, 0) != Kind::Word(Word::From) => {
            Phrase::Description(written)
        }
        _ if matches!(context.lead, Lead::Prose | Lead::Topic) => Phrase::Description(written),
        _ => Phrase::Move(written, Form::SENTENCE),
    };
    let length = end + trailing(&phrase, rest);
    (phrase, length)
}

/// How many tokens after its pegs still belong to a sentence.
fn trailing(phrase: &Phrase, rest: &[Token<'_>]) -> usize {
    match kind_at(rest, 0) {
        Kind::Word(Word::Via) => place(&rest[1..]).map_or(0, |(_, length)| 1 + length),
        _ if matches!(phrase, Phrase::Plan(_)) && has_count(rest) => 4,
        _ => 0,
    }
}

/// "(3 moves)".
fn has_count(rest: &[Token<'_>]) -> bool {
    matches!(kinds(rest), [Kind::Open(_), Kind::Number(_), Kind::Word(Word::Moves), Kind::Close])
}

/// Reads on until both pegs are known or the sentence ends.
fn walk(tokens: &[Token<'_>], context: Context) -> (Parts, usize) {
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
fn place(tokens: &[Token<'_>]) -> Option<(Label, usize)> {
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
