//! `hanoi grade`.

mod class;
mod feedback;
mod marks;
mod process;

use std::ffi::OsString;
use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use hanoi_engine::{Layout, Rules};
use hanoi_judge::DiskCounts;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use marks::{Exam, Question};
use process::{Interrupted, Supervisor, Template};

use crate::Status;
use crate::output::{Output, is_closed};
use crate::puzzle_options::{self, PuzzleOptions};
use crate::reading_options::ReadingOptions;
use crate::search_options::{RouteOptions, out_of_reach};

/// All that a program prints is held, so this many moves is the most that it is asked for.
const MOST_MOVES: u128 = 1 << 21;

/// Run a student's program for several sizes, judge what it prints, and name its mistake
///
/// The size goes on standard input, or in place of an n in curly braces in the command. A size passes if the program
/// prints the fewest moves and ends with status 0. Exit 0 if all pass, 1 if not, and 2 if the
/// command cannot start. This is no sandbox: the program can do all that you can.
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  hanoi grade --disks 1-8 -- python3 towers.py
  hanoi grade --disks 3,5 --json -- python3 towers.py
  hanoi grade --each class --csv -- python3 {file}")]
pub(super) struct Grade {
    /// The program and its arguments
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,

    /// Mark each file in these folders, or each of these files, in place of {file}
    #[arg(long, value_name = "FOLDER", num_args = 1..)]
    each: Vec<PathBuf>,

    /// How long one run may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,

    /// How many submissions run at a time [default: one for each core]
    #[arg(long, value_name = "N", requires = "each", value_parser = job_count)]
    jobs: Option<NonZero<usize>>,

    /// Print one JSON object for each program
    #[arg(long, group = "style")]
    json: bool,

    /// Print a results.json for Gradescope
    #[arg(long, group = "style", conflicts_with = "each")]
    gradescope: bool,

    /// Print a gradebook for a spreadsheet, with a row for each submission
    #[arg(long, group = "style", requires = "each")]
    csv: bool,

    /// Begin the CSV with a byte-order mark, which Excel needs to show names such as Zoë
    #[arg(long, requires = "csv")]
    excel: bool,

    #[command(flatten)]
    puzzles: PuzzlesOptions,

    #[command(flatten)]
    reading: ReadingOptions,

    #[command(flatten)]
    search: RouteOptions,
}

/// The usual puzzle options, with several numbers of disks.
#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Puzzle")]
struct PuzzlesOptions {
    /// The sizes, as in 5, 1-8 or 2,4,6 [default: 1-8, or what the positions imply]
    #[arg(short = 'n', long, value_name = "SIZES")]
    disks: Option<DiskCounts>,

    /// 3 to 9, named A to I [default: 3, or what the positions imply]
    #[arg(short, long, value_name = "P", value_parser = puzzle_options::peg_count)]
    pegs: Option<usize>,

    /// Any peg to any; only to the next, wrapping to A; only to a neighbour [default: standard]
    #[arg(long, ignore_case = true, value_parser = puzzle_options::rules())]
    rules: Option<Rules>,

    /// The peg of the tower, or any position as for verify [default: A]
    #[arg(long, value_name = "POS")]
    start: Option<Layout>,

    /// Written like the start [default: the last peg]
    #[arg(long, value_name = "POS")]
    goal: Option<Layout>,
}

impl PuzzlesOptions {
    fn with_disks(&self, disks: Option<usize>) -> PuzzleOptions {
        PuzzleOptions {
            disks,
            pegs: self.pegs,
            rules: self.rules,
            start: self.start.clone(),
            goal: self.goal.clone(),
        }
    }

    fn sizes(&self) -> Vec<Option<usize>> {
        let usual = Vec::from_iter((1..=8).map(Some));
        match &self.disks {
            Some(sizes) => sizes.iter().map(Some).collect(),
            None if usual.iter().all(|&disks| self.with_disks(disks).puzzle().is_ok()) => usual,
            None => vec![None],
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("the timeout is a number of seconds above 0")
}

fn job_count(text: &str) -> Result<NonZero<usize>, &'static str> {
    text.parse().or(Err("the number of jobs is a whole number above 0"))
}

impl Grade {
    pub(super) fn run(self, out: &mut Output) -> anyhow::Result<Status> {
        let exam = self.exam()?;
        let graded = if self.each.is_empty() {
            self.one_program(&exam, out)
        } else {
            class::run(&self, &exam, out)
        };
        match graded {
            Err(error) if error.is::<Interrupted>() => Ok(Status::Interrupted),
            graded => graded,
        }
    }

    fn exam(&self) -> anyhow::Result<Exam<'_>> {
        let template = Template(&self.command);
        match self.each.is_empty() {
            true => ensure!(
                !template.has_file(),
                "{{file}} needs --each, to say which files it stands for"
            ),
            false => ensure!(
                template.has_file(),
                "--each needs {{file}} in the command, as in: -- python3 {{file}}"
            ),
        }
        let reading = self.reading.options();
        let mut solver = self.search.solver();
        let mut questions = Vec::new();
        for disks in self.puzzles.sizes() {
            let puzzle = self.puzzles.with_disks(disks).puzzle()?;
            if let Some(names) = &reading.names {
                names.check(&puzzle).context("--names does not fit")?;
            }
            let fewest = solver.count(&puzzle).map_err(out_of_reach)?.moves;
            let disks = puzzle.start().disk_count();
            ensure!(
                fewest <= MOST_MOVES,
                "{disks} disks take {fewest} moves, which is more than the limit, {MOST_MOVES}"
            );
            questions.push(Question { puzzle, fewest: fewest as usize });
        }
        let supervisor = Supervisor::new(self.timeout)?;
        Ok(Exam { questions, template, reading, search: &self.search, supervisor })
    }

    fn one_program(&self, exam: &Exam<'_>, out: &mut Output) -> anyhow::Result<Status> {
        let progress = progress_bar(exam.questions.len(), "sizes");
        let marked = exam.mark(None, || progress.inc(1));
        drop(progress);
        let marks = match marked {
            Err(why) if self.gradescope && !why.is::<Interrupted>() => {
                out.json(&feedback::gradescope_not_run(&exam.not_run(&why)))?;
                out.flush()?;
                return Err(why);
            }
            marked => marked?,
        };
        let written = match (self.json, self.gradescope) {
            (true, _) => out.json(&marks),
            (_, true) => out.json(&feedback::gradescope(&marks)),
            _ => write!(out, "{}", feedback::text(&marks)),
        };
        keep_status(written, if marks.passed { Status::Yes } else { Status::No })
    }
}

/// A reader that leaves early must not turn a "no" into a "yes".
fn keep_status(written: std::io::Result<()>, status: Status) -> anyhow::Result<Status> {
    match written {
        Err(error) if !is_closed(&error) => Err(error.into()),
        _ => Ok(status),
    }
}

/// Drawn only if standard error is a terminal.
fn progress_bar(length: usize, things: &str) -> ProgressBar {
    let layout = format!("{{wide_bar}} {{pos}} of {{len}} {things}");
    let style = ProgressStyle::with_template(&layout).expect("the layout is sound");
    let bar =
        ProgressBar::new(length as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.tick();
    bar
}
