//! One line of a batch.

use std::collections::BTreeMap;

use anyhow::{anyhow, bail, ensure};
use hanoi_engine::text::quoted;
use hanoi_engine::{Puzzle, Solver};
use hanoi_judge::{Assignment, Claims, Detail, FaultKind, Options, Report, judge};
use serde_bytes::ByteBuf;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::puzzle_options::{BoardOptions, PuzzleOptions};

/// The fields that count, each with other words that people use for it.
const FIELDS: [(&str, &[&str]); 8] = [
    ("disks", &["n", "disk", "disc", "discs", "rings"]),
    ("pegs", &["peg", "rods", "poles", "towers"]),
    ("rules", &["rule", "variant"]),
    ("start", &["initial"]),
    ("goal", &["target", "destination"]),
    ("labels", &[]),
    ("names", &[]),
    ("answer", &["response", "reply", "completion", "output"]),
];
/// Words that leave a field's meaning as it is, as in `num_disks`.
const PADDING: [&str; 11] =
    ["n", "num", "number", "of", "no", "count", "total", "peg", "state", "position", "model"];

/// Where the services say why a reply ended, and their words for the two ends that are not the model's own.
const ENDING_FIELDS: [&str; 5] =
    ["finish_reason", "finishReason", "stop_reason", "stopReason", "done_reason"];
const OUT_OF_TOKENS: [&str; 4] = ["length", "max_tokens", "max_output_tokens", "context_window"];
const FAILURES: [&str; 5] = ["error", "fail", "timeout", "cancel", "abort"];

/// Why a reply ended.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Finished,
    CutOff,
    /// The record does not say, or says that the request failed.
    Unknown,
}

/// Each field is checked later, so that a record with a bad one still has its id.
pub(super) struct Record<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Record<'a> {
    pub(super) fn parse(line: &'a str) -> anyhow::Result<Self> {
        if !line.starts_with('{') {
            bail!("it is not a JSON object; a batch has one on each line");
        }
        serde_json::from_str(line).map(Self).map_err(|why| anyhow!("it is not valid JSON: {why}"))
    }

    pub(super) fn get(&self, name: &str) -> Option<&'a RawValue> {
        self.0.get(name).copied().filter(|value| value.get() != "null")
    }

    /// A field as an option would spell it, whether it is a string, a number or lists.
    pub(super) fn text(&self, name: &str) -> Option<String> {
        let raw = self.get(name)?.get();
        Some(match serde_json::from_str(raw) {
            Ok(Value::String(text)) => text.trim().to_owned(),
            Ok(Value::Array(names)) if names.iter().all(Value::is_string) => {
                names.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(",")
            }
            // A data frame with a gap in a column writes its whole numbers as 3.0.
            _ => raw.trim_end_matches(".0").to_owned(),
        })
    }

    /// Unknown fields that seem meant for one that is missing, each with that one.
    pub(super) fn near_misses(&self) -> impl Iterator<Item = (&str, &'static str)> {
        let unknown = self.0.keys().filter(|key| FIELDS.iter().all(|(field, _)| key != field));
        unknown.filter_map(|key| {
            let is_meant = |(field, others): &&(&str, &[&str])| {
                !self.0.contains_key(*field) && resembles(key, field, others)
            };
            Some((key.as_str(), FIELDS.iter().find(is_meant)?.0))
        })
    }

    pub(super) fn judge(
        &self,
        defaults: &PuzzleOptions,
        reading: &Options,
        solver: &mut Solver,
    ) -> anyhow::Result<Report> {
        let options = self.options(defaults)?;
        let has_start = options.board.start.is_some();
        ensure!(
            options.disks.is_some() || has_start,
            "it does not name its puzzle; give it \"disks\" or \"start\", or give the command --disks or --start"
        );
        let puzzle = options.puzzle()?;
        self.check_misspelt_fields(&options, &puzzle)?;
        let claims = Claims {
            id: self.text("id"),
            fewest: self.text("fewest").and_then(|fewest| fewest.parse().ok()),
            is_unproven: self.text("proven").as_deref() == Some("false"),
        };
        if let Some(why) = claims.contradiction(&puzzle, has_start, solver) {
            bail!(why);
        }
        let mut reading = reading.clone();
        let labels = self.field("labels")?;
        let names = self.field("names")?;
        if labels.is_some() || names.is_some() {
            reading.labels = labels;
            reading.names = names;
        }
        ensure!(self.0.contains_key("answer"), "it has no \"answer\"");
        let Some(answer) = self.get("answer").map(RawValue::get) else {
            let mut report = match self.ending() {
                Ending::CutOff => {
                    Report::refused(FaultKind::CutOff, "The reply was cut off before its answer.")
                }
                Ending::Finished => {
                    Report::refused(FaultKind::Empty, "The reply ended with no answer.")
                }
                Ending::Unknown => Report::refused(FaultKind::NoAnswer, "The answer is null."),
            };
            report.read.cut_off = self.ending() == Ending::CutOff;
            report.puzzle = Some(puzzle);
            return Ok(report);
        };
        // An answer that is itself a list or an object is read as the JSON that it is.
        let answer = if answer.starts_with('"') {
            // As bytes, since a reply that was cut off may end in half a surrogate pair.
            serde_json::from_str::<ByteBuf>(answer)?.into_vec()
        } else {
            answer.into()
        };
        let mut report =
            judge(Assignment::Exactly(puzzle), &answer[..], &reading, Detail::Report, solver)?
                .report;
        report.read.cut_off |= self.ending() == Ending::CutOff;
        Ok(report)
    }

    fn ending(&self) -> Ending {
        let Some(reason) = ENDING_FIELDS.iter().find_map(|field| self.text(field)) else {
            return Ending::Unknown;
        };
        let reason = reason.to_lowercase();
        if OUT_OF_TOKENS.iter().any(|words| reason.contains(words)) {
            Ending::CutOff
        } else if reason.is_empty() || FAILURES.iter().any(|word| reason.contains(word)) {
            Ending::Unknown
        } else {
            Ending::Finished
        }
    }

    fn options(&self, defaults: &PuzzleOptions) -> anyhow::Result<PuzzleOptions> {
        let PuzzleOptions { disks, board } = defaults.clone();
        let board = BoardOptions {
            pegs: self.field("pegs")?.or(board.pegs),
            rules: self.field("rules")?.or(board.rules),
            start: self.field("start")?.or(board.start),
            goal: self.field("goal")?.or(board.goal),
        };
        Ok(PuzzleOptions { disks: self.field("disks")?.or(disks), board })
    }

    /// Refuses a field that is misspelt or nested, if it would make the puzzle another one.
    fn check_misspelt_fields(
        &self,
        options: &PuzzleOptions,
        puzzle: &Puzzle,
    ) -> anyhow::Result<()> {
        let mut misspelt: Vec<_> =
            self.near_misses().map(|(key, field)| (key.to_owned(), field, self.0[key])).collect();
        for (key, value) in
            self.0.iter().filter(|(key, value)| *key != "answer" && value.get().starts_with('{'))
        {
            let inner = Self::parse(value.get())?;
            let missing = PuzzleOptions::IDS.into_iter().filter(|field| self.get(field).is_none());
            misspelt
                .extend(missing.filter_map(|field| {
                    Some((format!("{key}.{field}"), field, inner.get(field)?))
                }));
        }
        for (key, field, value) in misspelt {
            let other = Self([(field.into(), value)].into())
                .options(options)
                .and_then(|other| other.puzzle());
            ensure!(
                !other.is_ok_and(|other| other != *puzzle),
                "its \"{}\" names another puzzle than \"{puzzle}\"; \"{field}\" is probably missing",
                quoted(&key)
            );
        }
        Ok(())
    }

    fn field<T: std::str::FromStr<Err: std::fmt::Display>>(
        &self,
        name: &str,
    ) -> anyhow::Result<Option<T>> {
        let parse = |text: String| {
            text.parse().map_err(|why| anyhow!("its \"{name}\" is {}: {why}", quoted(&text)))
        };
        self.text(name).map(parse).transpose()
    }
}

fn resembles(key: &str, field: &str, others: &[&str]) -> bool {
    let key = key.to_lowercase().replace(['_', '-', ' '], "");
    let is_padding = |rest: &str| rest.is_empty() || rest == "numberof" || PADDING.contains(&rest);
    let is_padded = |name: &&str| {
        let rest = key.strip_prefix(name).or(key.strip_suffix(name));
        rest.is_some_and(|rest| rest.is_empty() || name.len() > 1 && is_padding(rest))
    };
    // One label, and one name, are what a data set calls its own columns.
    let is_slip =
        strsim::osa_distance(&key, field) == 1 && !["label", "name"].contains(&key.as_str());
    is_slip || [field].iter().chain(others).any(is_padded)
}

/// Python writes `NaN` and `Infinity`, which are not JSON. They become `null`.
pub(super) fn with_nulls(line: &str) -> Option<String> {
    static WORDS: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
        regex::Regex::new(r#"("(?:[^"\\]|\\.)*")|NaN|-?Infinity"#).expect("the pattern is sound")
    });
    let replace = |found: &regex::Captures<'_>| {
        found.get(1).map_or("null", |string| string.as_str()).to_owned()
    };
    (line.contains("NaN") || line.contains("Infinity"))
        .then(|| WORDS.replace_all(line, replace).into_owned())
}
