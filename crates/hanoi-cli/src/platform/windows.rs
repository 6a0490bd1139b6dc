//! What is particular to Windows.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitStatus;

use process_wrap::std::{CommandWrap, JobObject};
use signal_hook::consts::{SIGBREAK, SIGINT, SIGTERM};

pub(crate) const END_OF_INPUT: &str = "Ctrl-Z and Enter";

/// The signals that ask a process to end.
pub(crate) const STOP_SIGNALS: &[i32] = &[SIGBREAK, SIGINT, SIGTERM];

/// Makes a program and its children one thing to stop.
pub(crate) fn gather_children(command: &mut CommandWrap) {
    command.wrap(JobObject);
}

/// A crash has an exit status here, like any other end.
pub(crate) fn fatal_signal(_: ExitStatus) -> Option<String> {
    None
}

/// Only the standard library's handle writes Unicode to a console.
pub(crate) fn raw_stdout() -> io::Result<impl Write + 'static> {
    Ok(io::stdout())
}

pub(crate) fn state_folder() -> Option<PathBuf> {
    let named = std::env::var_os("LOCALAPPDATA").map(PathBuf::from);
    named
        .filter(|path| path.is_absolute())
        .or_else(|| Some(std::env::home_dir()?.join(r"AppData\Local")))
}

/// A folder in the user's profile is private already.
pub(crate) fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// A new file has those of its folder.
pub(crate) fn new_file_permissions() -> Option<Permissions> {
    None
}

/// A folder cannot be opened as a file here.
pub(crate) fn sync_folder(_: &Path) {}
