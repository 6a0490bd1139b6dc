//! The tables `[student.NAME]` of an exercise file.

use std::fmt::Display;

use anyhow::{Context, anyhow, bail, ensure};
use hanoi_class::{Decision, Score, nearest};
use hanoi_engine::text::quoted;
use hanoi_notation::Template;
use toml::Value;

use super::{command, texts};

/// Each after the name or the id of its student.
pub(crate) type Decisions = Vec<(String, Decision)>;

const KEYS: [&str; 9] =
    ["command", "comment", "goal", "labels", "main", "names", "puzzle", "score", "template"];

pub(super) fn read(students: Option<Value>) -> anyhow::Result<Decisions> {
    const FORM: &str = "a student's table is headed like [student.leeann] or [student.\"Bo Ek\"]";
    let Some(students) = students else { return Ok(Decisions::new()) };
    let mut decisions = Decisions::new();
    for (student, table) in students.as_table().context(FORM)? {
        let mut decision = Decision::default();
        for (key, value) in table.as_table().context(FORM)? {
            set(&mut decision, key, value)
                .with_context(|| format!("for the student {}", quoted(student)))?;
        }
        decisions.push((student.clone(), decision));
    }
    Ok(decisions)
}

fn set(decision: &mut Decision, key: &str, value: &Value) -> anyhow::Result<()> {
    if value.is_table() {
        bail!("a name with a dot needs quotes, as in [student.\"ann.lee\"]");
    }
    if !KEYS.contains(&key) {
        let nearest = nearest(key, KEYS.into_iter()).unwrap_or_default();
        bail!(
            "a student has no setting {}; the nearest is {nearest}, and options for the whole class go above the first student",
            quoted(key)
        );
    }
    if key == "command" {
        let words = command(value)?;
        ensure!(!words.is_empty(), "command is empty");
        decision.command = Some(words);
        return Ok(());
    }
    let text = texts(key, value)?.join(",");
    match key {
        "comment" => decision.comment = Some(text).filter(|comment| !comment.trim().is_empty()),
        "goal" => decision.goal = valid(key, text.parse())?,
        "labels" => decision.labels = valid(key, text.parse())?,
        "main" => decision.main = valid(key, text.parse())?,
        "names" => decision.names = valid(key, text.parse())?,
        "template" => decision.template = valid(key, Template::for_reading(&text))?,
        "puzzle" => decision.puzzle = Some(text.parse().ok().context("puzzle is a whole number")?),
        _ => {
            let score = text.parse().ok().and_then(Score::new);
            decision.score = Some(score.context("score is a number, 0 or more")?);
        }
    }
    Ok(())
}

fn valid<T>(key: &str, parsed: Result<T, impl Display>) -> anyhow::Result<Option<T>> {
    parsed.map(Some).map_err(|why| anyhow!("{key}: {why}"))
}
