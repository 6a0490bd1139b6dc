//! The board in characters.

use crate::{Disk, Position};

/// The board as the line game draws it, each line ending in a newline.
pub fn picture(position: &Position) -> String {
    fitted_picture(position, usize::MAX, |_, shape| shape)
}

/// The same, with each disk's shape passed through `paint`. If it would be wider than
/// `columns`, it is a list of each peg's disks instead.
pub fn fitted_picture(
    position: &Position,
    columns: usize,
    paint: impl Fn(Disk, String) -> String,
) -> String {
    let disks = position.disk_count();
    let cell = 2 * disks + 3;
    if cell * position.peg_count() > columns {
        return compact(position, columns, paint);
    }
    let centred = |shape: String, width: usize| {
        let margin = " ".repeat((cell - width) / 2);
        format!("{margin}{shape}{margin}")
    };
    let stacks: Vec<_> =
        position.pegs().map(|peg| position.stack(peg).collect::<Vec<_>>()).collect();
    let mut lines: Vec<String> = Vec::new();
    for level in (0..disks).rev() {
        let cells = stacks.iter().map(|stack| match stack.get(level) {
            Some(&disk) => {
                let shape = format!("[{}]", "=".repeat(2 * disk.size() - 1));
                centred(paint(disk, shape), 2 * disk.size() + 1)
            }
            None => centred("|".into(), 1),
        });
        lines.push(cells.collect());
    }
    lines.push("-".repeat(cell * position.peg_count()));
    lines.push(position.pegs().map(|peg| centred(peg.to_string(), 1)).collect());
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn compact(position: &Position, columns: usize, paint: impl Fn(Disk, String) -> String) -> String {
    let mut text = String::new();
    for peg in position.pegs() {
        text += &format!("{peg} |");
        let mut column = 3;
        for disk in position.stack(peg) {
            let number = disk.to_string();
            if column + 1 + number.len() > columns {
                text += "\n   ";
                column = 3;
            }
            column += 1 + number.len();
            text += " ";
            text += &paint(disk, number);
        }
        text += "\n";
    }
    text
}
