//! The binary from the outside: through pipes, and in a pseudo-terminal.
#![cfg(test)]

mod editing;
mod full_screen;
mod history;
mod piped;
mod saving;
mod solving;
mod support;
mod verifying;
