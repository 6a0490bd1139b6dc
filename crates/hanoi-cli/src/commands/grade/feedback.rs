//! A program's marks in words, for its author.

use hanoi_engine::text::{escaped, plural, quoted};
use hanoi_judge::{Pattern, Report, StatedCount};

use super::marks::{Ended, Marks, Run};
use super::process::End;
use super::program_options::ProgramOptions;
use crate::platform;

/// How the usual languages say that a recursion never ends, and that the input has run out.
const ENDLESS: [&str; 6] = [
    "recursionerror",
    "stackoverflow",
    "stack overflow",
    "overflowed its stack",
    "call stack size",
    "level too deep",
];
const END_OF_INPUT: [&str; 5] = [
    "eoferror",
    "nosuchelementexception",
    "not enough values to unpack",
    "end_of_file",
    "console input",
];

pub(super) fn text(marks: &Marks) -> String {
    let mut text = headline(marks);
    if let Some(words) = &marks.build {
        text += &indented(words);
    }
    if let Some(run) = marks.telling_run() {
        text += &format!("\nWith {}:\n{}\n", disks(run.disks), account(run, false));
        text.extend(
            marks.runs.iter().map(|run| format!("{}: {}\n", disks(run.disks), run.result())),
        );
    }
    text
}

/// On one line: the mark and why, or why there is none.
pub(super) fn summary(marks: &Marks) -> String {
    if marks.mark.score().is_none() {
        return remarks(marks);
    }
    let why = marks.diagnosis.as_ref().map_or_else(|| remarks(marks), |one| one.text.clone());
    format!("{} {why}", first_line(marks)).trim_end().into()
}

/// On one line: what went wrong, apart from the diagnosis.
pub(super) fn remarks(marks: &Marks) -> String {
    let cause = match (marks.telling_run(), &marks.build) {
        (Some(run), _) => cause(run, marks),
        (None, Some(words)) => key_line(words),
        (None, None) => String::new(),
    };
    [&marks.notes[..], &[cause]].concat().join(" ").trim().into()
}

fn cause(run: &Run, marks: &Marks) -> String {
    if let Some(trouble) = &run.trouble {
        let words = if run.ended == Ended::Crash { key_line(&run.stderr) } else { String::new() };
        return format!("{trouble} {words}");
    }
    if !marks.notes.is_empty() && !run.judged.is_in_doubt {
        return String::new();
    }
    if let Some(count) = run.judged.wrong_count() {
        return count.to_string();
    }
    let Some(report) = &run.judged.report else { return String::new() };
    let remarks = undiagnosed(report).remarks();
    if remarks.is_empty() { report.headline() } else { remarks }
}

/// The first line of a compiler's or a runtime's words that names an error, or else the last.
fn key_line(words: &str) -> String {
    let names_error =
        |line: &&str| ["error", "Error", "Exception"].iter().any(|word| line.contains(word));
    let mut lines = words.lines().filter(|line| !line.starts_with(char::is_whitespace));
    escaped(lines.find(names_error).or(words.lines().last()).unwrap_or_default().trim())
}

fn first_line(marks: &Marks) -> String {
    let sizes = plural(marks.sizes as u128, "size");
    match (marks.mark.score(), marks.telling_run()) {
        (None, Some(run)) => {
            format!("undecided: the run with {} could not be judged.", disks(run.disks))
        }
        (None, None) => "undecided: the program could not be run.".into(),
        (Some(score), Some(run)) => format!(
            "failed: {score} of {sizes} passed. The smallest that fails is {}.",
            disks(run.disks)
        ),
        (Some(score), None) if marks.has_passed() => format!("passed: {score} of {sizes}."),
        (Some(score), None) => format!("{}: {score} of {sizes} passed.", marks.result),
    }
}

pub(super) fn headline(marks: &Marks) -> String {
    let mut lines = vec![first_line(marks)];
    lines.extend(marks.notes.iter().cloned());
    lines.extend(marks.diagnosis.iter().map(|diagnosis| diagnosis.text.clone()));
    lines.join("\n") + "\n"
}

pub(super) fn pattern(pattern: Pattern, program: &ProgramOptions) -> String {
    let source =
        if program.has_size_as_argument() { "from its arguments" } else { "from standard input" };
    let wrong_peg = |sizes| {
        format!(
            "The tower ends on the wrong peg for every other size: for the {sizes} ones, the target and the spare have changed places."
        )
    };
    match pattern {
        Pattern::PrintsNothing => {
            "The program prints nothing. If it only defines a function, something has to call it."
                .into()
        }
        Pattern::PrintsNoMoves => format!(
            "The program prints the same for every size, and no move was read in it. It should read the number of disks {source}, and print the moves."
        ),
        Pattern::IgnoresSize(Some(size)) => format!(
            "The program is right for {}, but it ignores the input and prints that for every size. It should read the number of disks {source}.",
            disks(size)
        ),
        Pattern::IgnoresSize(None) => format!(
            "The program ignores the input, and prints the same for every size. It should read the number of disks {source}."
        ),
        Pattern::WrongPegForEven => wrong_peg("even"),
        Pattern::WrongPegForOdd => wrong_peg("odd"),
    }
}

pub(super) fn odd_count(size: usize, count: &StatedCount) -> String {
    format!(
        "With {} it makes {}, and also prints the number {}. If that is its count, it is wrong, though the count is not marked here.",
        disks(size),
        plural(count.expected, "move"),
        quoted(&count.printed.join(" and ")),
    )
}

/// What a bad end seems to mean.
pub(super) fn likely_cause(run: &Run) -> Option<String> {
    let errors = run.stderr.to_lowercase();
    let says = |signs: &[&str]| signs.iter().any(|sign| errors.contains(sign));
    let asks = run
        .first_lines
        .first()
        .is_some_and(|line| line.replace("->", "").contains(['?', ':', '>']));
    let is_segfault =
        matches!(run.end, End::Exit(status) if platform::is_bad_memory_access(status));
    Some(String::from(match run.ended {
        Ended::Ok | Ended::Crash if says(&ENDLESS) => "The recursion never reaches a base case.",
        Ended::Crash if says(&END_OF_INPUT) && run.judged.is_right() => {
            "What it printed is right, and then it seems to want more input. Give that with --input, or use --ignore-status."
        }
        Ended::Ok | Ended::Crash if says(&END_OF_INPUT) => {
            "The program seems to want more input. Give it with --input."
        }
        Ended::Crash if run.judged.is_right() => {
            "What it printed is right. If the exit status does not matter, use --ignore-status."
        }
        Ended::Crash if is_segfault => {
            "It touched memory that is not its own. A bad pointer or index does that, and so does a recursion that never ends. What it had printed but not flushed is lost, so we cannot tell how far it came."
        }
        Ended::Flood if asks => {
            "The program seems to want more input, and asks again without end. If some answer makes it stop, give that with --input."
        }
        Ended::Flood | Ended::Memory => {
            "One possible cause is a loop or a recursion that never ends."
        }
        Ended::Ok | Ended::Crash | Ended::Timeout => return None,
    }))
}

/// How a run ended, or else the report on what it printed.
pub(super) fn account(run: &Run, has_diagnosis: bool) -> String {
    let report = run.judged.report.as_ref();
    let with_moves = report.filter(|report| report.read.notation.is_some());
    let mut text = match (&run.trouble, with_moves, report) {
        (Some(trouble), ..) if run.may_have_lost_output() && !run.judged.is_right() => {
            format!("{}: {trouble}\n", run.ended)
        }
        (Some(trouble), Some(report), _) => {
            format!(
                "{}: {trouble}\nWhat it printed is {}: {}\n",
                run.ended,
                report.verdict,
                report.headline()
            )
        }
        (Some(trouble), None, _) => format!("{}: {trouble}\n", run.ended),
        (None, _, Some(report)) if has_diagnosis => report.to_string(),
        (None, _, Some(report)) => undiagnosed(report).to_string(),
        (None, _, None) if run.passed => "The count is right.\n".into(),
        (None, _, None) => String::new(),
    };
    if let (Some(count), None) = (run.judged.wrong_count(), &run.trouble) {
        text = format!("{}: {count}\n", count.result());
    }
    if !run.passed
        && (with_moves.is_none() || run.ended == Ended::Flood)
        && !run.first_lines.is_empty()
    {
        text += &format!("Its output begins:\n{}", indented(&run.first_lines.join("\n")));
    }
    if !run.passed && !run.stderr.is_empty() {
        text += &format!("Its standard error has:\n{}", indented(&run.stderr));
    }
    text
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {}\n", escaped(&line.replace('\t', "    ")))).collect()
}

/// The headline has the diagnosis, so the report says where the run left the shortest way.
fn undiagnosed(report: &Report) -> Report {
    let mut report = report.clone();
    report.diagnosis = None;
    report
}

fn disks(count: usize) -> String {
    plural(count as u128, "disk")
}
