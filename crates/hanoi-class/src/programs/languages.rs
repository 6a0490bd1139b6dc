//! The table of languages. To add one, add a row.

use super::source::{has_main_function, mentions};
use crate::main_file::is_a_test;
use crate::paths::{file_name, has_extension, stem};
use crate::work::File;

/// A language that needs no command from the teacher.
#[derive(Debug)]
pub struct Language {
    /// With spaces between them.
    extensions: &'static str,
    pub(super) start: Start,
    /// In a command, `{sources}` stands for the files, `{headers}` for where their headers are, `{build}` for the build's folder, and `{class}`
    /// for the main class.
    pub(super) build: Option<&'static str>,
    pub(super) run: &'static str,
}

/// Where a program of a language starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Start {
    /// At the top of a file that no other imports, or that has this `guard` against being imported.
    TopOfFile {
        guard: &'static str,
    },
    MainFunction,
    /// At a `main` in a class, which has to be named to run it.
    MainClass,
}

const LANGUAGES: [Language; 5] = [
    Language {
        extensions: "py",
        start: Start::TopOfFile { guard: "__main__" },
        build: None,
        run: if cfg!(windows) { "python {sources}" } else { "python3 {sources}" },
    },
    Language {
        extensions: "java",
        start: Start::MainClass,
        build: Some("javac -encoding UTF-8 -d {build} {sources}"),
        run: "java -cp {build} {class}",
    },
    Language {
        extensions: "c",
        start: Start::MainFunction,
        build: Some("gcc {headers} {sources} -lm -o {build}program"),
        run: "{build}program",
    },
    Language {
        extensions: "cpp cc cxx",
        start: Start::MainFunction,
        build: Some("g++ {headers} {sources} -o {build}program"),
        run: "{build}program",
    },
    Language {
        extensions: "js mjs cjs",
        start: Start::TopOfFile { guard: "require.main" },
        build: None,
        run: "node {sources}",
    },
];

impl Language {
    /// The language of a file, by its name.
    pub fn of(name: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.has(name))
    }

    /// Whether a file is in this language.
    pub fn has(&self, name: &str) -> bool {
        has_extension(name, self.extensions)
    }

    /// The programs that the table's commands look for on the `PATH`.
    pub fn tools<'a>() -> impl Iterator<Item = &'a str> {
        let commands = LANGUAGES.iter().flat_map(|row| row.build.into_iter().chain([row.run]));
        commands.filter_map(|words| words.split(' ').next()).filter(|tool| !tool.starts_with('{'))
    }

    /// Whether another file is built together with the main one.
    pub(super) fn is_part_of(&self, main: &File, other: &File) -> bool {
        if !self.has(&other.name) || is_a_test(&other.name) {
            return false;
        }
        match self.start {
            Start::TopOfFile { .. } => false,
            Start::MainFunction => !has_main_function(other),
            // A class that is used may have a `main` of its own.
            Start::MainClass => {
                let class = stem(file_name(&other.name));
                let is_copy = file_name(&other.name) == file_name(&main.name);
                !is_copy && (!has_main_function(other) || mentions(main, class))
            }
        }
    }
}
