//! The app's view as JSON. Counts are strings, since they can pass 2^53.

use hanoi_app::{App, Held, Message, Reviewing, Scramble, Speed, Watching};
use hanoi_engine::{Bests, Disk, Peg, Position, Puzzle, Rung, Score, Step, text};
use serde::Serialize;

const MOST_SLIPS: usize = 100;
const MOST_FRAMES: usize = 9;
const NEARBY_MOVES: u128 = 4;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Screen<'a> {
    id: String,
    puzzle: &'a Puzzle,
    task: String,
    /// What the rules add to the task.
    restriction: Option<String>,
    scramble: Scramble,
    stacks: &'a Position,
    letters: String,
    goal: &'a Position,
    goal_peg: Option<Peg>,
    held: Option<Held>,
    targets: Vec<Peg>,
    hinted: Option<Disk>,
    message: Message,
    moves: String,
    fewest: Option<Fewest>,
    time: String,
    best: Option<String>,
    is_helped: bool,
    offers_clean_try: bool,
    is_solved: bool,
    is_scrambling: bool,
    next_rung: Option<&'static str>,
    review: Option<Review>,
    watching: Option<Watching>,
    /// The speed of playback, short enough for its place.
    speed: Option<String>,
    /// The outer calls that the trace leaves out.
    hidden_frames: usize,
    nearby: Vec<NumberedStep>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Fewest {
    moves: String,
    proven: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct NumberedStep {
    number: String,
    step: Step,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Review {
    summary: String,
    patterns: Vec<String>,
    slips: Vec<String>,
    /// How many slips are left out.
    more: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Progress {
    #[cfg_attr(test, ts(type = "(Rung & Puzzle)[]"))]
    ladder: Vec<Rung>,
    bests: Vec<Best>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Best {
    puzzle: Puzzle,
    name: String,
    best: String,
}

pub(crate) fn describe(app: &App) -> String {
    let mut view = app.view();
    let game = app.game();
    let mut hidden_frames = 0;
    let mut nearby = Vec::new();
    match &mut view.watching {
        Some(Watching { trace: Some(trace), .. }) => {
            hidden_frames = trace.frames.len().saturating_sub(MOST_FRAMES);
            trace.frames.drain(..hidden_frames);
        }
        Some(Watching { first, .. }) => {
            nearby = steps_from(app, view.moves.saturating_sub(NEARBY_MOVES).max(*first));
        }
        None => {}
    }
    crate::json(&Screen {
        id: game.id().to_string(),
        puzzle: view.puzzle,
        task: text::task(view.puzzle),
        restriction: text::restriction(view.puzzle.rules()),
        scramble: view.scramble,
        stacks: view.position,
        letters: view.position.to_string(),
        goal: view.puzzle.goal(),
        goal_peg: view.puzzle.goal().tower_peg(),
        held: view.held,
        targets: view.targets,
        hinted: view.hinted,
        message: view.message,
        moves: view.moves.to_string(),
        fewest: view
            .fewest
            .map(|count| Fewest { moves: count.moves.to_string(), proven: count.proven }),
        time: text::clock(view.time),
        best: view.best.map(score),
        is_helped: view.is_helped,
        offers_clean_try: view.offers_clean_try,
        is_solved: game.is_solved(),
        is_scrambling: view.is_scrambling,
        next_rung: view.next_rung.map(|rung| rung.name),
        review: view.review.map(review),
        speed: view.watching.as_ref().map(|watching| briefly(watching.speed)),
        watching: view.watching,
        hidden_frames,
        nearby,
    })
}

fn briefly(speed: Speed) -> String {
    match speed.steps_a_second() {
        many @ 1_000_000.. => format!("{many:e}/s"),
        _ => speed.to_string(),
    }
}

fn steps_from(app: &App, made: u128) -> Vec<NumberedStep> {
    let steps = app.watched_moves(made).zip(made + 1..).take(2 * NEARBY_MOVES as usize + 1);
    steps.map(|(step, number)| NumberedStep { number: number.to_string(), step }).collect()
}

pub(crate) fn progress(bests: &Bests) -> String {
    let best = |(puzzle, best): (Puzzle, Score)| Best {
        puzzle,
        name: puzzle.to_string(),
        best: score(best),
    };
    crate::json(&Progress {
        ladder: bests.ladder(),
        bests: bests.sorted().into_iter().map(best).collect(),
    })
}

fn score(score: Score) -> String {
    format!("{} in {}", score.moves, text::clock(score.time))
}

fn review(reviewing: Reviewing<'_>) -> Review {
    let Reviewing::Found(review) = reviewing else {
        return Review { summary: "Searching...".into(), ..Review::default() };
    };
    Review {
        summary: text::waste(review),
        patterns: review.patterns.iter().map(ToString::to_string).collect(),
        slips: review.slips.iter().take(MOST_SLIPS).map(ToString::to_string).collect(),
        more: review.slips.len().saturating_sub(MOST_SLIPS),
    }
}
