//! Turns the replay of the answer, and what stood around it, into a report.

use hanoi_engine::text::plural;
use hanoi_engine::{Move, Solver};

use super::fault::{Fault, FaultKind};
use super::replay::Replay;
use super::report::{Reading, Report, Setting, Verdict};
use super::tally::Tally;
use crate::read::{Answer, Ending, PassedOver, Problem, Quote, Stated, Wording};
use crate::{Labels, Notation};

/// The report, and the legal moves if they were kept.
pub(super) fn conclude(mut answer: Answer<Replay>, solver: &mut Solver) -> (Report, Vec<Move>) {
    let mut report = answer.list.tally.report(solver);
    report.read = reading(&answer);
    if let Some((verdict, fault)) = answer.list.stop.clone() {
        report.verdict = verdict;
        report.error = Some(fault);
    } else if let Some(fault) = bad_ending(&mut answer, &report) {
        report.verdict = Verdict::Unreadable;
        report.error = Some(fault);
    } else if let Some((fault, position)) = answer.list.wrong_position.take() {
        report.verdict = Verdict::Inconsistent;
        report.error = Some(fault);
        report.position_at_fault = Some(position);
    } else if let Some(fault) = wrong_count(&answer, &report) {
        // Stopping short is the larger fault, and often the cause of the other.
        if report.verdict == Verdict::Unfinished {
            report.notes.push(fault.to_string());
        } else {
            report.verdict = Verdict::Inconsistent;
            report.error = Some(fault);
        }
    }
    match answer.ending {
        _ if answer.notation.is_none() => {}
        Ending::GivenUp(line) if !report.is_solved() => {
            report.notes.push(format!("The list is given up with \"...\" on line {line}."));
        }
        Ending::Cut | Ending::CutWithinAMove(_) => {
            report.notes.push("The text was cut off.".into())
        }
        _ => {}
    }
    if !report.is_solved() {
        explain(&answer, &mut report);
    }
    report.notes.extend(passed_over(&answer.passed_over));
    (report, answer.list.tally.kept.unwrap_or_default())
}

fn reading(answer: &Answer<Replay>) -> Reading {
    let replay = &answer.list;
    let naming = replay
        .naming
        .as_ref()
        .filter(|_| answer.notation.is_some_and(|notation| notation != Notation::Positions));
    let labels = naming.and_then(|naming| naming.labels());
    let names = Vec::from_iter(replay.tally.position.pegs().map(|peg| replay.name(peg)));
    Reading {
        notation: answer.notation,
        labels,
        skipped_lines: answer.skipped_lines,
        lines: answer.lines,
        names: Some(names).filter(|_| naming.is_some() && labels.is_none()),
    }
}

/// What is wrong with there being no moves, or with how the text ends.
fn bad_ending(answer: &mut Answer<Replay>, report: &Report) -> Option<Fault> {
    let number = Some(report.moves + 1);
    if answer.notation.is_none() {
        return match (&answer.damaged, &answer.ending) {
            (Some((problem, quote)), _) => Some(Fault::of(*problem, quote.place(), number)),
            (_, Ending::Cut | Ending::CutWithinAMove(_)) => {
                Some(Fault::general(FaultKind::CutOff, "The text was cut off before any move."))
            }
            _ if answer.skipped_lines > 0 => {
                Some(Fault::general(FaultKind::NoMoves, "No moves were found."))
            }
            _ if report.is_solved() => None,
            _ if answer.is_blank => Some(Fault::general(FaultKind::Empty, "No moves were found.")),
            _ => Some(Fault::general(FaultKind::NoMoves, "No moves were found.")),
        };
    }
    if let (Ending::CutWithinAMove(quote), true) = (&answer.ending, report.is_solved()) {
        return Some(Fault::at(FaultKind::CutOff, quote.place(), number, Problem::MissingPeg));
    }
    // After numbered pegs, a last small number that is not the count is half a move.
    let pegs = answer.list.tally.position.peg_count() as u128;
    let has_numbers = matches!(report.read.labels, Some(Labels::FromZero | Labels::FromOne));
    let is_half = |(stated, _): &mut (Stated, Quote)| {
        stated.wording == Wording::Bare && stated.moves <= pegs && stated.moves != report.moves
    };
    let (_, quote) =
        answer.count_after.take_if(|count| has_numbers && !report.is_solved() && is_half(count))?;
    if !answer.is_terminated {
        answer.ending = Ending::Cut;
        return None;
    }
    Some(Fault::of(Problem::MissingPeg, quote.place(), number))
}

fn wrong_count(answer: &Answer<Replay>, report: &Report) -> Option<Fault> {
    let is_wrong = |(stated, _): &&(Stated, Quote)| {
        let is_the_fewest =
            stated.wording == Wording::Fewest && Some(stated.moves) == report.fewest;
        stated.moves != report.moves && !is_the_fewest
    };
    let (stated, quote) = answer.count_before.iter().chain(&answer.count_after).find(is_wrong)?;
    let reason =
        format!("This says {}, but the list has {}.", plural(stated.moves, "move"), report.moves);
    Some(Fault::at(FaultKind::WrongCount, quote.place(), None, reason))
}

/// Notes the likely causes of a failure.
fn explain(answer: &Answer<Replay>, report: &mut Report) {
    let replay = &answer.list;
    let Tally { puzzle, position, .. } = &replay.tally;
    let verdict = report.verdict;
    let mut note = |sentence: String, remedy: Option<Setting>| {
        report.remedies.extend(remedy.map(|remedy| (report.notes.len(), remedy)));
        report.notes.push(sentence);
    };
    if let Some((peg, goal)) =
        position.tower_peg().zip(puzzle.goal().tower_peg()).filter(|_| replay.tally.moves() > 0)
    {
        let [here, there] = [peg, goal].map(|peg| replay.name(peg));
        match verdict {
            Verdict::Unfinished if position == puzzle.start() => {
                note(format!("The tower is back on {here}, not on {there}."), None)
            }
            Verdict::Unfinished => note(
                format!("The tower stands on {here}, not on {there}."),
                Some(Setting::Goal(peg)),
            ),
            Verdict::Illegal if peg == goal => {
                note("The puzzle was solved before this move.".into(), None)
            }
            _ => {}
        }
    }
    if replay.otherwise.is_right_if_reversed(puzzle) {
        note("These moves are right only if disk 1 is the largest, but disks count from the smallest.".into(), None);
    }
    let fitting = replay.otherwise.fitting_disks(&replay.tally, replay.stop.is_some());
    if let (Some(disks), Ending::Whole) = (fitting, &answer.ending) {
        note(
            format!("These moves solve the puzzle with {}.", plural(disks as u128, "disk")),
            Some(Setting::Disks(disks)),
        );
    }
}

fn passed_over(lines: &PassedOver) -> impl Iterator<Item = String> {
    let listed = lines
        .first
        .iter()
        .map(|line| format!("Line {line} mentions a move, but was read as a remark."));
    let more = lines.count.saturating_sub(lines.first.len() as u64);
    listed.chain(
        (more > 0).then(|| format!("The same goes for {}.", plural(more.into(), "more line"))),
    )
}
