//! The keys while something is being watched.

use crossterm::event::KeyCode;
use hanoi_app::{Command, Playback};

use super::{Controls, Entry, typed};

impl Controls {
    pub(super) fn watch_key(&mut self, key: KeyCode) {
        let view = self.app.view();
        let Some(watching) = view.watching else { return };
        if let Entry::Jump(number) = std::mem::replace(&mut self.entry, Entry::None) {
            match (key, number) {
                (KeyCode::Enter, Some(number)) => {
                    self.apply(Command::Playback(Playback::Jump(number)))
                }
                (KeyCode::Enter | KeyCode::Esc, _) => {}
                _ => self.entry = Entry::Jump(typed(number, key)),
            }
            return;
        }
        let playback = match key {
            KeyCode::Char(' ' | 'p' | 'P') => Playback::Toggle,
            KeyCode::Right | KeyCode::Char('r' | 'R') => Playback::Forward,
            KeyCode::Left | KeyCode::Char('u' | 'U') => Playback::Back,
            KeyCode::Home => Playback::Jump(0),
            KeyCode::End => Playback::Jump(u128::MAX),
            KeyCode::Up | KeyCode::Char('+' | '=') => Playback::Faster,
            KeyCode::Down | KeyCode::Char('-' | '_') => Playback::Slower,
            KeyCode::Char('o' | 'O') => Playback::Over,
            KeyCode::Char('t' | 'T') => Playback::StepThroughCalls(!watching.steps_through_calls),
            KeyCode::Char('j' | 'J') => return self.entry = Entry::Jump(None),
            KeyCode::Enter | KeyCode::Char('s' | 'S') => Playback::TakeOver,
            KeyCode::Esc if !watching.is_replay => Playback::Stop,
            _ => {
                if let Some(peg) =
                    self.peg_named(key).filter(|peg| peg.index() < view.position.peg_count())
                {
                    self.apply(Command::Lift(peg));
                }
                return;
            }
        };
        self.apply(Command::Playback(playback));
    }
}
