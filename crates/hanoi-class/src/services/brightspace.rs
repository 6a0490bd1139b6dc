//! Brightspace: a folder `1001-777 - Ann Lee - Sep 24, 2024 926 PM` for each attempt, where 1001 is
//! the student. A loose file has ` - ` and its own name after that.

use std::sync::LazyLock;

use regex::Regex;

use super::Label;

pub(super) const INDEX: &str = "index.html";

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

pub(super) fn label(entry: &str) -> Option<Label<'_>> {
    static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("^([0-9]+)-[0-9]+ - (.+?) ?- ([^-]*20[0-9]{2}[^-]*?)(?:/()| - (.+))$")
            .expect("it is sound")
    });
    let (_, [id, student, time, file]) = ENTRY.captures(entry)?.extract();
    Some(Label { student, id: Some(id), file, attempt: minute(time), ..Label::default() })
}

/// An English date and time, as the number YYYYMMDDHHMM.
fn minute(time: &str) -> Option<u64> {
    let time = time.to_lowercase();
    let words: Vec<&str> =
        time.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let is_named = |month: &&str| words.iter().any(|word| word.starts_with(month));
    let month = 1 + MONTHS.iter().position(is_named)? as u64;
    let numbers = words.iter().filter_map(|word| word.parse::<u16>().ok());
    let numbers: Vec<u64> = numbers.map(u64::from).collect();
    let [day, year, clock] = numbers[..] else { return None };
    let clock = match words.last() {
        Some(&"am") => clock % 1200,
        Some(&"pm") => clock % 1200 + 1200,
        _ => clock,
    };
    Some(((year * 100 + month) * 100 + day) * 10_000 + clock)
}
