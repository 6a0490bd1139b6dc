//! Opens a file of moves, which is either text or a saved game.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use hanoi_engine::Game;

use crate::decode::Decoded;
use crate::puzzle_options::PuzzleOptions;
use crate::store::file::read_text;

/// A saved game names its format within this much, in whatever order a tool left its keys.
const HEAD: u64 = 64 << 10;

pub(crate) enum MoveList {
    Text(Box<dyn Read>),
    Saved(anyhow::Result<Game>),
}

/// A file, or standard input for `-`.
pub(crate) fn source(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

pub(crate) fn open(path: &Path, options: &PuzzleOptions) -> anyhow::Result<MoveList> {
    let (mut rest, mut head) = (Decoded::new(source(path)?), Vec::new());
    rest.by_ref().take(HEAD).read_to_end(&mut head)?;
    let is_saved = Game::looks_saved(&String::from_utf8_lossy(&head));
    let whole = io::Cursor::new(head).chain(rest);
    Ok(match is_saved {
        true => MoveList::Saved(read_text(whole).and_then(|text| saved_game(&text, options))),
        false => MoveList::Text(Box::new(whole)),
    })
}

/// A saved game brings its own puzzle. If one is named too, a game of another is refused, so
/// that an easier one cannot be handed in.
pub(crate) fn saved_game(text: &str, options: &PuzzleOptions) -> anyhow::Result<Game> {
    let game = Game::load(text)?;
    if !options.is_empty() {
        let (played, named) = (game.puzzle(), options.puzzle()?);
        anyhow::ensure!(*played == named, "its puzzle is \"{played}\", not \"{named}\"");
    }
    Ok(game)
}
