//! A reply's worth as one number, for training.

use hanoi_engine::{Puzzle, Solver};
use hanoi_notation::read::{Location, Options, Text};

use crate::judgement::Hearing;
use crate::replay::Keeping;

/// From 0 to 1, for the `<answer>` block that ends a reply.
///
/// Progress is how much nearer the goal the moves before the first fault have come. The reward is
/// progress over the fewest moves, times progress over the lines written, and is halved unless the
/// puzzle is solved. Where the fewest is not proven, the best known stands in for it.
pub fn reward(puzzle: &Puzzle, reply: &[u8], solver: &mut Solver) -> f64 {
    let options = Options { location: Location::Tagged, ..Options::default() };
    let hearing = Hearing { puzzle, options: &options, keeping: Keeping::Nothing, known: None };
    let heard = Text::new(reply).and_then(|mut text| hearing.hear(&mut text, solver));
    let heard = heard.expect("text in memory can be read");
    let (Ok(chosen), Some(mut replay)) = (heard.answer.chosen, heard.replay) else { return 0.0 };
    let report = replay.tally.report(solver);
    let Some((fewest, remaining)) = report.fewest.zip(report.remaining) else { return 0.0 };
    let progress = fewest.saturating_sub(remaining) as f64;
    if progress == 0.0 {
        return 0.0;
    }
    let worth = (progress / fewest as f64) * (progress / heard.answer.filled_lines as f64);
    let is_solved = report.is_solved() && replay.stop.is_none() && chosen.unread.is_none();
    if is_solved { worth } else { worth / 2.0 }
}
