//! Where the user has said that the answer is.

use std::ops::Range;
use std::str::FromStr;

use regex::Regex;

use super::tagged;
use crate::read::refusal::Problem;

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

    pub(in crate::read) fn is_strict(&self) -> bool {
        matches!(self, Self::Strict | Self::StrictPattern(_))
    }

    /// Whether the whole text has to be searched for it.
    pub(in crate::read) fn is_searched_for(&self) -> bool {
        !matches!(self, Self::Inferred | Self::Strict)
    }

    /// The bytes of its tags or its match, if it is searched for. For a pattern, every line end of the
    /// text is first made `\n`.
    pub(in crate::read) fn search(
        &self,
        text: &mut String,
    ) -> Result<Option<Range<usize>>, Problem> {
        match self {
            Self::Inferred | Self::Strict => Ok(None),
            Self::Tagged => Ok(Some(tagged::find(text)?)),
            Self::Pattern(pattern) | Self::StrictPattern(pattern) => {
                *text = text.replace("\r\n", "\n").replace('\r', "\n");
                Ok(Some(pattern.find(text).ok_or(NoMatch)?))
            }
        }
    }
}

/// The user's pattern finds no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("The pattern for the answer does not match.")]
pub struct NoMatch;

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
    fn find(&self, text: &str) -> Option<Range<usize>> {
        // A pattern such as `.*` also matches the nothing after the last line.
        let last = self.0.find_iter(text).filter(|found| !found.is_empty()).last()?;
        let groups = self.0.captures_at(text, last.start())?;
        Some(groups.iter().skip(1).flatten().next().unwrap_or(last).range())
    }
}
