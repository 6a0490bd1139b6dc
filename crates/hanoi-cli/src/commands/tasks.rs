//! `hanoi tasks`.

use hanoi_engine::MoveRange;
use hanoi_judge::{DiskCounts, Split, Starts, Task};

use super::scramble::random_seed;
use crate::output::{Output, warn};
use crate::puzzle_options::BoardOptions;
use crate::search_options::{SearchOptions, watched};

/// Print puzzles as tasks for a language model, one JSON object a line
///
/// Each has id, prompt, disks, pegs, rules, start, goal, fewest and proven. Add the model's reply
/// as "answer", and it is a record for verify --batch.
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  hanoi tasks --disks 3-10 --count 20 --seed 1
  hanoi tasks --disks 8 --moves 20-40 --count 5
  hanoi tasks --disks 1-12 --towers")]
#[command(mut_arg("start", |start| start.help("Start every task here, and not from different scrambles")))]
pub(super) struct Tasks {
    /// How many tasks of each size
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(..=Task::MOST as i64))]
    count: u32,

    /// A number that gives the same tasks everywhere, and in every release
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Exactly this many moves from the goal, or any number in a range such as 5-15
    #[arg(long, value_name = "D", conflicts_with = "start")]
    moves: Option<MoveRange>,

    /// Take only the puzzles for train, or only those for test, so that no two seeds overlap
    #[arg(long, value_name = "PART", conflicts_with_all = ["towers", "start"])]
    split: Option<Split>,

    /// Start from a tower on A, and not from different scrambles
    #[arg(long, conflicts_with = "moves")]
    towers: bool,

    /// The numbers of disks, as with --disks
    #[arg(value_name = "SIZES", conflicts_with = "disks")]
    bare_disks: Option<DiskCounts>,

    /// The numbers of disks, as in 5, 1-8 or 2,4,6
    #[arg(short = 'n', long, value_name = "SIZES", help_heading = "Puzzle")]
    disks: Option<DiskCounts>,

    #[command(flatten)]
    board: BoardOptions,

    #[command(flatten)]
    search: SearchOptions,
}

impl Tasks {
    pub(super) fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let starts = if self.towers || self.board.start.is_some() {
            Starts::AsGiven
        } else {
            Starts::Scrambled {
                seed: self.seed.map_or_else(random_seed, Ok)?,
                moves: self.moves,
                split: self.split,
            }
        };
        let mut unproven = 0_u64;
        for disks in self.board.sizes(self.bare_disks.as_ref().or(self.disks.as_ref()), 3..=3) {
            let like = self.board.puzzle(disks)?;
            let several =
                |solver: &mut _| Task::several(&like, starts, self.count as usize, solver);
            for task in watched(self.search.solver(), several)? {
                unproven += u64::from(!task.proven);
                out.json(&task)?;
            }
        }
        if unproven > 0 {
            warn(format_args!("for {unproven} of these, \"fewest\" is only the best known"));
        }
        Ok(())
    }
}
