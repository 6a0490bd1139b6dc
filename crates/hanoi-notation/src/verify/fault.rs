//! Why a list failed.

use std::fmt;

use hanoi_engine::text;
use serde::Serialize;

use super::report::Remedy;
use crate::read::{Document, Label, Place, Problem};

/// The cause of a [`Fault`]. Its name in JSON is stable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FaultKind {
    /// A move leaves a peg that has no disk.
    EmptyPeg,
    /// A move ends where it began.
    SamePeg,
    /// A disk lands on a smaller one.
    LargerOnSmaller,
    /// Restricted rules do not join the two pegs.
    Forbidden,
    /// A move names a disk that is not on top.
    WrongDisk,
    /// In a list of positions, one is not a single move from the one before.
    NotOneMove,
    /// A stated number of moves is wrong.
    WrongCount,
    /// A stated position is wrong.
    WrongPosition,
    /// There is no text.
    Empty,
    /// There is text, but no move in it.
    NoMoves,
    /// The text ends before its first move, or within a move too many.
    CutOff,
    /// Something that is meant as a move cannot be read.
    BadMove,
    /// A peg has a name that fits none.
    UnknownPeg,
    /// The pegs may be numbered in two ways.
    AmbiguousPegs,
    /// A strict reading met other text.
    NotStrict,
    /// The pattern that finds the answer does not match.
    NoMatch,
    /// It is not text.
    Binary,
    /// It is past a stated limit.
    TooLarge,
    /// It is a saved game that does not load.
    BadSavedGame,
    /// It is a saved game of another puzzle.
    OtherPuzzle,
    /// A record of a batch is not well formed.
    BrokenRecord,
    /// It could not be opened or read.
    CannotRead,
    /// It can be read in two ways, which do not get the same verdict.
    Ambiguous,
    /// A move was offered to a game that is over.
    AlreadySolved,
}

/// Its name in JSON.
impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Why a list failed, and where.
#[derive(Clone, Debug, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// The number of the move, from 1.
    #[serde(rename = "move")]
    pub number: Option<u128>,
    /// The number of the line, from 1.
    pub line: Option<u64>,
    /// What was written there, shortened and with its control characters escaped.
    pub text: Option<String>,
    /// A sentence.
    pub reason: String,
    /// The cause, as a code.
    pub kind: FaultKind,
    /// What the user can set to get past it.
    #[serde(skip)]
    pub(super) remedy: Option<Remedy>,
    /// The byte of the document at which it lies.
    #[serde(skip)]
    pub(super) start: Option<usize>,
}

/// The byte is left out, since it depends on the kind of line end.
impl PartialEq for Fault {
    fn eq(&self, other: &Self) -> bool {
        (self.number, self.line, &self.text, &self.reason, self.kind, self.remedy)
            == (other.number, other.line, &other.text, &other.reason, other.kind, other.remedy)
    }
}

/// A place in a text, with as much of what stands there as a message shows.
#[derive(Clone, Debug)]
pub(super) struct Quote {
    pub(super) line: u64,
    start: Option<usize>,
    text: Vec<u8>,
}

impl Quote {
    pub(super) fn of(document: &Document, place: Place) -> Self {
        let text = document.text_at(place).trim_ascii();
        Self {
            line: place.line,
            start: Some(place.start),
            text: text[..text.len().min(512)].to_vec(),
        }
    }

    pub(super) fn of_line(line: u64) -> Self {
        Self { line, start: None, text: Vec::new() }
    }
}

impl Fault {
    pub(super) fn general(kind: FaultKind, reason: impl ToString) -> Self {
        Self {
            number: None,
            line: None,
            text: None,
            reason: reason.to_string(),
            kind,
            remedy: None,
            start: None,
        }
    }

    #[cold]
    pub(super) fn at(
        kind: FaultKind,
        quote: &Quote,
        number: Option<u128>,
        reason: impl ToString,
    ) -> Self {
        let text = Some(text::quoted(&String::from_utf8_lossy(&quote.text)))
            .filter(|text| !text.is_empty());
        Self {
            number,
            line: Some(quote.line),
            start: quote.start,
            text,
            ..Self::general(kind, reason)
        }
    }

    pub(super) fn of(problem: Problem, quote: &Quote, number: Option<u128>) -> Self {
        let kind = match problem {
            Problem::MissingPeg
            | Problem::ExtraPeg
            | Problem::SeveralDisks
            | Problem::NotAMove
            | Problem::StuckDigit
            | Problem::NotTagged => FaultKind::BadMove,
            Problem::Doubtful => FaultKind::Ambiguous,
            Problem::UnknownName => FaultKind::UnknownPeg,
            Problem::NotStrict => FaultKind::NotStrict,
            Problem::Binary => FaultKind::Binary,
            Problem::EndlessWord
            | Problem::TooDeep
            | Problem::EndlessText
            | Problem::EndlessRemarks => FaultKind::TooLarge,
        };
        let remedy = (problem == Problem::UnknownName).then_some(Remedy::Names);
        Self { remedy, ..Self::at(kind, quote, number, problem) }
    }

    pub(super) fn unknown_names(labels: &[Label], quote: &Quote, number: Option<u128>) -> Self {
        let names = Vec::from_iter(labels.iter().map(ToString::to_string)).join(", ");
        let reason = format!("Nothing says which peg is which of {names}.");
        Self {
            remedy: Some(Remedy::Names),
            ..Self::at(FaultKind::UnknownPeg, quote, number, reason)
        }
    }
}

/// `Move 2, line 5, "A C": Disk 2 cannot go on disk 1.`
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.number, self.line) {
            (Some(number), Some(line)) => write!(f, "Move {number}, line {line}")?,
            (_, Some(line)) => write!(f, "Line {line}")?,
            (_, None) => return write!(f, "{}", self.reason),
        }
        if let Some(text) = &self.text {
            write!(f, ", \"{text}\"")?;
        }
        write!(f, ": {}", self.reason)
    }
}
