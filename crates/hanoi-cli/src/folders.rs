//! The files that `verify` is given, as files and folders.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use hanoi_class::{is_clutter, naturally};
use walkdir::{DirEntry, WalkDir};

use crate::output::shown;

pub(crate) struct Listed {
    pub(crate) path: PathBuf,
    /// Why it cannot be opened, if that showed while its folder was listed.
    pub(crate) trouble: Option<anyhow::Error>,
}

/// A file, or the files in and under a folder that are not clutter, in natural order. Links are
/// followed, and whatever cannot be listed comes with its trouble.
pub(crate) fn files_in(path: &Path) -> anyhow::Result<Vec<Listed>> {
    if !path.is_dir() {
        return Ok(vec![Listed { path: path.into(), trouble: None }]);
    }
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|name| is_clutter(&name.to_string_lossy()));
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.path());
    let mut files = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).into_iter().filter_entry(is_visible) {
        let (path, trouble) = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) if entry.file_type().is_file() => (entry.into_path(), None),
            // A named pipe would wait for ever.
            Ok(entry) => (entry.into_path(), Some(anyhow!("it is not an ordinary file"))),
            Err(why) if why.depth() > 0 && why.path().is_some_and(is_hidden) => continue,
            Err(why) => (why.path().unwrap_or(path).into(), Some(cause(why))),
        };
        files.push(Listed { path, trouble });
    }
    files.sort_by(|one, other| {
        naturally(&one.path.to_string_lossy(), &other.path.to_string_lossy())
    });
    ensure!(!files.is_empty(), "the folder {} has no files", shown(path));
    Ok(files)
}

fn cause(error: walkdir::Error) -> anyhow::Error {
    let is_broken_link = error.path().is_some_and(|path| path.is_symlink() && !path.exists());
    if is_broken_link {
        return anyhow!("it is a link that leads nowhere");
    }
    match error.into_io_error() {
        Some(why) => why.into(),
        None => anyhow!("it is a link to a folder that holds it"),
    }
}
