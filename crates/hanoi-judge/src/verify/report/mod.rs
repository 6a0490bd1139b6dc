//! What was found, as data and in words.

mod advice;
mod departure;
mod fault;

use std::fmt;

pub use advice::Advice;
pub use departure::Departure;
pub use fault::{Fault, FaultKind};
use hanoi_engine::text::{self, plural};
use hanoi_engine::{Position, Puzzle};
use hanoi_notation::read::Notation;
use hanoi_notation::{Labels, Template};
use serde::{Serialize, Serializer};

use crate::diagnosis::{Diagnosis, Printout};

/// The widest picture that a report draws.
const COLUMNS: usize = 100;

/// What a list of moves amounts to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It ends on the goal in the proven fewest moves.
    Optimal,
    /// It ends on the goal in more, or the fewest is not proven.
    Solved,
    /// Its moves are legal, but do not end on the goal.
    Unfinished,
    /// A move breaks a rule, or names a disk that is not on top.
    Illegal,
    /// Its moves are legal, but a count or a position stated with them is wrong.
    Inconsistent,
    /// It has no moves, or something meant as a move cannot be read.
    #[default]
    Unreadable,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// How a text was read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Reading {
    /// The notation of its first move.
    pub notation: Option<Notation>,
    /// How its pegs were taken to be written. `None` if they have names, or there are none.
    pub labels: Option<Labels>,
    /// How many lines that are not blank were passed over.
    pub skipped_lines: u64,
    /// The first and the last line of the answer, from 1.
    #[serde(serialize_with = "as_list")]
    pub lines: Option<[u64; 2]>,
    /// What it calls each peg, from A on, if not by its letter or its number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub names: Option<Vec<String>>,
    /// The template of its lines, if one was inferred.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub template: Option<String>,
    /// Whether the text ends with the answer's tag, bracket or last move left open.
    pub cut_off: bool,
}

/// The judgement on one list of moves. It displays as a few lines of text.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// What the list amounts to.
    pub verdict: Verdict,
    /// The legal moves made.
    pub moves: u128,
    /// The shortest known way from the start, if any is known.
    pub fewest: Option<u128>,
    /// Whether that is proven to be the fewest.
    pub proven: bool,
    /// If it is not: a number of moves that no way is shorter than.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<u128>,
    /// The shortest known way on from where the legal moves end.
    pub remaining: Option<u128>,
    /// Whether that is proven to be the fewest.
    pub remaining_proven: bool,
    /// The number, from 1, of the first move that did not bring the goal nearer, if there is
    /// one and it can be proven.
    pub first_wasted: Option<u128>,
    /// Where the legal moves end.
    #[serde(serialize_with = "as_letters")]
    pub position: Option<Position>,
    /// Why the list is illegal, inconsistent or unreadable.
    pub error: Option<Fault>,
    /// How the text was read.
    pub read: Reading,
    /// Sentences that may explain a failure.
    pub notes: Vec<String>,
    /// The mistake in a recursion that would print exactly these moves, if one can be named.
    pub diagnosis: Option<Diagnosis>,
    /// The first move that was wasted or illegal, if what should have come instead is proven.
    pub departure: Option<Departure>,
    /// Which of several puzzles it answers, from 1.
    #[serde(rename = "puzzle", skip_serializing_if = "Option::is_none")]
    pub puzzle_number: Option<usize>,
    /// Whether it is a saved game that was played with help.
    #[serde(skip)]
    pub is_helped: bool,
    /// All the moves, for the diagnosis of a program.
    #[serde(skip)]
    pub(crate) printout: Option<Printout>,
    /// The template that was inferred, for a program's other runs.
    #[serde(skip)]
    pub(crate) template: Option<Template>,
    /// The puzzle that the list was judged against.
    #[serde(skip)]
    pub puzzle: Option<Puzzle>,
    /// The settings that may mend what some of the notes say, by the index of the note.
    #[serde(skip)]
    pub(crate) advice: Vec<(usize, Advice)>,
    /// The position at the fault, where the moves went on past it.
    #[serde(skip)]
    pub(crate) position_at_fault: Option<Position>,
}

/// An array would reach Python as a tuple.
fn as_list<S: Serializer>(ends: &Option<[u64; 2]>, serializer: S) -> Result<S::Ok, S::Error> {
    ends.map(Vec::from).serialize(serializer)
}

fn as_letters<S: Serializer>(
    position: &Option<Position>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    position.map(|position| position.to_string()).serialize(serializer)
}

impl Report {
    /// The report on something that could not be read at all.
    pub fn unreadable(reason: impl ToString) -> Self {
        Self::refused(FaultKind::CannotRead, reason)
    }

    /// The same, for a cause of any kind.
    pub fn refused(kind: FaultKind, reason: impl ToString) -> Self {
        Self { error: Some(Fault::general(kind, reason)), ..Self::default() }
    }

    /// Leaves the list without a verdict.
    pub(crate) fn refuse(&mut self, fault: Fault) {
        self.verdict = Verdict::Unreadable;
        self.error = Some(fault);
    }

    /// Adds a note, with the setting that may mend what it says.
    pub(crate) fn advise(&mut self, note: String, advice: Advice) {
        self.advice.push((self.notes.len(), advice));
        self.notes.push(note);
    }

    /// Adds to the messages which setting may mend a failure, in a frontend's words for it.
    #[must_use]
    pub fn advised(mut self, spell: impl Fn(&Advice) -> String) -> Self {
        let add = |text: &mut String, advice: Advice| {
            *text = format!("{text} {}", advice.sentence(&spell(&advice)));
        };
        if let Some(fault) = &mut self.error
            && let Some(advice) = fault.advice.take()
        {
            add(&mut fault.reason, advice);
        }
        for (index, advice) in std::mem::take(&mut self.advice) {
            add(&mut self.notes[index], advice);
        }
        self
    }

    /// Whether the text was refused because no move was found in it.
    pub(crate) fn has_no_moves(&self) -> bool {
        let kind = self.error.as_ref().map(|fault| fault.kind);
        matches!(kind, Some(FaultKind::Empty | FaultKind::NoMoves | FaultKind::NoMatch))
    }

    /// Whether the list ends on the goal, with nothing wrong.
    pub fn is_solved(&self) -> bool {
        self.verdict <= Verdict::Solved
    }

    /// Whether the list is solved and, if it `must_be_optimal`, no shorter way is known.
    pub fn passes(&self, must_be_optimal: bool) -> bool {
        let is_longer = self.fewest.is_some_and(|fewest| fewest < self.moves);
        self.is_solved() && !(must_be_optimal && (is_longer || self.first_wasted.is_some()))
    }

    /// The moves beside the fewest, as they follow the verdict: `9 moves; the fewest possible is 7.`
    pub fn headline(&self) -> String {
        let made = plural(self.moves, if self.is_solved() { "move" } else { "legal move" });
        if self.verdict == Verdict::Optimal {
            return format!("{made}, the fewest possible.");
        }
        match (self.fewest, self.proven) {
            (Some(fewest), true) => format!("{made}; the fewest possible is {fewest}."),
            (Some(fewest), false) => {
                let at_least = self.at_least.map(|moves| format!(" It takes at least {moves}."));
                let at_least = at_least.unwrap_or_default();
                format!("{made}; the best known is {fewest}, which is not proven.{at_least}")
            }
            (None, _) => format!("{made}."),
        }
    }

    /// On one line: the diagnosis, the fault or else the first wasted move, and the notes.
    pub fn remarks(&self) -> String {
        match &self.diagnosis {
            Some(diagnosis) => format!("{} {}", diagnosis.text, self.findings()).trim_end().into(),
            None => self.findings(),
        }
    }

    /// The remarks without the diagnosis.
    pub fn findings(&self) -> String {
        let mut sentences = Vec::new();
        match (&self.error, self.first_wasted) {
            (Some(fault), _) => sentences.push(fault.to_string()),
            (None, Some(number)) => sentences.push(format!("First wasted move: {number}.")),
            (None, None) => {}
        }
        // An illegal move may be right as written, and fail for an earlier one.
        if let (None, Some(departure), Some(_), Some(_)) =
            (&self.diagnosis, &self.departure, &self.error, self.first_wasted)
        {
            sentences.push(departure.to_string());
        }
        [sentences, self.notes.clone()].concat().join(" ")
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", self.verdict, self.headline())?;
        if let (Some(number), Some(puzzle)) = (self.puzzle_number, self.puzzle) {
            writeln!(f, "It answers puzzle {number}: {puzzle}.")?;
        }
        if let Some(fault) = &self.error {
            writeln!(f, "{fault}")?;
        }
        let has_board =
            !self.is_solved() && (self.moves > 0 || self.verdict != Verdict::Unreadable);
        if has_board && let Some(position) = self.position_at_fault.or(self.position) {
            write!(f, "{}", text::fitted_picture(&position, COLUMNS, |_, shape| shape))?;
        }
        if let Some(left) = self.remaining.filter(|&left| left > 0 && has_board) {
            let claim =
                if self.remaining_proven { "at the fewest" } else { "by the best known way" };
            writeln!(f, "The goal is {} further, {claim}.", plural(left, "move"))?;
        }
        if let Some(number) = self.first_wasted {
            writeln!(f, "The first wasted move is move {number}.")?;
        }
        match (&self.diagnosis, &self.departure) {
            (Some(diagnosis), _) => writeln!(f, "{}", diagnosis.text)?,
            (None, Some(departure)) => writeln!(f, "{departure}")?,
            (None, None) => {}
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))?;
        self.read.fmt(f)
    }
}

/// A line like `Read as pairs, with pegs numbered from 1; 2 lines skipped.`, if any move was.
impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(notation) = self.notation else { return Ok(()) };
        let notation = match notation {
            Notation::Pairs => "pairs",
            Notation::Sentences => "sentences",
            Notation::Lists => "lists",
            Notation::Objects => "objects",
            Notation::Table => "a table",
            Notation::SavedGame => "a saved game",
            Notation::Shape => "lines that hold the template",
            Notation::Plan => "a planner's actions",
            Notation::Positions => "positions",
        };
        write!(f, "Read as {notation}")?;
        if let Some(template) = &self.template {
            write!(f, " \"{}\"", text::escaped(template))?;
        }
        match self.labels {
            Some(Labels::FromZero) => write!(f, ", with pegs numbered from 0")?,
            Some(Labels::FromOne) => write!(f, ", with pegs numbered from 1")?,
            _ => {}
        }
        if let Some(names) = &self.names {
            let letters: Vec<_> = ('A'..).take(names.len()).map(String::from).collect();
            write!(f, ", with pegs {} as {}", names.join(", "), letters.join(", "))?;
        }
        match self.skipped_lines {
            0 => writeln!(f, "."),
            lines => writeln!(f, "; {} skipped.", plural(lines.into(), "line")),
        }
    }
}
