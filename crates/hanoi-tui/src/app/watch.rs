//! Watching the solution, or a list of moves.

use std::time::Duration;

use crossterm::event::KeyCode;
use hanoi_engine::Route;

use super::reel::Reel;
use super::{App, Flight, Mode, typed};

/// In moves a second. The last takes 64 disks through in under twenty seconds.
const SPEEDS: [u128; 14] = {
    const K: u128 = 1000;
    [1, 2, 4, 8, 16, 32, 100, K, 10 * K, K.pow(2), K.pow(3), K.pow(4), K.pow(5), K.pow(6)]
};
const NANOSECONDS: u128 = 1_000_000_000;

pub(crate) struct Watch {
    pub(crate) reel: Reel,
    /// The game's moves before the reel's first.
    pub(crate) earlier: u128,
    /// What a replay says at its end. The solution has none.
    pub(crate) remark: Option<String>,
    /// The move to jump to, while it is being typed.
    pub(crate) jump: Option<Option<u128>>,
    is_paused: bool,
    gear: usize,
    /// Billionths of a move that are due.
    due: u128,
}

impl Watch {
    fn new(reel: Reel, earlier: u128, remark: Option<String>) -> Self {
        Self { reel, earlier, is_paused: remark.is_some(), remark, jump: None, gear: 1, due: 0 }
    }

    pub(crate) fn speed(&self) -> u128 {
        SPEEDS[self.gear]
    }

    pub(crate) fn is_over(&self) -> bool {
        self.reel.at() == self.reel.len()
    }

    pub(crate) fn is_playing(&self) -> bool {
        !self.is_paused && !self.is_over() && self.jump.is_none()
    }

    /// The moves made at this point, the game's own among them.
    pub(crate) fn moves(&self) -> u128 {
        self.earlier.saturating_add(self.reel.at())
    }

    pub(super) fn tick(&mut self, elapsed: Duration) -> Option<Flight> {
        if !self.is_playing() {
            return None;
        }
        self.due = self.due.saturating_add(elapsed.as_nanos().saturating_mul(self.speed()));
        let moves = self.due / NANOSECONDS;
        self.due %= NANOSECONDS;
        let gap = Duration::from_nanos((NANOSECONDS / self.speed()) as u64);
        // A flight that would last less than a few frames is only a flicker.
        let flight = self.go_to(self.reel.at().saturating_add(moves));
        flight.filter(|_| gap.as_millis() > 50).map(|flight| flight.within(gap * 3 / 4))
    }

    /// A single step, either way, is seen as a flight.
    fn go_to(&mut self, made: u128) -> Option<Flight> {
        let before = self.reel.at();
        if made == before {
            return None;
        }
        self.reel.seek(made);
        let after = self.reel.at();
        let step = self.reel.steps_after(before.min(after)).next();
        let flight = Flight::of(step.filter(|_| before.abs_diff(after) == 1)?);
        Some(if after < before { flight.reversed() } else { flight })
    }

    fn stop_at(&mut self, made: u128) -> Option<Flight> {
        (self.is_paused, self.due) = (true, 0);
        self.go_to(made)
    }
}

impl App {
    pub(super) fn watch(&mut self, route: Route) {
        self.put_back();
        let reel = Reel::new(*self.game.position(), vec![route]);
        self.mode = Mode::Watch(Box::new(Watch::new(reel, self.game.moves_made(), None)));
    }

    pub(super) fn replay(&mut self, routes: Vec<Route>, remark: String) {
        let reel = Reel::new(*self.game.puzzle().start(), routes);
        self.mode = Mode::Watch(Box::new(Watch::new(reel, 0, Some(remark))));
    }

    pub(super) fn watch_key(&mut self, key: KeyCode) {
        let peg = self.peg_named(key).filter(|peg| peg.index() < self.game.position().peg_count());
        let Mode::Watch(watch) = &mut self.mode else { return };
        let at = watch.reel.at();
        if let Some(number) = watch.jump.take() {
            match (key, number) {
                (KeyCode::Enter, Some(number)) => {
                    self.flight = watch.stop_at(number.saturating_sub(watch.earlier));
                }
                (KeyCode::Enter | KeyCode::Esc, _) => {}
                _ => watch.jump = Some(typed(number, key)),
            }
            return;
        }
        match key {
            KeyCode::Char(' ' | 'p' | 'P') => watch.is_paused = !watch.is_paused,
            KeyCode::Right | KeyCode::Char('r' | 'R') => self.flight = watch.stop_at(at + 1),
            KeyCode::Left | KeyCode::Char('u' | 'U') => {
                self.flight = watch.stop_at(at.saturating_sub(1));
            }
            KeyCode::Home => self.flight = watch.stop_at(0),
            KeyCode::End => self.flight = watch.stop_at(u128::MAX),
            KeyCode::Up | KeyCode::Char('+' | '=') => {
                watch.gear = (watch.gear + 1).min(SPEEDS.len() - 1);
            }
            KeyCode::Down | KeyCode::Char('-' | '_') => watch.gear = watch.gear.saturating_sub(1),
            KeyCode::Char('j' | 'J') => watch.jump = Some(None),
            KeyCode::Enter | KeyCode::Char('s' | 'S') => self.take_over(),
            KeyCode::Esc if watch.remark.is_none() => (self.mode, self.flight) = (Mode::Play, None),
            _ => {
                if let Some(peg) = peg {
                    self.take_over();
                    self.touch(peg);
                }
            }
        }
    }

    /// The solution's moves so far join the game. A replay's are someone else's, so the
    /// position that they reached begins a game of its own.
    pub(super) fn take_over(&mut self) {
        let Mode::Watch(watch) = &self.mode else { return };
        let here = self.game.puzzle().starting_at(*watch.reel.position());
        match (watch.reel.route(), here) {
            (Some(route), _) if watch.remark.is_none() => {
                self.game.follow(route, watch.reel.at());
                self.changed();
            }
            (_, Some(puzzle)) if puzzle.start() != puzzle.goal() => {
                self.begin(puzzle);
                self.say("A new game, from this position.");
            }
            _ => self.refuse("This is the goal. Step back to play from an earlier position."),
        }
    }
}
