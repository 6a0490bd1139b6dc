//! The verdict on what a student handed in.

use hanoi_engine::Puzzle;
use hanoi_judge::{Detail, FaultKind, Gradebook, Judgement, Report, Verdict, Whose, the_one_list};
use hanoi_notation::Labels;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::listing::ListedText;
use crate::settings::{Against, Choices, Settings};
use crate::{Outcome, json, parsed};

/// One student's work, or the pasted text.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Submission {
    student: String,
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
    /// The file that holds the list, unless that is in doubt, and the judgement.
    fn judge(&self, settings: &Settings, detail: Detail) -> (Option<&TextFile>, Judgement) {
        let judge = |file: &TextFile| settings.judge(&self.choices, &file.text, detail);
        let chosen = self.choices.file.and_then(|index| self.files.get(index));
        if let Some(trouble) = &self.trouble {
            return (None, Report::unreadable(trouble).into());
        } else if let Some(file) =
            chosen.or(self.files.iter().find(|file| file.name == settings.main))
        {
            return (Some(file), judge(file));
        }
        let mut all = Vec::from_iter(self.files.iter().map(judge));
        let names = self.files.iter().map(|file| file.name.as_str());
        match the_one_list(&Vec::from_iter(names.zip(all.iter().map(|one| &one.report)))) {
            Ok(index) => (Some(&self.files[index]), all.swap_remove(index)),
            Err(report) => (None, Judgement::from(*report)),
        }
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

fn question(submission: &Submission, file: Option<&TextFile>, report: &Report) -> Option<Question> {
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
    let (file, Judgement { report, .. }) = submission.judge(&settings, Detail::Report);
    let whose = Whose { student: submission.student.clone(), late: submission.is_late };
    let path = file.map_or(&submission.entry, |file| &file.path);
    let is_numbered = matches!(settings.against, Against::Sheet(_));
    let (columns, cells): (Vec<_>, Vec<_>) =
        Gradebook::leading(Some(&whose), path, is_numbered, &report).into_iter().unzip();
    Ok(json(&Row {
        verdict: report.verdict,
        is_solved: report.is_solved(),
        is_helped: report.is_helped,
        moves: report.moves.to_string(),
        puzzle_number: report.puzzle_number,
        question: question(&submission, file, &report),
        csv_header: written(|csv| Gradebook::header(csv, &columns)),
        csv: written(|csv| Gradebook::report(csv, &cells, &report)),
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
    let (file, Judgement { report, routes, lines }) =
        submission.judge(&parsed(settings)?, Detail::Full);
    let listing = match lines {
        Some(lines) => ListedText::explained(&lines, &report),
        None => ListedText::plain(file.map_or("", |file| &file.text), &report),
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
        file: file.map(|file| file.name.clone()),
        reading: report.read.to_string().trim_end().into(),
        puzzle: report.puzzle,
        puzzle_number: report.puzzle_number,
        question: question(&submission, file, &report),
        names,
        listing,
        replay,
    }))
}
