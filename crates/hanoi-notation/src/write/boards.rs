//! A picture of every position, in the specified solver's style.

use std::io::{self, Write};
use std::ops::Range;

use hanoi_engine::{Peg, Route};

const GAP: usize = 2;

/// The position before the slice, and then the one after each of its moves.
pub(super) fn write(route: &Route, slice: Range<u128>, out: &mut impl Write) -> io::Result<()> {
    let first = route.position_after(slice.start);
    let mut board = Board::new(first.disk_count(), first.peg_count());
    for peg in first.pegs() {
        first.stack(peg).for_each(|disk| board.push(peg, disk.size()));
    }
    board.write(slice.start, out)?;
    for (made, step) in (slice.start + 1..=slice.end).zip(route.steps_after(slice.start)) {
        board.pop(step.from);
        board.push(step.to, step.disk.size());
        board.write(made, out)?;
    }
    Ok(())
}

/// The picture's bytes, of which a move changes two short runs.
struct Board {
    text: Vec<u8>,
    disks: usize,
    line_length: usize,
    heights: [usize; Peg::MOST],
}

impl Board {
    fn new(disks: usize, pegs: usize) -> Self {
        let base = vec!["=".repeat(2 * disks); pegs].join(&" ".repeat(GAP));
        let air = " ".repeat(base.len()) + "\n";
        let text = format!("{}{base}\n\n", air.repeat(disks)).into_bytes();
        Self { text, disks, line_length: air.len(), heights: [0; Peg::MOST] }
    }

    fn push(&mut self, peg: Peg, size: usize) {
        self.paint(peg, size, b'#');
        self.heights[peg.index()] += 1;
    }

    fn pop(&mut self, peg: Peg) {
        self.heights[peg.index()] -= 1;
        self.paint(peg, self.disks, b' ');
    }

    fn paint(&mut self, peg: Peg, size: usize, ink: u8) {
        let row = self.disks - 1 - self.heights[peg.index()];
        let centre = row * self.line_length + peg.index() * (2 * self.disks + GAP) + self.disks;
        self.text[centre - size..centre + size].fill(ink);
    }

    fn write(&self, made: u128, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "Move {made}:")?;
        out.write_all(&self.text)
    }
}
