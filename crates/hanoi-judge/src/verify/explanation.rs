//! What each line of a text was read as.

use std::fmt;
use std::ops::Range;

use hanoi_engine::Move;
use hanoi_notation::read::{Aside, Findings};
use serde::{Serialize, Serializer};

use super::replay::Replay;
use super::{Report, Verdict};

/// A line of a text, cut into the pieces that were read as different things.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ExplainedLine {
    /// Its number, from 1.
    pub line: u64,
    /// Together they are the line, without its end. A blank line has none.
    pub pieces: Vec<Piece>,
}

/// A piece of an [`ExplainedLine`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
pub enum ReadAs {
    /// A move of the list. Those after a fault are read, but not played.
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
    /// A sign of where the answer is.
    Mark,
    /// Part of a model's thought.
    Thought,
    /// The line in doubt, for which the text is refused.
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

/// The lines of a text, cut where what it was read as changes.
pub(super) fn lines(
    text: &str,
    findings: &Findings<'_>,
    replay: Option<&Replay<'_>>,
    report: &Report,
) -> Vec<ExplainedLine> {
    cut_up(text, spans(findings, replay), report)
}

/// For a text that was refused before any line of it was read.
pub(super) fn of_refused(text: &str, report: &Report) -> Vec<ExplainedLine> {
    cut_up(text, Vec::new(), report)
}

fn cut_up(
    text: &str,
    mut spans: Vec<(Range<usize>, ReadAs)>,
    report: &Report,
) -> Vec<ExplainedLine> {
    let fault = report.error.as_ref().and_then(|fault| fault.bytes.clone());
    if let Some(fault) = &fault
        && report.verdict == Verdict::Unreadable
        && spans.iter().all(|(bytes, _)| bytes.end <= fault.start || fault.end <= bytes.start)
    {
        spans.push((fault.clone(), ReadAs::Doubtful));
    }
    spans.sort_by_key(|(bytes, _)| bytes.start);
    let mut cutter = Cutter {
        text: text.as_bytes(),
        at: 0,
        lines: vec![ExplainedLine { line: 1, pieces: Vec::new() }],
    };
    for (bytes, read_as) in spans {
        let is_fault = fault.as_ref().is_some_and(|fault| fault.contains(&bytes.start));
        cutter.cut(bytes.start, ReadAs::Skipped, false);
        cutter.cut(bytes.end, read_as, is_fault);
    }
    cutter.cut(text.len(), ReadAs::Skipped, false);
    cutter.lines.pop_if(|last| last.pieces.is_empty());
    cutter.lines
}

fn spans(findings: &Findings<'_>, replay: Option<&Replay<'_>>) -> Vec<(Range<usize>, ReadAs)> {
    let mut spans = Vec::new();
    if let Some((list, replay)) = findings.list().zip(replay) {
        let mut moves = (1..).zip(&replay.log);
        for item in &list.items {
            let read_as = match item.kind.as_move().and_then(|_| moves.next()) {
                Some((number, named)) => {
                    ReadAs::Move { number, attempt: named.map(|named| named.attempt) }
                }
                None => ReadAs::Position,
            };
            spans.push((item.quote.bytes(), read_as));
        }
    }
    if let Ok(answer) = &findings.answer {
        spans.extend(answer.counts.iter().map(|count| (count.quote.bytes(), ReadAs::Count)));
        let quotes =
            answer.others.iter().filter(|other| other.is_quote).flat_map(|other| &other.list.items);
        spans.extend(quotes.map(|item| (item.quote.bytes(), ReadAs::Repeat)));
    }
    spans.extend(findings.asides.iter().map(|aside| match aside {
        Aside::Mark(bytes) => (bytes.clone(), ReadAs::Mark),
        Aside::Thought(bytes) => (bytes.clone(), ReadAs::Thought),
    }));
    spans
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
            let piece = self.text[self.at..end]
                .split(|byte| b"\r\n".contains(byte))
                .next()
                .unwrap_or_default();
            let last = self.lines.last_mut().expect("there is always an open line");
            if !piece.is_empty() {
                last.pieces.push(Piece {
                    text: String::from_utf8_lossy(piece).into(),
                    read_as,
                    is_fault,
                });
            }
            self.at += piece.len();
            if self.at < end {
                let line = last.line + 1;
                self.lines.push(ExplainedLine { line, pieces: Vec::new() });
                self.at += if self.text[self.at..].starts_with(b"\r\n") { 2 } else { 1 };
            }
        }
    }
}
