//! One move of a game, in any notation.

use hanoi_engine::{Game, IllegalMove, Move, Solver, Step};
use hanoi_notation::read::Options;

use crate::verify::{Assignment, Detail, Fault, FaultKind, Judgement, ReadAs, judge};

/// Plays the one move that a text has. If it has none, or several, or the move is illegal, nothing
/// changes.
pub fn play_written(game: &mut Game, text: &str) -> Result<Step, Box<Fault>> {
    let attempt = match Move::parse(text) {
        Some(attempt) => attempt,
        None if game.is_solved() => return Err(broken(IllegalMove::AlreadySolved)),
        None => read(game, text)?,
    };
    game.play(attempt).map_err(broken)
}

fn read(game: &Game, text: &str) -> Result<Move, Box<Fault>> {
    let here = game.puzzle().starting_at(*game.position()).expect("the position is the puzzle's");
    // No distance is wanted, so no search gets any memory.
    let mut solver = Solver::with_memory(0);
    let line = format!("{text}\n");
    let options = Options::default();
    let judged =
        judge(Assignment::Exactly(here), line.as_bytes(), &options, Detail::Full, &mut solver);
    let Judgement { report, lines, .. } = judged.expect("text in memory can be read");
    let pieces = lines.iter().flatten().flat_map(|line| &line.pieces);
    let mut moves = pieces.filter_map(|piece| match piece.read_as {
        ReadAs::Move { number, attempt } => Some((number, attempt)),
        _ => None,
    });
    match (moves.next_back(), report.error) {
        (Some((2.., _)), _) => {
            Err(Fault::general(FaultKind::BadMove, "This is more than one move.").into())
        }
        (_, Some(fault)) => Err(fault.into()),
        (Some((_, Some(attempt))), None) => Ok(attempt),
        _ => Err(Fault::general(FaultKind::NoMoves, "No move was found.").into()),
    }
}

fn broken(rule: IllegalMove) -> Box<Fault> {
    let kind = match rule {
        IllegalMove::EmptyPeg(_) => FaultKind::EmptyPeg,
        IllegalMove::SamePeg => FaultKind::SamePeg,
        IllegalMove::LargerOnSmaller(..) => FaultKind::LargerOnSmaller,
        IllegalMove::Forbidden(..) => FaultKind::Forbidden,
        IllegalMove::AlreadySolved => FaultKind::AlreadySolved,
        _ => FaultKind::UnknownPeg,
    };
    Fault::general(kind, rule).into()
}
