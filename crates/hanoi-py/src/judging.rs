//! Reports and rewards.

use hanoi_engine::Puzzle;
use hanoi_judge::{Advice, Assignment, Detail, Location, Options, Report, judge};
use hanoi_notation::{PegNames, Template};
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::arguments::{Given, bad, decoded, parsed, read};
use crate::search::{Interruptible, Search};

/// The keywords of `verify` that say how to read.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct ReadingOptions<'py> {
    labels: Given<'py>,
    names: Given<'py>,
    template: Given<'py>,
    answer: Given<'py>,
    strict: bool,
    tagged: bool,
    pub(crate) optimal: bool,
}

impl ReadingOptions<'_> {
    pub(crate) fn options(self, puzzle: &Puzzle) -> PyResult<Options> {
        let template = read("template", self.template, Template::for_reading)?;
        let location = Location::of(self.strict, self.tagged, parsed("answer", self.answer)?);
        let (Some(location), false) = (location, self.tagged && template.is_some()) else {
            return Err(bad("tagged cannot be used with strict, answer or template"));
        };
        let names = parsed::<PegNames>("names", self.names)?;
        if let Some(names) = &names {
            names.check(puzzle).map_err(|why| bad(format!("the names do not fit: {why}")))?;
        }
        Ok(Options { location, labels: parsed("labels", self.labels)?, names, template })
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
        reading: &Options,
        search: &Search,
    ) -> PyResult<Report> {
        match self {
            Self::Text(text) => {
                let text = decoded(text.as_bytes());
                let assignment = Assignment::Exactly(*puzzle);
                let judged = search.run_again(py, |solver| {
                    judge(
                        assignment,
                        Interruptible(text.as_bytes()),
                        reading,
                        Detail::Report,
                        solver,
                    )
                });
                Ok(judged??.report)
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
    /// With advice that names keywords.
    fields: Py<PyAny>,
    /// The same as the command prints it, with advice that names flags.
    command_fields: Py<PyAny>,
    text: String,
    solved: bool,
    passed: bool,
}

impl Judged {
    pub(crate) fn of(py: Python<'_>, report: Report, must_be_optimal: bool) -> PyResult<Self> {
        let own = report.clone().advised(keyword);
        Ok(Self {
            fields: pythonize(py, &own)?.unbind(),
            text: own.to_string(),
            solved: own.is_solved(),
            passed: own.passes(must_be_optimal),
            command_fields: pythonize(py, &report.advised(flag))?.unbind(),
        })
    }
}

fn keyword(advice: &Advice) -> String {
    match advice {
        Advice::Disks(disks) => format!("Puzzle(disks={disks})"),
        Advice::Labels => format!("labels={}", advice.value()),
        _ => format!("{}={:?}", advice.field(), advice.value()),
    }
}

fn flag(advice: &Advice) -> String {
    format!("--{} {}", advice.field(), advice.quoted_value())
}
