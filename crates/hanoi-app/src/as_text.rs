//! A count goes through JSON as a string, since it can pass what JavaScript holds exactly.

use serde::{Deserialize, Deserializer, Serializer};

pub(crate) fn serialize<S: Serializer>(
    value: &impl std::fmt::Display,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u128, D::Error> {
    let error = |_| serde::de::Error::custom("a number of moves is a whole number");
    String::deserialize(deserializer)?.trim().parse().map_err(error)
}
