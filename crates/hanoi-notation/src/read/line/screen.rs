//! The menu game's own screen. Its wording is the engine's, in `text::menu`.
//!
//! After whatever changes the board, the game says how many moves have been made. That tells which of
//! the typed moves were played, and how many were undone.

use hanoi_engine::text::menu::{self, Prompt};

use super::item::{Item, Kind};
use super::parser::Parser;
use crate::read::quote::Quote;

pub(super) fn is_one(text: &str) -> bool {
    text.contains(menu::CHOICES) || text.contains(Prompt::Move.text())
}

/// The moves that stand at the end of the game, each with the board after it.
pub(super) fn items<'t>(screen: Quote<'t>, parser: &mut Parser<'_>) -> Vec<Item<'t>> {
    let (before, replies, after) = split_at_prompts(screen);
    let mut items = Vec::new();
    parser.read_all(before, &mut items);
    // The game's opening lines stand there, and perhaps a list of the player's.
    if items.iter().all(|item| item.kind.as_move().is_none()) {
        items.clear();
    }
    let mut game = Vec::new();
    // The place of each move among the game's items.
    let mut moves = Vec::new();
    for reply in replies {
        let Some((made, line)) =
            reply.lines().find_map(|line| Some((menu::moves_made_in(line.text)?, line)))
        else {
            continue;
        };
        let mut said = Vec::new();
        parser.read_all(reply, &mut said);
        if let Some(&first_undone) = moves.get(made) {
            game.truncate(first_undone);
            moves.truncate(made);
        }
        for played in
            said.iter().filter(|item| item.kind.as_move().is_some()).take(made - moves.len())
        {
            moves.push(game.len());
            game.push(played.clone());
        }
        // The screen does not show the moves of a redo, or of a game that is loaded.
        if moves.len() < made {
            return vec![Item { kind: Kind::Unread(None), quote: line }];
        }
        game.extend(said.into_iter().rfind(|item| matches!(item.kind, Kind::Position(..))));
    }
    items.extend(game);
    parser.read_all(after, &mut items);
    items
}

/// What stands before the first prompt, what follows each prompt, and what follows the game's end.
fn split_at_prompts(screen: Quote<'_>) -> (Quote<'_>, Vec<Quote<'_>>, Quote<'_>) {
    let mut rest = screen;
    let mut passages = Vec::new();
    for line in screen.lines() {
        let mut prompts = Prompt::ALL.iter().map(|prompt| prompt.text().trim_end());
        if let Some(prompt) = prompts.find(|prompt| line.text.starts_with(prompt)) {
            passages.push(rest.take(line.start - rest.start));
            rest.take(prompt.len());
        } else if line.text.trim_end() == menu::FAREWELL {
            passages.push(rest.take(line.end() - rest.start));
            return (passages.remove(0), passages, rest);
        }
    }
    passages.push(rest.take(rest.text.len()));
    (passages.remove(0), passages, rest)
}
