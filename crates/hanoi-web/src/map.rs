//! Every position of a small puzzle on three pegs, and the moves between them.

use std::collections::HashSet;

use hanoi_app::App;
use hanoi_engine::{Position, Route, Solver};
use serde_json::json;

const MOST_DISKS: usize = 6;

pub(crate) fn describe(app: &App) -> Option<String> {
    let puzzle = app.game().puzzle();
    let (start, rules) = (*puzzle.start(), puzzle.rules());
    if start.peg_count() > 3 || start.disk_count() > MOST_DISKS {
        return None;
    }
    let (mut seen, mut pending, mut edges) = (HashSet::from([start]), vec![start], Vec::new());
    while let Some(position) = pending.pop() {
        for attempt in position.legal_moves(rules) {
            let mut next = position;
            next.play(rules, attempt).expect("it is legal");
            edges.push([position, next].map(|end| end.to_string()));
            pending.extend(seen.insert(next).then_some(next));
        }
    }
    let shortest = Solver::new().solve(puzzle).expect("three pegs need no search");
    Some(json!({"edges": edges, "shortest": path(start, [shortest]), "played": path(start, app.game().legs())}).to_string())
}

fn path(start: Position, routes: impl IntoIterator<Item = Route>) -> Vec<String> {
    let mut path = vec![start.to_string()];
    for route in routes {
        path.extend((1..=route.count().moves).map(|made| route.position_after(made).to_string()));
    }
    path
}
