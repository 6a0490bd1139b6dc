//! The verdict on a text, from what was read in it and from the replay of its list.

use hanoi_engine::{Puzzle, Solver};
use hanoi_notation::read::{Answer, End, Findings, List, NoList, Notation, Refusal};

use super::judging::{Counts, Judging};
use super::replay::{Replay, Tally};
use super::{Detail, Fault, FaultKind, Reading, Report, Verdict, doubt, notes, stated};
use crate::diagnosis::Printout;

/// `played` is the replay of the list that was found, or why its names have no meaning.
pub(super) fn report(
    judging: Judging<'_>,
    findings: &Findings<'_>,
    mut played: Option<&mut Result<Replay<'_>, Box<Fault>>>,
    solver: &mut Solver,
) -> Report {
    let puzzle = judging.puzzle;
    let mut report = match (&findings.answer, &mut played) {
        (Err(refusal), _) => without_moves(puzzle, Some(Fault::of(refusal)), solver),
        (Ok(_), Some(Err(fault))) => without_moves(puzzle, Some(*fault.clone()), solver),
        (Ok(answer), Some(Ok(replay))) => of_list(judging, findings, answer, replay, solver),
        (Ok(_), None) if puzzle.start() == puzzle.goal() => without_moves(puzzle, None, solver),
        (Ok(_), None) => {
            let kind =
                if findings.filled_lines == 0 { FaultKind::Empty } else { FaultKind::NoMoves };
            without_moves(puzzle, Some(Fault::general(kind, NoList::NoMoves)), solver)
        }
    };
    report.read = reading(findings, played.and_then(|played| played.as_ref().ok()));
    report.template.clone_from(&findings.inferred);
    if report.has_no_moves() && !findings.is_cut_off {
        report.printout = Printout::new(puzzle, std::iter::empty());
    }
    report
}

/// The report on the start of a puzzle, with any reason to refuse the text.
pub(super) fn without_moves(
    puzzle: &Puzzle,
    refusal: Option<Fault>,
    solver: &mut Solver,
) -> Report {
    let mut report = Tally::new(puzzle).report(solver);
    if let Some(fault) = refusal {
        report.refuse(fault);
    }
    report
}

fn of_list(
    judging: Judging<'_>,
    findings: &Findings<'_>,
    answer: &Answer<'_>,
    replay: &mut Replay<'_>,
    solver: &mut Solver,
) -> Report {
    let mut report = replay.tally.report(solver);
    if let Some((verdict, fault)) = replay.stop.clone() {
        report.verdict = verdict;
        report.error = Some(fault);
    } else if let Some(fault) = one_move_too_many(answer.end, &report) {
        report.refuse(Fault { number: Some(report.moves + 1), ..fault });
    } else {
        let counts = if judging.counts == Counts::Checked { &answer.counts[..] } else { &[] };
        stated::check(replay, counts, &mut report);
    }
    let has_failed = !report.is_solved() && report.verdict != Verdict::Unreadable;
    if has_failed && let Some(fault) = doubt::reason_to_withhold(judging, findings, replay, &report)
    {
        return without_moves(judging.puzzle, Some(fault), solver);
    }
    if report.verdict != Verdict::Unreadable && judging.detail != Detail::Verdict {
        notes::add(answer, replay, &mut report, solver);
    }
    report
}

/// A list cannot pass if its text goes on with what may be another move.
fn one_move_too_many(end: End<'_>, report: &Report) -> Option<Fault> {
    match end {
        End::NotAMove(line) => Some(Fault::of(&Refusal::at(NoList::NotAMove, line))),
        End::HalfAMove(half) if report.is_solved() => {
            let reason = "The text was cut off before the end of this move.";
            Some(Fault::at(FaultKind::CutOff, &half, reason))
        }
        End::Dots(dots) if report.is_solved() => {
            let reason = "The moves reach the goal, but these dots say that more follow. Take out the dots, or write the moves that they stand for.";
            Some(Fault::at(FaultKind::Ambiguous, &dots, reason))
        }
        End::Whole | End::HalfAMove(_) | End::Dots(_) => None,
    }
}

fn reading(findings: &Findings<'_>, replay: Option<&Replay<'_>>) -> Reading {
    let mut reading = Reading {
        skipped_lines: findings.filled_lines,
        cut_off: findings.is_cut_off,
        ..Reading::default()
    };
    let (Ok(answer), Some(list @ List { lines, .. })) = (&findings.answer, findings.list()) else {
        return reading;
    };
    let counts = answer.counts.iter().filter(|count| count.quote.line != lines.last).count();
    reading.skipped_lines = findings.filled_lines.saturating_sub(lines.count + counts as u64);
    reading.notation = Some(list.notation());
    reading.lines = Some([lines.first, lines.last]);
    reading.template = findings.inferred.as_ref().map(ToString::to_string);
    if let Some(Replay { names, tally, .. }) = replay
        && list.notation() != Notation::Positions
    {
        reading.labels = names.pegs.labels();
        if reading.labels.is_none() {
            reading.names = Some(tally.position.pegs().map(|peg| names.pegs.name(peg)).collect());
        }
    }
    reading
}
