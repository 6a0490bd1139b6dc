//! Drawing in half cells. Whatever falls outside the buffer is dropped.

use std::ops::Range;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Style};

pub(super) struct Canvas<'a>(pub(super) &'a mut Buffer);

impl Canvas<'_> {
    /// Writes text, of characters that are one cell wide, around a column.
    pub(super) fn write(&mut self, centre: i32, row: i32, text: &str, style: Style) {
        let left = centre - text.chars().count() as i32 / 2;
        for (column, letter) in (left..).zip(text.chars()) {
            if let Some(cell) = self.cell(column, row) {
                cell.reset();
                cell.set_char(letter).set_style(style);
            }
        }
    }

    /// Fills columns over half rows, keeping what the other half of a cell shows.
    pub(super) fn fill(&mut self, columns: Range<i32>, halves: Range<i32>, colour: Color) {
        for (column, half) in columns.flat_map(|x| halves.clone().map(move |half| (x, half))) {
            let Some(cell) = self.cell(column, half.div_euclid(2)) else { continue };
            let behind = Some(cell.bg).filter(|&behind| behind != Color::Reset);
            let mut shown = match cell.symbol() {
                "█" => [Some(cell.fg); 2],
                "▀" => [Some(cell.fg), behind],
                "▄" => [behind, Some(cell.fg)],
                _ => [None; 2],
            };
            shown[half.rem_euclid(2) as usize] = Some(colour);
            let (symbol, front, back) = match shown {
                // The background too, as some fonts leave gaps around a full block.
                [Some(upper), Some(lower)] if upper == lower => ('█', upper, lower),
                [Some(upper), lower] => ('▀', upper, lower.unwrap_or(Color::Reset)),
                [None, _] => ('▄', colour, Color::Reset),
            };
            cell.reset();
            cell.set_char(symbol).set_fg(front).set_bg(back);
        }
    }

    fn cell(&mut self, column: i32, row: i32) -> Option<&mut Cell> {
        self.0.cell_mut((u16::try_from(column).ok()?, u16::try_from(row).ok()?))
    }
}
