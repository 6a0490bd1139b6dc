//! Setting up a new puzzle.

use crossterm::event::KeyCode;
use hanoi_engine::{Game, Peg, Puzzle, Rules, ScrambleError};

use super::{App, Mode, typed};
use crate::jobs::Job;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scramble {
    Off,
    Anywhere,
    Moves(u128),
}

pub(crate) struct Form {
    pub(crate) field: Field,
    disks: usize,
    pegs: usize,
    rules: Rules,
    scramble: Scramble,
    /// The digits typed since the field was entered.
    typing: Option<u128>,
    /// The seed of the scramble that is being searched for.
    pub(crate) awaited: Option<u64>,
}

impl Form {
    pub(crate) fn value(&self, field: Field) -> String {
        match (field, self.scramble) {
            (Field::Disks, _) => self.disks.to_string(),
            (Field::Pegs, _) => self.pegs.to_string(),
            (Field::Rules, _) => self.rules.to_string(),
            (Field::Scramble, Scramble::Off) => "off".into(),
            (Field::Scramble, Scramble::Anywhere) => "random".into(),
            (Field::Scramble, Scramble::Moves(moves)) => hanoi_engine::text::plural(moves, "move"),
        }
    }

    /// The puzzle before any scramble, or why it cannot be played.
    pub(crate) fn puzzle(&self) -> Result<Puzzle, String> {
        let setup = Puzzle::setup().disks(self.disks).pegs(self.pegs).rules(self.rules);
        let puzzle = setup.build().map_err(|why| sentence(&why))?;
        Game::new(puzzle).map(|_| puzzle).map_err(|why| sentence(&why))
    }

    fn go(&mut self, fields: usize) {
        let index = (self.field as usize + fields) % Field::ALL.len();
        (self.field, self.typing) = (Field::ALL[index], None);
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
            // No count of pegs has two digits.
            Field::Pegs => (self.pegs, self.typing) = (number as usize, None),
            Field::Rules => {}
            Field::Scramble if number == 0 => self.scramble = Scramble::Off,
            Field::Scramble => self.scramble = Scramble::Moves(number),
        }
    }
}

impl App {
    pub(super) fn open_form(&mut self) {
        self.put_back();
        let (board, rules) = (self.game.position(), self.game.puzzle().rules());
        let (disks, pegs) = (board.disk_count(), board.peg_count());
        let (field, scramble) = (Field::Disks, Scramble::Off);
        let form = Form { field, disks, pegs, rules, scramble, typing: None, awaited: None };
        (self.mode, self.flight) = (Mode::Choose(form), None);
    }

    pub(super) fn form_key(&mut self, key: KeyCode) {
        let Mode::Choose(form) = &mut self.mode else { return };
        form.awaited = form.awaited.filter(|_| key == KeyCode::Enter);
        match key {
            KeyCode::Up | KeyCode::BackTab => form.go(Field::ALL.len() - 1),
            KeyCode::Down | KeyCode::Tab => form.go(1),
            KeyCode::Left | KeyCode::Char('-') => form.nudge(-1),
            KeyCode::Right | KeyCode::Char('+' | '=' | ' ') => form.nudge(1),
            KeyCode::Char('0'..='9') | KeyCode::Backspace => form.type_in(key),
            KeyCode::Esc => self.mode = Mode::Play,
            KeyCode::Enter if form.awaited.is_none() => {
                let Ok(puzzle) = form.puzzle() else { return };
                let moves = match form.scramble {
                    Scramble::Off => return self.begin(puzzle),
                    Scramble::Anywhere => None,
                    Scramble::Moves(moves) => Some(moves),
                };
                self.seed = self.seed.wrapping_add(1);
                form.awaited = Some(self.seed);
                self.jobs.push(Job::Scramble { puzzle, moves, seed: self.seed });
            }
            _ => {}
        }
    }

    pub(super) fn take_scramble(&mut self, seed: u64, puzzle: Result<Puzzle, ScrambleError>) {
        let Mode::Choose(form) = &mut self.mode else { return };
        if form.awaited.take_if(|awaited| *awaited == seed).is_some() {
            match puzzle {
                Ok(puzzle) => self.begin(puzzle),
                Err(why) => self.refuse(sentence(&why)),
            }
        }
    }

    pub(super) fn begin(&mut self, puzzle: Puzzle) {
        match self.game.new_game(puzzle) {
            Ok(()) => {
                (self.is_played, self.hand.cursor) = (false, Peg::A);
                self.changed();
            }
            Err(why) => self.refuse(sentence(&why)),
        }
    }
}

fn sentence(error: &dyn std::error::Error) -> String {
    let mut text = format!("{error}.");
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}
