//! Draws the app. Nothing here changes it.

mod board;
mod canvas;
mod geometry;
mod keys;
mod panel;
mod theme;
mod words;

use board::Scene;
use geometry::Geometry;
use hanoi_app::View;
use hanoi_engine::Peg;
use panel::Panel;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;
pub(crate) use theme::Theme;

use crate::controls::Controls;

const NARROWEST: u16 = 28;
const TOO_SMALL: &str = "The window is too small. Enlarge it, or press q to quit.";

/// Where everything goes.
struct Page<'a> {
    header: (Rect, Text<'static>),
    footer: (Rect, Text<'static>),
    middle: Rect,
    board: Option<(Scene, Geometry)>,
    panel: Option<(Rect, Panel<'a>)>,
}

impl<'a> Page<'a> {
    /// `None` if not even the compact board fits.
    fn new(controls: &'a Controls, view: &'a View<'a>, theme: Theme, area: Rect) -> Option<Self> {
        if area.width < NARROWEST {
            return None;
        }
        let area = area.inner(Margin::new(1, 0));
        let header = words::header(controls, view, area);
        let mut footer = words::message(controls, view, theme, area);
        footer.push_line(keys::bar(controls, view, area.width));
        let rows = |text: &Text<'_>| Constraint::Length(text.height() as u16);
        let [top, middle, bottom] =
            Layout::vertical([rows(&header), Constraint::Fill(1), rows(&footer)]).areas(area);

        let scene = Scene::of(controls, view);
        let alone = Geometry::new(&scene.position, middle);
        let (board, panel) = match Panel::of(controls, view)
            .and_then(|panel| Some((panel, panel.width(middle)?)))
        {
            None => (Some(alone?), None),
            Some((panel, width)) => {
                let wanted = Constraint::Length(width);
                let [left, right] =
                    Layout::horizontal([Constraint::Fill(1), wanted]).spacing(1).areas(middle);
                match Geometry::new(&scene.position, left) {
                    Some(beside) if left.width >= NARROWEST => (Some(beside), Some((right, panel))),
                    _ if panel.outranks_board() && middle.height >= 4 => {
                        (None, Some((middle, panel)))
                    }
                    _ => (Some(alone?), None),
                }
            }
        };
        let board = board.map(|geometry| (scene, geometry));
        Some(Self { header: (top, header), footer: (bottom, footer), middle, board, panel })
    }
}

pub(crate) fn render(controls: &Controls, theme: Theme, buffer: &mut Buffer) {
    let area = buffer.area;
    let view = controls.app.view();
    let Some(page) = Page::new(controls, &view, theme, area) else {
        return Text::from(wrapped(TOO_SMALL, area.width)).render(area, buffer);
    };
    if let Some((page, scrolled)) = controls.help {
        return keys::help(page, scrolled, area, buffer);
    }
    for (area, text) in [page.header, page.footer] {
        text.render(area, buffer);
    }
    if let Some((scene, geometry)) = page.board {
        scene.render(&geometry, theme, buffer);
    }
    if let Some((area, panel)) = page.panel {
        panel.render(theme, area, buffer);
    }
}

/// The peg whose column of the board holds this point.
pub(crate) fn peg_at(controls: &Controls, area: Rect, point: Position) -> Option<Peg> {
    let view = controls.app.view();
    let page = Page::new(controls, &view, Theme { colour: false }, area)?;
    if !(page.middle.top()..page.middle.bottom()).contains(&point.y) {
        return None;
    }
    let (_, geometry) = page.board?;
    geometry.peg_at(point.x)
}

fn wrapped(text: &str, width: u16) -> Vec<Line<'static>> {
    let lines = textwrap::wrap(text, usize::from(width.max(1)));
    lines.into_iter().map(|line| line.into_owned().into()).collect()
}
