//! What is particular to Windows.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitStatus};

use process_wrap::std::{CommandWrap, JobObject};
use signal_hook::consts::{SIGBREAK, SIGINT, SIGTERM};

pub(crate) const END_OF_INPUT: &str = "Ctrl-Z and Enter";

/// How a shell's script names the variable that holds the student's file.
pub(crate) const FILE_VARIABLE: &str = "\"%HANOI_FILE%\"";

/// The signals that ask a process to end.
pub(crate) fn stop_signals() -> impl Iterator<Item = i32> {
    [SIGBREAK, SIGINT, SIGTERM].into_iter()
}

pub(crate) fn shell(script: &str) -> Command {
    let mut command = Command::new("cmd");
    command.raw_arg(format!("/d /s /c \"{script}\""));
    command
}

/// A file's extension decides that here.
pub(crate) fn make_runnable(_: &Path) -> io::Result<()> {
    Ok(())
}

/// No child can leave its job here.
pub(crate) fn adopt_orphans() {}

pub(crate) fn end_children(_: &[u32]) -> usize {
    0
}

/// There is no such limit here.
pub(crate) fn most_open_files() -> Option<u64> {
    None
}

/// A read-only folder can be removed here.
pub(crate) fn unlock_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Makes a program and its children one thing to stop.
pub(crate) fn gather_children(command: &mut CommandWrap) {
    command.wrap(JobObject);
}

/// A crash has an exit status here, like any other end.
pub(crate) fn fatal_signal(_: ExitStatus) -> Option<String> {
    None
}

/// Whether a program ended by touching memory that is not its own.
pub(crate) fn is_bad_memory_access(status: ExitStatus) -> bool {
    const ACCESS_VIOLATION: u32 = 0xC000_0005;
    status.code() == Some(ACCESS_VIOLATION.cast_signed())
}

/// Only the standard library's handle writes Unicode to a console.
pub(crate) fn raw_stdout() -> io::Result<impl Write + 'static> {
    Ok(io::stdout())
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
