//! How one file is judged: against the puzzle of the options, or one of `--puzzles`.

use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, ensure};
use hanoi_class::typed::{is_typed, text_of};
use hanoi_class::{AnswerKey, Decision, LARGEST_WORK, Puzzles, is_source_code};
use hanoi_engine::{Puzzle, Solver};
use hanoi_judge::{Detail, Judgement, Report, judge};

use super::Verify;
use crate::decode::{self, Decoded};
use crate::output::{shown, warn};
use crate::reading_options::with_flags;

pub(super) struct Judging {
    pub(super) key: AnswerKey,
}

impl Judging {
    /// Refuses options that contradict each other, before anything is read.
    pub(super) fn new(command: &Verify) -> anyhow::Result<Self> {
        let reading = command.reading.options();
        let puzzles = match &command.puzzles {
            Some(path) => {
                let all = numbered(path).with_context(|| format!("cannot read {}", shown(path)))?;
                if command.whole_sheet { Puzzles::Sheet(all) } else { Puzzles::Numbered(all) }
            }
            None => Puzzles::One(command.puzzle.assignment()?.into()),
        };
        if let (Some(names), None) = (&reading.names, &command.puzzles) {
            names.check(&command.puzzle.puzzle()?).context("--names does not fit")?;
        }
        if command.files.is_empty() && command.class.each.is_empty() && io::stdin().is_terminal() {
            let key = crate::platform::END_OF_INPUT;
            warn(format_args!("type or paste the moves, and then press {key}"));
        }
        let main = command.class.main.clone();
        Ok(Self {
            key: AnswerKey {
                puzzles,
                reading,
                main,
                must_be_optimal: command.optimal,
                decode: decode::text,
            },
        })
    }

    pub(super) fn judge(
        &self,
        name: &str,
        source: impl Read,
        detail: Detail,
        solver: &mut Solver,
    ) -> io::Result<Judgement> {
        let text: Box<dyn Read> = if is_typed(name) {
            let text = text_of(name, &held(source)?, decode::text).map_err(io::Error::other)?;
            Box::new(io::Cursor::new(text))
        } else {
            Box::new(Decoded::new(source))
        };
        let mut judgement = match &self.key.puzzles {
            Puzzles::One(assignment) => {
                judge(**assignment, text, &self.key.reading, detail, solver)?
            }
            Puzzles::Numbered(_) | Puzzles::Sheet(_) => {
                self.key.judge(&decode::text(&held(text)?), &Decision::default(), detail, solver)
            }
        };
        judgement.report = with_flags(judgement.report);
        note_other_command(name, &mut judgement.report);
        Ok(judgement)
    }
}

fn held(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(LARGEST_WORK + 1).read_to_end(&mut bytes)? as u64 > LARGEST_WORK {
        return Err(io::Error::other(
            "it is longer than the limit for a typed answer or for --puzzles, 64 MiB",
        ));
    }
    Ok(bytes)
}

/// Says so if a file that fails looks as if it were meant for another command.
pub(super) fn note_other_command(name: &str, report: &mut Report) {
    if report.is_solved() {
        return;
    }
    if is_source_code(name) {
        let note =
            "This looks like a program. To run it and judge what it prints, use hanoi grade.";
        report.notes.push(note.into());
    } else if name.ends_with(".jsonl") {
        let note = "If each line is a record with an answer of its own, use --batch.";
        report.notes.push(note.into());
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
