//! One saved game on disk.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use hanoi_engine::{Game, LoadError};
use tempfile::NamedTempFile;

use crate::decode::Decoded;

const LARGEST_FILE: u64 = 64 << 20;

/// The game in a file, and the text that it was read from.
pub(super) fn load(path: &Path) -> anyhow::Result<(Game, String)> {
    // Checked first, since opening a named pipe would wait for ever.
    let found = fs::metadata(path)?;
    ensure!(found.is_file(), "it is not an ordinary file");
    ensure!(found.len() <= LARGEST_FILE, "it is larger than a saved game can be, 64 MiB");
    let text = io::read_to_string(Decoded::new(File::open(path)?))?;
    Ok((Game::load(&text)?, text))
}

/// Writes a file that the player named, unless something other than a saved game is there.
pub(super) fn save(path: &Path, game: &Game) -> anyhow::Result<()> {
    if fs::symlink_metadata(path).is_err() {
        let draft = draft(path, &game.save())?;
        draft.as_file().sync_all()?;
        return Ok(draft.persist_noclobber(path).map(drop).map_err(|failure| failure.error)?);
    }
    match load(path) {
        Err(why) if why.downcast_ref() == Some(&LoadError::NotASavedGame) => {
            bail!("it exists and is not a saved game; choose another name")
        }
        other => other.context("it exists and cannot be replaced")?,
    };
    // A link stays a link, and a private file stays private.
    let path = fs::canonicalize(path)?;
    let draft = draft(&path, &game.save())?;
    draft.as_file().set_permissions(fs::metadata(&path)?.permissions())?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(path).map(drop).map_err(|failure| failure.error)?)
}

/// A finished file beside `path`, ready to take its name in one step.
pub(super) fn draft(path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut builder = tempfile::Builder::new();
    let made = builder
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder.unwrap_or(".".as_ref()));
    // The player has no use for the draft's name, which the crate adds to its errors.
    let mut draft = made.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
        kind => kind.into(),
    })?;
    draft.as_file_mut().write_all(text.as_bytes())?;
    Ok(draft)
}
