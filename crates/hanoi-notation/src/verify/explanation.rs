//! What each line of a text was read as.

use std::fmt;
use std::ops::Range;

use hanoi_engine::Move;
use serde::{Serialize, Serializer};

use super::report::{Report, Verdict};
use super::trial::Trial;
use crate::read::candidate::{Action, Readings};
use crate::read::{Content, Document, Mark, Place, split_line};

/// A line of a text, cut into the pieces that were read as different things.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ExplainedLine {
    /// Its number, from 1.
    pub line: u64,
    /// Together they are the line, without its end. A blank line has none.
    pub pieces: Vec<Piece>,
}

/// A piece of an [`ExplainedLine`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Piece {
    /// As written, control characters and all.
    pub text: String,
    /// What it was read as.
    #[serde(flatten)]
    pub read_as: ReadAs,
    /// Whether the report's error lies here.
    pub is_fault: bool,
}

/// What a [`Piece`] of text was read as. It displays as a few words, such as `move 3, A->C`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "read_as", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ReadAs {
    /// A move of the list. Those after a fault are read, but not played.
    #[non_exhaustive]
    Move {
        /// Its number, from 1.
        number: u128,
        /// Its pegs, if they are known.
        #[serde(rename = "move", serialize_with = "as_text")]
        attempt: Option<Move>,
    },
    /// A move that the list has elsewhere, said again.
    Repeat,
    /// A position, which is checked or played.
    Position,
    /// A number of moves, which is checked.
    Count,
    /// A sign of where the answer is, or the header of a table.
    Mark,
    /// Part of a model's thought.
    Thought,
    /// Something that may be meant as a move, and cannot be played.
    Doubtful,
    /// Anything else.
    Skipped,
}

fn as_text<S: Serializer>(attempt: &Option<Move>, serializer: S) -> Result<S::Ok, S::Error> {
    attempt.map(|attempt| attempt.to_string()).serialize(serializer)
}

impl fmt::Display for ReadAs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move { number, attempt: Some(attempt) } => write!(f, "move {number}, {attempt}"),
            Self::Move { number, attempt: None } => write!(f, "move {number}"),
            Self::Repeat => f.write_str("said twice"),
            Self::Position => f.write_str("a position"),
            Self::Count => f.write_str("a count"),
            Self::Mark => f.write_str("a mark"),
            Self::Thought => f.write_str("a thought"),
            Self::Doubtful => f.write_str("doubtful"),
            Self::Skipped => f.write_str("skipped"),
        }
    }
}

/// The bytes of a document that were read as something, and those of its fault.
#[derive(Default)]
pub(super) struct Findings {
    spans: Vec<(Range<usize>, ReadAs)>,
    fault_at: Option<usize>,
}

impl Findings {
    pub(super) fn of(
        document: &Document,
        readings: &Readings<'_>,
        trial: &Trial,
        report: &Report,
    ) -> Self {
        let span = |place: Place| place.start..place.end;
        let mut spans = Vec::new();
        let mut moves = (1..).zip(&trial.replay.log).map(|(number, resolved)| ReadAs::Move {
            number,
            attempt: resolved.map(|resolved| resolved.attempt),
        });
        for action in &readings.main.actions {
            match *action {
                Action::Play(ref indices) => {
                    let places =
                        document.moves[indices.clone()].iter().map(|placed| span(placed.place));
                    spans.extend(places.zip(&mut moves));
                }
                Action::Reach(_, place) | Action::Check(_, place, _) => {
                    spans.push((span(place), ReadAs::Position))
                }
                Action::Refuse(_, place) => spans.push((span(place), ReadAs::Doubtful)),
                Action::GiveUp(_) => break,
                Action::Resume => {}
            }
        }
        spans.extend(readings.main.counts.iter().map(|count| (span(count.place), ReadAs::Count)));
        spans.extend(readings.repeats().map(|place| (span(place), ReadAs::Repeat)));
        spans.extend(readings.thoughts().iter().map(|&place| (span(place), ReadAs::Thought)));
        let is_mark =
            |content: &Content| matches!(content, Content::Mark(mark) if *mark != Mark::Section);
        let marks = document.items.iter().filter(|item| is_mark(&item.content));
        spans.extend(marks.map(|item| (span(item.place), ReadAs::Mark)));
        let fault_at = report.error.as_ref().and_then(|fault| fault.start);
        spans.sort_by_cached_key(|(span, _)| span.start);
        if let Some(start) = fault_at
            && report.verdict == Verdict::Unreadable
            && let Err(index) = spans.binary_search_by_key(&start, |(span, _)| span.start)
        {
            let length = split_line(&document.text[start..]).0.len();
            spans.insert(index, (start..start + length, ReadAs::Doubtful));
        }
        Self { spans, fault_at }
    }

    /// The lines of `text`, in which the document begins at byte `offset`.
    pub(super) fn lines(&self, text: &[u8], offset: usize) -> Vec<ExplainedLine> {
        let mut cutter =
            Cutter { text, at: 0, lines: vec![ExplainedLine { line: 1, pieces: Vec::new() }] };
        for (span, read_as) in &self.spans {
            cutter.cut(offset + span.start, ReadAs::Skipped, false);
            cutter.cut(offset + span.end, *read_as, self.fault_at == Some(span.start));
        }
        cutter.cut(text.len(), ReadAs::Skipped, false);
        cutter.lines.pop_if(|last| last.pieces.is_empty());
        cutter.lines
    }
}

struct Cutter<'a> {
    text: &'a [u8],
    at: usize,
    lines: Vec<ExplainedLine>,
}

impl Cutter<'_> {
    /// Makes pieces of the text up to `end`, one for each line that it touches.
    fn cut(&mut self, end: usize, read_as: ReadAs, is_fault: bool) {
        while self.at < end {
            let (piece, rest) = split_line(&self.text[self.at..end]);
            let last = self.lines.last_mut().expect("there is always an open line");
            if !piece.is_empty() {
                last.pieces.push(Piece {
                    text: String::from_utf8_lossy(piece).into(),
                    read_as,
                    is_fault,
                });
            }
            if self.at + piece.len() < end {
                let line = last.line + 1;
                self.lines.push(ExplainedLine { line, pieces: Vec::new() });
            }
            self.at = end - rest.len();
        }
    }
}
