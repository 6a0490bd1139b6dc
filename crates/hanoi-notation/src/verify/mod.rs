//! Replays a list of moves and says what happened.

mod chat;
mod conclusion;
mod departure;
mod excerpt;
mod explanation;
mod fault;
mod input;
mod judge;
mod otherwise;
mod pattern;
mod program;
mod replay;
mod report;
mod reward;
mod tally;
mod trial;
mod turn;

use std::io::{self, Read};

pub use departure::Departure;
pub use explanation::{ExplainedLine, Piece, ReadAs};
pub use fault::{Fault, FaultKind};
use hanoi_engine::{Game, Move, Puzzle, Route, Solver};
use input::{Input, MOST_HELD, held};
pub use pattern::{AnswerPattern, PatternError};
pub use program::ProgramRun;
pub use report::{Reading, Report, Verdict};
pub use reward::reward;
use tally::Tally;
use trial::{Task, Wanted};
pub use turn::play_written;

use crate::{Labels, Notation, PegNames};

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
    /// What the pegs are called. It overrules `labels`.
    pub names: Option<PegNames>,
    /// Where the answer is, if that is not to be inferred.
    pub answer: Option<AnswerPattern>,
    /// Whether the answer is the last `<answer>` block outside a thought, with one move on each
    /// line and nothing else, as [`prompt`](crate::prompt) asks. It overrules `strict` and `answer`.
    pub tagged: bool,
}

/// The puzzle that something handed in is judged against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assignment {
    /// A saved game of any other is refused, so that an easier one cannot be handed in.
    Exactly(Puzzle),
    /// A saved game brings its own.
    ByDefault(Puzzle),
}

/// A report, with what else was wanted.
struct Outcome {
    report: Report,
    legal_moves: Vec<Move>,
    lines: Vec<ExplainedLine>,
    /// The saved game that the text was.
    game: Option<Game>,
}

impl Outcome {
    fn of(report: Report) -> Self {
        Self { report, legal_moves: Vec::new(), lines: Vec::new(), game: None }
    }

    fn route(self, puzzle: &Puzzle) -> io::Result<(Report, Route)> {
        if self.report.moves > MOST_KEPT as u128 {
            return Err(io::Error::other(format!("it has more moves than the limit, {MOST_KEPT}")));
        }
        let moves = self.legal_moves.into_iter().take(self.report.moves as usize);
        Ok((self.report, Route::from_moves(puzzle, moves).map_err(io::Error::other)?))
    }
}

impl Verifier {
    /// Reads UTF-8 text of any length, in constant memory. Only a failure to read is an error.
    pub fn verify(
        &self,
        puzzle: &Puzzle,
        text: impl Read,
        solver: &mut Solver,
    ) -> io::Result<Report> {
        Ok(self.task(puzzle, Wanted::Report).read(input::open(text)?, solver)?.report)
    }

    /// The same, and also the legal moves. More than four million or so are an error.
    pub fn replay(
        &self,
        puzzle: &Puzzle,
        text: impl Read,
        solver: &mut Solver,
    ) -> io::Result<(Report, Route)> {
        self.task(puzzle, Wanted::LegalMoves).read(input::open(text)?, solver)?.route(puzzle)
    }

    /// Like [`verify`](Self::verify), for text that may also be a saved game.
    pub fn judge(
        &self,
        assignment: Assignment,
        text: impl Read,
        solver: &mut Solver,
    ) -> io::Result<Report> {
        Ok(self.hand_in(assignment, text, Wanted::Report, solver)?.report)
    }

    /// Like [`replay`](Self::replay), for text that may also be a saved game.
    pub fn judge_and_replay(
        &self,
        assignment: Assignment,
        text: impl Read,
        solver: &mut Solver,
    ) -> io::Result<(Report, Vec<Route>)> {
        let outcome = self.hand_in(assignment, text, Wanted::LegalMoves, solver)?;
        match (&outcome.game, outcome.report.puzzle) {
            (Some(game), _) => Ok((outcome.report, game.history())),
            (None, Some(puzzle)) => {
                outcome.route(&puzzle).map(|(report, route)| (report, vec![route]))
            }
            (None, None) => Ok((outcome.report, Vec::new())),
        }
    }

    /// Like [`judge`](Self::judge), and also what each line was read as. A saved game has no such
    /// lines, and those of chat messages are the reply's. More than 4 MiB of text is an error.
    pub fn explain(
        &self,
        assignment: Assignment,
        text: impl Read,
        solver: &mut Solver,
    ) -> io::Result<(Report, Vec<ExplainedLine>)> {
        let outcome = self.hand_in(assignment, text, Wanted::Explanation, solver)?;
        Ok((outcome.report, outcome.lines))
    }

    fn task<'a>(&'a self, puzzle: &'a Puzzle, wanted: Wanted) -> Task<'a> {
        Task { verifier: self, puzzle, wanted, sample: None }
    }

    fn hand_in(
        &self,
        assignment: Assignment,
        text: impl Read,
        wanted: Wanted,
        solver: &mut Solver,
    ) -> io::Result<Outcome> {
        let (Assignment::Exactly(puzzle) | Assignment::ByDefault(puzzle)) = assignment;
        match input::open(text)? {
            Input::SavedGame(text) if !self.tagged => Ok(match saved_game(assignment, text)? {
                Ok(game) => {
                    let outcome = Outcome::of(Report::of_game(&game, solver));
                    Outcome { game: Some(game), ..outcome }
                }
                Err(Fault { kind, reason, .. }) => Outcome::of(Report::refused(
                    kind,
                    format!("This saved game cannot be judged: {reason}"),
                )),
            }),
            input => self.task(&puzzle, wanted).read(input, solver),
        }
    }
}

fn saved_game(assignment: Assignment, text: impl Read) -> io::Result<Result<Game, Fault>> {
    let loaded = held(text, MOST_HELD)?.map(|bytes| Game::load(&String::from_utf8_lossy(&bytes)));
    Ok(match (loaded, assignment) {
        (None, _) => Err(Fault::general(
            FaultKind::TooLarge,
            "it is larger than a saved game can be, 64 MiB",
        )),
        (Some(Err(why)), _) => Err(Fault::general(FaultKind::BadSavedGame, why)),
        (Some(Ok(game)), Assignment::Exactly(puzzle)) if *game.puzzle() != puzzle => {
            let reason = format!("its puzzle is \"{}\", not \"{puzzle}\"", game.puzzle());
            Err(Fault::general(FaultKind::OtherPuzzle, reason))
        }
        (Some(Ok(game)), _) => Ok(game),
    })
}

impl Report {
    /// The report on a solver's route for this very puzzle, however long it is.
    pub fn of_route(puzzle: &Puzzle, route: &Route, solver: &mut Solver) -> Self {
        let mut tally = Tally::new(puzzle, false);
        tally.follow(route, solver);
        let mut report = tally.report(solver);
        report.read.notation = Some(Notation::Lists);
        report.read.labels = Some(Labels::Letters);
        report
    }

    /// The report on a game's moves since its start or last restart.
    pub fn of_game(game: &Game, solver: &mut Solver) -> Self {
        let mut tally = Tally::new(game.puzzle(), false);
        game.legs().for_each(|route| tally.follow(&route, solver));
        let mut report = tally.report(solver);
        report.read.notation = Some(Notation::SavedGame);
        report.read.labels = Some(Labels::Letters);
        if game.is_helped() {
            report.notes.push("This game was played with help.".into());
        }
        report
    }
}
