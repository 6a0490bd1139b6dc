//! One list: a run of moves, with the positions among them.

use std::ops::Range;
use std::rc::Rc;

use crate::read::line::{Form, Number, Said, numbered_disk};
use crate::read::refusal::Doubt;
use crate::read::written::{DiskName, Lines, Notation, Place, Quote, Stacks, Written};

/// A list with more entries than this, or more text, is handed on in stretches.
const MOST_ENTRIES: usize = 100_000;
const MOST_TEXT: usize = 8 << 20;

/// A move or a position of a list.
#[derive(Clone, Debug)]
pub struct Entry {
    /// What it says.
    pub content: Content,
    /// Where it stands.
    pub place: Place,
    text: Range<u32>,
}

/// What an [`Entry`] says.
#[derive(Clone, Debug)]
pub enum Content {
    /// A move to play.
    Move(Written),
    /// A position to check or, in a list of positions alone, to reach.
    Position(Rc<Stacks>, Certainty),
}

/// Whether a count or a position surely speaks of the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// It stands beside the list.
    Sure,
    /// Other text stands between.
    Unsure,
}

/// What the numbers before a list's moves have turned out to be.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Numbers {
    None,
    /// They count up, but may still turn out to be disks.
    Rising,
    Steps,
    Disks,
}

/// A list, or a stretch of a very long one.
#[derive(Debug)]
pub struct List {
    /// The first and the last line of all of it so far.
    pub lines: Lines,
    /// Those that have not been handed on yet.
    pub entries: Vec<Entry>,
    /// The bytes of all of it so far. Their start tells it from any other list.
    pub bytes: Range<u64>,
    /// How many moves it has had, or positions if it has nothing else.
    pub length: usize,
    pub(super) form: Option<Form>,
    pub(super) is_whole: bool,
    texts: Vec<u8>,
    numbers: Numbers,
    /// That of the last move, if it had one.
    last_number: Option<u64>,
    first_number: Option<u64>,
    /// How often a move's first number was one more than the one before.
    rises: usize,
    last_disk: Option<u64>,
    remark: Option<Quote>,
    unlike: Option<Quote>,
}

impl List {
    /// `form` is `None` for a list of positions alone.
    pub(super) fn new(form: Option<Form>, start: u64) -> Self {
        Self {
            lines: Lines::default(),
            entries: Vec::new(),
            bytes: start..start,
            length: 0,
            form,
            is_whole: true,
            texts: Vec::new(),
            numbers: Numbers::None,
            last_number: None,
            first_number: None,
            rises: 0,
            last_disk: None,
            remark: None,
            unlike: None,
        }
    }

    /// That of its first move.
    pub fn notation(&self) -> Notation {
        self.form.map_or(Notation::Positions, |form| form.notation)
    }

    /// Whether none of its entries has been handed on yet.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// The moves among its entries.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = &Written> + Clone {
        self.entries.iter().filter_map(|entry| match &entry.content {
            Content::Move(written) => Some(written),
            Content::Position(..) => None,
        })
    }

    /// What was written for one of its entries.
    pub fn quote(&self, entry: &Entry) -> Quote {
        let text = &self.texts[entry.text.start as usize..entry.text.end as usize];
        Quote { place: entry.place.clone(), text: String::from_utf8_lossy(text).into() }
    }

    /// Whether the numbers that were taken for disks mostly count up, as steps with a slip would.
    pub fn may_have_steps(&self) -> bool {
        self.length > 2 && 2 * self.rises > self.length
    }

    /// Whether a move's number is the step after this list's last.
    pub(super) fn is_continued_by(&self, number: Option<u64>) -> bool {
        let next = self.last_number.and_then(|last| last.checked_add(1));
        matches!(self.numbers, Numbers::Rising | Numbers::Steps) && next.is_some() && next == number
    }

    /// Whether a move that comes next, with nothing between, belongs to it.
    pub(super) fn takes(&self, said: &Said) -> bool {
        let breaks_the_count = match (self.numbers, said.number) {
            (Numbers::Rising | Numbers::Disks, Some(Number::Step(_))) => true,
            (Numbers::Steps, Some(number)) => self.last_number.is_some() || number.value() <= 1,
            _ => false,
        };
        self.is_continued_by(said.number.map(Number::value))
            || self.form.is_some_and(|form| form.notation == said.form.notation)
                && !breaks_the_count
    }

    pub(super) fn add_move(&mut self, said: &Said, place: Place, text: &[u8]) {
        let mut written = said.written;
        let number = said.number.map(Number::value);
        let counts_on = self.is_continued_by(number);
        self.numbers = match (self.numbers, said.number) {
            (Numbers::Rising, Some(Number::Step(_))) => self.take_numbers_for_steps(),
            (Numbers::Steps, _) | (_, Some(Number::Step(_))) => Numbers::Steps,
            (numbers, None) => numbers,
            (Numbers::None, _) if self.length == 0 && number <= Some(1) => Numbers::Rising,
            _ if counts_on => Numbers::Rising,
            _ => Numbers::Disks,
        };
        if let (Some(number), Numbers::Rising | Numbers::Disks) = (number, self.numbers) {
            written.disk = Some(numbered_disk(number));
        }
        let disk = match (written.disk, said.form.notation) {
            (Some(DiskName::Number(disk)), Notation::Lists | Notation::Pairs) => Some(disk.into()),
            _ => None,
        };
        if disk.is_some() && disk == self.last_disk.map(|last| last + 1) {
            self.rises += 1;
        }
        let is_unlike =
            Some(said.form) != self.form || number.is_some() != self.last_number.is_some();
        self.add(Content::Move(written), place, text);
        if self.length == 0 {
            self.first_number = number;
        } else if is_unlike && !counts_on && self.unlike.is_none() {
            self.unlike = self.last_quote();
        }
        if said.has_remark && self.remark.is_none() {
            self.remark = self.last_quote();
        }
        self.last_number = number;
        self.last_disk = disk;
        self.length += 1;
    }

    pub(super) fn add(&mut self, content: Content, place: Place, text: &[u8]) {
        let start = self.texts.len() as u32;
        self.texts.extend_from_slice(text);
        self.lines.add(place.line);
        self.bytes.end = place.bytes.end;
        self.entries.push(Entry { content, place, text: start..self.texts.len() as u32 });
        if self.form.is_none() {
            self.length += 1;
        }
    }

    /// Takes in the positions of a list that turned out to stand between two of its steps.
    pub(super) fn adopt_positions(&mut self, inner: &Self) {
        for entry in &inner.entries {
            if let Content::Position(stacks, _) = &entry.content {
                let content = Content::Position(stacks.clone(), Certainty::Unsure);
                self.add(content, entry.place.clone(), inner.quote(entry).text.as_bytes());
            }
        }
    }

    /// Numbers that have counted up so far are steps from now on.
    pub(super) fn settle(&mut self) {
        if self.numbers == Numbers::Rising {
            self.numbers = self.take_numbers_for_steps();
        }
    }

    fn take_numbers_for_steps(&mut self) -> Numbers {
        for entry in &mut self.entries {
            if let Content::Move(written) = &mut entry.content {
                written.disk = None;
            }
        }
        self.rises = 0;
        Numbers::Steps
    }

    /// A position that only follows the last of several moves may show the start or the goal.
    pub(super) fn doubt_a_lone_position(&mut self) {
        if self.is_whole
            && self.length > 1
            && self.entries.len() == self.length + 1
            && let Some(Entry { content: Content::Position(_, certainty), .. }) =
                self.entries.last_mut()
        {
            *certainty = Certainty::Unsure;
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.entries.len() > MOST_ENTRIES || self.texts.len() > MOST_TEXT
    }

    pub(super) fn forget_entries(&mut self) {
        self.entries.clear();
        self.texts.clear();
        self.is_whole = false;
    }

    pub(super) fn begins_late(&self) -> bool {
        self.numbers == Numbers::Steps && self.first_number > Some(1)
    }

    /// What in the list itself could be the cause of a failure.
    pub(super) fn doubt(&self) -> Option<(Doubt, Quote)> {
        let has_steps = self.numbers == Numbers::Steps;
        match (&self.remark, &self.unlike) {
            _ if self.begins_late() => Some((Doubt::LateNumbers, self.first_quote())),
            (Some(remark), _) if !has_steps => Some((Doubt::Remark, remark.clone())),
            (_, Some(unlike)) => Some((Doubt::Unlike, unlike.clone())),
            _ => None,
        }
    }

    /// Its first move, or at least that move's line if it has been handed on.
    pub fn first_quote(&self) -> Quote {
        match self.entries.first() {
            Some(first) if self.is_whole => self.quote(first),
            _ => {
                let bytes = self.bytes.start..self.bytes.start;
                Quote { place: Place { line: self.lines.first, bytes }, text: String::new() }
            }
        }
    }

    pub(super) fn last_quote(&self) -> Option<Quote> {
        self.entries.last().map(|last| self.quote(last))
    }
}
