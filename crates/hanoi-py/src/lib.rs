//! The native half of the Python package. What is easier said in Python is in `python/hanoi`.

#![cfg(feature = "python")]

mod arguments;
mod game;
mod puzzle;
mod route;
mod search;

#[pyo3::pymodule]
mod _engine {
    #[pymodule_export]
    use crate::{
        arguments::{BadArgument, BadSave, HanoiError, IllegalMove, OutOfReach},
        game::Game,
        puzzle::Puzzle,
        route::{Route, Step},
        search::Search,
    };
}
