//! `hanoi show`.

use std::io::Write;

use hanoi_engine::text::{self, plural};

use crate::output::Output;
use crate::puzzle_options::NamedPuzzle;
use crate::search_options::{RouteOptions, out_of_reach, watched};

/// Print the start, or a position along the solution
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  hanoi show 5 --after 12
  hanoi show 64 --after 1000000000000 --format letters
  hanoi show --start ACC --format words")]
pub(super) struct Show {
    /// Show the position K moves into the solution
    #[arg(long, value_name = "K", default_value = "0", hide_default_value = true)]
    after: u128,

    /// How to show it
    #[arg(long, default_value = "picture", ignore_case = true)]
    format: Format,

    #[command(flatten)]
    puzzle: NamedPuzzle,

    #[command(flatten)]
    search: RouteOptions,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    /// As the game draws it
    Picture,
    /// A peg per disk, largest first, as --start takes it
    Letters,
    /// In sentences, for screen readers
    Words,
    /// The puzzle from there, its rules and a format for the answer, to send to a model
    Prompt,
}

impl Show {
    pub(super) fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let puzzle = self.puzzle.puzzle()?;
        let mut position = *puzzle.start();
        if self.after > 0 {
            let route = watched(self.search.solver(), |solver| solver.solve(&puzzle))
                .map_err(out_of_reach)?;
            let after = self.after;
            let moves = route.count().moves;
            anyhow::ensure!(
                after <= moves,
                "--after {after} is past the end: the solution has {}",
                plural(moves, "move")
            );
            self.search.warn_if_unproven(route.count());
            position = route.position_after(after);
        }
        let shown = match self.format {
            Format::Picture => text::picture(&position),
            Format::Letters => format!("{position}\n"),
            Format::Words => text::describe(&position),
            Format::Prompt => {
                hanoi_judge::prompt(&puzzle.starting_at(position).expect("it is on the route"))
            }
        };
        Ok(out.write_all(shown.as_bytes())?)
    }
}
