//! A class as the browser stores it: without any student's work.

use wasm_bindgen::prelude::wasm_bindgen;

use super::arrival::{Arrival, Delivery};
use super::{Class, Member};
use crate::{Outcome, json, parsed};

/// The class without the places of its files, and without text that was pasted for one.
#[wasm_bindgen(js_name = withoutWork)]
pub fn without_work(class: &str) -> Outcome<String> {
    let mut class: Class = parsed(class)?;
    for Member { choices, outdated, .. } in &mut class.members {
        for choices in outdated.iter_mut().chain([choices]) {
            choices.forget_pasted_text();
        }
    }
    let members = class.members.iter_mut().map(|member| &mut member.work);
    let waiting = class.waiting.iter_mut().map(|arrival| &mut arrival.work);
    for file in members.chain(waiting).chain(&mut class.set_aside).flat_map(|work| &mut work.files)
    {
        file.bytes = None;
    }
    Ok(json(&class))
}

/// How many students of a drop have the same work in a stored class. It is 0 unless they are most of
/// the one or of the other, since the same students also hand in other assignments.
#[wasm_bindgen]
pub fn likeness(class: &str, delivery: &str) -> Outcome<usize> {
    let (class, delivery): (Class, Delivery) = (parsed(class)?, parsed(delivery)?);
    let is_known = |arrival: &&Arrival| {
        let work = &arrival.work;
        let has_it = |member: &Member| {
            arrival.is_surely_by(&member.student, true) && member.work.is_same(work)
                || member.work.misses(work)
        };
        !work.files.is_empty() && class.members.iter().any(has_it)
    };
    let known = delivery.arrivals.iter().filter(is_known).count();
    let with_work = class.members.iter().filter(|member| !member.work.files.is_empty()).count();
    Ok(if 2 * known >= delivery.arrivals.len().min(with_work) { known } else { 0 })
}
