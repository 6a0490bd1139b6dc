//! Replays a list of moves and says what happened.

mod judge;
mod replay;
mod report;
mod tally;

use std::io::{self, Read};

use hanoi_engine::{Game, Puzzle, Route, Solver};
use judge::Judge;
pub use report::{Fault, Reading, Report, Verdict};
use tally::Tally;

use crate::{Labels, Notation, read};

/// The most moves that [`Verifier::replay`] keeps.
const MOST_KEPT: usize = 1 << 22;

/// Judges move lists, as they were written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verifier {
    /// How pegs are written, if that is not to be inferred.
    pub labels: Option<Labels>,
    /// Whether any text around the moves makes a list unreadable.
    pub strict: bool,
}

impl Verifier {
    /// Reads UTF-8 text of any length, in constant memory. Only a failure to read is an error.
    pub fn verify(
        &self,
        puzzle: &Puzzle,
        text: impl Read,
        solver: &mut Solver,
    ) -> io::Result<Report> {
        let mut judge = Judge::new(puzzle, self.labels, false, solver);
        let summary = read::read(text, puzzle.start().peg_count(), self.strict, &mut judge)?;
        Ok(judge.conclude(&summary).0)
    }

    /// The same, and also the legal moves. More than four million or so are an error.
    pub fn replay(
        &self,
        puzzle: &Puzzle,
        text: impl Read,
        solver: &mut Solver,
    ) -> io::Result<(Report, Route)> {
        let mut judge = Judge::new(puzzle, self.labels, true, solver);
        let summary = read::read(text, puzzle.start().peg_count(), self.strict, &mut judge)?;
        let (report, moves) = judge.conclude(&summary);
        if report.moves > MOST_KEPT as u128 {
            return Err(io::Error::other(format!("it has more moves than the limit, {MOST_KEPT}")));
        }
        Ok((
            report,
            Route::from_moves(puzzle, moves.unwrap_or_default()).map_err(io::Error::other)?,
        ))
    }
}

impl Report {
    /// The report on a game's moves since its start or last restart.
    pub fn of_game(game: &Game, solver: &mut Solver) -> Self {
        let mut tally = Tally::new(game.puzzle(), false);
        game.history().iter().for_each(|route| tally.follow(route, solver));
        let mut report = tally.report(solver);
        report.read = Reading {
            notation: Some(Notation::SavedGame),
            labels: Some(Labels::Letters),
            skipped_lines: 0,
        };
        report.notes.extend(game.is_helped().then(|| "This game was played with help.".into()));
        report
    }
}
