//! Every position of a small puzzle on three pegs, and the moves between them.

use std::collections::HashMap;

use hanoi_app::App;
use hanoi_engine::{Position, Route, Rules, Solver};
use serde::Serialize;

const MOST_DISKS: usize = 6;

/// A position is spelt once, and is then known by its index.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PositionMap {
    positions: Vec<String>,
    /// For each position, where its moves lead. A move that can be taken back is given once.
    links: Vec<Vec<usize>>,
    shortest: Vec<usize>,
    played: Vec<usize>,
}

pub(crate) fn describe(app: &App) -> Option<String> {
    let puzzle = app.game().puzzle();
    let start = *puzzle.start();
    if start.peg_count() > 3 || start.disk_count() > MOST_DISKS {
        return None;
    }
    let Graph { positions, indexes, links } = Graph::around(start, puzzle.rules());
    let path = |routes: &[Route]| {
        let later = routes
            .iter()
            .flat_map(|route| (1..=route.count().moves).map(|made| route.position_after(made)));
        [start].into_iter().chain(later).map(|position| indexes[&position]).collect()
    };
    Some(crate::json(&PositionMap {
        positions: positions.iter().map(Position::to_string).collect(),
        links,
        shortest: path(&[Solver::new().solve(puzzle).expect("three pegs need no search")]),
        played: path(&app.game().history()),
    }))
}

struct Graph {
    positions: Vec<Position>,
    indexes: HashMap<Position, usize>,
    links: Vec<Vec<usize>>,
}

impl Graph {
    fn around(start: Position, rules: Rules) -> Self {
        let mut positions = vec![start];
        let mut indexes = HashMap::from([(start, 0)]);
        let mut links: Vec<Vec<usize>> = Vec::new();
        while let Some(&position) = positions.get(links.len()) {
            let mut ends = Vec::new();
            for attempt in position.legal_moves(rules) {
                let mut next = position;
                next.play(rules, attempt).expect("it is legal");
                let end = *indexes.entry(next).or_insert_with(|| {
                    positions.push(next);
                    positions.len() - 1
                });
                if !links.get(end).is_some_and(|back| back.contains(&links.len())) {
                    ends.push(end);
                }
            }
            links.push(ends);
        }
        Self { positions, indexes, links }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_move_is_one_link() {
        for rules in ["standard", "cyclic", "adjacent"].map(|name| name.parse().unwrap()) {
            let puzzle: hanoi_engine::Puzzle = crate::parsed(r#"{"disks": 4}"#).unwrap();
            let Graph { positions, links, .. } = Graph::around(*puzzle.start(), rules);
            let pair = |one: Position, other: Position| {
                BTreeSet::from([one.to_string(), other.to_string()])
            };
            let mut moves = BTreeSet::new();
            for &position in &positions {
                for attempt in position.legal_moves(rules) {
                    let mut next = position;
                    next.play(rules, attempt).unwrap();
                    moves.insert(pair(position, next));
                }
            }
            let mut linked = Vec::new();
            for (&position, ends) in positions.iter().zip(&links) {
                linked.extend(ends.iter().map(|&end| pair(position, positions[end])));
            }
            linked.sort();
            assert_eq!(positions.len(), 81);
            assert_eq!(linked, Vec::from_iter(moves));
        }
    }
}
