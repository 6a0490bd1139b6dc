//! The puzzle of the day.

use super::random::Random;
use super::{Scrambler, Solver};
use crate::{Peg, Puzzle};

const DISKS: usize = 6;
const FEWEST_MOVES: u128 = 35;
const MOST_MOVES: u128 = 55;

impl Puzzle {
    /// A scramble of a few minutes. A date gives the same one in every frontend and release.
    pub fn daily(year: i32, month: u8, day: u8) -> Self {
        let date = i64::from(year) * 10_000 + i64::from(month) * 100 + i64::from(day);
        let mut random = Random(date as u64);
        let goal = Peg(random.below(3) as u8);
        let moves = FEWEST_MOVES + random.below(MOST_MOVES - FEWEST_MOVES + 1);
        let tower =
            Self::setup().disks(DISKS).goal(goal.into()).build().expect("six disks on three pegs");
        let scrambler = Scrambler::exactly(&tower, moves, random.next(), &Solver::new());
        scrambler
            .and_then(|mut scrambler| scrambler.draw())
            .expect("every distance up to 63 has a position")
    }
}
