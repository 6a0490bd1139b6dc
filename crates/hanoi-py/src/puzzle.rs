//! A puzzle, and what can be asked about one.

use hanoi_engine::text;
use hanoi_judge::{Claims, reward};
use pyo3::prelude::*;

use crate::arguments::{Given, bad, decoded, out_of_reach, parsed, position, whole};
use crate::judging::{Judged, ReadingOptions, Reply};
use crate::route::{Counted, Route};
use crate::search::Search;

#[pyclass(frozen, subclass, eq, hash, module = "hanoi._engine")]
#[derive(PartialEq, Hash)]
pub(crate) struct Puzzle(pub(crate) hanoi_engine::Puzzle);

#[pymethods]
impl Puzzle {
    #[new]
    #[pyo3(signature = (disks=None, pegs=None, rules=None, start=None, goal=None))]
    fn new(
        disks: Given<'_>,
        pegs: Given<'_>,
        rules: Given<'_>,
        start: Given<'_>,
        goal: Given<'_>,
    ) -> PyResult<Self> {
        let disks = whole("disks", disks)?;
        let pegs = whole("pegs", pegs)?;
        let rules = parsed("rules", rules)?.unwrap_or_default();
        let (start, goal) = (position("start", start)?, position("goal", goal)?);
        hanoi_engine::Puzzle::from_parts(disks, pegs, rules, start, goal).map(Self).map_err(bad)
    }

    /// How many disks there are.
    #[getter]
    fn disks(&self) -> usize {
        self.0.start().disk_count()
    }

    /// How many pegs there are.
    #[getter]
    fn pegs(&self) -> usize {
        self.0.start().peg_count()
    }

    /// "standard", "cyclic" or "adjacent".
    #[getter]
    fn rules(&self) -> &'static str {
        self.0.rules().name()
    }

    /// The peg of each disk at the start, largest disk first.
    #[getter]
    fn start(&self) -> String {
        self.0.start().to_string()
    }

    /// The peg of each disk at the goal, largest disk first.
    #[getter]
    fn goal(&self) -> String {
        self.0.goal().to_string()
    }

    /// The puzzle, its rules and a format for the answer, ready to send to a model.
    fn prompt(&self) -> String {
        hanoi_judge::prompt(&self.0)
    }

    fn __str__(&self) -> String {
        text::picture(self.0.start())
    }

    fn _repr_svg_(&self) -> String {
        hanoi_notation::svg(self.0.start())
    }

    fn _count(&self, py: Python<'_>, search: &Search) -> PyResult<Counted> {
        let count = search.run_again(py, |solver| solver.count(&self.0))?;
        Ok(count.map_err(out_of_reach)?.into())
    }

    fn _solve(&self, py: Python<'_>, search: &Search) -> PyResult<Route> {
        search.run(py, |solver| solver.solve(&self.0))?.map(Route).map_err(out_of_reach)
    }

    fn _verify(
        &self,
        py: Python<'_>,
        reply: Reply<'_>,
        reading: ReadingOptions<'_>,
        search: &Search,
    ) -> PyResult<Judged> {
        let must_be_optimal = reading.optimal;
        let report = reply.judge(py, &self.0, &reading.options(&self.0)?, search)?;
        Judged::of(py, report, must_be_optimal)
    }

    fn _reward(&self, py: Python<'_>, reply: &[u8], search: &Search) -> PyResult<f64> {
        let text = decoded(reply);
        search
            .run_again(py, |solver| reward(&self.0, text.as_bytes(), solver))?
            .map_err(out_of_reach)
    }

    /// Raises unless a task's id and fewest fit this puzzle.
    fn _check(&self, py: Python<'_>, task: TaskFields, search: &Search) -> PyResult<()> {
        let claims = Claims { id: task.id, fewest: task.fewest, is_unproven: task.is_unproven };
        let why =
            search.run_again(py, |solver| claims.contradiction(&self.0, task.has_start, solver))?;
        why.map_or(Ok(()), |why| Err(bad(format!("the task is broken: {why}"))))
    }
}

/// What a task says beside its puzzle.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct TaskFields {
    id: Option<String>,
    fewest: Option<u128>,
    is_unproven: bool,
    has_start: bool,
}
