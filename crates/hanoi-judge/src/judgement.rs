//! The one call that judges what was handed in.

use std::io::{self, Read};

use hanoi_engine::{Game, Puzzle, Route, Solver};
use hanoi_notation::Labels;
use hanoi_notation::read::{Location, Notation, Options, Text};

use crate::conclusion::conclude;
use crate::explanation::{self, ExplainedLine};
use crate::fault::FaultKind;
use crate::hearing::Hearing;
use crate::replay::Keeping;
use crate::report::Report;
use crate::tally::{MOST_KEPT, Tally};

const LARGEST_SAVED_GAME: usize = 64 << 20;
const LARGEST_EXPLAINED: usize = 4 << 20;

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
    /// The report alone, in flat memory.
    Report,
    /// Also the moves and the explanation.
    Full,
}

/// What was found.
#[derive(Debug)]
pub struct Judgement {
    /// The verdict, and all that goes with it.
    pub report: Report,
    /// The legal moves, as one route or a saved game's several. `None` past four million or so.
    pub routes: Option<Vec<Route>>,
    /// What each line was read as. `None` past 4 MiB of text. A saved game has no such lines, and
    /// those of chat messages are the reply's.
    pub lines: Option<Vec<ExplainedLine>>,
}

impl From<Report> for Judgement {
    fn from(report: Report) -> Self {
        Self { report, routes: None, lines: None }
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
    let mut text = Text::new(source)?;
    let head = text.window().trim_ascii_start();
    let is_saved = head.starts_with(b"{") && Game::looks_saved(&String::from_utf8_lossy(head));
    if is_saved && !matches!(options.location, Location::Tagged) {
        let (report, routes) = match saved_game(assignment, text.hold(LARGEST_SAVED_GAME)?) {
            Ok(game) => (Report::of_game(&game, solver), game.history()),
            Err((kind, why)) => (
                Report::refused(kind, format!("This saved game cannot be judged: {why}")),
                Vec::new(),
            ),
        };
        return Ok(Judgement { report, routes: Some(routes), lines: Some(Vec::new()) });
    }
    let puzzle = *assignment.puzzle();
    let keeping = match detail {
        Detail::Report => Keeping::Nothing,
        Detail::Full if text.hold(LARGEST_EXPLAINED)?.is_some() => Keeping::Lines,
        Detail::Full => Keeping::Moves,
    };
    let mut heard =
        Hearing { puzzle: &puzzle, options, keeping, known: None }.hear(&mut text, solver)?;
    let report = conclude(&mut heard, &puzzle, solver);
    let mut judgement = Judgement::from(report);
    if keeping != Keeping::Nothing && judgement.report.moves <= MOST_KEPT as u128 {
        let kept = heard.replay.as_mut().and_then(|replay| replay.tally.kept.take());
        let moves = kept.unwrap_or_default().into_iter().take(judgement.report.moves as usize);
        judgement.routes = Route::from_moves(&puzzle, moves).ok().map(|route| vec![route]);
    }
    if keeping == Keeping::Lines {
        let whole = text.hold(LARGEST_EXPLAINED)?;
        judgement.lines = whole.map(|whole| explanation::lines(whole, &heard, &judgement.report));
    }
    Ok(judgement)
}

fn saved_game(assignment: Assignment, text: Option<&[u8]>) -> Result<Game, (FaultKind, String)> {
    let too_large = (FaultKind::TooLarge, "it is larger than a saved game can be, 64 MiB".into());
    let game = Game::load(&String::from_utf8_lossy(text.ok_or(too_large)?))
        .map_err(|why| (FaultKind::BadSavedGame, why.to_string()))?;
    match assignment {
        Assignment::Exactly(puzzle) if *game.puzzle() != puzzle => {
            let reason = format!("its puzzle is \"{}\", not \"{puzzle}\"", game.puzzle());
            Err((FaultKind::OtherPuzzle, reason))
        }
        _ => Ok(game),
    }
}

impl Report {
    /// The report on a solver's route for this very puzzle, however long it is.
    pub fn of_route(puzzle: &Puzzle, route: &Route, solver: &mut Solver) -> Self {
        Self::of_routes(puzzle, std::slice::from_ref(route), Notation::Lists, solver)
    }

    /// The report on a game's moves since its start or last restart.
    fn of_game(game: &Game, solver: &mut Solver) -> Self {
        let mut report =
            Self::of_routes(game.puzzle(), &game.history(), Notation::SavedGame, solver);
        report.is_helped = game.is_helped();
        if report.is_helped {
            report.notes.push("This game was played with help.".into());
        }
        report
    }

    fn of_routes(
        puzzle: &Puzzle,
        routes: &[Route],
        notation: Notation,
        solver: &mut Solver,
    ) -> Self {
        let mut tally = Tally::new(puzzle, false);
        routes.iter().for_each(|route| tally.follow(route, solver));
        let mut report = tally.report(solver);
        report.read.notation = Some(notation);
        report.read.labels = Some(Labels::Letters);
        report
    }
}
