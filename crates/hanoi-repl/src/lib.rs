//! The menu game: one dialogue, and two drivers that carry it.
//!
//! The dialogue takes a line and returns text. On a terminal, rustyline reads the lines;
//! anywhere else a plain reader echoes them, so that the output is the screen as it would
//! have appeared.

mod chat;
mod dialogue;
mod editor;
mod history;
mod plain;
#[cfg_attr(unix, path = "terminal/unix.rs")]
#[cfg_attr(windows, path = "terminal/windows.rs")]
mod terminal;

use std::error::Error;
use std::io::{self, BufRead, IsTerminal};
use std::path::PathBuf;

pub use chat::Chat;
use dialogue::Dialogue;
use hanoi_engine::Game;
pub use hanoi_terminal::Ending;
use hanoi_terminal::Stopwatch;

/// How the game is played.
#[derive(Clone, Debug)]
pub struct Options {
    /// Whether the menu also takes moves and words.
    pub shortcuts: bool,
    /// Whether disks are coloured.
    pub colour: bool,
    /// The folder in which each prompt's answers are kept from one run to the next.
    pub history: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self { shortcuts: true, colour: false, history: None }
    }
}

/// Where games are kept. Each error is a sentence for the player.
pub trait Files {
    /// Called after every line. The first of a row of errors is shown, and play goes on.
    fn autosave(&mut self, game: &Game) -> Result<(), Box<dyn Error>>;
    /// Writes the game to the file that the player named.
    fn save(&mut self, name: &str, game: &Game) -> Result<(), Box<dyn Error>>;
    /// Reads a game from the file that the player named.
    fn load(&mut self, name: &str) -> Result<Game, Box<dyn Error>>;
}

/// Plays on standard output until the player leaves. Lines come from the line editor if
/// standard input and output are both terminals, and otherwise from `input`, which is UTF-8.
///
/// A signal that ends the process does so after the terminal is restored; SIGINT exits with 130.
pub fn play(
    game: Game,
    options: &Options,
    files: &mut dyn Files,
    input: impl BufRead,
) -> io::Result<Ending> {
    let dialogue = Dialogue::new(game, options, files);
    let on_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    if on_terminal && editor::can_edit() {
        return converse(dialogue, editor::Editor::new(options.history.clone())?);
    }
    hanoi_terminal::exit_on_interrupt()?;
    let echo = if on_terminal {
        plain::Echo::ByTerminal
    } else if io::stdout().is_terminal() {
        plain::Echo::Escaped
    } else {
        plain::Echo::Exact
    };
    converse(dialogue, plain::Plain { input, echo })
}

/// What came of asking for a line.
enum Input {
    Line(String),
    /// A line that is not text.
    Garbled,
    TooLong,
    End,
    Interrupt,
}

/// The longest line that is read as an answer.
const LONGEST_LINE: usize = 1 << 20;

trait Driver {
    /// Shows the dialogue's prompt and reads an answer, leaving the cursor on a new line.
    fn ask(&mut self, dialogue: &Dialogue<'_>) -> io::Result<Input>;
}

fn columns() -> Option<usize> {
    hanoi_terminal::size().map(|(columns, _)| columns.into())
}

fn converse(mut dialogue: Dialogue<'_>, mut driver: impl Driver) -> io::Result<Ending> {
    use io::Write;

    dialogue.fit(columns());
    let mut text = dialogue.opening();
    let stopwatch = Stopwatch::start()?;
    let mut was_saved = true;
    loop {
        io::stdout().write_all(text.as_bytes())?;
        if dialogue.is_over() {
            return Ok(Ending::Quit);
        }
        stopwatch.lap();
        let input = driver.ask(&dialogue)?;
        dialogue.add_time(stopwatch.lap());
        dialogue.fit(columns());
        text = match input {
            Input::Line(line) => dialogue.answer(&line),
            Input::Garbled => dialogue.refuse(),
            Input::TooLong => dialogue.refuse_length(),
            Input::End => dialogue.quit(),
            Input::Interrupt => return Ok(Ending::Interrupted),
        };
        // Before the reply is shown, so that a move on the screen is a move on the disk.
        let saved = dialogue.autosave();
        if was_saved && let Err(warning) = &saved {
            let _ = writeln!(io::stderr(), "{warning}");
        }
        was_saved = saved.is_ok();
    }
}
