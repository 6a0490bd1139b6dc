//! What a worker runs.

use hanoi_app::Request;
use hanoi_engine::{Bests, Game, Puzzle, Scrambler, Solver, text};
use hanoi_notation::{Assignment, Gradebook, Report, Verifier};
use serde::Deserialize;
use serde_json::{Value, json as object};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Outcome, json, parsed};

/// A phone ends a page that asks for much more.
const MEMORY: usize = 256 << 20;
const MOST_KEYED_MOVES: u128 = 500;

fn solver() -> Solver {
    Solver::new().within(MEMORY)
}

/// Answers a request of the app.
#[wasm_bindgen]
pub fn search(request: &str) -> Outcome<String> {
    Ok(json(&parsed::<Request>(request)?.run(&Solver::with_memory(MEMORY))))
}

/// The personal bests in some saved games, and a few words on each that is unfinished.
#[wasm_bindgen(js_name = readSaves)]
pub fn read_saves(saves: Vec<String>) -> String {
    let (mut bests, mut unfinished) = (Bests::default(), Vec::new());
    for (index, game) in
        saves.iter().enumerate().filter_map(|(index, saved)| Some((index, Game::load(saved).ok()?)))
    {
        bests.note(&game);
        if !game.is_solved() && game.moves_made() > 0 {
            let name =
                format!("{}, after {}", game.puzzle(), text::plural(game.moves_made(), "move"));
            unfinished.push(object!({"index": index, "name": name}));
        }
    }
    object!({"bests": json(&bests), "unfinished": unfinished}).to_string()
}

#[derive(Deserialize)]
struct Marking {
    puzzle: Puzzle,
    labels: String,
    names: String,
    strict: bool,
}

impl Marking {
    fn verifier(&self) -> Outcome<Verifier> {
        let mut verifier = Verifier::default();
        verifier.strict = self.strict;
        verifier.labels = self.labels.parse().ok();
        if !self.names.trim().is_empty() {
            verifier.names = Some(self.names.parse().map_err(text::sentence)?);
        }
        Ok(verifier)
    }

    fn report(&self, answer: &str) -> Outcome<Report> {
        let report = self.verifier()?.judge(
            Assignment::Exactly(self.puzzle),
            answer.as_bytes(),
            &mut solver(),
        );
        Ok(report.map_err(text::sentence)?.advised(field))
    }
}

/// A setting as the page's form names it.
fn field(name: &str, value: Option<&str>) -> String {
    match (name, value) {
        ("disks", Some(disks)) => format!("{disks} in the Disks field"),
        ("goal", Some(goal)) => format!("{goal} in the Goal field"),
        ("labels", _) => "the Peg numbers field".into(),
        _ => "the Peg names field".into(),
    }
}

/// The verdict on one answer and, if it is wanted and can be had, what replays it.
#[wasm_bindgen]
pub fn check(marking: &str, answer: &str, with_replay: bool) -> Outcome<String> {
    let marking: Marking = parsed(marking)?;
    let (report, verifier) = (marking.report(answer)?, marking.verifier()?);
    let replayed = with_replay.then(|| {
        verifier.judge_and_replay(
            Assignment::Exactly(marking.puzzle),
            answer.as_bytes(),
            &mut solver(),
        )
    });
    let replay = replayed
        .and_then(Result::ok)
        .map(|(_, routes)| json(&(marking.puzzle, routes, report.remarks())));
    let sentences = report.to_string();
    let checked = object!({
        "verdict": report.verdict,
        "moves": report.moves.to_string(),
        "headline": sentences.lines().next(),
        "remarks": report.remarks(),
        "reading": report.read.to_string().trim_end(),
        "faultLine": report.error.as_ref().and_then(|fault| fault.line),
        "lines": report.read.lines,
        "replay": replay,
    });
    Ok(checked.to_string())
}

/// The gradebook of some named answers, as CSV.
#[wasm_bindgen]
pub fn gradebook(marking: &str, names: Vec<String>, answers: Vec<String>) -> Outcome<String> {
    let (marking, mut csv): (Marking, _) = (parsed(marking)?, Vec::new());
    Gradebook::header(&mut csv, &["file"]).map_err(text::sentence)?;
    for (name, answer) in names.iter().zip(&answers) {
        Gradebook::report(&mut csv, &[name], &marking.report(answer)?).map_err(text::sentence)?;
    }
    String::from_utf8(csv).map_err(text::sentence)
}

/// The puzzles of `hanoi scramble --unique`, each with its picture and its solution.
#[wasm_bindgen]
pub fn worksheet(puzzle: &str, moves: u32, count: usize, seed: u64) -> Outcome<String> {
    let (puzzle, moves, mut solver) = (parsed::<Puzzle>(puzzle)?, u128::from(moves), solver());
    if moves > MOST_KEYED_MOVES {
        return Err(format!("A worksheet's puzzles take at most {MOST_KEYED_MOVES} moves."));
    }
    let mut scrambler =
        Scrambler::exactly(&puzzle, moves, seed, &solver).map_err(text::sentence)?;
    let mut puzzles = Vec::new();
    for drawn in scrambler.distinct(count).map_err(text::sentence)? {
        let drawn = drawn.map_err(text::sentence)?;
        let route = solver.solve(&drawn).map_err(text::sentence)?;
        puzzles.push(object!({
            "start": drawn.start().to_string(),
            "words": text::describe(drawn.start()),
            "svg": hanoi_notation::svg(drawn.start()),
            "solution": Value::from_iter(route.steps().map(|step| format!("{}→{}", step.from, step.to))),
        }));
    }
    let goal = puzzle.goal();
    let task = puzzle.starting_at(*goal).map(|gathering| text::task(&gathering));
    let task = Vec::from_iter(task.into_iter().chain(text::restriction(puzzle.rules()))).join(" ");
    let goal = goal
        .tower_peg()
        .is_none()
        .then(|| object!({"svg": hanoi_notation::svg(goal), "words": text::describe(goal)}));
    Ok(object!({"task": task, "goal": goal, "puzzles": puzzles}).to_string())
}
