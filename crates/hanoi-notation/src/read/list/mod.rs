//! Stage 4, List: gathers the items of each part into lists, and chooses the one that is the answer.

mod answer;
mod choice;
mod gather;
mod numbering;
mod quoting;

pub use answer::{Answer, Count, End, Neighbour, OtherList};
pub use choice::NoList;
pub(super) use choice::{answering_part, choose};
pub(super) use gather::{Gathered, gather_parts};
use numbering::Numbering;

use super::line::{Item, Kind};
use super::quote::{Lines, Quote};
use super::written::{Form, Notation, WrittenMove};

/// A run of moves in one notation with the positions among them, or a run of positions alone.
#[derive(Clone, Debug, Default)]
pub struct List<'t> {
    /// Its moves and its positions. There is at least one.
    pub items: Vec<Item<'t>>,
    /// The lines that those stand on.
    pub lines: Lines,
    /// Its first line, if a prompt stands there before the first move.
    pub prompt: Option<Quote<'t>>,
    /// Whether `items` has only the first of them, as for a long list.
    pub is_only_the_beginning: bool,
    /// The form of its first move. A list of positions alone has none.
    pub(super) form: Option<Form>,
    pub(super) numbering: Numbering,
    /// Where the text after it begins.
    pub(super) end: usize,
    /// The dots with which it breaks off.
    pub(super) dots: Option<Quote<'t>>,
    /// Whether it comes straight after the dots of another.
    pub(super) follows_dots: bool,
}

impl<'t> List<'t> {
    /// The notation of its first move.
    pub fn notation(&self) -> Notation {
        self.form.map_or(Notation::Positions, |form| form.notation)
    }

    /// Its moves, without its positions.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = &WrittenMove> + Clone {
        self.items.iter().filter_map(|item| item.kind.as_move())
    }

    /// How many moves it has. In a list of positions alone, the first is usually the start.
    pub fn length(&self) -> usize {
        if self.form.is_some() { self.moves().count() } else { self.items.len() - 1 }
    }

    /// What was written for its first item.
    pub fn first(&self) -> Quote<'t> {
        self.items[0].quote
    }

    fn last(&self) -> Quote<'t> {
        self.items.last().expect("a list has an item").quote
    }

    /// Whether its moves have step numbers.
    pub fn is_numbered(&self) -> bool {
        self.numbering.has_steps()
    }

    /// Whether its first step's number is above 1.
    pub fn begins_late(&self) -> bool {
        let first = self.moves().next().and_then(|first| first.number);
        self.is_numbered() && first.is_some_and(|first| first.value() > 1)
    }

    /// Whether a move that comes next, with nothing between, belongs to it.
    pub(super) fn takes(&self, next: &WrittenMove) -> bool {
        let has_its_notation = self.form.is_some_and(|form| form.notation == next.form.notation);
        self.numbering.is_continued_by(next.step())
            || has_its_notation && self.numbering.allows(next)
    }

    /// All that is known of it, but for its moves and positions.
    pub(super) fn without_items(&self) -> Self {
        Self { items: Vec::new(), is_only_the_beginning: true, ..*self }
    }

    fn add(&mut self, item: Item<'t>) {
        if let Kind::Move(written) = &item.kind {
            self.numbering.add(written, self.form.is_none());
            self.form.get_or_insert(written.form);
        }
        self.lines.add_all(&item.quote);
        self.end = item.quote.end();
        self.items.push(item);
    }
}
