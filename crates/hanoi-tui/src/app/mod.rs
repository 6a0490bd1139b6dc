//! The state of the full-screen game, and how each input changes it.

mod flight;
mod form;
mod learn;
mod play;
mod reel;
mod watch;

use std::collections::HashMap;
use std::time::Duration;

use crossterm::event::KeyCode;
pub(crate) use flight::{Flight, Spot};
pub(crate) use form::{Field, Form};
use hanoi_engine::{Count, Game, Peg, Puzzle, Score};
pub(crate) use learn::{Advice, Degree, Reviewing};
pub(crate) use play::Hand;
pub(crate) use watch::Watch;

use crate::jobs::{Answer, Job, Ticket};
use crate::{Ending, Opening};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Key(KeyCode),
    /// The mouse's button went down, over a peg or beside the board.
    Press(Option<Peg>),
    Release(Option<Peg>),
    Hover(Peg),
    Interrupt,
    Suspend,
}

pub(crate) enum Mode {
    Play,
    Watch(Box<Watch>),
    Choose(Form),
}

/// A sentence for the player, which stays until the next key.
pub(crate) enum Notice {
    Plain(String),
    Refusal(String),
}

pub(crate) struct App {
    pub(crate) game: Game,
    pub(crate) mode: Mode,
    pub(crate) hand: Hand,
    pub(crate) flight: Option<Flight>,
    pub(crate) advice: Advice,
    pub(crate) notice: Option<Notice>,
    /// Why the game is not being saved. Unlike a notice, it stays.
    pub(crate) warning: Option<String>,
    /// How far the list of keys is scrolled, while it is open.
    pub(crate) help: Option<usize>,
    /// Work for another thread, whose answers come back through `receive`.
    pub(crate) jobs: Vec<Job>,
    fewest: HashMap<Puzzle, Count>,
    bests: HashMap<Puzzle, Score>,
    ticket: Ticket,
    seed: u64,
    /// A game that was only watched is not saved, or `--resume` would offer it.
    is_played: bool,
    is_unsaved: bool,
}

impl App {
    pub(crate) fn new(game: Game, opening: Opening, seed: u64) -> Self {
        let mut app = Self {
            mode: Mode::Play,
            hand: Hand::default(),
            flight: None,
            advice: Advice::default(),
            notice: None,
            warning: None,
            help: None,
            jobs: vec![Job::Fewest(game.clone())],
            fewest: HashMap::new(),
            bests: HashMap::new(),
            ticket: Ticket::default(),
            seed,
            is_played: game.has_begun(),
            is_unsaved: false,
            game,
        };
        match opening {
            Opening::Replay(routes, remark) => app.replay(routes, remark),
            _ if app.game.is_solved() => app.ask_for_review(),
            Opening::Watch => app.ask_to_watch(),
            Opening::Play => {}
        }
        app
    }

    pub(crate) fn update(&mut self, input: Input) -> Option<Ending> {
        let key = match input {
            Input::Interrupt => return Some(Ending::Interrupted),
            Input::Key(KeyCode::Char('q' | 'Q')) => return Some(Ending::Quit),
            Input::Key(key) => key,
            Input::Press(_) if self.help.is_some() => KeyCode::Esc,
            _ => {
                self.point(input);
                return None;
            }
        };
        self.notice = None;
        match (self.help, key, &self.mode) {
            (Some(line), KeyCode::Up, _) => self.help = Some(line.saturating_sub(1)),
            (Some(line), KeyCode::Down, _) => self.help = Some(line + 1),
            (Some(_), ..) => self.help = None,
            (_, KeyCode::Char('?') | KeyCode::F(1), _) => self.help = Some(0),
            (.., Mode::Choose(_)) => self.form_key(key),
            (_, KeyCode::Char('n' | 'N'), _) => self.open_form(),
            (.., Mode::Watch(_)) => self.watch_key(key),
            (.., Mode::Play) => self.play_key(key),
        }
        None
    }

    pub(crate) fn tick(&mut self, elapsed: Duration) {
        self.flight = self.flight.take().and_then(|flight| flight.after(elapsed));
        match &mut self.mode {
            _ if self.help.is_some() => {}
            Mode::Play => self.game.add_time(elapsed),
            Mode::Watch(watch) => self.flight = watch.tick(elapsed).or(self.flight.take()),
            Mode::Choose(_) => {}
        }
    }

    pub(crate) fn receive(&mut self, answer: Answer) {
        match answer {
            Answer::Bests(bests) => bests.into_iter().for_each(|best| self.note_best(best)),
            Answer::Fewest(puzzle, count) => drop(self.fewest.insert(puzzle, count)),
            Answer::Route(ticket, route) if ticket == self.ticket => self.take_route(route),
            Answer::Review(ticket, review) if ticket == self.ticket => self.take_review(review),
            Answer::Scramble(seed, puzzle) => self.take_scramble(seed, puzzle),
            Answer::Route(..) | Answer::Review(..) => {}
        }
    }

    pub(crate) fn save_changes(&mut self, autosave: impl FnOnce(&Game) -> Result<(), String>) {
        if std::mem::take(&mut self.is_unsaved) {
            let failure = self.game_to_keep().map(autosave).and_then(Result::err);
            self.warning = failure.or(self.warning.take());
        }
    }

    pub(crate) fn game_to_keep(&self) -> Option<&Game> {
        self.is_played.then_some(&self.game)
    }

    /// Whether the picture changes with no input, other than in its clock.
    pub(crate) fn is_moving(&self) -> bool {
        let is_playing = matches!(&self.mode, Mode::Watch(watch) if watch.is_playing());
        self.flight.is_some() || is_playing && self.help.is_none()
    }

    pub(crate) fn until_next_second(&self) -> Duration {
        let is_timed = matches!(self.mode, Mode::Play) && self.help.is_none();
        let is_timed = is_timed && !self.game.is_solved();
        let past = if is_timed { self.game.time().subsec_millis() } else { 0 };
        Duration::from_millis((1001 - past).into())
    }

    /// The fewest moves from the puzzle's start, once they are known.
    pub(crate) fn fewest(&self) -> Option<Count> {
        self.fewest.get(self.game.puzzle()).copied()
    }

    pub(crate) fn best(&self) -> Option<Score> {
        self.bests.get(self.game.puzzle()).copied()
    }

    fn note_best(&mut self, (puzzle, score): (Puzzle, Score)) {
        let best = self.bests.entry(puzzle).or_insert(score);
        *best = score.min(*best);
    }

    /// Follows every change to the game: whatever was held, shown or asked for is out of date.
    fn changed(&mut self) {
        self.hand = Hand::over(self.hand.cursor, self.game.position());
        (self.mode, self.flight, self.advice) = (Mode::Play, None, Advice::default());
        self.is_played |= self.game.moves_made() > 0;
        self.is_unsaved = true;
        self.ticket.renew();
        if self.fewest().is_none() {
            self.jobs.push(Job::Fewest(self.game.clone()));
        }
        if self.game.is_solved() {
            self.ask_for_review();
        }
    }

    fn say(&mut self, sentence: impl ToString) {
        self.notice = Some(Notice::Plain(sentence.to_string()));
    }

    fn refuse(&mut self, why: impl ToString) {
        self.notice = Some(Notice::Refusal(why.to_string()));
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
