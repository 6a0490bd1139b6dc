//! What is particular to Unix.

use std::fs::{DirBuilder, File, Permissions};
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;

use process_wrap::std::{CommandWrap, ProcessSession};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

pub(crate) const END_OF_INPUT: &str = "Ctrl-D";

/// The signals that ask a process to end.
pub(crate) const STOP_SIGNALS: &[i32] = &[SIGHUP, SIGINT, SIGQUIT, SIGTERM];

/// Makes a program and its children one thing to stop, with no terminal to wait on.
pub(crate) fn gather_children(command: &mut CommandWrap) {
    command.wrap(ProcessSession);
}

/// The name of the signal that ended a program, if one did.
pub(crate) fn fatal_signal(status: ExitStatus) -> Option<String> {
    let signal = status.signal()?;
    Some(signal_hook::low_level::signal_name(signal).map_or(signal.to_string(), String::from))
}

/// Standard output with no buffer.
pub(crate) fn raw_stdout() -> io::Result<impl Write + 'static> {
    Ok(File::from(io::stdout().as_fd().try_clone_to_owned()?))
}

pub(crate) fn state_folder() -> Option<PathBuf> {
    if cfg!(target_os = "macos") {
        return Some(std::env::home_dir()?.join("Library/Application Support"));
    }
    let named = std::env::var_os("XDG_STATE_HOME").map(PathBuf::from);
    named
        .filter(|path| path.is_absolute())
        .or_else(|| Some(std::env::home_dir()?.join(".local/state")))
}

pub(crate) fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// Before the umask.
pub(crate) fn new_file_permissions() -> Option<Permissions> {
    Some(Permissions::from_mode(0o666))
}

/// Waits until a file's new name is on the disk. Some file systems cannot say.
pub(crate) fn sync_folder(path: &Path) {
    let _ = File::open(path).and_then(|folder| folder.sync_all());
}
