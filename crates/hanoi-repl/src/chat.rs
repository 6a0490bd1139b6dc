//! The menu game for a frontend that has no terminal and no files.

use std::error::Error;

use hanoi_engine::Game;

use crate::dialogue::{Dialogue, Prompt};
use crate::{Files, Options};

/// The menu game's dialogue, one message at a time. Each reply ends with the next prompt.
#[derive(Clone, Debug)]
pub struct Chat {
    game: Game,
    prompt: Prompt,
    is_over: bool,
}

impl Chat {
    /// Stands at the menu of a new or a loaded game.
    pub fn new(game: Game) -> Self {
        Self { game, prompt: Prompt::Choice, is_over: false }
    }

    /// The greeting, with the puzzle and the menu.
    pub fn opening(&mut self) -> String {
        self.reply(|dialogue| dialogue.opening())
    }

    /// The reply to one line. It cannot make the game touch a file.
    pub fn answer(&mut self, line: &str) -> String {
        self.reply(|dialogue| dialogue.answer(line.trim_end_matches(['\r', '\n'])))
    }

    /// The game, to save between messages.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether the last line was the player's leaving.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    fn reply(&mut self, speak: impl FnOnce(&mut Dialogue<'_>) -> String) -> String {
        let options = Options::default();
        let mut files = NoFiles;
        let mut dialogue = Dialogue::new(self.game.clone(), &options, &mut files).at(self.prompt);
        let reply = speak(&mut dialogue);
        self.prompt = dialogue.prompt();
        self.is_over = dialogue.is_over();
        self.game = dialogue.into_game();
        if self.is_over { reply } else { reply + self.prompt.text() }
    }
}

struct NoFiles;

const NO_FILES: &str = "There are no files here.";

impl Files for NoFiles {
    fn autosave(&mut self, _: &Game) -> Result<(), Box<dyn Error>> {
        Ok(())
    }

    fn save(&mut self, _: &str, _: &Game) -> Result<(), Box<dyn Error>> {
        Err(NO_FILES.into())
    }

    fn load(&mut self, _: &str) -> Result<Game, Box<dyn Error>> {
        Err(NO_FILES.into())
    }
}
