//! Playing time, which leaves out any time that the process was stopped.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

const BEAT: Duration = Duration::from_millis(250);
/// Nothing tells a process that it is being stopped, but afterwards it has missed some beats.
const LONGEST_GAP: Duration = Duration::from_secs(1);

/// Counts time while the process runs.
pub struct Stopwatch(Arc<Mutex<Reading>>);

struct Reading {
    taken: Instant,
    counted: Duration,
}

impl Reading {
    fn advance(&mut self, now: Instant) {
        let gap = now - std::mem::replace(&mut self.taken, now);
        self.counted += if gap > LONGEST_GAP { BEAT } else { gap };
    }
}

impl Stopwatch {
    /// Starts it.
    pub fn start() -> io::Result<Self> {
        let reading =
            Arc::new(Mutex::new(Reading { taken: Instant::now(), counted: Duration::ZERO }));
        let shared = Arc::downgrade(&reading);
        std::thread::Builder::new().spawn(move || {
            while let Some(reading) = shared.upgrade() {
                reading.lock().unwrap_or_else(PoisonError::into_inner).advance(Instant::now());
                std::thread::sleep(BEAT);
            }
        })?;
        Ok(Self(reading))
    }

    /// The time since the last call.
    pub fn lap(&self) -> Duration {
        let mut reading = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        reading.advance(Instant::now());
        std::mem::take(&mut reading.counted)
    }
}

#[test]
fn a_long_gap_counts_as_one_beat() {
    let began = Instant::now();
    let mut reading = Reading { taken: began, counted: Duration::ZERO };
    for milliseconds in [300, 600, 20_600, 20_700] {
        reading.advance(began + Duration::from_millis(milliseconds));
    }
    assert_eq!(reading.counted, Duration::from_millis(700) + BEAT);
}
