//! Runs searches without the GIL, and lets Ctrl-C stop them.

use std::cell::{Cell, RefCell};
use std::io::{self, Read};
use std::time::{Duration, Instant};

use hanoi_engine::Solver;
use pyo3::prelude::*;

use crate::arguments::{Given, read};

/// Looking for a signal takes the GIL, which another thread may be slow to give up.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

thread_local! {
    static LAST_LOOK: Cell<Instant> = Cell::new(Instant::now());
    /// What a signal's handler raised during the search.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
    static KEPT: Cell<Option<(Search, Solver)>> = const { Cell::new(None) };
}

/// The options of a search.
#[pyclass(frozen, module = "hanoi._engine")]
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Search {
    memory: Option<usize>,
    shorten: bool,
}

#[pymethods]
impl Search {
    #[new]
    fn new(memory: Given<'_>, shorten: bool) -> PyResult<Self> {
        Ok(Self { memory: read("memory", memory, hanoi_machine::parse_memory)?, shorten })
    }
}

impl Search {
    fn solver(self) -> Solver {
        let solver = self.memory.map_or_else(Solver::new, Solver::with_memory);
        let solver = solver.within(hanoi_machine::allowed_memory).stop_when(is_interrupted);
        if self.shorten { solver.shortening() } else { solver }
    }

    /// With a new solver, whose routes do not depend on what was asked before.
    pub(crate) fn run<T: Send>(
        self,
        py: Python<'_>,
        work: impl Send + FnOnce(&mut Solver) -> T,
    ) -> PyResult<T> {
        interruptibly(py, || work(&mut self.solver()))
    }

    /// With the solver of this thread's last such call, so that many answers cost one search.
    pub(crate) fn run_again<T: Send>(
        self,
        py: Python<'_>,
        work: impl Send + FnOnce(&mut Solver) -> T,
    ) -> PyResult<T> {
        let kept = KEPT.take().filter(|(search, _)| *search == self);
        let mut solver = kept.map_or_else(|| self.solver(), |(_, solver)| solver);
        let result = interruptibly(py, || work(&mut solver))?;
        KEPT.set(Some((self, solver)));
        Ok(result)
    }
}

fn interruptibly<T: Send>(py: Python<'_>, work: impl Send + FnOnce() -> T) -> PyResult<T> {
    LAST_LOOK.set(Instant::now());
    let result = py.detach(work);
    RAISED.take().map_or(Ok(result), Err)
}

pub(crate) fn is_interrupted() -> bool {
    let has_raised = || RAISED.with_borrow(Option::is_some);
    if !has_raised() && LAST_LOOK.get().elapsed() >= BETWEEN_LOOKS {
        RAISED.set(Python::try_attach(|py| py.check_signals().err()).flatten());
        LAST_LOOK.set(Instant::now());
    }
    has_raised()
}

/// Text that ends early at Ctrl-C, so that a long reply is not read to its end first.
pub(crate) struct Interruptible<R>(pub(crate) R);

impl<R: Read> Read for Interruptible<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if is_interrupted() { Ok(0) } else { self.0.read(buffer) }
    }
}
