//! The terminal's modes, and putting them back on every way out.

use std::io::{self, stdin};

use hanoi_terminal::Guard;
use rustix::termios::{self, InputModes, LocalModes, OptionalActions, Termios};

/// Keeps input untouched between prompts too. Otherwise whatever is typed ahead just then is
/// echoed twice, cut at 4 KiB, and has each CRLF turned into two newlines.
pub(crate) struct Held(Guard);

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
        Ok(Self(guard))
    }

    /// A function that stops the process, as Ctrl-Z does, with the terminal as it was found.
    pub(crate) fn suspender(&self) -> impl Fn() + Send + Sync + use<> {
        let terminal = self.0.terminal().clone();
        move || {
            if let Ok(editing) = termios::tcgetattr(stdin()) {
                let _ = terminal.suspend();
                set(&editing);
                terminal.taken();
            }
        }
    }
}

/// A terminal that has hung up cannot be set, and no longer needs to be.
fn set(modes: &Termios) {
    let _ = termios::tcsetattr(stdin(), OptionalActions::Now, modes);
}
