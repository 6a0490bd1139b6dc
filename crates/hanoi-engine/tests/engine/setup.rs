//! Naming a puzzle.

use fastrand::Rng;
use hanoi_engine::{Layout, Move, Puzzle, Rules, Setup};

use crate::plain::random_puzzle;

fn ends(start: &str, goal: &str) -> Setup {
    Puzzle::setup().start(start.parse().unwrap()).goal(goal.parse().unwrap())
}

#[test]
fn sizes_are_implied_by_the_positions() {
    let name = |setup: Setup| setup.build().unwrap().to_string();
    assert_eq!(name(Puzzle::setup()), "3 disks, A to C");
    assert_eq!(name(Puzzle::setup().pegs(5)), "3 disks, 5 pegs, A to E");
    assert_eq!(name(ends("acca", "d")), "4 disks, 4 pegs, ACCA to D");
    assert_eq!(name(ends(" [[3], [], [2, 1], [], []] ", "B")), "3 disks, 5 pegs, ACC to B");
}

#[test]
fn a_printed_position_reads_back() {
    let mut rng = Rng::with_seed(11);
    for _ in 0..200 {
        let (disks, pegs) = (rng.usize(1..=100), rng.usize(3..=9));
        let puzzle = random_puzzle(&mut rng, disks, pegs, Rules::Standard);
        let goal = puzzle.goal();
        let stacks =
            goal.pegs().map(|peg| goal.stack(peg).map(|disk| disk.size()).collect::<Vec<_>>());
        let lists = format!("{:?}", stacks.collect::<Vec<_>>());
        assert_eq!(ends(&puzzle.start().to_string(), &lists).build(), Ok(puzzle));
    }
}

#[test]
fn a_bad_position_names_its_fault() {
    for (text, fault) in [
        ("", "write a peg"),
        ("A C", "write a peg"),
        ("[[1],[],[]", "write a peg"),
        ("AZ", "there is no peg Z"),
        ("[[1],[]]", "3 to 9 pegs"),
        ("[[],[],[]]", "1 to 100 disks, not 0"),
        ("[[0],[],[]]", "there is no disk 0"),
        ("[[2,1],[1],[]]", "disk 1 appears twice"),
        ("[[3,1],[],[]]", "disk 2 is missing"),
        ("[[1,2],[],[]]", "disk 2 is on the smaller disk 1"),
        (&"A".repeat(101), "1 to 100 disks, not 101"),
    ] {
        let message = text.parse::<Layout>().unwrap_err().to_string();
        assert!(message.contains(fault), "{text}: {message}");
    }
}

#[test]
fn a_bad_setup_names_its_fault() {
    for (setup, fault) in [
        (Puzzle::setup().disks(0), "1 to 100 disks, not 0"),
        (Puzzle::setup().disks(65).rules(Rules::Cyclic), "cyclic rules has 1 to 64 disks"),
        (Puzzle::setup().pegs(10), "3 to 9 pegs, not 10"),
        (ends("AAB", "C").disks(4), "the puzzle has 4 disks, but the start has 3"),
        (ends("AAB", "CC"), "the start has 3 disks, but the goal has 2"),
        (ends("A", "D").pegs(3), "the goal uses peg D, but there are 3 pegs"),
        (ends("[[1],[],[]]", "C").pegs(4), "the puzzle has 4 pegs, but the start has 3"),
    ] {
        let message = setup.build().unwrap_err().to_string();
        assert!(message.contains(fault), "{message}");
    }
}

#[test]
fn a_move_ignores_case_spaces_and_arrows() {
    assert_eq!(Move::parse("-a > c-").unwrap().to_string(), "A->C");
    for text in ["", "A", "ABC", "A\tC", "AZ", "13", "AÇ"] {
        assert_eq!(Move::parse(text), None, "{text}");
    }
}
