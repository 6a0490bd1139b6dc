//! One program's marks, over all the sizes.

use std::fmt;
use std::path::Path;

use hanoi_engine::Puzzle;
use hanoi_engine::text::{quoted, sentence};
use hanoi_judge::{Diagnosis, Options, ProgramRun, Report, judge_program};
use serde::Serialize;

use super::process::{End, Finished, Supervisor, Template};
use crate::platform;
use crate::reading_options::with_flags;
use crate::search_options::RouteOptions;

/// A program may print this much, and this much more for each move, as it may draw the board.
const OUTPUT_ALLOWED: usize = 4 << 20;
const OUTPUT_PER_MOVE: usize = 4 << 10;
const MOST_OUTPUT: usize = 256 << 20;
const LINES_OF_ERRORS: usize = 10;
const LINES_OF_OUTPUT: usize = 3;

pub(super) struct Question {
    pub(super) puzzle: Puzzle,
    pub(super) fewest: usize,
}

pub(super) struct Exam<'a> {
    pub(super) questions: Vec<Question>,
    pub(super) template: Template<'a>,
    pub(super) reading: Options,
    pub(super) search: &'a RouteOptions,
    pub(super) supervisor: Supervisor,
}

#[derive(Serialize)]
pub(super) struct Marks {
    pub(super) passed: bool,
    pub(super) score: usize,
    pub(super) max_score: usize,
    pub(super) diagnosis: Option<Diagnosis>,
    pub(super) notes: Vec<String>,
    pub(super) runs: Vec<Run>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Ended {
    /// With status 0.
    Ok,
    Crash,
    Timeout,
    Flood,
}

/// Its name in JSON.
impl fmt::Display for Ended {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Serialize)]
pub(super) struct Run {
    pub(super) disks: usize,
    pub(super) passed: bool,
    pub(super) ended: Ended,
    exit_status: Option<i32>,
    /// A sentence, unless it ended with status 0.
    pub(super) trouble: Option<String>,
    /// The last lines of its standard error.
    pub(super) stderr: String,
    /// The first lines of its standard output, cut short.
    #[serde(skip)]
    pub(super) first_lines: Vec<String>,
    pub(super) report: Report,
}

impl Exam<'_> {
    pub(super) fn mark(&self, file: Option<&Path>, after_each: impl Fn()) -> anyhow::Result<Marks> {
        let mut finished = Vec::new();
        for Question { puzzle, fewest } in &self.questions {
            let most_output = fewest
                .saturating_mul(OUTPUT_PER_MOVE)
                .saturating_add(OUTPUT_ALLOWED)
                .min(MOST_OUTPUT);
            finished.push(self.supervisor.run(
                self.template,
                puzzle.start().disk_count(),
                file,
                most_output,
            )?);
            after_each();
        }
        let printed = self.questions.iter().zip(&finished).map(|(question, finished)| ProgramRun {
            puzzle: question.puzzle,
            output: &finished.output,
            is_complete: matches!(finished.end, End::Exit(status) if status.success()),
        });
        let printed = Vec::from_iter(printed);
        let reports = judge_program(&printed, &self.reading, &mut self.search.solver());
        let ignores_size = printed.len() > 1
            && printed.iter().all(|run| run.is_complete && run.output == printed[0].output)
            && reports.iter().any(|report| report.read.notation.is_some());
        let runs = printed.iter().zip(&finished).zip(reports);
        let runs = Vec::from_iter(
            runs.map(|((run, finished), report)| Run::new(&run.puzzle, finished, report)),
        );
        let score = runs.iter().filter(|run| run.passed).count();
        Ok(Marks {
            passed: score == runs.len(),
            score,
            max_score: runs.len(),
            diagnosis: runs.iter().find_map(|run| run.report.diagnosis.clone()),
            notes: if ignores_size { vec![self.ignored_size()] } else { Vec::new() },
            runs,
        })
    }

    /// The marks of a program that could not be started.
    pub(super) fn not_run(&self, why: &anyhow::Error) -> Marks {
        Marks {
            passed: false,
            score: 0,
            max_score: self.questions.len(),
            diagnosis: None,
            notes: vec![sentence(format!("{why:#}"))],
            runs: Vec::new(),
        }
    }

    fn ignored_size(&self) -> String {
        let source = match self.template.has_size() {
            true => "from its arguments",
            false => "from standard input, or be given it as an argument with {n} in the command",
        };
        format!(
            "The program prints the same for every size, so it ignores the size. It should read the number of disks {source}."
        )
    }
}

impl Marks {
    /// The run with the smallest size that fails.
    pub(super) fn first_failure(&self) -> Option<&Run> {
        self.runs.iter().find(|run| !run.passed)
    }
}

impl Run {
    fn new(puzzle: &Puzzle, finished: &Finished, report: Report) -> Self {
        let (ended, trouble) = match finished.end {
            End::Exit(status) if status.success() => (Ended::Ok, None),
            End::Exit(status) => {
                let cause = match (platform::fatal_signal(status), status.code()) {
                    (Some(signal), _) => format!("the signal {signal}"),
                    (None, Some(code)) => format!("exit status {code}"),
                    (None, None) => status.to_string(),
                };
                (Ended::Crash, Some(format!("The program ended with {cause}.")))
            }
            End::Timeout(time) => {
                let seconds = time.as_secs_f64();
                (Ended::Timeout, Some(format!("The program was still running after {seconds} s.")))
            }
            End::Flood(bytes) => {
                let mebibytes = bytes >> 20;
                (Ended::Flood, Some(format!("The program printed more than {mebibytes} MiB.")))
            }
        };
        let filled_lines = finished.output.lines().filter(|line| !line.trim().is_empty());
        let lines = Vec::from_iter(finished.errors.trim_end().lines());
        Self {
            disks: puzzle.start().disk_count(),
            passed: ended == Ended::Ok && report.passes(true),
            ended,
            exit_status: match finished.end {
                End::Exit(status) => status.code(),
                End::Timeout(_) | End::Flood(_) => None,
            },
            trouble,
            stderr: lines[lines.len().saturating_sub(LINES_OF_ERRORS)..].join("\n"),
            first_lines: filled_lines.take(LINES_OF_OUTPUT).map(quoted).collect(),
            report: with_flags(report),
        }
    }

    /// One word: how it ended if that was badly, and otherwise its verdict.
    pub(super) fn result(&self) -> String {
        match self.ended {
            Ended::Ok => self.report.verdict.to_string(),
            ended => ended.to_string(),
        }
    }
}
