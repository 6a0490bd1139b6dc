//! A reply's worth as one number, for training.

use hanoi_engine::{OutOfReach, Puzzle, Solver};
use hanoi_notation::read::{Location, Options};

use crate::verify::{Detail, Judging};

/// From 0 to 1, for the `<answer>` block that ends a reply.
///
/// Progress is how much nearer the goal the moves before the first fault have come. The reward is
/// progress over the fewest moves, times progress over the lines up to and including that fault, and
/// is halved unless the puzzle is solved. Where the fewest is not proven, the best known stands in.
pub fn reward(puzzle: &Puzzle, reply: &[u8], solver: &mut Solver) -> Result<f64, OutOfReach> {
    let options = Options { location: Location::Tagged, ..Options::default() };
    let report =
        Judging { detail: Detail::Verdict, ..Judging::new(puzzle, &options) }.report(reply, solver);
    if report.moves == 0 {
        return Ok(0.0);
    }
    let Some(position) = report.position else { return Ok(0.0) };
    let rest = puzzle.starting_at(position).expect("the position is the puzzle's");
    let moves = report.moves;
    let remaining = solver.count(&rest)?.moves;
    let fewest = solver.count(puzzle)?.moves.min(moves + remaining);
    let progress = fewest.saturating_sub(remaining) as f64;
    if progress == 0.0 {
        return Ok(0.0);
    }
    let has_fault = report.error.is_some();
    let lines = if has_fault { moves + 1 } else { moves };
    let worth = (progress / fewest as f64) * (progress / lines as f64);
    Ok(if remaining == 0 && !has_fault { worth } else { worth / 2.0 })
}
