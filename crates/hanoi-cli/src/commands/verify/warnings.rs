//! Slips in a batch that its results would not show. Each is told once.

use std::collections::BTreeSet;

use hanoi_engine::text::quoted;
use hanoi_judge::{FaultKind, Report};

use super::Verify;
use super::record::Record;
use crate::puzzle_options::PuzzleOptions;

pub(super) struct Warnings<'a> {
    /// The fields that some other field seemed meant as.
    missed: BTreeSet<&'static str>,
    /// The fields to keep that no record has had so far.
    unseen: Vec<&'a str>,
    /// Summaries have no place for the reason why a record is broken.
    tells_next_broken: bool,
}

impl<'a> Warnings<'a> {
    pub(super) fn new(command: &'a Verify) -> Self {
        let kept = command.keep.iter().map(String::as_str);
        Self {
            missed: BTreeSet::new(),
            unseen: kept.filter(|field| !PuzzleOptions::IDS.contains(field)).collect(),
            tells_next_broken: !command.by.is_empty(),
        }
    }

    pub(super) fn about(
        &mut self,
        line: u64,
        record: Option<&Record<'_>>,
        report: &Report,
    ) -> Vec<String> {
        let mut warnings = Vec::new();
        if let Some(record) = record {
            self.unseen.retain(|field| record.get(field).is_none());
            for (key, field) in record.near_misses() {
                if self.missed.insert(field) {
                    let key = quoted(key);
                    warnings.push(format!(
                        "line {line} has \"{key}\", which is ignored; is it meant as \"{field}\"?"
                    ));
                }
            }
        }
        if let Some(fault) = &report.error
            && fault.kind == FaultKind::BrokenRecord
            && self.tells_next_broken
        {
            self.tells_next_broken = false;
            warnings.push(fault.reason.clone());
        }
        warnings
    }

    pub(super) fn at_end(&self) -> impl Iterator<Item = String> {
        self.unseen.iter().map(|field| format!("no record has the field \"{}\"", quoted(field)))
    }
}
