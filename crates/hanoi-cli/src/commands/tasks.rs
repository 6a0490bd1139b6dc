//! `hanoi tasks`.

use hanoi_engine::{Layout, MoveRange, Puzzle, Rules};
use hanoi_judge::{DiskCounts, Starts, Task};

use super::scramble::random_seed;
use crate::output::{Output, warn};
use crate::puzzle_options;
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
pub(super) struct Tasks {
    /// How many disks, as in 5, 3-10 or 4,6,8
    #[arg(short = 'n', long, value_name = "SIZES", default_value = "3")]
    disks: DiskCounts,

    /// How many tasks of each size
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(..=Task::MOST as i64))]
    count: u32,

    /// A number that gives the same tasks everywhere, and in every release
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Exactly this many moves from the goal, or any number in a range such as 5-15
    #[arg(long, value_name = "D")]
    moves: Option<MoveRange>,

    /// Start from a tower on A, and not from different scrambles
    #[arg(long, conflicts_with = "moves")]
    towers: bool,

    /// 3 to 9, named A to I [default: 3]
    #[arg(short, long, value_name = "P", value_parser = puzzle_options::peg_count)]
    pegs: Option<usize>,

    /// Any peg to any; only to the next, wrapping to A; only to a neighbour [default: standard]
    #[arg(long, ignore_case = true, value_parser = puzzle_options::rules())]
    rules: Option<Rules>,

    /// A peg, or any position [default: the last peg]
    #[arg(long, value_name = "POS")]
    goal: Option<Layout>,

    #[command(flatten)]
    search: SearchOptions,
}

impl Tasks {
    pub(super) fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let starts = match self.towers {
            true => Starts::AsGiven,
            false => Starts::Scrambled(self.seed.map_or_else(random_seed, Ok)?, self.moves),
        };
        let rules = self.rules.unwrap_or_default();
        let mut unproven = 0_u64;
        for disks in self.disks.iter() {
            let like = Puzzle::from_parts(Some(disks), self.pegs, rules, None, self.goal.clone())?;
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
