//! `hanoi`: the menu game, and the options that every frontend shares.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Context;
use chrono::{Datelike, NaiveDate};
use clap::{Args, ColorChoice};
use hanoi_engine::{Game, Keeper, Puzzle, Scrambler, Solver};
use hanoi_repl::Ending;

use super::scramble::random_seed;
use crate::Status;
use crate::decode::Decoded;
use crate::output::shown;
use crate::puzzle_options::{NamedPuzzle, PuzzleOptions};
use crate::search_options::{unseeded_solver, watched};
use crate::store::Store;

/// What the search for a game's scramble may take.
const SCRAMBLE_MEMORY: usize = 1 << 30;

pub(super) fn scrambling_solver() -> Solver {
    unseeded_solver(SCRAMBLE_MEMORY)
}

#[derive(Args, Debug)]
pub(super) struct GameOptions {
    /// Start from a random position this many moves from the goal
    #[arg(long, value_name = "D", conflicts_with = "start")]
    scramble: Option<u128>,

    /// Play the day's scramble, which is the same for everyone; --daily=2026-12-25 for another day's
    #[arg(long, value_name = "DATE", require_equals = true, conflicts_with_all = PuzzleOptions::IDS)]
    #[arg(conflicts_with_all = ["bare_disks", "scramble", "resume"])]
    daily: Option<Option<NaiveDate>>,

    /// Go on with the latest unfinished game, or with the one in FILE
    #[arg(long, value_name = "FILE", conflicts_with_all = PuzzleOptions::IDS)]
    #[arg(conflicts_with_all = ["bare_disks", "scramble"])]
    resume: Option<Option<PathBuf>>,

    /// Do not save the game after each move
    #[arg(long)]
    no_save: bool,

    /// When to colour the disks; auto is on a terminal, unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,

    #[command(flatten)]
    pub(super) puzzle: NamedPuzzle,
}

impl GameOptions {
    pub(super) fn store(&self) -> Store {
        Store::new(!self.no_save && io::stdin().is_terminal())
    }

    pub(super) fn game(&self, store: &mut Store) -> anyhow::Result<Game> {
        if let Some(named) = &self.resume {
            let latest = || Keeper::game_to_resume(store.games(), None).map(|(path, _)| path);
            let path = named.clone().or_else(latest).context("there is no unfinished game")?;
            return store.open(&path).with_context(|| format!("cannot resume {}", shown(&path)));
        }
        if let Some(date) = self.daily {
            let date = date.unwrap_or_else(|| chrono::Local::now().date_naive());
            return Ok(Game::seeded(
                Puzzle::daily(date.year(), date.month() as u8, date.day() as u8),
                random_seed()?,
            )?);
        }
        // Checked before scrambling, which can take a while.
        let game = Game::seeded(self.puzzle.puzzle()?, random_seed()?)?;
        let Some(moves) = self.scramble else { return Ok(game) };
        let seed = random_seed()?;
        let drawn = watched(scrambling_solver(), |solver| {
            Scrambler::exactly(game.puzzle(), moves, seed, solver)?.draw()
        });
        Ok(Game::seeded(drawn?, random_seed()?)?)
    }

    /// Whether the player has said nothing about what to play.
    pub(super) fn names_no_game(&self) -> bool {
        let is_named = self.puzzle.options().is_ok_and(|options| !options.is_empty());
        !is_named && self.scramble.is_none() && self.daily.is_none() && self.resume.is_none()
    }

    pub(super) fn colour(&self) -> bool {
        // A Windows console shows colour only once it is asked to, and an old one never.
        let has_colour = anstyle_query::windows::enable_ansi_colors() != Some(false);
        match self.color {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            ColorChoice::Auto => {
                anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
                    && io::stdout().is_terminal()
                    && has_colour
            }
        }
    }
}

#[derive(Args, Debug)]
pub(super) struct Play {
    /// Take only numbers at the menu, with no moves or words
    #[arg(long)]
    no_shortcuts: bool,

    #[command(flatten)]
    game: GameOptions,
}

impl Play {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let mut store = self.game.store();
        let game = self.game.game(&mut store)?;
        let options = hanoi_repl::Options {
            shortcuts: !self.no_shortcuts,
            colour: self.game.colour(),
            history: if io::stdin().is_terminal() { store.history_folder() } else { None },
        };
        let ending = hanoi_repl::play(game, &options, &mut store, Decoded::new(io::stdin()));
        leave(store, ending)
    }
}

pub(super) fn leave(store: Store, ending: io::Result<Ending>) -> anyhow::Result<Status> {
    store.close();
    Ok(match ending.context("the game cannot go on")? {
        Ending::Quit => Status::Yes,
        Ending::Interrupted => Status::Interrupted,
    })
}
