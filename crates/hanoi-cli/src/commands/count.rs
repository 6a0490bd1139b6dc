//! `hanoi count`.

use std::io::Write;

use crate::output::Output;
use crate::puzzle_options::NamedPuzzle;
use crate::search_options::{RouteOptions, out_of_reach, watched};

/// Print the fewest moves that a puzzle takes
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  hanoi count 100
  hanoi count --start ACC --goal CAA
  hanoi count 20 --pegs 4 --json")]
pub(super) struct Count {
    /// Print {"moves": N, "proven": true}; if it is not proven, also "at_least"
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    puzzle: NamedPuzzle,

    #[command(flatten)]
    search: RouteOptions,
}

impl Count {
    pub(super) fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let puzzle = self.puzzle.puzzle()?;
        let count =
            watched(self.search.solver(), |solver| solver.count(&puzzle)).map_err(out_of_reach)?;
        self.search.warn_if_unproven(count);
        Ok(if self.json { out.json(&count) } else { writeln!(out, "{}", count.moves) }?)
    }
}
