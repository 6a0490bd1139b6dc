//! Several scrambles at once, from anywhere, at one distance or within a range of them.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::{Random, ScrambleError, Scrambler};
use crate::{Puzzle, Solver};

/// The positions that are drawn within a range of moves are all held in memory at once.
pub(super) const MOST_WITHIN_A_RANGE: usize = 100_000;

/// Numbers of moves from the goal, written like `7` or `5-15`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveRange {
    least: u128,
    most: u128,
}

impl MoveRange {
    /// From the smaller of two numbers to the larger.
    pub fn between(one: u128, other: u128) -> Self {
        Self { least: one.min(other), most: one.max(other) }
    }

    /// Its smallest number.
    pub fn least(self) -> u128 {
        self.least
    }

    /// Its largest number.
    pub fn most(self) -> u128 {
        self.most
    }
}

/// A text that is neither a number of moves nor a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the moves are a whole number, or a range with its smaller number first, as in 5-15")]
pub struct NotAMoveRange;

impl FromStr for MoveRange {
    type Err = NotAMoveRange;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (least, most) = text.split_once(['-', '–']).unwrap_or((text, text));
        match (least.trim().parse(), most.trim().parse()) {
            (Ok(least), Ok(most)) if least <= most => Ok(Self { least, most }),
            _ => Err(NotAMoveRange),
        }
    }
}

impl fmt::Display for MoveRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.least == self.most {
            write!(f, "{}", self.least)
        } else {
            write!(f, "{}-{}", self.least, self.most)
        }
    }
}

/// Which scrambles are wanted. The same order always gives the same ones.
#[derive(Clone, Copy, Debug)]
pub struct Draws {
    /// How many.
    pub count: usize,
    /// What decides which.
    pub seed: u64,
    /// How far from the goal, if that matters. A range ends early where no position is farther.
    pub moves: Option<MoveRange>,
    /// Whether no start may come twice.
    pub unique: bool,
}

/// One scramble.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drawn {
    /// The puzzle, with its new start.
    pub puzzle: Puzzle,
    /// Its proven fewest moves, if a distance was asked for.
    pub moves: Option<u128>,
}

type Drawing = Box<dyn Iterator<Item = Result<Drawn, ScrambleError>>>;

impl Draws {
    /// From anywhere, and with repeats allowed.
    pub fn new(count: usize, seed: u64) -> Self {
        Self { count, seed, moves: None, unique: false }
    }

    /// The scrambles for a puzzle's goal and rules.
    pub fn of(self, puzzle: &Puzzle, solver: &Solver) -> Result<Drawing, ScrambleError> {
        match self.moves {
            Some(range) if range.least < range.most => {
                Ok(Box::new(self.within(range, puzzle, solver)?.into_iter().map(Ok)))
            }
            exact => self.at(exact.map(MoveRange::least), puzzle, solver),
        }
    }

    fn at(
        self,
        moves: Option<u128>,
        puzzle: &Puzzle,
        solver: &Solver,
    ) -> Result<Drawing, ScrambleError> {
        let mut scrambler = Scrambler::with(puzzle, moves, self.seed, solver)?;
        let with_moves =
            move |drawn: Result<Puzzle, _>| drawn.map(|puzzle| Drawn { puzzle, moves });
        Ok(if self.unique {
            Box::new(scrambler.without_repeats(self.count)?.map(with_moves))
        } else {
            Box::new((0..self.count).map(move |_| with_moves(scrambler.draw())))
        })
    }

    /// Gives each scramble a random distance. Where a distance has too few, others make up for it.
    fn within(
        self,
        mut range: MoveRange,
        puzzle: &Puzzle,
        solver: &Solver,
    ) -> Result<Vec<Drawn>, ScrambleError> {
        if self.count > MOST_WITHIN_A_RANGE {
            return Err(ScrambleError::TooMany);
        }
        let mut random = Random(self.seed);
        let mut found = BTreeMap::<u128, Vec<Drawn>>::new();
        // The distances that have no more to give, each with how many it has.
        let mut used_up = BTreeMap::new();
        loop {
            let total: usize = found.values().map(Vec::len).sum();
            if total == self.count {
                return Ok(shuffled(found.into_values().flatten().collect(), &mut random));
            }
            let width = (range.most - range.least).saturating_add(1);
            if used_up.keys().filter(|&&moves| moves <= range.most).count() as u128 == width {
                return Err(ScrambleError::TooFew(self.count as u128, total as u128));
            }
            let mut wanted = BTreeMap::new();
            let distances = std::iter::repeat_with(|| range.least + random.below(width));
            for moves in
                distances.filter(|moves| !used_up.contains_key(moves)).take(self.count - total)
            {
                *wanted.entry(moves).or_insert_with(|| found.get(&moves).map_or(0, Vec::len)) += 1;
            }
            for (moves, count) in wanted {
                let order = Self { count, seed: random.next(), ..self };
                match order.as_many_as_there_are(moves, puzzle, solver) {
                    Ok(drawn) => {
                        if drawn.len() < count {
                            used_up.insert(moves, drawn.len());
                        }
                        let earlier = found.entry(moves).or_default();
                        if drawn.len() > earlier.len() {
                            *earlier = drawn;
                        }
                    }
                    Err(why) => {
                        range.most = farthest_left(why, range)?;

                        break;
                    }
                }
            }
        }
    }

    fn as_many_as_there_are(
        self,
        moves: u128,
        puzzle: &Puzzle,
        solver: &Solver,
    ) -> Result<Vec<Drawn>, ScrambleError> {
        let drawing = match self.at(Some(moves), puzzle, solver) {
            Err(ScrambleError::TooFew(_, all)) => {
                Self { count: all as usize, ..self }.at(Some(moves), puzzle, solver)
            }
            other => other,
        };
        drawing?.take_while(|drawn| !matches!(drawn, Err(ScrambleError::NoMoreFound(_)))).collect()
    }
}

/// Where a range has to end after a failure, unless that leaves nothing of it.
fn farthest_left(why: ScrambleError, range: MoveRange) -> Result<u128, ScrambleError> {
    match why {
        ScrambleError::TooFar(_, farthest) if farthest >= range.least => Ok(farthest),
        ScrambleError::TooFar(_, farthest) => Err(ScrambleError::TooFar(range.least, farthest)),
        ScrambleError::NotFound(moves) if moves > range.least => Ok(moves - 1),
        why => Err(why),
    }
}

fn shuffled(mut drawn: Vec<Drawn>, random: &mut Random) -> Vec<Drawn> {
    for last in (1..drawn.len()).rev() {
        drawn.swap(last, random.below(last as u128 + 1) as usize);
    }
    drawn
}
