//! How one file is judged: against the puzzle of the options, or one of `--puzzles`.

use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, ensure};
use hanoi_engine::{Puzzle, Solver};
use hanoi_judge::{
    Assignment, Detail, Judgement, LARGEST_WORK, Options, is_source_code, judge, judge_by_number,
};

use super::Verify;
use crate::decode::{self, Decoded};
use crate::output::{shown, warn};
use crate::reading_options::with_flags;

pub(super) struct Judging {
    puzzles: Puzzles,
    reading: Options,
}

enum Puzzles {
    One(Box<Assignment>),
    Numbered(Vec<Puzzle>),
}

impl Judging {
    /// Refuses options that contradict each other, before anything is read.
    pub(super) fn new(command: &Verify) -> anyhow::Result<Self> {
        let reading = command.reading.options();
        let puzzles = match &command.puzzles {
            Some(path) => Puzzles::Numbered(
                numbered(path).with_context(|| format!("cannot read {}", shown(path)))?,
            ),
            None => Puzzles::One(command.puzzle.assignment()?.into()),
        };
        if let (Some(names), None) = (&reading.names, &command.puzzles) {
            names.check(&command.puzzle.puzzle()?).context("--names does not fit")?;
        }
        if command.files.is_empty() && command.class.each.is_empty() && io::stdin().is_terminal() {
            let key = crate::platform::END_OF_INPUT;
            warn(format_args!("type or paste the moves, and then press {key}"));
        }
        Ok(Self { puzzles, reading })
    }

    pub(super) fn judge(
        &self,
        name: &str,
        source: impl Read,
        detail: Detail,
        solver: &mut Solver,
    ) -> io::Result<Judgement> {
        let text = Decoded::new(source);
        let mut judgement = match &self.puzzles {
            Puzzles::One(assignment) => judge(**assignment, text, &self.reading, detail, solver)?,
            Puzzles::Numbered(puzzles) => {
                let mut bytes = Vec::new();
                if text.take(LARGEST_WORK + 1).read_to_end(&mut bytes)? as u64 > LARGEST_WORK {
                    return Err(io::Error::other(
                        "it is longer than the limit for --puzzles, 64 MiB",
                    ));
                }
                judge_by_number(
                    puzzles,
                    None,
                    &String::from_utf8_lossy(&bytes),
                    &self.reading,
                    detail,
                    solver,
                )?
            }
        };
        let mut report = with_flags(judgement.report);
        if !report.is_solved() && is_source_code(name) {
            report.notes.push(
                "This looks like a program. To run it and judge what it prints, use hanoi grade."
                    .into(),
            );
        } else if !report.is_solved() && name.ends_with(".jsonl") {
            report
                .notes
                .push("If each line is a record with an answer of its own, use --batch.".into());
        }
        judgement.report = report;
        Ok(judgement)
    }
}

/// The puzzles of `scramble --json`, one on each line.
fn numbered(path: &Path) -> anyhow::Result<Vec<Puzzle>> {
    let text = io::read_to_string(Decoded::new(decode::source(path)?))?;
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    let puzzle = |(number, line): (usize, &str)| {
        let fields: serde_json::Value =
            line.parse().with_context(|| format!("puzzle {number} is not JSON"))?;
        ensure!(
            !fields["start"].is_null() || !fields["disks"].is_null(),
            "puzzle {number} has no start"
        );
        serde_json::from_value(fields).with_context(|| format!("puzzle {number} is not sound"))
    };
    let puzzles: Vec<Puzzle> = (1..).zip(lines).map(puzzle).collect::<anyhow::Result<_>>()?;
    ensure!(!puzzles.is_empty(), "it has no puzzles");
    Ok(puzzles)
}
