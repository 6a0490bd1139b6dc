//! What stands beside the board.

use hanoi_app::{App, Beat, Reviewing, Trace, View, Watching};
use hanoi_engine::{Subgoal, text};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, BorderType, Padding, Widget};

use super::{Geometry, Scene, Theme, wrapped};
use crate::controls::{Controls, Entry, Field, Form};

const TALLEST: u16 = 68;
const NARROW_STACK: u16 = 17;

#[derive(Clone, Copy)]
pub(super) enum Panel<'a> {
    Goal(&'a hanoi_engine::Position),
    /// With how many of its entries are scrolled past.
    Review(Reviewing<'a>, usize),
    Stack(&'a App, &'a View<'a>, &'a Trace),
    Moves(&'a App, &'a View<'a>, &'a Watching),
    Form(&'a Form),
}

impl<'a> Panel<'a> {
    pub(super) fn of(controls: &'a Controls, view: &'a View<'a>) -> Option<Self> {
        let goal = view.puzzle.goal();
        match (&controls.entry, &view.watching, view.review) {
            (Entry::Form(form), ..) => Some(Self::Form(form)),
            (_, Some(Watching { trace: Some(trace), .. }), _) => {
                Some(Self::Stack(&controls.app, view, trace))
            }
            (_, Some(watching), _) => Some(Self::Moves(&controls.app, view, watching)),
            (.., Some(reviewing)) => Some(Self::Review(reviewing, controls.scrolled)),
            _ => goal.tower_peg().is_none().then_some(Self::Goal(goal)),
        }
    }

    /// Its width beside the board. A goal too large to draw has none, and stays a line of text.
    pub(super) fn width(self, room: Rect) -> Option<u16> {
        let narrowest = match (self, room.width) {
            (Self::Stack(..), ..59) => NARROW_STACK,
            (Self::Stack(..) | Self::Moves(..), 78..) => 34,
            _ => 30,
        };
        let width = (room.width / 3).clamp(narrowest, 56);
        let inside = Rect::new(0, 0, width - 4, room.height.saturating_sub(2));
        match self {
            Self::Goal(goal) => Geometry::new(goal, inside).map(|_| width),
            _ => Some(width),
        }
    }

    /// Whether it takes the board's place where both do not fit.
    pub(super) fn outranks_board(self) -> bool {
        matches!(self, Self::Form(_) | Self::Review(..))
    }

    pub(super) fn render(self, theme: Theme, area: Rect, buffer: &mut Buffer) {
        let title = match self {
            Self::Goal(_) => " Goal ",
            Self::Review(..) => " Review ",
            Self::Stack(..) => " Call stack ",
            Self::Moves(..) => " Moves ",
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
                if let Some(geometry) = Geometry::new(goal, inside) {
                    Scene::still(*goal).render(&geometry, theme, buffer);
                }
                return;
            }
            Self::Review(reviewing, scrolled) => review(reviewing, scrolled, inside),
            Self::Stack(app, view, trace) => stack(app, view, trace, inside),
            Self::Moves(app, view, watching) => moves(app, view.moves, watching, inside),
            Self::Form(form) => fields(form, inside),
        };
        Text::from(lines).render(inside, buffer);
    }
}

fn review(reviewing: Reviewing<'_>, scrolled: usize, area: Rect) -> Vec<Line<'static>> {
    let Reviewing::Found(review) = reviewing else { return vec!["Searching...".into()] };
    let mut lines: Vec<_> =
        wrapped(&text::waste(review), area.width).into_iter().map(Stylize::bold).collect();
    if let Some(first) = review.slips.first() {
        lines.extend(wrapped(
            &format!("Press w to go back to just before move {}.", first.number),
            area.width,
        ));
    }
    let left = (review.patterns.len() + review.slips.len()).saturating_sub(scrolled);
    let entries = review.patterns.iter().map(|pattern| pattern as &dyn ToString);
    let entries = entries.chain(review.slips.iter().map(|slip| slip as &dyn ToString));
    for (shown, entry) in entries.skip(scrolled).enumerate() {
        let words = wrapped(&entry.to_string(), area.width);
        let is_last = shown + 1 == left;
        let rows_after = if is_last { 1 } else { 2 };
        if shown > 0 && lines.len() + words.len() + rows_after > area.height.into() {
            lines.push(format!("↓ {} more", left - shown).into());
            break;
        }
        lines.push(if shown == 0 && scrolled > 0 {
            format!("↑ {} more", scrolled).into()
        } else {
            Line::default()
        });
        lines.extend(words);
    }
    lines
}

/// The calls under way, and the next move or what has just happened. A deep stack is folded in
/// its middle.
fn stack(app: &App, view: &View<'_>, trace: &Trace, area: Rect) -> Vec<Line<'static>> {
    let is_narrow = area.width < NARROW_STACK + 4;
    let step = |made: u128| {
        let step = app.watched_moves(made).next()?;
        Some(if is_narrow {
            format!("{} {}→{}", step.disk, step.from, step.to)
        } else {
            format!("disk {} from {} to {}", step.disk, step.from, step.to)
        })
    };
    let event = match trace.beat {
        Beat::NextMove => step(view.moves).map(|next| format!("▸ {next}")),
        Beat::Start => Some("▸ ready".into()),
        Beat::Called => Some("▸ called".into()),
        Beat::Moved => step(view.moves - 1).map(|last| format!("▸ moved {last}")),
        _ => (!trace.frames.is_empty()).then(|| "◂ returned".into()),
    };
    let Some(event) = event else { return wrapped("Every call has returned.", area.width) };
    let frames =
        trace.frames.iter().filter(|frame| trace.beat != Beat::NextMove || !frame.is_single_move);
    let mut calls: Vec<_> = frames
        .map(|frame| match frame.subgoal {
            Some(subgoal) if is_narrow => brief(subgoal),
            Some(subgoal) => subgoal.to_string(),
            None => "no moves".into(),
        })
        .collect();
    let room = usize::from(area.height).saturating_sub(1).max(2);
    if calls.len() > room {
        let kept = room / 5;
        let folded = calls.len() - room + 1;
        calls.splice(
            kept..kept + folded,
            [format!("... {folded} more{}", if is_narrow { "" } else { " calls" })],
        );
    }
    // Indented only if the deepest stack would fit, so that the lines do not jump about.
    let spare = usize::from(area.width).saturating_sub(if is_narrow {
        "1-2 A>C".len()
    } else {
        "disks 1-2 from A to C".len()
    });
    let step_in = (spare / view.position.disk_count().saturating_sub(1).max(1)).min(2);
    let indent = |depth: usize| " ".repeat(step_in * depth);
    let margin =
        (step_in * calls.len()).min(usize::from(area.width).saturating_sub(event.chars().count()));
    let last = Line::from(" ".repeat(margin) + &event).bold();
    let calls = calls
        .iter()
        .enumerate()
        .flat_map(|(depth, call)| wrapped(&(indent(depth) + call), area.width));
    let mut lines: Vec<_> = calls.chain([last]).collect();
    lines.split_off(lines.len().saturating_sub(area.height.into()))
}

/// `1-3 A→C`.
fn brief(Subgoal { smallest, largest, from, to, .. }: Subgoal) -> String {
    let disks =
        if smallest == largest { largest.to_string() } else { format!("{smallest}-{largest}") };
    let from = from.map(|peg| peg.to_string()).unwrap_or_default();
    format!("{disks} {from}→{}", to.map_or("goal".into(), |peg| peg.to_string()))
}

/// The moves around the next one, for a route that comes from no recursion.
fn moves(app: &App, made: u128, watching: &Watching, area: Rect) -> Vec<Line<'static>> {
    let rows = u128::from(area.height);
    let first =
        made.saturating_sub(rows / 2).min(watching.last.saturating_sub(rows)).max(watching.first);
    let last = first.saturating_add(rows).min(watching.last);
    let digits = last.to_string().len();
    let line = |(before, step): (u128, hanoi_engine::Step)| {
        let words = format!("{:>digits$}  {}  disk {}", before + 1, step.as_move(), step.disk);
        if before == made {
            Line::from(format!("▸ {words}")).bold()
        } else {
            format!("  {words}").into()
        }
    };
    (first..last).zip(app.watched_moves(first)).map(line).collect()
}

fn fields(form: &Form, area: Rect) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for field in Field::ALL {
        let name = format!("{:<9}", format!("{field:?}"));
        let value = form.value(field);
        if area.height >= 8 {
            lines.push(Line::default());
        }
        lines.push(if field == form.field {
            Line::from_iter([name.bold(), format!("◂ {value:^10} ▸").reversed()])
        } else {
            format!("{name}  {value:^10}").into()
        });
    }
    lines
}
