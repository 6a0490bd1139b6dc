//! `hanoi verify`.

mod batch;
mod lines;

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use hanoi_engine::Solver;
use hanoi_notation::{Labels, Report, Verdict, Verifier};

use super::solve::labels;
use crate::Status;
use crate::move_list::{self, MoveList};
use crate::output::{Output, is_closed, shown, warn};
use crate::puzzle_options::PuzzleOptions;
use crate::search_options::SearchOptions;

/// Judge a list of moves, however it is written
///
/// The verdict is optimal or solved (exit 0); unfinished, illegal or inconsistent (exit 1); or
/// unreadable (exit 2). Several files give a table, and the worst of their statuses.
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  hanoi solve 5 | hanoi verify -n 5
  hanoi verify -n 3 --optimal homework/*.txt
  hanoi verify --batch replies.jsonl")]
pub(super) struct Verify {
    /// Move lists or saved games; standard input if there are none, or for -
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Judge JSON Lines with id, answer, and any of disks, pegs, rules, start and goal
    #[arg(long, value_name = "FILE", conflicts_with = "files")]
    batch: Option<PathBuf>,

    /// Print each report as one JSON object
    #[arg(long)]
    json: bool,

    /// Exit 1 for a solution if a shorter one is known
    #[arg(long)]
    optimal: bool,

    /// Allow no text around the moves
    #[arg(long)]
    strict: bool,

    /// How the list writes pegs, if it should not be inferred
    #[arg(long, ignore_case = true, value_parser = labels())]
    labels: Option<Labels>,

    #[command(flatten)]
    puzzle: PuzzleOptions,

    #[command(flatten)]
    search: SearchOptions,
}

#[derive(serde::Serialize)]
struct FileReport<'a> {
    file: std::borrow::Cow<'a, str>,
    #[serde(flatten)]
    report: &'a Report,
}

/// How many reports had each verdict, and the worst status among them.
struct Totals {
    verdicts: BTreeMap<Verdict, u64>,
    worst: Status,
    must_be_optimal: bool,
}

impl Totals {
    fn add(&mut self, report: &Report) {
        *self.verdicts.entry(report.verdict).or_default() += 1;
        self.worst = self.worst.max(match report.verdict {
            Verdict::Unreadable => Status::Trouble,
            _ if report.is_solved() && !(self.must_be_optimal && report.can_be_beaten()) => {
                Status::Yes
            }
            _ => Status::No,
        });
    }

    fn summary(&self, noun: &str) -> String {
        let counts = self.verdicts.iter().map(|(verdict, count)| format!("{count} {verdict}"));
        let all = hanoi_engine::text::plural(self.verdicts.values().sum::<u64>().into(), noun);
        format!("{all}: {}", Vec::from_iter(counts).join(", "))
    }
}

impl Verify {
    pub(super) fn run(self, out: &mut Output) -> anyhow::Result<Status> {
        let mut verifier = Verifier::default();
        (verifier.labels, verifier.strict) = (self.labels, self.strict);
        let mut totals =
            Totals { verdicts: BTreeMap::new(), worst: Status::Yes, must_be_optimal: self.optimal };
        let judged = match &self.batch {
            Some(path) => {
                batch::run(path, &self.puzzle, &verifier, self.search.solver(), &mut totals, out)
            }
            None => self.files(&verifier, &mut totals, out),
        };
        match judged {
            // A reader that leaves early must not turn a "no" into a "yes".
            Err(error) if !error.downcast_ref().is_some_and(is_closed) => Err(error),
            _ => Ok(totals.worst),
        }
    }

    fn files(
        &self,
        verifier: &Verifier,
        totals: &mut Totals,
        out: &mut Output,
    ) -> anyhow::Result<()> {
        // Options that contradict each other are refused before anything is read.
        self.puzzle.puzzle()?;
        if self.files.is_empty() && io::stdin().is_terminal() {
            warn("type or paste the moves, and then press Ctrl-D");
        }
        let standard_input = [PathBuf::from("-")];
        let paths = if self.files.is_empty() { &standard_input } else { &self.files[..] };
        let reports = self.search.watched(|solver| {
            Vec::from_iter(paths.iter().map(|path| self.judge(path, verifier, solver)))
        });
        if let ([path], [Err(why)]) = (paths, &reports[..]) {
            let hint = match path.to_str().and_then(|name| name.parse::<u8>().ok()) {
                Some(disks) => format!("; for a number of disks, write -n {disks}"),
                None => String::new(),
            };
            if self.json {
                out.json(&Report::unreadable(format!("{why:#}")))?;
            }
            anyhow::bail!("cannot read {}: {why:#}{hint}", shown(path));
        }
        let unreadable = |why| Report::unreadable(format!("Cannot read it: {why:#}"));
        let reports =
            Vec::from_iter(reports.into_iter().map(|report| report.unwrap_or_else(unreadable)));
        reports.iter().for_each(|report| totals.add(report));
        match (&reports[..], self.json) {
            ([report], true) => out.json(report)?,
            ([report], false) => write!(out, "{report}")?,
            (_, true) => {
                for (path, report) in paths.iter().zip(&reports) {
                    out.json(&FileReport { file: path.to_string_lossy(), report })?;
                }
            }
            (_, false) => {
                let rows = Vec::from_iter(
                    paths.iter().zip(&reports).map(|(path, report)| row(path, report)),
                );
                out.table(["File", "Verdict", "Moves", "Fewest", "Remarks"], &rows)?;
            }
        }
        Ok(())
    }

    fn judge(
        &self,
        path: &Path,
        verifier: &Verifier,
        solver: &mut Solver,
    ) -> anyhow::Result<Report> {
        Ok(match move_list::open(path, &self.puzzle)? {
            MoveList::Saved(Ok(game)) => Report::of_game(&game, solver),
            MoveList::Saved(Err(why)) => {
                Report::unreadable(format!("This saved game cannot be judged: {why}"))
            }
            MoveList::Text(text) => {
                verifier.verify(&self.puzzle.puzzle()?, text, solver).context("reading failed")?
            }
        })
    }
}

fn row(path: &Path, report: &Report) -> [String; 5] {
    let fewest = report.fewest.map_or("-".into(), |fewest| match report.proven {
        true => fewest.to_string(),
        false => format!("{fewest} (best known)"),
    });
    [shown(path), report.verdict.to_string(), report.moves.to_string(), fewest, report.remarks()]
}
