//! Puzzles in rising order, for a player to climb.

use crate::Rules::{Adjacent, Cyclic, Standard};
use crate::{Bests, Puzzle, Rules};

/// A name, the pegs, the rules, the start and the fewest moves. Each ends on the last peg.
/// Progress is read off the personal bests, so changing a puzzle would lose it.
const RUNGS: [(&str, usize, Rules, &str, u128); 20] = [
    ("Two disks", 3, Standard, "AA", 3),
    ("Three disks", 3, Standard, "AAA", 7),
    ("A first scramble", 3, Standard, "BCA", 7),
    ("Four disks", 3, Standard, "AAAA", 15),
    ("Four scrambled", 3, Standard, "ACBA", 15),
    ("A fourth peg", 4, Standard, "AAAA", 9),
    ("Neighbours only", 3, Adjacent, "AA", 8),
    ("One way round", 3, Cyclic, "AA", 7),
    ("Five disks", 3, Standard, "AAAAA", 31),
    ("Five scrambled", 3, Standard, "BACBC", 21),
    ("Six on four pegs", 4, Standard, "AAAAAA", 17),
    ("Three, one way round", 3, Cyclic, "AAA", 21),
    ("Three, neighbours only", 3, Adjacent, "AAA", 26),
    ("Six scrambled on four pegs", 4, Standard, "BCADBA", 13),
    ("Six disks", 3, Standard, "AAAAAA", 63),
    ("Six scrambled", 3, Standard, "ACBCAB", 58),
    ("Four, one way round", 3, Cyclic, "AAAA", 59),
    ("Eight on four pegs", 4, Standard, "AAAAAAAA", 33),
    ("Four pegs, neighbours only", 4, Adjacent, "AAAA", 34),
    ("Seven disks", 3, Standard, "AAAAAAA", 127),
];

/// One puzzle of the ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Rung {
    /// Its place, from 1.
    pub number: usize,
    /// A few words that name it.
    pub name: &'static str,
    /// The puzzle.
    #[serde(flatten)]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub puzzle: Puzzle,
    /// The fewest moves, which are proven.
    pub fewest: u128,
    /// How far the player has come with it.
    pub standing: Standing,
}

/// How well a puzzle has been solved without help.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Standing {
    /// Not yet.
    Unsolved,
    /// In more than the fewest moves.
    Solved,
    /// In the fewest.
    Fewest,
}

impl Bests {
    /// The ladder from the bottom, with the progress that these bests show.
    pub fn ladder(&self) -> Vec<Rung> {
        let rung = |(number, (name, pegs, rules, start, fewest)): (usize, (_, _, _, &str, _))| {
            let setup =
                Puzzle::setup().pegs(pegs).rules(rules).start(start.parse().expect("a position"));
            let puzzle = setup.build().expect("each rung is a puzzle");
            let standing = match self.get(&puzzle) {
                None => Standing::Unsolved,
                Some(best) if best.moves > fewest => Standing::Solved,
                Some(_) => Standing::Fewest,
            };
            Rung { number, name, puzzle, fewest, standing }
        };
        (1..).zip(RUNGS).map(rung).collect()
    }

    /// The rung to try after a puzzle: the next that is unsolved or, once all are solved, the
    /// next that can be solved in fewer moves.
    pub fn next_rung(&self, after: &Puzzle) -> Option<Rung> {
        let mut ladder = self.ladder();
        let climbed =
            ladder.iter().position(|rung| rung.puzzle == *after).map_or(0, |index| index + 1);
        ladder.rotate_left(climbed);
        ladder
            .into_iter()
            .filter(|rung| rung.standing < Standing::Fewest)
            .min_by_key(|rung| rung.standing)
    }
}
