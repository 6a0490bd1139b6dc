//! The keys: the main ones in a bar, and all of them on a page.

use hanoi_app::{Reviewing, View};
use hanoi_engine::text;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use crate::controls::{Controls, Entry, Help};

/// A row with no key is a heading.
const HELP: [(&str, &str); 22] = [
    ("", "Play"),
    ("1-9, a-i", "pick up from a peg, then put down (H for peg H)"),
    ("← → Space", "the same, by pointing; also ↑ ↓ and Enter"),
    ("mouse", "click and click, or drag"),
    ("Esc", "put the disk back; close a hint or the review"),
    ("u, r, x", "undo, redo, start this puzzle over"),
    ("n, l", "set up a new puzzle, go on up the ladder"),
    ("", "Learn: a game with help before its end sets no best"),
    ("h", "a hint: the subgoal, then the disk, then the move"),
    ("v", "review the wasted moves; ↑ ↓ scroll"),
    ("w", "go back to the first wasted move"),
    ("s", "watch the solution from here"),
    ("", "Watch"),
    ("Space", "pause, or go on"),
    ("← →", "a step back or forward; Home and End go all the way"),
    ("+ -", "faster, slower"),
    ("t o", "step through the calls too; step over one"),
    ("j", "jump to a move: type its number, then Enter"),
    ("Enter", "take over from here, as a peg's key or a click does"),
    ("Esc", "back to where your game was"),
    ("", "Anywhere"),
    ("q, Ctrl-Z", "quit, suspend"),
];

/// As many of the main keys as fit, the most needed first, and always `?` and `q`.
pub(super) fn bar(controls: &Controls, view: &View<'_>, width: u16) -> Line<'static> {
    let pegs = format!("1-{}", view.position.peg_count());
    let mut keys = match (&controls.entry, &view.watching) {
        (Entry::Form(_), _) => {
            vec![("Enter", "play"), ("↑↓", "choose"), ("←→", "change"), ("Esc", "back")]
        }
        (Entry::Jump(_), _) => vec![("Enter", "jump"), ("Esc", "cancel")],
        (_, Some(watching)) => {
            let space = ("Space", if watching.is_playing { "pause" } else { "play " });
            vec![
                space,
                ("←→", "step"),
                ("+-", "speed"),
                ("j", "jump"),
                ("Enter", "take over"),
                ("t", "calls"),
            ]
        }
        _ if controls.app.game().is_solved() => {
            let has_slips =
                matches!(view.review, Some(Reviewing::Found(review)) if !review.slips.is_empty());
            let back = has_slips.then_some(("w", "first wasted move"));
            back.into_iter().chain([("n", "new"), ("x", "start over"), ("u", "undo")]).collect()
        }
        _ => {
            let peg = (&*pegs, if view.held.is_some() { "put down" } else { "pick up " });
            vec![peg, ("u", "undo"), ("r", "redo"), ("h", "hint"), ("s", "solve"), ("n", "new")]
        }
    };
    loop {
        let item =
            |&(key, action): &(&str, &str)| [key.to_owned().bold(), format!(" {action}  ").dim()];
        let line: Line =
            keys.iter().chain(&[("?", "keys"), ("q", "quit")]).flat_map(item).collect();
        if line.width() - 2 <= width.into() || keys.pop().is_none() {
            return line;
        }
    }
}

pub(super) fn help(page: Help, scrolled: usize, area: Rect, buffer: &mut Buffer) {
    let area = area.centered_horizontally(Constraint::Max(68));
    let lines = match page {
        Help::Keys => keys(area.width),
        Help::Method => method(area.width),
    };
    let room = usize::from(area.height.saturating_sub(2));
    let closing = match (page, lines.len() > room) {
        (Help::Keys, true) => "↑↓ scroll, m method, Esc closes",
        (Help::Keys, false) => "Press m for how to solve any tower, or any other key to go back.",
        (Help::Method, true) => "↑↓ scroll, Esc closes",
        (Help::Method, false) => "Press any key to go back.",
    };
    // Scrolling wraps around, so that the state need not know how long the page is.
    let first = scrolled % (lines.len().saturating_sub(room) + 1);
    let shown = lines.into_iter().skip(first).take(room).chain([Line::default(), closing.into()]);
    let text: Text = shown.collect();
    let height = Constraint::Length(text.height() as u16);
    text.render(area.centered_vertically(height), buffer);
}

fn keys(width: u16) -> Vec<Line<'static>> {
    const KEY: u16 = 13;
    let mut lines = Vec::new();
    for (key, meaning) in HELP {
        if key.is_empty() {
            lines.extend(
                super::wrapped(meaning, width).into_iter().map(|line| line.bold().underlined()),
            );
            continue;
        }
        let meanings = super::wrapped(meaning, width.saturating_sub(KEY));
        for (key, mut line) in [key].into_iter().chain(std::iter::repeat("")).zip(meanings) {
            line.spans.insert(0, format!("  {key:<11}").bold());
            lines.push(line);
        }
    }
    lines
}

fn method(width: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for (heading, paragraph) in text::method() {
        if !lines.is_empty() {
            lines.push(Line::default());
        }
        lines.push(Line::from(heading).bold().underlined());
        lines.extend(super::wrapped(paragraph, width));
    }
    lines
}
