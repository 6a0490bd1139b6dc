//! The native half of the Python package. What is easier said in Python is in `python/hanoi`.

#![cfg(feature = "python")]

mod arguments;
mod drawing;
mod game;
mod judging;
mod puzzle;
mod route;
mod search;

#[pyo3::pymodule]
mod _engine {
    #[pymodule_export]
    use crate::{
        arguments::{BadArgument, BadSave, HanoiError, IllegalMove, OutOfReach},
        drawing::{scramble, tasks},
        game::Game,
        judging::Judged,
        puzzle::Puzzle,
        route::{Counted, Route, Step},
        search::Search,
    };
}
