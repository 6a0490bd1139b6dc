//! The lines above and below the board.

use hanoi_engine::text::{self, clock};
use hanoi_engine::{Position, Puzzle};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};

use super::{Theme, wrapped};
use crate::app::{App, Degree, Field, Form, Mode, Notice, Watch};

/// Below this height, the board needs every row that can be spared.
const ROOMY: u16 = 16;
const GAP: &str = "   ";

pub(super) fn header(app: &App, area: Rect) -> Text<'static> {
    let mut lines = Vec::new();
    let puzzle = app.game.puzzle();
    if area.height >= ROOMY {
        let subject = match app.mode {
            Mode::Choose(_) => "a new puzzle".into(),
            _ => puzzle.to_string(),
        };
        let title = Line::from_iter(["Tower of Hanoi".bold(), format!("{GAP}{subject}").into()]);
        lines.push(if title.width() > area.width.into() {
            "Tower of Hanoi".bold().into()
        } else {
            title
        });
    }
    let is_choosing = matches!(app.mode, Mode::Choose(_));
    lines.push(Line::default());
    for (name, value) in if is_choosing { Vec::new() } else { figures(app) } {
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

fn figures(app: &App) -> Vec<(&'static str, String)> {
    let fewest = match app.fewest() {
        Some(count) if count.proven => ("Fewest", count.moves.to_string()),
        Some(count) => ("Best known", count.moves.to_string()),
        None => ("Fewest", "...".into()),
    };
    if let Mode::Watch(watch) = &app.mode {
        let all = watch.earlier.saturating_add(watch.reel.len());
        let moves = ("Moves", format!("{} of {all}", watch.moves()));
        return vec![moves, fewest, ("Speed", format!("{}/s", watch.speed()))];
    }
    let mut figures = vec![
        ("Moves", app.game.moves_made().to_string()),
        fewest,
        ("Time", clock(app.game.time())),
    ];
    figures.extend(
        app.best().map(|best| ("Your best", format!("{} in {}", best.moves, clock(best.time)))),
    );
    figures.extend(app.game.is_helped().then(|| ("Helped", String::new())));
    figures
}

/// Each peg's disks or, if that takes more than a line, each disk's peg.
fn goal(goal: &Position, width: u16) -> String {
    let stack = |peg| {
        let disks = Vec::from_iter(goal.stack(peg).map(|disk| disk.to_string()));
        format!("{peg}: {}", if disks.is_empty() { "empty".into() } else { disks.join(" ") })
    };
    let stacks = format!("Goal{GAP}{}", Vec::from_iter(goal.pegs().map(stack)).join(GAP));
    if stacks.len() <= width.into() { stacks } else { format!("Goal, largest disk first: {goal}") }
}

/// Two rows where there is room, even if one is blank, so that the board stays in its place.
pub(super) fn message(app: &App, theme: Theme, area: Rect) -> Text<'static> {
    let (sentence, style) = match (&app.notice, &app.mode) {
        (Some(Notice::Refusal(why)), _) => (why.clone(), theme.refusal()),
        (Some(Notice::Plain(sentence)), _) => (sentence.clone(), Style::new()),
        (None, Mode::Choose(form)) => match form.puzzle() {
            Ok(puzzle) => (choosing(form, &puzzle), Style::new()),
            Err(why) => (why, theme.refusal()),
        },
        (None, Mode::Watch(watch)) => (watching(app, watch), Style::new()),
        (None, Mode::Play) => playing(app),
    };
    let styled = |text: &str, style: Style| {
        wrapped(text, area.width).into_iter().map(move |line| line.style(style))
    };
    let mut lines = Vec::from_iter(styled(&sentence, style));
    let rows = lines.len().clamp(2, (area.height / 5).max(2).into());
    if lines.len() > rows {
        lines[rows - 1].push_span("…");
    }
    lines.resize(rows, Line::default());
    lines.extend(app.warning.iter().flat_map(|warning| styled(warning, theme.refusal()).take(2)));
    lines.into()
}

fn playing(app: &App) -> (String, Style) {
    let (game, advice) = (&app.game, &app.advice);
    if game.is_solved() {
        let praise = if advice.is_new_best { " A new personal best!" } else { "" };
        return (solved(app, game.moves_made()) + praise, Style::new().bold());
    }
    let sentence = match (advice.degree, &advice.route) {
        (_, None) if advice.wants_to_watch || advice.degree.is_some() => {
            Some("Searching...".into())
        }
        (Some(Degree::Subgoal), Some(route)) => {
            text::aim(route).map(|aim| aim + " Press h for more.")
        }
        (Some(Degree::Disk), _) => advice.step(Degree::Disk).map(|step| {
            format!("Move disk {}, from {}. Press h for the move.", step.disk, step.from)
        }),
        (Some(Degree::Move), Some(route)) => text::hint(route),
        _ => app.hand.held.map(|(disk, _)| match app.targets().is_empty() {
            true => format!("Disk {disk} has nowhere to go. Press Esc to put it back."),
            false => format!("Put disk {disk} on a peg marked ▼, or press Esc to put it back."),
        }),
    };
    let task =
        || [text::task(game.puzzle())].into_iter().chain(text::restriction(game.puzzle().rules()));
    (sentence.unwrap_or_else(|| Vec::from_iter(task()).join(" ")), Style::new())
}

fn solved(app: &App, moves: u128) -> String {
    match app.fewest() {
        Some(fewest) => text::solved_in(app.game.puzzle(), moves, fewest),
        None => format!("Solved in {}.", text::plural(moves, "move")),
    }
}

fn watching(app: &App, watch: &Watch) -> String {
    if let Some(number) = watch.jump {
        let (first, digits) = (watch.earlier, number.map(|number| number.to_string()));
        let last = first.saturating_add(watch.reel.len());
        return format!("Jump to move ({first} to {last}): {}_", digits.unwrap_or_default());
    }
    match (watch.reel.steps_after(watch.reel.at()).next(), &watch.remark) {
        (Some(step), _) => {
            let state = if watch.is_playing() { "Playing" } else { "Paused" };
            format!("{state}. Next: disk {} from {} to {}.", step.disk, step.from, step.to)
        }
        (None, Some(remark)) => remark.clone(),
        (None, None) => solved(app, watch.moves()) + " Esc goes back to your game.",
    }
}

fn choosing(form: &Form, puzzle: &Puzzle) -> String {
    let most = hanoi_engine::Game::most_disks(puzzle.goal().peg_count(), puzzle.rules());
    match form.field {
        _ if form.awaited.is_some() => "Searching for a scramble...".into(),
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
