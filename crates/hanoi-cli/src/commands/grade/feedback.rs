//! A program's marks in words, for its author.

use hanoi_engine::text::{escaped, plural};
use hanoi_judge::Report;
use serde::Serialize;

use super::marks::{Ended, Marks, Run};

/// Gradescope's `results.json`.
#[derive(Serialize)]
pub(super) struct Results {
    output: String,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    score: usize,
    max_score: usize,
    status: &'static str,
    output: String,
}

pub(super) fn gradescope(marks: &Marks) -> Results {
    let test = |run: &Run| Test {
        name: disks(run),
        score: if run.passed { 1 } else { 0 },
        max_score: 1,
        status: if run.passed { "passed" } else { "failed" },
        output: account(run, &run.report),
    };
    Results { output: headline(marks), tests: marks.runs.iter().map(test).collect() }
}

/// A program that does not start, as after a failed compilation, still needs a results file.
pub(super) fn gradescope_not_run(marks: &Marks) -> Results {
    let output = marks.notes.join(" ");
    let test = Test {
        name: "Starting the program".into(),
        score: 0,
        max_score: marks.max_score,
        status: "failed",
        output: output.clone(),
    };
    Results { output, tests: vec![test] }
}

pub(super) fn text(marks: &Marks) -> String {
    let mut text = headline(marks);
    if let Some(run) = marks.first_failure() {
        text += &format!("\nWith {}:\n{}\n", disks(run), account(run, &undiagnosed(run)));
        let results = marks.runs.iter().map(|run| format!("{}: {}\n", disks(run), run.result()));
        text.extend(results);
    }
    text
}

/// On one line: what went wrong, apart from the diagnosis.
pub(super) fn remarks(marks: &Marks) -> String {
    let Some(run) = marks.first_failure() else { return String::new() };
    let cause = match (&run.trouble, run.stderr.lines().last()) {
        (Some(trouble), Some(last)) if run.ended == Ended::Crash => {
            format!("{trouble} {}", escaped(last.trim()))
        }
        (Some(trouble), _) => trouble.clone(),
        (None, _) if marks.notes.is_empty() => match undiagnosed(run).remarks() {
            remarks if remarks.is_empty() => run.report.headline(),
            remarks => remarks,
        },
        (None, _) => String::new(),
    };
    [&marks.notes[..], &[cause]].concat().join(" ").trim().into()
}

fn headline(marks: &Marks) -> String {
    let Marks { score, max_score, .. } = marks;
    let sizes = plural(*max_score as u128, "size");
    let Some(run) = marks.first_failure() else { return format!("passed: {score} of {sizes}.\n") };
    let mut lines = vec![format!(
        "failed: {score} of {sizes} passed. The smallest that fails is {}.",
        disks(run)
    )];
    lines.extend(marks.diagnosis.iter().map(|diagnosis| diagnosis.text.clone()));
    lines.extend(marks.notes.iter().cloned());
    lines.join("\n") + "\n"
}

/// How a run ended, or else the report on what it printed.
fn account(run: &Run, report: &Report) -> String {
    let mut text = match &run.trouble {
        Some(trouble) => {
            let printed = if report.read.notation.is_some() {
                format!("What it printed is {}: {}", report.verdict, report.headline())
            } else if run.ended == Ended::Flood {
                "It printed no moves.".into()
            } else {
                "It printed no moves, or they were still in its output buffer.".into()
            };
            format!("{}: {trouble}\n{printed}\n", run.ended)
        }
        None => report.to_string(),
    };
    if !run.passed && report.read.notation.is_none() && !run.first_lines.is_empty() {
        text += "Its output begins:\n";
        text.extend(run.first_lines.iter().map(|line| format!("    {line}\n")));
    }
    if !run.passed && !run.stderr.is_empty() {
        text += "Its standard error ends:\n";
        text.extend(
            run.stderr
                .lines()
                .map(|line| format!("    {}\n", escaped(&line.replace('\t', "    ")))),
        );
    }
    text
}

/// The headline has the diagnosis, so the report says where the run left the shortest way.
fn undiagnosed(run: &Run) -> Report {
    let mut report = run.report.clone();
    report.diagnosis = None;
    report
}

fn disks(run: &Run) -> String {
    plural(run.disks as u128, "disk")
}
