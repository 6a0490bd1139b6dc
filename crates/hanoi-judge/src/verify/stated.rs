//! Holds the counts and the positions that a text states against its list.

use hanoi_engine::text::plural;
use hanoi_notation::read::{Certainty, Count, CountWording};

use super::replay::Replay;
use super::{Fault, FaultKind, Report, Verdict};

pub(super) fn check(replay: &Replay<'_>, counts: &[Count<'_>], report: &mut Report) {
    let unsure = |fault: &Fault, noun| {
        let reason = format!(
            "{} It may mean something else. Correct the {noun}, or leave it out.",
            fault.reason
        );
        Fault { reason, kind: FaultKind::Ambiguous, ..fault.clone() }
    };
    if let Some((fault, position)) = &replay.wrong_position {
        report.verdict = Verdict::Inconsistent;
        report.error = Some(fault.clone());
        report.position_at_fault = Some(*position);
        return;
    }
    match wrong_count(counts, report) {
        // Stopping short is the larger fault, and often the cause of the other.
        Some((fault, _)) if report.verdict == Verdict::Unfinished => {
            report.notes.push(fault.to_string())
        }
        Some((fault, Certainty::Sure)) => {
            report.verdict = Verdict::Inconsistent;
            report.error = Some(fault);
        }
        Some((fault, Certainty::Unsure)) => report.refuse(unsure(&fault, "count")),
        None => {}
    }
    if let (Some(fault), None) = (&replay.unsure_position, &report.error) {
        report.refuse(unsure(fault, "position"));
    }
}

/// A wrong count next to the list is a fault. One further off, or beside a right one, is a doubt.
fn wrong_count(counts: &[Count<'_>], report: &Report) -> Option<(Fault, Certainty)> {
    let is_made = |count: &Count<'_>| u128::from(count.moves) == report.moves;
    let is_fewest = |count: &Count<'_>| {
        count.wording == CountWording::Fewest && Some(count.moves.into()) == report.fewest
    };
    let mut wrong = counts.iter().filter(|count| !is_made(count) && !is_fewest(count));
    let is_confirmed =
        counts.iter().any(|count| count.wording != CountWording::Fewest && is_made(count));
    let sure = wrong.clone().find(|count| count.certainty == Certainty::Sure);
    let (count, certainty) = match (sure, is_confirmed) {
        (Some(count), false) => (count, Certainty::Sure),
        (Some(count), true) => (count, Certainty::Unsure),
        (None, false) => (wrong.next()?, Certainty::Unsure),
        (None, true) => return None,
    };
    let stated = plural(count.moves.into(), "move");
    let reason = format!("This says {stated}, but the list has {}.", report.moves);
    Some((Fault::at(FaultKind::WrongCount, &count.quote, reason), certainty))
}
