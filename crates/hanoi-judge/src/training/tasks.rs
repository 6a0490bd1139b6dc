//! Puzzles as tasks for a language model.

use hanoi_engine::{Drawn, Draws, MoveRange, OutOfReach, Puzzle, ScrambleError, Solver};
use serde::Serialize;

/// One puzzle with its prompt. With an `answer` added, its JSON is a record of a batch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Task {
    /// Made of the puzzle alone, such as `3-standard-BCA-CCC`. Repeats end in `-2`, `-3` and so on.
    pub id: String,
    /// What to send to the model.
    pub prompt: String,
    /// The puzzle.
    #[serde(flatten)]
    pub puzzle: Puzzle,
    /// The shortest known way.
    pub fewest: u128,
    /// Whether that is proven to be the fewest.
    pub proven: bool,
}

/// Where the disks of a task start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Starts {
    /// Where the puzzle has them, in every task.
    AsGiven,
    /// In different scrambles, which this seed decides, and perhaps within a range of moves.
    Scrambled(u64, Option<MoveRange>),
}

/// Why there are no tasks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TaskError {
    /// There are too few scrambles with this many disks.
    #[error("with {disks}, {1}", disks = hanoi_engine::text::plural(*.0 as u128, "disk"))]
    Scramble(usize, ScrambleError),
    /// No way to the goal was found.
    #[error(transparent)]
    OutOfReach(OutOfReach),
}

impl Task {
    /// `count` tasks with the disks, pegs, rules and goal of a puzzle.
    pub fn several(
        like: &Puzzle,
        starts: Starts,
        count: usize,
        solver: &mut Solver,
    ) -> Result<Vec<Self>, TaskError> {
        let Starts::Scrambled(seed, moves) = starts else {
            let first = Self::new(*like, None, solver)?;
            let repeat = |number| match number {
                1 => first.clone(),
                _ => Self { id: format!("{}-{number}", first.id), ..first.clone() },
            };
            return Ok((1..=count).map(repeat).collect());
        };
        let mut draws = Draws::new(count, seed);
        draws.moves = moves;
        draws.unique = true;
        let too_few = |why| TaskError::Scramble(like.start().disk_count(), why);
        let mut tasks = Vec::new();
        for drawn in draws.of(like, solver).map_err(too_few)? {
            let Drawn { puzzle, moves, .. } = drawn.map_err(too_few)?;
            tasks.push(Self::new(puzzle, moves, solver)?);
        }
        Ok(tasks)
    }

    /// The most tasks of one size that a frontend should ask for, since all are held at once.
    pub const MOST: usize = 100_000;

    fn new(puzzle: Puzzle, distance: Option<u128>, solver: &mut Solver) -> Result<Self, TaskError> {
        let (fewest, proven) = match distance {
            Some(moves) => (moves, true),
            None => solver
                .count(&puzzle)
                .map(|count| (count.moves, count.proven))
                .map_err(TaskError::OutOfReach)?,
        };
        let (start, goal) = (puzzle.start(), puzzle.goal());
        let id = format!("{}-{}-{start}-{goal}", start.peg_count(), puzzle.rules().name());
        Ok(Self { id, prompt: super::prompt(&puzzle), puzzle, fewest, proven })
    }
}
