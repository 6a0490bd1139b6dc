//! What a report says beside its verdict: likely causes, the first wrong turn, and a diagnosis.

use std::sync::LazyLock;

use hanoi_engine::Solver;
use hanoi_engine::text::plural;
use hanoi_notation::read::{Answer, End};
use regex::Regex;

use super::replay::{Replay, Tally, Waste};
use super::{Advice, Departure, Report, Verdict};
use crate::diagnosis::Diagnosis;

pub(super) fn add(
    answer: &Answer<'_>,
    replay: &Replay<'_>,
    report: &mut Report,
    solver: &mut Solver,
) {
    let is_whole = match answer.end {
        End::Dots(dots) => {
            report.notes.push(format!("The list is given up with \"...\" on line {}.", dots.line));
            false
        }
        _ if answer.is_cut_off => {
            report.notes.push("The text was cut off.".into());
            false
        }
        _ => true,
    };
    if replay.names.disks.is_largest_first() {
        report.notes.push("The disks were taken to be numbered from the largest.".into());
    }
    if report.is_solved() {
        note_an_unread_count(answer, report);
    } else {
        note_the_tower(replay, report);
    }
    if !report.is_solved() && is_whole {
        note_another_size(replay, report);
    }
    report.departure = departure(replay, report, solver);
    if is_whole {
        report.printout = replay.printout();
    }
    if report.verdict != Verdict::Optimal {
        report.diagnosis = report.printout.as_ref().and_then(Diagnosis::of_list);
    }
}

/// A count in a wording that is not read does not fail the list, but should not pass in silence.
fn note_an_unread_count(answer: &Answer<'_>, report: &mut Report) {
    static COUNT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i-u)(first|last|next)?(?:^|[ *])([0-9]+)[ *]+(?:moves|steps)\b")
            .expect("it is sound")
    });
    let Some(line) = answer.after.map(|after| after.quote) else { return };
    let counts: Vec<u128> = COUNT
        .captures_iter(line.text)
        .filter(|found| found.get(1).is_none())
        .filter_map(|found| found[2].parse().ok())
        .collect();
    if let [count] = counts[..]
        && count != report.moves
        && Some(count) != report.fewest
    {
        let line = line.line;
        let count = plural(count, "move");
        let moves = report.moves;
        report.notes.push(format!(
            "Line {line} was not read, and speaks of {count}, but the list has {moves}."
        ));
    }
}

/// Says so if the legal moves end with a whole tower.
fn note_the_tower(replay: &Replay<'_>, report: &mut Report) {
    let Tally { puzzle, position, .. } = &replay.tally;
    let (Some(peg), Some(goal), 1..) =
        (position.tower_peg(), puzzle.goal().tower_peg(), report.moves)
    else {
        return;
    };
    let here = replay.names.pegs.name(peg);
    let there = replay.names.pegs.name(goal);
    if report.verdict == Verdict::Unfinished && position == puzzle.start() {
        report.notes.push(format!("The tower is back on {here}, not on {there}."));
    } else if report.verdict == Verdict::Unfinished {
        report.advise(format!("The tower stands on {here}, not on {there}."), Advice::Goal(peg));
    } else if report.verdict == Verdict::Illegal && peg == goal {
        report.notes.push("The puzzle was solved before this move.".into());
    }
}

fn note_another_size(replay: &Replay<'_>, report: &mut Report) {
    let Some(disks) = replay.size_that_fits() else { return };
    let mut sentence =
        format!("These moves solve the puzzle with {}.", plural(disks as u128, "disk"));
    if disks.abs_diff(replay.tally.position.disk_count()) == 1 {
        sentence += " A program does that if its base case or its first size is off by one.";
    }
    report.advise(sentence, Advice::Disks(disks));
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
        |peg| replay.names.pegs.name(peg),
        solver,
    )
}
