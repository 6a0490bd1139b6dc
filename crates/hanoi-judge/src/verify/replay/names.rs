//! Gives a written move its meaning on the board.

use hanoi_engine::{Move, Peg, Position, Puzzle};
use hanoi_notation::read::{DiskNaming, Label, List, Naming, NoNaming, WrittenMove, namings};

use crate::verify::judging::Judging;

/// What a list calls the pegs and the disks.
#[derive(Clone)]
pub(in crate::verify) struct Names {
    pub(in crate::verify) pegs: Naming,
    pub(in crate::verify) disks: DiskNaming,
}

/// A move whose names have a meaning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::verify) struct NamedMove {
    pub(in crate::verify) attempt: Move,
    /// The size of the disk that it names.
    pub(super) disk: Option<u8>,
}

impl Names {
    /// One, or two if the pegs may count from 1 or from 0.
    pub(in crate::verify) fn all_of(
        list: &List<'_>,
        judging: Judging<'_>,
    ) -> Result<Vec<Self>, NoNaming> {
        let Judging { puzzle, options, .. } = judging;
        let names = |pegs| Self { disks: DiskNaming::of(list, &pegs, puzzle, options), pegs };
        Ok(namings(list, puzzle, options)?.into_iter().map(names).collect())
    }

    #[inline]
    pub(super) fn meaning(&self, written: &WrittenMove, position: &Position) -> Option<NamedMove> {
        let size = match written.disk {
            Some(name) => Some(self.disks.size(name)?),
            None => None,
        };
        let disk = size.map(|size| size.try_into().unwrap_or(u8::MAX));
        Some(NamedMove { attempt: self.attempt(written, size, position)?, disk })
    }

    #[inline]
    fn attempt(
        &self,
        written: &WrittenMove,
        moving: Option<usize>,
        position: &Position,
    ) -> Option<Move> {
        Some(Move {
            from: self.peg(written.from, moving, position)?,
            to: self.peg(written.to, None, position)?,
        })
    }

    /// A peg may be named by a disk on it. `moving` is the disk that leaves it, if one does.
    #[inline]
    pub(super) fn peg(
        &self,
        label: Label,
        moving: Option<usize>,
        position: &Position,
    ) -> Option<Peg> {
        self.pegs.peg(label).or_else(|| self.peg_of_a_disk(label, moving, position))
    }

    #[cold]
    fn peg_of_a_disk(
        &self,
        label: Label,
        moving: Option<usize>,
        position: &Position,
    ) -> Option<Peg> {
        let sizes = |peg| position.stack(peg).rev().map(|disk| disk.size());
        match label {
            // A planner names the top disk, or the one right under the moving disk.
            Label::Disk(name) => {
                let depth = if moving.is_some() { 1 } else { 0 };
                position.pegs().find(|&peg| sizes(peg).nth(depth) == self.disks.size(name))
            }
            Label::Unsaid => {
                position.pegs().find(|&peg| sizes(peg).any(|size| Some(size) == moving))
            }
            _ => None,
        }
    }

    /// Where some moves lead if all are legal, whichever disks they name.
    pub(in crate::verify) fn position_after(
        &self,
        mut position: Position,
        moves: impl Iterator<Item = WrittenMove>,
        puzzle: &Puzzle,
    ) -> Option<Position> {
        for written in moves {
            let moving = written.disk.and_then(|name| self.disks.size(name));
            position.play(puzzle.rules(), self.attempt(&written, moving, &position)?).ok()?;
        }
        Some(position)
    }
}
