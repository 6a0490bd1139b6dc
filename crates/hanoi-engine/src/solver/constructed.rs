//! A legal route for standard rules, where a search is out of reach.
//!
//! It is Frame-Stewart, extended to disks that lie anywhere. Each move is chosen from the
//! position alone, so what remains of a route is again a candidate from the next position.
//! Following the first move of the shortest candidate therefore always gets somewhere: the
//! route shrinks, or the largest misplaced disk settles, never to move again.

use super::frame_stewart::{Pegs, disks_to_park};
use crate::position::{Disks, largest_of, smallest};
use crate::{Disk, Peg, Position, Puzzle, Route, Step};

/// Up to this many disks in play, routes are short enough to try other first splits.
const DISKS_WORTH_VARYING: usize = 60;

pub(super) fn solve(puzzle: &Puzzle) -> Route {
    let in_play = puzzle.disks_in_play();
    let pegs = puzzle.start.peg_count();
    let usual = disks_to_park(in_play, pegs);
    let spread = if in_play <= DISKS_WORTH_VARYING { 4 } else { 0 };
    let splits = (0..in_play).filter(|parked| parked.abs_diff(usual) <= spread);
    let mut candidates: Vec<_> = splits.map(|parked| (in_play, parked)).collect();
    let all = puzzle.start.disk_count();
    if all > in_play && puzzle.goal.tower_peg().is_some() {
        // This one keeps to Frame-Stewart's route for the whole tower, from any point on it.
        candidates.push((all, disks_to_park(all, pegs)));
    }
    let routes = candidates.into_iter().map(|(disks, parked)| join(puzzle, disks, parked));
    Route::listed(puzzle, routes.min_by_key(Vec::len).unwrap_or_default(), false)
}

/// Leads both the start and the goal to one meeting point, and joins the two halves.
fn join(puzzle: &Puzzle, disks: usize, parked: usize) -> Vec<Step> {
    let pegs = Pegs::first(puzzle.start.peg_count());
    let small = smallest(parked);
    let large = smallest(disks) & !smallest(parked);
    let target = puzzle.goal.peg_of(Disk(disks as u8));
    let place_large = |position: &Position| place(position, small, large, target, pegs);

    let mut meeting = puzzle.goal;
    let mut backward = Vec::new();
    run(&mut meeting, &mut backward, place_large);
    let parking = largest_of(small).map_or(target, |disk| meeting.peg_of(disk));
    let place_small = |position: &Position| gather(position, small, parking, pegs);
    run(&mut meeting, &mut backward, place_small);

    let mut position = puzzle.start;
    let mut forward = Vec::new();
    run(&mut position, &mut forward, place_large);
    run(&mut position, &mut forward, place_small);

    while !forward.is_empty() && forward.last() == backward.last() {
        forward.pop();
        backward.pop();
    }
    forward.extend(backward.into_iter().rev().map(Step::reversed));
    forward
}

fn run(position: &mut Position, steps: &mut Vec<Step>, next: impl Fn(&Position) -> Option<Step>) {
    while let Some(step) = next(position) {
        position.apply(step);
        steps.push(step);
    }
}

/// The next move toward having `disks` on `target`, or `None` if they are there.
/// They must lie on `pegs`, with no smaller disk on any of those.
fn gather(position: &Position, disks: Disks, target: Peg, pegs: Pegs) -> Option<Step> {
    if disks & !position.on(target) == 0 {
        return None;
    }
    let small = lowest(disks, disks_to_park(disks.count_ones() as usize, pegs.len()));
    place(position, small, disks & !small, target, pegs)
        .or_else(|| gather(position, small, target, pegs))
}

/// The next move toward having `large` on `target`, with `small` kept out of the way.
fn place(position: &Position, small: Disks, large: Disks, target: Peg, pegs: Pegs) -> Option<Step> {
    if large & !position.on(target) == 0 {
        return None;
    }
    let Some(base) = largest_of(small).map(|disk| position.peg_of(disk)) else {
        let disk = largest_of(large)?;
        return match large.count_ones() {
            1 => Some(Step { disk, from: position.peg_of(disk), to: target }),
            _ => gather(position, large, target, pegs),
        };
    };
    let others = pegs.without(target);
    let is_free = |peg: &Peg| others.contains(*peg) && position.on(*peg) & large == 0;
    let parking = Some(base).filter(is_free).or_else(|| others.iter().find(is_free));
    if let Some(parking) = parking {
        return gather(position, small, parking, pegs)
            .or_else(|| gather(position, large, target, pegs.without(parking)));
    }
    // Large disks lie on every peg: bury some under the small ones, and pile up the others
    // until a peg comes free.
    let unburied = large & !position.on(base);
    let pile = if base == target { position.peg_of(largest_of(unburied)?) } else { target };
    gather(position, small, base, pegs)
        .or_else(|| gather(position, unburied, pile, pegs.without(base)))
}

/// The `count` smallest of `disks`.
fn lowest(disks: Disks, count: usize) -> Disks {
    let run = smallest(count) << disks.trailing_zeros();
    if run & !disks == 0 {
        return run;
    }
    disks ^ (0..count).fold(disks, |rest, _| rest & (rest - 1))
}
