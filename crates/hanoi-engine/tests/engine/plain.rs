//! The obvious slow way, sharing no rule with the engine, and helpers to compare with it.

use std::collections::VecDeque;

use fastrand::Rng;
use hanoi_engine::{Move, Position, Puzzle, Route, Rules};

/// Every position of a size, numbered with a digit per disk, the smallest disk lowest.
pub(crate) struct Space {
    pub(crate) disks: usize,
    pub(crate) pegs: usize,
    pub(crate) rules: Rules,
}

impl Space {
    pub(crate) fn len(&self) -> usize {
        self.pegs.pow(self.disks as u32)
    }

    fn peg(&self, number: usize, disk: usize) -> usize {
        number / self.pegs.pow(disk as u32) % self.pegs
    }

    pub(crate) fn number(&self, position: &Position) -> usize {
        position.to_string().bytes().fold(0, |all, peg| all * self.pegs + usize::from(peg - b'A'))
    }

    pub(crate) fn puzzle(&self, start: usize, goal: usize) -> Puzzle {
        let letters = |number| -> String {
            (0..self.disks)
                .rev()
                .map(|disk| char::from(b'A' + self.peg(number, disk) as u8))
                .collect()
        };
        sized(self.disks, self.pegs, self.rules, &letters(start), &letters(goal))
    }

    /// The fewest moves from every position to `goal`.
    pub(crate) fn distances_to(&self, goal: usize) -> Vec<u128> {
        let mut distances = vec![u128::MAX; self.len()];
        distances[goal] = 0;
        let mut queue = VecDeque::from([goal]);
        while let Some(number) = queue.pop_front() {
            let mut covered = [false; 9];
            for disk in 0..self.disks {
                let (to, place) = (self.peg(number, disk), self.pegs.pow(disk as u32));
                if std::mem::replace(&mut covered[to], true) {
                    continue;
                }
                for from in (0..self.pegs).filter(|&from| !covered[from] && self.joins(from, to)) {
                    let before = number - to * place + from * place;
                    if distances[before] == u128::MAX {
                        distances[before] = distances[number] + 1;
                        queue.push_back(before);
                    }
                }
            }
        }
        distances
    }

    fn joins(&self, from: usize, to: usize) -> bool {
        match self.rules {
            Rules::Cyclic => (from + 1) % self.pegs == to,
            Rules::Adjacent => from + 1 == to || to + 1 == from,
            _ => true,
        }
    }
}

pub(crate) fn sized(disks: usize, pegs: usize, rules: Rules, start: &str, goal: &str) -> Puzzle {
    let setup = Puzzle::setup().disks(disks).pegs(pegs).rules(rules);
    setup.start(start.parse().unwrap()).goal(goal.parse().unwrap()).build().unwrap()
}

pub(crate) fn tower(disks: usize, pegs: usize) -> Puzzle {
    Puzzle::setup().disks(disks).pegs(pegs).build().unwrap()
}

pub(crate) fn random_puzzle(rng: &mut Rng, disks: usize, pegs: usize, rules: Rules) -> Puzzle {
    let mut letters =
        || (0..disks).map(|_| char::from(b'A' + rng.u8(..pegs as u8))).collect::<String>();
    sized(disks, pegs, rules, &letters(), &letters())
}

pub(crate) fn moves(text: &str) -> impl Iterator<Item = Move> {
    text.split_whitespace().map(|word| Move::parse(word).unwrap())
}

/// Replays a route: it must be legal, end on the goal, and be as long as it says.
pub(crate) fn assert_solves(puzzle: &Puzzle, route: &Route) {
    let (mut position, mut made) = (*puzzle.start(), 0);
    for step in route.steps() {
        assert_eq!(position.play(puzzle.rules(), step.as_move()), Ok(step), "{puzzle}");
        made += 1;
    }
    assert_eq!((&position, made), (puzzle.goal(), route.count().moves), "{puzzle}");
}
