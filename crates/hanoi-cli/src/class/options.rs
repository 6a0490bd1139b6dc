//! The options that `grade --each` and `verify --each` share.

use std::path::PathBuf;

use anyhow::Context;
use hanoi_class::{MainPattern, Score};

use crate::exercise::Decisions;

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Class")]
pub(crate) struct ClassOptions {
    /// Give a row to each student of a course's download, which is a folder or a zip
    #[arg(long, value_name = "DOWNLOAD", num_args = 1..)]
    pub(crate) each: Vec<PathBuf>,

    /// Read options, and your decisions about single students, from this TOML file
    #[arg(long, value_name = "FILE")]
    pub(crate) exercise: Option<PathBuf>,

    /// Which of a student's files to take, as in '*.py'; may be repeated, in order of preference
    #[arg(long, value_name = "PATTERN", requires = "each")]
    pub(crate) main: Vec<MainPattern>,

    /// Write what to hand back to each student into this folder, or into a zip for the course
    #[arg(long, value_name = "FOLDER|FILE.zip", requires = "each")]
    pub(crate) feedback: Option<PathBuf>,

    /// Print the file of marks to upload, given Canvas's gradebook export or Moodle's worksheet
    #[arg(long, value_name = "FILE", requires = "each", conflicts_with_all = ["json", "csv"])]
    pub(crate) gradebook: Option<PathBuf>,

    /// The gradebook's assignment, if it has several, or Moodle's word for Grade in your language
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    pub(crate) column: Option<String>,

    /// What a right answer gets in the gradebook [default: the course's points]
    #[arg(long, value_name = "N", requires = "gradebook", value_parser = points)]
    pub(crate) points: Option<Score>,

    #[arg(skip)]
    pub(crate) decisions: Decisions,
}

fn points(text: &str) -> anyhow::Result<Score> {
    let points = text.parse().ok().and_then(Score::new);
    points.filter(|&points| points > Score::default()).context("the points are a number above 0")
}

impl ClassOptions {
    /// The files and folders that are the teacher's own, and so no student's.
    pub(crate) fn teachers_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.exercise.iter().chain(&self.gradebook).chain(&self.feedback)
    }
}
