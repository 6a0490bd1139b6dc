//! Counts from the tables in `data/`, each of which names its source.

use hanoi_engine::{Puzzle, Rules, Solver};

use crate::plain::{Space, assert_solves, sized};

pub(crate) fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table
        .lines()
        .filter(|line| !line.starts_with('#'))
        .skip(1)
        .map(|line| line.split('\t').collect())
}

pub(crate) fn four_peg_pairs() -> impl Iterator<Item = (Puzzle, u128)> {
    rows(include_str!("../data/four-peg-pairs.tsv")).map(|row| {
        (sized(row[0].len(), 4, Rules::Standard, row[0], row[1]), row[2].parse().unwrap())
    })
}

fn assert_pairs(wanted: impl Fn(usize, u128) -> bool, memory: usize) {
    let pairs =
        four_peg_pairs().filter(|(puzzle, moves)| wanted(puzzle.start().disk_count(), *moves));
    for (puzzle, fewest) in pairs {
        let route = Solver::with_memory(memory).solve(&puzzle).unwrap();
        assert_eq!((route.count().moves, route.count().proven), (fewest, true), "{puzzle}");
        assert_solves(&puzzle, &route);
    }
}

#[test]
fn towers() {
    for row in rows(include_str!("../data/tower-to-tower.tsv")) {
        let (pegs, rules) = (row[0].parse().unwrap(), row[1].parse().unwrap());
        let most = if pegs > 3 && rules != Rules::Standard { 12 } else { usize::MAX };
        for (moves, disks) in row[4].split(',').zip(1..=most) {
            let puzzle = sized(disks, pegs, rules, "A", row[2]);
            assert_eq!(Solver::new().count(&puzzle).unwrap().moves.to_string(), moves, "{puzzle}");
        }
    }
}

#[test]
fn sums_of_three_peg_distances() {
    let mut solver = Solver::new();
    for row in rows(include_str!("../data/three-peg-distance-sums.tsv")).take(6) {
        let space = Space { disks: row[0].parse().unwrap(), pegs: 3, rules: Rules::Standard };
        let pairs = (0..space.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let sum: u128 = pairs.map(|(a, b)| solver.count(&space.puzzle(a, b)).unwrap().moves).sum();
        assert_eq!(sum.to_string(), row[1]);
    }
}

#[test]
fn four_peg_pairs_of_up_to_fifteen_disks_and_one_of_seventeen() {
    assert_pairs(|disks, moves| disks <= 15 || (disks, moves) == (17, 121), 1 << 30);
}

#[test]
#[ignore = "takes a minute and 4 GiB"]
fn four_peg_pairs_of_sixteen_to_nineteen_disks() {
    assert_pairs(|disks, _| (16..=18).contains(&disks), 1 << 30);
    assert_pairs(|disks, _| disks == 19, 4 << 30);
}

#[test]
fn best_known_routes_are_near_the_fewest() {
    let (mut found, mut fewest) = (0, 0);
    for (puzzle, moves) in four_peg_pairs() {
        found += Solver::with_memory(0).count(&puzzle).unwrap().moves;
        fewest += moves;
    }
    assert!(found * 2 < fewest * 3, "{found} against {fewest}");
}
