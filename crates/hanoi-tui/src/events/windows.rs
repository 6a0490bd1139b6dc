//! Keys and the mouse, from the Windows console.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event};

/// The console hands over a paste as keys.
pub(crate) const MARKS_PASTES: bool = false;

pub(crate) struct Events;

impl Events {
    pub(crate) fn open() -> io::Result<Self> {
        Ok(Self)
    }

    pub(crate) fn next(&mut self, patience: Duration) -> io::Result<Option<Event>> {
        event::poll(patience)?.then(event::read).transpose()
    }
}
