//! A class's marks as JSON, as CSV and as a table.

use std::io::{self, Write};

use hanoi_class::spreadsheet::{or_empty, write_row};
use hanoi_class::{Marked, Scoring};
use hanoi_engine::text::plural;
use serde::Serialize;

use super::feedback;
use super::marks::Marks;
use crate::class::{name_cell, remarks_cell};
use crate::output::Output;

const COLUMNS: [&str; 10] = [
    "file",
    "passed",
    "score",
    "max_score",
    "first_failure",
    "result",
    "diagnosis",
    "remarks",
    "student",
    "late",
];

pub(super) struct Row {
    /// With the teacher's decision.
    pub(super) marked: Marked,
    /// The judge's own.
    pub(super) marks: Marks,
}

impl Row {
    pub(super) fn fields(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Fields<'a, M> {
            student: &'a str,
            late: bool,
            file: &'a str,
            #[serde(flatten)]
            marks: M,
            #[serde(flatten)]
            scoring: Scoring<'a>,
        }
        let Self { marked, marks } = self;
        Fields {
            student: &marked.student.name,
            late: marked.student.is_late,
            file: &marked.file,
            marks: marks.fields(&marked.mark),
            scoring: marked.scoring(),
        }
    }

    fn first_failure(&self) -> String {
        or_empty(self.marks.first_failure().map(|run| run.disks))
    }

    fn table_cells(&self) -> [String; 5] {
        let Self { marked, marks } = self;
        let remarks = match &marks.diagnosis {
            Some(diagnosis) => {
                let statements: Vec<String> =
                    diagnosis.statements.iter().map(ToString::to_string).collect();
                format!(
                    "As if the mistake were in: {}. {}",
                    statements.join(", "),
                    marks.notes.join(" ")
                )
            }
            None => feedback::remarks(marks),
        };
        let score = marked.mark.score().map_or("?".into(), |score| score.to_string());
        [
            name_cell(&marked.student),
            format!("{score}/{}", marked.max_score),
            self.first_failure(),
            marks.result.to_string(),
            remarks_cell(marked, remarks.trim_end()),
        ]
    }
}

pub(super) fn write_csv(rows: &[Row], is_for_excel: bool, out: &mut Output) -> io::Result<()> {
    if is_for_excel {
        out.begin_for_excel()?;
    }
    write_row(out, COLUMNS.into_iter().chain(Scoring::COLUMNS))?;
    for row @ Row { marked, marks } in rows {
        let cells: [String; COLUMNS.len()] = [
            marked.file.clone(),
            marked.has_passed().to_string(),
            or_empty(marked.mark.score()),
            marked.max_score.to_string(),
            row.first_failure(),
            marks.result.to_string(),
            or_empty(marks.diagnosis.as_ref().map(|diagnosis| &diagnosis.text)),
            feedback::remarks(marks),
            marked.student.name.clone(),
            marked.student.is_late.to_string(),
        ];
        write_row(out, cells.into_iter().chain(marked.scoring().cells()))?;
    }
    Ok(())
}

/// Those who wait for the teacher come first.
pub(super) fn write_table(rows: &[Row], out: &mut Output) -> io::Result<()> {
    let mut sorted: Vec<&Row> = rows.iter().collect();
    sorted.sort_by_key(|row| row.marked.mark.score().is_some());
    let cells: Vec<_> = sorted.into_iter().map(Row::table_cells).collect();
    out.table(&["Student", "Score", "Fails at", "Result", "Remarks"], &cells)?;
    writeln!(out, "Total of {}", total(rows))
}

pub(super) fn total(rows: &[Row]) -> String {
    let passed = rows.iter().filter(|row| row.marked.has_passed()).count();
    let undecided = rows.iter().filter(|row| row.marked.mark.score().is_none()).count();
    let failed = rows.len() - passed - undecided;
    let first = if undecided > 0 { format!("{undecided} undecided, ") } else { String::new() };
    format!("{}: {first}{passed} passed, {failed} failed", plural(rows.len() as u128, "submission"))
}
