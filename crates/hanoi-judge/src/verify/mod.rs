//! One text to a report.
//!
//! | File | Its job |
//! | --- | --- |
//! | `judging` | Has the text read, and calls the rest in order |
//! | `replay` | Plays the list on the board |
//! | `verdict`, `stated` | Give the verdict, and check the counts and positions that the text states |
//! | `doubt` | Withholds a failure that unread text could explain |
//! | `notes`, `explanation` | Say why it failed, and what each line was read as |

mod doubt;
mod explanation;
mod judging;
mod notes;
mod replay;
mod report;
mod saved_game;
mod stated;
mod verdict;

use std::io::{self, Read};

pub use explanation::{ExplainedLine, Piece, ReadAs};
use hanoi_engine::{Move, Puzzle, Route, Solver};
use hanoi_notation::read::{Options, Source};
pub(crate) use judging::{Counts, Judging};
pub use report::{Advice, Departure, Fault, FaultKind, Reading, Report, Verdict};

/// The puzzle that something handed in is judged against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assignment {
    /// A saved game of any other is refused, so that an easier one cannot be handed in.
    Exactly(Puzzle),
    /// A saved game brings its own.
    ByDefault(Puzzle),
}

impl Assignment {
    /// The puzzle for a list of moves.
    pub fn puzzle(&self) -> &Puzzle {
        let (Self::Exactly(puzzle) | Self::ByDefault(puzzle)) = self;
        puzzle
    }
}

/// What is wanted of a judgement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The report without its notes, its departure or its diagnosis.
    Verdict,
    /// The report.
    Report,
    /// Also the moves and the explanation.
    Full,
}

/// What was found.
#[derive(Clone, Debug)]
pub struct Judgement {
    /// The verdict, and all that goes with it.
    pub report: Report,
    /// The legal moves, as one route or a saved game's several. `None` past four million or so.
    pub routes: Option<Vec<Route>>,
    /// What each line was read as. `None` past 4 MiB of text. A saved game has no such lines, and
    /// those of chat messages are the reply's.
    pub lines: Option<Vec<ExplainedLine>>,
    /// If the list fails, all its moves, legal or not. `None` if one names no pegs, or there are very many.
    pub attempts: Option<Vec<Move>>,
}

impl From<Report> for Judgement {
    fn from(report: Report) -> Self {
        Self { report, routes: None, lines: None, attempts: None }
    }
}

/// Judges a list of moves or a saved game, in UTF-8. Only a failure of the source is an error.
pub fn judge(
    assignment: Assignment,
    source: impl Read,
    options: &Options,
    detail: Detail,
    solver: &mut Solver,
) -> io::Result<Judgement> {
    let source = Source::new(source)?;
    if saved_game::is_one(&source, options) {
        return saved_game::judge(assignment, source, solver);
    }
    Judging { detail, ..Judging::new(assignment.puzzle(), options) }.judge(source, solver)
}
