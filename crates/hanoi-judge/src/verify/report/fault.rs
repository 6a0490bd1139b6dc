//! Why a list failed.

use std::fmt;
use std::ops::Range;

use hanoi_engine::text;
use hanoi_notation::read::{
    NoList, NoNaming, NoReply, NotOpened, NotTagged, Problem, Quote, Refusal,
};
use serde::Serialize;

use super::Advice;

/// The cause of a [`Fault`]. Its name in JSON is stable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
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
    /// The machine has too little memory to tell whether the moves are the fewest.
    TooLittleMemory,
    /// A record of a batch has null for its answer, as after a failed request.
    NoAnswer,
    /// It is a saved game that does not load.
    BadSavedGame,
    /// It is a saved game of another puzzle.
    OtherPuzzle,
    /// It does not say which of several puzzles it answers.
    UnknownPuzzle,
    /// A record of a batch is not well formed.
    BrokenRecord,
    /// It could not be opened or read.
    CannotRead,
    /// Something that was not read could change the verdict.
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
#[derive(Clone, Debug, Serialize)]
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
    pub advice: Option<Advice>,
    /// Where it lies in the text.
    #[serde(skip)]
    pub(crate) bytes: Option<Range<usize>>,
}

impl Fault {
    pub(crate) fn general(kind: FaultKind, reason: impl ToString) -> Self {
        let reason = reason.to_string();
        Self { number: None, line: None, text: None, reason, kind, advice: None, bytes: None }
    }

    #[cold]
    pub(crate) fn at(kind: FaultKind, quote: &Quote<'_>, reason: impl ToString) -> Self {
        let lines: Vec<&str> =
            quote.text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty()).collect();
        let text = Some(text::quoted(&lines.join(" "))).filter(|text| !text.is_empty());
        Self {
            line: Some(quote.line),
            text,
            bytes: Some(quote.bytes()),
            ..Self::general(kind, reason)
        }
    }

    /// The reader's refusal, with its code and its advice.
    pub(crate) fn of(Refusal { problem, quote }: &Refusal<'_>) -> Self {
        let fault = match quote {
            Some(quote) => Self::at(FaultKind::of(problem), quote, problem),
            None => Self::general(FaultKind::of(problem), problem),
        };
        Self { advice: advice(problem), ..fault }
    }
}

impl FaultKind {
    fn of(problem: &Problem) -> Self {
        match problem {
            Problem::Open(NotOpened::Document(_) | NotOpened::Binary) => Self::Binary,
            Problem::Open(NotOpened::TooLarge) | Problem::Long(_) => Self::TooLarge,
            Problem::Open(NotOpened::BadMarkup(_))
            | Problem::Json(NoReply::BadJson(_) | NoReply::Envelope(_)) => Self::CannotRead,
            Problem::Json(NoReply::NoAssistant)
            | Problem::List(NoList::NoMoves | NoList::NoTemplateLine) => Self::NoMoves,
            Problem::Tagged(NotTagged::NoTags) | Problem::Pattern(_) => Self::NoMatch,
            Problem::Tagged(NotTagged::OpenThought | NotTagged::OpenBlock)
            | Problem::List(NoList::OpenThought | NoList::OpenAnswer) => Self::CutOff,
            Problem::List(NoList::NotAMove) => Self::BadMove,
            Problem::List(NoList::NotStrict) => Self::NotStrict,
            Problem::List(_) | Problem::Infer(_) => Self::Ambiguous,
            Problem::Name(NoNaming::Names(_) | NoNaming::NumbersForLetters) => Self::UnknownPeg,
            Problem::Name(NoNaming::Numbering) => Self::AmbiguousPegs,
        }
    }
}

fn advice(problem: &Problem) -> Option<Advice> {
    match problem {
        Problem::List(
            NoList::Parted(_, _, Some(template)) | NoList::TwoLists(_, _, Some(template)),
        ) => Some(Advice::Template(template.clone())),
        Problem::Infer(unclear) => unclear.template.clone().map(Advice::Template),
        Problem::Name(NoNaming::Names(_)) => Some(Advice::Names),
        Problem::Name(NoNaming::Numbering) => Some(Advice::Labels),
        _ => None,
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
