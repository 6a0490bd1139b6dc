//! What `grade --each` and `verify --each` share: a class comes in from the disk, and its marks and
//! feedback go back out.

mod downloads;
mod feedback_files;
mod options;
mod settling;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use downloads::Downloads;
pub(crate) use downloads::files_of_one;
use feedback_files::Place;
use hanoi_class::{
    Decision, File, Gradebook, GradebookError, Marked, NoStudent, NoWork, Score, Student,
    find_student,
};
use hanoi_engine::text::{escaped, quoted};
pub(crate) use options::ClassOptions;
pub(crate) use settling::how_to_settle;

use crate::output::{Output, shown, warn};

pub(crate) struct Class {
    pub(crate) members: Vec<Member>,
    downloads: Downloads,
    gradebook: Option<Gradebook>,
    feedback: Option<Place>,
}

pub(crate) struct Member {
    pub(crate) student: Student,
    pub(crate) decision: Decision,
}

impl Class {
    /// Finds every mistake that it can before anyone is marked. `given` are more files of the teacher's.
    pub(crate) fn open(
        options: &ClassOptions,
        given: &[PathBuf],
        max_score: Score,
    ) -> anyhow::Result<Self> {
        let gradebook = match &options.gradebook {
            Some(path) => Some(
                read_gradebook(path, options)
                    .with_context(|| format!("cannot use {}", shown(path)))?,
            ),
            None => None,
        };
        let feedback =
            options.feedback.as_ref().map(|path| Place::new(path, &options.each)).transpose()?;
        let teachers: Vec<PathBuf> = options.teachers_files().chain(given).cloned().collect();
        let (downloads, students) = Downloads::open(&options.each, &teachers)?;
        let member = |student| Member { student, decision: Decision::default() };
        let members = students.into_iter().map(member).collect();
        let mut class = Self { members, downloads, gradebook, feedback };
        if let Some(path) = &options.exercise {
            class
                .decide(&options.decisions, max_score)
                .with_context(|| format!("in {}", shown(path)))?;
        }
        Ok(class)
    }

    fn decide(&mut self, decisions: &[(String, Decision)], max_score: Score) -> anyhow::Result<()> {
        let mut decided: Vec<(usize, &str)> = Vec::new();
        for (key, decision) in decisions {
            let place = self.place_of(key, decision)?;
            if let Some((_, other)) = decided.iter().find(|(other, _)| *other == place) {
                bail!("{} and {} are one student; keep one table", quoted(other), quoted(key));
            }
            if let Some(score) = decision.score {
                let key = quoted(key);
                ensure!(
                    score <= max_score,
                    "the score of {key} is {score}, but scores are out of {max_score}"
                );
            }
            decided.push((place, key));
            self.members[place].decision = decision.clone();
        }
        Ok(())
    }

    /// A student may go by their name in the gradebook. One who is only there joins the class if they
    /// are given a score, as for work on paper.
    fn place_of(&mut self, key: &str, decision: &Decision) -> anyhow::Result<usize> {
        let students: Vec<Student> = self.members.iter().map(|one| one.student.clone()).collect();
        let unknown = match find_student(key, &students) {
            Err(unknown @ NoStudent::Unknown { .. }) => unknown,
            found => return Ok(found?),
        };
        let Some(gradebook) = &self.gradebook else {
            if decision.score.is_some() {
                bail!("{unknown} (a student who handed nothing in is known only with --gradebook)");
            }
            bail!(unknown);
        };
        let mut enrolled = gradebook.students();
        let student = enrolled.swap_remove(find_student(key, &enrolled).or(Err(unknown.clone()))?);
        let is_same =
            |other: &Student| (other.service, &other.id) == (student.service, &student.id);
        if let Some(place) = students.iter().position(is_same) {
            return Ok(place);
        }
        if decision.score.is_none() {
            bail!(unknown);
        }
        self.members.push(Member { student, decision: Decision::default() });
        Ok(students.len())
    }

    pub(crate) fn files(&self, student: &Student) -> Result<Vec<File>, NoWork> {
        self.downloads.files(student)
    }

    /// Whether standard output is for the file to upload.
    pub(crate) fn has_gradebook(&self) -> bool {
        self.gradebook.is_some()
    }

    /// Prints the file to upload, if one is wanted.
    pub(crate) fn fill_gradebook(&self, class: &[Marked], out: &mut Output) -> std::io::Result<()> {
        let Some(gradebook) = &self.gradebook else { return Ok(()) };
        let filled = gradebook.fill(class);
        for message in filled.messages() {
            warn(message);
        }
        out.write_all(filled.csv.as_bytes())
    }

    pub(crate) fn write_feedback(&self, class: &[Marked]) -> anyhow::Result<()> {
        let Some(place) = &self.feedback else { return Ok(()) };
        place.write(class, class.len() == self.members.len())
    }
}

/// For where standard output has no table that says so.
pub(crate) fn list_undecided(class: &[Marked]) {
    for marked in class {
        if let Some(how) = how_to_settle(marked) {
            warn(format_args!(
                "{} is undecided. {} {how}",
                escaped(&marked.student.name),
                marked.summary
            ));
        }
    }
}

/// A student's name in a table.
pub(crate) fn name_cell(student: &Student) -> String {
    escaped(&student.name) + if student.is_late { " (late)" } else { "" }
}

/// The remarks in a table, with who gave the mark or what would settle it.
pub(crate) fn remarks_cell(marked: &Marked, remarks: &str) -> String {
    let parts = [marked.by_hand(), Some(remarks.into()), how_to_settle(marked)];
    let parts: Vec<String> = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect();
    parts.join(" ")
}

fn read_gradebook(path: &Path, options: &ClassOptions) -> anyhow::Result<Gradebook> {
    let bytes = fs::read(path)?;
    ensure!(!bytes.is_empty(), "it is empty; send the output to a file of another name");
    // The file to upload has a byte-order mark if this one has.
    let mark = if encoding_rs::Encoding::for_bom(&bytes).is_some() { "\u{feff}" } else { "" };
    let text = format!("{mark}{}", crate::decode::text(&bytes));
    Gradebook::read(&text, options.column.as_deref(), options.points).map_err(|why| match why {
        GradebookError::WhichColumn(_) => anyhow!("with --column, {why}"),
        GradebookError::NoPoints(_) => anyhow!("{why}; give them with --points"),
        _ => why.into(),
    })
}
