//! Takes over the terminal, and gives it back on every way out.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};
use std::{panic, process, thread};

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::{Frame, Terminal, TerminalOptions, Viewport};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::{Handle, Signals};

/// Whether the terminal is as it was found. A panic or a signal on any thread has to know.
static IS_FREE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
const DEADLY: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

/// Past this, a window is drawn in its top left corner only. It bounds the memory of a frame.
const LARGEST_SIDE: u16 = 1000;

pub(crate) struct Screen {
    terminal: Terminal<CrosstermBackend<Quiet>>,
    signals: Handle,
    was_continued: Arc<AtomicBool>,
}

impl Screen {
    pub(crate) fn open() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                give_back();
                report(panic);
            }));
        });
        // The caller has weighed NO_COLOR against --color already.
        style::force_color_output(true);

        // A suspended job is killed on the spot: touching the terminal would stop it again.
        for signal in DEADLY {
            signal_hook::flag::register_conditional_default(signal, IS_FREE.clone())?;
        }
        let mut signals = Signals::new(DEADLY.iter().chain(&[SIGCONT]))?;
        let options = TerminalOptions { viewport: Viewport::Fixed(Rect::ZERO) };
        let screen = Self {
            terminal: Terminal::with_options(CrosstermBackend::new(Quiet::default()), options)?,
            signals: signals.handle(),
            was_continued: Arc::default(),
        };
        let was_continued = screen.was_continued.clone();
        thread::Builder::new().spawn(move || {
            signals.forever().for_each(|signal| match signal {
                SIGCONT => was_continued.store(true, Ordering::SeqCst),
                _ => die_of(signal),
            });
        })?;
        take()?;
        Ok(screen)
    }

    pub(crate) fn draw(&mut self, view: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        if IS_FREE.load(Ordering::SeqCst) {
            return Err(io::Error::other("a search failed"));
        }
        // This is also how a hang-up is noticed: crossterm just waits for keys that never come.
        let size = rustix::termios::tcgetwinsize(io::stdout())?;
        let area = Rect::new(0, 0, size.ws_col.min(LARGEST_SIDE), size.ws_row.min(LARGEST_SIDE));
        // While the process was stopped, a shell may have set the terminal its own way.
        let was_stopped = self.was_continued.swap(false, Ordering::SeqCst);
        if was_stopped {
            give_back();
            take()?;
        }
        if was_stopped || area != self.area() {
            execute!(self.terminal.backend_mut(), terminal::Clear(terminal::ClearType::All))?;
            let options = TerminalOptions { viewport: Viewport::Fixed(area) };
            self.terminal =
                Terminal::with_options(CrosstermBackend::new(Quiet::default()), options)?;
        }
        self.terminal.draw(view).map(drop)
    }

    pub(crate) fn area(&mut self) -> Rect {
        self.terminal.get_frame().area()
    }

    /// Stops the process, as Ctrl-Z does outside raw mode, and returns when it goes on.
    pub(crate) fn suspend(&mut self) -> io::Result<()> {
        give_back();
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        self.was_continued.store(true, Ordering::SeqCst);
        take()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.signals.close();
        give_back();
    }
}

fn take() -> io::Result<()> {
    let mut out = io::stdout().lock();
    terminal::enable_raw_mode()?;
    IS_FREE.store(false, Ordering::SeqCst);
    execute!(out, EnterAlternateScreen, EnableMouseCapture)
}

/// A terminal that has hung up cannot be restored, and no longer needs to be.
fn give_back() {
    let mut out = io::stdout().lock();
    if !IS_FREE.load(Ordering::SeqCst) {
        let _ = execute!(out, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
        IS_FREE.store(true, Ordering::SeqCst);
    }
}

fn die_of(signal: i32) {
    // Held to the end, so that no frame is drawn over the shell.
    let _out = io::stdout().lock();
    give_back();
    if signal != SIGINT {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    process::exit(128 + signal);
}

/// Sends each frame in one write, and only while the terminal is ours. It reports no error,
/// because ratatui panics on one as it is dropped; the next `draw` finds out instead.
#[derive(Default)]
struct Quiet(Vec<u8>);

impl Write for Quiet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let (frame, mut out) = (std::mem::take(&mut self.0), io::stdout().lock());
        if !IS_FREE.load(Ordering::SeqCst) {
            let _ = out.write_all(&frame).and_then(|()| out.flush());
        }
        Ok(())
    }
}
