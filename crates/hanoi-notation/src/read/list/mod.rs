//! Stage 4, List: gathers the lines of one part of a text into lists, and chooses the answer.

mod choice;
mod run;

use std::ops::Range;
use std::rc::Rc;

pub(super) use choice::Ending;
pub use choice::{Chosen, Count};
pub use run::{Certainty, Content, Entry, List};

use super::line::{Found, Grammar, Item, LineReader, Mode, Number, Said, Taken};
use super::written::{Place, Quote, Stacks};

/// A numbered list goes on past at most this many others.
const RECENT: usize = 4;
const MOST_LISTS: usize = 10_000;
const MOST_ENTRIES: usize = 300_000;

/// A list, with the text around it.
struct Candidate {
    list: List,
    /// The last unread text before it, and how many unread lines there had been.
    before: Option<Quote>,
    unread_before: u64,
    /// The first unread text after it.
    after: Option<Quote>,
    /// The first thing after it that is unread or a count.
    ending: Option<Quote>,
    unread_at_end: u64,
    /// An unread line that has the number of its next step.
    next_step: Option<Quote>,
    /// What stands before its first move on that move's line.
    prompt: Option<Quote>,
    dots: Option<Quote>,
    follows_dots: bool,
}

/// A line, or a piece of one, and where it begins.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) text: &'a [u8],
    pub(super) line: u64,
    pub(super) offset: u64,
}

impl Source<'_> {
    fn place(&self, bytes: &Range<usize>) -> Place {
        let bytes = self.offset + bytes.start as u64..self.offset + bytes.end as u64;
        Place { line: self.line, bytes }
    }

    pub(super) fn quote(&self, bytes: &Range<usize>) -> Quote {
        let text = String::from_utf8_lossy(&self.text[bytes.clone()]).into();
        Quote { place: self.place(bytes), text }
    }
}

/// The text between two markers.
pub(super) struct Part<'a> {
    reader: LineReader<'a>,
    found: Vec<Found>,
    candidates: Vec<Candidate>,
    /// The list that the next move may simply join.
    open: Option<usize>,
    /// The number of a "Step 3:" that waits for its move.
    step: Option<u64>,
    /// The pegs so far of a position that has a line for each.
    stacks: Option<(Stacks, Quote)>,
    counts: Vec<Count>,
    pub(super) unread: u64,
    first_unread: Option<Quote>,
    last_unread: Option<Quote>,
    pub(super) moves: usize,
    follows_dots: bool,
    is_in_brackets: bool,
    is_overfull: bool,
}

impl<'a> Part<'a> {
    pub(super) fn new(reader: LineReader<'a>) -> Self {
        Self {
            reader,
            found: Vec::new(),
            candidates: Vec::new(),
            open: None,
            step: None,
            stacks: None,
            counts: Vec::new(),
            unread: 0,
            first_unread: None,
            last_unread: None,
            moves: 0,
            follows_dots: false,
            is_in_brackets: false,
            is_overfull: false,
        }
    }

    /// Reads the line at the front of a text, and returns how much it took.
    pub(super) fn read(&mut self, source: Source<'_>) -> Taken {
        let mut found = std::mem::take(&mut self.found);
        let taken = self.reader.read(source.text, &mut found);
        let source = Source { text: &source.text[..taken.bytes], ..source };
        for Found { item, bytes } in &found {
            if !matches!(item, Item::Position(_)) {
                self.end_stacks();
            }
            match item {
                _ if self.is_overfull => {}
                Item::Move(said) => self.add_move(*said, bytes, source),
                Item::Position(stacks) => self.add_stacks(stacks, source.quote(bytes)),
                Item::Count(moves, wording) => {
                    self.add_count(Count::new(*moves, *wording, source.quote(bytes), self.unread));
                }
                Item::Step(number) => self.step = Some(*number),
                Item::Header if self.open.is_some() => self.add_other(None, source.quote(bytes)),
                Item::Header => {}
                Item::Dots => self.add_dots(source.quote(bytes)),
                Item::Begin => self.is_in_brackets = true,
                Item::End => {
                    self.is_in_brackets = false;
                    self.open = None;
                }
                Item::Other(step) => self.add_other(*step, source.quote(bytes)),
            }
        }
        self.found = found;
        taken
    }

    /// The most moves in one of its lists.
    pub(super) fn longest(&self) -> usize {
        self.candidates.iter().map(Candidate::moves).max().unwrap_or(0)
    }

    fn is_contract(&self) -> bool {
        matches!(self.reader.grammar, Grammar::Contract)
    }

    fn add_move(&mut self, mut said: Said, bytes: &Range<usize>, source: Source<'_>) {
        if self.is_contract() && self.unread > 0 {
            return;
        }
        if let Some(step) = self.step.take() {
            said = said.with_number(Number::Step(step)).unwrap_or(said);
        }
        let is_one_list = self.is_contract() || self.reader.mode == Mode::Strict;
        let takes = |list: &List| {
            list.takes(&said) || is_one_list && list.form.is_some() && said.number.is_none()
        };
        let index = match self.open.filter(|&open| takes(&self.candidates[open].list)) {
            Some(open) => open,
            None => match self.resume(&said) {
                Some(earlier) => earlier,
                None => self.begin_with_move(&said, source.place(bytes).bytes.start, source),
            },
        };
        self.candidates[index].list.add_move(
            &said,
            source.place(bytes),
            &source.text[bytes.clone()],
        );
        self.open = Some(index);
        self.moves += 1;
    }

    /// The list whose step numbers a move goes on with. Whatever stood between no longer ends it.
    fn resume(&mut self, said: &Said) -> Option<usize> {
        let number = Some(said.number?.value());
        let mut recent = (0..self.candidates.len()).rev().take(RECENT);
        let index = recent.find(|&index| self.candidates[index].list.is_continued_by(number))?;
        let inner = self.candidates.split_off(index + 1);
        let resumed = &mut self.candidates[index];
        let end = resumed.list.bytes.end;
        resumed.list.settle();
        resumed.after = None;
        resumed.ending = None;
        resumed.next_step = None;
        resumed.dots = None;
        for other in inner.iter().filter(|other| other.list.bytes.start > end) {
            resumed.list.adopt_positions(&other.list);
        }
        while self.counts.pop_if(|count| count.quote.place.bytes.start > end).is_some() {}
        // The resumed list goes last, where its next step will look for it.
        let resumed = self.candidates.remove(index);
        self.candidates.extend(inner.into_iter().filter(|other| other.list.form.is_some()));
        self.candidates.push(resumed);
        self.follows_dots = false;
        Some(self.candidates.len() - 1)
    }

    /// A new list, which has the move at the end of a program's prompt before this one.
    fn begin_with_move(&mut self, said: &Said, start: u64, source: Source<'_>) -> usize {
        let mut candidate = self.candidate(List::new(Some(said.form), start));
        let position = self.open.map(|open| &self.candidates[open].list);
        if let Some(previous) = &self.last_unread
            && self.moves == 0
            // Where bytes were replaced, a place in the quote is no place in the text.
            && previous.text.len() as u64 == previous.place.bytes.end - previous.place.bytes.start
            && previous.place.line + 1 == position.map_or(source.line, |list| list.lines.first)
            && let next = String::from_utf8_lossy(source.text)
            && let Some(found) = self.reader.after_prompt(&previous.text, &next, said.form)
            && let Some(first) = found.said()
        {
            let Place { line, bytes } = &previous.place;
            let source =
                Source { text: previous.text.as_bytes(), line: *line, offset: bytes.start };
            let place = source.place(&found.bytes);
            let mut list = List::new(Some(said.form), place.bytes.start);
            list.add_move(first, place, &source.text[found.bytes.clone()]);
            let is_alike = first.number.is_some() == said.number.is_some()
                && first.written.to.goes_with(said.written.to);
            if is_alike && list.takes(said) {
                if let Some(position) = position {
                    list.adopt_positions(position);
                }
                candidate.list = list;
                candidate.prompt = Some(previous.clone());
            }
        }
        self.candidates.push(candidate);
        self.candidates.len() - 1
    }

    fn candidate(&self, list: List) -> Candidate {
        Candidate {
            list,
            before: self.last_unread.clone(),
            unread_before: self.unread,
            after: None,
            ending: None,
            unread_at_end: 0,
            next_step: None,
            prompt: None,
            dots: None,
            follows_dots: self.follows_dots,
        }
    }

    fn add_stacks(&mut self, stacks: &Rc<Stacks>, quote: Quote) {
        let pegs = self.reader.setting.pegs;
        let is_new = |(earlier, _): &(Stacks, Quote)| {
            earlier.disks.len() + stacks.disks.len() > pegs
                || stacks.labels.iter().any(|label| earlier.labels.contains(label))
        };
        if self.stacks.as_ref().is_some_and(is_new) {
            self.end_stacks();
        }
        if stacks.disks.len() == pegs {
            return self.add_position(stacks.clone(), quote);
        }
        let (so_far, whole) = self.stacks.get_or_insert_with(|| (Stacks::default(), quote.clone()));
        if !so_far.disks.is_empty() {
            whole.text = format!("{} {}", whole.text, quote.text);
            whole.place.bytes.end = quote.place.bytes.end;
        }
        so_far.labels.extend(&stacks.labels);
        so_far.disks.extend_from_slice(&stacks.disks);
        if let Some((stacks, whole)) = self.stacks.take_if(|(stacks, _)| stacks.disks.len() == pegs)
        {
            self.add_position(Rc::new(stacks), whole);
            self.candidates[self.open.expect("a position opens a list")]
                .list
                .lines
                .add(quote.place.line);
        }
    }

    /// A position that lacks a peg cannot be checked, and so is an unread line.
    fn end_stacks(&mut self) {
        if let Some((_, quote)) = self.stacks.take() {
            self.add_other(None, quote);
        }
    }

    fn add_position(&mut self, stacks: Rc<Stacks>, quote: Quote) {
        let index = self.open.unwrap_or_else(|| {
            self.candidates.push(self.candidate(List::new(None, quote.place.bytes.start)));
            self.candidates.len() - 1
        });
        let list = &mut self.candidates[index].list;
        list.add(Content::Position(stacks, Certainty::Sure), quote.place, quote.text.as_bytes());
        if list.form.is_none() {
            self.step = None;
            self.moves += list.length.min(2) - 1;
        }
        self.open = Some(index);
    }

    fn add_count(&mut self, count: Count) {
        self.end_lists(&count.quote);
        self.counts.push(count);
    }

    fn add_dots(&mut self, quote: Quote) {
        match self.open.take() {
            Some(open) => {
                self.candidates[open].dots = Some(quote);
                self.follows_dots = true;
            }
            None if self.follows_dots => {}
            None => self.add_other(None, quote),
        }
    }

    pub(super) fn add_other(&mut self, step: Option<u64>, quote: Quote) {
        self.end_lists(&quote);
        for candidate in self.candidates.iter_mut().rev().take(RECENT) {
            if candidate.after.is_none() {
                candidate.after = Some(quote.clone());
                if candidate.list.is_continued_by(step) {
                    candidate.next_step = Some(quote.clone());
                }
            }
        }
        self.unread += 1;
        self.follows_dots = false;
        if self.first_unread.is_none() {
            self.first_unread = Some(quote.clone());
        }
        self.last_unread = Some(quote);
    }

    fn end_lists(&mut self, ending: &Quote) {
        self.open = None;
        for candidate in self.candidates.iter_mut().rev().take(RECENT) {
            if candidate.ending.is_none() {
                candidate.ending = Some(ending.clone());
                candidate.unread_at_end = self.unread;
            }
        }
    }

    /// Hands on the entries of each very long list, so that memory stays flat.
    pub(super) fn make_room(&mut self, mut follow: impl FnMut(&List)) {
        for Candidate { list, .. } in self.candidates.iter_mut().filter(|one| one.list.is_full()) {
            list.settle();
            follow(list);
            list.forget_entries();
        }
        let entries = self.candidates.iter().map(|one| one.list.entries.len()).sum::<usize>();
        self.is_overfull |= self.candidates.len().max(self.counts.len()) > MOST_LISTS;
        self.is_overfull |= entries > MOST_ENTRIES;
    }
}

impl Candidate {
    /// In a list of positions alone, the first is usually the start.
    fn moves(&self) -> usize {
        if self.list.form.is_some() { self.list.length } else { self.list.length - 1 }
    }
}
