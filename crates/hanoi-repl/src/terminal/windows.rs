//! The Windows console, whose modes the line editor restores by itself.

use std::io;

pub(crate) struct Held;

impl Held {
    pub(crate) fn new() -> io::Result<Self> {
        Ok(Self)
    }

    /// Windows suspends no process.
    pub(crate) fn suspender(&self) -> impl Fn() + Send + Sync + use<> {
        || ()
    }

    pub(crate) fn after_a_stop(&self, _: impl FnMut()) {}

    pub(crate) fn set_editing(&self, _: bool) {}
}
