//! `hanoi verify --batch`: a report for each line of JSON, as it comes.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, anyhow, bail};
use hanoi_engine::text::quoted;
use hanoi_engine::{Game, Solver};
use hanoi_notation::{Report, Verifier};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::Value;
use serde_json::value::RawValue;

use super::Totals;
use super::lines::{Line, Lines};
use crate::decode::Decoded;
use crate::move_list;
use crate::output::{Output, shown, warn};
use crate::puzzle_options::PuzzleOptions;

/// Each field is checked later, so that a record with a bad one still has its id.
#[derive(serde::Deserialize)]
struct Record<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    answer: Option<&'a RawValue>,
    disks: Option<Value>,
    pegs: Option<Value>,
    rules: Option<Value>,
    start: Option<Value>,
    goal: Option<Value>,
}

#[derive(serde::Serialize)]
struct Marked<'a> {
    id: Option<&'a RawValue>,
    #[serde(flatten)]
    report: &'a Report,
}

pub(super) fn run(
    path: &Path,
    defaults: &PuzzleOptions,
    verifier: &Verifier,
    mut solver: Solver,
    totals: &mut Totals,
    out: &mut Output,
) -> anyhow::Result<()> {
    defaults.puzzle()?;
    let cannot_read = || format!("cannot read {}", shown(path));
    let source = move_list::source(path).with_context(cannot_read)?;
    let progress = progress_bar(path, out);
    let mut input = Decoded::new(progress.wrap_read(source));
    let mut lines = Lines::default();
    for number in 1_u64.. {
        // A program that waits for each report before it sends the next record gets it now.
        if input.is_drained() {
            out.flush()?;
        }
        let line = lines.next(&mut input);
        let text = match line.with_context(|| format!("{} at line {number}", cannot_read()))? {
            Some(Line::Whole(bytes)) => Some(String::from_utf8_lossy(bytes)),
            Some(Line::TooLong) => None,
            None => break,
        };
        // Files joined end to end bring their byte-order marks along.
        let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}';
        let record = match text.as_ref().map(|text| text.trim_matches(is_blank)) {
            None => Err(anyhow!("it is longer than the limit, 64 MiB")),
            Some("") => continue,
            Some(text) if text.starts_with('{') => {
                serde_json::from_str(text).map_err(|why| anyhow!("it is not valid JSON: {why}"))
            }
            Some(_) => Err(anyhow!("it is not a JSON object; a batch has one on each line")),
        };
        let id = record.as_ref().ok().and_then(|record: &Record<'_>| record.id);
        let report = record.and_then(|record| judge(&record, defaults, verifier, &mut solver));
        let report = report.unwrap_or_else(|why| {
            Report::unreadable(format!(
                "The record on line {number} is broken: {}.",
                quoted_cause(&why)
            ))
        });
        totals.add(&report);
        out.json(&Marked { id, report: &report })?;
    }
    out.flush()?;
    progress.finish_and_clear();
    if totals.verdicts.is_empty() {
        bail!("{} has no records", shown(path));
    }
    warn(totals.summary("record"));
    Ok(())
}

fn quoted_cause(why: &anyhow::Error) -> String {
    Vec::from_iter(why.chain().map(|cause| hanoi_engine::text::escaped(&cause.to_string())))
        .join(": ")
}

/// Drawn only if standard error is a terminal and the reports go somewhere else.
fn progress_bar(path: &Path, out: &Output) -> ProgressBar {
    let size = std::fs::metadata(path).ok().filter(|file| file.is_file()).map(|file| file.len());
    let (bar, layout) = match size {
        _ if out.is_terminal() => return ProgressBar::hidden(),
        Some(size) => (ProgressBar::new(size), "{wide_bar} {percent}%, {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {bytes} read"),
    };
    let style =
        ProgressStyle::with_template(layout).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

fn judge(
    record: &Record<'_>,
    defaults: &PuzzleOptions,
    verifier: &Verifier,
    solver: &mut Solver,
) -> anyhow::Result<Report> {
    let defaults = defaults.clone();
    let options = PuzzleOptions {
        disks: field("disks", &record.disks)?.or(defaults.disks),
        pegs: field("pegs", &record.pegs)?.or(defaults.pegs),
        rules: field("rules", &record.rules)?.or(defaults.rules),
        start: field("start", &record.start)?.or(defaults.start),
        goal: field("goal", &record.goal)?.or(defaults.goal),
    };
    // An answer that is itself a list or an object is read as the JSON that it is.
    let answer = record.answer.context("it has no \"answer\"")?.get();
    let answer = match answer.starts_with('"') {
        true => serde_json::from_str::<LossyText>(answer)?.0,
        false => answer.to_owned(),
    };
    if Game::looks_saved(&answer) {
        return Ok(Report::of_game(&move_list::saved_game(&answer, &options)?, solver));
    }
    Ok(verifier.verify(&options.puzzle()?, answer.as_bytes(), solver)?)
}

/// A field as its option would read it, whether it is a string, a number or lists.
fn field<T>(name: &str, value: &Option<Value>) -> anyhow::Result<Option<T>>
where
    T: std::str::FromStr<Err: std::fmt::Display>,
{
    let text = match value {
        None => return Ok(None),
        Some(Value::String(text)) => text.trim().to_owned(),
        // A data frame with a gap in a column writes its whole numbers as 3.0.
        Some(other) => other.to_string().trim_end_matches(".0").to_owned(),
    };
    text.parse().map(Some).map_err(|why| anyhow!("its \"{name}\" is {}: {why}", quoted(&text)))
}

/// A JSON string, even one with half a surrogate pair, as a reply that was cut off may have.
struct LossyText(String);

impl<'de> serde::Deserialize<'de> for LossyText {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Bytes;
        impl serde::de::Visitor<'_> for Bytes {
            type Value = LossyText;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("a string")
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<LossyText, E> {
                Ok(LossyText(String::from_utf8_lossy(bytes).into_owned()))
            }
        }
        deserializer.deserialize_bytes(Bytes)
    }
}
