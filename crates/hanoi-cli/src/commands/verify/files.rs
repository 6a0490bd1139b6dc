//! `hanoi verify FILE...`: a report on one file, or a table of several.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::Context;
use hanoi_engine::Solver;
use hanoi_judge::{Assignment, Detail, Gradebook, Options, Report};

use super::{Style, Totals, Verify};
use crate::decode::{self, Decoded};
use crate::folders::{Submission, submissions};
use crate::output::{Output, shown, warn};
use crate::reading_options::with_flags;
use crate::search_options::watched;

const SOURCE_EXTENSIONS: &str = "py c cc cpp cs java js mjs ts go rs rb php kt swift scala hs ml lisp scm rkt pl lua r jl m sh pas dart";

#[derive(serde::Serialize)]
struct FileReport<'a> {
    file: std::borrow::Cow<'a, str>,
    #[serde(flatten)]
    report: &'a Report,
}

pub(super) fn run(
    command: &Verify,
    reading: &Options,
    totals: &mut Totals,
    out: &mut Output,
) -> anyhow::Result<()> {
    let assignment = prepare(command, reading)?;
    let mut all = Vec::new();
    for path in &command.files {
        all.extend(submissions(path)?);
    }
    if all.is_empty() {
        all.push(Submission { path: "-".into(), trouble: None });
    }
    let paths = Vec::from_iter(all.iter().map(|submission| submission.path.clone()));
    let reports = watched(command.search.solver(), |solver| {
        Vec::from_iter(
            all.into_iter().map(|submission| judge(submission, assignment, reading, solver)),
        )
    });
    let is_single = command.files.len() <= 1 && !command.files.iter().any(|path| path.is_dir());
    if let ([path], [Err(why)], true) = (&paths[..], &reports[..], is_single) {
        let disks = path.to_str().and_then(|name| name.parse::<u8>().ok());
        let hint = disks.map(|disks| format!("; for a number of disks, write -n {disks}"));
        if command.style() == Style::Json {
            out.json(&Report::unreadable(format!("{why:#}")))?;
        }
        anyhow::bail!("cannot read {}: {why:#}{}", shown(path), hint.unwrap_or_default());
    }
    let unreadable = |why| Report::unreadable(format!("Cannot read it: {why:#}"));
    let reports =
        Vec::from_iter(reports.into_iter().map(|report| report.unwrap_or_else(unreadable)));
    reports.iter().for_each(|report| totals.add(report));
    let mut rows = paths.iter().zip(&reports);
    match command.style() {
        Style::Json if is_single => out.json(&reports[0])?,
        Style::Text if is_single => write!(out, "{}", reports[0])?,
        Style::Json => rows.try_for_each(|(path, report)| {
            out.json(&FileReport { file: path.to_string_lossy(), report })
        })?,
        Style::Csv => {
            Gradebook::header(out, &["file"])?;
            rows.try_for_each(|(path, report)| {
                Gradebook::report(out, &[&path.to_string_lossy()], report)
            })?;
        }
        Style::Text => {
            let rows = Vec::from_iter(rows.map(|(path, report)| row(path, report)));
            out.table(["File", "Verdict", "Moves", "Fewest", "Remarks"], &rows)?;
            writeln!(out, "Total of {}", totals.summary("file"))?;
        }
    }
    Ok(())
}

/// Refuses options that contradict each other, before anything is read.
pub(super) fn prepare(command: &Verify, reading: &Options) -> anyhow::Result<Assignment> {
    let assignment = command.puzzle.assignment()?;
    if let Some(names) = &reading.names {
        names.check(&command.puzzle.puzzle()?).context("--names does not fit")?;
    }
    if command.files.is_empty() && io::stdin().is_terminal() {
        let key = crate::platform::END_OF_INPUT;
        warn(format_args!("type or paste the moves, and then press {key}"));
    }
    Ok(assignment)
}

fn judge(
    submission: Submission,
    assignment: Assignment,
    reading: &Options,
    solver: &mut Solver,
) -> anyhow::Result<Report> {
    if let Some(trouble) = submission.trouble {
        return Err(trouble);
    }
    let text = Decoded::new(decode::source(&submission.path)?);
    let mut report =
        with_flags(hanoi_judge::judge(assignment, text, reading, Detail::Report, solver)?.report);
    let extension = submission.path.extension().and_then(|extension| extension.to_str());
    if !report.is_solved()
        && extension.is_some_and(|extension| {
            SOURCE_EXTENSIONS.split(' ').any(|known| known.eq_ignore_ascii_case(extension))
        })
    {
        report.notes.push(
            "This looks like a program. To run it and judge what it prints, use hanoi grade."
                .into(),
        );
    }
    if !report.is_solved() && extension == Some("jsonl") {
        report
            .notes
            .push("If each line is a record with an answer of its own, use --batch.".into());
    }
    Ok(report)
}

fn row(path: &Path, report: &Report) -> [String; 5] {
    let fewest = report.fewest.map_or("-".into(), |fewest| match report.proven {
        true => fewest.to_string(),
        false => format!("{fewest} (best known)"),
    });
    [shown(path), report.verdict.to_string(), report.moves.to_string(), fewest, report.remarks()]
}
