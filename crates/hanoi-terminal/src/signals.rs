//! Signals on Unix.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::{Handle, Signals};

use crate::Terminal;

const INTERRUPTED: i32 = 128 + SIGINT;

pub(crate) struct Watch(Handle);

impl Watch {
    pub(crate) fn new(terminal: Terminal) -> io::Result<Self> {
        let deadly = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
        // A suspended job is killed on the spot: touching the terminal would stop it again.
        for &signal in &deadly {
            signal_hook::flag::register_conditional_default(signal, terminal.0.is_free.clone())?;
        }
        let mut signals = Signals::new(deadly.iter().chain(&[SIGCONT]))?;
        let watch = Self(signals.handle());
        std::thread::Builder::new().spawn(move || {
            for signal in signals.forever() {
                match signal {
                    SIGCONT => terminal.0.was_continued.store(true, Ordering::SeqCst),
                    _ => die_of(signal, &terminal),
                }
            }
        })?;
        Ok(watch)
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.close();
    }
}

fn die_of(signal: i32, terminal: &Terminal) {
    // Held to the end, so that nothing is written over the shell.
    let _out = io::stdout().lock();
    terminal.give_back();
    if signal != SIGINT {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    std::process::exit(128 + signal);
}

/// Makes SIGINT exit with 130, for a game that leaves the terminal as it is.
pub fn exit_on_interrupt() -> io::Result<()> {
    signal_hook::flag::register_conditional_shutdown(SIGINT, INTERRUPTED, Arc::new(true.into()))
        .map(drop)
}

pub(crate) fn stop() -> io::Result<()> {
    Ok(rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?)
}
