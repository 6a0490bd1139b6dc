//! The keys: the main ones in a bar, and all of them on a page.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use crate::app::{App, Mode};

/// A row with no key is a heading.
const HELP: [(&str, &str); 22] = [
    ("", "Play"),
    ("1-9, a-i", "pick up from a peg, then put down (H for peg H)"),
    ("← → Space", "the same, by pointing; also ↑ ↓ and Enter"),
    ("mouse", "click and click, or drag"),
    ("Esc", "put the disk back; close a hint or the review"),
    ("u, r", "undo, redo"),
    ("x", "start this puzzle over"),
    ("n", "set up a new puzzle"),
    ("", "Learn: a game with help before its end sets no best"),
    ("h", "a hint: the subgoal, then the disk, then the move"),
    ("v", "review the wasted moves; ↑ ↓ scroll"),
    ("w", "go back to the first wasted move"),
    ("s", "watch the solution from here"),
    ("", "Watch"),
    ("Space", "pause, or go on"),
    ("← →", "a step back or forward; Home and End go all the way"),
    ("+ -", "faster, slower"),
    ("j", "jump to a move: type its number, then Enter"),
    ("Enter", "take over from here, as a peg's key or a click does"),
    ("Esc", "back to where your game was"),
    ("", "Anywhere"),
    ("q, Ctrl-Z", "quit, suspend"),
];

/// As many of the main keys as fit, the most needed first, and always `?` and `q`.
pub(super) fn bar(app: &App, width: u16) -> Line<'static> {
    let pegs = format!("1-{}", app.game.position().peg_count());
    let review = app.advice.review.as_ref().and_then(|reviewing| reviewing.found.as_ref());
    let mut keys = match &app.mode {
        Mode::Choose(_) => {
            vec![("Enter", "play"), ("↑↓", "choose"), ("←→", "change"), ("Esc", "back")]
        }
        Mode::Watch(watch) if watch.jump.is_some() => vec![("Enter", "jump"), ("Esc", "cancel")],
        Mode::Watch(watch) => {
            let space = ("Space", if watch.is_playing() { "pause" } else { "play " });
            vec![space, ("←→", "step"), ("+-", "speed"), ("j", "jump"), ("Enter", "take over")]
        }
        Mode::Play if app.game.is_solved() => {
            let has_slips = review.is_some_and(|review| !review.slips.is_empty());
            let back = has_slips.then_some(("w", "first wasted move"));
            back.into_iter().chain([("n", "new"), ("x", "start over"), ("u", "undo")]).collect()
        }
        Mode::Play => {
            let peg = (&*pegs, if app.hand.held.is_some() { "put down" } else { "pick up " });
            vec![peg, ("u", "undo"), ("r", "redo"), ("h", "hint"), ("s", "solve"), ("n", "new")]
        }
    };
    loop {
        let item =
            |&(key, action): &(&str, &str)| [key.to_owned().bold(), format!(" {action}  ").dim()];
        let line =
            Line::from_iter(keys.iter().chain(&[("?", "keys"), ("q", "quit")]).flat_map(item));
        if line.width() - 2 <= width.into() || keys.pop().is_none() {
            return line;
        }
    }
}

pub(super) fn help(scrolled: usize, area: Rect, buffer: &mut Buffer) {
    const KEY: u16 = 13;
    let area = area.centered_horizontally(Constraint::Max(68));
    let mut lines = Vec::new();
    for (key, meaning) in HELP {
        if key.is_empty() {
            lines.extend(
                super::wrapped(meaning, area.width)
                    .into_iter()
                    .map(|line| line.bold().underlined()),
            );
            continue;
        }
        let meanings = super::wrapped(meaning, area.width.saturating_sub(KEY));
        for (key, mut line) in [key].into_iter().chain(std::iter::repeat("")).zip(meanings) {
            line.spans.insert(0, format!("  {key:<11}").bold());
            lines.push(line);
        }
    }
    let room = usize::from(area.height.saturating_sub(2));
    let closing =
        if lines.len() > room { "↑↓ scroll, Esc closes" } else { "Press any key to go back." };
    // Scrolling wraps around, so that the state need not know how long the page is.
    let first = scrolled % (lines.len().saturating_sub(room) + 1);
    let shown = lines.into_iter().skip(first).take(room).chain([Line::default(), closing.into()]);
    let text = Text::from_iter(shown);
    let height = Constraint::Length(text.height() as u16);
    text.render(area.centered_vertically(height), buffer);
}
