//! The one guard for signals: a game that has changed the terminal gives it back before it dies
//! or is suspended.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod signals;
mod stopwatch;

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use signal_hook::consts::SIGINT;
pub use signals::ignores_interrupt;
#[cfg(unix)]
pub use signals::is_ignored;
pub use stopwatch::Stopwatch;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The player quit, or the input ended.
    Quit,
    /// The player pressed Ctrl-C.
    Interrupted,
}

/// The columns and rows of standard output, if it is a terminal that knows them.
pub fn size() -> Option<(u16, u16)> {
    terminal_size::terminal_size_of(io::stdout()).map(|(columns, rows)| (columns.0, rows.0))
}

/// Makes an interrupt exit with 130, for a game that leaves the terminal as it is.
pub fn exit_on_interrupt() -> io::Result<()> {
    signals::survive_file_limit()?;
    if !ignores_interrupt() {
        signal_hook::flag::register_conditional_shutdown(
            SIGINT,
            128 + SIGINT,
            Arc::new(true.into()),
        )?;
    }
    Ok(())
}

struct Shared {
    /// Whether the terminal is as it was found.
    is_free: Arc<AtomicBool>,
    was_continued: AtomicBool,
    /// Whether the process has stopped itself, and has not yet been told to go on.
    is_suspended: AtomicBool,
    restore: Box<dyn Fn() + Send + Sync>,
    take_back: Mutex<Box<dyn FnMut() + Send>>,
}

/// Restores the terminal when it is dropped, or when a signal ends the process.
pub struct Guard {
    terminal: Terminal,
    _watch: signals::Watch,
}

/// Says whose the terminal is, on any thread.
#[derive(Clone)]
pub struct Terminal(Arc<Shared>);

impl Guard {
    /// `restore` puts the terminal back as it was found. SIGINT then exits with 130.
    pub fn new(restore: impl Fn() + Send + Sync + 'static) -> io::Result<Self> {
        signals::survive_file_limit()?;
        let is_free = Arc::new(AtomicBool::new(true));
        let terminal = Terminal(Arc::new(Shared {
            is_free,
            was_continued: false.into(),
            is_suspended: false.into(),
            restore: Box::new(restore),
            take_back: Mutex::new(Box::new(|| ())),
        }));
        Ok(Self { _watch: signals::Watch::new(terminal.clone())?, terminal })
    }

    /// Says what to do when the process is in the foreground again after another has stopped it.
    pub fn after_a_stop(&self, take_back: impl FnMut() + Send + 'static) {
        *self.terminal.0.take_back.lock().expect("it does not panic") = Box::new(take_back);
    }

    /// The terminal that it guards.
    pub fn terminal(&self) -> &Terminal {
        &self.terminal
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.terminal.give_back();
    }
}

impl Terminal {
    /// Notes that the game has changed it.
    pub fn taken(&self) {
        self.0.is_free.store(false, Ordering::SeqCst);
    }

    /// Whether it is as it was found.
    pub fn is_free(&self) -> bool {
        self.0.is_free.load(Ordering::SeqCst)
    }

    /// Restores it, if it was taken.
    pub fn give_back(&self) {
        // A frame that is being drawn comes first, and none comes after.
        let _out = io::stdout().lock();
        if !self.is_free() {
            (self.0.restore)();
            self.0.is_free.store(true, Ordering::SeqCst);
        }
    }

    /// Gives it back and stops the process, as Ctrl-Z does. Returns when the process goes on.
    pub fn suspend(&self) -> io::Result<()> {
        self.give_back();
        self.0.is_suspended.store(true, Ordering::SeqCst);
        signals::stop()?;
        self.0.was_continued.store(true, Ordering::SeqCst);
        Ok(())
    }

    /// Whether the process was stopped since the last call, so that a shell may have had it.
    pub fn was_stopped(&self) -> bool {
        self.0.was_continued.swap(false, Ordering::SeqCst)
    }
}
