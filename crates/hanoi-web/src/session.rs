//! One game on the page.

use std::collections::HashMap;

use hanoi_app::App;
use hanoi_engine::{Game, GameId, Route, text};
use serde_json::json as object;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::shelf::{Shelf, is_played};
use crate::{Outcome, json, map, parsed, screen};

/// An [`App`].
#[wasm_bindgen]
pub struct Session {
    app: App,
    /// Each game as this tab loaded it or last kept it.
    kept: HashMap<GameId, Game>,
}

impl Session {
    fn of(app: App) -> Self {
        let kept = app.game().apart().map(|game| (game.id(), game)).collect();
        Self { app, kept }
    }
}

#[wasm_bindgen]
impl Session {
    /// A new game.
    pub fn begin(puzzle: &str, seed: u64) -> Outcome<Self> {
        Ok(Self::of(App::new(Game::seeded(parsed(puzzle)?, seed).map_err(text::sentence)?, seed)))
    }

    /// A saved game, with the help that any of its stored `copies` has had.
    pub fn load(saved: &str, copies: &str, seed: u64) -> Outcome<Self> {
        let mut game = Game::load(saved).map_err(text::sentence)?;
        game.reseed(seed);
        for (_, copy) in Shelf::open(copies)?.games() {
            game.inherit_help(&copy);
        }
        Ok(Self::of(App::new(game, seed)))
    }

    /// Someone's moves, as [`check`](crate::check) found them.
    pub fn replay(replay: &str) -> Outcome<Self> {
        let (puzzle, routes, remark): (_, Vec<Route>, String) = parsed(replay)?;
        let mut app = App::new(Game::seeded(puzzle, 0).map_err(text::sentence)?, 0);
        app.replay(routes, remark);
        Ok(Self::of(app))
    }

    /// Takes a command.
    pub fn apply(&mut self, command: &str) -> Outcome<()> {
        self.app.apply(parsed(command)?);
        Ok(())
    }

    /// Shows a sentence.
    pub fn say(&mut self, sentence: &str) {
        self.app.say(sentence);
    }

    /// Shows why something was not done.
    pub fn refuse(&mut self, why: &str) {
        self.app.refuse(why);
    }

    /// Takes the personal bests that [`survey`](crate::survey) found.
    pub fn recall(&mut self, bests: &str) -> Outcome<()> {
        self.app.recall(parsed(bests)?);
        Ok(())
    }

    /// The searches to start.
    pub fn requests(&mut self) -> String {
        let requests = self.app.take_requests().into_iter().map(|request| {
            object!({"topic": request.ticket().topic, "ticket": json(&request.ticket()), "request": json(&request)})
        });
        json(&Vec::from_iter(requests))
    }

    /// Whether a search is still wanted.
    pub fn awaits(&self, ticket: &str) -> Outcome<bool> {
        Ok(self.app.awaits(parsed(ticket)?))
    }

    /// Takes the answer of a search.
    pub fn receive(&mut self, answer: &str) -> Outcome<()> {
        self.app.receive(parsed(answer)?);
        Ok(())
    }

    /// What to show.
    pub fn screen(&self) -> String {
        screen::describe(&self.app)
    }

    /// The milliseconds until the screen changes by itself, if it does.
    #[wasm_bindgen(js_name = nextChangeIn)]
    pub fn next_change_in(&self) -> Option<f64> {
        self.app.next_change_in().map(|time| time.as_secs_f64() * 1000.0)
    }

    /// The ladder and the personal bests.
    pub fn progress(&self) -> String {
        screen::progress(self.app.bests())
    }

    /// All positions, the player's path and the shortest, if the puzzle is small enough.
    pub fn map(&self) -> Option<String> {
        map::describe(&self.app)
    }

    /// The board as it is shown.
    pub fn svg(&self) -> String {
        hanoi_notation::svg(self.app.view().position)
    }

    /// The saved game.
    pub fn save(&self) -> String {
        self.app.game().save()
    }

    /// What is to change among the stored `copies` of the game in play, so that it is kept.
    pub fn keep(&mut self, copies: &str) -> Outcome<String> {
        let mut shelf = Shelf::open(copies)?;
        if let Some(game) = self.app.game().apart().next().filter(is_played) {
            shelf.keep(&game, self.kept.get(&game.id()));
            self.kept.insert(game.id(), game);
        }
        Ok(shelf.changes())
    }

    /// Whether one of the stored `copies` is the game just as this tab left it.
    #[wasm_bindgen(js_name = isAmong)]
    pub fn is_among(&self, copies: &str) -> Outcome<bool> {
        let shelf = Shelf::open(copies)?;
        Ok(self.kept.get(&self.app.game().id()).is_some_and(|game| shelf.holds(game)))
    }

    /// Whether the game is worth keeping, and has changed since the last call.
    #[wasm_bindgen(js_name = takeUnsaved)]
    pub fn take_unsaved(&mut self) -> bool {
        self.app.take_unsaved().is_some()
    }

    /// Whether the game has been played, and not only watched.
    #[wasm_bindgen(js_name = isWorthKeeping)]
    pub fn is_worth_keeping(&self) -> bool {
        self.app.game_to_keep().is_some()
    }
}
