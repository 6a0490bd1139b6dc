//! Watching the solution, or a list of moves.

use std::time::Duration;

use hanoi_engine::{Peg, Puzzle, Route};

use crate::advice::Wish;
use crate::quiz::Quiz;
use crate::reel::Reel;
use crate::speed::{PERIOD, Speed};
use crate::trace::{Beat, Gap, Moment};
use crate::{App, Playback};

/// After a long wait, playback catches up by moves alone.
const MOST_STEPS_AT_ONCE: u128 = 1000;

pub(crate) enum Source {
    /// Through the game's position, which is after so many of its moves.
    Solution { joins: u128 },
    /// From some other position.
    Exploration,
    /// Someone's moves, and what is said at their end.
    Replay(String),
}

/// How the step that is shown was come to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Arrival {
    Stepped,
    /// A whole call was stepped over.
    Leapt,
    /// The student gave the call's pegs.
    Answered,
}

pub(crate) struct Watch {
    pub(crate) reel: Reel,
    pub(crate) source: Source,
    /// The game's moves before the reel's first.
    pub(crate) earlier: u128,
    /// How many calls and returns since the last move have been shown, if those are steps.
    pub(crate) beats: Option<usize>,
    pub(crate) speed: Speed,
    /// Whether the student is asked before each recursive call.
    pub(crate) asks: bool,
    /// The question that waits for them.
    pub(crate) quiz: Option<Quiz>,
    pub(crate) arrival: Arrival,
    is_paused: bool,
    /// The part of a step that is due, as a numerator over [`PERIOD`] in nanoseconds.
    due: u128,
}

impl Watch {
    fn new(reel: Reel, source: Source, earlier: u128) -> Self {
        let is_paused = !matches!(source, Source::Solution { .. });
        Self {
            reel,
            source,
            earlier,
            beats: None,
            speed: Speed::USUAL,
            asks: false,
            quiz: None,
            arrival: Arrival::Stepped,
            is_paused,
            due: 0,
        }
    }

    pub(crate) fn replay(puzzle: &Puzzle, routes: Vec<Route>, remark: String) -> Self {
        Self::new(Reel::new(puzzle, *puzzle.start(), routes), Source::Replay(remark), 0)
    }

    /// Stands after `step` moves, `earlier` of which came before the reel's, and some `beats`.
    pub(crate) fn paused_at(
        reel: Reel,
        source: Source,
        earlier: u128,
        step: u128,
        beats: Option<usize>,
    ) -> Self {
        let mut watch = Self { is_paused: true, ..Self::new(reel, source, earlier) };
        watch.reel.seek(step.saturating_sub(earlier));
        watch.beats = beats.map(|beats| beats.min(watch.gap()));
        watch
    }

    pub(crate) fn is_playing(&self) -> bool {
        !self.is_paused
            && self.quiz.is_none()
            && (self.reel.at() < self.reel.len()
                || self.beats.is_some_and(|beats| beats < self.gap()))
    }

    /// The moves made at this point, the game's own among them.
    pub(crate) fn moves(&self) -> u128 {
        self.earlier.saturating_add(self.reel.at())
    }

    pub(crate) fn pass(&mut self, elapsed: Duration) {
        if !self.is_playing() {
            return;
        }
        self.due =
            self.due.saturating_add(elapsed.as_nanos().saturating_mul(self.speed.steps_a_period()));
        let steps = self.due / PERIOD.as_nanos();
        self.due %= PERIOD.as_nanos();
        let shows_calls = self.beats.is_some() && self.speed <= Speed::FASTEST_WITH_CALLS;
        if self.asks || shows_calls && steps < MOST_STEPS_AT_ONCE {
            (0..steps.min(MOST_STEPS_AT_ONCE)).for_each(|_| self.forward_or_ask());
        } else if steps > 0 {
            self.seek(self.reel.at().saturating_add(steps));
        }
    }

    /// The time until the next step, while it plays.
    pub(crate) fn next_step_in(&self) -> Option<Duration> {
        let nanos = (PERIOD.as_nanos() - self.due).div_ceil(self.speed.steps_a_period());
        self.is_playing().then(|| Duration::from_nanos(nanos as u64))
    }

    /// How many returns and calls lie between the last move and the next.
    fn gap(&self) -> usize {
        Gap::at(&self.reel).map_or(0, |gap| gap.beats())
    }

    /// The step of the recursion that is shown.
    pub(crate) fn moment(&self) -> Option<Moment> {
        Gap::at(&self.reel)?.moment(self.beats).cloned()
    }

    fn seek(&mut self, made: u128) {
        self.arrival = Arrival::Stepped;
        self.reel.seek(made);
        let is_over = self.reel.at() == self.reel.len();
        self.beats = self.beats.map(|_| if is_over { self.gap() } else { 0 });
    }

    fn forward_or_ask(&mut self) {
        if self.asks && self.quiz.is_none() {
            let next = self.beats.map(|beats| beats + 1);
            self.quiz = Gap::at(&self.reel).and_then(|gap| Quiz::before(gap.moment(next)?));
        }
        if self.quiz.is_none() {
            self.forward();
        }
    }

    fn answer(&mut self, peg: Peg) {
        if self.quiz.as_mut().is_some_and(|quiz| quiz.answer(peg)) {
            self.forward();
            self.arrival = Arrival::Answered;
        }
    }

    /// Finishes the call that was just made, or else takes the next line as one step.
    fn step_over(&mut self) {
        let call = |watch: &Self| watch.moment()?.recursive_call();
        self.beats.get_or_insert(0);
        // Stepping over the outermost call would leave nothing to see.
        if self.moment().is_some_and(|moment| moment.beat == Beat::Start) {
            self.forward();
        }
        if call(self).is_none() {
            self.forward_or_ask();
        }
        let (Some((_, call)), Some(moment)) = (call(self), self.moment()) else { return };
        self.quiz = None;
        if call.moves > 0 {
            self.reel.seek(call.begins + call.moves);
            self.beats = Some(0);
        }
        while self.moment().is_some_and(|now| now.levels.len() >= moment.levels.len()) {
            self.forward();
        }
        self.arrival = Arrival::Leapt;
    }

    fn forward(&mut self) {
        self.quiz = None;
        self.arrival = Arrival::Stepped;
        match self.beats {
            Some(beats) if beats < self.gap() => self.beats = Some(beats + 1),
            _ if self.reel.at() == self.reel.len() => {}
            _ => {
                self.reel.seek(self.reel.at() + 1);
                self.beats = self.beats.map(|_| 0);
            }
        }
    }

    fn back(&mut self) {
        self.arrival = Arrival::Stepped;
        if self.quiz.take().is_some() {
            return;
        }
        match (self.beats, self.reel.at().checked_sub(1)) {
            (Some(beats @ 1..), _) => self.beats = Some(beats - 1),
            (_, Some(made)) => {
                self.reel.seek(made);
                self.beats = self.beats.map(|_| self.gap());
            }
            _ => {}
        }
    }

    fn steer(&mut self, playback: Playback) {
        match playback {
            Playback::Toggle => self.is_paused = !self.is_paused,
            Playback::Faster => self.speed = self.speed.faster(),
            Playback::Slower => self.speed = self.speed.slower(),
            Playback::StepThroughCalls(is_on) => {
                self.beats = is_on.then_some(0);
                self.asks &= is_on;
                self.quiz = None;
            }
            Playback::Ask(is_on) => {
                self.asks = is_on;
                self.quiz = None;
                self.beats.get_or_insert(0);
            }
            Playback::Answer(peg) => self.answer(peg),
            Playback::Reveal if self.quiz.is_some() => self.forward(),
            Playback::Forward => self.forward_or_ask(),
            Playback::Over => self.step_over(),
            Playback::Back => self.back(),
            Playback::Jump(moves) => {
                self.quiz = None;
                self.seek(moves.saturating_sub(self.earlier));
            }
            Playback::Pause | Playback::Reveal | Playback::TakeOver | Playback::Stop => {}
        }
        if matches!(
            playback,
            Playback::Pause
                | Playback::Forward
                | Playback::Over
                | Playback::Back
                | Playback::Jump(_)
        ) {
            self.is_paused = true;
            self.due = 0;
        }
    }
}

impl App {
    pub(crate) fn watch_solution(&mut self, route: Route) {
        self.held = None;
        let puzzle = self.game.puzzle();
        let position = *self.game.position();
        let watch = if let Some((mut reel, joins)) = Reel::through(puzzle, position) {
            reel.seek(joins);
            Watch::new(reel, Source::Solution { joins }, 0)
        } else {
            let reel = Reel::new(puzzle, position, vec![route]);
            Watch::new(reel, Source::Solution { joins: 0 }, self.game.moves_made())
        };
        self.watch = Some(Box::new(watch));
    }

    pub(crate) fn play_back(&mut self, playback: Playback) {
        match (playback, &mut self.watch) {
            (Playback::TakeOver, _) => self.take_over(),
            (Playback::Stop, _) => {
                self.watch = None;
                self.forget_lesson();
                self.advice.wish.take_if(|wish| *wish == Wish::Watch);
            }
            (_, Some(watch)) => watch.steer(playback),
            (_, None) => {}
        }
    }

    /// The solution's moves so far join the game. Any others are not the player's, so the
    /// position that they reached begins a game of its own.
    pub(crate) fn take_over(&mut self) {
        self.forget_lesson();
        let Some(watch) = &self.watch else { return };
        let here = self.game.puzzle().starting_at(*watch.reel.position());
        match (&watch.source, here) {
            (&Source::Solution { joins }, _) if watch.reel.at() >= joins => {
                let rest = watch.reel.first_route().remainder(joins);
                self.game.follow(&rest, watch.reel.at() - joins);
                self.changed();
            }
            (Source::Exploration, _) if watch.reel.position() == self.game.position() => {
                self.watch = None;
            }
            (Source::Solution { .. } | Source::Exploration, _)
                if watch.reel.start() == *self.game.puzzle().start()
                    && watch.reel.at() < watch.reel.len() =>
            {
                let route = watch.reel.first_route().clone();
                let moves = watch.reel.at();
                self.begin(*self.game.puzzle());
                self.game.follow(&route, moves);
                self.changed();
                self.say("A new game, played as far as this position.");
            }
            (_, Some(puzzle)) if puzzle.start() != puzzle.goal() => {
                self.begin(puzzle);
                self.say("A new game, from this position.");
            }
            _ => self.refuse("This is the goal. Step back to play from an earlier position."),
        }
    }
}
