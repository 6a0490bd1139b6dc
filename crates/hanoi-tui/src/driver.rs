//! The loop that carries events to the app, and the app to the screen.

use std::error::Error;
use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::event::{MouseButton, MouseEventKind};
use hanoi_engine::{Game, text};
use hanoi_terminal::Stopwatch;
use ratatui::layout::Rect;

use crate::Ending;
use crate::controls::{Controls, Entry, Input};
use crate::events::Events;
use crate::screen::Screen;
use crate::view::{self, Theme};
use crate::workers::{Outcome, Workers};

const FRAME: Duration = Duration::from_millis(16);
/// How long a key waits for the search that it began. Most end sooner, so that keys typed
/// ahead meet the same state as keys typed slowly.
const BLINK: Duration = Duration::from_millis(40);

pub(crate) struct Driver {
    pub(crate) controls: Controls,
    pub(crate) workers: Workers,
    pub(crate) resume_command: Option<String>,
}

impl Driver {
    pub(crate) fn run(
        mut self,
        theme: Theme,
        mut autosave: impl FnMut(&Game) -> Result<(), Box<dyn Error>>,
    ) -> io::Result<Ending> {
        let ending = Screen::open().and_then(|screen| self.turn(screen, theme, &mut autosave));
        // Once more, for the time since the last move. A failure was shown when it first happened.
        self.controls.app.game_to_keep().map(autosave);
        ending
    }

    fn turn(
        &mut self,
        mut screen: Screen,
        theme: Theme,
        autosave: &mut impl FnMut(&Game) -> Result<(), Box<dyn Error>>,
    ) -> io::Result<Ending> {
        let mut events = Events::open()?;
        let stopwatch = Stopwatch::start()?;
        loop {
            self.work()?;
            screen.draw(|frame| view::render(&self.controls, theme, frame.buffer_mut()))?;

            let is_lively = self.controls.is_moving() || self.workers.is_busy();
            let mut next =
                events.next(if is_lively { FRAME } else { self.controls.until_next_change() })?;
            let woke = Instant::now();
            self.controls.tick(stopwatch.lap());
            while let Some(event) = next.take() {
                for input in inputs(event, &self.controls, screen.area()) {
                    if input == Input::Suspend {
                        screen.suspend()?;
                    }
                    if let Some(ending) = self.controls.update(input) {
                        return Ok(ending);
                    }
                    // Before the frame, so that a move on the screen is a move on the disk.
                    self.controls.save_changes(&mut *autosave);
                    self.work()?;
                }
                if woke.elapsed() < FRAME {
                    next = events.next(Duration::ZERO)?;
                }
            }
        }
    }

    /// Starts the app's searches, and gives it the answers that have come.
    fn work(&mut self) -> io::Result<()> {
        let mut requests = self.controls.app.take_requests();
        let is_fresh = !requests.is_empty() && !self.workers.is_busy();
        let deadline = Instant::now() + if is_fresh { BLINK } else { Duration::ZERO };
        loop {
            self.workers.stop_unless(|ticket| self.controls.app.awaits(ticket));
            requests.into_iter().try_for_each(|request| self.workers.start(request))?;
            match self.workers.outcome(deadline.saturating_duration_since(Instant::now())) {
                Some(Outcome::Answer(answer)) => self.controls.receive(answer),
                Some(Outcome::Earlier(bests, unfinished)) => {
                    self.controls.app.recall(bests);
                    self.mention(unfinished.as_deref());
                }
                None => return Ok(()),
            }
            requests = self.controls.app.take_requests();
        }
    }

    fn mention(&mut self, unfinished: Option<&Game>) {
        let app = &mut self.controls.app;
        if let (Some(game), Some(command), false) =
            (unfinished, &self.resume_command, app.game().has_begun())
        {
            let moves = text::plural(game.moves_made(), "move");
            app.say(format!(
                "You have an unfinished game: {}, after {moves}. `{command}` goes on with it.",
                game.puzzle()
            ));
        }
    }
}

/// What an event means to the app.
pub(crate) fn inputs(event: Event, controls: &Controls, area: Rect) -> Vec<Input> {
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
        Event::Paste(text) => {
            let number = text.trim().replace(',', "");
            let is_wanted =
                matches!(controls.entry, Entry::Jump(_)) && number.parse::<u128>().is_ok();
            if is_wanted {
                number.chars().map(|digit| Input::Key(KeyCode::Char(digit))).collect()
            } else {
                vec![Input::Paste]
            }
        }
        Event::Mouse(mouse) => {
            let peg = view::peg_at(controls, area, (mouse.column, mouse.row).into());
            match (mouse.kind, peg) {
                (MouseEventKind::Down(MouseButton::Left), _) => vec![Input::Press(peg)],
                (MouseEventKind::Up(MouseButton::Left), _) => vec![Input::Release(peg)],
                (MouseEventKind::Drag(_) | MouseEventKind::Moved, Some(peg)) => {
                    vec![Input::Hover(peg)]
                }
                _ => vec![],
            }
        }
        _ => vec![],
    }
}
