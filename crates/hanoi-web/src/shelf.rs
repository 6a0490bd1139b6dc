//! The games in a browser's storage. Each is kept once, without the games before it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hanoi_engine::{Bests, Filing, Game, Keeper, Kept, Puzzle, text};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Outcome, Refusal, json, parsed};

const BACKUP_FORMAT: &str = "hanoi-backup";
const BACKUP_VERSION: u64 = 1;

/// Some of the stored texts by their names, and what is to change among them.
pub(crate) struct Shelf {
    texts: Kept,
    /// `None` removes a text.
    changes: BTreeMap<String, Option<String>>,
}

impl Shelf {
    pub(crate) fn open(texts: &str) -> Outcome<Self> {
        Ok(Self { texts: parsed(texts)?, changes: BTreeMap::new() })
    }

    pub(crate) fn changes(&self) -> String {
        json(&self.changes)
    }

    fn games(&self) -> impl Iterator<Item = (&String, Game)> {
        self.texts.iter().filter_map(|(name, text)| Some((name, Game::load(text).ok()?)))
    }

    /// Keeps all that is new in a game, and in those that undo and redo lead to.
    pub(crate) fn keep_news(&mut self, game: &Game, keeper: &mut Keeper) {
        for game in game.apart() {
            if keeper.should_keep(&game, &self.texts) {
                self.keep(&game, keeper);
            }
        }
    }

    fn keep(&mut self, game: &Game, keeper: &mut Keeper) {
        let Filing { game, name, outdated } = keeper.filing(game, &self.texts);
        for name in outdated {
            self.texts.remove(&name);
            self.changes.insert(name, None);
        }
        self.texts.insert(name.clone(), game.save_compactly());
        self.changes.insert(name, Some(game.save_compactly()));
        keeper.note(&game);
    }

    /// Adds what is new in some saved games, and in those that undo leads to from them.
    fn merge(&mut self, saved: &[Game]) {
        // A game's own save is fresher than the copy within a later game's, so it goes first.
        let own = saved.iter().flat_map(|game| game.apart().take(1));
        let earlier = saved.iter().flat_map(|game| game.apart().skip(1));
        for game in own.chain(earlier).filter(Game::is_played) {
            let id = game.id().to_string();
            let mut copies =
                self.texts.range(id.clone()..).take_while(|(name, _)| name.starts_with(&id));
            if !copies.any(|(_, text)| Game::load(text).is_ok_and(|copy| copy.continues(&game))) {
                self.keep(&game, &mut Keeper::default());
            }
        }
    }
}

/// The name of the stored game to go on with when a puzzle is chosen. `order` has the names of the
/// games that were played last, the latest first.
#[wasm_bindgen(js_name = gameToResume)]
pub fn game_to_resume(stored: &str, order: Vec<String>, puzzle: &str) -> Outcome<Option<String>> {
    let puzzle: Puzzle = parsed(puzzle)?;
    let mut shelf = Shelf::open(stored)?;
    // Loading replays a game, which is too slow to do for thousands at a tap.
    let start = format!("\"{}\"", puzzle.start());
    shelf.texts.retain(|_, text| text.contains(&start));
    let mut games: Vec<_> = shelf.games().collect();
    // Games from a backup or an earlier release have no place in the order, so the furthest leads.
    games.sort_by_cached_key(|(name, game)| {
        let place = order.iter().position(|played| played == *name);
        (place.unwrap_or(order.len()), Reverse(game.moves_made()))
    });
    Ok(Keeper::game_to_resume(games, Some(&puzzle)).map(|(name, _)| name.clone()))
}

/// Whether the game that a save has in play is among the stored ones.
#[wasm_bindgen(js_name = isStored)]
pub fn is_stored(stored: &str, saved: &str) -> Outcome<bool> {
    let kept: Kept = parsed(stored)?;
    Ok(Game::load(saved).is_ok_and(|game| game.is_among(&kept)))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Merged {
    changes: BTreeMap<String, Option<String>>,
    /// The indices of the texts that did not load.
    damaged: Vec<usize>,
}

/// What is to change in `stored` so that it holds some saved games too.
#[wasm_bindgen]
pub fn merge(stored: &str, saved: Vec<String>) -> Outcome<String> {
    let mut shelf = Shelf::open(stored)?;
    let mut games = Vec::new();
    let mut damaged = Vec::new();
    for (index, text) in saved.iter().enumerate() {
        match Game::load(text) {
            Ok(game) => games.push(game),
            Err(_) => damaged.push(index),
        }
    }
    shelf.merge(&games);
    Ok(json(&Merged { changes: shelf.changes, damaged }))
}

#[derive(Deserialize)]
struct Backup {
    format: String,
    version: u64,
    games: Vec<Value>,
}

/// One file with every stored game that loads.
#[wasm_bindgen]
pub fn backup(stored: &str) -> Outcome<String> {
    let games: Vec<_> =
        Shelf::open(stored)?.games().map(|(_, game)| game.save_compactly()).collect();
    let head = format!(r#""format":"{BACKUP_FORMAT}","version":{BACKUP_VERSION}"#);
    Ok(format!("{{{head},\"games\":[\n{}\n]}}\n", games.join(",\n")))
}

/// The saved games in a backup, or `None` if the text is something else.
#[wasm_bindgen]
pub fn unpack(file: &str) -> Outcome<Option<Vec<String>>> {
    match serde_json::from_str::<Backup>(file) {
        Ok(backup) if backup.format != BACKUP_FORMAT => Ok(None),
        Ok(backup) if backup.version > BACKUP_VERSION => Err(Refusal::NewerBackup),
        Ok(backup) => Ok(Some(backup.games.iter().map(Value::to_string).collect())),
        Err(_) if file.contains(BACKUP_FORMAT) => Err(Refusal::DamagedBackup),
        Err(_) => Ok(None),
    }
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Survey {
    /// As JSON that the page only hands on, since its counts can pass 2^53.
    bests: String,
    unfinished: Vec<Unfinished>,
    /// The finished games that hold no best.
    spent: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Unfinished {
    name: String,
    puzzle: Puzzle,
    title: String,
    holds_best: bool,
}

/// The personal bests in some stored games, and which games are unfinished or can go.
#[wasm_bindgen]
pub fn survey(stored: &str) -> Outcome<String> {
    let shelf = Shelf::open(stored)?;
    let mut bests = Bests::default();
    let games: Vec<_> = shelf.games().collect();
    for (_, game) in &games {
        bests.note(game);
    }
    let mut survey = Survey { bests: json(&bests), ..Survey::default() };
    for (name, game) in games {
        let holds_best = game.best().is_some() && game.best() == bests.get(game.puzzle());
        if game.is_unfinished() {
            let title =
                format!("{}, after {}", game.puzzle(), text::plural(game.moves_made(), "move"));
            let name = name.clone();
            let puzzle = *game.puzzle();
            survey.unfinished.push(Unfinished { name, puzzle, title, holds_best });
        } else if !holds_best {
            survey.spent.push(name.clone());
        }
    }
    Ok(json(&survey))
}

#[cfg(test)]
mod tests {
    use hanoi_engine::Move;

    use super::*;

    fn after(mut game: Game, moves: &str) -> Game {
        for written in moves.split_whitespace() {
            game.play(Move::parse(written).unwrap()).unwrap();
        }
        game
    }

    #[test]
    fn a_backup_restores_everything_and_restoring_again_changes_nothing() {
        let mut game = after(Game::seeded(parsed("{}").unwrap(), 1).unwrap(), "AC AB");
        for moves in ["", "AB", ""] {
            game.new_game(*game.puzzle()).unwrap();
            game = after(game, moves);
        }
        let mut shelf = Shelf::open("{}").unwrap();
        shelf.merge(&[game]);
        assert_eq!(shelf.texts.len(), 2);
        let stored = json(&shelf.texts);
        let saved = unpack(&backup(&stored).unwrap()).unwrap().unwrap();
        let changes = |stored: &str| {
            parsed::<Value>(&merge(stored, saved.clone()).unwrap()).unwrap()["changes"].take()
        };
        assert_eq!(changes("{}").to_string(), stored);
        assert_eq!(changes(&stored).to_string(), "{}");
    }
}
