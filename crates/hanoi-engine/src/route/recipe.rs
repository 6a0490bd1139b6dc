//! The serde form of a route: its moves, or for a recursion, how to make it again with no search.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Count, Method, Route};
use crate::{Move, Puzzle, solver};

#[derive(Serialize, Deserialize)]
struct Recipe {
    puzzle: Puzzle,
    way: Way,
    count: Count,
}

#[derive(Serialize, Deserialize)]
enum Way {
    Listed(Vec<Move>),
    /// The puzzle's own recursion, after so many moves.
    Recursive(u128),
}

impl Serialize for Route {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (puzzle, way) = match &self.method {
            Method::Listed(_) => {
                (self.puzzle, Way::Listed(self.steps().map(|step| step.as_move()).collect()))
            }
            Method::Recursive(None) => (self.puzzle, Way::Recursive(0)),
            Method::Recursive(Some(origin)) => {
                (Puzzle { start: origin.0, ..self.puzzle }, Way::Recursive(origin.1))
            }
        };
        Recipe { puzzle, way, count: self.count }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Route {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Recipe { puzzle, way, count } = Recipe::deserialize(deserializer)?;
        let route = match way {
            Way::Listed(moves) => Self::from_moves(&puzzle, moves).map_err(D::Error::custom)?,
            Way::Recursive(made) => {
                let whole = solver::by_recursion(&puzzle)
                    .ok_or(D::Error::custom("no recursion solves this puzzle"))?;
                if made == 0 { whole } else { whole.remainder(made) }
            }
        };
        if count.moves > route.count.moves {
            return Err(D::Error::custom("the route is shorter than it says"));
        }
        Ok(Self { count, ..route })
    }
}
