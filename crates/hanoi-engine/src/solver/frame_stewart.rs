//! A whole tower on four or more pegs, standard rules: park some of the smallest disks,
//! carry the rest with one peg fewer, and put the parked ones back on top.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::route::{Link, Plan};
use crate::{Disk, Peg, Puzzle, Route, Rules, Step, Subgoal};

/// The pegs that a call may use.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Pegs(u16);

impl Pegs {
    pub(super) fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    pub(super) fn without(self, peg: Peg) -> Self {
        Self(self.0 & !(1 << peg.0))
    }

    pub(super) fn contains(self, peg: Peg) -> bool {
        self.0 & 1 << peg.0 != 0
    }

    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Peg> {
        super::set_bits(self.0.into()).map(|index| Peg(index as u8))
    }
}

/// The moves, and the number of disks to park, by pegs and then by height.
static BEST: LazyLock<Vec<Vec<(u128, usize)>>> = LazyLock::new(|| {
    let most = Rules::Standard.most_disks();
    let mut best = vec![vec![(u128::MAX, 0); most + 1]; Peg::MOST + 1];
    for pegs in 2..=Peg::MOST {
        best[pegs][..2].copy_from_slice(&[(0, 0), (1, 0)]);
        if pegs == 2 {
            continue;
        }
        for height in 2..=most {
            let splits = (1..height).map(|parked| {
                let rest = best[pegs - 1][height - parked].0;
                (rest.saturating_add(2 * best[pegs][parked].0), parked)
            });
            best[pegs][height] = splits.min().unwrap_or_default();
        }
    }
    best
});

pub(crate) fn moves(height: usize, pegs: usize) -> u128 {
    BEST[pegs][height].0
}

pub(super) fn disks_to_park(height: usize, pegs: usize) -> usize {
    BEST[pegs][height].1
}

/// The fewest moves as far as theorem or counting proves them, which is often [`moves`].
///
/// Bousch proved it for four pegs in 2014. On more, the smaller disks must clear two pegs
/// before the largest first moves. Two disks that each move once cannot share a peg, as the
/// smaller gets there first, so all but `pegs - 2` of them move twice. The same holds in
/// reverse after the largest has last moved.
pub(super) fn at_least(height: usize, pegs: usize) -> u128 {
    if pegs <= 4 || height == 0 {
        return moves(height, pegs);
    }
    let smaller = height - 1;
    let clearing = smaller + smaller.saturating_sub(pegs - 2);
    2 * clearing as u128 + 1
}

/// Carries the `height` smallest disks, which must be all that differ from the goal.
pub(super) fn solve(puzzle: &Puzzle, height: usize, from: Peg, to: Peg) -> Route {
    let mut planner = Planner::default();
    let tower =
        Subgoal { smallest: Disk(1), largest: Disk(height as u8), from: Some(from), to: Some(to) };
    let root = planner.carry(tower, Pegs::first(puzzle.start.peg_count()));
    Route::planned(puzzle, planner.plan, root, false)
}

#[derive(Default)]
struct Planner {
    plan: Plan,
    known: HashMap<(Subgoal, Pegs), Option<Link>>,
}

impl Planner {
    fn carry(&mut self, tower: Subgoal, pegs: Pegs) -> Option<Link> {
        let (from, to) = tower.from.zip(tower.to)?;
        if tower.smallest == tower.largest {
            return Some(Link::Step(Step { disk: tower.largest, from, to }));
        }
        if let Some(&known) = self.known.get(&(tower, pegs)) {
            return known;
        }
        let height = tower.largest.size() - tower.smallest.size() + 1;
        let boundary = tower.smallest.0 + disks_to_park(height, pegs.len()) as u8;
        let parked = Subgoal { largest: Disk(boundary - 1), ..tower };
        let parking = pegs.without(from).without(to).iter().next()?;
        let links = [
            self.carry(Subgoal { to: Some(parking), ..parked }, pegs),
            self.carry(Subgoal { smallest: Disk(boundary), ..tower }, pegs.without(parking)),
            self.carry(Subgoal { from: Some(parking), ..parked }, pegs),
        ];
        let link = self.plan.call(tower, links.into_iter().flatten());
        self.known.insert((tower, pegs), link);
        link
    }
}
