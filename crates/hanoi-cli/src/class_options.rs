//! What `grade --each` and `verify --each` share: a student's main file, and their feedback.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use glob::{MatchOptions, Pattern};
use hanoi_engine::text::{plural, quoted};
use hanoi_judge::File;

use crate::download::{Submission, submissions};
use crate::output::shown;

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Class")]
pub(crate) struct ClassOptions {
    /// Give a row to each student of a course's download, which is a folder or a zip
    #[arg(long, value_name = "DOWNLOAD", num_args = 1..)]
    pub(crate) each: Vec<PathBuf>,

    /// Which of a student's files to take, as in '*.py'; may be repeated, in order of preference
    #[arg(long, value_name = "PATTERN", requires = "each")]
    pub(crate) main: Vec<Pattern>,

    /// Write what to hand back to each student into this folder
    #[arg(long, value_name = "FOLDER", requires = "each")]
    feedback: Option<PathBuf>,
}

/// A student's main file.
pub(crate) struct Main {
    pub(crate) index: usize,
    /// The end of its path, with as many parts as its pattern has.
    pub(crate) name: String,
    /// The rest of its path.
    pub(crate) folder: String,
}

impl ClassOptions {
    /// Each student, with the file for their feedback if that is wanted.
    pub(crate) fn students(&self) -> anyhow::Result<Vec<(Submission, Option<PathBuf>)>> {
        let all = submissions(&self.each, self.feedback.as_deref())?;
        if let Some(folder) = &self.feedback {
            fs::create_dir_all(folder).with_context(|| format!("cannot make {}", shown(folder)))?;
        }
        let mut taken = BTreeSet::new();
        let mut place = |name: &str| {
            let is_safe = |c: char| c.is_alphanumeric() || " -_.,'()".contains(c);
            let name = String::from_iter(
                name.replace(|c| !is_safe(c), "_").trim_start_matches(['.', '-']).chars().take(60),
            );
            let names =
                [name.clone()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
            let name = names.into_iter().find(|name| taken.insert(name.to_lowercase()))?;
            Some(self.feedback.as_ref()?.join(name + ".txt"))
        };
        let places = Vec::from_iter(all.iter().map(|one| place(&one.student.name)));
        Ok(all.into_iter().zip(places).collect())
    }

    /// The one file that the first pattern with a match names, or else the only file. `teachers` are
    /// the names of files that are not the student's.
    pub(crate) fn main_file(&self, files: &[File], teachers: &[String]) -> Result<Main, String> {
        let own = (0..files.len()).filter(|&index| {
            !teachers.iter().any(|name| name == last_parts(&files[index].name, 1))
        });
        let any = [Pattern::new("*").expect("it is sound")];
        for pattern in if self.main.is_empty() { &any[..] } else { &self.main } {
            let mut found = Vec::from_iter(
                own.clone().filter_map(|index| matching(pattern, index, &files[index])),
            );
            if found.iter().any(|main| !is_a_test(&files[main.index].name)) {
                found.retain(|main| !is_a_test(&files[main.index].name));
            }
            let is_copy = |main: &Main| files[main.index].bytes == files[found[0].index].bytes;
            if !found.iter().all(is_copy) {
                let names = listed(found.iter().map(|main| &files[main.index]));
                let count = plural(found.len() as u128, "file");
                return Err(match self.main.is_empty() {
                    true => format!("There are {count}: {names}. Say which to take with --main."),
                    false => format!("{count} match --main '{pattern}': {names}."),
                });
            } else if let Some(main) = found.into_iter().min_by_key(|main| main.folder.len()) {
                return Ok(main);
            }
        }
        Err(format!("No file matches --main. The files are: {}.", listed(files.iter())))
    }
}

fn matching(pattern: &Pattern, index: usize, file: &File) -> Option<Main> {
    let options = MatchOptions {
        case_sensitive: false,
        require_literal_separator: true,
        ..MatchOptions::new()
    };
    let parts = pattern.as_str().split('/').count();
    [&file.name].into_iter().chain(&file.numbered_name).find_map(|path| {
        let name = if pattern.as_str().contains("**") { path } else { last_parts(path, parts) };
        let folder = path[..path.len() - name.len()].into();
        pattern.matches_with(name, options).then(|| Main { index, name: name.into(), folder })
    })
}

fn last_parts(path: &str, count: usize) -> &str {
    path.rmatch_indices('/').nth(count - 1).map_or(path, |(at, _)| &path[at + 1..])
}

/// A repository from GitHub Classroom comes with the teacher's tests.
fn is_a_test(path: &str) -> bool {
    let words = path.split(|c: char| !c.is_alphanumeric());
    words.into_iter().any(|word| {
        ["test", "tests", "conftest"].iter().any(|own| own.eq_ignore_ascii_case(word))
            || word.ends_with("Test")
            || word.strip_prefix("Test").is_some_and(|rest| rest.starts_with(char::is_uppercase))
    })
}

fn listed<'a>(files: impl ExactSizeIterator<Item = &'a File>) -> String {
    const MOST: usize = 6;
    let more = if files.len() > MOST { " and more" } else { "" };
    Vec::from_iter(files.take(MOST).map(|file| quoted(&file.name))).join(", ") + more
}

pub(crate) fn write_feedback(
    place: Option<&Path>,
    text: impl FnOnce() -> String,
) -> anyhow::Result<()> {
    let Some(place) = place else { return Ok(()) };
    fs::write(place, text()).with_context(|| format!("cannot write {}", shown(place)))
}
