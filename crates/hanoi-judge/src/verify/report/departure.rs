//! The first move that left the shortest way, and what should have come in its place.

use std::fmt;

use hanoi_engine::{Call, Move, Peg, Position, Puzzle, Solver};
use serde::Serialize;

/// The first move that left the shortest way, whether it was wasted or illegal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Departure {
    /// The number of the move, from 1.
    #[serde(rename = "move")]
    pub number: u128,
    /// The number of its line, from 1.
    pub line: Option<u64>,
    /// A move that stays on the shortest way, in the list's own names for the pegs.
    pub expected: String,
    /// What the call that makes that move is for, such as `disks 1-2 from A to B`.
    pub call: Option<String>,
}

impl Departure {
    /// `None` if no move from `position` is proven to be best, or none is needed.
    pub(crate) fn new(
        puzzle: &Puzzle,
        number: u128,
        position: Position,
        line: Option<u64>,
        name: impl Fn(Peg) -> String,
        solver: &mut Solver,
    ) -> Option<Self> {
        let whole = solver.solve(puzzle).ok().filter(|route| route.count().proven)?;
        let made = number - 1;
        let (step, call) = if whole.position_after(made) == position {
            let calls = if whole.is_recursive() { whole.calls_after(made) } else { Vec::new() };
            let call = calls.last().map(|call| purpose(call, &name));
            (whole.steps_after(made).next()?, call)
        } else {
            let rest = solver
                .solve(&puzzle.starting_at(position)?)
                .ok()
                .filter(|route| route.count().proven)?;
            (rest.steps().next()?, None)
        };
        let Move { from, to } = step.as_move();
        let expected = format!("{}->{}", name(from), name(to));
        Some(Self { number, line, expected, call })
    }
}

fn purpose(call: &Call<'_>, name: impl Fn(Peg) -> String) -> String {
    let goal = call.subgoal();
    let from = goal.from.map(|peg| format!(" from {}", name(peg))).unwrap_or_default();
    let to = goal.to.map_or("their places".into(), name);
    if goal.smallest == goal.largest {
        format!("disk {}{from} to {to}", goal.largest)
    } else {
        format!("disks {}-{}{from} to {to}", goal.smallest, goal.largest)
    }
}

/// Two sentences.
impl fmt::Display for Departure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move {}", self.number)?;
        if let Some(line) = self.line {
            write!(f, ", line {line},")?;
        }
        write!(f, " is the first to leave the shortest way. {} was expected", self.expected)?;
        if let Some(call) = &self.call {
            write!(f, ", from the call that moves {call}")?;
        }
        write!(f, ".")
    }
}
