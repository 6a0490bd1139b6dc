//! A short route for standard rules, where no search can prove one.
//!
//! The disks are added one at a time, largest first, and only a corridor of their positions is
//! kept. The best route so far is always in the corridor, so the result is never longer.

mod graph;

use graph::{Distances, FAR, Graph, Kept, Place};

use super::by_recursion;
use super::search::cores;
use crate::{Disk, Move, Peg, Puzzle, Route, Step};

/// How many moves between positions each pass may handle, over all its disks.
const WORK_OF_AN_END: usize = 2_500_000;
const WORK_OF_THE_WHOLE: usize = 6_000_000;
const WORK_OF_A_POLISH: usize = 1_500_000;
/// What a move of the corridor takes at most, with its share of the positions and the next graph.
const BYTES_PER_MOVE: usize = 24;
/// A corridor counts its disks as at least so many.
const FEWEST_DISKS: usize = 4;
/// More memory than this makes no route shorter.
pub(super) const MOST_MEMORY: usize = WORK_OF_THE_WHOLE / FEWEST_DISKS * BYTES_PER_MOVE;
/// A longer route would fill the corridor by itself.
const LONGEST_WHOLE: usize = 4000;
/// So many disks fit in any corridor, and cost next to nothing.
const FREE_DISKS: usize = 7;

/// Which positions a pass keeps.
#[derive(Clone, Copy)]
enum Corridor {
    /// The positions on the shortest ways from the start to the goal.
    Shortest,
    /// The positions nearest to the best route so far.
    Nearby,
}

/// `None` if it was stopped.
pub(super) fn shorten(
    puzzle: &Puzzle,
    known: Route,
    memory: usize,
    is_stopped: &dyn Fn() -> bool,
) -> Option<Route> {
    let pass = |puzzle: &Puzzle, best: &[Step], corridor, work: usize| {
        let disks = puzzle.disks_in_play().saturating_sub(FREE_DISKS).max(FEWEST_DISKS);
        search(puzzle, best, corridor, (work / disks).min(memory / BYTES_PER_MOVE), is_stopped)
    };
    let mut best: Vec<_> = known.steps().collect();
    let mut work = WORK_OF_THE_WHOLE;
    // With more disks the corridor loses its way, as the large ones should leave a peg to the small
    // ones. The constructed route does that, but wastes moves in sorting the small ones at each end.
    let small = Disk(if puzzle.start.peg_count() == 4 { 19 } else { 24 });
    if puzzle.disks_in_play() > small.size() + 1 {
        let is_small = |step: &&Step| step.disk <= small;
        let first = 0..best.iter().take_while(is_small).count();
        let last = best.len() - best.iter().rev().take_while(is_small).count()..best.len();
        for stretch in [last, first] {
            let [start, goal] =
                [stretch.start, stretch.end].map(|made| known.position_after(made as u128));
            let end = Puzzle { start, goal, ..*puzzle };
            // A tower is carried as well as is known.
            if by_recursion(&end).is_none() {
                let shorter =
                    pass(&end, &best[stretch.clone()], Corridor::Shortest, WORK_OF_AN_END)?;
                best.splice(stretch, shorter);
                work -= WORK_OF_AN_END / 2;
            }
        }
    }
    if best.len() <= LONGEST_WHOLE {
        best = pass(puzzle, &best, Corridor::Shortest, work)?;
        best = pass(puzzle, &best, Corridor::Nearby, WORK_OF_A_POLISH)?;
    }
    Some(if (best.len() as u128) < known.count().moves {
        Route::listed(puzzle, best, false)
    } else {
        known
    })
}

/// One pass, in a corridor of about this many moves between its positions.
fn search(
    puzzle: &Puzzle,
    best: &[Step],
    corridor: Corridor,
    most_moves: usize,
    is_stopped: &dyn Fn() -> bool,
) -> Option<Vec<Step>> {
    let mut graph = Graph::new(puzzle.start.peg_count());
    // The nodes that the best route passes through, as the disks so far see it.
    let mut trail = vec![0];
    // A route may move larger disks than it needs to. Without those moves it is still a route.
    let largest = Disk(puzzle.disks_in_play() as u8);
    let best: Vec<_> = best.iter().copied().filter(|step| step.disk <= largest).collect();
    for size in (1..=largest.0).rev() {
        if is_stopped() {
            return None;
        }
        let places = follow(&graph, &trail, &best, Disk(size), puzzle.start.peg_of(Disk(size)));
        let (start, goal) = (places[0], places[places.len() - 1]);
        if size == 1 {
            return Some(trace(puzzle, &graph, start, &graph.distances([goal])));
        }
        let mut kept = Kept::new(&graph);
        for &place in &places {
            kept.add(graph.split(place));
        }
        let moves_each = (graph.size() / graph.nodes()).max(graph.pegs - 1) + 1;
        let width = most_moves / moves_each;
        match corridor {
            Corridor::Shortest => {
                let ends = cores::both(graph.size(), [start, goal], |end| graph.distances([end]));
                keep_shortest(&graph, &ends, width, &mut kept);
            }
            Corridor::Nearby => {
                let distances = graph.distances(places.iter().copied());
                keep_least(
                    &graph,
                    width,
                    &mut kept,
                    |node, peg| distances.get(node, peg),
                    |_, _| (),
                );
            }
        }
        let (next, numbering) = graph.narrowed(&kept);
        let node = |&place| {
            let (node, peg) = graph.split(place);
            numbering.get(node, peg).expect("the best route is kept")
        };
        trail = places.iter().map(node).collect();
        graph = next;
    }
    unreachable!("a puzzle that is not solved has a disk in play")
}

/// The places that a route passes through, as this disk and the larger ones see it.
fn follow(graph: &Graph, trail: &[usize], route: &[Step], disk: Disk, mut peg: Peg) -> Vec<Place> {
    let mut passed = 0;
    let mut places = vec![trail[0] * graph.pegs + peg.index()];
    for step in route.iter().filter(|step| step.disk >= disk) {
        if step.disk == disk {
            peg = step.to;
        } else {
            passed += 1;
        }
        places.push(trail[passed] * graph.pegs + peg.index());
    }
    places
}

/// Keeps the places on the shortest ways between two ends, each with its whole way.
fn keep_shortest(graph: &Graph, ends: &[Distances; 2], width: usize, kept: &mut Kept) {
    let length = |node, peg| ends[0].get(node, peg) + ends[1].get(node, peg);
    keep_least(graph, width, kept, length, |place, kept| {
        for distances in ends {
            let mut here = place;
            while let Some((next, _)) =
                graph.nearer(here, distances).filter(|(next, _)| kept.add(graph.split(*next)))
            {
                here = next;
            }
        }
    });
}

/// Keeps about `width` places of the least score. Of those that tie for the last room, an even
/// sample is kept, and `connect` adds what each of those needs.
fn keep_least(
    graph: &Graph,
    width: usize,
    kept: &mut Kept,
    score: impl Fn(usize, usize) -> u32,
    connect: impl Fn(Place, &mut Kept),
) {
    const SCORES: usize = 1 << 10;
    let places = || (0..graph.nodes()).flat_map(|node| (0..graph.pegs).map(move |peg| (node, peg)));
    let least = places().map(|(node, peg)| score(node, peg)).min().unwrap_or(FAR);
    let above = |(node, peg)| (score(node, peg) - least) as usize;
    let mut counts = [0; SCORES];
    places().map(above).filter(|&above| above < SCORES).for_each(|above| counts[above] += 1);
    let mut last = 0;
    let mut room = width;
    while let Some(left) = counts.get(last).and_then(|&count| room.checked_sub(count)) {
        room = left;
        last += 1;
    }
    let mut tied = Vec::new();
    for place in places() {
        match above(place) {
            above if above < last => _ = kept.add(place),
            above if above == last => tied.push((place.0 * graph.pegs + place.1) as u32),
            _ => {}
        }
    }
    // A step that shares no factor with their number visits them all, spread evenly.
    const STEP: u64 = 2_654_435_761;
    let full = kept.count + room;
    for turn in 0..tied.len() as u64 {
        if kept.count >= full {
            break;
        }
        let place = tied[(turn * STEP % tied.len() as u64) as usize] as usize;
        kept.add(graph.split(place));
        connect(place, kept);
    }
}

fn trace(puzzle: &Puzzle, graph: &Graph, mut place: Place, to_goal: &Distances) -> Vec<Step> {
    let mut position = puzzle.start;
    let mut steps = Vec::new();
    while let Some((next, pegs)) = graph.nearer(place, to_goal) {
        let [one, other] = pegs.map(|peg| Peg(peg as u8));
        let mut play = |from, to| position.play(puzzle.rules, Move { from, to }).ok();
        steps.push(
            play(one, other)
                .or_else(|| play(other, one))
                .expect("between two pegs, one way is legal"),
        );
        place = next;
    }
    steps
}
