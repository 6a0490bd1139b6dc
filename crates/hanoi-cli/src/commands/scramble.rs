//! `hanoi scramble`.

use std::io::Write;

use anyhow::Context;
use hanoi_engine::{Count, Drawn, Draws, MoveRange, Puzzle};

use crate::output::{Output, warn};
use crate::puzzle_options::NamedPuzzle;
use crate::search_options::{SearchOptions, out_of_reach, unseeded_solver, watched};

/// Print random start positions, one a line
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  hanoi scramble 6
  hanoi scramble 8 --moves 20 --count 5 --seed 1
  hanoi scramble 7 --pegs 4 --count 3 --json")]
#[command(mut_arg("start", |start| start.hide(true)))]
pub(super) struct Scramble {
    /// Exactly this many moves from the goal, or any number in a range such as 5-15
    #[arg(long, value_name = "D")]
    moves: Option<MoveRange>,

    /// How many positions
    #[arg(long, value_name = "N", default_value = "1")]
    count: usize,

    /// Give no position twice
    #[arg(long)]
    unique: bool,

    /// A number that gives the same positions everywhere, and in every release
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Print each as an object: disks, pegs, rules, start, goal, fewest and proven
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    puzzle: NamedPuzzle,

    #[command(flatten)]
    search: SearchOptions,
}

#[derive(serde::Serialize)]
struct PuzzleRecord {
    #[serde(flatten)]
    puzzle: Puzzle,
    fewest: u128,
    proven: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<u128>,
}

pub(super) fn random_seed() -> anyhow::Result<u64> {
    getrandom::u64().context("the system gives no random numbers")
}

impl Scramble {
    pub(super) fn run(self, out: &mut Output) -> anyhow::Result<()> {
        anyhow::ensure!(
            self.puzzle.options()?.board.start.is_none(),
            "scramble chooses the start; leave out --start"
        );
        let puzzle = self.puzzle.puzzle()?;
        let seed = self.seed.map_or_else(random_seed, Ok)?;
        let solver = if self.seed.is_some() {
            self.search.solver()
        } else {
            unseeded_solver(self.search.memory)
        };
        let draws = Draws { count: self.count, seed, moves: self.moves, unique: self.unique };
        let unproven = watched(solver, |solver| {
            let mut unproven = 0_u64;
            for drawn in draws.of(&puzzle, solver)? {
                let Drawn { puzzle: drawn, moves, .. } = drawn?;
                if !self.json {
                    writeln!(out, "{}", drawn.start())?;
                    continue;
                }
                let line = match moves {
                    Some(fewest) => {
                        PuzzleRecord { puzzle: drawn, fewest, proven: true, at_least: None }
                    }
                    None => {
                        let Count { moves, proven, at_least, .. } =
                            solver.count(&drawn).map_err(out_of_reach)?;
                        PuzzleRecord { puzzle: drawn, fewest: moves, proven, at_least }
                    }
                };
                unproven += u64::from(!line.proven);
                out.json(&line)?;
            }
            anyhow::Ok(unproven)
        })?;
        if unproven > 0 {
            warn(format_args!("for {unproven} of these, \"fewest\" is only the best known"));
        }
        Ok(())
    }
}
