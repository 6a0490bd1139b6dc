//! `hanoi grade --each`: marks each student's program.

use std::num::NonZero;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use hanoi_class::programs::{main_file, unread_work};
use hanoi_class::{File, Main, Mark, Marked, NoMain, NoWork, Question, Score};
use hanoi_engine::text::{plural, quoted, sentence};
use rayon::prelude::*;

use super::confinement::Confinement;
use super::exam::Exam;
use super::marks::Marks;
use super::process::{Interrupted, NotRun};
use super::program::{NoProgram, Program};
use super::program_options::ProgramOptions;
use super::rows::{self, Row};
use super::workplace::{Scratch, Teachers, Workplace};
use super::{Grade, feedback, keep_status, progress_bar};
use crate::Status;
use crate::class::{Class, Member, list_undecided};
use crate::output::{Output, shown, warn};
use crate::platform;

struct Marker<'a> {
    command: &'a Grade,
    class: &'a Class,
    teachers: &'a Teachers,
    /// It holds every student's folder.
    workplaces: Scratch,
    confinement: Option<Confinement>,
}

pub(super) fn run(command: &Grade, exam: &Exam<'_>, out: &mut Output) -> anyhow::Result<Status> {
    let teachers = Teachers::read(&command.with)?;
    check_the_command(command, &teachers)?;
    let class = Class::open(&command.class, &command.with, Score::whole(exam.size_count()))?;
    let workplaces =
        Scratch::new(&std::env::temp_dir()).context("cannot make a temporary folder")?;
    let confinement = Confinement::new(command, workplaces.path())?;
    let rows = Marker { command, class: &class, teachers: &teachers, workplaces, confinement }
        .mark_all(exam)?;
    let marked: Vec<Marked> = rows.iter().map(|row| row.marked.clone()).collect();
    if command.json || command.csv || class.has_gradebook() {
        list_undecided(&marked);
    }
    let written = if command.json {
        rows.iter().try_for_each(|row| out.json(&row.fields()))
    } else if command.csv {
        rows::write_csv(&rows, command.excel, out)
    } else if class.has_gradebook() {
        warn(rows::total(&rows));
        class.fill_gradebook(&marked, out)
    } else {
        rows::write_table(&rows, out)
    };
    class.write_feedback(&marked)?;
    if rows.len() < class.members.len() {
        let all = plural(class.members.len() as u128, "student");
        warn(format_args!("{} of {all} have no row", class.members.len() - rows.len()));
        return Err(Interrupted.into());
    }
    keep_status(written, status(&rows))
}

/// As many as were asked for, if this process may open enough files for them.
fn jobs(wanted: Option<NonZero<usize>>) -> usize {
    const FILES_OF_OUR_OWN: u64 = 24;
    const FILES_FOR_A_JOB: u64 = 8;
    let wanted = wanted.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let Some(files) = platform::most_open_files() else { return wanted };
    let possible = files.saturating_sub(FILES_OF_OUR_OWN) / FILES_FOR_A_JOB;
    (wanted as u64).min(possible).max(1) as usize
}

fn status(rows: &[Row]) -> Status {
    if rows.iter().all(|row| row.marked.has_passed()) {
        return Status::Yes;
    }
    if rows.iter().any(|row| row.marks.was_tried() || row.marked.by_hand().is_some()) {
        return Status::No;
    }
    let lacks_a_tool = |row: &&Row| matches!(row.marks.mark.question(), Some(Question::Tool(_)));
    let row = rows.iter().find(lacks_a_tool).unwrap_or(&rows[0]);
    warn(format_args!("no program was run. {}", row.marks.notes.join(" ")));
    Status::Trouble
}

/// Refuses a command that would give a whole class the same wrong mark.
fn check_the_command(command: &Grade, teachers: &Teachers) -> anyhow::Result<()> {
    if let Some(path) = command.program_path()? {
        bail!("name either a program or a class, not both {} and --each", shown(path));
    }
    let program = &command.program;
    let Some(first) = program.command.first() else { return Ok(()) };
    ensure!(
        program.runs_file()
            || program.build.is_some()
            || program.command.len() > 1
            || Path::new(first).components().count() > 1,
        "--each needs {{file}} in the command, as in: -- python3 {{file}}"
    );
    let teachers = teachers.names();
    for (index, word) in program.command.iter().map(Path::new).enumerate() {
        let is_on_path = index == 0 && word.components().count() == 1;
        let is_copied =
            teachers.iter().any(|name| word.strip_prefix(".").unwrap_or(word) == Path::new(name));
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

impl Marker<'_> {
    /// Marks several at a time, and keeps their order. After Ctrl-C, only those who were finished have
    /// a row.
    fn mark_all(&self, exam: &Exam<'_>) -> anyhow::Result<Vec<Row>> {
        let mut all = Vec::new();
        for member in &self.class.members {
            let own = exam.decided(&member.decision);
            all.push((
                member,
                own.with_context(|| format!("for the student {}", quoted(&member.student.name)))?,
            ));
        }
        let jobs = jobs(self.command.jobs).min(all.len());
        let workers = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
        let progress = progress_bar(all.len(), "students");
        // A bridge hands out one student at a time, and in order.
        let marked = all.iter().enumerate().par_bridge().filter_map(|(place, (member, exam))| {
            let row = self.mark(member, exam).ok()?;
            progress.inc(1);
            Some((place, row))
        });
        let mut rows: Vec<(usize, Row)> = workers.install(|| marked.collect());
        rows.sort_by_key(|(place, _)| *place);
        Ok(rows.into_iter().map(|(_, row)| row).collect())
    }

    fn mark(&self, member: &Member, exam: &Exam<'_>) -> Result<Row, Interrupted> {
        exam.supervisor.check()?;
        let (path, marks) = self.marks(member, exam)?;
        let marked = Marked {
            student: member.student.clone(),
            file: path.unwrap_or_else(|| member.student.entry.clone()),
            mark: marks.mark.clone(),
            max_score: Score::whole(marks.sizes),
            comment: None,
            summary: feedback::summary(&marks),
            feedback: feedback::text(&marks),
        };
        Ok(Row { marked: marked.decided(&member.decision), marks })
    }

    /// The judge's marks, after the path of the main file.
    fn marks(
        &self,
        member: &Member,
        exam: &Exam<'_>,
    ) -> Result<(Option<String>, Marks), Interrupted> {
        let not_run = |why: String, mark| Marks::not_run(why, mark, exam.size_count());
        let waiting = |why: String, question| not_run(why, Mark::Waiting(question));
        let files = match self.class.files(&member.student) {
            Ok(files) => files,
            Err(why @ NoWork::Nothing) => {
                return Ok((None, not_run(why.to_string(), Mark::ByJudge(Score::default()))));
            }
            Err(why) => return Ok((None, waiting(why.to_string(), Question::Score))),
        };
        let options = self.command.program.decided(&member.decision);
        let main = match self.main_file(member, &options, &files) {
            Ok(main) => main,
            Err(why) => return Ok((None, waiting(why.to_string(), why.question()))),
        };
        let path = main.as_ref().map(|main| files[main.index].path.clone());
        let is_chosen = !member.decision.patterns(&self.command.class.main).is_empty();
        let other_work =
            if is_chosen { None } else { unread_work(&files, main.as_ref()).map(quoted) };
        let marks = match self
            .program(&options, files, main.as_ref())
            .map(|program| exam.mark(&program, || {}))
        {
            Ok(Ok(marks)) => marks,
            Ok(Err(NotRun::Interrupted(interrupted))) => return Err(interrupted),
            Ok(Err(why)) => waiting(sentence(&why), why.question()),
            Err(NoProgram::Main(why)) => waiting(why.to_string(), why.question()),
            Err(why @ NoProgram::Copy(_)) => waiting(why.to_string(), Question::AnotherRun),
        };
        Ok((
            path,
            match other_work {
                Some(name) if marks.printed_no_moves() => {
                    let note = format!("The work may be in {name}, which was not run.");
                    Marks { mark: Mark::Waiting(Question::Score), notes: vec![note], ..marks }
                }
                _ => marks,
            },
        ))
    }

    /// A command that names no file can do without one.
    fn main_file(
        &self,
        member: &Member,
        program: &ProgramOptions,
        files: &[File],
    ) -> Result<Option<Main>, NoMain> {
        let patterns = member.decision.patterns(&self.command.class.main);
        match main_file(files, patterns, &self.teachers.names(), program.run_by()) {
            Ok(main) => Ok(Some(main)),
            Err(why @ NoMain::NotText { .. }) => Err(why),
            Err(why)
                if program.command.is_empty() || program.needs_file() || !patterns.is_empty() =>
            {
                Err(why)
            }
            Err(_) => Ok(None),
        }
    }

    fn program<'p>(
        &'p self,
        options: &'p ProgramOptions,
        files: Vec<File>,
        main: Option<&Main>,
    ) -> Result<Program<'p>, NoProgram> {
        let files = self.teachers.added_to(files, main);
        let workplace = Workplace::with(&files, Scratch::new(self.workplaces.path())?)?;
        let program = Program::new(options, &files, main, workplace)?;
        Ok(program.confined_by(self.confinement.as_ref()))
    }
}
