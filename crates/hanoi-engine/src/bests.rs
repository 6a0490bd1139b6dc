//! Personal bests.

use std::collections::HashMap;

use crate::{Game, Puzzle, Score};

/// The best win without help on each puzzle. It is read off the games, and never saved itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(from = "Vec<(Puzzle, Score)>", into = "Vec<(Puzzle, Score)>")]
pub struct Bests(HashMap<Puzzle, Score>);

impl Bests {
    /// Takes note of a game's best win. True if that is better than any before.
    pub fn note(&mut self, game: &Game) -> bool {
        game.best().is_some_and(|score| self.note_score(*game.puzzle(), score))
    }

    /// Takes note of all that `other` has.
    pub fn merge(&mut self, other: Self) {
        for (puzzle, score) in other.0 {
            self.note_score(puzzle, score);
        }
    }

    /// The best on one puzzle.
    pub fn get(&self, puzzle: &Puzzle) -> Option<Score> {
        self.0.get(puzzle).copied()
    }

    /// All of them, by pegs, rules and disks.
    pub fn sorted(&self) -> Vec<(Puzzle, Score)> {
        let mut all: Vec<_> = self.0.iter().map(|(puzzle, score)| (*puzzle, *score)).collect();
        all.sort_by_cached_key(|(puzzle, _)| {
            (puzzle.goal.peg_count(), puzzle.rules, puzzle.goal.disk_count(), puzzle.to_string())
        });
        all
    }

    fn note_score(&mut self, puzzle: Puzzle, score: Score) -> bool {
        let is_better = self.get(&puzzle).is_none_or(|best| score < best);
        if is_better {
            self.0.insert(puzzle, score);
        }
        is_better
    }
}

impl From<Vec<(Puzzle, Score)>> for Bests {
    fn from(scores: Vec<(Puzzle, Score)>) -> Self {
        Self(scores.into_iter().collect())
    }
}

impl From<Bests> for Vec<(Puzzle, Score)> {
    fn from(bests: Bests) -> Self {
        bests.sorted()
    }
}
