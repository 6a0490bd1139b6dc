//! Random starts for a puzzle's goal.

mod daily;
mod draws;
mod random;
mod reach;
mod three_pegs;

use std::collections::HashSet;

pub use draws::{Drawn, Draws, MoveRange, NotAMoveRange};
pub(crate) use random::Random;
use serde::{Deserialize, Serialize};
use three_pegs::Placer;

use crate::position::{only, smallest};
use crate::solver::search::{Layer, NoLayer};
use crate::solver::{frame_stewart, positions};
use crate::{Peg, Position, Puzzle, Solver};

/// The most that listing every position at the distance may take. It decides which method
/// is used, so changing it changes what seeds give.
const LAYER_MEMORY: usize = 256 << 20;
/// How many random positions of all the disks are solved in the hope of a far enough one.
const ATTEMPTS: usize = 8;
/// The most positions that are listed to choose different ones from.
const MOST_LISTED: usize = 1 << 18;

/// Why there is no scramble.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum ScrambleError {
    /// The first distance is more than the second, which is the greatest there is.
    #[error("no position is {0} moves from this goal; the largest possible is {1}")]
    TooFar(u128, u128),
    /// A position at this distance may exist, but none was found.
    #[error("found no position that is proven to be {0} moves from this goal; try fewer moves")]
    NotFound(u128),
    /// More different positions were asked for, the first number, than there are.
    #[error("{0} different positions were asked for, but there {verb} only {1}", verb = if *.1 == 1 { "is" } else { "are" })]
    TooFew(u128, u128),
    /// There may be as many different positions as were asked for, but only this many were found.
    #[error("found only {0} different positions; ask for fewer")]
    NoMoreFound(u128),
    /// More were asked for within a range of moves than are ever drawn at once.
    #[error("a range of moves gives at most {} positions at once", draws::MOST_WITHIN_A_RANGE)]
    TooMany,
    /// The machine allows only this many bytes, and more might have given another position.
    #[error("this seed needs more memory than the {} MiB that this machine allows", .0 >> 20)]
    TooLittleMemory(usize),
    /// The search was stopped, as [`Solver::stop_when`] allows.
    #[error("the search was stopped")]
    Stopped,
}

enum Method {
    Anywhere,
    AtGoal,
    ThreePegs(Box<Placer>, u128),
    Layer(Box<Layer>),
    /// Solves far positions, and stops short of the goal.
    AlongRoutes(Box<Solver>, u128),
}

/// Draws starts for a puzzle's goal and rules. A seed always gives the same ones.
pub struct Scrambler {
    puzzle: Puzzle,
    random: Random,
    method: Method,
}

impl Scrambler {
    /// Draws from all positions but the goal, evenly.
    pub fn new(puzzle: &Puzzle, seed: u64) -> Self {
        Self { puzzle: *puzzle, random: Random(seed), method: Method::Anywhere }
    }

    /// Draws positions whose fewest moves are proven to be exactly `moves`.
    pub fn exactly(
        puzzle: &Puzzle,
        moves: u128,
        seed: u64,
        solver: &Solver,
    ) -> Result<Self, ScrambleError> {
        let method = if moves == 0 {
            Method::AtGoal
        } else if puzzle.goal.peg_count() == 3 {
            let placer = Placer::new(puzzle);
            if moves > placer.farthest() {
                return Err(ScrambleError::TooFar(moves, placer.farthest()));
            }
            Method::ThreePegs(Box::new(placer), moves)
        } else if reach::is_plainly_too_far(puzzle, moves, solver) {
            return Err(ScrambleError::NotFound(moves));
        } else {
            let wanted = solver.wanted_memory().min(LAYER_MEMORY);
            let allowed = solver.allowed_memory().min(LAYER_MEMORY);
            match Layer::new(puzzle, moves, allowed, solver.watch()) {
                Ok(layer) => Method::Layer(Box::new(layer)),
                Err(NoLayer::Farthest(most)) => {
                    return Err(ScrambleError::TooFar(moves, most.into()));
                }
                Err(NoLayer::Stopped) => return Err(ScrambleError::Stopped),
                Err(NoLayer::TooLarge) if allowed < wanted => {
                    return Err(ScrambleError::TooLittleMemory(allowed));
                }
                Err(NoLayer::TooLarge) => Method::AlongRoutes(Box::new(solver.fresh()), moves),
            }
        };
        Ok(Self { method, ..Self::new(puzzle, seed) })
    }

    /// Draws positions `moves` from the goal if that is given, and otherwise from anywhere.
    pub fn with(
        puzzle: &Puzzle,
        moves: Option<u128>,
        seed: u64,
        solver: &Solver,
    ) -> Result<Self, ScrambleError> {
        moves
            .map_or(Ok(Self::new(puzzle, seed)), |moves| Self::exactly(puzzle, moves, seed, solver))
    }

    /// The next `count` puzzles that have different starts, or an error if there are too few.
    fn without_repeats(
        mut self,
        count: usize,
    ) -> Result<impl Iterator<Item = Result<Puzzle, ScrambleError>>, ScrambleError> {
        let Self { puzzle, method, .. } = &self;
        let goal = puzzle.goal;
        let wanted = count as u128;
        // Some positions are seldom drawn, so where there are not many to spare, all are listed.
        let mut listed = None;
        let all = match method {
            Method::Anywhere => Some(positions(goal.disk_count(), goal.peg_count()) - 1),
            Method::AtGoal => Some(1),
            Method::Layer(layer) => Some(layer.len()),
            Method::ThreePegs(placer, moves) => {
                listed = placer.all(*moves, count.saturating_mul(4).clamp(64, MOST_LISTED));
                listed.as_ref().map(|all| all.len() as u128)
            }
            Method::AlongRoutes(..) => None,
        };
        if let Some(all) = all.filter(|&all| all < wanted) {
            return Err(ScrambleError::TooFew(wanted, all));
        }
        let patience =
            if matches!(method, Method::AlongRoutes(..)) { 20 } else { 40 * wanted + 1000 };
        let mut seen = HashSet::new();
        Ok((0..wanted).map(move |found| {
            if let Some(listed) = &mut listed {
                let start = listed.swap_remove(self.random.below(listed.len() as u128) as usize);
                return Ok(Puzzle { start, ..self.puzzle });
            }
            for _ in 0..patience {
                let drawn = self.draw()?;
                if seen.insert(drawn.start.to_string()) {
                    return Ok(drawn);
                }
            }
            Err(ScrambleError::NoMoreFound(found))
        }))
    }

    /// The puzzle with its next random start.
    pub fn draw(&mut self) -> Result<Puzzle, ScrambleError> {
        let Self { puzzle, random, method } = self;
        let start = match method {
            Method::AtGoal => puzzle.goal,
            Method::Anywhere => loop {
                let start = shuffled(puzzle.goal, puzzle.goal.disk_count(), random);
                if start != puzzle.goal {
                    break start;
                }
            },
            Method::ThreePegs(placer, moves) => {
                placer.place(*moves, random).ok_or(ScrambleError::NotFound(*moves))?
            }
            Method::Layer(layer) => {
                layer.get(random.below(layer.len())).expect("the rank is within the layer")
            }
            Method::AlongRoutes(solver, moves) => {
                let start = along_routes(puzzle, *moves, solver, random);
                if solver.is_stopped() {
                    return Err(ScrambleError::Stopped);
                }
                if solver.was_squeezed() {
                    return Err(ScrambleError::TooLittleMemory(solver.allowed_memory()));
                }
                start.ok_or(ScrambleError::NotFound(*moves))?
            }
        };
        Ok(Puzzle { start, ..*puzzle })
    }
}

fn shuffled(mut position: Position, disks: usize, random: &mut Random) -> Position {
    for disk in position.disks().take(disks) {
        position.put(only(disk), Peg(random.below(position.peg_count() as u128) as u8));
    }
    position
}

fn along_routes(
    puzzle: &Puzzle,
    moves: u128,
    solver: &mut Solver,
    random: &mut Random,
) -> Option<Position> {
    let disks = puzzle.goal.disk_count();
    let pegs = puzzle.goal.peg_count();
    // The outer `None` is an unproven route, the inner one a route that is too short.
    let mut stop_short = |start| {
        let route = solver.solve_exactly(&Puzzle { start, ..*puzzle })?;
        Some(route.count().moves.checked_sub(moves).map(|spare| route.position_after(spare)))
    };
    // The fewer disks are shuffled, the quicker the search, so begin with barely enough.
    let enough = (1..disks).find(|&n| frame_stewart::moves(n, pegs) >= moves).unwrap_or(disks);
    let enough = if puzzle.rules == crate::Rules::Standard { enough } else { 1 };
    let heights = (enough..disks).flat_map(|height| [height; 2]).chain([disks; ATTEMPTS]);
    let random_starts = heights.map(|height| shuffled(puzzle.goal, height, random));
    random_starts.map_while(&mut stop_short).flatten().next().or_else(|| {
        // A tower is about as far as a position gets, and on four pegs it needs no search.
        let first = random.below(pegs as u128) as usize;
        (first..first + pegs).find_map(|peg| {
            let mut tower = puzzle.goal;
            tower.put(smallest(disks), Peg((peg % pegs) as u8));
            stop_short(tower).flatten()
        })
    })
}
