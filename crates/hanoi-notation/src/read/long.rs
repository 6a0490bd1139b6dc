//! A text of over 4 MiB, in constant memory. Its beginning settles how its list is written, and one loop
//! reads the rest. That loop chooses nothing: what would need a choice is refused.

use std::io::{self, Read};

use hanoi_engine::Puzzle;

use super::line::{Certainty, Cursor, Grammar, Item, Kind, Parser, Reader};
use super::list::{Gathered, List};
use super::locate::{Ending, Located, has_a_marker, has_a_marker_other_than_headings};
use super::open::{LARGEST_TEXT, NotOpened, Text, read_more};
use super::quote::Quote;
use super::refusal::{Problem, Refusal};
use super::{Author, Findings, Options};

/// So much text is read at a time.
const BATCH: usize = 32 << 10;
/// So much more is held, so that a drawn board is seen whole.
const LOOKAHEAD: usize = 64 << 10;
/// The most lines or pieces of lines between two steps, or after the last move.
const MOST_IN_A_GAP: usize = 1000;

const LIMIT: &str = "A text of over 4 MiB has to be one plain list";

/// Why a long text is not one plain list.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum NotPlain {
    #[error("{LIMIT}, and this one does not begin with one.")]
    NoList,
    #[error("{LIMIT}, and this one has a thought or a marked answer.")]
    Marked,
    #[error("{LIMIT}, and here another list begins.")]
    SecondList,
    #[error("{LIMIT}, and here it has too much text without a move.")]
    TooMuchText,
}

/// A long list, as far as it has been read.
pub struct LongList<'t> {
    text: &'t Text,
    reader: Reader<'t>,
    /// What the beginning holds. Its last list is the long one.
    beginning: Gathered<'t>,
    parser: Parser<'t>,
    source: Box<dyn Read + 't>,
    has_more: bool,
    /// The text that is held, of which `done` bytes have been read.
    held: String,
    done: usize,
    /// Where the text that has not been read begins.
    next: Place,
    progress: Progress<'t>,
}

#[derive(Clone, Copy)]
struct Place {
    line: u64,
    start: usize,
}

/// All that is remembered of the list.
struct Progress<'t> {
    /// The long list, without its items.
    list: List<'t>,
    pegs: usize,
    /// Whether its beginning has any.
    has_positions: bool,
    /// What has stood since its last move.
    gap: Vec<(Kind, Place, String)>,
    /// The lines between its steps that were not read.
    skipped_lines: u64,
    refusal: Option<(Problem, Place, String)>,
}

impl<'t> LongList<'t> {
    /// Reads the beginning, which is `text`. `source` has the rest.
    pub fn begin(
        text: &'t Text,
        source: Box<dyn Read + 't>,
        puzzle: &Puzzle,
        options: &'t Options,
        author: Author<'_>,
    ) -> Result<Self, Refusal<'t>> {
        let passage = text.passage();
        if passage.text.contains('\0') {
            return Err(Refusal::of(NotOpened::Binary));
        }
        if has_a_marker_other_than_headings(passage.text, author) {
            return Err(Refusal::of(NotPlain::Marked));
        }
        let mut reader = super::reader(text, puzzle, options, author);
        if let Some(template) = super::read(text, puzzle, options, author).inferred {
            reader.grammar = Grammar::Inferred(template);
        }
        let mut parser = Parser::new(reader.clone());
        let mut cursor = Cursor::new(passage);
        let mut items = Vec::new();
        let is_in_the_list = |item: &Item<'_>| is_entry(&item.kind, reader.setting.pegs);
        while cursor.at < passage.text.len() / 2 || !items.last().is_some_and(is_in_the_list) {
            if cursor.rest().len() < LOOKAHEAD {
                return Err(Refusal::of(NotPlain::NoList));
            }
            parser.read_next(&mut cursor, &mut items);
        }
        let mut beginning = Gathered::default();
        beginning.add_all(items, passage, &reader);
        beginning.settle();
        let list = beginning.lists.last().expect("the last item is in a list");
        let has_positions = list.moves().count() < list.items.len();
        let list = list.without_items();
        let pegs = reader.setting.pegs;
        let progress = Progress {
            list,
            pegs,
            has_positions,
            gap: Vec::new(),
            skipped_lines: 0,
            refusal: None,
        };
        let next = Place { line: cursor.line, start: cursor.at };
        let held = cursor.rest().into();
        Ok(Self {
            text,
            reader,
            beginning,
            parser,
            source,
            has_more: true,
            held,
            done: 0,
            next,
            progress,
        })
    }

    /// The next moves and positions, or `None` at the end of the list.
    pub fn next_items(&mut self) -> io::Result<Option<Vec<Item<'_>>>> {
        if self.has_more && self.held.len() - self.done < BATCH + LOOKAHEAD {
            self.held.drain(..std::mem::take(&mut self.done));
            self.has_more = read_more(&mut self.source, 8 * BATCH, &mut self.held)?;
        }
        let Place { line, start } = self.next;
        let passage = Quote { text: &self.held[self.done..], line, start };
        if passage.text.is_empty() || self.progress.refusal.is_some() {
            return Ok(None);
        }
        let mut cursor = Cursor::new(passage);
        let mut items: Vec<Item<'_>> = Vec::with_capacity(BATCH / 4);
        let lacks_pegs = |item: &Item<'_>| item.kind.lacks_pegs(self.progress.pegs);
        while !cursor.rest().is_empty()
            && (cursor.at < BATCH || cursor.at < 2 * BATCH && items.last().is_some_and(lacks_pegs))
        {
            self.parser.read_next(&mut cursor, &mut items);
        }
        self.done += cursor.at;
        self.next = Place { line: cursor.line, start: start + cursor.at };
        items.retain_mut(|item| self.progress.takes(item));
        if passage.text[..cursor.at].contains('\0') {
            self.progress.refuse(NotOpened::Binary, Quote { text: "", ..passage });
        } else if self.next.start - self.progress.list.end > LARGEST_TEXT {
            self.progress.refuse(NotPlain::TooMuchText, Quote { text: "", ..passage });
        }
        Ok(Some(items))
    }

    /// How many bytes have been read.
    pub fn bytes_read(&self) -> usize {
        self.next.start
    }

    /// The number of the line that comes next.
    pub fn next_line(&self) -> u64 {
        self.next.line
    }

    /// What has been found so far. The list has only the items of the beginning.
    pub fn findings(&self) -> Findings<'_> {
        let Progress { list, gap, skipped_lines, refusal, .. } = &self.progress;
        if let Some((problem, place, text)) = refusal {
            return Findings::refused(Refusal::at(problem.clone(), place.quote(text)));
        }
        let mut part = self.beginning.clone();
        let long = part.lists.last_mut().expect("the beginning has a list");
        *long = List { items: std::mem::take(&mut long.items), ..list.clone() };
        let first = long.first();
        let gap = gap
            .iter()
            .map(|(kind, place, text)| Item { kind: kind.clone(), quote: place.quote(text) });
        part.add_all(gap.collect(), self.text.passage(), &self.reader);
        let offset = self
            .progress
            .gap
            .last()
            .map_or(list.end, |(_, place, text)| place.start + text.trim_end().len());
        let located = Located {
            ending: Ending { offset, has_line_end: self.held.ends_with(['\r', '\n']) },
            filled_lines: list.lines.count + skipped_lines + part.lines_outside(list),
            ..Located::default()
        };
        let mut findings = super::findings(vec![part], &located, &self.reader);
        if findings.list().is_some_and(|chosen| chosen.first() != first) {
            return Findings::refused(Refusal::at(NotPlain::SecondList, first));
        }
        if let (Some(count), Ok(answer)) = (self.text.stated_count(), &mut findings.answer) {
            answer.counts.push(count);
        }
        findings
    }
}

fn is_entry(kind: &Kind, pegs: usize) -> bool {
    matches!(kind, Kind::Move(_) | Kind::Position(..)) && !kind.lacks_pegs(pegs)
}

impl Place {
    fn of(quote: &Quote<'_>) -> Self {
        Self { line: quote.line, start: quote.start }
    }

    fn quote(self, text: &str) -> Quote<'_> {
        Quote { text, line: self.line, start: self.start }
    }
}

impl Progress<'_> {
    /// Whether an item is the list's next move or position.
    #[inline]
    fn takes(&mut self, item: &mut Item<'_>) -> bool {
        if self.refusal.is_some() {
            return false;
        }
        let Item { kind, quote } = item;
        let is_whole = !kind.lacks_pegs(self.pegs);
        match kind {
            Kind::Move(written) => {
                let counts_on = self.list.numbering.is_continued_by(written.step());
                if !(counts_on || self.gap.is_empty() && self.list.takes(written)) {
                    self.refuse(NotPlain::SecondList, *quote);
                    return false;
                }
                self.skipped_lines += self.gap.len() as u64;
                self.gap.clear();
                self.list.numbering.add(written, false);
                self.list.numbering.apply(written);
                self.list.lines.add(quote.line);
            }
            Kind::Position(_, certainty) if is_whole && self.gap.is_empty() => {
                // One that stands alone may show the start or the goal.
                if !self.has_positions {
                    *certainty = Certainty::Unsure;
                }
                self.list.lines.add_all(quote);
            }
            Kind::Position(_, certainty) if is_whole && self.list.is_numbered() => {
                *certainty = Certainty::Unsure;
                return true;
            }
            Kind::Step(_) | Kind::Begin => return false,
            _ => {
                self.add_to_gap(kind, *quote);
                return false;
            }
        }
        self.list.end = quote.end();
        true
    }

    fn add_to_gap(&mut self, kind: &Kind, quote: Quote<'_>) {
        if self.gap.len() == MOST_IN_A_GAP {
            self.refuse(NotPlain::TooMuchText, quote);
        } else if has_a_marker(quote.text) {
            self.refuse(NotPlain::Marked, quote);
        } else {
            self.gap.push((kind.clone(), Place::of(&quote), quote.text.into()));
        }
    }

    #[cold]
    fn refuse(&mut self, problem: impl Into<Problem>, quote: Quote<'_>) {
        self.refusal.get_or_insert((problem.into(), Place::of(&quote), quote.text.into()));
    }
}
