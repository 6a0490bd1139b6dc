//! Stage 2, Locate: which part of a text holds the answer.

mod markers;
mod tagged;

use std::io;
use std::ops::Range;
use std::str::FromStr;

pub(super) use markers::{Enclosure, Marker, Markers};
use regex::bytes::Regex;

use super::open::{MOST_HELD, Text};
use super::refusal::Problem;

/// Where the answer is.
#[derive(Clone, Debug, Default)]
pub enum Location {
    /// In the last marked part outside a thought, or else anywhere.
    #[default]
    Inferred,
    /// It is all the text, which may hold only moves, counts and positions.
    Strict,
    /// In the `<answer>` block that ends the text, with one move on each line.
    Tagged,
    /// Somewhere in what the pattern matches.
    Pattern(AnswerPattern),
    /// It is all that the pattern matches.
    StrictPattern(AnswerPattern),
}

impl Location {
    /// The location that a frontend's three settings come to, unless they contradict each other.
    pub fn of(is_strict: bool, is_tagged: bool, pattern: Option<AnswerPattern>) -> Option<Self> {
        match (is_strict, is_tagged, pattern) {
            (false, true, None) => Some(Self::Tagged),
            (_, true, _) => None,
            (false, _, None) => Some(Self::Inferred),
            (true, _, None) => Some(Self::Strict),
            (false, _, Some(pattern)) => Some(Self::Pattern(pattern)),
            (true, _, Some(pattern)) => Some(Self::StrictPattern(pattern)),
        }
    }

    pub(super) fn is_strict(&self) -> bool {
        matches!(self, Self::Strict | Self::StrictPattern(_))
    }

    /// Narrows a text to its tags or to its match. Markers are found later, as the text is read.
    pub(super) fn narrow(&self, text: &mut Text<'_>) -> io::Result<Result<(), Problem>> {
        if matches!(self, Self::Inferred | Self::Strict) {
            return Ok(Ok(()));
        }
        let Some(whole) = text.hold(MOST_HELD)? else {
            return Ok(Err(Problem::TooLarge("64 MiB are searched for tags or a pattern")));
        };
        let found = match self {
            Self::Pattern(pattern) | Self::StrictPattern(pattern) => {
                pattern.find(text.with_plain_line_ends()).ok_or(Problem::NoMatch)
            }
            _ => tagged::find(whole),
        };
        Ok(found.map(|bytes| text.narrow(bytes)))
    }
}

/// A regular expression whose last match, or the first group of that match, is the answer.
#[derive(Clone, Debug)]
pub struct AnswerPattern(Regex);

impl FromStr for AnswerPattern {
    type Err = regex::Error;

    fn from_str(pattern: &str) -> Result<Self, regex::Error> {
        Regex::new(pattern).map(Self)
    }
}

impl AnswerPattern {
    fn find(&self, text: &[u8]) -> Option<Range<usize>> {
        // A pattern such as `.*` also matches the nothing after the last line.
        let last = self.0.find_iter(text).filter(|found| !found.is_empty()).last()?;
        let groups = self.0.captures_at(text, last.start())?;
        Some(groups.iter().skip(1).flatten().next().unwrap_or(last).range())
    }
}
