//! `hanoi grade --each`: a row for each student.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{bail, ensure};
use hanoi_engine::text::{escaped, plural, sentence};
use hanoi_judge::Gradebook;

use super::exam::Exam;
use super::marks::Marks;
use super::process::Interrupted;
use super::workplace::{Teachers, Workplace};
use super::{Grade, feedback, keep_status, progress_bar};
use crate::Status;
use crate::class_options::write_feedback;
use crate::download::Submission;
use crate::output::{Output, shown, warn};

const COLUMNS: [&str; 10] = [
    "file",
    "passed",
    "score",
    "max_score",
    "first_failure",
    "result",
    "diagnosis",
    "remarks",
    "student",
    "late",
];

#[derive(serde::Serialize)]
struct Row {
    student: String,
    late: bool,
    file: String,
    #[serde(flatten)]
    marks: Marks,
    /// Whether the command itself could not be started.
    #[serde(skip)]
    is_unstarted: bool,
}

struct Marker<'a> {
    command: &'a Grade,
    exam: &'a Exam<'a>,
    teachers: Teachers,
}

pub(super) fn run(command: &Grade, exam: &Exam<'_>, out: &mut Output) -> anyhow::Result<Status> {
    let marker = Marker { command, exam, teachers: Teachers::read(&command.with)? };
    marker.check_the_command()?;
    let students = command.class.students()?;
    let count = students.len();
    let (rows, stop) = marker.mark_all(students);
    let written = match (command.json, command.csv) {
        (true, _) => rows.iter().try_for_each(|row| out.json(row)),
        (_, true) => write_csv(&rows, command.excel, out),
        _ => write_table(&rows, out),
    };
    if let Some(why) = stop {
        warn(format_args!(
            "{} of {} have no row",
            count - rows.len(),
            plural(count as u128, "student")
        ));
        return Err(why);
    }
    let was_tried = |row: &Row| row.marks.build.is_some() || !row.marks.runs.is_empty();
    let status = if !rows.iter().any(was_tried) {
        let row = rows.iter().find(|row| row.is_unstarted).unwrap_or(&rows[0]);
        warn(format_args!("no program was run. {}", row.marks.notes.join(" ")));
        Status::Trouble
    } else if rows.iter().all(|row| row.marks.passed) {
        Status::Yes
    } else {
        Status::No
    };
    keep_status(written, status)
}

impl Marker<'_> {
    /// Refuses a command that would give a whole class the same wrong mark.
    fn check_the_command(&self) -> anyhow::Result<()> {
        let program = &self.command.program;
        ensure!(
            program.runs_file()
                || program.build.is_some()
                || program.command.len() > 1
                || Path::new(&program.command[0]).components().count() > 1,
            "--each needs {{file}} in the command, as in: -- python3 {{file}}"
        );
        let teachers = self.teachers.names();
        for (index, word) in program.command.iter().map(Path::new).enumerate() {
            let is_on_path = index == 0 && word.components().count() == 1;
            let is_copied = teachers
                .iter()
                .any(|name| word.strip_prefix(".").unwrap_or(word) == Path::new(name));
            let is_yours = word.is_relative() && word.is_file() && !is_on_path && !is_copied;
            if is_yours && program.runs_file() && program.build.is_none() {
                let name = shown(word);
                bail!(
                    "each program runs in a folder of its own, where there is no {name}; copy it in with --with, or give its full path"
                );
            }
        }
        Ok(())
    }

    /// Marks several at a time, and keeps their order. What stops it early comes with the rows.
    fn mark_all(
        &self,
        all: Vec<(Submission, Option<PathBuf>)>,
    ) -> (Vec<Row>, Option<anyhow::Error>) {
        let progress = progress_bar(all.len(), "students");
        let jobs =
            self.command.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
        let jobs = jobs.min(all.len());
        let waiting = Mutex::new(all.into_iter().enumerate());
        let next = || waiting.lock().expect("no worker panics").next();
        let rows = Mutex::new(Vec::new());
        let work = || {
            while let Some((index, (submission, place))) = next() {
                let row = self.mark(&submission)?;
                let written = write_feedback(place.as_deref(), || feedback::text(&row.marks));
                rows.lock().expect("no worker panics").push((index, row));
                written?;
                progress.inc(1);
            }
            anyhow::Ok(())
        };
        let stop = std::thread::scope(|scope| {
            let workers = Vec::from_iter((0..jobs).map(|_| scope.spawn(work)));
            workers.into_iter().find_map(|worker| worker.join().expect("no worker panics").err())
        });
        let mut rows = rows.into_inner().expect("no worker panics");
        rows.sort_by_key(|(index, _)| *index);
        (rows.into_iter().map(|(_, row)| row).collect(), stop)
    }

    fn mark(&self, submission: &Submission) -> Result<Row, Interrupted> {
        self.exam.supervisor.check()?;
        let student = &submission.student;
        let row = |path: &str, marks| Row {
            student: student.name.clone(),
            late: student.is_late,
            file: submission.shown(path),
            marks,
            is_unstarted: false,
        };
        let not_run = |why| row(&student.entry, Marks::not_run(why, self.exam.questions.len()));
        let files = match submission.files() {
            Ok(files) => files,
            Err(why) => return Ok(not_run(why)),
        };
        let Grade { class, program, .. } = self.command;
        let main = match class.main_file(&files, &self.teachers.names()) {
            Ok(main) => Some(main),
            Err(why) if program.needs_file() || !class.main.is_empty() => return Ok(not_run(why)),
            Err(_) => None,
        };
        let workplace = match Workplace::new(&files, main.as_ref(), &self.teachers) {
            Ok(workplace) => workplace,
            Err(why) => return Ok(not_run(format!("The files cannot be copied: {why}."))),
        };
        let path = main.as_ref().map_or(&student.entry, |main| &files[main.index].path);
        match self.exam.mark(&workplace.folder, main.as_ref().map(|main| main.name.as_str()), || {})
        {
            Ok(marks) => Ok(row(path, marks)),
            Err(why) if why.is::<Interrupted>() => Err(Interrupted),
            Err(why) => {
                let marks = Marks::not_run(sentence(format!("{why:#}")), self.exam.questions.len());
                Ok(Row { is_unstarted: true, ..row(path, marks) })
            }
        }
    }
}

impl Row {
    fn first_failure(&self) -> String {
        self.marks.first_failure().map(|run| run.disks.to_string()).unwrap_or_default()
    }
}

fn write_csv(rows: &[Row], is_for_excel: bool, out: &mut Output) -> io::Result<()> {
    if is_for_excel {
        out.begin_for_excel()?;
    }
    Gradebook::row(out, COLUMNS)?;
    for row @ Row { marks, .. } in rows {
        let cells: [String; COLUMNS.len()] = [
            row.file.clone(),
            marks.passed.to_string(),
            marks.score.to_string(),
            marks.max_score.to_string(),
            row.first_failure(),
            marks.result.clone(),
            marks.diagnosis.as_ref().map(|diagnosis| diagnosis.text.clone()).unwrap_or_default(),
            feedback::remarks(marks),
            row.student.clone(),
            row.late.to_string(),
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
            None => feedback::remarks(&row.marks),
        };
        [
            escaped(&row.student) + if row.late { " (late)" } else { "" },
            format!("{}/{}", row.marks.score, row.marks.max_score),
            row.first_failure(),
            row.marks.result.clone(),
            remarks,
        ]
    };
    out.table(
        &["Student", "Score", "Fails at", "Result", "Remarks"],
        &Vec::from_iter(rows.iter().map(cells)),
    )?;
    let passed = rows.iter().filter(|row| row.marks.passed).count();
    let all = plural(rows.len() as u128, "submission");
    writeln!(out, "Total of {all}: {passed} passed, {} failed", rows.len() - passed)
}
