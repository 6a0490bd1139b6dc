//! Lists and objects in JSON or Python, over any number of lines, in constant memory.

use super::token::{Kind, Token, has_word, span};
use super::words::Word;
use super::{
    Claim, Finding, Found, Label, Name, Notation, Problem, Stated, Wording, Written, prose,
};

pub(super) const DEEPEST: usize = 16;
/// More tokens than any move needs. Past this an item is not kept.
const LONGEST_ITEM: usize = 64;
/// More numbers and lists than any position has.
const LARGEST_BOARD: usize = 128;

/// What a key or a column holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Field {
    From,
    To,
    Disk,
    Moves,
    Count,
    State,
    Other,
}

impl Field {
    pub(super) fn named(name: &[Token]) -> Self {
        let has = |words: &[Word]| has_word(name, words);
        let has_value = name
            .iter()
            .any(|token| matches!(token.kind, Kind::Number(_) | Kind::Letter(_) | Kind::Arrow));
        let is_from = has(&[Word::From, Word::Name(Name::Source)]);
        let is_disk_to_move = has(&[Word::Disk]) && has(&[Word::Move]);
        let is_to = has(&[Word::To, Word::Name(Name::Destination)]) && !is_disk_to_move;
        match () {
            () if has_value
                || is_from && is_to
                || has(&[Word::Unknown, Word::Topic, Word::Fewest, Word::Many]) =>
            {
                Self::Other
            }
            () if has(&[Word::State]) && !is_from && !is_to => Self::State,
            () if is_from => Self::From,
            () if is_to => Self::To,
            () if has(&[Word::Total]) && has(&[Word::Disk, Word::Peg]) => Self::Other,
            () if has(&[Word::Disk]) => Self::Disk,
            () if has(&[Word::Total]) => Self::Count,
            () if has(&[Word::Move, Word::Moves, Word::Answer, Word::Recap]) => Self::Moves,
            () => Self::Other,
        }
    }
}

/// The one peg or number in `"A"`, `peg 3` or `disk 2`.
pub(super) fn lone_label(tokens: &[Token]) -> Option<Label> {
    let is_padding = |kind: &Kind| {
        matches!(kind, Kind::Quote(_) | Kind::Word(Word::Peg | Word::Tower | Word::Disk))
    };
    let mut kinds = tokens.iter().map(|token| token.kind).filter(|kind| !is_padding(kind));
    kinds.next()?.label().filter(|_| kinds.next().is_none())
}

/// What the contents of a bracket are taken for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Role {
    #[default]
    Moves,
    Board,
    Ignored,
}

#[derive(Default)]
struct Frame {
    role: Role,
    is_object: bool,
    start: usize,
    /// In a list, the pegs and numbers so far.
    atoms: Vec<Label>,
    /// In an object, the key being answered, and whether it is "moves" rather than "move".
    key: Option<(Field, bool)>,
    disk: Option<Label>,
    from: Option<Label>,
    to: Option<Label>,
    /// Held back until the move that it follows is complete.
    state: Option<Vec<Vec<u128>>>,
    has_moves: bool,
    has_value: bool,
    is_broken: bool,
}

#[derive(Default)]
pub(super) struct Data {
    frames: Vec<Frame>,
    /// The tokens since the last comma or bracket.
    item: Vec<Token>,
    quote: Option<u8>,
    /// `None` once what should be a position turns out to be something else.
    board: Option<Vec<Vec<u128>>>,
    pub(super) has_numbers: bool,
    pub(super) notation: Option<Notation>,
}

pub(super) struct TooDeep;

impl Data {
    pub(super) fn is_open(&self) -> bool {
        !self.frames.is_empty()
    }

    /// Whether a move has been begun and not ended.
    pub(super) fn is_within_a_move(&self) -> bool {
        let is_begun = |frame: &Frame| {
            !frame.atoms.is_empty() || frame.disk.or(frame.from).or(frame.to).is_some()
        };
        self.frames.last().is_some_and(|frame| frame.role == Role::Moves && is_begun(frame))
    }

    /// Takes tokens until the outermost bracket closes, and returns the rest. If none is open,
    /// the first token opens one with this role.
    pub(super) fn feed<'t>(
        &mut self,
        tokens: &'t [Token],
        role: Role,
        found: &mut Vec<Found>,
    ) -> Result<&'t [Token], TooDeep> {
        for (index, &token) in tokens.iter().enumerate() {
            self.has_numbers |= matches!(token.kind, Kind::Number(_));
            match (token.kind, self.quote) {
                (Kind::Quote(mark), Some(open)) if mark == open => self.quote = None,
                (Kind::Quote(mark), None) if self.item.is_empty() => self.quote = Some(mark),
                (Kind::Open(bracket), None) => self.open(bracket, token.start, role, found)?,
                (Kind::Close, None) => self.close(token.end, found),
                (Kind::Comma, None) => self.comma(found),
                // One string may hold all the moves.
                (Kind::LineBreak, _) => self.end_item(found),
                (Kind::Comma, _) if self.item.len() > LONGEST_ITEM / 2 => self.end_item(found),
                (Kind::Colon | Kind::Equals, None) if self.is_at_key() => self.take_key(),
                _ if self.item.len() < LONGEST_ITEM => self.item.push(token),
                _ => {}
            }
            if !self.is_open() {
                return Ok(&tokens[index + 1..]);
            }
        }
        Ok(&[])
    }

    pub(super) fn end_line(&mut self, found: &mut Vec<Found>) {
        self.quote = None;
        self.end_item(found);
    }

    /// Offsets are into one piece of text, and mean nothing in the next.
    pub(super) fn forget_offsets(&mut self) {
        self.frames.iter_mut().for_each(|frame| frame.start = 0);
        self.item.iter_mut().for_each(|token| (token.start, token.end) = (0, 0));
    }

    fn is_at_key(&self) -> bool {
        self.frames.last().is_some_and(|frame| frame.is_object && frame.key.is_none())
    }

    fn take_key(&mut self) {
        let key = (Field::named(&self.item), has_word(&self.item, &[Word::Moves]));
        self.item.clear();
        self.frames.last_mut().into_iter().for_each(|frame| frame.key = Some(key));
    }

    fn open(
        &mut self,
        bracket: u8,
        start: usize,
        outermost: Role,
        found: &mut Vec<Found>,
    ) -> Result<(), TooDeep> {
        if self.frames.len() == DEEPEST {
            return Err(TooDeep);
        }
        // `Move(1, 'A', 'C')` is a tuple with a name.
        if let [Token { kind: Kind::Word(Word::Move), .. }] = self.item[..] {
            self.item.clear();
        }
        self.end_item(found);
        let parent = self.frames.last();
        let role = match parent.map(|parent| (parent.role, parent.is_object, parent.key)) {
            None => outermost,
            Some((Role::Moves, true, Some((Field::Moves, _)))) => Role::Moves,
            Some((Role::Moves, true, Some((Field::State, _)))) => Role::Board,
            Some((Role::Moves, true, _)) => Role::Ignored,
            Some((role, ..)) => role,
        };
        let is_object = bracket == b'{';
        if role == Role::Board {
            match (parent.is_some_and(|parent| parent.role == Role::Board), &mut self.board) {
                (true, Some(stacks)) if !is_object && stacks.len() < LARGEST_BOARD => {
                    stacks.push(Vec::new())
                }
                (is_inner, board) => *board = (!is_inner && !is_object).then(Vec::new),
            }
        }
        self.frames.push(Frame { role, is_object, start, ..Frame::default() });
        Ok(())
    }

    fn comma(&mut self, found: &mut Vec<Found>) {
        self.end_item(found);
        if let Some(frame) = self.frames.last_mut() {
            frame.is_broken |= !std::mem::take(&mut frame.has_value) && !frame.is_object;
            frame.key = None;
        }
    }

    fn end_item(&mut self, found: &mut Vec<Found>) {
        let Some(frame) = self.frames.last_mut().filter(|_| !self.item.is_empty()) else { return };
        let label = lone_label(&self.item);
        frame.has_value = true;
        match (frame.role, frame.key, label) {
            (Role::Ignored, ..) => {}
            (Role::Board, ..) => match (
                self.board.as_mut().and_then(|stacks| stacks.last_mut()),
                numbers(&self.item),
            ) {
                (Some(stack), Some(disks)) if stack.len() < LARGEST_BOARD => stack.extend(disks),
                _ => self.board = None,
            },
            (_, Some((field @ (Field::From | Field::To | Field::Disk), _)), _) => {
                let slot = match field {
                    Field::From => &mut frame.from,
                    Field::To => &mut frame.to,
                    _ => &mut frame.disk,
                };
                frame.is_broken |= label.is_none() || slot.is_some();
                *slot = label;
            }
            (_, Some((Field::Count, _) | (Field::Moves, true)), Some(_)) => {
                if let Some(&[moves]) = numbers(&self.item).as_deref() {
                    let finding = Finding::Count(Stated::new(moves, Wording::Words));
                    found.push(Found { finding, span: span(&self.item) });
                }
            }
            (_, None, Some(label)) => {
                frame.is_broken |= frame.atoms.len() == 3;
                frame.atoms.truncate(2);
                frame.atoms.push(label);
            }
            (_, key, None) if !frame.is_object || matches!(key, Some((Field::Moves, _))) => {
                let before = found.len();
                prose::read_item(&self.item, found);
                if !found[before..].iter().any(|found| found.finding.is_about_a_move())
                    || self.item.len() == LONGEST_ITEM
                {
                    found.push(Found {
                        finding: Finding::Problem(Problem::NotAMove),
                        span: span(&self.item),
                    });
                }
                frame.has_moves = true;
                self.notation.get_or_insert(Notation::Lists);
            }
            _ => {}
        }
        self.item.clear();
    }

    fn close(&mut self, end: usize, found: &mut Vec<Found>) {
        self.end_item(found);
        let Some(frame) = self.frames.pop() else { return };
        let mut parent = self.frames.last_mut();
        let mut emit = |finding| found.push(Found { finding, span: frame.start..end });
        parent.iter_mut().for_each(|parent| parent.has_value = true);
        match (frame.role, parent) {
            (Role::Board, None) => {
                self.board.take().into_iter().for_each(|stacks| emit(Finding::State(stacks)))
            }
            (Role::Board, Some(parent)) if parent.role == Role::Moves => {
                parent.state = self.board.take()
            }
            (Role::Moves, parent) => {
                let is_in_list = parent.as_ref().is_some_and(|parent| !parent.is_object);
                if let Some(finding) = frame.finding(is_in_list) {
                    self.notation.get_or_insert(if frame.is_object {
                        Notation::Objects
                    } else {
                        Notation::Lists
                    });
                    emit(finding);
                }
                frame.state.clone().into_iter().for_each(|stacks| emit(Finding::State(stacks)));
                parent.into_iter().for_each(|parent| parent.has_moves = true);
            }
            _ => {}
        }
    }
}

impl Frame {
    fn finding(&self, is_in_list: bool) -> Option<Finding> {
        let is_number = |label| matches!(label, Label::Number(_));
        let (disk, from, to) = match self.atoms[..] {
            [] if self.has_moves && (self.is_object || !self.is_broken) => return None,
            [] => (self.disk, self.from, self.to),
            _ if self.has_moves => return Some(Finding::Problem(Problem::NotAMove)),
            [from] => (None, Some(from), None),
            [from, to] => (None, Some(from), Some(to)),
            [from, to, disk, ..] if !is_number(from) && is_number(disk) => {
                (Some(disk), Some(from), Some(to))
            }
            [disk, from, to, ..] => (Some(disk), Some(from), Some(to)),
        };
        Some(match (disk, from, to) {
            (None, None, None) if !is_in_list && !self.is_broken => return None,
            _ if self.is_broken => Finding::Problem(Problem::NotAMove),
            (None, Some(from), Some(to)) => Finding::Move(Written { disk: None, from, to }),
            (Some(Label::Number(disk)), Some(from), Some(to)) => {
                Finding::Move(Written { disk: Some(Claim::Disk(disk)), from, to })
            }
            (Some(_), Some(_), Some(_)) => Finding::Problem(Problem::NotAMove),
            _ => Finding::Problem(Problem::MissingPeg),
        })
    }
}

fn numbers(tokens: &[Token]) -> Option<Vec<u128>> {
    let number = |token: &Token| match token.kind {
        Kind::Number(number) => Some(number),
        _ => None,
    };
    tokens.iter().map(number).collect()
}

/// The position at the start of `tokens`, if they are one and not moves, and the rest.
/// Moves would repeat a number before they filled a list for each peg, and are never empty.
pub(super) fn board(tokens: &[Token], pegs: usize) -> Option<(Vec<Vec<u128>>, &[Token])> {
    let (mut stacks, mut depth, mut length) = (Vec::<Vec<u128>>::new(), 0, 0);
    let is_nested = matches!(tokens.get(1)?.kind, Kind::Open(_));
    for token in tokens.iter().take(3 * LARGEST_BOARD) {
        match token.kind {
            Kind::Open(_) if is_nested && length > 0 && depth == 0 => break,
            Kind::Open(_) => {
                depth += 1;
                stacks.extend((depth == 1 + usize::from(is_nested)).then(Vec::new));
            }
            Kind::Close if depth > 0 => depth -= 1,
            Kind::Number(disk) if depth > 0 => stacks.last_mut()?.push(disk),
            Kind::Comma => {}
            _ => break,
        }
        length += 1;
    }
    let mut disks = stacks.concat();
    disks.sort_unstable();
    let is_complete = stacks.len() == pegs && disks.iter().copied().eq(1..=disks.len() as u128);
    let has_bare_peg = (3..=pegs).contains(&stacks.len())
        && stacks.iter().any(Vec::is_empty)
        && !disks.contains(&0);
    (depth == 0 && (is_complete || has_bare_peg)).then(|| (stacks, &tokens[length..]))
}
