//! Picking disks up and putting them down, by key and by mouse.

use crossterm::event::KeyCode;
use hanoi_engine::{Disk, Game, IllegalMove, Move, Peg, Position};

use super::{App, Degree, Flight, Input, Mode, Spot};

/// Where the player points, and what they hold. None of it is part of the game's history.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hand {
    pub(crate) cursor: Peg,
    /// A lifted disk, and the peg that it still belongs to.
    pub(crate) held: Option<(Disk, Peg)>,
    /// Whether the mouse's button has been down since it lifted the disk.
    is_dragging: bool,
}

impl Default for Hand {
    fn default() -> Self {
        Self { cursor: Peg::A, held: None, is_dragging: false }
    }
}

impl Hand {
    /// An empty hand over this peg, if the board has it.
    pub(super) fn over(cursor: Peg, board: &Position) -> Self {
        let cursor = board.pegs().find(|&peg| peg == cursor).unwrap_or(Peg::A);
        Self { cursor, ..Self::default() }
    }
}

impl App {
    /// The pegs that the held disk may go to, or else the one that the hint names.
    pub(crate) fn targets(&self) -> Vec<Peg> {
        let Some((_, from)) = self.hand.held else {
            return Vec::from_iter(self.advice.step(Degree::Move).map(|step| step.to));
        };
        let is_legal = |&to: &Peg| self.game.check(Move { from, to }).is_ok();
        self.game.position().pegs().filter(is_legal).collect()
    }

    pub(super) fn play_key(&mut self, key: KeyCode) {
        if let Some(peg) = self.peg_named(key) {
            return self.touch(peg);
        }
        let is_holding = self.hand.held.is_some();
        match key {
            KeyCode::Up | KeyCode::Down if self.advice.review.is_some() => self.scroll_review(key),
            KeyCode::Left => self.slide(self.game.position().peg_count() - 1),
            KeyCode::Right => self.slide(1),
            KeyCode::Char(' ') | KeyCode::Enter => self.touch(self.hand.cursor),
            KeyCode::Up if !is_holding => self.touch(self.hand.cursor),
            KeyCode::Down if is_holding => self.touch(self.hand.cursor),
            KeyCode::Esc | KeyCode::Backspace if is_holding => self.put_back(),
            KeyCode::Esc => self.dismiss_advice(),
            KeyCode::Char(letter) => match letter.to_ascii_lowercase() {
                'u' if is_holding => self.put_back(),
                'u' => self.travel(Game::undo, "Nothing to undo."),
                'r' => self.travel(Game::redo, "Nothing to redo."),
                'x' => self.restart(),
                'h' => self.ask_for_hint(),
                's' => self.ask_to_watch(),
                'v' => self.ask_for_review(),
                'w' => self.go_back_to_first_slip(),
                _ => self.refuse("That key does nothing here. Press ? to see them all."),
            },
            _ => {}
        }
    }

    /// The peg that a digit or a letter names, even if the board lacks it. `h` is the hint.
    pub(super) fn peg_named(&self, key: KeyCode) -> Option<Peg> {
        match key.as_char()? {
            'h' => None,
            'H' if self.game.position().peg_count() < 8 => None,
            digit @ '1'..='9' => Peg::new(digit.to_digit(10)? as usize - 1),
            letter => Peg::from_letter(letter),
        }
    }

    pub(super) fn point(&mut self, input: Input) {
        match (input, &self.mode) {
            (Input::Press(Some(_)), Mode::Watch(_)) => {
                self.take_over();
                self.point(input);
            }
            (Input::Press(Some(peg)), Mode::Play) => {
                self.notice = None;
                self.touch(peg);
                self.hand.is_dragging = self.hand.held.is_some();
            }
            (Input::Press(None), Mode::Play) => self.put_back(),
            (Input::Hover(peg), Mode::Play) => self.hover(peg),
            (Input::Release(peg), Mode::Play) if self.hand.is_dragging => {
                self.hand.is_dragging = false;
                match peg {
                    // A click: the disk stays up until the next one.
                    Some(peg) if self.hand.held.is_some_and(|(_, from)| from == peg) => {}
                    Some(peg) => self.touch(peg),
                    None => self.put_back(),
                }
            }
            _ => {}
        }
    }

    fn slide(&mut self, pegs: usize) {
        let index = (self.hand.cursor.index() + pegs) % self.game.position().peg_count();
        self.hover(Peg::new(index).unwrap_or(Peg::A));
    }

    fn hover(&mut self, peg: Peg) {
        let before = std::mem::replace(&mut self.hand.cursor, peg);
        if let Some((disk, _)) = self.hand.held.filter(|_| before != peg) {
            self.flight = Some(Flight::new(disk, Spot::Above(before), Spot::Above(peg)));
        }
    }

    /// Picks up from the peg, or puts down on it. A refused disk goes back, so that a move
    /// is always two keys.
    pub(super) fn touch(&mut self, peg: Peg) {
        let Some((disk, from)) = self.hand.held else { return self.pick_up(peg) };
        let flight = Flight::new(disk, Spot::Above(self.hand.cursor), Spot::On(peg));
        match self.game.play(Move { from, to: peg }) {
            Ok(_) => {
                self.hand.cursor = peg;
                self.changed();
                self.flight = Some(flight);
                self.note_win();
            }
            Err(IllegalMove::SamePeg) => self.put_back(),
            Err(why) => {
                self.put_back();
                self.refuse(why);
            }
        }
    }

    fn pick_up(&mut self, peg: Peg) {
        match self.game.disk_to_lift(peg) {
            Ok(disk) => {
                self.hand = Hand { cursor: peg, held: Some((disk, peg)), is_dragging: false };
                self.flight = Some(Flight::new(disk, Spot::On(peg), Spot::Above(peg)));
            }
            // The line that says so is worth more than a refusal.
            Err(IllegalMove::AlreadySolved) => {}
            Err(why) => self.refuse(why),
        }
    }

    pub(super) fn put_back(&mut self) {
        if let Some((disk, from)) = self.hand.held {
            self.flight = Some(Flight::new(disk, Spot::Above(self.hand.cursor), Spot::On(from)));
            self.hand = Hand::over(from, self.game.position());
        }
    }

    fn note_win(&mut self) {
        let Some(score) = self.game.best().filter(|_| self.game.is_solved()) else { return };
        self.advice.is_new_best =
            !self.game.is_helped() && self.best().is_none_or(|old| score < old);
        self.note_best((*self.game.puzzle(), score));
    }

    fn restart(&mut self) {
        self.game.restart();
        self.changed();
        self.say("Back at the start.");
    }

    fn travel(&mut self, step: fn(&mut Game) -> bool, cannot: &str) {
        let (id, before) = (self.game.id(), *self.game.position());
        if !step(&mut self.game) {
            return self.refuse(cannot);
        }
        self.changed();
        if self.game.id() != id {
            return self.say(format!("The game in play is now {}.", self.game.puzzle()));
        }
        self.flight = before.step_to(self.game.position()).map(Flight::of);
    }
}
