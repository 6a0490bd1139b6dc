//! Stage 3, Line: each line as moves, a position, a count, dots, nothing, or unread.
//!
//! The forms are one table, in `forms.rs`.

mod cache;
mod contract;
mod fields;
mod forms;
mod grammar;
mod inside;
mod item;
mod items;
mod long_line;
mod moves;
mod parser;
mod positions;
mod screen;
mod templates;
mod terms;
mod token;

pub(super) use grammar::{Line, Setting};
pub use inside::pegs_named;
pub use item::{Certainty, CountWording, Item, Kind};
pub(super) use parser::{Cursor, Parser};
pub(super) use token::{Key, number};

use super::Author;
use super::locate::{Markers, Part, Piece};
use crate::Template;

/// Which forms are read.
#[derive(Clone)]
pub(super) enum Grammar {
    Listed,
    /// The listed forms, and lines that are just this template.
    Inferred(Template),
    /// Lines that hold this template, and no others.
    Given(Template),
    Contract,
}

/// What may stand beside the moves.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Free,
    /// Comments and fences, but no other text.
    Marked,
    Strict,
}

/// All that decides what a line is read as.
#[derive(Clone)]
pub(super) struct Reader<'a> {
    pub(super) setting: Setting<'a>,
    pub(super) grammar: Grammar,
    pub(super) mode: Mode,
}

impl Reader<'_> {
    pub(super) fn markers(&self, author: Author<'_>) -> Markers {
        match (&self.grammar, self.mode, author) {
            (Grammar::Contract, ..) => Markers::None,
            (_, Mode::Marked | Mode::Strict, _) => Markers::Unread,
            (_, Mode::Free, Author::Anyone) => Markers::ThoughtsAndAnswers,
            (_, Mode::Free, Author::Program(_)) => Markers::Answers,
        }
    }

    /// The items of one part of a text.
    pub(super) fn items<'t>(&self, part: &Part<'t>) -> Vec<Item<'t>> {
        let mode = if part.mark.is_enclosure() { Mode::Marked } else { self.mode };
        let mut parser = Parser::new(Self { mode, ..self.clone() });
        let mut items: Vec<Item<'t>> = Vec::new();
        let mut has_moves = false;
        for piece in &part.pieces {
            let earlier = items.len();
            match *piece {
                Piece::Text(text) if self.reads_screens() && screen::is_one(text.text) => {
                    items.extend(screen::items(text, &mut parser));
                }
                Piece::Text(text) => parser.read_all(text, &mut items),
                // A thought parts nothing before the first move, or between a mark's two ends.
                Piece::Thought(_) if !has_moves || part.mark.is_enclosure() => {}
                Piece::Thought(quote) | Piece::Unread(quote) => {
                    items.push(Item { kind: Kind::Unread(None), quote });
                }
            }
            has_moves |= items[earlier..].iter().any(|item| item.kind.as_move().is_some());
        }
        items
    }

    fn reads_screens(&self) -> bool {
        matches!(self.grammar, Grammar::Listed | Grammar::Inferred(_))
    }
}
