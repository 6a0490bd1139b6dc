//! One program's marks, over all the sizes.

use std::fmt;
use std::sync::LazyLock;

use hanoi_class::{Mark, Question, Score};
use hanoi_engine::text::quoted;
use hanoi_judge::{CountResult, Diagnosis, ProgramRun, RunReport, Verdict};
use regex::Regex;
use serde::{Serialize, Serializer};

use super::process::{End, Finished};
use super::program::Program;
use crate::reading_options::with_flags;

const FIRST_LINES_OF_ERRORS: usize = 5;
const LAST_LINES_OF_ERRORS: usize = 10;
const LINES_OF_OUTPUT: usize = 3;

pub(super) struct Marks {
    /// The judge's: a point for each size that passes.
    pub(super) mark: Mark,
    pub(super) sizes: usize,
    pub(super) result: Outcome,
    pub(super) diagnosis: Option<Diagnosis>,
    pub(super) notes: Vec<String>,
    /// The compiler's words, if the build failed.
    pub(super) build: Option<String>,
    pub(super) runs: Vec<Run>,
}

/// What became of a run, or of a whole program. It displays as one word.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Passed,
    Moves(Verdict),
    Count(CountResult),
    Ended(Ended),
    BuildFailed,
    NotRun,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Passed => f.write_str("passed"),
            Self::Moves(verdict) => verdict.fmt(f),
            Self::Count(result) => result.fmt(f),
            Self::Ended(ended) => ended.fmt(f),
            Self::BuildFailed => f.write_str("build-failed"),
            Self::NotRun => f.write_str("not-run"),
        }
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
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
    #[serde(skip)]
    pub(super) end: End,
    /// The first lines of its standard output, cut short.
    #[serde(skip)]
    pub(super) first_lines: Vec<String>,
    #[serde(flatten)]
    pub(super) judged: RunReport,
}

impl Marks {
    pub(super) fn of(runs: Vec<Run>, diagnosis: Option<Diagnosis>, notes: Vec<String>) -> Self {
        let mark = match telling(&runs) {
            Some(run) if run.lacks_a_module() => {
                Mark::Waiting(Question::Tool("the module that it imports".into()))
            }
            Some(run) if run.judged.is_in_doubt => {
                Mark::Waiting(run.judged.report.as_ref().map_or(Question::Score, Question::about))
            }
            _ => Mark::ByJudge(Score::whole(runs.iter().filter(|run| run.passed).count())),
        };
        let result = telling(&runs).map_or(Outcome::Passed, Run::result);
        Self { mark, sizes: runs.len(), result, diagnosis, notes, build: None, runs }
    }

    /// `why` is a sentence.
    pub(super) fn not_run(why: String, mark: Mark, sizes: usize) -> Self {
        let result = Outcome::NotRun;
        Self {
            mark,
            sizes,
            result,
            diagnosis: None,
            notes: vec![why],
            build: None,
            runs: Vec::new(),
        }
    }

    pub(super) fn of_failed_build(
        finished: &Finished,
        program: &Program<'_>,
        sizes: usize,
    ) -> Self {
        let words = excerpt(&format!("{}{}", finished.output, finished.errors), program);
        let why = format!("The build {}.", finished.end);
        let nothing = Self::not_run(why, Mark::ByJudge(Score::default()), sizes);
        Self { result: Outcome::BuildFailed, build: Some(words), ..nothing }
    }

    /// For a program that may have failed only because it was confined.
    pub(super) fn denied(self) -> Self {
        let note = "It was refused something outside its own folder. --allow PATH lets programs read a path, and --unconfined lets them do anything.";
        Self { mark: Mark::Waiting(Question::Permission), notes: vec![note.into()], ..self }
    }

    /// Whether it printed no moves, while its standard error may hold them. What is the same for several
    /// sizes is no moves.
    pub(super) fn may_have_moves_in_errors(&self) -> bool {
        let may_be_moves = match &self.runs[..] {
            [only] => !only.stderr.is_empty(),
            runs => runs.iter().any(|run| run.stderr != runs[0].stderr),
        };
        self.printed_no_moves() && may_be_moves
    }

    /// For such a program.
    pub(super) fn with_unread_errors(self) -> Self {
        let note =
            "It writes to standard error, as a logger does, and only standard output is read.";
        let mark = Mark::Waiting(Question::Score);
        Self { mark, diagnosis: None, notes: vec![note.into()], ..self }
    }

    /// With advice that names this command's flags. In a class those would apply to everyone.
    pub(super) fn with_flags(mut self) -> Self {
        for run in &mut self.runs {
            run.judged.report = run.judged.report.take().map(with_flags);
        }
        self
    }

    pub(super) fn has_passed(&self) -> bool {
        self.result == Outcome::Passed
    }

    /// Whether it ran to its end each time, and has no move and no point to show for it.
    pub(super) fn printed_no_moves(&self) -> bool {
        let is_idle = |run: &Run| {
            let has_moves =
                run.judged.report.as_ref().is_some_and(|report| report.read.notation.is_some());
            run.ended == Ended::Ok && !run.passed && !has_moves
        };
        !self.runs.is_empty() && self.runs.iter().all(is_idle)
    }

    /// Whether it came as far as a build or a run.
    pub(super) fn was_tried(&self) -> bool {
        self.result != Outcome::NotRun
    }

    /// The run with the smallest size that does not pass.
    pub(super) fn first_failure(&self) -> Option<&Run> {
        self.runs.iter().find(|run| !run.passed)
    }

    /// The run that explains the mark.
    pub(super) fn telling_run(&self) -> Option<&Run> {
        telling(&self.runs)
    }

    /// Its JSON, with the judge's mark or the teacher's.
    pub(super) fn fields<'a>(&'a self, mark: &Mark) -> impl Serialize + use<'a> {
        #[derive(Serialize)]
        struct Fields<'a> {
            passed: bool,
            score: Option<Score>,
            max_score: usize,
            result: Outcome,
            diagnosis: &'a Option<Diagnosis>,
            notes: &'a [String],
            #[serde(skip_serializing_if = "Option::is_none")]
            build: &'a Option<String>,
            runs: &'a [Run],
        }
        let Self { sizes, result, diagnosis, notes, build, runs, .. } = self;
        let score = mark.score();
        let passed = score == Some(Score::whole(*sizes));
        Fields { passed, score, max_score: *sizes, result: *result, diagnosis, notes, build, runs }
    }
}

/// A run that is in doubt, with advice if any has that, or else the first that fails.
fn telling(runs: &[Run]) -> Option<&Run> {
    let mut doubtful = runs.iter().filter(|run| run.judged.is_in_doubt);
    let has_advice = |run: &&Run| {
        run.judged
            .report
            .as_ref()
            .and_then(|report| report.error.as_ref())
            .is_some_and(|fault| fault.advice.is_some())
    };
    doubtful
        .clone()
        .find(has_advice)
        .or_else(|| doubtful.next())
        .or_else(|| runs.iter().find(|run| !run.passed))
}

impl Run {
    pub(super) fn new(
        run: &ProgramRun<'_>,
        finished: &Finished,
        judged: RunReport,
        program: &Program<'_>,
    ) -> Self {
        let filled_lines = finished.output.lines().filter(|line| !line.trim().is_empty());
        let (ended, exit_status) = match finished.end {
            End::Exit(status) if run.is_complete => (Ended::Ok, status.code()),
            End::Exit(status) => (Ended::Crash, status.code()),
            End::Timeout(_) => (Ended::Timeout, None),
            End::Flood(_) => (Ended::Flood, None),
            End::Memory(_) => (Ended::Memory, None),
        };
        Self {
            disks: run.puzzles[0].start().disk_count(),
            passed: run.is_complete && judged.is_right(),
            ended,
            exit_status,
            trouble: (!run.is_complete).then(|| format!("The program {}.", finished.end)),
            stderr: excerpt(&finished.errors, program),
            end: finished.end,
            first_lines: filled_lines.take(LINES_OF_OUTPUT).map(quoted).collect(),
            judged,
        }
    }

    /// Whether it crashed for want of a library that its author may have, or of being run as a package.
    fn lacks_a_module(&self) -> bool {
        const SIGNS: [&str; 4] = [
            "ModuleNotFoundError",
            "attempted relative import",
            "Cannot find module",
            "Cannot find package",
        ];
        self.ended == Ended::Crash && SIGNS.iter().any(|sign| self.stderr.contains(sign))
    }

    /// Whether it was stopped with no chance to flush what it had printed.
    pub(super) fn may_have_lost_output(&self) -> bool {
        !matches!(self.end, End::Exit(status) if status.code().is_some())
    }

    /// How it ended if that was badly, and otherwise what its output amounts to.
    pub(super) fn result(&self) -> Outcome {
        match (self.ended, self.judged.wrong_count(), &self.judged.report) {
            (Ended::Ok, Some(count), _) => Outcome::Count(count.result()),
            (Ended::Ok, None, Some(report)) => Outcome::Moves(report.verdict),
            (Ended::Ok, None, None) => Outcome::Passed,
            (ended, ..) => Outcome::Ended(ended),
        }
    }
}

/// The first lines and the last, without colours, or temporary names that would differ in each run.
fn excerpt(text: &str, program: &Program<'_>) -> String {
    static OBJECT_FILE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\S*/cc[[:alnum:]]{6}\.o\b").expect("it is sound"));
    if text.is_empty() {
        return String::new();
    }
    let text = anstream::adapter::strip_str(text).to_string();
    let text = program.without_folders(&OBJECT_FILE.replace_all(&text, "program.o"));
    let mut lines: Vec<&str> = text.trim_end().lines().collect();
    if lines.len() > FIRST_LINES_OF_ERRORS + LAST_LINES_OF_ERRORS + 1 {
        lines.splice(FIRST_LINES_OF_ERRORS..lines.len() - LAST_LINES_OF_ERRORS, ["..."]);
    }
    lines.join("\n")
}
