//! What one program printed for several sizes. Its longer runs show how to read the shorter.

use std::borrow::Cow;
use std::sync::LazyLock;

use hanoi_engine::{Puzzle, Solver};
use regex::Regex;

use super::trial::{Task, Wanted};
use super::{Report, Verifier, input};
use crate::Diagnosis;

/// This many lines show a program's prompt and its format.
const SAMPLED_LINES: usize = 200;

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

impl Verifier {
    /// A report on each run of one program. The puzzles are taken to be the right ones, so no note
    /// advises another. Those that fail and are complete share the diagnosis that explains them all.
    pub fn verify_program(&self, runs: &[ProgramRun<'_>], solver: &mut Solver) -> Vec<Report> {
        let longest = runs.iter().max_by_key(|run| (run.is_complete, run.output.len()));
        let sample = longest.map_or("", |run| run.output);
        let prompt = prompt(&Vec::from_iter(sample.lines().take(SAMPLED_LINES)));
        let sample = without_prompt(sample, prompt);
        let mut report_on = |run: &ProgramRun<'_>| {
            let task =
                Task { sample: Some(sample.as_bytes()), ..self.task(&run.puzzle, Wanted::Report) };
            let text = without_prompt(run.output, prompt);
            let outcome = input::open(text.as_bytes()).and_then(|input| task.read(input, solver));
            outcome.expect("text in memory can be read").report
        };
        let mut reports = Vec::from_iter(runs.iter().map(&mut report_on));
        let complete = runs.iter().zip(&reports).filter(|(run, _)| run.is_complete);
        let diagnosis =
            Diagnosis::of_program(complete.filter_map(|(_, report)| report.printout.as_ref()));
        for (run, report) in runs.iter().zip(&mut reports) {
            report.diagnosis =
                if run.is_complete && !report.passes(true) { diagnosis.clone() } else { None };
            report.remedies.clear();
        }
        reports
    }
}

/// The question before the first move, where no typed line end parts the two: the beginning of a
/// line like no other, whose rest is like several others.
fn prompt<'a>(lines: &[&'a str]) -> Option<&'a str> {
    static SLOT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("[0-9A-Za-z]+| +").expect("it is sound"));
    let outline = |line: &str| SLOT.replace_all(line.trim(), "_").into_owned();
    let lines = Vec::from_iter(lines.iter().copied().filter(|line| line.len() < 400));
    let outlines = Vec::from_iter(lines.iter().map(|line| outline(line)));
    let count = |own: &str| outlines.iter().filter(|other| *other == own).count();
    let is_title = |text: &str| {
        ["goal", "example", "format"].iter().any(|word| text.to_lowercase().contains(word))
    };
    let mut before_moves = lines
        .iter()
        .zip(&outlines)
        .take_while(|(line, own)| count(own) <= 2 || !line.contains(char::is_alphanumeric));
    before_moves.find_map(|(line, _)| {
        let ends =
            line.match_indices([':', '?', '>', '=', '：', '？']).map(|(at, sign)| at + sign.len());
        let mut parts = ends.map(|end| line.split_at(end));
        let is_move = |rest: &str| {
            rest.trim().len() > 1
                && rest.trim().parse::<u128>().is_err()
                && count(&outline(rest)) >= 2
        };
        parts.find(|(prompt, rest)| is_move(rest) && !is_title(prompt)).map(|(prompt, _)| prompt)
    })
}

fn without_prompt<'a>(output: &'a str, prompt: Option<&str>) -> Cow<'a, str> {
    match prompt {
        Some(prompt) => output.replacen(prompt, "", 1).into(),
        None => output.into(),
    }
}
