//! The terminal's modes, and putting them back on every way out.

use std::io::{self, stdin};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::termios::{self, InputModes, LocalModes, OptionalActions, Termios};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::{Handle, Signals};

const INTERRUPTED: i32 = 130;
const DEADLY: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

/// False on the terminals for which rustyline has no editor.
pub(crate) fn can_edit() -> bool {
    let name = std::env::var("TERM").unwrap_or_default().to_ascii_lowercase();
    !["dumb", "cons25", "emacs"].contains(&name.as_str())
}

pub(crate) fn columns() -> Option<usize> {
    let size = termios::tcgetwinsize(io::stdout()).ok()?;
    (size.ws_col > 0).then_some(size.ws_col.into())
}

pub(crate) fn exit_on_interrupt() -> io::Result<()> {
    let always = Arc::new(AtomicBool::new(true));
    signal_hook::flag::register_conditional_shutdown(SIGINT, INTERRUPTED, always).map(drop)
}

/// Keeps input untouched between prompts too. Otherwise whatever is typed ahead just then is
/// echoed twice, cut at 4 KiB, and has each CRLF turned into two newlines.
pub(crate) struct Held {
    original: Termios,
    signals: Handle,
    is_free: Arc<AtomicBool>,
}

impl Held {
    pub(crate) fn new() -> io::Result<Self> {
        let original = termios::tcgetattr(stdin())?;
        let is_free = Arc::new(AtomicBool::new(false));
        // A suspended job is killed on the spot: touching the terminal would stop it again.
        for signal in DEADLY {
            signal_hook::flag::register_conditional_default(signal, is_free.clone())?;
        }
        let mut signals = Signals::new(DEADLY)?;
        let held = Self { original: original.clone(), signals: signals.handle(), is_free };
        std::thread::Builder::new().spawn(move || {
            if let Some(signal) = signals.forever().next() {
                set(&original);
                if signal != SIGINT {
                    let _ = signal_hook::low_level::emulate_default_handler(signal);
                }
                std::process::exit(INTERRUPTED);
            }
        })?;

        let mut modes = held.original.clone();
        modes.input_modes -= InputModes::ICRNL;
        modes.local_modes -= LocalModes::ECHO | LocalModes::ICANON;
        modes.special_codes[termios::SpecialCodeIndex::VMIN] = 1;
        set(&modes);
        Ok(held)
    }

    /// A function that stops the process, as Ctrl-Z does, with the terminal as it was found.
    pub(crate) fn suspender(&self) -> impl Fn() + Send + Sync + use<> {
        let (original, is_free) = (self.original.clone(), self.is_free.clone());
        move || {
            if let Ok(editing) = termios::tcgetattr(stdin()) {
                set(&original);
                is_free.store(true, Ordering::SeqCst);
                let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
                set(&editing);
                is_free.store(false, Ordering::SeqCst);
            }
        }
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.signals.close();
        set(&self.original);
        self.is_free.store(true, Ordering::SeqCst);
    }
}

/// A terminal that has hung up cannot be set, and no longer needs to be.
fn set(modes: &Termios) {
    let _ = termios::tcsetattr(stdin(), OptionalActions::Now, modes);
}
