//! The ladder, personal bests, and the patterns in a review.

use hanoi_engine::{Bests, Game, Puzzle, Route, Solver, Standing};

use crate::plain::{Space, moves, sized, tower};

fn played(puzzle: Puzzle, list: &str) -> Game {
    let mut game = Game::new(puzzle).unwrap();
    assert!(moves(list).all(|attempt| game.play(attempt).is_ok()));
    game
}

#[test]
fn every_rung_states_its_fewest() {
    let ladder = Bests::default().ladder();
    let fewest = ladder.iter().map(|rung| {
        let (start, goal) = (rung.puzzle.start(), rung.puzzle.goal());
        let space =
            Space { disks: goal.disk_count(), pegs: goal.peg_count(), rules: rung.puzzle.rules() };
        space.distances_to(space.number(goal))[space.number(start)]
    });
    assert_eq!(
        ladder.iter().map(|rung| rung.fewest).collect::<Vec<_>>(),
        fewest.collect::<Vec<_>>()
    );
}

#[test]
fn progress_is_read_off_the_bests() {
    let (mut bests, first) = (Bests::default(), tower(2, 3));
    assert_eq!(bests.next_rung(&tower(9, 3)).unwrap().number, 1);
    assert!(bests.note(&played(first, "AC CB AC BC")));
    assert_eq!(
        (bests.ladder()[0].standing, bests.next_rung(&first).unwrap().number),
        (Standing::Solved, 2)
    );
    assert!(bests.note(&played(first, "AB AC BC")));
    assert!(!bests.note(&played(first, "AC CB AC BC")));
    assert_eq!(bests.ladder()[0].standing, Standing::Fewest);
}

#[test]
fn a_review_names_the_pattern() {
    for (disks, list, expected) in [
        (
            3,
            "AB AC BC AB CA CB AB",
            &[
                "odd number of disks, it goes to the goal, C",
                "Moves 1 to 7 built the tower of disks 1-3 on the wrong peg: on B, not on C",
            ][..],
        ),
        (
            4,
            "AC AB CB",
            &[
                "even number of disks, it goes to the spare peg, B",
                "disks 1-2 on the wrong peg: on B, not on C",
            ],
        ),
        (3, "AC CA AC", &["disk 1, at move 2, and 1 time more"]),
        (3, "AC AB CB", &[]),
    ] {
        let patterns = played(tower(disks, 3), list).adviser().review().patterns;
        assert_eq!(patterns.len(), expected.len(), "{list}: {patterns:?}");
        for (pattern, words) in patterns.iter().zip(expected) {
            assert!(pattern.to_string().contains(words), "{pattern}");
        }
    }
}

#[test]
fn a_review_before_the_first_move_is_not_help() {
    let mut game = played(tower(3, 3), "");
    assert!(game.reviewer().is_none() && !game.is_helped());
}

#[test]
fn ids_come_from_the_seed() {
    let ids = |seed| {
        let mut game = Game::seeded(tower(3, 3), seed).unwrap();
        game.new_game(tower(3, 3)).unwrap();
        game.ids().collect::<Vec<_>>()
    };
    assert!(ids(1) == ids(1) && ids(1)[0] != ids(1)[1] && ids(1)[0] != ids(2)[0]);
}

#[test]
fn routes_come_through_their_serde_form_whole() {
    let mut on_the_way = played(tower(9, 4), "");
    let first = on_the_way.adviser().route().steps().next().unwrap();
    on_the_way.play(first.as_move()).unwrap();
    let solve = |puzzle| Solver::new().solve(&puzzle).unwrap();
    let scrambled = sized(6, 4, Default::default(), "ABCDAB", "D");
    for route in
        [solve(tower(100, 3)), solve(tower(30, 5)), solve(scrambled), on_the_way.adviser().route()]
    {
        let back: Route = serde_json::from_str(&serde_json::to_string(&route).unwrap()).unwrap();
        assert_eq!((back.count(), back.is_recursive()), (route.count(), route.is_recursive()));
        assert!(back.steps().take(500).eq(route.steps().take(500)));
    }
}
