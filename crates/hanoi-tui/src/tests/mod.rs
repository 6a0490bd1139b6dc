//! The app and its view together, with no terminal: jobs run in place, and time is told.

mod guard;
mod monkey;
mod playing;
mod screens;
mod watching;

use std::time::Duration;

use crossterm::event::KeyCode;
use hanoi_engine::{Game, Puzzle, Setup};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::Opening;
use crate::app::{App, Input};
use crate::view::{self, Theme};

fn tower(disks: usize) -> Setup {
    Puzzle::setup().disks(disks)
}

fn open(setup: Setup, opening: Opening) -> App {
    let mut app = App::new(Game::new(setup.build().unwrap()).unwrap(), opening, 1);
    app.finish_jobs();
    app
}

fn playing(setup: Setup) -> App {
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

impl App {
    fn finish_jobs(&mut self) -> &mut Self {
        while !self.jobs.is_empty() {
            std::mem::take(&mut self.jobs).into_iter().for_each(|job| self.receive(job.run()));
        }
        self
    }

    /// Presses keys while no job is done.
    fn hurry(&mut self, keys: &str) -> &mut Self {
        keys.chars().for_each(|letter| assert_eq!(self.update(key(letter)), None));
        self
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        keys.chars().fold(self, |app, letter| app.hurry(&letter.to_string()).finish_jobs())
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
        let row = |y| String::from_iter((0..width).map(|x| buffer[(x, y)].symbol()));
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
        assert_eq!((&*self.game.position().to_string(), self.game.moves_made()), (position, moves));
        self
    }
}
