//! A regular expression that says where the answer is.

use std::ops::Range;
use std::str::FromStr;

use regex::bytes::Regex;

/// A regular expression whose last match, or the first group of that match, is the answer.
#[derive(Clone, Debug)]
pub struct AnswerPattern(Regex);

/// Why a text is not an [`AnswerPattern`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PatternError(String);

impl FromStr for AnswerPattern {
    type Err = PatternError;

    fn from_str(pattern: &str) -> Result<Self, PatternError> {
        Regex::new(pattern).map(Self).map_err(|why| PatternError(why.to_string()))
    }
}

impl AnswerPattern {
    /// Where the answer is, once every line end of the text has been made `\n`.
    pub(super) fn find(&self, text: &mut Vec<u8>) -> Option<Range<usize>> {
        let mut follows_return = false;
        text.retain_mut(|byte| {
            let is_kept = !(follows_return && *byte == b'\n');
            follows_return = *byte == b'\r';
            *byte = if follows_return { b'\n' } else { *byte };
            is_kept
        });
        // A pattern such as `.*` also matches the nothing after the last line.
        let last = self.0.find_iter(text).filter(|found| !found.is_empty()).last()?;
        let groups = self.0.captures_at(text, last.start())?;
        let answer = groups.iter().skip(1).flatten().next().unwrap_or(last);
        Some(answer.range())
    }
}
