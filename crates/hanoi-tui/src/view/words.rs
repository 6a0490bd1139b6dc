//! The lines above and below the board.

use hanoi_app::{FollowUp, Tone, View};
use hanoi_engine::text::{self, clock};
use hanoi_engine::{Position, Puzzle};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};

use super::{Theme, wrapped};
use crate::controls::{Controls, Entry, Field, Form};

/// Below this height, the board needs every row that can be spared.
const ROOMY: u16 = 16;
const GAP: &str = "   ";

pub(super) fn header(controls: &Controls, view: &View<'_>, area: Rect) -> Text<'static> {
    let mut lines = Vec::new();
    let puzzle = view.puzzle;
    let is_choosing = matches!(controls.entry, Entry::Form(_));
    if area.height >= ROOMY {
        let subject = if is_choosing { "a new puzzle".into() } else { puzzle.to_string() };
        let title = Line::from_iter(["Tower of Hanoi".bold(), format!("{GAP}{subject}").into()]);
        lines.push(if title.width() > area.width.into() {
            "Tower of Hanoi".bold().into()
        } else {
            title
        });
    }
    lines.push(Line::default());
    for (name, value) in if is_choosing { Vec::new() } else { figures(view) } {
        let item = [Span::from(format!("{name} ")), value.bold()];
        let width = item.iter().map(Span::width).sum::<usize>();
        match lines.last_mut() {
            Some(line) if line.spans.is_empty() => line.extend(item),
            Some(line) if line.width() + GAP.len() + width <= area.width.into() => {
                line.extend([GAP.into()].into_iter().chain(item));
            }
            _ => lines.push(Line::from_iter(item)),
        }
    }
    if puzzle.goal().tower_peg().is_none() && !is_choosing {
        lines.extend(wrapped(&goal(puzzle.goal(), area.width), area.width));
    }
    lines.into()
}

fn figures(view: &View<'_>) -> Vec<(&'static str, String)> {
    let fewest = match view.fewest {
        Some(count) if count.proven => ("Fewest", count.moves.to_string()),
        Some(count) => ("Best known", count.moves.to_string()),
        None => ("Fewest", "...".into()),
    };
    if let Some(watching) = &view.watching {
        let moves = ("Moves", format!("{} of {}", view.moves, watching.last));
        return vec![moves, fewest, ("Speed", watching.speed.to_string())];
    }
    let mut figures = vec![("Moves", view.moves.to_string()), fewest, ("Time", clock(view.time))];
    figures.extend(
        view.best.map(|best| ("Your best", format!("{} in {}", best.moves, clock(best.time)))),
    );
    if view.is_helped {
        figures.push(("Helped", String::new()));
    }
    figures
}

/// Each peg's disks or, if that takes more than a line, each disk's peg.
fn goal(goal: &Position, width: u16) -> String {
    let stack = |peg| {
        let disks: Vec<_> = goal.stack(peg).map(|disk| disk.to_string()).collect();
        format!("{peg}: {}", if disks.is_empty() { "empty".into() } else { disks.join(" ") })
    };
    let stacks = format!("Goal{GAP}{}", goal.pegs().map(stack).collect::<Vec<_>>().join(GAP));
    if stacks.len() <= width.into() { stacks } else { format!("Goal, largest disk first: {goal}") }
}

/// Two rows where there is room, even if one is blank, so that the board stays in its place.
pub(super) fn message(
    controls: &Controls,
    view: &View<'_>,
    theme: Theme,
    area: Rect,
) -> Text<'static> {
    let (sentence, style) = match (view.message.tone, &controls.entry, &view.watching) {
        (Tone::Refusal, ..) => (with_keys(view), theme.refusal()),
        (_, Entry::Form(form), _) if !view.is_scrambling => match form.puzzle() {
            Ok(puzzle) => (choosing(form, &puzzle), Style::new()),
            Err(why) => (hanoi_engine::text::sentence(why), theme.refusal()),
        },
        (_, Entry::Jump(number), Some(watching)) => {
            let digits = number.map(|number| number.to_string()).unwrap_or_default();
            (
                format!("Jump to move ({} to {}): {digits}_", watching.first, watching.last),
                Style::new(),
            )
        }
        (Tone::Win, ..) => (with_keys(view), Style::new().bold()),
        _ => (with_keys(view), Style::new()),
    };
    let styled = |text: &str, style: Style| {
        wrapped(text, area.width).into_iter().map(move |line| line.style(style))
    };
    let mut lines: Vec<_> = styled(&sentence, style).collect();
    let rows = lines.len().clamp(2, (area.height / 5).max(2).into());
    if lines.len() > rows {
        lines[rows - 1].push_span("…");
    }
    lines.resize(rows, Line::default());
    lines.extend(
        controls.warning.iter().flat_map(|warning| styled(warning, theme.refusal()).take(2)),
    );
    lines.into()
}

/// The app's message, and the keys for what may follow it.
fn with_keys(view: &View<'_>) -> String {
    let text = &view.message.text;
    match (view.message.follow_up, view.next_rung) {
        (Some(FollowUp::MoreHint), _) => format!("{text} Press h for more."),
        (Some(FollowUp::HintMove), _) => format!("{text} Press h for the move."),
        (Some(FollowUp::PutBack | FollowUp::Place), _) => {
            format!("{text} Press Esc to put it back.")
        }
        (Some(FollowUp::StartOver), _) => {
            format!("{text} Press x to start over, or n for a new one.")
        }
        (Some(FollowUp::StopWatching), _) => format!("{text} Esc goes back to your game."),
        (Some(FollowUp::NextRung), Some(rung)) => {
            format!("{text} Press l for the ladder's next puzzle: {}.", rung.name)
        }
        _ => text.clone(),
    }
}

fn choosing(form: &Form, puzzle: &Puzzle) -> String {
    let most = hanoi_engine::Game::most_disks(puzzle.goal().peg_count(), puzzle.rules());
    match form.field {
        Field::Disks => format!("1 to {most} disks. Use the arrows, or type a number."),
        Field::Pegs => "3 to 9 pegs. The tower goes from the first to the last.".into(),
        Field::Rules => {
            text::restriction(puzzle.rules()).unwrap_or("A disk moves to any other peg.".into())
        }
        Field::Scramble => {
            "Start from a random position. Type a number to be that many moves from the goal."
                .into()
        }
    }
}
