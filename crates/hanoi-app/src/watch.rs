//! Watching the solution, or a list of moves.

use std::fmt;
use std::time::Duration;

use hanoi_engine::{Puzzle, Route};

use crate::advice::Wish;
use crate::reel::Reel;
use crate::trace::Gap;
use crate::{App, Playback};

/// In steps every four seconds. The last takes 64 disks through in under twenty seconds.
const SPEEDS: [u128; 16] = {
    const K: u128 = 1000;
    [
        1,
        2,
        4,
        8,
        16,
        32,
        64,
        128,
        400,
        4 * K,
        40 * K,
        4 * K.pow(2),
        4 * K.pow(3),
        4 * K.pow(4),
        4 * K.pow(5),
        4 * K.pow(6),
    ]
};
const USUAL_SPEED: Speed = Speed(3);
/// Any faster, calls and returns could not be seen.
const FASTEST_WITH_CALLS: Speed = Speed(7);
const PERIOD: Duration = Duration::from_secs(4);

/// How fast playback goes. It displays like `2/s` or `1 in 4 s`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed(usize);

impl Speed {
    /// The whole steps in a second, which is 0 at the slowest speeds.
    pub fn steps_a_second(self) -> u128 {
        SPEEDS[self.0] / u128::from(PERIOD.as_secs())
    }

    /// The time from one step to the next.
    pub fn interval(self) -> Duration {
        Duration::from_nanos((PERIOD.as_nanos() / SPEEDS[self.0]) as u64)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.steps_a_second() {
            0 => write!(f, "1 in {} s", self.interval().as_secs()),
            each_second => write!(f, "{each_second}/s"),
        }
    }
}

pub(crate) enum Source {
    /// From the game's position.
    Solution,
    /// From some other position.
    Exploration,
    /// Someone's moves, and what is said at their end.
    Replay(String),
}

pub(crate) struct Watch {
    pub(crate) reel: Reel,
    pub(crate) source: Source,
    /// The game's moves before the reel's first.
    pub(crate) earlier: u128,
    /// How many calls and returns since the last move have been shown, if those are steps.
    pub(crate) beats: Option<usize>,
    pub(crate) speed: Speed,
    is_paused: bool,
    /// The part of a step that is due, as a numerator over [`PERIOD`] in nanoseconds.
    due: u128,
}

impl Watch {
    fn new(reel: Reel, source: Source, earlier: u128) -> Self {
        let is_paused = !matches!(source, Source::Solution);
        Self { reel, source, earlier, beats: None, speed: USUAL_SPEED, is_paused, due: 0 }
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
        self.due = self.due.saturating_add(elapsed.as_nanos().saturating_mul(SPEEDS[self.speed.0]));
        let steps = self.due / PERIOD.as_nanos();
        self.due %= PERIOD.as_nanos();
        if self.beats.is_some() && self.speed <= FASTEST_WITH_CALLS && steps < 1000 {
            (0..steps).for_each(|_| self.forward());
        } else if steps > 0 {
            self.seek(self.reel.at().saturating_add(steps));
        }
    }

    /// The time until the next step, while it plays.
    pub(crate) fn next_step_in(&self) -> Option<Duration> {
        let nanos = (PERIOD.as_nanos() - self.due).div_ceil(SPEEDS[self.speed.0]);
        self.is_playing().then(|| Duration::from_nanos(nanos as u64))
    }

    /// How many returns and calls lie between the last move and the next.
    fn gap(&self) -> usize {
        Gap::at(&self.reel).map_or(0, |gap| gap.beats())
    }

    fn seek(&mut self, made: u128) {
        self.reel.seek(made);
        let is_over = self.reel.at() == self.reel.len();
        self.beats = self.beats.map(|_| if is_over { self.gap() } else { 0 });
    }

    fn forward(&mut self) {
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
            Playback::Faster => self.speed.0 = (self.speed.0 + 1).min(SPEEDS.len() - 1),
            Playback::Slower => self.speed.0 = self.speed.0.saturating_sub(1),
            Playback::StepThroughCalls(is_on) => self.beats = is_on.then_some(0),
            Playback::Forward => self.forward(),
            Playback::Back => self.back(),
            Playback::Jump(moves) => self.seek(moves.saturating_sub(self.earlier)),
            Playback::Pause | Playback::TakeOver | Playback::Stop => {}
        }
        if matches!(
            playback,
            Playback::Pause | Playback::Forward | Playback::Back | Playback::Jump(_)
        ) {
            self.is_paused = true;
            self.due = 0;
        }
    }
}

impl App {
    pub(crate) fn watch_solution(&mut self, route: Route) {
        self.held = None;
        let reel = Reel::new(self.game.puzzle(), *self.game.position(), vec![route]);
        self.watch = Some(Box::new(Watch::new(reel, Source::Solution, self.game.moves_made())));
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
            (Source::Solution, _) => {
                self.game.follow(watch.reel.first_route(), watch.reel.at());
                self.changed();
            }
            (Source::Exploration, _) if watch.reel.position() == self.game.position() => {
                self.watch = None;
            }
            (_, Some(puzzle)) if puzzle.start() != puzzle.goal() => {
                self.begin(puzzle);
                self.say("A new game, from this position.");
            }
            _ => self.refuse("This is the goal. Step back to play from an earlier position."),
        }
    }
}
