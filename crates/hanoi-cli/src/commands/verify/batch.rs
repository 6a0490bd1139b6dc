//! `hanoi verify --batch`: a report for each line of JSON, as it comes.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use hanoi_class::spreadsheet::{REPORT_COLUMNS, report_cells, write_row};
use hanoi_engine::Puzzle;
use hanoi_engine::text::quoted;
use hanoi_judge::{FaultKind, Options, Report};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::value::RawValue;

use super::groups::Groups;
use super::lines::{InputLine, Lines};
use super::record::{self, Record};
use super::warnings::Warnings;
use super::{Style, Totals, Verify};
use crate::decode::{self, Decoded};
use crate::output::{Output, shown, warn};
use crate::puzzle_options::PuzzleOptions;
use crate::reading_options::with_flags;

#[derive(serde::Serialize)]
struct Marked<'a> {
    id: Option<&'a RawValue>,
    #[serde(flatten)]
    report: &'a Report,
    #[serde(flatten)]
    puzzle: Option<Puzzle>,
    #[serde(flatten)]
    kept: BTreeMap<&'a str, Option<&'a RawValue>>,
}

pub(super) fn run(
    path: &Path,
    command: &Verify,
    reading: &Options,
    totals: &mut Totals,
    out: &mut Output,
) -> anyhow::Result<()> {
    command.puzzle.puzzle()?;
    let cannot_read = || format!("cannot read {}", shown(path));
    let source = decode::source(path).with_context(cannot_read)?;
    let progress = progress_bar(path, out.is_terminal() && command.by.is_empty());
    let mut input = Decoded::new(progress.wrap_read(source));
    let mut lines = Lines::default();
    let mut solver = command.search.solver_for(command.optimal);
    let mut warnings = Warnings::new(command);
    let mut results = Results::begin(command, out)?;
    for number in 1_u64.. {
        // A program that waits for each report before it sends the next record gets it now.
        if input.is_drained() {
            out.flush()?;
        }
        let line = lines.next(&mut input);
        let text = match line.with_context(|| format!("{} at line {number}", cannot_read()))? {
            // Files joined end to end bring their byte-order marks along.
            Some(InputLine::Whole(text)) => {
                Some(text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'))
            }
            Some(InputLine::TooLong) => None,
            None => break,
        };
        let mended = text.and_then(record::with_nulls);
        let record = match mended.as_deref().or(text) {
            None => Err(anyhow!("it is longer than the limit, 64 MiB")),
            Some("") => continue,
            Some(text) => Record::parse(text),
        };
        let report = match &record {
            Ok(record) => record
                .judge(&command.puzzle, reading, &mut solver)
                .map_or_else(|why| broken(number, &why), with_flags),
            Err(why) => broken(number, why),
        };
        for warning in warnings.about(number, record.as_ref().ok(), &report) {
            progress.suspend(|| warn(warning));
        }
        totals.add(&report);
        results.add(record.as_ref().ok(), &report, out)?;
    }
    progress.finish_and_clear();
    ensure!(!totals.verdicts.is_empty(), "{} has no records", shown(path));
    results.end(command.style(), out)?;
    warnings.at_end().for_each(warn);
    warn(totals.summary("record"));
    Ok(())
}

fn broken(line: u64, why: &anyhow::Error) -> Report {
    let reason = format!("The record on line {line} is broken: {}.", quoted_cause(why));
    Report::refused(FaultKind::BrokenRecord, reason)
}

/// What is printed of a batch.
enum Results<'a> {
    /// With these fields of each record.
    Reports(Vec<&'a str>),
    /// With these columns before each report's.
    Rows(Vec<&'a str>),
    Summaries(Groups<'a>),
}

impl<'a> Results<'a> {
    fn begin(command: &'a Verify, out: &mut Output) -> anyhow::Result<Self> {
        if !command.by.is_empty() {
            return Ok(Self::Summaries(Groups::new(&command.by)));
        }
        let mut columns = [&["id"], &PuzzleOptions::IDS[..]].concat();
        let always = columns.len();
        let taken = serde_json::to_value(Report::unreadable(""))?;
        for field in &command.keep {
            ensure!(
                taken.get(field).is_none()
                    && field != "at_least"
                    && !(command.csv && REPORT_COLUMNS.contains(&field.as_str())),
                "cannot keep \"{field}\", since reports have a field of that name"
            );
            if !columns.contains(&field.as_str()) {
                columns.push(field);
            }
        }
        if command.style() == Style::Csv {
            write_row(out, columns.iter().chain(&REPORT_COLUMNS))?;
            return Ok(Self::Rows(columns));
        }
        Ok(Self::Reports(columns.split_off(always)))
    }

    fn add(
        &mut self,
        record: Option<&Record<'_>>,
        report: &Report,
        out: &mut Output,
    ) -> io::Result<()> {
        let text = |name: &str| field(name, record, report);
        let raw = |name: &str| record.and_then(|record| record.get(name));
        match self {
            Self::Reports(kept) => {
                let kept = kept.iter().map(|&name| (name, raw(name))).collect();
                out.json(&Marked { id: raw("id"), report, puzzle: report.puzzle, kept })
            }
            Self::Rows(columns) => {
                let cells = columns.iter().map(|name| text(name).unwrap_or_default());
                write_row(out, cells.chain(report_cells(report)))
            }
            Self::Summaries(groups) => {
                groups.add(text, report);
                Ok(())
            }
        }
    }

    fn end(self, style: Style, out: &mut Output) -> anyhow::Result<()> {
        if let Self::Summaries(groups) = self {
            if let Some(field) = groups.missing_field() {
                bail!("no record has the field \"{}\"", quoted(field));
            }
            groups.write(style, out)?;
        }
        Ok(out.flush()?)
    }
}

/// A field of the puzzle that was judged, or else of the record.
fn field(name: &str, record: Option<&Record<'_>>, report: &Report) -> Option<String> {
    let puzzle = match report.puzzle {
        Some(puzzle) if PuzzleOptions::IDS.contains(&name) => puzzle,
        _ => return record?.text(name),
    };
    let fields = serde_json::to_value(puzzle).expect("a puzzle is plain data");
    Some(fields[name].as_str().map_or(fields[name].to_string(), String::from))
}

fn quoted_cause(why: &anyhow::Error) -> String {
    why.chain()
        .map(|cause| hanoi_engine::text::escaped(&cause.to_string()))
        .collect::<Vec<_>>()
        .join(": ")
}

/// Drawn only if standard error is a terminal and the reports go somewhere else.
fn progress_bar(path: &Path, shows_reports: bool) -> ProgressBar {
    let size = std::fs::metadata(path).ok().filter(|file| file.is_file()).map(|file| file.len());
    if shows_reports {
        return ProgressBar::hidden();
    }
    let (bar, layout) = match size {
        Some(size) => (ProgressBar::new(size), "{wide_bar} {percent}%, {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {bytes} read"),
    };
    let style = ProgressStyle::with_template(layout).expect("both layouts are sound");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
