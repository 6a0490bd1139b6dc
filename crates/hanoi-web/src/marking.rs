//! The verdict on what a student handed in.

use hanoi_engine::{Puzzle, text};
use hanoi_judge::{
    Advice, Assignment, Detail, Gradebook, Judgement, Location, Options, Report, Verdict, judge,
};
use hanoi_notation::{Labels, Template};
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
    /// Empty if there is none.
    template: String,
    strict: bool,
}

impl Marking {
    fn assignment(&self) -> Assignment {
        match self.is_named {
            true => Assignment::Exactly(self.puzzle),
            false => Assignment::ByDefault(self.puzzle),
        }
    }

    fn options(&self) -> Outcome<Options> {
        let mut options = Options { labels: self.labels.parse().ok(), ..Options::default() };
        if self.strict {
            options.location = Location::Strict;
        }
        if !self.names.is_empty() {
            options.names = Some(self.names.join(",").parse().map_err(text::sentence)?);
        }
        if !self.template.trim().is_empty() {
            options.template = Some(Template::for_reading(&self.template).map_err(text::sentence)?);
        }
        Ok(options)
    }

    fn judge(&self, answer: &str, detail: Detail) -> Judgement {
        let judged = self.options().and_then(|options| {
            judge(self.assignment(), answer.as_bytes(), &options, detail, &mut solver())
                .map_err(text::sentence)
        });
        match judged {
            Ok(judgement) => Judgement { report: judgement.report.advised(field), ..judgement },
            Err(why) => Judgement { report: Report::unreadable(why), routes: None, lines: None },
        }
    }
}

/// A setting as the page's form names it.
fn field(advice: &Advice) -> String {
    match advice {
        Advice::Disks(disks) => format!("{disks} in the Disks field"),
        Advice::Goal(goal) => format!("{goal} in the Goal field"),
        Advice::Labels => "the Peg numbers field".into(),
        Advice::Names => "the fields for this answer's start, spare and goal".into(),
        Advice::Template(_) => format!("\"{}\" in this answer's Template field", advice.value()),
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
    Ok(row(name, &parsed::<Marking>(marking)?.judge(answer, Detail::Report).report))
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
    let Judgement { report, routes, lines } =
        parsed::<Marking>(marking)?.judge(answer, Detail::Full);
    let listing = match lines {
        Some(lines) => Listing::explained(&lines, &report),
        None => Listing::plain(answer, &report),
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
        reading: report.read.to_string().trim_end().into(),
        puzzle: report.puzzle,
        names,
        listing,
        replay,
    }))
}
