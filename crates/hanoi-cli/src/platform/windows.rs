//! What is particular to Windows.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(crate) const END_OF_INPUT: &str = "Ctrl-Z and Enter";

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
