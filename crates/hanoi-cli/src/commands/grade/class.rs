//! `hanoi grade --each`: a row for each submission.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use hanoi_engine::text::plural;
use hanoi_judge::Gradebook;

use super::marks::{Exam, Marks};
use super::process::Interrupted;
use super::{Grade, feedback, keep_status, progress_bar};
use crate::Status;
use crate::folders::{Submission, submissions};
use crate::output::{Output, shown};

const COLUMNS: [&str; 8] =
    ["file", "passed", "score", "max_score", "first_failure", "result", "diagnosis", "remarks"];

#[derive(serde::Serialize)]
struct Row {
    #[serde(serialize_with = "as_text")]
    file: PathBuf,
    #[serde(flatten)]
    marks: Marks,
}

fn as_text<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&path.to_string_lossy())
}

pub(super) fn run(command: &Grade, exam: &Exam<'_>, out: &mut Output) -> anyhow::Result<Status> {
    let mut all = Vec::new();
    for path in &command.each {
        anyhow::ensure!(
            path.is_symlink() || path.exists(),
            "there is no file or folder {}",
            shown(path)
        );
        all.extend(submissions(path)?);
    }
    let jobs = command.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let rows = mark_all(all, exam, jobs)?;
    let status = if rows.iter().all(|row| row.marks.runs.is_empty()) {
        Status::Trouble
    } else if rows.iter().all(|row| row.marks.passed) {
        Status::Yes
    } else {
        Status::No
    };
    let written = match (command.json, command.csv) {
        (true, _) => rows.iter().try_for_each(|row| out.json(row)),
        (_, true) => write_csv(&rows, command.excel, out),
        _ => write_table(&rows, out),
    };
    keep_status(written, status)
}

/// Marks several at a time, and keeps their order.
fn mark_all(all: Vec<Submission>, exam: &Exam<'_>, jobs: usize) -> anyhow::Result<Vec<Row>> {
    let progress = progress_bar(all.len(), "submissions");
    let jobs = jobs.min(all.len());
    let waiting = Mutex::new(all.into_iter().enumerate());
    let next = || waiting.lock().expect("no worker panics").next();
    let work = || {
        let mut rows = Vec::new();
        while let Some((index, submission)) = next() {
            rows.push((index, mark(submission, exam)?));
            progress.inc(1);
        }
        anyhow::Ok(rows)
    };
    let shares = std::thread::scope(|scope| {
        let workers = Vec::from_iter((0..jobs).map(|_| scope.spawn(work)));
        Vec::from_iter(workers.into_iter().map(|worker| worker.join().expect("no worker panics")))
    });
    let mut rows = Vec::new();
    for share in shares {
        rows.extend(share?);
    }
    rows.sort_by_key(|(index, _)| *index);
    Ok(rows.into_iter().map(|(_, row)| row).collect())
}

/// Only a trouble that every submission would have is an error.
fn mark(Submission { path, trouble }: Submission, exam: &Exam<'_>) -> anyhow::Result<Row> {
    // A bare name would be looked for on the PATH, or taken for an option.
    let is_bare = path.parent().is_some_and(|folder| folder.as_os_str().is_empty());
    let argument = if is_bare { Path::new(".").join(&path) } else { path.clone() };
    let why = match trouble {
        Some(why) => why.context("cannot read it"),
        None => match exam.mark(Some(&argument), || {}) {
            Ok(marks) => return Ok(Row { file: path, marks }),
            Err(why) if why.is::<Interrupted>() || !exam.template.starts_file() => return Err(why),
            Err(why) => why,
        },
    };
    Ok(Row { file: path, marks: exam.not_run(&why) })
}

impl Row {
    fn first_failure(&self) -> String {
        self.marks.first_failure().map(|run| run.disks.to_string()).unwrap_or_default()
    }

    fn result(&self) -> String {
        match self.marks.first_failure() {
            Some(run) => run.result(),
            None if self.marks.passed => "passed".into(),
            None => "not-run".into(),
        }
    }

    fn diagnosis(&self) -> String {
        self.marks.diagnosis.as_ref().map(|diagnosis| diagnosis.text.clone()).unwrap_or_default()
    }

    fn remarks(&self) -> String {
        if self.marks.runs.is_empty() {
            self.marks.notes.join(" ")
        } else {
            feedback::remarks(&self.marks)
        }
    }
}

fn write_csv(rows: &[Row], is_for_excel: bool, out: &mut Output) -> io::Result<()> {
    if is_for_excel {
        out.begin_for_excel()?;
    }
    Gradebook::row(out, COLUMNS)?;
    for row in rows {
        let cells: [String; COLUMNS.len()] = [
            row.file.to_string_lossy().into(),
            row.marks.passed.to_string(),
            row.marks.score.to_string(),
            row.marks.max_score.to_string(),
            row.first_failure(),
            row.result(),
            row.diagnosis(),
            row.remarks(),
        ];
        Gradebook::row(out, cells)?;
    }
    Ok(())
}

fn write_table(rows: &[Row], out: &mut Output) -> io::Result<()> {
    let cells = |row: &Row| {
        let remarks = match &row.marks.diagnosis {
            Some(diagnosis) => {
                let statements =
                    Vec::from_iter(diagnosis.statements.iter().map(ToString::to_string));
                format!(
                    "As if the mistake were in: {}. {}",
                    statements.join(", "),
                    row.marks.notes.join(" ")
                )
            }
            None => row.remarks(),
        };
        [
            shown(&row.file),
            format!("{}/{}", row.marks.score, row.marks.max_score),
            row.first_failure(),
            row.result(),
            remarks,
        ]
    };
    out.table(
        ["File", "Score", "Fails at", "Result", "Remarks"],
        &Vec::from_iter(rows.iter().map(cells)),
    )?;
    let passed = rows.iter().filter(|row| row.marks.passed).count();
    writeln!(
        out,
        "Total of {}: {passed} passed, {} failed",
        plural(rows.len() as u128, "submission"),
        rows.len() - passed
    )
}
