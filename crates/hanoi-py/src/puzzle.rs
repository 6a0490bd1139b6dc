//! A puzzle, and what can be asked about one.

use hanoi_engine::{Count, ScrambleError, Scrambler, text};
use hanoi_notation::{Assignment, PegNames, Verifier};
use pyo3::prelude::*;

use crate::arguments::{Given, bad, decoded, out_of_reach, parsed, whole};
use crate::route::Route;
use crate::search::{Interruptible, Search, is_interrupted};

/// They are all held at once.
const MOST_SCRAMBLES: usize = 1_000_000;

pub(crate) type Counted = (u128, bool, Option<u128>);

pub(crate) fn counted(Count { moves, proven, at_least, .. }: Count) -> Counted {
    (moves, proven, at_least)
}

/// The keywords of `verify` that say how to read.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct ReadingOptions<'py> {
    labels: Given<'py>,
    names: Given<'py>,
    answer: Given<'py>,
    strict: bool,
    tagged: bool,
}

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
        let (disks, pegs) = (whole("disks", disks)?, whole("pegs", pegs)?);
        let rules = parsed("rules", rules)?.unwrap_or_default();
        let (start, goal) = (parsed("start", start)?, parsed("goal", goal)?);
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
        hanoi_notation::prompt(&self.0)
    }

    fn __str__(&self) -> String {
        text::picture(self.0.start())
    }

    fn _repr_svg_(&self) -> String {
        hanoi_notation::svg(self.0.start())
    }

    fn _count(&self, py: Python<'_>, search: &Search) -> PyResult<Counted> {
        search.run_again(py, |solver| solver.count(&self.0))?.map(counted).map_err(out_of_reach)
    }

    fn _solve(&self, py: Python<'_>, search: &Search) -> PyResult<Route> {
        search.run(py, |solver| solver.solve(&self.0))?.map(Route).map_err(out_of_reach)
    }

    /// The report as JSON and in sentences, whether it is solved, and whether it can be beaten.
    fn _verify(
        &self,
        py: Python<'_>,
        reply: &[u8],
        reading: ReadingOptions<'_>,
        search: &Search,
    ) -> PyResult<(String, String, bool, bool)> {
        let ReadingOptions { labels, names, answer, strict, tagged } = reading;
        let mut verifier = Verifier::default();
        verifier.labels = parsed("labels", labels)?;
        verifier.names = parsed::<PegNames>("names", names)?;
        verifier.answer = parsed("answer", answer)?;
        verifier.strict = strict;
        verifier.tagged = tagged;
        if tagged && (strict || verifier.answer.is_some()) {
            return Err(bad("tagged cannot be used with strict or answer"));
        }
        if let Some(names) = &verifier.names {
            names.check(&self.0).map_err(|why| bad(format!("the names do not fit: {why}")))?;
        }
        let report = search.run_again(py, |solver| {
            verifier.judge(
                Assignment::Exactly(self.0),
                Interruptible(decoded(reply).as_bytes()),
                solver,
            )
        })??;
        let report = report.with_flags();
        let json = serde_json::to_string(&report).map_err(bad)?;
        Ok((json, report.to_string(), report.is_solved(), report.can_be_beaten()))
    }

    /// The starts.
    fn _scramble(
        &self,
        py: Python<'_>,
        draws: (Given<'_>, Given<'_>, Given<'_>, bool),
        search: &Search,
    ) -> PyResult<Vec<String>> {
        let (moves, count, seed, is_unique) = draws;
        let (moves, count) = (whole("moves", moves)?, whole("count", count)?.unwrap_or(1));
        let seed =
            whole("seed", seed)?.map_or_else(getrandom::u64, Ok).map_err(std::io::Error::from)?;
        if count > MOST_SCRAMBLES {
            return Err(bad(format!("count is at most {MOST_SCRAMBLES}")));
        }
        let starts = search.run(py, |solver| -> Result<_, ScrambleError> {
            let mut scrambler = Scrambler::with(&self.0, moves, seed, solver)?;
            let draws: Box<dyn Iterator<Item = _>> = match is_unique {
                true => Box::new(scrambler.distinct(count)?),
                false => Box::new((0..count).map(|_| scrambler.draw())),
            };
            draws
                .take_while(|_| !is_interrupted())
                .map(|drawn| Ok(drawn?.start().to_string()))
                .collect()
        });
        starts?.map_err(bad)
    }
}
