//! Python's values as the engine's types, and the engine's errors as exceptions.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

use hanoi_engine::Layout;
use hanoi_engine::text::quoted;
use pyo3::create_exception;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

create_exception!(hanoi, HanoiError, PyValueError, "Any error of this package.");
create_exception!(hanoi, BadArgument, HanoiError, "An argument names no puzzle or option.");
create_exception!(hanoi, IllegalMove, HanoiError, "A move is not allowed. Nothing has changed.");
create_exception!(hanoi, OutOfReach, HanoiError, "A search would need more memory.");
create_exception!(hanoi, BadSave, HanoiError, "A saved game is damaged, or is too new.");

pub(crate) type Given<'py> = Option<Bound<'py, PyAny>>;

pub(crate) fn bad(why: impl ToString) -> PyErr {
    BadArgument::new_err(why.to_string())
}

pub(crate) fn out_of_reach(why: hanoi_engine::OutOfReach) -> PyErr {
    let advice = if why.is_the_machines() {
        "a larger machine, or less memory"
    } else {
        "fewer disks, or more memory"
    };
    OutOfReach::new_err(format!("{why}; try {advice}"))
}

/// Reads a value as the command line reads its text, so that NumPy's numbers and nested lists work.
pub(crate) fn parsed<T: FromStr<Err: Display>>(
    name: &str,
    given: Given<'_>,
) -> PyResult<Option<T>> {
    read(name, given, str::parse)
}

/// A position, which may be text, or lists or arrays of any kind of whole number.
pub(crate) fn position(name: &str, given: Given<'_>) -> PyResult<Option<Layout>> {
    let stack = |disks: Vec<Bound<'_, PyAny>>| {
        format!("[{}]", disks.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
    };
    let Some(given) = given else { return Ok(None) };
    let Ok(stacks) = given.extract::<Vec<Vec<Bound<'_, PyAny>>>>() else {
        return parsed(name, Some(given));
    };
    let text = format!("[{}]", stacks.into_iter().map(stack).collect::<Vec<_>>().join(", "));
    parsed(name, Some(PyString::new(given.py(), &text).into_any()))
}

pub(crate) fn whole<T: FromStr>(name: &str, given: Given<'_>) -> PyResult<Option<T>> {
    read(name, given, |text| {
        text.parse().map_err(|_| "it is not a whole number, or is out of range")
    })
}

pub(crate) fn read<T, Why: Display>(
    name: &str,
    given: Given<'_>,
    parse: impl FnOnce(&str) -> Result<T, Why>,
) -> PyResult<Option<T>> {
    let Some(given) = given else { return Ok(None) };
    let text = given.str()?;
    let text = text.to_string_lossy();
    parse(&text).map(Some).map_err(|why| bad(format!("{name} cannot be {}: {why}", quoted(&text))))
}

/// UTF-8, unless a byte-order mark says otherwise.
pub(crate) fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
