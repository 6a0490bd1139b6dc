//! Whether a list that fails would be right under another assumption. That is only ever a note.

use hanoi_engine::{Disk, Move, Position, Puzzle};

use crate::tally::Tally;

/// A move with its names resolved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Resolved {
    pub(crate) attempt: Move,
    /// The size of the disk that it names.
    pub(crate) disk: Option<u8>,
}

#[derive(Clone, Default)]
pub(crate) struct Otherwise {
    /// After an illegal move: the same moves with larger disks under the starting tower.
    taller: Option<Position>,
    /// After a wrong first disk: the same moves with the disks numbered from the largest, and
    /// what a disk's size and its number then add up to.
    reversed: Option<(Position, usize)>,
    largest_moved: usize,
}

impl Otherwise {
    /// Whether the moves since the illegal one still fit some assumption.
    pub(crate) fn is_open(&self) -> bool {
        self.taller.is_some() || self.reversed.is_some()
    }

    #[inline]
    pub(crate) fn has_moved(&mut self, disk: Disk) {
        self.largest_moved = self.largest_moved.max(disk.size());
    }

    pub(crate) fn begin(&mut self, tally: &Tally, illegal: Resolved) {
        let top = tally.position.top(illegal.attempt.from);
        let sum = top.zip(illegal.disk).map(|(top, named)| top.size() + usize::from(named));
        let disks = tally.position.disk_count();
        if let Some(sum) = sum
            && tally.moves() == 0
            && (disks..=disks + 1).contains(&sum)
        {
            self.reversed = Some((tally.position, sum));
        }
        self.taller = taller(tally);
        self.play(illegal, &tally.puzzle);
    }

    pub(crate) fn give_up(&mut self) {
        self.taller = None;
        self.reversed = None;
    }

    pub(crate) fn play(&mut self, Resolved { attempt, disk }: Resolved, puzzle: &Puzzle) {
        let play = |position: &mut Position| {
            position.play(puzzle.rules(), attempt).ok().map(|step| step.disk)
        };
        let is_named = |size: usize| disk.is_none_or(|named| usize::from(named) == size);
        match self.taller.as_mut().and_then(play).filter(|moved| is_named(moved.size())) {
            Some(moved) => self.has_moved(moved),
            None => self.taller = None,
        }
        self.reversed.take_if(|(position, sum)| {
            play(position).is_none_or(|moved| !is_named(*sum - moved.size()))
        });
    }

    pub(crate) fn is_right_if_reversed(&self, puzzle: &Puzzle) -> bool {
        self.reversed.is_some_and(|(position, _)| position == *puzzle.goal())
    }

    /// The other number of disks for which the moves carry the tower to the goal.
    pub(crate) fn fitting_disks(&self, tally: &Tally, has_stopped: bool) -> Option<usize> {
        let (from, to) = tally.puzzle.towers()?;
        let end = if has_stopped { self.taller? } else { tally.position };
        let moved = self.largest_moved;
        let all = end.disk_count();
        let expected = from.to_string().repeat(all - moved) + &to.to_string().repeat(moved);
        let is_other = moved > 0 && moved != tally.position.disk_count();
        (is_other && end.to_string() == expected).then_some(moved)
    }
}

/// The tally's position, with as many more disks as there can be under the starting tower.
fn taller(tally: &Tally) -> Option<Position> {
    let rules = tally.puzzle.rules();
    let position = &tally.position;
    let added =
        tally.puzzle.towers()?.0.to_string().repeat(rules.most_disks() - position.disk_count());
    let start = format!("{added}{position}").parse().ok()?;
    Some(*Puzzle::setup().pegs(position.peg_count()).start(start).build().ok()?.start())
}
