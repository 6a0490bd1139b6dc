//! The binding between the page and the engine. Everything crosses as JSON, in the shapes of
//! `page/src/types.ts`, and every error is a [`Refusal`].

mod class;
mod jobs;
mod listing;
mod map;
mod refusal;
mod screen;
mod session;
mod shelf;
#[cfg(test)]
mod typescript;
mod worksheet;

pub use class::arrival::{deliver, is_one_students, take_work};
pub use class::checked::check;
pub use class::course::is_gradebook;
pub use class::download::{Download, Unpacked, is_word, is_zip};
pub use class::marks::mark;
pub use class::stored::{likeness, without_work};
use hanoi_engine::{Puzzle, text};
pub use jobs::search;
use refusal::Outcome;
pub use refusal::Refusal;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use session::Session;
pub use shelf::{backup, game_to_resume, is_stored, merge, survey, unpack};
use wasm_bindgen::prelude::wasm_bindgen;
pub use worksheet::worksheet;

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data")
}

fn parsed<T: DeserializeOwned>(json: &str) -> Outcome<T> {
    Ok(serde_json::from_str(json)?)
}

/// A puzzle with all its fields, from any of them.
#[wasm_bindgen]
pub fn puzzle(fields: &str) -> Outcome<String> {
    Ok(json(&parsed::<Puzzle>(fields)?))
}

/// The start of a puzzle, as a picture.
#[wasm_bindgen]
pub fn svg(puzzle: &str) -> Outcome<String> {
    Ok(hanoi_notation::svg(parsed::<Puzzle>(puzzle)?.start()))
}

/// The puzzle of a day.
#[wasm_bindgen]
pub fn daily(year: i32, month: u8, day: u8) -> String {
    json(&Puzzle::daily(year, month, day))
}

/// How to solve any tower, as headings and paragraphs.
#[wasm_bindgen]
pub fn method() -> String {
    json(&text::method())
}
