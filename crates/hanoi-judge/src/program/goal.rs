//! Where an exercise lets the disks end.

use std::str::FromStr;

use hanoi_engine::{Layout, Puzzle, SetupError};

/// A goal as a teacher sets it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// This position.
    At(Layout),
    /// A tower on any other peg than the start's.
    Any,
}

impl FromStr for Goal {
    type Err = <Layout as FromStr>::Err;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("any") { Ok(Self::Any) } else { text.parse().map(Self::At) }
    }
}

impl Goal {
    /// A puzzle once for each goal that this allows in place of its own, the last peg first.
    pub fn puzzles(&self, puzzle: &Puzzle) -> Result<Vec<Puzzle>, SetupError> {
        let start = puzzle.start();
        let layout = |letters: String| letters.parse().expect("a peg or a position is a layout");
        let setup = Puzzle::setup().disks(start.disk_count()).pegs(start.peg_count());
        let setup = setup.rules(puzzle.rules()).start(layout(start.to_string()));
        let goals = match self {
            Self::At(goal) => vec![goal.clone()],
            Self::Any => {
                let others = start.pegs().rev().filter(|&peg| Some(peg) != start.tower_peg());
                others.map(|peg| layout(peg.to_string())).collect()
            }
        };
        goals.into_iter().map(|goal| setup.clone().goal(goal).build()).collect()
    }
}
