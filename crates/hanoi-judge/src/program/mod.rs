//! What one program printed for several sizes, judged together.

mod counts;
mod disk_counts;
mod goal;
mod habits;
mod patterns;
mod prompts;

use std::str::FromStr;

pub use counts::{CountResult, StatedCount};
pub use disk_counts::{DiskCounts, NotDiskCounts};
pub use goal::Goal;
use habits::Habits;
use hanoi_engine::{Puzzle, Solver};
use hanoi_notation::read::Options;
pub use patterns::Pattern;

use crate::diagnosis::Diagnosis;
use crate::verify::{Report, Verdict};

/// What a program printed for one size.
#[derive(Clone, Copy, Debug)]
pub struct ProgramRun<'a> {
    /// The puzzle that it was given, once for each goal that is allowed. The usual goal is first.
    pub puzzles: &'a [Puzzle],
    /// The fewest moves for the first of those.
    pub fewest: u128,
    /// Its standard output.
    pub output: &'a str,
    /// Whether it ran to its end, and did not crash or get stopped.
    pub is_complete: bool,
}

impl ProgramRun<'_> {
    /// The size that it was given.
    pub fn disks(&self) -> usize {
        self.puzzles[0].start().disk_count()
    }
}

/// What a program has to print.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is what its name says")]
pub enum Expect {
    #[default]
    Moves,
    Count,
    MovesAndCount,
}

/// Words that name nothing that a program prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a program prints moves, count or moves,count")]
pub struct UnknownOutput;

impl FromStr for Expect {
    type Err = UnknownOutput;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_lowercase().replace(' ', "").as_str() {
            "moves" => Ok(Self::Moves),
            "count" => Ok(Self::Count),
            "moves,count" | "count,moves" => Ok(Self::MovesAndCount),
            _ => Err(UnknownOutput),
        }
    }
}

/// The judgement on one run's output.
#[derive(Clone, Debug, serde::Serialize)]
pub struct RunReport {
    /// On its moves, if it was to print them.
    pub report: Option<Report>,
    /// On its count, if it was to print one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<StatedCount>,
    /// Whether the output may be right, though it could not be read.
    #[serde(skip)]
    pub is_in_doubt: bool,
}

impl RunReport {
    /// Whether it printed all that it should, and the fewest moves.
    pub fn is_right(&self) -> bool {
        self.report.as_ref().is_none_or(|report| report.passes(true))
            && self.count.as_ref().is_none_or(StatedCount::is_right)
    }

    /// Whether all that keeps it from passing is something that could not be read.
    fn may_be_right(&self, run: &ProgramRun<'_>, lack_of_moves_is_explained: bool) -> bool {
        match &self.report {
            Some(report) if report.has_no_moves() => {
                !lack_of_moves_is_explained && !run.output.trim().is_empty()
            }
            Some(report) if report.verdict == Verdict::Unreadable => true,
            _ => self.wrong_count().is_some_and(StatedCount::is_among_several),
        }
    }

    /// The count, if that is all that is wrong.
    pub fn wrong_count(&self) -> Option<&StatedCount> {
        let has_right_moves = self.report.as_ref().is_none_or(|report| report.passes(true));
        self.count.as_ref().filter(|count| has_right_moves && !count.is_right())
    }
}

/// The judgement on all of a program's runs.
#[derive(Clone, Debug)]
pub struct ProgramReport {
    /// One for each run.
    pub runs: Vec<RunReport>,
    /// The mistake that explains all the complete runs.
    pub diagnosis: Option<Diagnosis>,
    /// What all the runs show together, in a sentence. It takes the place of a diagnosis.
    pub pattern: Option<Pattern>,
    /// Where no count was asked for: a size at which right moves come with a number that is not their count.
    pub odd_count: Option<(usize, StatedCount)>,
}

/// The puzzles are taken to be the right ones, so no note advises another.
pub fn judge_program(
    runs: &[ProgramRun<'_>],
    expect: Expect,
    options: &Options,
    solver: &mut Solver,
) -> ProgramReport {
    let mut best: Option<ProgramReport> = None;
    for outputs in prompts::without_prompt(runs, longest(runs), expect, options) {
        let runs = runs.iter().zip(&outputs).map(|(run, output)| ProgramRun { output, ..*run });
        let report = judge_outputs(&runs.collect::<Vec<_>>(), expect, options, solver);
        if report.runs.iter().all(RunReport::is_right) {
            return report;
        }
        if best.as_ref().is_none_or(|best| report.merit() > best.merit()) {
            best = Some(report);
        }
    }
    best.expect("the outputs are judged in at least one way")
}

fn longest<'r, 'a>(runs: &'r [ProgramRun<'a>]) -> &'r ProgramRun<'a> {
    let longest = runs.iter().max_by_key(|run| (run.is_complete, run.output.len()));
    longest.expect("a program is run at least once")
}

impl ProgramReport {
    /// How many runs are right, and then how many have a sure result.
    fn merit(&self) -> (usize, usize) {
        let count =
            |is_so: fn(&RunReport) -> bool| self.runs.iter().filter(|run| is_so(run)).count();
        (count(RunReport::is_right), count(|run| !run.is_in_doubt))
    }
}

fn judge_outputs(
    runs: &[ProgramRun<'_>],
    expect: Expect,
    options: &Options,
    solver: &mut Solver,
) -> ProgramReport {
    let habits = Habits::shown_by(longest(runs), options, expect, solver);
    let (mut reports, mut diagnosis) = moves(runs, &habits, solver);
    let counts = match expect {
        Expect::Moves => Vec::new(),
        Expect::Count | Expect::MovesAndCount => counts::stated(runs, &reports, expect),
    };
    let odd_count = if expect == Expect::Moves { counts::odd_one(runs, &reports) } else { None };
    let pattern = Pattern::of(runs, &reports, expect, &habits, solver);
    if pattern.is_some() || expect == Expect::Count || reports.iter().all(|one| one.passes(true)) {
        diagnosis = None;
    }
    for (run, report) in runs.iter().zip(&mut reports) {
        report.diagnosis =
            if run.is_complete && !report.passes(true) { diagnosis.clone() } else { None };
        report.advice.clear();
    }
    let mut counts = counts.into_iter();
    let lack_of_moves_is_explained = diagnosis.is_some() || pattern == Some(Pattern::PrintsNoMoves);
    let mut judged = Vec::new();
    for (run, report) in runs.iter().zip(reports) {
        let report = (expect != Expect::Count).then_some(report);
        let mut one = RunReport { report, count: counts.next(), is_in_doubt: false };
        one.is_in_doubt = run.is_complete && one.may_be_right(run, lack_of_moves_is_explained);
        judged.push(one);
    }
    ProgramReport { runs: judged, diagnosis, pattern, odd_count }
}

/// A run passes with any goal. Those that fail are held to the goal that explains the program best.
fn moves(
    runs: &[ProgramRun<'_>],
    habits: &Habits,
    solver: &mut Solver,
) -> (Vec<Report>, Option<Diagnosis>) {
    let mut by_goal = Vec::new();
    for goal in 0..runs[0].puzzles.len() {
        let reports: Vec<_> =
            runs.iter().map(|run| habits.report(&run.puzzles[goal], run.output, solver)).collect();
        let complete = runs.iter().zip(&reports).filter(|(run, _)| run.is_complete);
        let diagnosis =
            Diagnosis::of_program(complete.filter_map(|(_, report)| report.printout.as_ref()));
        by_goal.push((reports, diagnosis));
    }
    by_goal.sort_by_key(|(reports, diagnosis)| {
        let failures = reports.iter().filter(|report| !report.passes(true)).count();
        (failures, diagnosis.as_ref().map_or(usize::MAX, |diagnosis| diagnosis.statements.len()))
    });
    let (mut reports, diagnosis) = by_goal.remove(0);
    for (others, _) in by_goal {
        for (report, other) in reports.iter_mut().zip(others) {
            if !report.passes(true) && other.passes(true) {
                *report = other;
            }
        }
    }
    (reports, diagnosis)
}
