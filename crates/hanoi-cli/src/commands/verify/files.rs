//! `hanoi verify FILE...`: a report on one file, or a table of several.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use hanoi_engine::Solver;
use hanoi_notation::{Assignment, Gradebook, Report, Verifier};
use walkdir::WalkDir;

use super::{Style, Totals, Verify};
use crate::decode::{self, Decoded};
use crate::output::{Output, shown, warn};
use crate::search_options::watched;

#[derive(serde::Serialize)]
struct FileReport<'a> {
    file: std::borrow::Cow<'a, str>,
    #[serde(flatten)]
    report: &'a Report,
}

pub(super) fn run(
    command: &Verify,
    verifier: &Verifier,
    totals: &mut Totals,
    out: &mut Output,
) -> anyhow::Result<()> {
    // Options that contradict each other are refused before anything is read.
    let assignment = command.puzzle.assignment()?;
    if let Some(names) = &verifier.names {
        names.check(&command.puzzle.puzzle()?).context("--names does not fit")?;
    }
    if command.files.is_empty() && io::stdin().is_terminal() {
        warn(format_args!(
            "type or paste the moves, and then press {}",
            crate::platform::END_OF_INPUT
        ));
    }
    let paths = paths(&command.files)?;
    let reports = watched(command.search.solver(), |solver| {
        Vec::from_iter(paths.iter().map(|path| judge(path, assignment, verifier, solver)))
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

/// The arguments, with each folder replaced by the files in and under it that are not hidden.
fn paths(arguments: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let mut paths = Vec::from_iter(arguments.is_empty().then(|| PathBuf::from("-")));
    for argument in arguments {
        if !argument.is_dir() {
            paths.push(argument.clone());
            continue;
        }
        let is_visible = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let before = paths.len();
        for entry in WalkDir::new(argument).sort_by_file_name().into_iter().filter_entry(is_visible)
        {
            let path =
                entry.with_context(|| format!("cannot list {}", shown(argument)))?.into_path();
            // A named pipe would wait for ever.
            paths.extend(path.is_file().then_some(path));
        }
        ensure!(paths.len() > before, "the folder {} has no files", shown(argument));
    }
    Ok(paths)
}

fn judge(
    path: &Path,
    assignment: Assignment,
    verifier: &Verifier,
    solver: &mut Solver,
) -> anyhow::Result<Report> {
    Ok(verifier.judge(assignment, Decoded::new(decode::source(path)?), solver)?.with_flags())
}

fn row(path: &Path, report: &Report) -> [String; 5] {
    let fewest = report.fewest.map_or("-".into(), |fewest| match report.proven {
        true => fewest.to_string(),
        false => format!("{fewest} (best known)"),
    });
    [shown(path), report.verdict.to_string(), report.moves.to_string(), fewest, report.remarks()]
}
