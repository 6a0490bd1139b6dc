//! What every frontend that keeps games has to decide about them.

use super::round::{Action, Round};
use super::{Game, Score};

impl Game {
    /// Whether it is worth offering to go on with. A game that was won and then put back to its
    /// start is not.
    pub fn is_unfinished(&self) -> bool {
        self.has_begun() && !self.is_solved() && (self.moves_made() > 0 || self.best().is_none())
    }

    /// Whether this is `other` or a later state of it, so that keeping this one in its place
    /// loses no action, no best and no help. Where neither continues the other, play has forked.
    pub fn continues(&self, other: &Self) -> bool {
        let mine = self.round();
        let theirs = other.round();
        // A save holds whole milliseconds.
        let rank = |best: Score| (best.moves, best.time.as_millis());
        mine.id == theirs.id
            && mine.help_for(theirs) >= theirs.help
            && mine.actions.len() >= theirs.actions.len()
            && mine
                .actions
                .iter()
                .zip(theirs.actions.iter())
                .all(|(one, other)| is_same(one, other))
            && theirs.best.is_none_or(|best| mine.best.is_some_and(|own| rank(own) <= rank(best)))
    }

    /// This game, and then those that undo and redo lead to, each without the others.
    pub fn apart(&self) -> impl Iterator<Item = Self> {
        let others = self.rounds.iter().filter(|round| round.id != self.id());
        [self.round()].into_iter().chain(others).map(|round: &Round| Self {
            rounds: vec![round.clone()],
            current: 0,
            known: self.known.clone(),
            ids: self.ids.clone(),
        })
    }
}

fn is_same(one: &Action, other: &Action) -> bool {
    match (one, other) {
        (Action::Move(one), Action::Move(other)) => one == other,
        (Action::Listed(one), Action::Listed(other)) => one.steps().eq(other.steps()),
        (Action::Shortest(one), Action::Shortest(other)) => one.moves == other.moves,
        (Action::Restart(..), Action::Restart(..)) => true,
        _ => false,
    }
}
