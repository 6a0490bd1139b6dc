//! A reply's worth as one number, for training.

use std::io::Read;

use hanoi_engine::{Puzzle, Solver};

use super::Verifier;
use super::input::{self, Input};
use crate::read::tagged;

/// From 0 to 1, for the last `<answer>` block of a reply or of chat messages.
///
/// Progress is how much nearer the goal the moves before the first fault have come. The reward is
/// progress over the fewest moves, times progress over the lines written, and is halved unless the
/// puzzle is solved. Where the fewest is not proven, the best known stands in for it.
pub fn reward(puzzle: &Puzzle, reply: &[u8], solver: &mut Solver) -> f64 {
    let mut text = Vec::new();
    let Ok(Input::Text(mut source)) = input::open(reply) else { return 0.0 };
    source.read_to_end(&mut text).expect("text in memory can be read");
    let Some(answer) = tagged::find(&text).answer else { return 0.0 };
    let lines = text[answer].split(|byte| b"\r\n".contains(byte));
    let written = lines.filter(|line| !line.trim_ascii().is_empty()).count() as f64;

    let verifier = Verifier { tagged: true, ..Verifier::default() };
    let report = verifier.verify(puzzle, reply, solver).expect("text in memory can be read");
    let Some((fewest, remaining)) = report.fewest.zip(report.remaining) else { return 0.0 };
    let progress = fewest.saturating_sub(remaining) as f64;
    if progress == 0.0 {
        return 0.0;
    }
    let worth = (progress / fewest as f64) * (progress / written);
    if report.is_solved() { worth } else { worth / 2.0 }
}
