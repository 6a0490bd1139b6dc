//! The list that is the answer, and what stands around it.

use super::List;
use super::gather::{Gathered, Unread};
use crate::read::line::{Certainty, CountWording, Kind, Reader};
use crate::read::locate::Mark;
use crate::read::quote::Quote;

/// The list that is the answer, and what stands around it.
#[derive(Debug, Default)]
pub struct Answer<'t> {
    /// `None` if the answer is empty, which is right for a puzzle that is solved already.
    pub list: Option<List<'t>>,
    /// What says that it is the answer.
    pub mark: Mark,
    /// How it ends.
    pub end: End<'t>,
    /// Whether the text ends with its tag, its bracket or its last move left open.
    pub is_cut_off: bool,
    /// The counts before and after it.
    pub counts: Vec<Count<'t>>,
    /// The nearest unread text before it.
    pub before: Option<Neighbour<'t>>,
    /// The nearest unread text after it.
    pub after: Option<Neighbour<'t>>,
    /// All the unread text of its part and, unless that has a marked end, after it.
    pub unread: Vec<Quote<'t>>,
    /// The first of some unread lines that are worded alike, and are more than its moves.
    pub unread_list: Option<Quote<'t>>,
    /// The other lists of its part.
    pub others: Vec<OtherList<'t>>,
    /// The lists of the other parts of the text.
    pub outside: Vec<List<'t>>,
}

impl<'t> Answer<'t> {
    pub(super) fn add_later_text(&mut self, later: &[Gathered<'t>]) {
        for &Unread { quote, .. } in later.iter().flat_map(|part| &part.unread) {
            self.after.get_or_insert(Neighbour { quote, touches: false, holds_a_move: false });
            self.unread.push(quote);
        }
    }
}

/// How a list ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum End<'t> {
    /// Nothing says that there is more.
    #[default]
    Whole,
    /// It breaks off with these dots.
    Dots(Quote<'t>),
    /// The text ends with this half of a move.
    HalfAMove(Quote<'t>),
    /// Under the fixed contract, this line is the first that is no move.
    NotAMove(Quote<'t>),
}

/// A number of moves that a text states.
#[derive(Clone, Copy, Debug)]
pub struct Count<'t> {
    /// The number.
    pub moves: u64,
    /// How it is stated.
    pub wording: CountWording,
    /// Where it is stated.
    pub quote: Quote<'t>,
    /// Whether it surely speaks of the list.
    pub certainty: Certainty,
}

/// Unread text at one end of a list.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour<'t> {
    /// The line, or the piece of one.
    pub quote: Quote<'t>,
    /// Whether no other line stands between it and the list.
    pub touches: bool,
    /// Whether a move in the list's own form stands inside it.
    pub holds_a_move: bool,
}

/// A list that quotes the answer, or one or two moves that are mentioned before it.
#[derive(Debug)]
pub struct OtherList<'t> {
    /// Its moves.
    pub list: List<'t>,
    /// Whether those stand in the answer too.
    pub is_quote: bool,
    /// The line that parts it from the answer.
    pub between: Option<Quote<'t>>,
}

impl<'t> Gathered<'t> {
    /// How many unread lines begin before a place.
    fn unread_before(&self, offset: usize) -> usize {
        self.unread.partition_point(|unread| unread.quote.start < offset)
    }

    pub(super) fn unread_after(&self, list: &List<'_>) -> Option<Unread<'t>> {
        self.unread.get(self.unread_before(list.end)).copied()
    }

    /// The first thing after a list that is unread or a count.
    pub(super) fn ending(&self, list: &List<'_>) -> Option<Quote<'t>> {
        let count =
            self.counts.get(self.counts.partition_point(|count| count.quote.start < list.end));
        let unread = self.unread_after(list).map(|unread| unread.quote);
        unread.into_iter().chain(count.map(|count| count.quote)).min_by_key(|quote| quote.start)
    }

    pub(super) fn neighbours(
        &self,
        list: &List<'_>,
        reader: &Reader<'_>,
    ) -> [Option<Neighbour<'t>>; 2] {
        let neighbour = |quote: Quote<'t>| Neighbour {
            quote,
            touches: quote.last_line() + 1 >= list.lines.first && quote.line <= list.lines.last + 1,
            holds_a_move: list.prompt != Some(quote)
                && reader
                    .moves_inside(quote.text)
                    .iter()
                    .any(|inside| Some(inside.form) == list.form),
        };
        let before = self.unread[..self.unread_before(list.first().start)].last().copied();
        [before, self.unread_after(list)].map(|unread| Some(neighbour(unread?.quote)))
    }

    /// The counts that may speak of a list.
    pub(super) fn counts_around(&self, list: &List<'_>, disks: usize) -> Vec<Count<'t>> {
        let mut counts = Vec::new();
        for &count in &self.counts {
            let is_before = count.quote.start < list.first().start;
            let edge = if is_before { list.first().start } else { list.end };
            let is_beside = self.unread_before(count.quote.start) == self.unread_before(edge);
            let is_sure = if count.wording == CountWording::Bare {
                // A terminal shows the number of disks that was typed, and a function may return 0.
                if !is_beside || count.moves == 0 || is_before && count.moves == disks as u64 {
                    continue;
                }
                // A number alone is surely a count only where contests have it, above bare pairs.
                is_before
                    && self.unread_before(edge) == 0
                    && list.form.is_some_and(|form| form.is_bare)
            } else {
                // A counter that is shown as it runs begins at 0.
                if is_before && count.moves == 0 {
                    continue;
                }
                is_beside
            };
            counts.push(Count {
                certainty: if is_sure { Certainty::Sure } else { Certainty::Unsure },
                ..count
            });
        }
        counts
    }
}

impl List<'_> {
    /// A position that only follows the last of several moves may show the start or the goal.
    pub(super) fn doubt_a_lone_position(&mut self) {
        let moves = self.moves().count();
        if moves > 1
            && self.items.len() == moves + 1
            && let Kind::Position(_, certainty) = &mut self.items[moves].kind
        {
            *certainty = Certainty::Unsure;
        }
    }
}
