//! One game on the page.

use hanoi_app::App;
use hanoi_engine::{Game, Route, text};
use serde_json::json as object;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Outcome, json, map, parsed, screen};

/// An [`App`].
#[wasm_bindgen]
pub struct Session(App);

#[wasm_bindgen]
impl Session {
    /// A new game.
    pub fn begin(puzzle: &str, seed: u64) -> Outcome<Self> {
        Ok(Self(App::new(Game::seeded(parsed(puzzle)?, seed).map_err(text::sentence)?, seed)))
    }

    /// A saved game, with the help that any of its other saved `copies` has had.
    pub fn load(saved: &str, copies: Vec<String>, seed: u64) -> Outcome<Self> {
        let mut game = Game::load(saved).map_err(text::sentence)?;
        game.reseed(seed);
        copies.iter().flat_map(|copy| Game::load(copy)).for_each(|copy| game.inherit_help(&copy));
        Ok(Self(App::new(game, seed)))
    }

    /// Someone's moves, as [`check`](crate::check) found them.
    pub fn replay(replay: &str) -> Outcome<Self> {
        let (puzzle, routes, remark): (_, Vec<Route>, String) = parsed(replay)?;
        let mut app = App::new(Game::seeded(puzzle, 0).map_err(text::sentence)?, 0);
        app.replay(routes, remark);
        Ok(Self(app))
    }

    /// Takes a command.
    pub fn apply(&mut self, command: &str) -> Outcome<()> {
        self.0.apply(parsed(command)?);
        Ok(())
    }

    /// Shows why something was not done.
    pub fn refuse(&mut self, why: &str) {
        self.0.refuse(why);
    }

    /// Takes the personal bests that [`read_saves`](crate::read_saves) found.
    pub fn recall(&mut self, bests: &str) -> Outcome<()> {
        self.0.recall(parsed(bests)?);
        Ok(())
    }

    /// The searches to start.
    pub fn requests(&mut self) -> String {
        let requests = self.0.take_requests().into_iter().map(|request| {
            object!({"topic": request.ticket().topic, "ticket": json(&request.ticket()), "request": json(&request)})
        });
        json(&Vec::from_iter(requests))
    }

    /// Whether a search is still wanted.
    pub fn awaits(&self, ticket: &str) -> Outcome<bool> {
        Ok(self.0.awaits(parsed(ticket)?))
    }

    /// Takes the answer of a search.
    pub fn receive(&mut self, answer: &str) -> Outcome<()> {
        self.0.receive(parsed(answer)?);
        Ok(())
    }

    /// What to show.
    pub fn screen(&self) -> String {
        screen::describe(&self.0)
    }

    /// The milliseconds until the screen changes by itself, if it does.
    #[wasm_bindgen(js_name = nextChangeIn)]
    pub fn next_change_in(&self) -> Option<f64> {
        self.0.next_change_in().map(|time| time.as_secs_f64() * 1000.0)
    }

    /// The ladder and the personal bests.
    pub fn progress(&self) -> String {
        screen::progress(self.0.bests())
    }

    /// All positions, the player's path and the shortest, if the puzzle is small enough.
    pub fn map(&self) -> Option<String> {
        map::describe(&self.0)
    }

    /// The board as it is shown.
    pub fn svg(&self) -> String {
        hanoi_notation::svg(self.0.view().position)
    }

    /// The saved game.
    pub fn save(&self) -> String {
        self.0.game().save()
    }

    /// Whether the game is worth keeping, and has changed since the last call.
    #[wasm_bindgen(js_name = takeUnsaved)]
    pub fn take_unsaved(&mut self) -> bool {
        self.0.take_unsaved().is_some()
    }

    /// Whether the game has been played, and not only watched.
    #[wasm_bindgen(js_name = isWorthKeeping)]
    pub fn is_worth_keeping(&self) -> bool {
        self.0.game_to_keep().is_some()
    }
}
