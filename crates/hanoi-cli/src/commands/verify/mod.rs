//! `hanoi verify`.

mod batch;
mod class;
mod explanation;
mod files;
mod groups;
mod judging;
mod lines;
mod record;
mod warnings;

use std::collections::BTreeMap;
use std::path::PathBuf;

use hanoi_judge::{Report, Verdict};

use crate::Status;
use crate::class::ClassOptions;
use crate::output::{Output, is_closed};
use crate::puzzle_options::PuzzleOptions;
use crate::reading_options::ReadingOptions;
use crate::search_options::RouteOptions;

/// Judge a list of moves: homework, a program's output or a model's reply
///
/// The verdict is optimal or solved (exit 0); unfinished, illegal or inconsistent (exit 1); or
/// unreadable (exit 2). Several files give a table, and the worst of their statuses.
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  hanoi solve 5 | hanoi verify -n 5
  hanoi verify -n 3 --csv --each homework
  hanoi verify --batch replies.jsonl --by disks")]
#[command(mut_arg("each", |each| each.conflicts_with_all(["files", "batch", "explain"])))]
pub(super) struct Verify {
    /// Move lists, saved games or folders of them; standard input if there are none, or for -
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Judge JSON Lines with id, answer, and any of disks, pegs, rules, start, goal, labels, names
    #[arg(long, value_name = "FILE", conflicts_with = "files")]
    batch: Option<PathBuf>,

    /// Print each report as one JSON object
    #[arg(long)]
    json: bool,

    /// Print a gradebook for a spreadsheet, with a row for each file or record
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Begin the CSV with a byte-order mark, which Excel needs to show names such as Zoë
    #[arg(long, requires = "csv")]
    excel: bool,

    /// Print each line of one list with what it was read as
    #[arg(long, conflicts_with_all = ["batch", "csv"])]
    explain: bool,

    /// In place of a batch's reports, print a summary for each value of this field; may be repeated
    #[arg(long, value_name = "FIELD", requires = "batch", conflicts_with = "files")]
    by: Vec<String>,

    /// Carry this field of each record into its report or row; may be repeated
    #[arg(long, value_name = "FIELD", requires = "batch", conflicts_with_all = ["files", "by"])]
    keep: Vec<String>,

    /// Exit 1 for a solution if a shorter one is known
    #[arg(long)]
    optimal: bool,

    /// Judge an answer that begins "Puzzle 7" against line 7 of this output of scramble --json
    #[arg(long, value_name = "FILE", conflicts_with = "batch", conflicts_with_all = PuzzleOptions::IDS)]
    puzzles: Option<PathBuf>,

    /// Every student answers all of --puzzles, each under its heading, for a point each
    #[arg(long, requires_all = ["puzzles", "each"])]
    whole_sheet: bool,

    /// Give marks against --puzzles even if most answers fail within their first moves
    #[arg(long, requires_all = ["puzzles", "each"])]
    right_sheet: bool,

    #[command(flatten)]
    pub(super) class: ClassOptions,

    #[command(flatten)]
    reading: ReadingOptions,

    #[command(flatten)]
    puzzle: PuzzleOptions,

    #[command(flatten)]
    search: RouteOptions,
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Text,
    Json,
    Csv,
}

/// How many reports had each verdict, and the worst status among them.
struct Totals {
    verdicts: BTreeMap<Verdict, u64>,
    worst: Status,
    must_be_optimal: bool,
}

impl Totals {
    fn add(&mut self, report: &Report) {
        let status = if report.verdict == Verdict::Unreadable {
            Status::Trouble
        } else if report.passes(self.must_be_optimal) {
            Status::Yes
        } else {
            Status::No
        };
        self.count(report, status);
    }

    fn count(&mut self, report: &Report, status: Status) {
        *self.verdicts.entry(report.verdict).or_default() += 1;
        self.worst = self.worst.max(status);
    }

    fn summary(&self, noun: &str) -> String {
        let counts = self.verdicts.iter().map(|(verdict, count)| format!("{count} {verdict}"));
        let all = hanoi_engine::text::plural(self.verdicts.values().sum::<u64>().into(), noun);
        format!("{all}: {}", counts.collect::<Vec<_>>().join(", "))
    }
}

impl Verify {
    pub(super) fn run(self, out: &mut Output) -> anyhow::Result<Status> {
        let mut totals =
            Totals { verdicts: BTreeMap::new(), worst: Status::Yes, must_be_optimal: self.optimal };
        if self.excel {
            out.begin_for_excel()?;
        }
        let judged = match &self.batch {
            Some(path) => batch::run(path, &self, &self.reading.options(), &mut totals, out),
            None if self.explain => explanation::run(&self, &mut totals, out),
            None if self.class.each.is_empty() => files::run(&self, &mut totals, out),
            None => class::run(&self, &mut totals, out),
        };
        match judged {
            Err(error) if !error.downcast_ref().is_some_and(is_closed) => Err(error),
            // A batch whose reader has left was not judged to its end. Files are, before any is printed.
            Err(_) if self.batch.is_some() => Ok(Status::Trouble),
            _ => Ok(totals.worst),
        }
    }

    fn style(&self) -> Style {
        match (self.json, self.csv) {
            (true, _) => Style::Json,
            (_, true) => Style::Csv,
            _ => Style::Text,
        }
    }
}
