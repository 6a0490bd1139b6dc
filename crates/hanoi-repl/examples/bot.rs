//! A chat bot with a game for each player: `cargo run --example bot`, then type `ann hint`.

use std::collections::HashMap;
use std::error::Error;
use std::io::{self, Write};

use hanoi_engine::{Game, Puzzle};
use hanoi_repl::Chat;

fn reply(
    chats: &mut HashMap<String, Chat>,
    player: &str,
    line: &str,
) -> Result<String, Box<dyn Error>> {
    if let Some(chat) = chats.get_mut(player).filter(|chat| !chat.is_over()) {
        return Ok(chat.answer(line));
    }
    let mut chat = Chat::new(Game::new(Puzzle::setup().build()?)?);
    let greeting = chat.opening();
    chats.insert(player.into(), chat);
    Ok(greeting)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut chats = HashMap::new();
    for message in io::stdin().lines() {
        if let Some((player, line)) = message?.split_once(' ') {
            writeln!(io::stdout(), "{}", reply(&mut chats, player, line)?)?;
        }
    }
    Ok(())
}

#[test]
fn each_player_has_a_game_that_outlasts_a_message() -> Result<(), Box<dyn Error>> {
    let mut chats = HashMap::new();
    for (player, line) in [("a", "hi"), ("b", "hi"), ("a", "1"), ("b", "AB"), ("a", "AC")] {
        reply(&mut chats, player, line)?;
    }
    assert_eq!(chats["a"].game().position().to_string(), "AAC");
    let mut loaded = Chat::new(Game::load(&chats["b"].game().save())?);
    assert!(loaded.answer("describe").contains("1 move made."));
    assert!(loaded.answer("save x").starts_with("There are no files here."));
    Ok(())
}
