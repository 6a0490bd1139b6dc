//! All that is shown of one answer.

use hanoi_class::typed::text_of;
use hanoi_class::{Answer, Question};
use hanoi_engine::Puzzle;
use hanoi_judge::{Detail, Judgement, Verdict};
use hanoi_notation::Labels;
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use super::settings::{Judged, Settings, decode, field};
use crate::jobs::solver;
use crate::listing::ListedText;
use crate::{Outcome, json, parsed};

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
    /// The answer's headings, as they were typed.
    headings: Vec<String>,
    /// Where it answers a whole sheet, each puzzle's number and verdict.
    #[cfg_attr(test, ts(type = "Array<[number, string]>"))]
    parts: Vec<(usize, Verdict)>,
    puzzle: Option<Puzzle>,
    puzzle_number: Option<usize>,
    /// Whether peg names or a template might make it readable.
    needs_wording: bool,
    /// What the answer calls each peg, if not by its letter.
    names: Option<Vec<String>>,
    listing: ListedText,
    replay: Option<String>,
}

/// `answer` is a student's work and the choices for it. `part` picks one puzzle of a whole sheet.
#[wasm_bindgen]
pub fn check(settings: &str, answer: &str, held: &[u8], part: Option<usize>) -> Outcome<String> {
    let settings: Settings = parsed(settings)?;
    let (work, choices) = parsed(answer)?;
    let Judged { answer, file, .. } =
        settings.judge((&work, &choices), held, Detail::Full, &mut solver());
    let Answer { judgement, mark, headings, parts, .. } = answer;
    let verdicts = parts.iter().map(|part| (part.number, part.judgement.report.verdict)).collect();
    let picked = parts.into_iter().find(|one| Some(one.number) == part);
    let Judgement { report, routes, lines, .. } = picked.map_or(judgement, |part| part.judgement);
    let report = report.advised(field);
    let listing = if let Some(lines) = lines {
        ListedText::explained(&lines, &report)
    } else {
        let text = file.as_ref().and_then(|file| text_of(&file.name, &file.bytes, decode).ok());
        ListedText::plain(&text.unwrap_or_default(), &report)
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
        file: file.map(|file| file.name),
        reading: report.read.to_string().trim_end().into(),
        headings,
        parts: verdicts,
        puzzle: report.puzzle,
        puzzle_number: report.puzzle_number,
        needs_wording: matches!(mark.question(), Some(Question::Reading(_) | Question::Wording)),
        names,
        listing,
        replay,
    }))
}
