//! A place in a solution, which a link or a reload can come back to.

use hanoi_engine::{Game, Puzzle, Route, Solver};
use serde::{Deserialize, Serialize};

use crate::as_text;
use crate::reel::Reel;
use crate::search::Question;
use crate::watch::{Source, Watch};
use crate::{App, Topic};

/// All that decides what a paused solution shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Lesson {
    /// Where the solution begins. `None` is where the game is or, once that is won, its start.
    origin: Option<Origin>,
    /// The moves made at the position shown, those before the origin among them.
    #[serde(with = "as_text")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    step: u128,
    /// How many calls and returns have been shown since the last move, if those are steps.
    calls: Option<usize>,
    /// Whether the student is asked before each recursive call.
    #[serde(default)]
    asks: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Origin {
    /// The game's puzzle, with this position as its start.
    puzzle: Box<Puzzle>,
    /// The moves that led there.
    #[serde(with = "as_text")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    moves: u128,
}

impl Lesson {
    fn shown_by(watch: &Watch) -> Option<Self> {
        if matches!(watch.source, Source::Replay(_)) {
            return None;
        }
        let puzzle = watch.reel.puzzle().starting_at(watch.reel.start())?;
        let origin = Origin { puzzle: Box::new(puzzle), moves: watch.earlier };
        Some(Self {
            origin: Some(origin),
            step: watch.moves(),
            calls: watch.beats,
            asks: watch.asks,
        })
    }
}

impl App {
    /// The lesson that is being searched for, or else the one that is shown.
    pub fn lesson(&self) -> Option<Lesson> {
        self.awaited_lesson.clone().or_else(|| self.watch.as_deref().and_then(Lesson::shown_by))
    }

    pub(crate) fn explore(&mut self, puzzle: Box<Puzzle>) {
        if puzzle.goal().peg_count() > 3 {
            return self.refuse("Only a position on three pegs can be explored.");
        }
        let calls = self.watch.as_ref().and_then(|watch| watch.beats).map(|_| 0);
        let asks = self.watch.as_ref().is_some_and(|watch| watch.asks);
        self.learn(Lesson { origin: Some(Origin { puzzle, moves: 0 }), step: 0, calls, asks });
    }

    pub(crate) fn learn(&mut self, mut lesson: Lesson) {
        let puzzle = *lesson.origin.get_or_insert_with(|| self.own_origin()).puzzle;
        if self.game.puzzle().starting_at(*puzzle.start()) != Some(puzzle) {
            return self.refuse("That is no position of this puzzle.");
        }
        self.held = None;
        self.awaited_lesson = Some(lesson);
        if puzzle.goal().peg_count() == 3 {
            return self
                .show_lesson(Solver::new().solve(&puzzle).expect("three pegs need no search"));
        }
        // Of equally short routes, a game prefers one that it knows. A link must show the same to
        // everyone, so only the route from the start is shared with the game.
        let mut pupil = if self.game.moves_made() == 0 && puzzle == *self.game.puzzle() {
            self.game.clone()
        } else {
            Game::seeded(puzzle, 0).expect("it is as large as the game in play")
        };
        self.searches.ask(Question::Lesson(Box::new(pupil.adviser())));
    }

    fn own_origin(&self) -> Origin {
        let game = &self.game;
        match game.puzzle().starting_at(*game.position()) {
            Some(puzzle) if !game.is_solved() => {
                Origin { puzzle: Box::new(puzzle), moves: game.moves_made() }
            }
            _ => Origin { puzzle: Box::new(*game.puzzle()), moves: 0 },
        }
    }

    pub(crate) fn show_lesson(&mut self, route: Route) {
        let Some(Lesson { origin: Some(origin), mut step, calls, asks }) =
            self.awaited_lesson.take()
        else {
            return;
        };
        let puzzle = self.game.puzzle();
        let start = *origin.puzzle.start();
        let (reel, earlier, joins) = if let Some((reel, moves)) = Reel::through(puzzle, start) {
            step = step.saturating_sub(origin.moves).saturating_add(moves);
            let joins = Reel::through(puzzle, *self.game.position()).map(|(_, joins)| joins);
            (reel, 0, joins)
        } else {
            let joins = (origin == self.own_origin()).then_some(0);
            (Reel::new(puzzle, start, vec![route]), origin.moves, joins)
        };
        let source = match joins {
            Some(joins) if !self.game.is_solved() => Source::Solution { joins },
            _ => Source::Exploration,
        };
        let calls = if asks { calls.or(Some(0)) } else { calls };
        let mut watch = Watch::paused_at(reel, source, earlier, step, calls);
        watch.asks = asks;
        if step > watch.moves() {
            self.refuse(format!(
                "There is no move {step}: the solution ends at {}.",
                watch.moves()
            ));
        }
        if let Some(earlier) = &self.watch {
            watch.speed = earlier.speed;
        }
        self.watch = Some(Box::new(watch));
        self.count_lesson_as_help();
    }

    pub(crate) fn forget_lesson(&mut self) {
        self.awaited_lesson = None;
        self.searches.forget(&[Topic::Lesson]);
    }

    /// A lesson is help, unless it only stands at the start of a game that has not begun.
    pub(crate) fn count_lesson_as_help(&mut self) {
        let Some(watch) = &self.watch else { return };
        let has_shown_nothing = match watch.source {
            Source::Replay(_) => return,
            Source::Exploration => false,
            Source::Solution { .. } => watch.moves() == 0 && watch.beats.unwrap_or(0) == 0,
        };
        let is_free = has_shown_nothing && !self.game.has_begun();
        // A win is reviewed at once, which has already left its mark.
        if !is_free && !self.game.is_helped() && !self.game.is_solved() {
            self.game.adviser();
            self.has_news();
        }
    }
}
