//! Writing, reading and judging move lists, through the public API.
#![cfg(test)]

mod cases;
mod diagnoses;
mod forms;
mod limits;
mod programs;
mod round_trips;
mod writing;

use std::io::Read;

use hanoi_engine::{Puzzle, Route, Rules, Solver};
use hanoi_judge::{Assignment, Detail, Options, Report, judge};
use hanoi_notation::Listing;

fn verify(puzzle: &Puzzle, text: impl AsRef<[u8]>) -> Report {
    verify_with(&Options::default(), puzzle, text.as_ref())
}

fn verify_with(options: &Options, puzzle: &Puzzle, text: impl Read) -> Report {
    let judged =
        judge(Assignment::Exactly(*puzzle), text, options, Detail::Report, &mut Solver::new());
    judged
        .unwrap()
        .report
        .advised(|advice| format!("--{} {}", advice.field(), advice.quoted_value()))
}

/// How long a seeded test runs. `HANOI_ROUNDS` makes a long search of it.
fn rounds(usual: usize) -> usize {
    std::env::var("HANOI_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}

fn tower(disks: usize) -> Puzzle {
    Puzzle::setup().disks(disks).build().unwrap()
}

fn solve(puzzle: &Puzzle) -> Route {
    Solver::new().solve(puzzle).unwrap()
}

fn written(route: &Route, listing: &Listing) -> String {
    let mut text = Vec::new();
    listing.write(route, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn random_puzzle(rng: &mut fastrand::Rng) -> Puzzle {
    let (disks, pegs) = (rng.usize(1..=4), [3, 3, 4, 5, 9][rng.usize(..5)]);
    let setup = Puzzle::setup().disks(disks).pegs(pegs).rules(Rules::ALL[rng.usize(..3)]);
    let mut end =
        || (0..disks).map(|_| char::from(b'A' + rng.u8(..pegs as u8))).collect::<String>();
    setup.start(end().parse().unwrap()).goal(end().parse().unwrap()).build().unwrap()
}
