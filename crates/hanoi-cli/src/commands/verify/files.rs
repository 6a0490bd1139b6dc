//! `hanoi verify FILE...` and `--each`: a report on one file, or a row for each file or student.

use std::io::Write;

use hanoi_engine::Solver;
use hanoi_engine::text::escaped;
use hanoi_judge::{Detail, File, Gradebook, Report, Whose, the_one_list};

use super::judging::Judging;
use super::{Style, Totals, Verify};
use crate::class_options::write_feedback;
use crate::decode;
use crate::download::Submission;
use crate::folders::{Listed, files_in};
use crate::output::{Output, shown};
use crate::search_options::watched;

#[derive(serde::Serialize)]
struct Row {
    #[serde(flatten)]
    student: Option<Whose>,
    file: String,
    #[serde(flatten)]
    report: Report,
}

pub(super) fn run(command: &Verify, totals: &mut Totals, out: &mut Output) -> anyhow::Result<()> {
    let judging = Judging::new(command)?;
    let is_single = command.class.each.is_empty()
        && command.files.len() <= 1
        && !command.files.iter().any(|path| path.is_dir());
    let rows = watched(command.search.solver_for(command.optimal), |solver| {
        match command.class.each.is_empty() {
            true => of_files(command, &judging, is_single, solver, out),
            false => of_students(command, &judging, solver),
        }
    })?;
    rows.iter().for_each(|row| totals.add(&row.report));
    match command.style() {
        Style::Json if is_single => out.json(&rows[0].report)?,
        Style::Text if is_single => write!(out, "{}", rows[0].report)?,
        Style::Json => rows.iter().try_for_each(|row| out.json(row))?,
        Style::Csv => {
            Gradebook::header(
                out,
                &Vec::from_iter(rows[0].leading(command).iter().map(|cell| cell.0)),
            )?;
            for row in &rows {
                let cells = Vec::from_iter(row.leading(command).into_iter().map(|cell| cell.1));
                Gradebook::report(out, &cells, &row.report)?;
            }
        }
        Style::Text => {
            let (heading, noun) =
                if rows[0].student.is_some() { ("Student", "student") } else { ("File", "file") };
            out.table(
                &[heading, "Verdict", "Moves", "Fewest", "Remarks"],
                &Vec::from_iter(rows.iter().map(Row::cells)),
            )?;
            writeln!(out, "Total of {}", totals.summary(noun))?;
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
        rows.push(Row { student: None, file, report });
    }
    Ok(rows)
}

fn of_students(
    command: &Verify,
    judging: &Judging,
    solver: &mut Solver,
) -> anyhow::Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (submission, place) in command.class.students()? {
        let student = &submission.student;
        let answer = answer_of(&submission, command, judging, solver);
        let (path, report) = answer.unwrap_or_else(|report| (student.entry.clone(), *report));
        write_feedback(place.as_deref(), || report.to_string())?;
        let whose = Whose { student: student.name.clone(), late: student.is_late };
        rows.push(Row { student: Some(whose), file: submission.shown(&path), report });
    }
    Ok(rows)
}

/// The path of the student's one file that holds a list, and its report.
fn answer_of(
    submission: &Submission,
    command: &Verify,
    judging: &Judging,
    solver: &mut Solver,
) -> Result<(String, Report), Box<Report>> {
    let mut files = submission.files().map_err(Report::unreadable)?;
    let mut judge = |file: &File| {
        let judged = judging.judge(&file.name, &file.bytes[..], Detail::Report, solver);
        judged.map_or_else(Report::unreadable, |judgement| judgement.report)
    };
    if !command.class.main.is_empty() {
        let main = &files[command.class.main_file(&files, &[]).map_err(Report::unreadable)?.index];
        return Ok((main.path.clone(), judge(main)));
    }
    let mut reports = Vec::from_iter(files.iter().map(judge));
    let named = Vec::from_iter(files.iter().map(|file| file.name.as_str()).zip(&reports));
    let index = the_one_list(&named).map_err(|mut several| {
        several.notes.push("Say which to take with --main.".into());
        several
    })?;
    Ok((files.swap_remove(index).path, reports.swap_remove(index)))
}

impl Row {
    fn leading(&self, command: &Verify) -> Vec<(&'static str, String)> {
        Gradebook::leading(
            self.student.as_ref(),
            &self.file,
            command.puzzles.is_some(),
            &self.report,
        )
    }

    fn cells(&self) -> [String; 5] {
        let report = &self.report;
        let name = match &self.student {
            Some(Whose { student, late: true }) => format!("{student} (late)"),
            Some(Whose { student, .. }) => student.clone(),
            None => self.file.clone(),
        };
        let fewest = report.fewest.map_or("-".into(), |fewest| match report.proven {
            true => fewest.to_string(),
            false => format!("{fewest} (best known)"),
        });
        let puzzle =
            report.puzzle_number.map(|number| format!("Puzzle {number}. ")).unwrap_or_default();
        [
            escaped(&name),
            report.verdict.to_string(),
            report.moves.to_string(),
            fewest,
            puzzle + &report.remarks(),
        ]
    }
}
