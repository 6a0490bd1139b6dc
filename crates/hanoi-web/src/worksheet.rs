//! The puzzles of a worksheet, and its key.

use hanoi_engine::{Drawn, Draws, MoveRange, Position, Puzzle, ScrambleError, text};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::jobs::solver;
use crate::{Outcome, Refusal, json, parsed};

pub(crate) const MOST_MOVES: u128 = 500;
/// A taller board would not fit on a page.
pub(crate) const MOST_DISKS: usize = 40;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Worksheet {
    task: String,
    goal: Option<Drawing>,
    puzzles: Vec<Exercise>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Drawing {
    svg: String,
    words: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Exercise {
    puzzle: Puzzle,
    drawing: Drawing,
    solution: Vec<String>,
}

impl Drawing {
    fn of(position: &Position) -> Self {
        Self { svg: hanoi_notation::svg(position), words: text::describe(position) }
    }
}

/// The puzzles of `hanoi scramble --unique`, each with its picture and its solution.
#[wasm_bindgen]
pub fn worksheet(puzzle: &str, moves: &str, count: usize, seed: u64) -> Outcome<String> {
    let puzzle = parsed::<Puzzle>(puzzle)?;
    let mut solver = solver();
    let moves: MoveRange = moves.parse().map_err(Refusal::of)?;
    if moves.least() == 0 || moves.most() > MOST_MOVES {
        return Err(Refusal::SheetMoves);
    }
    let goal = puzzle.goal();
    if goal.disk_count() > MOST_DISKS {
        return Err(Refusal::SheetDisks);
    }
    let draws = Draws { count, seed, moves: Some(moves), unique: true };
    let drawn = draw(draws, moves, &puzzle).map_err(|why| match advice(draws, &puzzle, &why) {
        Some(advice) => Refusal::Sheet { why, advice },
        None => Refusal::of(why),
    })?;
    let mut puzzles = Vec::new();
    for Drawn { puzzle, .. } in drawn {
        let route = solver.solve(&puzzle).map_err(Refusal::of)?;
        let solution = route.steps().map(|step| format!("{}→{}", step.from, step.to)).collect();
        puzzles.push(Exercise { puzzle, drawing: Drawing::of(puzzle.start()), solution });
    }
    let gathering = puzzle.starting_at(*goal).expect("the goal is one of its positions");
    let task = text::task_and_rules(&gathering);
    let goal = goal.tower_peg().is_none().then(|| Drawing::of(goal));
    Ok(json(&Worksheet { task, goal, puzzles }))
}

fn draw(draws: Draws, moves: MoveRange, puzzle: &Puzzle) -> Result<Vec<Drawn>, ScrambleError> {
    Draws { moves: Some(moves), ..draws }.of(puzzle, &solver())?.collect()
}

/// The nearest setting that gives a worksheet.
fn advice(draws: Draws, puzzle: &Puzzle, why: &ScrambleError) -> Option<String> {
    let asked = draws.moves?;
    let (mut least, mut most) = match *why {
        ScrambleError::TooFar(_, farthest) => (farthest, farthest),
        ScrambleError::TooFew(..) | ScrambleError::NoMoreFound(_) => (asked.least(), asked.most()),
        _ => return None,
    };
    let pegs = puzzle.goal().peg_count();
    let disks = puzzle.goal().disk_count();
    let enough_disks = (1..).find(|&disks| pegs.pow(disks) > draws.count)?;
    if enough_disks as usize > disks {
        return Some(format!("So many puzzles need at least {enough_disks} disks."));
    }
    loop {
        let wide = MoveRange::between(least, most);
        if let Ok(drawn) = draw(draws, wide, puzzle) {
            let farthest = drawn.iter().filter_map(|drawn| drawn.moves).max()?;
            let tidy = MoveRange::between(least, farthest);
            let moves = if draw(draws, tidy, puzzle).is_ok() { tidy } else { wide };
            return Some(format!("It works with {moves} in the Moves field."));
        }
        if (least, most) == (1, MOST_MOVES) {
            return None;
        }
        least = (least - 1).max(1);
        most = (most + 1).min(MOST_MOVES);
    }
}
