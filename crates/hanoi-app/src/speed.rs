//! How fast playback goes.

use std::fmt;
use std::time::Duration;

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
pub(crate) const PERIOD: Duration = Duration::from_secs(4);

/// How fast playback goes. It displays like `2/s` or `1 in 4 s`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed(usize);

impl Speed {
    pub(crate) const USUAL: Self = Self(3);
    /// Any faster, calls and returns could not be seen.
    pub(crate) const FASTEST_WITH_CALLS: Self = Self(7);

    pub(crate) fn faster(self) -> Self {
        Self((self.0 + 1).min(SPEEDS.len() - 1))
    }

    pub(crate) fn slower(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    pub(crate) fn steps_a_period(self) -> u128 {
        SPEEDS[self.0]
    }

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
