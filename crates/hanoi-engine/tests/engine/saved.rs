//! The saved form: what a release wrote always opens, and damage is named.

use fastrand::Rng;
use hanoi_engine::{Game, LoadError};

/// Written by the first release. It must never be edited.
const VERSION_1: &str = include_str!("../data/saved-game-v1.json");

#[test]
fn version_1_opens_whole() {
    let mut game = Game::load(VERSION_1).unwrap();
    let summary = |game: &Game| {
        let (made, seconds) = (game.moves_made(), game.time().as_secs());
        format!(
            "{}: {} after {made} in {seconds}s, {}",
            game.puzzle(),
            game.position(),
            game.is_helped()
        )
    };
    assert_eq!(summary(&game), "3 disks, 4 pegs, A to D: AAB after 1 in 4s, true");
    assert!(game.redo() && !game.redo());
    assert_eq!(summary(&game), "3 disks, 4 pegs, A to D: DDD after 5 in 4s, true");
    (0..3).for_each(|_| assert!(game.undo()));
    assert_eq!(summary(&game), "2 disks, A to C: CC after 3 in 3s, true");
    (0..3).for_each(|_| assert!(game.undo()));
    assert_eq!(summary(&game), "2 disks, A to C: CC after 4 in 12s, true");
    assert_eq!(game.best().map(|best| (best.moves, best.time.as_millis())), Some((4, 9250)));
}

#[test]
fn a_file_cut_anywhere_says_so() {
    for length in 1..VERSION_1.trim_end().len() {
        assert_eq!(Game::load(&VERSION_1[..length]).unwrap_err(), LoadError::CutOff, "{length}");
    }
}

#[test]
fn damage_is_named() {
    for (old, new, cause) in [
        ("\"version\": 1", "\"version\": 2", "format version 2"),
        ("hanoi-saved-game", "other", "not a saved game"),
        ("AC CB", "AC AC", "action 2, A->C, is illegal. Disk 2 cannot go on disk 1."),
        ("AC CB", "AC \\u001b", "\"\\u{1b}\" is not a move"),
        ("AC AD", "AB AD", "one of the solver's moves is illegal"),
        ("\"shortest\": \"2\"", "\"shortest\": \"3\"", "more moves than the shortest"),
        ("\"undone\": 1", "\"undone\": 9", "undoes more actions"),
        ("\"current\": 1", "\"current\": 2", "no game number 2"),
        ("\"disks\": 2", "\"disks\": 5", "the start has 2"),
        ("\"goal\": \"CC\",", "", "missing field `goal`"),
    ] {
        let message = Game::load(&VERSION_1.replace(old, new)).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn whatever_loads_after_random_damage_can_be_played() {
    let mut rng = Rng::with_seed(14);
    let mut loaded = 0;
    for _ in 0..5000 {
        let mut bytes = VERSION_1.as_bytes().to_vec();
        bytes[rng.usize(..VERSION_1.len())] = *rng.choice(b"ABCD0129\" ,").unwrap();
        let Ok(mut game) = Game::load(&String::from_utf8_lossy(&bytes)) else { continue };
        loaded += 1;
        while game.redo() {}
        while game.undo() {}
        game.finish();
        assert!(game.is_solved());
    }
    assert!(loaded > 100);
}

#[test]
fn runs_of_the_solver_load_up_to_their_limit() {
    let with_runs = |runs: usize| {
        let mut file: serde_json::Value =
            Game::new(crate::plain::tower(20, 3)).unwrap().save().parse().unwrap();
        file["games"][0]["actions"] = vec![serde_json::json!({"shortest": "1"}); runs].into();
        file["games"][0]["undone"] = (runs - 1).into();
        Game::load(&file.to_string()).map(|game| game.moves_made())
    };
    assert_eq!((with_runs(10_000), with_runs(10_001)), (Ok(1), Err(LoadError::TooLarge)));
}
