//! One saved game on disk.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use hanoi_engine::{Game, LoadError};
use tempfile::NamedTempFile;

use crate::decode::Decoded;
use crate::platform;

const LARGEST_FILE: u64 = 64 << 20;
const DRAFT_PREFIX: &str = ".tmp";

pub(super) fn load(path: &Path) -> anyhow::Result<Game> {
    Ok(Game::load(&read(path)?)?)
}

pub(super) fn read(path: &Path) -> anyhow::Result<String> {
    // Checked first, since opening a named pipe would wait for ever.
    let found = fs::metadata(path).map_err(|error| match error.kind() {
        // The system's own words differ by platform.
        io::ErrorKind::NotFound => io::Error::other("there is no such file"),
        _ => error,
    })?;
    ensure!(found.is_file(), "it is not an ordinary file");
    ensure!(found.len() <= LARGEST_FILE, "it is larger than a saved game can be, 64 MiB");
    Ok(io::read_to_string(Decoded::new(File::open(path)?))?)
}

/// Writes a file that the player named, unless something other than the same game is there.
pub(super) fn save(path: &Path, game: &Game) -> anyhow::Result<()> {
    if fs::symlink_metadata(path).is_err() {
        let draft = draft(path, &game.save(), None)?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(path).map_err(|failure| failure.error)?;
        platform::sync_folder(folder_of(path));
        return Ok(());
    }
    let earlier = match load(path) {
        Err(why) if why.downcast_ref() == Some(&LoadError::NotASavedGame) => {
            bail!("it exists and is not a saved game; choose another name")
        }
        other => other.context("it exists and cannot be replaced")?,
    };
    ensure!(earlier.id() == game.id(), "it holds a different game; choose another name");
    // A link stays a link, and a private file stays private.
    let path = fs::canonicalize(path)?;
    let permissions = fs::metadata(&path)?.permissions();
    // Renaming would replace a file that may not be written.
    ensure!(
        !permissions.readonly() && File::options().write(true).open(&path).is_ok(),
        "it is read-only"
    );
    let draft = draft(&path, &game.save(), Some(permissions.clone()))?;
    // The umask may have taken some away.
    draft.as_file().set_permissions(permissions)?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map_err(|failure| failure.error)?;
    platform::sync_folder(folder_of(&path));
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref())
}

/// Removes the drafts that a killed game left in our own folder. A live one lasts a moment.
pub(super) fn clear_old_drafts(folder: &Path) {
    let is_old_draft = |entry: &fs::DirEntry| {
        let age = entry.metadata().and_then(|file| file.modified()).map(|time| time.elapsed());
        entry.file_name().as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes())
            && matches!(age, Ok(Ok(age)) if age > Duration::from_secs(60))
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_old_draft) {
        let _ = fs::remove_file(entry.path());
    }
}

/// A finished file beside `path`, ready to take its name in one step.
pub(super) fn draft(
    path: &Path,
    text: &str,
    at_most: Option<Permissions>,
) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(DRAFT_PREFIX);
    if let Some(permissions) = at_most.or_else(platform::new_file_permissions) {
        builder.permissions(permissions);
    }
    let made = builder.tempfile_in(folder_of(path));
    // The player has no use for the draft's name, which the crate adds to its errors.
    let mut draft = made.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
        kind => kind.into(),
    })?;
    draft.as_file_mut().write_all(text.as_bytes())?;
    Ok(draft)
}

#[cfg(unix)]
#[test]
fn the_draft_of_a_private_file_is_private() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let made = draft(&folder.path().join("game"), "{}", Some(Permissions::from_mode(0o600)));
    let mode =
        made.and_then(|draft| draft.as_file().metadata()).map(|file| file.permissions().mode());
    assert_eq!(mode.ok().map(|mode| mode & 0o777), Some(0o600));
}

#[test]
fn only_old_drafts_are_cleared_away() -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    let long_ago = std::time::SystemTime::now() - Duration::from_secs(600);
    for name in [".tmpOLD", "game.json"] {
        File::create(folder.path().join(name))?.set_modified(long_ago)?;
    }
    let live = draft(&folder.path().join("game.json"), "{}", None)?;
    clear_old_drafts(folder.path());
    assert!(live.path().exists() && folder.path().join("game.json").exists());
    assert!(!folder.path().join(".tmpOLD").exists());
    Ok(())
}
