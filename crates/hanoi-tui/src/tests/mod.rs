//! The controls and its view together, with no terminal: jobs run in place, and time is told.

#[cfg(unix)]
mod guard;
mod monkey;
mod playing;
mod screens;
mod watching;

use std::time::Duration;

use crossterm::event::KeyCode;
use hanoi_engine::{Game, Puzzle, Setup, Solver};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::Opening;
use crate::controls::{Controls, Input};
use crate::view::{self, Theme};

fn tower(disks: usize) -> Setup {
    Puzzle::setup().disks(disks)
}

fn open(setup: Setup, opening: Opening) -> Controls {
    let mut ui = Controls::new(Game::new(setup.build().unwrap()).unwrap(), opening, 1);
    ui.finish_jobs();
    ui
}

fn playing(setup: Setup) -> Controls {
    open(setup, Opening::Play)
}

fn key(letter: char) -> Input {
    Input::Key(match letter {
        '←' => KeyCode::Left,
        '→' => KeyCode::Right,
        '↑' => KeyCode::Up,
        '↓' => KeyCode::Down,
        '⏎' => KeyCode::Enter,
        '⎋' => KeyCode::Esc,
        '⌫' => KeyCode::Backspace,
        '⇤' => KeyCode::Home,
        '⇥' => KeyCode::End,
        _ => KeyCode::Char(letter),
    })
}

impl Controls {
    fn finish_jobs(&mut self) -> &mut Self {
        loop {
            let requests = self.app.take_requests();
            if requests.is_empty() {
                return self;
            }
            requests.into_iter().for_each(|request| self.receive(request.run(&Solver::new())));
        }
    }

    /// Presses keys while no job is done.
    fn hurry(&mut self, keys: &str) -> &mut Self {
        keys.chars().for_each(|letter| assert_eq!(self.update(key(letter)), None));
        self
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        keys.chars().fold(self, |ui, letter| ui.hurry(&letter.to_string()).finish_jobs())
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.tick(Duration::from_millis(milliseconds));
        self
    }

    fn buffer(&self, width: u16, height: u16, colour: bool) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        view::render(self, Theme { colour }, &mut buffer);
        buffer
    }

    fn screen(&self, width: u16, height: u16) -> String {
        let buffer = self.buffer(width, height, false);
        let row = |y| (0..width).map(|x| buffer[(x, y)].symbol()).collect::<String>();
        (0..height).map(|y| row(y).trim_end().to_owned() + "\n").collect()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        let screen = self.screen(100, 30);
        assert!(screen.contains(text), "{text:?} is not in:\n{screen}");
        self
    }

    #[track_caller]
    fn is_at(&mut self, position: &str, moves: u128) -> &mut Self {
        assert_eq!(
            (&*self.app.game().position().to_string(), self.app.game().moves_made()),
            (position, moves)
        );
        self
    }
}
