//! A puzzle as a question for a language model.

use hanoi_engine::Puzzle;
use hanoi_engine::text::{describe, plural, restriction};

/// States a puzzle, its rules and a format for the answer that [`judge`](crate::judge) reads.
pub fn prompt(puzzle: &Puzzle) -> String {
    let (start, goal) = (puzzle.start(), puzzle.goal());
    let disks = plural(start.disk_count() as u128, "disk");
    let pegs = start.pegs().map(|peg| peg.to_string()).collect::<Vec<_>>().join(", ");
    let restriction =
        restriction(puzzle.rules()).map(|rule| format!("- {rule}\n")).unwrap_or_default();
    format!(
        "Solve this Tower of Hanoi puzzle in as few moves as possible.\n\n\
         It has {disks}, and its pegs are {pegs}, in that order. \
         A disk's number is its size, so disk 1 is the smallest.\n\n\
         Rules:\n\
         - A move takes the top disk of one peg and puts it on top of another peg.\n\
         - A disk may never lie on a smaller disk.\n\
         {restriction}\n\
         Start:\n{}\n\
         Goal:\n{}\n\
         End your reply with every move in order, one on each line, between <answer> and </answer>. \
         Put nothing else between those tags, and write each move in this form:\n\
         Move disk <number> from <peg> to <peg>\n",
        describe(start),
        describe(goal),
    )
}
