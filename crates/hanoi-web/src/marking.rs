//! The verdict on what a student handed in.

use hanoi_engine::{Puzzle, text};
use hanoi_notation::{Assignment, Gradebook, Labels, Report, Verdict, Verifier};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::jobs::solver;
use crate::listing::Listing;
use crate::{Outcome, json, parsed};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Marking {
    puzzle: Puzzle,
    /// Whether the teacher named the puzzle. If not, a saved game brings its own.
    is_named: bool,
    labels: String,
    /// From peg A on, or none.
    names: Vec<String>,
    strict: bool,
}

impl Marking {
    fn assignment(&self) -> Assignment {
        match self.is_named {
            true => Assignment::Exactly(self.puzzle),
            false => Assignment::ByDefault(self.puzzle),
        }
    }

    fn verifier(&self) -> Outcome<Verifier> {
        let mut verifier = Verifier::default();
        verifier.strict = self.strict;
        verifier.labels = self.labels.parse().ok();
        if !self.names.is_empty() {
            verifier.names = Some(self.names.join(",").parse().map_err(text::sentence)?);
        }
        Ok(verifier)
    }

    fn report(&self, answer: &str) -> Report {
        let judged = self.verifier().and_then(|verifier| {
            verifier
                .judge(self.assignment(), answer.as_bytes(), &mut solver())
                .map_err(text::sentence)
        });
        judged.map_or_else(Report::unreadable, |report| report.advised(field))
    }
}

/// A setting as the page's form names it.
fn field(name: &str, value: Option<&str>) -> String {
    match (name, value) {
        ("disks", Some(disks)) => format!("{disks} in the Disks field"),
        ("goal", Some(goal)) => format!("{goal} in the Goal field"),
        ("labels", _) => "the Peg numbers field".into(),
        _ => "the fields for this answer's start, spare and goal".into(),
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Row {
    verdict: Verdict,
    is_solved: bool,
    moves: String,
    csv: String,
}

fn row(name: &str, report: &Report) -> String {
    let csv = written(|csv| Gradebook::report(csv, &[name], report));
    json(&Row {
        verdict: report.verdict,
        is_solved: report.is_solved(),
        moves: report.moves.to_string(),
        csv,
    })
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("memory takes any text");
    String::from_utf8_lossy(&bytes).into()
}

/// The first row of a gradebook.
#[wasm_bindgen(js_name = gradebookHeader)]
pub fn gradebook_header() -> String {
    written(|csv| Gradebook::header(csv, &["file"]))
}

/// An answer's row in the gradebook.
#[wasm_bindgen]
pub fn mark(marking: &str, name: &str, answer: &str) -> Outcome<String> {
    Ok(row(name, &parsed::<Marking>(marking)?.report(answer)))
}

/// The row of a file that could not be read.
#[wasm_bindgen]
pub fn refuse(name: &str, why: &str) -> String {
    row(name, &Report::unreadable(why))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Checked {
    verdict: Verdict,
    moves: String,
    headline: String,
    remarks: String,
    reading: String,
    puzzle: Option<Puzzle>,
    /// What the answer calls each peg, if not by its letter.
    names: Option<Vec<String>>,
    listing: Listing,
    replay: Option<String>,
}

/// All that is shown of one answer.
#[wasm_bindgen]
pub fn check(marking: &str, answer: &str) -> Outcome<String> {
    let marking: Marking = parsed(marking)?;
    let report = marking.report(answer);
    let verifier = marking.verifier().unwrap_or_default();
    let assignment = marking.assignment();
    let mut solver = solver();
    let listing = match verifier.explain(assignment, answer.as_bytes(), &mut solver) {
        Ok((_, lines)) => Listing::explained(&lines, &report),
        Err(_) => Listing::plain(answer, &report),
    };
    let replayed = verifier.judge_and_replay(assignment, answer.as_bytes(), &mut solver).ok();
    let replay = report
        .puzzle
        .zip(replayed)
        .map(|(puzzle, (_, routes))| json(&(puzzle, routes, report.remarks())));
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
        reading: report.read.to_string().trim_end().into(),
        puzzle: report.puzzle,
        names,
        listing,
        replay,
    }))
}
