//! Finds the answer in any text, by the rules that `docs/reading.md` lists.
//!
//! | Word | Meaning |
//! | --- | --- |
//! | Token | A word, a number or a sign: [`token`] |
//! | Block | A line, or the part of one between tags: [`segment`] |
//! | Finding | What a phrase of a block says, such as one move: [`notations`] |
//! | Style | How a move is written: as a numbered sentence, say |
//! | Run | Moves in one style, with nothing between them |
//! | Doubt | Text that may be meant as a move, and cannot be played as it stands |
//! | Mark | A sign of where the answer is, such as `<answer>` |
//! | Item | A run, a doubt, a mark, a count, a position or some prose, with its lines |
//! | Document | All the items of a text: [`document`] |
//! | Passage | The items that hold the answer: those under a mark, or else all |
//! | List | The runs of a passage that go on from each other |
//! | Part | The runs that one reading plays: [`select`] |
//! | Candidate | A part with its doubts, counts and positions, as things to replay: [`candidate`] |
//! | Naming | Which peg and disk each name in a candidate is: [`resolve`] |
//!
//! Take this reply to the puzzle of two disks:
//!
//! ```text
//! 1  It takes 2^2 - 1 steps.      prose
//! 2  A->B, A->C, B->C             a run of three pairs
//! 3  Correction:                  prose
//! 4  Move disk 1 from A to C      a run of one sentence
//! ```
//!
//! [`Reader`] gives those four items. Nothing is marked, so [`select`] takes them all as the
//! passage. It finds two lists, and a word between them that says the second may replace the first.
//! So the candidates include lines 2 and 4 together, and line 4 alone. The `verify` module
//! replays both. One is illegal and the other unfinished, so the text is ambiguous at line 4.
//!
//! Nothing here replays a move. The stages know the puzzle's size, and [`resolve`] also its ends.

pub(crate) mod candidate;
mod document;
mod finding;
mod notations;
mod repeats;
mod resolve;
mod segment;
mod select;
mod source;
pub(crate) mod tagged;
mod token;
mod words;

use std::io::{self, Read};

pub(crate) use document::{Content, Document, Item, LineCount, Place, PlacedMove, Run};
pub use finding::Notation;
pub(crate) use finding::*;
use notations::Matcher;
use repeats::Repeats;
pub(crate) use resolve::{DiskNaming, Naming, Unsettled, namings, peg_order};
use segment::Segmenter;
use source::Source;
pub(crate) use source::{count_line_ends, split_line};

use crate::PegNames;

/// Reading stops after this much text with no move.
const MOST_IDLE_TEXT: u64 = 16 << 20;
/// A document with more moves and items than this, or more text, is full.
pub(crate) const MOST_HELD: usize = 100_000;
const MOST_HELD_TEXT: usize = 8 << 20;

/// What may stand in a text beside its moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mode {
    /// Anything.
    Free,
    /// Only counts and positions.
    Strict,
    /// Nothing, and each line is one move in a form of [`tagged`].
    Tagged,
}

/// What the reader is told about a text.
#[derive(Clone, Copy)]
pub(crate) struct Options<'a> {
    pub(crate) pegs: usize,
    pub(crate) disks: usize,
    /// How many disks do not start on their goal peg. No solution has fewer moves.
    pub(crate) misplaced: usize,
    pub(crate) names: Option<&'a PegNames>,
    pub(crate) mode: Mode,
    /// The line on which the text begins, which is not 1 if it was cut out of a longer one.
    pub(crate) first_line: u64,
    /// A longer text by the same program, which shows the shape of its lines.
    pub(crate) sample: Option<&'a [u8]>,
}

/// Why [`Reader::read_into`] returned.
#[derive(Debug, PartialEq)]
pub(crate) enum Pause {
    /// The document is full, and ends with a move or a position. The text goes on.
    Full,
    End,
    /// A limit is passed on this line.
    Refused(Problem, u64),
}

/// Turns text into the items of a [`Document`].
pub(crate) struct Reader<'a, R> {
    options: Options<'a>,
    source: Source<R>,
    segmenter: Segmenter<'a>,
    matcher: Matcher<'a>,
    /// `None` where a test compares the slow path with the fast one.
    repeats: Option<Repeats>,
    found: Vec<Found>,
}

impl<'a, R: Read> Reader<'a, R> {
    pub(crate) fn new(text: R, options: Options<'a>) -> Self {
        Self {
            options,
            source: Source::new(text, options.first_line),
            segmenter: Segmenter::new(options.names),
            matcher: Matcher::new(options),
            repeats: Some(Repeats::default()),
            found: Vec::new(),
        }
    }

    pub(crate) fn read_into(&mut self, document: &mut Document) -> io::Result<Pause> {
        let mut last_move_at = self.source.offset();
        let mut size_then = document.size();
        document.has_more = false;
        while self.source.fill()? {
            let held = document.moves.len() + document.positions.len();
            if let Some(problem) = self.read_some(document) {
                return Ok(Pause::Refused(problem, self.source.line()));
            }
            if document.moves.len() + document.positions.len() > held {
                let is_full = document.size() > MOST_HELD || document.text.len() > MOST_HELD_TEXT;
                if is_full && self.source.fill()? {
                    document.has_more = true;
                    return Ok(Pause::Full);
                }
                last_move_at = self.source.offset();
                size_then = document.size();
            } else if self.source.offset() - last_move_at > MOST_IDLE_TEXT {
                return Ok(Pause::Refused(Problem::EndlessText, self.source.line()));
            } else if document.size() - size_then > MOST_HELD {
                return Ok(Pause::Refused(Problem::EndlessRemarks, self.source.line()));
            }
        }
        Ok(Pause::End)
    }

    /// How many bytes have been read.
    pub(crate) fn offset(&self) -> u64 {
        self.source.offset()
    }

    /// Reads a block, or many moves like those before. It returns the limit that is passed, if any.
    fn read_some(&mut self, document: &mut Document) -> Option<Problem> {
        let window = self.source.window();
        let mut used = match &self.repeats {
            Some(repeats) => repeats.read(window, document),
            None => Extent::default(),
        };
        if used.bytes == 0 && self.options.mode == Mode::Tagged {
            used = tagged::read_line(window, self.options, &mut self.found);
        } else if used.bytes == 0 {
            let block = self.segmenter.next(window, self.matcher.is_in_list());
            used = self.matcher.read(&block, window, &mut self.found);
            self.segmenter.passed(&block, used.bytes);
            if let Some(repeats) = &mut self.repeats {
                repeats.learn(window.text, used.bytes, &self.found, self.matcher.surroundings());
            }
        }
        let offset = document.text.len();
        let mut refusal = None;
        for Found { finding, span, line } in self.found.drain(..) {
            if let Finding::Refused(problem) = finding {
                refusal = Some(problem);
            }
            let line = window.line + line;
            document
                .add(finding, Place { line, start: offset + span.start, end: offset + span.end });
        }
        document.text.extend(&window.text[..used.bytes]);
        self.source.consume(used);
        refusal
    }
}

#[cfg(test)]
mod tests;
