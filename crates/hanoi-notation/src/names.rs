//! Names for the pegs, as the user gives them.

use std::str::FromStr;

use hanoi_engine::text::quoted;
use hanoi_engine::{Peg, Puzzle};

/// What a text calls the pegs, from A on. It parses from `oak,elm,ash`, and case is ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PegNames(Vec<String>);

/// Why some names are not [`PegNames`], or not those of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
        let names: Vec<_> =
            text.split([',', '，']).map(|name| name.trim().to_lowercase()).collect();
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

    pub(crate) fn name(&self, peg: Peg) -> String {
        let name = &self.0[peg.index()];
        if name.chars().count() == 1 { name.to_uppercase() } else { name.clone() }
    }

    /// Which of the names a word is, from 0.
    pub(crate) fn place_of(&self, word: &str) -> Option<u8> {
        (0..).zip(&self.0).find(|(_, name)| is_same(word, name)).map(|(place, _)| place)
    }

    /// The length of the longest name that is the first word or words of a text.
    pub(crate) fn word_at(&self, text: &str) -> Option<usize> {
        let stands_here = |name: &&String| {
            let Some((front, rest)) = text.split_at_checked(name.len()) else { return false };
            let is_inside = |c: char| c.is_alphanumeric() && c < UNSPACED;
            is_same(front, name) && !(front.ends_with(is_inside) && rest.starts_with(is_inside))
        };
        self.0.iter().filter(stands_here).map(String::len).max()
    }
}

/// Scripts from here on have no spaces between their words.
pub(crate) const UNSPACED: char = '\u{2e80}';

fn is_same(word: &str, name: &str) -> bool {
    word.chars().flat_map(char::to_lowercase).eq(name.chars())
}
