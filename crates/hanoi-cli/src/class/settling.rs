//! What to type so as to settle a mark that is in doubt.

use hanoi_class::{Marked, Question};
use hanoi_engine::text::escaped;

/// A sentence, if the mark is in doubt.
pub(crate) fn how_to_settle(marked: &Marked) -> Option<String> {
    let table = format!("under [student.{}] in your --exercise file", key(&marked.student.name));
    let put = |setting: &str| format!("To settle it, put {setting} or a score {table}.");
    let or_a_score = |step: &str| format!("To settle it, {step}, or put a score {table}.");
    Some(match marked.mark.question()? {
        Question::File => put("main = \"FILE\""),
        Question::Puzzle => put("puzzle = NUMBER"),
        Question::Wording => put("a template for its moves, if it prints any,"),
        Question::Reading(advice) => {
            put(&format!("{} = {}", advice.field(), string(&advice.value())))
        }
        Question::Command => put("command = \"RUNTIME {file}\""),
        Question::Tool(tool) => or_a_score(&format!("install {} and mark again", escaped(tool))),
        Question::Permission => or_a_score(
            "mark again with --allow PATH if it only has to read that, or else with --unconfined",
        ),
        Question::AnotherRun => or_a_score("mark again"),
        Question::Sheet => "Most answers fail within their first moves. Check that --puzzles is the sheet that the class was given, and if so add --right-sheet.".into(),
        Question::Score
        | Question::Owner
        | Question::Changed
        | Question::Absent
        | Question::PastedText
        | Question::ValidScore(_) => format!("To settle it, look at the work, and put a score {table}."),
    })
}

/// As TOML writes it.
fn key(name: &str) -> String {
    let is_bare = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    if is_bare { name.into() } else { string(name) }
}

/// TOML reads a string of JSON as its own.
fn string(text: &str) -> String {
    escaped(&serde_json::Value::from(text).to_string())
}
