//! The pegs and their disks.

use hanoi_app::View;
use hanoi_engine::{Disk, Peg, Position};
use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::canvas::Canvas;
use super::geometry::{Geometry, Piece};
use super::theme::{Paint, Theme};
use crate::controls::{Controls, Entry, Flight, Spot};

/// What a board shows.
pub(super) struct Scene {
    pub(super) position: Position,
    goal: Option<Peg>,
    cursor: Option<Peg>,
    held: Option<Disk>,
    flight: Option<Flight>,
    /// The pegs that the held or the hinted disk may go to.
    targets: Vec<Peg>,
    hinted: Option<Disk>,
}

impl Scene {
    pub(super) fn still(position: Position) -> Self {
        let targets = Vec::new();
        Self { position, goal: None, cursor: None, held: None, flight: None, targets, hinted: None }
    }

    pub(super) fn of(controls: &Controls, view: &View<'_>) -> Self {
        if let Entry::Form(form) = &controls.entry {
            let (puzzle, position) =
                form.puzzle().map_or((*view.puzzle, *view.position), |new| (new, *new.start()));
            return Self { goal: puzzle.goal().tower_peg(), ..Self::still(position) };
        }
        let is_in_play = view.watching.is_none() && !controls.app.game().is_solved();
        Self {
            position: *view.position,
            goal: view.puzzle.goal().tower_peg(),
            cursor: is_in_play.then_some(controls.cursor),
            held: view.held.map(|held| held.disk),
            flight: controls.flight,
            targets: view.targets.clone(),
            hinted: view.hinted,
        }
    }

    pub(super) fn render(&self, geometry: &Geometry, theme: Theme, buffer: &mut Buffer) {
        let mut painter = Painter { canvas: Canvas(buffer), geometry, theme };
        painter.base();
        for peg in self.position.pegs() {
            painter.peg(peg, self);
            let mut below = None;
            for (piece, column, floor) in geometry.arrange(peg, &self.resting(peg)) {
                below = painter.piece(piece, (column, floor), below, self.hinted);
            }
        }
        let flying = self.flight.map(|flight| (flight.disk, self.along(&flight, geometry)));
        let held = self.held.zip(self.cursor.map(|peg| self.place(Spot::Above(peg), geometry)));
        if let Some((disk, place)) = flying.or(held) {
            painter.piece(Piece::Disk(disk), place, None, self.hinted);
        }
    }

    fn resting(&self, peg: Peg) -> Vec<Disk> {
        let aloft = self.flight.map(|flight| flight.disk).or(self.held);
        self.position.stack(peg).filter(|&disk| Some(disk) != aloft).collect()
    }

    fn place(&self, spot: Spot, geometry: &Geometry) -> (i32, i32) {
        match spot {
            Spot::On(peg) => (geometry.centre(peg), geometry.floor(self.resting(peg).len())),
            Spot::Above(peg) => (geometry.centre(peg), geometry.sky()),
        }
    }

    /// Up, across and down, at one speed to the eye: a row is as tall as two columns are wide.
    fn along(&self, flight: &Flight, geometry: &Geometry) -> (i32, i32) {
        let (from, to) = (self.place(flight.from, geometry), self.place(flight.to, geometry));
        let sky = geometry.sky();
        let up = 2 * (from.1 - sky);
        let across = (to.0 - from.0).abs();
        let down = 2 * (to.1 - sky);
        let gone = ((up + across + down) as f32 * flight.progress()) as i32;
        let column = from.0 + (gone - up).clamp(0, across) * (to.0 - from.0).signum();
        (column, sky + (up - gone).max(gone - up - across).max(0) / 2)
    }
}

struct Painter<'a> {
    canvas: Canvas<'a>,
    geometry: &'a Geometry,
    theme: Theme,
}

impl Painter<'_> {
    /// The half row that the lowest disk would rest on, over a floor. A disk of even thickness
    /// sits half a row lower, so that its number is in its middle.
    fn half(&self, floor: i32) -> i32 {
        2 * floor + 1 - self.geometry.thickness % 2
    }

    fn base(&mut self) {
        let half = self.half(self.geometry.base);
        self.canvas.fill(self.geometry.columns(), half..half + 1, self.theme.stand());
    }

    fn peg(&mut self, peg: Peg, scene: &Scene) {
        let Geometry { base, cell, thickness, .. } = *self.geometry;
        let centre = self.geometry.centre(peg);
        let sky = self.geometry.sky();
        let stand = self.theme.stand();
        if thickness == 1 || !self.theme.colour {
            (sky + 1..base).for_each(|row| self.canvas.write(centre, row, "┃", stand.into()));
        } else {
            self.canvas.fill(centre..centre + 1, 2 * sky + 3..self.half(base), stand);
        }
        if scene.targets.contains(&peg) {
            // A lifted disk of even thickness hangs into the row of marks.
            let is_covered =
                scene.held.is_some() && scene.cursor == Some(peg) && thickness % 2 == 0;
            let row = if is_covered { sky + 1 } else { sky };
            self.canvas.write(centre, row, "▼", Style::new().bold());
        }
        let key = peg.index() + 1;
        let is_goal = scene.goal == Some(peg);
        let name = match cell {
            12.. if is_goal => format!(" {key}·{peg} goal "),
            6.. => format!(" {key}·{peg}{}", if is_goal { '*' } else { ' ' }),
            _ => format!(" {peg}{}", if is_goal { '*' } else { ' ' }),
        };
        let style = if scene.cursor == Some(peg) { Style::new().reversed() } else { Style::new() };
        self.canvas.write(centre, base + 1, &name, style.bold());
    }

    fn piece(
        &mut self,
        piece: Piece,
        (centre, floor): (i32, i32),
        below: Option<Paint>,
        hinted: Option<Disk>,
    ) -> Option<Paint> {
        let (disk, reach) = match piece {
            Piece::Disk(disk) => (disk, self.geometry.reach(disk)),
            Piece::Chip(disk) => (disk, 2),
            Piece::Gap => return None,
            Piece::Hidden(disks) => {
                self.canvas.write(
                    centre,
                    floor - 1,
                    &format!("{:>3}", format!("+{disks}")),
                    Style::new(),
                );
                return None;
            }
        };
        let paint = self.theme.disk(disk, below);
        let thickness = self.geometry.thickness;
        let side = reach / 2;
        let bottom = self.half(floor);
        let middle = floor - (thickness + 1) / 2;
        // With no colour to tell disks apart, a seam does.
        let seam = i32::from(!self.theme.colour);
        if seam == thickness {
            self.canvas.write(centre, middle, &"▇".repeat(2 * side as usize + 1), Style::new());
        } else {
            let halves = bottom - 2 * thickness..bottom - seam;
            self.canvas.fill(centre - side..centre + side + 1, halves, paint.body);
        }
        if reach % 2 == 1 {
            self.canvas.write(centre - side - 1, middle, "▐", paint.body.into());
            self.canvas.write(centre + side + 1, middle, "▌", paint.body.into());
        }
        self.canvas.write(centre, middle, &format!("{disk:^3}"), paint.number());
        if hinted == Some(disk) {
            let aside = (reach + 1) / 2 + 1;
            self.canvas.write(centre - aside, middle, "▸", Style::new().bold());
            self.canvas.write(centre + aside, middle, "◂", Style::new().bold());
        }
        Some(paint)
    }
}
