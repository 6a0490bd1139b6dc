//! A student's row, where the class hands in lists of moves.

use hanoi_judge::Report;
use serde::Serialize;

use crate::answers::{Answer, Puzzles};
use crate::decisions::Decision;
use crate::mark::{Mark, Marked, Question, Score, Scoring};
use crate::roster::Student;
use crate::spreadsheet::{REPORT_COLUMNS, or_empty, report_cells};
use crate::work::File;

/// One student's answer and mark.
#[derive(Clone, Debug)]
pub struct AnswerRow {
    /// Their mark and their feedback.
    pub marked: Marked,
    /// What the judge found. For a whole sheet, it is about the first part that earns nothing.
    pub report: Report,
    /// For a whole sheet, a report on each puzzle, unless the answer leaves it out.
    pub parts: Vec<Option<Report>>,
}

impl AnswerRow {
    /// `file` is the one that was judged.
    pub fn new(
        student: &Student,
        file: Option<&File>,
        answer: &Answer,
        puzzles: &Puzzles,
        decision: &Decision,
    ) -> Self {
        let report = answer.judgement.report.clone();
        let mut summary = format!("{}: {} {}", report.verdict, report.headline(), report.remarks());
        let mut feedback = report.to_string();
        let mut parts = Vec::new();
        if let Puzzles::Sheet(all) = puzzles
            && !answer.parts.is_empty()
        {
            parts.resize(all.len(), None);
            for part in &answer.parts {
                parts[part.number - 1] = Some(part.judgement.report.clone());
            }
            summary = verdicts(&parts);
            let page = |(number, part): (usize, &Option<Report>)| match part {
                Some(report) => format!("Puzzle {number}\n{report}"),
                None => format!("Puzzle {number}\nThere is no answer to it.\n"),
            };
            feedback = (1..).zip(&parts).map(page).collect::<Vec<_>>().join("\n");
        }
        let marked = Marked {
            student: student.clone(),
            file: file.map_or(&student.entry, |file| &file.path).clone(),
            mark: answer.mark.clone(),
            max_score: puzzles.max_score(),
            comment: None,
            summary: summary.trim_end().into(),
            feedback,
        };
        Self { marked: marked.decided(decision), report, parts }
    }

    /// The report on each puzzle that was answered.
    pub(crate) fn reports(&self) -> Vec<&Report> {
        if self.parts.is_empty() {
            vec![&self.report]
        } else {
            self.parts.iter().flatten().collect()
        }
    }

    /// Holds back a judge's mark that is not the full one, until it is known to be the right sheet.
    pub fn withhold(&mut self) {
        if matches!(self.marked.mark, Mark::ByJudge(_)) && !self.marked.has_passed() {
            self.marked.mark = Mark::Waiting(Question::Sheet);
        }
    }

    /// Each cell of its CSV row, after its heading. There is one for the puzzle's number if the puzzles
    /// are numbered.
    pub fn cells(&self, puzzles: &Puzzles) -> Vec<(&'static str, String)> {
        let Marked { student, file, mark, .. } = &self.marked;
        let mut cells = vec![
            ("student", student.name.clone()),
            ("late", student.is_late.to_string()),
            ("file", file.clone()),
        ];
        if !matches!(puzzles, Puzzles::One(_)) {
            cells.push(("puzzle", or_empty(self.report.puzzle_number)));
        }
        if let Puzzles::Sheet(_) = puzzles {
            cells.push(("parts", verdicts(&self.parts)));
        }
        cells.extend(REPORT_COLUMNS.into_iter().zip(report_cells(&self.report)));
        cells.push(("score", or_empty(mark.score())));
        cells.extend(Scoring::COLUMNS.into_iter().zip(self.marked.scoring().cells()));
        cells
    }

    /// The row as a JSON object.
    pub fn fields(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Fields<'a> {
            student: &'a str,
            late: bool,
            file: &'a str,
            #[serde(flatten)]
            report: &'a Report,
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            parts: &'a [Option<Report>],
            score: Option<Score>,
            #[serde(flatten)]
            scoring: Scoring<'a>,
        }
        let Self { marked, report, parts } = self;
        Fields {
            student: &marked.student.name,
            late: marked.student.is_late,
            file: &marked.file,
            report,
            parts,
            score: marked.mark.score(),
            scoring: marked.scoring(),
        }
    }
}

/// Like `1: optimal, 2: left out`.
fn verdicts(parts: &[Option<Report>]) -> String {
    let verdict = |(number, part): (usize, &Option<Report>)| match part {
        Some(report) => format!("{number}: {}", report.verdict),
        None => format!("{number}: left out"),
    };
    (1..).zip(parts).map(verdict).collect::<Vec<_>>().join(", ")
}
