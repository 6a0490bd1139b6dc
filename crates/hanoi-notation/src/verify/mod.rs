//! Replays a list of moves and says what happened.

mod attempt;
mod conclusion;
mod fault;
mod otherwise;
mod pattern;
mod replay;
mod report;
mod tally;

use std::cell::RefCell;
use std::io::{self, Read};

use attempt::{Attempt, Task};
pub use fault::{Fault, FaultKind};
use hanoi_engine::{Game, Move, Puzzle, Route, Solver};
pub use pattern::{AnswerPattern, PatternError};
pub use report::{Reading, Report, Verdict};
use tally::Tally;

use crate::{Labels, Notation, PegNames, read};

/// The most moves that [`Verifier::replay`] keeps.
const MOST_KEPT: usize = 1 << 22;
/// The most text that is held at once: a saved game, or what a pattern searches.
const MOST_HELD: u64 = 64 << 20;
/// A saved game names its format within this much, in whatever order a tool left its keys.
const HEAD: u64 = 64 << 10;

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
}

/// The puzzle that something handed in is judged against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assignment {
    /// A saved game of any other is refused, so that an easier one cannot be handed in.
    Exactly(Puzzle),
    /// A saved game brings its own.
    ByDefault(Puzzle),
}

impl Verifier {
    /// Reads UTF-8 text of any length, in constant memory. Only a failure to read is an error.
    pub fn verify(
        &self,
        puzzle: &Puzzle,
        text: impl Read,
        solver: &mut Solver,
    ) -> io::Result<Report> {
        Ok(self.read(puzzle, text, false, solver)?.0)
    }

    /// The same, and also the legal moves. More than four million or so are an error.
    pub fn replay(
        &self,
        puzzle: &Puzzle,
        text: impl Read,
        solver: &mut Solver,
    ) -> io::Result<(Report, Route)> {
        let (report, moves) = self.read(puzzle, text, true, solver)?;
        if report.moves > MOST_KEPT as u128 {
            return Err(io::Error::other(format!("it has more moves than the limit, {MOST_KEPT}")));
        }
        Ok((report, Route::from_moves(puzzle, moves).map_err(io::Error::other)?))
    }

    /// Like [`verify`](Self::verify), for text that may also be a saved game.
    pub fn judge(
        &self,
        assignment: Assignment,
        text: impl Read,
        solver: &mut Solver,
    ) -> io::Result<Report> {
        Ok(match open(assignment, text)? {
            Opened::List(puzzle, text) => self.verify(&puzzle, text, solver)?,
            Opened::Game(game) => Report::of_game(&game, solver),
            Opened::Refused(report) => *report,
        })
    }

    /// Like [`replay`](Self::replay), for text that may also be a saved game.
    pub fn judge_and_replay(
        &self,
        assignment: Assignment,
        text: impl Read,
        solver: &mut Solver,
    ) -> io::Result<(Report, Vec<Route>)> {
        Ok(match open(assignment, text)? {
            Opened::List(puzzle, text) => {
                let (report, route) = self.replay(&puzzle, text, solver)?;
                (report, vec![route])
            }
            Opened::Game(game) => (Report::of_game(&game, solver), game.history()),
            Opened::Refused(report) => (*report, Vec::new()),
        })
    }

    fn read(
        &self,
        puzzle: &Puzzle,
        mut text: impl Read,
        keeps_moves: bool,
        solver: &mut Solver,
    ) -> io::Result<(Report, Vec<Move>)> {
        let (pegs, disks) = (puzzle.start().peg_count(), puzzle.start().disk_count());
        let mut refused = |kind, reason: String| {
            let error = Some(Fault::general(kind, reason));
            Ok((
                Report {
                    verdict: Verdict::Unreadable,
                    error,
                    ..Tally::new(puzzle, false).report(solver)
                },
                Vec::new(),
            ))
        };
        if let Some(Err(why)) = self.names.as_ref().map(|names| names.check(puzzle)) {
            return refused(FaultKind::UnknownPeg, format!("The names do not fit: {why}."));
        }
        let mut options = read::Options {
            pegs,
            disks,
            names: self.names.as_ref(),
            strict: self.strict,
            marked_at: None,
        };
        let mut marked = None;
        if let Some(pattern) = &self.answer {
            let Some(whole) = held(&mut text)? else {
                return refused(
                    FaultKind::TooLarge,
                    "A pattern searches at most 64 MiB of text.".into(),
                );
            };
            let Some((answer, line)) = pattern.find(whole) else {
                return refused(
                    FaultKind::NoMatch,
                    "The pattern for the answer does not match.".into(),
                );
            };
            options.marked_at = Some(line);
            marked = Some(io::Cursor::new(answer));
        }
        let text: &mut dyn Read = match &mut marked {
            Some(answer) => answer,
            None => &mut text,
        };
        let task = Task { verifier: self, puzzle, keeps_moves, solver: RefCell::new(solver) };
        let answer = read::read(text, options, Attempt::new(&task))?.map(Attempt::into_replay);
        Ok(conclusion::conclude(answer, task.solver.into_inner()))
    }
}

enum Opened<R> {
    List(Box<Puzzle>, io::Chain<io::Cursor<Vec<u8>>, R>),
    Game(Box<Game>),
    Refused(Box<Report>),
}

fn open<R: Read>(assignment: Assignment, mut text: R) -> io::Result<Opened<R>> {
    let (Assignment::Exactly(puzzle) | Assignment::ByDefault(puzzle)) = assignment;
    let mut head = Vec::new();
    text.by_ref().take(HEAD).read_to_end(&mut head)?;
    let is_saved = head.trim_ascii_start().starts_with(b"{")
        && Game::looks_saved(&String::from_utf8_lossy(&head));
    let whole = io::Cursor::new(head).chain(text);
    if !is_saved {
        return Ok(Opened::List(Box::new(puzzle), whole));
    }
    let (kind, why) = match held(whole)?.map(|bytes| Game::load(&String::from_utf8_lossy(&bytes))) {
        None => (FaultKind::TooLarge, "it is larger than a saved game can be, 64 MiB".into()),
        Some(Err(why)) => (FaultKind::BadSavedGame, why.to_string()),
        Some(Ok(game))
            if matches!(assignment, Assignment::Exactly(_)) && *game.puzzle() != puzzle =>
        {
            (
                FaultKind::OtherPuzzle,
                format!("its puzzle is \"{}\", not \"{puzzle}\"", game.puzzle()),
            )
        }
        Some(Ok(game)) => return Ok(Opened::Game(Box::new(game))),
    };
    Ok(Opened::Refused(Box::new(Report::refused(
        kind,
        format!("This saved game cannot be judged: {why}"),
    ))))
}

/// All of a text, unless it is past the limit.
fn held(text: impl Read) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    text.take(MOST_HELD + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes).filter(|bytes| bytes.len() as u64 <= MOST_HELD))
}

impl Report {
    /// The report on a game's moves since its start or last restart.
    pub fn of_game(game: &Game, solver: &mut Solver) -> Self {
        let mut tally = Tally::new(game.puzzle(), false);
        game.legs().for_each(|route| tally.follow(&route, solver));
        let mut report = tally.report(solver);
        report.read.notation = Some(Notation::SavedGame);
        report.read.labels = Some(Labels::Letters);
        report.notes.extend(game.is_helped().then(|| "This game was played with help.".into()));
        report
    }
}
