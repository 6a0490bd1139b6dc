//! Setting up a new puzzle.

use crossterm::event::KeyCode;
use hanoi_app::{Command, Playback, Scramble};
use hanoi_engine::text::plural;
use hanoi_engine::{Game, Peg, Puzzle, Rules, SetupError, TooLargeToPlay};

use super::{Controls, Entry, typed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Disks,
    Pegs,
    Rules,
    Scramble,
}

impl Field {
    pub(crate) const ALL: [Self; 4] = [Self::Disks, Self::Pegs, Self::Rules, Self::Scramble];
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Unplayable {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    TooLarge(#[from] TooLargeToPlay),
}

pub(crate) struct Form {
    pub(crate) field: Field,
    disks: usize,
    pegs: usize,
    rules: Rules,
    scramble: Scramble,
    /// The digits typed since the field was entered.
    typing: Option<u128>,
    /// The puzzle in play, whose start and goal are kept where they still fit.
    present: Puzzle,
}

impl Form {
    pub(crate) fn value(&self, field: Field) -> String {
        match (field, self.scramble) {
            (Field::Disks, _) => self.disks.to_string(),
            (Field::Pegs, _) => self.pegs.to_string(),
            (Field::Rules, _) => self.rules.to_string(),
            (Field::Scramble, Scramble::Off) => "off".into(),
            (Field::Scramble, Scramble::Anywhere) => "random".into(),
            (Field::Scramble, Scramble::Moves(moves)) => plural(moves, "move"),
        }
    }

    /// The puzzle before any scramble, or why it cannot be played.
    pub(crate) fn puzzle(&self) -> Result<Puzzle, Unplayable> {
        let puzzle = self.present.adapted(self.disks, self.pegs, self.rules)?;
        Game::seeded(puzzle, 0)?;
        Ok(puzzle)
    }

    fn go(&mut self, fields: usize) {
        let index = (self.field as usize + fields) % Field::ALL.len();
        self.field = Field::ALL[index];
        self.typing = None;
    }

    fn nudge(&mut self, by: isize) {
        self.typing = None;
        match self.field {
            Field::Disks => self.disks = self.disks.saturating_add_signed(by),
            Field::Pegs => self.pegs = self.pegs.saturating_add_signed(by),
            Field::Rules => {
                let index = Rules::ALL.iter().take_while(|&&rules| rules != self.rules).count();
                let index = (index as isize + by).rem_euclid(Rules::ALL.len() as isize);
                self.rules = Rules::ALL[index as usize];
            }
            Field::Scramble => {
                self.scramble = match (self.scramble, by > 0) {
                    (Scramble::Off | Scramble::Anywhere, false) => Scramble::Off,
                    (Scramble::Off, true) | (Scramble::Moves(1), false) => Scramble::Anywhere,
                    (Scramble::Anywhere, true) => Scramble::Moves(1),
                    (Scramble::Moves(moves), _) => {
                        Scramble::Moves(moves.saturating_add_signed(by as i128))
                    }
                }
            }
        }
        self.pegs = self.pegs.clamp(3, Peg::MOST);
        self.disks = self.disks.clamp(1, Game::most_disks(self.pegs, self.rules));
    }

    fn type_in(&mut self, key: KeyCode) {
        self.typing = typed(self.typing, key);
        let number = self.typing.unwrap_or(0);
        match self.field {
            Field::Disks => self.disks = number.try_into().unwrap_or(usize::MAX),
            Field::Pegs => {
                self.pegs = number as usize;
                // No count of pegs has two digits.
                self.typing = None;
            }
            Field::Rules => {}
            Field::Scramble if number == 0 => self.scramble = Scramble::Off,
            Field::Scramble => self.scramble = Scramble::Moves(number),
        }
    }
}

impl Controls {
    pub(super) fn open_form(&mut self) {
        self.apply(Command::PutBack);
        self.apply(Command::Playback(Playback::Stop));
        let view = self.app.view();
        self.entry = Entry::Form(Box::new(Form {
            field: Field::Disks,
            disks: view.position.disk_count(),
            pegs: view.position.peg_count(),
            rules: view.puzzle.rules(),
            scramble: view.scramble,
            typing: None,
            present: *view.puzzle,
        }));
        self.flight = None;
    }

    pub(super) fn form_key(&mut self, key: KeyCode) {
        if self.app.view().is_scrambling {
            if key == KeyCode::Enter {
                return;
            }
            self.apply(Command::Dismiss);
        }
        let Entry::Form(form) = &mut self.entry else { return };
        match key {
            KeyCode::Up | KeyCode::BackTab => form.go(Field::ALL.len() - 1),
            KeyCode::Down | KeyCode::Tab => form.go(1),
            KeyCode::Left | KeyCode::Char('-') => form.nudge(-1),
            KeyCode::Right | KeyCode::Char('+' | '=' | ' ') => form.nudge(1),
            KeyCode::Char('0'..='9') | KeyCode::Backspace => form.type_in(key),
            KeyCode::Esc => self.entry = Entry::None,
            KeyCode::Enter => {
                if let Ok(puzzle) = form.puzzle() {
                    let begin = Command::Begin(Box::new(puzzle), form.scramble);
                    self.apply(begin);
                }
            }
            _ => {}
        }
    }
}
