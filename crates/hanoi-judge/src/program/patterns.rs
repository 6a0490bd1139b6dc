//! What a program's runs show together, which is plainer than any diagnosis.

use hanoi_engine::Solver;

use super::habits::Habits;
use super::{Expect, ProgramRun};
use crate::verify::{Report, Verdict};

/// What a program does at every size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Its output is blank.
    PrintsNothing,
    /// It prints the same each time, and no move is in it.
    PrintsNoMoves,
    /// It prints the same each time. That may be right for so many disks.
    IgnoresSize(Option<usize>),
    /// It is right for every other size, and otherwise moves the tower to the spare peg.
    WrongPegForEven,
    /// The same, for odd sizes.
    WrongPegForOdd,
}

impl Pattern {
    pub(super) fn of(
        runs: &[ProgramRun<'_>],
        reports: &[Report],
        expect: Expect,
        habits: &Habits,
        solver: &mut Solver,
    ) -> Option<Self> {
        if !runs.iter().all(|run| run.is_complete) {
            return None;
        }
        if runs.iter().all(|run| run.output.trim().is_empty() && run.fewest > 0) {
            return Some(Self::PrintsNothing);
        }
        let [first, _, ..] = runs else { return None };
        let is_always_the_same = runs.iter().all(|run| run.output == first.output);
        if is_always_the_same && expect != Expect::Count && reports.iter().all(Report::has_no_moves)
        {
            return Some(Self::PrintsNoMoves);
        }
        let moves = |report: &Report| {
            Some(report.printout.as_ref()?.pegs()).filter(|pegs| !pegs.is_empty())
        };
        let has_same_moves = moves(&reports[0]).is_some()
            && reports.iter().all(|report| moves(report) == moves(&reports[0]));
        let has_answer =
            expect == Expect::Count || reports.iter().any(|report| report.read.notation.is_some());
        if has_same_moves || has_answer && is_always_the_same {
            let is_right = |disks: &usize| {
                let mut puzzles =
                    first.puzzles.iter().filter_map(|puzzle| puzzle.resized(*disks).ok());
                puzzles.any(|puzzle| {
                    habits.report(&puzzle, first.output, solver).verdict == Verdict::Optimal
                })
            };
            // The sizes beyond would not fit in the output that a run is allowed.
            return Some(Self::IgnoresSize((1..=20).find(is_right)));
        }
        [(0, Self::WrongPegForEven), (1, Self::WrongPegForOdd)].into_iter().find_map(
            |(parity, pattern)| {
                let is_affected = |run: &ProgramRun<'_>| run.disks() % 2 == parity;
                let fits = |(run, report): (&ProgramRun<'_>, &Report)| {
                    if is_affected(run) {
                        let is_tower = report.position.is_some_and(|end| end.tower_peg().is_some());
                        report.verdict == Verdict::Unfinished
                            && report.moves == run.fewest
                            && is_tower
                    } else {
                        report.passes(true)
                    }
                };
                let affected = runs.iter().filter(|run| is_affected(run)).count();
                let is_shown = affected > 0 && affected < runs.len() && runs.len() > 2;
                (is_shown && runs.iter().zip(reports).all(fits)).then_some(pattern)
            },
        )
    }
}
