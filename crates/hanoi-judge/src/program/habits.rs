//! How a program writes, which its longest run shows and one or two moves cannot.

use hanoi_engine::{Puzzle, Solver};
use hanoi_notation::Template;
use hanoi_notation::read::{Doubt, Options, Text};

use super::Expect;
use crate::conclusion::conclude;
use crate::hearing::{Heard, Hearing};
use crate::replay::Keeping;
use crate::report::{Report, Verdict};

pub(super) struct Habits {
    options: Options,
    template: Option<Template>,
    /// What stands before its first move, on the same line.
    prompt: Option<String>,
    /// Where a count is expected, it has a check of its own.
    expect: Expect,
}

impl Habits {
    fn hear<'a>(&'a self, puzzle: &'a Puzzle, output: &str, solver: &mut Solver) -> Heard<'a> {
        let known = self.template.as_ref();
        let hearing = Hearing { puzzle, options: &self.options, keeping: Keeping::Nothing, known };
        let heard =
            Text::new(output.as_bytes()).and_then(|mut text| hearing.hear(&mut text, solver));
        heard.expect("text in memory can be read")
    }

    pub(super) fn shown_by(
        puzzle: &Puzzle,
        output: &str,
        options: &Options,
        expect: Expect,
        solver: &mut Solver,
    ) -> Self {
        let unknown = Self { options: options.clone(), template: None, prompt: None, expect };
        let mut heard = unknown.hear(puzzle, output, solver);
        let report = conclude(&mut heard, puzzle, solver);
        let mut options = options.clone();
        let mut prompt = None;
        if report.verdict != Verdict::Unreadable {
            options.labels = options.labels.or(report.read.labels);
            let names = report.read.names.and_then(|names| names.join(",").parse().ok());
            options.names = options.names.or(names);
            prompt = heard.answer.prompt();
        }
        Self { options, template: heard.answer.inferred, prompt, expect }
    }

    pub(super) fn report(&self, puzzle: &Puzzle, output: &str, solver: &mut Solver) -> Report {
        let shorter = self.prompt.as_ref().and_then(|prompt| without(prompt, output));
        let mut heard = self.hear(puzzle, shorter.as_deref().unwrap_or(output), solver);
        // A small size rightly takes few moves, and the longer runs show that these are the list.
        if let Ok(chosen) = &mut heard.answer.chosen {
            chosen.doubt.take_if(|(doubt, _)| *doubt == Doubt::Few);
            if self.expect != Expect::Moves {
                chosen.counts.clear();
            }
        }
        conclude(&mut heard, puzzle, solver)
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
