//! Signals on Unix.

use std::io;
use std::sync::atomic::Ordering;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use rustix::{process, termios};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::{Handle, Signals};

use crate::Terminal;

/// A bit for each signal that the process was started with ignored, as `nohup` does. Only Linux
/// tells this without unsafe code.
static IGNORED: LazyLock<u128> = LazyLock::new(|| {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0)
});

/// Whether the process was started with a signal ignored.
pub fn is_ignored(signal: i32) -> bool {
    *IGNORED >> (signal - 1) & 1 == 1
}

/// Whether the process was started with SIGINT ignored.
pub fn ignores_interrupt() -> bool {
    is_ignored(SIGINT)
}

/// With a handler for the signal, a write past `ulimit -f` merely fails.
pub(crate) fn survive_file_limit() -> io::Result<()> {
    signal_hook::flag::register(SIGXFSZ, Arc::default()).map(drop)
}

pub(crate) struct Watch(Handle);

impl Watch {
    pub(crate) fn new(terminal: Terminal) -> io::Result<Self> {
        let mut deadly = vec![SIGHUP, SIGINT, SIGQUIT, SIGTERM];
        deadly.retain(|&signal| !is_ignored(signal));
        // A suspended job is killed on the spot: touching the terminal would stop it again.
        for &signal in &deadly {
            signal_hook::flag::register_conditional_default(signal, terminal.0.is_free.clone())?;
        }
        let mut signals = Signals::new(deadly.iter().chain(&[SIGCONT]))?;
        let watch = Self(signals.handle());
        std::thread::Builder::new().spawn(move || {
            for signal in signals.forever() {
                match signal {
                    SIGCONT => go_on(&terminal),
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

fn go_on(terminal: &Terminal) {
    terminal.0.was_continued.store(true, Ordering::SeqCst);
    let was_own_stop = terminal.0.is_suspended.swap(false, Ordering::SeqCst);
    if !was_own_stop && !terminal.is_free() && !is_in_background() {
        terminal.0.take_back.lock().expect("it does not panic")();
    }
}

fn is_in_background() -> bool {
    termios::tcgetpgrp(io::stdout()).is_ok_and(|group| group != process::getpgrp())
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

pub(crate) fn stop() -> io::Result<()> {
    process::kill_current_process_group(process::Signal::TSTP)?;
    // A job that goes on in the background is most likely being killed. Another thread may be
    // handling that signal, and touching the terminal now would stop the process first.
    if is_in_background() {
        std::thread::sleep(Duration::from_secs(1));
    }
    Ok(())
}
