//! `hanoi verify FILE...`: a report on one file, or a row for each.

use std::io::{self, Write};

use hanoi_class::spreadsheet::{REPORT_COLUMNS, or_empty, report_cells, write_row};
use hanoi_engine::Solver;
use hanoi_engine::text::escaped;
use hanoi_judge::{Detail, Report};

use super::judging::Judging;
use super::{Style, Totals, Verify};
use crate::decode;
use crate::folders::{Listed, files_in};
use crate::output::{Output, shown};
use crate::search_options::watched;

#[derive(serde::Serialize)]
struct Row {
    file: String,
    #[serde(flatten)]
    report: Report,
}

pub(super) fn run(command: &Verify, totals: &mut Totals, out: &mut Output) -> anyhow::Result<()> {
    let judging = Judging::new(command)?;
    let is_single = command.files.len() <= 1 && !command.files.iter().any(|path| path.is_dir());
    let rows = watched(command.search.solver_for(command.optimal), |solver| {
        of_files(command, &judging, is_single, solver, out)
    })?;
    rows.iter().for_each(|row| totals.add(&row.report));
    match command.style() {
        Style::Json if is_single => out.json(&rows[0].report)?,
        Style::Text if is_single => write!(out, "{}", rows[0].report)?,
        Style::Json => rows.iter().try_for_each(|row| out.json(row))?,
        Style::Csv => write_csv(&rows, command.puzzles.is_some(), out)?,
        Style::Text => {
            let cells = |row: &Row| [&[escaped(&row.file)][..], &table_cells(&row.report)].concat();
            let cells: Vec<_> = rows.iter().map(cells).collect();
            out.table(&["File", "Verdict", "Moves", "Fewest", "Remarks"], &cells)?;
            writeln!(out, "Total of {}", totals.summary("file"))?;
        }
    }
    Ok(())
}

fn of_files(
    command: &Verify,
    judging: &Judging,
    is_single: bool,
    solver: &mut Solver,
    out: &mut Output,
) -> anyhow::Result<Vec<Row>> {
    let mut all = Vec::new();
    for path in &command.files {
        all.extend(files_in(path)?);
    }
    if all.is_empty() {
        all.push(Listed { path: "-".into(), trouble: None });
    }
    let mut rows = Vec::new();
    for Listed { path, trouble } in all {
        let file = String::from(path.to_string_lossy());
        let judged = match trouble {
            Some(trouble) => Err(trouble),
            None => decode::source(&path)
                .and_then(|source| judging.judge(&file, source, Detail::Report, solver))
                .map_err(Into::into),
        };
        let report = match judged {
            Ok(judgement) => judgement.report,
            Err(why) if is_single => {
                let disks = file.parse::<u8>().ok();
                let hint = disks.map(|disks| format!("; for a number of disks, write -n {disks}"));
                if command.style() == Style::Json {
                    out.json(&Report::unreadable(format!("{why:#}")))?;
                }
                anyhow::bail!("cannot read {}: {why:#}{}", shown(&path), hint.unwrap_or_default());
            }
            Err(why) => Report::unreadable(format!("Cannot read it: {why:#}")),
        };
        rows.push(Row { file, report });
    }
    Ok(rows)
}

fn write_csv(rows: &[Row], is_numbered: bool, out: &mut Output) -> io::Result<()> {
    let leading: &[&str] = if is_numbered { &["file", "puzzle"] } else { &["file"] };
    write_row(out, leading.iter().chain(&REPORT_COLUMNS))?;
    for Row { file, report } in rows {
        let own = [file.clone(), or_empty(report.puzzle_number)];
        write_row(out, own[..leading.len()].iter().chain(&report_cells(report)))?;
    }
    Ok(())
}

/// A report's verdict, moves, fewest and remarks.
pub(super) fn table_cells(report: &Report) -> [String; 4] {
    let fewest = match report.fewest {
        Some(fewest) if report.proven => fewest.to_string(),
        Some(fewest) => format!("{fewest} (best known)"),
        None => "-".into(),
    };
    let puzzle = or_empty(report.puzzle_number.map(|number| format!("Puzzle {number}. ")));
    [report.verdict.to_string(), report.moves.to_string(), fewest, puzzle + &report.remarks()]
}
