//! Takes over the terminal, and gives it back on every way out.

use std::io::{self, Write};
use std::panic;

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use hanoi_terminal::{Guard, Terminal as Guarded};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::{Frame, Terminal, TerminalOptions, Viewport};

use crate::events::MARKS_PASTES;

/// Past this, a window is drawn in its top left corner only. It bounds the memory of a frame.
const LARGEST_SIDE: u16 = 1000;
/// For a terminal that does not know its own, such as a serial line.
const USUAL_SIZE: (u16, u16) = (80, 24);

pub(crate) struct Screen {
    terminal: Terminal<CrosstermBackend<Quiet>>,
    guard: Guard,
}

impl Screen {
    pub(crate) fn open() -> io::Result<Self> {
        let guard = Guard::new(restore)?;
        let report = panic::take_hook();
        let guarded = guard.terminal().clone();
        panic::set_hook(Box::new(move |panic| {
            guarded.give_back();
            report(panic);
        }));
        // The caller has weighed NO_COLOR against --color already.
        style::force_color_output(true);
        let screen = Self { terminal: sized(guard.terminal(), Rect::ZERO)?, guard };
        screen.take()?;
        Ok(screen)
    }

    pub(crate) fn draw(&mut self, view: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        // Only a panic on another thread gives the terminal back behind our back.
        if self.guard.terminal().is_free() {
            return Err(io::Error::other("a search failed"));
        }
        let (columns, rows) = hanoi_terminal::size().unwrap_or(USUAL_SIZE);
        let area = Rect::new(0, 0, columns.min(LARGEST_SIDE), rows.min(LARGEST_SIDE));
        // While the process was stopped, a shell may have set the terminal its own way.
        let was_stopped = self.guard.terminal().was_stopped();
        if was_stopped {
            self.guard.terminal().give_back();
            self.take()?;
        }
        if was_stopped || area != self.area() {
            execute!(self.terminal.backend_mut(), terminal::Clear(terminal::ClearType::All))?;
            self.terminal = sized(self.guard.terminal(), area)?;
        }
        self.terminal.draw(view).map(drop)
    }

    pub(crate) fn area(&mut self) -> Rect {
        self.terminal.get_frame().area()
    }

    /// Stops the process, as Ctrl-Z does outside raw mode, and returns when it goes on.
    pub(crate) fn suspend(&mut self) -> io::Result<()> {
        self.guard.terminal().suspend()?;
        self.take()
    }

    fn take(&self) -> io::Result<()> {
        let mut out = io::stdout().lock();
        terminal::enable_raw_mode()?;
        self.guard.terminal().taken();
        if MARKS_PASTES {
            execute!(out, EnableBracketedPaste)?;
        }
        execute!(out, EnterAlternateScreen, EnableMouseCapture)
    }
}

fn sized(guarded: &Guarded, area: Rect) -> io::Result<Terminal<CrosstermBackend<Quiet>>> {
    let backend = CrosstermBackend::new(Quiet { frame: Vec::new(), guarded: guarded.clone() });
    Terminal::with_options(backend, TerminalOptions { viewport: Viewport::Fixed(area) })
}

/// A terminal that has hung up cannot be restored, and no longer needs to be.
fn restore() {
    if MARKS_PASTES {
        let _ = execute!(io::stdout(), DisableBracketedPaste);
    }
    let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}

/// Sends each frame in one write, and only while the terminal is ours. It reports no error,
/// because ratatui panics on one as it is dropped; the next `draw` finds out instead.
struct Quiet {
    frame: Vec<u8>,
    guarded: Guarded,
}

impl Write for Quiet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.frame.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let frame = std::mem::take(&mut self.frame);
        let mut out = io::stdout().lock();
        if !self.guarded.is_free() {
            let _ = out.write_all(&frame).and_then(|()| out.flush());
        }
        Ok(())
    }
}
