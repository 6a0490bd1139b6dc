//! One program's marks, over all the sizes.

use std::fmt;
use std::path::Path;

use bytesize::ByteSize;
use hanoi_engine::text::quoted;
use hanoi_judge::{Diagnosis, ProgramRun, RunReport};
use serde::Serialize;

use super::process::{End, Finished};
use crate::platform;
use crate::reading_options::with_flags;

const FIRST_LINES_OF_ERRORS: usize = 5;
const LAST_LINES_OF_ERRORS: usize = 10;
const LINES_OF_OUTPUT: usize = 3;

#[derive(Serialize)]
pub(super) struct Marks {
    pub(super) passed: bool,
    pub(super) score: usize,
    pub(super) max_score: usize,
    /// One word: `passed`, or why the smallest size that fails does so.
    pub(super) result: String,
    pub(super) diagnosis: Option<Diagnosis>,
    pub(super) notes: Vec<String>,
    /// The compiler's words, if the build failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) build: Option<String>,
    pub(super) runs: Vec<Run>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Ended {
    /// With status 0, or with any if that does not matter.
    Ok,
    Crash,
    Timeout,
    Flood,
    Memory,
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
    /// A sentence, unless it ended well.
    pub(super) trouble: Option<String>,
    /// The first and the last lines of its standard error.
    pub(super) stderr: String,
    /// The first lines of its standard output, cut short.
    #[serde(skip)]
    pub(super) first_lines: Vec<String>,
    #[serde(flatten)]
    pub(super) judged: RunReport,
}

impl Marks {
    pub(super) fn of(runs: Vec<Run>, diagnosis: Option<Diagnosis>, notes: Vec<String>) -> Self {
        let score = runs.iter().filter(|run| run.passed).count();
        let result = runs.iter().find(|run| !run.passed).map_or("passed".into(), Run::result);
        Self {
            passed: score == runs.len(),
            score,
            max_score: runs.len(),
            result,
            diagnosis,
            notes,
            build: None,
            runs,
        }
    }

    /// `why` is a sentence.
    pub(super) fn not_run(why: String, sizes: usize) -> Self {
        let nothing = Self::of(Vec::new(), None, vec![why]);
        Self { passed: false, max_score: sizes, result: "not-run".into(), ..nothing }
    }

    pub(super) fn of_failed_build(finished: &Finished, folder: &Path, sizes: usize) -> Self {
        let words = excerpt(&format!("{}{}", finished.output, finished.errors), folder);
        let why = format!("The build {}.", ending(finished.end).1);
        Self { result: "build-failed".into(), build: Some(words), ..Self::not_run(why, sizes) }
    }

    /// The run with the smallest size that fails.
    pub(super) fn first_failure(&self) -> Option<&Run> {
        self.runs.iter().find(|run| !run.passed)
    }
}

impl Run {
    pub(super) fn new(
        run: &ProgramRun<'_>,
        finished: &Finished,
        judged: RunReport,
        folder: &Path,
    ) -> Self {
        let (ended, how) = ending(finished.end);
        let filled_lines = finished.output.lines().filter(|line| !line.trim().is_empty());
        Self {
            disks: run.puzzles[0].start().disk_count(),
            passed: run.is_complete && judged.is_right(),
            ended: if run.is_complete { Ended::Ok } else { ended },
            exit_status: match finished.end {
                End::Exit(status) => status.code(),
                _ => None,
            },
            trouble: (!run.is_complete).then(|| format!("The program {how}.")),
            stderr: excerpt(&finished.errors, folder),
            first_lines: filled_lines.take(LINES_OF_OUTPUT).map(quoted).collect(),
            judged: RunReport { report: judged.report.map(with_flags), ..judged },
        }
    }

    /// One word: how it ended if that was badly, and otherwise what is wrong with its output.
    pub(super) fn result(&self) -> String {
        match (self.ended, self.judged.wrong_count(), &self.judged.report) {
            (Ended::Ok, Some(count), _) => count.result().into(),
            (Ended::Ok, None, Some(report)) => report.verdict.to_string(),
            (Ended::Ok, None, None) => "passed".into(),
            (ended, ..) => ended.to_string(),
        }
    }
}

/// The name of a bad end, and its words.
fn ending(end: End) -> (Ended, String) {
    match end {
        End::Exit(status) => match (platform::fatal_signal(status), status.code()) {
            (Some(signal), _) => (Ended::Crash, format!("ended with the signal {signal}")),
            (None, Some(code)) => (Ended::Crash, format!("ended with exit status {code}")),
            (None, None) => (Ended::Crash, format!("ended with {status}")),
        },
        End::Timeout(time) => {
            (Ended::Timeout, format!("was still running after {} s", time.as_secs_f64()))
        }
        End::Flood(bytes) => (Ended::Flood, format!("printed more than {} MiB", bytes >> 20)),
        End::Memory(bytes) => {
            (Ended::Memory, format!("used more than {} of memory", ByteSize(bytes as u64)))
        }
    }
}

/// The first lines and the last, without colours or the name of the temporary folder.
fn excerpt(text: &str, folder: &Path) -> String {
    let mut text = anstream::adapter::strip_str(text).to_string();
    if folder.is_absolute() {
        text = text.replace(&*folder.join("").to_string_lossy(), "");
    }
    let mut lines = Vec::from_iter(text.trim_end().lines());
    if lines.len() > FIRST_LINES_OF_ERRORS + LAST_LINES_OF_ERRORS + 1 {
        lines.splice(FIRST_LINES_OF_ERRORS..lines.len() - LAST_LINES_OF_ERRORS, ["..."]);
    }
    lines.join("\n")
}
