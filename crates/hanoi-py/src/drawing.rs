//! Scrambles and tasks.

use hanoi_engine::{Draws, Layout, Puzzle, ScrambleError};
use hanoi_judge::{DiskCounts, Starts, Task, TaskError};
use pyo3::prelude::*;

use crate::arguments::{Given, bad, out_of_reach, parsed, position, whole};
use crate::search::{Search, is_interrupted};

/// They are all held at once.
const MOST_SCRAMBLES: usize = 1_000_000;

/// The keywords that say which scrambles are wanted.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct DrawOptions<'py> {
    moves: Given<'py>,
    count: Given<'py>,
    seed: Given<'py>,
    unique: bool,
}

impl DrawOptions<'_> {
    fn draws(self, most: usize) -> PyResult<Draws> {
        let seed = whole("seed", self.seed)?.map_or_else(getrandom::u64, Ok);
        let count = whole("count", self.count)?.unwrap_or(1);
        if count > most {
            return Err(bad(format!("count is at most {most}")));
        }
        let seed = seed.map_err(std::io::Error::from)?;
        Ok(Draws { count, seed, moves: parsed("moves", self.moves)?, unique: self.unique })
    }
}

/// The starts of some scrambles.
#[pyfunction]
pub(crate) fn scramble(
    py: Python<'_>,
    like: &crate::puzzle::Puzzle,
    options: DrawOptions<'_>,
    search: &Search,
) -> PyResult<Vec<String>> {
    let draws = options.draws(MOST_SCRAMBLES)?;
    let starts = search.run(py, |solver| -> Result<_, ScrambleError> {
        let drawn = draws.of(&like.0, solver)?.take_while(|_| !is_interrupted());
        drawn.map(|drawn| Ok(drawn?.puzzle.start().to_string())).collect()
    });
    starts?.map_err(bad)
}

/// The keywords that name the puzzles of some tasks.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct TaskOptions<'py> {
    disks: Given<'py>,
    pegs: Given<'py>,
    rules: Given<'py>,
    goal: Given<'py>,
    towers: bool,
    split: Given<'py>,
}

/// A list of dictionaries.
#[pyfunction]
pub(crate) fn tasks(
    py: Python<'_>,
    puzzles: TaskOptions<'_>,
    options: DrawOptions<'_>,
    search: &Search,
) -> PyResult<Py<PyAny>> {
    let draws = options.draws(Task::MOST)?;
    let starts = match (puzzles.towers, draws.moves, parsed("split", puzzles.split)?) {
        (true, None, None) => Starts::AsGiven,
        (true, ..) => return Err(bad("towers cannot be used with moves or split")),
        (false, moves, split) => Starts::Scrambled { seed: draws.seed, moves, split },
    };
    let sizes: DiskCounts =
        parsed("disks", puzzles.disks)?.ok_or_else(|| bad("disks cannot be None"))?;
    let pegs = whole("pegs", puzzles.pegs)?;
    let rules = parsed("rules", puzzles.rules)?.unwrap_or_default();
    let goal: Option<Layout> = position("goal", puzzles.goal)?;
    let mut tasks = Vec::new();
    for disks in sizes.iter() {
        let like = Puzzle::from_parts(Some(disks), pegs, rules, None, goal.clone()).map_err(bad)?;
        let several = search.run(py, |solver| Task::several(&like, starts, draws.count, solver))?;
        tasks.extend(several.map_err(|why| match why {
            TaskError::OutOfReach(why) => out_of_reach(why),
            why => bad(why),
        })?);
    }
    Ok(pythonize::pythonize(py, &tasks)?.unbind())
}
