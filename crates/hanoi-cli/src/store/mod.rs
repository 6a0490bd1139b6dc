//! The folder in which every game is kept as it is played.
//!
//! A game lives in `games/NAME.json`, under the name that the engine's [`Keeper`] gives it.

pub(crate) mod file;

use std::error::Error;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use etcetera::BaseStrategy;
use hanoi_engine::text::quoted;
use hanoi_engine::{Filing, Game, GameId, Keeper, Kept};

use crate::output::{shown, warn};
use crate::platform;

/// Each is a sentence for the player.
#[derive(Debug, thiserror::Error)]
enum StoreError {
    #[error("This game is not being saved: {0}.")]
    Keeping(String),
    #[error("Cannot save to {}: {why:#}.", quoted(.name))]
    Saving { name: String, why: anyhow::Error },
    #[error("Cannot load {}: {}.", quoted(.name), format!("{why:#}").trim_end_matches('.'))]
    Loading { name: String, why: anyhow::Error },
}

pub(crate) struct Store {
    /// `None` if the user has no home.
    root: Option<PathBuf>,
    is_saving: bool,
    /// Why the last attempt to keep a game failed.
    failure: Option<String>,
    keeper: Keeper,
    /// The game that was written last and its file, until that is surely on the disk.
    unsynced: Option<(GameId, PathBuf)>,
}

impl Store {
    pub(crate) fn new(is_saving: bool) -> Self {
        let root = state_folder().map(|folder| folder.join("hanoi"));
        Self { root, is_saving, failure: None, keeper: Keeper::default(), unsynced: None }
    }

    /// Makes the folder, if it can.
    pub(crate) fn history_folder(&self) -> Option<PathBuf> {
        let folder = self.root.as_ref()?.join("history");
        platform::create_private_folder(&folder).ok().map(|()| folder)
    }

    /// Each file and its game, the latest first.
    pub(crate) fn files(&self) -> impl Iterator<Item = (PathBuf, anyhow::Result<Game>)> + use<> {
        let mut paths = self.paths();
        paths.sort_by_cached_key(|path| fs::metadata(path).and_then(|file| file.modified()).ok());
        paths.into_iter().rev().map(|path| {
            let game = file::load(&path);
            (path, game)
        })
    }

    /// The same, with a warning for each file that does not load.
    pub(crate) fn games(&self) -> impl Iterator<Item = (PathBuf, Game)> + use<> {
        self.files().filter_map(|(path, game)| {
            let skip = |why: &_| warn(format_args!("skipping {}: {why:#}", shown(&path)));
            let game = game.inspect_err(skip).ok()?;
            Some((path, game))
        })
    }

    /// Loads a file, with any help that the same game has had since it was saved.
    pub(crate) fn open(&mut self, path: &Path) -> anyhow::Result<Game> {
        let mut game = file::load(path)?;
        for text in self.kept(game.ids()).values() {
            if let Ok(copy) = Game::load(text) {
                game.inherit_help(&copy);
            }
        }
        self.keeper.note(&game);
        Ok(game)
    }

    pub(crate) fn keep(&mut self, game: &Game) -> Result<(), Box<dyn Error>> {
        if self.unsynced.as_ref().is_some_and(|(id, _)| *id != game.id()) {
            self.failure = self.sync().err().map(|why| why.to_string());
        }
        if self.is_saving && game.has_begun() {
            self.failure = self.write(game).err().map(|why| format!("{why:#}"));
        }
        self.failure.as_ref().map_or(Ok(()), |why| Err(StoreError::Keeping(why.clone()).into()))
    }

    /// Waits until the games of this process are on the disk, and warns if one is not.
    pub(crate) fn close(mut self) {
        if let Err(why) = self.sync() {
            self.failure = Some(why.to_string());
        }
        if let Some(why) = &self.failure {
            warn(format_args!("the end of this game was not saved: {why}"));
        }
    }

    fn sync(&mut self) -> io::Result<()> {
        let Some((_, path)) = self.unsynced.take() else { return Ok(()) };
        File::options().write(true).open(&path)?.sync_all()?;
        platform::sync_folder(path.parent().unwrap_or(&path));
        Ok(())
    }

    fn write(&mut self, game: &Game) -> anyhow::Result<()> {
        let folder = self.games_folder().context("there is no home folder")?;
        let filed = self.file_in(&folder, game);
        let path = filed.with_context(|| format!("cannot write in {}", shown(&folder)))?;
        let Some(path) = path else { return Ok(()) };
        self.unsynced = Some((game.id(), path));
        if has_a_win(game) {
            self.sync()?;
        }
        Ok(())
    }

    /// Returns the file, unless the game needs none.
    fn file_in(&mut self, folder: &Path, game: &Game) -> io::Result<Option<PathBuf>> {
        if self.unsynced.is_none() {
            file::clear_old_drafts(folder);
        }
        platform::create_private_folder(folder)?;
        let _turn = wait_for_turn(folder);
        let kept = self.kept([game.id()]);
        if self.keeper.is_overtaken(game, &kept) {
            return Ok(None);
        }
        let Filing { game, name, outdated } = self.keeper.filing(game, &kept);
        let place = |name: &str| folder.join(format!("{name}.json"));
        let path = place(&name);
        let draft = file::draft(&path, &game.save(), None)?;
        if has_a_win(&game) || !outdated.is_empty() {
            draft.as_file().sync_all()?;
        }
        if kept.contains_key(&name) {
            draft.persist(&path)?
        } else {
            draft.persist_noclobber(&path)?
        };
        self.keeper.note(&game);
        outdated.iter().try_for_each(|name| fs::remove_file(place(name)))?;
        Ok(Some(path))
    }

    /// The copies of some games. A file that cannot be read still takes up its name.
    fn kept(&self, ids: impl IntoIterator<Item = GameId>) -> Kept {
        let ids: Vec<_> = ids.into_iter().map(|id| id.to_string()).collect();
        let copy = |path: PathBuf| {
            let name = path.file_stem()?.to_str()?;
            ids.iter().find(|id| name.starts_with(*id))?;
            Some((name.into(), file::read(&path).unwrap_or_default()))
        };
        self.paths().into_iter().filter_map(copy).collect()
    }

    fn games_folder(&self) -> Option<PathBuf> {
        Some(self.root.as_ref()?.join("games"))
    }

    fn paths(&self) -> Vec<PathBuf> {
        let entries = self.games_folder().into_iter().flat_map(fs::read_dir).flatten().flatten();
        let is_game = |path: &PathBuf| path.extension().is_some_and(|kind| kind == "json");
        entries.map(|entry| entry.path()).filter(is_game).collect()
    }
}

/// Only XDG has a folder for state. On Windows, the one for caches is `%LOCALAPPDATA%` itself.
fn state_folder() -> Option<PathBuf> {
    let base = etcetera::base_strategy::choose_native_strategy().ok()?;
    base.state_dir().or(Some(if cfg!(windows) { base.cache_dir() } else { base.data_dir() }))
}

/// Such a game waits for the disk at each save, since a power cut could leave a new file empty.
fn has_a_win(game: &Game) -> bool {
    game.is_solved() || game.best().is_some()
}

/// Locks the folder between looking at a file and replacing it. A game that holds the lock
/// for long has been stopped, and is not waited for.
fn wait_for_turn(folder: &Path) -> Option<File> {
    // Windows opens no folder, so there a file beside it is locked.
    let lock = File::open(folder).or_else(|_| File::create(folder.with_extension("lock"))).ok()?;
    for _ in 0..50 {
        match lock.try_lock() {
            Err(fs::TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
            _ => break,
        }
    }
    Some(lock)
}

impl hanoi_repl::Files for Store {
    fn autosave(&mut self, game: &Game) -> Result<(), Box<dyn Error>> {
        self.keep(game)
    }

    fn save(&mut self, name: &str, game: &Game) -> Result<(), Box<dyn Error>> {
        let saved = file::save(&expanded(name), game);
        Ok(saved.map_err(|why| StoreError::Saving { name: name.into(), why })?)
    }

    fn load(&mut self, name: &str) -> Result<Game, Box<dyn Error>> {
        let game = self.open(&expanded(name));
        Ok(game.map_err(|why| StoreError::Loading { name: name.into(), why })?)
    }
}

/// No shell stands between the prompt and us to expand `~`.
fn expanded(name: &str) -> PathBuf {
    let rest = name.strip_prefix('~').and_then(|rest| rest.strip_prefix(std::path::is_separator));
    let in_home = rest.and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or(name.into())
}
