//! The verdict on what a student handed in.

use hanoi_class::spreadsheet::write_row;
use hanoi_class::{Answer, AnswerRow, Decision, File, Student};
use hanoi_engine::Puzzle;
use hanoi_judge::{Detail, FaultKind, Judgement, Report, Verdict};
use hanoi_notation::Labels;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::listing::ListedText;
use crate::settings::{Choices, Settings, field, waiting};
use crate::{Outcome, json, parsed};

/// One student's work, or the pasted text.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Submission {
    student: String,
    id: Option<String>,
    is_late: bool,
    /// Where it is in the download.
    entry: String,
    files: Vec<TextFile>,
    /// Why there are no files.
    trouble: Option<String>,
    choices: Choices,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TextFile {
    name: String,
    path: String,
    text: String,
}

impl Submission {
    /// The file that holds the list, unless that is in doubt, and the judge's answer.
    fn judge(&self, settings: &Settings, detail: Detail) -> (Option<File>, Answer) {
        if let Some(trouble) = &self.trouble {
            return (None, waiting(Report::unreadable(trouble), hanoi_class::Question::Score));
        }
        let file = |TextFile { name, path, text }: &TextFile| File {
            name: name.clone(),
            path: path.clone(),
            bytes: text.clone().into(),
            numbered_name: None,
        };
        let mut files: Vec<File> = self.files.iter().map(file).collect();
        let answer = settings.answer(&self.choices, Ok(&files), detail);
        (answer.file.map(|index| files.swap_remove(index)), answer)
    }
}

/// What the teacher has to choose before there is a verdict.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Question {
    File,
    Puzzle,
}

fn question(submission: &Submission, file: Option<&File>, report: &Report) -> Option<Question> {
    match (file, &report.error) {
        (None, _) if !submission.files.is_empty() => Some(Question::File),
        (_, Some(fault)) if fault.kind == FaultKind::UnknownPuzzle => Some(Question::Puzzle),
        _ => None,
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Row {
    #[cfg_attr(test, ts(type = "string"))]
    verdict: Verdict,
    is_solved: bool,
    is_helped: bool,
    moves: String,
    puzzle_number: Option<usize>,
    question: Option<Question>,
    /// The gradebook's first line, and this student's.
    csv_header: String,
    csv: String,
}

/// A student's row in the gradebook.
#[wasm_bindgen]
pub fn mark(settings: &str, submission: &str) -> Outcome<String> {
    let (settings, submission): (Settings, Submission) = (parsed(settings)?, parsed(submission)?);
    let (file, Answer { judgement: Judgement { report, .. }, mark, .. }) =
        submission.judge(&settings, Detail::Report);
    let mut student = Student::default();
    student.name.clone_from(&submission.student);
    student.id.clone_from(&submission.id);
    student.is_late = submission.is_late;
    student.entry.clone_from(&submission.entry);
    let row = AnswerRow::new(&student, file.as_ref(), report.clone(), mark, &Decision::default());
    let (columns, cells): (Vec<_>, Vec<_>) = row.cells(&settings.puzzles()).into_iter().unzip();
    Ok(json(&Row {
        verdict: report.verdict,
        is_solved: report.is_solved(),
        is_helped: report.is_helped,
        moves: report.moves.to_string(),
        puzzle_number: report.puzzle_number,
        question: question(&submission, file.as_ref(), &report),
        csv_header: written(|csv| write_row(csv, &columns)),
        csv: written(|csv| write_row(csv, &cells)),
    }))
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("memory takes any text");
    String::from_utf8_lossy(&bytes).into()
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Checked {
    #[cfg_attr(test, ts(type = "string"))]
    verdict: Verdict,
    moves: String,
    headline: String,
    remarks: String,
    /// The name of the file that was judged.
    file: Option<String>,
    reading: String,
    puzzle: Option<Puzzle>,
    puzzle_number: Option<usize>,
    question: Option<Question>,
    /// What the answer calls each peg, if not by its letter.
    names: Option<Vec<String>>,
    listing: ListedText,
    replay: Option<String>,
}

/// All that is shown of one answer.
#[wasm_bindgen]
pub fn check(settings: &str, submission: &str) -> Outcome<String> {
    let submission: Submission = parsed(submission)?;
    let (file, answer) = submission.judge(&parsed(settings)?, Detail::Full);
    let Judgement { report, routes, lines } = answer.judgement;
    let report = report.advised(field);
    let listing = match lines {
        Some(lines) => ListedText::explained(&lines, &report),
        None => ListedText::plain(
            &String::from_utf8_lossy(file.as_ref().map_or(&[], |file| &file.bytes)),
            &report,
        ),
    };
    let replay =
        report.puzzle.zip(routes).map(|(puzzle, routes)| json(&(puzzle, routes, report.remarks())));
    let numbers =
        |first: usize| Some((first..first + 9).map(|number| number.to_string()).collect());
    let names = match report.read.labels {
        Some(Labels::FromZero) => numbers(0),
        Some(Labels::FromOne) => numbers(1),
        _ => report.read.names.clone(),
    };
    Ok(json(&Checked {
        verdict: report.verdict,
        moves: report.moves.to_string(),
        headline: report.headline(),
        remarks: report.remarks(),
        file: file.as_ref().map(|file| file.name.clone()),
        reading: report.read.to_string().trim_end().into(),
        puzzle: report.puzzle,
        puzzle_number: report.puzzle_number,
        question: question(&submission, file.as_ref(), &report),
        names,
        listing,
        replay,
    }))
}
