//! `hanoi verify --batch`: a report for each line of JSON, as it comes.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use hanoi_engine::Puzzle;
use hanoi_engine::text::quoted;
use hanoi_notation::{FaultKind, Gradebook, Report, Verifier};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::value::RawValue;

use super::groups::Groups;
use super::lines::{Line, Lines};
use super::record::{self, Record};
use super::{Style, Totals, Verify};
use crate::decode::{self, Decoded};
use crate::output::{Output, shown, warn};
use crate::puzzle_options::PuzzleOptions;

#[derive(serde::Serialize)]
struct Marked<'a> {
    id: Option<&'a RawValue>,
    #[serde(flatten)]
    report: &'a Report,
    #[serde(flatten)]
    puzzle: Option<Puzzle>,
}

pub(super) fn run(
    path: &Path,
    command: &Verify,
    verifier: &Verifier,
    totals: &mut Totals,
    out: &mut Output,
) -> anyhow::Result<()> {
    command.puzzle.puzzle()?;
    let cannot_read = || format!("cannot read {}", shown(path));
    let source = decode::source(path).with_context(cannot_read)?;
    let progress = progress_bar(path, out.is_terminal() && command.by.is_none());
    let mut input = Decoded::new(progress.wrap_read(source));
    let (mut lines, mut solver, mut warned) =
        (Lines::default(), command.search.solver(), BTreeSet::new());
    let mut groups = command.by.as_deref().map(Groups::new);
    if command.style() == Style::Csv && groups.is_none() {
        Gradebook::header(out, &[&["id"], &PuzzleOptions::IDS[..]].concat())?;
    }
    for number in 1_u64.. {
        // A program that waits for each report before it sends the next record gets it now.
        if input.is_drained() {
            out.flush()?;
        }
        let line = lines.next(&mut input);
        let text = match line.with_context(|| format!("{} at line {number}", cannot_read()))? {
            Some(Line::Whole(text)) => Some(text),
            Some(Line::TooLong) => None,
            None => break,
        };
        // Files joined end to end bring their byte-order marks along.
        let text =
            text.map(|text| text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
        let mended = text.and_then(record::with_nulls);
        let record = match mended.as_deref().or(text) {
            None => Err(anyhow!("it is longer than the limit, 64 MiB")),
            Some("") => continue,
            Some(text) => Record::parse(text),
        };
        let broken = |why: &anyhow::Error| {
            let reason = format!("The record on line {number} is broken: {}.", quoted_cause(why));
            Report::refused(FaultKind::BrokenRecord, reason)
        };
        let report = record.as_ref().map_or_else(broken, |record| {
            record
                .judge(&command.puzzle, verifier, &mut solver)
                .map_or_else(|why| broken(&why), Report::with_flags)
        });
        let record = record.ok();
        for (key, field) in record.iter().flat_map(Record::near_misses) {
            if warned.insert(field) {
                progress.suspend(|| {
                    warn(format_args!(
                        "line {number} has \"{}\", which is ignored; is it meant as \"{field}\"?",
                        quoted(key)
                    ))
                });
            }
        }
        totals.add(&report);
        let field = |name: &str| field(name, record.as_ref(), &report);
        match (&mut groups, command.style()) {
            (Some(groups), _) => groups.add(field(groups.field), &report),
            (None, Style::Csv) => {
                let cells = Vec::from_iter(
                    ["id"]
                        .into_iter()
                        .chain(PuzzleOptions::IDS)
                        .map(|name| field(name).unwrap_or_default()),
                );
                Gradebook::report(out, &cells, &report)?;
            }
            (None, _) => {
                let id = record.as_ref().and_then(|record| record.get("id"));
                out.json(&Marked { id, report: &report, puzzle: report.puzzle })?;
            }
        }
    }
    progress.finish_and_clear();
    ensure!(!totals.verdicts.is_empty(), "{} has no records", shown(path));
    if let Some(groups) = groups {
        ensure!(groups.has_values(), "no record has the field \"{}\"", quoted(groups.field));
        groups.write(command.style(), out)?;
    }
    out.flush()?;
    warn(totals.summary("record"));
    Ok(())
}

/// A field of the puzzle that was judged, or else of the record.
fn field(name: &str, record: Option<&Record<'_>>, report: &Report) -> Option<String> {
    let Some(puzzle) = report.puzzle.filter(|_| PuzzleOptions::IDS.contains(&name)) else {
        return record?.text(name);
    };
    let fields = serde_json::to_value(puzzle).expect("a puzzle is plain data");
    Some(fields[name].as_str().map_or(fields[name].to_string(), String::from))
}

fn quoted_cause(why: &anyhow::Error) -> String {
    Vec::from_iter(why.chain().map(|cause| hanoi_engine::text::escaped(&cause.to_string())))
        .join(": ")
}

/// Drawn only if standard error is a terminal and the reports go somewhere else.
fn progress_bar(path: &Path, shows_reports: bool) -> ProgressBar {
    let size = std::fs::metadata(path).ok().filter(|file| file.is_file()).map(|file| file.len());
    let (bar, layout) = match size {
        _ if shows_reports => return ProgressBar::hidden(),
        Some(size) => (ProgressBar::new(size), "{wide_bar} {percent}%, {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {bytes} read"),
    };
    let style = ProgressStyle::with_template(layout).expect("both layouts are sound");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
