//! What one program printed for several sizes. Its longest run shows how to read the others.

use hanoi_engine::{Puzzle, Solver};
use hanoi_notation::Template;
use hanoi_notation::read::{Doubt, Options, Text};

use crate::conclusion::conclude;
use crate::diagnosis::Diagnosis;
use crate::judgement::{Heard, Hearing};
use crate::replay::Keeping;
use crate::report::{Report, Verdict};

/// What a program printed for one puzzle.
#[derive(Clone, Copy, Debug)]
pub struct ProgramRun<'a> {
    /// The puzzle that it was given.
    pub puzzle: Puzzle,
    /// Its standard output.
    pub output: &'a str,
    /// Whether it ran to its end, and did not crash or get stopped.
    pub is_complete: bool,
}

/// How a program writes, which one or two moves are too few to show.
struct Habits {
    options: Options,
    template: Option<Template>,
    /// What stands before its first move, on the same line.
    prompt: Option<String>,
}

/// A report on each run of one program. The puzzles are taken to be the right ones, so no note
/// advises another. Those that fail and are complete share the diagnosis that explains them all.
pub fn judge_program(
    runs: &[ProgramRun<'_>],
    options: &Options,
    solver: &mut Solver,
) -> Vec<Report> {
    let mut habits = Habits { options: options.clone(), template: None, prompt: None };
    if let Some(longest) = runs.iter().max_by_key(|run| (run.is_complete, run.output.len())) {
        habits = habits.shown_by(longest, solver);
    }
    let mut reports = Vec::from_iter(runs.iter().map(|run| habits.report(run, solver)));
    let complete = runs.iter().zip(&reports).filter(|(run, _)| run.is_complete);
    let diagnosis =
        Diagnosis::of_program(complete.filter_map(|(_, report)| report.printout.as_ref()));
    for (run, report) in runs.iter().zip(&mut reports) {
        report.diagnosis =
            if run.is_complete && !report.passes(true) { diagnosis.clone() } else { None };
        report.advice.clear();
    }
    reports
}

impl Habits {
    fn hear<'a>(&'a self, puzzle: &'a Puzzle, output: &str, solver: &mut Solver) -> Heard<'a> {
        let known = self.template.as_ref();
        let hearing = Hearing { puzzle, options: &self.options, keeping: Keeping::Nothing, known };
        let heard =
            Text::new(output.as_bytes()).and_then(|mut text| hearing.hear(&mut text, solver));
        heard.expect("text in memory can be read")
    }

    fn shown_by(&self, run: &ProgramRun<'_>, solver: &mut Solver) -> Self {
        let mut heard = self.hear(&run.puzzle, run.output, solver);
        let report = conclude(&mut heard, &run.puzzle, solver);
        let mut options = self.options.clone();
        let mut prompt = None;
        if report.verdict != Verdict::Unreadable {
            options.labels = options.labels.or(report.read.labels);
            let names = report.read.names.and_then(|names| names.join(",").parse().ok());
            options.names = options.names.or(names);
            prompt = heard.answer.prompt();
        }
        Self { options, template: heard.answer.inferred, prompt }
    }

    fn report(&self, run: &ProgramRun<'_>, solver: &mut Solver) -> Report {
        let output = self.prompt.as_ref().and_then(|prompt| without(prompt, run.output));
        let mut heard = self.hear(&run.puzzle, output.as_deref().unwrap_or(run.output), solver);
        // A small size rightly takes few moves, and the longer runs show that these are the list.
        if let Ok(chosen) = &mut heard.answer.chosen {
            chosen.doubt.take_if(|(doubt, _)| *doubt == Doubt::Few);
        }
        conclude(&mut heard, &run.puzzle, solver)
    }
}

/// An output without the first prompt that begins a line. The prompt may name another size.
fn without(prompt: &str, output: &str) -> Option<String> {
    let is_digit = |c: char| c.is_ascii_digit();
    let starts = [0].into_iter().chain(output.match_indices('\n').map(|(at, _)| at + 1));
    starts.take(100).find_map(|start| {
        let mut parts = prompt.split(is_digit).filter(|part| !part.is_empty());
        let rest = parts.try_fold(&output[start..], |rest, part| {
            rest.trim_start_matches(is_digit).strip_prefix(part)
        })?;
        Some(format!("{}{rest}", &output[..start]))
    })
}
