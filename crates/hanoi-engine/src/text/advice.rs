//! Hints, reasons and reviews in words.

use std::fmt;

use super::plural;
use crate::{Adviser, Part, Review, Route, Slip, Subgoal};

/// `disks 1-3 from A to C`, or `disk 1 from A to C`.
impl fmt::Display for Subgoal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", disks(self))?;
        if let Some(from) = self.from {
            write!(f, " from {from}")?;
        }
        match self.to {
            Some(to) => write!(f, " to {to}"),
            None => write!(f, " to their places in the goal"),
        }
    }
}

/// `Move 3, A->B, cost 2 moves; C->B was better.`
impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, played, cost, better } = self;
        write!(f, "Move {number}, {played}, cost {}; {better} was better.", plural(*cost, "move"))
    }
}

fn disks(subgoal: &Subgoal) -> String {
    match (subgoal.smallest, subgoal.largest) {
        (smallest, largest) if smallest == largest => format!("disk {largest}"),
        (smallest, largest) => format!("disks {smallest}-{largest}"),
    }
}

/// The hint for a route of at least one move: `Hint: A->C - then 6 more, at the fewest.`
pub fn hint(route: &Route) -> Option<String> {
    let first = route.steps().next()?.as_move();
    let count = route.count();
    let claim = if count.proven { "at the fewest" } else { "by the best known way" };
    Some(format!("Hint: {first} - then {} more, {claim}.", count.moves - 1))
}

/// What to aim for next, without giving the move away.
pub fn aim(route: &Route) -> Option<String> {
    let puzzle = route.puzzle();
    let disk = puzzle.start.largest_difference(&puzzle.goal)?;
    let home = puzzle.goal.peg_of(disk);
    let first = route.calls_after(0).first().and_then(|call| call.parts().next());
    Some(match first.map(|part| part.subgoal()) {
        Some(first @ Subgoal { to: Some(to), .. }) if first.smallest != first.largest => {
            format!("Disk {disk} belongs on {home}. First get {} onto {to}.", disks(&first))
        }
        _ => format!("Disk {disk} is the largest out of place. It belongs on {home}."),
    })
}

/// The reasoning behind the hint, a sentence a line: the chain of subgoals from the largest
/// misplaced disk down to the move or, for a searched puzzle, what each legal move would leave.
pub fn why(adviser: &Adviser) -> Vec<String> {
    let route = adviser.route();
    let Some(step) = route.steps().next() else { return Vec::new() };
    let first = step.as_move();
    if !route.is_recursive() {
        let mut options = adviser.options(&route);
        options.sort_by_key(|&(option, left)| (option != first, left.moves));
        let mut lines =
            vec!["No simple rule gives the way here. Each legal move would leave:".into()];
        lines.extend(options.iter().map(|(option, left)| {
            let doubt = if left.proven { "" } else { ", by the best known way" };
            format!("  {option}  {}{doubt}", plural(left.moves, "move"))
        }));
        lines.push(format!("So play {first}."));
        return lines;
    }

    let mut lines = Vec::new();
    let mut last_leg = String::new();
    for call in route.calls_after(0) {
        let parts: Vec<_> = call.parts().collect();
        // A disk that cannot go straight stops over on the spare peg, and moves again.
        let onward = |index: usize| {
            let again =
                |later: &&Part<'_>| later.subgoal().smallest == parts[index].subgoal().largest;
            let later = parts[index + 1..].iter().filter(|part| matches!(part, Part::Step(_)));
            let destination = later.into_iter().find(again).and_then(|part| part.subgoal().to);
            destination.map_or(String::new(), |peg| format!(" on its way to {peg}"))
        };
        match parts[..] {
            [clear, next, ..] if clear.subgoal().largest < next.subgoal().smallest => {
                let clear = clear.subgoal();
                let next = next.subgoal();
                let place = clear.to.map_or(String::new(), |peg| format!(" onto {peg}"));
                lines.push(format!(
                    "To move {next}{}, first get {}{place}.",
                    onward(1),
                    disks(&clear)
                ));
            }
            [Part::Step(_), ..] => last_leg = onward(0),
            _ => {}
        }
    }
    let disk = step.disk;
    let from = step.from;
    let to = step.to;
    lines
        .push(format!("Disk {disk} is free to go from {from} to {to}{last_leg}, so play {first}."));
    lines
}

/// A whole review, a line at a time: each slip, their sum, and any habit that they show.
pub fn review(review: &Review) -> Vec<String> {
    let mut lines: Vec<_> = review.slips.iter().map(ToString::to_string).collect();
    lines.push(waste(review));
    lines.extend(review.patterns.iter().map(ToString::to_string));
    lines
}

/// A review in sum: how much was wasted, and what could not be judged.
pub fn waste(review: &Review) -> String {
    let cost = review.slips.iter().map(|slip| slip.cost).fold(0, u128::saturating_add);
    let wasted = match review.slips.len() as u128 {
        0 if review.unjudged > 0 => "No move is known to be wasted.".into(),
        0 => "You wasted no move.".into(),
        slips => format!("In all, {} cost {}.", plural(slips, "slip"), plural(cost, "move")),
    };
    match review.unjudged {
        0 => wasted,
        moves if review.is_cut_short => {
            let all = plural(moves + review.judged, "move");
            format!("{wasted} The review ran out of time after judging {} of {all}.", review.judged)
        }
        moves => {
            let moves = plural(moves, "move");
            format!("{wasted} {moves} could not be judged, as the fewest is not proven there.")
        }
    }
}
