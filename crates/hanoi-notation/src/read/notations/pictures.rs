//! Drawn boards. Those of this program, with `####` or `[===]` for a disk, are positions. Any other
//! is only told from moves.

use crate::read::{Finding, Stacks};

const MOST_ROWS: usize = 100;

/// The disks seen since the last base: the middle column and the size of each, row by row.
#[derive(Default)]
pub(super) struct Picture {
    rows: Vec<Vec<(usize, u32)>>,
    /// Whether the line before was part of a drawing, under which the pegs may be named.
    follows_drawing: bool,
}

impl Picture {
    /// What a line is, if it belongs to a picture.
    pub(super) fn read(&mut self, line: &[u8], pegs: usize) -> Option<Finding> {
        let line = line.trim_ascii_end();
        let follows_drawing = std::mem::take(&mut self.follows_drawing);
        if is_caption(line, pegs, follows_drawing) {
            return Some(Finding::Text);
        }
        let finding = self
            .read_own(line, pegs)
            .or_else(|| is_drawn(line, follows_drawing).then_some(Finding::Text));
        self.follows_drawing = finding.is_some();
        finding
    }

    fn read_own(&mut self, line: &[u8], pegs: usize) -> Option<Finding> {
        let is_drawn_with = |ink: &[u8]| line.iter().all(|byte| ink.contains(byte));
        if !self.rows.is_empty() && is_drawn_with(b"=- ") {
            let mut stacks = vec![Vec::new(); pegs];
            for (middle, size) in self.rows.drain(..).rev().flatten() {
                stacks[(middle * pegs / line.len()).min(pegs - 1)].push(size);
            }
            return Some(Finding::Drawing(Stacks::in_order(stacks)));
        }
        if !is_drawn_with(b"#[=]| ")
            || is_drawn_with(b"=[] ") && !line.windows(2).any(|pair| pair == b"[=")
            || self.rows.len() == MOST_ROWS
        {
            self.rows.clear();
            return None;
        }
        let mut column = 0;
        let disks = line.split(|byte| b" |".contains(byte)).filter_map(|disk| {
            column += disk.len() + 1;
            (disk.len() > 1).then(|| (column - 1 - disk.len() / 2, disk.len() as u32 / 2))
        });
        self.rows.push(disks.collect());
        Some(Finding::Text)
    }
}

/// `A   B   C`, `(1) (2) (3)`. Bare numbers could be a move, unless they stand under a drawing.
fn is_caption(line: &[u8], pegs: usize, follows_drawing: bool) -> bool {
    let labels = || line.iter().copied().filter(u8::is_ascii_alphanumeric);
    let count_from = |first: u8| {
        labels().zip((first..).take(pegs).cycle()).all(|(label, next)| label == next)
            && labels().count().is_multiple_of(pegs)
            && labels().next().is_some()
    };
    let is_spread = || {
        line.trim_ascii()
            .windows(2)
            .any(|pair| [b"  ", b"--", b" |", b"] ", b") "].iter().any(|gap| *gap == pair))
    };
    let is_bracketed = || line.iter().filter(|byte| b"([".contains(byte)).count() == pegs;
    let is_in_order = count_from(b'A') && (follows_drawing || is_spread())
        || (count_from(b'0') || count_from(b'1'))
            && (follows_drawing && labels().count() == pegs || is_bracketed());
    is_in_order
        && !line.iter().any(|byte| b">,".contains(byte))
        && !line.windows(2).any(|pair| pair == b"[]")
}

/// Whether a line has poles, or disks drawn around their numbers, and no letter or arrow.
fn is_drawn(line: &[u8], follows_drawing: bool) -> bool {
    if line.iter().any(|byte| byte.is_ascii_alphabetic() || b">,.:".contains(byte)) {
        return false;
    }
    let text = String::from_utf8_lossy(line);
    if text.contains(|sign: char| sign.is_alphabetic() || ('←'..='⇿').contains(&sign)) {
        return false;
    }
    let is_pole = |cell: &str| ["|", "│", "║", "┃"].contains(&cell);
    let cells = Vec::from_iter(text.split("  ").map(str::trim).filter(|cell| !cell.is_empty()));
    let is_table_row =
        text.matches('|').count() > 3 && text.contains(|sign: char| sign.is_ascii_digit());
    let has_poles = cells.len() > 1 && cells.iter().any(|cell| is_pole(cell)) && !is_table_row;
    let is_base = !text.contains(|sign: char| sign.is_ascii_digit() || "[]{}()".contains(sign));
    has_poles || follows_drawing && (is_base || cells.len() > 1 && !is_table_row)
}
