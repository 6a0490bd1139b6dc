//! Gathers items into lists. An unread line ends a list, unless its step numbers go on.

use super::{Count, List};
use crate::read::line::{Certainty, Grammar, Item, Kind, Mode, Reader};
use crate::read::locate::{Located, Mark};
use crate::read::quote::Quote;
use crate::read::written::{DiskName, Label, WrittenMove};

/// A numbered list goes on past at most this many others.
const RECENT: usize = 4;

/// What one part of a text holds.
#[derive(Clone, Default)]
pub(in crate::read) struct Gathered<'t> {
    pub(in crate::read) mark: Mark,
    pub(super) marker: Quote<'t>,
    pub(in crate::read) lists: Vec<List<'t>>,
    /// In the order of the text.
    pub(in crate::read) unread: Vec<Unread<'t>>,
    /// In the order of the text.
    pub(super) counts: Vec<Count<'t>>,
    /// The header of its latest table.
    header: Option<Quote<'t>>,
    /// Whether the next move may simply join the last list.
    is_in_a_list: bool,
    pub(super) is_in_brackets: bool,
    /// Whether a step's number was the last thing in it.
    pub(super) ends_in_a_step: bool,
    follows_dots: bool,
}

#[derive(Clone, Copy)]
pub(in crate::read) struct Unread<'t> {
    pub(in crate::read) quote: Quote<'t>,
    /// The step number that it begins with.
    pub(super) step: Option<u64>,
}

/// Brackets with no move in them are no mark, and so do not part the text around them.
pub(in crate::read) fn gather_parts<'t>(
    located: &Located<'t>,
    reader: &Reader<'_>,
) -> Vec<Gathered<'t>> {
    let mut all: Vec<Gathered<'t>> = Vec::new();
    let mut parts = located.parts.iter();
    while let Some(part) = parts.next() {
        let mut gathered = Gathered { mark: part.mark, marker: part.marker, ..Gathered::default() };
        gathered.add_all(reader.items(part), located.text, reader);
        if part.mark == Mark::Heading && all.last().is_some_and(Gathered::has_pegs_without_roles) {
            gathered.take_back_prose();
        }
        if part.mark == Mark::Brackets
            && !gathered.has_moves()
            && let Some((before, after)) = all.last_mut().zip(parts.next())
        {
            before.add_unread(part.marker, None);
            before.add_all(reader.items(after), located.text, reader);
        } else {
            all.push(gathered);
        }
    }
    all.iter_mut().for_each(Gathered::settle);
    all
}

impl<'t> Gathered<'t> {
    pub(super) fn has_moves(&self) -> bool {
        self.lists.iter().rev().any(|list| list.form.is_some() || list.items.len() > 1)
    }

    /// The most moves in one of its lists.
    pub(in crate::read) fn longest(&self) -> usize {
        self.lists.iter().map(List::length).max().unwrap_or(0)
    }

    /// How many lines outside one list hold something.
    pub(in crate::read) fn lines_outside(&self, list: &List<'_>) -> u64 {
        let quotes = self
            .unread
            .iter()
            .map(|unread| unread.quote)
            .chain(self.counts.iter().map(|count| count.quote));
        let mut lines: Vec<u64> = quotes.map(|quote| quote.line).collect();
        lines.retain(|&line| line != list.lines.first && line != list.lines.last);
        lines.dedup();
        lines.len() as u64
    }

    /// `text` is what the items were read from.
    pub(in crate::read) fn add_all(
        &mut self,
        items: Vec<Item<'t>>,
        text: Quote<'t>,
        reader: &Reader<'_>,
    ) {
        for item in items {
            let quote = item.quote;
            self.ends_in_a_step = matches!(item.kind, Kind::Step(_));
            match item.kind {
                Kind::Move(written) => self.add_move(written, item, text, reader),
                // A position that lacks a peg cannot be checked.
                Kind::Position(..) if item.kind.lacks_pegs(reader.setting.pegs) => {
                    self.add_unread(quote, None)
                }
                Kind::Position(..) => self.add_position(item),
                Kind::Count(moves, wording) => {
                    self.is_in_a_list = false;
                    self.counts.push(Count { moves, wording, quote, certainty: Certainty::Sure });
                }
                Kind::Header => self.add_header(quote),
                Kind::Step(_) => {}
                Kind::Dots => self.add_dots(quote),
                Kind::Begin => self.is_in_brackets = true,
                Kind::End => {
                    self.is_in_brackets = false;
                    self.is_in_a_list = false;
                }
                Kind::Unread(step) => self.add_unread(quote, step),
            }
        }
    }

    /// Decides what the numbers of each list are, now that no more can come.
    pub(in crate::read) fn settle(&mut self) {
        for List { numbering, items, .. } in &mut self.lists {
            numbering.settle();
            for item in items {
                if let Kind::Move(written) = &mut item.kind {
                    numbering.apply(written);
                }
            }
        }
    }

    fn open_list(&mut self) -> Option<&mut List<'t>> {
        if self.is_in_a_list { self.lists.last_mut() } else { None }
    }

    fn add_move(
        &mut self,
        written: WrittenMove,
        item: Item<'t>,
        text: Quote<'t>,
        reader: &Reader<'_>,
    ) {
        let is_contract = matches!(reader.grammar, Grammar::Contract);
        // Under the contract, the list is what comes before the first line that is no move.
        if is_contract && !self.unread.is_empty() {
            return;
        }
        if may_be_prose(&written) && self.has_pegs_without_roles() {
            self.add_unread(item.quote, written.step());
            return;
        }
        if !written.to.is_a_role() {
            self.take_back_prose();
        }
        let may_mix_notations =
            (is_contract || reader.mode == Mode::Strict) && written.number.is_none();
        let joins =
            |list: &mut List<'_>| list.takes(&written) || may_mix_notations && list.form.is_some();
        if !self.open_list().is_some_and(joins) && !self.resume(&written) {
            let list = self.list_after_prompt(&written, item.quote, text, reader);
            self.lists.push(List { follows_dots: self.follows_dots, ..list.unwrap_or_default() });
        }
        self.lists.last_mut().expect("one was just found or begun").add(item);
        self.is_in_a_list = true;
    }

    /// Whether its last move goes to a peg with a name such as "C", and not such as "the target".
    fn has_pegs_without_roles(&self) -> bool {
        let last = self.lists.iter().rev().take(RECENT).find_map(|list| list.moves().next_back());
        last.is_some_and(|last| !last.to.is_a_role())
    }

    /// A line that was taken for a list of its own is prose after all, once the pegs get other names.
    fn take_back_prose(&mut self) {
        let is_prose = |list: &mut List<'_>| {
            list.items.len() == 1 && list.moves().next().is_some_and(may_be_prose)
        };
        let Some(list) = self.lists.pop_if(is_prose) else { return };
        let quote = list.first();
        let place = self.unread.partition_point(|unread| unread.quote.start < quote.start);
        self.unread.insert(place, Unread { quote, step: None });
        self.is_in_a_list = false;
    }

    /// Puts last the list whose step numbers a move goes on with, if there is one. Whatever stood between
    /// no longer ends it.
    fn resume(&mut self, next: &WrittenMove) -> bool {
        let mut recent = (0..self.lists.len()).rev().take(RECENT);
        let Some(index) =
            recent.find(|&index| self.lists[index].numbering.is_continued_by(next.step()))
        else {
            return false;
        };
        let mut later = self.lists.split_off(index);
        let mut resumed = later.remove(0);
        let end = resumed.end;
        resumed.numbering.settle();
        resumed.dots = None;
        for inner in later.iter().filter(|inner| inner.first().start > end) {
            resumed.adopt_positions(inner);
        }
        while self.counts.pop_if(|count| count.quote.start > end).is_some() {}
        self.lists.extend(later.into_iter().filter(|inner| inner.form.is_some()));
        self.lists.push(resumed);
        self.follows_dots = false;
        true
    }

    /// The text's first move may follow a program's prompt, on the line before this move.
    fn list_after_prompt(
        &mut self,
        next: &WrittenMove,
        quote: Quote<'t>,
        text: Quote<'t>,
        reader: &Reader<'_>,
    ) -> Option<List<'t>> {
        let line = self.unread.last()?.quote;
        if self.has_moves() {
            return None;
        }
        let header = self.header;
        let position = self.open_list();
        if line.line + 1 != position.as_ref().map_or(quote.line, |list| list.lines.first) {
            return None;
        }
        let mut list = List { prompt: Some(line), ..List::default() };
        list.add(reader.after_prompt(header, line, text.line_around(quote), next)?);
        if let Some(position) = position {
            list.adopt_positions(position);
        }
        list.takes(next).then_some(list)
    }

    fn add_header(&mut self, quote: Quote<'t>) {
        if self.is_in_a_list {
            self.add_unread(quote, None);
        }
        self.header = Some(quote);
    }

    fn add_position(&mut self, item: Item<'t>) {
        if !self.is_in_a_list {
            self.lists.push(List { follows_dots: self.follows_dots, ..List::default() });
        }
        self.lists.last_mut().expect("one is open").add(item);
        self.is_in_a_list = true;
    }

    fn add_dots(&mut self, quote: Quote<'t>) {
        if let Some(list) = self.open_list() {
            list.dots = Some(quote);
            self.is_in_a_list = false;
            self.follows_dots = true;
        } else if !self.follows_dots {
            self.add_unread(quote, None);
        }
    }

    fn add_unread(&mut self, quote: Quote<'t>, step: Option<u64>) {
        self.is_in_a_list = false;
        self.follows_dots = false;
        self.unread.push(Unread { quote, step });
    }
}

/// A size and a peg's role are how the method is explained. They are a move only among moves that also
/// call the pegs by their roles.
fn may_be_prose(written: &WrittenMove) -> bool {
    written.from == Label::Unsaid
        && matches!(written.disk, Some(DiskName::Size(_)))
        && written.to.is_a_role()
}

impl List<'_> {
    /// Takes in the positions of a list that turned out to stand between two of its moves.
    fn adopt_positions(&mut self, inner: &Self) {
        for Item { kind, quote } in &inner.items {
            if let Kind::Position(stacks, _) = kind {
                self.add(Item {
                    kind: Kind::Position(stacks.clone(), Certainty::Unsure),
                    quote: *quote,
                });
            }
        }
    }
}
