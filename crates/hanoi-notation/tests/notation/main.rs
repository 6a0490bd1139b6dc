//! Writing and reading move lists, through the public API.
#![cfg(test)]

mod cases;
mod diagnoses;
mod distractions;
mod limits;
mod round_trips;
mod writing;

use hanoi_engine::{Puzzle, Route, Rules, Solver};
use hanoi_notation::{Listing, Report, Verifier};

fn verify(puzzle: &Puzzle, text: impl AsRef<[u8]>) -> Report {
    Verifier::default().verify(puzzle, text.as_ref(), &mut Solver::new()).unwrap()
}

/// How long a seeded test runs. `HANOI_ROUNDS` makes a long search of it.
fn rounds(usual: usize) -> usize {
    std::env::var("HANOI_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}

fn with_flags(report: Report) -> Report {
    report.advised(|name, value| format!("--{name} {}", value.unwrap_or("?")))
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
    let mut end = || String::from_iter((0..disks).map(|_| char::from(b'A' + rng.u8(..pegs as u8))));
    setup.start(end().parse().unwrap()).goal(end().parse().unwrap()).build().unwrap()
}
