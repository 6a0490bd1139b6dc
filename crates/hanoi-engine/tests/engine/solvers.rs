//! Every solver against a plain breadth-first search.

use fastrand::Rng;
use hanoi_engine::{Puzzle, Rules, Solver};

use crate::plain::{Space, assert_solves, random_puzzle, sized, tower};

fn assert_exact(puzzle: &Puzzle, fewest: u128, solver: &mut Solver) {
    let count = solver.count(puzzle).unwrap();
    assert_eq!((count.moves, count.proven), (fewest, true), "{puzzle}");
    let route = solver.solve(puzzle).unwrap();
    assert_eq!(route.count(), count, "{puzzle}");
    assert_solves(puzzle, &route);
}

fn assert_exact_from_everywhere(space: &Space, goal: usize) {
    let mut solver = Solver::new();
    for (start, fewest) in space.distances_to(goal).into_iter().enumerate() {
        assert_exact(&space.puzzle(start, goal), fewest, &mut solver);
    }
}

#[test]
fn three_pegs_are_exact_from_every_position_of_up_to_eight_disks() {
    let mut rng = Rng::with_seed(1);
    for &rules in Rules::ALL {
        for disks in 1..=8 {
            let space = Space { disks, pegs: 3, rules };
            assert_exact_from_everywhere(&space, space.len() - 1);
            assert_exact_from_everywhere(&space, rng.usize(..space.len()));
        }
    }
}

#[test]
fn all_pairs_of_small_positions_are_exact() {
    for &rules in Rules::ALL {
        for (disks, pegs) in
            [(1, 3), (5, 3), (1, 4), (3, 4), (3, 5), (2, 6), (2, 7), (2, 8), (2, 9)]
        {
            let space = Space { disks, pegs, rules };
            (0..space.len()).for_each(|goal| assert_exact_from_everywhere(&space, goal));
        }
    }
}

#[test]
fn searches_that_span_many_pages_are_exact() {
    let mut rng = Rng::with_seed(2);
    for &rules in Rules::ALL {
        for (disks, pegs) in [(5, 4), (7, 4), (9, 4), (7, 5), (6, 6), (6, 7), (5, 8), (5, 9)] {
            let space = Space { disks, pegs, rules };
            let goal = rng.usize(..space.len());
            let distances = space.distances_to(goal);
            for start in (0..12).map(|_| rng.usize(..space.len())) {
                assert_exact(&space.puzzle(start, goal), distances[start], &mut Solver::new());
            }
        }
    }
}

#[test]
fn frame_stewart_is_exact_where_it_says_so() {
    for (most, pegs) in [(9, 4), (8, 5), (7, 6), (6, 7), (6, 8), (5, 9)] {
        for disks in 1..=most {
            let space = Space { disks, pegs, rules: Rules::Standard };
            let fewest = space.distances_to(space.len() - 1)[0];
            assert_exact(&tower(disks, pegs), fewest, &mut Solver::new());
        }
    }
}

#[test]
fn towers_on_many_pegs_are_proven_only_as_far_as_confirmed() {
    for (pegs, most_proven) in [(4, 100), (5, 12), (6, 15), (7, 21), (8, 28), (9, 36)] {
        for disks in 1..=100 {
            let puzzle = tower(disks, pegs);
            let route = Solver::new().solve(&puzzle).unwrap();
            assert_eq!(route.count().proven, disks <= most_proven, "{puzzle}");
            assert_solves(&puzzle, &route);
        }
    }
}

#[test]
fn a_small_budget_never_gives_a_wrong_proof() {
    let mut rng = Rng::with_seed(3);
    let mut outcomes = [0; 2];
    for _ in 0..150 {
        let (disks, pegs) = [(11, 4), (8, 5), (6, 8)][rng.usize(..3)];
        let puzzle = random_puzzle(&mut rng, disks, pegs, Rules::Standard);
        let fewest = Solver::new().count(&puzzle).unwrap().moves;
        let memory = rng.usize(..300_000);
        let route = Solver::with_memory(memory).solve(&puzzle).unwrap();
        assert_solves(&puzzle, &route);
        assert_eq!(Solver::with_memory(memory).count(&puzzle), Ok(route.count()));
        assert!(!route.count().proven || route.count().moves == fewest, "{puzzle}");
        outcomes[usize::from(route.count().proven)] += 1;
    }
    assert!(outcomes.iter().all(|&cases| cases > 20), "{outcomes:?}");
}

#[test]
fn best_known_routes_are_legal_at_every_size() {
    let mut rng = Rng::with_seed(4);
    for pegs in 4..=9 {
        for disks in [14, 23, 45, 100] {
            let puzzle = random_puzzle(&mut rng, disks, pegs, Rules::Standard);
            assert_solves(&puzzle, &Solver::with_memory(0).solve(&puzzle).unwrap());
        }
    }
}

#[test]
fn following_first_moves_reaches_the_goal() {
    let mut rng = Rng::with_seed(5);
    for case in 0..60 {
        let (disks, pegs) = (rng.usize(8..=16), rng.usize(4..=9));
        let mut puzzle = random_puzzle(&mut rng, disks, pegs, Rules::Standard);
        if case % 2 == 0 {
            puzzle = tower(disks, pegs).starting_at(*puzzle.start()).unwrap();
        }
        let memory = rng.usize(..200_000);
        let mut seen = std::collections::HashSet::new();
        while let Some(step) = Solver::with_memory(memory).solve(&puzzle).unwrap().steps().next() {
            let mut position = *puzzle.start();
            assert!(seen.insert(position), "went in a circle at {puzzle}");
            position.play(Rules::Standard, step.as_move()).unwrap();
            puzzle = puzzle.starting_at(position).unwrap();
        }
        assert_eq!(puzzle.start(), puzzle.goal());
    }
}

#[test]
fn the_best_known_route_keeps_to_frame_stewart() {
    for (disks, pegs) in [(22, 4), (25, 5), (40, 8)] {
        let puzzle = tower(disks, pegs);
        let route = Solver::new().solve(&puzzle).unwrap();
        let total = route.count().moves;
        for made in 0..total {
            let rest = puzzle.starting_at(route.position_after(made)).unwrap();
            assert!(Solver::with_memory(0).count(&rest).unwrap().moves <= total - made, "{rest}");
        }
    }
}

#[test]
fn a_short_route_among_a_hundred_disks_is_found() {
    let [start, goal] = ["AC", "DC"].map(|large| format!("{large}{}", "B".repeat(98)));
    assert_exact(&sized(100, 4, Rules::Standard, &start, &goal), 1, &mut Solver::new());
}

#[test]
fn restricted_rules_refuse_what_cannot_be_searched() {
    let refusal = Solver::new().count(&sized(40, 4, Rules::Cyclic, "A", "C")).unwrap_err();
    let expected = "40 disks on 4 pegs under cyclic rules are too many to search in 1024 MiB";
    assert_eq!(refusal.to_string(), expected);
}
