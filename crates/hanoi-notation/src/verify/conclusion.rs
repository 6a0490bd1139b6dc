//! Turns the replay of a reading, and what stood around it, into a report.

use hanoi_engine::Solver;
use hanoi_engine::text::plural;

use super::Departure;
use super::fault::{Fault, FaultKind, Quote};
use super::replay::Replay;
use super::report::{Reading, Remedy, Report, Verdict};
use super::tally::{Tally, Waste};
use super::trial::{KeptCount, Trial};
use crate::read::candidate::{Candidate, Certainty, Ending};
use crate::read::{Content, Document, Doubt, Problem, Wording};
use crate::{Diagnosis, Labels, Notation};

/// How many of the lines that were passed over get a note of their own.
const MOST_NOTED_LINES: usize = 3;

pub(super) fn conclude(
    trial: &mut Trial,
    candidate: &Candidate,
    document: &Document,
    solver: &mut Solver,
) -> Report {
    let mut report = trial.replay.tally.report(solver);
    let mut ending = candidate.ending;
    report.read = reading(trial, document);
    // Two drawings with no move between them only show the puzzle.
    if trial.notation == Some(Notation::Positions) && trial.replay.written == 0 {
        report.read = Reading { skipped_lines: document.filled_lines.count, ..Reading::default() };
        trial.replay.stop.take_if(|(verdict, _)| *verdict == Verdict::Illegal);
    }
    let half_move = take_half_move(trial, &report);
    if half_move.is_some() && !document.text.ends_with(b"\n") && !document.text.ends_with(b"\r") {
        ending = Ending::Cut;
    } else if let Some(quote) = half_move {
        trial.replay.refuse(Problem::MissingPeg, &quote);
    }
    if let Some((verdict, fault)) = trial.replay.stop.clone() {
        report.verdict = verdict;
        report.error = Some(fault);
    } else if let Some(fault) = bad_ending(ending, &report, document) {
        report.refuse(fault);
    } else {
        check_statements(trial, &mut report);
    }
    report.read.cut_off =
        ending != Ending::Whole || trial.notation.is_some() && ends_in_half_a_move(document);
    match trial.given_up_at {
        _ if report.read.notation.is_none() => {}
        Some(line) if !report.is_solved() => {
            report.notes.push(format!("The list is given up with \"...\" on line {line}."));
        }
        _ if ending != Ending::Whole => report.notes.push("The text was cut off.".into()),
        _ => {}
    }
    if !report.is_solved() {
        let is_whole = ending == Ending::Whole && trial.given_up_at.is_none();
        note_causes(&trial.replay, is_whole, &mut report);
    }
    note_passed_over(&candidate.passed_over, &mut report);
    report
}

/// Adds where the list left the shortest way, and what recursion would have printed it.
pub(super) fn name_the_mistake(trial: &Trial, report: &mut Report, solver: &mut Solver) {
    let replay = &trial.replay;
    let is_silent = report
        .error
        .as_ref()
        .is_some_and(|fault| matches!(fault.kind, FaultKind::Empty | FaultKind::NoMoves));
    if report.verdict == Verdict::Unreadable && !is_silent {
        return;
    }
    let departed = match (replay.tally.waste, &report.error) {
        (Waste::First(number, position), _) => {
            Some((number, position, trial.wasted.as_ref().map(|quote| quote.line)))
        }
        (Waste::NoneYet, Some(fault)) if report.verdict == Verdict::Illegal => {
            Some((report.moves + 1, replay.tally.position, fault.line))
        }
        _ => None,
    };
    if let Some((number, position, line)) = departed {
        report.departure = Departure::new(
            &replay.tally.puzzle,
            number,
            position,
            line,
            |peg| replay.name(peg),
            solver,
        );
    }
    if !report.read.cut_off && trial.given_up_at.is_none() {
        report.printout = replay.printout();
    }
    if report.verdict != Verdict::Optimal {
        report.diagnosis = report.printout.as_ref().and_then(Diagnosis::of_list);
    }
}

fn reading(trial: &Trial, document: &Document) -> Reading {
    let Trial { replay, lines, .. } = trial;
    let mut reading = Reading { skipped_lines: document.filled_lines.count, ..Reading::default() };
    let Some(notation) = trial.notation else { return reading };
    let is_outside = |count: &&KeptCount| !(lines.first..=lines.last).contains(&count.quote.line);
    let used_lines = lines.count + trial.counts.iter().filter(is_outside).count() as u64;
    reading.skipped_lines = reading.skipped_lines.saturating_sub(used_lines);
    reading.notation = Some(notation);
    reading.lines = Some([lines.first, lines.last]);
    if let Some(naming) = &replay.naming
        && notation != Notation::Positions
    {
        reading.labels = naming.labels();
        if reading.labels.is_none() {
            reading.names =
                Some(replay.tally.position.pegs().map(|peg| naming.name(peg)).collect());
        }
    }
    reading
}

/// After numbered pegs, a last small number that is not the count is half a move.
fn take_half_move(trial: &mut Trial, report: &Report) -> Option<Quote> {
    let pegs = trial.replay.tally.position.peg_count() as u128;
    let has_numbers = matches!(report.read.labels, Some(Labels::FromZero | Labels::FromOne));
    let is_half = |KeptCount { stated, is_before, .. }: &KeptCount| {
        stated.wording == Wording::Bare
            && !is_before
            && stated.moves <= pegs
            && stated.moves != report.moves
    };
    if !has_numbers || report.is_solved() {
        return None;
    }
    Some(trial.counts.remove(trial.counts.iter().position(is_half)?).quote)
}

/// Whether the last thing in the text lacks a peg, though a line end may follow it.
fn ends_in_half_a_move(document: &Document) -> bool {
    document.items.last().is_some_and(|last| {
        last.content == Content::Doubt(Doubt::Damaged(Problem::MissingPeg), None)
            && document.text[last.place.end..].trim_ascii().is_empty()
    })
}

/// What is wrong with there being no moves, or with how the text ends.
fn bad_ending(ending: Ending, report: &Report, document: &Document) -> Option<Fault> {
    let none_found = |kind| Some(Fault::general(kind, "No moves were found."));
    match (report.read.notation, ending) {
        (Some(_), Ending::CutWithinAMove(place)) if report.is_solved() => {
            let quote = Quote::of(document, place);
            Some(Fault::at(FaultKind::CutOff, &quote, Some(report.moves + 1), Problem::MissingPeg))
        }
        (Some(_), _) => None,
        (None, Ending::Cut | Ending::CutWithinAMove(_)) => Some(Fault::general(
            FaultKind::CutOff,
            "The text was cut off before any move of its answer.",
        )),
        _ if report.read.skipped_lines > 0 && !says_only_zero(document) => {
            none_found(FaultKind::NoMoves)
        }
        _ if report.is_solved() => None,
        _ if document.filled_lines.count == 0 => none_found(FaultKind::Empty),
        _ => none_found(FaultKind::NoMoves),
    }
}

fn says_only_zero(document: &Document) -> bool {
    matches!(&document.items[..], [only] if matches!(only.content, Content::Count(stated) if stated.moves == 0))
}

/// Holds the positions and the counts that the text states against the list.
fn check_statements(trial: &Trial, report: &mut Report) {
    let unsure = |fault: &Fault, noun| {
        let reason = format!(
            "{} It may or may not speak of this list. Correct the {noun}, or put the moves between <answer> and </answer>.",
            fault.reason
        );
        Fault { reason, kind: FaultKind::Ambiguous, ..fault.clone() }
    };
    if let Some((fault, position)) = &trial.replay.wrong_position {
        report.verdict = Verdict::Inconsistent;
        report.error = Some(fault.clone());
        report.position_at_fault = Some(*position);
        return;
    }
    match wrong_count(&trial.counts, report) {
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
    if let (Some(fault), None) = (&trial.replay.unsure_position, &report.error) {
        report.refuse(unsure(fault, "position"));
    }
}

/// A wrong count next to the list is a fault. One further off, or beside a right one, is a doubt.
fn wrong_count(counts: &[KeptCount], report: &Report) -> Option<(Fault, Certainty)> {
    let is_wrong = |count: &&KeptCount| {
        let is_the_fewest =
            count.stated.wording == Wording::Fewest && Some(count.stated.moves) == report.fewest;
        count.stated.moves != report.moves && !is_the_fewest
    };
    let is_confirmed = counts
        .iter()
        .any(|count| count.stated.wording != Wording::Fewest && count.stated.moves == report.moves);
    let sure = counts.iter().filter(is_wrong).find(|count| count.certainty == Certainty::Sure);
    let (count, certainty) = match (sure, is_confirmed) {
        (Some(count), false) => (count, Certainty::Sure),
        (Some(count), true) => (count, Certainty::Unsure),
        (None, false) => (counts.iter().find(is_wrong)?, Certainty::Unsure),
        (None, true) => return None,
    };
    let reason = format!(
        "This says {}, but the list has {}.",
        plural(count.stated.moves, "move"),
        report.moves
    );
    Some((Fault::at(FaultKind::WrongCount, &count.quote, None, reason), certainty))
}

/// Notes the likely causes of a failure.
fn note_causes(replay: &Replay, is_whole: bool, report: &mut Report) {
    let Tally { puzzle, position, .. } = &replay.tally;
    if let (Some(peg), Some(goal)) = (position.tower_peg(), puzzle.goal().tower_peg())
        && report.moves > 0
    {
        let [here, there] = [peg, goal].map(|peg| replay.name(peg));
        match report.verdict {
            Verdict::Unfinished if position == puzzle.start() => {
                report.notes.push(format!("The tower is back on {here}, not on {there}."));
            }
            Verdict::Unfinished => {
                report.advise(
                    format!("The tower stands on {here}, not on {there}."),
                    Remedy::Goal(peg),
                );
            }
            Verdict::Illegal if peg == goal => {
                report.notes.push("The puzzle was solved before this move.".into());
            }
            _ => {}
        }
    }
    if replay.otherwise.is_right_if_reversed(puzzle) {
        report.notes.push("These moves are right only if disk 1 is the largest, but disks count from the smallest.".into());
    }
    if is_whole
        && let Some(disks) = replay.otherwise.fitting_disks(&replay.tally, replay.stop.is_some())
    {
        let mut sentence =
            format!("These moves solve the puzzle with {}.", plural(disks as u128, "disk"));
        if disks.abs_diff(position.disk_count()) == 1 {
            sentence += " A program does that if its base case or its first size is off by one.";
        }
        report.advise(sentence, Remedy::Disks(disks));
    }
}

fn note_passed_over(lines: &[u64], report: &mut Report) {
    for line in lines.iter().take(MOST_NOTED_LINES) {
        report.notes.push(format!("Line {line} mentions a move, but was read as a remark."));
    }
    if lines.len() > MOST_NOTED_LINES {
        let more = plural((lines.len() - MOST_NOTED_LINES) as u128, "more line");
        report.notes.push(format!("The same goes for {more}."));
    }
}
