//! The exercise as it is set, and one program's way through it.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use hanoi_engine::{Count, Puzzle, Solver};
use hanoi_judge::{Expect, Options, ProgramReport, ProgramRun, RunReport, Verdict, judge_program};

use super::Grade;
use super::feedback;
use super::marks::{Marks, Run};
use super::process::{Company, End, Finished, Limits, Supervisor};
use crate::search_options::out_of_reach;

pub(super) const USUAL_SIZES: RangeInclusive<usize> = 1..=8;
const SAMPLE_SIZE: usize = 3;
/// All that a program prints is held, so this many moves is the most that it is asked for.
const MOST_MOVES: u128 = 1 << 21;
/// A program may print this much, and this much more for each move, as it may draw the board.
const OUTPUT_ALLOWED: usize = 4 << 20;
const OUTPUT_PER_MOVE: usize = 4 << 10;
const MOST_OUTPUT: usize = 256 << 20;
const BUILD_TIME: Duration = Duration::from_secs(60);
const BUILD_MEMORY: usize = 2 << 30;
/// A shell's status for a command that it cannot find.
const NOT_FOUND: i32 = 127;

pub(super) struct Question {
    /// Once for each goal that is allowed.
    puzzles: Vec<Puzzle>,
    fewest: Count,
}

pub(super) struct Exam<'a> {
    command: &'a Grade,
    pub(super) questions: Vec<Question>,
    /// A size that is not marked, where the others are too small to show how a program writes.
    sample: Option<Question>,
    reading: Options,
    /// It knows each question's answer already.
    solver: Solver,
    pub(super) supervisor: Supervisor,
}

impl<'a> Exam<'a> {
    pub(super) fn new(command: &'a Grade) -> anyhow::Result<Self> {
        ensure!(
            !command.class.each.is_empty() || !command.program.needs_file(),
            "{{file}} needs --each, to say which files it stands for"
        );
        let reading = command.reading.options();
        let mut solver = command.search.solver_for(true);
        let mut questions = Vec::new();
        for disks in command.sizes.or(USUAL_SIZES) {
            let puzzles = command.sizes.board.puzzles(disks)?;
            if let Some(names) = &reading.names {
                names.check(&puzzles[0]).context("--names does not fit")?;
            }
            let fewest = solver.count(&puzzles[0]).map_err(out_of_reach)?;
            let (disks, moves) = (puzzles[0].start().disk_count(), fewest.moves);
            ensure!(
                moves <= MOST_MOVES || command.expect == Expect::Count,
                "{disks} disks take {moves} moves, which is more than the limit, {MOST_MOVES}"
            );
            ensure!(
                fewest.proven || command.expect != Expect::Count,
                "the fewest moves for {disks} disks are not proven, so a count alone cannot be marked"
            );
            questions.push(Question { puzzles, fewest });
        }
        let is_small = |question: &Question| question.puzzles[0].start().disk_count() < SAMPLE_SIZE;
        let sample = match command.sizes.board.puzzles(Some(SAMPLE_SIZE)) {
            Ok(puzzles) if questions.iter().all(is_small) => {
                Some(Question { fewest: solver.count(&puzzles[0]).map_err(out_of_reach)?, puzzles })
            }
            _ => None,
        };
        Ok(Self { command, questions, sample, reading, solver, supervisor: Supervisor::new()? })
    }

    /// Builds and runs a program in a folder. It is an error if the program cannot be started.
    pub(super) fn mark(
        &self,
        folder: &Path,
        file: Option<&str>,
        after_each: impl Fn(),
    ) -> anyhow::Result<Marks> {
        if let Some(marks) = self.build(folder, file)? {
            return Ok(marks);
        }
        let mut finished = self.run_all(&self.questions, folder, file, after_each)?;
        let mut judged = self.judge(&self.printed(&finished));
        let is_unread = |run: &RunReport| {
            run.report.as_ref().is_some_and(|report| report.verdict == Verdict::Unreadable)
        };
        if let Some(sample) = &self.sample
            && judged.runs.iter().any(is_unread)
            && self.printed(&finished).iter().all(|run| run.is_complete)
        {
            finished.extend(self.run_all(std::slice::from_ref(sample), folder, file, || {})?);
            judged = self.judge(&self.printed(&finished));
            finished.pop();
        }
        let printed = self.printed(&finished);
        let runs = printed.iter().zip(&finished).zip(judged.runs);
        let runs = Vec::from_iter(
            runs.map(|((run, finished), judged)| Run::new(run, finished, judged, folder)),
        );
        let mut notes = Vec::from_iter(
            judged.pattern.map(|pattern| feedback::pattern(pattern, &self.command.program)),
        );
        notes.extend(runs.iter().find(|run| !run.passed).and_then(feedback::likely_cause));
        if self
            .questions
            .iter()
            .zip(&runs)
            .any(|(question, run)| run.passed && !question.fewest.proven)
        {
            notes.push("The fewest moves are not proven for every size. There, a pass means that no shorter way is known.".into());
        }
        Ok(Marks::of(runs, judged.diagnosis, notes))
    }

    fn printed<'b>(&'b self, finished: &'b [Finished]) -> Vec<ProgramRun<'b>> {
        let run = |(question, finished): (&'b Question, &'b Finished)| ProgramRun {
            puzzles: &question.puzzles,
            fewest: question.fewest.moves,
            output: &finished.output,
            is_complete: matches!(finished.end, End::Exit(status) if status.success() || self.command.ignore_status),
        };
        self.questions.iter().chain(&self.sample).zip(finished).map(run).collect()
    }

    fn judge(&self, runs: &[ProgramRun<'_>]) -> ProgramReport {
        judge_program(runs, self.command.expect, &self.reading, &mut self.solver.clone())
    }

    /// The marks of a build that failed.
    fn build(&self, folder: &Path, file: Option<&str>) -> anyhow::Result<Option<Marks>> {
        let limits = Limits {
            time: BUILD_TIME.max(self.command.timeout),
            output: OUTPUT_ALLOWED,
            memory: BUILD_MEMORY.max(self.command.max_memory),
        };
        for company in [Company::Shared, Company::Alone] {
            let Some(build) = self.command.program.build(folder, file) else { break };
            let finished = self.supervisor.run(build, "", limits, company)?;
            match (finished.end, company) {
                (End::Exit(status), _) if status.success() => break,
                (End::Exit(status), _) if status.code() == Some(NOT_FOUND) => {
                    anyhow::bail!(
                        "cannot start the build: {}",
                        hanoi_engine::text::quoted(finished.errors.trim())
                    );
                }
                (End::Timeout(_), Company::Shared) => {}
                _ => {
                    return Ok(Some(Marks::of_failed_build(
                        &finished,
                        folder,
                        self.questions.len(),
                    )));
                }
            }
        }
        Ok(None)
    }

    fn run_all(
        &self,
        questions: &[Question],
        folder: &Path,
        file: Option<&str>,
        after_each: impl Fn(),
    ) -> anyhow::Result<Vec<Finished>> {
        let Grade { program, timeout, max_memory, expect, .. } = self.command;
        let mut all = Vec::new();
        let mut is_slow = false;
        for Question { puzzles, fewest } in questions {
            let disks = puzzles[0].start().disk_count();
            let moves = if *expect == Expect::Count { 0 } else { fewest.moves as usize };
            let output = moves
                .saturating_mul(OUTPUT_PER_MOVE)
                .saturating_add(OUTPUT_ALLOWED)
                .min(MOST_OUTPUT);
            let limits = Limits { time: *timeout, output, memory: *max_memory };
            let run = |company| {
                self.supervisor.run(
                    program.run(folder, file, disks),
                    &program.input(disks),
                    limits,
                    company,
                )
            };
            let mut finished = run(Company::Shared)?;
            // The machine may have been busy, unless the program has been too slow alone already.
            if matches!(finished.end, End::Timeout(_)) && !is_slow {
                finished = run(Company::Alone)?;
                is_slow = matches!(finished.end, End::Timeout(_));
            }
            all.push(finished);
            after_each();
        }
        Ok(all)
    }
}
