//! Which of a student's files is their program, and the commands that build and run it.

mod java;
mod languages;
mod source;

use std::collections::BTreeSet;

pub use languages::Language;
use languages::Start;
use source::{has_main_function, is_imported};

use crate::main_file::{Main, MainPattern, NoMain, is_a_test};
use crate::paths::{file_name, folder_of, has_extension, is_source_code, kind_of_non_text, stem};
use crate::work::File;

/// Who says how a program is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunBy {
    /// The table of languages.
    Language,
    /// The teacher's own command, which may take a file of any kind.
    Command,
}

/// The file that the patterns name, or else the one at which the program starts. `teachers` are the
/// names of files that are not the student's.
pub fn main_file(
    files: &[File],
    patterns: &[MainPattern],
    teachers: &[String],
    run_by: RunBy,
) -> Result<Main, NoMain> {
    let is_own =
        |index: &usize| !teachers.iter().any(|name| name == file_name(&files[*index].name));
    let own: Vec<usize> = (0..files.len()).filter(is_own).collect();
    if !patterns.is_empty() {
        return Main::named(patterns, files, &own);
    }
    let is_program = |name: &str| match run_by {
        RunBy::Language => Language::of(name).is_some(),
        RunBy::Command => is_source_code(name),
    };
    let programs = narrowed(own, |index| is_program(&files[index].name));
    let starts = narrowed(programs, |index| can_start(&files[index], files));
    let candidates = narrowed(starts, |index| !is_a_test(&files[index].name));
    if let [only] = candidates[..] {
        check_text(&files[only])?;
    }
    let can_run = |index: &usize| run_by == RunBy::Command || is_program(&files[*index].name);
    let candidates = candidates.into_iter().filter(can_run);
    Main::only(candidates.map(|index| Main::at(files, index)).collect(), files)
}

/// The name of a file that may be the real work, since it is a document, a program in another language than
/// the main file, or one that an editor has saved as `.txt`.
pub fn unread_work<'f>(files: &'f [File], main: Option<&Main>) -> Option<&'f str> {
    let language = Language::of(&main?.name)?;
    let is_foreign = |name: &str| is_source_code(name) && !language.has(name) && !is_header(name);
    let is_saved_as_text = |name: &str| has_extension(name, "txt") && is_source_code(stem(name));
    files
        .iter()
        .map(|file| file.name.as_str())
        .find(|name| is_foreign(name) || is_saved_as_text(name) || kind_of_non_text(name).is_some())
}

fn is_header(name: &str) -> bool {
    has_extension(name, "h hpp")
}

fn check_text(file: &File) -> Result<(), NoMain> {
    match kind_of_non_text(&file.name) {
        Some(kind) => Err(NoMain::NotText { name: file.name.clone(), kind }),
        None => Ok(()),
    }
}

/// The places that pass a test, or all of them if none does.
fn narrowed(places: Vec<usize>, passes: impl Fn(usize) -> bool) -> Vec<usize> {
    let passing: Vec<usize> = places.iter().copied().filter(|&index| passes(index)).collect();
    if passing.is_empty() { places } else { passing }
}

/// Whether a file may be where a program starts, and is not only a part of another.
fn can_start(file: &File, files: &[File]) -> bool {
    match Language::of(&file.name).map(|language| language.start) {
        Some(Start::MainFunction | Start::MainClass) => has_main_function(file),
        Some(Start::TopOfFile { guard }) => {
            let is_guarded = String::from_utf8_lossy(&file.bytes).contains(guard);
            let is_blank = file.bytes.trim_ascii().is_empty();
            !is_blank
                && file_name(&file.name) != "setup.py"
                && (is_guarded || !is_imported(file, files))
        }
        None => !is_header(&file.name),
    }
}

/// How one program is built and run. A command is a list of words.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// Files to write into the build's folder first, by their paths in it.
    pub copies: Vec<(String, String)>,
    /// Commands to try in turn, until one builds it. None, for a script.
    pub builds: Vec<Vec<String>>,
    /// The command that runs it.
    pub run: Vec<String>,
}

/// The folders that a recipe's commands name, each with a separator at its end.
#[derive(Clone, Copy, Debug)]
pub struct Folders<'a> {
    /// It holds the student's files.
    pub work: &'a str,
    /// It is empty, and takes what the build makes.
    pub build: &'a str,
}

impl Recipe {
    /// For the program that starts at `main`.
    pub fn of(main: &File, files: &[File], folders: Folders<'_>) -> Result<Self, NoMain> {
        let Some(language) = Language::of(&main.name) else {
            check_text(main)?;
            return Err(NoMain::NoLanguage(vec![main.name.clone()]));
        };
        let is_part = |file: &&File| file.name != main.name && language.is_part_of(main, file);
        let sources: Vec<&File> = [main].into_iter().chain(files.iter().filter(is_part)).collect();
        let mut copies = Vec::new();
        let mut class = String::new();
        let paths: Vec<String> = if language.start == Start::MainClass {
            copies = sources.iter().map(|file| java::as_javac_wants(file)).collect();
            class = java::main_class(main);
            copies.iter().map(|(path, _)| format!("{}{path}", folders.build)).collect()
        } else {
            sources.iter().map(|file| format!("{}{}", folders.work, file.name)).collect()
        };
        let headers = files.iter().filter(|file| is_header(&file.name));
        let header_folders: BTreeSet<String> =
            headers.map(|file| format!("-I{}{}.", folders.work, folder_of(&file.name))).collect();
        let command = |words: &str, sources: &[String]| -> Vec<String> {
            let fill = |word: &str| match word {
                "{sources}" => sources.to_vec(),
                "{headers}" => header_folders.iter().cloned().collect(),
                "{class}" => vec![class.clone()],
                _ => vec![word.replace("{build}", folders.build)],
            };
            words.split(' ').flat_map(fill).collect()
        };
        let mut builds = Vec::new();
        if let Some(build) = language.build {
            builds.push(command(build, &paths));
            // Another file may be a broken draft, or one that the main file includes.
            if paths.len() > 1 {
                builds.push(command(build, &paths[..1]));
            }
        }
        let run = command(language.run, &paths[..1]);
        Ok(Self { copies, builds, run })
    }
}
