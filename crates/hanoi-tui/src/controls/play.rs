//! The keys and the mouse during play.

use crossterm::event::KeyCode;
use hanoi_app::{Command, Reviewing};
use hanoi_engine::Peg;

use super::{Controls, Entry, Flight, Input, Spot};

impl Controls {
    pub(super) fn play_key(&mut self, key: KeyCode) {
        if let Some(peg) = self.peg_named(key) {
            return self.apply(Command::Touch(peg));
        }
        let view = self.app.view();
        let is_holding = view.held.is_some();
        let command = match (key, view.review) {
            (KeyCode::Up, Some(_)) => return self.scrolled = self.scrolled.saturating_sub(1),
            (KeyCode::Down, Some(Reviewing::Found(review))) => {
                let entries = review.patterns.len() + review.slips.len();
                return self.scrolled = (self.scrolled + 1).min(entries.saturating_sub(1));
            }
            (KeyCode::Left, _) => return self.slide(view.position.peg_count() - 1),
            (KeyCode::Right, _) => return self.slide(1),
            (KeyCode::Char(' ') | KeyCode::Enter, _) => Command::Touch(self.cursor),
            (KeyCode::Up, _) if !is_holding => Command::Lift(self.cursor),
            (KeyCode::Down, _) => Command::Drop(self.cursor),
            (KeyCode::Esc | KeyCode::Backspace, _) if is_holding => Command::PutBack,
            (KeyCode::Esc, _) => Command::Dismiss,
            (KeyCode::Char(letter), _) => match letter.to_ascii_lowercase() {
                'u' => Command::Undo,
                'r' => Command::Redo,
                'x' => Command::Restart,
                'h' => Command::Hint,
                's' => Command::Watch,
                'v' => Command::Review,
                'w' => Command::BackToFirstSlip,
                _ => {
                    return self.app.refuse("That key does nothing here. Press ? to see them all.");
                }
            },
            _ => return,
        };
        self.apply(command);
    }

    /// The peg that a digit or a letter names, even if the board lacks it. `h` is the hint.
    pub(super) fn peg_named(&self, key: KeyCode) -> Option<Peg> {
        match key.as_char()? {
            'h' => None,
            'H' if self.app.game().position().peg_count() < 8 => None,
            digit @ '1'..='9' => Peg::new(digit.to_digit(10)? as usize - 1),
            letter => Peg::from_letter(letter),
        }
    }

    pub(super) fn point(&mut self, input: Input) {
        let held = self.app.view().held;
        if matches!(self.entry, Entry::Form(_)) {
            return;
        }
        match input {
            Input::Press(Some(peg)) => {
                self.entry = Entry::None;
                self.apply(Command::Touch(peg));
                self.is_dragging = self.app.view().held.is_some();
            }
            Input::Press(None) => self.apply(Command::PutBack),
            Input::Hover(peg) => self.hover(peg),
            Input::Release(peg) if std::mem::take(&mut self.is_dragging) => match peg {
                // A click: the disk stays up until the next one.
                Some(peg) if held.is_some_and(|held| held.from == peg) => {}
                Some(peg) => self.apply(Command::Drop(peg)),
                None => self.apply(Command::PutBack),
            },
            _ => {}
        }
    }

    fn slide(&mut self, pegs: usize) {
        let index = (self.cursor.index() + pegs) % self.app.game().position().peg_count();
        self.hover(Peg::new(index).expect("it is one of the board's pegs"));
    }

    fn hover(&mut self, peg: Peg) {
        let before = std::mem::replace(&mut self.cursor, peg);
        if before != peg
            && let Some(held) = self.app.view().held
        {
            self.flight = Some(Flight::new(held.disk, Spot::Above(before), Spot::Above(peg)));
        }
    }
}
