//! Moves in words: "Move disk 1 from peg A to peg C", "Disk 2 is moved to B from A".
//!
//! A clause is first reduced to the parts that matter. Those fill the slots of one move after
//! another, and what surrounds the slots decides whether a move was meant.

use super::token::{Kind, Token, kind_at, span};
use super::words::Word;
use super::{Claim, Finding, Found, Label, Name, Problem, Written};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Peg(Label),
    Disk(Option<u32>),
    Marker(Marker),
    Verb,
    Largest,
    Many,
    Together,
    /// Says that what follows is not a move that is made.
    Aside,
    Unknown,
    Odd,
    Comma,
    /// A dash or a symbol, which sets a remark apart.
    Pause,
    Open,
    Close,
}

/// What the next peg is for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Marker {
    From,
    To,
    Arrow,
    On,
    Via,
}

pub(super) fn read(tokens: &[Token], found: &mut Vec<Found>) {
    let parts = parts(tokens);
    let mut emit = |draft: &Draft| {
        found.extend(draft.finding().map(|finding| Found { finding, span: span(tokens) }));
    };
    let mut draft = Draft { is_first: true, ..Draft::default() };
    let mut rest = &parts[..];
    while let Some((&part, after)) = rest.split_first() {
        rest = after;
        if draft.is_complete() && part == Part::Open {
            // A remark in brackets, which may name the disk.
            let length = rest.iter().position(|&part| part == Part::Close).unwrap_or(rest.len());
            if let [Part::Disk(Some(disk))] = rest[..length] {
                draft.disk.get_or_insert(Claim::Disk(disk));
            }
            rest = &rest[length..];
            continue;
        }
        if draft.is_complete() && draft.is_ended_by(part, rest) {
            emit(&draft);
            draft = Draft { around: draft.after, marker: draft.marker, ..Draft::default() };
        }
        draft.take(part, rest);
    }
    emit(&draft);
}

/// The words around a move's slots.
#[derive(Clone, Copy, Default)]
struct Context {
    many: bool,
    together: bool,
    aside: bool,
    unknown: bool,
    is_set_apart: bool,
}

/// A move in the making.
#[derive(Default)]
struct Draft {
    is_first: bool,
    disk: Option<Claim>,
    from: Option<Label>,
    to: Option<Label>,
    /// "On A" is the source if a destination follows, and the destination if a source does.
    on: Option<Label>,
    /// Pegs with no marker, as in "move A C".
    loose: Vec<Label>,
    marker: Option<Marker>,
    /// Nothing has come since the last peg.
    is_at_peg: bool,
    has_verb: bool,
    has_disk: bool,
    has_direction: bool,
    has_arrow: bool,
    /// Unknown words came before the arrow.
    is_arrow_doubtful: bool,
    is_largest: bool,
    /// It begins with a verb or a disk, as an instruction does.
    is_instruction: bool,
    problem: Option<Problem>,
    around: Context,
    after: Context,
}

impl Draft {
    fn is_complete(&self) -> bool {
        self.from.is_some() && self.to.is_some()
    }

    /// Whether `part` begins another move.
    fn is_ended_by(&self, part: Part, rest: &[Part]) -> bool {
        match (part, self.marker) {
            (Part::Verb | Part::Marker(Marker::From), _) => true,
            (Part::Disk(_), None) => {
                self.has_disk || rest.iter().any(|part| matches!(part, Part::Peg(_)))
            }
            (Part::Peg(_), None | Some(Marker::On)) => leads_on(rest),
            _ => false,
        }
    }

    fn take(&mut self, part: Part, rest: &[Part]) {
        let is_at_peg = std::mem::replace(&mut self.is_at_peg, matches!(part, Part::Peg(_)));
        let is_complete = self.is_complete();
        let context = if is_complete { &mut self.after } else { &mut self.around };
        match part {
            Part::Peg(label) => self.take_peg(label, rest),
            Part::Marker(marker) => {
                let is_forward = matches!(marker, Marker::To | Marker::Arrow);
                // "To move disk 3 ..." states a purpose.
                context.aside |= marker == Marker::To && rest.first() == Some(&Part::Verb);
                if is_complete && is_at_peg && is_forward && matches!(rest, [Part::Peg(_), ..]) {
                    self.problem = Some(Problem::ExtraPeg);
                }
                self.has_arrow |=
                    marker == Marker::Arrow && (is_at_peg || matches!(rest, [Part::Peg(_), ..]));
                self.is_arrow_doubtful |= marker == Marker::Arrow && context.unknown;
                self.has_direction |= is_forward || marker == Marker::From;
                self.marker = Some(marker);
            }
            // "... on top of disk 2" says where it lands, not what moves.
            Part::Disk(_) if self.marker.take().is_some() && self.has_disk => {}
            Part::Disk(_) | Part::Verb => {
                self.is_instruction |= !context.unknown;
                self.has_verb |= part == Part::Verb;
                if let Part::Disk(number) = part {
                    self.has_disk = true;
                    self.disk = number.map(Claim::Disk).or(self.disk);
                }
                self.marker = None;
            }
            Part::Largest => self.is_largest = true,
            // "A to C with 3 disks" is a title.
            Part::Many
                if is_complete && !self.has_disk && !context.is_set_apart && !context.unknown =>
            {
                self.around.many = true
            }
            Part::Many => context.many = true,
            Part::Together => (context.many, context.together) = (true, true),
            Part::Aside => context.aside = true,
            Part::Unknown => context.unknown = true,
            Part::Odd if is_complete => {}
            Part::Odd => self.problem = Some(Problem::NotAMove),
            Part::Comma => {
                (context.is_set_apart, self.marker) = (true, None);
                // "With both pegs ready, move disk 2 ..." is about one disk.
                if let [Part::Verb, Part::Disk(Some(_)), ..] = rest {
                    (context.many, context.together) = (false, false);
                }
            }
            Part::Pause => context.is_set_apart = true,
            Part::Open | Part::Close => {}
        }
    }

    fn take_peg(&mut self, label: Label, rest: &[Part]) {
        let marker = self.marker.take();
        if self.is_complete() || marker == Some(Marker::Via) {
            return;
        }
        let slot = match (marker, label) {
            (Some(Marker::From), _) => {
                self.to = self.to.or(self.on.take());
                &mut self.from
            }
            (Some(Marker::To | Marker::Arrow), _) => {
                self.from = self.from.or(self.on.take());
                &mut self.to
            }
            _ if leads_on(rest) => &mut self.from,
            (Some(_), _) if self.from.or(self.on).is_some() => {
                self.from = self.from.or(self.on.take());
                &mut self.to
            }
            (Some(_), _) => &mut self.on,
            // "Move 1 from A to C".
            (None, Label::Number(number)) if rest.first() == Some(&Part::Marker(Marker::From)) => {
                self.disk.get_or_insert(Claim::DiskOrStep(number));
                return;
            }
            (None, _) => return self.loose.push(label),
        };
        if slot.replace(label).is_some() {
            self.problem = Some(Problem::ExtraPeg);
        }
    }

    fn finding(&self) -> Option<Finding> {
        let Context { many, aside, unknown, .. } = self.around;
        let has_marked_peg = self.from.or(self.to).or(self.on).is_some();
        let is_order = self.is_instruction && self.has_verb && self.is_complete() && !aside;
        if many && is_order && (self.around.together || self.after.together) {
            return Some(Finding::Problem(Problem::SeveralDisks));
        }
        if many || aside {
            let has_direction = self.to.is_some();
            return if many {
                has_direction.then_some(Finding::Plan)
            } else {
                self.is_complete().then_some(Finding::Aside)
            };
        }
        let is_plain = self.is_instruction && !unknown && !has_marked_peg;
        let (disk, from, to) = match (self.from.zip(self.to), &self.loose[..]) {
            (Some((from, to)), _) => (self.disk, from, to),
            (None, &[from, to]) if is_plain && !self.has_direction => (self.disk, from, to),
            (None, &[Label::Number(disk), from, to]) if is_plain && self.disk.is_none() => {
                (Some(Claim::DiskOrStep(disk)), from, to)
            }
            _ => return self.shortfall(has_marked_peg),
        };
        Some(match self.problem {
            _ if unknown && !self.is_first && !self.is_instruction => Finding::Aside,
            _ if unknown && !self.has_disk && !self.is_instruction => Finding::Doubt,
            Some(problem) => Finding::Problem(problem),
            None if self.is_largest && disk.is_none() => {
                Finding::MoveOfLargest(Written { disk, from, to })
            }
            None => Finding::Move(Written { disk, from, to }),
        })
    }

    /// Whether something that lacks a peg was meant as a move all the same.
    fn shortfall(&self, has_marked_peg: bool) -> Option<Finding> {
        let unknown = self.around.unknown;
        let has_letter = self.loose.iter().any(|label| matches!(label, Label::Letter(_)));
        let is_instruction = self.is_instruction && (self.has_verb || self.has_direction);
        let is_specific =
            self.disk.is_some() || has_marked_peg || !unknown && (has_letter || self.has_direction);
        let is_meant = is_instruction && is_specific
            || self.has_arrow && !self.is_arrow_doubtful
            || self.is_first && !unknown && self.has_direction && has_marked_peg;
        let problem = self.problem.unwrap_or(Problem::MissingPeg);
        match self.is_largest && self.disk.is_none() {
            _ if !is_meant && self.has_arrow && self.is_first => Some(Finding::Doubt),
            true => is_meant.then_some(Finding::ProblemOfLargest(problem)),
            false => is_meant.then_some(Finding::Problem(problem)),
        }
    }
}

/// Whether the peg before `rest` is where something comes from.
fn leads_on(rest: &[Part]) -> bool {
    matches!(rest, [Part::Marker(Marker::To | Marker::Arrow), next @ ..] if next.first() != Some(&Part::Verb))
}

fn parts(tokens: &[Token]) -> Vec<Part> {
    let mut parts = Vec::with_capacity(tokens.len());
    let mut index = 0;
    while let Some(kind) = kind_at(tokens, index) {
        index += 1;
        let next = kind_at(tokens, index);
        let follows_marker = matches!(parts.last(), Some(Part::Marker(_)));
        let follows_peg = matches!(parts.last(), Some(Part::Peg(_)));
        let label = label_after(&tokens[index..]);
        let part = match kind {
            Kind::Word(Word::Disk) => match label {
                Some((Label::Number(size), length)) => {
                    index += length;
                    Part::Disk(Some(size))
                }
                // "Disk n" belongs to a description of the method.
                Some((Label::Letter(b'K' | b'N'), _)) => Part::Many,
                _ => Part::Disk(None),
            },
            // In "from source A" the name says no more than "peg" would.
            Kind::Word(Word::Name(name)) => match (label, name) {
                (None, _) => Part::Peg(Label::Named(name)),
                (Some(_), _) if follows_marker => continue,
                (Some(_), Name::Source) if !follows_peg || next == Some(Kind::Colon) => {
                    // A line like "Source: A" alone describes the puzzle.
                    if !tokens
                        .iter()
                        .any(|token| token.kind == Kind::Word(Word::Name(Name::Destination)))
                    {
                        continue;
                    }
                    Part::Marker(Marker::From)
                }
                (Some(_), Name::Destination)
                    if follows_peg || parts.last() == Some(&Part::Comma) =>
                {
                    Part::Marker(Marker::To)
                }
                // So does one that goes on to "Auxiliary: B".
                (Some(_), Name::Spare) if next == Some(Kind::Colon) => return vec![Part::Many],
                (Some(_), _) => continue,
            },
            Kind::Word(Word::Tower) if label.is_none() && !follows_peg && !follows_marker => {
                Part::Many
            }
            Kind::Word(Word::Ordinal(place))
                if label.is_none() && matches!(next, Some(Kind::Word(Word::Peg | Word::Tower))) =>
            {
                Part::Peg(Label::Named(Name::Place(place)))
            }
            Kind::Word(Word::Moves) if matches!(parts.last(), Some(Part::Disk(_))) => Part::Verb,
            Kind::Word(Word::Moves) if next == Some(Kind::Word(Word::Disk)) => Part::Verb,
            Kind::Word(Word::Move | Word::Verb) => Part::Verb,
            Kind::Word(Word::From) => Part::Marker(Marker::From),
            Kind::Word(Word::To) => Part::Marker(Marker::To),
            Kind::Word(Word::On) => Part::Marker(Marker::On),
            Kind::Word(Word::Via) => Part::Marker(Marker::Via),
            Kind::Word(Word::Largest) => Part::Largest,
            Kind::Word(Word::Many | Word::Moves) => Part::Many,
            Kind::Word(Word::Together) => Part::Together,
            // "... to goal peg C".
            Kind::Word(Word::Topic) if follows_marker && next == Some(Kind::Word(Word::Peg)) => {
                if label.is_some() {
                    continue;
                }
                Part::Peg(Label::Named(Name::Destination))
            }
            Kind::Word(Word::Topic | Word::Unreal | Word::Enter) | Kind::Pair(b'i', b'f') => {
                Part::Aside
            }
            Kind::Word(
                Word::Unknown
                | Word::Answer
                | Word::Recap
                | Word::State
                | Word::Total
                | Word::Fewest,
            ) => Part::Unknown,
            Kind::Word(Word::And) | Kind::Comma => Part::Comma,
            Kind::Number(_)
                if matches!(next, Some(Kind::Word(Word::Disk | Word::Many | Word::Moves))) =>
            {
                continue;
            }
            Kind::Letter(b'a') if is_article(next) => continue,
            Kind::Letter(b'A' | b'I') if is_article(next) && !follows_marker => continue,
            Kind::Letter(b'I')
                if !follows_marker
                    && matches!(next, Some(Kind::Word(Word::Move | Word::Verb | Word::And))) =>
            {
                continue;
            }
            Kind::Number(_) | Kind::Letter(_) => kind.label().map_or(Part::Unknown, Part::Peg),
            Kind::Pair(from, to)
                if to.is_ascii_uppercase() || !matches!(next, Some(Kind::Word(_))) =>
            {
                if follows_marker {
                    Part::Odd
                } else {
                    parts.push(Part::Peg(Label::letter(from)));
                    Part::Peg(Label::letter(to))
                }
            }
            Kind::Arrow | Kind::Greater => Part::Marker(Marker::Arrow),
            Kind::Dash if follows_peg && next.is_some_and(|next| next.label().is_some()) => {
                Part::Marker(Marker::Arrow)
            }
            Kind::Dash | Kind::Symbol
                if follows_peg && matches!(next, Some(Kind::Word(word)) if word != Word::To) =>
            {
                Part::Pause
            }
            Kind::Odd => Part::Odd,
            Kind::Open(_) => Part::Open,
            Kind::Close => Part::Close,
            _ => continue,
        };
        parts.push(part);
    }
    parts
}

/// Whether an "a" before this is the article.
fn is_article(next: Option<Kind>) -> bool {
    use Word::{And, From, Move, On, To, Verb, Via};
    matches!(next, Some(Kind::Word(word)) if ![And, From, Move, On, To, Verb, Via].contains(&word))
}

/// The letter or number that a word like "disk" or "source" introduces, and how many tokens
/// that takes: "source peg (A)", "disk no. 3".
fn label_after(tokens: &[Token]) -> Option<(Label, usize)> {
    let is_padding = |token: &&Token| {
        matches!(
            token.kind,
            Kind::Word(Word::Peg | Word::Tower | Word::Filler)
                | Kind::Pair(b'i' | b'I', b'd' | b'D')
                | Kind::Colon
                | Kind::Equals
                | Kind::Open(_)
                | Kind::Quote(_)
        )
    };
    let padding = tokens.iter().take(4).take_while(is_padding).count();
    let kind = kind_at(tokens, padding).filter(|kind| !matches!(kind, Kind::Word(_)))?;
    let is_an_article = kind == Kind::Letter(b'a') && is_article(kind_at(tokens, padding + 1));
    Some((kind.label().filter(|_| !is_an_article)?, padding + 1))
}
