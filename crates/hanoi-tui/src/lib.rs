//! The full-screen game.
//!
//! The game itself is `hanoi-app`. `controls` turns keys and clicks into its commands, and `view`
//! draws it. `driver` joins them to the terminal, and hands every search to another thread.

mod controls;
mod driver;
#[cfg_attr(unix, path = "events/unix.rs")]
#[cfg_attr(windows, path = "events/windows.rs")]
mod events;
mod screen;
#[cfg(test)]
mod tests;
mod view;
mod workers;

use std::error::Error;
use std::io;

use hanoi_engine::{Game, Route, Solver};
pub use hanoi_terminal::Ending;

/// How the game is played.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Whether to use colour.
    pub colour: bool,
    /// The seed of the scrambles that the player asks for.
    pub seed: u64,
    /// What the screen shows first.
    pub opening: Opening,
    /// Sets the memory in which those scrambles are searched for.
    pub solver: Solver,
    /// The command that resumes a game. If it is given, an unfinished game is mentioned.
    pub resume_command: Option<String>,
}

/// What the screen shows first.
#[derive(Clone, Debug, Default)]
pub enum Opening {
    /// The game, ready for a move.
    #[default]
    Play,
    /// The solution, playing from the game's position.
    Watch,
    /// Routes laid end to end from the puzzle's start, and a remark to show at their end.
    Replay(Vec<Route>, String),
}

/// Plays on the terminal until the player leaves, and restores it on every way out.
///
/// `autosave` is called after each change; its error is a sentence that is shown until a call succeeds.
/// Personal bests come from the `earlier` games, which are read on another thread.
pub fn play(
    game: Game,
    options: Options,
    autosave: impl FnMut(&Game) -> Result<(), Box<dyn Error>>,
    earlier: impl Iterator<Item = Game> + Send + 'static,
) -> io::Result<Ending> {
    let controls = controls::Controls::new(game, options.opening, options.seed);
    let workers = workers::Workers::new(options.solver, earlier)?;
    let driver = driver::Driver { controls, workers, resume_command: options.resume_command };
    driver.run(view::Theme { colour: options.colour }, autosave)
}
