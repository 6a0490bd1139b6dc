//! `hanoi grade`.

mod class;
mod exam;
mod feedback;
mod gradescope;
mod marks;
mod pipes;
mod process;
mod program;
mod workplace;

use std::ffi::OsString;
use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use exam::Exam;
pub(crate) use gradescope::not_marked;
use hanoi_judge::Expect;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use process::Interrupted;
use program::ProgramOptions;

use crate::Status;
use crate::class_options::ClassOptions;
use crate::output::{Output, is_closed};
use crate::puzzle_options::Sizes;
use crate::reading_options::ReadingOptions;
use crate::search_options::RouteOptions;

/// Run a student's program for several sizes, judge what it prints, and name its mistake
///
/// The sizes are 1 to 8 unless you name others. Each goes on standard input, or in place of an n in
/// curly braces in the command. A size passes if the program prints the fewest moves and ends with
/// status 0. Exit 0 if all pass, 1 if not, and 2 if the command cannot start. This is no sandbox: the
/// program can do all that you can.
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  hanoi grade --disks 1-8 -- python3 towers.py
  hanoi grade --disks 3,5 --json -- python3 towers.py
  hanoi grade --each class --main '*.py' --csv --feedback out -- python3 {file}")]
#[command(mut_arg("goal", |goal| goal.help("Written like the start, or \"any\" for any other peg [default: the last peg]")))]
pub(super) struct Grade {
    /// What the program must print: moves, count or moves,count
    #[arg(long, value_name = "WHAT", default_value = "moves")]
    expect: Expect,

    /// Pass right output whatever the exit status
    #[arg(long)]
    ignore_status: bool,

    /// How long one run may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,

    /// How much memory one run may use
    #[arg(long, value_name = "SIZE", default_value = "1GiB", value_parser = hanoi_machine::parse_memory)]
    max_memory: usize,

    /// Print one JSON object for each program
    #[arg(long, group = "style")]
    json: bool,

    /// Print a results.json for Gradescope
    #[arg(long, group = "style", conflicts_with = "each")]
    gradescope: bool,

    /// Print a gradebook for a spreadsheet, with a row for each student
    #[arg(long, group = "style", requires = "each")]
    csv: bool,

    /// Begin the CSV with a byte-order mark, which Excel needs to show names such as Zoë
    #[arg(long, requires = "csv")]
    excel: bool,

    #[command(flatten)]
    sizes: Sizes,

    #[command(flatten)]
    program: ProgramOptions,

    #[command(flatten)]
    class: ClassOptions,

    /// Copy this file or folder of yours in beside each student's; may be repeated
    #[arg(long, value_name = "FILE", requires = "each")]
    with: Vec<PathBuf>,

    /// How many students are marked at a time [default: one for each core]
    #[arg(long, value_name = "N", requires = "each", value_parser = job_count)]
    jobs: Option<NonZero<usize>>,

    #[command(flatten)]
    reading: ReadingOptions,

    #[command(flatten)]
    search: RouteOptions,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("the timeout is a number of seconds above 0")
}

fn job_count(text: &str) -> Result<NonZero<usize>, &'static str> {
    text.parse().or(Err("the number of jobs is a whole number above 0"))
}

/// Whether a command line asks for a results file, which even a mistake in it must not leave empty.
pub(crate) fn wants_gradescope(arguments: impl Iterator<Item = OsString>) -> bool {
    arguments.take_while(|argument| argument != "--").any(|argument| argument == "--gradescope")
}

impl Grade {
    pub(super) fn run(self, out: &mut Output) -> anyhow::Result<Status> {
        let graded = Exam::new(&self).and_then(|exam| match self.class.each.is_empty() {
            true => self.one_program(&exam, out),
            false => class::run(&self, &exam, out),
        });
        if let (Err(why), true) = (&graded, self.gradescope) {
            out.json(&not_marked(&format!("{why:#}"), self.sizes.or(exam::USUAL_SIZES).len()))?;
        }
        match graded {
            Err(error) if error.is::<Interrupted>() => Ok(Status::Interrupted),
            graded => graded,
        }
    }

    fn one_program(&self, exam: &Exam<'_>, out: &mut Output) -> anyhow::Result<Status> {
        let progress = progress_bar(exam.questions.len(), "sizes");
        let marks = exam.mark(Path::new("."), None, || progress.inc(1))?;
        drop(progress);
        let written = match (self.json, self.gradescope) {
            (true, _) => out.json(&marks),
            (_, true) => out.json(&gradescope::results(&marks)),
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
