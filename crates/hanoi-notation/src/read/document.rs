//! The plain value that reading gives: the things in a text, in order, with their lines.

use std::ops::Range;

use hashbrown::HashMap;

use super::{Doubt, Finding, Mark, Stacks, Stated, Style, Written};

/// Where something stands in a [`Document`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Place {
    pub(crate) line: u64,
    /// Its first byte, and the one past its last.
    pub(crate) start: usize,
    pub(crate) end: usize,
}

/// An index into [`Document::spellings`].
pub(crate) type SpellingId = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PlacedMove {
    pub(crate) spelling: SpellingId,
    pub(crate) place: Place,
}

/// Moves in one style, with nothing between them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) style: Style,
    /// Its part of [`Document::moves`].
    pub(crate) moves: Range<usize>,
    /// How many moves it has that were replayed and are no longer held.
    pub(crate) replayed: usize,
    pub(crate) first_step: Option<u32>,
    pub(crate) last_step: Option<u32>,
}

impl Run {
    pub(crate) fn len(&self) -> usize {
        self.replayed + self.moves.len()
    }

    /// Whether its step numbers go on from those of an earlier run.
    pub(crate) fn is_numbered_after(&self, earlier: &Self) -> bool {
        earlier.last_step.is_some_and(|step| self.first_step == step.checked_add(1))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Content {
    Run(Run),
    /// With the index of the move that it holds, if that is whole.
    Doubt(Doubt, Option<usize>),
    /// A move that the text says again in another way.
    Repeat,
    /// An index into [`Document::positions`].
    Position(usize),
    /// The same, for a position that counts only where there are no moves.
    Drawing(usize),
    Count(Stated),
    Dots,
    CommentedDots,
    /// The text ends within a move.
    Cut,
    /// The text ends within a list.
    Unclosed,
    Mark(Mark),
    Prose,
    /// The line that opens or closes a block of code.
    Fence,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Item {
    pub(crate) content: Content,
    pub(crate) place: Place,
    pub(crate) last_line: u64,
}

impl Item {
    pub(crate) fn new(content: Content, place: Place) -> Self {
        Self { content, place, last_line: place.line }
    }

    pub(crate) fn run(&self) -> Option<&Run> {
        match &self.content {
            Content::Run(run) => Some(run),
            _ => None,
        }
    }
}

/// Counts lines, which come in order, each once.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LineCount {
    pub(crate) first: u64,
    pub(crate) last: u64,
    pub(crate) count: u64,
}

impl LineCount {
    #[inline]
    pub(crate) fn add(&mut self, line: u64) {
        if self.count == 0 {
            self.first = line;
        }
        if line != self.last {
            self.count += 1;
        }
        self.last = line;
    }
}

#[derive(Debug, Default)]
pub(crate) struct Document {
    pub(crate) text: Vec<u8>,
    pub(crate) items: Vec<Item>,
    pub(crate) moves: Vec<PlacedMove>,
    /// The different moves as written, of which even a long list has few.
    pub(crate) spellings: Vec<Written>,
    pub(crate) positions: Vec<Stacks>,
    /// The lines that are not blank, in all the text so far.
    pub(crate) filled_lines: LineCount,
    /// Whether the text goes on past what is held.
    pub(crate) has_more: bool,
    ids: HashMap<Written, SpellingId>,
    /// How many lines the last move lay after the one before.
    spacing: u64,
}

impl Document {
    pub(crate) fn text_at(&self, place: Place) -> &[u8] {
        &self.text[place.start..place.end]
    }

    pub(crate) fn written(&self, index: usize) -> &Written {
        &self.spellings[self.moves[index].spelling]
    }

    /// How many moves and other things it holds.
    pub(super) fn size(&self) -> usize {
        self.moves.len() + self.items.len()
    }

    /// Drops all that it holds, and begins again with these items.
    pub(crate) fn restart_with(&mut self, items: Vec<Item>) {
        self.items = items;
        self.text.clear();
        self.moves.clear();
        self.spellings.clear();
        self.ids.clear();
        self.positions.clear();
    }

    pub(super) fn spelling(&mut self, written: Written) -> SpellingId {
        *self.ids.entry(written).or_insert_with(|| {
            self.spellings.push(written);
            self.spellings.len() - 1
        })
    }

    pub(super) fn add(&mut self, finding: Finding, place: Place) {
        let content = match finding {
            Finding::Move(said) => {
                let spelling = self.spelling(said.written);
                return self.add_move(PlacedMove { spelling, place }, said.style(), said.step);
            }
            Finding::Doubt(doubt, written) => {
                Content::Doubt(doubt, written.map(|written| self.hold_move(written, place)))
            }
            Finding::Position(stacks) => Content::Position(self.hold_position(stacks)),
            Finding::Drawing(stacks) => Content::Drawing(self.hold_position(stacks)),
            Finding::Count(stated) => Content::Count(stated),
            Finding::Dots => Content::Dots,
            Finding::CommentedDots => Content::CommentedDots,
            Finding::Cut => Content::Cut,
            Finding::Unclosed => Content::Unclosed,
            Finding::Mark(mark) => Content::Mark(mark),
            Finding::Fence => Content::Fence,
            Finding::Text | Finding::Refused(_) => Content::Prose,
        };
        let is_bracket = matches!(
            content,
            Content::Mark(Mark::Afresh | Mark::Box | Mark::ListOpens | Mark::ListCloses)
                | Content::Unclosed
        );
        if !is_bracket {
            self.filled_lines.add(place.line);
        }
        match self.items.last_mut() {
            Some(last) if last.content == Content::Prose && content == Content::Prose => {
                last.place.end = place.end;
                last.last_line = place.line;
            }
            _ => self.items.push(Item::new(content, place)),
        }
    }

    /// A run ends where the style changes, the numbering begins again, or a blank line stands out.
    #[inline(always)]
    pub(super) fn add_move(&mut self, placed: PlacedMove, style: Style, step: Option<u32>) {
        let place = placed.place;
        let spacing = place.line - self.filled_lines.last;
        let is_evenly_spaced = spacing <= 1 || spacing == self.spacing;
        self.spacing = spacing;
        self.filled_lines.add(place.line);
        self.moves.push(placed);
        if let Some(last) = self.items.last_mut()
            && let Content::Run(run) = &mut last.content
            && run.style == style
            && run.replayed == 0
            && is_evenly_spaced
            && !(step <= Some(1) && run.last_step > Some(1))
        {
            run.moves.end += 1;
            run.last_step = step;
            last.place.end = place.end;
            last.last_line = place.line;
        } else {
            let moves = self.moves.len() - 1..self.moves.len();
            let run = Run { style, moves, replayed: 0, first_step: step, last_step: step };
            self.items.push(Item::new(Content::Run(run), place));
        }
    }

    fn hold_move(&mut self, written: Written, place: Place) -> usize {
        let spelling = self.spelling(written);
        self.moves.push(PlacedMove { spelling, place });
        self.moves.len() - 1
    }

    fn hold_position(&mut self, stacks: Stacks) -> usize {
        self.positions.push(stacks);
        self.positions.len() - 1
    }
}
