//! How a program writes, which its longest run shows and one or two moves cannot.

use hanoi_engine::{Puzzle, Solver};
use hanoi_notation::Template;
use hanoi_notation::read::{Author, Options};

use super::{Expect, ProgramRun};
use crate::verify::{Counts, Judging, Report, Verdict};

pub(super) struct Habits {
    options: Options,
    template: Option<Template>,
    /// Where a count is expected, it has a check of its own.
    counts: Counts,
}

impl Habits {
    pub(super) fn shown_by(
        run: &ProgramRun<'_>,
        options: &Options,
        expect: Expect,
        solver: &mut Solver,
    ) -> Self {
        let counts = if expect == Expect::Moves { Counts::Checked } else { Counts::Ignored };
        let mut habits = Self { options: options.clone(), template: None, counts };
        let report = habits.report(&run.puzzles[0], run.output, solver);
        habits.template = report.template;
        if report.verdict != Verdict::Unreadable {
            let names = report.read.names.and_then(|names| names.join(",").parse().ok());
            habits.options.labels = options.labels.or(report.read.labels);
            habits.options.names = options.names.clone().or(names);
        }
        habits
    }

    pub(super) fn report(&self, puzzle: &Puzzle, output: &str, solver: &mut Solver) -> Report {
        let author = Author::Program(self.template.as_ref());
        let judging =
            Judging { author, counts: self.counts, ..Judging::new(puzzle, &self.options) };
        judging.report(output.as_bytes(), solver)
    }
}
