//! Tells a saved game by its `format` field, even if the text breaks off after that.

use std::fmt;

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};

pub(super) const FORMAT: &str = "hanoi-saved-game";

/// What the top level of a JSON object has shown so far.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Claim {
    /// The text ends before anything else than a saved game would have.
    Undecided,
    SavedGame,
    SomethingElse,
}

pub(super) fn claim(text: &str) -> Claim {
    let mut claim = Claim::SomethingElse;
    let outcome = serde_json::Deserializer::from_str(text).deserialize_map(Fields(&mut claim));
    match (claim, outcome) {
        (Claim::Undecided, Err(error)) if error.is_eof() => Claim::Undecided,
        (Claim::Undecided, _) => Claim::SomethingElse,
        _ => claim,
    }
}

struct Fields<'a>(&'a mut Claim);

impl<'de> Visitor<'de> for Fields<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        *self.0 = Claim::Undecided;
        while let Some(key) = fields.next_key::<String>()? {
            if key == "format" {
                let is_ours = fields.next_value::<String>()? == FORMAT;
                *self.0 = if is_ours { Claim::SavedGame } else { Claim::SomethingElse };
                break;
            }
            *self.0 = Claim::SomethingElse;
            fields.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
