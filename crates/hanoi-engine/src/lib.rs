//! The Tower of Hanoi: its rules, exact solvers, and a game in progress.
//!
//! ```
//! use hanoi_engine::{Game, Move, Puzzle, Solver, text};
//!
//! // Play a move, then let the engine take over.
//! let mut game = Game::new(Puzzle::setup().disks(3).build()?)?;
//! game.play(Move::parse("AC").ok_or("not a move")?)?;
//! assert_eq!(game.adviser().route().count().moves, 6);
//! game.finish();
//! assert_eq!(text::outcome(&game), "Solved in 7 moves - the fewest possible, 2^3 - 1.");
//!
//! // Solutions are lazy, so the middle of a huge one comes at once.
//! let route = Solver::new().solve(&Puzzle::setup().disks(64).build()?)?;
//! let middle = route.steps_after(route.count().moves / 2).next().ok_or("no move")?;
//! assert_eq!((middle.disk.size(), middle.as_move().to_string()), (64, "A->C".into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A frontend needs [`Game`] and [`text`]; a script needs [`Puzzle`] and [`Solver`].
//! Nothing here touches a terminal, a file or a clock.

mod bests;
mod fields;
mod game;
mod ladder;
mod layout;
mod moves;
mod position;
mod puzzle;
mod review;
mod route;
mod rules;
mod scramble;
mod solver;
pub mod text;

pub use bests::Bests;
pub use game::{Adviser, Filing, Game, GameId, Keeper, Kept, LoadError, Score, TooLargeToPlay};
pub use ladder::{Rung, Standing};
pub use layout::{Layout, LayoutError};
pub use moves::{Disk, Move, Peg, Step};
pub use position::Position;
pub use puzzle::{Puzzle, Setup, SetupError};
pub use review::{Pattern, Review, Slip};
pub use route::{Call, Count, Part, Route, Subgoal};
pub use rules::{IllegalMove, Rules, UnknownRules};
pub use scramble::{Drawn, Draws, MoveRange, NotAMoveRange, ScrambleError, Scrambler};
pub use solver::{OutOfReach, Progress, Solver};
