//! The exercise as it is set, and one program's way through it.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, ensure};
use hanoi_class::Decision;
use hanoi_engine::{Count, Puzzle, Solver};
use hanoi_judge::{Expect, Options, ProgramReport, ProgramRun, RunReport, Verdict, judge_program};

use super::Grade;
use super::feedback;
use super::marks::{Marks, Run};
use super::process::{Company, End, Finished, Limits, NotRun, Supervisor};
use super::program::Program;
use crate::puzzle_options::BoardOptions;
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

/// The puzzle for one number of disks.
#[derive(Clone)]
struct Size {
    /// Once for each goal that is allowed.
    puzzles: Vec<Puzzle>,
    fewest: Count,
}

#[derive(Clone)]
pub(super) struct Exam<'a> {
    command: &'a Grade,
    sizes: Vec<Size>,
    /// A size that is not marked, where the others are too small to show how a program writes.
    sample: Option<Size>,
    reading: Options,
    /// It knows each size's answer already.
    solver: Solver,
    pub(super) supervisor: &'a Supervisor,
}

impl Size {
    fn new(puzzles: Vec<Puzzle>, solver: &mut Solver) -> anyhow::Result<Self> {
        Ok(Self { fewest: solver.count(&puzzles[0]).map_err(out_of_reach)?, puzzles })
    }

    fn disks(&self) -> usize {
        self.puzzles[0].start().disk_count()
    }

    fn check(&self, expect: Expect) -> anyhow::Result<()> {
        let disks = self.disks();
        let moves = self.fewest.moves;
        if expect == Expect::Count {
            ensure!(
                self.fewest.proven,
                "the fewest moves for {disks} disks are not proven, so a count alone cannot be marked"
            );
        } else {
            ensure!(
                moves <= MOST_MOVES,
                "{disks} disks take {moves} moves, which is more than the limit, {MOST_MOVES}"
            );
        }
        Ok(())
    }
}

impl<'a> Exam<'a> {
    pub(super) fn new(command: &'a Grade, supervisor: &'a Supervisor) -> anyhow::Result<Self> {
        let mut exam = Self {
            command,
            sizes: Vec::new(),
            sample: None,
            reading: command.reading.options(),
            solver: command.search.solver_for(true),
            supervisor,
        };
        exam.set_puzzles(&command.board, &command.sizes())?;
        exam.check_names()?;
        Ok(exam)
    }

    /// The exam for a student about whom the teacher has decided something.
    pub(super) fn decided(&self, decision: &Decision) -> anyhow::Result<Self> {
        ensure!(decision.puzzle.is_none(), "puzzle is only for verify --puzzles");
        let mut exam = Self { reading: decision.reading(&self.reading), ..self.clone() };
        if decision.goal.is_some() {
            let board = BoardOptions { goal: decision.goal.clone(), ..self.command.board.clone() };
            let disks: Vec<_> = self.sizes.iter().map(|size| Some(size.disks())).collect();
            exam.set_puzzles(&board, &disks)?;
        }
        exam.check_names()?;
        Ok(exam)
    }

    fn set_puzzles(&mut self, board: &BoardOptions, disks: &[Option<usize>]) -> anyhow::Result<()> {
        self.sizes.clear();
        for &disks in disks {
            let size = Size::new(board.puzzles(disks)?, &mut self.solver)?;
            size.check(self.command.expect)?;
            self.sizes.push(size);
        }
        self.sample = match board.puzzles(Some(SAMPLE_SIZE)) {
            Ok(puzzles) if self.sizes.iter().all(|size| size.disks() < SAMPLE_SIZE) => {
                Some(Size::new(puzzles, &mut self.solver)?)
            }
            _ => None,
        };
        Ok(())
    }

    fn check_names(&self) -> anyhow::Result<()> {
        let Some(names) = &self.reading.names else { return Ok(()) };
        names.check(&self.sizes[0].puzzles[0]).context("--names does not fit")
    }

    pub(super) fn size_count(&self) -> usize {
        self.sizes.len()
    }

    /// Builds and runs a program.
    pub(super) fn mark(
        &self,
        program: &Program<'_>,
        after_each: impl Fn(),
    ) -> Result<Marks, NotRun> {
        if let Some(failure) = self.build(program)? {
            let marks = Marks::of_failed_build(&failure, program, self.sizes.len());
            let is_denied = program.is_confined() && failure.was_denied();
            return Ok(if is_denied { marks.denied() } else { marks });
        }
        let mut finished = self.run_all(&self.sizes, program, after_each)?;
        let mut judged = self.judge(&self.printed(&finished));
        let is_unread = |run: &RunReport| {
            run.report.as_ref().is_some_and(|report| report.verdict == Verdict::Unreadable)
        };
        if let Some(sample) = &self.sample
            && judged.runs.iter().any(is_unread)
            && self.printed(&finished).iter().all(|run| run.is_complete)
        {
            finished.extend(self.run_all(std::slice::from_ref(sample), program, || {})?);
            judged = self.judge(&self.printed(&finished));
            finished.pop();
        }
        let mut runs = Vec::new();
        for ((mut run, finished), judged) in
            self.printed(&finished).into_iter().zip(&finished).zip(judged.runs)
        {
            // A signal may lose output, so it is overlooked only if nothing is missing.
            if self.command.ignore_status
                && matches!(finished.end, End::Exit(_))
                && judged.is_right()
            {
                run.is_complete = true;
            }
            runs.push(Run::new(&run, finished, judged, program));
        }
        let mut notes = Vec::new();
        notes.extend(
            judged.pattern.map(|pattern| feedback::pattern(pattern, &self.command.program)),
        );
        notes.extend(runs.iter().find(|run| !run.passed).and_then(feedback::likely_cause));
        notes.extend(judged.odd_count.map(|(disks, count)| feedback::odd_count(disks, &count)));
        if self.sizes.iter().zip(&runs).any(|(size, run)| run.passed && !size.fewest.proven) {
            notes.push("The fewest moves are not proven for every size. There, a pass means that no shorter way is known.".into());
        }
        let mut failures = finished.iter().zip(&runs).filter(|(_, run)| !run.passed);
        let is_denied =
            program.is_confined() && failures.any(|(finished, _)| finished.was_denied());
        let mut marks = Marks::of(runs, judged.diagnosis, notes);
        if marks.may_have_moves_in_errors() {
            marks = marks.with_unread_errors();
        }
        Ok(if is_denied { marks.denied() } else { marks })
    }

    fn printed<'b>(&'b self, finished: &'b [Finished]) -> Vec<ProgramRun<'b>> {
        let run = |(size, finished): (&'b Size, &'b Finished)| ProgramRun {
            puzzles: &size.puzzles,
            fewest: size.fewest.moves,
            output: &finished.output,
            is_complete: matches!(finished.end, End::Exit(status) if status.success() || self.command.ignore_status && status.code().is_some()),
        };
        self.sizes.iter().chain(&self.sample).zip(finished).map(run).collect()
    }

    fn judge(&self, runs: &[ProgramRun<'_>]) -> ProgramReport {
        judge_program(runs, self.command.expect, &self.reading, &mut self.solver.clone())
    }

    /// If no way to build it works, this is how the first one failed.
    fn build(&self, program: &Program<'_>) -> Result<Option<Finished>, NotRun> {
        let limits = Limits {
            time: BUILD_TIME.max(self.command.timeout),
            output: OUTPUT_ALLOWED,
            memory: BUILD_MEMORY.max(self.command.max_memory),
        };
        let mut failure = None;
        for way in 0..program.builds().len() {
            let build =
                |company| self.supervisor.run(program.builds().swap_remove(way), limits, company);
            let mut finished = build(Company::Shared)?;
            if matches!(finished.end, End::Timeout(_)) {
                finished = build(Company::Alone)?;
            }
            match finished.end {
                End::Exit(status) if status.success() => return Ok(None),
                End::Exit(_) if finished.found_no_program() && !finished.was_denied() => {
                    return Err(NotRun::NoBuildTool(finished.errors.trim().into()));
                }
                _ => failure = failure.or(Some(finished)),
            }
        }
        Ok(failure)
    }

    fn run_all(
        &self,
        sizes: &[Size],
        program: &Program<'_>,
        after_each: impl Fn(),
    ) -> Result<Vec<Finished>, NotRun> {
        let mut all = Vec::new();
        let mut is_slow = false;
        for size in sizes {
            let run = |company| {
                self.supervisor.run(program.run(size.disks()), self.limits(size), company)
            };
            let mut finished = run(Company::Shared)?;
            // The machine may have been busy, unless the program has been too slow alone already.
            if matches!(finished.end, End::Timeout(_)) && !is_slow {
                finished = run(Company::Alone)?;
                is_slow = matches!(finished.end, End::Timeout(_));
            }
            if program.has_runtime()
                && finished.found_no_program()
                && finished.output.is_empty()
                && !finished.was_denied()
            {
                return Err(NotRun::NoRuntime(finished.errors.trim().into()));
            }
            all.push(finished);
            after_each();
        }
        Ok(all)
    }

    fn limits(&self, size: &Size) -> Limits {
        let moves =
            if self.command.expect == Expect::Count { 0 } else { size.fewest.moves as usize };
        let output = moves.saturating_mul(OUTPUT_PER_MOVE).saturating_add(OUTPUT_ALLOWED);
        Limits {
            time: self.command.timeout,
            output: output.min(MOST_OUTPUT),
            memory: self.command.max_memory,
        }
    }
}
