//! Windows, where a game reads Ctrl-C as a key, and no process is suspended.

use std::io;

use crate::Terminal;

pub(crate) struct Watch;

impl Watch {
    pub(crate) fn new(_: Terminal) -> io::Result<Self> {
        Ok(Self)
    }
}

/// Whether the process was started with SIGINT ignored.
pub fn ignores_interrupt() -> bool {
    false
}

pub(crate) fn survive_file_limit() -> io::Result<()> {
    Ok(())
}

pub(crate) fn stop() -> io::Result<()> {
    Ok(())
}
