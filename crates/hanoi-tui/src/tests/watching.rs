use hanoi_engine::{Move, Route};

use super::{open, playing, tower};
use crate::Opening;

#[test]
fn the_solution_plays_pauses_steps_and_jumps() {
    let mut ui = playing(tower(3));
    ui.press("12s").wait(1000).shows("Moves 3 of 8").press(" ").wait(9000).shows("Moves 3 of 8");
    ui.press("→→←")
        .shows("Moves 4 of")
        .press("j7⏎")
        .shows("Moves 7 of")
        .press("⇤←")
        .shows("Moves 1 of");
    ui.press("++ ").wait(500).shows("Moves 5 of").press("j99⏎").shows("Solved in 8 moves");
    ui.press("⎋").is_at("AAB", 1);
}

#[test]
fn taking_over_keeps_the_moves_seen_as_one_step_to_undo() {
    let mut ui = open(tower(3), Opening::Watch);
    assert!(ui.wait(1500).app.game_to_keep().is_none());
    ui.press("13").is_at("CBB", 4).press("u").is_at("ABB", 3).press("u").is_at("AAA", 0);
    assert!(ui.app.game_to_keep().is_some_and(|game| game.is_helped()));
}

#[test]
fn sixty_four_disks_go_to_the_middle_and_to_the_end() {
    let mut ui = open(tower(64), Opening::Watch);
    ui.press(&format!("j{}⏎", (1_u64 << 63) - 1)).shows("Next: disk 64 from A to C, now that");
    ui.press("→⏎").is_at(&format!("C{}", "B".repeat(63)), 1 << 63);
    ui.press(&format!("s{}", "+".repeat(20)))
        .wait(10_000)
        .shows("Solved in 18446744073709551615 moves");
}

#[test]
fn a_replay_runs_across_its_routes_and_hands_over_a_new_game() {
    let puzzle = tower(3).build().unwrap();
    let route =
        |puzzle, moves: &str| Route::from_moves(puzzle, moves.split(' ').flat_map(Move::parse));
    let first = route(&puzzle, "AC AB").unwrap();
    let rest = puzzle.starting_at(first.position_after(2)).unwrap();
    let routes = vec![first, route(&rest, "CB AC").unwrap()];
    let mut ui = open(tower(3), Opening::Replay(routes, "It stops here.".into()));
    ui.wait(5000)
        .shows("Moves 0 of 4")
        .press("→→")
        .shows("▸ 3  C->B")
        .press("⇥")
        .shows("It stops here.");
    ui.press("←⏎").is_at("ABB", 0).shows("ABB to C").shows("Fewest 4");
}

#[test]
fn watching_can_go_slower_than_a_move_a_second() {
    playing(tower(3))
        .press("s---")
        .shows("1 in 4 s")
        .wait(3900)
        .shows("Moves 0 of")
        .wait(200)
        .shows("Moves 1 of");
}
