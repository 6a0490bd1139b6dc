//! `hanoi grade`.

mod children;
mod class;
mod confinement;
mod exam;
mod feedback;
mod gradescope;
mod marks;
mod pipes;
mod process;
mod program;
mod program_options;
mod rows;
mod single;
mod workplace;

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use anyhow::{bail, ensure};
use clap::builder::{OsStringValueParser, TypedValueParser};
use confinement::ConfinementOptions;
use exam::Exam;
pub(crate) use gradescope::not_marked;
use hanoi_judge::{DiskCounts, Expect};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use process::{Interrupted, NotRun, Supervisor};
use program_options::ProgramOptions;

use crate::Status;
use crate::class::ClassOptions;
use crate::output::{Output, is_closed};
use crate::puzzle_options::BoardOptions;
use crate::reading_options::ReadingOptions;
use crate::search_options::RouteOptions;

/// Run a student's program for several sizes, judge what it prints, and name its mistake
///
/// The sizes are 1 to 8 unless you name others. Each goes on standard input, or in place of an n in
/// curly braces in the command. A size passes if the program prints the fewest moves and ends with
/// status 0. Exit 0 if all pass, 1 if not, and 2 if the command cannot start. On Linux, a class's
/// programs are kept from your files and from the network. One program can do all that you can.
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  hanoi grade towers.py
  hanoi grade --each class --csv --feedback out
  hanoi grade --disks 3,5 --json -- python3 towers.py")]
#[command(mut_arg("goal", |goal| goal.help("Written like the start, or \"any\" for any other peg [default: the last peg]")))]
pub(super) struct Grade {
    /// A program in Python, Java, C, C++ or JavaScript, or its folder; and the sizes, as with --disks
    #[arg(value_name = "PROGRAM|SIZES", value_parser = OsStringValueParser::new().try_map(Subject::read))]
    subjects: Vec<Subject>,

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

    /// The numbers of disks, as in 5, 1-8 or 2,4,6
    #[arg(short = 'n', long, value_name = "SIZES", help_heading = "Puzzle")]
    disks: Option<DiskCounts>,

    #[command(flatten)]
    board: BoardOptions,

    #[command(flatten)]
    program: ProgramOptions,

    #[command(flatten)]
    pub(super) class: ClassOptions,

    /// Copy this file or folder of yours in beside each student's; may be repeated
    #[arg(long, value_name = "FILE")]
    with: Vec<PathBuf>,

    /// How many students are marked at a time [default: one for each core]
    #[arg(long, value_name = "N", requires = "each", value_parser = job_count)]
    jobs: Option<NonZero<usize>>,

    #[command(flatten)]
    confinement: ConfinementOptions,

    #[command(flatten)]
    reading: ReadingOptions,

    #[command(flatten)]
    search: RouteOptions,
}

/// What stands on the command line without an option before it.
#[derive(Clone, Debug)]
enum Subject {
    Sizes(DiskCounts),
    Program(PathBuf),
}

impl Subject {
    fn read(word: OsString) -> Result<Self, hanoi_judge::NotDiskCounts> {
        match word.to_str() {
            Some(text) if text.chars().all(|c| c.is_ascii_digit() || ",- ".contains(c)) => {
                text.parse().map(Self::Sizes)
            }
            _ => Ok(Self::Program(word.into())),
        }
    }
}

/// Whether a command line of `grade` names one program, and so is not about a class.
pub(crate) fn names_a_program(given: &clap::ArgMatches) -> bool {
    let mut subjects = given.try_get_many("subjects").ok().flatten().into_iter().flatten();
    subjects.any(|subject| matches!(subject, Subject::Program(_)))
}

fn seconds(text: &str) -> anyhow::Result<Duration> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).context("the timeout is a number of seconds above 0")
}

fn job_count(text: &str) -> anyhow::Result<NonZero<usize>> {
    text.parse().ok().context("the number of jobs is a whole number above 0")
}

/// Whether a command line asks for a results file, which even a mistake in it must not leave empty.
pub(crate) fn wants_gradescope(arguments: &[OsString]) -> bool {
    arguments
        .iter()
        .take_while(|argument| *argument != "--")
        .any(|argument| argument == "--gradescope")
}

impl Grade {
    pub(super) fn run(self, out: &mut Output) -> anyhow::Result<Status> {
        let graded = self.grade(out);
        let Err(why) = &graded else { return graded };
        if self.gradescope {
            out.json(&not_marked(&format!("{why:#}"), self.sizes().len()))?;
        }
        if why.is::<Interrupted>() || matches!(why.downcast_ref(), Some(NotRun::Interrupted(_))) {
            return Ok(Status::Interrupted);
        }
        graded
    }

    fn grade(&self, out: &mut Output) -> anyhow::Result<Status> {
        ensure!(
            self.program.build.is_none() || !self.program.command.is_empty(),
            "--build needs the command that runs what it builds, as in: -- ./towers"
        );
        let supervisor = Supervisor::new()?;
        let exam = Exam::new(self, &supervisor)?;
        if self.class.each.is_empty() {
            single::run(self, &exam, out)
        } else {
            class::run(self, &exam, out)
        }
    }

    /// Bare sizes are typed, so they win over the `disks` of an exercise file.
    fn sizes(&self) -> Vec<Option<usize>> {
        let bare = self.subjects.iter().find_map(|subject| match subject {
            Subject::Sizes(sizes) => Some(sizes),
            Subject::Program(_) => None,
        });
        self.board.sizes(bare.or(self.disks.as_ref()), exam::USUAL_SIZES)
    }

    fn program_path(&self) -> anyhow::Result<Option<&Path>> {
        match &self.subjects[..] {
            [] | [Subject::Sizes(_)] => Ok(None),
            [Subject::Program(path)]
            | [Subject::Program(path), Subject::Sizes(_)]
            | [Subject::Sizes(_), Subject::Program(path)] => Ok(Some(path)),
            _ => bail!(
                "name one program and its sizes; a command goes after --, and a class after --each"
            ),
        }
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
