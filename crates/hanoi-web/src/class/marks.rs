//! Every student's row, and the files that go back to the course.

use std::collections::BTreeMap;

use hanoi_class::feedback::Zip;
use hanoi_class::spreadsheet::write_row;
use hanoi_class::{
    AnswerRow, Mark, Marked, Puzzles, Question, may_be_another_sheet, naturally, shared_puzzles,
};
use hanoi_engine::Solver;
use hanoi_engine::text::{plural, quoted};
use hanoi_judge::{Detail, Verdict};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use super::arrival::Owner;
use super::choices::Choices;
use super::course::{Course, Upload};
use super::settings::{Judged, Settings};
use super::{Class, Member};
use crate::jobs::solver;
use crate::{Outcome, json, parsed};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Marks {
    rows: Vec<Row>,
    total: String,
    max_score: String,
    /// Whether marks are held back until the teacher says that it is the right sheet.
    doubts_the_sheet: bool,
    remarks: Vec<String>,
    /// What the files below leave out.
    omissions: Vec<String>,
    /// The names of files that several students have.
    common_files: Vec<String>,
    csv: String,
    feedback_zip: Vec<u8>,
    upload: Option<Upload>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Row {
    student: String,
    #[cfg_attr(test, ts(type = "string"))]
    verdict: Verdict,
    /// A few words, such as "late, puzzle 4, 7 moves".
    remarks: String,
    score: Option<String>,
    judges_score: Option<String>,
    /// It changes if the same text could now earn another score.
    basis: String,
    to_settle: Option<String>,
}

/// Marks the class. `held` has the bytes of every file that was dropped.
#[wasm_bindgen]
pub fn mark(
    settings: &str,
    class: &str,
    held: &[u8],
    course: &str,
    is_right_sheet: bool,
) -> Outcome<String> {
    let (settings, class): (Settings, Class) = (parsed(settings)?, parsed(class)?);
    let puzzles = settings.puzzles();
    let solver = &mut solver();
    let members = || class.members.iter().filter(|member| !member.is_removed);
    let mut rows: Vec<AnswerRow> =
        members().map(|member| row(member, &class, &settings, held, solver)).collect();
    let is_a_worksheet = !matches!(puzzles, Puzzles::One(_));
    let doubts_the_sheet = is_a_worksheet && !is_right_sheet && may_be_another_sheet(&rows);
    if doubts_the_sheet {
        rows.iter_mut().for_each(AnswerRow::withhold);
    }
    let marked: Vec<Marked> = rows.iter().map(|row| row.marked.clone()).collect();
    let zip = Zip::of(&marked);
    let mut unowned = Vec::new();
    for arrival in &class.waiting {
        let Judged { answer, file, decision } =
            settings.judge((&arrival.work, &Choices::default()), held, Detail::Report, solver);
        let mut row = AnswerRow::new(&arrival.student, file.as_ref(), &answer, &puzzles, &decision);
        row.marked.mark = Mark::Waiting(Question::Owner);
        unowned.push(row);
    }
    Ok(json(&Marks {
        rows: rows
            .iter()
            .zip(members())
            .map(|(row, member)| Row::of(row, &puzzles, settings.basis(&member.choices)))
            .collect(),
        total: total(&rows, &puzzles),
        max_score: puzzles.max_score().to_string(),
        doubts_the_sheet,
        remarks: shared_puzzles(&rows, &puzzles),
        omissions: omissions(&class, &zip),
        common_files: common_files(members()),
        csv: csv(rows.iter().chain(&unowned), &puzzles),
        feedback_zip: zip.bytes,
        upload: parsed::<Option<Course>>(course)?.map(|course| course.fill(&marked)),
    }))
}

fn row(
    member: &Member,
    class: &Class,
    settings: &Settings,
    held: &[u8],
    solver: &mut Solver,
) -> AnswerRow {
    let Member { student, work, choices, outdated, .. } = member;
    let Judged { answer, file, decision } =
        settings.judge((work, choices), held, Detail::Report, solver);
    let mut row = AnswerRow::new(student, file.as_ref(), &answer, &settings.puzzles(), &decision);
    let owner = Some(Owner::Member(student.name.clone()));
    // Names for the pegs that still give a right answer need no question.
    let still_holds = |before: &Choices| before == choices && row.marked.has_passed();
    if class.waiting.iter().any(|arrival| arrival.owner == owner) {
        row.marked.mark = Mark::Waiting(Question::Owner);
    } else if outdated.as_ref().is_some_and(|before| !still_holds(before)) {
        row.marked.mark = Mark::Waiting(Question::Changed);
    }
    row
}

impl Row {
    fn of(AnswerRow { marked, report, .. }: &AnswerRow, puzzles: &Puzzles, basis: String) -> Self {
        let mut remarks = Vec::new();
        if marked.student.is_late {
            remarks.push("late".into());
        }
        if report.is_helped {
            remarks.push("with help".into());
        }
        let is_whole_sheet = matches!(puzzles, Puzzles::Sheet(_));
        if !is_whole_sheet && let Some(number) = report.puzzle_number {
            remarks.push(format!("puzzle {number}"));
        }
        let most = marked.max_score;
        let (remark, judges_score) = match &marked.mark {
            Mark::Waiting(question) => (briefly(question).into(), None),
            Mark::ByTeacher { score, judges } => (format!("{score} of {most} by hand"), *judges),
            Mark::ByJudge(score) if is_whole_sheet => (format!("{score} of {most}"), Some(*score)),
            Mark::ByJudge(score) => (plural(report.moves, "move"), Some(*score)),
        };
        remarks.push(remark);
        Self {
            student: marked.student.name.clone(),
            verdict: report.verdict,
            remarks: remarks.join(", "),
            score: marked.mark.score().map(|score| score.to_string()),
            judges_score: judges_score.map(|score| score.to_string()),
            basis,
            to_settle: marked.mark.question().map(ToString::to_string),
        }
    }
}

fn briefly(question: &Question) -> &'static str {
    match question {
        Question::File => "which file?",
        Question::Puzzle => "which puzzle?",
        Question::Sheet => "which sheet?",
        Question::Owner => "newer work waits",
        Question::Changed => "decide again",
        Question::Absent => "drop their work again",
        Question::PastedText => "paste their text again",
        _ => "no mark yet",
    }
}

fn total(rows: &[AnswerRow], puzzles: &Puzzles) -> String {
    let count = |test: fn(&AnswerRow) -> bool| rows.iter().filter(|row| test(row)).count();
    let passed = count(|row| row.marked.has_passed());
    let all = rows.len();
    let optimal = count(|row| row.marked.has_passed() && row.report.verdict == Verdict::Optimal);
    let total = match puzzles {
        Puzzles::Sheet(_) => format!("{passed} of {all} solved every puzzle."),
        _ => format!("{passed} of {all} solved, {optimal} in the fewest moves."),
    };
    match count(|row| row.marked.mark.score().is_none()) {
        0 => total,
        waiting => format!("{total} No mark yet: {waiting}."),
    }
}

fn omissions(class: &Class, zip: &Zip) -> Vec<String> {
    let unowned = class.waiting.iter().map(|arrival| arrival.work.entry.clone()).collect();
    let removed = class.members.iter().filter(|member| member.is_removed);
    let removed = removed.map(|member| member.student.name.clone()).collect();
    let kinds: [(&str, &Vec<String>); 4] = [
        ("This work has no owner yet, and so no mark", &unowned),
        ("These students have no mark yet, and so no feedback", &zip.waiting),
        ("These students were removed", &removed),
        ("The course takes no feedback file for these students", &zip.refused),
    ];
    let kinds = kinds.into_iter().filter(|(_, names)| !names.is_empty());
    let sentence = |(words, names): (&str, &Vec<String>)| {
        let names: Vec<String> = names.iter().map(|name| quoted(name)).collect();
        format!("{words}: {}.", names.join("; "))
    };
    kinds.map(sentence).collect()
}

fn common_files<'a>(members: impl Iterator<Item = &'a Member>) -> Vec<String> {
    let mut counts = BTreeMap::<&String, usize>::new();
    for file in members.flat_map(|member| &member.work.files) {
        *counts.entry(&file.name).or_default() += 1;
    }
    counts.retain(|_, count| *count > 1);
    let mut names: Vec<String> = counts.into_keys().cloned().collect();
    names.sort_by(|one, other| naturally(one, other));
    names
}

/// Excel reads a file as UTF-8 only if it begins with a byte-order mark.
fn csv<'a>(rows: impl Iterator<Item = &'a AnswerRow>, puzzles: &Puzzles) -> String {
    let mut csv = Vec::from("\u{feff}");
    let mut write = |cells: Vec<String>| write_row(&mut csv, cells).expect("memory takes any text");
    for (index, row) in rows.enumerate() {
        let (headings, cells): (Vec<&str>, _) = row.cells(puzzles).into_iter().unzip();
        if index == 0 {
            write(headings.into_iter().map(String::from).collect());
        }
        write(cells);
    }
    String::from_utf8_lossy(&csv).into()
}
