//! The loop that carries events to the app, and the app to the screen.

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::event::{MouseButton, MouseEventKind};
use hanoi_engine::Game;
use ratatui::layout::Rect;

use crate::Ending;
use crate::app::{App, Input};
use crate::jobs::Workers;
use crate::screen::Screen;
use crate::view::{self, Theme};

const FRAME: Duration = Duration::from_millis(16);
/// How long a key waits for the search that it began. Most end sooner, so that keys typed
/// ahead meet the same state as keys typed slowly.
const BLINK: Duration = Duration::from_millis(40);
/// With no time at all, crossterm does not look at the events that it has already read.
const GLANCE: Duration = Duration::from_millis(1);

pub(crate) fn run(
    mut app: App,
    theme: Theme,
    mut autosave: impl FnMut(&Game) -> Result<(), String>,
) -> io::Result<Ending> {
    let ending = Screen::open().and_then(|screen| turn(&mut app, screen, theme, &mut autosave));
    // Once more, for the time since the last move. A failure was shown when it first happened.
    app.game_to_keep().map(autosave);
    ending
}

fn turn(
    app: &mut App,
    mut screen: Screen,
    theme: Theme,
    autosave: &mut impl FnMut(&Game) -> Result<(), String>,
) -> io::Result<Ending> {
    let (mut workers, mut clock) = (Workers::new(), Instant::now());
    loop {
        work(app, &mut workers)?;
        screen.draw(|frame| view::render(app, theme, frame.buffer_mut()))?;

        let is_lively = app.is_moving() || workers.is_busy();
        let mut has_event = event::poll(if is_lively { FRAME } else { app.until_next_second() })?;
        let woke = Instant::now();
        app.tick(woke - std::mem::replace(&mut clock, woke));
        while has_event {
            for input in inputs(event::read()?, app, screen.area()) {
                if input == Input::Suspend {
                    screen.suspend()?;
                    clock = Instant::now();
                }
                if let Some(ending) = app.update(input) {
                    return Ok(ending);
                }
                // Before the frame, so that a move on the screen is a move on the disk.
                app.save_changes(&mut *autosave);
                work(app, &mut workers)?;
            }
            has_event = woke.elapsed() < FRAME && event::poll(GLANCE)?;
        }
    }
}

/// Starts the app's jobs, and gives it the answers that have come.
fn work(app: &mut App, workers: &mut Workers) -> io::Result<()> {
    let is_fresh = !app.jobs.is_empty() && !workers.is_busy();
    let deadline = Instant::now() + if is_fresh { BLINK } else { Duration::ZERO };
    loop {
        app.jobs.drain(..).try_for_each(|job| workers.start(job))?;
        match workers.answer(deadline.saturating_duration_since(Instant::now())) {
            Some(answer) => app.receive(answer),
            None => return Ok(()),
        }
    }
}

/// What an event means to the app.
pub(crate) fn inputs(event: Event, app: &App, area: Rect) -> Vec<Input> {
    match event {
        Event::Key(key) if key.kind == KeyEventKind::Press => match (key.modifiers, key.code) {
            (KeyModifiers::CONTROL, KeyCode::Char('c')) => vec![Input::Interrupt],
            (KeyModifiers::CONTROL, KeyCode::Char('z')) => vec![Input::Suspend],
            (KeyModifiers::CONTROL, KeyCode::Char('j')) => vec![Input::Key(KeyCode::Enter)],
            (KeyModifiers::CONTROL, KeyCode::Char('h')) => vec![Input::Key(KeyCode::Backspace)],
            (held, KeyCode::Char(_)) if held.contains(KeyModifiers::CONTROL) => vec![],
            // This is how Esc and a quick next key arrive.
            (held, code @ KeyCode::Char(_)) if held.contains(KeyModifiers::ALT) => {
                vec![Input::Key(KeyCode::Esc), Input::Key(code)]
            }
            (_, code) => vec![Input::Key(code)],
        },
        Event::Mouse(mouse) => {
            let peg = view::peg_at(app, area, (mouse.column, mouse.row).into());
            Vec::from_iter(match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Some(Input::Press(peg)),
                MouseEventKind::Up(MouseButton::Left) => Some(Input::Release(peg)),
                MouseEventKind::Drag(_) | MouseEventKind::Moved => peg.map(Input::Hover),
                _ => None,
            })
        }
        _ => vec![],
    }
}
