//! The binary from the outside: through pipes, and in a pseudo-terminal.
#![cfg(test)]
#![cfg_attr(
    windows,
    allow(dead_code, unused_imports, reason = "the tests with a shell or a terminal need Unix")
)]

mod batches;
#[cfg(unix)]
mod classes;
#[cfg(target_os = "linux")]
mod confinement;
#[cfg(unix)]
mod editing;
#[cfg(unix)]
mod exercises;
#[cfg(unix)]
mod full_screen;
#[cfg(unix)]
mod grading;
#[cfg(unix)]
mod history;
#[cfg(unix)]
mod languages;
mod piped;
#[cfg(unix)]
mod recipes;
#[cfg(unix)]
mod saving;
mod solving;
mod support;
#[cfg(unix)]
mod surroundings;
mod tasks;
mod verifying;
