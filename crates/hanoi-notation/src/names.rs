//! Names for the pegs, as the user gives them.

use std::str::FromStr;

use hanoi_engine::text::quoted;
use hanoi_engine::{Peg, Puzzle};

use crate::read::Label;

/// What a text calls the pegs, from A on. It parses from `oak,elm,ash`, and case is ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PegNames(Vec<String>);

/// Why some names are not [`PegNames`], or not those of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NamesError {
    /// Too few, too many, or one that is empty or too long.
    #[error("give a short name for each peg in order, with commas between: left,middle,right")]
    Malformed,
    /// This name is given to two pegs.
    #[error("two pegs are called {0}")]
    Doubled(String),
    /// There are this many names, and that many pegs.
    #[error("there are {0} names for {1} pegs")]
    Count(usize, usize),
}

const LONGEST_NAME: usize = 40;

impl FromStr for PegNames {
    type Err = NamesError;

    fn from_str(text: &str) -> Result<Self, NamesError> {
        let names = Vec::from_iter(text.split([',', '，']).map(|name| name.trim().to_lowercase()));
        let is_sound = |name: &String| {
            (1..=LONGEST_NAME).contains(&name.len()) && !name.contains(char::is_control)
        };
        if !(3..=Peg::MOST).contains(&names.len()) || !names.iter().all(is_sound) {
            return Err(NamesError::Malformed);
        }
        match (1..names.len()).find(|&index| names[..index].contains(&names[index])) {
            Some(index) => Err(NamesError::Doubled(quoted(&names[index]))),
            None => Ok(Self(names)),
        }
    }
}

impl PegNames {
    /// Checks that there is one for each peg.
    pub fn check(&self, puzzle: &Puzzle) -> Result<(), NamesError> {
        let names = self.0.len();
        let pegs = puzzle.start().peg_count();
        if names == pegs { Ok(()) } else { Err(NamesError::Count(names, pegs)) }
    }

    pub(crate) fn labels(&self) -> impl Iterator<Item = Label> {
        self.0.iter().map(|name| Label::of(name))
    }

    /// The length of the longest name at the front of `text`. A single ASCII letter and a number
    /// are left out, since they are read as pegs anyway.
    pub(crate) fn word_at(&self, text: &[u8]) -> Option<usize> {
        let words = self.0.iter().filter(|name| name.len() > 1 && name.parse::<u32>().is_err());
        let stands_here = |name: &&String| {
            let found = text.get(..name.len()).and_then(|found| str::from_utf8(found).ok());
            let goes_on =
                text.get(name.len()).is_some_and(u8::is_ascii_alphanumeric) && name.is_ascii();
            !goes_on
                && found.is_some_and(|found| {
                    found.chars().flat_map(char::to_lowercase).eq(name.chars())
                })
        };
        words.filter(stands_here).map(String::len).max()
    }
}
