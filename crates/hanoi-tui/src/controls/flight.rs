//! A disk on its way. It is only a picture: the move is already made, so no key waits for it.

use std::time::Duration;

use hanoi_engine::{Disk, Peg, Step};

const FLYING_TIME: Duration = Duration::from_millis(240);
const LIFTING_TIME: Duration = Duration::from_millis(90);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    On(Peg),
    Above(Peg),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Flight {
    pub(crate) disk: Disk,
    pub(crate) from: Spot,
    pub(crate) to: Spot,
    flown: Duration,
    length: Duration,
}

impl Flight {
    pub(super) fn new(disk: Disk, from: Spot, to: Spot) -> Self {
        let length = if matches!(to, Spot::Above(_)) { LIFTING_TIME } else { FLYING_TIME };
        Self { disk, from, to, flown: Duration::ZERO, length }
    }

    pub(super) fn of(step: Step) -> Self {
        Self::new(step.disk, Spot::On(step.from), Spot::On(step.to))
    }

    /// Quick enough for moves that follow at this interval. `None` if it would only flicker.
    pub(super) fn within(self, interval: Option<Duration>) -> Option<Self> {
        let Some(interval) = interval else { return Some(self) };
        (interval.as_millis() > 50)
            .then_some(Self { length: self.length.min(interval * 3 / 4), ..self })
    }

    /// `None` once it has landed.
    pub(super) fn after(self, elapsed: Duration) -> Option<Self> {
        let flown = self.flown.saturating_add(elapsed);
        (flown < self.length).then_some(Self { flown, ..self })
    }

    /// From 0 to 1.
    pub(crate) fn progress(&self) -> f32 {
        self.flown.div_duration_f32(self.length)
    }
}
