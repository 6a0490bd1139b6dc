//! Runs the other programs that a task needs.

use std::io;
use std::process::Command;

use anyhow::{bail, ensure};

/// Runs a command with its output on standard error, where messages go. `remedy` says how to get
/// the program if it is missing.
pub(crate) fn run(command: &mut Command, remedy: &str) -> anyhow::Result<()> {
    let program = command.get_program().to_string_lossy().into_owned();
    match command.stdout(io::stderr()).status() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            bail!("{program} is missing; {remedy}")
        }
        status => ensure!(status?.success(), "{program} failed, as it says above"),
    }
    Ok(())
}
