//! A position at an exact distance on three pegs, placed disk by disk from the largest.

use std::collections::HashSet;

use super::random::Random;
use crate::position::only;
use crate::solver::three_pegs::{End, Planner, solve, spare};
use crate::{Disk, Move, Peg, Position, Puzzle};

/// A place for one disk, given where it and the smaller disks have to end.
#[derive(Clone, Copy)]
struct Choice {
    peg: Peg,
    /// Where the smaller disks have to go first.
    smaller_to: End,
    /// The moves that follow once they are there.
    moves: u128,
    /// Going round although the rules allow going straight, which is seldom shortest.
    is_detour: bool,
}

/// The choices for one disk and one end, and the greatest distance that they lead to.
#[derive(Default)]
struct Level {
    choices: Vec<Choice>,
    farthest: u128,
}

pub(super) struct Placer {
    puzzle: Puzzle,
    /// By number of disks, and then by end: a tower on A, B or C, or the goal.
    levels: Vec<[Level; 4]>,
}

const ENDS: [End; 4] = [Some(Peg(0)), Some(Peg(1)), Some(Peg(2)), None];

impl Placer {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let mut planner = Planner::new(puzzle);
        let mut placer = Self { puzzle: *puzzle, levels: vec![Default::default()] };
        for disk in puzzle.goal.disks() {
            let levels = ENDS.map(|end| {
                let choices = choices(puzzle, &mut planner, disk, end);
                let sure = choices.iter().filter(|choice| !choice.is_detour);
                let reach =
                    |c: &Choice| c.moves + placer.level(disk.size() - 1, c.smaller_to).farthest;
                Level { farthest: sure.map(reach).max().unwrap_or(0), choices }
            });
            placer.levels.push(levels);
        }
        placer
    }

    /// The greatest distance from the goal.
    pub(super) fn farthest(&self) -> u128 {
        self.level(self.puzzle.goal.disk_count(), None).farthest
    }

    /// A position `distance` moves from the goal, which is at most [`Self::farthest`].
    pub(super) fn place(&self, distance: u128, random: &mut Random) -> Option<Position> {
        let route_from = |start| solve(&Puzzle { start, ..self.puzzle });
        // A draw fails when the largest disk has a shorter way than the one drawn for it.
        // That happens only under standard rules, where some tower is as far as any position.
        let drawn = (0..32).filter_map(|_| self.draw(distance, random));
        let disks = self.puzzle.goal.disk_count();
        let towers = self.puzzle.goal.pegs().map(|peg| Position::tower(disks, 3, peg));
        drawn.chain(towers).map(route_from).find_map(|route| {
            Some(route.position_after(route.count().moves.checked_sub(distance)?))
        })
    }

    /// Every position `distance` moves from the goal, unless there are more than `most`.
    pub(super) fn all(&self, distance: u128, most: usize) -> Option<Vec<Position>> {
        let mut found = Vec::new();
        let mut seen = HashSet::new();
        let mut pending = vec![(self.puzzle.goal, self.puzzle.goal.disk_count(), None, distance)];
        while let Some((mut start, disks, end, left)) = pending.pop() {
            if disks == 0 {
                // The largest disk may have a shorter way than the one that was chosen for it.
                if solve(&Puzzle { start, ..self.puzzle }).count().moves == distance
                    && seen.insert(start)
                {
                    found.push(start);
                }
                if found.len() > most {
                    return None;
                }
                continue;
            }
            for choice in self.choices_within(disks, end, left) {
                start.put(only(Disk(disks as u8)), choice.peg);
                pending.push((start, disks - 1, choice.smaller_to, left - choice.moves));
            }
        }
        Some(found)
    }

    /// The places for the largest of `disks` disks that can leave them `distance` moves from `end`.
    fn choices_within(&self, disks: usize, end: End, distance: u128) -> Vec<Choice> {
        let fits = |choice: &Choice| {
            let farthest = self.level(disks - 1, choice.smaller_to).farthest;
            distance.checked_sub(choice.moves).is_some_and(|rest| rest <= farthest)
        };
        self.level(disks, end).choices.iter().copied().filter(fits).collect()
    }

    fn draw(&self, mut distance: u128, random: &mut Random) -> Option<Position> {
        let mut position = self.puzzle.goal;
        let mut end = None;
        for disk in position.disks().rev() {
            let choice = random.pick(&self.choices_within(disk.size(), end, distance))?;
            position.put(only(disk), choice.peg);
            distance -= choice.moves;
            end = choice.smaller_to;
        }
        Some(position)
    }

    fn level(&self, disks: usize, end: End) -> &Level {
        &self.levels[disks][end.map_or(3, Peg::index)]
    }
}

fn choices(puzzle: &Puzzle, planner: &mut Planner<'_>, disk: Disk, end: End) -> Vec<Choice> {
    let target = end.unwrap_or_else(|| puzzle.goal.peg_of(disk));
    let allowed = |from, to| puzzle.rules.allow(Move { from, to }, 3);
    let mut smaller = |from, to| planner.distance(disk.size() - 1, Some(from), to);
    let mut choices = vec![Choice { peg: target, smaller_to: end, moves: 0, is_detour: false }];
    for peg in puzzle.goal.pegs().filter(|&peg| peg != target) {
        let spare = spare(peg, target);
        let is_straight = allowed(peg, target);
        if is_straight {
            let moves = 1 + smaller(spare, end);
            choices.push(Choice { peg, smaller_to: Some(spare), moves, is_detour: false });
        }
        if allowed(peg, spare) && allowed(spare, target) && !(is_straight && end.is_some()) {
            let moves = 2 + smaller(target, Some(peg)) + smaller(peg, end);
            choices.push(Choice { peg, smaller_to: Some(target), moves, is_detour: is_straight });
        }
    }
    choices
}
