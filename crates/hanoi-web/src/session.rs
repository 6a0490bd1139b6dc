//! One game on the page.

use hanoi_app::{App, Topic};
use hanoi_engine::{Game, Keeper, Kept, Route, text};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::shelf::Shelf;
use crate::{Outcome, Refusal, json, map, parsed, screen};

/// An [`App`].
#[wasm_bindgen]
pub struct Session {
    app: App,
    keeper: Keeper,
}

/// A search to start. The page only hands its ticket and its request on.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Search {
    #[cfg_attr(test, ts(type = "string"))]
    topic: Topic,
    ticket: String,
    request: String,
}

impl Session {
    fn of(app: App) -> Self {
        Self { app, keeper: Keeper::default() }
    }
}

#[wasm_bindgen]
impl Session {
    /// A new game.
    pub fn begin(puzzle: &str, seed: u64) -> Outcome<Self> {
        Ok(Self::of(App::new(Game::seeded(parsed(puzzle)?, seed).map_err(Refusal::of)?, seed)))
    }

    /// A saved game. If it `was_stored` just as it is, whatever differs in storage is later.
    pub fn load(saved: &str, was_stored: bool, seed: u64) -> Outcome<Self> {
        let mut game = Game::load(saved).map_err(Refusal::of)?;
        game.reseed(seed);
        let mut keeper = Keeper::default();
        if was_stored {
            keeper.note(&game);
        }
        Ok(Self { app: App::new(game, seed), keeper })
    }

    /// Someone's moves, as [`check`](crate::check) found them.
    pub fn replay(replay: &str) -> Outcome<Self> {
        let (puzzle, routes, remark): (_, Vec<Route>, String) = parsed(replay)?;
        let mut app = App::new(Game::seeded(puzzle, 0).map_err(Refusal::of)?, 0);
        app.replay(routes, remark);
        Ok(Self::of(app))
    }

    /// Goes on with a stored game. Undo leads back to the one in play.
    pub fn resume(&mut self, stored: &str) -> Outcome<()> {
        let game = Game::load(stored).map_err(Refusal::of)?;
        self.keeper.note(&game);
        self.app.resume(&game);
        Ok(())
    }

    /// Whether a player who chooses this puzzle wants the game in play.
    pub fn suits(&self, puzzle: &str) -> Outcome<bool> {
        Ok(self.app.game().suits(&parsed(puzzle)?))
    }

    /// Says so if the game in play is not where the file that it was imported from has it.
    #[wasm_bindgen(js_name = compareWithFile)]
    pub fn compare_with_file(&mut self, file: &str) -> Outcome<()> {
        let imported = Game::load(file).map_err(Refusal::of)?;
        let shown = self.app.game();
        if imported.moves_made() != shown.moves_made() || imported.position() != shown.position() {
            self.app.say(format!(
                "The file has this game after {}. You have played it since, so it is shown as you \
                 left it, after {}.",
                text::plural(imported.moves_made(), "move"),
                text::plural(shown.moves_made(), "move"),
            ));
        }
        Ok(())
    }

    /// Takes a command.
    pub fn apply(&mut self, command: &str) -> Outcome<()> {
        self.app.apply(parsed(command)?);
        Ok(())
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
        let requests = self.app.take_requests().into_iter().map(|request| Search {
            topic: request.ticket().topic,
            ticket: json(&request.ticket()),
            request: json(&request),
        });
        json(&requests.collect::<Vec<_>>())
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

    /// The place in the solution that is shown or being searched for, or `null`.
    pub fn lesson(&self) -> String {
        json(&self.app.lesson())
    }

    /// The puzzle of the ladder to try next, or `null`.
    #[wasm_bindgen(js_name = nextRung)]
    pub fn next_rung(&self) -> String {
        json(&self.app.bests().next_rung(self.app.game().puzzle()).map(|rung| rung.puzzle))
    }

    /// The ids of the game in play, and of those that undo and redo lead to.
    pub fn ids(&self) -> Vec<String> {
        self.app.game().ids().map(|id| id.to_string()).collect()
    }

    /// Takes up what other tabs have made of those games, given their stored `copies`.
    #[wasm_bindgen(js_name = takeUp)]
    pub fn take_up(&mut self, copies: &str) -> Outcome<()> {
        self.app.take_up(&mut self.keeper, &parsed(copies)?);
        Ok(())
    }

    /// What is to change among the `copies`, so that all that is new in this tab is kept.
    pub fn keep(&mut self, copies: &str) -> Outcome<String> {
        let mut shelf = Shelf::open(copies)?;
        shelf.keep_news(self.app.game(), &mut self.keeper);
        Ok(shelf.changes())
    }

    /// The name of the game in play among the `copies`.
    #[wasm_bindgen(js_name = nameAmong)]
    pub fn name_among(&self, copies: &str) -> Outcome<String> {
        Ok(self.keeper.filing(self.app.game(), &parsed::<Kept>(copies)?).name)
    }

    /// Whether the game is worth keeping, and has changed since the last call.
    #[wasm_bindgen(js_name = takeUnsaved)]
    pub fn take_unsaved(&mut self) -> bool {
        self.app.take_unsaved().is_some()
    }

    /// Whether the player has moved in the game, or turned to it, since the last call.
    #[wasm_bindgen(js_name = takePlayed)]
    pub fn take_played(&mut self) -> bool {
        self.app.take_played()
    }

    /// Whether the game has been played, and not only watched.
    #[wasm_bindgen(js_name = isWorthKeeping)]
    pub fn is_worth_keeping(&self) -> bool {
        self.app.game_to_keep().is_some()
    }
}
