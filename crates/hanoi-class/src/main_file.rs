//! The file that a teacher's pattern names among a student's files.

use std::fmt;
use std::str::FromStr;

use glob::{MatchOptions, Pattern, PatternError};
use hanoi_engine::text::{plural, quoted};

use crate::mark::Question;
use crate::paths::{file_name, is_source_code, listed};
use crate::work::File;

/// A name or a pattern, such as `*.py` or `src/*.c`, for the end of a path. Case does not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MainPattern(Pattern);

impl MainPattern {
    /// The pattern for this name alone, whatever signs are in it.
    pub fn exactly(name: &str) -> Self {
        Self(Pattern::escape(name).parse().expect("it is escaped"))
    }
}

impl FromStr for MainPattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Self, PatternError> {
        text.parse().map(Self)
    }
}

impl fmt::Display for MainPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A student's main file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Main {
    /// Its place among their files.
    pub index: usize,
    /// The end of its path, with as many parts as its pattern has.
    pub name: String,
    /// The rest of its path.
    pub folder: String,
}

/// Why a student has no one main file.
#[derive(Clone, Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum NoMain {
    #[error("{} could be the main file: {}.", plural(.0.len() as u128, "file"), listed(.0))]
    Several(Vec<String>),
    #[error("No file matches {}. The files are: {}.", listed(.patterns), listed(.files))]
    NoMatch { patterns: Vec<String>, files: Vec<String> },
    #[error("{} is {kind}, and not the text of a program.", quoted(.name))]
    NotText { name: String, kind: &'static str },
    #[error("No file is a program in Python, Java, C, C++ or JavaScript. The files are: {}.", listed(.0))]
    NoLanguage(Vec<String>),
}

impl NoMain {
    /// What would settle it.
    pub fn question(&self) -> Question {
        match self {
            Self::Several(_) | Self::NoMatch { .. } => Question::File,
            Self::NoLanguage(names) if names.iter().any(|name| is_source_code(name)) => {
                Question::Command
            }
            Self::NotText { .. } | Self::NoLanguage(_) => Question::Score,
        }
    }
}

impl Main {
    /// This file, run in its own folder.
    pub fn at(files: &[File], index: usize) -> Self {
        let path = &files[index].name;
        let (folder, name) = path.split_at(path.len() - file_name(path).len());
        Self { index, name: name.into(), folder: folder.into() }
    }

    /// The one file that the first pattern with a match names, among those at the given places.
    pub(crate) fn named(
        patterns: &[MainPattern],
        files: &[File],
        places: &[usize],
    ) -> Result<Self, NoMain> {
        for pattern in patterns {
            // A file's very name picks it out, though it may also end the path of another.
            let is_its_name = |name: &String| {
                *name == pattern.0.as_str() || MainPattern::exactly(name) == *pattern
            };
            if let Some(&index) = places.iter().find(|&&at| is_its_name(&files[at].name)) {
                return Ok(Self { index, name: files[index].name.clone(), folder: String::new() });
            }
            let found: Vec<Self> =
                places.iter().filter_map(|&index| pattern.matching(index, &files[index])).collect();
            if !found.is_empty() {
                return Self::only(found, files);
            }
        }
        let patterns = patterns.iter().map(ToString::to_string).collect();
        Err(NoMain::NoMatch { patterns, files: names(files) })
    }

    /// The one of some candidates. Copies count once, and tests only if there is nothing else.
    pub(crate) fn only(mut found: Vec<Self>, files: &[File]) -> Result<Self, NoMain> {
        let file = |main: &Self| &files[main.index];
        if found.iter().any(|main| !is_a_test(&file(main).name)) {
            found.retain(|main| !is_a_test(&file(main).name));
        }
        if found.iter().any(|main| file(main).bytes != file(&found[0]).bytes) {
            return Err(NoMain::Several(
                found.iter().map(|main| file(main).name.clone()).collect(),
            ));
        }
        let outermost = found.into_iter().min_by_key(|main| main.folder.len());
        outermost.ok_or_else(|| NoMain::NoLanguage(names(files)))
    }
}

fn names(files: &[File]) -> Vec<String> {
    files.iter().map(|file| file.name.clone()).collect()
}

impl MainPattern {
    fn matching(&self, index: usize, file: &File) -> Option<Main> {
        let options = MatchOptions {
            case_sensitive: false,
            require_literal_separator: true,
            ..MatchOptions::new()
        };
        let pattern = self.0.as_str();
        [&file.name].into_iter().chain(&file.numbered_name).find_map(|path| {
            let name = if pattern.contains("**") {
                path
            } else {
                last_parts(path, pattern.split('/').count())
            };
            let folder = path[..path.len() - name.len()].into();
            self.0.matches_with(name, options).then(|| Main { index, name: name.into(), folder })
        })
    }
}

fn last_parts(path: &str, count: usize) -> &str {
    path.rmatch_indices('/').nth(count - 1).map_or(path, |(at, _)| &path[at + 1..])
}

/// A repository from GitHub Classroom comes with the teacher's tests.
pub(crate) fn is_a_test(path: &str) -> bool {
    path.split(|c: char| !c.is_alphanumeric()).any(|word| {
        ["test", "tests", "conftest"].iter().any(|own| own.eq_ignore_ascii_case(word))
            || word.ends_with("Test")
            || word.strip_prefix("Test").is_some_and(|rest| rest.starts_with(char::is_uppercase))
    })
}
