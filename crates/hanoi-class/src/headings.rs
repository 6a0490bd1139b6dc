//! The headings, such as "Puzzle 7", by which an answer says which puzzle it is for.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// A text with more is no answer to a sheet.
const MOST_HEADINGS: usize = 100;

pub(crate) struct Heading {
    pub(crate) number: usize,
    /// Where it is in the text.
    pub(crate) bytes: Range<usize>,
}

pub(crate) fn headings(text: &str) -> Vec<Heading> {
    static HEADING: LazyLock<Regex> = LazyLock::new(|| {
        let heading = r"(?imR-u)^[ \t#*_>-]*(puzzle[ \t#:*_]*(?:no\.?|number)?[ \t#:]*([0-9]{1,9})\b[*_]*[.:)]?)";
        Regex::new(heading).expect("it is sound")
    });
    let heading = |found: regex::Captures<'_>| {
        Some(Heading { number: found[2].parse().ok()?, bytes: found.get(1)?.range() })
    };
    HEADING.captures_iter(text).filter_map(heading).take(MOST_HEADINGS).collect()
}

/// The numbers that a text has in headings such as "Puzzle 7".
pub fn named_puzzles(text: &str) -> Vec<usize> {
    let mut named: Vec<usize> = headings(text).iter().map(|heading| heading.number).collect();
    named.dedup();
    named
}

/// The text with spaces for its headings, since the rest of such a line may be a whole list of one or
/// two moves.
pub(crate) fn without_headings(text: &str) -> String {
    let mut answer = text.to_owned();
    for Heading { bytes, .. } in headings(text) {
        answer.replace_range(bytes.clone(), &" ".repeat(bytes.len()));
    }
    answer
}
