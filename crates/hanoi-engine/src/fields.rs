//! The serde forms of a puzzle and its parts.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Disk, Layout, Move, Peg, Position, Puzzle, Rules};

#[derive(Serialize, Deserialize)]
struct Fields {
    disks: Option<usize>,
    pegs: Option<usize>,
    rules: Option<String>,
    start: Option<String>,
    goal: Option<String>,
}

/// `disks`, `pegs`, `rules`, `start` and `goal`, the last two as a letter for each disk.
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = Fields {
            disks: Some(self.start.disk_count()),
            pegs: Some(self.start.peg_count()),
            rules: Some(self.rules.to_string()),
            start: Some(self.start.to_string()),
            goal: Some(self.goal.to_string()),
        };
        fields.serialize(serializer)
    }
}

/// Any field may be left out, as in a [`Setup`](crate::Setup), and a position may have any form
/// of a [`Layout`].
impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Fields::deserialize(deserializer)?.puzzle()
    }
}

/// A puzzle with no field left out.
pub(crate) fn whole_puzzle<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Puzzle, D::Error> {
    let fields @ Fields { disks, pegs, .. } = Fields::deserialize(deserializer)?;
    let texts = [&fields.rules, &fields.start, &fields.goal].map(Option::is_some);
    let given = [disks.is_some(), pegs.is_some()].into_iter().chain(texts);
    match given.zip(["disks", "pegs", "rules", "start", "goal"]).find(|(is_given, _)| !is_given) {
        Some((_, name)) => Err(D::Error::missing_field(name)),
        None => fields.puzzle(),
    }
}

impl Fields {
    fn puzzle<E: Error>(self) -> Result<Puzzle, E> {
        let rules = parsed::<Rules, E>("rules", self.rules)?.unwrap_or_default();
        let start = parsed::<Layout, E>("start", self.start)?;
        let goal = parsed::<Layout, E>("goal", self.goal)?;
        Puzzle::from_parts(self.disks, self.pegs, rules, start, goal).map_err(E::custom)
    }
}

fn parsed<T: FromStr<Err: Display>, E: Error>(
    name: &str,
    text: Option<String>,
) -> Result<Option<T>, E> {
    text.map(|text| text.parse().map_err(|why| E::custom(format!("its {name}: {why}")))).transpose()
}

/// Its letter.
impl Serialize for Peg {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Peg {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_letter(char::deserialize(deserializer)?)
            .ok_or(D::Error::custom("pegs are A to I"))
    }
}

/// Its size.
impl Serialize for Disk {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Disk {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let size = u8::deserialize(deserializer)?;
        let is_disk = (1..=Rules::Standard.most_disks()).contains(&size.into());
        is_disk.then_some(Self(size)).ok_or(D::Error::custom("disks are 1 to 100"))
    }
}

/// Its two letters.
impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{self:#}"))
    }
}

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?)
            .ok_or(D::Error::custom("a move is two pegs"))
    }
}

/// Each peg's disks, bottom to top.
impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.pegs().map(|peg| self.stack(peg).collect::<Vec<_>>()))
    }
}
