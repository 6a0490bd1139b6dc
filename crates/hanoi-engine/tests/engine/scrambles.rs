//! Scrambles are at the distance asked for, and stay the same for a seed.

use std::collections::HashSet;

use fastrand::Rng;
use hanoi_engine::{Draws, MoveRange, Puzzle, Rules, ScrambleError, Scrambler, Solver};

use crate::plain::{Space, random_puzzle, sized, tower};

fn draw(puzzle: &Puzzle, moves: u128, seed: u64) -> Result<Puzzle, ScrambleError> {
    Scrambler::exactly(puzzle, moves, seed, &Solver::new())?.draw()
}

#[test]
fn every_possible_distance_is_met_and_the_next_refused() {
    let mut rng = Rng::with_seed(9);
    for &rules in Rules::ALL {
        for (disks, pegs, goals) in
            [(1, 3, 3), (2, 3, 9), (5, 3, 30), (4, 4, 3), (7, 4, 1), (3, 9, 1)]
        {
            let space = Space { disks, pegs, rules };
            for goal in (0..goals).map(|_| rng.usize(..space.len())) {
                let (puzzle, distances) = (space.puzzle(0, goal), space.distances_to(goal));
                let farthest = *distances.iter().max().unwrap();
                for moves in 0..=farthest {
                    let drawn = draw(&puzzle, moves, goal as u64).unwrap();
                    assert_eq!(distances[space.number(drawn.start())], moves, "{puzzle}");
                }
                let refusal = ScrambleError::TooFar(farthest + 1, farthest);
                assert_eq!(draw(&puzzle, farthest + 1, 0), Err(refusal), "{puzzle}");
            }
        }
    }
}

#[test]
fn every_position_at_a_distance_can_be_drawn() {
    for (pegs, goal, moves) in [(3, 80, 11), (3, 26, 10), (4, 255, 6)] {
        let space = Space { disks: 4, pegs, rules: Rules::Standard };
        let mut scrambler =
            Scrambler::exactly(&space.puzzle(0, goal), moves, 1, &Solver::new()).unwrap();
        let drawn: HashSet<_> = (0..2000).map(|_| *scrambler.draw().unwrap().start()).collect();
        assert_eq!(drawn.len(), space.distances_to(goal).iter().filter(|&&d| d == moves).count());
    }
}

#[test]
fn huge_three_peg_distances_are_met() {
    let mut rng = Rng::with_seed(10);
    for &rules in Rules::ALL {
        for _ in 0..20 {
            let puzzle = random_puzzle(&mut rng, rules.most_disks(), 3, rules);
            let moves =
                rng.u128(..1 << 98).min(2_u128.pow(rng.u32(..=rules.most_disks() as u32 - 2)));
            assert_eq!(
                Solver::new().count(&draw(&puzzle, moves, 1).unwrap()).unwrap().moves,
                moves
            );
        }
    }
}

#[test]
fn a_distance_too_far_to_list_is_found_along_routes() {
    let solver = Solver::with_memory(400_000);
    let mut scrambler = Scrambler::exactly(&tower(12, 4), 60, 1, &solver).unwrap();
    for _ in 0..5 {
        assert_eq!(Solver::new().count(&scrambler.draw().unwrap()).unwrap().moves, 60);
    }
    let mut hopeless = Scrambler::exactly(&tower(12, 4), 500, 1, &solver).unwrap();
    assert_eq!(hopeless.draw(), Err(ScrambleError::NotFound(500)));
}

/// Seeds are promised to give the same puzzles in every release, so these never change.
#[test]
fn seeds_keep_their_puzzles() {
    let mut starts = vec![Scrambler::new(&tower(10, 5), 7).draw().unwrap()];
    starts.push(draw(&tower(10, 3), 700, 7).unwrap());
    starts.push(draw(&sized(6, 3, Rules::Cyclic, "A", "ABCABC"), 100, 7).unwrap());
    starts.push(draw(&tower(10, 4), 30, 7).unwrap());
    starts.push(draw(&tower(10, 9), 15, 7).unwrap());
    let starts: Vec<_> = starts.iter().map(|puzzle| puzzle.start().to_string()).collect();
    assert_eq!(starts, ["CDAEEAAEEB", "ABCACAAACC", "ACCACC", "DACDBDACCB", "ADHHGDFIAF"]);
}

#[test]
fn distinct_draws_give_each_position_once_and_know_how_many_there_are() {
    let mut rng = Rng::with_seed(11);
    for (&rules, pegs) in Rules::ALL.iter().flat_map(|rules| [(rules, 3), (rules, 3), (rules, 4)]) {
        let space = Space { disks: 4, pegs, rules };
        let goal = rng.usize(..space.len());
        let (puzzle, distances) = (space.puzzle(0, goal), space.distances_to(goal));
        for moves in (0..=*distances.iter().max().unwrap()).map(Some).chain([None]) {
            let is_wanted =
                |&number: &usize| moves.map_or(number != goal, |moves| distances[number] == moves);
            let all: HashSet<_> = (0..space.len()).filter(is_wanted).collect();
            let distinct = |count| {
                let mut draws = Draws::new(count, 1);
                draws.moves = moves.map(|moves| MoveRange::between(moves, moves));
                draws.unique = true;
                draws.of(&puzzle, &Solver::new())
            };
            let drawn = distinct(all.len()).unwrap();
            let drawn = drawn.map(|drawn| space.number(drawn.unwrap().puzzle.start()));
            assert_eq!(drawn.collect::<HashSet<_>>(), all, "{puzzle}");
            let count = all.len() as u128;
            assert_eq!(
                distinct(all.len() + 1).err(),
                Some(ScrambleError::TooFew(count + 1, count))
            );
        }
    }
}

/// A date is promised to give the same puzzle in every release, so these never change.
#[test]
fn dates_keep_their_puzzles() {
    let names = [(2026, 12, 25), (2027, 1, 1), (2028, 2, 29)]
        .map(|(y, m, d)| Puzzle::daily(y, m, d).to_string());
    assert_eq!(names, ["6 disks, CACCCC to A", "6 disks, CCAAAC to A", "6 disks, ACBBCC to B"]);
    for (month, day) in (1..=12).flat_map(|month| (1..=31).map(move |day| (month, day))) {
        let moves = Solver::new().count(&Puzzle::daily(2027, month, day)).unwrap().moves;
        assert!((35..=55).contains(&moves));
    }
}

/// Draws along routes depend on which of the shortest routes the search picks.
#[test]
fn seeds_keep_their_puzzles_along_routes() {
    for row in crate::published::rows(include_str!("../data/seeds.tsv")) {
        let number = |column: usize| row[column].parse::<usize>().unwrap();
        let puzzle =
            Puzzle::setup().disks(number(0)).pegs(number(1)).rules(row[2].parse().unwrap());
        let solver = Solver::with_memory(number(5));
        let mut scrambler = Scrambler::exactly(
            &puzzle.build().unwrap(),
            number(3) as u128,
            number(4) as u64,
            &solver,
        )
        .unwrap();
        for start in row[6].split(' ') {
            assert_eq!(scrambler.draw().unwrap().start().to_string(), start, "{row:?}");
        }
    }
}

#[test]
fn a_range_gives_every_position_within_it_and_no_other() {
    let mut solver = Solver::new();
    for (pegs, rules) in
        [3, 4].into_iter().flat_map(|pegs| Rules::ALL.iter().map(move |&rules| (pegs, rules)))
    {
        let tower = Puzzle::setup().disks(4).pegs(pegs).rules(rules).build().unwrap();
        let mut draws = Draws::new(pegs.pow(4) - 1, 1);
        draws.unique = true;
        let mut within = Vec::new();
        for drawn in draws.of(&tower, &solver).unwrap().map(Result::unwrap) {
            let moves = solver.count(&drawn.puzzle).unwrap().moves;
            if (5..=35).contains(&moves) {
                within.push((drawn.puzzle.start().to_string(), Some(moves)));
            }
        }
        draws.moves = "5-35".parse().ok();
        draws.count = within.len();
        let drawn = draws.of(&tower, &solver).unwrap().map(Result::unwrap);
        let mut drawn: Vec<_> =
            drawn.map(|drawn| (drawn.puzzle.start().to_string(), drawn.moves)).collect();
        drawn.sort();
        within.sort();
        assert_eq!(drawn, within);
        draws.count += 1;
        let too_few = ScrambleError::TooFew(draws.count as u128, within.len() as u128);
        assert_eq!(draws.of(&tower, &solver).err(), Some(too_few));
    }
}
