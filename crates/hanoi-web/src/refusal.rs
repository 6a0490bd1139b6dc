//! Why the page does not get what it asked for. It is thrown as an `Error` whose message is a sentence.

use std::error::Error;

use hanoi_engine::text::sentence;
use wasm_bindgen::{JsError, JsValue};

use crate::worksheet::{MOST_DISKS, MOST_MOVES};

pub(crate) type Outcome<T> = Result<T, Refusal>;

#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum Refusal {
    /// What the engine, or a crate between it and the page, has refused.
    #[error("{}", sentence(.0))]
    Engine(Box<dyn Error>),
    #[error("{}", without_place(.0))]
    Json(#[from] serde_json::Error),
    #[error("Cannot open {0}: {1}.")]
    Zip(String, std::io::Error),
    #[error("A later release made this backup. Restore it in a newer page.")]
    NewerBackup,
    #[error("This backup is damaged or cut off.")]
    DamagedBackup,
    #[error("A worksheet's puzzles take 1 to {MOST_MOVES} moves.")]
    SheetMoves,
    #[error("A worksheet's puzzles have at most {MOST_DISKS} disks.")]
    SheetDisks,
    #[error("{} {advice}", sentence(.why))]
    Sheet { why: hanoi_engine::ScrambleError, advice: String },
}

impl Refusal {
    pub(crate) fn of(why: impl Error + 'static) -> Self {
        Self::Engine(Box::new(why))
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        JsError::new(&refusal.to_string()).into()
    }
}

/// The page wrote the JSON, so a place in it means nothing to the reader.
fn without_place(why: &serde_json::Error) -> String {
    let message = why.to_string();
    sentence(message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause))
}
