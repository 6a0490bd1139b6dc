//! `hanoi verify --each`: a row for each student's answer.

use std::io::{self, Write};

use anyhow::{Context, ensure};
use hanoi_class::spreadsheet::write_row;
use hanoi_class::{
    AnswerKey, AnswerRow, Decision, Mark, Marked, Puzzles, may_be_another_sheet, shared_puzzles,
};
use hanoi_engine::Solver;
use hanoi_engine::text::quoted;
use hanoi_judge::Detail;

use super::files::table_cells;
use super::judging::{Judging, note_other_command};
use super::{Style, Totals, Verify};
use crate::Status;
use crate::class::{Class, Member, list_undecided, name_cell, remarks_cell};
use crate::output::{Output, warn};
use crate::search_options::watched;

pub(super) fn run(command: &Verify, totals: &mut Totals, out: &mut Output) -> anyhow::Result<()> {
    let key = Judging::new(command)?.key;
    let class = Class::open(&command.class, command.puzzles.as_slice(), key.puzzles.max_score())?;
    for Member { student, decision } in &class.members {
        check(decision, &key)
            .with_context(|| format!("for the student {}", quoted(&student.name)))?;
    }
    let mut rows: Vec<AnswerRow> = watched(command.search.solver_for(command.optimal), |solver| {
        class.members.iter().map(|member| row(member, &class, &key, solver)).collect()
    });
    if command.puzzles.is_some() && !command.right_sheet && may_be_another_sheet(&rows) {
        rows.iter_mut().for_each(AnswerRow::withhold);
    }
    shared_puzzles(&rows, &key.puzzles).into_iter().for_each(warn);
    for AnswerRow { marked, report, .. } in &rows {
        match marked.mark {
            Mark::ByJudge(_) if command.whole_sheet && !marked.has_passed() => {
                totals.count(report, Status::No)
            }
            Mark::ByTeacher { .. } if marked.has_passed() => totals.count(report, Status::Yes),
            Mark::ByTeacher { .. } => totals.count(report, Status::No),
            Mark::ByJudge(_) | Mark::Waiting(_) => totals.add(report),
        }
    }
    let marked: Vec<Marked> = rows.iter().map(|row| row.marked.clone()).collect();
    if command.style() != Style::Text || class.has_gradebook() {
        list_undecided(&marked);
    }
    let written = match command.style() {
        Style::Json => rows.iter().try_for_each(|row| out.json(&row.fields())),
        Style::Csv => write_csv(&rows, &key, out),
        Style::Text if class.has_gradebook() => {
            warn(totals.summary("student"));
            class.fill_gradebook(&marked, out)
        }
        Style::Text => write_table(&rows, totals, out),
    };
    class.write_feedback(&marked)?;
    Ok(written?)
}

/// Refuses a decision that could not be followed.
fn check(decision: &Decision, key: &AnswerKey) -> anyhow::Result<()> {
    ensure!(decision.command.is_none(), "command is only for grade");
    let puzzle = match (&key.puzzles, decision.puzzle) {
        (Puzzles::One(assignment), number) => {
            ensure!(number.is_none(), "puzzle needs --puzzles");
            assignment.puzzle()
        }
        (Puzzles::Numbered(puzzles) | Puzzles::Sheet(puzzles), number) => {
            let puzzle = number.unwrap_or(1).checked_sub(1).and_then(|index| puzzles.get(index));
            puzzle.with_context(|| format!("the puzzles are 1 to {}", puzzles.len()))?
        }
    };
    if let Some(goal) = &decision.goal {
        goal.puzzles(puzzle).context("the goal does not fit")?;
    }
    if let Some(names) = &decision.names {
        names.check(puzzle).context("the names do not fit")?;
    }
    Ok(())
}

fn row(member: &Member, class: &Class, key: &AnswerKey, solver: &mut Solver) -> AnswerRow {
    let Member { student, decision } = member;
    let work = class.files(student);
    let mut answer = key.answer(work.as_deref(), decision, Detail::Report, solver);
    let file = work.as_ref().ok().zip(answer.file).map(|(files, index)| &files[index]);
    if let Some(file) = file {
        note_other_command(&file.name, &mut answer.judgement.report);
    }
    AnswerRow::new(student, file, &answer, &key.puzzles, decision)
}

fn write_csv(rows: &[AnswerRow], key: &AnswerKey, out: &mut Output) -> io::Result<()> {
    write_row(out, rows[0].cells(&key.puzzles).into_iter().map(|(heading, _)| heading))?;
    for row in rows {
        write_row(out, row.cells(&key.puzzles).into_iter().map(|(_, cell)| cell))?;
    }
    Ok(())
}

/// Those who wait for the teacher come first.
fn write_table(rows: &[AnswerRow], totals: &Totals, out: &mut Output) -> io::Result<()> {
    let mut sorted: Vec<&AnswerRow> = rows.iter().collect();
    sorted.sort_by_key(|row| row.marked.mark.score().is_some());
    let cells = |AnswerRow { marked, report, parts }: &AnswerRow| {
        let [verdict, moves, fewest, mut remarks] = table_cells(report);
        if !parts.is_empty() && !matches!(marked.mark, Mark::ByTeacher { .. }) {
            remarks = format!("{}.", marked.summary);
        }
        let score = marked.mark.score().map_or("?".into(), |score| score.to_string());
        [
            name_cell(&marked.student),
            score,
            verdict,
            moves,
            fewest,
            remarks_cell(marked, remarks.trim_end()),
        ]
    };
    let cells: Vec<_> = sorted.into_iter().map(cells).collect();
    out.table(&["Student", "Score", "Verdict", "Moves", "Fewest", "Remarks"], &cells)?;
    writeln!(out, "Total of {}", totals.summary("student"))
}
