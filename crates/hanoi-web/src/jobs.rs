//! What the jobs of a worker share, and the app's searches.

use hanoi_app::Request;
use hanoi_engine::Solver;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Outcome, json, parsed};

/// A phone ends a page that asks for much more.
const MEMORY: usize = 256 << 20;

pub(crate) fn solver() -> Solver {
    Solver::new().within(|| MEMORY)
}

/// Answers a request of the app.
#[wasm_bindgen]
pub fn search(request: &str) -> Outcome<String> {
    Ok(json(&parsed::<Request>(request)?.run(&Solver::with_memory(MEMORY))))
}
