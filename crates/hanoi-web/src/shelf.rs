//! The games in a browser's storage. Each is kept once, without the games before it, under its id.
//! Another line of play from the same game is kept as `ID-2`, and so on.

use std::collections::BTreeMap;

use hanoi_engine::{Bests, Game, Puzzle, text};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Outcome, json, parsed};

const BACKUP_FORMAT: &str = "hanoi-backup";
const BACKUP_VERSION: u64 = 1;

/// Some of the stored texts by their names, and what is to change among them.
pub(crate) struct Shelf {
    texts: BTreeMap<String, String>,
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

    pub(crate) fn games(&self) -> impl Iterator<Item = (&String, Game)> {
        self.texts.iter().filter_map(|(name, text)| Some((name, Game::load(text).ok()?)))
    }

    fn copies(&self, game: &Game) -> Vec<(String, Game)> {
        let id = game.id().to_string();
        let named = self.texts.range(id.clone()..).take_while(|(name, _)| name.starts_with(&id));
        named.filter_map(|(name, text)| Some((name.clone(), Game::load(text).ok()?))).collect()
    }

    /// Whether a game is stored just as it is, so that no other tab has touched it.
    pub(crate) fn holds(&self, game: &Game) -> bool {
        let text = game.save_compactly();
        self.texts.values().any(|kept| *kept == text)
    }

    /// Keeps a game in place of the copies that it continues, and of the one that it was before.
    pub(crate) fn keep(&mut self, game: &Game, before: Option<&Game>) {
        let is_outdated = |copy: &Game| {
            game.continues(copy) || before.is_some_and(|before| before.continues(copy))
        };
        let (outdated, others): (Vec<_>, Vec<_>) =
            self.copies(game).into_iter().partition(|(_, copy)| is_outdated(copy));
        for (name, _) in outdated {
            self.texts.remove(&name);
            self.changes.insert(name, None);
        }
        if others.iter().any(|(_, copy)| copy.continues(game)) {
            return;
        }
        let mut name = game.id().to_string();
        let mut copies = 1;
        while self.texts.contains_key(&name) {
            copies += 1;
            name = format!("{}-{copies}", game.id());
        }
        self.texts.insert(name.clone(), game.save_compactly());
        self.changes.insert(name, Some(game.save_compactly()));
    }

    /// Adds what is new in some saved games, and in those that undo leads to from them.
    fn merge(&mut self, saved: &[Game]) {
        // A game's own save is fresher than the copy within a later game's, so it goes first.
        let own = saved.iter().flat_map(|game| game.apart().take(1));
        let earlier = saved.iter().flat_map(|game| game.apart().skip(1));
        for game in own.chain(earlier).filter(is_played) {
            if !self.copies(&game).iter().any(|(_, copy)| copy.continues(&game)) {
                self.keep(&game, None);
            }
        }
    }
}

/// A game that has had help and no move is not worth its room.
pub(crate) fn is_played(game: &Game) -> bool {
    game.moves_made() > 0 || game.best().is_some() || game.clone().redo() || game.clone().undo()
}

#[derive(Serialize)]
struct Merged {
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
    let games = Vec::from_iter(Shelf::open(stored)?.games().map(|(_, game)| game.save_compactly()));
    let head = format!(r#""format":"{BACKUP_FORMAT}","version":{BACKUP_VERSION}"#);
    Ok(format!("{{{head},\"games\":[\n{}\n]}}\n", games.join(",\n")))
}

/// The saved games in a backup, or `None` if the text is something else.
#[wasm_bindgen]
pub fn unpack(file: &str) -> Outcome<Option<Vec<String>>> {
    match serde_json::from_str::<Backup>(file) {
        Ok(backup) if backup.format != BACKUP_FORMAT => Ok(None),
        Ok(backup) if backup.version > BACKUP_VERSION => {
            Err("A later release made this backup. Restore it in a newer page.".into())
        }
        Ok(backup) => Ok(Some(backup.games.iter().map(Value::to_string).collect())),
        Err(_) if file.contains(BACKUP_FORMAT) => Err("This backup is damaged or cut off.".into()),
        Err(_) => Ok(None),
    }
}

#[derive(Default, Serialize)]
struct Survey {
    /// As JSON that the page only hands on, since its counts can pass 2^53.
    bests: String,
    unfinished: Vec<Unfinished>,
    /// The finished games that hold no best.
    spent: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Unfinished {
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
    let games = Vec::from_iter(shelf.games());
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

    fn lines_of_play(shelf: &Shelf) -> Vec<u128> {
        shelf.games().map(|(_, game)| game.moves_made()).collect()
    }

    #[test]
    fn play_forks_only_where_two_tabs_move_differently() {
        let mut shelf = Shelf::open("{}").unwrap();
        let begun = after(Game::seeded(parsed("{}").unwrap(), 1).unwrap(), "AC");
        shelf.keep(&begun, None);
        shelf.keep(&after(begun.clone(), "AB CB"), Some(&begun));
        shelf.keep(&after(begun.clone(), "AB"), Some(&begun));
        assert_eq!(lines_of_play(&shelf), [3]);
        shelf.keep(&after(begun.clone(), "CB"), Some(&begun));
        assert_eq!(lines_of_play(&shelf), [3, 2]);
    }

    #[test]
    fn an_earlier_point_of_a_reviewed_win_is_no_fork() {
        let mut shelf = Shelf::open("{}").unwrap();
        let mut begun = after(Game::seeded(parsed("{}").unwrap(), 1).unwrap(), "AC");
        let mut won = after(begun.clone(), "AB CB AC BA BC AC");
        won.reviewer();
        shelf.keep(&won, None);
        begun.inherit_help(&won);
        assert!(begun.is_helped());
        shelf.keep(&begun, Some(&begun));
        assert_eq!(lines_of_play(&shelf), [7]);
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
