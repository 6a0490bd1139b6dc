//! Puzzles as tasks for a language model.

use std::str::FromStr;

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
    /// In different scrambles.
    Scrambled {
        /// What decides which.
        seed: u64,
        /// How far from the goal, if that matters.
        moves: Option<MoveRange>,
        /// The part of all puzzles that they come from, if that matters.
        split: Option<Split>,
    },
}

/// Each puzzle is for training or for testing, whatever the seed. One in five is for testing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is what its name says")]
pub enum Split {
    Train,
    Test,
}

/// A word that names no split.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the split is train or test")]
pub struct UnknownSplit;

impl FromStr for Split {
    type Err = UnknownSplit;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "train" => Ok(Self::Train),
            "test" => Ok(Self::Test),
            _ => Err(UnknownSplit),
        }
    }
}

impl Split {
    /// By the FNV-1a hash of the puzzle's id, which must stay as it is in every release.
    fn of(puzzle: &Puzzle) -> Self {
        let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let hash = id(puzzle).bytes().fold(0xcbf2_9ce4_8422_2325, step);
        if hash.is_multiple_of(5) { Self::Test } else { Self::Train }
    }

    /// Draws more and more scrambles, until enough of them are in this part or there are no more.
    fn draw(
        self,
        mut draws: Draws,
        like: &Puzzle,
        solver: &Solver,
    ) -> Result<Vec<Drawn>, ScrambleError> {
        let wanted = draws.count;
        let mut is_all = false;
        loop {
            let mut found = Vec::new();
            match draws.of(like, solver) {
                Err(ScrambleError::TooFew(_, all)) if !is_all => {
                    is_all = true;
                    draws.count = all as usize;
                    continue;
                }
                drawing => {
                    let is_ours = |drawn: &Result<Drawn, _>| !matches!(drawn, Ok(drawn) if Self::of(&drawn.puzzle) != self);
                    for drawn in drawing?.filter(is_ours).take(wanted) {
                        found.push(drawn?);
                    }
                }
            }
            if found.len() == wanted {
                return Ok(found);
            } else if is_all {
                return Err(ScrambleError::TooFew(wanted as u128, found.len() as u128));
            }
            draws.count *= 2;
        }
    }
}

fn id(puzzle: &Puzzle) -> String {
    let (start, goal) = (puzzle.start(), puzzle.goal());
    format!("{}-{}-{start}-{goal}", start.peg_count(), puzzle.rules().name())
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
        let Starts::Scrambled { seed, moves, split } = starts else {
            let first = Self::new(*like, None, solver)?;
            let repeat = |number| match number {
                1 => first.clone(),
                _ => Self { id: format!("{}-{number}", first.id), ..first.clone() },
            };
            return Ok((1..=count).map(repeat).collect());
        };
        let draws = Draws { count, seed, moves, unique: true };
        let too_few = |why| TaskError::Scramble(like.start().disk_count(), why);
        let drawn = match split {
            Some(split) => split.draw(draws, like, solver),
            None => draws.of(like, solver).and_then(Iterator::collect),
        };
        let drawn: Vec<Drawn> = drawn.map_err(too_few)?;
        drawn.into_iter().map(|drawn| Self::new(drawn.puzzle, drawn.moves, solver)).collect()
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
        Ok(Self { id: id(&puzzle), prompt: super::prompt(&puzzle), puzzle, fewest, proven })
    }
}
