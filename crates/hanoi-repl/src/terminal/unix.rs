//! The terminal's modes, and putting them back on every way out.

use std::io::{self, stdin};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hanoi_terminal::Guard;
use rustix::termios::{self, InputModes, LocalModes, OptionalActions, Termios};

/// Keeps input untouched between prompts too. Otherwise whatever is typed ahead just then is
/// echoed twice, cut at 4 KiB, and has each CRLF turned into two newlines.
pub(crate) struct Held {
    guard: Guard,
    between_prompts: Termios,
    is_editing: Arc<AtomicBool>,
}

impl Held {
    pub(crate) fn new() -> io::Result<Self> {
        let original = termios::tcgetattr(stdin())?;
        let mut modes = original.clone();
        let guard = Guard::new(move || set(&original))?;
        modes.input_modes -= InputModes::ICRNL;
        modes.local_modes -= LocalModes::ECHO | LocalModes::ICANON;
        modes.special_codes[termios::SpecialCodeIndex::VMIN] = 1;
        guard.terminal().taken();
        set(&modes);
        Ok(Self { guard, between_prompts: modes, is_editing: Arc::default() })
    }

    pub(crate) fn set_editing(&self, is_editing: bool) {
        self.is_editing.store(is_editing, Ordering::SeqCst);
    }

    /// A function that stops the process, as Ctrl-Z does, with the terminal as it was found.
    pub(crate) fn suspender(&self) -> impl Fn() + Send + Sync + use<> {
        let terminal = self.guard.terminal().clone();
        move || {
            if let Ok(editing) = termios::tcgetattr(stdin()) {
                let _ = terminal.suspend();
                set(&editing);
                terminal.taken();
            }
        }
    }

    /// After a stop from outside, takes the terminal back from the shell, and has any prompt redrawn.
    pub(crate) fn after_a_stop(&self, mut redraw: impl FnMut() + Send + 'static) {
        let is_editing = self.is_editing.clone();
        let between_prompts = self.between_prompts.clone();
        let mut editing = between_prompts.clone();
        editing.input_modes -= InputModes::IXON;
        editing.local_modes -= LocalModes::IEXTEN | LocalModes::ISIG;
        self.guard.after_a_stop(move || {
            if is_editing.load(Ordering::SeqCst) {
                set(&editing);
                redraw();
            } else {
                set(&between_prompts)
            }
        });
    }
}

/// A terminal that has hung up cannot be set, and no longer needs to be.
fn set(modes: &Termios) {
    let _ = termios::tcsetattr(stdin(), OptionalActions::Now, modes);
}
