//! `hanoi solve`.

use anyhow::ensure;
use hanoi_notation::{Format, Labels, Listing, Template};

use crate::output::{Output, warn};
use crate::puzzle_options::NamedPuzzle;
use crate::reading_options::labels;
use crate::search_options::{RouteOptions, out_of_reach, watched};

/// Print the moves of a shortest solution
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  hanoi solve 4 --format tree --depth 2
  hanoi solve 64 --skip 9223372036854775807 --limit 3
  hanoi solve 3 --template 'Move disk {disk} from Peg {from} to Peg {to}' --labels 1")]
pub(super) struct Solve {
    /// How to write the moves
    #[arg(long, default_value = "arrows", ignore_case = true)]
    format: FormatName,

    /// The same as --format json
    #[arg(long, conflicts_with_all = ["format", "template"])]
    json: bool,

    /// Any other wording, with {step}, {disk}, {from} and {to}
    #[arg(long, value_name = "TEXT", conflicts_with = "format", allow_hyphen_values = true)]
    template: Option<Template>,

    /// Write pegs as letters, or as numbers from 0 or from 1
    #[arg(long, ignore_case = true, value_parser = labels())]
    labels: Option<Labels>,

    /// In a tree, fold the calls this deep into one line each
    #[arg(long, value_name = "D")]
    depth: Option<usize>,

    /// Leave out the first K moves
    #[arg(long, value_name = "K", default_value = "0", hide_default_value = true)]
    skip: u128,

    /// Print at most M moves
    #[arg(long, value_name = "M")]
    limit: Option<u128>,

    #[command(flatten)]
    puzzle: NamedPuzzle,

    #[command(flatten)]
    search: RouteOptions,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum FormatName {
    /// A->C, one a line
    Arrows,
    /// The count, then lines like 1 3
    Pairs,
    /// [[disk, from, to], ...], with pegs from 0
    Json,
    /// A picture of every position
    Boards,
    /// The recursion as an outline
    Tree,
}

impl Solve {
    pub(super) fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let is_tree = self.format == FormatName::Tree;
        ensure!(is_tree || self.depth.is_none(), "--depth needs --format tree");
        let has_labels = self.format != FormatName::Boards;
        ensure!(has_labels || self.labels.is_none(), "--format boards has no labels to set");
        let puzzle = self.puzzle.puzzle()?;
        let route =
            watched(self.search.solver(), |solver| solver.solve(&puzzle)).map_err(out_of_reach)?;
        self.search.warn_if_unproven(route.count());
        if is_tree && !route.is_recursive() {
            warn(
                "this solution was searched for and has no recursive structure, so its tree is flat",
            );
        }

        let name = if self.json { FormatName::Json } else { self.format };
        let format = self.template.map(Format::Template).unwrap_or(match name {
            FormatName::Arrows => Format::Arrows,
            FormatName::Pairs => Format::Pairs,
            FormatName::Json => Format::Json,
            FormatName::Boards => Format::Boards,
            FormatName::Tree => Format::Tree(self.depth),
        });
        let listing = Listing { format, labels: self.labels, skip: self.skip, limit: self.limit };
        Ok(listing.write(&route, out)?)
    }
}
