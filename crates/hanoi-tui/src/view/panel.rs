//! What stands beside the board.

use hanoi_engine::text;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, BorderType, Padding, Widget};

use super::{Geometry, Scene, Theme, wrapped};
use crate::app::{App, Field, Form, Mode, Reviewing, Watch};

const TALLEST: u16 = 68;

#[derive(Clone, Copy)]
pub(super) enum Panel<'a> {
    Goal(&'a hanoi_engine::Position),
    Review(&'a Reviewing),
    Reel(&'a Watch),
    Form(&'a Form),
}

impl<'a> Panel<'a> {
    pub(super) fn of(app: &'a App) -> Option<Self> {
        let goal = app.game.puzzle().goal();
        match (&app.mode, &app.advice.review) {
            (Mode::Choose(form), _) => Some(Self::Form(form)),
            (Mode::Watch(watch), _) => Some(Self::Reel(watch)),
            (Mode::Play, Some(reviewing)) => Some(Self::Review(reviewing)),
            (Mode::Play, None) => goal.tower_peg().is_none().then_some(Self::Goal(goal)),
        }
    }

    /// Its width beside the board. A goal too large to draw has none, and stays a line of text.
    pub(super) fn width(self, room: Rect) -> Option<u16> {
        let narrowest = if matches!(self, Self::Reel(_)) && room.width >= 78 { 34 } else { 30 };
        let width = (room.width / 3).clamp(narrowest, 56);
        let inside = Rect::new(0, 0, width - 4, room.height.saturating_sub(2));
        match self {
            Self::Goal(goal) => Geometry::new(goal, inside).map(|_| width),
            _ => Some(width),
        }
    }

    /// Whether it takes the board's place where both do not fit.
    pub(super) fn outranks_board(self) -> bool {
        matches!(self, Self::Form(_) | Self::Review(_))
    }

    pub(super) fn render(self, theme: Theme, area: Rect, buffer: &mut Buffer) {
        let title = match self {
            Self::Goal(_) => " Goal ",
            Self::Review(_) => " Review ",
            Self::Reel(watch) if watch.reel.is_recursive() => " Call stack ",
            Self::Reel(_) => " Moves ",
            Self::Form(_) => " New puzzle ",
        };
        let block = Block::bordered().border_type(BorderType::Rounded).border_style(theme.stand());
        let block = block.title(title.reset().bold()).padding(Padding::horizontal(1));
        let area = area.centered_vertically(Constraint::Max(TALLEST));
        let inside = if area.height < 6 { area } else { block.inner(area) };
        if inside != area {
            block.render(area, buffer);
        }
        let lines = match self {
            Self::Goal(goal) => {
                let draw = |geometry| Scene::still(*goal).render(&geometry, theme, buffer);
                return Geometry::new(goal, inside).into_iter().for_each(draw);
            }
            Self::Review(reviewing) => review(reviewing, inside),
            Self::Reel(watch) if watch.reel.is_recursive() => stack(watch, inside),
            Self::Reel(watch) => moves(watch, inside),
            Self::Form(form) => fields(form, inside),
        };
        Text::from(lines).render(inside, buffer);
    }
}

fn review(reviewing: &Reviewing, area: Rect) -> Vec<Line<'static>> {
    let Some(review) = &reviewing.found else { return vec!["Searching...".into()] };
    let mut lines =
        Vec::from_iter(wrapped(&text::waste(review), area.width).into_iter().map(Stylize::bold));
    if let Some(first) = review.slips.first() {
        lines.extend(wrapped(
            &format!("Press w to go back to just before move {}.", first.number),
            area.width,
        ));
    }
    let slips = &review.slips[reviewing.scrolled..];
    for (shown, slip) in slips.iter().enumerate() {
        let words = wrapped(&slip.to_string(), area.width);
        let is_last = shown + 1 == slips.len();
        if shown > 0 && lines.len() + words.len() + 2 - usize::from(is_last) > area.height.into() {
            lines.push(format!("↓ {} more", slips.len() - shown).into());
            break;
        }
        lines.push(if shown == 0 && reviewing.scrolled > 0 {
            format!("↑ {} more", reviewing.scrolled).into()
        } else {
            Line::default()
        });
        lines.extend(words);
    }
    lines
}

/// The calls under way, down to the next move. A deep stack is folded in its middle.
fn stack(watch: &Watch, area: Rect) -> Vec<Line<'static>> {
    let Some(step) = watch.reel.steps_after(watch.reel.at()).next() else {
        return vec!["Every call has returned.".into()];
    };
    let mut calls =
        Vec::from_iter(watch.reel.calls().iter().map(|call| call.subgoal().to_string()));
    let room = usize::from(area.height).saturating_sub(1).max(2);
    if calls.len() > room {
        let (kept, folded) = (room / 5, calls.len() - room + 1);
        calls.splice(kept..kept + folded, [format!("... {folded} more calls")]);
    }
    let next = format!("▸ disk {} from {} to {}", step.disk, step.from, step.to);
    // Indented only if the deepest stack would fit, so that the lines do not jump about.
    let spare = usize::from(area.width).saturating_sub("disks 1-2 from A to C".len());
    let step_in = (spare / watch.reel.position().disk_count().saturating_sub(1).max(1)).min(2);
    let indent = |depth: usize| " ".repeat(step_in * depth);
    let last = Line::from(indent(calls.len()) + &next).bold();
    let calls = calls
        .iter()
        .enumerate()
        .flat_map(|(depth, call)| wrapped(&(indent(depth) + call), area.width));
    let mut lines = Vec::from_iter(calls.chain([last]));
    lines.split_off(lines.len().saturating_sub(area.height.into()))
}

/// The moves around the next one, for a route that comes from no recursion.
fn moves(watch: &Watch, area: Rect) -> Vec<Line<'static>> {
    let (reel, rows) = (&watch.reel, u128::from(area.height));
    let first = reel.at().saturating_sub(rows / 2).min(reel.len().saturating_sub(rows));
    let digits = watch
        .earlier
        .saturating_add(first + rows)
        .min(watch.earlier.saturating_add(reel.len()))
        .to_string()
        .len();
    let line = |(made, step): (u128, hanoi_engine::Step)| {
        let number = watch.earlier.saturating_add(made + 1);
        let words = format!("{number:>digits$}  {}  disk {}", step.as_move(), step.disk);
        if made == reel.at() {
            Line::from(format!("▸ {words}")).bold()
        } else {
            format!("  {words}").into()
        }
    };
    (first..first + rows).zip(reel.steps_after(first)).map(line).collect()
}

fn fields(form: &Form, area: Rect) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for field in Field::ALL {
        let (name, value) = (format!("{:<9}", format!("{field:?}")), form.value(field));
        lines.extend((area.height >= 8).then(Line::default));
        lines.push(match field == form.field {
            true => Line::from_iter([name.bold(), format!("◂ {value:^10} ▸").reversed()]),
            false => format!("{name}  {value:^10}").into(),
        });
    }
    lines
}
