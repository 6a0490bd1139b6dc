//! A solution, and one step of it.

use hanoi_engine::{Count, Move};
use pyo3::prelude::*;
use pyo3::types::PyType;

#[pyclass(frozen, get_all, module = "hanoi._engine")]
pub(crate) struct Counted {
    moves: u128,
    proven: bool,
    at_least: Option<u128>,
}

impl From<Count> for Counted {
    fn from(Count { moves, proven, at_least, .. }: Count) -> Self {
        Self { moves, proven, at_least }
    }
}

#[pyclass(frozen, module = "hanoi._engine")]
pub(crate) struct Route(pub(crate) hanoi_engine::Route);

#[pymethods]
impl Route {
    fn count(&self) -> Counted {
        self.0.count().into()
    }

    fn steps(&self, skip: u128, limit: u16) -> Vec<Step> {
        self.0.steps_after(skip).take(limit.into()).map(Step::from).collect()
    }
}

/// One move of one disk. As text it is like "A->C".
#[pyclass(frozen, eq, hash, module = "hanoi")]
#[derive(PartialEq, Hash)]
pub(crate) struct Step {
    /// The disk, counted from 1 for the smallest.
    #[pyo3(get)]
    pub(crate) disk: usize,
    pub(crate) pegs: Move,
}

impl From<hanoi_engine::Step> for Step {
    fn from(step: hanoi_engine::Step) -> Self {
        Self { disk: step.disk.size(), pegs: step.as_move() }
    }
}

#[pymethods]
impl Step {
    #[new]
    fn new(disk: usize, source: &str, target: &str) -> PyResult<Self> {
        let pegs = Move::parse(&format!("{source}{target}"));
        Ok(Self {
            disk,
            pegs: pegs.ok_or_else(|| crate::arguments::bad("a peg is a letter from A to I"))?,
        })
    }

    /// The peg that the disk leaves.
    #[getter]
    fn source(&self) -> String {
        self.pegs.from.to_string()
    }

    /// The peg that the disk goes to.
    #[getter]
    fn target(&self) -> String {
        self.pegs.to.to_string()
    }

    fn __str__(&self) -> String {
        self.pegs.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Step(disk={}, source='{}', target='{}')", self.disk, self.pegs.from, self.pegs.to)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (usize, String, String)) {
        (py.get_type::<Self>(), (self.disk, self.source(), self.target()))
    }
}
