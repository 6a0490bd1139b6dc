//! Answers to a worksheet: one that has a part for each puzzle, and what a class's answers show together.

use std::collections::BTreeMap;

use hanoi_engine::text::quoted;
use hanoi_engine::{Puzzle, Solver};
use hanoi_judge::{Assignment, Detail, FaultKind, Judgement, Report, Verdict};

use crate::answer_row::AnswerRow;
use crate::answers::{Answer, AnswerKey, Puzzles, holds_a_list};
use crate::decisions::Decision;
use crate::headings::sections;
use crate::mark::{Mark, Question, Score};

/// Moves that were meant for another position seldom stay legal for longer.
const FIRST_MOVES: u128 = 5;
/// Fewer answers say nothing about the sheet.
const FEWEST_ANSWERS: usize = 3;

/// The answer to one puzzle of a whole sheet.
#[derive(Clone, Debug)]
pub struct Part {
    /// The puzzle's number, from 1.
    pub number: usize,
    /// Its line numbers are those of the whole text.
    pub judgement: Judgement,
}

impl AnswerKey {
    /// Each part earns a point, and one that is left out earns none.
    pub(crate) fn answer_to_sheet(
        &self,
        text: &str,
        puzzles: &[Puzzle],
        decision: &Decision,
        detail: Detail,
        solver: &mut Solver,
    ) -> Answer {
        let (preamble, sections) = sections(text);
        if sections.len() < 2 {
            let judgement = self.judge(text, decision, detail, solver);
            let Some(number) = judgement.report.puzzle_number else {
                let mark = self.mark(&judgement.report);
                return Answer::of(judgement, mark);
            };
            return self.total(vec![Part { number, judgement }], puzzles.len());
        }
        let mut judge = |puzzle: Puzzle, text: &str| {
            self.judge_against(Assignment::Exactly(puzzle), text, decision, detail, solver)
        };
        let refusal = |why: String| {
            let report = Report::refused(FaultKind::UnknownPuzzle, why);
            Answer::unjudged(report, Mark::Waiting(Question::Score))
        };
        if holds_a_list(&judge(puzzles[0], preamble).report) {
            return refusal("It has moves before its first heading.".into());
        }
        let mut parts: Vec<Part> = Vec::new();
        for (number, section) in sections {
            let Some(&puzzle) = number.checked_sub(1).and_then(|index| puzzles.get(index)) else {
                let count = puzzles.len();
                return refusal(format!(
                    "It answers puzzle {number}, but the puzzles are 1 to {count}."
                ));
            };
            if parts.iter().any(|part| part.number == number) {
                return refusal(format!("It has two headings for puzzle {number}."));
            }
            let mut judgement = judge(puzzle, &section);
            judgement.report.puzzle_number = Some(number);
            parts.push(Part { number, judgement });
        }
        parts.sort_by_key(|part| part.number);
        self.total(parts, puzzles.len())
    }

    fn total(&self, parts: Vec<Part>, puzzles: usize) -> Answer {
        let is_blank = |report: &Report| {
            report.error.as_ref().is_some_and(|fault| fault.kind == FaultKind::Empty)
        };
        let written = || parts.iter().filter(|part| !is_blank(&part.judgement.report));
        let mark_of = |part: &Part| self.mark(&part.judgement.report);
        let has_passed = |part: &&Part| mark_of(part) == Mark::ByJudge(Score::whole(1));
        let doubtful = written().find(|part| mark_of(part).score().is_none());
        let failed = written().find(|part| !has_passed(part));
        let mut judgement =
            doubtful.or(failed).or(written().next()).unwrap_or(&parts[0]).judgement.clone();
        let mark = if let Some(part) = doubtful {
            mark_of(part)
        } else if failed.is_some() && parts.len() < puzzles {
            let note = "Some puzzles have no heading, so this part may hold their moves too.";
            judgement.report.notes.push(note.into());
            Mark::Waiting(Question::Score)
        } else {
            Mark::ByJudge(Score::whole(written().filter(has_passed).count()))
        };
        Answer { parts, ..Answer::of(judgement, mark) }
    }
}

/// Whether most answers fail within their first moves, as they would against the wrong sheet.
pub fn may_be_another_sheet(rows: &[AnswerRow]) -> bool {
    let reports = rows.iter().flat_map(AnswerRow::reports);
    let judged: Vec<&Report> =
        reports.filter(|report| report.verdict != Verdict::Unreadable).collect();
    let fails_at_once = |report: &&&Report| !report.is_solved() && report.moves <= FIRST_MOVES;
    judged.len() >= FEWEST_ANSWERS && 2 * judged.iter().filter(fails_at_once).count() > judged.len()
}

/// A sentence for each puzzle that several students answer, unless there are so few puzzles that
/// students were meant to share them.
pub fn shared_puzzles(rows: &[AnswerRow], puzzles: &Puzzles) -> Vec<String> {
    if !matches!(puzzles, Puzzles::Numbered(all) if rows.len() < 2 * all.len()) {
        return Vec::new();
    }
    let mut students = BTreeMap::<usize, Vec<String>>::new();
    for row in rows {
        if let Some(number) = row.report.puzzle_number {
            students.entry(number).or_default().push(quoted(&row.marked.student.name));
        }
    }
    students.retain(|_, names| names.len() > 1);
    let remark = |(number, names): (usize, Vec<String>)| {
        format!("Several students answer puzzle {number}: {}.", names.join("; "))
    };
    students.into_iter().map(remark).collect()
}
