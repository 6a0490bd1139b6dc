//! `hanoi verify --explain`: each line of a text, with what it was read as.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, bail};
use hanoi_engine::text::escaped;
use hanoi_judge::{Detail, ExplainedLine, Piece, ReadAs, Report};
use unicode_width::UnicodeWidthStr;

use super::judging::Judging;
use super::{Totals, Verify};
use crate::decode;
use crate::output::{Output, shown};
use crate::search_options::watched;

/// A longer line is cut to this many characters, around its fault if it has one.
const WIDEST_LINE: usize = 100;
const DOTS: &str = "...";

#[derive(serde::Serialize)]
struct Explained<'a> {
    #[serde(flatten)]
    report: &'a Report,
    explanation: &'a [ExplainedLine],
}

pub(super) fn run(command: &Verify, totals: &mut Totals, out: &mut Output) -> anyhow::Result<()> {
    let path = match &command.files[..] {
        [] => Path::new("-"),
        [path] if !path.is_dir() => path,
        _ => bail!("--explain takes one file at a time"),
    };
    let judging = Judging::new(command)?;
    let explained = watched(command.search.solver_for(command.optimal), |solver| {
        judging.judge(&path.to_string_lossy(), decode::source(path)?, Detail::Full, solver)
    });
    let judgement = explained.with_context(|| format!("cannot read {}", shown(path)))?;
    let too_long = || format!("{} is longer than the limit for an explanation, 4 MiB", shown(path));
    let lines = judgement.lines.with_context(too_long)?;
    let report = judgement.report;
    totals.add(&report);
    if command.json {
        return Ok(out.json(&Explained { report: &report, explanation: &lines })?);
    }
    write_lines(&lines, out)?;
    Ok(write!(out, "{report}")?)
}

fn write_lines(lines: &[ExplainedLine], out: &mut Output) -> io::Result<()> {
    let Some(last) = lines.last() else { return Ok(()) };
    let labels: Vec<_> = lines.iter().map(label).collect();
    let number_width = last.line.to_string().len();
    let label_width = labels.iter().map(String::len).max().unwrap_or(0);
    for (line, label) in lines.iter().zip(labels) {
        let Excerpt { before, fault, after } = Excerpt::of(&line.pieces);
        let row =
            format!("{:>number_width$}  {label:label_width$}  {before}{fault}{after}", line.line);
        writeln!(out, "{}", row.trim_end())?;
        if !fault.is_empty() {
            let indent = number_width + label_width + 4 + before.width();
            writeln!(out, "{:indent$}{}", "", "^".repeat(fault.width()))?;
        }
    }
    writeln!(out)
}

/// "move 3, A->C", "moves 1 to 7; a count", "skipped".
fn label(line: &ExplainedLine) -> String {
    let mut labels = Vec::new();
    let mut first_move = None;
    for piece in &line.pieces {
        match (piece.read_as, first_move) {
            (ReadAs::Skipped, _) => {}
            (ReadAs::Move { number, .. }, Some((at, first))) => {
                labels[at] = format!("moves {first} to {number}")
            }
            (ReadAs::Move { number, .. }, None) => {
                first_move = Some((labels.len(), number));
                labels.push(piece.read_as.to_string());
            }
            (other, _) if labels.contains(&other.to_string()) => {}
            (other, _) => labels.push(other.to_string()),
        }
    }
    if labels.is_empty() && line.pieces.iter().any(|piece| !piece.text.trim().is_empty()) {
        return ReadAs::Skipped.to_string();
    }
    labels.join("; ")
}

/// As much of a line as is shown.
struct Excerpt {
    before: String,
    fault: String,
    after: String,
}

impl Excerpt {
    fn of(pieces: &[Piece]) -> Self {
        let Some(at) = pieces.iter().position(|piece| piece.is_fault) else {
            return Self {
                before: beginning(&shown_text(pieces), WIDEST_LINE),
                fault: String::new(),
                after: String::new(),
            };
        };
        Self {
            before: ending(&shown_text(&pieces[..at]), WIDEST_LINE / 3),
            fault: beginning(&shown_text(&pieces[at..=at]), WIDEST_LINE),
            after: beginning(&shown_text(&pieces[at + 1..]), WIDEST_LINE / 3),
        }
    }
}

fn shown_text(pieces: &[Piece]) -> String {
    let text: String = pieces.iter().map(|piece| piece.text.replace('\t', " ")).collect();
    escaped(&text).to_string()
}

/// The first `most` characters, with dots for the rest.
fn beginning(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}{DOTS}", &text[..cut]),
        None => text.to_owned(),
    }
}

/// The last `most` characters, with dots for the rest if those are shorter.
fn ending(text: &str, most: usize) -> String {
    let extra = text.chars().count().saturating_sub(most);
    if extra <= DOTS.len() {
        return text.to_owned();
    }
    DOTS.chars().chain(text.chars().skip(extra)).collect()
}
