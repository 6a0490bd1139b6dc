//! Boards as this program draws them, with `####` or `[===]` for a disk.

use crate::read::Finding;

const MOST_ROWS: usize = 100;

/// The disks seen since the last base: the middle column and the size of each, row by row.
#[derive(Default)]
pub(super) struct Picture {
    rows: Vec<Vec<(usize, u32)>>,
    /// Whether the line before was a base, under which the pegs may be named.
    follows_base: bool,
}

impl Picture {
    /// What a line is, if it belongs to a picture.
    pub(super) fn read(&mut self, line: &[u8], pegs: usize) -> Option<Finding> {
        let line = line.trim_ascii_end();
        let is_drawn_with = |ink: &[u8]| line.iter().all(|byte| ink.contains(byte));
        if std::mem::take(&mut self.follows_base)
            && line.iter().filter(|&&byte| byte != b' ').copied().eq((b'A'..).take(pegs))
        {
            return Some(Finding::Text);
        }
        if !self.rows.is_empty() && is_drawn_with(b"=- ") {
            let mut stacks = vec![Vec::new(); pegs];
            for (middle, size) in self.rows.drain(..).rev().flatten() {
                stacks[(middle * pegs / line.len()).min(pegs - 1)].push(size);
            }
            self.follows_base = true;
            return Some(Finding::Drawing(stacks));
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
