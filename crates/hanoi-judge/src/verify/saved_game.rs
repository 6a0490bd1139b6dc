//! The report on moves that are known to be legal: a saved game's, or a solver's.

use std::io;

use hanoi_engine::{Game, Puzzle, Route, Solver};
use hanoi_notation::Labels;
use hanoi_notation::read::{Location, Notation, Options, Source};

use super::replay::Tally;
use super::{Assignment, FaultKind, Judgement, Report};

const LARGEST: usize = 64 << 20;
/// A saved game shows within so many bytes that it is one.
const HEAD: usize = 128 << 10;

pub(super) fn is_one(source: &Source<'_>, options: &Options) -> bool {
    let head = source.beginning().trim_ascii_start();
    let head = &head[..head.len().min(HEAD)];
    !matches!(options.location, Location::Tagged)
        && head.starts_with(b"{")
        && Game::looks_saved(&String::from_utf8_lossy(head))
}

pub(super) fn judge(
    assignment: Assignment,
    mut source: Source<'_>,
    solver: &mut Solver,
) -> io::Result<Judgement> {
    let (report, routes) = match load(assignment, source.whole(LARGEST)?) {
        Ok(game) => (Report::of_game(&game, solver), game.history()),
        Err(refusal) => (*refusal, Vec::new()),
    };
    Ok(Judgement { routes: Some(routes), lines: Some(Vec::new()), ..report.into() })
}

fn load(assignment: Assignment, text: Option<&[u8]>) -> Result<Game, Box<Report>> {
    let refused =
        |kind, why: &str| Report::refused(kind, format!("This saved game cannot be judged: {why}"));
    let Some(text) = text else {
        return Err(
            refused(FaultKind::TooLarge, "it is larger than a saved game can be, 64 MiB").into()
        );
    };
    let game = Game::load(&String::from_utf8_lossy(text));
    let game = game.map_err(|why| refused(FaultKind::BadSavedGame, &why.to_string()))?;
    match assignment {
        Assignment::Exactly(puzzle) if *game.puzzle() != puzzle => {
            let why = format!("its puzzle is \"{}\", not \"{puzzle}\"", game.puzzle());
            Err(refused(FaultKind::OtherPuzzle, &why).into())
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
        let mut tally = Tally::new(puzzle);
        routes.iter().for_each(|route| tally.follow(route, solver));
        let mut report = tally.report(solver);
        report.read.notation = Some(notation);
        report.read.labels = Some(Labels::Letters);
        report
    }
}
