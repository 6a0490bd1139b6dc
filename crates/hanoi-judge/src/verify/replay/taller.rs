//! A list that fails may be right for another number of disks. That is only ever a note.

use hanoi_engine::{Position, Puzzle};

use super::{NamedMove, Replay};

/// The same position, with as many more disks as there can be under the starting tower.
pub(super) fn taller(position: &Position, puzzle: &Puzzle) -> Option<Position> {
    let (source, _) = puzzle.towers()?;
    let added = source.to_string().repeat(puzzle.rules().most_disks() - position.disk_count());
    let start = format!("{added}{position}").parse().ok()?;
    Some(*Puzzle::setup().pegs(position.peg_count()).start(start).build().ok()?.start())
}

impl Replay<'_> {
    /// After an illegal move, the moves go on with the taller tower for as long as they are legal there.
    pub(super) fn play_on_taller(&mut self, named: Option<NamedMove>) {
        let Some(mut position) = self.taller.take() else { return };
        let Some(NamedMove { attempt, disk }) = named else { return };
        let Ok(step) = position.play(self.tally.puzzle.rules(), attempt) else { return };
        if disk.is_none_or(|named| usize::from(named) == step.disk.size()) {
            self.largest_moved = self.largest_moved.max(step.disk.size());
            self.taller = Some(position);
        }
    }

    /// The other number of disks for which the moves carry the tower to the goal.
    pub(in crate::verify) fn size_that_fits(&self) -> Option<usize> {
        let (source, target) = self.tally.puzzle.towers()?;
        let end = if self.stop.is_some() { self.taller? } else { self.tally.position };
        let moved = self.largest_moved;
        let is_another_size = moved > 0 && moved != self.tally.position.disk_count();
        let has_arrived = end.stack(target).count() == moved
            && end.stack(target).all(|disk| disk.size() <= moved);
        let rest_has_stayed = end.stack(source).count() == end.disk_count() - moved;
        (is_another_size && has_arrived && rest_has_stayed).then_some(moved)
    }
}
