//! The one way to name a puzzle, in every command.

use std::ops::RangeInclusive;

use anyhow::Context;
use anyhow::{bail, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hanoi_engine::{Layout, Puzzle, Rules};
use hanoi_judge::{Assignment, DiskCounts, Goal};

/// All of a puzzle but its number of disks.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Puzzle")]
pub(crate) struct BoardOptions {
    /// 3 to 9, named A to I [default: 3, or what the positions imply]
    #[arg(short, long, value_name = "P", value_parser = peg_count, allow_negative_numbers = true)]
    pub(crate) pegs: Option<usize>,

    /// Any peg to any; only to the next, wrapping to A; only to a neighbour [default: standard]
    #[arg(long, ignore_case = true, value_parser = rules())]
    pub(crate) rules: Option<Rules>,

    /// A tower (A), a peg per disk with the largest first (ACC), or each peg's disks from
    /// bottom to top ([[3],[],[2,1]]) [default: A]
    #[arg(long, value_name = "POS")]
    #[allow(rustdoc::broken_intra_doc_links, reason = "this is help text")]
    pub(crate) start: Option<Layout>,

    /// Written like the start [default: the last peg]
    #[arg(long, value_name = "POS")]
    pub(crate) goal: Option<Goal>,
}

impl BoardOptions {
    pub(crate) fn puzzle(&self, disks: Option<usize>) -> anyhow::Result<Puzzle> {
        let Self { pegs, rules, start, goal } = self.clone();
        let goal = match goal {
            Some(Goal::Any) => bail!("only grade takes any peg for the goal"),
            Some(Goal::At(layout)) => Some(layout),
            None => None,
        };
        Ok(Puzzle::from_parts(disks, pegs, rules.unwrap_or_default(), start, goal)?)
    }

    /// The puzzle once for each goal that is allowed, the last peg first.
    pub(crate) fn puzzles(&self, disks: Option<usize>) -> anyhow::Result<Vec<Puzzle>> {
        let Some(Goal::Any) = self.goal else { return Ok(vec![self.puzzle(disks)?]) };
        Ok(Goal::Any.puzzles(&Self { goal: None, ..self.clone() }.puzzle(disks)?)?)
    }

    /// The sizes that were given, or else the usual ones, unless the positions imply one.
    pub(crate) fn sizes(
        &self,
        given: Option<&DiskCounts>,
        usual: RangeInclusive<usize>,
    ) -> Vec<Option<usize>> {
        if let Some(sizes) = given {
            sizes.iter().map(Some).collect()
        } else if usual.clone().all(|disks| self.puzzles(Some(disks)).is_ok()) {
            usual.map(Some).collect()
        } else {
            vec![None]
        }
    }
}

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Puzzle")]
pub(crate) struct PuzzleOptions {
    /// 1 to 100, or to 64 under restricted rules [default: 3, or what the positions imply]
    #[arg(short = 'n', long, value_name = "N", value_parser = disk_count, allow_negative_numbers = true)]
    pub(crate) disks: Option<usize>,

    #[command(flatten)]
    pub(crate) board: BoardOptions,
}

impl PuzzleOptions {
    pub(crate) const IDS: [&str; 5] = ["disks", "pegs", "rules", "start", "goal"];

    pub(crate) fn puzzle(&self) -> anyhow::Result<Puzzle> {
        self.board.puzzle(self.disks)
    }

    /// A saved game has to be of this puzzle only if one is named.
    pub(crate) fn assignment(&self) -> anyhow::Result<Assignment> {
        self.puzzle().map(if self.is_empty() { Assignment::ByDefault } else { Assignment::Exactly })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.disks.is_none()
            && matches!(
                self.board,
                BoardOptions { pegs: None, rules: None, start: None, goal: None }
            )
    }
}

/// The puzzle options of a command that takes no file, where a bare number is the disks.
#[derive(Args, Debug)]
pub(crate) struct NamedPuzzle {
    /// The number of disks, as with --disks
    #[arg(value_name = "DISKS", value_parser = bare_disk_count, allow_negative_numbers = true)]
    bare_disks: Option<usize>,

    #[command(flatten)]
    options: PuzzleOptions,
}

impl NamedPuzzle {
    pub(crate) fn puzzle(&self) -> anyhow::Result<Puzzle> {
        self.options()?.puzzle()
    }

    pub(crate) fn options(&self) -> anyhow::Result<PuzzleOptions> {
        if let Some((bare, named)) = self.bare_disks.zip(self.options.disks) {
            ensure!(bare == named, "the disks are given twice, as {bare} and as {named}");
        }
        let disks = self.bare_disks.or(self.options.disks);
        Ok(PuzzleOptions { disks, ..self.options.clone() })
    }
}

fn disk_count(text: &str) -> anyhow::Result<usize> {
    text.parse().ok().context("the disks are a whole number from 1 to 100")
}

fn bare_disk_count(text: &str) -> anyhow::Result<usize> {
    if text.starts_with(char::is_alphabetic) {
        anyhow::bail!("that is no number of disks; a command is spelt as in --help and comes first")
    } else {
        disk_count(text)
    }
}

fn peg_count(text: &str) -> anyhow::Result<usize> {
    text.parse().ok().context("the pegs are a whole number from 3 to 9")
}

fn rules() -> impl TypedValueParser<Value = Rules> {
    PossibleValuesParser::new(Rules::ALL.iter().map(|rules| rules.name()))
        .try_map(|name| name.parse())
}
