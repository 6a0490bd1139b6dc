//! Turns keys and clicks into the app's commands, and keeps what only this screen has: the
//! cursor, the disk in flight, the form and the pages of help.

mod flight;
mod form;
mod play;
mod watch;

use std::error::Error;
use std::time::Duration;

use crossterm::event::KeyCode;
pub(crate) use flight::{Flight, Spot};
pub(crate) use form::{Field, Form};
use hanoi_app::{Answer, App, Command};
use hanoi_engine::{Game, Peg};

use crate::{Ending, Opening};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Key(KeyCode),
    /// The mouse's button went down, over a peg or beside the board.
    Press(Option<Peg>),
    Release(Option<Peg>),
    Hover(Peg),
    /// Text that has no place to go.
    Paste,
    Interrupt,
    Suspend,
}

/// What the player is typing into.
pub(crate) enum Entry {
    None,
    Form(Box<Form>),
    /// The number of a move, as far as it has been typed.
    Jump(Option<u128>),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Help {
    Keys,
    Method,
}

pub(crate) struct Controls {
    pub(crate) app: App,
    pub(crate) cursor: Peg,
    /// Whether the mouse's button has been down since it lifted the disk.
    is_dragging: bool,
    pub(crate) flight: Option<Flight>,
    pub(crate) entry: Entry,
    /// The page that covers the screen, and how far it is scrolled.
    pub(crate) help: Option<(Help, usize)>,
    /// How many entries of the review are scrolled past.
    pub(crate) scrolled: usize,
    /// Why the game is not being saved. Unlike a message, it stays for as long as it is true.
    pub(crate) warning: Option<String>,
}

impl Controls {
    pub(crate) fn new(game: Game, opening: Opening, seed: u64) -> Self {
        let mut app = App::new(game, seed);
        match opening {
            Opening::Replay(routes, remark) => app.replay(routes, remark),
            Opening::Watch if !app.game().is_solved() => app.apply(Command::Watch),
            Opening::Watch | Opening::Play => {}
        }
        Self {
            app,
            cursor: Peg::A,
            is_dragging: false,
            flight: None,
            entry: Entry::None,
            help: None,
            scrolled: 0,
            warning: None,
        }
    }

    pub(crate) fn update(&mut self, input: Input) -> Option<Ending> {
        let key = match input {
            Input::Interrupt => return Some(Ending::Interrupted),
            Input::Key(KeyCode::Char('q' | 'Q')) => return Some(Ending::Quit),
            Input::Key(key) => key,
            Input::Paste => {
                self.app
                    .refuse("Pasted text is not played here. The menu game takes pasted moves.");
                return None;
            }
            Input::Press(_) if self.help.is_some() => KeyCode::Esc,
            _ => {
                self.point(input);
                return None;
            }
        };
        self.app.apply(Command::Acknowledge);
        match (self.help, key, &self.entry) {
            (Some((page, line)), KeyCode::Up, _) => {
                self.help = Some((page, line.saturating_sub(1)))
            }
            (Some((page, line)), KeyCode::Down, _) => self.help = Some((page, line + 1)),
            (None | Some((Help::Keys, _)), KeyCode::Char('m' | 'M'), _) => {
                self.help = Some((Help::Method, 0))
            }
            (Some(_), ..) => self.help = None,
            (_, KeyCode::Char('?') | KeyCode::F(1), _) => self.help = Some((Help::Keys, 0)),
            (.., Entry::Form(_)) => self.form_key(key),
            (_, KeyCode::Char('n' | 'N'), _) => self.open_form(),
            (_, KeyCode::Char('l' | 'L'), Entry::None) => self.apply(Command::NextRung),
            _ if self.app.view().watching.is_some() => self.watch_key(key),
            _ => self.play_key(key),
        }
        None
    }

    pub(crate) fn tick(&mut self, elapsed: Duration) {
        self.flight = self.flight.take().and_then(|flight| flight.after(elapsed));
        if self.is_in_view() {
            self.apply(Command::Pass(elapsed));
        }
    }

    pub(crate) fn receive(&mut self, answer: Answer) {
        self.follow(|app| app.receive(answer));
    }

    pub(crate) fn save_changes(
        &mut self,
        autosave: impl FnOnce(&Game) -> Result<(), Box<dyn Error>>,
    ) {
        if let Some(game) = self.app.take_unsaved() {
            self.warning = autosave(game).err().map(|why| why.to_string());
        }
    }

    /// Whether the picture changes with no input, other than in its clock.
    pub(crate) fn is_moving(&self) -> bool {
        let is_playing = self.app.view().watching.is_some_and(|watching| watching.is_playing);
        self.flight.is_some() || is_playing && self.is_in_view()
    }

    /// How long the picture can stay as it is, if no input comes.
    pub(crate) fn until_next_change(&self) -> Duration {
        let change = if self.is_in_view() { self.app.next_change_in() } else { None };
        change.unwrap_or(Duration::from_secs(1)) + Duration::from_millis(1)
    }

    /// Whether time passes for the game.
    fn is_in_view(&self) -> bool {
        self.help.is_none() && matches!(self.entry, Entry::None)
    }

    fn apply(&mut self, command: Command) {
        self.follow(|app| app.apply(command));
    }

    /// Changes the app, and moves the cursor and the disk in flight to match.
    fn follow(&mut self, change: impl FnOnce(&mut App)) {
        let id = self.app.game().id();
        let before = self.app.view();
        let held = before.held;
        let position = *before.position;
        let moves = before.moves;
        change(&mut self.app);
        let after = self.app.view();
        if after.review.is_none() {
            self.scrolled = 0;
        }
        if self.app.game().id() != id {
            self.cursor = Peg::A;
            self.flight = None;
            self.entry = Entry::None;
        } else if after.held != held
            && let Some(lifted) = after.held
        {
            self.cursor = lifted.from;
            self.flight =
                Some(Flight::new(lifted.disk, Spot::On(lifted.from), Spot::Above(lifted.from)));
        } else if after.held.is_none()
            && let Some(dropped) = held
        {
            let home =
                after.position.pegs().find(|&peg| after.position.top(peg) == Some(dropped.disk));
            self.flight = home
                .map(|home| Flight::new(dropped.disk, Spot::Above(self.cursor), Spot::On(home)));
            self.cursor = home.unwrap_or(self.cursor);
        } else if *after.position != position {
            let is_one_move = moves.abs_diff(after.moves) == 1;
            let step = if is_one_move { position.step_to(after.position) } else { None };
            let interval = after
                .watching
                .filter(|watching| watching.is_playing)
                .map(|watching| watching.speed.interval());
            self.flight = step.and_then(|step| Flight::of(step).within(interval));
        }
    }
}

/// A number being typed, after this key.
fn typed(number: Option<u128>, key: KeyCode) -> Option<u128> {
    match key {
        KeyCode::Backspace => number.filter(|&number| number > 9).map(|number| number / 10),
        KeyCode::Char(digit) => {
            let longer =
                |digit| number.unwrap_or(0).checked_mul(10)?.checked_add(u128::from(digit));
            digit.to_digit(10).and_then(longer).or(number)
        }
        _ => number,
    }
}
