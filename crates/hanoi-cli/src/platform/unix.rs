//! What is particular to Unix.

use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus};

use process_wrap::std::{CommandWrap, ProcessSession};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGSEGV, SIGTERM};

pub(crate) const END_OF_INPUT: &str = "Ctrl-D";

/// How a shell's script names the variable that holds the student's file.
pub(crate) const FILE_VARIABLE: &str = "\"$HANOI_FILE\"";

/// The signals that ask a process to end, but for any that it was told to ignore, as by `nohup`.
pub(crate) fn stop_signals() -> impl Iterator<Item = i32> {
    [SIGHUP, SIGINT, SIGQUIT, SIGTERM]
        .into_iter()
        .filter(|&signal| !hanoi_terminal::is_ignored(signal))
}

pub(crate) fn shell(script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", script]);
    command
}

pub(crate) fn make_runnable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o700))
}

/// Makes this process the parent of whatever a program leaves behind. Only Linux can.
pub(crate) fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// Ends and reaps some children of this process, and returns how many it could.
pub(crate) fn end_children(ids: &[u32]) -> usize {
    use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

    let children = ids.iter().filter_map(|&id| Pid::from_raw(id.cast_signed()));
    let ended: Vec<Pid> =
        children.filter(|&child| kill_process(child, Signal::KILL).is_ok()).collect();
    for &child in &ended {
        let _ = waitpid(Some(child), WaitOptions::empty());
    }
    ended.len()
}

/// How many files this process may have open, if there is a limit.
pub(crate) fn most_open_files() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::Nofile).current
}

/// Lets its owner list a folder and remove what is in it.
pub(crate) fn unlock_folder(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o700))
}

/// Makes a program and its children one thing to stop, with no terminal to wait on.
pub(crate) fn gather_children(command: &mut CommandWrap) {
    command.wrap(ProcessSession);
}

/// The name of the signal that ended a program, if one did.
pub(crate) fn fatal_signal(status: ExitStatus) -> Option<String> {
    let signal = status.signal()?;
    Some(signal_hook::low_level::signal_name(signal).map_or(signal.to_string(), String::from))
}

/// Whether a program ended by touching memory that is not its own.
pub(crate) fn is_bad_memory_access(status: ExitStatus) -> bool {
    status.signal() == Some(SIGSEGV)
}

/// Standard output with no buffer.
pub(crate) fn raw_stdout() -> io::Result<impl Write + 'static> {
    Ok(File::from(io::stdout().as_fd().try_clone_to_owned()?))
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
