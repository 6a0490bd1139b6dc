//! The app's view as JSON. Counts are strings, since they can pass 2^53.

use hanoi_app::{App, Reviewing};
use hanoi_engine::{Bests, Score, text};
use serde_json::{Value, json};

const MOST_SLIPS: usize = 100;
const NEARBY_MOVES: u128 = 4;

pub(crate) fn describe(app: &App) -> String {
    let (view, game) = (app.view(), app.game());
    let first = view
        .watching
        .as_ref()
        .map_or(0, |watching| view.moves.saturating_sub(NEARBY_MOVES).max(watching.first));
    let nearby = app.watched_moves(first).zip(first + 1..).take(2 * NEARBY_MOVES as usize + 1);
    let screen = json!({
        "id": game.id().to_string(),
        "puzzle": view.puzzle,
        "name": view.puzzle.to_string(),
        "scramble": view.scramble,
        "stacks": view.position,
        "letters": view.position.to_string(),
        "goal": view.puzzle.goal(),
        "goalPeg": view.puzzle.goal().tower_peg(),
        "held": view.held,
        "targets": view.targets,
        "hinted": view.hinted,
        "message": view.message,
        "moves": view.moves.to_string(),
        "fewest": view.fewest.map(|count| json!({"moves": count.moves.to_string(), "proven": count.proven})),
        "time": text::clock(view.time),
        "best": view.best.map(score),
        "isHelped": view.is_helped,
        "isSolved": game.is_solved(),
        "isScrambling": view.is_scrambling,
        "nextRung": view.next_rung.map(|rung| rung.name),
        "review": view.review.map(review),
        "watching": view.watching,
        "nearby": Value::from_iter(nearby.map(|(step, number)| json!({"number": number.to_string(), "step": step}))),
    });
    screen.to_string()
}

pub(crate) fn progress(bests: &Bests) -> String {
    let best = |(puzzle, best): (hanoi_engine::Puzzle, Score)| json!({"puzzle": puzzle, "name": puzzle.to_string(), "best": score(best)});
    json!({"ladder": bests.ladder(), "bests": Value::from_iter(bests.sorted().into_iter().map(best))}).to_string()
}

fn score(score: Score) -> String {
    format!("{} in {}", score.moves, text::clock(score.time))
}

fn review(reviewing: Reviewing<'_>) -> Value {
    let Reviewing::Found(review) = reviewing else {
        return json!({"summary": "Searching...", "patterns": [], "slips": [], "more": 0});
    };
    json!({
        "summary": text::waste(review),
        "patterns": Value::from_iter(review.patterns.iter().map(ToString::to_string)),
        "slips": Value::from_iter(review.slips.iter().take(MOST_SLIPS).map(ToString::to_string)),
        "more": review.slips.len().saturating_sub(MOST_SLIPS),
    })
}
