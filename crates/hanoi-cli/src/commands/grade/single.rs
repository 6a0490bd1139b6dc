//! `hanoi grade` without `--each`: one program, as a student would check it.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use hanoi_class::programs::{Language, main_file};
use hanoi_class::{File, LARGEST_WORK, Main, NoMain, is_archive};

use super::exam::Exam;
use super::program::{NoProgram, Program};
use super::workplace::{Scratch, Teachers, Workplace};
use super::{Grade, feedback, gradescope, keep_status, progress_bar};
use crate::Status;
use crate::class::files_of_one;
use crate::output::{Output, shown};

pub(super) fn run(command: &Grade, exam: &Exam<'_>, out: &mut Output) -> anyhow::Result<Status> {
    let program = match command.program_path()? {
        Some(path) => {
            program_at(path, command).with_context(|| format!("cannot run {}", shown(path)))?
        }
        None => {
            ensure!(
                !command.program.command.is_empty(),
                "name a program, as in: hanoi grade towers.py; or a class, as in: hanoi grade --each submissions.zip"
            );
            ensure!(!command.program.needs_file(), "{{file}} needs a program's file or --each");
            ensure!(command.with.is_empty(), "--with needs a program's file or --each");
            Program::as_typed(&command.program)
        }
    };
    let progress = progress_bar(exam.size_count(), "sizes");
    let marks = exam.mark(&program, || progress.inc(1))?.with_flags();
    drop(progress);
    let written = if command.json {
        out.json(&marks.fields(&marks.mark))
    } else if command.gradescope {
        out.json(&gradescope::results(&marks))
    } else {
        write!(out, "{}", feedback::text(&marks))
    };
    keep_status(written, if marks.has_passed() { Status::Yes } else { Status::No })
}

/// A file runs where it is, unless the teacher's files have to stand beside it. A folder or an archive
/// is treated as it will be in a class.
fn program_at<'a>(path: &Path, command: &'a Grade) -> anyhow::Result<Program<'a>> {
    ensure!(path.exists(), "there is no such file or folder");
    let teachers = Teachers::read(&command.with)?;
    let is_one_file = !path.is_dir() && !is_archive(&path.to_string_lossy());
    let (files, main) = if is_one_file {
        let files = file_and_neighbours(path)?;
        let main = Main::at(&files, 0);
        (files, main)
    } else {
        let files = files_of_one(path)?;
        let main = main_file(&files, &[], &teachers.names(), command.program.run_by());
        (files, main.map_err(advised)?)
    };
    let files = teachers.added_to(files, Some(&main));
    let root = Scratch::new(&std::env::temp_dir())?;
    let workplace = if is_one_file && command.with.is_empty() {
        Workplace::at(std::path::absolute(path)?.parent().unwrap_or(path), root)?
    } else {
        Workplace::with(&files, root)?
    };
    Program::new(&command.program, &files, Some(&main), workplace).map_err(|why| match why {
        NoProgram::Main(why) => advised(why),
        NoProgram::Copy(_) => why.into(),
    })
}

fn advised(why: NoMain) -> anyhow::Error {
    match why {
        NoMain::Several(_) => anyhow!("{why} Name one of them, or use --each if this is a class."),
        NoMain::NoLanguage(_) => {
            anyhow!("{why} Give its command after --, as in: -- ruby {{file}}")
        }
        NoMain::NoMatch { .. } | NoMain::NotText { .. } => why.into(),
    }
}

/// The file comes first. Its program may have more files of its language in the same folder.
fn file_and_neighbours(path: &Path) -> anyhow::Result<Vec<File>> {
    let is_small_file = |path: &Path| {
        fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() <= LARGEST_WORK)
    };
    ensure!(is_small_file(path), "it is not an ordinary file of up to 64 MiB");
    let read = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        fs::read(path).map(|bytes| File { name, bytes, ..File::default() })
    };
    let mut files = vec![read(path)?];
    let Some(language) = Language::of(&files[0].name) else { return Ok(files) };
    let path = std::path::absolute(path)?;
    let entries = fs::read_dir(path.parent().unwrap_or(&path))?;
    let mut others: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    others.retain(|other| {
        *other != path && language.has(&other.to_string_lossy()) && is_small_file(other)
    });
    others.sort();
    files.extend(others.iter().filter_map(|other| read(other).ok()));
    Ok(files)
}
