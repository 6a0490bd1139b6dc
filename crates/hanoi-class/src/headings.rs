//! The headings, such as "Puzzle 7", by which an answer says which puzzle it is for.

use std::ops::Range;
use std::sync::LazyLock;

use hanoi_engine::text::quoted;
use regex::Regex;

/// A text with more is no answer to a sheet, which has at most 200 puzzles.
const MOST_HEADINGS: usize = 400;

struct Heading {
    number: usize,
    /// Where it is in the text.
    bytes: Range<usize>,
    /// The same, with any name before it.
    typed: Range<usize>,
}

fn headings(text: &str) -> Vec<Heading> {
    static HEADING: LazyLock<Regex> = LazyLock::new(|| {
        const SPACE: &str = r" \t\u{a0}\u{2000}-\u{200a}\u{202f}\u{3000}";
        let heading = format!(
            r"((?i-u:puzzle)[{SPACE}#:*_]*(?i-u:no\.?|number)?[{SPACE}#:]*([0-9]{{1,9}})(?-u:\b)[*_]*[.:)]?)"
        );
        // After a name, the heading has to end its line, or else it may be part of a sentence.
        let name = format!(r"[^\r\n]{{1,60}}[-–—,:|][{SPACE}]*");
        let either = format!(r"(?mR)^[{SPACE}#*_>-]*(?:{heading}|{name}{heading}[{SPACE}]*$)");
        Regex::new(&either).expect("it is sound")
    });
    let heading = |found: regex::Captures<'_>| {
        let (words, number) = found.get(1).zip(found.get(2)).or(found.get(3).zip(found.get(4)))?;
        let number = number.as_str().parse().ok()?;
        let typed = found.get(0)?.range();
        Some(Heading { number, bytes: words.range(), typed })
    };
    HEADING.captures_iter(text).filter_map(heading).take(MOST_HEADINGS).collect()
}

/// The numbers that a text has in headings such as "Puzzle 7".
pub fn named_puzzles(text: &str) -> Vec<usize> {
    let mut named: Vec<usize> = headings(text).iter().map(|heading| heading.number).collect();
    named.dedup();
    named
}

/// The headings as they were typed.
pub(crate) fn typed_headings(text: &str) -> Vec<String> {
    headings(text).into_iter().map(|heading| quoted(text[heading.typed].trim())).collect()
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

/// What stands before the first heading, and each heading's number with the text under it. Empty lines
/// take the place of all before that text, so that its lines keep their numbers.
pub(crate) fn sections(text: &str) -> (&str, Vec<(usize, String)>) {
    let headings = headings(text);
    let start_of = |index: usize| headings.get(index).map_or(text.len(), |one| one.bytes.start);
    let section = |(index, heading): (usize, &Heading)| {
        let lines_before = "\n".repeat(text[..heading.bytes.start].matches('\n').count());
        (heading.number, lines_before + &text[heading.bytes.end..start_of(index + 1)])
    };
    (&text[..start_of(0)], headings.iter().enumerate().map(section).collect())
}
