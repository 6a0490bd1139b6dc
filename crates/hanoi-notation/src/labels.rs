//! How pegs are written.

use std::str::FromStr;

use hanoi_engine::Peg;

/// How pegs are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Labels {
    /// `A`, `B`, `C`.
    #[serde(rename = "letters")]
    Letters,
    /// `0`, `1`, `2`.
    #[serde(rename = "0")]
    FromZero,
    /// `1`, `2`, `3`.
    #[serde(rename = "1")]
    FromOne,
}

impl Labels {
    pub(crate) fn byte(self, peg: Peg) -> u8 {
        let first = match self {
            Self::Letters => b'A',
            Self::FromZero => b'0',
            Self::FromOne => b'1',
        };
        first + peg.index() as u8
    }

    pub(crate) fn char(self, peg: Peg) -> char {
        self.byte(peg).into()
    }
}

/// A word that names no labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the labels are letters, 0 or 1")]
pub struct UnknownLabels;

impl FromStr for Labels {
    type Err = UnknownLabels;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_ascii_lowercase().as_str() {
            "letters" => Ok(Self::Letters),
            "0" => Ok(Self::FromZero),
            "1" => Ok(Self::FromOne),
            _ => Err(UnknownLabels),
        }
    }
}
