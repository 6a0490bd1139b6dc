//! Reports and rewards.

use hanoi_engine::Puzzle;
use hanoi_notation::{Assignment, PegNames, Report, Verifier};
use pyo3::prelude::*;

use crate::arguments::{Given, bad, decoded, parsed};
use crate::search::{Interruptible, Search};

/// The keywords of `verify` that say how to read.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct ReadingOptions<'py> {
    labels: Given<'py>,
    names: Given<'py>,
    answer: Given<'py>,
    strict: bool,
    tagged: bool,
    pub(crate) optimal: bool,
}

impl ReadingOptions<'_> {
    pub(crate) fn verifier(self, puzzle: &Puzzle) -> PyResult<Verifier> {
        let mut verifier = Verifier::default();
        verifier.labels = parsed("labels", self.labels)?;
        verifier.names = parsed::<PegNames>("names", self.names)?;
        verifier.answer = parsed("answer", self.answer)?;
        verifier.strict = self.strict;
        verifier.tagged = self.tagged;
        if self.tagged && (self.strict || verifier.answer.is_some()) {
            return Err(bad("tagged cannot be used with strict or answer"));
        }
        if let Some(names) = &verifier.names {
            names.check(puzzle).map_err(|why| bad(format!("the names do not fit: {why}")))?;
        }
        Ok(verifier)
    }
}

/// A reply, as Python has prepared it.
#[derive(FromPyObject)]
pub(crate) enum Reply<'py> {
    Text(Bound<'py, pyo3::types::PyBytes>),
    Route(Bound<'py, crate::route::Route>),
    /// Why it cannot be read.
    Refusal(String),
}

impl Reply<'_> {
    pub(crate) fn judge(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        verifier: &Verifier,
        search: &Search,
    ) -> PyResult<Report> {
        match self {
            Self::Text(text) => {
                let text = decoded(text.as_bytes());
                let assignment = Assignment::Exactly(*puzzle);
                Ok(search.run_again(py, |solver| {
                    verifier.judge(assignment, Interruptible(text.as_bytes()), solver)
                })??)
            }
            Self::Route(route) => {
                let route = &route.get().0;
                search.run_again(py, |solver| Report::of_route(puzzle, route, solver))
            }
            Self::Refusal(reason) => Ok(Report::unreadable(reason)),
        }
    }
}

/// What Python makes its report of.
#[pyclass(frozen, get_all, module = "hanoi._engine")]
pub(crate) struct Judged {
    /// The fields as JSON, with advice that names keywords.
    json: String,
    /// The same as the command prints it, with advice that names flags.
    command_json: String,
    text: String,
    solved: bool,
    passed: bool,
}

impl Judged {
    pub(crate) fn of(report: Report, must_be_optimal: bool) -> PyResult<Self> {
        let own = report.clone().advised(keyword);
        Ok(Self {
            json: serde_json::to_string(&own).map_err(bad)?,
            text: own.to_string(),
            solved: own.is_solved(),
            passed: own.passes(must_be_optimal),
            command_json: serde_json::to_string(&report.with_flags()).map_err(bad)?,
        })
    }
}

fn keyword(name: &str, value: Option<&str>) -> String {
    match (name, value) {
        ("disks", Some(disks)) => format!("Puzzle(disks={disks})"),
        (_, Some(value)) => format!("{name}=\"{value}\""),
        (_, None) => format!("{name}=0 or {name}=1"),
    }
}
