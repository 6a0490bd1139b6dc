//! The game against a model that keeps a snapshot of every state.

use std::time::Duration;

use fastrand::Rng;
use hanoi_engine::{Game, IllegalMove, Position, Puzzle, Rules, Solver, text};

use crate::plain::{Space, moves, random_puzzle, sized, tower};

fn play(game: &mut Game, text: &str) {
    for attempt in moves(text) {
        game.play(attempt).unwrap();
    }
}

fn played(puzzle: Puzzle, text: &str) -> Game {
    let mut game = Game::new(puzzle).unwrap();
    play(&mut game, text);
    game
}

fn state(game: &Game) -> (Puzzle, Position, u128) {
    (*game.puzzle(), *game.position(), game.moves_made())
}

fn small_puzzle(rng: &mut Rng) -> Puzzle {
    let (disks, pegs, rules) = (rng.usize(2..=4), rng.usize(3..=4), Rules::ALL[rng.usize(..3)]);
    random_puzzle(rng, disks, pegs, rules)
}

fn play_at_random(game: &mut Game, rng: &mut Rng) -> bool {
    let legal: Vec<_> = game.position().legal_moves(game.puzzle().rules()).collect();
    game.play(legal[rng.usize(..legal.len())]).is_ok()
}

#[test]
fn random_play_undo_redo_finish_save_and_load_match_the_model() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let mut game = Game::new(small_puzzle(&mut rng)).unwrap();
        let (mut states, mut at, mut helped) = (vec![state(&game)], 0, Vec::new());
        for _ in 0..120 {
            let acted = match rng.u8(..20) {
                0 => game.finish().count().moves > 0,
                1 => {
                    let route = game.adviser().route();
                    game.follow(&route, rng.u128(..4))
                }
                2 => game.new_game(small_puzzle(&mut rng)).is_ok(),
                3 => {
                    let had_moves = game.moves_made() > 0;
                    game.restart();
                    had_moves
                }
                4 | 5 => {
                    let text = game.save();
                    game = Game::load(&text).unwrap();
                    assert_eq!(game.save(), text);
                    false
                }
                6..=9 => {
                    assert_eq!(game.undo(), at > 0);
                    at -= usize::from(at > 0);
                    false
                }
                10..=12 => {
                    assert_eq!(game.redo(), at + 1 < states.len());
                    at += usize::from(at + 1 < states.len());
                    false
                }
                _ => play_at_random(&mut game, &mut rng),
            };
            if acted {
                at += 1;
                states.truncate(at);
                states.push(state(&game));
            }
            assert_eq!(state(&game), states[at], "seed {seed}");

            let mut replayed = *game.puzzle().start();
            for step in game.history().iter().flat_map(|route| route.steps()) {
                replayed.play(game.puzzle().rules(), step.as_move()).unwrap();
            }
            assert_eq!(&replayed, game.position());
            assert!(game.is_helped() || !helped.contains(&game.id()), "seed {seed}");
            if game.is_helped() {
                helped.push(game.id());
            }
        }
    }
}

#[test]
fn a_review_finds_what_checking_every_move_does() {
    let mut rng = Rng::with_seed(12);
    for _ in 0..100 {
        let puzzle = small_puzzle(&mut rng);
        let (disks, pegs) = (puzzle.goal().disk_count(), puzzle.goal().peg_count());
        let space = Space { disks, pegs, rules: puzzle.rules() };
        let distances = space.distances_to(space.number(puzzle.goal()));
        let mut game = Game::new(puzzle).unwrap();
        let mut expected = Vec::new();
        for _ in 0..25 {
            let before = *game.position();
            if rng.u8(..5) == 0 {
                let route = game.adviser().route();
                game.follow(&route, 2);
            } else if play_at_random(&mut game, &mut rng) {
                let cost =
                    1 + distances[space.number(game.position())] - distances[space.number(&before)];
                if cost > 0 {
                    expected.push((game.moves_made(), cost, before));
                }
            }
        }
        let review = game.adviser().review();
        assert_eq!((review.slips.len(), review.unjudged), (expected.len(), 0));
        for (slip, &(number, cost, before)) in review.slips.iter().zip(&expected) {
            assert_eq!((slip.number, slip.cost), (number, cost));
            let mut after = before;
            after.play(puzzle.rules(), slip.better).unwrap();
            assert_eq!(distances[space.number(&after)] + 1, distances[space.number(&before)]);
            let mut rewound = game.clone();
            (0..game.undos_before(number)).for_each(|_| assert!(rewound.undo()));
            assert_eq!(rewound.position(), &before);
        }
    }
}

#[test]
fn a_win_without_help_sets_a_best() {
    let mut game = played(tower(2, 3), "AB AC");
    game.add_time(Duration::from_secs(5));
    game.fewest();
    play(&mut game, "BC");
    game.add_time(Duration::from_secs(60));
    game.adviser().review();
    let best = game.best().unwrap();
    assert_eq!((best.moves, best.time.as_secs(), game.is_helped()), (3, 5, false));
    assert_eq!(game.play(moves("CA").next().unwrap()), Err(IllegalMove::AlreadySolved));

    game.restart();
    game.add_time(Duration::from_secs(60));
    play(&mut game, "AB");
    game.add_time(Duration::from_secs(2));
    play(&mut game, "AC BC");
    assert_eq!(game.best().unwrap().time.as_secs(), 2);
}

#[test]
fn help_is_never_washed_out() {
    let mut game = played(tower(2, 3), "AB");
    let mut earlier = Game::load(&game.save()).unwrap();
    game.finish();
    game.undo();
    game.restart();
    let mut game = Game::load(&game.save()).unwrap();
    play(&mut game, "AB AC BC");
    assert_eq!((game.is_solved(), game.is_helped(), game.best()), (true, true, None));

    let mut stranger = played(tower(2, 3), "AB");
    earlier.inherit_help(&game);
    stranger.inherit_help(&game);
    assert_eq!((earlier.is_helped(), stranger.is_helped()), (true, false));
}

#[test]
fn mending_a_win_after_its_review_is_help() {
    let mut game = played(tower(1, 3), "AB BC");
    game.adviser().review();
    game.undo();
    game.undo();
    play(&mut game, "AC");
    assert_eq!((game.is_helped(), game.best().unwrap().moves), (true, 2));
}

#[test]
fn the_largest_restricted_games_have_hints() {
    let mut rng = Rng::with_seed(13);
    for pegs in 4..=9 {
        let most = Game::most_disks(pegs, Rules::Cyclic);
        let puzzle = random_puzzle(&mut rng, most, pegs, Rules::Cyclic);
        assert_eq!(Ok(Game::new(puzzle).unwrap().fewest()), Solver::new().count(&puzzle));
        assert!(Game::new(sized(most + 1, pegs, Rules::Cyclic, "A", "B")).is_err());
    }
    assert_eq!(Game::most_disks(4, Rules::Adjacent), 12);
}

#[test]
fn hints_along_a_proven_route_stay_proven_and_explained() {
    let mut game = Game::new(tower(25, 4)).unwrap();
    let fewest = game.fewest();
    while !game.is_solved() {
        let adviser = game.adviser();
        let route = adviser.route();
        assert_eq!(
            (route.count().moves + game.moves_made(), route.count().proven),
            (fewest.moves, true)
        );
        let hint = route.steps().next().unwrap().as_move();
        assert!(text::why(&adviser).last().unwrap().ends_with(&format!("so play {hint}.")));
        game.play(hint).unwrap();
    }
}

#[test]
fn a_game_is_unfinished_from_its_first_move_until_it_is_won() {
    let mut game = Game::new(tower(2, 3)).unwrap();
    assert!(!game.is_unfinished());
    play(&mut game, "AB");
    assert!(game.is_unfinished());
    play(&mut game, "AC BC");
    assert!(!game.is_unfinished());
    game.restart();
    assert!(!game.is_unfinished());
    play(&mut game, "AB");
    assert!(game.is_unfinished());
}

#[test]
fn a_reviewed_win_is_help_only_once_it_is_played_differently() {
    let mut game = played(tower(2, 3), "AC CB AC BC");
    game.reviewer();
    game.undo();
    let mut game = Game::load(&game.save()).unwrap();
    game.redo();
    game.restart();
    play(&mut game, "AC");
    game.undo();
    play(&mut game, "AB");
    assert!(!game.is_helped());
    (0..3).for_each(|_| assert!(game.undo()));
    play(&mut game, "BA");
    assert!(game.is_helped());
}
