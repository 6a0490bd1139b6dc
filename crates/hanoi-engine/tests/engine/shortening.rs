//! Routes that cannot be proven, their bounds, shared searches, and stopping.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;
use hanoi_engine::{Game, Puzzle, Rules, ScrambleError, Scrambler, Solver, text};

use crate::plain::{Space, assert_solves, random_puzzle, sized, tower};

#[test]
fn no_bound_passes_the_truth_and_no_shortened_route_the_plain_one() {
    let mut rng = Rng::with_seed(12);
    let mut unproven = 0;
    for _ in 0..200 {
        let (disks, pegs) = [(11, 4), (9, 5), (7, 7), (6, 9)][rng.usize(..4)];
        let mut puzzle = random_puzzle(&mut rng, disks, pegs, Rules::Standard);
        if rng.bool() {
            puzzle = tower(disks, pegs).starting_at(*puzzle.start()).unwrap();
        }
        let fewest = Solver::new().count(&puzzle).unwrap().moves;
        let solver = Solver::with_memory(rng.usize(..60_000));
        let [plain, short] =
            [solver.clone(), solver.shortening()].map(|mut solver| solver.solve(&puzzle).unwrap());
        assert_solves(&puzzle, &short);
        assert!(short.count().moves <= plain.count().moves, "{puzzle}");
        for count in [plain.count(), short.count()] {
            assert!(count.at_least.unwrap_or(count.moves) <= fewest, "{puzzle}: {count:?}");
            assert_eq!(count.proven, count.at_least.is_none());
            unproven += usize::from(!count.proven);
        }
    }
    assert!(unproven > 100, "{unproven}");
}

#[test]
fn shortened_routes_are_legal_at_every_size() {
    let mut rng = Rng::with_seed(13);
    for (disks, pegs) in [(22, 4), (45, 4), (100, 4), (30, 5), (100, 9)] {
        let puzzle = random_puzzle(&mut rng, disks, pegs, Rules::Standard);
        assert_solves(&puzzle, &Solver::with_memory(200_000).shortening().solve(&puzzle).unwrap());
    }
}

#[test]
fn each_hint_leaves_a_move_fewer_than_the_last() {
    let mut game = Game::new(sized(20, 9, Rules::Standard, "ICEBAACBAICIGGFIHGFG", "I")).unwrap();
    let mut promised = game.fewest().moves;
    assert!(promised < 50);
    while !game.is_solved() {
        let route = game.adviser().route();
        assert!(route.count().moves <= promised);
        promised = route.count().moves - 1;
        game.play(route.steps().next().unwrap().as_move()).unwrap();
    }
}

#[test]
fn a_shared_search_reviews_and_explains_as_a_plain_one_would() {
    let mut rng = Rng::with_seed(14);
    for (&rules, (disks, pegs)) in
        Rules::ALL.iter().flat_map(|rules| [(rules, (10, 4)), (rules, (9, 5))])
    {
        let space = Space { disks, pegs, rules };
        let goal = rng.usize(..space.len());
        let (distances, mut game) = (
            space.distances_to(goal),
            Game::new(space.puzzle(rng.usize(..space.len()), goal)).unwrap(),
        );
        let after = |game: &Game, attempt| {
            let mut position = *game.position();
            position.play(rules, attempt).unwrap();
            distances[space.number(&position)]
        };
        let mut slips = Vec::new();
        while game.moves_made() < 150 && !game.is_solved() {
            let (here, legal) = (
                distances[space.number(game.position())],
                game.position().legal_moves(rules).collect::<Vec<_>>(),
            );
            let good: Vec<_> =
                legal.iter().copied().filter(|&attempt| after(&game, attempt) < here).collect();
            if game.moves_made() == 3 {
                let lines = text::why(&game.adviser());
                for &attempt in &legal {
                    let line =
                        format!("  {attempt}  {}", text::plural(after(&game, attempt), "move"));
                    assert!(lines.contains(&line), "{line}: {lines:?}");
                }
            }
            let attempt =
                *rng.choice(if game.moves_made() % 3 == 0 { &legal } else { &good }).unwrap();
            let cost = after(&game, attempt) + 1 - here;
            if cost > 0 {
                slips.push((game.moves_made() + 1, cost, good));
            }
            game.play(attempt).unwrap();
        }
        let review = game.adviser().review();
        assert_eq!((review.slips.len(), review.unjudged), (slips.len(), 0), "{rules}");
        for (slip, (number, cost, good)) in review.slips.iter().zip(slips) {
            assert!((slip.number, slip.cost) == (number, cost) && good.contains(&slip.better));
        }
    }
}

#[test]
fn a_search_can_be_stopped_at_any_point_and_leaves_nothing_wrong_behind() {
    let puzzle = random_puzzle(&mut Rng::with_seed(15), 14, 4, Rules::Standard);
    for memory in [100_000, 50_000_000] {
        let expected = Solver::with_memory(memory).shortening().solve(&puzzle).unwrap().count();
        for turn in [0, 5, 15, 30] {
            let asked = Arc::new(AtomicUsize::new(0));
            let is_stopped = move || asked.fetch_add(1, Ordering::Relaxed) == turn;
            let mut solver = Solver::with_memory(memory).shortening().stop_when(is_stopped);
            assert_eq!(solver.solve(&puzzle).unwrap_err().to_string(), "the search was stopped");
            assert_eq!(solver.solve(&puzzle).unwrap().count(), expected);
        }
    }
}

#[test]
fn where_the_machine_lowers_the_memory_a_seed_gives_the_same_or_is_refused() {
    let draw = |puzzle: &Puzzle, moves, solver: &Solver| {
        Scrambler::exactly(puzzle, moves, 1, solver)?.draw()
    };
    let mut outcomes = [0; 2];
    for (moves, memory) in [(20, 8_000_000), (60, 8_000_000), (70, 900_000)] {
        let (puzzle, solver) = (tower(12, 4), Solver::with_memory(memory));
        let wanted = draw(&puzzle, moves, &solver).unwrap();
        for ceiling in [50_000, 400_000, 2_000_000, 8_000_000] {
            let drawn = draw(&puzzle, moves, &solver.clone().within(move || ceiling));
            assert!(drawn == Ok(wanted) || drawn == Err(ScrambleError::TooLittleMemory(ceiling)));
            outcomes[usize::from(drawn.is_ok())] += 1;
        }
    }
    assert!(outcomes[0] > 0 && outcomes[1] > 0);
}

#[test]
fn a_distance_that_is_plainly_out_of_reach_is_refused_with_no_search() {
    for (rules, moves) in [(Rules::Cyclic, 10_000_000), (Rules::Standard, 100_000)] {
        let solver = Solver::new().on_progress(|_| panic!("it searched"));
        let refusal = Scrambler::exactly(&sized(30, 4, rules, "A", "D"), moves, 1, &solver).err();
        assert_eq!(refusal, Some(ScrambleError::NotFound(moves)));
    }
}
