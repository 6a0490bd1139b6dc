//! Turns a replay, and what stood around its list, into a report.

use hanoi_engine::text::plural;
use hanoi_engine::{Puzzle, Solver};
use hanoi_notation::read::{Answer, Chosen, Doubt, List, Location, Notation, Problem, Quote};

use crate::advice::Advice;
use crate::departure::Departure;
use crate::diagnosis::{Diagnosis, Printout};
use crate::fault::{Fault, FaultKind};
use crate::hearing::Heard;
use crate::replay::Replay;
use crate::report::{Reading, Report, Verdict};
use crate::statements;
use crate::tally::{Tally, Waste};

pub(crate) fn conclude(heard: &mut Heard<'_>, puzzle: &Puzzle, solver: &mut Solver) -> Report {
    let Heard { answer, replay, refusal } = heard;
    let mut blank = |fault: Option<Fault>| {
        let mut report = Tally::new(puzzle, false).report(solver);
        if let Some(fault) = fault {
            report.refuse(fault);
        }
        report
    };
    let mut report = match (&answer.chosen, &mut *replay) {
        _ if refusal.is_some() => blank(refusal.clone()),
        (Err(refusal), _) => {
            blank(Some(Fault::of(refusal.problem.clone(), refusal.quote.as_ref())))
        }
        (Ok(_), None) if puzzle.start() == puzzle.goal() => blank(None),
        (Ok(_), None) => {
            let kind = if answer.filled_lines == 0 { FaultKind::Empty } else { FaultKind::NoMoves };
            blank(Some(Fault::general(kind, Problem::NoMoves)))
        }
        (Ok(chosen), Some(replay)) => of_list(answer, chosen, replay, solver),
    };
    report.read = reading(answer, replay.as_ref());
    let is_silent = |fault: &Fault| matches!(fault.kind, FaultKind::Empty | FaultKind::NoMoves);
    if report.error.as_ref().is_some_and(is_silent) && !answer.is_cut_off {
        report.printout = Printout::new(puzzle, std::iter::empty());
    }
    report
}

fn of_list(
    answer: &Answer,
    chosen: &Chosen,
    replay: &mut Replay<'_>,
    solver: &mut Solver,
) -> Report {
    let list = answer.list().expect("only a list is replayed");
    let mut report = replay.tally.report(solver);
    let next_move = Some(report.moves + 1);
    let refusal = |problem, quote| Fault { number: next_move, ..Fault::of(problem, Some(quote)) };
    if let Some((verdict, fault)) = replay.stop.clone() {
        report.verdict = verdict;
        report.error = Some(fault);
    } else if let Some(line) = &chosen.unread {
        report.refuse(refusal(Problem::NotAMove, line));
    } else if let (Some(cut), true) = (&chosen.cut, report.is_solved()) {
        report.refuse(refusal(Problem::CutOff("the end of this move"), cut));
    } else if let (Some(dots), true) = (&chosen.dots, report.is_solved()) {
        report.refuse(refusal(Problem::Continued, dots));
    } else {
        statements::check(replay, &chosen.counts, &mut report);
    }
    if let Some(fault) = withholding(answer, chosen, list, replay, &report) {
        report = Tally::new(&replay.tally.puzzle, false).report(solver);
        report.refuse(fault);
    }
    if report.verdict == Verdict::Unreadable {
        return report;
    }
    if let Some(dots) = &chosen.dots {
        report
            .notes
            .push(format!("The list is given up with \"...\" on line {}.", dots.place.line));
    } else if answer.is_cut_off {
        report.notes.push("The text was cut off.".into());
    }
    if let Some(line) = answer.stopped_at {
        report.notes.push(format!(
            "Reading stopped at line {line}, 128 MiB after this fault. A marked answer past that line was not looked for."
        ));
    }
    let is_whole = chosen.dots.is_none() && !answer.is_cut_off;
    if !report.is_solved() {
        note_causes(replay, is_whole, &mut report);
    }
    report.departure = departure(replay, &report, solver);
    if is_whole {
        report.printout = replay.printout();
    }
    if report.verdict != Verdict::Optimal {
        report.diagnosis = report.printout.as_ref().and_then(Diagnosis::of_list);
    }
    report
}

/// Why a failure is no verdict: something that was not read could be its cause.
fn withholding(
    answer: &Answer,
    chosen: &Chosen,
    list: &List,
    replay: &Replay<'_>,
    report: &Report,
) -> Option<Fault> {
    if report.is_solved() || report.verdict == Verdict::Unreadable {
        return None;
    }
    let kind = report.error.as_ref().map(|fault| fault.kind);
    let first = list.first_quote();
    if let (Some(template), Some(FaultKind::EmptyPeg), 0) = (&answer.inferred, kind, report.moves) {
        let problem =
            Problem::Wording("the first peg of the first one is empty", Some(template.reversed()));
        return Some(Fault::of(problem, Some(&first)));
    }
    let mending = |doubt, quote: &Option<Quote>| {
        if replay.mended_by.contains(&doubt) { Some((doubt, quote.clone()?)) } else { None }
    };
    // A whole tower on the wrong peg is no list that was read only in part.
    let may_go_on = chosen.may_go_on && replay.tally.position.tower_peg().is_none();
    let lacks_more =
        report.verdict == Verdict::Unfinished && (report.remaining == Some(1) || may_go_on);
    let has_guessed_disks = answer.inferred.is_some() && replay.mended_by.contains(&Doubt::Numbers);
    let may_begin_again = replay.tally.position == *replay.tally.puzzle.goal()
        && replay.written as u128 >= 2 * report.moves.max(2)
        && list.lines.count <= list.lines.last - list.lines.first
        && !matches!(replay.options.location, Location::Tagged);
    let (doubt, quote) = if let Some(doubt) = chosen.doubt.clone() {
        doubt
    } else if let Some(doubt) = mending(Doubt::Prompt, &chosen.prompt) {
        doubt
    } else if let Some(doubt) = mending(Doubt::Text, &chosen.before) {
        doubt
    } else if let (Some(after), None, true) = (&chosen.after, &chosen.dots, lacks_more) {
        (Doubt::Text, after.clone())
    } else if kind == Some(FaultKind::WrongDisk) && (list.may_have_steps() || has_guessed_disks) {
        (Doubt::Numbers, first)
    } else if may_begin_again {
        (Doubt::Again, first)
    } else if answer.inferred.is_some() && replay.may_be_reversed {
        (Doubt::Direction, first)
    } else {
        return None;
    };
    Some(Fault::of(Problem::Withheld(list.lines, doubt), Some(&quote)))
}

/// Where the list left the shortest way.
fn departure(replay: &Replay<'_>, report: &Report, solver: &mut Solver) -> Option<Departure> {
    let (number, position, line) = match (replay.tally.waste, &report.error) {
        (Waste::First(number, position), _) => (number, position, replay.wasted_line),
        (Waste::NoneYet, Some(fault)) if report.verdict == Verdict::Illegal => {
            (report.moves + 1, replay.tally.position, fault.line)
        }
        _ => return None,
    };
    Departure::new(
        &replay.tally.puzzle,
        number,
        position,
        line,
        |peg| replay.naming.name(peg),
        solver,
    )
}

fn reading(answer: &Answer, replay: Option<&Replay<'_>>) -> Reading {
    let mut reading = Reading {
        skipped_lines: answer.filled_lines,
        cut_off: answer.is_cut_off,
        ..Reading::default()
    };
    let (Ok(chosen), Some(list)) = (&answer.chosen, answer.list()) else { return reading };
    let lines = list.lines;
    let counts = chosen.counts.iter().filter(|count| count.quote.place.line != lines.last);
    reading.skipped_lines = answer.filled_lines.saturating_sub(lines.count + counts.count() as u64);
    reading.notation = Some(list.notation());
    reading.lines = Some([lines.first, lines.last]);
    reading.template = answer.inferred.as_ref().map(ToString::to_string);
    if let Some(Replay { naming, tally, .. }) = replay
        && list.notation() != Notation::Positions
    {
        reading.labels = naming.labels();
        if reading.labels.is_none() {
            reading.names = Some(tally.position.pegs().map(|peg| naming.name(peg)).collect());
        }
    }
    reading
}

/// Notes the likely causes of a failure.
fn note_causes(replay: &Replay<'_>, is_whole: bool, report: &mut Report) {
    let Tally { puzzle, position, .. } = &replay.tally;
    if let (Some(peg), Some(goal)) = (position.tower_peg(), puzzle.goal().tower_peg())
        && report.moves > 0
    {
        let [here, there] = [peg, goal].map(|peg| replay.naming.name(peg));
        match report.verdict {
            Verdict::Unfinished if position == puzzle.start() => {
                report.notes.push(format!("The tower is back on {here}, not on {there}."));
            }
            Verdict::Unfinished => {
                report.advise(
                    format!("The tower stands on {here}, not on {there}."),
                    Advice::Goal(peg),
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
        report.advise(sentence, Advice::Disks(disks));
    }
}
