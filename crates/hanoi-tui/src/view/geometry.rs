//! How large a board is drawn, and where each of its parts goes.
//!
//! Disks are as thick and as tapered as the room allows. With too little width they become
//! equal chips; with too little height, the lowest of a stack lie side by side.

use hanoi_engine::{Disk, Peg, Position};
use ratatui::layout::Rect;

pub(super) const CHIP: i32 = 3;
/// Besides disks: the marks, the pegs' tips, the base and the names.
const FIXED_ROWS: i32 = 4;
const THICKEST: i32 = 7;

#[derive(Clone, Copy, Debug)]
pub(super) struct Geometry {
    left: i32,
    pegs: i32,
    /// The columns of each peg.
    pub(super) cell: i32,
    /// The rows of each disk.
    pub(super) thickness: i32,
    /// The half columns that each size adds on either side.
    slope: i32,
    /// How many disks fit above one another.
    levels: i32,
    /// The row of the base.
    pub(super) base: i32,
}

/// What stands at one place in a stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Piece {
    Disk(Disk),
    Chip(Disk),
    /// So many disks for which there is no room.
    Hidden(usize),
    /// Keeps that number apart from the next.
    Gap,
}

impl Geometry {
    pub(super) fn new(board: &Position, area: Rect) -> Option<Self> {
        let disks = board.disk_count() as i32;
        let pegs = board.peg_count() as i32;
        let (width, height) = (i32::from(area.width), i32::from(area.height));
        let room = width / pegs;
        // One more level than disks, for the lifted one.
        let levels = disks.min(height - FIXED_ROWS - 1);
        if room <= CHIP || levels < disks.min(2) {
            return None;
        }
        // The widest disk leaves a column free, and even the smallest is as wide as a chip.
        let steepest = if disks + 3 > room { 0 } else { (room - 2) / disks };
        // A thick disk cannot end in half a column, so its slope is even.
        let tallest = (height - FIXED_ROWS - 1) / (disks + 1);
        let thickness = tallest.min((steepest / 2 * 3 + 1) / 2).clamp(1, THICKEST);
        let slope = match thickness {
            1 => steepest.min(4),
            _ => 2 * thickness.min(steepest / 2),
        };
        let is_compact = slope == 0 || levels < disks;
        let wanted = (slope * disks * 5 / 4 + 8).max(if is_compact { 10 * CHIP } else { 14 });
        let cell = room.min(wanted);
        let tall = (levels + 1) * thickness + FIXED_ROWS;
        Some(Self {
            left: i32::from(area.x) + (width - cell * pegs) / 2,
            base: i32::from(area.y) + (height - tall) / 2 + tall - 2,
            pegs,
            cell,
            thickness,
            slope,
            levels,
        })
    }

    pub(super) fn columns(&self) -> std::ops::Range<i32> {
        self.left - 1..self.left + self.cell * self.pegs + self.cell % 2
    }

    pub(super) fn centre(&self, peg: Peg) -> i32 {
        self.left + self.cell * peg.index() as i32 + (self.cell - 1) / 2
    }

    pub(super) fn peg_at(&self, column: u16) -> Option<Peg> {
        let index = (i32::from(column) - self.left).div_euclid(self.cell);
        if index < self.pegs { Peg::new(index.try_into().ok()?) } else { None }
    }

    /// The half columns that a disk covers on either side of its peg.
    pub(super) fn reach(&self, disk: Disk) -> i32 {
        self.slope.max(2) + self.slope * (disk.size() as i32 - 1)
    }

    /// The row under a disk that has this many below it.
    pub(super) fn floor(&self, below: usize) -> i32 {
        self.base - (below as i32).min(self.levels - 1) * self.thickness
    }

    /// The row above the pegs' tips, which is also the row under a lifted disk.
    pub(super) fn sky(&self) -> i32 {
        self.base - self.levels * self.thickness - 2
    }

    /// A stack from the bottom, each piece with its column and the row under it.
    pub(super) fn arrange(&self, peg: Peg, stack: &[Disk]) -> Vec<(Piece, i32, i32)> {
        let levels = self.levels as usize;
        let across = ((self.cell - 1) / CHIP) as usize;
        let surplus = stack.len().saturating_sub(levels);
        let packed_rows = surplus.div_ceil((across - 1).max(1)).min(levels - 1);
        let (packed, single) = stack.split_at(stack.len().saturating_sub(levels - packed_rows));
        let mut chips: Vec<_> = packed.iter().copied().map(Piece::Chip).collect();
        // "100" fills its chip, as "+12" does, and would run into the next number.
        let is_crowded = packed.len() > 1 && packed[0].size() > 99;
        let beyond = chips.len().saturating_sub(packed_rows * across);
        if beyond > 0 || is_crowded {
            let slots = across.min(2);
            chips.splice(
                ..beyond + slots,
                [Piece::Hidden(beyond + slots), Piece::Gap].into_iter().take(slots),
            );
        }
        let rows = chips.chunks(across).map(<[_]>::to_vec);
        let rows = rows.chain(single.iter().map(|&disk| vec![Piece::Disk(disk)]));
        let place = |(level, row): (usize, Vec<Piece>)| {
            let first = self.centre(peg) - CHIP * (row.len() as i32 - 1) / 2;
            let columns = (first..).step_by(CHIP as usize);
            row.into_iter().zip(columns).map(move |(piece, x)| (piece, x, self.floor(level)))
        };
        rows.enumerate().flat_map(place).collect()
    }
}
